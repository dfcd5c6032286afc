"""One map of hexes, squares or lattice points."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt

from .tilings import DIAGONALS, TILINGS, Cell, Tiling

_FLAT, _POINTY = 1, 2


@lru_cache(maxsize=4096)
def scaled_root(scale: int, number: int) -> int:
    """Rounded down."""
    return isqrt(scale * scale * number)


@dataclass(frozen=True, eq=False)
class Grid:
    """Its sectors are numbered from `first`, row by row from the northwest. The fields are the map's spec."""

    name: str
    shape: str
    """`flat`, `pointy`, `squares` or `table`."""
    across: int
    down: int
    first: int = 0
    shifted: int = 1
    """Even (0) or odd (1) columns or rows, counted from 0, sit half a hex lower or further right."""
    diagonals: bool = False
    lattice: int = 0
    """The length between a table's points."""
    columns: tuple[int, int] = (1, 1)
    """The number of the first column, and the step to the next. Likewise `rows`."""
    rows: tuple[int, int] = (1, 1)
    slant: int = 0
    """Columns are diagonals that run southeast (1) or southwest (-1)."""
    gaps: tuple[tuple[int, int], ...] = ()
    """Runs of positions that are left out, each as its start and its end."""
    joins: tuple[tuple[int, int], ...] = ()
    """Steps from this map's sectors to those of others."""

    @cached_property
    def tiling(self) -> Tiling:
        return TILINGS[self.shape]

    @cached_property
    def stagger(self) -> int:
        """Which way its hexes are stacked, or 0 if it has none."""
        return {"flat": _FLAT, "pointy": _POINTY}.get(self.shape, 0)

    @cached_property
    def sectors(self) -> range:
        left_out = sum(end - start for start, end in self.gaps)
        return range(self.first, self.first + self.across * self.down - left_out)

    @cached_property
    def cells(self) -> dict[int, Cell]:
        left_out = {position for start, end in self.gaps for position in range(start, end)}
        kept = (position for position in range(self.across * self.down) if position not in left_out)
        return {s: self.cell_at(p % self.across, p // self.across) for s, p in enumerate(kept, self.first)}

    @cached_property
    def at(self) -> dict[Cell, int]:
        return {cell: s for s, cell in self.cells.items()}

    @cached_property
    def directions(self) -> dict[int, Cell]:
        """The step to each neighbour, by its bearing."""
        sides = dict(zip(self.tiling.bearings, self.tiling.sides, strict=True))
        return sides | DIAGONALS if self.diagonals else sides

    @cached_property
    def ways(self) -> tuple[tuple[int, Cell], ...]:
        return tuple(self.directions.items())

    @cached_property
    def corners(self) -> dict[Cell, tuple[int, ...]]:
        """The four squares around each corner, by the cell of the first, which is to its northwest."""
        if self.shape != "squares":
            return {}
        return {cell: squares for cell in self.at if (squares := self.block(cell, 2, 2))}

    def cell_at(self, x: int, y: int) -> Cell:
        """The cell in a column and row counted from 0 at the northwest."""
        if self.stagger == _FLAT:
            return x, 2 * y + (x % 2 == self.shifted)
        if self.stagger == _POINTY:
            return 2 * x + (y % 2 == self.shifted), y
        return x, y

    def position(self, cell: Cell) -> tuple[int, int]:
        """The reverse of `cell_at`."""
        u, v = cell
        return u // 2 if self.stagger == _POINTY else u, v // 2 if self.stagger == _FLAT else v

    def numbers(self, cell: Cell) -> tuple[int, int]:
        """The column and row as its label gives them."""
        x, y = self.position(cell)
        if self.slant:
            x = (cell[0] - self.slant * y - self.cell_at(0, 0)[0]) // 2
        return self.columns[0] + x * self.columns[1], self.rows[0] + y * self.rows[1]

    def sector_at(self, u: int, v: int) -> int | None:
        return self.at.get((u, v))

    def beside(self, s: int, step: Cell) -> int | None:
        u, v = self.cells[s]
        return self.at.get((u + step[0], v + step[1]))

    def neighbors(self, s: int) -> list[int]:
        return [n for step in self.directions.values() if (n := self.beside(s, step)) is not None]

    def block(self, cell: Cell, across: int, down: int) -> tuple[int, ...]:
        """The squares to the east and south of a cell, or none unless all are there."""
        if across > self.across or down > self.down:
            return ()
        squares: list[int] = []
        for y in range(down):
            for x in range(across):
                if (square := self.sector_at(cell[0] + x, cell[1] + y)) is None:
                    return ()
                squares.append(square)
        return tuple(squares)

    def steps(self, a: Cell, b: Cell) -> int:
        east, south = abs(a[0] - b[0]), abs(a[1] - b[1])
        if self.stagger == _FLAT:
            return east if east >= south else east + south >> 1
        if self.stagger == _POINTY:
            return south if south >= east else east + south >> 1
        return max(east, south) if self.diagonals else east + south

    def length(self, a: Cell, b: Cell) -> int:
        """Rounded to the nearest whole length."""
        east, south = a[0] - b[0], a[1] - b[1]
        return scaled_root(2 * self.lattice, east * east + south * south) + 1 >> 1

    def disc(self, s: int, radius: int, measured: bool) -> tuple[int, ...]:
        return self.disc_at(self.cells[s], radius, measured)

    def disc_at(self, centre: Cell, radius: int, measured: bool) -> tuple[int, ...]:
        """The sectors within so many steps, or such a length, in order."""
        reach, (x, y) = radius // self.lattice if measured else radius, self.position(centre)
        found: list[int] = []
        for row in range(max(y - reach, 0), min(y + reach + 1, self.down)):
            for column in range(max(x - reach, 0), min(x + reach + 1, self.across)):
                cell = self.cell_at(column, row)
                is_near = (self.length(centre, cell) if measured else self.steps(centre, cell)) <= radius
                if is_near and (s := self.sector_at(cell[0], cell[1])) is not None:
                    found.append(s)
        return tuple(found)
