"""Values that are known when the code is translated."""

from __future__ import annotations

import ast
from typing import Any

from ..subset import const
from . import types as t
from .scope import DYNAMIC, Scope
from .sources import Outside
from .types import Sort, Type
from .values import NONE, Value, float_constant


def folded(scope: Scope, node: ast.expr) -> Any:
    """Its value in Python, or DYNAMIC."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.BinOp(left=left, right=right):
            operands = [left, right]
        case ast.UnaryOp(operand=operand):
            operands = [operand]
        case _:
            return scope.static(node)
    if not all(isinstance(folded(scope, one), int | float) for one in operands):
        return DYNAMIC
    return eval(compile(ast.Expression(node), scope.source.file, "eval"), scope.source.names)


def constant(scope: Scope, value: Any) -> Value:
    if value is None:
        return Value(NONE, t.NONE)
    if isinstance(value, int):
        return Value(const(int(value)), t.BOOL if isinstance(value, bool) else t.INT)
    if isinstance(value, float):
        return float_constant(value)
    if not isinstance(value, tuple):
        raise Outside(f"the constant `{value!r:.40}` is not in the subset")
    if not value:
        return Value(scope.call("empty_tuple"), Type(Sort.RECORD))
    made = scope.loose([constant(scope, one) for one in value])
    if hasattr(value, "_fields"):
        made = scope.converted(made, t.type_of(type(value)))
    name = scope.program.variable(repr(value))  # it is made at its first use
    making = f"(if (i64.eqz (global.get {name})) (then (global.set {name} {scope.word(made).code})))"
    return Value(f"(block (result i64) {making} (global.get {name}))", made.type)
