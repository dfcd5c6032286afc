"""The tables that stand for the runtime's `Board` in a module."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate

from scn_runtime.maps import Board, Grid

from .library.board import GRID, MOST_NESTED
from .linking import Linker

_FEWEST_COSTS = 17  # bits


def _rows_of(grid: Grid) -> list[list[int | None]]:
    wide, tall = (max((cell[axis] + 1 for cell in grid.at), default=0) for axis in (0, 1))
    return [[grid.at.get((u, v)) for u in range(wide)] for v in range(tall)]


def board_constants(linker: Linker) -> dict[str, Callable[[], int]]:
    """Each is made only if the module's code names it."""
    program, memory = linker.program, linker.memory
    word, sectors = memory.word, range(len(program.sector.instances))
    board = Board(program.atlas.specs, len(sectors), program.links)

    @cache
    def grid_word(grid: Grid | None) -> int:
        return word(grid and (*(getattr(grid, name) for name in GRID), board.grids.index(grid)))

    @cache
    def neighbors() -> list[int]:
        return [memory.sealed(board.neighbors(sector)) for sector in sectors]

    @cache
    def first_steps() -> list[int]:
        return list(accumulate((len(board.neighbors(sector)) for sector in sectors), initial=0))

    def costs() -> int:
        return 8 << max((4 * first_steps()[-1]).bit_length(), _FEWEST_COSTS)

    def each(words: Callable[[int], Iterable[int]]) -> list[int]:
        return [memory.sealed(words(sector)) for sector in sectors]

    return {
        "SECTORS": lambda: len(sectors),
        "HAS_GRIDS": lambda: board.has_grids,
        "HAS_LINKS": lambda: board.has_links,
        "HAS_DIAGONALS": lambda: board.has_diagonals,
        "HAS_TABLES": lambda: board.has_tables,
        "NEIGHBORS": lambda: memory.sealed(neighbors()),
        "KNOWN_NEIGHBORS": lambda: memory.listed(neighbors()),
        "SOURCES": lambda: memory.sealed(each(board.sources) if board.has_links else neighbors()),
        "FIRST_STEP": lambda: memory.sealed(first_steps()),
        "GRID_OF": lambda: memory.listed([grid_word(board.grid_of(sector)) for sector in sectors]),
        "CELLS": lambda: memory.listed(each(board.cells.__getitem__)),
        "SECTORS_AT": lambda: word(map(_rows_of, board.grids)),
        "CORNERS": lambda: memory.listed(
            [memory.sealed((grid_word(grid), word(cell))) for grid, cell in board.corners]
        ),
        "CORNER_OF": lambda: memory.listed(list(map(word, board.corner_of))),
        "SEARCHES": lambda: memory.blank((16 * len(sectors) + 64) * MOST_NESTED),
        "COSTS": lambda: memory.blank(costs()),
        "COSTS_MASK": lambda: costs() - 8,
    }
