"""The bot that needs no advice: it judges by features of the rules, and plans a whole phase at once."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .. import limits
from ..decisions import Decision, decision_for
from ..engine import EnginePosition, Menu
from ..errors import RuleError
from ..guesser import WRONG_GUESS
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..view import View
from .features import Features
from .greedy import Greedy, GreedyBot
from .staff import Staff
from .theatre import Theatre, theatre_of
from .thinkers import Thinker

WITH_A_TABLE = 0.25  # the weight of advice where the outlook knows the odds of battle
_WITH_GUESSED_ODDS = Features(advice=1.5, goals=0.6, presence=0.4, advance=0.05, approach=0.01)
_IN_A_FIREFIGHT = Features(prospects=0.15, safety=0.15, vital=1.0)  # a piece that moves may give up its shot
_GROUND = ("goals", "haste", "presence", "advance", "approach", "screen", "guard", "points")


def _usual_weights(theatre: Theatre | None) -> Features:
    if theatre is None or theatre.shares_sectors:
        return Features()
    if theatre.has_table and not theatre.is_trusted:
        return _WITH_GUESSED_ODDS
    if theatre.has_table:
        return Features(advice=WITH_A_TABLE) if theatre.has_advice else Features()
    # Here the outlook knows least, so the ground is left mostly to any advice.
    share = 0.05 if theatre.has_advice else 0.5
    return _IN_A_FIREFIGHT._replace(**{name: share * getattr(_IN_A_FIREFIGHT, name) for name in _GROUND})


def weights_for(game: Scenario, side: int, is_trained: bool = True) -> Features:
    usual, rules = _usual_weights(theatre_of(game)), game.rules
    trained = rules.weights.get(rules.sides[side], {}) if is_trained else {}
    return usual._replace(**{name: weight for name, weight in trained.items() if name in usual._fields})


class Planner(Thinker):
    """Where the staff has no answer, `greedy` gives one, and reports any true fault in the rules."""

    def __init__(self, staff: Staff, greedy: Greedy) -> None:
        super().__init__(limits.DECISIONS)
        self.staff, self.greedy = staff, greedy

    def respond(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        with suppress(RuleError):  # the survey asks what no rule may ever ask
            for answer in self.staff.answer(menu, worlds[0].turn, worlds.copy):
                return answer
        return self.greedy.respond(menu, worlds, is_certain, made)


class PlannerBot(GreedyBot):
    """In a game with no opposed forces on a map, it plays as `greedy` does."""

    STEPS = 400

    def __init__(
        self, seed: int = 0, steps: int | None = None, team: Mapping[int, Features] | None = None
    ) -> None:
        super().__init__(seed, steps)
        self._team = team
        self._planner: Planner | None = None

    def team(self, game: Scenario) -> Mapping[int, Features]:
        return self._team or {side: weights_for(game, side) for side in range(len(game.rules.sides))}

    def thinker_for(self, game: Scenario) -> Thinker:
        if self._planner is None and (theatre := theatre_of(game)):
            self._planner = Planner(Staff(theatre, self.team(game), self.steps, self.dice), self._thinker)
        return self._planner or self._thinker

    def decide(self, view: View) -> Decision:
        if isinstance(planner := self.thinker_for(view.game), Planner):
            menu, worlds = Menu.of(view), cache(partial(self._guesser.positions, view))
            assert isinstance(menu.pending, ActionStep | Choice)
            with suppress(*WRONG_GUESS if view.game.rules.has_secrets else [RuleError]):
                for answer in planner.staff.answer(menu, view.turn, worlds):
                    return decision_for(menu.rules, menu.pending, answer)
        return super().decide(view)


class UntrainedBot(PlannerBot):
    """A planner that ignores what `scn train` has found."""

    def team(self, game: Scenario) -> Mapping[int, Features]:
        return {side: weights_for(game, side, is_trained=False) for side in range(len(game.rules.sides))}
