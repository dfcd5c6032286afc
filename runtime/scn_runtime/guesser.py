"""The positions that a bot may be in, for all that it has seen."""

from __future__ import annotations

from contextlib import suppress

from .determinisation import GUESSES, WRONG_GUESS, Determiniser
from .dice import Dice
from .engine import EnginePosition, accelerated
from .errors import RuleError
from .guessed_orders import is_pointing, replay, with_others
from .position import Position
from .record import Move
from .view import View


def _before_orders(view: View) -> View:
    """Of the start of a simultaneous phase, if one is open."""
    return View(view._state.share(None), view.viewer) if view._state.is_simultaneous else view


class Guesser:
    """Guesses the unseen for one player, following a game from one call to the next."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._determiniser: Determiniser | None = None
        self._is_drafting = False
        # Of a simultaneous phase: its start, the viewer's moves so far, and the guesses after them.
        self._drafts: tuple[object, list[Move], list[Position]] = (None, [], [])

    def _following(self, view: View) -> Determiniser:
        while self._determiniser is None or not self._determiniser.known.catch_up(view):
            self._determiniser = Determiniser(view, self._dice)
        return self._determiniser

    def positions(self, view: View) -> list[EnginePosition]:
        """A few that fit what the viewer has seen: not every one, nor in proportion. Copy one to change it.

        There may be none, as when the game waits for a step that the viewer may not know of.
        """
        state = view._state
        self._is_drafting = state.is_simultaneous
        found = self._with_orders(view) if state.is_simultaneous else self._following(view).positions(view)
        return [accelerated(position) for position in found]

    def _with_orders(self, view: View) -> list[Position]:
        """The others have given random orders, so that the viewer's are the last."""
        state, before = view._state, _before_orders(view)
        if state.asking is None:
            return []
        actor, own = state.asking.actor, state.orders(view.viewer or "")
        moves = [move for move in own if view.sees(move.seen_by)]
        opening, played, positions = self._drafts
        if (
            opening is not (start_data := state.position.gathering and state.position.gathering.start)
            or moves[: len(played)] != played
        ):
            starts, played, positions = self._following(before).positions(before), [], []
            for start in (starts * GUESSES)[:GUESSES]:
                with suppress(*WRONG_GUESS):
                    positions.append(with_others(start, actor, self._dice))
        fitting = []
        for position in (one.copy() for one in positions):
            with suppress(*WRONG_GUESS):
                replay(position, actor, moves[len(played) :], is_pointing, self._dice)
                fitting.append(position)
        self._drafts = start_data, moves, fitting
        step = state.asking
        return [
            one
            for one in fitting
            if one.gathering and one.gathering.actor == actor and type(one.pending) is type(step)
        ]

    def decisions_seen(self, view: View) -> int:
        """How many the viewer knows to have been made, by anybody."""
        own = sum(move.actor is not None for move in view._state.orders(view.viewer)) if view.viewer else 0
        return self._following(_before_orders(view)).known.decisions + own

    @property
    def is_certain(self) -> bool:
        """Whether the last call gave the true position, because nothing can have been hidden."""
        determiniser = self._determiniser
        return not self._is_drafting and determiniser is not None and not determiniser.known.missed_something

    @property
    def failures(self) -> tuple[type[Exception], ...]:
        """What play from those positions may raise."""
        return (RuleError,) if self.is_certain else WRONG_GUESS
