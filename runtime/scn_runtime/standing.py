"""Where a guessed position stands, in plain values that are the same on both engines."""

from __future__ import annotations

from typing import Any, NamedTuple

# What a game waits for. ORDERS are those of a whole simultaneous phase.
OVER, BEGINNING, ACTION, PICK, DRAW, ROLL, ORDERS = range(7)

# A cell is one value of a variable: its number, shifted, and a flat index.
# A face-down kind goes by the number of its `identity`, and so a piece by its cell of that.
INDEX_BITS = 32
INDEX = (1 << INDEX_BITS) - 1


class Standing(NamedTuple):
    """As one viewer has it."""

    step: int
    waiting: Any  # the most that the viewer can be told of the step: a tuple that starts with its sort
    is_unseen: bool  # a pick, draw or roll that the viewer would not see
    has_heard: bool  # the last move told the viewer that a step begins in secret
    faces: tuple[int, ...]  # the pieces that the last move showed to the viewer, in order
    drafter: int  # whose simultaneous orders are being given, or -1
    turn: int


# How a guess advances: the answer counts as a decision, phases with no legal action are passed over, and the
# viewer looks at the table whenever it is told that a step begins in secret.
COUNTS, SKIPS, GLANCES = 1, 2, 4

# What was then waited for, the sight, the faces shown since the last glance, and the turn.
Glance = tuple[Any, Any, tuple[int, ...], int]
