"""What the planner sees gained and given up by a decision, for a hint."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..decisions import Decision
from ..dice import Dice
from ..engine import EnginePosition, Menu
from ..guesser import Guesser
from ..steps import ActionStep, Choice
from ..subset import entry
from ..view import View
from .features import Features
from .judging import Judge
from .order_book import marks_of
from .outlook import Outlook
from .planner import weights_for
from .theatre import Theatre, theatre_of

_WIDTH = 12
# Each takes its weights out in turn. Those that rest on others come first, so that nothing is counted twice.
REASONS = {
    "advice": ("advice",),
    "sudden_victory": ("sudden_victory", "alarm"),
    "final_victory": ("final_victory",),
    "points": ("points",),
    "supply": ("supply",),
    "prospects": ("prospects",),
    "safety": ("safety", "guard"),
    "screen": ("screen",),
    "advance": ("advance", "presence"),
    "approach": ("approach",),
    "goals": ("goals", "haste"),
    "material": ("material", "thrift"),
}


@entry
def _gain(worlds: list[EnginePosition], theatre: Theatre, weights: Features, side: int, answer: Any) -> float:
    marks = marks_of(theatre, worlds[0])
    judge = Judge(Outlook(theatre, worlds[0], side, weights, marks), worlds, weights, _WIDTH, 0)
    judge.is_fighting = len(marks) > 0
    before = judge.outlook.worth() + judge.by_rules(worlds[0])
    before -= judge.outlook.prospects() if judge.is_fighting else 0.0
    return judge.worth([answer]) - before


def reasons(view: View, decision: Decision) -> list[tuple[str, float]]:
    """What the decision gains for each, in pieces, from the most down. It rests only on the view."""
    menu, theatre, guesser = Menu.of(view), theatre_of(view.game), Guesser(Dice(0))
    if theatre is None or not isinstance(menu.pending, ActionStep | Choice):
        return []
    side, answer, gains = menu.rules.side_of(menu.pending.actor), menu.answer_for(decision), {}
    weights, worlds = weights_for(view.game, side), guesser.positions(view)[:1]
    with suppress(*guesser.failures):
        whole = _gain(worlds, theatre, weights, side, answer) if worlds else 0.0
        for reason, names in REASONS.items() if worlds else ():
            weights = weights._replace(**dict.fromkeys(names, 0.0))
            rest = _gain(worlds, theatre, weights, side, answer)
            gains[reason], whole = whole - rest, rest
    return sorted(((name, gain) for name, gain in gains.items() if abs(gain) > 1e-9), key=lambda one: -one[1])
