"""Where a result stands among those of its table, from 1 for the worst."""

from __future__ import annotations

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import BROKEN, Expr, Op
from ..program.operations import Operator
from ..program.ranking import ranking
from ..program.types import INT, Type
from ..syntax import tree as t
from . import calls, names
from . import expressions as e
from .scope import Scope


def tables_giving(scope: Scope, type: Type) -> list[s.Table]:
    scope.world.forgo()
    return [one for one in scope.program.tables if one.die and type.kind and one.type.one == type.one]


def _ranked(scope: Scope, table: s.Table, result: Expr, node: t.Expr) -> Expr:
    result = e.coerce(scope, result, node, table.type.one, "What is ranked")
    complaint = f"This result has no rank. Give `{table.name}` a `ranked` line that lists it."
    return Op(INT, (Op(INT.maybe, (result,), Operator.RANK, table),), Operator.THE, complaint)


def _table_for(scope: Scope, result: Expr, node: t.Expr) -> s.Table | None:
    """Tables that share their results share any one ranking. None after an error."""
    tables = tables_giving(scope, result.type)
    stated = [one for one in tables if one.is_ranked] or tables
    if not tables and not result.type.is_error:
        scope.error("type-mismatch", node.span, f"This is {e.a(result.type)}, not the result of a `crt`.")
    elif any(ranking(one) != ranking(stated[0]) for one in stated):
        help = f"Say which is meant, as in `rank(…, on = {stated[0].name})`."
        scope.error(
            "ambiguous-name", node.span, "Several tables rank these results, in different orders.", help
        )
        return None
    return next(iter(stated), None)


def rank(scope: Scope, node: t.Call) -> Expr:
    given = calls.matched(scope, node.span, s.Symbol("rank"), node.arguments, ["result"], ["on"])
    if given is None:
        return BROKEN
    if "on" not in given:
        result = e.check(scope, given["result"])
        table = _table_for(scope, result, given["result"])
    elif name := names.dotted(given["on"]):
        table = scope.world.resolve(scope.world.terms, scope.module, name, "crt", s.Table)
        result = e.check(scope, given["result"], table.type) if table else BROKEN
    else:
        return scope.error("wrong-arguments", given["on"].span, "`on` takes the name of a `crt`.")
    if table and table.type.kind is None:
        return scope.error("type-mismatch", node.span, "These results are numbers. Compare them as they are.")
    return _ranked(scope, table, result, given["result"]) if table else BROKEN


def compared(scope: Scope, node: t.Binary, left: Expr, right: Expr) -> Expr:
    table = _table_for(scope, left, node.left)
    if table is None:
        return BROKEN
    ends = _ranked(scope, table, left, node.left), _ranked(scope, table, right, node.right)
    return n.test(Operator(node.operator), *ends)
