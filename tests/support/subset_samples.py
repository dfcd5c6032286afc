"""Entries that use each part of the typed subset. Each takes a position, for a machine to run in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import chain, islice
from math import inf, sqrt
from typing import Any, NamedTuple, TypeVar

from scn_runtime.dice import Dice, mix, some_of
from scn_runtime.engine import EnginePosition
from scn_runtime.steps import ActionStep, Chance, Choice
from scn_runtime.subset import entry, hosted, lasting, total

T = TypeVar("T")
SHARES = (1.0, 0.5, 0.25)


def _divided(a: int, b: int = 7, *, is_negated: bool = False) -> tuple[int, int]:
    return (-a if is_negated else a) // b, a % b


@entry
def numbers(at: EnginePosition, a: int, b: int) -> tuple[list[int], list[float]]:
    whole, rest = _divided(a, is_negated=b > 0)
    a, b = b, a
    x = a / (b or 3)
    ints = [whole, rest, abs(a), min(a, b, 2), max(a, b), a >> 1, a << 2, ~a & 255, int(x), -3 < a <= b]
    ints += [_divided(b=-5, a=a)[1], a and b, (a > 0) + (b > 0), mix(a) & 0xFFFF, (c := a * b) + c]
    ints += [b**3, a.bit_length(), *((a, b) * 2)]
    reals = [
        x,
        -x,
        sqrt(abs(x)),
        max(x, 1),
        min(x, inf),
        x * SHARES[a % 3],
        total(n / 3 for n in ints),
        x or 2,
    ]
    return ints, reals


def _last(items: Sequence[T]) -> T:
    return items[-1]


def _evens(items: list[int]) -> Iterator[int]:
    for one in items:
        if one > 40:
            return
        if not one % 2:
            yield one
    yield from range(3, 0, -1)


@entry
def lists(at: EnginePosition, items: list[int], seed: int) -> list[list[int]]:
    dice, heap = Dice(seed), list[int]()
    for one in items:
        heappush(heap, one)
    changed = [*items[1:-1], *[0, 1] * 3, *[0] * seed, *[7] * (seed - 9)]
    changed.insert(-2, changed.pop(1))
    changed.remove(1)
    changed.reverse()
    changed[-1] += changed.index(0)
    for one in _evens(items):
        if one == 2:
            break
        if one < 0:
            continue
        changed.append(one)
    else:
        changed.extend(n for n in range(9) if n % 4)
    return [
        changed + items[:100],
        [heappop(heap) for _ in items[:4]] + heap,
        sorted(items, key=lambda n: (n % 3, -n / 2), reverse=seed % 2 == 0),
        [a * b + n for n, (a, b) in enumerate(zip(items, reversed(changed), strict=False), 1)],
        list(islice(chain(_evens(items), items), seed % 9)),
        some_of(items, 5, dice) + some_of(range(6), 9, dice) + [dice.below(2**48), dice.pick((4, 5, 6))],
        [max(items, key=lambda n: n % 5, default=-1), next((n for n in items if n > 9), 0), sum(items)],
        [any(n > 30 for n in items), all(items), 3 in items, bisect_right(sorted(items), 4), _last(changed)],
        [a - b for a in items[:3] for b in items if a < b],
    ]


@entry
def tables(
    at: EnginePosition, items: list[int], seen: set[int]
) -> tuple[dict[tuple[int, int], list[int]], list[int]]:
    groups: dict[tuple[int, int], list[int]] = {}
    counts = dict.fromkeys(items, 0.5)
    for n in items:
        groups.setdefault((n % 4, n % 3), []).append(n)
        counts[n] = counts.get(n, 1) + 1
        if n in seen:
            seen.discard(n)
        else:
            seen.add(n)
    for key in [key for key, group in groups.items() if len(group) == 1]:
        del groups[key]
    groups[0, 0] = [int(counts.copy().pop(3, 9.0) * 2), len(counts), len(groups), (1, 1) in groups]
    return groups, sorted(seen) + [int(2 * n) for n in counts.values()] + sorted(set(items))


class Span(NamedTuple):
    low: int
    high: int = 10
    weight: float = 1.0

    def widened(self, by: int) -> Span:
        return self._replace(low=self.low - by, weight=self.weight / 2)


@entry
def tuples(at: EnginePosition, items: tuple[int, ...], odd: Any) -> tuple[Any, Span | None, bool]:
    first, *_ = (*items, 5)
    span = Span(first).widened(2)
    is_less = (first, items) < (3, items[1:]) or span == Span(1, weight=0.5)
    if isinstance(odd, tuple):
        return (odd[0], len(odd), tuple(sorted(items)), items + items[:1]), span, is_less
    return odd + 1 if isinstance(odd, int) else odd, None, not odd


class Shape:
    SIDES = 4

    def __init__(self, size: int) -> None:
        self.size, self.half = size, size / 2
        self.inner: Shape | None = None

    @property
    def area(self) -> float:
        return self.size * self.size + self.SIDES

    def whole(self) -> float:
        return self.area + (self.inner.whole() if self.inner else 0)


class Ring(Shape):
    def __init__(self, size: int, hole: float) -> None:
        super().__init__(size + 1)
        self.hole = hole

    @property
    def area(self) -> float:
        return self.half - self.hole


@dataclass
class Tally:
    count: int
    mean: float = 0.0


@entry
def objects(at: EnginePosition, shape: Shape, tally: Tally, dice: Dice) -> Shape:
    made = Ring(dice.below(9), 1) if dice.below(2) else Shape(3)
    made.inner, shape.size = shape, shape.size + Tally(2).count
    tally.count += 1
    tally.mean += made.whole() + (made.hole if isinstance(made, Ring) else 0)
    return made


@lasting
class Squares:
    def __init__(self, offset: int) -> None:
        self.known: dict[int, int] = {number: number * number + offset for number in range(20)}


DIGITS_ASKED: list[int] = []


@hosted
def digits(number: int) -> list[int]:
    DIGITS_ASKED.append(number)
    return [int(digit) for digit in str(number)]


@entry
def remembering(at: EnginePosition, squares: Squares, number: int) -> int:
    return sum(digits(squares.known[number]))


@entry
def failing(at: EnginePosition, tally: Tally, items: list[int], divisor: int) -> float:
    tally.count += 1
    try:
        return items[2] / divisor
    except IndexError:
        return -1.0


@entry
def walking(at: EnginePosition, dice: Dice, steps: int) -> tuple[list[Any], EnginePosition]:
    notes: list[Any] = []
    start = at.copy()
    for _ in range(steps):
        at.skip_empty_phases()
        if (pending := at.pending) is None:
            break
        trial = at.copy()
        if isinstance(pending, ActionStep):
            notes.append(tuple(at.listed(at.actions, 3)))
            notes += [tuple(at.first_arguments(one)) for one in at.actions if one.steps and at.is_legal(one)]
        notes.append(pending.dice if isinstance(pending, Chance) else isinstance(pending, Choice))
        answer = at.random_answer(dice)
        at.apply(answer)
        trial.apply(answer)
        notes.append((at.turn, at.phase, at.active_side, tuple(at.points()), trial.key() == at.key()))
        notes.append((start.key() == at.key(), start.turn, trial.played_out(dice, 5).decisions, at.result))
        trial.discard()
    return notes, start
