"""Tables of forces, cards and places, with only the columns that tell something."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from scn_runtime.rules import Kind, Variable
from scn_runtime.text import element, is_many

from ..lettering import capitalised, spoken
from ..looks import counter_kinds, role, side_of
from ..picture import Picture
from .blocks import Block, Cell, Entry, table
from .sources import Sources

_COPY = re.compile(r"_\d+$")
_MOST_COLUMNS = 11
_MOST_ROWS = 400
_MOST_RUNS = 80


class Listings:
    def __init__(self, picture: Picture, sources: Sources) -> None:
        self.picture = picture
        self.rules = picture.scene.rules
        self.data = picture.data
        self.sources = sources
        self.secrets = set(picture.view.hidden()) if picture.view else set()
        self.sectors = self.rules.kinds["sector"]
        self._assumed = cache(lambda field: frozenset(field.assumed))

    def words(self, type: str, value: Any) -> str:
        if value is None or value is False or value == ():
            return ""
        if element(type) == "sector":
            return self.places(value if is_many(type) else (value,))
        if element(type) == "attribute":
            return ", ".join(
                spoken(self.rules.applications[n].name) for n in (value if is_many(type) else (value,))
            )
        shown = self.rules.show(type, value)
        return spoken(shown) if element(type) in self.rules.kinds else shown

    def cell(self, field: Variable, at: int) -> Cell:
        if (field, at) in self.secrets:
            return Cell("?")
        text = self.words(field.type, field.read(self.data, at))
        return Cell(text, bool(text) and at in self._assumed(field))

    def places(self, sectors: Iterable[int]) -> str:
        """With a range for each run of three or more along a row of a grid."""
        runs: list[list[int]] = []
        for s in sorted(sectors):
            grid = self.rules.board.grid_of(s)
            if runs and grid and runs[-1][-1] == s - 1 and self._side_by_side(s - 1, s):
                runs[-1].append(s)
            else:
                runs.append([s])
        names = self.sectors.names
        parts = [
            f"{names[run[0]]}–{names[run[-1]].rpartition('.')[2]}"
            if len(run) > 2
            else ", ".join(names[s] for s in run)
            for run in runs[:_MOST_RUNS]
        ]
        rest = sum(map(len, runs[_MOST_RUNS:]))
        return ", ".join(parts) + (f" and {rest} more" if rest else "")

    def _side_by_side(self, a: int, b: int) -> bool:
        grid = self.rules.board.grid_of(b)
        if grid is None or a not in grid.cells:
            return False
        (x, y), there = grid.position(grid.cells[a]), grid.position(grid.cells[b])
        return there == (x + 1, y)

    def forces(self) -> list[Block]:
        blocks = []
        for kind in counter_kinds(self.rules):
            by_side: dict[int | None, list[int]] = {}
            for at in self._shown(kind):
                by_side.setdefault(side_of(kind, self.data, at), []).append(at)
            for side, members in sorted(by_side.items(), key=lambda item: (item[0] is None, item[0])):
                owner = "" if side is None or len(self.rules.sides) < 2 else f"{self.rules.sides[side]}: "
                blocks += self._listing(capitalised(owner + kind.plural), kind, members, by_side=True)
        return blocks

    def other_kinds(self) -> list[Block]:
        skipped = [self.sectors, *counter_kinds(self.rules)]
        kinds = (k for k in self.rules.kinds.values() if k not in skipped and not k.is_enum)
        return [
            block
            for kind in kinds
            if not self.sources.is_private(kind.place) and kind.name != "attribute"
            for block in self._listing(capitalised(kind.plural), kind, self._shown(kind))
        ]

    def _shown(self, kind: Kind) -> list[int]:
        return [
            at for at in range(len(kind.on_maps), len(kind.names)) if not role(kind, "hidden", self.data, at)
        ]

    def _columns(self, fields: Iterable[Variable], members: list[int]) -> tuple[list[Variable], list[str]]:
        """The fields that differ, and a note of those that are the same for all."""
        columns, common = [], []
        for field in (field for field in fields if not field.quiet):
            texts = {self.cell(field, at).text for at in members}
            if texts <= {"", "0"}:
                continue
            if len(texts) > 1 or len(members) == 1:
                columns.append(field)
            else:
                common.append(f"{spoken(field.name)} {texts.pop()}")
        return columns, [f"All: {'; '.join(common)}."] if common else []

    def _listing(self, title: str, kind: Kind, members: list[int], by_side: bool = False) -> list[Block]:
        fields = [f for f in kind.fields if f is not kind.position and not (by_side and f.type == "side")]
        columns, notes = self._columns(fields, members)
        texts = {at: kind.listed[at - len(kind.on_maps)].text for at in members}
        if not members or not (columns or by_side or any(texts.values())):
            return []
        position = {piece.name: piece.at for piece in self.picture.pieces if piece.kind == kind.name}

        def likeness(at: int) -> tuple[str, list[Cell], str]:
            return _COPY.sub("", kind.names[at]), [self.cell(field, at) for field in columns], texts[at]

        rows = []
        for (stem, cells, text), group in groupby(members, likeness):
            names = [kind.names[at] for at in group]
            name = spoken(names[0]) if len(names) == 1 else f"{spoken(stem)} ×{len(names)}"
            row = [Cell(name), *cells] + [Cell(text)] * any(texts.values())
            rows.append(row + [Cell(self._whereabouts([position.get(name) for name in names]))] * by_side)
        header = (
            [kind.name, *(f.name for f in columns)] + ["rule"] * any(texts.values()) + ["where"] * by_side
        )
        notes += [f"And {len(rows) - _MOST_ROWS} more rows."] * (len(rows) > _MOST_ROWS)
        return _in_parts(
            title, [capitalised(heading) for heading in header], rows[:_MOST_ROWS], kind.text, notes
        )

    def _whereabouts(self, sectors: list[int | None]) -> str:
        counts = Counter("off map" if s is None else self.sectors.names[s] for s in sectors)
        if len(counts) == 1:
            return next(iter(counts))
        return ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in counts.items())

    def by_sector(self) -> list[Block]:
        looks, on_grids = self.picture.looks, range(len(self.sectors.on_maps))
        fields = [f for f in self.sectors.fields if f.joins is None and f.name not in ("attributes", "map")]
        listed = self._shown(self.sectors)
        columns, notes = self._columns(fields, listed)
        rows = []
        for s in listed:
            texts = [self.sectors.listed[s - len(on_grids)].text, *map(self._rule_of, looks[s].attributes)]
            rule = Cell("\n".join(filter(None, texts)), self._has_assumed_attributes(s))
            if columns or rule.text:
                rows.append([Cell(spoken(self.sectors.names[s])), *(self.cell(f, s) for f in columns), rule])
        header = ["Sector", *(capitalised(field.name) for field in columns), "Special rules"]
        blocks = _in_parts("", header, rows, "", notes) if rows else []
        bearers: dict[int, list[int]] = {}
        for s in on_grids:
            for number in looks[s].attributes:
                bearers.setdefault(number, []).append(s)
        letter = self.picture.scene.letter
        keyed = [
            [Cell(letter(n)), Cell(self.places(at)), Cell(self._rule_of(n))]
            for n, at in sorted(bearers.items())
        ]
        blocks += [table("", ["Key", "Where", "Special rule"], keyed)] if keyed else []
        return blocks + self._grid_fields([f for f in fields if f is not self.picture.scene.style.terrain])

    def _has_assumed_attributes(self, s: int) -> bool:
        return any(field.name == "attributes" and s in self._assumed(field) for field in self.sectors.fields)

    def _rule_of(self, application: int) -> str:
        found = self.rules.applications[application]
        return f"{capitalised(found.name)}: {found.text}" if found.text else capitalised(found.name)

    def _grid_fields(self, fields: list[Variable]) -> list[Block]:
        """Where each value of a field is found, but for the commonest, and for names that the map shows."""
        looks, entries = self.picture.looks, list[Entry]()
        for field in (field for field in fields if not field.quiet):
            where: dict[str, list[int]] = {}
            for s in range(len(self.sectors.on_maps)):
                where.setdefault(self.cell(field, s).text, []).append(s)
            commonest = max(where, key=lambda text: len(where[text]), default="")
            rare = {t: at for t, at in where.items() if t not in (commonest, "") and t != looks[at[0]].text}
            parts = [
                f"{text}: {self.places(at)}" if field.type != "bool" else self.places(at)
                for text, at in rare.items()
            ]
            if parts and len(parts) <= _MOST_RUNS:
                parts += [f"elsewhere {commonest}"] * (commonest not in ("", "0"))
                entries.append(Entry(capitalised(field.name), "; ".join(parts) + "."))
        return [Block("Places", entries=entries)] if entries else []

    def regions(self) -> list[Block]:
        entries = [
            Entry(capitalised(name), self.places(at) + ".") for name, at in self.rules.regions.items() if at
        ]
        return [Block("Regions", entries=entries)] if entries else []


def _in_parts(
    title: str, header: list[str], rows: list[list[Cell]], text: str, notes: list[str]
) -> list[Block]:
    """A table that is too wide for a page is cut into several, each with the first column."""
    kept = [n for n in range(1, len(header)) if any(row[n].text for row in rows)]
    parts = -(-len(kept) // _MOST_COLUMNS) or 1
    size = -(-len(kept) // parts)
    blocks = []
    for part in range(parts):
        columns = [0, *kept[part * size : (part + 1) * size]]
        cells = [[row[n] for n in columns] for row in rows]
        heading, last = f"{title} (continued)" if part and title else title, part == parts - 1
        blocks.append(
            table(heading, [header[n] for n in columns], cells, "" if part else text, tuple(notes) * last)
        )
    return blocks
