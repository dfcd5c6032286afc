"""What surrounds the rules: seats, turns, secrets, roles, assertions and provenance."""

from __future__ import annotations

from typing import Any

from ..diagnostics import key, nearest
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import folded
from ..program.nodes import Expr, Local
from ..program.types import BOOL, INT, RECORD, TEXT, Type, blank
from ..syntax import tree as t
from . import choices, names, patterns, sets, statements
from . import expressions as e
from .scope import Scope
from .text import one_line, plain_text
from .world import Entry, World


def read_seats(world: World, entry: Entry) -> None:
    program, node = world.program, entry.node
    scope, (binder,) = sets.bind(Scope.of(world, entry), [node.binder])
    side = e.constant(
        scope, e.expect(scope, node.side, program.side.type, "What the seats are for"), node.side, "The side"
    )
    kind = binder.local.type.kind
    if kind in (None, program.side) and not binder.local.type.is_error:
        scope.error(
            "type-mismatch", node.binder.span, "Seats are instances of a kind of your own, such as `units`."
        )
    elif kind is not None:
        program.seats = s.Seats(node.span, kind, side.value if side else 0, n.members_of(binder))


def read_turns(world: World, entry: Entry) -> None:
    scope, node = Scope.of(world, entry), entry.node.value
    is_range = isinstance(node, t.Binary) and node.operator == ".."
    ends = [n.number(1)] * (not is_range) + [
        e.expect(scope, end, INT, "A turn") for end in (node[2:] if is_range else [node])
    ]
    known = [end.value for end in map(folded, ends) if isinstance(end, n.Const) and end.type == INT]
    if len(known) == 2 and known[0] > known[1]:
        scope.error(
            "bad-number", node.span, "The last turn comes before the first.", "Write it like `turns 1..6`."
        )
    world.program.turns = s.Formula(entry.node.span, (), n.op("record", RECORD, *ends))


def read_turn(world: World, entry: Entry) -> None:
    program = world.program
    program.turn = entry.node.span, statements.body(Scope.of(world, entry, "rule"), entry.node.block)


def read_rules_in_play(world: World, entry: Entry) -> None:
    for name in entry.node.value:
        if rule := world.resolve(world.terms, entry.home, name, "rule", s.Rule):
            rule.on_at_first = True


def read_secrecy(world: World, variable: s.Variable, entry: Entry) -> None:
    secrecy, span = entry.node.secrecy, entry.node.span
    if not variable.mutable:
        world.report.error(
            "misplaced", span, "Only a `var` can be secret.", "What never changes can be read in the file."
        )
    parameters = tuple(
        Local("it" if at == 0 else kind.name, kind.type) for at, kind in enumerate(variable.index)
    )
    scope = Scope(world, entry.home).inner(parameters[:1])
    audience = choices.audience(scope, secrecy.seen_by)
    if secrecy.until is not None:
        audience = n.op("if", audience.type, e.condition(scope, secrecy.until), n.NOTHING, audience)
    variable.seen_by = s.Formula(span, parameters, audience)


def read_reset(world: World, variable: s.Variable, entry: Entry) -> None:
    node, span = entry.node, entry.node.span
    locals = [Local("it" if at == 0 else kind.name, kind.type) for at, kind in enumerate(variable.index)]
    scope = Scope(world, entry.home).inner(locals[:1])
    moment = patterns.moment(scope, "start", node.reset_each)
    if not variable.mutable or (node.value is None and not variable.type.shape):
        help = f"Write `var {variable.name}: {variable.type} = …`."
        scope.error("misplaced", span, "Only a `var` with a default can be reset to it.", help)
    elif moment is not None:
        default: Expr = n.Const(variable.type, blank(variable.type))
        if node.value is not None:
            default = e.expect(scope, node.value, variable.type, f"The default of `{variable.name}`")
        now = n.read(variable, *map(n.get, locals))
        binders = [
            n.Binder(one, kind.everything, n.TRUE) for one, kind in zip(locals, variable.index, strict=True)
        ]
        change = n.when(span, n.test("!=", now, default), statements.store(scope, span, now, default))
        world.program.resets.append((moment, n.for_each(span, binders, change)))


def role_types(world: World) -> dict[str, Type]:
    sector = world.program.sector.type
    return {
        "position": sector.maybe,
        "covers": sector.many,
        "side": world.program.side.type.maybe,
        **dict.fromkeys(("label", "text", "symbol", "colour", "picture"), TEXT),
        **dict.fromkeys(("x", "y"), INT.maybe),
        **dict.fromkeys(("start", "goal", "impassable", "hidden"), BOOL),
    }


def read_roles(world: World, entry: Entry) -> None:
    kind, types = world.kind(entry.home, entry.node.name), role_types(world)
    for line in entry.node.block.items if kind else ():
        (name, node), it = line.value, Local("it", Type(kind or "error"))
        role = key(name.text).replace("color", "colour")
        if role not in types:
            help = f"The roles are {', '.join(types)}."
            world.report.error(
                "unknown-name",
                name.span,
                f"There is no role called `{name.text}`.",
                help,
                (),
                nearest(role, types),
            )
        elif kind:
            value = e.expect(Scope.of(world, entry).inner([it]), node, types[role], f"`{role}`")
            kind.roles[role] = s.Formula(line.span, (it,), value)


def add_usual_roles(world: World) -> None:
    program = world.program
    for kind in (kind for kind in program.kinds if kind.span):
        it = Local("it", kind.type)
        for field in (field for field in kind.fields.values() if field.span and not field.type.is_many):
            role = (
                "position"
                if field.type.kind is program.sector and field.mutable
                else "side"
                if field.type.kind is program.side
                else ""
            )
            if role and field.span:
                kind.roles.setdefault(role, s.Formula(field.span, (it,), n.read(field, n.get(it))))


def read_assertion(world: World, entry: Entry) -> None:
    node = entry.node
    scope, binders = sets.bind(Scope.of(world, entry), node.binders)
    kind = binders[0].local.type.kind if binders else None
    if node.column and kind is None and not (binders and binders[0].local.type.is_error):
        scope.error("misplaced", node.column.span, "`at` names a field of the first thing after `for`.")
    column = names.field_of(scope, kind, node.column) if node.column and kind else None
    holds = e.condition(scope, node.condition)
    message = e.message(
        scope, node.message or node.block.text, f"`{one_line(node.condition.span.code)}` does not hold."
    )
    if not (node.message or node.block.text):
        message = n.text(message, " It fails for ", n.get(binders[0].local), ".") if binders else message
        if (
            isinstance(holds, n.Op)
            and isinstance(node.condition, t.Binary)
            and holds.word in ("==", "<", "<=", ">", ">=")
            and not isinstance(holds.args[0], n.Const)
        ):
            message = n.text(message, n.words(" The left side is "), holds.args[0], n.words("."))
    world.program.assertions.append(s.Assertion(node.span, binders, holds, message, column))


def _subject(node: Any) -> str:
    name = getattr(node, "name", None)
    return (
        name.text
        if isinstance(name, t.Name) and not isinstance(node, t.Let)
        else one_line(node.span.code, 60).rstrip(":")
    )


def _notes(world: World, block: t.Block, subject: str, is_inner: bool) -> None:
    for note in block.notes:
        about = f"{subject}: {', '.join(name.text for name in note.columns)}" if note.columns else subject
        world.program.provenance.append(s.Provenance(note.kind, about, plain_text(note.text), note.span))
    for line in block.items if is_inner else ():
        inner = getattr(line, "block", None)
        if inner and not isinstance(line, t.Marked):
            _notes(
                world, inner, f"{subject}.{line.name.text}" if isinstance(line, t.Variable) else subject, True
            )


def read_provenance(world: World) -> None:
    program = world.program
    for module in program.modules:
        heading = module.heading("scenario", "ruleset")
        _notes(world, module.tree.block, heading.value if heading else module.file.name, False)
    for entry in world.entries:
        node = entry.node
        if getattr(node, "block", None) and getattr(node, "word", "") != "test":
            subject = entry.owner.name if entry.owner and isinstance(node, t.Hook) else _subject(node)
            _notes(world, node.block, subject, not isinstance(node, t.Attribute | t.Rule | t.RuleFor))
    order = {module.tree.source: at for at, module in enumerate(program.modules)}
    found = {(note.span, note.kind): note for note in program.provenance}
    program.provenance = sorted(found.values(), key=lambda note: (order[note.span.source], note.span.start))
