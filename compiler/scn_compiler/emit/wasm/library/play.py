"""Stopping and going on, and the limits on play, as in the runtime's `Position` and `Playout`."""

from __future__ import annotations

from scn_runtime.limits import DICE, DICE_IN_ALL, STEPS, TEXT_IN_ALL, WORK

from ..words import NONE, WAIT, Service, Step
from .machine import G, L, P, call, load, trap
from .menus import random_below, random_option, sample
from .tuples import ask_of, item, push, push_between, seal, size
from .turns import note_turn

FINISHED, OUT_OF_TIME = 1, 2


def count_afresh() -> None:
    if P.counted_since != P.decisions:
        P.counted_since, P.steps, P.dice, P.characters, P.work = P.decisions, 0, 0, 0, 0


def step() -> None:
    count_afresh()
    P.steps += 1
    if P.steps > STEPS:
        trap()


def spend_in_game(dice: int, characters: int, work: int) -> None:
    count_afresh()
    P.dice, P.characters, P.work = P.dice + dice, P.characters + characters, P.work + work
    if P.dice > DICE_IN_ALL or P.characters > TEXT_IN_ALL or P.work > WORK:
        trap()


def count_pass(work: int) -> None:
    spend_in_game(0, 0, work)


def length_of(text: int) -> int:
    return ask_of(Service.LENGTH, text, 0, 0)


def count_text(text: int) -> int:
    spend_in_game(0, length_of(text), 0)
    return text


def spend(work: int) -> None:
    G.work += work
    if G.work > WORK:
        trap()


def leave_play(why: int) -> int:
    G.leaving = why
    return WAIT


def begin_turn(turn: int) -> int:
    if P.last_turn != NONE and turn > P.last_turn:
        return leave_play(OUT_OF_TIME)
    step()
    P.turn = turn
    note_turn()
    return NONE


def finish(lines: int) -> int:
    if P.result != NONE:
        return leave_play(OUT_OF_TIME)
    P.result = lines
    return leave_play(FINISHED)


def pend(sort: int, a: int, b: int, c: int, d: int) -> int:
    mark = G.top
    push(sort)
    push(a)
    push(b)
    push(c)
    push(d)
    P.pending = seal(mark)
    return WAIT


def decided(answer: int) -> int:
    if P.decisions >= G.most_decisions:
        return leave_play(OUT_OF_TIME)
    P.decisions += 1
    G.work = 0
    return answer


def await_action(phase: int, actor: int) -> int:
    return pend(Step.ACT, phase, actor, 0, 0)


def acted(answer: int) -> int:
    return NONE if answer == NONE else decided(answer)


def choose(site: int, actor: int, options: int, question: int) -> int:
    if not G.is_random:
        return pend(Step.CHOOSE, site, actor, options, question)
    return WAIT if decided(0) == WAIT else random_option(options, G.chooser)


def thrown(faces: int, count: int) -> int:
    return item(faces, random_below(L.LUCK, count))


def throw(site: int, dice: int) -> int:
    faces, total = item(item(L.SITES, site), 0), 0
    for _ in range(dice):
        total += thrown(faces, size(faces))
    return total


def roll(site: int, dice: int) -> int:
    if dice <= 0:
        return 0
    if dice > DICE:
        trap()
    if dice > 1:
        spend_in_game(dice, 0, 0)
    return throw(site, dice) if G.is_random else pend(Step.ROLL, site, dice, 0, 0)


def throw_on(site: int, arguments: int, shift: int, drm: int) -> int:
    total = throw(site, item(item(L.SITES, site), 2))
    return call(item(item(L.SITES, site), 1), total + drm, arguments, shift)


def roll_on(site: int, arguments: int, shift: int, drm: int) -> int:
    about = item(L.SITES, site)
    spend_in_game(item(about, 2), 0, 0)
    if item(about, 3) and not call(item(about, 3), arguments, shift, drm):
        trap()
    if G.is_random:
        return throw_on(site, arguments, shift, drm)
    return pend(Step.ROLL_ON, site, arguments, shift, drm)


def draw(site: int, members: int, seen_by: int) -> int:
    return random_option(members, L.LUCK) if G.is_random else pend(Step.DRAW, site, members, seen_by, 0)


def random_answer() -> int:
    """To what is pending. It counts no decision."""
    sort, a, b, c = item(P.pending, 0), item(P.pending, 1), item(P.pending, 2), item(P.pending, 3)
    if sort == Step.ACT:
        return sample(item(L.PHASES, a), G.chooser)
    if sort == Step.CHOOSE:
        return random_option(c, G.chooser)
    if sort == Step.DRAW:
        return random_option(b, L.LUCK)
    return throw(a, b) if sort == Step.ROLL else throw_on(a, b, c, item(P.pending, 4))


def resume(answer: int) -> None:
    """A rule that stops has left its frame, and then its size in bytes, after those that it called."""
    P.pending = NONE
    while P.stack != L.EMPTY:
        frame = P.stack
        P.stack, G.left, G.leaving = item(frame, 0), L.LEFT, 0
        answer = call(item(frame, 1), frame, answer, 0)
        if answer == WAIT and G.leaving:
            P.stack = L.ENDING if G.leaving == FINISHED else L.EMPTY
        elif answer == WAIT:
            while G.left > L.LEFT:
                mark, end = G.top, G.left - 8
                G.left = end - load(end)
                push(P.stack)
                push_between(G.left, end)
                P.stack = seal(mark)
            return


def struck(variable: int, at: int, old: int, new: int, side: int, place: int, is_place: int) -> None:
    if side == P.active and not (is_place and (old == NONE or new == NONE)):
        return
    mark = G.top
    push(G.blows)
    push(variable)
    push(at)
    push(old)
    push(new)
    push(side)
    push(place)
    push(P.turn)
    push(P.phase)
    push(P.active)
    G.blows = seal(mark)
