"""Where sectors lie in relation to each other, whatever stands on them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..errors import RuleError
from .angles import ONE, bearing_of, sine
from .grid import Grid

Places = tuple[int, ...]

FAR_STEPS = 10_000
FAR_LENGTH = 10_000 * 254
_REMEMBERED_SECTORS = 2_000_000


class Geometry:
    """Never changes, so every game of a scenario shares one. Its tables are filled as they are needed."""

    def __init__(self, specs: Iterable[Mapping[str, Any]], sector_count: int, links: Mapping[int, Places]):
        self.grids = tuple(Grid(**spec) for spec in specs)
        self.sector_count = sector_count
        self._grid_of: list[Grid | None] = [None] * sector_count
        self._links = dict(links)
        for grid in self.grids:
            self._grid_of[grid.sectors.start : grid.sectors.stop] = [grid] * len(grid.sectors)
            for a, b in grid.joins:
                self._links[a] = (*self._links.get(a, ()), b)
        self._neighbors: list[Places] = [()] * sector_count
        # Each answer can be as large as the map, so fewer are kept for a larger one.
        kept = max(16, _REMEMBERED_SECTORS // max(sector_count, 500))
        self._steps_to = lru_cache(maxsize=kept)(self._count_steps_to)
        self._disc = lru_cache(maxsize=kept)(self._find_disc)

    def grid_of(self, s: int) -> Grid | None:
        return self._grid_of[s]

    def links_from(self, s: int) -> Places:
        """The steps that links and joins add to those of the grid."""
        return self._links.get(s, ())

    def neighbors(self, s: int | None) -> Places:
        if s is None:
            return ()
        found = self._neighbors[s]
        if not found:
            grid = self._grid_of[s]
            touching = grid.neighbors(s) if grid else ()
            found = self._neighbors[s] = tuple(sorted({*touching, *self._links.get(s, ())}))
        return found

    def in_contact(self, these: Places, those: Places) -> bool:
        return any(a == b or self._adjoin(a, b) for a in these for b in those)

    def distance(self, these: Places, those: Places) -> int:
        least = FAR_STEPS
        for a in these:
            grid, elsewhere = self._grid_of[a], those
            if grid:
                cells, off_grid = grid.cells, []
                for b in those:
                    if b not in cells:
                        off_grid.append(b)
                    elif (steps := grid.steps(cells[a], cells[b])) < least:
                        least = steps
                elsewhere = tuple(off_grid)
            if elsewhere:
                least = min(least, self._steps_to(elsewhere)[a])
        return least

    def measure(self, these: Places, those: Places) -> int:
        least = FAR_LENGTH
        for a in these:
            for b in those:
                length = self.length_between(a, b)
                if length < least:
                    least = length
        return least

    def length_between(self, a: int, b: int) -> int:
        grid, other = self._grid_of[a], self._grid_of[b]
        if grid and grid is other and grid.lattice:
            return grid.length(grid.cells[a], grid.cells[b])
        lattice = max(grid.lattice if grid else 0, other.lattice if other else 0)
        if not lattice and grid is other and (grid or not any(each.lattice for each in self.grids)):
            raise RuleError("Lengths can only be measured on a table. Count steps with `distance` here.")
        if a == b:
            return 0
        return lattice if lattice and self._adjoin(a, b) else FAR_LENGTH

    def around(self, places: Places, radius: int, measured: bool = False) -> Places:
        if len(places) == 1:
            return self._disc(places[0], radius, measured)
        found: set[int] = set()
        for s in places:
            found.update(self._disc(s, radius, measured))
            if len(found) == self.sector_count:
                break
        return tuple(sorted(found))

    def nearest(self, s: int | None, places: Places) -> int | None:
        if s is None:
            return None
        grid = self._grid_of[s]
        if grid and grid.lattice:
            return min(
                places, key=lambda t: (self.length_between(s, t), self.distance((s,), (t,))), default=None
            )
        return min(places, key=lambda t: self.distance((s,), (t,)), default=None)

    def bearing(self, a: int, b: int) -> int:
        grid = self._on_grid(a, "bearing")
        if b not in grid.cells:
            raise RuleError("`bearing` needs two sectors of the same map.")
        (u, v), (to_u, to_v) = grid.cells[a], grid.cells[b]
        return bearing_of((to_u - u) * grid.tiling.aspect[0], (to_v - v) * grid.tiling.aspect[1])

    def offset(self, s: int | None, bearing: int, amount: int, measured: bool = False) -> int | None:
        if s is None:
            return None
        if not measured:
            grid = self._on_grid(s, "offset")
            # Half a degree more turns a tie clockwise.
            way = min(grid.directions, key=lambda d: abs((2 * (bearing - d) + 361) % 720 - 360))
            east, south = grid.directions[way]
            return grid.beside(s, (east * amount, south * amount))
        grid = self._on_table(s, "An `offset` by a length")
        unit, (u, v) = grid.lattice * ONE, grid.cells[s]
        x, y = u * unit + amount * sine(bearing), v * unit - amount * sine(bearing + 90)
        if not (0 <= x <= (grid.across - 1) * unit and 0 <= y <= (grid.down - 1) * unit):
            return None
        return grid.at.get(((x + unit // 2) // unit, (y + unit // 2) // unit))

    def footprint(self, s: int | None, across: int, down: int) -> Places:
        if s is None:
            return ()
        grid = self._on_grid(s, "footprint")
        if grid.shape in ("flat", "pointy"):
            raise RuleError("`footprint` needs squares or a table. On hexes, use `around`.")
        return grid.block(grid.cells[s], across, down)

    def column_of(self, s: int) -> int:
        grid = self._on_grid(s, "column_of")
        return grid.numbers(grid.cells[s])[0]

    def row_of(self, s: int) -> int:
        grid = self._on_grid(s, "row_of")
        return grid.numbers(grid.cells[s])[1]

    def x_of(self, s: int) -> int:
        grid = self._on_table(s, "`x_of`")
        return grid.cells[s][0] * grid.lattice

    def y_of(self, s: int) -> int:
        grid = self._on_table(s, "`y_of`")
        return grid.cells[s][1] * grid.lattice

    def _on_grid(self, s: int, function: str) -> Grid:
        grid = self._grid_of[s]
        if grid is None:
            raise RuleError(f"`{function}` needs a hex, a square or a point, and this sector is on no `map`.")
        return grid

    def _on_table(self, s: int, what: str) -> Grid:
        grid = self._grid_of[s]
        if grid is None or not grid.lattice:
            raise RuleError(f"{what} needs a point of a measured table, and this sector is not one.")
        return grid

    def _adjoin(self, a: int, b: int) -> bool:
        return b in self.neighbors(a) or a in self._links.get(b, ())

    @cached_property
    def _links_into(self) -> dict[int, list[int]]:
        into: dict[int, list[int]] = {}
        for a, ends in self._links.items():
            for b in ends:
                into.setdefault(b, []).append(a)
        return into

    def _count_steps_to(self, goals: Places) -> array[int]:
        """Searches backwards, because rules ask about few goals from many places."""
        steps = array("i", [FAR_STEPS]) * self.sector_count
        wave, count = set(goals), 0
        while wave and count < FAR_STEPS:
            before: set[int] = set()
            for s in wave:
                steps[s] = count
                before.update(self._links_into.get(s, ()))
                if grid := self._grid_of[s]:
                    before.update(grid.neighbors(s) if s in self._links else self.neighbors(s))
            wave, count = {s for s in before if steps[s] == FAR_STEPS}, count + 1
        return steps

    def _find_disc(self, s: int, radius: int, measured: bool) -> Places:
        if radius < 0:
            return ()
        if measured:
            table = self._on_table(s, "`around` with a length")
            joined = (*self._links.get(s, ()), *self._links_into.get(s, ()))
            beyond = {n for n in joined if self.length_between(s, n) <= radius}
            return tuple(sorted(beyond.union(table.disc(s, radius, True))))
        grid = self._grid_of[s]
        found = set(grid.disc(s, radius, False)) if grid else {s}
        if self._links:
            seen, wave = {s}, {s}
            while wave and radius:
                wave = {n for here in wave for n in self.neighbors(here)} - seen
                seen |= wave
                radius -= 1
            found.update(n for n in seen if not grid or n not in grid.sectors)
        return tuple(sorted(found))
