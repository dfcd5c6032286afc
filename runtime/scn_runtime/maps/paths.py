"""Searches whose costs, stops and blockers come from the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Hashable
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple, TypedDict, Unpack

from ..errors import RuleError
from .geometry import Geometry, Places

SectorTest = Callable[[int], bool]
StepTest = Callable[[int, int], bool]
StepCost = Callable[[int, int], int | None]
_Costs = defaultdict[int, dict[int, int | None]]

_NO_COSTS: dict[int, int | None] = {}
_UNLIMITED = 1 << 62
_BLOCKED = -1
_COST_KEYS = 64


class Terms(TypedDict, total=False):
    """What a rule may say about a path."""

    within: int
    width: int
    cost: StepCost
    blocked: SectorTest
    stop: SectorTest
    wall: StepTest
    free_steps: bool
    measured: bool
    cost_key: Hashable
    """Promises that `cost` and `wall` give the same answers in every search with this key."""


class _Spread(NamedTuple):
    reached: list[int]
    """In order of cost. A goal that was found is the last."""
    spent: dict[int, int]
    came_from: dict[int, int]


class Paths(Geometry):
    def reachable(self, starts: Places, **terms: Unpack[Terms]) -> Places:
        cost, blocked = self._rules(terms)
        if cost is None or "within" not in terms:
            reached = self._flood(starts, cost, blocked, terms)
        else:
            reached = self._spread(starts, (), cost, blocked, terms).reached
        reached.sort()
        return tuple(reached)

    def can_trace(self, starts: Places, goals: Places, **terms: Unpack[Terms]) -> bool:
        if "within" in terms:
            return self._find(starts, goals, terms) is not None
        return bool(starts and goals) and self._probe(starts, goals, *self._rules(terms), terms.get("stop"))

    def path_cost(self, starts: Places, goals: Places, **terms: Unpack[Terms]) -> int | None:
        found = self._find(starts, goals, terms)
        return None if found is None else found.spent[found.reached[-1]]

    def cheapest_path(self, starts: Places, goals: Places, **terms: Unpack[Terms]) -> Places:
        found = self._find(starts, goals, terms)
        if found is None:
            return ()
        path = [found.reached[-1]]
        while path[-1] in found.came_from:
            path.append(found.came_from[path[-1]])
        return tuple(reversed(path))

    def _find(self, starts: Places, goals: Places, terms: Terms) -> _Spread | None:
        if not starts or not goals:
            return None
        cost, blocked = self._rules(terms)
        wanted = frozenset(goals)
        found = self._spread(starts, wanted, cost or _one, blocked, terms)
        return found if found.reached[-1] in wanted else None

    def _rules(self, terms: Terms) -> tuple[StepCost | None, SectorTest | None]:
        """Folds walls into the cost, and width into the blockers."""
        cost, blocked = terms.get("cost"), terms.get("blocked")
        if cost is None and terms.get("measured"):
            cost = self.length_between
        if "wall" in terms:
            cost = self._with_walls(cost or _one, terms["wall"])
        if blocked and terms.get("width", 0) > 0:
            blocked = self._widened(blocked, terms["width"])
        return cost, blocked

    def _with_walls(self, cost: StepCost, wall: StepTest) -> StepCost:
        def walled_cost(a: int, b: int) -> int | None:
            if wall(a, b):
                return None
            grid = self._grid_of[a]
            if grid and grid.diagonals and b in grid.cells:
                (u, v), (to_u, to_v) = grid.cells[a], grid.cells[b]
                if abs(u - to_u) == 1 == abs(v - to_v):
                    for side in (grid.at.get((u, to_v)), grid.at.get((to_u, v))):
                        if side is not None and (wall(a, side) or wall(side, b)):
                            return None
            return cost(a, b)

        return walled_cost

    def _widened(self, blocked: SectorTest, width: int) -> SectorTest:
        known: dict[int, bool] = {}

        def too_near(s: int) -> bool:
            grid = self._grid_of[s]
            for near in self._disc(s, (width - 1) // 2, True) if grid and grid.lattice else (s,):
                if near not in known:
                    known[near] = blocked(near)
                if known[near] and self._grid_of[near] is grid:
                    return True
            return False

        return too_near

    @cached_property
    def _costs_by_key(self) -> dict[Hashable, _Costs]:
        return {}

    def _remembered_costs(self, terms: Terms) -> _Costs | None:
        if "cost_key" not in terms:
            return None
        known, key = self._costs_by_key, terms["cost_key"]
        if key not in known and len(known) >= _COST_KEYS:
            known.clear()
        return known.setdefault(key, defaultdict(dict))

    def _flood(
        self, starts: Places, cost: StepCost | None, blocked: SectorTest | None, terms: Terms
    ) -> list[int]:
        """For when steps all cost 1, or it matters only whether they are allowed."""
        table, seen = self._neighbors, set(starts)
        limit, stop, costs = terms.get("within", _UNLIMITED), terms.get("stop"), self._remembered_costs(terms)
        reached = list(seen)
        wave = list(starts)
        while wave and limit > 0:
            entered = []
            for here in wave:
                for to in table[here] or self.neighbors(here):
                    if to in seen:
                        continue
                    if not (blocked and blocked(to)):
                        if cost and _step_cost(cost, costs, here, to) is None:
                            continue
                        entered.append(to)
                    seen.add(to)
            reached += entered
            limit -= 1
            wave = [s for s in entered if not stop(s)] if stop and limit else entered
        return reached

    def _spread(
        self, starts: Places, goals: Container[int], cost: StepCost, blocked: SectorTest | None, terms: Terms
    ) -> _Spread:
        """Dijkstra's search, with a bucket for each total.

        Knowing that a step costs at least 1 spares most calls of `cost`, which is where the time goes.
        """
        table, stop, costs = self._neighbors, terms.get("stop"), self._remembered_costs(terms)
        beyond = max(terms.get("within", _UNLIMITED), 0) + 1
        least = 0 if terms.get("free_steps") else 1
        best = dict.fromkeys(starts, 0)
        known_total = best.get
        found = reached, _, came_from = _Spread([], best, {})
        buckets, totals = {0: list(best)}, [0]
        while totals:
            spent = heappop(totals)
            floor = spent + least
            if floor >= beyond and not goals:
                reached += [here for here in buckets[spent] if best[here] == spent]
                break
            for here in buckets.pop(spent):
                if best[here] != spent:
                    continue
                reached.append(here)
                if here in goals:
                    return found
                if floor >= beyond or (stop and here in came_from and stop(here)):
                    continue
                row = _NO_COSTS if costs is None else costs[here]
                for to in table[here] or self.neighbors(here):
                    known = known_total(to)
                    if known is None:
                        known = best[to] = _BLOCKED if blocked and blocked(to) else beyond
                    if known <= floor:
                        continue
                    if to in row:
                        step = row[to]
                    else:
                        step = cost(here, to)
                        if costs is not None:
                            row[to] = step
                    if step is None or (total := spent + step) >= known:
                        continue
                    if total < floor:
                        raise _too_cheap(step)
                    best[to], came_from[to] = total, here
                    if total in buckets:
                        buckets[total].append(to)
                    else:
                        buckets[total] = [to]
                        heappush(totals, total)
        return found

    def _probe(
        self,
        starts: Places,
        goals: Places,
        cost: StepCost | None,
        blocked: SectorTest | None,
        stop: SectorTest | None,
    ) -> bool:
        """Any path will do, so the search heads for the nearest goal and spreads only where it must."""
        wanted, seen = set(goals), set(starts)
        if not wanted.isdisjoint(seen):
            return True
        table, remoteness = self._neighbors, self._remoteness(starts[0], goals)
        frontier = [(-1, s) for s in sorted(starts)]
        while frontier:
            rank, here = heappop(frontier)
            if stop and rank >= 0 and stop(here):
                continue
            for to in table[here] or self.neighbors(here):
                if to in seen:
                    continue
                if blocked and blocked(to):
                    seen.add(to)
                elif cost is None or cost(here, to) is not None:
                    if to in wanted:
                        return True
                    seen.add(to)
                    heappush(frontier, (remoteness(to), to))
        return False

    def _remoteness(self, start: int, goals: Places) -> Callable[[int], int]:
        """A guess at how far each sector is from the goal that is nearest the start."""
        grid = self._grid_of[start]
        targets = [grid.cells[goal] for goal in goals if goal in grid.cells] if grid else []
        if not grid or not targets:
            return lambda s: 0
        cells, steps, origin = grid.cells, grid.steps, grid.cells[start]
        target = min(targets, key=lambda cell: steps(origin, cell))
        return lambda s: steps(cells[s], target) if s in cells else _UNLIMITED


def _step_cost(cost: StepCost, costs: _Costs | None, here: int, to: int) -> int | None:
    if costs is None:
        return cost(here, to)
    row = costs[here]
    if to not in row:
        row[to] = cost(here, to)
    return row[to]


def _one(a: int, b: int) -> int:
    return 1


def _too_cheap(step: int) -> RuleError:
    if step < 0:
        return RuleError(f"A step of a path cannot cost less than nothing, and one costs {step}.")
    return RuleError("A step of this path costs nothing. If that is meant, add `free_steps = true`.")
