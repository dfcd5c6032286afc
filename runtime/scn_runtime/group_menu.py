"""Which parts of a group a menu tries, since there may be far too many to list."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from .groups import Group, Parts, headcount, merged, reduced

MOST_LISTED = 256
MOST_TRIED = 4_096  # in search of one that passes an action's tests


def _filled(kinds: Group, size: int) -> Group:
    """As many as there are of each kind in turn, up to that size."""
    taken: list[tuple[int, int]] = []
    for troop, count in kinds:
        if size > 0:
            taken.append((troop, min(count, size)))
        size -= count
    return tuple(sorted(taken, key=lambda pair: pair[0]))


def _landmarks(parts: Parts, least: int, most: int) -> Iterator[Group]:
    """The largest, the smallest and some between, each made of one kind first."""
    group = parts.group
    for size in [most, least, (least + most + 1) // 2]:
        yield _filled(group, size)
    yield _filled(tuple(reversed(group)), most)
    for at, pair in enumerate(group):
        led = (*group[at:], *group[:at])
        for size in [most, max(least, min(most, pair[1])), least, most - 1]:
            yield _filled(led, size)


def _in_turn(parts: Parts) -> Iterator[Group]:
    least, most = max(parts.least, 0), min(parts.most, headcount(parts.group))
    for part in _landmarks(parts, least, most):
        if parts.has(part):
            yield part
    for size in range(least, most + 1):
        yield from Parts(parts.group, size, size).each()


def trials(parts: Parts) -> Iterator[Group]:
    """Different parts: a few that are far apart, and then the rest from the smallest up."""
    if not parts.is_any():
        return
    met: set[Group] = set()
    for part in _in_turn(parts):
        if part not in met:
            met.add(part)
            yield part
        if len(met) == MOST_TRIED:
            return


def first_trials(parts: Parts, most: int) -> tuple[Group, ...]:
    return tuple(islice(trials(parts), most))


def listed(parts: Parts) -> tuple[Group, ...]:
    return first_trials(parts, MOST_LISTED)


def _amounts(most: int) -> list[int]:
    return [*(4**power for power in range((most.bit_length() + 1) // 2)), most]


def near(part: Group, parts: Parts) -> list[Group]:
    """With a few, many or all of a kind added, taken away, or exchanged for another kind."""
    spare = reduced(parts.group, part)
    found = [merged(part, ((troop, n),)) for troop, count in spare for n in _amounts(count)]
    found += (reduced(part, ((troop, n),)) for troop, count in part for n in _amounts(count))
    found += (
        merged(reduced(part, ((old, lost),)), ((new, gained),))
        for old, held in part
        for new, left in spare
        for lost, gained in ((1, 1), (min(2, held), 1), (min(held, left),) * 2)
        if old != new
    )
    return [one for one in dict.fromkeys(found) if one in parts]


def next_counts(parts: Parts, earlier: tuple[int, ...], passes: Callable[[Group], bool] | None) -> list[int]:
    """How many of the next kind may follow these counts of the first, so that some part passes."""
    counts, found = parts.counts(earlier), []
    if passes is None or not counts:
        return list(counts)
    for count in counts:
        start, taken = parts.of((*earlier, count)), sum(earlier) + count
        rest = Parts(parts.group[len(earlier) + 1 :], parts.least - taken, parts.most - taken)
        if any(passes(start + end) for end in islice(trials(rest), max(8, 16 * MOST_TRIED // len(counts)))):
            found.append(count)
    return found
