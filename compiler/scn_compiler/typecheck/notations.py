"""Cells as they are printed. `enum face: written "{attack}-{defense}"` has a member for each cell."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..diagnostics import key
from ..program import symbols as s
from ..program.nodes import TRUE
from ..program.types import BOOL
from ..syntax import tree as t
from ..syntax.layout import Text
from ..syntax.tokens import TYPOGRAPHY, WORD
from . import cells, initial_values
from .listings import Sheet
from .scope import Scope
from .world import Entry, World

_WRITTEN = re.compile(r"written\s+(?=[\"“])", re.IGNORECASE)
_HOLE = re.compile(r"\{(\w+)(?::\s*(\w+))?\}")
_NUMBERS = {
    "int": r"([0-9]{1,9})",
    "fraction": r"([0-9]{1,9}(?:\.[0-9]+| [0-9]+/[0-9]+|/[0-9]+)?|[0-9]* ?[¼-¾⅐-⅞])",
}


class _Form(NamedTuple):
    example: str
    pattern: re.Pattern[str]
    fields: list[s.Variable]  # one for each hole, or for a bare word the one that it sets


def set_aside(world: World) -> list[Entry]:
    """Such an enum lists forms, not members."""
    found = [entry for entry in world.having(t.Listing, "enum") if _WRITTEN.match(entry.node.rest.text)]
    world.set_aside(found)
    world.written.update(entry.symbol for entry in found)
    return found


def _field(world: World, entry: Entry, item: Text, name: str, type_name: str | None) -> s.Variable:
    kind: s.Kind = entry.symbol
    if type_name is None:
        type = BOOL
    else:
        type = world.type(entry.home, t.TypeName(item.span, t.Name(item.span, type_name), "?"))
    field = kind.fields.get(key(name))
    if field is not None and field.type == type:
        return field
    return world.add_field(kind, s.Variable(name, item.span, entry.module, type=type, index=(kind,)))


def _form(world: World, entry: Entry, item: Text) -> _Form:
    text = item.text.strip('"“”')
    holes = [(name, key(type or "int")) for name, type in _HOLE.findall(text)]
    if any(type not in _NUMBERS for _, type in holes):
        world.report.error("type-mismatch", item.span, "A part of a cell is an `int` or a `fraction`.")
        holes = [(name, "int") for name, _ in holes]
    literals = [r"\s*".join(map(re.escape, "".join(piece.split()))) for piece in _HOLE.split(text)[::3]]
    numbers = [_NUMBERS[type] for _, type in holes]
    pattern = r"\s*".join(part for pair in zip(literals, [*numbers, ""], strict=True) for part in pair)
    parts: list[tuple[str, str | None]] = [*holes] or [(text, None)] * bool(WORD.fullmatch(text))
    fields = [_field(world, entry, item, name, type) for name, type in parts]
    return _Form(_HOLE.sub(r"\1", text), re.compile(pattern, re.IGNORECASE), fields)


def _add_member(world: World, entry: Entry, forms: list[_Form], cell: Text) -> None:
    kind, scope = entry.symbol, Scope.of(world, entry)
    name = cells.label(cell).text.translate(TYPOGRAPHY)
    if cells.is_blank(cell) or key(name) == "none" or world.instances_named(entry.home, name, kind):
        return
    member = world.add_instance(s.Instance(name, cell.span, entry.module, title=name, kind=kind, number=0))
    for form in forms if member else ():
        if found := form.pattern.fullmatch(name):
            parts = [Text(part, cell.span) for part in found.groups()]
            for at, field in enumerate(form.fields):
                value = cells.read(scope, parts[at], field.type) if parts else TRUE
                world.given.setdefault(field, {})[len(kind.instances) - 1] = value
            return
    help = "Write it as " + ", or ".join(f"`{form.example}`" for form in forms) + "."
    world.report.error("bad-cell", cell.span, f"I cannot read `{name[:40]}` here.", help)


def declare(world: World, entries: list[Entry], sheets: list[Sheet]) -> None:
    for entry in entries:
        first, *others = entry.node.items()
        first = first.part(len("written"), len(first.text))
        forms = [_form(world, entry, item) for item in (first, *others)]
        for sheet in sheets:
            headings = [cell for row in sheet.entry.node.block.rows[:1] for cell in row.cells]
            for column, heading in enumerate(headings[1:], 1):
                field = world.field(sheet.entry.home, sheet.kind, cells.label(heading).text)
                if field is not None and field.type.kind is entry.symbol:
                    for cell in (one for row in sheet.fillings for one in row.row.cells[column : column + 1]):
                        for item in cell.items() if field.type.is_many else [cell]:
                            _add_member(world, entry, forms, item)
        # Other fields' defaults may be worked out from these.
        for field in entry.symbol.fields.values():
            initial_values.settle(world, field)
