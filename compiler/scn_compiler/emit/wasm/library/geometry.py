"""The measures of the map that rules ask for too often to ask the host. As in the runtime's `Geometry`."""

from __future__ import annotations

from scn_runtime.maps import FAR_LENGTH, FAR_STEPS

from ..words import ITEMS, NONE, NOTE, Service
from .machine import G, L, load, load32, rough_root, store, store32
from .numbers import magnitude
from .tuples import (
    allocate,
    as_instances,
    ask,
    ask_of,
    end_of,
    is_in,
    item,
    push,
    push_all,
    seal,
    single,
    size,
)

FLAT, POINTY, SQUARES, DIAGONAL_SQUARES = range(4)
BITS = 20
MASK = (1 << BITS) - 1


def neighbors(sector: int) -> int:
    return L.EMPTY if sector == NONE else item(L.NEIGHBORS, sector)


def grid_of(sector: int) -> int:
    return item(L.CELLS, sector) >> 2 * BITS


def apart(a: int, b: int, shift: int) -> int:
    return magnitude((item(L.CELLS, a) >> shift & MASK) - (item(L.CELLS, b) >> shift & MASK))


def lattice_of(sector: int) -> int:
    return item(item(L.GRIDS, grid_of(sector)), 1)


def steps_on_grid(a: int, b: int) -> int:
    east, south, shape = apart(a, b, BITS), apart(a, b, 0), item(item(L.GRIDS, grid_of(a)), 0)
    if shape == FLAT:
        return east if east >= south else east + south >> 1
    if shape == POINTY:
        return south if south >= east else east + south >> 1
    return east + south if shape == SQUARES else east if east > south else south


def steps_to(goals: int) -> int:
    """The address of the steps from each sector, in 32 bits. It is kept in the note of a tuple of its own."""
    mark = G.top
    push(NONE)
    push(goals)
    key = seal(mark)
    if load(key + NOTE):
        return load(key + NOTE)
    row = allocate(L.SECTORS + 1 >> 1 << 3)
    for sector in range(L.SECTORS):
        store32(row + (sector << 2), FAR_STEPS)
    for at in range(goals + ITEMS, end_of(goals), 8):
        store32(row + (load(at) << 2), 0)
    push_all(goals)
    at = mark
    while at < G.top:
        sources, steps = item(L.SOURCES, load(at)), load32(row + (load(at) << 2)) + 1
        for source in range(sources + ITEMS, end_of(sources), 8):
            if load32(row + (load(source) << 2)) > steps:
                store32(row + (load(source) << 2), steps)
                push(load(source))
        at += 8
    G.top = mark
    store(key + NOTE, row)
    return row


def distance_between(a: int, b: int) -> int:
    if a == NONE or b == NONE:
        return FAR_STEPS
    if grid_of(a) and grid_of(a) == grid_of(b):
        steps = steps_on_grid(a, b)
        return steps if steps < FAR_STEPS else FAR_STEPS
    return load32(steps_to(single(b)) + (a << 2))


def distance_to(a: int, those: int) -> int:
    if a == NONE:
        return FAR_STEPS
    mark, least, grid = G.top, FAR_STEPS, grid_of(a)
    if grid:
        for at in range(those + ITEMS, end_of(those), 8):
            if grid_of(load(at)) != grid:
                push(load(at))
            else:
                steps = steps_on_grid(a, load(at))
                least = steps if steps < least else least
        those = seal(mark)
    steps = load32(steps_to(those) + (a << 2)) if size(those) else FAR_STEPS
    return steps if steps < least else least


def distance(these: int, those: int) -> int:
    least = FAR_STEPS
    for at in range(these + ITEMS, end_of(these), 8):
        steps = distance_to(load(at), those)
        least = steps if steps < least else least
    return least


def length_between(a: int, b: int) -> int:
    lattice = lattice_of(a)
    if (
        not lattice
        or lattice >= 1 << 16
        or grid_of(a) != grid_of(b)
        or apart(a, b, BITS) | apart(a, b, 0) >= 1 << 12
    ):
        return ask_of(Service.BOARD, L.LENGTH_BETWEEN, a, b)
    square = 4 * lattice * lattice * (apart(a, b, BITS) * apart(a, b, BITS) + apart(a, b, 0) * apart(a, b, 0))
    root = rough_root(square)
    root += ((root + 1) * (root + 1) <= square) - (root * root > square)
    return root + 1 >> 1


def measure_between(a: int, b: int) -> int:
    length = FAR_LENGTH if a == NONE or b == NONE else length_between(a, b)
    return length if length < FAR_LENGTH else FAR_LENGTH


def measure(these: int, those: int) -> int:
    least = FAR_LENGTH
    for a in range(these + ITEMS, end_of(these), 8):
        for b in range(those + ITEMS, end_of(those), 8):
            length = length_between(load(a), load(b))
            least = length if length < least else least
    return least


def in_contact(these: int, those: int) -> bool:
    for here in range(these + ITEMS, end_of(these), 8):
        for there in range(those + ITEMS, end_of(those), 8):
            a, b = load(here), load(there)
            if a == b or is_in(b, item(L.NEIGHBORS, a)) or is_in(a, item(L.NEIGHBORS, b)):
                return True
    return False


def nearest(sector: int, places: int) -> int:
    found, least = NONE, -NONE
    for at in range(places + ITEMS, end_of(places) if sector != NONE else 0, 8):
        gap = (length_between(sector, load(at)) << 16 if lattice_of(sector) else 0) + distance_between(
            sector, load(at)
        )
        if gap < least:
            found, least = load(at), gap
    return found


def disc(sector: int, radius: int, is_measured: int) -> int:
    mark = G.top
    push(Service.BOARD)
    push(L.DISC)
    push(sector)
    push(radius)
    push(is_measured)
    return ask(mark)


def around(places: int, radius: int, is_measured: int) -> int:
    if size(places) == 1:
        return disc(item(places, 0), radius, is_measured)
    mark = G.top
    for at in range(places + ITEMS, end_of(places), 8):
        push_all(disc(load(at), radius, is_measured))
        if G.top - mark > L.SECTORS << 5:
            push_all(as_instances(mark))
    return as_instances(mark)
