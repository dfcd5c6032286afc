"""The worth of one decision: its dice averaged and its follow-up picks made, up to the next action."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import Any, NamedTuple

from .. import menu, slots
from ..dice import Dice, mix
from ..position import Position
from ..steps import ActionStep, Chance, Choice
from .base import some_of
from .imagination import random_answer
from .judge import Judge

LONGEST_LINE = 400  # rolls and picks within one action
MOST_LISTED_DICE = 12  # the outcomes of more are sampled without being listed
MOST_GLANCES = 8


class Closer(NamedTuple):
    """The best way to end the phase. A decision that does not end it is judged as if this came next."""

    answer: menu.Answer
    gain: float
    is_played: bool  # otherwise its gain is simply added, which is far cheaper


class Lookahead:
    """`width` is how many ways a line may branch. Equal seeds give rival decisions the same luck."""

    def __init__(self, judge: Judge, start: Position) -> None:
        self.judge = judge
        self.was_sampled = False
        self._phase = start.pending, start.data[slots.TURN]
        self._outcomes: dict[Chance, list[tuple[Any, float]]] = {}

    def outcomes(self, chance: Chance, width: int, dice: Dice) -> list[tuple[Any, float]]:
        """All of them with their chances, or `width` of them spread evenly."""
        if chance.dice > MOST_LISTED_DICE:
            self.was_sampled = True
            throws = (tuple([dice.pick(chance.faces) for _ in range(chance.dice)]) for _ in range(width))
            return [(chance.value(thrown), 1 / width) for thrown in throws]
        if chance not in self._outcomes:
            self._outcomes[chance] = [(answer, float(share)) for answer, share in chance.outcomes().items()]
        listed = self._outcomes[chance]
        if len(listed) <= width:
            return listed
        self.was_sampled = True
        bounds, offset = list(accumulate(share for _, share in listed[:-1])), dice.below(1024) / 1024
        return [(listed[bisect_right(bounds, (at + offset) / width)][0], 1 / width) for at in range(width)]

    def after(
        self, position: Position, answer: Any, width: int, seed: int, closer: Closer | None = None
    ) -> float:
        return self.worth(self.judge.play(position.copy(), answer), width, seed, closer)

    def worth(self, position: Position, width: int, seed: int, closer: Closer | None = None) -> float:
        """Uses up the position."""
        judge, dice, bonus = self.judge, Dice(seed), 0.0
        for _ in range(LONGEST_LINE):
            pending = position.pending
            if isinstance(pending, Choice):
                options = self._follow_ups(position, pending, width, dice)
                if len(options) > 1:
                    scores = [
                        self.after(position, one, width // len(options), seed, closer) for one in options
                    ]
                    return max(scores) if self._is_mine(pending) else min(scores)
                answer = options[0]
            elif isinstance(pending, Chance):
                outcomes = self.outcomes(pending, width, dice)
                if len(outcomes) > 1:
                    narrower, total = width // len(outcomes), 0.0
                    for at, (one, share) in enumerate(outcomes):
                        total += share * self.after(position, one, narrower, mix(seed) + at, closer)
                    return total
                answer = outcomes[0][0]
            elif closer and (pending, position.data[slots.TURN]) == self._phase:
                is_open = self._is_legal(position, closer.answer)
                if not (is_open and closer.is_played):
                    bonus = closer.gain if is_open else min(0.0, closer.gain)
                    break
                answer, closer = closer.answer, None
            else:
                break
            judge.play(position, answer)
        if judge.advantage:
            return judge.worth(position) + bonus
        self.was_sampled |= position.pending is not None
        total = 0.0
        for at in range(width):
            total += judge.playout(position, Dice(seed, at + 2))
        return total / width

    def _is_mine(self, pending: ActionStep | Choice) -> bool:
        return self.judge.rules.side_of(pending.actor) == self.judge.side

    def _is_legal(self, position: Position, answer: menu.Answer) -> bool:
        try:
            return menu.is_legal(position.rules.actions[answer[0]], position.data, answer[1:])
        except self.judge.failures:
            return False

    def _follow_ups(self, position: Position, choice: Choice, width: int, dice: Dice) -> list[Any]:
        """The options worth following to the end of the action."""
        options, judge = choice.options, self.judge
        if None in options and isinstance(asked := self._phase[0], Choice) and asked.site == choice.site:
            return [None]  # several things are picked one at a time, each on its own merit
        if len(options) <= width and (judge.advantage or len(options) == 1):
            return list(options)
        self.was_sampled |= len(options) > MOST_GLANCES or not self._is_mine(choice)
        if not (judge.advantage and self._is_mine(choice)):
            return [random_answer(position, dice)]
        glanced = options if len(options) <= MOST_GLANCES else some_of(options, MOST_GLANCES, dice)
        return [max(glanced, key=lambda one: (judge.worth(judge.play(position.copy(), one)), one is None))]
