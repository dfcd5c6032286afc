"""Lines of sight and the corners of squares, which complete what a rule can ask of the map.

Both engines are made from this.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache

from ..errors import RuleError
from .geometry import FAR_STEPS, Places, off_grid
from .grid import Grid
from .paths import Paths
from .terms import Rule
from .tilings import Cell, crossed

# One or two lines. Each is the sectors under it, with None where it crosses a gap in the map.
Lines = tuple[tuple[int | None, ...], ...]
_REMEMBERED_LINES = 8_192


class Board(Paths):
    """A scenario's maps and links. Its methods are the language's map functions."""

    @cached_property
    def _lines(self) -> Callable[[int, int, int], Lines]:
        return lru_cache(maxsize=_REMEMBERED_LINES)(self.find_lines)

    @cached_property
    def corners(self) -> list[tuple[Grid, Cell]]:
        """The map of each corner, and the cell to its northwest."""
        return [(grid, cell) for grid in self.grids for cell in grid.corners]

    @cached_property
    def corner_of(self) -> list[int | None]:
        """To the southeast of each square."""
        found: list[int | None] = [None] * self.sector_count
        for number, (grid, cell) in enumerate(self.corners):
            found[grid.at[cell]] = number
        return found

    def in_sight(
        self,
        a: int | None,
        b: int | None,
        *,
        grazing: bool = False,
        blocked: Rule | None = None,
        wall: Rule | None = None,
        along: Rule | None = None,
    ) -> bool:
        if a is None or b is None:
            return False
        if not self.has_grids:
            raise off_grid("in_sight")
        grid = self._grid_of[a]
        if grid is None or grid is not self._grid_of[b]:
            return False
        east, south = self._towards(grid, a, b)
        lines: Lines = self._lines(a, east, south)
        # Only a line that leaves its hex by a corner runs along any hexsides.
        has_sides = grid.stagger != 0 and len(lines) == 2
        if along is not None and has_sides and any(east * y == south * x for x, y in grid.tiling.vertices):
            for left, right in zip(lines[0], lines[1], strict=True):
                is_side = left is not None and right is not None and left != right
                if is_side and (along(left, right) or along(right, left)):
                    return False
        return _is_seen(lines, 1, grazing, blocked, wall)

    def between(self, a: int | None, b: int | None, *, grazing: bool = False) -> Places:
        if a is None or b is None:
            return ()
        if not self.has_grids:
            raise off_grid("between")
        grid, cells = self._grid_of[a], self.cells
        if grid is None or grid is not self._grid_of[b]:
            return ()
        east, south = self._towards(grid, a, b)
        lines: Lines = self._lines(a, east, south)
        left = {s for s in lines[0][1:-1] if s is not None}
        right = {s for s in lines[-1][1:-1] if s is not None}
        found = [s for s in sorted(left) if grazing or s in right]
        found += [s for s in sorted(right) if grazing and s not in left]
        # Fineness is in proportion to the squared length of a unit, so this orders them along the line.
        return tuple(sorted(found, key=lambda s: (cells[s][0] * east + cells[s][1] * south, s)))

    def corner_distance(self, s: int | None, corner: int) -> int:
        aim = self._aim(s, corner)
        return FAR_STEPS if aim is None else (max(abs(aim[0]), abs(aim[1])) + 1) // 2

    def corners_around(self, s: int | None, radius: int) -> Places:
        if s is None or (grid := self._grid_of[s]) is None:
            return ()
        u, v = self.cells[s]
        found: list[int] = []
        for y in range(max(v - radius, 0), min(v + radius, grid.down)):
            for x in range(max(u - radius, 0), min(u + radius, grid.across)):
                square = grid.sector_at(x, y)
                if square is not None and (corner := self.corner_of[square]) is not None:
                    found.append(corner)
        return tuple(found)

    def corner_in_sight(
        self,
        s: int | None,
        corner: int,
        *,
        grazing: bool = False,
        blocked: Rule | None = None,
        wall: Rule | None = None,
    ) -> bool:
        aim = self._aim(s, corner)
        if s is None or aim is None:
            return False
        return _is_seen(self._lines(s, aim[0], aim[1]), 0, grazing, blocked, wall)

    def near_square(self, s: int, corner: int) -> int | None:
        aim = self._aim(s, corner)
        if aim is None:
            raise RuleError("`near_square` needs a square and a corner of the same map.")
        grid, (u, v) = self.corners[corner]
        return grid.sector_at(u + (aim[0] < 0), v + (aim[1] < 0))

    def _aim(self, s: int | None, corner: int) -> Cell | None:
        """From the centre of a square to a corner of its map, in half squares."""
        grid, (u, v) = self.corners[corner]
        if s is None or grid is not self._grid_of[s]:
            return None
        return 2 * (u - self.cells[s][0]) + 1, 2 * (v - self.cells[s][1]) + 1

    def _towards(self, grid: Grid, a: int, b: int) -> Cell:
        """In the units of vertices."""
        (u, v), (to_u, to_v), (wide, tall) = self.cells[a], self.cells[b], grid.tiling.fineness
        return (to_u - u) * wide, (to_v - v) * tall

    def find_lines(self, s: int, east: int, south: int) -> Lines:
        grid, (u, v) = self._grid_of[s], self.cells[s]
        assert grid is not None
        lines = crossed(grid.tiling, east, south)
        return tuple([tuple([grid.sector_at(u + du, v + dv) for du, dv in cells]) for cells in lines])


def _is_seen(lines: Lines, spared: int, grazing: bool, blocked: Rule | None, wall: Rule | None) -> bool:
    """The first sector of a line never blocks it, and nor do so many of the last."""
    for line in lines:
        if _is_clear(line, len(line) - spared, blocked, wall) != grazing:
            return not grazing
    return grazing


def _is_clear(line: tuple[int | None, ...], end: int, blocked: Rule | None, wall: Rule | None) -> bool:
    if blocked is not None:
        for at in range(1, end):
            if (s := line[at]) is not None and blocked(s):
                return False
    if wall is not None:
        for at in range(1, len(line)):
            a, b = line[at - 1], line[at]
            # Asking both ways keeps sight mutual, however the rule is written.
            if a is not None and b is not None and (wall(a, b) or wall(b, a)):
                return False
    return True
