"""Prints a file's lines with their indentation, comments and blank lines."""

from __future__ import annotations

import re
from typing import NamedTuple

from scn_compiler.diagnostics import Report
from scn_compiler.syntax import tree as t
from scn_compiler.syntax.layout import QUOTED, Line, lay_out

from .meaning import flattened
from .spacing import Spacing
from .tables import aligned, padded, width

_INDENT = "  "
_BRACKETS = re.compile(QUOTED + r"|[()\[\]{}]")


class _Code(NamedTuple):
    depth: int
    text: str
    indent: int  # as the author had it
    beneath: str = ""  # a row of dashes to add


class Printer:
    def __init__(self, file: t.File) -> None:
        self.source = file.source
        self.spacing = Spacing(file)
        self.comments = {comment.line: comment for comment in file.comments}
        self.code: dict[int, _Code] = {}  # by line number
        self._block(lay_out(file.source, Report()).lines, 0)

    def text(self) -> str:
        printed: list[str] = []
        upcoming = sorted(self.code, reverse=True)
        open_blocks: dict[int, int] = {}  # the author's indentation at each depth
        for number in range(1, len(self.source.line_starts) + 1):
            comment = self.comments.get(number)
            if code := self.code.get(number):
                upcoming.pop()
                open_blocks = {d: i for d, i in open_blocks.items() if d < code.depth} | {
                    code.depth: code.indent
                }
                printed.append(_INDENT * code.depth + code.text + (f"  {comment.text}" if comment else ""))
                if code.beneath:
                    printed.append(_INDENT * code.depth + code.beneath)
            elif comment:
                # A comment goes with the next line, unless it is indented as the end of a block above.
                following = self.code[upcoming[-1]] if upcoming else _Code(0, "", 0)
                indent = self._indent(number)
                depth = following.depth
                if indent > following.indent:
                    depth = max([depth, *(d for d, i in open_blocks.items() if i <= indent)])
                printed.append(_INDENT * depth + comment.text)
            elif printed and printed[-1]:
                printed.append("")
        return "\n".join(printed).rstrip("\n") + "\n" if printed else ""

    def _indent(self, number: int) -> int:
        text = self.source.line_text(number)
        return len(text[: len(text) - len(text.lstrip())].expandtabs())

    def _put(self, number: int, depth: int, text: str, beneath: str = "") -> None:
        self.code[number] = _Code(depth, text, self._indent(number), beneath)

    def _block(self, lines: list[Line], depth: int) -> None:
        is_in_map = depth > 1 and any(line.span.start in self.spacing.raw_lines for line in lines)
        if is_in_map and any(line.is_row for line in flattened(lines)):
            self._drawing(list(flattened(lines)), depth)
            return
        self._table([line for line in lines if line.is_row or line.is_rule_line], depth)
        for line in lines:
            if not (line.is_row or line.is_rule_line):
                self._line(line, depth)
            self._block(line.children, depth + 1)

    def _table(self, lines: list[Line], depth: int) -> None:
        rows: list[list[str] | None] = [
            None
            if line.is_rule_line and line.text.replace("|", "").strip()
            else [c.text for c in line.cells()]
            for line in lines
        ]
        *texts, dashes = aligned([*rows, None])
        for at, (line, text) in enumerate(zip(lines, texts, strict=True)):
            lacks_dashes = at == 0 and len(lines) > 1 and None not in rows[:2]
            self._put(line.span.line, depth, text, dashes if lacks_dashes else "")

    def _drawing(self, lines: list[Line], depth: int) -> None:
        """The bars line up. What follows them is the author's picture, and stays as it is."""
        labels = max(width(line.text.partition("|")[0].strip()) for line in lines if line.is_row)
        for line in lines:
            if line.is_row:
                label, _, picture = line.text.partition("|")
                self._put(line.span.line, depth, f"{padded(label.strip(), labels + bool(labels))}|{picture}")
            else:
                self._line(line, depth)

    def _line(self, line: Line, depth: int) -> None:
        first, last = line.span.line, self.source.position(line.span.end)[0]
        starts = {n: max(0, self.source.line_starts[n - 1] - line.span.start) for n in range(first, last + 1)}
        pieces = self.spacing.pieces(line, list(starts.values()))
        # A line that opens a block runs on further in, so that the block stands out.
        runs_on = depth + (2 if line.children else 1)
        opened_at: list[int] = []
        for number, piece in zip(starts, pieces, strict=True):
            if not piece:
                continue
            if number == first:
                level = depth
            elif piece[0] in ")]}" and opened_at:
                level = opened_at[-1]
            else:
                level = max(runs_on, opened_at[-1] + 1 if opened_at else 0)
            self._put(number, level, piece)
            for mark in _BRACKETS.findall(piece):
                if mark in "([{":
                    opened_at.append(level)
                elif mark in ")]}" and opened_at:
                    opened_at.pop()
