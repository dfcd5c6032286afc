"""A simultaneous phase, as in the runtime's `merging` and `Position`."""

from __future__ import annotations

from enum import IntEnum, auto

from scn_runtime.slots import QUEUE
from scn_runtime.standing import INDEX, INDEX_BITS

from ..words import ITEMS, MISSING, NONE
from . import machine
from .cells import (
    L,
    Row,
    cell_of,
    frozen,
    frozen_value,
    frozen_word,
    of_variable,
    push_changes,
    set_built_in,
    set_cell,
    thaw,
)
from .groups import merged, reduced
from .machine import P, load, trap
from .menus import mix
from .numbers import add, as_any_set, stored_fraction, subtract
from .play import pend
from .state import new_token
from .tuples import (
    any_difference,
    as_set,
    end_of,
    is_listed,
    item,
    push,
    push_all,
    push_between,
    replaced,
    seal,
    size,
)

HANDOVER = 5  # a `Step`: phase and actors
DRAFTER_BITS = 16  # `P.draft` is a number for the phase, and then the actor's from 1


class G(machine.G):
    shared_luck: int  # the dice of a whole game, while each actor throws its own


class Gathering(IntEnum):
    """The items of `P.gathering`."""

    START = 0  # frozen
    ACTORS = auto()
    WAITING = auto()
    ACTOR = auto()  # or none
    DRAFTS = (
        auto()
    )  # for each actor, none until it is done: its frozen position and the cells that it changed


class Merging(IntEnum):
    AGREED = 0
    JOINED = auto()  # a set
    SUMMED = auto()
    MUSTERED = auto()  # a group
    IGNORED = auto()


def gather(start: int, actors: int, waiting: int, actor: int, drafts: int) -> None:
    mark = G.top
    push(start)
    push(actors)
    push(waiting)
    push(actor)
    push(drafts)
    P.gathering = seal(mark)


def together(phase: int, actors: int) -> int:
    if not P.gathering:
        for at in range(L.MARKS + ITEMS, end_of(L.MARKS), 8):
            for one in range(of_variable(load(at), Row.SIZE)):
                set_cell(cell_of(load(at), one), False)
        mark = G.top
        for _ in range(size(actors)):
            push(NONE)
        none_done = seal(mark)
        gather(frozen(), actors, actors, NONE, none_done)
        P.draft, G.shared_luck = new_token() << DRAFTER_BITS, G.luck
    if G.viewer:
        return pend(HANDOVER, phase, actors, 0, 0)
    actor = hand_over(NONE)
    if G.is_random and G.chooser == L.CHOICES:
        G.luck = mix(G.shared_luck) if actor == NONE else mix(mix(mix(G.shared_luck) + actor))
    return actor


def as_draft() -> int:
    mark = G.top
    push(frozen())
    push_changes(item(P.gathering, Gathering.START))
    push(seal(mark + 8))
    return seal(mark)


def other_than(one: int, listed: int) -> int:
    mark = G.top
    for at in range(listed + ITEMS, end_of(listed), 8):
        if load(at) != one:
            push(load(at))
    return seal(mark)


def hand_over(actor: int) -> int:
    """Puts one draft aside and begins this actor's or the next, or merges them. Gives whose it is now."""
    start, actors = item(P.gathering, Gathering.START), item(P.gathering, Gathering.ACTORS)
    waiting, drafts = item(P.gathering, Gathering.WAITING), item(P.gathering, Gathering.DRAFTS)
    for at in range(size(actors)):
        if item(actors, at) == item(P.gathering, Gathering.ACTOR):
            drafts = replaced(drafts, at, as_draft())
    if waiting == L.EMPTY:
        merge_drafts(drafts)
        return NONE
    actor = item(waiting, 0) if actor == NONE else actor
    gather(start, actors, other_than(actor, waiting), actor, drafts)
    P.draft = P.draft >> DRAFTER_BITS << DRAFTER_BITS | actor + 1
    thaw(start)
    return actor


def own_actor(actor: int) -> int:
    """Who is asked. In the middle of an order, a seat answers for its side."""
    if not P.gathering:
        return actor
    own = item(P.gathering, Gathering.ACTOR)
    if actor != own and actor != item(L.SIDES_OF, own):
        trap()
    return own


def is_outright(draft: int, cell: int) -> int:
    variable = cell >> INDEX_BITS
    if of_variable(variable, Row.MERGING) == Merging.AGREED:
        return True
    noted = of_variable(variable, Row.MARK)
    return noted != NONE and frozen_value(draft, cell_of(noted, cell & INDEX))


def joined_sets(cell: int, old: int, first: int, end: int) -> int:
    mark = G.top
    for at in range(first, end, 8):
        push_all(frozen_value(load(at), cell))
    members = as_any_set(mark)
    for at in range(first, end, 8):
        members = any_difference(members, any_difference(old, frozen_value(load(at), cell)))
    return members


def agreed(cell: int, old: int, first: int, end: int) -> int:
    """The frozen drafts that changed it lie between those addresses."""
    how, total, lost = of_variable(cell >> INDEX_BITS, Row.MERGING), MISSING, L.EMPTY
    if how == Merging.JOINED:
        return joined_sets(cell, old, first, end)
    for at in range(first, end, 8):
        if is_outright(load(at), cell):
            if total != MISSING and total != frozen_value(load(at), cell):
                trap()
            total = frozen_value(load(at), cell)
    total = old if total == MISSING else total
    for at in range(first, end, 8):
        value = frozen_value(load(at), cell)
        if is_outright(load(at), cell):
            continue
        if how == Merging.MUSTERED:
            total, lost = merged(total, reduced(value, old)), merged(lost, reduced(old, value))
        else:
            total = add(total, subtract(value, old))
    if how == Merging.AGREED:
        return total
    return reduced(total, lost) if how == Merging.MUSTERED else stored_fraction(total)


def merge_drafts(drafts: int) -> None:
    start, mark = item(P.gathering, Gathering.START), G.top
    P.gathering, P.draft = 0, 0
    thaw(start)
    queued = frozen_word(start, QUEUE)
    push_all(queued)
    for at in range(drafts + ITEMS, end_of(drafts), 8):
        queue = frozen_word(item(load(at), 0), QUEUE)
        if size(queue) > size(queued):
            push_between(queue + ITEMS + (size(queued) << 3), end_of(queue))
    set_built_in(QUEUE, seal(mark))
    for at in range(drafts + ITEMS, end_of(drafts), 8):
        push_all(item(load(at), 1))
    cells = as_set(mark)
    for place in range(cells + ITEMS, end_of(cells), 8):
        cell = load(place)
        for at in range(drafts + ITEMS, end_of(drafts), 8):
            if is_listed(cell, item(load(at), 1)):
                push(item(load(at), 0))
        if of_variable(cell >> INDEX_BITS, Row.MERGING) != Merging.IGNORED:
            is_shared = G.top > mark + 8
            old = frozen_value(start, cell)
            set_cell(cell, agreed(cell, old, mark, G.top) if is_shared else frozen_value(load(mark), cell))
        G.top = mark
