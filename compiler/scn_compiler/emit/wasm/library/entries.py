"""What the host calls, on the position `P`. Arguments are in `G.a` and on, and the result in `G.answer`."""

from __future__ import annotations

from ..words import NONE, Step
from .containers import G
from .machine import L, P, call
from .menus import answers, any_legal, is_legal, next_arguments, offered, sample
from .play import random_answer, resume
from .state import assign, renew
from .tuples import file_constants, item, push, seal, size


def afresh() -> None:
    """The last call may have been given up at any point."""
    G.top, G.depth, G.work, G.is_random, G.is_heard, G.chooser = L.STACK, 0, 0, 0, 0, L.LUCK
    G.viewer = 0


def do_start() -> None:
    G.free, G.ceiling = L.ARENA, L.ARENA_END
    file_constants()
    renew(L.TOKENS)
    afresh()


def do_seal() -> None:
    """The host has written `a` words at the top of the stack, perhaps in the middle of a question."""
    G.top += G.a << 3
    G.answer = seal(G.top - (G.a << 3))


def do_assign() -> None:
    """Of a tuple of variables, indexes and values in turn."""
    afresh()
    for at in range(0, size(G.a), 3):
        assign(item(G.a, at), item(G.a, at + 1), item(G.a, at + 2))


def do_renew() -> None:
    renew(L.TOKENS)


def do_apply() -> None:
    afresh()
    resume(G.a)


def do_skip_empty_phases() -> None:
    afresh()
    while (
        P.pending != NONE
        and item(P.pending, 0) == Step.ACT
        and not any_legal(item(L.PHASES, item(P.pending, 1)))
    ):
        resume(NONE)


def do_call() -> None:
    afresh()
    G.answer = call(G.a, 0, 0, 0)


def do_evaluate() -> None:
    """The function `a`, of `b` and perhaps `c`."""
    afresh()
    push(0)
    push(G.b)
    push(G.c)
    G.answer = call(G.a, L.STACK, 0, 0)


def do_answers() -> None:
    afresh()
    G.answer = answers(G.a, G.b)


def do_is_legal() -> None:
    afresh()
    G.answer = is_legal(G.a)


def do_next_arguments() -> None:
    afresh()
    G.answer = next_arguments(G.a, G.b)


def do_random_action() -> None:
    afresh()
    G.answer = sample(G.a, L.LUCK)


def do_offered() -> None:
    afresh()
    G.answer = offered(G.a)


def do_random_answer() -> None:
    afresh()
    G.answer = random_answer()


def do_play_out() -> None:
    afresh()
    G.is_random, G.most_decisions = 1, P.decisions + G.a
    answer = random_answer()
    P.decisions += item(P.pending, 0) == Step.CHOOSE or (item(P.pending, 0) == Step.ACT and answer != NONE)
    resume(answer)
