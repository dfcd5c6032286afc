"""Where a place stands among a file's blocks. It works on lines that do not parse, too."""

from __future__ import annotations

from functools import lru_cache

from scn_compiler.diagnostics import Report, Source, Span
from scn_compiler.syntax.layout import Layout, Line, lay_out


@lru_cache(maxsize=16)
def layout_of(source: Source) -> Layout:
    return lay_out(source, Report())


def extent(line: Line) -> Span:
    """The line and all that is beneath it."""
    return line.span.through(extent(line.children[-1])) if line.children else line.span


def lines_around(source: Source, offset: int) -> list[Line]:
    """From the top-level line down to the one that holds the offset."""
    found: list[Line] = []
    lines = layout_of(source).lines
    while line := next((line for line in reversed(lines) if line.span.start <= offset), None):
        if offset > extent(line).end:
            break
        found.append(line)
        lines = line.children
    return found if found and offset <= found[-1].span.end else []


def rows_of(table: Line) -> list[Line]:
    """The heading comes first."""
    return [line for line in table.children if line.is_row and not line.is_rule_line]


def column_at(row: Line, offset: int) -> int | None:
    cells = row.cells()
    return next((at for at, cell in enumerate(cells) if cell.span.start <= offset <= cell.span.end), None)
