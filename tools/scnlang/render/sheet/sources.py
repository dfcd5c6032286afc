"""The scenario's own text, for what a sheet quotes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scn_compiler.diagnostics import Report, Source
from scn_compiler.syntax.layout import Line, lay_out
from scn_runtime.errors import Place
from scn_runtime.rules import Rules

_HEADER = re.compile(r'(scenario|ruleset)\s+["“„](.*)["”“]', re.IGNORECASE)
_HOOK = re.compile(r"(?:on|modify|forbid|waive)\s+((?:(?:start|end) of )?\w+)", re.IGNORECASE)
_NOT_A_RULE = re.compile(r'["“„]|(?:source|assumed)\b.*["”“]$', re.IGNORECASE)


def is_remark(line: Line) -> bool:
    """Rule text or provenance, which the sheet prints elsewhere."""
    return _NOT_A_RULE.match(line.text) is not None


def descendants(line: Line) -> Iterator[Line]:
    yield line
    for child in line.children:
        yield from descendants(child)


class Sources:
    def __init__(self, rules: Rules) -> None:
        self.declarations: list[Line] = []
        self.titles: dict[str, str] = {}
        self.scenarios: set[str] = set()
        self._lines: dict[tuple[str, int], Line] = {}
        for file in rules.files:
            lines = lay_out(Source(file.path, file.text), Report()).lines
            self.declarations += lines
            self._lines |= {
                (file.path, inner.span.line): inner for line in lines for inner in descendants(line)
            }
            header = next(filter(None, (_HEADER.match(line.text) for line in lines)), None)
            self.titles[file.path] = header[2].replace('\\"', '"').replace("{{", "{") if header else file.name
            if header and header[1].lower() == "scenario":
                self.scenarios.add(file.path)

    def line_at(self, place: Place | None) -> Line | None:
        return self._lines.get((place.file, place.line)) if place else None

    def is_private(self, place: Place | None) -> bool:
        line = self.line_at(place)
        return line is not None and line.text.lower().startswith("private ")

    def is_setting(self, place: Place) -> bool:
        line = self.line_at(place)
        return line is not None and line.text.lower().startswith("setting ")

    def subject(self, place: Place) -> str:
        """What a hook is about: `forbid move(u, _) …` is about `move`."""
        line = self.line_at(place)
        hook = _HOOK.match(line.text) if line else None
        return hook[1].replace("_", " ") if hook else ""

    def quote(self, place: Place) -> str:
        line = self.line_at(place)
        return "\n".join(_quoted(line, 0)) if line else ""


def _quoted(line: Line, depth: int) -> Iterator[str]:
    yield "  " * depth + " ".join(line.text.split())
    for child in line.children:
        if not is_remark(child):
            yield from _quoted(child, depth + 1)
