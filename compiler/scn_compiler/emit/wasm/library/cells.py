"""Variables by their numbers, for what works on a position from outside the rules.

A frozen position is a tuple of tuples of its variables' words, so that like ones share most of their room.
"""

from __future__ import annotations

from enum import IntEnum, auto

from scn_runtime.slots import AUDITOR
from scn_runtime.standing import INDEX, INDEX_BITS

from ..words import ITEMS, NONE
from . import machine
from .machine import G, load
from .state import assign, read
from .tuples import end_of, item, push, push_between, seal, size

FROZEN_BITS = 4


class L(machine.L):
    """These are only in a game with secrets."""

    DATA: int  # the address of the first variable, which is built in
    ROWS: int  # a `Row` for each variable
    OWNERS: int  # the variable of each word from DATA on, or none
    SECRET: int  # the variables that have a `seen by`
    MARKS: int  # those that note an outright assignment in an order
    FACE_DOWN: int  # the kinds
    AUDIENCES: int  # of each actor
    SIDES_OF: int  # likewise
    SIDE_COUNT: int
    ASKINGS: int  # an `Asking` for each site
    POINTED: int  # for each action, each step's face-down kind or none, its candidates and its test or 0
    SECRET_ACTIONS: int
    SETTLE: int  # the function of a frame that `pointing` leaves
    HELD: int  # each place where a frame holds face-down pieces: function, point, item and kind
    LABELS: int  # room for the scopes of a flow
    LABELS_END: int
    NO_TEXT: int
    WHOLE_TYPE: int  # the text `int`


class Row(IntEnum):
    ADDRESS = 0  # or 0 if it is not in a position, or is built in
    BITS = auto()
    SIZE = auto()
    STORED = auto()  # its number for `assign`
    COLUMN = auto()  # its values, if they never change
    SEEN_BY = auto()  # a function of the flat index, or 0
    MERGING = auto()
    MARK = auto()  # a variable, or none
    SPEC = auto()  # if it is the identity of a face-down kind, and otherwise none
    INDEXED = auto()  # for each index of a face-down kind: that, its stride and its count
    HOLDS = auto()  # the face-down kind of its values, TEXTS, or none


class Asking(IntEnum):
    IS_POINTING = 0
    KIND = auto()  # if it is face down, or none
    TYPE = auto()
    NAME = auto()
    NOTHING = auto()  # what picking none is called
    FACE_TYPE = auto()
    FACES = auto()
    COUNTING = auto()  # the faces that are hits, or none
    DICE = auto()  # of a table


TEXTS = -1


def of_variable(variable: int, part: int) -> int:
    return item(item(L.ROWS, variable), part)


def cell_of(variable: int, at: int) -> int:
    return variable << INDEX_BITS | at


def value_at(variable: int, at: int) -> int:
    row = item(L.ROWS, variable)
    if not item(row, Row.ADDRESS):
        return item(item(row, Row.COLUMN), at)
    return read(item(row, Row.ADDRESS), item(row, Row.BITS), at)


def cell_value(cell: int) -> int:
    return value_at(cell >> INDEX_BITS, cell & INDEX)


def set_cell(cell: int, word: int) -> None:
    if cell_value(cell) != word:
        assign(of_variable(cell >> INDEX_BITS, Row.STORED), cell & INDEX, word)


def set_built_in(slot: int, word: int) -> None:
    if load(L.DATA + (slot << 3)) != word:
        assign(slot, 0, word)


def frozen() -> int:
    mark = G.top
    for start in range(L.DATA, L.KEY_END, 8 << FROZEN_BITS):
        part, end = G.top, start + (8 << FROZEN_BITS)
        push_between(start, end if end < L.KEY_END else L.KEY_END)
        push(seal(part))
    return seal(mark)


def frozen_word(data: int, at: int) -> int:
    return item(item(data, at >> FROZEN_BITS), at & (1 << FROZEN_BITS) - 1)


def frozen_value(data: int, cell: int) -> int:
    row, at = item(L.ROWS, cell >> INDEX_BITS), cell & INDEX
    if not item(row, Row.ADDRESS):
        return item(item(row, Row.COLUMN), at)
    bits = item(row, Row.BITS)
    word = frozen_word(data, (item(row, Row.ADDRESS) - L.DATA >> 3) + (at >> bits))
    return item(word, at & (1 << bits) - 1) if bits else word


def push_changes_in(address: int, old: int) -> None:
    variable = item(L.OWNERS, address - L.DATA >> 3)
    if variable == NONE:
        return
    bits = of_variable(variable, Row.BITS)
    first = cell_of(variable, address - of_variable(variable, Row.ADDRESS) >> 3 << bits)
    if not bits:
        push(first)
        return
    for at in range(size(old)):
        if item(old, at) != item(load(address), at):
            push(first + at)


def push_changes(data: int) -> None:
    """The cells in which the position differs from a frozen one, in order, and none that is built in."""
    address = L.DATA
    for part in range(data + ITEMS, end_of(data), 8):
        for at in range(load(part) + ITEMS, end_of(load(part)), 8):
            if load(at) != load(address):
                push_changes_in(address, load(at))
            address += 8


def thaw(data: int) -> None:
    """Makes the position's variables those."""
    mark = G.top
    push_changes(data)
    for at in range(mark, G.top, 8):
        set_cell(load(at), frozen_value(data, load(at)))
    G.top = mark
    for slot in range(AUDITOR):
        set_built_in(slot, frozen_word(data, slot))
