"""Orders given at the same time: each actor plays on a draft of the data, and the drafts are then merged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from . import groups, slots, text
from .errors import RuleError
from .rationals import is_storable
from .rules import Data, Rules, Variable
from .support import put


class MergeError(RuleError):
    """The orders cannot be put together."""

    variable: Variable


class Gathering(NamedTuple):
    """A simultaneous phase under way. None of its data is ever changed."""

    start: Data
    actors: tuple[int, ...]
    waiting: tuple[int, ...]  # those who have yet to begin, in the order in which they will
    actor: int | None = None  # whose draft the position's own data is
    drafts: tuple[tuple[int, Data], ...] = ()  # of those who are done

    def in_order(self) -> list[Data]:
        drafts = dict(self.drafts)
        return [drafts[actor] for actor in self.actors if actor in drafts]


def differences(rules: Rules, old: Data, new: Data) -> Iterator[tuple[Variable, int]]:
    for variable in rules.variables:
        first, count = variable.slot, 1 if variable.sparse else len(variable.initial)
        if first is not None and old[first : first + count] != new[first : first + count]:
            for at in sorted({*old[first], *new[first]}) if variable.sparse else range(count):
                if variable.read(old, at) != variable.read(new, at):
                    yield variable, at


def write(variable: Variable, data: Data, at: int, value: Any) -> None:
    """Indexes and caches are left stale."""
    assert variable.slot is not None
    if variable.sparse:
        put(data[variable.slot], at, value, variable.initial[at])
    else:
        data[variable.slot + at] = value


def _added_up(variable: Variable, total: Any, old: Any, values: list[Any]) -> Any:
    if text.is_group(variable.type):
        gained = groups.all_merged([total, *(groups.reduced(value, old) for value in values)])
        return groups.reduced(gained, groups.all_merged(groups.reduced(old, value) for value in values))
    total += sum(value - old for value in values)
    if not is_storable(total):
        raise RuleError(f"The orders together make `{variable.name}` too large to store.")
    return total


def _same(variable: Variable, values: list[Any]) -> Any:
    """Its message names no side and no value, since the orders may yet be taken back."""
    if values.count(values[0]) < len(values):
        raise RuleError(
            f"Orders given at the same time set `{variable.name}` to different values, and none comes first. "
            "Keep a value for each side, and settle them at the end of the phase.",
            variable.assigned_at,
        )
    return values[0]


def _agreed(variable: Variable, at: int, start: Data, drafts: list[Data]) -> Any:
    """Of a value that all these drafts changed."""
    old, values = variable.read(start, at), [variable.read(draft, at) for draft in drafts]
    if variable.type.startswith("set of "):
        lost = {member for value in values for member in set(old) - set(value)}
        return tuple(sorted({member for value in values for member in value} - lost))
    if not variable.is_summed:
        return _same(variable, values)
    marks = [variable.assigned is not None and variable.assigned.read(draft, at) for draft in drafts]
    outright = _same(variable, list(compress(values, marks)) or [old])
    return _added_up(variable, outright, old, [v for v, mark in zip(values, marks, strict=True) if not mark])


def merge(rules: Rules, start: Data, drafts: Sequence[Data], into: Data) -> list[tuple[Variable, int]]:
    """`into` is a copy of `start`, whose indexes are left stale. Gives the values that several changed."""
    changed: dict[tuple[Variable, int], list[Data]] = {}
    for draft in drafts:
        for variable, at in differences(rules, start, draft):
            if (
                variable.slot is not None
                and variable.slot >= slots.FIRST_FREE
                and variable not in rules.marks
            ):
                changed.setdefault((variable, at), []).append(draft)
        into[slots.QUEUE] += draft[slots.QUEUE][len(start[slots.QUEUE]) :]
    for (variable, at), some in changed.items():
        try:
            value = _agreed(variable, at, start, some) if some[1:] else variable.read(some[0], at)
        except RuleError as error:
            place = error.place or variable.place
            failure = MergeError(error.message, place, rules.source_line(place) if place else "")
            failure.variable = variable
            raise failure from None
        write(variable, into, at, value)
    return [cell for cell, some in changed.items() if some[1:]]
