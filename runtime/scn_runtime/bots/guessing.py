"""The bots of a game with secrets that has no Match. `Guessing` is in the typed subset."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, partial
from typing import Any

from ..determinisation import Determiniser, caught_up
from ..engine import EnginePosition
from ..guess import Guess
from ..guessed_orders import WRONG_GUESS, opened, with_others, with_own
from ..information_state import WHOLE
from ..seen_moves import Told
from ..standing import ACTION, PICK
from .greedy import Greedy, first_answers
from .planner import Planner


class Guessing:
    """A bot that guesses, with all that it has been told."""

    def __init__(self, thinker: Greedy, following: Determiniser) -> None:
        self.thinker, self.following = thinker, following
        self.unplayed: list[Told] = []
        # In a simultaneous phase: its own draft as it sees that, the guesses, and the count of their moves.
        self._draft: Guess | None = None
        self._drafts: list[Guess] = []
        self._given = 0

    def copy(self) -> Guessing:
        """Outside a simultaneous phase."""
        other = Guessing(self.thinker, self.following)
        other.unplayed = self.unplayed.copy()
        return other

    def _decisions_seen(self) -> int:
        """Guesses throw the bot's dice, so they catch up only when it must think."""
        known, done = self.following.known, 0
        if all(move[0] != PICK and move[1] < 0 for move in self.unplayed):
            return known.decisions + sum(1 for move in self.unplayed if move[0] == ACTION)
        known = known.copy()
        known.begin()
        while done < len(self.unplayed):
            _, done = known.observe(self.unplayed, done)
        return known.decisions

    def _fitting(self) -> list[Guess]:
        self.following = caught_up(self.following.known.true, self.following, self.unplayed)
        self.unplayed = []
        return self.following.fitting()

    def _with_orders(self, draft: Guess, orders: list[Told]) -> list[Guess]:
        actor, dice, secrets = draft.standing.drafter, self.thinker.dice, self.following.known.secrets
        own = self._draft
        if own is None:
            self._drafts, self._given = with_others(self._fitting(), secrets, actor, dice), 0
            own = self._draft = opened(self.following.known.true, actor)
        seen = [one for one in orders[self._given :] if self.following.known.give(own, one)[1] == WHOLE]
        self._drafts, self._given = with_own(self._drafts, secrets, actor, seen, dice), len(orders)
        return [
            one
            for one in self._drafts
            if one.standing.drafter == actor and one.standing.step == draft.standing.step
        ]

    def end_orders(self) -> None:
        self._draft, self._drafts = None, []

    def worlds(self, position: Guess, orders: list[Told]) -> list[EnginePosition]:
        guesses = self._with_orders(position, orders) if position.standing.drafter >= 0 else self._fitting()
        return [one.world() for one in guesses]

    def answer(self, position: Guess, orders: list[Told]) -> Any:
        """Of the true position it reads only the menu. `orders` are its own, in a simultaneous phase."""
        made = self._decisions_seen() + sum(1 for move in orders if move[0] in (ACTION, PICK))
        worlds: list[EnginePosition] = []
        if not self.thinker.has_pick(position, made) and len(first_answers(position, 2)) > 1:
            worlds = self.worlds(position, orders)
        is_certain = not (position.standing.drafter >= 0 or self.following.known.has_missed)
        return self.thinker.answer(position, worlds, is_certain, made)


class Planning(Guessing):
    """Its staff has the first word, as in `PlannerBot.decide`."""

    def __init__(self, planner: Planner, following: Determiniser) -> None:
        super().__init__(planner.greedy, following)
        self._planner = planner

    def copy(self) -> Guessing:
        other = Planning(self._planner, self.following)
        other.unplayed = self.unplayed.copy()
        return other

    def answer(self, position: Guess, orders: list[Told]) -> Any:
        worlds = cache(partial(self.worlds, position, orders))
        with suppress(*WRONG_GUESS):
            for answer in self._planner.staff.answer(position, position.turn, worlds):
                return answer
        return super().answer(position, orders)
