"""The positions that a bot may be in, for all that it has seen."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from . import acceleration, slots
from .determinisation import caught_up
from .dice import Dice
from .engine import EnginePosition, accelerated
from .errors import IllegalDecision, RuleError
from .guess import Guess
from .guessed_orders import GUESSES, with_others, with_own
from .guessed_orders import WRONG_GUESS as WRONG_GUESS
from .information_state import InformationState
from .position import Position
from .record import Move, Record
from .seen_moves import Secrets, Told, told
from .standing import ACTION, PICK
from .steps import ActionStep
from .view import View

_secrets = lru_cache(maxsize=4)(Secrets)


def _before_orders(view: View) -> View:
    """Of the start of a simultaneous phase, if one is open."""
    return View(view._state.share(None), view.viewer) if view._state.is_simultaneous else view


def _on_one_engine(guesses: list[Guess]) -> list[Guess]:
    """The fastest that there is now."""
    fast = acceleration.fast_engine() if guesses else None
    found: list[Guess] | None = fast and fast.accelerated_guesses(guesses)
    return found or [one.in_python() for one in guesses]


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
        self._known: InformationState | None = None
        self._guesses: list[Guess] = []
        self._last_like: dict[Any, Guess] = {}
        self._waiting: Any = None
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

    def _at_the_start(self) -> InformationState:
        true = Guess.opening_for(self._game.opening(None), self._bit)
        self._guesses = [true.copy() for _ in range(GUESSES if self._game.rules.face_down else 0)]
        for guess in self._guesses:
            guess.deal(self._dice)
        return InformationState(_secrets(self._game.rules), true)

    def _follow(self, known: InformationState, moves: list[Told]) -> None:
        """The older guesses that resemble a position are seldom wanted, so they are given only then."""
        dice, before = self._dice, self._dice.state
        known.true, *guesses = _on_one_engine([known.true, *self._guesses])
        after = caught_up(known.true, known, guesses, {}, moves, dice)
        if after.lacks_one and self._last_like:
            known.true, *others = _on_one_engine([known.true, *guesses, *self._last_like.values()])
            dice.state, older = before, dict(zip(self._last_like, others[len(guesses) :], strict=True))
            after = caught_up(known.true, known, others[: len(guesses)], older, moves, dice)
        self._known, self._guesses, self._waiting = after.known, after.guesses, after.waiting or self._waiting
        self._last_like |= after.last_like

    def guesses(self, view: View) -> list[Guess]:
        """Once it has caught up, and has missed something. There may be none, if no guess has survived."""
        moves, self._unplayed = [told(view, move) for move in self._unplayed], []
        try:
            if not self._is_lost and (moves or self._known is None):
                self._follow(self._known or self._at_the_start(), moves)
        except (IllegalDecision, RuleError):
            self._is_lost = True  # the position was set up by hand, so its record does not lead to it
        if self._is_lost or self._known is None or self._known.true.standing.is_unseen:
            return []
        return [guess for guess in self._guesses if guess.standing.waiting == self._waiting]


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
        return [one.world() for one in _on_one_engine(known.guesses(view))]

    def _starts(self, before: View) -> list[Guess]:
        known = self._following(before)
        return (
            known.guesses(before) if known.missed_something else [Guess.of(known.whole_position(before), 0)]
        )

    def _with_orders(self, view: View) -> list[Guess]:
        """The others have given random orders, so that the viewer's are the last."""
        state, secrets = view._state, _secrets(view.game.rules)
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
        if fresh := [told(view, move) for move in moves[len(played) :]]:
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
