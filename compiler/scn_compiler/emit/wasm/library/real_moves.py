"""The moves of a real game, which are counted and may be heard."""

from __future__ import annotations

from ..words import NONE, Step
from .entries import afresh
from .machine import L, P
from .menus import any_legal
from .play import resume
from .tuples import item
from .turns import G


def do_take() -> None:
    answer = G.a
    P.decisions += P.pending != NONE and item(P.pending, 0) <= Step.CHOOSE
    while True:
        afresh()
        G.is_heard = G.has_listener
        resume(answer)
        if (
            P.pending == NONE
            or item(P.pending, 0) != Step.ACT
            or any_legal(item(L.PHASES, item(P.pending, 1)))
        ):
            return
        answer = NONE
