"""`min`, `max` and sorting."""

from __future__ import annotations

import ast

from ..subset import const
from . import types as t
from .iteration import each_of
from .operators import ordered
from .scope import Scope
from .sources import Outside
from .types import Sort, Type
from .values import Value, after


def keyword(node: ast.Call, name: str) -> ast.expr | None:
    return next((one.value for one in node.keywords if one.arg == name), None)


def _key(scope: Scope, node: ast.Call, item: Value) -> tuple[str, list[Value]]:
    """The parts of an item's key, the weightiest first."""
    function, code, key = keyword(node, "key"), "", item
    if function is not None:
        if not isinstance(function, ast.Lambda):
            raise Outside("a key must be a lambda")
        inner = scope.inner([function.args])
        code = f"(local.set {inner.declare(function.args.args[0].arg, item.type).name} {item.code})"
        key = inner.expression(function.body)
    first, parts = scope.unpacked(key, len(key.type.parts)) if key.type.sort == Sort.RECORD else ("", [key])
    second, held = scope.all_kept([scope.word(one) for one in parts])
    return code + first + second, held


def sort_in_place(scope: Scope, items: Value, node: ast.Call) -> str:
    """The sort is stable, so it goes by one part of the key at a time, from the least."""
    columns: list[tuple[str, Type]] = []

    def note(one: Value) -> str:
        code, item = scope.kept(one)
        keying, parts = _key(scope, node, item)
        for part in parts:
            columns.append((column := scope.body.local(), part.type))
            word = scope.call("float_rank", part.code) if part.type == t.FLOAT else scope.code(part, t.ANY)
            keying += scope.call("list_append", f"(local.get {column})", word)
        return code + keying

    noting = each_of(scope, items, note)
    code = "".join(f"(local.set {column} {scope.call('list_new')})" for column, _ in columns) + noting
    backwards = keyword(node, "reverse")
    first, is_reversed = scope.kept(scope.value(backwards, t.BOOL) if backwards else Value(const(0), t.BOOL))
    second, order = scope.kept(Value(scope.call("first_order", items.code, is_reversed.code), t.ANY))
    for column, type in reversed(columns):
        is_plain = const(type in (t.INT, t.BOOL, t.FLOAT))
        second += scope.call("sort_order", order.code, f"(local.get {column})", is_plain)
    return code + first + second + scope.call("put_in_order", items.code, order.code, is_reversed.code)


def _of_several(scope: Scope, sign: type, nodes: list[ast.expr]) -> Value:
    best = scope.value(nodes[0])
    for other in map(scope.value, nodes[1:]):
        type = t.joined(best.type, other.type)
        code, (old, new) = scope.all_kept([Value(scope.code(one, type), type) for one in (best, other)])
        best = Value(after(code, f"(select {new.code} {old.code} {ordered(scope, sign, new, old)})"), type)
    return best


def extreme(scope: Scope, sign: type, node: ast.Call) -> Value:
    """The first that no other beats by that sign."""
    if len(node.args) > 1 and not node.keywords:
        return _of_several(scope, sign, node.args)
    best, is_met, found = scope.body.local(), scope.body.local(), list[Type]()
    record: list[str] = []

    def compare(one: Value) -> str:
        found.append(found[0] if found else one.type)
        code, item = scope.kept(Value(scope.code(one, found[0]), found[0]))
        keying, parts = _key(scope, node, item)
        record.extend(scope.body.local() for _ in parts[len(record) :])
        pairs = list(zip(record, parts, strict=True))
        old = scope.loose([Value(f"(local.get {place})", part.type) for place, part in pairs])
        beats = ordered(scope, sign, scope.loose(parts), old)
        taking = "".join(f"(local.set {place} {part.code})" for place, part in [*pairs, (best, item)])
        test = f"(if (result i32) (i64.eqz (local.get {is_met})) (then (i32.const 1)) (else {beats}))"
        return f"{code}{keying}(if {test} (then {taking} (local.set {is_met} (i64.const 1))))"

    among = node.args[0] if len(node.args) == 1 else ast.Tuple(node.args, ast.Load())
    code, default = (
        f"(local.set {is_met} (i64.const 0))" + scope.each(among, compare),
        keyword(node, "default"),
    )
    type, otherwise = found[0], "(unreachable)"
    if default is not None:
        other = scope.value(default)
        type = t.joined(type, other.type)
        otherwise = scope.code(other, type)
    then = scope.code(Value(f"(local.get {best})", found[0]), type)
    return Value(
        after(code, f"(if (result i64) (i64.eqz (local.get {is_met})) (then {otherwise}) (else {then}))"),
        type,
    )
