"""A decision together with the picks that follow it before any dice, such as which units join an attack."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..position import Position
from ..rules import Site
from ..steps import ActionStep, Choice
from .judge import Judge

MOST_SINGLES = 8
MOST_PICKS = 12


class Plan(NamedTuple):
    answer: Any
    picks: tuple[tuple[Site, Any], ...] = ()


def carried_out(judge: Judge, world: Position, plan: Plan) -> Position:
    """A copy after the plan. In a world other than the one that it was made in, it may be cut short."""
    position = judge.play(world.copy(), plan.answer)
    for site, option in plan.picks:
        if not offers(position.pending, site, option):
            break
        judge.play(position, option)
    return position


def offers(pending: object, site: Site, option: Any) -> bool:
    return isinstance(pending, Choice) and pending.site is site and option in pending.options


class Planner:
    """Gives each plan with the position that it leads to, and only one plan for each position."""

    def __init__(self, judge: Judge, world: Position) -> None:
        assert isinstance(world.pending, ActionStep | Choice)
        self._judge, self._world, self._actor = judge, world, world.pending.actor

    def plans(self, answers: list[Any], most: int) -> list[tuple[Plan, Position]]:
        """Every way to go on, if that adds under `most`. Otherwise the first steps and the furthest."""
        starts = [(Plan(answer), self._judge.play(self._world.copy(), answer)) for answer in answers]
        if not any(self._choice(position) for _, position in starts):
            return starts
        seen: set[Hashable] = set()
        ends = (end for start in starts for end in self._ends(*start, seen))
        whole = list(islice(ends, len(starts) + most))
        if len(whole) < len(starts) + most:
            return whole
        choice = self._choice(starts[0][1])
        if len(starts) == 1 and choice and len(choice.options) <= MOST_SINGLES:
            starts = [self._after(*starts[0], choice, option) for option in choice.options]
        return starts + self._with_everything(*starts[0])

    def _choice(self, position: Position) -> Choice | None:
        pending = position.pending
        return pending if isinstance(pending, Choice) and pending.actor == self._actor else None

    def _after(self, plan: Plan, position: Position, choice: Choice, option: Any) -> tuple[Plan, Position]:
        longer = Plan(plan.answer, (*plan.picks, (choice.site, option)))
        return longer, self._judge.play(position.copy(), option)

    def _ends(self, plan: Plan, position: Position, seen: set[Hashable]) -> Iterator[tuple[Plan, Position]]:
        if plan.picks:
            known = len(seen)
            seen.add(position.key())
            if len(seen) == known:
                return
        choice = self._choice(position)
        if choice is None or len(plan.picks) == MOST_PICKS:
            yield plan, position
            return
        for option in choice.options:
            yield from self._ends(*self._after(plan, position, choice, option), seen)

    def _with_everything(self, plan: Plan, position: Position) -> list[tuple[Plan, Position]]:
        """Where any number may be picked, all of them may do what no one of them does alone."""
        choice = first = self._choice(position)
        if first is None or None not in first.options:
            return []
        for _ in first.options:
            if choice is None or choice.site is not first.site:
                break
            wanted = next((option for option in choice.options if option is not None), None)
            plan, position = self._after(plan, position, choice, wanted)
            choice = self._choice(position)
        return [(plan, position)]
