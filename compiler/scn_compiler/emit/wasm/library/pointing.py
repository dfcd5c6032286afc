"""Decisions about face-down pieces, as in the runtime's `pointing`.

An answer here is the address of an action's number and its arguments. A pick is none, or a tuple of a site,
those who see its options, and the true options.
"""

# ruff: noqa: SIM109

from __future__ import annotations

from scn_runtime.audiences import EVERYONE, SPECTATOR
from scn_runtime.stand_ins import FIRST_STAND_IN

from ..words import ITEMS, NONE, WAIT, Service, Step
from .backs import alike, declared_audience, disguised, first_like, is_down
from .cells import Asking, L
from .groups import offers
from .machine import G, P, call, load, store, trap
from .menus import is_parts, random_below, sample
from .numbers import as_any_set
from .play import acted, await_action, choose, draw, pend
from .tuples import (
    appended,
    as_set,
    ask_of,
    end_of,
    is_listed,
    item,
    push,
    push_all,
    replaced,
    seal,
    single,
    size,
)

ALL_MEANINGS = 1 << 30
BEFORE_DRAW, AFTER_DRAW = 1, 2  # the points of a frame that settles an answer
KIND, CANDIDATES, ALLOWS = range(3)  # of a step in `L.POINTED`


def acting_viewer() -> int:
    seat = L.SIDE_COUNT + P.seat
    is_seated = seat < size(L.SIDES_OF) and item(L.SIDES_OF, seat) == P.active
    return 4 << (seat if is_seated else P.active)


def of_step(answer: int, step: int, part: int) -> int:
    return item(item(item(L.POINTED, load(answer)), step), part)


def is_pointed(answer: int, step: int) -> int:
    return of_step(answer, step, KIND) != NONE and load(answer + (step << 3) + 8) >= FIRST_STAND_IN


def has_stand_in(answer: int, count: int) -> int:
    for step in range(count):  # noqa: SIM110
        if is_pointed(answer, step):
            return True
    return False


def passes_as_meant(meant: int) -> int:
    answer, step = meant + ITEMS, size(meant) - 2
    offered, one = call(of_step(answer, step, CANDIDATES), answer, 0, 0), item(meant, step + 1)
    if not (offers(offered, one) if is_parts(offered) else is_listed(one, offered)):
        return False
    return not of_step(answer, step, ALLOWS) or call(of_step(answer, step, ALLOWS), answer, 0, 0)


def push_extended(start: int, each: int, end: int) -> None:
    """Until the stack reaches `end`."""
    if size(start) > size(each):
        push(start)
        return
    some = item(each, size(start) - 1)
    for at in range(some + ITEMS, end_of(some), 8):
        if G.top < end and passes_as_meant(appended(start, load(at))):
            push_extended(appended(start, load(at)), each, end)


def meanings(answer: int, count: int, most: int) -> int:
    """Of its first so many arguments: where there is a doubt those that pass, or else the one, untested."""
    mark, is_sure = G.top, True
    for step in range(count):
        one, start = load(answer + (step << 3) + 8), G.top
        if is_pointed(answer, step):
            push_all(alike(of_step(answer, step, KIND), one, acting_viewer()))
        else:
            push(one)
        is_sure = is_sure and G.top == start + 8
        push(seal(start))
    each = seal(mark)
    if not is_sure:
        push_extended(single(load(answer)), each, mark + (most << 3))
        return seal(mark)
    push(load(answer))
    for at in range(each + ITEMS, end_of(each), 8):
        push(item(load(at), 0))
    return single(seal(mark))


def candidates_of_any(answer: int, step: int) -> int:
    meant, mark = meanings(answer, step, ALL_MEANINGS), G.top
    for at in range(meant + ITEMS, end_of(meant), 8):
        push(call(of_step(answer, step, CANDIDATES), load(at) + ITEMS, 0, 0))
    each = seal(mark)
    for at in range(each + ITEMS, end_of(each), 8):
        if load(at) != item(each, 0) and not is_parts(load(at)):
            for other in range(each + ITEMS, end_of(each), 8):
                push_all(load(other))
            return as_any_set(mark)
    return item(each, 0) if size(each) else L.EMPTY


def pointed_candidates(answer: int, step: int) -> int:
    """A tuple, or Parts."""
    kind = of_step(answer, step, KIND)
    found = (
        candidates_of_any(answer, step)
        if has_stand_in(answer, step)
        else call(of_step(answer, step, CANDIDATES), answer, 0, 0)
    )
    return found if kind == NONE else disguised(kind, found, acting_viewer())


def pointed_allows(answer: int, step: int) -> int:
    allows = of_step(answer, step, ALLOWS)
    if has_stand_in(answer, step + 1):
        meant = meanings(answer, step + 1, 1)
        if meant == L.EMPTY:
            return False
        answer = item(meant, 0) + ITEMS
    return not allows or call(allows, answer, 0, 0)


def leave_settling(point: int, pick: int, answer: int) -> None:
    frame = G.left
    store(frame, L.SETTLE)
    store(frame + 8, point)
    store(frame + 16, pick)
    store(frame + 24, answer)
    store(frame + 32, 32)
    G.left = frame + 40


def drawn_piece(kind: int, pieces: int, drawn: int, site: int) -> int:
    """One of them, or WAIT for a draw. `drawn` counts from 1, and is 0 unless a draw has been answered."""
    if not size(pieces):
        trap()
    if drawn or size(pieces) == 1:
        return item(pieces, drawn - 1 if drawn else 0)
    if G.is_random:
        return item(pieces, random_below(L.LUCK, size(pieces)))
    mark, seers = G.top, EVERYONE
    for at in range(size(pieces)):
        seers &= declared_audience(kind, item(pieces, at))
    for actor in range(size(L.SIDES_OF)):
        if seers & 4 << actor:
            push(actor)
    seen_by = seal(mark)
    for at in range(size(pieces)):
        push(at + 1)
    return pend(Step.DRAW, -1 - site, seal(mark), NONE if seers & SPECTATOR else seen_by, 0)


def settled_pick(pick: int, one: int, drawn: int) -> int:
    if one < FIRST_STAND_IN:
        return one
    mark, kind = G.top, item(item(L.ASKINGS, item(pick, 0)), Asking.KIND)
    pieces = alike(kind, one, item(pick, 1))
    for at in range(pieces + ITEMS, end_of(pieces), 8):
        if is_listed(load(at), item(pick, 2)):
            push(load(at))
    piece = drawn_piece(kind, seal(mark), drawn, size(L.POINTED) + item(pick, 0))
    if piece == WAIT:
        leave_settling(AFTER_DRAW, pick, single(one))
    return piece


def settled_action(answer: int, drawn: int) -> int:
    steps = size(item(L.POINTED, item(answer, 0)))
    for step in range(steps):
        if is_pointed(answer + ITEMS, step):
            if size(answer) > steps + 1:
                trap()  # it has waypoints
            mark, meant = G.top, meanings(answer + ITEMS, steps, ALL_MEANINGS)
            for at in range(meant + ITEMS, end_of(meant), 8):
                push(item(load(at), step + 1))
            piece = drawn_piece(of_step(answer + ITEMS, step, KIND), as_set(mark), drawn, item(answer, 0))
            if piece == WAIT:
                leave_settling(AFTER_DRAW, NONE, answer)
                return WAIT
            answer, drawn = replaced(answer, step + 1, piece), 0
    return answer


def settle(frame: int, got: int) -> int:
    """The frame between an answer and the rule that waits for it."""
    pick, kept, is_drawn = item(frame, 3), item(frame, 4), item(frame, 2) == AFTER_DRAW
    if got == NONE:
        return NONE
    if pick == NONE:
        return settled_action(kept, got) if is_drawn else settled_action(got, 0)
    return settled_pick(pick, item(kept, 0), got) if is_drawn else settled_pick(pick, got, 0)


def pointing_action(phase: int, actor: int) -> int:
    if not G.is_random:
        leave_settling(BEFORE_DRAW, NONE, NONE)
        return await_action(phase, actor)
    answer = acted(sample(item(L.PHASES, phase), G.chooser))
    return answer if answer == NONE or answer == WAIT else settled_action(answer, 0)


def pick_of(site: int, viewers: int, options: int) -> int:
    mark = G.top
    push(site)
    push(viewers)
    push(options)
    return seal(mark)


def once_picked(pick: int, answer: int) -> int:
    if answer != WAIT:
        return settled_pick(pick, answer, 0)
    leave_settling(BEFORE_DRAW, pick, NONE)
    return WAIT


def pointing_choice(kind: int, site: int, actor: int, options: int, question: int) -> int:
    answer = choose(site, actor, disguised(kind, options, 4 << actor), question)
    return once_picked(pick_of(site, 4 << actor, options), answer)


def pointing_draw(kind: int, site: int, members: int, seen_by: int) -> int:
    if seen_by == L.EMPTY:
        return draw(site, members, seen_by)
    viewers = SPECTATOR if seen_by == NONE else 0
    for at in range(0 if seen_by == NONE else size(seen_by)):
        viewers |= 4 << item(seen_by, at)
    answer = draw(site, disguised(kind, members, viewers), seen_by)
    return once_picked(pick_of(site, viewers, members), answer)


def worded_for(question: int, actor: int) -> int:
    """With stand-ins for the pieces whose faces that actor does not see."""
    if G.is_random:
        return question
    mark, named = G.top, ask_of(Service.PIECES, question, 0, 0)
    for at in range(named + ITEMS, end_of(named), 8):
        kind, piece = item(load(at), 0), item(load(at), 1)
        push(first_like(kind, piece, 4 << actor) if is_down(kind, piece, 4 << actor) else piece)
    return ask_of(Service.DISGUISED, question, seal(mark), 0) if size(named) else question
