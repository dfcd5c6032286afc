"""Arithmetic, and the order of all values. What does not fit in a word is left to Python."""

from __future__ import annotations

from scn_runtime.limits import RANGE

from ..words import FRACTION, NONE, TEXT, TUPLE, WHOLE, Service
from .machine import G, below, load, store, trap
from .tuples import ask_of, item, push, seal, size

HALF = 1 << 31


def checked(number: int) -> int:
    if not below(number + WHOLE, 2 * WHOLE):
        trap()
    return number


def sum_of(a: int, b: int) -> int:
    return checked(a + b)


def stored(number: int) -> int:
    if not below(number + HALF, 2 * HALF):
        trap()
    return number


def present(word: int) -> int:
    if word == NONE:
        trap()
    return word


def magnitude(number: int) -> int:
    return -number if number < 0 else number


def times(a: int, b: int) -> int:
    if not below(a + (1 << 29) | b + (1 << 29), 1 << 30) and a and magnitude(b) > WHOLE // magnitude(a):
        trap()
    return a * b


def divided_down(a: int, b: int) -> int:
    return a // b - (a % b != 0 and a ^ b < 0)  # here, `//` and `%` go towards zero


def divided_up(a: int, b: int) -> int:
    return -divided_down(-a, b)


def remainder(a: int, b: int) -> int:
    return a - divided_down(a, b) * b


def push_numbers(low: int, high: int) -> None:
    if high - low >= RANGE:
        trap()
    for number in range(low, high + 1):
        push(number)


def numerator(number: int) -> int:
    return number << 32 >> 32 if number >= FRACTION else number


def denominator(number: int) -> int:
    return number - FRACTION >> 32 if number >= FRACTION else 1


def ratio(above: int, under: int) -> int:
    if under < 0:
        above, under = -above, -under
    if not above % under:
        return checked(above // under)
    common, other = magnitude(above), under
    while other:
        common, other = other, common % other
    if under // common >= 1 << 30:
        trap()
    return FRACTION | under // common << 32 | stored(above // common) & 0xFFFFFFFF


def add(a: int, b: int) -> int:
    if a < FRACTION and b < FRACTION:
        return checked(a + b)
    above = times(numerator(a), denominator(b)) + times(numerator(b), denominator(a))
    return ratio(above, denominator(a) * denominator(b))


def negated(number: int) -> int:
    return -number if number < FRACTION else ratio(-numerator(number), denominator(number))


def subtract(a: int, b: int) -> int:
    return add(a, negated(b))


def multiply(a: int, b: int) -> int:
    if a < FRACTION and b < FRACTION:
        return times(a, b)
    return ratio(times(numerator(a), numerator(b)), denominator(a) * denominator(b))


def divide(a: int, b: int) -> int:
    return ratio(times(numerator(a), denominator(b)), times(denominator(a), numerator(b)))


def absolute(number: int) -> int:
    return negated(number) if numerator(number) < 0 else number


def rounded_down(number: int) -> int:
    return number if number < FRACTION else divided_down(numerator(number), denominator(number))


def rounded_up(number: int) -> int:
    return number if number < FRACTION else divided_up(numerator(number), denominator(number))


def stored_fraction(number: int) -> int:
    return stored(number) if number < FRACTION else number


def is_less(a: int, b: int) -> bool:
    return a < b if a < TUPLE and b < TUPLE else comes_before(a, b)


def comes_before(a: int, b: int) -> bool:
    if a >= FRACTION or b >= FRACTION:
        return times(numerator(a), denominator(b)) < times(numerator(b), denominator(a))
    if a >= TEXT:
        return ask_of(Service.ORDER, a, b, 0) < 0
    for at in range(size(a)):
        if at == size(b):
            return False
        if item(a, at) != item(b, at):
            return is_less(item(a, at), item(b, at))
    return size(a) < size(b)


def is_within(number: int, low: int, high: int) -> bool:
    return number != NONE and not is_less(number, low) and not is_less(high, number)


def by_rank(mark: int) -> int:
    """The members of the ranks and members that have been pushed in turn, lowest rank first."""
    end, gap = G.top, 16
    while gap * 9 < end - mark:
        gap = gap * 3 + 16
    while gap > 0:
        for at in range(mark + gap, end, 16):
            rank, one, to = load(at), load(at + 8), at
            while to >= mark + gap and (
                is_less(one, load(to - gap + 8)) if rank == load(to - gap) else is_less(rank, load(to - gap))
            ):
                store(to, load(to - gap))
                store(to + 8, load(to - gap + 8))
                to -= gap
            store(to, rank)
            store(to + 8, one)
        gap = (gap - 16) // 3
    G.top = mark
    for at in range(mark, end, 16):
        push(load(at + 8))
    return seal(mark)


def as_any_set(mark: int) -> int:
    """Like `as_set`, for members that are not whole numbers."""
    members = seal(mark)
    for at in range(size(members)):
        if item(members, at) != NONE:
            push(item(members, at))
            push(item(members, at))
    members = by_rank(mark)
    for at in range(size(members)):
        if not at or item(members, at) != item(members, at - 1):
            push(item(members, at))
    return seal(mark)
