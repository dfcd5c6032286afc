"""Whole games at random, for the host."""

from __future__ import annotations

from scn_runtime.dice import BOT_STREAM, GAME_STREAM, first_state
from scn_runtime.limits import DECISIONS

from ..words import MISSING, NONE, NOTE
from .entries import afresh
from .machine import G, L, P, below, copy, load, store
from .play import resume
from .tuples import push, seal


def random_game(seed: int) -> None:
    copy(L.POSITION, L.FIRST_POSITION, L.POSITION_SIZE)
    G.luck, G.choices, G.work = first_state(seed, GAME_STREAM), first_state(seed, BOT_STREAM), 0
    G.is_random, G.most_decisions, G.chooser = 1, DECISIONS, L.CHOICES
    P.stack = L.BEGINNING
    resume(NONE)


def do_random_game() -> None:
    """Of the seed `a`, with a listener if `b`."""
    afresh()
    G.is_heard, G.blows = G.b, L.EMPTY
    random_game(G.a)


def count_ending(game: int) -> None:
    mark = G.top
    push(MISSING)
    push(P.result)
    push(P.turn)
    ending = seal(mark)
    tally = load(ending + NOTE)
    if not below(tally - L.STACK, mark - L.STACK) or load(tally) != ending:
        tally = mark
        store(ending + NOTE, tally)
        push(ending)
        push(0)
        push(0)
        push(game)
        G.played += 1
    store(tally + 8, load(tally + 8) + P.decisions)
    store(tally + 16, load(tally + 16) + 1)


def do_random_games() -> None:
    """Up to `b` games from the seed `a`, until `c` decisions have been made or the heap is at `d`.

    For each result and last turn, it leaves on the stack their tuple, the decisions, the games and the first.
    `G.played` counts those, even after a trap.
    """
    afresh()
    first, decisions, heap = G.a, G.c, G.d
    for game in range(G.b):
        if decisions <= 0 or G.heap >= heap:
            break
        random_game(first + game)
        count_ending(game)
        decisions -= P.decisions + 1
