"""Who sees what, and face-down pieces as some viewers have them: the runtime's `audiences` and `Backs`.

`viewers` is an audience, every one of whom must see a thing, or else the set of the cells that are hidden.
"""

from __future__ import annotations

from enum import IntEnum, auto

from scn_runtime.audiences import EVERYONE, REFEREE
from scn_runtime.stand_ins import FIRST_STAND_IN, OFF_MAP, UNPLACED

from ..words import ITEMS, NONE, TUPLE
from .cells import L, Row, cell_of, of_variable, value_at
from .machine import G, call, load, store
from .numbers import by_rank, is_less
from .tuples import end_of, is_in, item, push, push_all, seal, size

UNSEEN_PART, NOTHING_PART, VALUE_PART = range(3)  # heads each part of a look


class Spec(IntEnum):
    """Of a face-down kind."""

    SHOWN = 0  # the variables on its back
    SIDE = auto()  # one of those, or none
    POSITION = auto()  # likewise
    IN_PLAY = auto()  # a variable, or none


def audience_of(actors: int) -> int:
    if actors == NONE:
        return EVERYONE
    found = REFEREE
    for at in range(actors + ITEMS, end_of(actors), 8):
        found |= item(L.AUDIENCES, load(at))
    return found


def declared_audience(variable: int, at: int) -> int:
    return audience_of(call(of_variable(variable, Row.SEEN_BY), at, 0, 0))


def is_seen(variable: int, at: int, viewers: int) -> int:
    if not of_variable(variable, Row.SEEN_BY):
        return True
    if viewers >= TUPLE:
        return not is_in(cell_of(variable, at), viewers)
    return declared_audience(variable, at) & viewers == viewers


def of_kind(kind: int, part: int) -> int:
    return item(of_variable(kind, Row.SPEC), part)


def is_down(kind: int, piece: int, viewers: int) -> int:
    return piece != NONE and piece < FIRST_STAND_IN and not is_seen(kind, piece, viewers)


def is_in_play(kind: int, piece: int) -> int:
    return of_kind(kind, Spec.IN_PLAY) == NONE or value_at(of_kind(kind, Spec.IN_PLAY), piece)


def look_of(kind: int, piece: int, viewers: int) -> int:
    mark, shown = G.top, of_kind(kind, Spec.SHOWN)
    for at in range(shown + ITEMS, end_of(shown), 8):
        part = G.top
        if not is_seen(load(at), piece, viewers):
            push(UNSEEN_PART)
        elif value_at(load(at), piece) == NONE:
            push(NOTHING_PART)
        else:
            push(VALUE_PART)
            push(value_at(load(at), piece))
        push(seal(part))
    return seal(mark)


def spot_of(kind: int, piece: int, viewers: int) -> int:
    """The first stand-in of its side and place."""
    side, place, whose, where = NONE, UNPLACED, of_kind(kind, Spec.SIDE), of_kind(kind, Spec.POSITION)
    if whose != NONE and is_seen(whose, piece, viewers):
        side = value_at(whose, piece)
    if where != NONE and is_seen(where, piece, viewers):
        place = value_at(where, piece)
    side, place = 0 if side == NONE else side + 1, OFF_MAP if place == NONE else place
    return FIRST_STAND_IN + (side * (L.SECTORS - UNPLACED) + place - UNPLACED) * of_variable(kind, Row.SIZE)


def stack_at(kind: int, spot: int, viewers: int) -> int:
    """Its pieces, in the order of their looks."""
    mark = G.top
    for piece in range(of_variable(kind, Row.SIZE)):
        if (
            spot_of(kind, piece, viewers) == spot
            and is_in_play(kind, piece)
            and is_down(kind, piece, viewers)
        ):
            push(look_of(kind, piece, viewers))
            push(piece)
    return by_rank(mark)


def down_pieces(kind: int, viewers: int) -> int:
    mark = G.top
    for piece in range(of_variable(kind, Row.SIZE)):
        if is_in_play(kind, piece) and is_down(kind, piece, viewers):
            push(piece)
    return seal(mark)


def alike(kind: int, number: int, viewers: int) -> int:
    """The pieces that a stand-in may be."""
    rank = (number - FIRST_STAND_IN) % of_variable(kind, Row.SIZE)
    stack = stack_at(kind, number - rank, viewers)
    if rank >= size(stack):
        return L.EMPTY
    mark, look = G.top, look_of(kind, item(stack, rank), viewers)
    for at in range(stack + ITEMS, end_of(stack), 8):
        if look_of(kind, load(at), viewers) == look:
            push(load(at))
    return seal(mark)


def first_like(kind: int, piece: int, viewers: int) -> int:
    spot, look = spot_of(kind, piece, viewers), look_of(kind, piece, viewers)
    stack = stack_at(kind, spot, viewers)
    for at in range(stack + ITEMS, end_of(stack), 8):
        spot += is_less(look_of(kind, load(at), viewers), look)
    return spot


def disguised(kind: int, pieces: int, viewers: int) -> int:
    """Those that are seen keep their order. The stand-ins follow in theirs, and then any none."""
    mark = G.top
    for at in range(pieces + ITEMS, end_of(pieces), 8):
        if is_down(kind, load(at), viewers):
            first = first_like(kind, load(at), viewers)
            push(first)
            push(first)
    firsts = by_rank(mark)
    for at in range(pieces + ITEMS, end_of(pieces), 8):
        if load(at) != NONE and (firsts == L.EMPTY or not is_down(kind, load(at), viewers)):
            push(load(at))
    start = G.top
    push_all(firsts)
    for at in range(1, size(firsts)):
        if item(firsts, at) == item(firsts, at - 1):
            store(start + (at << 3), load(start + (at << 3) - 8) + 1)
    for at in range(pieces + ITEMS, end_of(pieces), 8):
        if load(at) == NONE:
            push(NONE)
    return seal(mark)


def table_of_backs(viewers: int) -> int:
    """For each face-down kind, the looks of those that are down, in order."""
    mark = G.top
    for kind in range(L.FACE_DOWN + ITEMS, end_of(L.FACE_DOWN), 8):
        down, start = down_pieces(load(kind), viewers), G.top
        for at in range(down + ITEMS, end_of(down), 8):
            look = look_of(load(kind), load(at), viewers)
            push(look)
            push(look)
        push(by_rank(start))
    return seal(mark)
