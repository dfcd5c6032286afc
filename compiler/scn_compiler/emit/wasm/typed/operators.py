"""Arithmetic and comparisons."""

from __future__ import annotations

import ast

from ..subset import as_truth, joined
from . import types as t
from .primitives import primitive
from .scope import Scope
from .sources import Outside
from .types import Sort, Type
from .values import Value, after, float_value

_WHOLE: dict[type, str] = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.LShift: "shl", ast.RShift: "shr_s",
    ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor",
}  # fmt: skip
_BY_LIBRARY: dict[type, str] = {ast.FloorDiv: "divided_down", ast.Mod: "remainder", ast.Pow: "whole_power"}
_REAL: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_EXACT: dict[type, str] = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_ORDERS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_TUPLES = (Sort.TUPLE, Sort.RECORD)


def _of_sequences(scope: Scope, sign: type, a: Value, b: Value) -> Value:
    if sign is ast.Mult and a.type.sort == Sort.LIST:
        return Value(scope.call("list_times", a.code, scope.whole(b)), a.type)
    if sign is ast.Mult and a.type.sort in _TUPLES:
        repeated = scope.call("list_times", scope.call("list_from_tuple", a.code), scope.whole(b))
        return Value(scope.call("list_sealed", repeated), Type(Sort.TUPLE, (t.item_of(a.type),)))
    if sign is ast.Add and a.type.sort == b.type.sort == Sort.LIST:
        return Value(scope.call("list_plus", a.code, b.code), t.joined(a.type, b.type))
    if sign is ast.Add and Sort.LIST not in (a.type.sort, b.type.sort):
        both = t.joined(*(Type(Sort.TUPLE, (t.item_of(one.type),)) for one in (a, b)))
        return Value(scope.call("tuple_plus", a.code, b.code), both)
    raise Outside(f"this operator does not take `{a.type}` and `{b.type}`")


def arithmetic(scope: Scope, operator: ast.operator, a: Value, b: Value) -> Value:
    sign, types = type(operator), (a.type, b.type)
    if any(one.sort in (*_TUPLES, Sort.LIST) for one in types):
        return _of_sequences(scope, sign, a, b)
    if t.NUMBER in types and t.FLOAT not in types and sign in _EXACT:
        return Value(scope.call(_EXACT[sign], a.code, b.code), t.NUMBER)
    if sign is ast.Div:
        code, (a, b) = scope.all_kept([a, b])
        code += f"(if (f64.eq {scope.real(b)} (f64.const 0)) (then (unreachable)))"
        return float_value(after(code, f"(f64.div {scope.real(a)} {scope.real(b)})", "f64"))
    if t.FLOAT in types and sign in _REAL:
        return float_value(f"(f64.{_REAL[sign]} {scope.real(a)} {scope.real(b)})")
    if sign in _BY_LIBRARY:
        return Value(scope.call(_BY_LIBRARY[sign], scope.whole(a), scope.whole(b)), t.INT)
    if sign not in _WHOLE:
        raise Outside("this operator is not in the subset")
    is_truth = types == (t.BOOL, t.BOOL) and sign in (ast.BitAnd, ast.BitOr, ast.BitXor)
    return Value(f"(i64.{_WHOLE[sign]} {scope.whole(a)} {scope.whole(b)})", t.BOOL if is_truth else t.INT)


def negated(scope: Scope, value: Value) -> Value:
    if value.type == t.FLOAT:
        return float_value(f"(f64.neg {scope.real(value)})")
    if value.type == t.NUMBER:
        return Value(scope.call("negated", value.code), t.NUMBER)
    return Value(f"(i64.sub (i64.const 0) {scope.whole(value)})", t.INT)


def _pairs(scope: Scope, a: Value, b: Value) -> tuple[str, list[tuple[Value, Value]]]:
    first, left = scope.unpacked(a, len(a.type.parts))
    second, right = scope.unpacked(b, len(a.type.parts))
    return first + second, list(zip(left, right, strict=True))


def _are_records(a: Value, b: Value) -> bool:
    return a.type.sort == b.type.sort == Sort.RECORD and len(a.type.parts) == len(b.type.parts) > 0


def equal(scope: Scope, a: Value, b: Value) -> str:
    types = (a.type, b.type)
    if a.items is not None and b.items is not None and _are_records(a, b):
        code, pairs = _pairs(scope, a, b)
        return after(code, joined([equal(scope, *pair) for pair in pairs], is_and=True), "i32")
    if t.NONE not in types and any(one.sort in (Sort.LIST, Sort.SET, Sort.DICT) for one in types):
        if a.type.sort != Sort.LIST or a.type != b.type or not t.is_value(a.type.parts[0]):
            raise Outside(f"`{a.type}` cannot be compared")
        return as_truth(scope.call("lists_are_equal", a.code, b.code))
    if t.FLOAT in types and t.NONE not in types:
        return f"(f64.eq {scope.real(a)} {scope.real(b)})"
    return f"(i64.eq {scope.word(a).code} {scope.word(b).code})"


def ordered(scope: Scope, sign: type, a: Value, b: Value) -> str:
    order = _ORDERS[sign]
    if _are_records(a, b):
        code, pairs = _pairs(scope, a, b)
        test = ordered(scope, sign, *pairs[-1])
        for pair in reversed(pairs[:-1]):
            differs = ordered(scope, sign, *pair)
            test = f"(if (result i32) {equal(scope, *pair)} (then {test}) (else {differs}))"
        return after(code, test, "i32")
    if t.FLOAT in (a.type, b.type):
        return f"(f64.{order} {scope.real(a)} {scope.real(b)})"
    if {a.type, b.type} <= {t.INT, t.BOOL}:
        return f"(i64.{order}_s {a.code} {b.code})"
    code, held = scope.all_kept([Value(scope.code(one, t.ANY), t.ANY) for one in (a, b)])
    is_less = as_truth(
        scope.call("is_less", *[one.code for one in held][:: 1 if order in ("lt", "ge") else -1])
    )
    return after(code, is_less if order in ("lt", "gt") else f"(i32.eqz {is_less})", "i32")


def contained(scope: Scope, one: Value, among: Value) -> str:
    code, (one, among) = scope.all_kept([scope.word(one), among])
    sort = among.type.sort
    if among.items is not None:
        tests = [equal(scope, one, other) for other in among.items]
        return after(code, joined(tests, is_and=False) if tests else "(i32.const 0)", "i32")
    if sort == Sort.OPAQUE:
        name = primitive(among.type.kinds[0], "__contains__")
    else:
        name = {Sort.LIST: "list_has", Sort.SET: "dict_has", Sort.DICT: "dict_has", Sort.ANY: "word_has"}.get(
            sort
        )
        name = "tuple_has" if sort in _TUPLES else name
    if name is None or t.FLOAT in (one.type, *among.type.parts[:1]):
        raise Outside(f"`in` does not take `{one.type}` and `{among.type}`")
    return after(code, as_truth(scope.call(name, among.code, one.code)), "i32")


def compared(scope: Scope, operator: ast.cmpop, a: Value, b: Value) -> str:
    match operator:
        case ast.Eq() | ast.NotEq():
            test = equal(scope, a, b)
        case ast.Is() | ast.IsNot():
            test = f"(i64.eq {scope.word(a).code} {scope.word(b).code})"
        case ast.In() | ast.NotIn():
            test = contained(scope, a, b)
        case _:
            return ordered(scope, type(operator), a, b)
    return f"(i32.eqz {test})" if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) else test
