"""The legal answers to a decision, built a step at a time and only as far as is needed.

An action's answer is (action number, *arguments), and then a route's waypoints if it names any.
A choice's answer is one of its options. Both engines are made from this.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from . import group_menu
from .dice import INCREMENT, MASK, MULTIPLIER, Dice, some_of
from .groups import Group, Parts
from .maps.routes import Path
from .rules import Action, Data, Step

Answer = tuple[Any, ...]
Options = tuple[Any, ...] | Parts
_SAMPLED_PARTS = 8  # before it looks through those that would be listed


# The fast engine compiles what these two call only for a game that has groups.


def random_part(parts: Parts, dice: Dice) -> Group:
    return parts.sample(dice)


def first_trials(parts: Parts, most: int) -> tuple[Group, ...]:
    return group_menu.first_trials(parts, most)


def options(offered: Options) -> tuple[Any, ...]:
    """Of a choice. Of very many parts of a group, only some."""
    return group_menu.listed(offered) if isinstance(offered, Parts) else offered


def random_option(offered: Any, dice: Dice) -> Any:
    return random_part(offered, dice) if isinstance(offered, Parts) else offered[dice.below(len(offered))]


class _Passing:
    """The candidates that may follow some arguments, found one by one."""

    __slots__ = ("at", "data", "earlier", "offered", "one", "parts", "room", "step")

    def __init__(self, step: Step, data: Data, earlier: Answer) -> None:
        self.step: Step = step
        self.data: Data = data
        self.earlier: Answer = earlier
        self.at: int = 0
        self.one: Any = None
        offered = step.candidates(data, *earlier)
        self.parts: Parts | None = offered if isinstance(offered, Parts) else None
        self.offered: Answer = offered if self.parts is None else ()
        self.room: int = len(self.offered) if self.parts is None else group_menu.MOST_LISTED

    def advance(self) -> bool:
        """To the next, which is then `one`."""
        step, at = self.step, self.at
        while self.room and (at < len(self.offered) or self._offer_more()):
            one = self.offered[at]
            at += 1
            if step.allows is None or step.allows(self.data, *self.earlier, one):
                self.at, self.one = at, one
                self.room -= 1
                return True
        return False

    def _offer_more(self) -> bool:
        """Only a few parts are tried at first, since one of those mostly does."""
        if self.parts is None:
            return False
        tried = len(self.offered)
        self.offered = first_trials(self.parts, max(4 * tried, 2))
        return len(self.offered) > tried


def _can_complete(steps: tuple[Step, ...], data: Data, earlier: Answer) -> bool:
    if len(earlier) == len(steps):
        return True
    passing = _Passing(steps[len(earlier)], data, earlier)
    while passing.advance():
        if len(earlier) + 1 == len(steps) or _can_complete(steps, data, (*earlier, passing.one)):
            return True
    return False


def answers(actions: Sequence[Action], data: Data) -> Iterator[Answer]:
    for action in actions:
        if action.allowed is not None and not action.allowed(data):
            continue
        steps = action.steps
        begun: list[_Passing] = [_Passing(steps[0], data, ())] if steps else []
        if not steps:
            yield (action.number,)
        while begun:
            last = begun[-1]
            if not last.advance():
                begun.pop()
            elif len(begun) == len(steps):
                yield (action.number, *last.earlier, last.one)
            else:
                begun.append(_Passing(steps[len(begun)], data, (*last.earlier, last.one)))


def first_answers(actions: Sequence[Action], data: Data, most: int) -> list[Answer]:
    return list(islice(answers(actions, data), most))


def is_open(action: Action, data: Data) -> bool:
    """Whether it has any legal answer."""
    return (action.allowed is None or action.allowed(data)) and _can_complete(action.steps, data, ())


def any_legal(actions: Sequence[Action], data: Data) -> bool:
    # An action without parameters, such as one that ends the phase, settles it most cheaply.
    for action in actions:
        if not action.steps and (action.allowed is None or action.allowed(data)):
            return True
    return any(is_open(action, data) for action in actions if action.steps)


def legal_actions(actions: Sequence[Action], data: Data) -> list[Action]:
    return [action for action in actions if is_open(action, data)]


def next_arguments(action: Action, data: Data, earlier: Answer, must_complete: bool = True) -> list[Any]:
    """What may follow `earlier` and still be completed."""
    passing = _Passing(action.steps[len(earlier)], data, earlier)
    is_enough = not must_complete or len(earlier) + 1 == len(action.steps)
    found: list[Any] = []
    while passing.advance():
        if is_enough or _can_complete(action.steps, data, (*earlier, passing.one)):
            found.append(passing.one)
    return found


def can_follow(action: Action, data: Data, earlier: Answer, candidate: Any) -> bool:
    """Whether one of the next step's candidates passes, and can still be completed."""
    allows, arguments = action.steps[len(earlier)].allows, (*earlier, candidate)
    if allows is not None and not allows(data, *arguments):
        return False
    return _can_complete(action.steps, data, arguments)


def route_of(action: Action, data: Data, arguments: Answer) -> Path | None:
    """Of whole arguments, with or without waypoints after them."""
    assert action.route is not None
    found: Path | None = action.route.find(data, *(*arguments, ())[: len(action.steps) + 1])
    return found


def is_legal(action: Action, data: Data, arguments: Answer) -> bool:
    """Whether these arguments, which may be the first few, pass every test that names only them."""
    if action.route is not None and len(arguments) > len(action.steps):
        return action.route.refusal(data, *arguments) is None
    if action.allowed is not None and not action.allowed(data):
        return False
    for at in range(min(len(arguments), len(action.steps))):
        step, earlier, one = action.steps[at], arguments[:at], arguments[at]
        if one not in step.candidates(data, *earlier):
            return False
        if step.allows is not None and not step.allows(data, *earlier, one):
            return False
    return True


def _goes_on(steps: tuple[Step, ...], data: Data, earlier: Answer, part: Any, dice: Dice) -> Answer | None:
    step = steps[len(earlier)]
    if step.allows is not None and not step.allows(data, *earlier, part):
        return None
    arguments = (*earlier, part)
    return arguments if len(arguments) == len(steps) else sample_arguments(steps, data, arguments, dice)


def _sample_part(
    steps: tuple[Step, ...], data: Data, earlier: Answer, parts: Parts, dice: Dice
) -> Answer | None:
    for _ in range(_SAMPLED_PARTS if parts.is_any() else 0):
        if (whole := _goes_on(steps, data, earlier, random_part(parts, dice), dice)) is not None:
            return whole
    passing = _Passing(steps[len(earlier)], data, earlier)
    listed: list[Any] = []
    while passing.advance():
        listed.append(passing.one)
    for part in some_of(listed, len(listed), dice):
        if (whole := _goes_on(steps, data, earlier, part, dice)) is not None:
            return whole
    return None


def sample_arguments(steps: tuple[Step, ...], data: Data, earlier: Answer, dice: Dice) -> Answer | None:
    step = steps[len(earlier)]
    is_last = len(earlier) + 1 == len(steps)
    offered = step.candidates(data, *earlier)
    if isinstance(offered, Parts):
        return _sample_part(steps, data, earlier, offered, dice)
    pool = list(offered)
    size = len(pool)
    while size:
        dice.state = state = (dice.state * MULTIPLIER + INCREMENT) & MASK
        at = state * size >> 64
        one = pool[at]
        if step.allows is None or step.allows(data, *earlier, one):
            arguments = earlier + (one,)
            whole = arguments if is_last else sample_arguments(steps, data, arguments, dice)
            if whole is not None:
                return whole
        size -= 1
        pool[at] = pool[size]
    return None


def sample(actions: tuple[Action, ...], data: Data, dice: Dice) -> Answer | None:
    """Uniform at each step among the choices that can be completed, testing only those it draws.

    With no legal action the dice are left as they were, so a game goes the same way whether or not
    somebody looked first. The generator is written out because this is the innermost loop of play.
    """
    before = dice.state
    while actions:
        at = 0
        if len(actions) > 1:
            dice.state = state = (dice.state * MULTIPLIER + INCREMENT) & MASK
            at = state * len(actions) >> 64
        action = actions[at]
        if action.allowed is None or action.allowed(data):
            if not action.steps:
                return (action.number,)
            arguments = sample_arguments(action.steps, data, (), dice)
            if arguments is not None:
                return (action.number, *arguments)
        actions = actions[:at] + actions[at + 1 :]
    dice.state = before
    return None
