"""The three ways in which cells fill a plane.

A cell is a pair of whole numbers, growing east and south. Along the direction in which hexes are stacked
the number goes up in twos, so that the staggered neighbours fall on the numbers between.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from .angles import ONE, ROOT_THREE

Cell = tuple[int, int]


class Tiling(NamedTuple):
    """`sides[i]` is the step across the side from `vertices[i]` clockwise to the next vertex."""

    sides: tuple[Cell, ...]
    bearings: tuple[int, ...]
    vertices: tuple[Cell, ...]
    fineness: Cell
    """Multiplies a cell to give its centre in the units of `vertices`."""
    aspect: Cell
    """The true lengths of one unit east and one unit south, in proportion."""


FLAT = Tiling(
    sides=((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
    bearings=(0, 60, 120, 180, 240, 300),
    vertices=((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)),
    fineness=(3, 1),
    aspect=(ROOT_THREE, ONE),
)
POINTY = Tiling(
    sides=((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)),
    bearings=(30, 90, 150, 210, 270, 330),
    vertices=((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)),
    fineness=(1, 3),
    aspect=(ONE, ROOT_THREE),
)
SQUARE = Tiling(
    sides=((0, -1), (1, 0), (0, 1), (-1, 0)),
    bearings=(0, 90, 180, 270),
    vertices=((-1, -1), (1, -1), (1, 1), (-1, 1)),
    fineness=(2, 2),
    aspect=(ONE, ONE),
)
DIAGONALS = {45: (1, -1), 135: (1, 1), 225: (-1, 1), 315: (-1, -1)}
TILINGS = {"flat": FLAT, "pointy": POINTY, "squares": SQUARE, "table": SQUARE}


@lru_cache(maxsize=4096)
def crossed(tiling: Tiling, east: int, south: int) -> tuple[tuple[Cell, ...], ...]:
    """The cells under a line from the centre of (0, 0) to a centre or a vertex, in the units of vertices.

    Each shares a side with the next. Where the line meets a vertex there are two answers: for the line
    moved a hair to one side, and to the other.
    """
    left, right = _walk(tiling, east, south, 0), _walk(tiling, east, south, 1)
    return (left,) if left == right else (left, right)


def _walk(tiling: Tiling, east: int, south: int, tie: int) -> tuple[Cell, ...]:
    u = v = x = y = 0
    cells = [(u, v)]
    while not (x == east and y == south) and not any(
        x + dx == east and y + dy == south for dx, dy in tiling.vertices
    ):
        on_right = [east * (y + dy) - south * (x + dx) >= tie for dx, dy in tiling.vertices]
        # Going clockwise, the line leaves by the side that passes from its left to its right.
        way_out = next(i - 1 for i, right in enumerate(on_right) if right and not on_right[i - 1])
        u, v = u + tiling.sides[way_out][0], v + tiling.sides[way_out][1]
        x, y = u * tiling.fineness[0], v * tiling.fineness[1]
        cells.append((u, v))
    return tuple(cells)
