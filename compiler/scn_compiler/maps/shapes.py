"""Lines, areas and outlines on one grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scn_runtime.maps import Grid
from scn_runtime.maps.tilings import Cell

COMPASS = {
    "north": 0,
    "northeast": 45,
    "east": 90,
    "southeast": 135,
    "south": 180,
    "southwest": 225,
    "west": 270,
    "northwest": 315,
}


def line(grid: Grid, a: int, b: int, unbroken: bool = False) -> list[Cell]:
    """The straightest chain of fewest steps, the same from either end. It may cross gaps in the map."""
    if b < a:
        return line(grid, b, a, unbroken)[::-1]
    walker = replace(grid, diagonals=False) if unbroken else grid
    start, end = grid.cells[a], grid.cells[b]

    def rank(cell: Cell) -> tuple[int, int, bool]:
        return walker.steps(cell, end), abs(_turn(start, end, cell)), cell not in grid.at

    cells = [start]
    while cells[-1] != end:
        u, v = cells[-1]
        cells.append(min(((u + du, v + dv) for du, dv in walker.directions.values()), key=rank))
    return cells


def inside(grid: Grid, corners: list[int]) -> set[int]:
    """The sectors whose centres are in a polygon, and those of its outline."""
    ends = list(zip(corners, corners[1:] + corners[:1], strict=True))
    found = {grid.at[cell] for a, b in ends for cell in line(grid, a, b) if cell in grid.at}
    sides = [sorted((grid.cells[a], grid.cells[b]), key=lambda cell: cell[1]) for a, b in ends]
    for s, cell in grid.cells.items():
        if sum(top[1] <= cell[1] < foot[1] and _turn(top, foot, cell) > 0 for top, foot in sides) % 2:
            found.add(s)
    return found


def edge(grid: Grid, side: str) -> set[int]:
    """The outermost sector of each row or column."""
    sectors = grid.sectors if side in ("south", "east") else reversed(grid.sectors)
    axis = 0 if side in ("north", "south") else 1
    return set({grid.position(grid.cells[s])[axis]: s for s in sectors}.values())


def steps_towards(grid: Grid, direction: str) -> list[Cell]:
    """The step across the side that faces this way, or across both sides of a point that does."""
    apart = [abs((bearing - COMPASS[direction] + 180) % 360 - 180) for bearing in grid.tiling.bearings]
    return [step for step, angle in zip(grid.tiling.sides, apart, strict=True) if angle == min(apart)]


def crossings(grid: Grid, sectors: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each sector with each that it shares a side with. Points have no sides, so diagonals count."""
    steps = grid.directions.values() if grid.lattice else grid.tiling.sides
    return ((s, n) for s in sectors for step in steps if (n := grid.beside(s, step)) is not None)


def _turn(a: Cell, b: Cell, c: Cell) -> int:
    """Its sign tells on which side of the line from `a` to `b` lies `c`, and its size how far."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
