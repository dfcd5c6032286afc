"""Dice, combat results tables and look-up tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from .errors import Place, RuleError
from .rationals import Number

_REMEMBERED_CELLS = 4_096


class Die(NamedTuple):
    name: str  # "d6", or a declared die's name
    faces: tuple[int, ...]
    type: str = "int"


class Band(NamedTuple):
    """The heading of a row or column. An open end is None; an instance is a band of its own number."""

    label: str
    low: int | None
    high: int | None


class Ratio(NamedTuple):
    """The heading of an odds column."""

    label: str
    attack: int
    defense: int


class Edge(NamedTuple):
    """What a table gives for a position beyond one end, in place of the nearest row or column."""

    is_error: bool
    result: Any = None


class Reading(NamedTuple):
    """Where a table was read. A position off the table is -1 or the count of headings."""

    row: int
    column: int
    unshifted: int
    result: Any


def band_of(bands: tuple[Band, ...], number: Number) -> int:
    """The highest band not above the number: -1 below them all, and their count above them all."""
    last = bands[-1].high
    if last is not None and number >= last + 1:
        return len(bands)
    start, end = 0, len(bands)
    while start < end:
        middle = start + end >> 1
        low = bands[middle].low
        if low is None or low <= number:
            start = middle + 1
        else:
            end = middle
    return start - 1


def _times_in(a: Number, b: Number) -> int:
    """Rounded down."""
    above: Number = a.numerator
    below: Number = b.numerator
    return (above * b.denominator).numerator // (below * a.denominator).numerator


def _odds_position(ratios: tuple[Ratio, ...], attack: Number, defense: Number) -> int:
    """Beyond either end, each further whole ratio counts as one more column."""
    first, last = ratios[0], ratios[-1]
    if defense <= 0:
        return len(ratios) + 1_000_000
    if attack <= 0:
        return -1_000_000
    reached = sum(attack * ratio.defense >= defense * ratio.attack for ratio in ratios) - 1
    if reached < 0:
        return min(-1, first.defense // first.attack + _times_in(defense, -attack))
    if reached == len(ratios) - 1:
        return reached + max(0, _times_in(attack, defense) - last.attack // last.defense)
    return reached


class Axis(NamedTuple):
    """The rows or the columns of a table."""

    size: int
    below: Edge | None
    above: Edge | None

    def edge(self, position: int) -> Edge | None:
        return self.below if position < 0 else self.above if position >= self.size else None

    def nearest(self, position: int) -> int:
        return min(max(position, 0), self.size - 1)


class Chart(NamedTuple):
    """All that it takes to read a table. Both engines are made from this."""

    name: str
    rows: tuple[Band, ...]
    bands: tuple[Band, ...]  # its columns are these or the next, unless it has only one
    ratios: tuple[Ratio, ...]
    is_difference: bool
    cells: tuple[tuple[Any, ...], ...]
    down: Axis
    across: Axis
    shift_before_capping: bool
    extremes: tuple[int, ...]  # the least and the greatest roll

    def columns_for(self, arguments: tuple[Number, ...], shift: int) -> tuple[int, int]:
        across = self.across
        if self.ratios:
            position = _odds_position(self.ratios, arguments[0], arguments[1])
        elif self.bands:
            position = band_of(
                self.bands, arguments[0] - arguments[1] if self.is_difference else arguments[0]
            )
        else:
            return 0, 0
        if self.shift_before_capping:
            before, after = position, position + shift
        elif across.edge(position) is not None:
            before, after = position, position
        else:
            before = across.nearest(position)
            after = before + shift
        if across.edge(after) is None:
            after = across.nearest(after)
        return min(max(before, -1), across.size), min(max(after, -1), across.size)

    def edge_at(self, row: int, column: int) -> Edge | None:
        return self.across.edge(column) or self.down.edge(row)

    def result_at(self, row: int, column: int) -> Any:
        edge = self.edge_at(row, column)
        if edge is None:
            return self.cells[self.down.nearest(row)][column]
        if edge.is_error:
            raise self.nothing_at(row, column)
        return edge.result

    def nothing_at(self, row: int, column: int) -> RuleError:
        position, axis = (column, "column") if self.across.edge(column) else (row, "row")
        end = "below its first" if position < 0 else "above its last"
        return RuleError(f"The table `{self.name}` has nothing {end} {axis}.")

    def cell(self, number: Number, arguments: tuple[Number, ...], shift: int) -> Any:
        """For a modified roll, or for a look-up table's row."""
        return self.result_at(band_of(self.rows, number), self.columns_for(arguments, shift)[1])

    def takes(self, arguments: tuple[Number, ...], shift: int, drm: int) -> bool:
        """Whether it has a result for every roll."""
        column = self.columns_for(arguments, shift)[1]
        for roll in self.extremes:
            edge = self.edge_at(band_of(self.rows, roll + drm), column)
            if edge is not None and edge.is_error:
                return False
        return True


def chart_of(table: Any) -> Chart:
    """Of a Table, or of the compiler's, which has the same fields."""
    edges, style = dict(table.edges), table.style
    down, across = (
        Axis(len(headings), edges.get(f"below first {axis}"), edges.get(f"above last {axis}"))
        for axis, headings in (("row", table.rows), ("column", table.columns))
    )
    faces = table.die.faces if table.die else (0,)
    return Chart(
        table.name,
        table.rows,
        table.columns if style in ("difference", "number") else (),
        table.columns if style == "odds" else (),
        style == "difference",
        table.cells,
        down,
        across,
        table.shift_before_capping,
        (min(faces) * table.dice, max(faces) * table.dice),
    )


@dataclass(frozen=True, eq=False)
class Table:
    """A `crt`, or without a die a look-up `table`. Rows and columns are in rising order."""

    name: str
    text: str
    place: Place
    result: str  # the type of its cells
    rows: tuple[Band, ...]
    columns: tuple[Band, ...] | tuple[Ratio, ...]
    cells: tuple[tuple[Any, ...], ...]
    style: Literal["odds", "difference", "number", "single"] = "single"
    die: Die | None = None
    dice: int = 1
    edges: tuple[tuple[str, Edge], ...] = ()  # by "below first row" and the like
    shift_before_capping: bool = False
    assumed: tuple[tuple[int, int], ...] = ()  # rows and columns
    row_title: str = "roll"

    @cached_property
    def chart(self) -> Chart:
        return chart_of(self)

    def column_for(self, arguments: tuple[int, ...], shift: int = 0) -> tuple[int, int]:
        """The column before and after the shift."""
        before, after = self.chart.columns_for(arguments, shift)
        if (edge := self.chart.across.edge(after)) and edge.is_error:
            raise self.chart.nothing_at(0, after)
        return before, after

    def read(self, number: int, arguments: tuple[int, ...] = (), shift: int = 0) -> Reading:
        """Like `cell`, with where it was found."""
        chart, row = self.chart, band_of(self.rows, number)
        unshifted, column = chart.columns_for(arguments, shift)
        shown = row if chart.edge_at(row, column) else chart.down.nearest(row)
        return Reading(shown, column, unshifted, chart.result_at(row, column))

    @cached_property
    def takes(self) -> Callable[[tuple[int, ...], int, int], bool]:
        return lru_cache(maxsize=_REMEMBERED_CELLS)(self.chart.takes)

    @cached_property
    def cell(self) -> Callable[[int, tuple[int, ...], int], Any]:
        """Rules ask for the same few cells again and again."""
        return lru_cache(maxsize=_REMEMBERED_CELLS)(self.chart.cell)

    def column_label(self, position: int) -> str:
        if position < 0:
            return f"below {self.columns[0].label}"
        return (
            f"above {self.columns[-1].label}"
            if position >= len(self.columns)
            else self.columns[position].label
        )
