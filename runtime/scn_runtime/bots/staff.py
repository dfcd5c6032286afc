"""Keeps a plan from one decision to the next. With a large budget, it picks among several by the reply."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from itertools import islice
from typing import Any

from .. import limits
from ..dice import Dice
from ..engine import EnginePosition, Menu
from ..groups import Parts
from ..steps import ActionStep, Choice, TableRoll
from ..subset import entry, total
from .evaluation import verdict
from .features import Features
from .judging import Judge
from .order_book import Memory, Plan, signature
from .orders import planned
from .outlook import Outlook
from .theatre import Theatre

_USUAL_STEPS = 400
STEPS_TO_A_PLAN = 400  # beyond those, for each plan that is compared by the enemy's reply
MOST_PLANS = 32
_WIDEST = 3_200  # steps of one plan
_WIN = 2.0  # armies
MOST_WORLDS = 6
REPLY_STEPS = 100
LONGEST_REPLY = 2_000
LONGEST_PHASE = 300  # plans, after which a phase's actions are taken to be endless
# Rival plans are drawn up with these weights changed at random.
_TEMPER = ("goals", "haste", "presence", "advance", "approach", "screen", "safety", "guard")
_FACTORS = (0.3, 1.0, 3.0)

Worlds = Callable[[], list[EnginePosition]]


@entry
def standing(position: EnginePosition, theatre: Theatre, side: int, weights: Features) -> float:
    """The worth of a position, in pieces."""
    judge = Judge(Outlook(theatre, position, side, weights, []), [position], weights, 1, 0)
    return judge.outlook.worth() + judge.by_rules(position)


@entry
def _luck(position: EnginePosition, theatre: Theatre, side: int, weights: Features, result: Any) -> float:
    return Judge(Outlook(theatre, position, side, weights, []), [position], weights, 1, 0).luck(result)


def _is_legal(menu: Menu, answer: Any) -> bool:
    if isinstance(menu.pending, Choice):
        return answer in menu.pending.options
    action = menu.rules.actions[answer[0]]
    return action in menu.actions and menu.is_legal(action, answer[1:])


class Staff:
    """Decides for one player in a real game or an imagined one, and keeps its plan between decisions."""

    def __init__(self, theatre: Theatre, team: Mapping[int, Features], steps: int, dice: Dice) -> None:
        self._theatre, self._team, self._steps, self._dice = theatre, team, steps, dice
        self._phase: Hashable = None
        self._picks: list[Any] = []
        self._step: Hashable = None  # the last at which it was to act
        self._memory, self._plan, self._plans = Memory(), Plan(), 0

    def answer(self, menu: Menu, turn: int, worlds: Worlds) -> tuple[Any, ...]:
        """It alone, or nothing if no plan fits the menu."""
        phase = (turn, menu.pending if isinstance(menu.pending, ActionStep) else self._step)
        if phase != self._phase:
            self._step, self._picks = phase[1], []
            self._phase, self._memory, self._plan, self._plans = phase, Memory(), Plan(), 0
        if isinstance(menu.pending, Choice):
            if not (self._picks and _is_legal(menu, self._picks[0])):
                options = list(islice(menu.answers(), 2))
                self._picks = options if len(options) == 1 else self._drawn_up(worlds()).picks
            if not (self._picks and _is_legal(menu, self._picks[0])):
                return ()
            pick, offered = self._picks.pop(0), menu.pending.options
            return (pick if isinstance(offered, Parts) else offered[offered.index(pick)],)
        if not self._is_sound(menu, worlds):
            self._plans += 1
            if self._plans > LONGEST_PHASE + len(self._theatre.paces):
                endings = tuple(one for one in menu.actions if one.ends_phase)
                return (menu.random_action(endings, self._dice) or menu.random_answer(self._dice),)
            self._plan = self._drawn_up(worlds())
            if not (self._plan.orders and _is_legal(menu, self._plan.orders[0])):
                return ()
        self._plan.expects.pop(0)
        answer = self._plan.orders.pop(0)
        self._picks = [] if self._plan.orders else self._plan.picks.copy()
        if menu.rules.actions[answer[0]].ends_phase:
            self._phase = None
        return (answer,)

    def _is_sound(self, menu: Menu, worlds: Worlds) -> bool:
        plan = self._plan
        if not (plan.orders and _is_legal(menu, plan.orders[0])):
            return False
        return not plan.expects[0] or [signature(one) for one in worlds()[:1]] == plan.expects[:1]

    def _planned(self, worlds: list[EnginePosition], weights: Features) -> Plan:
        plan = planned(
            worlds, self._theatre, weights, self._memory, min(self._steps, _WIDEST), self._dice.below(1 << 40)
        )
        plan.orders = list(map(worlds[0].as_offered, plan.orders))
        return plan

    def _drawn_up(self, worlds: list[EnginePosition]) -> Plan:
        if not worlds:
            return Plan()
        step, theatre = worlds[0].pending, self._theatre
        assert isinstance(step, ActionStep | Choice)
        side = theatre.rules.side_of(step.actor)
        worlds, weights = worlds[: 1 if worlds[0].draft is None else MOST_WORLDS], self._team[side]
        plan = self._planned(worlds, weights)
        count = min(MOST_PLANS, (self._steps - _USUAL_STEPS) // STEPS_TO_A_PLAN + 1)
        if count < 2 or self._plans > 1 or len(plan.orders) < 2 or worlds[0].draft is not None:
            return plan
        plans = {frozenset(plan.orders): plan}
        for _ in range(1, count):
            changes = {name: getattr(weights, name) * self._dice.pick(_FACTORS) for name in _TEMPER}
            other = self._planned(worlds, weights._replace(**changes))
            plans.setdefault(frozenset(other.orders), other)
        return self._best_by_reply(worlds[0], list(plans.values()))

    def _best_by_reply(self, world: EnginePosition, plans: list[Plan]) -> Plan:
        """The better half is tried again with fresh dice, until one is left."""
        worths, samples = dict.fromkeys(plans, 0), max(2, len(plans) // 2)
        while len(plans) > 1:
            for seed in [self._dice.below(1 << 40) for _ in range(samples)]:
                for plan in plans:
                    worths[plan] += self._after_the_reply(world, plan, seed)
            plans = sorted(plans, key=lambda one: -worths[one])[: (len(plans) + 1) // 2]
        return plans[0]

    def _after_the_reply(self, world: EnginePosition, plan: Plan, seed: int) -> int:
        """Hasty planners play every side until this phase comes again.

        The luck of each battle is taken off, or it would drown the difference between plans.
        """
        theatre, step, position = self._theatre, world.pending, world.copy()
        assert isinstance(step, ActionStep)
        staffs = [
            Staff(theatre, self._team, REPLY_STEPS, Dice(seed, at)) for at in range(len(theatre.rules.actors))
        ]
        own = staffs[step.actor]
        own._phase, own._plan.orders, own._plan.expects = (
            (world.turn, step),
            plan.orders.copy(),
            plan.expects.copy(),
        )
        side, lucks = theatre.rules.side_of(step.actor), list[float]()
        weights = self._team[side]._replace(advance=0.0, approach=0.0, daring=0.0, screen=0.0)

        def note(rolling: EnginePosition, result: Any) -> None:
            lucks.append(_luck(rolling, theatre, side, weights._replace(prospects=0.0), result))

        position = play_on(position, staffs, Dice(seed), LONGEST_REPLY, (step, world.turn + 1), note)
        worth = standing(position, theatre, side, weights) + _WIN * theatre.army * verdict(position, side)
        return int(1000 * (worth - total(lucks)))


def play_on(
    position: EnginePosition,
    staffs: list[Staff],
    dice: Dice,
    most: int = limits.DECISIONS,
    until: tuple[ActionStep, int] | None = None,
    on_result: Callable[[EnginePosition, Any], None] | None = None,
) -> EnginePosition:
    """With all but simultaneous orders in the open, to the end of the game or to that step of that turn."""
    opening, blind = position, list[EnginePosition]()
    drafter = None
    for _ in range(most):
        position.skip_empty_phases()
        step = position.pending
        if step is None or (until and position.turn - until[1] >= (step != until[0])):
            break
        answer = None
        if isinstance(step, ActionStep | Choice):
            position = position.accelerated()
            if position.draft is None:
                drafter, blind = None, []
            elif drafter != (position.turn, position.phase, step.actor):
                is_first = drafter is None or drafter[:2] != (position.turn, position.phase)
                opening, drafter = (
                    position.copy() if is_first else opening,
                    (position.turn, position.phase, step.actor),
                )
                blind = [_at_orders_of(step.actor, opening, dice) for _ in range(MOST_WORLDS)]
            blind = [one for one in blind if one.pending == step]
            found = staffs[step.actor].answer(position, position.turn, (blind or [position]).copy)
            answer = found[0] if found else position.random_answer(dice)
            for one in blind:
                one.apply(answer)
        else:
            answer, blind = position.random_answer(dice), []
            if on_result and isinstance(step, TableRoll):
                on_result(position, answer)
        position.apply(answer)
    return position


def _at_orders_of(actor: int, opening: EnginePosition, dice: Dice) -> EnginePosition:
    """Those who come earlier in a simultaneous phase have given random orders."""
    position = opening.copy()
    while position.draft is not None and getattr(position.pending, "actor", None) != actor:
        position.apply(position.random_answer(dice))
    return position
