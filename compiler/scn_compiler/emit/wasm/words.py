"""How a value in play is held in 64 bits, which both the module and its host must know.

A whole number, an instance or a truth is itself. Anything else has a tag in its top bits. Equal tuples are
one tuple and equal texts one text, so two values are equal exactly when their words are.
"""

from __future__ import annotations

from enum import IntEnum, auto

WHOLE = 1 << 59  # whole numbers are smaller than this, either side of zero. A larger one is left to Python
TUPLE = 1 << 61  # and its address
TEXT = TUPLE + (1 << 60)  # and its number in the host's list
FRACTION = 1 << 62  # and its denominator above its numerator, in 30 bits and 32

NONE = -(1 << 63) + (1 << 28)  # as an index, it is beyond the end of memory
WAIT = NONE + 1  # a rule has stopped, and so must its callers
MISSING = NONE + 2
PATH = NONE + 3  # heads a tuple of a path's sectors, cost and length
PARTS = NONE + 4  # heads one of a group, and the least and greatest size of a part

# A tuple is its length and the address of its bit set, in 32 bits each, a note about it, and its items.
BITS, NOTE, ITEMS = 4, 8, 16


class Step(IntEnum):
    """Heads the tuple that says what is pending. The rest is as in the runtime's `steps`."""

    ACT = 0
    CHOOSE = 1
    ROLL = 2
    ROLL_ON = 3
    DRAW = 4


class Service(IntEnum):
    """What the module asks the runtime's own Python to work out. It asks each question only once."""

    TEXT = auto()  # the number of a list of types, and a value of each
    LENGTH = auto()  # of a text
    ORDER = auto()  # -1, 0 or 1, for two texts
    PIECES = auto()  # the face-down pieces that a text names
    DISGUISED = auto()  # a text, and what stands for each of those


def fraction(numerator: int, denominator: int) -> int | None:
    """None if it does not fit."""
    fits = -(1 << 31) <= numerator < 1 << 31 and denominator < 1 << 30
    return FRACTION | denominator << 32 | numerator & 0xFFFFFFFF if fits else None


def parts_of_fraction(word: int) -> tuple[int, int]:
    return ((word & 0xFFFFFFFF) ^ 1 << 31) - (1 << 31), word >> 32 & (1 << 30) - 1
