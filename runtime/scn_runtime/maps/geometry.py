"""Where sectors lie in relation to each other, whatever stands on them. Both engines are made from this."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..errors import RuleError
from .angles import ONE, bearing_of, sine
from .grid import Grid
from .scratch import Scratch, united
from .tilings import Cell

Places = tuple[int, ...]

FAR_STEPS = 10_000
FAR_LENGTH = 10_000 * 254
_REMEMBERED_SECTORS = 2_000_000


def off_grid(function: str) -> RuleError:
    return RuleError(f"`{function}` needs a hex, a square or a point, and this sector is on no `map`.")


def _off_table(what: str) -> RuleError:
    return RuleError(f"{what} needs a point of a measured table, and this sector is not one.")


class Geometry:
    """Never changes, so every game of a scenario shares one. Its tables are filled as they are needed."""

    def __init__(self, specs: Iterable[Mapping[str, Any]], sector_count: int, links: Mapping[int, Places]):
        self.grids = tuple(Grid(**spec) for spec in specs)
        self.sector_count: int = sector_count
        self._grid_of: list[Grid | None] = [None] * sector_count
        self._links = dict(links)
        for grid in self.grids:
            self._grid_of[grid.sectors.start : grid.sectors.stop] = [grid] * len(grid.sectors)
            for a, b in grid.joins:
                self._links[a] = (*self._links.get(a, ()), b)
        self.has_grids: bool = bool(self.grids)
        self.has_links: bool = bool(self._links)
        self.has_diagonals: bool = any(grid.diagonals for grid in self.grids)
        self.has_tables: bool = any(grid.lattice for grid in self.grids)
        self.known_neighbors: list[Places] = [()] * sector_count
        self.scratch: Scratch = Scratch(sector_count)
        # Each answer can be as large as the map, so fewer are kept for a larger one.
        kept = max(16, _REMEMBERED_SECTORS // max(sector_count, 500))
        self._steps_to = lru_cache(maxsize=kept)(self.count_steps_to)
        self._disc = lru_cache(maxsize=kept)(self.find_disc)

    @cached_property
    def cells(self) -> list[Cell]:
        """Of each sector, on its own grid."""
        found = [(0, 0)] * self.sector_count
        for grid in self.grids:
            found[grid.sectors.start : grid.sectors.stop] = grid.cells.values()
        return found

    @cached_property
    def _links_into(self) -> dict[int, Places]:
        into: dict[int, list[int]] = {}
        for a, ends in self._links.items():
            for b in ends:
                into.setdefault(b, []).append(a)
        return {b: tuple(starts) for b, starts in into.items()}

    def grid_of(self, s: int) -> Grid | None:
        return self._grid_of[s]

    def links_from(self, s: int) -> Places:
        """The steps that links and joins add to those of the grid."""
        return self._links.get(s, ())

    def neighbors(self, s: int | None) -> Places:
        if s is None:
            return ()
        found = self.known_neighbors[s]
        if not found:
            grid = self._grid_of[s]
            touching = grid.neighbors(s) if grid else ()
            found = self.known_neighbors[s] = tuple(sorted({*touching, *self._links.get(s, ())}))
        return found

    def sources(self, s: int) -> Places:
        """The sectors of which it is a neighbour, in no order."""
        grid, linked = self._grid_of[s], self._links_into.get(s, ())
        if grid is None:
            return linked
        return (*linked, *grid.neighbors(s)) if linked or s in self._links else self.neighbors(s)

    def in_contact(self, these: Places, those: Places) -> bool:
        return any(a == b or self._adjoin(a, b) for a in these for b in those)

    def distance(self, these: Places, those: Places) -> int:
        least = FAR_STEPS
        for a in these:
            if (steps := self.distance_from(a, those)) < least:
                least = steps
        return least

    def distance_from(self, a: int | None, those: Places) -> int:
        if a is None:
            return FAR_STEPS
        grids, least, elsewhere = self._grid_of, FAR_STEPS, len(those)
        if (grid := grids[a]) is not None:
            cells = self.cells
            for b in those:
                if grids[b] is grid:
                    elsewhere -= 1
                    if (steps := grid.steps(cells[a], cells[b])) < least:
                        least = steps
        if not elsewhere:
            return least
        if elsewhere < len(those):
            those = tuple([b for b in those if grids[b] is not grid])
        row: Places = self._steps_to(those)
        return min(least, row[a])

    def distance_between(self, a: int | None, b: int | None) -> int:
        if a is None or b is None:
            return FAR_STEPS
        if (grid := self._grid_of[a]) is None or grid is not self._grid_of[b]:
            return self.distance_from(a, (b,))
        return min(grid.steps(self.cells[a], self.cells[b]), FAR_STEPS)

    def measure(self, these: Places, those: Places) -> int:
        least = FAR_LENGTH
        for a in these:
            for b in those:
                length = self.length_between(a, b)
                if length < least:
                    least = length
        return least

    def measure_between(self, a: int | None, b: int | None) -> int:
        return FAR_LENGTH if a is None or b is None else min(self.length_between(a, b), FAR_LENGTH)

    def length_between(self, a: int, b: int) -> int:
        grid, other = self._grid_of[a], self._grid_of[b]
        if grid is not None and grid is other and grid.lattice:
            return grid.length(self.cells[a], self.cells[b])
        lattice = max(0 if grid is None else grid.lattice, 0 if other is None else other.lattice)
        if not lattice and grid is other and (grid is not None or not self.has_tables):
            raise RuleError("Lengths can only be measured on a table. Count steps with `distance` here.")
        if a == b:
            return 0
        return lattice if lattice and self._adjoin(a, b) else FAR_LENGTH

    def around(self, places: Places, radius: int, measured: bool = False) -> Places:
        disc: Places
        if len(places) == 1:
            disc = self._disc(places[0], radius, measured)
            return disc
        discs: list[Places] = []
        size = 0
        for s in places:
            disc = self._disc(s, radius, measured)
            discs.append(disc)
            size += len(disc)
            if size > 2 * self.sector_count:
                discs = [united(discs)]
                if (size := len(discs[0])) == self.sector_count:
                    break
        return united(discs)

    def nearest(self, s: int | None, places: Places) -> int | None:
        if s is None:
            return None
        grid = self._grid_of[s]
        if grid is not None and grid.lattice:
            return min(
                places, key=lambda t: (self.length_between(s, t), self.distance_between(s, t)), default=None
            )
        return min(places, key=lambda t: self.distance_between(s, t), default=None)

    def flanks(self, a: int, b: int) -> list[int]:
        """The squares that a diagonal step passes between."""
        grid, (u, v), (to_u, to_v) = self._grid_of[a], self.cells[a], self.cells[b]
        if (
            grid is None
            or grid is not self._grid_of[b]
            or not (grid.diagonals and abs(u - to_u) == 1 == abs(v - to_v))
        ):
            return []
        return [side for side in [grid.sector_at(u, to_v), grid.sector_at(to_u, v)] if side is not None]

    def margin(self, s: int, width: int) -> Places:
        """The points that a path of that width covers there."""
        grid = self._grid_of[s]
        covered: Places = self._disc(s, (width - 1) // 2, True) if grid is not None and grid.lattice else (s,)
        return covered

    def bearing(self, a: int, b: int) -> int:
        if (grid := self._grid_of[a]) is None:
            raise off_grid("bearing")
        if grid is not self._grid_of[b]:
            raise RuleError("`bearing` needs two sectors of the same map.")
        (u, v), (to_u, to_v) = self.cells[a], self.cells[b]
        return bearing_of((to_u - u) * grid.tiling.aspect[0], (to_v - v) * grid.tiling.aspect[1])

    def offset(self, s: int | None, bearing: int, amount: int, measured: bool = False) -> int | None:
        if s is None:
            return None
        grid, (u, v) = self._grid_of[s], self.cells[s]
        if not measured:
            if grid is None:
                raise off_grid("offset")
            # Half a degree more turns a tie clockwise.
            _, (east, south) = min(grid.ways, key=lambda way: abs((2 * (bearing - way[0]) + 361) % 720 - 360))
            return grid.sector_at(u + east * amount, v + south * amount)
        if grid is None or not grid.lattice:
            raise _off_table("An `offset` by a length")
        if abs(amount) > (grid.across + grid.down) * grid.lattice:
            return None
        unit = grid.lattice * ONE
        x, y = u * unit + amount * sine(bearing), v * unit - amount * sine(bearing + 90)
        if not (0 <= x <= (grid.across - 1) * unit and 0 <= y <= (grid.down - 1) * unit):
            return None
        return grid.sector_at((x + unit // 2) // unit, (y + unit // 2) // unit)

    def footprint(self, s: int | None, across: int, down: int) -> Places:
        if s is None:
            return ()
        if (grid := self._grid_of[s]) is None:
            raise off_grid("footprint")
        if grid.stagger:
            raise RuleError("`footprint` needs squares or a table. On hexes, use `around`.")
        return grid.block(self.cells[s], across, down)

    def column_of(self, s: int) -> int:
        if (grid := self._grid_of[s]) is None:
            raise off_grid("column_of")
        return grid.numbers(self.cells[s])[0]

    def row_of(self, s: int) -> int:
        if (grid := self._grid_of[s]) is None:
            raise off_grid("row_of")
        return grid.numbers(self.cells[s])[1]

    def x_of(self, s: int) -> int:
        if (grid := self._grid_of[s]) is None or not grid.lattice:
            raise _off_table("`x_of`")
        return self.cells[s][0] * grid.lattice

    def y_of(self, s: int) -> int:
        if (grid := self._grid_of[s]) is None or not grid.lattice:
            raise _off_table("`y_of`")
        return self.cells[s][1] * grid.lattice

    def _adjoin(self, a: int, b: int) -> bool:
        return b in self.neighbors(a) or (self.has_links and a in self.neighbors(b))

    def count_steps_to(self, goals: Places) -> Places:
        """From each sector. It searches backwards, because rules ask about few goals from many places."""
        steps, queue = [FAR_STEPS] * self.sector_count, list(goals)
        for goal in goals:
            steps[goal] = 0
        for s in queue:
            count = steps[s] + 1
            for source in self.sources(s):
                if count < steps[source]:
                    steps[source] = count
                    queue.append(source)
        return tuple(steps)

    def find_disc(self, s: int, radius: int, measured: bool) -> Places:
        if radius < 0:
            return ()
        grid = self._grid_of[s]
        if measured and (grid is None or not grid.lattice):
            raise _off_table("`around` with a length")
        within: Places = (s,) if grid is None else grid.disc_at(self.cells[s], radius, measured)
        if not self.has_links:
            return within
        if measured:
            joined = [
                one for one in (*self.neighbors(s), *self.sources(s)) if self.length_between(s, one) <= radius
            ]
            return united([within, tuple(joined)])
        steps, queue = {s: 0}, [s]
        for here in queue:
            if steps[here] < radius:
                for to in self.neighbors(here):
                    if to not in steps:
                        steps[to] = steps[here] + 1
                        queue.append(to)
        return united(
            [within, tuple([one for one in queue if grid is None or self._grid_of[one] is not grid])]
        )
