"""`reveal`, by which an author says that giving a secret away is meant."""

from __future__ import annotations

from collections.abc import Iterable

from ..diagnostics import Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import BROKEN, Expr, Local, Statement
from ..program.operations import Command, Operator
from ..program.types import Type
from ..syntax import tree as t
from . import calls, choices
from . import expressions as e
from .scope import Scope


def revealed(scope: Scope, node: t.Call, hint: Type | None) -> Expr:
    """`reveal(x)` is `x`."""
    found = calls.matched(scope, node.span, s.Symbol("reveal"), node.arguments, ["x"])
    value = BROKEN if found is None else e.plain(scope, found["x"], hint)
    return n.op(Operator.REVEAL, value.type, value)


def reveal(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    what = line.values[0]
    audience = choices.audience(scope.pure(), line.values[1]) if line.values[1:] else n.NOTHING
    if isinstance(what, t.Name) and key(what.text) not in scope.locals:
        whole = scope.world.terms.find(scope.module, what.text)
        if isinstance(whole, s.Variable) and whole.index:
            scope.world.refer(what.span, whole)
            each = [
                n.Binder(Local(kind.name, kind.type), scope.world.all_of(kind), n.TRUE)
                for kind in whole.index
            ]
            cell = n.read(whole, *(n.get(binder.local) for binder in each))
            return n.for_each(line.span, each, tuple(showing(scope, line.span, cell, audience)))
    return showing(scope, line.span, e.plain(scope.pure(), what), audience)


def showing(scope: Scope, span: Span, secret: Expr, audience: Expr) -> Iterable[Statement]:
    if isinstance(secret, n.Get) or (isinstance(secret, n.Read) and secret.variable.mutable):
        return [n.Do(span, (secret, audience), Command.REVEAL, scope.credit)]
    if secret.type.kind and secret.type.kind.face_down and not secret.type.shape:
        piece = Local(secret.type.kind.name, secret.type)
        return [n.Assign(span, (secret,), piece), *showing(scope, span, n.get(piece), audience)]
    if not secret.type.is_error:
        help = "Give it a name first, with `let`, and reveal that."
        scope.error("misplaced", span, "Only a `var`, or a name that a rule has given, is revealed.", help)
    return ()
