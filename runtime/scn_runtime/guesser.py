"""The positions that a bot may be in, for all that it has seen."""

from __future__ import annotations

from functools import lru_cache

from . import acceleration, slots
from .audiences import Audience
from .determinisation import Determiniser, caught_up
from .dice import Dice
from .engine import EnginePosition, accelerated
from .errors import IllegalDecision, RuleError
from .guess import Guess
from .guessed_orders import WRONG_GUESS as WRONG_GUESS
from .guessed_orders import with_others, with_own
from .information_state import InformationState
from .position import Position
from .record import Move, Record
from .redealing import piles_of
from .scenario import Scenario
from .seen_moves import Secrets, told
from .standing import ACTION, PICK
from .steps import ActionStep
from .view import View

_secrets_of = lru_cache(maxsize=4)(Secrets)


def _before_orders(view: View) -> View:
    """Of the start of a simultaneous phase, if one is open."""
    return View(view._state.share(None), view.viewer) if view._state.is_simultaneous else view


def _on_one_engine(guesses: list[Guess]) -> list[Guess]:
    """The fastest that there is now."""
    fast = acceleration.fast_engine() if guesses else None
    found: list[Guess] | None = fast.accelerated_guesses(guesses) if fast else None
    return found or [one.in_python() for one in guesses]


def determiniser_for(game: Scenario, viewer: Audience, dice: Dice) -> Determiniser:
    """Before the game begins."""
    true = Guess.opening_for(game.opening(None), viewer)
    piles = tuple(piles_of(game.rules, game.data, viewer))
    return Determiniser(InformationState(_secrets_of(game.rules), true, viewer), piles, dice)


def change_engine(determinisers: list[Determiniser], *others: Guess) -> list[Guess]:
    """Puts all their positions on one engine, and gives those others there."""
    held = [
        guess for one in determinisers for guess in (one.known.true, *one.guesses, *one.last_like.values())
    ]
    moved = iter(_on_one_engine([*held, *others]))
    for one in determinisers:
        one.known.true, one.guesses = next(moved), [next(moved) for _ in one.guesses]
        one.last_like = {waiting: next(moved) for waiting in one.last_like}
    return list(moved)


class _Following:
    """One player's view of one game."""

    def __init__(self, view: View, dice: Dice) -> None:
        self._game, self._bit, self._dice = view.game, view.bit, dice
        self._newest: Record = None
        self._unplayed: list[Move] = []
        self.decisions = 0  # that the player knows of
        # The first move to be missed follows from moves that were all seen, so these are no secret.
        # Which face-down piece is which is missed from the start.
        self.missed_something = bool(view.game.rules.face_down)
        self.determiniser: Determiniser | None = None
        self._is_lost = False

    def catch_up(self, view: View) -> bool:
        """Notes the moves made since. False if the view is not of the game followed so far."""
        if view.game is not self._game or view.bit != self._bit:
            return False
        link, fresh = view._state._record, []
        while link is not None and link is not self._newest:
            fresh.append(link[0])
            link = link[1]
        if link is not self._newest:
            return False
        self._newest = view._state._record
        if self._game.rules.has_secrets:
            self._unplayed += reversed(fresh)
        for move in fresh:
            self.missed_something |= not view.sees(move.seen_by)
            self.decisions += move.actor is not None and view.knows_of(move)
        return True

    def whole_position(self, view: View) -> Position:
        """A player who has seen every move can work out the whole position, so this gives nothing away."""
        assert not self.missed_something
        position = view._state.position.copy()
        position.last_turn = None  # a cap on turns stops a game, and does not change how it is played
        if position.data[slots.AUDITOR]:
            position.audit(None)  # a rule that a bot only imagines has not fired
        return position

    def guesses(self) -> list[Guess]:
        """Once it has caught up, and has missed something. There may be none."""
        moves, self._unplayed = [told(self._game.rules, move) for move in self._unplayed], []
        if self._is_lost:
            return []
        following = self.determiniser or determiniser_for(self._game, self._bit, self._dice)
        try:
            if moves or self.determiniser is None:
                change_engine([following])
                self.determiniser = following = caught_up(following.known.true, following, moves)
        except (IllegalDecision, RuleError):
            self._is_lost = True  # the position was set up by hand, so its record does not lead to it
        return following.fitting() if following.known.has_missed and not self._is_lost else []


class Guesser:
    """Guesses the unseen for one player, following a game from one call to the next."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._followed: _Following | None = None
        self._is_drafting = False
        # Of a simultaneous phase: its start, the viewer's moves so far, and the guesses after them.
        self._drafts: tuple[object, list[Move], list[Guess]] = (None, [], [])

    def _following(self, view: View) -> _Following:
        while self._followed is None or not self._followed.catch_up(view):
            self._followed = _Following(view, self._dice)
        return self._followed

    def positions(self, view: View) -> list[EnginePosition]:
        """A few that fit what the viewer has seen: not every one, nor in proportion. Copy one to change it.

        There may be none, as when the game waits for a step that the viewer may not know of.
        """
        self._is_drafting = view._state.is_simultaneous
        if self._is_drafting:
            return [one.world() for one in self._with_orders(view)]
        known = self._following(view)
        if not known.missed_something:
            return [accelerated(known.whole_position(view))]
        return [one.world() for one in _on_one_engine(known.guesses())]

    def _starts(self, before: View) -> list[Guess]:
        known = self._following(before)
        return known.guesses() if known.missed_something else [Guess.taking(known.whole_position(before), 0)]

    def _with_orders(self, view: View) -> list[Guess]:
        """The others have given random orders, so that the viewer's are the last."""
        state, secrets = view._state, _secrets_of(view.game.rules)
        if state.asking is None:
            return []
        actor, own = state.asking.actor, state.orders(view.viewer or "")
        moves = [move for move in own if view.sees(move.seen_by)]
        start, (opening, played, drafts) = (
            state.position.gathering and state.position.gathering.start,
            self._drafts,
        )
        if opening is not start or moves[: len(played)] != played:
            starts = _on_one_engine(self._starts(_before_orders(view)))
            played, drafts = [], with_others(starts, secrets, actor, self._dice)
        drafts = _on_one_engine(drafts)
        if fresh := [told(secrets.rules, move) for move in moves[len(played) :]]:
            drafts = with_own(drafts, secrets, actor, fresh, self._dice)
        self._drafts, step = (start, moves, drafts), ACTION if isinstance(state.asking, ActionStep) else PICK
        return [one for one in drafts if (one.standing.drafter, one.standing.step) == (actor, step)]

    def decisions_seen(self, view: View) -> int:
        """How many the viewer knows to have been made, by anybody."""
        own = sum(move.actor is not None for move in view._state.orders(view.viewer)) if view.viewer else 0
        return self._following(_before_orders(view)).decisions + own

    @property
    def is_certain(self) -> bool:
        """Whether the last call gave the true position, because nothing can have been hidden."""
        return not self._is_drafting and self._followed is not None and not self._followed.missed_something

    @property
    def failures(self) -> tuple[type[Exception], ...]:
        """What play from those positions may raise."""
        return (RuleError,) if self.is_certain else WRONG_GUESS
