"""The runtime's `Board`, `Grid` and `Scratch` as words, for the compiled code of its maps."""

# mypy: disable-error-code="arg-type"
# The runtime is given words here, whatever its types say.

from __future__ import annotations

from scn_runtime.maps.board import Board
from scn_runtime.maps.scratch import UNSEEN

from ..words import ITEMS, MISSING, NONE, NOTE, PATH
from .containers import ROOM, START, list_at, list_length
from .machine import G, L, below, call, load, rough_root, shift_right, store, trap
from .numbers import times
from .tuples import (
    SPREAD,
    end_of,
    first,
    freed,
    is_in,
    item,
    mark_between,
    mark_set,
    push,
    push_marked,
    rest,
    seal,
    size,
)

# A grid is a tuple of these, and then of its number.
GRID = (
    "stagger",
    "diagonals",
    "lattice",
    "across",
    "down",
    "shifted",
    "slant",
    "columns",
    "rows",
    "tiling",
    "ways",
)
STAGGER, DIAGONALS, LATTICE, ACROSS, DOWN, SHIFTED, SLANT, COLUMNS, ROWS, TILING, WAYS, NUMBER = range(12)
MOST_NESTED = 8  # searches
FORBIDDEN = -(1 << 31)  # a step's cost, where it is remembered
DISC, STEPS_TO, LINES = MISSING + 16, MISSING + 17, MISSING + 18


def invoke(rule: int, a: int, b: int) -> int:
    """A rule is the address of the names that it uses, above the number of its function."""
    return call(rule, rule >> 32, a, b)


# fmt: off
def grid_stagger(grid: int) -> int: return item(grid, STAGGER)
def grid_diagonals(grid: int) -> int: return item(grid, DIAGONALS)
def grid_lattice(grid: int) -> int: return item(grid, LATTICE)
def grid_across(grid: int) -> int: return item(grid, ACROSS)
def grid_down(grid: int) -> int: return item(grid, DOWN)
def grid_shifted(grid: int) -> int: return item(grid, SHIFTED)
def grid_slant(grid: int) -> int: return item(grid, SLANT)
def grid_columns(grid: int) -> int: return item(grid, COLUMNS)
def grid_rows(grid: int) -> int: return item(grid, ROWS)
def grid_tiling(grid: int) -> int: return item(grid, TILING)
def grid_ways(grid: int) -> int: return item(grid, WAYS)

def board_sector_count(board: int) -> int: return L.SECTORS
def board_has_grids(board: int) -> int: return L.HAS_GRIDS
def board_has_links(board: int) -> int: return L.HAS_LINKS
def board_has_diagonals(board: int) -> int: return L.HAS_DIAGONALS
def board_has_tables(board: int) -> int: return L.HAS_TABLES
def board_known_neighbors(board: int) -> int: return L.KNOWN_NEIGHBORS
def board_grid_of(board: int) -> int: return L.GRID_OF
def board_cells(board: int) -> int: return L.CELLS
def board_corners(board: int) -> int: return L.CORNERS
def board_corner_of(board: int) -> int: return L.CORNER_OF
def itself(word: int) -> int: return word
# fmt: on


def neighbors(board: int, sector: int) -> int:
    return L.EMPTY if sector == NONE else item(L.NEIGHBORS, sector)


def sources(board: int, sector: int) -> int:
    return item(L.SOURCES, sector)


def sector_at(grid: int, u: int, v: int) -> int:
    """Each grid has a tuple of its rows of cells."""
    rows = item(L.SECTORS_AT, item(grid, NUMBER))
    return item(item(rows, v), u) if below(v, size(rows)) and below(u, size(item(rows, v))) else NONE


def scaled_root(scale: int, number: int) -> int:
    square = times(times(scale, scale), number)
    root = rough_root(square)
    return root + ((root + 1) * (root + 1) <= square) - (root * root > square)


def united(sets: int) -> int:
    mark, used = G.top, 0
    for at in range(list_length(sets)):
        used |= mark_set(list_at(sets, at))
    push_marked(used)
    return seal(mark)


def in_order(places: int) -> int:
    mark, start = G.top, load(places + START)
    push_marked(mark_between(start, start + (list_length(places) << 3)))
    return seal(mark)


def is_goal(goals: int, sector: int) -> bool:
    return is_in(sector, goals)


def has_no_goal(goals: int, sectors: int) -> bool:
    for at in range(list_length(sectors)):  # noqa: SIM110
        if is_in(list_at(sectors, at), goals):
            return False
    return True


# The board's answers are kept in the note of a tuple of their question.


def note_for(question: int, a: int, b: int, c: int) -> int:
    mark = G.top
    push(question)
    push(a)
    push(b)
    push(c)
    return seal(mark) + NOTE


def known_disc(board: int, sector: int, radius: int, is_measured: int) -> int:
    note = note_for(DISC, sector, radius, is_measured)
    if not load(note):
        store(note, freed(G.free, Board.find_disc(board, sector, radius, is_measured)))
    return load(note)


def known_steps_to(board: int, goals: int) -> int:
    note = note_for(STEPS_TO, goals, 0, 0)
    if not load(note):
        store(note, freed(G.free, Board.count_steps_to(board, goals)))
    return load(note)


def known_lines(board: int, sector: int, east: int, south: int) -> int:
    note = note_for(LINES, sector, east, south)
    if not load(note):
        store(note, freed(G.free, Board.find_lines(board, sector, east, south)))
    return load(note)


# Each search within another has a room: the tuple of its lists if the first is clean, their heads, and items.


def borrow(scratch: int) -> int:
    if G.depth == MOST_NESTED:
        trap()
    room = L.SEARCHES + G.depth * ((L.SECTORS << 4) + 64)
    if not load(room):
        clean(room)
    G.depth += 1
    lists = load(room)
    store(room + 8, lists)
    store(room, 0)
    return lists


def clean(room: int) -> None:
    mark = G.top
    for which in range(2):
        head = room + 16 + 24 * which
        store(head, L.SECTORS)
        store(head + ROOM, L.SECTORS)
        store(head + START, room + 64 + which * (L.SECTORS << 3))
        push(head)
    for at in range(room + 64, room + 64 + (L.SECTORS << 3), 8):
        store(at, UNSEEN)
    store(room, seal(mark))


def wipe(best: int, sectors: int) -> None:
    for at in range(load(sectors + START), load(sectors + START) + (list_length(sectors) << 3), 8):
        store(best + (load(at) << 3), UNSEEN)


def clean_and_keep(scratch: int, best: int, came_from: int, written: int, too: int) -> None:
    wipe(load(best + START), written)
    wipe(load(best + START), too)
    store(best - 16, load(best - 8))
    G.depth -= 1


# Remembered costs share one table, in which each key has its own start. An entry has the key and the cost.


def costs_for(scratch: int, key: int) -> int:
    return key


def costs_from(key: int, here: int) -> int:
    return key << 32 | here


def cost_place(row: int, to: int) -> int:
    here = row & 0xFFFFFFFF
    step, near = item(L.FIRST_STEP, here), item(L.NEIGHBORS, here) + ITEMS
    while load(near) != to:
        step, near = step + 1, near + 8
    return L.COSTS + (shift_right(shift_right(row, 32) * SPREAD, 36) + step << 3 & L.COSTS_MASK)


def known_cost(row: int, to: int, unasked: int) -> int:
    entry = load(cost_place(row, to))
    cost = entry << 32 >> 32
    return unasked if (entry ^ row) >> 32 else NONE if cost == FORBIDDEN else cost


def keep_cost(row: int, to: int, cost: int) -> int:
    if cost == NONE or below(cost, 1 << 31):
        store(cost_place(row, to), row >> 32 << 32 | (FORBIDDEN if cost == NONE else cost) & 0xFFFFFFFF)
    return cost


def new_path(sectors: int, cost: int, length: int) -> int:
    mark = G.top
    push(PATH)
    push(sectors)
    push(cost)
    push(length)
    return seal(mark)


def straight_path(start: int, end: int) -> int:
    mark = G.top
    push(start)
    push(end)
    return new_path(seal(mark), 0, 0)


def path_start(path: int) -> int:
    return first(item(path, 1))


def path_end(path: int) -> int:
    return load(end_of(item(path, 1)) - 8)


def path_steps(path: int) -> int:
    return rest(item(path, 1))


def path_price(path: int) -> int:
    return item(path, 2)


def path_length(path: int) -> int:
    return item(path, 3)
