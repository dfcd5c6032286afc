"""The functions of Python and its standard library that the subset has."""

from __future__ import annotations

import ast
import bisect
import heapq
import math
import typing
from collections.abc import Callable
from typing import Any

from ..subset import as_truth, const, joined
from . import types as t
from .containers import as_tuple, wanted_item
from .iteration import each_of, gathered
from .narrowing import classes_in
from .operators import arithmetic
from .ordering import extreme, sort_in_place
from .primitives import primitive
from .scope import Scope
from .sources import Outside
from .types import Sort, Type
from .values import NONE, Value, after, float_value, truth_value

Builtin = Callable[[Scope, ast.Call, Type | None], Value]
_TESTS = {int: "word_is_int", tuple: "word_is_tuple"}


def _len(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    whole = scope.value(node.args[0])
    t.item_of(whole.type)
    return Value(
        scope.call("list_length" if whole.type.sort in t.POINTERS else "tuple_length", whole.code), t.INT
    )


def _abs(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    number = scope.value(node.args[0])
    if number.type == t.FLOAT:
        return float_value(f"(f64.abs {scope.real(number)})")
    if number.type == t.NUMBER:
        return Value(scope.call("absolute", number.code), t.NUMBER)
    return Value(scope.call("magnitude", scope.whole(number)), t.INT)


def _int(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    number = scope.value(node.args[0])
    return Value(
        f"(i64.trunc_f64_s {scope.real(number)})" if number.type == t.FLOAT else scope.whole(number), t.INT
    )


def _sqrt(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    code, number = scope.kept(scope.value(node.args[0], t.FLOAT))
    code += f"(if (f64.lt {scope.real(number)} (f64.const 0)) (then (unreachable)))"
    return float_value(after(code, f"(f64.sqrt {scope.real(number)})", "f64"))


def _sum(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    place = scope.body.local()
    total = Value(f"(local.get {place})", t.INT)

    def add(one: Value) -> str:
        nonlocal total
        if one.type == t.FLOAT or len(node.args) > 1:
            raise Outside("`sum` takes only whole numbers and fractions. For floats, use `total`")
        new = arithmetic(scope, ast.Add(), total, one)
        total = total._replace(type=new.type)
        return f"(local.set {place} {new.code})"

    code = f"(local.set {place} (i64.const 0))" + scope.each(node.args[0], add)
    return Value(after(code, total.code), total.type)


def _quantifier(is_any: bool) -> Builtin:
    def translate(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
        done = scope.body.label()

        def test(one: Value) -> str:
            settles = scope.is_true(one) if is_any else f"(i32.eqz {scope.is_true(one)})"
            return f"(if {settles} (then (br {done} {const(is_any)})))"

        return Value(
            f"(block {done} (result i64) {scope.each(node.args[0], test)} {const(not is_any)})", t.BOOL
        )

    return translate


def _next(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    done, default = scope.body.label(), scope.value(node.args[1]) if len(node.args) > 1 else None
    found: list[Type] = []

    def take(one: Value) -> str:
        found.append(t.joined(one.type, default.type) if default else one.type)
        return f"(br {done} {scope.code(one, found[0])})"

    code = scope.each(node.args[0], take)
    otherwise = scope.code(default, found[0]) if default else "(unreachable)"
    return Value(f"(block {done} (result i64) {code} {otherwise})", found[0])


def _list(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    item = wanted_item(wanted, Sort.LIST)
    return gathered(scope, lambda add: scope.each(node.args[0], add) if node.args else "", item)


def _tuple(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    item = wanted_item(wanted, Sort.TUPLE)
    if isinstance(node.args[0], ast.Name) and (items := scope.value(node.args[0])).type.sort == Sort.LIST:
        return as_tuple(scope, items)
    return as_tuple(scope, _list(scope, node, item and t.list_of(item)))


def _members(scope: Scope, node: ast.expr) -> Value:
    """A new list, which for a set is in no order."""
    whole = scope.value(node)
    if whole.type.sort == Sort.SET:
        whole = whole._replace(type=Type(Sort.DICT, whole.type.parts))
    return gathered(scope, lambda add: each_of(scope, whole, add))


def _set(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    def loop(add: Callable[[Value], str]) -> str:
        return each_of(scope, _members(scope, node.args[0]), add) if node.args else ""

    return gathered(scope, loop, wanted_item(wanted, Sort.SET), is_set=True)


def _dict(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    if not node.args:
        return scope.expression(ast.Dict([], []), wanted)
    pair: list[ast.expr] = [ast.Name(name, ast.Store()) for name in ("key ", "value ")]
    clause = ast.comprehension(ast.Tuple(pair, ast.Store()), node.args[0], [], 0)
    return scope.expression(ast.DictComp(pair[0], pair[1], [clause]), wanted)


def _from_keys(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    code, value = scope.kept(scope.value(node.args[1]) if node.args[1:] else Value(NONE, t.NONE))
    inner = scope.inner()
    code += f"(local.set {inner.declare('value ', value.type).name} {value.code})"
    key = ast.Name("key ")
    made = inner.expression(
        ast.DictComp(key, ast.Name("value "), [ast.comprehension(key, node.args[0], [], 0)]), wanted
    )
    return Value(after(code, made.code), made.type)


def _sorted(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    if any(one.arg == "key" for one in node.keywords):  # a set's ties would come in any order
        made = _list(scope, node, None)
    else:
        made = _members(scope, node.args[0])
    code, items = scope.kept(made)
    return Value(after(code + sort_in_place(scope, items, node), items.code), items.type)


def _isinstance(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    code, one = scope.kept(scope.value(node.args[0]))
    tests = []
    for kind in classes_in(scope, node.args[1]):
        name = _TESTS.get(kind) or primitive(kind, "__instancecheck__")
        if name and t.is_value(one.type):
            tests.append(as_truth(scope.call(name, one.code)))
        elif one.type.sort == Sort.OBJECT:
            tests.append(as_truth(f"(call {scope.program.class_test(kind)} {one.code})"))
        else:
            raise Outside(f"compiled code cannot tell whether `{one.type}` is a `{kind.__name__}`")
    return truth_value(after(code, joined(tests, is_and=False), "i32"))


def _of_list(name: str, gives: bool) -> Builtin:
    """For a list of whole numbers, and perhaps one more."""

    def translate(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
        code = scope.call(
            name, scope.value(node.args[0], t.list_of(t.INT)).code, *map(scope.integer, node.args[1:])
        )
        return Value(code, t.INT) if gives else Value(after(code, NONE), t.NONE)

    return translate


def _bisect_right(scope: Scope, node: ast.Call, wanted: Type | None) -> Value:
    items = scope.value(node.args[0])
    if items.type not in (t.list_of(t.INT), t.list_of(t.FLOAT)) or len(node.args) != 2:
        raise Outside("`bisect_right` takes a list of ints or of floats, and one more")
    one = scope.value(node.args[1], items.type.parts[0])
    return Value(scope.call("place_after", items.code, one.code, const(one.type == t.FLOAT)), t.INT)


BUILTINS: dict[Any, Builtin] = {
    len: _len,
    abs: _abs,
    int: _int,
    float: lambda scope, node, _: scope.value(node.args[0], t.FLOAT),
    bool: lambda scope, node, _: truth_value(scope.truth(node.args[0])),
    min: lambda scope, node, _: extreme(scope, ast.Lt, node),
    max: lambda scope, node, _: extreme(scope, ast.Gt, node),
    sum: _sum,
    any: _quantifier(is_any=True),
    all: _quantifier(is_any=False),
    next: _next,
    list: _list,
    tuple: _tuple,
    set: _set,
    dict: _dict,
    dict.fromkeys: _from_keys,
    sorted: _sorted,
    isinstance: _isinstance,
    math.sqrt: _sqrt,
    heapq.heappush: _of_list("heap_push", gives=False),
    heapq.heappop: _of_list("heap_pop", gives=True),
    bisect.bisect_right: _bisect_right,
    typing.cast: lambda scope, node, _: scope.value(node.args[1], scope.annotated(node.args[0])),
}
