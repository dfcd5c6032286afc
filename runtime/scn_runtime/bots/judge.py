"""What an imagined position is worth to one side."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from .. import slots, text
from ..dice import Dice
from ..errors import RuleError
from ..outcome import outcome_of
from ..playout import play_out
from ..position import Position, located
from ..rules import Data, Function, Rules
from .imagination import WRONG_GUESS

WIN = 1e10  # outweighs any advantage
PLAYOUT_DECISIONS = 200
DECISIONS_TO_A_STEP = 10  # a playout's decisions cost far less than a copied position


def advantage_of(rules: Rules) -> Function | None:
    for value in rules.values:
        signature = text.key(value.name), [parameter.type for parameter in value.parameters], value.type
        if signature == ("advantage", ["side"], "int"):
            return value.function
    return None


def squashed(number: float, scale: float) -> float:
    """Between -1 and 1. Plain arithmetic, so that it is the same on every platform."""
    return number / (abs(number) + scale)


class Judge:
    """Serves one decision, and counts the steps spent on it."""

    def __init__(self, position: Position, side: int, is_certain: bool) -> None:
        self.rules = position.rules
        self.side = side
        self.advantage = advantage_of(self.rules)
        self.failures: tuple[type[Exception], ...] = (RuleError,) if is_certain else WRONG_GUESS
        self.steps = 0
        self.now = 0.0
        self._verdicts: dict[Hashable, float] = {}
        if self.advantage and is_certain:
            with located(self.rules):  # a fault in a real position is the author's to hear of
                self.now = self.advantage(position.data, side)
        elif self.advantage:
            self.now = self._standing(position.data)

    def play(self, position: Position, answer: Any) -> Position:
        """Changes the position. A rule that fails ends the line there."""
        self.steps += 1
        try:
            position.resume(answer)
        except self.failures:
            position.pending = None
        return position

    def verdict(self, data: Data) -> float:
        """From -1 for the worst defeat to 1 for the best win, and 0 for a draw or a game that goes on."""
        result = data[slots.RESULT]
        if result and result not in self._verdicts:
            self._verdicts[result] = self._verdict(data)
        return self._verdicts[result] if result else 0.0

    def _verdict(self, data: Data) -> float:
        rules, outcome = self.rules, outcome_of(self.rules, data)
        below_top = len(rules.grades) - 1 - rules.grades.index(outcome.grade) if outcome.grade else 0
        size = 1 - 0.2 * below_top / max(1, len(rules.grades))
        if outcome.result == "win":
            return size if outcome.winner == rules.sides[self.side] else -size
        if outcome.result == "loss":
            return -size if outcome.loser == rules.sides[self.side] else size / 2
        return 0.0

    def _standing(self, data: Data) -> float:
        assert self.advantage is not None
        self.steps += 1
        try:
            return float(self.advantage(data, self.side))
        except self.failures:
            return self.now

    def worth(self, position: Position) -> float:
        """For a game that has an advantage."""
        return self._standing(position.data) + WIN * self.verdict(position.data)

    def playout(self, position: Position, dice: Dice) -> float:
        """For a game that has none: the verdict after random play, or failing that the lead in points."""
        if position.pending is None:
            return self.verdict(position.data)
        self.steps += 1
        try:
            end = play_out(position, dice, PLAYOUT_DECISIONS)
            length = end.decisions - position.decisions
            self.steps += length // DECISIONS_TO_A_STEP
            if end.data[slots.RESULT] is not None or self.rules.scorecard is None:
                return self.verdict(end.data) * (0.99 - 0.1 * length / PLAYOUT_DECISIONS)  # sooner is surer
            lead = sum(n if side == self.side else -n for side, n, _, _ in self.rules.scorecard(end.data))
        except self.failures:
            return 0.0
        return squashed(lead, 10) / 2
