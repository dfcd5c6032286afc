"""Works an author's sentence out, and who may read it. The game never knows that it was done."""

from __future__ import annotations

from typing import Any

from .audiences import EVERYONE, Audience
from .errors import RuleError
from .information_flow import Flow
from .observers import Observer
from .rules import Data, Function, Rules


class _Readers(Observer):
    """Those who know every secret that has been read. Without a flow, nobody is known to."""

    def __init__(self, rules: Rules, flow: Flow | None) -> None:
        super().__init__(rules)
        self._flow = flow
        self.audience = EVERYONE

    def notice(self, data: Data, variable: int, at: int) -> None:
        if not self.is_revealing:
            self.audience &= self._flow.audience_at(variable, at) if self._flow else 0


def worked_out(
    rules: Rules, flow: Flow | None, sentence: Function, data: Data, *arguments: Any
) -> tuple[str, Audience]:
    """One that fails is for nobody."""
    try:
        if sentence not in rules.twins:
            return sentence(data, *arguments), EVERYONE
        readers = _Readers(rules, flow)
        return readers.evaluate(sentence, data, *arguments), readers.audience
    except (RuleError, RecursionError):
        return "", 0


def for_all(rules: Rules, flow: Flow | None, words: Function | None, data: Data, *arguments: Any) -> str:
    """All read it, so it is empty if it rests on a secret, or names a face-down piece."""
    text, readers = worked_out(rules, flow, words, data, *arguments) if words else ("", 0)
    return text if readers == EVERYONE and not (flow and flow.guises(text, EVERYONE)[1:]) else ""


def turn_name(rules: Rules, flow: Flow | None, data: Data) -> str:
    """The checker has refused one that rests on any other secret than a face."""
    if rules.face_down:
        return for_all(rules, flow, rules.turn_name, data)
    return rules.turn_name(data) if rules.turn_name else ""


def phase_label(rules: Rules, flow: Flow | None, data: Data, phase: int | None) -> str:
    """From `show phase`."""
    kind = rules.kinds.get("phase")
    is_built_in = kind is not None and kind.place is None  # a file may have its own `phase`
    return (
        for_all(rules, flow, kind.roles.get("label"), data, phase)
        if kind and is_built_in and phase is not None
        else ""
    )
