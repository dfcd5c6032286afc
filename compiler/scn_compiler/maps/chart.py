"""One map as the compiler knows it: its grid, and the labels that an author uses."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from scn_runtime.maps import Grid

from ..diagnostics import Span, key
from ..syntax.layout import Line, Text

UNITS = {"inch": 254, "inches": 254, "foot": 3048, "feet": 3048, "cm": 100, "mm": 10}
UNIT_PATTERN = "inches|inch|feet|foot|cm|mm"


class MapSource(NamedTuple):
    name: str
    span: Span
    lines: list[Line]


class Paint(NamedTuple):
    """A value that a drawing gives to a field of some sectors."""

    field: Text
    value: Text
    sectors: tuple[int, ...]


class Mistake(Exception):
    """Ends the reading of one clause or item. Its arguments are those of `Report.error`."""

    def __init__(
        self, code: str, span: Span, message: str, help: str | None = None, suggestion: str | None = None
    ) -> None:
        super().__init__(message)
        self.details = (code, span, message, help, (), suggestion)


class Labelling(NamedTuple):
    """How a column and a row are written."""

    style: str
    """`digits`, `letters` or `points`."""
    rows_first: bool = False
    digits: int = 1
    spreadsheet: bool = False

    def label(self, column: int, row: int) -> str:
        if self.style == "points":
            return f"x{column}y{row}"
        first, second = (row, column) if self.rows_first else (column, row)
        head = self.letters(first) if self.style == "letters" else f"{first:0{self.digits}}"
        return f"{head}{second:0{self.digits}}"

    def heading(self, number: int, is_row: bool) -> str:
        """A column or row on its own."""
        if self.style == "letters" and is_row == self.rows_first:
            return self.letters(number)
        return f"{number:0{self.digits}}"

    def letters(self, number: int) -> str:
        rounds, letter = divmod(number - 1, 26)
        if self.spreadsheet:
            return (self.letters(rounds) if rounds else "") + ascii_uppercase[letter]
        return ascii_uppercase[letter] * (rounds + 1)

    def number(self, heading: str, is_row: bool) -> int | None:
        """The reverse of `heading`."""
        if not heading.isascii() or len(heading) > 9:
            return None
        if self.style != "letters" or is_row != self.rows_first:
            return int(heading) if heading.isdigit() else None
        if not heading.isalpha():
            return None
        values = [ascii_uppercase.index(letter) + 1 for letter in heading.upper()]
        if self.spreadsheet:
            return sum(value * 26**place for place, value in enumerate(reversed(values)))
        return values[0] + 26 * (len(values) - 1) if len(set(values)) == 1 else None


@dataclass(eq=False)
class Chart:
    source: MapSource
    grid: Grid
    labelling: Labelling
    unit: str = ""
    """The unit in which a table's points are labelled."""

    @cached_property
    def by_numbers(self) -> dict[tuple[int, int], int]:
        return {self.grid.numbers(cell): s for s, cell in self.grid.cells.items()}

    @cached_property
    def labels(self) -> list[str]:
        return [self.labelling.label(*numbers) for numbers in self.by_numbers]

    @cached_property
    def by_label(self) -> dict[str, int]:
        return {key(label): s for s, label in enumerate(self.labels, self.grid.first)}

    def label(self, s: int) -> str:
        return self.labels[s - self.grid.first]


def charts_near(charts: list[Chart], span: Span) -> list[Chart]:
    """A file's own maps come before those of other files."""
    return [chart for chart in charts if chart.source.span.source is span.source] or charts


def charts_named(charts: list[Chart], name: Text) -> list[Chart]:
    """A map that is used under a prefix keeps its short name too."""
    wanted = "." + key(name.text.replace("`", ""))
    named = [chart for chart in charts if ("." + key(chart.source.name)).endswith(wanted)]
    return charts_near(named, name.span)
