"""The bot that needs no advice: it judges by features of the rules, and plans a whole phase at once."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import Any

from .. import limits
from ..decisions import Decision, decision_for
from ..dice import Dice
from ..engine import EnginePosition, Menu
from ..errors import RuleError
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..subset import entry
from ..view import View
from .evaluation import verdict
from .features import Features
from .greedy import GreedyBot
from .judging import Judge
from .orders import Memory, Plan, planned, signature
from .outlook import Outlook
from .theatre import Theatre, theatre_of

STEPS = 400
STEPS_TO_A_PLAN = 400  # a budget of twice this compares plans by the enemy's reply
MOST_PLANS = 12
MOST_WORLDS = 6
REPLY_STEPS = 100
LONGEST_REPLY = 2_000
LONGEST_PHASE = 300  # plans, after which a phase's actions are taken to be endless
WITH_A_TABLE = 0.25  # the weight of advice where the outlook knows the odds of battle
_TEMPERS = (
    {},
    {"safety": 2.5, "presence": 1.5},
    {"safety": 0.4, "advance": 2.0, "goals": 1.5},
    {"goals": 0.4, "haste": 0.4, "advance": 0.5, "approach": 3.0, "prospects": 1.2},
)

Worlds = Callable[[], list[EnginePosition]]


def weights_for(game: Scenario, side: int, is_trained: bool = True) -> Features:
    theatre, rules = theatre_of(game), game.rules
    usual = (
        Features(advice=WITH_A_TABLE) if theatre and theatre.has_table and theatre.has_advice else Features()
    )
    trained = rules.weights.get(rules.sides[side], {}) if is_trained else {}
    return usual._replace(**{name: weight for name, weight in trained.items() if name in usual._fields})


@entry
def standing(position: EnginePosition, theatre: Theatre, side: int, weights: Features) -> float:
    """The worth of a position, in pieces."""
    judge = Judge(Outlook(theatre, position, side, weights, []), [position], weights, 1, 0)
    return judge.outlook.worth() + judge.by_rules(position)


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
        self._memory, self._plan, self._plans = Memory(), Plan(), 0

    def answer(self, menu: Menu, phase: Hashable, worlds: Worlds) -> tuple[Any, ...]:
        """It alone, or nothing if no plan fits the menu."""
        if phase != self._phase:
            self._phase, self._memory, self._plan, self._plans = phase, Memory(), Plan(), 0
        if isinstance(menu.pending, Choice):
            options = list(islice(menu.answers(), 2))
            found = options if len(options) == 1 else self._drawn_up(worlds()).orders
            return tuple(one for one in found if _is_legal(menu, one))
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
        if menu.rules.actions[answer[0]].ends_phase:
            self._phase = None
        return (answer,)

    def _is_sound(self, menu: Menu, worlds: Worlds) -> bool:
        plan = self._plan
        if not (plan.orders and _is_legal(menu, plan.orders[0])):
            return False
        return not plan.expects[0] or [signature(one) for one in worlds()[:1]] == plan.expects[:1]

    def _drawn_up(self, worlds: list[EnginePosition]) -> Plan:
        if not worlds:
            return Plan()
        step, theatre = worlds[0].pending, self._theatre
        assert isinstance(step, ActionStep | Choice)
        side = theatre.rules.side_of(step.actor)
        worlds, weights = worlds[: 1 if worlds[0].draft is None else MOST_WORLDS], self._team[side]
        plan = planned(worlds, theatre, weights, self._memory, self._steps, self._dice.below(1 << 40))
        count = min(MOST_PLANS, self._steps // STEPS_TO_A_PLAN)
        if count < 2 or self._plans > 1 or len(plan.orders) < 3 or worlds[0].draft is not None:
            return plan
        plans = {tuple(plan.orders): plan}
        for number in range(1, count):
            temper = _TEMPERS[number % len(_TEMPERS)]
            changed = weights._replace(**{name: getattr(weights, name) * by for name, by in temper.items()})
            other = planned(worlds, theatre, changed, self._memory, self._steps, self._dice.below(1 << 40))
            plans.setdefault(tuple(other.orders), other)
        seeds = [self._dice.below(1 << 40) for _ in range(count)]
        return max(
            plans.values(), key=lambda one: sum(self._after_the_reply(worlds[0], one, seed) for seed in seeds)
        )

    def _after_the_reply(self, world: EnginePosition, plan: Plan, seed: int) -> int:
        """Hasty planners play every side until this phase comes again. Each plan meets the same dice."""
        theatre, step, position = self._theatre, world.pending, world.copy()
        assert isinstance(step, ActionStep)
        staffs = [
            Staff(theatre, self._team, REPLY_STEPS, Dice(seed, at)) for at in range(len(theatre.rules.actors))
        ]
        own = staffs[step.actor]
        own._phase, own._plan.orders, own._plan.expects = (
            _phase_of(world),
            plan.orders.copy(),
            plan.expects.copy(),
        )
        play_on(position, staffs, Dice(seed), LONGEST_REPLY, (step, world.turn + 1))
        side = theatre.rules.side_of(step.actor)
        weights = self._team[side]._replace(advance=0.0, approach=0.0, daring=0.0, screen=0.0)
        return int(
            1000 * (standing(position, theatre, side, weights) + 2 * theatre.army * verdict(position, side))
        )


def _phase_of(position: EnginePosition) -> Hashable:
    return position.turn, position.phase, position.active_side


def play_on(
    position: EnginePosition,
    staffs: list[Staff],
    dice: Dice,
    most: int = limits.DECISIONS,
    until: tuple[ActionStep, int] | None = None,
) -> None:
    """With everything in the open, to the end of the game or to that step of that turn."""
    worlds = partial(list, [position])
    for _ in range(most):
        position.skip_empty_phases()
        step = position.pending
        if step is None or (until and position.turn - until[1] >= (step != until[0])):
            return
        is_decision = isinstance(step, ActionStep | Choice)
        found = staffs[step.actor].answer(position, _phase_of(position), worlds) if is_decision else ()  # type: ignore[union-attr]
        position.apply(found[0] if found else position.random_answer(dice))


class PlannerBot(GreedyBot):
    """In a game with no opposed forces on a map, it plays as `greedy` does."""

    STEPS = STEPS

    def __init__(
        self, seed: int = 0, steps: int | None = None, team: Mapping[int, Features] | None = None
    ) -> None:
        super().__init__(seed, steps)
        self._team = team
        self._staff: Staff | None = None

    def team(self, game: Scenario) -> Mapping[int, Features]:
        return self._team or {side: weights_for(game, side) for side in range(len(game.rules.sides))}

    def decide(self, view: View) -> Decision:
        if (theatre := theatre_of(view.game)) is not None:
            self._staff = self._staff or Staff(theatre, self.team(view.game), self.steps, self.dice)
            menu, worlds = Menu.of(view), cache(partial(self._guesser.positions, view))
            assert isinstance(menu.pending, ActionStep | Choice)
            # A guess may be wrong, and the survey asks what no rule may ask. `greedy` reports true faults.
            with suppress(RuleError, *self._guesser.failures):
                for answer in self._staff.answer(menu, (view.turn, view.phase, menu.pending.actor), worlds):
                    return decision_for(menu.rules, menu.pending, answer)
        return super().decide(view)


class UntrainedBot(PlannerBot):
    """A planner that ignores what `scn train` has found."""

    def team(self, game: Scenario) -> Mapping[int, Features]:
        return {side: weights_for(game, side, is_trained=False) for side in range(len(game.rules.sides))}
