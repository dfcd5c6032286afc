"""Searches whose costs, stops and blockers come from the rules. Both engines are made from this."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from ..errors import RuleError
from ..rationals import Number, ratio
from .geometry import Geometry, Places
from .routes import Path
from .scratch import UNSEEN, CostsFrom, Goals, KnownCosts, hashed, in_order

Rule = Callable[..., bool]  # of the sector entered, or of both ends of a step
Cost = Callable[[int, int], Any]

# Python compares numbers fastest below 2**30, so a path that costs over a billion is out of reach.
UNLIMITED = UNSEEN - 1
_BLOCKED = -1
_UNASKED = -UNSEEN


class Search:
    """One search, on the terms that a rule gives. Its public methods are the language's functions."""

    __slots__ = (
        "barred", "blocked", "board", "cost", "costs", "denominator", "goal", "halts", "has_cost", "least",
        "limit", "measured", "obstacles", "plain_cost", "spent", "stop", "unit", "wall", "way", "width",
        "within",
    )  # fmt: skip

    def __init__(
        self,
        board: Geometry,
        within: Number | None = None,
        width: int = 0,
        cost: Cost | None = None,
        blocked: Rule | None = None,
        stop: Rule | None = None,
        wall: Rule | None = None,
        goal: Rule | None = None,
        free_steps: bool = False,
        measured: bool = False,
        blocked_by_step: bool = False,
        stop_by_step: bool = False,
        denominator: int | None = None,
        cost_key: Any = None,
    ) -> None:
        """With a `denominator`, costs are fractions, and it is common to them all, or 0 if none is known.

        A `cost_key` promises that `cost`, `wall` and a `blocked` by step answer alike in all that have it.
        """
        self.board: Geometry = board
        self.within: Number | None = within
        self.width: int = width
        self.cost: Cost | None = cost
        self.wall: Rule | None = wall
        self.goal: Rule | None = goal
        self.blocked: Rule | None = None if blocked_by_step else blocked
        self.barred: Rule | None = blocked if blocked_by_step else None
        self.stop: Rule | None = None if stop_by_step else stop
        self.halts: Rule | None = stop if stop_by_step else None
        self.measured: bool = measured
        self.denominator: int | None = denominator
        self.unit: int = denominator or 1
        self.least: int = 0 if free_steps else 1
        self.limit: int = UNLIMITED if within is None else whole_part(within * self.unit)
        self.has_cost: bool = cost is not None or measured or wall is not None or self.barred is not None
        self.plain_cost: Cost | None = (
            cost if self.unit == 1 and wall is None and self.barred is None else None
        )
        self.costs: KnownCosts | None = None if cost_key is None else board.scratch.costs(cost_key)
        self.obstacles: dict[int, bool] | None = None
        self.spent: Number = 0  # on the way that was found
        self.way: Places = ()

    def reachable(self, starts: Places) -> Places:
        is_bounded = self.within is not None
        if is_bounded and self.denominator != 0 and (self.cost is not None or self.measured):
            return in_order(self._spread(starts, None, False))
        if self.halts is not None or (is_bounded and self.denominator == 0):
            arrived: list[int] = []
            Walker(self).walk(starts, 0, None, True, arrived)
            return in_order(arrived)
        return in_order(self._flood(starts))

    def can_trace(self, starts: Places, goals: Places) -> bool:
        if self.within is not None or self.halts is not None:
            return self.path_cost(starts, goals) is not None
        return len(starts) > 0 and len(goals) > 0 and self._probe(starts, goals)

    def path_cost(self, starts: Places, goals: Places) -> Number | None:
        if len(goals) == 0 and self.goal is None:
            return None
        if self.denominator == 0 or self.halts is not None:
            if not Walker(self).route(starts, goals, ()):
                return None
            return whole_part(self.spent) if self.measured else self.spent * ratio(1, self.unit)
        self._spread(starts, hashed(goals), False)
        return None if self.spent < 0 else ratio(whole_part(self.spent), self.unit)

    def cheapest_path(self, starts: Places, goals: Places) -> Places:
        if len(goals) == 0:
            return ()
        if self.denominator is not None or self.halts is not None:
            return self.way if Walker(self).route(starts, goals, ()) else ()
        self._spread(starts, hashed(goals), True)
        return self.way

    def cheapest_route(self, starts: Places, goals: Places, via: Places) -> Path | None:
        if len(goals) == 0 or not Walker(self).route(starts, goals, via):
            return None
        if self.measured:
            return Path(self.way, None, whole_part(self.spent))
        return Path(self.way, self.spent * ratio(1, self.unit), None)

    def fresh_cost(self, here: int, to: int) -> Any:
        """In units, which are whole if there is a common denominator. None for a step that is barred."""
        if self.barred is not None and self.barred(here, to):
            return None
        if (wall := self.wall) is not None:
            if wall(here, to):
                return None
            if self.board.has_diagonals:
                for side in self.board.flanks(here, to):
                    if wall(here, side) or wall(side, to):
                        return None
        if self.cost is None:
            return self.board.length_between(here, to) if self.measured else 1
        step: Number | None = self.cost(here, to)
        if step is None or self.unit == 1:
            return step
        return step.numerator * (self.unit // step.denominator)

    def cost_of(self, here: int, to: int) -> Any:
        if self.costs is None:
            return self.fresh_cost(here, to)
        row: CostsFrom = self.costs.row(here)
        step = row.get(to, _UNASKED)
        return row.setdefault(to, self.fresh_cost(here, to)) if step == _UNASKED else step

    def is_too_near(self, s: int, blocked: Rule) -> bool:
        """For a path with a width. It asks about each sector once."""
        if self.obstacles is None:
            self.obstacles = {}
        known, board = self.obstacles, self.board
        for near in board.margin(s, self.width):
            if near not in known:
                known[near] = blocked(near)
            if known[near] and board.grid_of(near) is board.grid_of(s):
                return True
        return False

    def too_cheap(self, step: Number) -> RuleError:
        if step < 0:
            cost = step * ratio(1, self.unit)
            return RuleError(f"A step of a path cannot cost less than nothing, and one costs {cost}.")
        return RuleError("A step of this path costs nothing. If that is meant, add `free_steps = true`.")

    def _flood(self, starts: Places) -> list[int]:
        """For when steps all cost 1, or it matters only whether they are allowed."""
        board, blocked, stop, limit = self.board, self.blocked, self.stop, self.limit
        table, is_wide, has_cost = board.known_neighbors, self.width > 0, self.has_cost
        best, came_from = board.scratch.borrow()
        for start in starts:
            best[start] = 0
        reached, wave = list(starts), list(starts)
        refused: list[int] = []
        while wave and limit > 0:
            entered: list[int] = []
            for here in wave:
                for to in table[here] or board.neighbors(here):
                    if not best[to]:
                        continue
                    if blocked is not None and (self.is_too_near(to, blocked) if is_wide else blocked(to)):
                        refused.append(to)
                    elif has_cost and self.cost_of(here, to) is None:
                        continue
                    else:
                        entered.append(to)
                    best[to] = 0
            reached += entered
            limit -= 1
            wave = [s for s in entered if not stop(s)] if stop is not None and limit else entered
        board.scratch.give_back(best, came_from, reached, refused)
        return reached

    def _spread(self, starts: Places, goals: Goals | None, wants_way: bool) -> list[int]:
        """Dijkstra's search, with a bucket for each total. `spent` is left at -1 unless it finds a goal.

        Knowing that a step costs at least 1 spares most calls of `cost`, which is where the time goes.
        """
        board, blocked, stop, halts, least = self.board, self.blocked, self.stop, self.halts, self.least
        table, is_wide, cost, costs = board.known_neighbors, self.width > 0, self.plain_cost, self.costs
        beyond = 1 if self.limit < 0 else UNLIMITED if self.limit >= UNLIMITED else self.limit + 1
        best, came_from = board.scratch.borrow()
        for start in starts:
            best[start], came_from[start] = 0, -1
        wave, spent, found = list(starts), 0, -1
        leaving: list[int] = []
        reached: list[int] = []
        asked: list[int] = []
        halted: list[int] = []
        later: dict[int, list[int]] = {}
        step: int | None
        row: CostsFrom | None
        while wave or later:
            if not wave:
                spent = min(later)
            if spent in later:
                for here in later.pop(spent):
                    if best[here] == spent:
                        wave.append(here)
            reached += wave
            floor = spent + least
            if goals is not None and (self.goal is not None or not goals.isdisjoint(wave)):
                found = self._first_goal(wave, goals)
            if floor >= beyond or found >= 0:
                break
            leaving, wave = wave, leaving
            wave.clear()
            for here in leaving:
                if stop is not None and came_from[here] >= 0 and stop(here):
                    continue
                row = None if costs is None else costs.row(here)
                for to in table[here] or board.neighbors(here):
                    if best[to] <= floor:
                        continue
                    if blocked is not None and best[to] == UNSEEN:
                        asked.append(to)
                        if self.is_too_near(to, blocked) if is_wide else blocked(to):
                            best[to] = _BLOCKED
                            continue
                        best[to] = beyond
                    if row is None:
                        step = self.fresh_cost(here, to) if cost is None else cost(here, to)
                    elif (step := row.get(to, _UNASKED)) == _UNASKED:
                        step = row.setdefault(
                            to, self.fresh_cost(here, to) if cost is None else cost(here, to)
                        )
                    if step is None:
                        continue
                    total = spent + step
                    if halts is not None and floor <= total < beyond and halts(here, to):
                        halted.append(to)
                        continue
                    if total == floor:
                        wave.append(to)
                    elif total >= best[to] or total >= beyond:
                        continue
                    elif total < floor:
                        raise self.too_cheap(step)
                    elif total in later:
                        later[total].append(to)
                    else:
                        later[total] = [to]
                    best[to] = total
                    came_from[to] = here
            spent = floor
        for to in halted:
            if best[to] >= beyond:
                best[to] = 0
                reached.append(to)
        self.spent = spent if found >= 0 else -1
        if wants_way and found >= 0:
            self.way = _way_to(found, came_from[found], came_from)
        for waiting in later.values():
            asked += waiting
        board.scratch.give_back(best, came_from, reached, asked)
        return reached

    def _first_goal(self, wave: list[int], goals: Goals) -> int:
        goal = self.goal
        for s in wave:
            if s in goals if goal is None else goal(s):
                return s
        return -1

    def _probe(self, starts: Places, goals: Places) -> bool:
        """Any path will do, so the search heads for the nearest goal and spreads only where it must."""
        board, blocked, stop, wanted = self.board, self.blocked, self.stop, hashed(goals)
        if any(start in wanted for start in starts):
            return True
        table, is_wide, count = board.known_neighbors, self.width > 0, board.sector_count
        grid, cells, least = board.grid_of(starts[0]), board.cells, UNLIMITED
        target = origin = cells[starts[0]]
        if grid is not None:
            for goal in goals:
                if board.grid_of(goal) is grid and (steps := grid.steps(origin, cells[goal])) < least:
                    target, least = cells[goal], steps
        best, came_from = board.scratch.borrow()
        for start in starts:
            best[start] = 0
        seen, is_found = list(starts), False
        frontier = sorted(starts)  # each is a sector, above which is how far it seems, from 1 but for a start
        while frontier and not is_found:
            entry = heappop(frontier)
            here = entry % count
            if stop is not None and entry >= count and stop(here):
                continue
            for to in table[here] or board.neighbors(here):
                if not best[to]:
                    continue
                if blocked is None or not (self.is_too_near(to, blocked) if is_wide else blocked(to)):
                    if self.has_cost and self.cost_of(here, to) is None:
                        continue
                    if to in wanted:
                        is_found = True
                        break
                    far = 0
                    if grid is not None and least < UNLIMITED:
                        far = grid.steps(cells[to], target) if board.grid_of(to) is grid else UNLIMITED
                    heappush(frontier, (far + 1) * count + to)
                best[to] = 0
                seen.append(to)
        board.scratch.give_back(best, came_from, seen, [])
        return is_found


class Walker:
    """The search for one route. Slower than the others, it takes any costs, and settles every tie."""

    def __init__(self, search: Search) -> None:
        self.search: Search = search
        limit = search.within if search.denominator == 0 and search.within is not None else search.limit
        self.limit: Number = 0 if limit < 0 else limit
        self.blocks: dict[int, bool] = {}
        self.stops: dict[int, bool] = {}

    def route(self, starts: Places, goals: Places, via: Places) -> bool:
        """It steps straight to a waypoint that it touches, and takes the cheapest way to any other."""
        search = self.search
        stages: list[Places] = [(one,) for one in via]
        if len(via) == 0 or via[-1] not in goals:
            stages.append(goals)
        whole: Places = ()
        for at, stage in enumerate(stages):
            ends, is_last = hashed(stage), at == len(stages) - 1
            is_near = len(via) > 0 and any(to in ends for s in starts for to in search.board.neighbors(s))
            if is_near and not any(start in ends for start in starts):
                is_found = self._step(starts, ends, is_last)
            else:
                is_found = self.walk(starts, search.spent, ends, is_last, [])
            if not is_found:
                return False
            whole = search.way if at == 0 else (*whole, *search.way[1:])
            starts = whole[-1:] if not is_last else starts
        search.way = whole
        return True

    def _step(self, starts: Places, ends: Goals, is_last: bool) -> bool:
        search, before, is_found = self.search, self.search.spent, False
        for here in starts:
            for to in search.board.neighbors(here):
                if to not in ends or (step := self._price(here, to)) is None or before + step > self.limit:
                    continue
                if (is_last or not self._halts(here, to)) and (not is_found or before + step < search.spent):
                    search.way, search.spent, is_found = (here, to), before + step, True
        return is_found

    def walk(
        self, starts: Places, spent: Number, ends: Goals | None, is_last: bool, arrived: list[int]
    ) -> bool:
        """Arrives at each sector from the cheapest up, until one is an end.

        Of equally cheap ways it takes the fewest steps, and then the one that comes from the first sector.
        A tie holds those steps, the sector, whether the path must end there, and the sector before, from 1.
        """
        search, limit, is_found = self.search, self.limit, False
        board, goal = search.board, search.goal
        bits, may_halt = bits_for(board.sector_count), search.stop is not None or search.halts is not None
        mask = (1 << bits) - 1
        best, came_from = board.scratch.borrow()
        ties: dict[Number, list[int]] = {spent: [start << bits + 1 for start in sorted(starts)]}
        while ties and not is_found:
            spent = min(ties)
            due = ties[spent]
            while due:
                tie = heappop(due)
                here, has_halted, before = tie >> bits + 1 & mask, tie >> bits & 1, (tie & mask) - 1
                if not best[here]:
                    continue
                if best[here] == UNSEEN:
                    best[here] = 1
                    arrived.append(here)
                is_end = ends is not None and (here in ends if goal is None else goal(here))
                if is_end and (is_last or not has_halted):
                    search.way, search.spent, is_found = _way_to(here, before, came_from), spent, True
                    break
                if has_halted:
                    continue
                best[here], came_from[here] = 0, before
                steps = (tie >> 2 * bits + 1) + 1 << bits
                for to in board.neighbors(here):
                    if best[to] and (step := self._price(here, to)) is not None and spent + step <= limit:
                        halts = 1 if may_halt and self._halts(here, to) else 0
                        heappush(
                            ties.setdefault(spent + step, []), ((steps | to) << 1 | halts) << bits | here + 1
                        )
            del ties[spent]
        board.scratch.give_back(best, came_from, arrived, [])
        return is_found

    def _price(self, here: int, to: int) -> Number | None:
        search = self.search
        if (blocked := search.blocked) is not None:
            if to not in self.blocks:
                self.blocks[to] = search.is_too_near(to, blocked) if search.width > 0 else blocked(to)
            if self.blocks[to]:
                return None
        step: Number | None = search.cost_of(here, to)
        if step is not None and step.numerator < search.least:
            raise search.too_cheap(step)
        return step

    def _halts(self, here: int, to: int) -> bool:
        """Whether a step is the last of its path."""
        search = self.search
        if search.stop is None:
            return search.halts is not None and search.halts(here, to)
        if to not in self.stops:
            self.stops[to] = search.stop(to)
        return self.stops[to]


def whole_part(number: Number) -> int:
    return number.numerator // number.denominator


def bits_for(count: int) -> int:
    bits = 1
    while count >> bits:
        bits += 1
    return bits


def _way_to(sector: int, before: int, came_from: list[int]) -> Places:
    way = [sector]
    while before >= 0:
        way.append(before)
        before = came_from[before]
    way.reverse()
    return tuple(way)
