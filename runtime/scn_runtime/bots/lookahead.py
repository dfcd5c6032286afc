"""The worth of one decision: its dice averaged and its follow-up picks made, up to the next action."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any, NamedTuple

from ..dice import Dice, mix, some_of
from ..engine import Answer, EnginePosition
from ..rules import Site
from ..steps import ActionStep, Chance, Choice
from .chances import outcomes_in
from .evaluation import Evaluator
from .plans import options_of

LONGEST_LINE = 400  # rolls and picks within one action
MOST_LISTED_DICE = 12  # the outcomes of more are sampled without being listed
MOST_GLANCES = 8
MOST_WIDE_PICKS = 3  # among more options than can be glanced at; a longer run of them is judged unfinished


class Closer(NamedTuple):
    """The best way to end the phase. A decision that does not end it is judged as if this came next."""

    answer: Answer
    gain: float
    is_played: bool  # otherwise its gain is simply added, which is far cheaper


class Luck(NamedTuple):
    """One of several lines that share out each roll evenly: over six lines, every die shows every face.

    Equal seeds give rival decisions the same luck.
    """

    seed: int
    line: int = 0
    lines: int = 1
    rolls: int = 0  # made so far

    def branch(self, at: int, branches: int) -> Luck:
        return Luck(self.seed, self.line * branches + at, self.lines * branches, self.rolls + 1)

    def dice(self, stream: int = 0) -> Dice:
        return Dice(mix(self.seed) + self.line, stream + (self.rolls << 20))


class Lookahead:
    """`width` is how many ways a line may branch."""

    def __init__(self, evaluator: Evaluator, worlds: list[EnginePosition]) -> None:
        self._drafts = {world.draft for world in worlds if world.draft is not None}
        self.evaluator = evaluator
        self.was_sampled = False
        self._pending, self._turn = worlds[0].pending, worlds[0].turn
        self._deals: dict[tuple[int, int, int], list[float]] = {}

    def outcomes(self, position: EnginePosition, width: int, luck: Luck) -> list[tuple[Any, float]]:
        """Of its chance step: all of them with their chances, or `width` of them spread evenly."""
        chance = position.pending
        assert isinstance(chance, Chance)
        if chance.dice > MOST_LISTED_DICE:
            self.was_sampled, dice = True, luck.dice()
            return [(position.random_answer(dice), 1 / width) for _ in range(width)]
        known = outcomes_in(chance)
        if len(known.listed) <= width:
            return known.listed
        self.was_sampled, offset = True, self._fraction(luck)
        places = [bisect_right(known.bounds, (at + offset) / width) for at in range(width)]
        return [(known.listed[place][0], 1 / width) for place in places]

    def _fraction(self, luck: Luck) -> float:
        """From 0 to 1. Each line gets its own part of that range, dealt afresh for each roll."""
        seed, line, lines, rolls = luck
        if (deal := self._deals.get((seed, lines, rolls))) is None:
            dice = Dice(seed, rolls)
            offset = dice.below(1024) / 1024
            deal = [(part + offset) / lines for part in some_of(range(lines), lines, dice)]
            self._deals[seed, lines, rolls] = deal
        return deal[line]

    def worth(
        self,
        position: EnginePosition,
        width: int,
        luck: Luck,
        closer: Closer | None = None,
        picked_at: Site | None = None,
    ) -> float:
        """Uses up the position. `picked_at` is where the pick that led to it was made."""
        found = self._worth(position, width, luck, closer, picked_at)
        position.discard()
        return found

    def _worth(
        self, position: EnginePosition, width: int, luck: Luck, closer: Closer | None, picked_at: Site | None
    ) -> float:
        evaluator, bonus, wide_picks = self.evaluator, 0.0, 0
        for _ in range(LONGEST_LINE):
            pending = position.pending
            if isinstance(pending, Choice):
                wide_picks += self._is_mine(pending) and len(options_of(pending)) > MOST_GLANCES
                if evaluator.has_heuristic and wide_picks > MOST_WIDE_PICKS:
                    break
                # Of several things that may be picked, each is judged on its own merit.
                is_enough = pending.site is picked_at and None in pending.options
                options: list[Any] = [None] if is_enough else self._follow_ups(position, pending, width, luck)
                picked_at = pending.site
                if len(options) > 1:
                    narrower = width // len(options)
                    scores = [
                        self.worth(evaluator.play(position.copy(), one), narrower, luck, closer, picked_at)
                        for one in options
                    ]
                    return max(scores) if self._is_mine(pending) else min(scores)
                answer = options[0]
            elif isinstance(pending, Chance):
                outcomes, picked_at = self.outcomes(position, width, luck), None
                if len(outcomes) > 1:
                    narrower, total = width // len(outcomes), 0.0
                    for at, (one, share) in enumerate(outcomes):
                        after = evaluator.play(position.copy(), one)
                        total += share * self.worth(after, narrower, luck.branch(at, len(outcomes)), closer)
                    return total
                answer, luck = outcomes[0][0], luck.branch(0, 1)
            elif self._drafts and evaluator.has_heuristic and pending and position.draft in self._drafts:
                # An order is worth what comes of it, once all the orders are carried out.
                answer = closer.answer if closer and self._is_legal(position, closer.answer) else None
                closer = None
            elif closer and pending == self._pending and position.turn == self._turn:
                is_open = self._is_legal(position, closer.answer)
                if not (is_open and closer.is_played):
                    bonus = closer.gain if is_open else min(0.0, closer.gain)
                    break
                answer, closer = closer.answer, None
            else:
                break
            evaluator.play(position, answer)
        if evaluator.has_heuristic:
            return evaluator.worth(position) + bonus
        self.was_sampled |= position.pending is not None
        total = 0.0
        for at in range(width):
            total += evaluator.playout(position, luck.dice(at + 1))
        return total / width

    def _is_mine(self, pending: ActionStep | Choice) -> bool:
        return self.evaluator.rules.side_of(pending.actor) in self.evaluator.allies

    def _is_legal(self, position: EnginePosition, answer: Answer) -> bool:
        try:
            return position.is_legal(position.rules.actions[answer[0]], answer[1:])
        except self.evaluator.failures:
            return False

    def _follow_ups(self, position: EnginePosition, choice: Choice, width: int, luck: Luck) -> list[Any]:
        """The options worth following to the end of the action."""
        options, evaluator = options_of(choice), self.evaluator
        if len(options) <= width and (evaluator.has_heuristic or len(options) == 1):
            return list(options)
        self.was_sampled |= len(options) > MOST_GLANCES or not self._is_mine(choice)
        if not (evaluator.has_heuristic and self._is_mine(choice)):
            return [position.random_answer(luck.dice(len(options) << 10))]
        glanced = (
            list(options) if len(options) <= MOST_GLANCES else some_of(options, MOST_GLANCES, luck.dice())
        )
        return [max(glanced, key=lambda one: (self._glance(position, one), one is None))]

    def _glance(self, position: EnginePosition, option: Any) -> float:
        after = self.evaluator.play(position.copy(), option)
        found = self.evaluator.worth(after)
        after.discard()
        return found
