"""Where a question starts without a save. What the set-up leaves to chance is part of the question."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition
from scn_runtime.game import Game
from scn_runtime.observation import Observed
from scn_runtime.steps import ActionStep, Chance, Choice

from ..first_position import has_set_up, opening
from .budget import Budget, TooLarge, step_cost
from .exploring import Branches
from .graph import Frontier, Graph, Node
from .lines import LONGEST_LINE, is_forced
from .problem import CannotTell
from .starts import PRELUDE_SHARE, Start, at

_ENDLESS = f"The set-up is not over after {LONGEST_LINE:,} steps. Ask in a saved game with --load SAVE."
_DOUBT = (
    "This cannot be told before play, since it may depend on what is chosen in the set-up. "
    "Ask in a saved game with --load SAVE, or add --random."
)


class _SetUp:
    def __init__(self, game: Game, to_first_decision: bool, at_random: bool) -> None:
        self.game, self.to_first_decision, self.at_random = game, to_first_decision, at_random
        self.max_turns, self.cost = None if to_first_decision else 0, step_cost(game.rules)
        self.first = opening(game, self.max_turns)

    def is_over(self, position: EnginePosition) -> bool:
        pending = position.pending
        return pending is None or (self.to_first_decision and isinstance(pending, ActionStep | Choice))

    def every_way(self, budget: Budget) -> tuple[Graph, dict[int, EnginePosition]]:
        graph, worlds = Graph(), {}
        branches = Branches(self.game.rules, budget, self.at_random)
        frontier = Frontier[EnginePosition](graph)
        frontier.number(self.first.key(), self.first)
        for number, position in frontier:
            if self.is_over(position):
                worlds[number] = position
                continue
            graph.steps[number], chances = branches.of(position)
            children = []
            for answer in graph.steps[number].answers:
                budget.spend(self.cost)
                (after := position.copy()).apply(answer)
                after.skip_empty_phases()
                children.append(frontier.number(after.key(), after))
            if chances:
                graph.nodes[number] = Node(children, chances)
            else:
                graph.leave_unexplained(number, children)
        return graph, worlds

    def deal(self, dice: Dice, budget: Budget) -> EnginePosition:
        position = self.first.copy()
        for _ in range(LONGEST_LINE):
            if self.is_over(position):
                return position
            if not (self.at_random or isinstance(position.pending, Chance) or is_forced(position)):
                raise CannotTell(_DOUBT)
            budget.count(self.cost)
            position.apply(position.random_answer(dice))
            position.skip_empty_phases()
        raise CannotTell(_ENDLESS)


def _any_way(game: Game) -> Observed:
    here, dice = Observed.opening(game, 0), Dice(0)
    for _ in range(LONGEST_LINE):
        if (pending := here.position.pending) is None:
            return here
        here = here.after(
            [dice.pick(pending.faces) for _ in range(pending.dice)]
            if isinstance(pending, Chance)
            else here.position.random_answer(dice)
        )
    raise CannotTell(_ENDLESS)


def after_set_up(
    game: Game, rests_on_it: Callable[[], bool] | None, at_random: bool, seconds: float | None
) -> Start:
    """Without `rests_on_it`, which says if the question does, it goes on to the first decision."""
    if rests_on_it and not has_set_up(game):
        declared = EnginePosition.before_play(game)
        return at(declared, partial(Observed.before_play, game))
    set_up = _SetUp(game, rests_on_it is None, at_random)
    observed = partial(Observed.opening, game, set_up.max_turns)
    if set_up.is_over(set_up.first):
        return at(set_up.first, observed)
    if rests_on_it and not rests_on_it():
        played = _any_way(game)
        return at(played.position, lambda: played)
    start = Start(observed, doubt=_DOUBT, notes=("This includes the chances of the set-up.",))
    try:
        graph, worlds = set_up.every_way(Budget(seconds, PRELUDE_SHARE))
    except TooLarge:
        return replace(start, dealt=set_up.deal)
    return replace(start, graph=graph, worlds=worlds)
