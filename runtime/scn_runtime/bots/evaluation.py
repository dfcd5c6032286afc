"""What an imagined position is worth to one side."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..dice import Dice
from ..engine import EnginePosition
from ..guesser import Guesser
from ..position import located

WIN = 1e10  # outweighs any evaluation
PLAYOUT_DECISIONS = 200
DECISIONS_TO_A_STEP = 10  # a playout's decisions cost far less than a copied position


def squashed(number: float, scale: float) -> float:
    """Between -1 and 1. Plain arithmetic, so that it is the same on every platform."""
    return number / (abs(number) + scale)


class Evaluator:
    """Serves one decision, and counts the steps spent on it."""

    def __init__(self, position: EnginePosition, side: int, guesser: Guesser) -> None:
        self.rules = position.rules
        self.side = side
        self.allies = self.rules.allies[side]
        self.has_heuristic = self.can_judge()
        self.failures = guesser.failures
        self.steps = 0
        self.now = 0.0
        self._verdicts: dict[Hashable, float] = {}
        if self.has_heuristic and guesser.is_certain:
            with located(self.rules):  # a fault in a real position is the author's to hear of
                self.now = self.evaluate(position)
        elif self.has_heuristic:
            self.now = self._standing(position)

    def can_judge(self) -> bool:
        """Without playing a position out."""
        return self.rules.evaluation is not None

    def begin_at(self, position: EnginePosition) -> None:
        """Serves another decision, which is only imagined."""
        self.steps, self.now = 0, self._standing(position)

    def play(self, position: EnginePosition, answer: Any) -> EnginePosition:
        """Changes the position. A rule that fails ends the line there."""
        self.steps += 1
        try:
            position.apply(answer)
        except self.failures:
            assert position.pending is None
        return position

    def verdict(self, position: EnginePosition) -> float:
        """From -1 for the worst defeat to 1 for the best win, and 0 for a draw or a game that goes on."""
        result = position.result
        if result and result not in self._verdicts:
            self._verdicts[result] = self._verdict(position)
        return self._verdicts[result] if result else -1.0 if self.is_lost(position) else 0.0

    def _verdict(self, position: EnginePosition) -> float:
        rules, outcome = self.rules, position.outcome()
        below_top = len(rules.grades) - 1 - rules.grades.index(outcome.grade) if outcome.grade else 0
        size = 1 - 0.2 * below_top / max(1, len(rules.grades))
        if outcome.result == "win":
            return size if rules.sides[self.side] in outcome.winners else -size
        if outcome.result == "loss":
            return -size if rules.sides[self.side] in outcome.losers else size / 2
        return 0.0

    def evaluate(self, position: EnginePosition) -> float:
        if len(self.allies) == 1:
            return position.evaluate(self.side)
        return sum(position.evaluate(side) for side in self.allies)

    def is_lost(self, position: EnginePosition) -> bool:
        """Whether the side has dropped out, with all its allies."""
        is_out = self.rules.is_out
        return is_out is not None and all(position.read(is_out, side) for side in self.allies)

    def _standing(self, position: EnginePosition) -> float:
        self.steps += 1
        try:
            return float(self.evaluate(position))
        except self.failures:
            return self.now

    def worth(self, position: EnginePosition) -> float:
        """For a game that has a heuristic."""
        return self._standing(position) + WIN * self.verdict(position)

    def playout(self, position: EnginePosition, dice: Dice) -> float:
        """For a game that has none: the verdict after random play, or failing that the lead in points."""
        if position.pending is None:
            return self.verdict(position)
        self.steps += 1
        try:
            end = position.played_out(dice, PLAYOUT_DECISIONS)
            length = end.decisions - position.decisions
            self.steps += length // DECISIONS_TO_A_STEP
            if end.result is not None or self.rules.scorecard is None or self.is_lost(end):
                return self.verdict(end) * (0.99 - 0.1 * length / PLAYOUT_DECISIONS)  # sooner is surer
            lead = sum(n if side in self.allies else -n for side, n in enumerate(end.points()))
        except self.failures:
            return 0.0
        return squashed(lead, 10) / 2
