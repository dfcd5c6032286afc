"""Groups of counted troops. A group is a sorted tuple of (instance, count) pairs, with no count below 1.

Both engines are made from this.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .dice import Dice
from .errors import RuleError

Group = tuple[tuple[int, int], ...]
_LARGEST = 2**31 - 1


def _too_many() -> RuleError:
    return RuleError(f"This is too many troops. A group holds up to {_LARGEST} of each kind.")


def one_of(troop: int | None) -> Group:
    return () if troop is None else ((troop, 1),)


def multiplied(times: int, group: Group) -> Group:
    if times <= 0:
        return ()
    if any(count > _LARGEST // times for _, count in group):
        raise _too_many()
    return tuple([(troop, count * times) for troop, count in group])


def merged(a: Group, b: Group) -> Group:
    if not (a and b):
        return a or b
    both: list[tuple[int, int]] = []
    at = 0
    for pair in a:
        while at < len(b) and b[at][0] < pair[0]:
            both.append(b[at])
            at += 1
        if at < len(b) and b[at][0] == pair[0]:
            if (count := pair[1] + b[at][1]) > _LARGEST:
                raise _too_many()
            both.append((pair[0], count))
            at += 1
        else:
            both.append(pair)
    return (*both, *b[at:])


def all_merged(groups: Iterable[Group]) -> Group:
    counts: dict[int, int] = {}
    for group in groups:
        for troop, count in group:
            counts[troop] = counts.get(troop, 0) + count
    if max(counts.values(), default=0) > _LARGEST:
        raise _too_many()
    return tuple(sorted(counts.items()))


def count_of(group: Group, kind: int | None) -> int:
    for troop, count in group:
        if troop == kind:
            return count
    return 0


def reduced(group: Group, taken: Group) -> Group:
    """What is not there cannot be taken."""
    left: list[tuple[int, int]] = []
    at = 0
    for pair in group:
        while at < len(taken) and taken[at][0] < pair[0]:
            at += 1
        if at == len(taken) or taken[at][0] != pair[0]:
            left.append(pair)
        elif pair[1] > taken[at][1]:
            left.append((pair[0], pair[1] - taken[at][1]))
    return tuple(left)


def restricted(group: Group, kinds: tuple[int, ...]) -> Group:
    return tuple([pair for pair in group if pair[0] in kinds])


def kinds_in(group: Group) -> tuple[int, ...]:
    return tuple([troop for troop, _ in group])


def headcount(group: Group) -> int:
    total = 0
    for _, count in group:
        total += count
    return total


def is_part(part: Group, whole: Group) -> bool:
    return not reduced(part, whole)


@dataclass(frozen=True, slots=True)
class Parts:
    """The parts of a group that have from `least` to `most` troops. There may be far too many to list."""

    group: Group
    least: int
    most: int

    def is_any(self) -> bool:
        return max(self.least, 0) <= min(self.most, headcount(self.group))

    def has(self, part: Group | None) -> bool:
        return part is not None and self.least <= headcount(part) <= self.most and is_part(part, self.group)

    def each(self) -> Iterator[Group]:
        """The counts turn like the wheels of an odometer."""
        counts: list[int] = []
        taken, goes_on = 0, self.is_any()
        while goes_on:
            while len(counts) < len(self.group):
                counts.append(self._fewest(len(counts), taken))
                taken += counts[-1]
            yield self.of(counts)
            goes_on = False
            while counts and not goes_on:
                count = counts.pop()
                taken -= count
                if goes_on := count < self._most(len(counts), taken):
                    counts.append(count + 1)
                    taken += count + 1

    __bool__, __contains__, __iter__ = is_any, has, each

    def _fewest(self, at: int, taken: int) -> int:
        """Of the kind at that place, after so many of those before it."""
        wanted = self.least - taken
        for later in range(at + 1, len(self.group)):
            wanted -= self.group[later][1]
        return max(wanted, 0)

    def _most(self, at: int, taken: int) -> int:
        return min(self.group[at][1], self.most - taken) if self.least <= self.most else -1

    def counts(self, earlier: tuple[int, ...]) -> range:
        """How many of the next kind may follow these counts of the first, so that a part can be completed."""
        return range(self._fewest(len(earlier), sum(earlier)), self._most(len(earlier), sum(earlier)) + 1)

    def of(self, counts: Sequence[int]) -> Group:
        return tuple([(self.group[at][0], count) for at, count in enumerate(counts) if count])

    def sample(self, dice: Dice) -> Group:
        """Uniform at each kind, as a decision is at each step."""
        counts: list[int] = []
        taken = 0
        for at in range(len(self.group)):
            fewest = self._fewest(at, taken)
            counts.append(fewest + dice.below(self._most(at, taken) + 1 - fewest))
            taken += counts[-1]
        return self.of(counts)
