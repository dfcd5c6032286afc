"""What an operation can be about, besides its operands."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from ..program import symbols as s

if TYPE_CHECKING:
    from .nodes import Function


class Patch(NamedTuple):
    """How a cache's results follow a change to one instance. An engine may empty the cache instead."""

    function: Function  # (old result, instance, *arguments) -> the new result, or none
    fields: frozenset[s.Variable]


@dataclass(eq=False)
class Cache:
    """Results that hold until one of these variables is assigned."""

    name: str
    reads: frozenset[s.Variable]
    holds_sets: bool = False
    is_tabulated: bool = False  # the variables have so few states that each one's result is kept for good
    patch: Patch | None = None


@dataclass(eq=False)
class Lookup:
    name: str
    entries: dict[Any, Any]
    default: Any = None
    field: s.Variable | None = None  # if each entry is all the instances with that value of it


class Modifier(NamedTuple):
    clause: s.Clause
    value: s.Value


class Term(Enum):
    """An optional operand of a map function."""

    WITHIN = auto()
    WIDTH = auto()
    FREE_STEPS = auto()
    GRAZING = auto()
    MEASURED = auto()  # amounts are lengths
    COST = auto()
    STOP = auto()
    BLOCKED = auto()
    WALL = auto()
    ALONG = auto()
    GOAL = auto()  # says which sectors are goals, in place of the set of them
    STOP_BY_STEP = auto()  # that rule takes both ends of a step, and not only the sector entered
    BLOCKED_BY_STEP = auto()
    DENOMINATOR = auto()  # costs are fractions, and this is a common denominator, or 0 if none is known
    VIA = auto()  # waypoints
    COST_KEY = auto()  # equal for searches whose costs and walls are the same


class Terms(NamedTuple):
    """What the last operands of a map function are."""

    names: tuple[Term, ...]


class Source(NamedTuple):
    """A variable that tallies follow. Each of its values is a numbered cell, as is each list of its index."""

    variable: s.Variable
    first_cell: int
    first_holders: int | None


class Probe(NamedTuple):
    """A function that notes what it reads, so that a tally can keep its results."""

    function: Function
    level: int  # above those of the probes that it asks

    @property
    def name(self) -> str:
        return self.function.name


class Tally(NamedTuple):
    """The sum of a term for each instance of a kind."""

    term: Probe
    size: int
    sources: tuple[Source, ...]
    cells: int  # no fewer than it may read
    rivals: int  # the module's count of tallies

    @property
    def name(self) -> str:
        return self.term.name


Subject = (
    s.Variable | s.Table | s.Site | s.Clause | Cache | Lookup | Modifier | Terms | Probe | Tally | str | None
)
