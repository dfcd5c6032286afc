"""Source text and positions in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

QUOTED = r'"(?:[^"\\\n]|\\.)*"|[“„”][^”“"\n]*[”“"]|"[^”"\n]*”|`[^`\n]*`'
_QUOTED_OR_COMMENT = re.compile(f"({QUOTED})|#.*")
_LINE_END = re.compile("\r\n|[\r\v\x85\u2028\u2029]")


class Source:
    """One file's text, with every line ending made a newline. `path` is shown to the author."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = _LINE_END.sub("\n", text.removeprefix("\ufeff"))

    def __repr__(self) -> str:
        return f"Source({self.path!r})"

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @cached_property
    def code(self) -> str:
        """The text, with spaces in place of its comments."""
        return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or " " * len(found[0]), self.text)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_span(self, line: int) -> Span:
        start = self.line_starts[line - 1]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)

    def line_text(self, line: int) -> str:
        return self.line_span(line).text


class Span(NamedTuple):
    """The characters `start` up to `end` of a source."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def code(self) -> str:
        """For quoting a rule, which may run on past a comment."""
        text = self.text
        return self.source.code[self.start : self.end] if "#" in text else text

    def part(self, start: int, end: int) -> Span:
        """A stretch inside this one, counted from its first character."""
        return Span(self.source, self.start + start, self.start + end)

    def through(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)
