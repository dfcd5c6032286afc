"""The orders that the planner has settled on so far, and the position that they lead to."""

from __future__ import annotations

from typing import Any

from .. import survey
from ..dice import Dice, some_of
from ..engine import Answer, EnginePosition
from ..groups import Parts
from ..rules import Action
from ..steps import ActionStep, Choice
from ..subset import entry
from .deployment import Deployment, Mover
from .features import Features
from .forces import NOWHERE
from .judging import Judge
from .outlook import Outlook
from .portions import portions
from .theatre import Theatre

_IN_HAND = 0.6  # of the prospects that a battle uses up, which are not held against it
_LONGEST_PLAN = 4_000
HARMLESS = 0.02  # what the rules may take off an order, and still be said to agree with the outlook
NO_WAY = -1e18


class Memory:
    """What is kept from one decision of a phase to the next."""

    def __init__(self) -> None:
        self.marks: list[int] = []  # as in the outlook
        self.focus: int = NOWHERE
        self.defers: bool = False  # some action seems to do nothing at once
        self.is_known: bool = False  # whether any does
        self.closers: list[Any] = []  # the ending, where orders show their worth only after it


class Plan:
    def __init__(self) -> None:
        self.orders: list[Any] = []
        self.picks: list[Any] = []  # that follow at once, after the last order if there is one
        self.expects: list[int] = []  # for each: the signature of the position that it is for, or 0 for any


class Option:
    """One order, or several that belong together."""

    def __init__(self, answers: list[Answer], gain: float, hope: float) -> None:
        self.answers: list[Answer] = answers
        self.gain: float = gain
        self.rank: float = gain + hope  # with what it does to the attacks that remain
        self.subject: Subject | None = None


class Subject:
    """The first argument of some actions, such as a piece."""

    def __init__(self, value: Any, row: int, origin: int) -> None:
        self.value: Any = value
        self.row: int = row  # or -1
        self.origin: int = origin
        self.actions: list[Action] = []


@entry
def signature(position: EnginePosition) -> int:
    """Of where the pieces stand, and how strong they are."""
    found = 1
    for row in range(position.probe(survey.ROWS, 0, 0)):
        if at := position.probe(survey.STATE, row, 0) % survey.PLACES:
            found = (found * 1_000_003 + at + 7 * row + 9973 * position.probe(survey.DEFENSE, row, 0)) % (
                1 << 40
            ) + 1
    return found


def is_placing(theatre: Theatre, action: Action) -> bool:
    """Whether it takes a piece and a sector."""
    steps = action.steps
    return len(steps) == 2 and steps[0].type in theatre.first_rows and steps[1].type == theatre.sector_type


def marks_of(theatre: Theatre, position: EnginePosition) -> list[int]:
    """The rows' states in a phase of battles, where no piece is offered a move. Otherwise none."""
    is_fighting = len(position.actions) > 0 and not any(is_placing(theatre, one) for one in position.actions)
    rows = len(theatre.paces) if is_fighting and not theatre.shares_sectors else 0
    return [position.probe(survey.STATE, row, 0) for row in range(rows)]


class OrderBook:
    def __init__(
        self,
        worlds: list[EnginePosition],
        theatre: Theatre,
        weights: Features,
        memory: Memory,
        steps: int,
        seed: int,
    ) -> None:
        world, step = worlds[0], worlds[0].pending
        assert isinstance(step, ActionStep | Choice)
        if not memory.marks:
            memory.marks = marks_of(theatre, world)
        self.theatre: Theatre = theatre
        self.memory: Memory = memory
        self.steps: int = steps
        self.dice: Dice = Dice(seed)
        self.outlook: Outlook = Outlook(
            theatre, world, world.rules.side_of(step.actor), weights, memory.marks
        )
        is_plain = theatre.is_trusted or theatre.shares_sectors  # few dice matter, or far too many to list
        self.judge: Judge = Judge(
            self.outlook, worlds, weights, max(6, steps // (64 if is_plain else 11)), seed
        )
        self.judge.is_fighting = len(memory.marks) > 0
        self.plan: Plan = Plan()
        self._expected: int = 0
        self.is_over: bool = False  # no more can be planned
        self.takes_turns: bool = world.alternates
        self._now: list[float] = []  # the worth of doing nothing: by the outlook alone, and in full
        self._hope: float = 0.0
        self._prospects: float = 0.0
        self.fallback: Option | None = None  # the least bad, for when something must be done
        self.most: int = max(3, steps // 32)  # answers of one subject that are tried
        if self.judge.is_fighting:
            pieces = [one for one in self.outlook.pieces if one.is_mine and self.outlook.targets(one, one.at)]
            allocation = Deployment(self.outlook, [Mover(one) for one in pieces], self.dice)
            allocation.gang_up()
            allocation.sweep(True)

    @property
    def tip(self) -> EnginePosition:
        return self.judge.worlds[0]

    def option(self, answers: list[Answer], is_thorough: bool) -> Option:
        judge = self.judge
        while len(self._now) < 2:
            judge.is_thorough = len(self._now) == 1
            self._now.append(judge.worth([]))
            self._hope, self._prospects = judge.hope, judge.prospects
        judge.is_thorough, judge.focus = is_thorough, self._focus_of(answers[-1])
        gain = judge.worth(answers) - self._now[1 if is_thorough else 0]
        # An attack that is only ever in prospect brings nothing.
        is_attack = judge.has_rolled and not is_placing(self.theatre, self.tip.rules.actions[answers[-1][0]])
        if is_attack and not self.theatre.has_battle_phase:
            gain += _IN_HAND * max(0.0, self._prospects - judge.prospects)
        return Option(answers, gain, judge.hope - self._hope)

    def _focus_of(self, answer: Answer) -> int:
        found, steps = NOWHERE, self.tip.rules.actions[answer[0]].steps
        for at in range(len(steps)):
            if steps[at].type == self.theatre.sector_type:
                found = answer[at + 1]
        return found

    def completed(self, position: EnginePosition, action: Action, earlier: Answer, most: int) -> list[Answer]:
        if len(earlier) == len(action.steps):
            return [(action.number, *earlier)]
        step = action.steps[len(earlier)]
        if step.is_group:
            parts = position.offered(action, earlier)
            assert isinstance(parts, Parts)
            chosen = [
                one for one in portions(parts)[: max(most, 1)] if position.is_legal(action, (*earlier, one))
            ]
        else:
            following = position.next_arguments(action, earlier)
            chosen = some_of(following, most, self.dice) if len(following) > most else following
            if len(following) > most and step.type == self.theatre.number_type:
                chosen[0] = following[-1]
        share = max(most // max(len(chosen), 1), 4 if action.steps[-1].is_group else 1)
        return [
            answer for one in chosen for answer in self.completed(position, action, (*earlier, one), share)
        ]

    def subjects(self, actions: list[Action]) -> list[Subject]:
        tip, found, known = self.tip, list[Subject](), dict[tuple[str, Any], Subject]()
        for action in actions:
            if not tip.is_legal(action):
                continue
            if not action.steps or action.steps[0].is_group:
                found.append(Subject(None, -1, NOWHERE))
                found[-1].actions.append(action)
                continue
            kind = action.steps[0].type
            first = self.theatre.first_rows.get(kind, -1)
            for value in tip.first_arguments(action):
                if (kind, value) not in known:
                    origin: int = self.outlook.pieces[first + value].at if first >= 0 else NOWHERE
                    known[kind, value] = Subject(value, first + value if first >= 0 else -1, origin)
                    found.append(known[kind, value])
                known[kind, value].actions.append(action)
        return some_of(found, len(found), self.dice)

    def give(self, answer: Answer, goes_on: bool) -> None:
        """After one that rolls or asks, the plan goes on only if told to, by one way that things may go."""
        judge, plan = self.judge, self.plan
        plan.orders.append(answer)
        plan.expects.append(self._expected)
        self.memory.focus = judge.focus = self._focus_of(answer)
        worlds = [world.copy() for world in judge.worlds]
        for world in worlds:
            world.apply(answer)
        is_quiet = all(judge.is_open(world) for world in worlds)
        if not (is_quiet or goes_on) and judge.is_fighting and self.theatre.is_trusted:
            self._name_attackers(worlds[0].copy())
        if not is_quiet and goes_on:
            worlds = [judge.played(self.tip, answer)]
        self._expected = 0 if is_quiet or not goes_on else signature(worlds[0])
        self.is_over = self.takes_turns or len(plan.orders) > _LONGEST_PLAN
        self.is_over = self.is_over or not (is_quiet or (goes_on and judge.is_open(worlds[0])))
        self.forget()
        if not self.is_over:
            judge.move_on(worlds)

    def _name_attackers(self, position: EnginePosition) -> None:
        """As they were when the attack was judged."""
        asked = self.tip.pending
        assert isinstance(asked, ActionStep)
        while isinstance(step := position.pending, Choice) and step.actor == asked.actor:
            joining = self.judge.joining(step)
            if not joining:
                return
            self.plan.picks.append(joining[0])
            position.apply(joining[0])

    def forget(self) -> None:
        """What it knows of the position, since that or the way of judging it has changed."""
        self._now, self.fallback = [], None
