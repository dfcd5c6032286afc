"""Chooses the method: an exact answer if it can be had, else an estimate or bounds that hold the truth."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition

from ..statistics.intervals import Share
from . import endings
from .answer import Chance, Interval, Odds, as_number
from .budget import Budget, TooLarge
from .columns import assumed_cell, assumed_cells, describe_roll
from .exploring import explore
from .graph import End, Graph
from .listener import Listener
from .markov import ONE, arrivals
from .problem import CannotTell, Illegal, Problem
from .sampling import UNFINISHED, Dealer, Lottery, MetChoice, sample
from .solving import Solution, bounds, solve
from .starts import Start

SAMPLES = 20_000
MOST_ROLLS_TOLD = 6
WIDEST_BOUNDS = Fraction(1, 2)


class Effort(NamedTuple):
    seconds: float | None
    samples: int | None
    seed: int


def answer(problem: Problem, start: Start, effort: Effort) -> Odds:
    """Only a solution can say how best play goes, so it is sought even where samples are asked for."""
    must_solve = bool(start.graph.unexplained)
    if effort.samples and not must_solve:
        try:
            return _sampled(replace(problem), start, effort)  # a copy, so that luck does not pick the seeker
        except MetChoice:
            must_solve = True
    graph, budget = start.graph.copy(), Budget(effort.seconds)
    try:
        if start.dealt:
            raise TooLarge("the set-up can go too many ways")
        explore(problem, graph, start.worlds, budget)
        solution = solve(problem.rules, graph, start, budget)
    except TooLarge as error:
        reason = str(error)
    else:
        return _solved(problem, start, solution, graph.has_choices, effort)
    if graph.unexplained:
        raise CannotTell(start.doubt)
    if not (must_solve or graph.has_choices):
        try:
            return replace(_sampled(problem, start, effort), too_large=reason)
        except MetChoice:
            pass
    return _bounded(problem, start, graph, effort, reason)


def _solved(problem: Problem, start: Start, solution: Solution, has_choices: bool, effort: Effort) -> Odds:
    if not solution.ends:
        raise _illegal(problem)
    if effort.samples:
        draw, dice = Lottery(solution.ends), Dice(effort.seed)
        odds = _estimate(problem, start, Counter(draw(dice) for _ in range(effort.samples)))
    else:
        chances: dict[Hashable, Fraction] = defaultdict(Fraction)
        for end, chance in solution.ends.items():
            chances[end.ending] += chance
        odds = replace(_odds(problem, start, chances), chance=solution.chance if problem.goal else None)
    return replace(odds, advice=solution.advice, has_choices=has_choices)


def _bounded(problem: Problem, start: Start, graph: Graph, effort: Effort, reason: str) -> Odds:
    low, high = bounds(problem.rules, graph, start, Budget(effort.seconds)) if graph.nodes else (0, 1)
    if high - low > WIDEST_BOUNDS:
        raise CannotTell(
            f"This is too large to work out best play for: {reason}. Allow more with --seconds, "
            "or add --random for the odds with random choices. For whole games, try `scn simulate`."
        )
    chance = Interval(float((low + high) / 2), float(low), float(high))
    return replace(_odds(problem, start, {}), chance=chance, has_choices=True, too_large=reason)


def _worlds(start: Start, effort: Effort) -> Dealer | Lottery[EnginePosition]:
    if start.dealt:
        return start.dealt
    try:
        reached = arrivals({0: ONE}, start.graph.chance_flow, Budget(effort.seconds))
    except TooLarge as error:
        raise CannotTell(f"This is too large to answer: {error}. Allow more with --seconds.") from None
    return Lottery({start.worlds[one]: chance for one, chance in reached.items() if one in start.worlds})


def _sampled(problem: Problem, start: Start, effort: Effort) -> Odds:
    budget = None if effort.samples else Budget(effort.seconds and max(effort.seconds, 1), share=3 / 4)
    ends = sample(problem, _worlds(start, effort), effort.samples or SAMPLES, Dice(effort.seed), budget)
    if not ends:
        raise _illegal(problem)
    return _estimate(problem, start, ends)


def _illegal(problem: Problem) -> Illegal:
    first, *others = problem.refusals
    return Illegal(f"`{problem.decision}` is not legal." if others and problem.decision else first)


def _estimate(problem: Problem, start: Start, ends: Counter[End]) -> Odds:
    total, counts = ends.total(), Counter[Hashable]()
    for end, count in ends.items():
        counts[end.ending] += count

    def interval(count: int, unknown: int = ends[UNFINISHED]) -> Interval:
        """A sample that was cut short might have ended in any way."""
        return Interval(count / total, Share(count, total).low, Share(count + unknown, total).high)

    chances = {ending: interval(count) for ending, count in counts.items() if ending != UNFINISHED.ending}
    if UNFINISHED in ends:
        chances[UNFINISHED.ending] = interval(ends[UNFINISHED], 0)
    reached = interval(sum(count for end, count in ends.items() if end.reaches_goal))
    return replace(_odds(problem, start, chances), chance=reached if problem.goal else None, samples=total)


def _odds(problem: Problem, start: Start, chances: Mapping[Hashable, Chance]) -> Odds:
    labels, heard = endings.labelled(chances), problem.listener or Listener(problem.rules)
    columns = [
        describe_roll(problem.rules, roll.table, roll.arguments, roll.shift, roll.drm)
        for roll in problem.table_rolls
    ]
    columns += [describe_roll(problem.rules, one.table, one.arguments, one.shift) for one in heard.lookups]
    told = list(dict.fromkeys(filter(None, columns)))
    assumed = {
        cell for r in problem.table_rolls for cell in assumed_cells(r.table, r.arguments, r.shift, r.drm)
    }
    assumed |= {cell for lookup in heard.lookups if (cell := assumed_cell(*lookup))}
    numbers = [
        (e.value, chance) for e, chance in chances.items() if isinstance(e, endings.Result) and e.is_number
    ]
    is_numeric = 0 < len(numbers) == len(chances)
    mean = sum(
        Fraction(n) * (chance if isinstance(chance, Fraction) else as_number(chance)) for n, chance in numbers
    )
    partly = ["It is not always legal. These are the odds when it is."] * bool(problem.refusals)
    partly += ["Best play here takes only the cheapest route for each move."] * problem.offers_routes
    partly += ["This is the worst case, in which the others have guessed the order."] * problem.is_foreseen
    return Odds(
        "",
        {label: chances[ending] for ending, label in labels.items()},
        is_numeric,
        mean if is_numeric else None,
        {label: e.changes for e, label in labels.items() if isinstance(e, endings.Effects)},
        (*start.notes, *partly, *heard.modifiers(), *(told if len(told) <= MOST_ROLLS_TOLD else ())),
        tuple(sorted(assumed)),
        {label: e.consequences for e, label in labels.items() if isinstance(e, endings.Effects)},
    )
