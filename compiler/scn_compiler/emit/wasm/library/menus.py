"""The runtime's `menu` and `Dice` for the word level, and its `Action` and `Step` as words.

An action is its number. `dice` is the address of their state.
"""

# mypy: disable-error-code="arg-type"
# The runtime is given words here, whatever its types say.

from __future__ import annotations

from scn_runtime import dice as randomness
from scn_runtime import menu
from scn_runtime.dice import Dice

from ..words import NONE, PARTS
from .containers import list_at, list_length, list_sealed
from .machine import G, L, call
from .tuples import freed, item, push, push_all, rest, seal, size

STATE = 8  # its place in an object of the class Dice
ALLOWED, STEPS, ROUTE = range(3)  # of an action in `L.ACTIONS`
ACTION, CANDIDATES, ALLOWS = range(3)  # of a step. A route has its refusal in the place of the candidates


def action_allowed(action: int) -> int:
    return item(item(L.ACTIONS, action), ALLOWED)


def action_steps(action: int) -> int:
    return item(item(L.ACTIONS, action), STEPS)


def action_route(action: int) -> int:
    return item(item(L.ACTIONS, action), ROUTE)


def step_allows(step: int) -> int:
    return item(step, ALLOWS)


def of_arguments(step: int, part: int, earlier: int, last: int) -> int:
    """The function is given the address of the action's number and its arguments."""
    answer = G.top
    push(item(step, ACTION))
    push_all(earlier)
    push(last)
    found = call(item(step, part), answer, 0, 0)
    G.top = answer
    return found


def call_candidates(step: int, data: int, earlier: int) -> int:
    return of_arguments(step, CANDIDATES, earlier, NONE)


def call_allows(step: int, data: int, earlier: int, one: int) -> int:
    return of_arguments(step, ALLOWS, earlier, one)


def first_trials(parts: int, most: int) -> int:
    """Only a game that has groups has the code for this and the next."""
    return call(L.FIRST_TRIALS, parts, most, 0)


def random_part(parts: int, dice: int) -> int:
    return call(L.RANDOM_PART, parts, dice, 0)


def is_parts(offered: int) -> bool:
    return size(offered) == 4 and item(offered, 0) == PARTS


def mix(number: int) -> int:
    return randomness.mix(number)


def random_below(dice: int, count: int) -> int:
    return Dice.below(dice - STATE, count)


def random_option(offered: int, dice: int) -> int:
    return freed(G.free, menu.random_option(offered, dice - STATE))


def sample(actions: int, dice: int) -> int:
    return freed(G.free, menu.sample(actions, 0, dice - STATE))


def any_legal(actions: int) -> int:
    return freed(G.free, menu.any_legal(actions, 0))


def is_legal(start: int) -> int:
    """`start` is a tuple of an action's number and its first arguments, here and below."""
    return freed(G.free, menu.is_legal(item(start, 0), 0, rest(start)))


def offered(start: int) -> int:
    return call_candidates(item(action_steps(item(start, 0)), size(start) - 1), 0, rest(start))


def next_arguments(start: int, must_complete: int) -> int:
    return freed(G.free, list_sealed(menu.next_arguments(item(start, 0), 0, rest(start), must_complete)))


def answers(actions: int, most: int) -> int:
    """A chain of the first so many, from the last."""
    free, chain = G.free, L.EMPTY
    found = menu.first_answers(actions, 0, most)
    for at in range(list_length(found)):
        mark = G.top
        push(chain)
        push(list_at(found, at))
        chain = seal(mark)
    return freed(free, chain)
