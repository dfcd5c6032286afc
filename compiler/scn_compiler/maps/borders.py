"""Reads one item of a list of borders or links, such as `around barn except C3 south`."""

from __future__ import annotations

from collections.abc import Iterator

from . import shapes
from .chart import Mistake
from .places import PlaceReader, Spot

Pair = tuple[int, int]

FORMS = "Pairs are written like `0304/0404`, `0103 to 0503`, `0304 north` or `around barn`."


class BorderReader(PlaceReader):
    passed: tuple[int, ...] = ()  # the sectors that its straight lines cross, between those that it names

    def borders(self) -> list[Pair]:
        pairs = self._pairs()
        while self.accept("except"):
            start = self.next
            dropped = {pair for a, b in self._pairs() for pair in ((a, b), (b, a))}
            if dropped.isdisjoint(pairs):
                raise Mistake("bad-places", self.since(start), "This is not among the pairs before `except`.")
            pairs = [pair for pair in pairs if pair not in dropped]
        return list(dict.fromkeys(pairs))

    def _pairs(self) -> list[Pair]:
        start = self.next
        if self.peek() == "around" and self.peek(1) not in ("", "/", "to", "..", *shapes.COMPASS):
            self.take()
            area = self.term()
            pairs = [(a, b) for a, b in self._crossings(area, start) if b not in area]
        elif self._is_run():
            pairs = self._run()
        else:
            area = self.term()
            pairs = self._boundary(area, start) if self.accept("/") else self._sides(area, start)
        if not pairs:
            advice = "A border lies between two sectors that touch, so the edge of a map has none."
            raise Mistake("bad-places", self.since(start), "There is no border here.", advice)
        self.shelf.spend(len(pairs), self.item.span)
        return pairs

    def _is_run(self) -> bool:
        """A line stands for its steps, unless it is followed by a side or by `/`."""
        depth, has_to = 0, False
        for ahead in range(len(self.tokens) - self.next):
            word = self.peek(ahead)
            depth += (word == "(") - (word == ")")
            if depth == 0 and word == "except":
                break
            if depth == 0 and (
                word == "/" or (has_to and word in shapes.COMPASS and self.peek(ahead - 1) != "to")
            ):
                return False
            has_to |= depth == 0 and word == "to"
        return has_to

    def _run(self) -> list[Pair]:
        unbroken = self.peek(1) != "to" and self.accept("unbroken")
        spots = self.chain(self.spot())
        pairs: list[Pair] = []
        for a, b in zip(spots, spots[1:], strict=False):
            chart = self.shelf.chart_of(a.sector)
            if chart is None or b.sector not in chart.grid.sectors:
                pairs.append((a.sector, b.sector))
                continue
            cells = shapes.line(chart.grid, a.sector, b.sector, unbroken)
            self.shelf.spend(len(cells) * len(chart.grid.directions), self.item.span)
            if any(cell not in chart.grid.at for cell in cells):
                advice = "Lead it round with another `to`, or write `a/b` for a link that jumps the gap."
                raise Mistake(
                    "bad-places", a.span.through(b.span), "This line leaves the map on its way.", advice
                )
            sectors = [chart.grid.at[cell] for cell in cells]
            pairs += zip(sectors, sectors[1:], strict=False)
            self.passed += tuple(sectors[1:-1])
        return pairs

    def _boundary(self, area: set[int], start: int) -> list[Pair]:
        other = self.term()
        if len(area) == 1 == len(other):
            if area == other:
                raise Mistake("bad-places", self.since(start), "A pair needs two different sectors.")
            return [(min(area), min(other))]
        return [
            (a, b) for a, b in self._crossings(area, start) if b in other and not (a in other and b in area)
        ]

    def _sides(self, area: set[int], start: int) -> list[Pair]:
        if self.peek() not in shapes.COMPASS:
            raise self.expected("`/`, `to` or a side such as `north`", FORMS)
        place = self.since(start)
        pairs = []
        while self.peek() in shapes.COMPASS:
            direction = self.take().text.lower()
            self.shelf.spend(len(area), self.item.span)
            for s in sorted(area):
                grid = self.on_chart(Spot(s, place)).grid
                beyond = (grid.beside(s, step) for step in shapes.steps_towards(grid, direction))
                pairs += [(s, n) for n in beyond if n is not None]
        return pairs

    def _crossings(self, area: set[int], start: int) -> Iterator[Pair]:
        place = self.since(start)
        for s in sorted(area):
            yield from shapes.crossings(self.on_chart(Spot(s, place)).grid, (s,))
