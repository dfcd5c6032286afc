"""The position as each turn of a real game begins, for whoever listens."""

from __future__ import annotations

from . import machine
from .machine import L
from .tuples import push, push_between, seal


class G(machine.G):
    has_listener: int
    turns: int  # from the last: each tuple has the one before it or 0, and the words of a position


def note_turn() -> None:
    if G.has_listener:
        mark = G.top
        push(G.turns)
        push_between(L.POSITION, L.POSITION + L.POSITION_SIZE)
        G.turns = seal(mark)
