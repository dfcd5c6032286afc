"""A rule that is run on top of whatever was pending, as by the runtime's `Position.call`."""

from __future__ import annotations

from .play import pend
from .tuples import item

RETURNED = 6  # a `Step`: the rule's result, and what it interrupted


def hand_back(frame: int, got: int) -> int:
    return pend(RETURNED, got, item(frame, 3), 0, 0)
