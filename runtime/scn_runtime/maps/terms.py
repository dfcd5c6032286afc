"""What a rule says of a search, and so what each step costs. Both engines are made from this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..errors import RuleError
from ..rationals import Number, ratio
from .geometry import Geometry, Places
from .scratch import UNSEEN, CostsFrom, KnownCosts

Rule = Callable[..., bool]  # of the sector entered, or of both ends of a step
Cost = Callable[[int, int], Any]

# Python compares numbers fastest below 2**30, so a path that costs over a billion is out of reach.
UNLIMITED = UNSEEN - 1
UNASKED = -UNSEEN


class Terms:
    """Of one search, with what it has found."""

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
        step = row.get(to, UNASKED)
        return row.setdefault(to, self.fresh_cost(here, to)) if step == UNASKED else step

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


def whole_part(number: Number) -> int:
    return number.numerator // number.denominator


def way_to(sector: int, before: int, came_from: list[int]) -> Places:
    way = [sector]
    while before >= 0:
        way.append(before)
        before = came_from[before]
    way.reverse()
    return tuple(way)
