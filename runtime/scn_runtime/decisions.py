"""Decisions in words, as tests, saves and players write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from . import menu, text
from .errors import IllegalDecision, Place
from .groups import Parts, headcount
from .phrases import Sort
from .rules import Action, Data, Rules
from .steps import ActionStep, Choice
from .suggest import nearest
from .watcher import Watcher

_ACTION = re.compile(r"(?:do\s+)?([^\s(][^(]*)(?:\((.*)\))?", re.IGNORECASE | re.DOTALL)
_PICK = re.compile(r"pick\s+(.+)", re.IGNORECASE | re.DOTALL)
_VIA = re.compile(r"(?:^|\s)via\s(?=[^`]*(?:`[^`]*`[^`]*)*$)", re.IGNORECASE)
_QUOTED = re.compile(r"`[^`]*`")
_WAYPOINT = re.compile(r"`[^`]*`|\S+")


class Troops(str):
    """The label of a group. It needs no quotes for its commas, where a decision has no other."""


@dataclass(frozen=True, slots=True)
class Decision:
    """An action with its arguments, or with `action` None, one pick in the middle of a rule."""

    action: str | None
    arguments: tuple[str, ...] = ()
    via: tuple[str, ...] = ()  # the waypoints of its route

    def __str__(self) -> str:
        labels, sorts = list(map(text.quoted, self.arguments)), list(map(type, self.arguments))
        if sorts.count(Troops) == 1:
            labels[sorts.index(Troops)] = self.arguments[sorts.index(Troops)]
        arguments = ", ".join(labels)
        if self.via:
            arguments = " ".join([arguments, "via", *map(text.quoted, self.via)]).lstrip()
        if self.action is None:
            return f"pick {arguments}"
        return f"{self.action}({arguments})" if arguments else self.action


def _label(rules: Rules, type: str, value: Any) -> str:
    return Troops(rules.show(type, value)) if text.is_group(type) else rules.label(type, value)


def option_label(rules: Rules, choice: Choice, option: Any) -> str:
    return ending_label(rules, choice) if option is None else _label(rules, choice.site.type, option)


def ending_label(rules: Rules, choice: Choice) -> str:
    """What picking nothing is called: a word that names nothing else on offer."""
    words = chain((choice.site.nothing, "none", "done"), (f"done_{n}" for n in count(2)))
    offered = [one for one in choice.options if one is not None]
    if kind := rules.kinds.get(choice.site.type):
        return next(word for word in words if kind.numbers.get(word) not in offered)
    taken = {text.key(one.strip()) for one in offered if isinstance(one, str)}
    return next(word for word in words if word not in taken)


def decision_for(rules: Rules, pending: ActionStep | Choice, answer: Any) -> Decision:
    if isinstance(pending, Choice):
        return Decision(None, (option_label(rules, pending, answer),))
    decision: Decision
    last_answer, decision = rules.last_worded[0]
    if answer is not last_answer:
        action, given = rules.actions[answer[0]], answer[1:]
        labels = [_label(rules, step.type, value) for step, value in zip(action.steps, given, strict=False)]
        via = [rules.label("sector", one) for one in given[-1]] if len(given) > len(labels) else ()
        decision = Decision(action.name, tuple(labels), tuple(via))
        if len(given) == len(labels):
            rules.last_worded[0] = answer, decision
    return decision


def _not_a_decision(written: str) -> IllegalDecision:
    return IllegalDecision(f"`{written}` is not a decision. Write one as `name(first, second)`.")


def _unquoted(label: str) -> str:
    """Those that stand beside waypoints keep their quotes, until the action is known."""
    return label if _VIA.search(_QUOTED.sub("``", label)) else label.strip("`")


def read_decision(written: str, is_choice: bool) -> Decision:
    written = written.strip()
    if picked := _PICK.fullmatch(written):
        return Decision(None, (picked[1].strip("`"),))
    if is_choice:
        return Decision(None, (written.strip("`"),))
    found = _ACTION.fullmatch(written)
    if found is None:
        raise _not_a_decision(written)
    return Decision(found[1].strip(), tuple(map(_unquoted, text.split_labels(found[2] or ""))))


def action_called(rules: Rules, actions: Iterable[Action], written: str) -> Action | None:
    return rules.spellings.among(actions, Sort.ACTION, written)


def find_action(rules: Rules, step: ActionStep, name: str) -> Action:
    phase = rules.phases[step.phase]
    if action := action_called(rules, phase.actions, name):
        return action
    if len(name.split()) > 1 and action_called(rules, phase.actions, name.split()[0]):
        raise _not_a_decision(name)
    names = [action.name for action in phase.actions]
    close = nearest(name, names)
    hint = f"Did you mean `{close}`?" if close else f"It has {text.listed(names)}."
    raise IllegalDecision(f"The phase {phase.name} has no action `{name}`. {hint}")


def _parsed(rules: Rules, type: str, label: str) -> Any:
    try:
        return rules.parse(type, label)
    except ValueError as error:
        raise IllegalDecision(f"{error}.") from None


def read_arguments(rules: Rules, action: Action, labels: tuple[str, ...], start: int = 0) -> tuple[Any, ...]:
    steps = action.steps[start:]
    return tuple([_parsed(rules, step.type, label) for step, label in zip(steps, labels, strict=False)])


def _waypoints(rules: Rules, written: str) -> list[str]:
    """A title may have spaces in it."""
    is_one = rules.find("sector", written.strip("` ")) is not None
    return [one.strip("`") for one in ([written.strip()] if is_one else _WAYPOINT.findall(written))]


def fitted(rules: Rules, action: Action, decision: Decision) -> Decision:
    """With its waypoints set apart, and the kinds of a group joined into one argument."""
    labels, via = list(decision.arguments), decision.via
    first = max(len(action.steps) - 1, 0) if action.route and not via else len(labels)
    for at, label in enumerate(labels[first:], first):
        if (found := _VIA.search(label)) and rules.find("sector", label) is None:
            written = [label[found.end() :], *labels[at + 1 :]]
            via = tuple(one for part in written for one in _waypoints(rules, part))
            labels[at:] = filter(None, [label[: found.start()].strip("` ")])
            break
    groups, extra = (
        [at for at, step in enumerate(action.steps) if step.is_group],
        len(labels) - len(action.steps),
    )
    if len(groups) == 1 and extra > 0:
        labels[groups[0] : groups[0] + extra + 1] = [Troops(", ".join(labels[groups[0] :][: extra + 1]))]
    return Decision(decision.action, tuple(labels), via)


def refusal(
    rules: Rules, data: Data, action: Action, arguments: tuple[Any, ...], why: Watcher | None = None
) -> tuple[str, Place] | None:
    """Why the action is not legal, and the line that says so."""
    tested = action.route if action.route and len(arguments) > len(action.steps) else action
    refused = tested.refusal(data, *arguments, why=why)
    if refused is None:
        return None
    number, reason = refused
    if number is None:
        return reason, action.place
    clause = rules.clauses[number]
    if why:
        why.fired(number)
    return (f"{reason} [{clause.owner}]" if clause.owner else reason), clause.place


def _part_for(rules: Rules, choice: Choice, parts: Parts, decision: Decision) -> Any:
    type, sizes = choice.site.type, sorted({max(parts.least, 0), min(parts.most, headcount(parts.group))})
    if decision.action is None and (part := _parsed(rules, type, ", ".join(decision.arguments))) in parts:
        return part
    wanted = f"{' to '.join(map(str, sizes))} of {rules.show(type, parts.group)}"
    raise IllegalDecision(
        f"`{decision}` is not possible now. {rules.actors[choice.actor]} must pick {wanted}."
    )


def _option_for(rules: Rules, choice: Choice, decision: Decision) -> Any:
    if isinstance(choice.options, Parts):
        return _part_for(rules, choice, choice.options, decision)
    if decision.action is None and len(decision.arguments) == 1:
        label, kind = decision.arguments[0], rules.kinds.get(choice.site.type)
        try:
            option = (
                kind.numbers.get(text.key(label.strip(" `")), ())
                if kind
                else rules.parse(choice.site.type, label)
            )
        except ValueError:
            option = ()
        if option in choice.options:
            return option
        if choice.site.type == "text" and label in choice.options:  # with spaces that `parse` would trim
            return label
        if None in choice.options and text.key(label) in (
            ending_label(rules, choice),
            choice.site.nothing,
            "none",
        ):
            return None
        printed = rules.spellings.instances(choice.site.type, label) if kind else []
        if len(meant := [one for one in printed if one in choice.options]) == 1:
            return meant[0]
    offered = text.listed([option_label(rules, choice, option) for option in choice.options], "or")
    raise IllegalDecision(
        f"`{decision}` is not possible now. {rules.actors[choice.actor]} must pick {offered}."
    )


def _read_action(rules: Rules, step: ActionStep, name: str, decision: Decision) -> tuple[Any, Decision]:
    action = find_action(rules, step, name)
    decision = fitted(rules, action, decision)
    if len(decision.arguments) != len(action.steps) or (decision.via and not action.route):
        form = Decision(action.name, tuple(one.name for one in action.steps))
        raise IllegalDecision(f"`{decision}` does not fit. Write it as `{form}`.")
    arguments = read_arguments(rules, action, decision.arguments)
    if decision.via:
        arguments += (tuple(_parsed(rules, "sector", one) for one in decision.via),)
    return (action.number, *arguments), decision


def answer_for(rules: Rules, data: Data, pending: ActionStep | Choice, decision: Decision) -> Any:
    """The decision as the rules take it. Raises IllegalDecision with the reason."""
    if isinstance(pending, Choice):
        return _option_for(rules, pending, decision)
    if decision.action is None:
        raise IllegalDecision(
            f"There is nothing to pick now. {rules.actors[pending.actor]} must take an action."
        )
    answer, last = rules.last_worded[0]
    if decision is not last or rules.actions[answer[0]] not in rules.phases[pending.phase].actions:
        answer, decision = _read_action(rules, pending, decision.action, decision)
    action, arguments = rules.actions[answer[0]], answer[1:]
    accepts = None if decision.via else action.accepts
    if not (accepts(data, *arguments) if accepts else menu.is_legal(action, data, arguments)):
        reason, place = refusal(rules, data, action, arguments) or ("", action.place)
        raise IllegalDecision(f"`{decision}` is not legal. {reason} ({place})")
    return answer
