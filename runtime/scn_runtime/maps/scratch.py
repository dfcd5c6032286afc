"""Where searches keep what they find. The fast engine has its own forms of these, with the same meaning."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, Protocol

UNSEEN = (1 << 30) - 1
_COST_KEYS = 64


class Goals(Protocol):
    """A set that is tested often."""

    def __contains__(self, sector: int, /) -> bool: ...
    def isdisjoint(self, sectors: list[int], /) -> bool: ...


def hashed(places: tuple[int, ...]) -> Goals:
    return frozenset(places)


class CostsFrom(Protocol):
    """Of the steps from one sector, by where they go."""

    def get(self, to: int, unasked: int, /) -> Any: ...
    def setdefault(self, to: int, cost: Any, /) -> Any: ...


class KnownCosts(defaultdict[int, CostsFrom]):
    __slots__ = ()
    row = defaultdict.__getitem__


def in_order(places: list[int]) -> tuple[int, ...]:
    places.sort()
    return tuple(places)


def united(sets: list[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(sorted(set[int]().union(*sets)))


class Scratch:
    def __init__(self, sector_count: int) -> None:
        self._sector_count = sector_count
        self._spare: list[tuple[list[int], list[int]]] = []
        self._costs: dict[Hashable, KnownCosts] = {}

    def borrow(self) -> tuple[list[int], list[int]]:
        """Two lists with a place for each sector, since they are faster than dicts. The first is all UNSEEN.

        A rule may search in the middle of a search, and so may another thread: each gets its own.
        """
        try:
            return self._spare.pop()
        except IndexError:
            return [UNSEEN] * self._sector_count, [0] * self._sector_count

    def give_back(self, best: list[int], came_from: list[int], written: list[int], too: list[int]) -> None:
        for s in written:
            best[s] = UNSEEN
        for s in too:
            best[s] = UNSEEN
        self._spare.append((best, came_from))

    def costs(self, key: Hashable) -> KnownCosts:
        known = self._costs.get(key)
        if known is None:
            if len(self._costs) >= _COST_KEYS:
                self._costs.clear()
            known = self._costs[key] = KnownCosts(dict)
        return known
