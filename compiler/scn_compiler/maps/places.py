"""Reads one item of a list of places, such as `0101..0403 except town`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from .. import limits
from ..diagnostics import Span, key, nearest
from ..syntax.layout import Text
from . import shapes
from .chart import UNITS, Chart, Mistake, charts_named, charts_near

Lookup = Callable[[Text], tuple[int, ...] | None]

_WORD = r"(?:`[^`]+`|[\w\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]+)"
_NAME = re.compile(rf"{_WORD}(?:\.{_WORD})*")
_TOKEN = re.compile(rf"{_NAME.pattern}|\.\.|\S")
_NUMBER = re.compile("[0-9]{1,9}")
_EDGES = ("north", "south", "east", "west")
_FORMS = "Places are written like `0101..0403`, `0103 to 0503`, `within 2 of 0304` or `north edge`."
# All the lists of a scenario together may look at this many sectors.
_MOST_WORK = 50 * limits.INSTANCES


class AlreadyReported(Exception):
    """The cause has its own error, so this item is dropped in silence."""


class Shelf:
    """The maps that places are read against."""

    def __init__(self, charts: list[Chart], names: list[str]) -> None:
        self.charts = charts
        self.names = names
        self._work = 0

    def chart_of(self, s: int) -> Chart | None:
        return next((chart for chart in self.charts if s in chart.grid.sectors), None)

    def spend(self, work: int, span: Span) -> None:
        if self._work > _MOST_WORK:
            raise AlreadyReported
        self._work += work
        if self._work > _MOST_WORK:
            message = "The lists of places in this scenario cover too much ground, taken together."
            raise Mistake("over-limit", span, message, "Name a large area once, as a `region`.")


class Spot(NamedTuple):
    """One sector, as it was written."""

    sector: int
    span: Span


class PlaceReader:
    def __init__(self, item: Text, shelf: Shelf, lookup: Lookup) -> None:
        self.item = item
        self.shelf = shelf
        self.lookup = lookup
        self.tokens = [item.part(*match.span()) for match in _TOKEN.finditer(item.text)]
        self.next = 0
        self.depth = 0
        self.named_chart: Chart | None = None

    def peek(self, ahead: int = 0) -> str:
        index = self.next + ahead
        return self.tokens[index].text.lower() if index < len(self.tokens) else ""

    def take(self) -> Text:
        self.next += 1
        return self.tokens[self.next - 1]

    def accept(self, *words: str) -> bool:
        found = self.peek() in words
        self.next += found
        return found

    def since(self, start: int) -> Span:
        return self.tokens[start].span.through(self.tokens[self.next - 1].span)

    def expected(self, what: str, advice: str = _FORMS) -> Mistake:
        if self.peek():
            return Mistake("bad-places", self.tokens[self.next].span, f"I expected {what} here.", advice)
        return Mistake("bad-places", self.item.span, f"I expected {what} after this.", advice)

    def finish(self, advice: str = _FORMS) -> None:
        if self.peek() in ("-", "–"):
            message = "A range of sectors is written with two dots."
            raise Mistake("bad-places", self.take().span, message, suggestion="..")
        if self.peek():
            raise self.expected("a comma or the end of the list", advice)

    def places(self) -> set[int]:
        found = self.term()
        while self.peek() in ("except", "in"):
            found = found - self.term() if self.take().text.lower() == "except" else found & self.term()
        return found

    def term(self) -> set[int]:
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            raise Mistake("over-limit", self.item.span, "These places are nested too deeply.")
        found = self._term()
        self.depth -= 1
        self.shelf.spend(len(found), self.item.span)
        return found

    def _term(self) -> set[int]:
        # A word is a keyword only where the rest of its form follows, so a region may have any name.
        word, following = self.peek(), self.peek(1)
        before_name = following == "(" or (
            _NAME.fullmatch(following) and following not in ("except", "in", "to")
        )
        if word == "(" and not self._at_point(0):
            return self._group()
        if word == "within" and _NUMBER.fullmatch(following):
            return self._within()
        if word in _EDGES and following == "edge":
            start, self.next = self.next, self.next + 2
            grid = self._chart_after(start).grid
            self.shelf.spend(len(grid.sectors), self.item.span)
            return shapes.edge(grid, word)
        if word == "all":
            self.take()
            return set(self._chart_after(self.next - 1).grid.sectors)
        if word in ("column", "columns", "row", "rows") and before_name and following not in shapes.COMPASS:
            return self._band()
        if word in ("inside", "unbroken") and before_name and following not in shapes.COMPASS:
            self.take()
            return self._polygon() if word == "inside" else self._line(self.chain(self.spot()), unbroken=True)
        start = self.next
        found = self._atom()
        if self.peek() not in ("..", "to"):
            return found
        first = self._single(found, start)
        return self._block(first, self.spot()) if self.accept("..") else self._line(self.chain(first))

    def _group(self) -> set[int]:
        self.take()
        found = self.places()
        while self.accept(","):
            found = found | self.places()
        if not self.accept(")"):
            raise self.expected("`)`")
        return found

    def _within(self) -> set[int]:
        start = self.next
        self.take()
        radius = int(self.take().text)
        unit = UNITS[self.take().text.lower()] if self.peek() in UNITS else 0
        if not self.accept("of"):
            raise self.expected(
                "`of`", "Write `within 2 of 0304`, or on a table `within 3 inches of (12, 30)`."
            )
        amount = self.since(start)
        found: set[int] = set()
        for s in self.term():
            grid = self.on_chart(Spot(s, self.since(start))).grid
            if bool(unit) != bool(grid.lattice):
                message = (
                    "Lengths are for tables." if unit else "On a table, give a length such as `3 inches`."
                )
                raise Mistake("bad-places", amount, message)
            side = 2 * (radius * unit // grid.lattice if unit else radius) + 1
            self.shelf.spend(min(side, grid.across) * min(side, grid.down), self.item.span)
            found.update(grid.disc(s, radius * (unit or 1), bool(unit)))
        return found

    def _band(self) -> set[int]:
        start = self.next
        is_row = self.take().text.lower().startswith("row")
        headings = [self.take()]
        if self.accept(".."):
            headings.append(self._name())
        chart = self._chart_after(start)
        self.shelf.spend(len(chart.grid.sectors), self.item.span)
        known = {numbers[is_row] for numbers in chart.by_numbers}
        ends = []
        for heading in headings:
            number = chart.labelling.number(heading.text, is_row)
            number = int(heading.text[:9]) if number is None and heading.text.isdecimal() else number
            if number is None or number not in known:
                low, high = (chart.labelling.heading(end(known), is_row) for end in (min, max))
                message = f"`{chart.grid.name}` has no {'row' if is_row else 'column'} `{heading.text}`."
                raise Mistake("bad-places", heading.span, message, f"They run from `{low}` to `{high}`.")
            ends.append(number)
        return {s for numbers, s in chart.by_numbers.items() if min(ends) <= numbers[is_row] <= max(ends)}

    def _block(self, a: Spot, b: Spot) -> set[int]:
        if self.shelf.chart_of(a.sector) is None and self.shelf.chart_of(b.sector) is None:
            return set(range(min(a.sector, b.sector), max(a.sector, b.sector) + 1))
        chart = self.common_chart([a, b])
        corners = (chart.grid.numbers(chart.grid.cells[spot.sector]) for spot in (a, b))
        spacing = abs(chart.grid.columns[1])
        columns, rows = (range(min(ends), max(ends) + 1, spacing) for ends in zip(*corners, strict=True))
        self.shelf.spend(len(columns) * len(rows), self.item.span)
        return {chart.by_numbers[x, y] for x in columns for y in rows if (x, y) in chart.by_numbers}

    def _line(self, spots: list[Spot], unbroken: bool = False) -> set[int]:
        grid = self.common_chart(spots).grid
        found = set()
        for a, b in zip(spots, spots[1:], strict=False):
            cells = shapes.line(grid, a.sector, b.sector, unbroken)
            self.shelf.spend(len(cells) * len(grid.directions), self.item.span)
            found |= {grid.at[cell] for cell in cells if cell in grid.at}
        return found

    def _polygon(self) -> set[int]:
        spots = self.chain(self.spot())
        if len(spots) < 3:
            raise self.expected("`to` and a third corner", "Write `inside 0101 to 0601 to 0305`.")
        grid = self.common_chart(spots).grid
        self.shelf.spend(len(spots) * len(grid.sectors), self.item.span)
        return shapes.inside(grid, [spot.sector for spot in spots])

    def chain(self, first: Spot) -> list[Spot]:
        spots = [first]
        while self.accept("to"):
            spots.append(self.spot())
        if len(spots) == 1:
            raise self.expected("`to`")
        return spots

    def spot(self) -> Spot:
        start = self.next
        return self._single(self._atom(), start)

    def _single(self, found: set[int], start: int) -> Spot:
        span = self.since(start)
        if len(found) != 1:
            raise Mistake("bad-places", span, f"I need one sector here, and `{span.code}` has {len(found)}.")
        return Spot(min(found), span)

    def _atom(self) -> set[int]:
        start = self.next
        if self._at_point(0):
            return {self._point(None, start)}
        name = self._name()
        if self._at_point(0):
            return {self._point(self._chart_named(name), start)}
        if self.named_chart and key(name.text) in self.named_chart.by_label:
            return {self.named_chart.by_label[key(name.text)]}
        found = self.lookup(name)
        if found is None:
            raise AlreadyReported
        if "." in name.text and len(found) == 1:
            self.named_chart = self.shelf.chart_of(found[0])
        return set(found)

    def _name(self) -> Text:
        if not self.peek() or not _NAME.fullmatch(self.tokens[self.next].text):
            raise self.expected("a label or a name")
        return self.take()

    def _at_point(self, ahead: int) -> bool:
        """Without a table, `(0101, 0102)` is a group of two hexes."""
        if not any(chart.grid.lattice for chart in self.shelf.charts):
            return False
        shape = "".join("9" if _NUMBER.fullmatch(word) else word for word in map(self.peek, range(ahead, 5)))
        return shape == "(9,9)"

    def _point(self, chart: Chart | None, start: int) -> int:
        x, y = int(self.peek(1)), int(self.peek(3))
        self.next += 5
        chart = chart or self._only_chart(
            self.since(start), "Put the table's name first: `{}(12, 30)`.", True
        )
        grid, spacing = chart.grid, chart.grid.columns[1]
        if not grid.lattice:
            raise Mistake("bad-places", self.since(start), f"`{grid.name}` has labels, not measured points.")
        width, depth = (grid.across - 1) * spacing, (grid.down - 1) * spacing
        found = grid.at.get(((x + spacing // 2) // spacing, (y + spacing // 2) // spacing))
        if found is None or x > width or y > depth:
            advice = f"`{grid.name}` is {width} by {depth} {chart.unit}, from (0, 0) in the northwest."
            raise Mistake("bad-places", self.since(start), "This point is off the table.", advice)
        return found

    def _chart_after(self, start: int) -> Chart:
        if self.accept("of"):
            return self._chart_named(self._name())
        return self._only_chart(self.since(start), "Add `of {}`.")

    def _chart_named(self, name: Text) -> Chart:
        found = charts_named(self.shelf.charts, name)
        if found:
            self.named_chart = found[0]
            return found[0]
        if key(name.text.strip("`")) in map(key, self.shelf.names):
            raise AlreadyReported
        message = f"There is no map called `{name.text}`."
        raise Mistake("unknown-name", name.span, message, suggestion=nearest(name.text, self.shelf.names))

    def _only_chart(self, span: Span, advice: str, measured: bool = False) -> Chart:
        charts = charts_near(
            [chart for chart in self.shelf.charts if chart.grid.lattice or not measured], span
        )
        if self.named_chart or len(charts) == 1:
            return self.named_chart or charts[0]
        if charts:
            raise Mistake(
                "bad-places",
                span,
                "There are several maps. Which is meant?",
                advice.format(charts[0].grid.name),
            )
        if self.shelf.names:
            raise AlreadyReported
        raise Mistake("bad-places", span, "This needs a `map`, and there is none.")

    def on_chart(self, spot: Spot) -> Chart:
        chart = self.shelf.chart_of(spot.sector)
        if chart is None:
            message = "This needs hexes, squares or points, and names a sector that is on no `map`."
            raise Mistake("bad-places", spot.span, message)
        return chart

    def common_chart(self, spots: list[Spot]) -> Chart:
        chart = self.on_chart(spots[0])
        for spot in spots[1:]:
            if self.on_chart(spot) is not chart:
                message = f"`{spot.span.code}` is not on the same map as `{spots[0].span.code}`."
                raise Mistake(
                    "bad-places", spot.span, message, "Give each map its own part, with a comma between."
                )
        return chart
