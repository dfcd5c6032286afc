"""Follows every way that the compiled rules can go, merging equal positions."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from scn_runtime.decisions import decision_for
from scn_runtime.errors import UsageError
from scn_runtime.rules import Rules
from scn_runtime.steps import ActionStep, Chance, Choice, Draw, Pending, Roll, TableRoll

from .chains import Chain, Clock, Node, TooLarge
from .problem import Line, Problem, random_shares

ENDLESS = "(never ends)"
_ADDITIONS_A_SECOND = 4_000_000


class Advice(NamedTuple):
    """The first choice to be made, after one run of the dice."""

    after: tuple[str, ...]
    reached: Fraction | None
    chooser: str
    options: tuple[tuple[str, Fraction | float], ...]  # each with the chance of the goal, best first


class Solution(NamedTuple):
    endings: dict[Hashable, Fraction]
    chance: Fraction | None  # of the goal
    advice: tuple[Advice, ...]
    table_rolls: tuple[TableRoll, ...]
    states: int


def needs_goal(rules: Rules, pending: ActionStep | Choice) -> UsageError:
    place = pending.site.place if isinstance(pending, Choice) else rules.phases[pending.phase].place
    return UsageError(
        f"The odds depend on what {rules.actors[pending.actor]} chooses ({place}). "
        "Say what to aim for, as in --goal 'result >= 4', or add --random."
    )


def _told(rules: Rules, chance: Chance, answer: Any) -> str:
    if isinstance(chance, TableRoll):
        return f"{chance.table.name} {rules.show(chance.table.result, answer)}"
    is_count = isinstance(chance, Roll) and chance.site.counting is not None
    shown = rules.show("int" if is_count else chance.face_type, answer)
    return f"{chance.site.name or ('drawing' if isinstance(chance, Draw) else 'rolling')} {shown}"


class _Explorer:
    def __init__(self, problem: Problem, clock: Clock) -> None:
        self.problem, self.clock, self.side = problem, clock, problem.side
        self.rules = problem.start.rules
        self.nodes: list[Node] = []
        self.steps: dict[int, tuple[Pending, list[Any]]] = {}
        self.endings: dict[int, Hashable] = {}
        self.goals: set[int] = set()
        self.outcomes: dict[Chance, dict[Any, Fraction]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._queue = deque([Line(problem.start)])

    def explore(self) -> None:
        self._numbers["start"] = 0
        while self._queue:
            self.nodes.append(self._node(len(self.nodes), self._queue.popleft()))

    def _number(self, line: Line) -> int:
        self.clock.check()
        known = len(self._numbers)
        number = self._numbers.setdefault((line.position.key(), line.first_result), known)
        if number == known:
            self._queue.append(line)
        return number

    def _chances(self, chance: Chance) -> dict[Any, Fraction]:
        if chance not in self.outcomes:
            # Listing one roll's totals cannot be interrupted, so its cost is judged first.
            is_count = chance.site.counting is not None
            kinds = 2 if is_count else len(set(chance.faces))
            spread = 1 if is_count else min(max(chance.faces) - min(chance.faces), kinds**4)
            if chance.dice**2 * kinds * spread / 2 > _ADDITIONS_A_SECOND * self.clock.seconds:
                raise TooLarge(f"one roll has {chance.dice} dice")
            self.outcomes[chance] = chance.outcomes()
        return self.outcomes[chance]

    def _node(self, number: int, line: Line) -> Node:
        problem, position, pending = self.problem, line.position, line.position.pending
        if problem.is_end(position):
            self.endings[number] = problem.ending(line)
            if problem.goal and problem.goal(position):
                self.goals.add(number)
            return Node()
        chances: dict[Any, Fraction] = {}
        sign = 0
        if isinstance(pending, Chance):
            answers = list(chances := self._chances(pending))
        else:
            assert isinstance(pending, ActionStep | Choice)
            answers = problem.answers(position)
            if problem.at_random or len(answers) == 1:
                answers = list(chances := random_shares(answers, isinstance(pending, ActionStep)))
            elif problem.goal is None:
                raise needs_goal(self.rules, pending)
            else:
                chooser = self.rules.side_of(pending.actor)
                self.side = chooser if self.side is None else self.side
                sign = 1 if chooser == self.side else -1
        self.steps[number] = pending, answers
        children = [self._number(problem.after(line, answer)) for answer in answers]
        return Node(children, list(chances.values()), sign)

    def advice(self, chain: Chain, values: list[Fraction]) -> tuple[Advice, ...]:
        reached, found = chain.arrivals(stop_at_choices=True), []
        paths, queue = {0: tuple[str, ...]()}, deque([0])
        while queue:
            number = queue.popleft()
            if number not in self.steps:
                continue
            (pending, answers), (children, _, sign) = self.steps[number], self.nodes[number]
            if sign:
                assert isinstance(pending, ActionStep | Choice)
                # The policy's own pick leads, because in a loop an equally good one may never get out.
                taken = chain.policy.get(number, 0)
                order = sorted(
                    range(len(answers)), key=lambda at: (-sign * values[children[at]], at != taken)
                )
                options = tuple(
                    (str(decision_for(self.rules, pending, answers[at])), values[children[at]])
                    for at in order
                )
                found.append(
                    Advice(paths[number], reached[number], self.rules.actors[pending.actor], options)
                )
                continue
            for answer, child in zip(answers, children, strict=True):
                if child not in paths:
                    told = (_told(self.rules, pending, answer),) if isinstance(pending, Chance) else ()
                    paths[child] = paths[number] + told
                    queue.append(child)
        return tuple(found)


def solve(problem: Problem, seconds: float) -> Solution:
    """Raises TooLarge."""
    clock = Clock(seconds)
    explorer = _Explorer(problem, clock)
    explorer.explore()
    chain, chance, advice = Chain(explorer.nodes, clock), None, tuple[Advice, ...]()
    if problem.goal:
        values = chain.play_for(explorer.goals)
        chance = values[0]
        if any(node.sign for node in explorer.nodes):
            advice = explorer.advice(chain, values)
    endings: dict[Hashable, Fraction] = defaultdict(Fraction)
    for number, share in sorted(chain.arrivals().items()):
        endings[explorer.endings[number]] += share
    if lost := 1 - sum(endings.values(), Fraction(0)):
        endings[ENDLESS] = lost
    rolls = tuple(chance for chance in explorer.outcomes if isinstance(chance, TableRoll))
    return Solution(dict(endings), chance, advice, rolls, len(explorer.nodes))
