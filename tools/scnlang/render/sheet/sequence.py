"""The sequence of play, as an outline of the `turn:` block."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scn_compiler.syntax.layout import Line
from scn_runtime.rules import Phase, Rules
from scn_runtime.text import key, listed

from ..lettering import capitalised, spoken
from .blocks import Block, Entry
from .sources import Sources, descendants

_PHASE = re.compile(r"(?:(.*):\s*)?phase\s+(\w+)(?:\s+by\s+(.+))?", re.IGNORECASE)
_LOOP = re.compile(
    r"for\s+(\w+)\s+in\s+(.+?)(\s+where\s.+?)?(\s+(?:sorted|as chosen) by\s.+)?", re.IGNORECASE
)
_TURN = re.compile(r"(?:override\s+)?turn\s*:", re.IGNORECASE)
_PROCEDURE = re.compile(r"(?:(?:override|private)\s+)?procedure\s+(\w+)", re.IGNORECASE)
_MOMENT = re.compile(r"on\s+(start|end)\s+of\s+(\w+)(.*?):", re.IGNORECASE)


class Outline:
    def __init__(self, rules: Rules, sources: Sources) -> None:
        self.rules = rules
        self.phases = {key(phase.name): phase for phase in rules.phases}
        self.declarations = sources.declarations
        self.procedures = {
            key(m[1]): line for line in self.declarations if (m := _PROCEDURE.match(line.text))
        }
        self.told: set[Phase] = set()

    def blocks(self) -> list[Block]:
        turn = next((line for line in reversed(self.declarations) if _TURN.match(line.text)), None)
        if turn is None:
            return []
        before = list(self._at("start", "game", 0))
        each = [
            *self._at("start", "turn", 0),
            *self._steps(turn.children or [turn], 0, {}),
            *self._at("end", "turn", 0),
        ]
        others = [
            e for phase in self.rules.phases if phase not in self.told for e in self._phase(phase, "", 0)
        ]
        parts = (("Before the first turn", before), ("Each turn", each), ("When a rule calls for it", others))
        return [Block(title, entries=entries) for title, entries in parts if entries]

    def _at(self, edge: str, name: str, depth: int) -> Iterator[Entry]:
        """The phases that handlers add at the start or end of something."""
        for line in self.declarations:
            moment = _MOMENT.match(line.text)
            if moment and (moment[1].lower(), key(moment[2])) == (edge, key(name)):
                guard = moment[3].strip()
                inline = Line(line.text[moment.end() :].strip(), line.span, 0, False)
                if steps := list(self._steps(line.children or [inline], depth + bool(guard), {})):
                    yield from [Entry(note=self._heading(guard, {}), depth=depth)] * bool(guard)
                    yield from steps

    def _steps(self, lines: list[Line], depth: int, nouns: dict[str, str]) -> Iterator[Entry]:
        for line in lines:
            text = " ".join(line.text.split())
            step, called = _PHASE.fullmatch(text), self.procedures.get(key(text.partition("(")[0]))
            if step and key(step[2]) in self.phases:
                phase, head = self.phases[key(step[2])], "" if _TURN.match(text) else step[1]
                when = self._heading(head, nouns).lower() if head else ""
                who = f"by {spoken(step[3])}" if step[3] and step[3] not in nouns else ""
                is_new = phase not in self.told
                entries = list(self._phase(phase, ", ".join(filter(None, (when, who))), depth))
                yield from (
                    [*self._at("start", phase.name, depth), *entries, *self._at("end", phase.name, depth)]
                    if is_new
                    else entries
                )
            elif called and depth < 8:
                yield from self._steps(called.children, depth, nouns)
            elif any(_PHASE.search(inner.text) for inner in descendants(line)):
                heading = self._heading(text.removesuffix(":"), nouns)
                if inner := list(self._steps(line.children, depth + 1, nouns)):
                    yield Entry(note=heading, depth=depth)
                    yield from inner

    def _heading(self, head: str, nouns: dict[str, str]) -> str:
        loop = _LOOP.fullmatch(head)
        if loop is None:
            return capitalised(head)
        nouns[loop[1]] = loop[2]
        kind = next(
            (k for k in self.rules.kinds.values() if key(loop[2]) in (key(k.name), key(k.plural))), None
        )
        if kind and kind.name == "side" and not loop[3] and not loop[4]:
            return ", then ".join(map(capitalised, kind.names))
        if kind:
            return f"Each {spoken(kind.name)} in turn" + (f" ({spoken(loop[3].strip())})" if loop[3] else "")
        return f"Each of {spoken(loop[2])} in turn" + (f" ({spoken(loop[3].strip())})" if loop[3] else "")

    def _phase(self, phase: Phase, note: str, depth: int) -> Iterator[Entry]:
        is_new = phase not in self.told
        self.told.add(phase)
        actions = [action for action in phase.actions if is_new]
        bare = list(
            dict.fromkeys(spoken(a.name) for a in actions if not a.text and (a.steps or not a.ends_phase))
        )
        text = f"{listed(bare, 'or', most=30)}." if bare else ""
        yield Entry(capitalised(phase.name), capitalised(text), note, depth=depth)
        for action in actions:
            if action.text:
                yield Entry(text=f"{capitalised(action.name)}: {action.text}", depth=depth + 1)
