"""Pieces that come into being in play. Each is a spare instance, which is out of play until then."""

from __future__ import annotations

from itertools import count, islice

from scn_runtime.text import listed

from .. import limits
from ..diagnostics import Note, Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import BROKEN, Binder, Const, Expr, Local, Statement
from ..program.operations import Aggregate, Operator
from ..program.types import BOOL, INT
from ..syntax import tree as t
from ..syntax.strings import one_line
from ..uses import Module
from . import calls, names
from . import expressions as e
from .scope import Scope
from .world import World


def declare_spares(world: World) -> None:
    for kind, entry, line in world.last_kind_lines(t.CreationLimit):
        most = _number(line.most)
        if kind.span is None or kind.is_enum or kind.is_counted:
            world.report.error("misplaced", line.span, f"No {kind.name} can be created in play.")
        elif most is None or most > limits.INSTANCES:
            message = f"The limit must be a plain number, from 0 to {limits.INSTANCES:,}."
            world.report.error("bad-number", line.most.span, message, "Write `create up to 40`.")
            world.broken.add(kind)
        else:
            _add_spares(world, kind, line.span, most, entry.home)


def _number(node: t.Expr) -> int | None:
    return int(node.text) if isinstance(node, t.Number) and len(node.text) < 10 else None


def _add_spares(world: World, kind: s.Kind, span: Span, most: int, module: Module) -> None:
    first, stem = len(kind.instances), kind.name.rpartition(".")[2]
    stem = f"new_{stem}" if first else stem
    free = (f"{stem}_{at}" for at in count(1) if not world.instances.anywhere(f"{stem}_{at}"))
    for name in islice(free, most):
        world.add_instance(s.Instance(name, span, module, kind=kind, number=0))
    in_play = s.Variable("in play", span, type=BOOL, role="internal", index=(kind,), mutable=True)
    in_play.initial = (True,) * first + (False,) * (len(kind.instances) - first)
    kind.creation = s.Creation(span, first, in_play)
    if most:
        world.program.variables.append(in_play)


def _left(kind: s.Kind, creation: s.Creation) -> Binder:
    one, spares = Local("spare", kind.type), tuple(range(creation.first, len(kind.instances)))
    is_left = n.negation(n.read(creation.in_play, n.get(one))) if spares else n.TRUE
    return Binder(one, Const(kind.type.many, spares), is_left)


def _creation_of(scope: Scope, kind: s.Kind, span: Span) -> s.Creation | None:
    scope.world.forgo()
    if kind.creation is None and kind not in scope.world.broken:
        help = f"Add a line like `create up to 20` under `kind {kind.name}`, or under `extend {kind.name}:`."
        scope.error("misplaced", span, f"No limit is set on how many {kind.plural} are created.", help)
    return kind.creation


def spares(scope: Scope, node: t.Call) -> Expr:
    """`spares(units)`: how many more can be created."""
    found = calls.matched(scope, node.span, s.Symbol("spares"), node.arguments, ["units"])
    name = names.dotted(found["units"]) if found else None
    if name is None:
        return (
            scope.error("wrong-arguments", node.span, "`spares` takes a kind's plural.") if found else BROKEN
        )
    kind = scope.world.resolve(scope.world.terms, scope.module, name, "list", s.Kind)
    creation = _creation_of(scope, kind, node.span) if kind else None
    if creation is None:
        return BROKEN
    return n.over(Aggregate.COUNT, INT, _left(kind, creation)) if kind.spares else n.number(0)


def _arguments(scope: Scope, kind: s.Kind, node: t.Create) -> dict[s.Variable | None, Expr] | None:
    """By field, and `like` under None. None after an error."""
    given: dict[s.Variable | None, Expr] = {}
    for argument in node.arguments:
        if argument.name is None or argument.where or argument.binder:
            help = f"Write it like `create {kind.name}(at = camp)`."
            scope.error("wrong-arguments", argument.span, "Say which field this fills.", help)
            return None
        name = argument.name
        is_like = key(name.text) == "like" and not scope.world.field(scope.module, kind, "like")
        field = None if is_like else names.field_of(scope, kind, name)
        if field is None and not is_like:
            return None
        if field in given:
            scope.error("wrong-arguments", name.span, f"`{name.text}` is given twice.")
        given[field] = e.expect(scope, argument.value, field.type if field else kind.type, f"`{name.text}`")
    return given


def _can_change(field: s.Variable) -> bool:
    return field.mutable or field.name == "attributes"


def _as_listed(world: World, field: s.Variable) -> s.Variable:
    """What a field held at first, which is what `like` copies."""
    if field not in world.as_listed:
        copy = s.Variable(f"first {field.name}", type=field.type, role="internal", index=field.index)
        copy.initial, copy.mutable, copy.quiet = field.initial, True, True
        world.as_listed[field] = copy
        world.program.variables.append(copy)
        if field.computed and field.span:
            one = Local("it", field.index[0].type)
            write = n.Write(field.span, (n.get(one), n.read(field, n.get(one))), copy)
            world.program.set_up += n.for_each(
                field.span, [Binder(one, field.index[0].everything, n.TRUE)], (write,)
            )
    return world.as_listed[field]


def _copied(world: World, kind: s.Kind, like: Expr) -> dict[s.Variable, Expr]:
    """Each column of its row, but for where it stood."""
    place = kind.usual_field(world.program.sector, changing=True)
    return {
        field: n.read(_as_listed(world, field) if _can_change(field) else field, like)
        for field in kind.fields.values()
        if field.cells and field is not place
    }


def create(scope: Scope, node: t.Create) -> Expr:
    world, span = scope.world, node.span
    kind = world.kind(scope.module, node.kind)
    creation = _creation_of(scope, kind, span) if kind else None
    given = _arguments(scope, kind, node) if kind else None
    if scope.prelude is None:
        help = f"Give it a line of its own in a rule: `let new = {one_line(span.code, 60)}`."
        return scope.error("misplaced", span, "Nothing can be created here.", help)
    if kind is None or creation is None or given is None:
        return BROKEN
    held = {field: Local(field.name if field else "like", value.type) for field, value in given.items()}
    steps: list[Statement] = [n.Assign(span, (given[field],), local) for field, local in held.items()]
    values = _copied(world, kind, n.get(held[None])) if None in held else {}
    values |= {field: n.get(local) for field, local in held.items() if field}
    new = Local("created", kind.type)
    for field in (field for field in kind.fields.values() if field not in values):
        it, default = world.defaults.get(field, (None, None))
        if default is not None and not isinstance(default, Const):
            values[field] = n.substitute(default, {it: n.get(new)} if it else {})
    _require_fields(scope, kind, span, values)
    most = len(kind.spares)
    complaint = f"No more {kind.plural} can be created. The limit is `create up to {most}`."
    spare = n.over(Aggregate.FIRST, kind.type.maybe, _left(kind, creation))
    steps.append(n.Assign(span, (n.Op(kind.type, (spare,), Operator.THE, complaint),), new))
    if most:
        world.filled_in_play.update(values)
        for field, value in values.items():
            targets = [field, *([_as_listed(world, field)] if field.cells and _can_change(field) else [])]
            steps += (n.Write(span, (n.get(new), value), target) for target in targets)
        steps.append(n.Write(span, (n.get(new), n.TRUE), creation.in_play, scope.credit))
    scope.prelude += steps
    return n.get(new)


def _require_fields(scope: Scope, kind: s.Kind, span: Span, values: dict[s.Variable, Expr]) -> None:
    lacking = [
        field
        for field in kind.fields.values()
        if field not in values
        and not field.type.shape
        and not scope.world.defaults.get(field, (None, None))[1]
    ]
    if kind.spares and (lacking := [field for field in lacking if field.span and not field.type.is_error]):
        message = f"This {kind.name} is given no {listed([f'`{field.name}`' for field in lacking], 'or')}."
        help = f"Add `{lacking[0].name} = …`, copy a listed one with `like = …`, or give the field a default."
        note = Note(lacking[0].span or span, "It is declared here, with no default.")
        scope.world.report.error("wrong-arguments", span, message, help, (note,))


def store_filled_fields(world: World) -> None:
    """Once every rule is read, so that none can assign a field that is no `var`."""
    for field in (field for field in world.filled_in_play if not field.mutable):
        field.mutable, field.is_fixed = True, field.span is not None
