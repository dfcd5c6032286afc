"""What each variable could ever hold, and which conclusions rest on that."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

from ..program import symbols as s
from ..program.types import Type
from .abstract_values import NEVER, AbstractValue, join, join_all, mask_of, meet, one_of, widened

T = TypeVar("T")
Question = tuple[Hashable, Hashable]  # what it is about, and for which arguments
_MOST_GROUPS = 300
_MOST_NESTED = 16
_CHANGED_AT = attrgetter("changed_at")
_RISES_BEFORE_WIDENING = 2


class Cells:
    """What a variable could hold, by masks of its first index. They may overlap."""

    def __init__(self, groups: dict[int, AbstractValue]) -> None:
        self.groups = groups
        self.changed_at = 0  # by the count of changes to the store
        self._values: dict[int, AbstractValue] = {}
        self._holders: dict[AbstractValue, AbstractValue] = {}

    def at(self, index: int) -> AbstractValue:
        if index not in self._values:
            self._values[index] = join_all([value for mask, value in self.groups.items() if mask & index])
        return self._values[index]

    def holding(self, wanted: AbstractValue) -> AbstractValue:
        """The indexes at which it could hold something that is wanted."""
        if wanted not in self._holders:
            holders = 0
            for mask, value in self.groups.items():
                holders |= 0 if meet(value, wanted).is_nothing else mask
            self._holders[wanted] = AbstractValue(holders)
        return self._holders[wanted]

    def add(self, index: int, value: AbstractValue) -> bool:
        """Whether that was new."""
        for mask, old in self.groups.items():
            if not index & ~mask and join(old, value) == old:
                return False
        self.groups[index] = join(self.groups.get(index, NEVER), value)
        self._values, self._holders = {}, {}
        return True


@dataclass(slots=True)
class _Conclusion:
    as_of: int  # how many changes it has seen
    reads: set[Cells]  # by itself
    rests_on: set[Cells]  # those, and all that its questions rest on
    asks: dict[Question, tuple[Callable[..., Any], Any]]  # each with its work and its answer
    result: Any = None


class _TooDeep(Exception):
    """Its arguments are a question and its work."""


class AbstractStore:
    """It only grows. The rules are gone through in rounds, until one adds nothing."""

    def __init__(self) -> None:
        self._cells: dict[Hashable, Cells] = {}
        self._written: dict[Hashable, tuple[AbstractValue, int]] = {}
        self._conclusions: dict[Hashable, _Conclusion] = {}
        self._changes = self._round_began = 0  # both count changes
        self._making = _Conclusion(0, set(), set(), {})
        self._depth = 0

    def _cells_of(self, subject: Hashable) -> Cells:
        if subject not in self._cells:
            self._cells[subject] = Cells(_first_values(subject) if isinstance(subject, s.Variable) else {})
        return self._cells[subject]

    def cells(self, subject: Hashable) -> Cells:
        cells = self._cells.get(subject) or self._cells_of(subject)
        self._making.reads.add(cells)
        return cells

    def read(self, subject: Hashable, index: int = -1) -> AbstractValue:
        return self.cells(subject).at(index)

    def write(
        self, subject: Hashable, value: AbstractValue, index: int = -1, writer: Hashable = None
    ) -> None:
        if writer is not None and value.low <= value.high:
            old, rises = self._written.get(writer, (NEVER, 0))
            if value.low < old.low or value.high > old.high:
                old = widened(old, value) if rises >= _RISES_BEFORE_WIDENING else join(old, value)
                self._written[writer] = old, rises + 1
            value = AbstractValue(value.mask, old.low, old.high, value.none, value.sure)
        cells = self._cells_of(subject)
        if index and cells.add(index, value):
            cells.changed_at = self._changes = self._changes + 1

    def conclude(self, question: Question, work: Callable[[Any, Any], T]) -> T:
        """Does `work(*question)` again only if something that it read has grown since."""
        known = self._conclusions.get(question)
        if known is not None and known.as_of < self._changes:
            if max(map(_CHANGED_AT, known.rests_on)) > known.as_of:
                known = None
            else:
                known.as_of = self._changes
        if known is None:
            known = self._work(question, work) if self._depth else self._work_from_the_top(question, work)
        if question not in self._making.asks:
            self._making.asks[question] = work, known.result
        self._making.rests_on |= known.rests_on
        answer: T = known.result
        return answer

    def _work(self, question: Question, work: Callable[..., Any]) -> _Conclusion:
        if self._depth > _MOST_NESTED:
            raise _TooDeep(question, work)
        outer, old = self._making, self._conclusions.get(question)
        new = self._making = _Conclusion(self._changes, {self._cells_of(("about", question[0]))}, set(), {})
        self._depth += 1
        try:
            if old and self._still_stands(old):
                new.reads, new.result = old.reads, old.result
            else:
                new.asks.clear()
                new.result = work(*question)
        finally:
            self._making, self._depth = outer, self._depth - 1
        new.rests_on |= new.reads
        self._conclusions[question] = new
        return new

    def _still_stands(self, old: _Conclusion) -> bool:
        """Whether what has grown is read only by its questions, and leaves their answers as they were."""
        return max(map(_CHANGED_AT, old.reads)) <= old.as_of and all(
            self.conclude(question, work) == answer for question, (work, answer) in old.asks.items()
        )

    def _work_from_the_top(self, question: Question, work: Callable[..., Any]) -> _Conclusion:
        """The far end of a long chain of calls is settled first, so that Python's stack sets no limit."""
        pending: list[tuple[Any, ...]] = [(question, work)]
        while pending:
            try:
                known = self._work(*pending[-1])
                pending.pop()
            except _TooDeep as deep:
                pending.append(deep.args)
        return known

    def doubt(self, about: Hashable) -> None:
        """Has the conclusions about it made again, and those that rest on them."""
        self._cells_of(("about", about)).changed_at = self._changes = self._changes + 1

    def doubt_all(self) -> None:
        self._conclusions.clear()

    def next_round(self) -> bool:
        """Whether the last one added anything."""
        has_grown, self._round_began = self._changes > self._round_began, self._changes
        return has_grown


def _first_values(variable: s.Variable) -> dict[int, AbstractValue]:
    values, type = variable.initial or (), variable.type
    if not values:
        return {}
    if not variable.index:
        return {-1: one_of(type, values)}
    stride = len(values) // len(variable.index[0].instances)
    if stride and values.count(values[0]) == len(values):
        return {(1 << len(values) // stride) - 1: one_of(type, values[:1])}
    holders: dict[Any, list[int]] = defaultdict(list)
    for at, value in enumerate(values):
        holders[value].append(at // stride)
    if len(holders) > _MOST_GROUPS:
        return {-1: one_of(type, holders)}
    return _grouped(type, holders)


def _grouped(type: Type, holders: dict[Any, list[int]]) -> dict[int, AbstractValue]:
    cells: dict[int, AbstractValue] = {}
    for value, numbers in holders.items():
        mask = mask_of(numbers)
        cells[mask] = join(cells.get(mask, NEVER), one_of(type, [value]))
    return cells
