"""A decision together with the picks that follow it before any dice, such as which units join an attack."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from ..engine import EnginePosition
from ..group_menu import first_trials
from ..groups import Parts
from ..rules import Site
from ..steps import ActionStep, Choice, Pending
from .evaluation import Evaluator

MOST_SINGLES = 8
MOST_PICKS = 12


class Plan(NamedTuple):
    answer: Any
    picks: tuple[tuple[Site, Any], ...] = ()


class Line:
    """A plan, with the position that it leads to."""

    def __init__(self, plan: Plan, position: EnginePosition) -> None:
        self.plan, self.position = plan, position


def carried_out(evaluator: Evaluator, world: EnginePosition, plan: Plan) -> EnginePosition:
    """A copy after the plan. In a world other than the one that it was made in, it may be cut short."""
    position = evaluator.play(world.copy(), plan.answer)
    for site, option in plan.picks:
        if not offers(position.pending, site, option):
            break
        evaluator.play(position, option)
    return position


def options_of(choice: Choice) -> tuple[Any, ...]:
    """Of the parts of a group, a few that are far apart."""
    offered = choice.options
    return first_trials(offered, MOST_SINGLES) if isinstance(offered, Parts) else offered


def offers(pending: Pending | None, site: Site, option: Any) -> bool:
    return isinstance(pending, Choice) and pending.site is site and option in pending.options


class Planner:
    """Gives only one plan for each position."""

    def __init__(self, evaluator: Evaluator, world: EnginePosition) -> None:
        assert isinstance(world.pending, ActionStep | Choice)
        self._evaluator, self._world, self._actor = evaluator, world, world.pending.actor

    def lines(self, answers: list[Any], most: int) -> list[Line]:
        """Every way to go on, if that adds under `most`. Otherwise the first steps and the furthest."""
        starts = [Line(Plan(one), self._evaluator.play(self._world.copy(), one)) for one in answers]
        if not any(self._choice(start) for start in starts):
            return starts
        whole, seen, limit = list[Line](), set[Hashable](), len(starts) + most
        for start in starts:
            if self._add_ends(start, seen, whole, limit):
                break
        else:
            return whole
        choice = self._choice(starts[0])
        if len(starts) == 1 and choice and len(options_of(choice)) <= MOST_SINGLES:
            starts = [self._after(starts[0], choice, option) for option in choice.options]
        return starts + self._with_everything(starts[0])

    def _choice(self, line: Line) -> Choice | None:
        pending = line.position.pending
        if not isinstance(pending, Choice) or isinstance(pending.options, Parts):  # a part is judged alone
            return None
        return pending if pending.actor == self._actor else None

    def _after(self, line: Line, choice: Choice, option: Any) -> Line:
        longer = Plan(line.plan.answer, (*line.plan.picks, (choice.site, option)))
        return Line(longer, self._evaluator.play(line.position.copy(), option))

    def _add_ends(self, line: Line, seen: set[Hashable], ends: list[Line], limit: int) -> bool:
        """Whether they have come to the limit."""
        if line.plan.picks:
            key = line.position.key()
            if key in seen:
                line.position.discard()
                return False
            seen.add(key)
        choice = self._choice(line)
        if choice is None or len(line.plan.picks) == MOST_PICKS:
            ends.append(line)
            return len(ends) == limit
        return any(
            self._add_ends(self._after(line, choice, one), seen, ends, limit) for one in choice.options
        )

    def _with_everything(self, line: Line) -> list[Line]:
        """Where any number may be picked, all of them may do what no one of them does alone."""
        choice = first = self._choice(line)
        if first is None or None not in first.options:
            return []
        for _ in first.options:
            if choice is None or choice.site is not first.site:
                break
            line = self._after(line, choice, next((one for one in choice.options if one is not None), None))
            choice = self._choice(line)
        return [line]
