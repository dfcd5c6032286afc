"""The values with which a game begins: cells, drawings, filled-in lines and defaults."""

from __future__ import annotations

from collections import defaultdict
from math import prod
from typing import Any

from ..diagnostics import Note, Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold, folded, folded_for_each
from ..program.nodes import BROKEN, Const, Expr, Local
from ..program.operations import Operator
from ..program.types import INT, LARGEST, SMALLEST, blank
from ..syntax import tree as t
from ..syntax.layout import Text
from ..syntax.messages import FORMS
from ..syntax.strings import one_line, plain_text
from . import cells, links, names
from . import expressions as e
from .declarations import attributes_field
from .listings import Filling, Sheet, heading_term, listed_kind
from .scope import Scope
from .set_up_tables import read_set_up_table
from .world import Entry, World

_NO_LISTS = {word: FORMS[word] for word in ("turns", "scenario", "ruleset", "escalation", "crt", "attribute")}


def _column(scope: Scope, kind: s.Kind, title: Text) -> s.Variable | None:
    name = cells.label(title)
    if key(name.text) == "attributes":
        return attributes_field(scope.world, kind)
    if not name.text:
        scope.error("bad-row", title.span, "This column has no heading.", "Name the field that it fills.")
        return None
    return names.field_of(scope, kind, name)


def _title_column(scope: Scope, sheet: Sheet) -> int | None:
    """Unless it fills a field of that name."""
    headings = [key(cells.label(cell).text) for row in sheet.entry.node.block.rows[:1] for cell in row.cells]
    is_free = "title" in headings[1:] and not scope.world.field(scope.module, sheet.kind, "title")
    return headings.index("title", 1) if is_free else None


def _columns(scope: Scope, sheet: Sheet, titles: int | None) -> list[s.Variable | None]:
    """The field under each heading. The first column holds names, except for new links."""
    node, fields = sheet.entry.node, list[s.Variable | None]()
    has_names = sheet.kind is not scope.program.link or sheet.entry.overrides or node.word == "extend"
    for at, title in enumerate(node.block.rows[0].cells if node.block.rows else ()):
        if at == titles:
            fields.append(None)
            continue
        field = None if at == 0 and has_names else _column(scope, sheet.kind, title)
        if field is None and (at or not has_names):
            for filling in sheet.fillings:
                scope.world.broken.update(sheet.kind.instances[number] for number in filling.numbers)
        if field is not None and field in fields:
            scope.error("duplicate-name", title.span, f"The table has two columns for `{field.name}`.")
        fields.append(field)
    return fields


def _store(scope: Scope, sheet: Sheet, filling: Filling, field: s.Variable, cell: Text) -> None:
    value = cells.read(scope, cell, field.type)
    given = scope.world.given.setdefault(field, {})
    if field.name == "attributes":
        cells.check_bearer(scope, cell, value, sheet.kind)
    if field.joins and not isinstance(value, Const):
        value = scope.error("not-constant", cell.span, "Links and borders must be known before play.")
    for number in filling.numbers:
        old = None if sheet.entry.overrides else given.get(number)
        if old is not None and field.type.is_many:
            given[number] = (
                BROKEN if BROKEN in (old, value) else fold(n.op(Operator.UNION, field.type, old, value))
            )
        elif old not in (None, value) and not sheet.kind.instances[number].on_map and number in field.cells:
            message = f"`{sheet.kind.instances[number].name}` has its `{field.name}` already."
            note = Note(field.cells[number], "It is given here.")
            help = f"To replace it, use `override {sheet.kind.plural}:`."
            scope.world.report.error("bad-override", cell.span, message, help, (note,))
        else:
            given[number] = value
        field.cells[number] = cell.span
        if sheet.entry.overrides:
            field.assumed.discard(number)


def _assumed_columns(scope: Scope, sheet: Sheet, fields: list[s.Variable | None]) -> set[s.Variable]:
    found = set()
    for note in sheet.entry.node.block.notes:
        for name in note.columns:
            if key(name.text) == "title" and _title_column(scope, sheet):
                continue
            field = _column(scope, sheet.kind, Text(name.text, name.span))
            if field is not None and field not in fields and None not in fields[1:]:
                scope.error("unknown-name", name.span, f"This table has no column `{name.text}`.")
            found |= {field} if field else set()
    return found


def read_sheet(world: World, sheet: Sheet) -> None:
    scope, kind = Scope.of(world, sheet.entry), sheet.kind
    titles = _title_column(scope, sheet)
    fields = _columns(scope, sheet, titles)
    assumed = _assumed_columns(scope, sheet, fields)
    notes = sheet.entry.node.block.notes
    reason = next(
        (plain_text(note.text) for note in notes if note.kind == "assumed" and not note.columns), ""
    )
    for filling in sheet.fillings:
        if not filling.is_new:
            named = cells.constant(scope, filling.row.cells[0], kind.type.many)
            filling = filling._replace(numbers=named.value if named else ())
        for column, (field, cell) in enumerate(zip(fields, filling.row.cells, strict=False)):
            if column == titles and not cells.is_blank(cell):
                for number in filling.numbers:
                    kind.instances[number].title = cells.unquoted(cells.unmarked(cell))
            if field is None:
                continue
            if cells.is_blank(cell):
                world.program.cell_types.append((cell.span, field.type))
            elif column != filling.spread:
                _store(scope, sheet, filling, field, cell)
            if cells.is_marked(cell):
                subject = f"{field.name} of {one_line(cells.label(filling.row.cells[0]).text, 40)}"
                world.program.provenance.append(s.Provenance("assumed", subject, reason, cell.span))
            if cells.is_marked(cell) or field in assumed:
                field.assumed.update(filling.numbers)


def read_drawings(world: World) -> None:
    program = world.program
    for paint in program.atlas.paint:
        module = next(m for m in program.modules if m.tree.source is paint.field.span.source)
        scope = Scope(world, module)
        if field := _column(scope, program.sector, paint.field):
            value = cells.read(scope, paint.value, field.type)
            world.given.setdefault(field, {}).update(dict.fromkeys(paint.sectors, value))
            if cells.is_marked(paint.value):
                field.assumed.update(paint.sectors)
                program.provenance.append(
                    s.Provenance(
                        "assumed", f"{field.name} {cells.label(paint.value).text}", "", paint.value.span
                    )
                )


def _fill(world: World, entry: Entry, symbol: s.Variable | s.Value, filled: dict[s.Symbol, Entry]) -> None:
    node, scope = entry.node, Scope.of(world, entry)
    world.refer(node.name.span, symbol)
    entry.symbol = symbol
    items, type = node.items(), symbol.type
    assert type is not None
    if not type.is_many and (not items or (node.block.raw and node.rest.text)):
        value = scope.error("bad-cell", node.span, f"`{node.name.text}` takes one value, after the colon.")
    elif type.is_many:
        value = cells.read_items(scope, items, type)
        world.program.cell_types.append((node.rest.span, type))
    else:
        value = cells.read(scope, node.rest if node.rest.text else node.block.raw[0].whole, type)
    if any(item.text.startswith("~") for item in items):
        world.program.provenance.append(s.Provenance("assumed", symbol.name, "", node.rest.span))
    if entry.module.prefix:
        copy = entry.make(s.Value, type=type, body=n.returning(node.span, value))
        world.program.values.append(world.terms.declare(copy))
        return
    if (earlier := filled.get(symbol)) and earlier.home is entry.home:
        note = Note(earlier.node.span, "It is first filled in here.")
        world.report.error(
            "duplicate-name", node.name.span, f"`{symbol.name}` is filled in twice.", None, (note,)
        )
    filled[symbol] = entry
    world.filled[symbol] = (node.span, value)


def read_filled_lines(world: World) -> None:
    filled: dict[s.Symbol, Entry] = {}
    for entry in world.having(t.Listing, "", "extend"):
        node, module = entry.node, entry.home
        if listed_kind(world, entry) or (node.word == "extend" and node.block.items and not node.block.rows):
            continue
        symbol, sector = heading_term(world, entry), world.program.sector
        field = world.field(module, sector, node.name.text) or sector.fields.get(key(node.name.text))
        is_blank = isinstance(symbol, s.Variable) or (isinstance(symbol, s.Value) and symbol.is_setting)
        if node.word == "extend" and world.types.find(module, node.name.text):
            if node.block.rows or not node.block.broken:
                message = f"`extend {node.name.text}:` takes new fields, such as `cover: int = 0`."
                world.report.error(
                    "misplaced", node.name.span, message, "For a table, use the kind's plural."
                )
        elif is_blank and not node.block.rows and not node.word:
            _fill(world, entry, symbol, filled)
        elif isinstance(symbol, s.Variable) and symbol.role == "var" and node.block.rows:
            read_set_up_table(world, entry, symbol)
        elif field is not None and field.joins and not node.block.rows:
            links.read_pairs(Scope.of(world, entry), field, node)
        elif symbol is not None:
            help = "Only a `setting`, an `option` or a `var` is filled in. For a value, use `override`."
            world.report.error(
                "misplaced", node.name.span, f"`{node.name.text}` cannot be filled in like this.", help
            )
        else:
            _unknown_listing(world, entry)


def _unknown_listing(world: World, entry: Entry) -> None:
    name, module = entry.node.name, entry.home
    known = [
        text
        for text, one in world.terms.spellings(module)
        if isinstance(one, s.Kind | s.Variable) or getattr(one, "is_setting", False)
    ]
    known += [field.name for field in world.program.sector.fields.values() if field.joins] + [
        "victory",
        "points",
        "turn",
    ]
    if kind := world.types.find(module, name.text):
        world.report.error(
            "unknown-name",
            name.span,
            "A list is headed by the kind's plural.",
            suggestion=kind.plural or None,
        )
    elif key(name.text) in _NO_LISTS:
        help = f"It reads like this: {_NO_LISTS[key(name.text)]}"
        world.report.error("syntax", name.span, f"No colon comes straight after `{name.text}`.", help)
    else:
        help = f"To list things under it, first declare their kind: `kind thing ({name.text})`."
        if key(name.text) in ("regions", "areas", "zones", "spaces", "hexes", "territories", "provinces"):
            help = "The places of a map are listed under `sectors:`."
        if key(name.text) == "advice":
            help = (
                "Advice to bots is made of `value`, `table`, `setting` and `modify` lines, indented beneath."
            )
        world.unknown(module, name, "list or setting", known, help)


def _default(scope: Scope, variable: s.Variable, node: t.Variable) -> tuple[Span, Local | None, Expr | None]:
    it = Local("it", variable.index[0].type) if variable.index else None
    value = None
    if node.value is not None:
        inner = Scope(scope.world, scope.module).inner([it] if it else [])
        value = folded(e.expect(inner, node.value, variable.type, f"The default of `{variable.name}`"))
    if variable in scope.world.filled:
        return scope.world.filled[variable][0], None, scope.world.filled[variable][1]
    return node.span, it, value


def _missing(world: World, variable: s.Variable, numbers: list[int]) -> None:
    """One error for each table that lacks the column, or else one for each empty cell."""
    assert variable.span is not None
    note = Note(variable.span, "It is declared here, with no default.")
    if variable.role != "field":
        help = "Add `= …`, or a `?` after its type."
        help = "Add `= …`, for those that its table leaves out." if variable.cells else help
        return world.report.error(
            "missing-cell", variable.span, f"`{variable.name}` has no first value.", help
        )
    kind, told = variable.index[0], set()
    for instance in (kind.instances[number] for number in numbers):
        sheet = next(
            (entry for entry in world.having(t.Listing) if instance.span and _holds(entry, instance.span)),
            None,
        )
        titles = [
            key(cells.label(c).text)
            for row in (sheet.node.block.rows[:1] if sheet else ())
            for c in row.cells
        ]
        group = instance.span if key(variable.name) in titles else sheet or instance.span
        if instance not in world.broken and group not in told:
            told.add(group)
            who = (
                f"The sectors of this map have no `{variable.name}`."
                if instance.on_map
                else f"`{instance.name}` has no `{variable.name}`."
            )
            help = "Fill in its cell, or give the field a default."
            world.report.error("missing-cell", instance.span or variable.span, who, help, (note,))


def _holds(entry: Entry, span: Span) -> bool:
    whole, block = entry.node.span, entry.node.block
    end = max([whole.end, *(line.span.end for line in (*block.rows[-1:], *block.raw[-1:]))])
    return whole.source is span.source and whole.start <= span.start <= end


def _indexes(variable: s.Variable, at: int) -> tuple[Expr, ...]:
    parts: list[Expr] = []
    for kind in reversed(variable.index):
        at, part = divmod(at, len(kind.instances))
        parts.insert(0, Const(kind.type, part))
    return tuple(parts)


def settle(world: World, variable: s.Variable) -> None:
    """Fixes a variable's first values. Those that are not constants are left to `set_up`."""
    entry, given = world.declarations.get(variable), world.given.get(variable, {})
    span, it, default = (
        _default(Scope.of(world, entry), variable, entry.node) if entry else (None, None, None)
    )
    usual = Const(variable.type, blank(variable.type))
    world.defaults[variable] = it, default
    spares = variable.index[0].spares if variable.role == "field" else range(0)
    is_needed = default is None and entry and not variable.type.shape and not variable.type.is_error
    if is_needed and (lacking := [at for at in range(variable.size) if at not in given and at not in spares]):
        _missing(world, variable, lacking)
    common = default or usual
    initial, later = [_stand_in(common, usual)] * variable.size, defaultdict[Expr, list[int]](list)
    size, stride = variable.size, prod(len(kind.instances) for kind in variable.index[1:])
    for_instance = folded_for_each(common, it)
    for at in (
        sorted(at for at in given if at < size) if isinstance(common, Const) else range(size - len(spares))
    ):
        value = given.get(at) or common
        if value is default and not isinstance(value, Const) and it is not None:
            own = for_instance(at // stride)
            value = own if isinstance(own, Const) else value
        if not isinstance(value, Const):
            later[value].append(at)
        initial[at] = _stand_in(value, usual)
    variable.initial = tuple(initial)
    if variable.type.is_number and span and not all(SMALLEST <= value <= LARGEST for value in initial):
        world.report.error("bad-number", span, "This number is too large.", f"Numbers go up to {LARGEST}.")
    for value, places in later.items():
        variable.computed = True
        _compute(world, variable, variable.cells.get(places[0]) or span, it, value, places)


def _stand_in(value: Expr, usual: Const) -> Any:
    return value.value if isinstance(value, Const) and not value.type.is_error else usual.value


def _compute(
    world: World, variable: s.Variable, span: Span | None, it: Local | None, value: Expr, places: list[int]
) -> None:
    assert span is not None
    if variable.role == "option":
        if not any(part.type.is_error for part in n.walk(value)):
            world.report.error(
                "not-constant", span, "An option's default must be a plain value.", "Use a `setting`."
            )
        return
    value = n.op(Operator.STORED, value.type, value) if value.type == INT else value
    if not variable.index:
        return world.program.set_up.append(n.Write(span, (value,), variable))
    if len(variable.index) > 1 and len(places) < variable.size:
        for indexes in (_indexes(variable, at) for at in places):
            own = n.substitute(value, {it: indexes[0]} if it else {})
            world.program.set_up.append(n.Write(span, (*indexes, own), variable))
        return
    locals = [
        it or Local("it", variable.index[0].type),
        *(Local(kind.name, kind.type) for kind in variable.index[1:]),
    ]
    sources = (
        [kind.everything for kind in variable.index]
        if len(locals) > 1
        else [Const(locals[0].type.many, tuple(places))]
    )
    write = n.Write(span, (*map(n.get, locals), value), variable)
    world.program.set_up += n.for_each(
        span, [n.Binder(*pair, n.TRUE) for pair in zip(locals, sources, strict=True)], (write,)
    )


def read_bounds(scope: Scope, option: s.Variable, node: t.Variable) -> None:
    bounds = node.bounds
    if bounds is None or option.type.is_error or option.initial is None:
        return
    if option.type != INT or not isinstance(bounds, t.Binary) or bounds.operator != "..":
        scope.error("type-mismatch", bounds.span, "Only a number can have a range.", "Write `int in 1..4`.")
        return
    low, high = (
        e.constant(scope, e.expect(scope, end, INT, "The end of a range"), end, "This") for end in bounds[2:]
    )
    if low and high:
        option.bounds = (low.value, high.value)
        if not low.value <= option.initial[0] <= high.value:
            span = scope.world.filled[option][0] if option in scope.world.filled else node.span
            scope.error("bad-number", span, f"`{option.name}` must be from {low.value} to {high.value}.")
