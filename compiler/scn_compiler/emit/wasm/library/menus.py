"""Legal answers and dice, draw for draw as in the runtime's `menu` and `Dice`.

An answer is built on the stack: the action's number, and room for each argument.
"""

from __future__ import annotations

from scn_runtime.dice import INCREMENT, MULTIPLIER
from scn_runtime.group_menu import MOST_LISTED
from scn_runtime.menu import _SAMPLED_PARTS

from ..words import ITEMS, MISSING, NONE, PARTS, Service
from .groups import has_parts, headcount, offers, push_count
from .machine import G, L, call, load, shift_right, store
from .tuples import ask_of, end_of, is_listed, item, push, push_all, push_between, seal, size


def next_state(dice: int) -> int:
    """`dice` is the address of their state."""
    state = load(dice) * MULTIPLIER + INCREMENT
    store(dice, state)
    return state


def random_below(dice: int, count: int) -> int:
    state = next_state(dice)
    return shift_right(shift_right(state, 32) * count + shift_right((state & 0xFFFFFFFF) * count, 32), 32)


def mix(number: int) -> int:
    number += 0x9E3779B97F4A7C15
    number = (number ^ shift_right(number, 30)) * 0xBF58476D1CE4E5B9
    number = (number ^ shift_right(number, 27)) * 0x94D049BB133111EB
    return number ^ shift_right(number, 31)


def is_parts(offered: int) -> bool:
    return size(offered) == 4 and item(offered, 0) == PARTS


def random_part(parts: int, dice: int) -> int:
    mark, group, taken = G.top, item(parts, 1), 0
    later = headcount(group)
    for at in range(group + ITEMS, end_of(group), 8):
        count = item(load(at), 1)
        later -= count
        least, most = item(parts, 2) - taken - later, item(parts, 3) - taken
        least, most = least if least > 0 else 0, most if most < count else count
        count = least + random_below(dice, most + 1 - least)
        push_count(item(load(at), 0), count)
        taken += count
    return seal(mark)


def random_option(offered: int, dice: int) -> int:
    return (
        random_part(offered, dice) if is_parts(offered) else item(offered, random_below(dice, size(offered)))
    )


def action_of(answer: int) -> int:
    return item(L.ACTIONS, load(answer))


def steps_of(action: int) -> int:
    return size(action) - 2 >> 1


def is_allowed(action: int) -> int:
    return not item(action, 0) or call(item(action, 0), 0, 0, 0)


def begin_answer(number: int) -> int:
    answer = G.top
    push(number)
    G.top += steps_of(action_of(answer)) << 3
    return answer


def push_candidates(answer: int, step: int) -> int:
    """Gives their Parts instead, if they are those."""
    return call(item(action_of(answer), 2 + 2 * step), answer, 0, 0)


def passes(answer: int, step: int, candidate: int) -> int:
    store(answer + (step << 3) + 8, candidate)
    allows = item(action_of(answer), 3 + 2 * step)
    return not allows or call(allows, answer, 0, 0)


def trial(parts: int, at: int) -> int:
    """The host lists a few at first, since one of those mostly does."""
    wanted = 4
    while wanted <= at:
        wanted <<= 3
    listed = ask_of(Service.TRIALS, parts, wanted, 0)
    return item(listed, at) if at < size(listed) else MISSING


def next_passing(answer: int, step: int, cursor: int) -> bool:
    """It is left in the answer. The cursor has the Parts or none, and how many are tried, passed, pushed."""
    parts = load(cursor)
    while parts == NONE or load(cursor + 16) < MOST_LISTED:
        at = load(cursor + 8)
        one = (
            trial(parts, at)
            if parts != NONE
            else load(cursor + (at << 3) + 32)
            if at < load(cursor + 24)
            else MISSING
        )
        if one == MISSING:
            break
        store(cursor + 8, at + 1)
        if passes(answer, step, one):
            store(cursor + 16, load(cursor + 16) + 1)
            return True
    return False


def begin_step(answer: int, step: int) -> int:
    """A cursor for `next_passing`, with the candidates after it."""
    cursor = G.top
    G.top += 32
    store(cursor, push_candidates(answer, step))
    store(cursor + 8, 0)
    store(cursor + 16, 0)
    store(cursor + 24, G.top - cursor - 32 >> 3)
    return cursor


def argument(answer: int, step: int) -> int:
    return load(answer + (step << 3) + 8)


def copy_of(answer: int) -> int:
    mark = G.top
    push_between(answer, answer + (steps_of(action_of(answer)) << 3) + 8)
    return seal(mark)


def complete(answer: int, step: int, most: int, found: int) -> int:
    """How many ways it finds, up to `most`. Each is chained to the word at `found`, unless that is 0."""
    mark = G.top
    if step == steps_of(action_of(answer)):
        if found:
            push(load(found))
            push(copy_of(answer))
            store(found, seal(mark))
        return 1
    cursor, count = begin_step(answer, step), 0
    while count < most and next_passing(answer, step, cursor):
        count += complete(answer, step + 1, most - count, found)
    G.top = mark
    return count


def answers(actions: int, most: int) -> int:
    """A chain of the first so many, from the last."""
    found = G.top
    push(L.EMPTY)
    for at in range(actions + ITEMS, end_of(actions), 8):
        if most and is_allowed(item(L.ACTIONS, load(at))):
            most -= complete(begin_answer(load(at)), 0, most, found)
            G.top = found + 8
    G.top = found
    return load(found)


def any_legal(actions: int) -> bool:
    for at in range(actions + ITEMS, end_of(actions), 8):
        if not steps_of(item(L.ACTIONS, load(at))) and is_allowed(item(L.ACTIONS, load(at))):
            return True
    mark = G.top
    for at in range(actions + ITEMS, end_of(actions), 8):
        if steps_of(item(L.ACTIONS, load(at))) and is_allowed(item(L.ACTIONS, load(at))):
            count = complete(begin_answer(load(at)), 0, 1, 0)
            G.top = mark
            if count:
                return True
    return False


def begun(start: int) -> int:
    """From a tuple of the action's number and its first arguments."""
    answer = begin_answer(item(start, 0))
    for at in range(size(start)):
        store(answer + (at << 3), item(start, at))
    return answer


def next_arguments(start: int, must_complete: int) -> int:
    answer, step = begun(start), size(start) - 1
    cursor = begin_step(answer, step)
    mark = G.top
    while next_passing(answer, step, cursor):
        if not must_complete or complete(answer, step + 1, 1, 0):
            push(argument(answer, step))
    return seal(mark)


def is_legal(start: int) -> bool:
    answer = begun(start)
    if not is_allowed(action_of(answer)):
        return False
    for step in range(size(start) - 1):
        mark, one = G.top, item(start, step + 1)
        parts = push_candidates(answer, step)
        if not (is_listed(one, seal(mark)) if parts == NONE else offers(parts, one)) or not passes(
            answer, step, one
        ):
            return False
    return True


def goes_on(answer: int, step: int, candidate: int, dice: int) -> int:
    return passes(answer, step, candidate) and (
        step + 1 == steps_of(action_of(answer)) or sample_arguments(answer, step + 1, dice)
    )


def sample_part(answer: int, step: int, parts: int, dice: int) -> bool:
    for _ in range(_SAMPLED_PARTS if has_parts(parts) else 0):
        if goes_on(answer, step, random_part(parts, dice), dice):
            return True
    cursor = begin_step(answer, step)
    mark = G.top
    while next_passing(answer, step, cursor):
        push(argument(answer, step))
    end = G.top
    for at in range(mark, end - 8, 8):
        other, one = at + (random_below(dice, end - at >> 3) << 3), load(at)
        store(at, load(other))
        store(other, one)
    for at in range(mark, end, 8):  # noqa: SIM110
        if goes_on(answer, step, load(at), dice):
            return True
    return False


def sample_arguments(answer: int, step: int, dice: int) -> bool:
    mark = G.top
    parts = push_candidates(answer, step)
    count = G.top - mark >> 3
    is_found = parts != NONE and sample_part(answer, step, parts, dice)
    while count and not is_found:
        at = mark + (random_below(dice, count) << 3)
        is_found = goes_on(answer, step, load(at), dice) != 0
        count -= 1
        store(at, load(mark + (count << 3)))
    G.top = mark
    return is_found


def attempt(number: int, dice: int) -> int:
    """A random answer that takes this action, or none."""
    action = item(L.ACTIONS, number)
    if not is_allowed(action):
        return NONE
    if not steps_of(action):
        return item(action, 1)
    answer = begin_answer(number)
    if sample_arguments(answer, 0, dice):
        return seal(answer)
    G.top = answer
    return NONE


def sample(actions: int, dice: int) -> int:
    mark, before, count = G.top, load(dice), size(actions)
    drawn = random_below(dice, count) if count > 1 else 0
    found = attempt(item(actions, drawn), dice) if count else NONE
    if found != NONE:
        return found
    push_all(actions)
    while count > 1 and found == NONE:
        count -= 1
        for at in range(mark + (drawn << 3), mark + (count << 3), 8):
            store(at, load(at + 8))
        drawn = random_below(dice, count) if count > 1 else 0
        found = attempt(load(mark + (drawn << 3)), dice)
    G.top = mark
    if found == NONE:
        store(dice, before)
    return found
