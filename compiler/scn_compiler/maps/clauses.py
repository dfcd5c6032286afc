"""Reads the lines that give a map its shape, size and labels."""

from __future__ import annotations

import difflib
import re
from typing import NamedTuple

from ..diagnostics import Note, Report
from ..syntax.layout import Line, Text
from .chart import UNIT_PATTERN, Mistake

_NUMBER = "([0-9]{1,9})"
_SIZE = rf"{_NUMBER} ?(?:by|x|×) ?{_NUMBER}"
_HEXES, _GRIDS, _TABLE = ("hexes",), ("hexes", "squares"), ("table",)


class _Form(NamedTuple):
    topic: str
    pattern: str
    shapes: tuple[str, ...]
    examples: tuple[str, ...]


_FORMS = (
    _Form("shape", rf"(hexes|squares)(?: {_SIZE})?", _GRIDS, ("hexes 30 by 20", "squares 14 by 7")),
    _Form("shape", rf"(table) {_SIZE} ?({UNIT_PATTERN})", _TABLE, ("table 48 by 36 inches",)),
    _Form("lattice", rf"lattice {_NUMBER} ?({UNIT_PATTERN})", _TABLE, ("lattice 3 inches",)),
    _Form("tops", "(flat|pointy)", _HEXES, ("flat", "pointy")),
    _Form(
        "stagger",
        "(even|odd) (columns low|rows right)",
        _HEXES,
        ("even columns low", "odd columns low", "even rows right", "odd rows right"),
    ),
    _Form("diagonals", "(with|without) diagonals", ("squares",), ("with diagonals", "without diagonals")),
    _Form("labels", r"labels from (\S+)", _GRIDS, ("labels from 0101", "labels from A1")),
    _Form("order", "(rows first|letter rows)", _GRIDS, ("rows first", "letter rows")),
    _Form("letters", "(spreadsheet) letters", _GRIDS, ("spreadsheet letters",)),
    _Form("columns", "(columns) grow (west|east)", _GRIDS, ("columns grow west",)),
    _Form("columns", "(diagonals) grow (west|east)", _HEXES, ("diagonals grow west", "diagonals grow east")),
    _Form("rows", "rows grow (north|south)", _GRIDS, ("rows grow north",)),
    _Form(
        "slant",
        "diagonals run (southeast|southwest)",
        _HEXES,
        ("diagonals run southeast", "diagonals run southwest"),
    ),
)


class Clause(NamedTuple):
    text: Text
    words: tuple[str, ...]
    """What the form leaves open, in lower case. A part that is left out is empty."""
    shapes: tuple[str, ...]


class Clauses(NamedTuple):
    topics: dict[str, Clause]
    joins: list[Line]
    drawings: list[Line]

    def word(self, topic: str, default: str = "", position: int = 0) -> str:
        return self.topics[topic].words[position] if topic in self.topics else default


def read_clauses(lines: list[Line], report: Report) -> Clauses:
    found = Clauses({}, [], [])
    for line in lines:
        if line.is_row:
            advice = "Put the drawing beneath the name of its field, such as `terrain:`, and indent it."
            report.error("bad-map", line.span, "This row of a drawing belongs to no field.", advice)
        elif line.text.endswith(":"):
            found.drawings.append(line)
        elif line.children:
            advice = "A field's name ends with a colon, as in `terrain:`. Other lines of a map all line up."
            report.error("bad-map", line.span, "This line cannot have others beneath it.", advice)
        elif line.text.lower().split()[0] == "join":
            found.joins.append(line)
        else:
            for item in line.whole.items():
                _add(found.topics, item, report)
    return found


def _add(topics: dict[str, Clause], item: Text, report: Report) -> None:
    words = " ".join(item.text.lower().split())
    for form in _FORMS:
        if match := re.fullmatch(form.pattern, words):
            if form.topic in topics:
                first = Note(topics[form.topic].text.span, "It is first said here.")
                message = "The map has already settled this."
                report.error("bad-map", item.span, message, "Keep one of the two.", (first,))
            else:
                topics[form.topic] = Clause(item, match.groups(""), form.shapes)
            return
    report.error(*_not_a_clause(item, words).details)


def _not_a_clause(item: Text, words: str) -> Mistake:
    examples = [example for form in _FORMS for example in form.examples] + ["join east to town west"]
    close = difflib.get_close_matches(words[:80], examples, n=1, cutoff=0.45)
    advice = "A map starts with a line like `hexes 30 by 20`, `squares 14 by 7` or `table 48 by 36 inches`."
    if close:
        advice = f"The nearest clause is written like `{close[0]}`. Put commas between clauses."
    return Mistake("bad-map", item.span, "I do not know this clause of a map.", advice)
