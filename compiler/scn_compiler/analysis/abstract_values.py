"""The abstract domain: all that an expression could come to in play, as a set of instances and an interval.

An abstract value may hold too much, but never too little. `NEVER` is the bottom of the lattice.
The ends of an interval are whole, so a fraction lies between the whole numbers round it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from math import ceil, floor, inf
from typing import Any, NamedTuple

from ..program.operations import Aggregate, Operator
from ..program.types import Type


class AbstractValue(NamedTuple):
    """For a set, what its members could be. Text, groups and records have every bit of the mask."""

    mask: int = 0  # a bit for each instance, or for false and true. Negative if there is no end to them
    low: float = inf
    high: float = -inf
    none: bool = False
    sure: int = 0  # the members that a set always has

    @property
    def is_nothing(self) -> bool:
        return not self.mask and self.low > self.high and not self.none

    @property
    def size(self) -> float:
        if self.mask < 0:
            return inf
        return self.mask.bit_count() + max(0, self.high - self.low + 1) + self.none

    @property
    def present(self) -> AbstractValue:
        return AbstractValue(self.mask, self.low, self.high, False, self.sure) if self.none else self

    @property
    def member(self) -> AbstractValue:
        return AbstractValue(self.mask, self.low, self.high, self.none)

    @property
    def ordered(self) -> AbstractValue:
        """With instances as their numbers, which is how enums compare."""
        if not self.mask:
            return self
        return between(
            (self.mask & -self.mask).bit_length() - 1, self.mask.bit_length() - 1 if self.mask > 0 else inf
        )


NEVER = AbstractValue(sure=-1)
NONE = AbstractValue(none=True)
FALSE, TRUE, EITHER = AbstractValue(1), AbstractValue(2), AbstractValue(3)
ANY_NUMBER = AbstractValue(0, -inf, inf)

LESS, EQUAL, GREATER = 1, 2, 4  # the bits of a set of relations
COMPARISONS: dict[Operator | Aggregate, int] = {
    Operator.LESS: 1,
    Operator.EQUAL: 2,
    Operator.AT_MOST: 3,
    Operator.GREATER: 4,
    Operator.NOT_EQUAL: 5,
    Operator.AT_LEAST: 6,
}

_FEW = 16  # for more, building a mask bit by bit is slow

# The same few values meet again and again, within a file and between files that share a ruleset.
remembered = lru_cache(maxsize=4096)


def between(low: float, high: float) -> AbstractValue:
    return AbstractValue(0, low, high) if low <= high else NEVER


def mask_of(numbers: Collection[int]) -> int:
    if len(numbers) < _FEW:
        return sum({1 << number for number in numbers})
    digits = bytearray(b"0" * (max(numbers, default=0) + 1))
    for number in numbers:
        digits[number] = ord("1")
    return int(digits[::-1], 2)


def numbers_in(mask: int) -> list[int]:
    return [number for number, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


def only(type: Type, value: Any) -> AbstractValue:
    """As `one_of`, for one constant."""
    if type.shape or value is None or not isinstance(value, int):
        return one_of(type, [value])
    if type.base in ("int", "length", "fraction"):
        return AbstractValue(0, value, value)
    return AbstractValue(1 << value)


def one_of(type: Type, values: Collection[Any]) -> AbstractValue:
    """Any one of these constants."""
    if not values:
        return NEVER
    if type.shape in ("shares", "group"):
        return AbstractValue(-1)
    if type.is_many:
        members = one_of(type.one, {member for value in values for member in value})
        shared = set.intersection(*map(set, values)) - {None} if members.mask > 0 else set()
        return members._replace(sure=mask_of(shared))
    given = [value for value in values if value is not None]
    none = len(given) < len(values)
    if not given:
        return NONE
    if type.one.is_number:
        return AbstractValue(0, floor(min(given)), ceil(max(given)), none)
    return AbstractValue(mask_of(given) if type.kind or type.base == "bool" else -1, none=none)


@remembered
def join(a: AbstractValue, b: AbstractValue) -> AbstractValue:
    return AbstractValue(
        a.mask | b.mask, min(a.low, b.low), max(a.high, b.high), a.none or b.none, a.sure & b.sure
    )


def all_within(some: tuple[AbstractValue, ...], others: tuple[AbstractValue, ...]) -> bool:
    return tuple(map(join, some, others)) == others


def join_all(parts: Iterable[AbstractValue]) -> AbstractValue:
    whole = NEVER
    for part in parts:
        whole = part if whole is NEVER else join(whole, part)
    return whole


@remembered
def meet(a: AbstractValue, b: AbstractValue) -> AbstractValue:
    low, high = max(a.low, b.low), min(a.high, b.high)
    if low > high:
        low, high = inf, -inf
    return AbstractValue(a.mask & b.mask, low, high, a.none and b.none)


@remembered
def without(a: AbstractValue, b: AbstractValue) -> AbstractValue:
    """What is left of `a` when it is known to be none of `b`."""
    low = b.high + 1 if b.low <= a.low <= b.high else a.low
    high = b.low - 1 if b.low <= a.high <= b.high else a.high
    if low > high or low == inf or high == -inf:
        low, high = inf, -inf
    return AbstractValue(a.mask & ~b.mask, low, high, a.none and not b.none)


@remembered
def widened(old: AbstractValue, new: AbstractValue) -> AbstractValue:
    """Both, with a bound that has moved let go, so that a count which keeps rising settles."""
    both = join(old, new)
    if old.low > old.high:
        return both
    low = old.low if both.low == old.low else 0 if both.low >= 0 else -inf
    return both._replace(low=low, high=old.high if both.high == old.high else inf)


@remembered
def product(a: AbstractValue, b: AbstractValue) -> AbstractValue:
    if a.low > a.high or b.low > b.high:
        return NEVER
    corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
    return _stored(min(corners), max(corners))


def _stored(low: float, high: float) -> AbstractValue:
    """Bounds far beyond what a game can store are let go before they grow too long to work with."""
    return between(-inf if abs(low) > 2**62 else low, inf if abs(high) > 2**62 else high)


def _quotient(a: AbstractValue, b: AbstractValue, sign: int) -> AbstractValue:
    if b.low != b.high or b.low <= 0:
        return between(0, a.high) if a.low >= 0 and b.low >= 0 else ANY_NUMBER
    low, high = (end if abs(end) == inf else sign * (sign * end // b.low) for end in (a.low, a.high))
    return between(low, high)


def arithmetic(word: Operator, parts: list[AbstractValue]) -> AbstractValue:
    if any(part.low > part.high for part in parts):
        return NEVER
    a, b = parts[0], parts[-1]
    match word:
        case Operator.ADD:
            return _stored(a.low + b.low, a.high + b.high)
        case Operator.SUBTRACT:
            return _stored(a.low - b.high, a.high - b.low)
        case Operator.MULTIPLY:
            return product(a, b)
        case Operator.DIVIDE if b.low == b.high > 0:
            return join(_quotient(a, b, 1), _quotient(a, b, -1))
        case Operator.DIVIDE:
            return between(0, inf) if a.low >= 0 and b.low >= 0 else ANY_NUMBER
        case Operator.ROUND_DOWN | Operator.ROUND_UP:
            return a
        case Operator.NEGATE:
            return between(-a.high, -a.low)
        case Operator.ABS:
            return between(max(0, a.low, -a.high), max(a.high, -a.low))
        case Operator.REMAINDER:
            return between(0, b.high - 1) if b.low > 0 else ANY_NUMBER
        case Operator.MIN | Operator.MAX:
            pick = min if word == Operator.MIN else max
            return between(pick(part.low for part in parts), pick(part.high for part in parts))
    return _quotient(a, b, 1 if word == Operator.DIVIDE_DOWN else -1)


def turned(relations: int) -> int:
    return relations & EQUAL | (relations & LESS) << 2 | (relations & GREATER) >> 2


def related(a: AbstractValue, b: AbstractValue, relations: int) -> AbstractValue:
    """The part of `a` that can stand in one of these relations to something in `b`."""
    if b.is_nothing:
        return NEVER
    if relations == EQUAL:
        return meet(a, b)
    if relations == LESS | GREATER:
        return without(a, b) if b.size == 1 else a
    other, strict = b.ordered, not relations & EQUAL
    low, high = (-inf, other.high - strict) if relations & LESS else (other.low + strict, inf)
    if not a.mask:
        return meet(a, between(low, high))
    return AbstractValue(
        a.mask & -(1 << int(max(low, 0))) & (-1 if high == inf else (1 << int(high + 1)) - 1)
    )


def set_operation(word: Operator, parts: list[AbstractValue]) -> AbstractValue:
    def surely(part: AbstractValue, is_set: bool) -> int:
        return part.sure & part.mask if is_set else part.mask if part.size == 1 else 0

    if word == Operator.NUMBERS:
        return between(parts[0].low, parts[1].high).member
    if word in (Operator.DIFFERENCE, Operator.WITHOUT):
        kept, taken = parts
        mask = kept.mask & ~surely(taken, word == Operator.DIFFERENCE)
        return kept._replace(mask=mask, sure=kept.sure & mask & ~taken.mask)
    sure = 0
    for at, part in enumerate(parts):
        sure |= surely(part, word == Operator.UNION or (word != Operator.SET and at == 0))
    whole = join_all(parts)
    return whole._replace(sure=sure, none=whole.none and word == Operator.APPEND)


@remembered
def overlap(a: AbstractValue, b: AbstractValue) -> AbstractValue | None:
    """Their meet, or None if that is nothing."""
    both = meet(a, b)
    return None if both.is_nothing else both


@remembered
def compared(a: AbstractValue, b: AbstractValue, relations: int) -> tuple[AbstractValue, AbstractValue]:
    """What is left of each, given that `a` stands in one of these relations to `b`."""
    return related(a, b, relations), related(b, a, turned(relations))


def compared_fractions(
    a: AbstractValue, b: AbstractValue, relations: int
) -> tuple[AbstractValue, AbstractValue]:
    """Likewise, where there are numbers between the whole ones."""
    if relations == LESS | GREATER and not (a.size == 1 == b.size):
        return (a.present, b) if b == NONE else (a, b.present) if a == NONE else (a, b)
    if (relations == LESS and a.low >= b.high) or (relations == GREATER and a.high <= b.low):
        return NEVER, NEVER
    return compared(a, b, relations | EQUAL if relations in (LESS, GREATER) else relations)
