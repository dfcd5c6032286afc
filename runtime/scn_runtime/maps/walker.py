"""The search for one route. Both engines are made from this."""

from __future__ import annotations

from heapq import heappop, heappush

from ..rationals import Number
from .geometry import Places
from .scratch import UNSEEN, Goals, hashed
from .terms import Terms, way_to


class Walker:
    """Slower than the other searches, it takes any costs, and settles every tie."""

    def __init__(self, terms: Terms) -> None:
        self.terms: Terms = terms
        limit = terms.within if terms.denominator == 0 and terms.within is not None else terms.limit
        self.limit: Number = 0 if limit < 0 else limit
        self.blocks: dict[int, bool] = {}
        self.stops: dict[int, bool] = {}

    def route(self, starts: Places, goals: Places, via: Places) -> bool:
        """It steps straight to a waypoint that it touches, and takes the cheapest way to any other."""
        terms = self.terms
        stages: list[Places] = [(one,) for one in via]
        if len(via) == 0 or via[-1] not in goals:
            stages.append(goals)
        whole: Places = ()
        for at, stage in enumerate(stages):
            ends, is_last = hashed(stage), at == len(stages) - 1
            is_near = len(via) > 0 and any(to in ends for s in starts for to in terms.board.neighbors(s))
            if is_near and not any(start in ends for start in starts):
                is_found = self._step(starts, ends, is_last)
            else:
                is_found = self.walk(starts, terms.spent, ends, is_last, [])
            if not is_found:
                return False
            whole = terms.way if at == 0 else (*whole, *terms.way[1:])
            starts = whole[-1:] if not is_last else starts
        terms.way = whole
        return True

    def _step(self, starts: Places, ends: Goals, is_last: bool) -> bool:
        terms, before, is_found = self.terms, self.terms.spent, False
        for here in starts:
            for to in terms.board.neighbors(here):
                if to not in ends or (step := self._price(here, to)) is None or before + step > self.limit:
                    continue
                if (is_last or not self._halts(here, to)) and (not is_found or before + step < terms.spent):
                    terms.way, terms.spent, is_found = (here, to), before + step, True
        return is_found

    def walk(
        self, starts: Places, spent: Number, ends: Goals | None, is_last: bool, arrived: list[int]
    ) -> bool:
        """Arrives at each sector from the cheapest up, until one is an end.

        Of equally cheap ways it takes the fewest steps, and then the one that comes from the first sector.
        A tie holds those steps, the sector, whether the path must end there, and the sector before, from 1.
        """
        terms, limit, is_found = self.terms, self.limit, False
        board, goal = terms.board, terms.goal
        bits, may_halt = _bits_for(board.sector_count), terms.stop is not None or terms.halts is not None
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
                    terms.way, terms.spent, is_found = way_to(here, before, came_from), spent, True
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
        terms = self.terms
        if (blocked := terms.blocked) is not None:
            if to not in self.blocks:
                self.blocks[to] = terms.is_too_near(to, blocked) if terms.width > 0 else blocked(to)
            if self.blocks[to]:
                return None
        step: Number | None = terms.cost_of(here, to)
        if step is not None and step.numerator < terms.least:
            raise terms.too_cheap(step)
        return step

    def _halts(self, here: int, to: int) -> bool:
        """Whether a step is the last of its path."""
        terms = self.terms
        if terms.stop is None:
            return terms.halts is not None and terms.halts(here, to)
        if to not in self.stops:
            self.stops[to] = terms.stop(to)
        return self.stops[to]


def _bits_for(count: int) -> int:
    bits = 1
    while count >> bits:
        bits += 1
    return bits
