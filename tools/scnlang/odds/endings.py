"""What the ends of a problem are called: a result, or else what has changed on the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from scn_runtime import slots
from scn_runtime.outcome import outcome_of
from scn_runtime.position import Position
from scn_runtime.rules import Data, Rules
from scn_runtime.steps import Choice, Returned
from scn_runtime.story import variable_label

from .problem import Line


class Result(NamedTuple):
    value: Any
    label: str


class Effects(NamedTuple):
    first_result: str | None
    changes: tuple[str, ...]


def verdict(rules: Rules, data: Data) -> str:
    outcome = outcome_of(rules, data)
    grade = f" {outcome.grade}" if outcome.grade else ""
    verdicts = {"win": f"{outcome.winner} wins{grade}", "loss": f"{outcome.loser} loses{grade}"}
    return verdicts.get(outcome.result, outcome.result)


def winner(position: Position) -> int | None:
    name = outcome_of(position.rules, position.data).winner
    return None if name is None else position.rules.sides.index(name)


def game_result(line: Line) -> Hashable:
    position = line.position
    return Result(winner(position), verdict(position.rules, position.data))


def returned(type: str, line: Line) -> Hashable:
    position, pending = line.position, line.position.pending
    if not isinstance(pending, Returned):
        return Result(None, verdict(position.rules, position.data))
    return Result(pending.value, position.rules.show(type, pending.value))


def _changes(rules: Rules, before: Data, after: Data, quiet: bool) -> Iterator[str]:
    for variable in rules.variables:
        first, count = variable.slot, 1 if variable.sparse else len(variable.initial)
        if first is None or variable.quiet != quiet or variable.role == "internal":
            continue
        if before[first : first + count] == after[first : first + count]:
            continue
        for at in sorted({*before[first], *after[first]}) if variable.sparse else range(count):
            old, new = variable.read(before, at), variable.read(after, at)
            if old != new:
                shown = (rules.show(variable.type, value) for value in (old, new))
                yield f"{variable_label(rules, variable, at)}: {' -> '.join(shown)}"


def effects(before: Data, line: Line) -> Hashable:
    position, rules, pending = line.position, line.position.rules, line.position.pending
    changes = list(_changes(rules, before, position.data, quiet=False))
    if not (changes or line.first_result):
        changes = list(_changes(rules, before, position.data, quiet=True))
    if position.data[slots.RESULT] is not None:
        changes.append(verdict(rules, position.data))
    elif isinstance(pending, Choice):
        question = pending.question or pending.site.name
        changes.append(f"{rules.actors[pending.actor]} must pick" + f" ({question})" * bool(question))
    return Effects(line.first_result, tuple(changes))


def _rank(ending: Hashable) -> tuple[int, Any]:
    if isinstance(ending, Result) and ending.value is not None:
        return 0, ending.value
    return (1 if isinstance(ending, Result | Effects) else 2), 0


def labelled(endings: Iterable[Hashable]) -> dict[Hashable, str]:
    """In order. A table's result is name enough where it always has the same effects."""
    endings = sorted(endings, key=_rank)
    uses = Counter(ending.first_result for ending in endings if isinstance(ending, Effects))
    labels: dict[Hashable, str] = {}
    for ending in endings:
        if not isinstance(ending, Effects):
            labels[ending] = ending.label if isinstance(ending, Result) else str(ending)
        elif ending.first_result and uses[ending.first_result] == 1:
            labels[ending] = ending.first_result
        else:
            labels[ending] = "; ".join(filter(None, [ending.first_result, *ending.changes])) or "no change"
    return labels
