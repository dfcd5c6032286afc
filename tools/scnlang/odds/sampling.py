"""An estimate, for a question too large to answer exactly. No sample can show what best play would do.

The first samples are played one by one, with the listener that finds the modifiers for the notes. The rest
are played in batches, on the fast engine once it is ready. Both ways throw the same dice for the same work.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Generic, TypeVar

from scn_runtime import support
from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition, as_type
from scn_runtime.steps import ActionStep, Chance, Choice, Handover, Returned

from .budget import Budget, step_cost
from .graph import End
from .labels import value_label
from .lines import (
    AT_A_CHOICE,
    CUT_SHORT,
    LONGEST_LINE,
    TICKET_BITS,
    Batch,
    Last,
    Manner,
    is_forced,
    play_lines,
)
from .problem import Line, Problem

T = TypeVar("T")
Dealer = Callable[[Dice, Budget], EnginePosition]
FEWEST_SAMPLES = 5
HEARD_WORK = 200_000
UNFINISHED = End(f"(not over after {LONGEST_LINE:,} steps)")
_BATCH_WORK = 200_000
_MOST_BATCHED_WORLDS = 2_000
_LONG_LINE = 40  # steps, which repay taking a world to the fast engine for one sample


class MetChoice(Exception):
    """Somebody has a real choice."""


class Lottery(Generic[T]):
    """Draws a key, in proportion to its chance."""

    def __init__(self, chances: Mapping[T, Fraction]) -> None:
        self.keys, totals = list(chances), list(accumulate(chances.values()))
        self.tickets = [int(total / totals[-1] * (1 << TICKET_BITS)) for total in totals]

    def __call__(self, dice: Dice) -> T:
        return self.keys[bisect_right(self.tickets, dice.below(1 << TICKET_BITS))]


def _play(problem: Problem, line: Line, dice: Dice, budget: Budget, cost: int) -> End:
    for _ in range(LONGEST_LINE):
        if problem.is_end(line):
            return problem.end(line)
        position = line.position
        if isinstance(position.pending, Chance):
            budget.count(position.pending.dice / 2)
        elif not (problem.at_random or line.only or is_forced(position)):
            problem.chooser(line)
            raise MetChoice
        budget.count(cost)
        line = problem.after(line, line.only[0] if line.only else position.random_answer(dice))
    return UNFINISHED


def _can_be_batched(problem: Problem, worlds: list[EnginePosition]) -> bool:
    """Not where a rule reads a table with a roll of its own, since only a listener hears of that cell."""
    names = problem.rules.set_up.__globals__
    is_heard = problem.listener is not None and any(one is support.told_cell for one in names.values())
    has_orders = any(one.draft or isinstance(one.pending, Handover) for one in worlds)
    return not (is_heard or has_orders) and len(worlds) <= _MOST_BATCHED_WORLDS


class _Batches:
    def __init__(self, problem: Problem, worlds: list[EnginePosition], tickets: list[int]) -> None:
        self._problem, self._tickets = problem, tickets
        begun = list(map(problem.begin, worlds))
        self._lines = [line for line in begun if line]
        numbers = iter(range(len(begun)))
        self._starts = [next(numbers) if line else -1 for line in begun]
        self._positions = [line.position for line in self._lines]
        stops = ActionStep in problem.stops_at, Choice in problem.stops_at
        is_opening = any(line.is_opening for line in self._lines)
        self._manner = Manner(
            step_cost(problem.rules), problem.at_random, is_opening, *stops, problem.by_result
        )
        self._ends: dict[Hashable, End] = {}

    def _end(self, batch: Batch, last: Last) -> End:
        problem, position, first_result = self._problem, last.position, None
        if problem.tells_changes and last.table >= 0:
            type = batch.table_rolls[last.table].table.result
            first_result = value_label(problem.rules, type, as_type(type, last.result))
        line = Line(position, self._lines[last.start].origin, first_result)
        if last.how == AT_A_CHOICE:
            problem.chooser(line)
            raise MetChoice
        if last.how == CUT_SHORT:
            return UNFINISHED
        key = last.start, first_result, position.result if problem.by_result else position.key()
        if key not in self._ends:
            if isinstance(returned := position.pending, Returned) and problem.call:
                position.pending = returned._replace(
                    value=as_type(problem.call.procedure.type or "", returned.value)
                )
            if len(self._ends) > _MOST_BATCHED_WORLDS:
                self._ends.clear()
            self._ends[key] = problem.end(line)
        return self._ends[key]

    def play(self, ends: Counter[End], most: int, dice: Dice, budget: Budget, is_limited: bool) -> int:
        """Gives how many lines it drew."""
        self._positions = [one.accelerated() for one in self._positions]
        work = min(_BATCH_WORK, budget.left) if is_limited else _BATCH_WORK
        answers = [line.only for line in self._lines]
        batch = play_lines(
            self._positions, answers, self._tickets, self._starts, self._manner, most, int(2 * work), dice
        )
        budget.count(batch.work / 2)
        self._problem.table_rolls |= dict.fromkeys(batch.table_rolls)
        for last in batch.lasts:
            ends[self._end(batch, last)] += last.count
        return batch.lines


def sample(
    problem: Problem, worlds: Dealer | Lottery[EnginePosition], count: int, dice: Dice, budget: Budget | None
) -> Counter[End]:
    """With a budget there may be fewer than `count`. Raises MetChoice."""
    ends, cost, meter, done = Counter[End](), step_cost(problem.rules), budget or Budget(), 0
    steps, played = 0.0, 0  # one by one
    can_batch, batches = isinstance(worlds, Lottery) and _can_be_batched(problem, worlds.keys), None
    # A sample is never dropped half way, which would favour the short ones.
    while done < count and not (budget and budget.is_spent and done >= FEWEST_SAMPLES):
        is_unheard = done >= FEWEST_SAMPLES and meter.counted > HEARD_WORK * bool(problem.listener)
        if is_unheard and can_batch and isinstance(worlds, Lottery):
            batches = batches or _Batches(problem, worlds.keys, worlds.tickets)
            done += batches.play(ends, count - done, dice, meter, budget is not None)
            continue
        world, done = worlds(dice) if isinstance(worlds, Lottery) else worlds(dice, meter), done + 1
        if is_unheard and steps > _LONG_LINE * played and _can_be_batched(problem, [world]):
            _Batches(problem, [world], []).play(ends, 1, dice, meter, False)
            continue
        meter.count(cost)
        began = meter.counted
        if line := problem.begin(world):
            ends[_play(problem, line, dice, meter, cost)] += 1
        steps, played = steps + (meter.counted - began) / cost, played + 1
    return ends
