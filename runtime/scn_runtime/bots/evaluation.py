"""What an imagined position is worth to one side."""

from __future__ import annotations

from typing import Any

from ..dice import Dice
from ..engine import EnginePosition, Result
from ..errors import RuleError
from ..guesser import WRONG_GUESS
from ..outcome import decided
from ..position import located
from ..rules import Rules
from ..subset import hosted

WIN = 1e10  # outweighs any evaluation
PLAYOUT_DECISIONS = 200
DECISIONS_TO_A_STEP = 10  # a playout's decisions cost far less than a copied position


def squashed(number: float, scale: float) -> float:
    """Between -1 and 1. Plain arithmetic, so that it is the same on every platform."""
    return number / (abs(number) + scale)


@hosted
def _verdict_of(rules: Rules, result: Result, gone: tuple[int, ...], side: int) -> float:
    outcome = decided(rules, result or (), gone, lambda _: "")
    below_top = len(rules.grades) - 1 - rules.grades.index(outcome.grade) if outcome.grade else 0
    size = 1 - 0.2 * below_top / max(1, len(rules.grades))
    if outcome.result == "win":
        return size if rules.sides[side] in outcome.winners else -size
    if outcome.result == "loss":
        return -size if rules.sides[side] in outcome.losers else size / 2
    return 0.0


def is_lost(position: EnginePosition, side: int) -> bool:
    """Whether the side has dropped out, with all its allies."""
    rules = position.rules
    return rules.is_out is not None and all(position.is_out(one) for one in rules.allies[side])


def verdict(position: EnginePosition, side: int) -> float:
    """From -1 for the worst defeat to 1 for the best win, and 0 for a draw or a game that goes on."""
    rules, result = position.rules, position.result
    if not result:
        return -1.0 if is_lost(position, side) else 0.0
    return _verdict_of(
        rules, result, tuple([one for one in range(len(rules.sides)) if position.is_out(one)]), side
    )


class Evaluator:
    """Serves one decision, and counts the steps spent on it. The position may be only a guess."""

    def __init__(self, position: EnginePosition, side: int, is_certain: bool) -> None:
        self.rules = position.rules
        self.side, self.is_certain = side, is_certain
        self.allies = position.rules.allies[side]
        self.has_heuristic = position.rules.evaluation is not None
        self.steps = 0
        self.now = 0.0
        self._verdicts: dict[Result, float] = {}
        if self.has_heuristic and is_certain:
            with located(self.rules):  # a fault in a real position is the author's to hear of
                self.now = self._evaluate(position)
        elif self.has_heuristic:
            self.now = self._standing(position)

    @property
    def failures(self) -> tuple[type[Exception], ...]:
        """What play from its positions may raise."""
        return (RuleError,) if self.is_certain else WRONG_GUESS

    def play(self, position: EnginePosition, answer: Any) -> EnginePosition:
        """Changes the position. A rule that fails ends the line there."""
        self.steps += 1
        try:
            position.apply(answer)
        except self.failures:
            assert position.pending is None
        return position

    def verdict(self, position: EnginePosition) -> float:
        result = position.result
        if result and result not in self._verdicts:
            self._verdicts[result] = verdict(position, self.side)
        return self._verdicts[result] if result else verdict(position, self.side)

    def _evaluate(self, position: EnginePosition) -> float:
        whole = 0
        for side in self.allies:
            whole += position.evaluate(side)
        return float(whole)

    def _standing(self, position: EnginePosition) -> float:
        self.steps += 1
        try:
            return self._evaluate(position)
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
            if end.result is not None or self.rules.scorecard is None or is_lost(end, self.side):
                found = self.verdict(end) * (0.99 - 0.1 * length / PLAYOUT_DECISIONS)  # sooner is surer
            else:
                lead = sum(n if side in self.allies else -n for side, n in enumerate(end.points()))
                found = squashed(lead, 10) / 2
        except self.failures:
            return 0.0
        end.discard()
        return found
