"""The moves of a record, as guesses are given them."""

from __future__ import annotations

from typing import Any

from . import text
from .decisions import answer_for, find_action, fitted, read_arguments, read_decision
from .errors import IllegalDecision, Place
from .record import Move
from .rules import Action, Rules, Site, Variable
from .standing import ACTION, DRAW, PICK, ROLL
from .steps import ActionStep, Choice
from .subset import hosted, lasting
from .view import View

# Its step, its text, whose order it is or -1, and how much of it the viewer saw.
Told = tuple[int, str, int, int]
UNSEEN, IN_DISGUISE, WHOLE = range(3)

# Each thing that a move names: the number of its type's element, its kind if that is face down or -1, and it.
Named = tuple[int, int, Any]
Reading = tuple[Any, tuple[Named, ...]]  # the answer or the faces thrown, and what it names

_STEPS = {"do": ACTION, "pick": PICK, "draw": DRAW, "dice": ROLL}


def told(view: View, move: Move) -> Told:
    by = -1 if move.by is None else view.game.rules.actors.index(move.by)
    seen = WHOLE if view.sees(move.seen_by) else IN_DISGUISE if view.guise_of(move) else UNSEEN
    return _STEPS[move.kind], str(move.text), by, seen


@lasting
class Secrets:
    """What guessing asks of the rules. A variable goes by its number."""

    def __init__(self, rules: Rules) -> None:
        self.rules: Rules = rules
        number, variables = rules.variables.index, rules.variables
        specs = {name: kind.face_down for name, kind in rules.face_down.items() if kind.face_down}
        self.kinds: dict[str, int] = {name: number(spec.identity) for name, spec in specs.items()}
        self.shown: dict[int, list[int]] = {
            number(s.identity): [*map(number, s.shown)] for s in specs.values()
        }
        self.types: list[str] = list(dict.fromkeys(text.element(one.type) for one in variables))
        self.elements: list[int] = [
            -1 if text.is_group(one.type) else self.types.index(text.element(one.type)) for one in variables
        ]

        def is_value(variable: Variable) -> bool:
            """And no part of which face-down piece is which."""
            is_back = any(variable in spec.shown and not variable.seen_by for spec in specs.values())
            return not is_back and text.element(variable.type) not in specs

        self.are_values: list[bool] = list(map(is_value, variables))
        self.secret_actions: list[tuple[Action, ...]] = [
            tuple(one for one in phase.actions if one.secret) for phase in rules.phases
        ]
        self.going_on: list[tuple[Action, ...]] = [
            tuple(one for one in phase.actions if not one.ends_phase) for phase in rules.phases
        ]

    def named(self, type: str, value: Any) -> Named:
        element = text.element(type)
        return self.types.index(element) if element in self.types else -2, self.kinds.get(type, -1), value


def _action(secrets: Secrets, phase: int, written: str) -> Reading:
    rules, decision = secrets.rules, read_decision(f"do {written}", False)
    action = find_action(rules, ActionStep(phase, 0), decision.action or "")
    decision = fitted(rules, action, decision)
    if len(decision.arguments) != len(action.steps):
        raise IllegalDecision(written)
    arguments = read_arguments(rules, action, decision.arguments)
    via = [tuple(rules.parse("sector", one) for one in decision.via)] if decision.via else []
    named = (secrets.named(step.type, one) for step, one in zip(action.steps, arguments, strict=True))
    return (action.number, *arguments, *via), tuple(named)


@hosted
def read_move(secrets: Secrets, asked: Any, step: int, written: str) -> Reading | None:
    """None if it is no answer to that. Whether an action is legal, or faces can come up, is not tested."""
    rules = secrets.rules
    try:
        if step != asked[0]:
            return None
        if step == ACTION:
            return _action(secrets, asked[1], written)
        if step == PICK:
            choice = Choice(Site(Place("", 0, 0), asked[1], nothing=asked[2]), 0, asked[3], "")
            answer = answer_for(rules, [], choice, read_decision(f"pick {written}", False))
            return answer, (secrets.named(asked[1], answer),)
        thrown = tuple(rules.parse(asked[1], face) for face in text.split_labels(written))
        return thrown, ((secrets.named(asked[1], thrown[0])[0], -1, thrown[0]),) if step == DRAW else ()
    except (IllegalDecision, ValueError):
        return None
