"""The bot that needs no advice: it judges by features of the rules."""

from __future__ import annotations

from contextlib import suppress

from ..decisions import Decision
from ..dice import Dice
from ..engine import Menu
from ..guesser import Guesser
from ..scenario import Scenario
from ..steps import ActionStep, Chance, Choice
from ..view import View
from .features import Features, Outlook, theatre_of
from .greedy import GreedyBot

WITH_ADVICE = 0.4
REASON_SAMPLES = 12


def weights_for(game: Scenario, side: int, is_trained: bool = True) -> Features:
    usual, rules = Features(), game.rules
    if rules.evaluation:
        share = WITH_ADVICE if len(rules.camps) > 1 and theatre_of(game).has_forces else 0.0
        usual = Features(*(share * weight for weight in usual))._replace(advice=1.0)
    trained = rules.weights.get(rules.sides[side], {}) if is_trained else {}
    return usual._replace(**{name: weight for name, weight in trained.items() if name in usual._fields})


class PlannerBot(GreedyBot):
    pass


class UntrainedBot(PlannerBot):
    pass


def reasons(view: View, decision: Decision) -> list[tuple[str, float]]:
    """What each feature gains by the decision, in pieces, from the most down. It rests only on the view."""
    dice, menu, game = Dice(0), Menu.of(view), view.game
    guesser, step = Guesser(dice), menu.pending
    if not (isinstance(step, ActionStep | Choice) and theatre_of(game).has_forces):
        return []
    side, gains = game.rules.side_of(step.actor), dict.fromkeys(Features._fields, 0.0)
    weights, worlds, answer = weights_for(game, side), guesser.positions(view), menu.answer_for(decision)
    with suppress(*guesser.failures):
        for world in (worlds * REASON_SAMPLES)[:REASON_SAMPLES]:
            outlook, after = Outlook(theatre_of(game), world, side, weights), world.copy()
            after.apply(answer)
            while isinstance(after.pending, Choice | Chance):
                after.apply(after.random_answer(dice))
            for name, weight, old, new in zip(
                gains, weights, outlook.features(world), outlook.features(after), strict=True
            ):
                gains[name] += weight * (new - old) / REASON_SAMPLES
    return sorted(((name, gain) for name, gain in gains.items() if gain), key=lambda one: -one[1])
