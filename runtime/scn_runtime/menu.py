"""The legal answers to a decision, built a step at a time and only as far as is needed.

An action's answer is (action number, *arguments). A choice's answer is one of its options.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .dice import INCREMENT, MASK, MULTIPLIER, Dice
from .rules import Action, Data, Step

Answer = tuple[Any, ...]


def _passing(step: Step, data: Data, earlier: Answer) -> Iterator[Any]:
    allows = step.allows
    for candidate in step.candidates(data, *earlier):
        if allows is None or allows(data, *earlier, candidate):
            yield candidate


def _completions(steps: tuple[Step, ...], data: Data, earlier: Answer) -> Iterator[Answer]:
    if len(earlier) == len(steps):
        yield earlier
        return
    for candidate in _passing(steps[len(earlier)], data, earlier):
        yield from _completions(steps, data, (*earlier, candidate))


def answers(actions: Sequence[Action], data: Data) -> Iterator[Answer]:
    for action in actions:
        if action.allowed is None or action.allowed(data):
            for arguments in _completions(action.steps, data, ()):
                yield (action.number, *arguments)


def any_legal(actions: Sequence[Action], data: Data) -> bool:
    # An action without parameters, such as one that ends the phase, settles it most cheaply.
    for action in actions:
        if not action.steps and (action.allowed is None or action.allowed(data)):
            return True
    return any(answers([action for action in actions if action.steps], data))


def legal_actions(actions: Sequence[Action], data: Data) -> list[Action]:
    return [action for action in actions if any(answers((action,), data))]


def next_arguments(action: Action, data: Data, earlier: Answer) -> list[Any]:
    """What may follow `earlier` and still be completed."""
    return [
        candidate
        for candidate in _passing(action.steps[len(earlier)], data, earlier)
        if next(_completions(action.steps, data, (*earlier, candidate)), None) is not None
    ]


def is_legal(action: Action, data: Data, arguments: Answer) -> bool:
    """Whether these arguments, which may be the first few, pass every test that names only them."""
    if action.allowed is not None and not action.allowed(data):
        return False
    return all(
        arguments[at] in step.candidates(data, *arguments[:at])
        and (step.allows is None or step.allows(data, *arguments[: at + 1]))
        for at, step in enumerate(action.steps[: len(arguments)])
    )


def sample_arguments(steps: tuple[Step, ...], data: Data, earlier: Answer, dice: Dice) -> Answer | None:
    _, _, candidates, allows = steps[len(earlier)]
    is_last = len(earlier) + 1 == len(steps)
    pool = list(candidates(data, *earlier))
    size = len(pool)
    while size:
        dice.state = state = (dice.state * MULTIPLIER + INCREMENT) & MASK
        at = state * size >> 64
        arguments = (*earlier, pool[at])
        if allows is None or allows(data, *arguments):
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
        allowed = action.allowed
        if allowed is None or allowed(data):
            if not action.steps:
                return (action.number,)
            arguments = sample_arguments(action.steps, data, (), dice)
            if arguments is not None:
                return (action.number, *arguments)
        actions = actions[:at] + actions[at + 1 :]
    dice.state = before
    return None
