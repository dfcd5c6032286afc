"""An estimate, for a question too large to answer exactly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple

from scn_runtime.bots.base import some_of
from scn_runtime.bots.imagination import random_answer
from scn_runtime.decisions import decision_for
from scn_runtime.dice import Dice
from scn_runtime.steps import ActionStep, Choice, TableRoll

from .chains import Clock, TooLarge
from .exact import ENDLESS, Advice, needs_goal
from .problem import Line, Problem

LONGEST_LINE = 20_000
TRIES = 12  # random endings by which each option of a choice is judged
FIRST_TRIES = 200  # for a choice that every sample starts with
MOST_OPTIONS = 24


class Sample(NamedTuple):
    endings: Counter[Hashable]
    reached_goal: int
    has_choices: bool
    advice: tuple[Advice, ...]
    table_rolls: tuple[TableRoll, ...]


class _Sampler:
    def __init__(self, problem: Problem, seed: int, clock: Clock | None) -> None:
        self.problem, self.side, self.clock = problem, problem.side, clock
        self.dice, self.luck = Dice(seed), Dice(seed, 2)
        self.picks: dict[Hashable, Any] = {}
        self.advice: tuple[Advice, ...] = ()
        self.table_rolls: dict[TableRoll, None] = {}

    def play(self, dice: Dice, line: Line, thinks: bool) -> Line | None:
        problem = self.problem
        for _ in range(LONGEST_LINE):
            position, pending = line.position, line.position.pending
            if problem.is_end(position):
                return line
            if self.clock:
                self.clock.check()
            if isinstance(pending, TableRoll):
                self.table_rolls[pending] = None
            if thinks and isinstance(pending, ActionStep | Choice):
                answer = self._pick(line, pending)
            elif position is problem.start and problem.first_answers:
                answer = dice.pick(problem.first_answers)
            else:
                answer = random_answer(position, dice)
            line = problem.after(line, answer)
        return None

    def _pick(self, line: Line, pending: ActionStep | Choice) -> Any:
        problem, rules, key = self.problem, line.position.rules, line.position.key()
        if key in self.picks:
            return self.picks[key]
        answers = problem.answers(line.position)
        if len(answers) == 1:
            return answers[0]
        if problem.goal is None:
            raise needs_goal(rules, pending)
        chooser, is_first = rules.side_of(pending.actor), line.position is problem.start
        self.side = chooser if self.side is None else self.side
        answers, seed = some_of(answers, MOST_OPTIONS, self.luck), self.luck.below(2**48)
        tries = max(TRIES, FIRST_TRIES * 4 // len(answers)) if is_first else TRIES
        merits = []
        for answer in answers:
            start = problem.after(line, answer)
            ends = (self.play(Dice(seed + n), start, thinks=False) for n in range(tries))
            merits.append(
                (answer, sum(end is not None and problem.goal(end.position) for end in ends) / tries)
            )
        merits.sort(key=lambda merit: merit[1], reverse=chooser == self.side)
        if is_first:
            options = tuple((str(decision_for(rules, pending, answer)), merit) for answer, merit in merits)
            self.advice = (Advice((), None, rules.actors[pending.actor], options),)
        self.picks[key] = merits[0][0]
        return self.picks[key]


def sample(problem: Problem, count: int, seed: int, clock: Clock | None) -> Sample:
    """With a clock there may be fewer samples than `count`. Raises TooLarge if there is time for none."""
    sampler, endings, reached = _Sampler(problem, seed, clock), Counter[Hashable](), 0
    for _ in range(count):
        try:
            end = sampler.play(sampler.dice, Line(problem.start), thinks=not problem.at_random)
        except TooLarge:
            if endings:
                break
            raise
        endings[ENDLESS if end is None else problem.ending(end)] += 1
        reached += bool(end and problem.goal and problem.goal(end.position))
    return Sample(endings, reached, bool(sampler.picks), sampler.advice, tuple(sampler.table_rolls))
