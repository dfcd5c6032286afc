"""What stands for the methods of a `Guess` in compiled code."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from scn_runtime.guess import Guess, as_set

from ..library import guess_positions

_PREFIX = "guessed_"
PRIMITIVES: dict[Hashable, Any] = {
    as_set: "set_of_any",
    **{
        (Guess, name.removeprefix(_PREFIX)): name
        for name in vars(guess_positions)
        if name.startswith(_PREFIX)
    },
}
