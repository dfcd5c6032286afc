"""All the maps of a scenario."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from scn_runtime.maps import Board, Grid

from ..diagnostics import Report
from ..syntax.layout import Text
from . import borders
from .area_clauses import has_areas, read_areas
from .areas import AreaMap
from .building import build_chart
from .chart import Chart, MapSource, Mistake, Paint
from .clauses import read_clauses
from .drawings import paint, read_drawing
from .joins import read_join
from .places import AlreadyReported, Lookup, PlaceReader, Shelf

_MOST_MAPS = 200


class Atlas:
    """Sectors are numbered from 0, map after map. The range of a broken map is empty, as is that of areas."""

    def __init__(
        self, shelf: Shelf, ranges: list[range], painted: list[Paint], area_maps: dict[int, AreaMap]
    ) -> None:
        self.area_maps = area_maps  # by the map's number
        self.has_grids = bool(shelf.names)
        self._shelf = shelf
        self.ranges = ranges
        self.paint = painted
        self.specs = tuple(_spec(chart.grid) for chart in shelf.charts)
        self.labels = [label for chart in shelf.charts for label in chart.labels]
        self.corners = [
            (f"{chart.label(squares[0])}_{chart.label(squares[3])}", squares)
            for chart in shelf.charts
            for squares in chart.grid.corners.values()
        ]

    @cached_property
    def _board(self) -> Board:
        return Board(self.specs, len(self.labels), {})

    def neighbors(self, s: int) -> tuple[int, ...]:
        """By geometry and joins alone."""
        return self._board.neighbors(s) if s < len(self.labels) else ()

    def sectors_of(self, chart: int) -> Iterable[int]:
        return sorted(self.area_maps[chart].sectors) if chart in self.area_maps else self.ranges[chart]

    def areas_touch(self, a: int, b: int) -> bool:
        return any(
            (min(a, b), max(a, b)) in (chart.touching or ())
            for chart in self.area_maps.values()
            if chart.sectors
        )

    def places(self, item: Text, lookup: Lookup, report: Report) -> tuple[int, ...] | None:
        """The sectors that one item of a list names, or None once an error is reported."""
        reader = PlaceReader(item, self._shelf, lookup)
        try:
            found = reader.places()
            reader.finish()
            return tuple(sorted(found))
        except Mistake as mistake:
            report.error(*mistake.details)
        except AlreadyReported:
            pass
        return None

    def borders(
        self, item: Text, lookup: Lookup, report: Report, passed: set[int] | None = None
    ) -> list[tuple[int, int]] | None:
        """The pairs that one item of a list names, each in the direction written, or None after an error.

        `passed` takes the sectors that its straight lines cross, between those that it names.
        """
        reader = borders.BorderReader(item, self._shelf, lookup)
        try:
            found = reader.borders()
            reader.finish(borders.FORMS)
            if passed is not None:
                passed.update(reader.passed)
            return found
        except Mistake as mistake:
            report.error(*mistake.details)
        except AlreadyReported:
            pass
        return None


def _spec(grid: Grid) -> dict[str, Any]:
    values = ((field, getattr(grid, field.name)) for field in fields(grid))
    return {field.name: value for field, value in values if value != field.default}


def read_maps(sources: Iterable[MapSource], report: Report) -> Atlas:
    shelf = Shelf([], [])
    ranges: list[range] = []
    painted: list[Paint] = []
    joins: list[tuple[Text, Chart]] = []
    area_maps: dict[int, AreaMap] = {}
    count = 0
    for number, source in enumerate(sources):
        if has_areas(source):
            ranges.append(range(count, count))
            try:
                area_maps[number] = read_areas(source, report)
            except Mistake as mistake:
                report.error(*mistake.details)
            except AlreadyReported:
                pass
            continue
        shelf.names.append(source.name)
        errors_before = len(report.diagnostics)
        clauses = read_clauses(source.lines, report)
        unread = len(report.diagnostics) > errors_before
        drawings = [read_drawing(line, report) for line in clauses.drawings]
        try:
            if unread and "shape" not in clauses.topics:
                raise AlreadyReported
            if len(shelf.names) > _MOST_MAPS:
                raise Mistake("over-limit", source.span, f"A scenario may have {_MOST_MAPS} maps.")
            chart = build_chart(source, clauses, drawings, count, report)
        except (Mistake, AlreadyReported) as problem:
            if isinstance(problem, Mistake):
                report.error(*problem.details)
            ranges.append(range(count, count))
            continue
        shelf.charts.append(chart)
        ranges.append(chart.grid.sectors)
        count = chart.grid.sectors.stop
        for drawing in drawings:
            painted += paint(drawing, chart, report)
        joins += [(line.whole, chart) for line in clauses.joins]
    _join(shelf, joins, report)
    return Atlas(shelf, ranges, painted, area_maps)


def _join(shelf: Shelf, joins: list[tuple[Text, Chart]], report: Report) -> None:
    steps: set[tuple[int, int]] = set()
    for line, chart in joins:
        try:
            steps.update(read_join(line, chart, shelf.charts, shelf.names))
        except Mistake as mistake:
            report.error(*mistake.details)
    for chart in shelf.charts:
        if own := sorted(step for step in steps if step[0] in chart.grid.sectors):
            chart.grid = replace(chart.grid, joins=tuple(own))
