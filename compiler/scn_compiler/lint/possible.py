"""All that an expression could come to in play. It may hold too much, but never too little."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from math import inf
from typing import Any, NamedTuple

from ..program.types import Type


class Possible(NamedTuple):
    """For a set, what its members could be. Text and records have every bit of the mask."""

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
    def present(self) -> Possible:
        return Possible(self.mask, self.low, self.high, False, self.sure) if self.none else self

    @property
    def member(self) -> Possible:
        return Possible(self.mask, self.low, self.high, self.none)

    @property
    def ordered(self) -> Possible:
        """With instances as their numbers, which is how enums compare."""
        if not self.mask:
            return self
        return between(
            (self.mask & -self.mask).bit_length() - 1, self.mask.bit_length() - 1 if self.mask > 0 else inf
        )


NEVER = Possible(sure=-1)
NONE = Possible(none=True)
FALSE, TRUE, EITHER = Possible(1), Possible(2), Possible(3)
ANY_NUMBER = Possible(0, -inf, inf)


def between(low: float, high: float) -> Possible:
    return Possible(0, low, high) if low <= high else NEVER


def mask_of(numbers: Collection[int]) -> int:
    digits = bytearray(b"0" * (max(numbers, default=0) + 1))
    for number in numbers:
        digits[number] = ord("1")
    return int(digits[::-1], 2)


def numbers_in(mask: int) -> list[int]:
    return [number for number, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


def one_of(type: Type, values: Collection[Any]) -> Possible:
    """Any one of these constants."""
    if not values:
        return NEVER
    if type.shape == "shares":
        return Possible(-1)
    if type.is_many:
        members = one_of(type.one, {member for value in values for member in value})
        shared = set.intersection(*map(set, values)) - {None} if members.mask > 0 else set()
        return members._replace(sure=mask_of(shared))
    given = [value for value in values if value is not None]
    none = len(given) < len(values)
    if not given:
        return NONE
    if type.one.is_number:
        return Possible(0, min(given), max(given), none)
    return Possible(mask_of(given) if type.kind or type.base == "bool" else -1, none=none)


def join(a: Possible, b: Possible) -> Possible:
    if a is b or b is NEVER:
        return a
    return Possible(
        a.mask | b.mask, min(a.low, b.low), max(a.high, b.high), a.none or b.none, a.sure & b.sure
    )


def join_all(parts: Iterable[Possible]) -> Possible:
    whole = NEVER
    for part in parts:
        whole = join(whole, part)
    return whole


def meet(a: Possible, b: Possible) -> Possible:
    low, high = max(a.low, b.low), min(a.high, b.high)
    if low > high:
        low, high = inf, -inf
    return Possible(a.mask & b.mask, low, high, a.none and b.none)


def without(a: Possible, b: Possible) -> Possible:
    """What is left of `a` when it is known to be none of `b`."""
    low = b.high + 1 if b.low <= a.low <= b.high else a.low
    high = b.low - 1 if b.low <= a.high <= b.high else a.high
    if low > high or low == inf or high == -inf:
        low, high = inf, -inf
    return Possible(a.mask & ~b.mask, low, high, a.none and not b.none)


def widened(old: Possible, new: Possible) -> Possible:
    """Both, with a bound that has moved let go, so that a count which keeps rising settles."""
    both = join(old, new)
    if old.low > old.high:
        return both
    low = old.low if both.low == old.low else 0 if both.low >= 0 else -inf
    return both._replace(low=low, high=old.high if both.high == old.high else inf)


def product(a: Possible, b: Possible) -> Possible:
    if a.low > a.high or b.low > b.high:
        return NEVER
    corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
    return _stored(min(corners), max(corners))


def _stored(low: float, high: float) -> Possible:
    """Bounds far beyond what a game can store are let go before they grow too long to work with."""
    return between(-inf if abs(low) > 2**62 else low, inf if abs(high) > 2**62 else high)


def _quotient(a: Possible, b: Possible, sign: int) -> Possible:
    if b.low != b.high or b.low <= 0:
        return between(0, a.high) if a.low >= 0 and b.low >= 0 else ANY_NUMBER
    low, high = (end if abs(end) == inf else sign * (sign * end // b.low) for end in (a.low, a.high))
    return between(low, high)


def arithmetic(word: str, parts: list[Possible]) -> Possible:
    if any(part.low > part.high for part in parts):
        return NEVER
    a, b = parts[0], parts[-1]
    match word:
        case "+":
            return _stored(a.low + b.low, a.high + b.high)
        case "-":
            return _stored(a.low - b.high, a.high - b.low)
        case "*":
            return product(a, b)
        case "negative":
            return between(-a.high, -a.low)
        case "abs":
            return between(max(0, a.low, -a.high), max(a.high, -a.low))
        case "remainder":
            return between(0, b.high - 1) if b.low > 0 else ANY_NUMBER
        case "min" | "max":
            pick = min if word == "min" else max
            return between(pick(part.low for part in parts), pick(part.high for part in parts))
    return _quotient(a, b, 1 if word == "/ down" else -1)
