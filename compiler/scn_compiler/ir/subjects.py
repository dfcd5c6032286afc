"""What an operation can be about, besides its operands."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from ..program import symbols as s


@dataclass(eq=False)
class Cache:
    """Results that hold until one of these variables is assigned."""

    name: str
    reads: frozenset[s.Variable]
    holds_sets: bool = False
    is_tabulated: bool = False  # the variables have so few states that each one's result is kept for good


@dataclass(eq=False)
class Lookup:
    name: str
    entries: dict[Any, Any]
    default: Any = None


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


Subject = s.Variable | s.Table | s.Site | s.Clause | Cache | Lookup | Modifier | Terms | str | None
