"""What the functions of a compiled module call."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import wraps
from operator import itemgetter
from typing import Any, NoReturn

from . import limits, slots
from .dice import INCREMENT as INCREMENT
from .dice import MASK as MASK
from .dice import MULTIPLIER as MULTIPLIER
from .errors import RuleError
from .groups import Parts as Parts
from .groups import all_merged as all_merged
from .groups import count_of as count_of
from .groups import headcount as headcount
from .groups import is_part as is_part
from .groups import kinds_in as kinds_in
from .groups import merged as merged
from .groups import multiplied as multiplied
from .groups import one_of as one_of
from .groups import reduced as reduced
from .groups import restricted as restricted
from .maps.routes import Path
from .phrases import Hole, listing, shown
from .phrases import Several as Several
from .phrases import phrase as phrase
from .rationals import Number, is_storable, ratio
from .rationals import Rational as Rational
from .tables import Table
from .work import Work as Work
from .work import apart as apart
from .work import charged as charged
from .work import measured as measured

Members = tuple[Any, ...]

WAIT: Any = object()  # returned by a rule that has stopped for a decision or a roll
_LARGEST = 2**31 - 1
_MOST_PRODUCT = 10**limits.DIGITS
_LEAST_PRODUCT = -_MOST_PRODUCT
_MOST_KEPT = 50_000  # results of one function
_MOST_SETS_KEPT = 2_500
share_of = count_of


def fail(message: str) -> NoReturn:
    raise RuleError(message)


def overflow(number: Number) -> NoReturn:
    which = f"The number {number}" if abs(number) < _MOST_PRODUCT else "A number here"
    raise RuleError(f"{which} is too large. Numbers go up to {_LARGEST}, either side of zero.")


def stored(number: int) -> int:
    return number if -_LARGEST - 1 <= number <= _LARGEST else overflow(number)


def times(a: int, b: int) -> int:
    product = a * b
    return product if _LEAST_PRODUCT < product < _MOST_PRODUCT else overflow(product)


def divisor(number: int) -> int:
    return number or fail("This divides by zero.")


def stored_fraction(number: Number) -> Number:
    if is_storable(number):
        return number
    is_large = not -_LARGEST <= number <= _LARGEST
    return overflow(number) if is_large else _too_fine(f"{_LARGEST}, if it is to be stored")


def _too_fine(limit: str) -> NoReturn:
    fail(f"This fraction is too fine. Its parts may go up to {limit}. Round it first.")


def exact(number: Number) -> Number:
    """A sum of fractions."""
    return number if number.denominator < _MOST_PRODUCT else _too_fine(f"{limits.DIGITS} digits")


def exact_product(product: Number) -> Number:
    return exact(product) if _LEAST_PRODUCT < product < _MOST_PRODUCT else overflow(product)


def exact_sum(terms: Iterable[Number]) -> Number:
    total: Number = 0
    for term in terms:
        total = exact(total + term)
    return total


def quotient(a: Number, b: Number) -> Number:
    return exact_product(ratio(a.numerator * b.denominator, a.denominator * divisor(b.numerator)))


def present(value: Any, complaint: str) -> Any:
    return fail(complaint) if value is None else value


def numbers(low: int, high: int) -> Members:
    if high - low >= limits.RANGE:
        fail(f"The range {low}..{high} is too long. The limit is {limits.RANGE} numbers.")
    return tuple(range(low, high + 1))


def _check_length(characters: int) -> None:
    if characters > limits.TEXT:
        fail(f"This text is too long. The limit is {limits.TEXT:,} characters.")


def joined(parts: Members) -> str:
    _check_length(sum([len(shown(part.value) if isinstance(part, Hole) else part) for part in parts]))
    return phrase(parts)


def listed(texts: Members) -> str:
    """As a set is shown."""
    _check_length(sum(map(len, texts)) + len(", ") * (len(texts) - 1))
    return listing(texts)


def is_in(one: Any, members: Members) -> bool:
    if one is None:
        return False
    at = bisect_left(members, one)
    return at < len(members) and bool(members[at] == one)


def with_member(members: Members, one: Any) -> Members:
    if one is None:
        return members
    at = bisect_left(members, one)
    return members if at < len(members) and members[at] == one else (*members[:at], one, *members[at:])


def without_member(members: Members, one: Any) -> Members:
    if one is None:
        return members
    at = bisect_left(members, one)
    return members[:at] + members[at + 1 :] if at < len(members) and members[at] == one else members


def union(a: Members, b: Members) -> Members:
    return tuple(sorted({*a, *b})) if a and b else a or b


def difference(a: Members, b: Members) -> Members:
    unwanted = set(b)
    return tuple([one for one in a if one not in unwanted]) if b else a


def as_set(members: Iterable[Any]) -> Members:
    found = set(members)
    found.discard(None)
    return tuple(sorted(found))


def by_rank(ranked: list[tuple[Any, Any]]) -> Members:
    """The members of (rank, member) pairs, lowest rank first."""
    return tuple([member for _, member in sorted(ranked)])


def straight_path(start: int, end: int) -> Path:
    return Path((start, end), 0, 0)


def keep_lowest(kept: Members, one: int, most: int) -> Members:
    return tuple(sorted([*kept, one])[: max(most, 0)])


def keep_highest(kept: Members, one: int, most: int) -> Members:
    return tuple(sorted([*kept, one])[-most:]) if most > 0 else ()


def gather(index: dict[Any, Members], keys: Members) -> Members:
    """The instances whose indexed field is one of the keys."""
    found: list[int] = []
    for value in filter(index.__contains__, keys):
        found += index[value]
    found.sort()
    return tuple(found)


def refile(index: dict[Any, Members], one: int, old: Any, new: Any) -> None:
    if len(index[old]) == 1:
        del index[old]
    else:
        index[old] = without_member(index[old], one)
    index[new] = with_member(index[new], one) if new in index else (one,)


def put(changes: dict[int, Any], at: int, value: Any, initial: Any) -> None:
    """Only differences are kept, so that equal positions have equal data."""
    if value == initial:
        changes.pop(at, None)
    else:
        changes[at] = value


def spread(size: int, usual: Any, others: dict[int, Any]) -> tuple[Any, ...]:
    """A long table that is mostly one value."""
    table = [usual] * size
    for at, value in others.items():
        table[at] = value
    return tuple(table)


def one_or_none(one: Any) -> Members:
    return () if one is None else (one,)


def noted(data: list[Any], clause: int) -> bool:
    if data[slots.AUDITOR]:
        data[slots.AUDITOR].fired(clause)
    return True


def modified(
    data: list[Any], why: Any, clause: int, value: int, arguments: Members, old: Any, new: Any, *message: Any
) -> None:
    noted(data, clause)
    if why:
        if message and old != new:
            why.explaining(data, *message)
        why.modified(clause, value, arguments, old, new)


def told_cell(
    data: list[Any], watcher: Any, table: Table, row: int, arguments: tuple[int, ...], shift: int
) -> Any:
    result = table.cell(row, arguments, shift)
    if watcher:
        watcher.looked_up(table, row, arguments, shift)
        watcher.gave(data, table, result)
    return result


def unchanged(data: list[Any], slot: int) -> object:
    """A token that lasts until the slot is emptied."""
    if data[slot] is None:
        data[slot] = {}
    return data[slot].setdefault((), object())


def cached(slot: int | None, holds_sets: bool = False) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Keeps results in a slot, which a rule empties when it assigns what they rest on.

    Copies of a game share what is kept until one of them empties its own slot. Without a slot, results
    rest on nothing and are kept for every game.
    """

    most = _MOST_SETS_KEPT if holds_sets else _MOST_KEPT

    def wrap(function: Callable[..., Any]) -> Callable[..., Any]:
        for_good: dict[Members, Any] = {}

        @wraps(function)
        def recall(data: list[Any], *arguments: Any, why: Any = None) -> Any:
            if why:
                return function(data, *arguments, why=why)
            known = for_good if slot is None else data[slot]
            if known is None:
                known = data[slot] = {}  # type: ignore[index]
            result = known.get(arguments, known)
            if result is known:
                if len(known) > most:
                    known.clear()
                result = known[arguments] = function(data, *arguments)
            return result

        return recall

    return wrap


def patched(
    patch: Callable[..., Any], data: list[Any], known: dict[Members, Any], one: int
) -> dict[Members, Any]:
    """What still holds of a cache after a change to one instance. Copies of the game keep the old."""
    kept = {}
    for arguments, old in tuple(known.items()):  # another thread may be adding to it
        if (new := patch(data, old, one, *arguments)) is not None:
            kept[arguments] = new
    return kept


def tabulated(*read: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Like `cached`, for a function whose slots can be filled in few ways. Each result serves every game."""

    def wrap(function: Callable[[list[Any]], Any]) -> Callable[[list[Any]], Any]:
        state_of = itemgetter(*read)
        known: dict[Any, Any] = {}

        @wraps(function)
        def recall(data: list[Any]) -> Any:
            result = known.get(state := state_of(data), known)
            if result is known:
                result = known[state] = function(data)
            return result

        return recall

    return wrap


def within(number: int | None, low: int, high: int) -> bool:
    return number is not None and low <= number <= high
