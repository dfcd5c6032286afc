"""What is asked: where play starts, where it stops, and what each end is called."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from scn_runtime import menu
from scn_runtime.bots.imagination import skip_empty_phases
from scn_runtime.position import Position
from scn_runtime.steps import ActionStep, Choice, Returned, TableRoll

from .listening import Listener


class Line(NamedTuple):
    """One way that play has gone."""

    position: Position
    first_result: str | None = None  # of a table, where the problem tells ends apart by it


@dataclass(frozen=True)
class Problem:
    start: Position
    ending: Callable[[Line], Hashable]  # what an end is known by
    goal: Callable[[Position], bool] | None = None
    stops_at: tuple[type, ...] = ()  # decisions that end it
    first_answers: tuple[Any, ...] = ()  # if given, play starts with a choice among these
    names_results: bool = False
    side: int | None = None  # who seeks the goal; by default, whoever chooses first
    at_random: bool = False  # choices are made as the random bot makes them

    def is_end(self, position: Position) -> bool:
        pending = position.pending
        if position is self.start and self.first_answers:
            return False
        return pending is None or isinstance(pending, (Returned, *self.stops_at))

    def answers(self, position: Position) -> list[Any]:
        pending = position.pending
        if position is self.start and self.first_answers:
            return list(self.first_answers)
        if isinstance(pending, Choice):
            return list(pending.options)
        assert isinstance(pending, ActionStep)
        return list(menu.answers(position.rules.phases[pending.phase].actions, position.data))

    def after(self, line: Line, answer: Any) -> Line:
        position, first_result = line.position.copy(), line.first_result
        position.story = listener = line.position.story
        pending, is_unnamed = position.pending, self.names_results and first_result is None
        if isinstance(listener, Listener):
            listener.first_lookup = None
        position.resume(answer)
        if is_unnamed and isinstance(pending, TableRoll):
            first_result = position.rules.show(pending.table.result, answer)
        elif is_unnamed and isinstance(listener, Listener) and listener.first_lookup:
            table, row, arguments, shift = listener.first_lookup
            first_result = position.rules.show(table.result, table.read(row, arguments, shift).result)
        skip_empty_phases(position)
        return Line(position, first_result)


def random_shares(answers: list[Any], is_action: bool, depth: int = 0) -> dict[Any, Fraction]:
    """The random bot's chance of each answer: uniform over actions, and then over each argument."""
    if not is_action or len(answers) == 1:
        return dict.fromkeys(answers, Fraction(1, len(answers)))
    groups: dict[Any, list[Any]] = {}
    for answer in answers:
        groups.setdefault(answer[depth], []).append(answer)
    return {
        answer: share / len(groups)
        for group in groups.values()
        for answer, share in random_shares(group, True, depth + 1).items()
    }
