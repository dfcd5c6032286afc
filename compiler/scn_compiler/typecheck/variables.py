"""What follows a variable's default: who sees it, and when it is reset."""

from __future__ import annotations

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import folded_for_each
from ..program.nodes import Expr, Local
from ..program.operations import Operator
from ..program.types import blank
from ..syntax import tree as t
from . import choices, names, patterns, statements
from . import expressions as e
from .scope import Scope
from .world import Entry, World

_ONLY_A_VAR = "What never changes can be read in the file. To hide which piece is which, write `face down`."


def _parameters(variable: s.Variable) -> tuple[Local, ...]:
    return tuple(Local("it" if at == 0 else kind.name, kind.type) for at, kind in enumerate(variable.index))


def secrecy_of(
    scope: Scope, span: Span, secrecy: t.Secrecy, parameters: tuple[Local, ...]
) -> tuple[s.Formula, Expr]:
    """Who sees it, which is none for all, and its `until`."""
    scope = scope.inner(parameters[:1])
    audience = choices.audience(scope, secrecy.seen_by)
    until: Expr = n.FALSE
    if secrecy.until is not None:
        until = e.condition(scope, secrecy.until)
        audience = n.op(Operator.IF, audience.type, until, n.NOTHING, audience)
    return s.Formula(span, parameters, audience), until


def is_never_secret(kind: s.Kind, until: s.Formula) -> bool:
    """Whether the kind's rows alone show that an `until` always holds."""
    tests = map(folded_for_each(until.value, *until.parameters), range(len(kind.instances)))
    return all(test == n.TRUE for test in tests)


def read_secrecy(world: World, variable: s.Variable, entry: Entry) -> None:
    secrecy, span = entry.node.secrecy, entry.node.span
    if not variable.mutable:
        world.report.error("misplaced", span, "Only a `var` can be secret.", _ONLY_A_VAR)
    variable.seen_by, _ = secrecy_of(Scope(world, entry.home), span, secrecy, _parameters(variable))


def read_hidings(world: World) -> None:
    """Of lines for one field, the last holds."""
    for kind, entry, line in world.kind_lines(t.Hiding):
        scope = Scope(world, entry.home)
        field = names.field_of(scope, kind, line.name)
        if field is not None and (not field.mutable or field.is_fixed or field.span is None):
            scope.error("misplaced", line.name.span, "Only a `var` can be secret.", _ONLY_A_VAR)
        elif field is not None:
            parameters = _parameters(field)
            seen_by, until = secrecy_of(scope, line.span, line.secrecy, parameters)
            field.seen_by = (
                None if is_never_secret(kind, s.Formula(line.span, parameters, until)) else seen_by
            )


def read_reset(world: World, variable: s.Variable, entry: Entry) -> None:
    node, span = entry.node, entry.node.span
    locals = _parameters(variable)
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
            n.Binder(one, kind.in_play, n.TRUE) for one, kind in zip(locals, variable.index, strict=True)
        ]
        change = n.when(
            span, n.test(Operator.NOT_EQUAL, now, default), statements.store(scope, span, now, default)
        )
        variable.reset_at = span
        world.program.resets.append((moment, n.for_each(span, binders, change)))
