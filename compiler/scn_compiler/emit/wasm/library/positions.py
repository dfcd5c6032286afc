"""Positions for compiled entries, which reach the rules through the same calls as the host does.

A position is the address of its stored state, what is pending, and its rules. Copies share a state, which
is the count of its holders and then the bytes of `P`. A position that has just changed is only in `P`, and
is stored when another needs that place. One that is discarded first is never stored at all.
"""

from __future__ import annotations

from ..words import ITEMS, NONE, Step
from . import machine
from .containers import G, list_append, list_from_tuple, list_new, list_reverse, reserve
from .entries import (
    do_answers,
    do_apply,
    do_call,
    do_evaluate,
    do_is_legal,
    do_next_arguments,
    do_offered,
    do_play_out,
    do_random_action,
    do_random_answer,
    do_skip_empty_phases,
)
from .machine import P, below, copy, load, shift_right, store, trap
from .real_moves import do_take
from .state import read
from .tuples import SPREAD, item, size

PENDING, RULES, POSITION_BYTES = 8, 16, 24
STATE = 64  # where the bytes start, on a line of the processor's cache


class L(machine.L):
    """The host gives these to a guest, from the manifest."""

    KEY_START: int
    EVALUATION: int
    SCORECARD: int
    SURVEYS: int


def put_away() -> None:
    if not G.held:
        return
    state = G.spare
    if state:
        G.spare = load(state)
    else:
        state = G.ceiling = G.ceiling - L.POSITION_SIZE - STATE & -STATE
        if state < G.free:
            trap()
    store(state, 1)
    copy(state + STATE, L.POSITION, L.POSITION_SIZE)
    store(G.held, state)
    G.held, G.loaded = 0, state


def bring_in(position: int) -> None:
    while G.held:  # a loop, so that this is not written out
        put_away()
    G.loaded = load(position)
    if not G.loaded:
        trap()  # it was discarded
    copy(L.POSITION, G.loaded + STATE, L.POSITION_SIZE)


def enter(position: int) -> None:
    if position != G.held and (load(position) != G.loaded or not G.loaded):
        bring_in(position)


def position_discard(position: int) -> None:
    state = load(position)
    if position == G.held:
        G.held = 0
    elif state:
        store(position, 0)
        store(state, load(state) - 1)
        if not load(state):
            store(state, G.spare)
            G.spare, G.loaded = state, 0 if state == G.loaded else G.loaded


def before_change(position: int) -> None:
    enter(position)
    position_discard(position)
    G.held, G.loaded = position, 0


def position_copy(position: int) -> int:
    if position == G.held:
        put_away()
    made, state = reserve(POSITION_BYTES), load(position)
    if not state:
        trap()
    store(state, load(state) + 1)
    store(made, state)
    store(made + PENDING, load(position + PENDING))
    store(made + RULES, load(position + RULES))
    return made


def position_pending(position: int) -> int:
    return load(position + PENDING)


def position_rules(position: int) -> int:
    return load(position + RULES)


def position_apply(position: int, answer: int) -> None:
    before_change(position)
    G.a = answer
    do_apply()
    store(position + PENDING, P.pending)


def position_take(position: int, answer: int) -> None:
    before_change(position)
    G.a = answer
    do_take()
    store(position + PENDING, P.pending)


def position_uncapped(position: int) -> int:
    made = position_copy(position)
    enter(made)
    if P.last_turn != NONE:
        before_change(made)
        P.last_turn = NONE
    return made


def position_as_offered(position: int, answer: int) -> int:
    return answer


def position_skip_empty_phases(position: int) -> None:
    before_change(position)
    do_skip_empty_phases()
    store(position + PENDING, P.pending)


def position_played_out(position: int, dice: int, most: int) -> int:
    """`dice` is an object whose only field is its state."""
    end = position_copy(position)
    if load(end + PENDING) != NONE:
        before_change(end)
        G.a, G.luck = most if most > 1 else 1, load(dice + 8)
        do_play_out()
        store(dice + 8, G.luck)
        store(end + PENDING, NONE)
    return end


def position_key(position: int) -> int:
    """A hash of 58 bits, which a few thousand positions will not share."""
    enter(position)
    mixed = 0
    for at in range(L.KEY_START, L.KEY_END, 8):
        word = load(at) + at * SPREAD
        word = (word ^ shift_right(word, 32)) * SPREAD
        word = (word ^ shift_right(word, 29)) * SPREAD
        mixed += word ^ shift_right(word, 32)
    return shift_right(mixed, 6)


def position_turn(position: int) -> int:
    enter(position)
    return P.turn


def position_phase(position: int) -> int:
    enter(position)
    return P.phase


def position_active_side(position: int) -> int:
    enter(position)
    return P.active


def position_decisions(position: int) -> int:
    enter(position)
    return P.decisions


def position_result(position: int) -> int:
    enter(position)
    return P.result


def position_draft(position: int) -> int:
    enter(position)
    return P.draft if P.draft else NONE


def position_read(position: int, variable: int, at: int) -> int:
    """A variable is its address, its chunks' bits and its size. A constant one has 0 and its values."""
    enter(position)
    if not below(at, item(variable, 2)):
        trap()
    return (
        read(item(variable, 0), item(variable, 1), at) if item(variable, 0) else item(item(variable, 1), at)
    )


def position_scorecard(position: int) -> int:
    if not L.SCORECARD:
        return L.EMPTY
    enter(position)
    G.a = L.SCORECARD
    do_call()
    return G.answer


def value_in(position: int, function: int, a: int, b: int) -> int:
    enter(position)
    G.a, G.b, G.c = function, a, b
    do_evaluate()
    return G.answer


def position_evaluate(position: int, side: int) -> int:
    return value_in(position, L.EVALUATION, side, 0)


def position_probe(position: int, part: int, a: int, b: int) -> int:
    if not below(part, size(L.SURVEYS)):
        trap()
    return value_in(position, item(L.SURVEYS, part), a, b)


def answers_in(position: int, actions: int, most: int) -> int:
    enter(position)
    G.a, G.b = actions, most
    do_answers()
    found, link = list_new(), G.answer
    while link != L.EMPTY:
        list_append(found, item(link, 1))
        link = item(link, 0)
    list_reverse(found)
    return found


def is_legal_in(position: int, start: int) -> bool:
    enter(position)
    G.a = start
    do_is_legal()
    return G.answer != 0


def arguments_in(position: int, start: int, must_complete: int) -> int:
    enter(position)
    G.a, G.b = start, must_complete
    do_next_arguments()
    return list_from_tuple(G.answer)


def offered_in(position: int, start: int) -> int:
    enter(position)
    G.a = start
    do_offered()
    return G.answer


def random_action_in(position: int, actions: int, dice: int) -> int:
    enter(position)
    G.a, G.luck = actions, load(dice + 8)
    do_random_action()
    store(dice + 8, G.luck)
    return G.answer


def position_random_answer(position: int, dice: int) -> int:
    enter(position)
    G.luck = load(dice + 8)
    do_random_answer()
    store(dice + 8, G.luck)
    return G.answer


def board_neighbors(board: int, sector: int) -> int:
    if not below(sector, size(L.NEIGHBORS)):
        trap()
    return item(L.NEIGHBORS, sector)


def is_step(step: int, sort: int) -> bool:
    return step != NONE and load(step + ITEMS) == sort


def is_action_step(step: int) -> bool:
    return is_step(step, Step.ACT)


def is_choice(step: int) -> bool:
    return is_step(step, Step.CHOOSE)


def is_roll(step: int) -> bool:
    return is_step(step, Step.ROLL)


def is_table_roll(step: int) -> bool:
    return is_step(step, Step.ROLL_ON)


def is_draw(step: int) -> bool:
    return is_step(step, Step.DRAW)


def is_other_step(step: int) -> bool:
    return False


def step_subject(step: int) -> int:
    return item(step, 1)


def step_second(step: int) -> int:
    return item(step, 2)


def step_options(step: int) -> int:
    return item(step, 3)


def step_dice(step: int) -> int:
    if is_table_roll(step):
        return item(item(L.SITES, item(step, 1)), 2)
    return item(step, 2) if is_roll(step) else 1
