"""Searches whose costs, stops and blockers come from the rules. Both engines are made from this."""

from __future__ import annotations

from heapq import heappop, heappush

from ..rationals import Number, ratio
from .geometry import Places
from .routes import Path
from .scratch import UNSEEN, CostsFrom, Goals, hashed, in_order
from .terms import UNASKED, UNLIMITED, Terms, way_to, whole_part
from .walker import Walker

_BLOCKED = -1


class Search(Terms):
    """Its public methods are the language's functions."""

    __slots__ = ()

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
                    elif (step := row.get(to, UNASKED)) == UNASKED:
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
            self.way = way_to(found, came_from[found], came_from)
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
