"""What the user is told when the fast engine cannot be used."""

from __future__ import annotations

import os
import sys
from functools import cache

_LONGEST_REASON = 100


@cache
def say_it_is_slower(reason: str) -> None:
    print(f"note: {reason}, so bots play the same games more slowly.", file=sys.stderr)


def failed(error: Exception) -> None:
    """A module could not be made. Whatever the cause, the game can still be played."""
    if os.environ.get("SCN_DEBUG"):
        raise error
    say_it_is_slower(f"the fast engine cannot run this game ({repr(error)[:_LONGEST_REASON]})")
