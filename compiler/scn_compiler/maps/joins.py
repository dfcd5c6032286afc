"""Reads the lines that join tables along their edges."""

from __future__ import annotations

import re

from ..diagnostics import nearest
from ..syntax.layout import Text
from .chart import UNIT_PATTERN, UNITS, Chart, Mistake, charts_named

_EDGE = (
    rf"(north|south|east|west)(?:\s+edge)?(?:\s+([0-9]{{1,9}})\s*\.\.\s*([0-9]{{1,9}})\s*({UNIT_PATTERN})?)?"
)
_JOIN = re.compile(
    rf"join\s+{_EDGE}\s+to\s+(`[^`]+`|\S+)\s+{_EDGE}(\s*,\s*one[\s_]way)?", re.IGNORECASE | re.ASCII
)
_OWN_EDGE, _OTHER_MAP, _OTHER_EDGE, _ONE_WAY = 1, 5, 6, 10


def read_join(line: Text, chart: Chart, charts: list[Chart], names: list[str]) -> list[tuple[int, int]]:
    """The steps that it allows. `names` has the broken maps too."""
    match = _JOIN.fullmatch(line.text)
    if match is None:
        advice = "Write `join east to town west`, or `join north 24..48 inches to heath south 0..24 inches`."
        raise Mistake("bad-join", line.span, "I cannot read this join.", advice)
    name = line.part(*match.span(_OTHER_MAP))
    others = charts_named(charts, name)
    if not others:
        if name.text.strip("`").lower() in (known.lower() for known in names):
            return []
        message = f"There is no map called `{name.text}`."
        raise Mistake("unknown-name", name.span, message, suggestion=nearest(name.text, names))
    other = others[0]
    if not (chart.grid.lattice and other.grid.lattice):
        advice = "Between hexes or squares, list the pairs: `links: west.0804/east.0104`."
        raise Mistake("bad-join", line.span, "Only measured tables are joined by their edges.", advice)
    if other is chart:
        raise Mistake("bad-join", name.span, "A table cannot be joined to itself.")
    if other.grid.lattice != chart.grid.lattice:
        raise Mistake("bad-join", name.span, "Tables that are joined must have the same lattice.")
    here, there = _points(line, match, _OWN_EDGE, chart), _points(line, match, _OTHER_EDGE, other)
    if len(here) != len(there):
        lengths = [(len(points) - 1) * chart.grid.columns[1] for points in (here, there)]
        message = f"One edge is {lengths[0]} {chart.unit} long, and the other {lengths[1]}."
        advice = f"Give the part of the longer one that is joined, such as `0..{min(lengths)} {chart.unit}`."
        raise Mistake("bad-join", line.span, message, advice)
    steps = [(a, b) for a, b in zip(here, there, strict=True) if a is not None and b is not None]
    return steps if match[_ONE_WAY] else steps + [(b, a) for a, b in steps]


def _points(line: Text, match: re.Match[str], group: int, chart: Chart) -> list[int | None]:
    grid = chart.grid
    edge, start, end, unit = match.group(group, group + 1, group + 2, group + 3)
    cells = {
        "north": [(x, 0) for x in range(grid.across)],
        "south": [(x, grid.down - 1) for x in range(grid.across)],
        "west": [(0, y) for y in range(grid.down)],
        "east": [(grid.across - 1, y) for y in range(grid.down)],
    }[edge.lower()]
    if start:
        low, high = (int(number) * UNITS[(unit or chart.unit).lower()] for number in (start, end))
        if not low <= high <= (len(cells) - 1) * grid.lattice or low % grid.lattice or high % grid.lattice:
            spacing = grid.columns[1]
            advice = (
                f"Its points run from 0 to {(len(cells) - 1) * spacing} {chart.unit}, in steps of {spacing}."
            )
            place = line.span.part(match.start(group + 1), match.end(group + 2))
            raise Mistake("bad-join", place, f"This is not a part of the edge of `{grid.name}`.", advice)
        cells = cells[low // grid.lattice : high // grid.lattice + 1]
    return [grid.at.get(cell) for cell in cells]
