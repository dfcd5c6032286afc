"""The bots of a game with secrets that has no Match. `Guessing` is in the typed subset."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, partial
from typing import Any

from ..engine import EnginePosition
from ..guess import Guess
from ..guesser import WRONG_GUESS
from ..informant import Informant
from ..seen_moves import Told
from .greedy import Greedy, first_answers
from .planner import Planner


class Guessing:
    """It decides as `GreedyBot.decide` does."""

    def __init__(self, thinker: Greedy, informant: Informant) -> None:
        self.thinker, self.informant = thinker, informant

    def copy(self) -> Guessing:
        return Guessing(self.thinker, self.informant.copy())

    def answer(self, position: Guess, orders: list[Told]) -> Any:
        """Of the true position it reads only the menu. `orders` are its own, in a simultaneous phase."""
        made = self.informant.decisions_seen(orders)
        worlds: list[EnginePosition] = []
        if not self.thinker.has_pick(position, made) and len(first_answers(position, 2)) > 1:
            worlds = self.informant.worlds(position, orders)
        return self.thinker.answer(position, worlds, self.informant.is_certain(position), made)


class Planning(Guessing):
    """Its staff has the first word, as in `PlannerBot.decide`."""

    def __init__(self, planner: Planner, informant: Informant) -> None:
        super().__init__(planner.greedy, informant)
        self._planner = planner

    def copy(self) -> Guessing:
        return Planning(self._planner, self.informant.copy())

    def answer(self, position: Guess, orders: list[Told]) -> Any:
        worlds = cache(partial(self.informant.worlds, position, orders))
        with suppress(*WRONG_GUESS):
            for answer in self._planner.staff.answer(position, position.turn, worlds):
                return answer
        return super().answer(position, orders)
