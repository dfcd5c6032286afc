"""The moves of a record, as guesses are given them."""

from __future__ import annotations

from typing import Any

from . import text
from .audiences import audience_of
from .decisions import answer_for, find_action, fitted, read_arguments, read_decision
from .errors import IllegalDecision, Place
from .guess import Guess
from .record import Move
from .rules import Action, Rules, Site, Variable
from .standing import ACTION, DRAW, PICK, ROLL
from .steps import ActionStep, Choice
from .subset import hosted, lasting

# Its step, whose order it is or -1, its answer or the faces thrown, and the type of a pick or of the faces.
# A move of a record has WRITTEN for that type, and its text for its answer.
Told = tuple[int, int, Any, Any]
WRITTEN = 0

# Each thing that a move names: the number of its type's element, its kind if that is face down or -1, and it.
Named = tuple[int, int, Any]

_STEPS = {"do": ACTION, "pick": PICK, "draw": DRAW, "dice": ROLL}


def told(rules: Rules, move: Move) -> Told:
    return _STEPS[move.kind], -1 if move.by is None else rules.actors.index(move.by), str(move.text), WRITTEN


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
        self.parameters: list[list[tuple[int, int]]] = [
            [sort_of(self, step.type) for step in action.steps] for action in rules.actions
        ]
        self.audiences: list[int] = [audience_of(rules, (actor,)) for actor in range(len(rules.actors))]


@hosted
def sort_of(secrets: Secrets, type: Any) -> tuple[int, int]:
    """The first two parts of a `Named`."""
    element = text.element(type)
    return secrets.types.index(element) if element in secrets.types else -2, secrets.kinds.get(type, -1)


def named_in(secrets: Secrets, step: int, answer: Any, type: Any) -> list[Named]:
    if step == ACTION:
        return [
            (element, kind, answer[at]) for at, (element, kind) in enumerate(secrets.parameters[answer[0]], 1)
        ]
    if step == ROLL:
        return []
    element, kind = sort_of(secrets, type)
    return [(element, kind, answer)] if step == PICK else [(element, -1, answer[0])]


def _action(rules: Rules, phase: int, written: str) -> tuple[Any, ...]:
    decision = read_decision(f"do {written}", False)
    action = find_action(rules, ActionStep(phase, 0), decision.action or "")
    decision = fitted(rules, action, decision)
    if len(decision.arguments) != len(action.steps):
        raise IllegalDecision(written)
    via = [tuple(rules.parse("sector", one) for one in decision.via)] if decision.via else []
    return action.number, *read_arguments(rules, action, decision.arguments), *via


@hosted
def _read(secrets: Secrets, asked: Any, written: Any) -> tuple[Any, ...]:
    rules = secrets.rules
    try:
        if asked[0] == ACTION:
            return (_action(rules, asked[1], written),)
        if asked[0] == PICK:
            choice = Choice(Site(Place("", 0, 0), asked[1], nothing=asked[2]), 0, asked[3], "")
            return (answer_for(rules, [], choice, read_decision(f"pick {written}", False)),)
        return (tuple(rules.parse(asked[1], face) for face in text.split_labels(written)),)
    except (IllegalDecision, ValueError):
        return ()


def read_for(secrets: Secrets, guess: Guess, move: Told) -> Told | None:
    """With its answer. None unless that is a legal one to what is pending."""
    step, by, answer, type = move
    if step != guess.standing.step:
        return None
    asked = guess.asked()
    if type == WRITTEN:
        found = _read(secrets, asked, answer)
        if not found:
            return None
        answer = found[0]
    elif step != ACTION and type != asked[1] and answer is not None:
        return None
    return (step, by, answer, None if step == ACTION else asked[1]) if guess.allows(answer) else None


def answer_in(guess: Guess, move: Told) -> Any:
    """Of one that has been read."""
    return move[2] if move[0] in (ACTION, PICK) else guess.worth_of(move[2])
