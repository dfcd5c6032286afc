"""Loops. A generator is written out where it is consumed, with the consumer's code at each item."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable
from typing import NamedTuple

from .. import words
from ..subset import const
from . import types as t
from .narrowing import facts
from .scope import Consumer, Scope
from .sources import Outside
from .types import Sort, Type
from .values import NONE, Value, after

_VIEWS = ("keys", "values", "items")


class Indexed(NamedTuple):
    """A list or a tuple, once `code` has run."""

    code: str
    length: str
    at: Callable[[str], Value]


def indexed(scope: Scope, value: Value) -> Indexed:
    code, held = scope.kept(scope.word(value))
    item = t.item_of(held.type)
    if held.type.sort == Sort.SET:
        raise Outside("a set has no order. Use `sorted`")
    length, at = ("list_length", "list_at") if held.type.sort == Sort.LIST else ("tuple_length", "item")
    return Indexed(
        code, scope.call(length, held.code), lambda index: Value(scope.call(at, held.code, index), item)
    )


def _counting(
    scope: Scope, start: str, goes_on: Callable[[str], str], by: int, step: Callable[[str], str]
) -> str:
    count, again = scope.body.local(), scope.body.label()
    at = f"(local.get {count})"
    onward = f"(local.set {count} (i64.add {at} {const(by)})) (br {again})"
    return f"(local.set {count} {start}) (loop {again} (if {goes_on(at)} (then {step(at)} {onward})))"


def up_to(scope: Scope, end: str, step: Callable[[str], str]) -> str:
    return _counting(scope, const(0), lambda at: f"(i64.lt_s {at} {end})", 1, step)


def _entries(scope: Scope, table: Value, view: str, consumer: Consumer) -> str:
    code, held = scope.kept(table)

    def step(at: str) -> str:
        key = Value(scope.call("dict_key", held.code, at), held.type.parts[0])
        value = Value(scope.call("dict_value", held.code, at), held.type.parts[-1])
        one = scope.loose([key, value]) if view == "items" else key if view == "keys" else value
        return f"(if (i64.ne {key.code} {const(words.MISSING)}) (then {consumer(one)}))"

    return code + up_to(scope, scope.call("dict_used", held.code), step)


def each_of(scope: Scope, value: Value, consumer: Consumer) -> str:
    if value.type.sort == Sort.DICT:
        return _entries(scope, value, "keys", consumer)
    items = indexed(scope, value)
    return items.code + up_to(scope, items.length, lambda at: consumer(items.at(at)))


def _range(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    code, ends = scope.all_kept([Value(scope.integer(one), t.INT) for one in node.args[:2]])
    start, stop = [const(0), *(one.code for one in ends)][-2:]
    by = scope.integer(node.args[2]) if len(node.args) == 3 else const(1)
    if not by.startswith("(i64.const "):
        raise Outside("the step of a range must be a constant")
    step = int(by[len("(i64.const ") : -1])
    sign = "lt_s" if step > 0 else "gt_s"
    return code + _counting(
        scope, start, lambda at: f"(i64.{sign} {at} {stop})", step, lambda at: consumer(Value(at, t.INT))
    )


def _enumerate(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    count, given = scope.body.local(), [*node.args[1:], *(one.value for one in node.keywords)]
    at = Value(f"(local.get {count})", t.INT)

    def step(one: Value) -> str:
        return consumer(scope.loose([at, one])) + f"(local.set {count} (i64.add {at.code} (i64.const 1)))"

    return f"(local.set {count} {scope.integer(given[0]) if given else const(0)})" + scope.each(
        node.args[0], step
    )


def _zip(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    every, length = [indexed(scope, sequence(scope, one)) for one in node.args], scope.body.local()
    code = "".join(one.code for one in every) + f"(local.set {length} {every[0].length})"
    is_strict = any(ast.literal_eval(one.value) for one in node.keywords)
    for one in every[1:]:
        then = "(unreachable)" if is_strict else f"(local.set {length} {one.length})"
        code += f"(if (i64.{'ne' if is_strict else 'lt_s'} {one.length} (local.get {length})) (then {then}))"
    return code + up_to(
        scope, f"(local.get {length})", lambda at: consumer(scope.loose([one.at(at) for one in every]))
    )


def _reversed(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    items = indexed(scope, sequence(scope, node.args[0]))
    last = f"(i64.sub {items.length} (i64.const 1))"
    return items.code + _counting(
        scope, last, lambda at: f"(i64.ge_s {at} (i64.const 0))", -1, lambda at: consumer(items.at(at))
    )


def _islice(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    if len(node.args) != 2:
        raise Outside("`islice` takes only an end")
    left, done = scope.body.local(), scope.body.label()
    leave = f"(br_if {done} (i64.eqz (local.get {left})))"
    onward = f"(local.set {left} (i64.sub (local.get {left}) (i64.const 1))){leave}"  # none never comes to 0
    start = f"(local.set {left} {scope.value(node.args[1], t.INT).code}){leave}"
    return f"(block {done} {start}{scope.each(node.args[0], lambda one: consumer(one) + onward)})"


def _chain(scope: Scope, node: ast.Call, consumer: Consumer) -> str:
    return "".join(scope.each(one, consumer) for one in node.args)


LAZY = {
    range: _range, enumerate: _enumerate, zip: _zip, reversed: _reversed,
    itertools.islice: _islice, itertools.chain: _chain,
}  # fmt: skip


def comprehended(scope: Scope, clauses: list[ast.comprehension], step: Callable[[Scope], str]) -> str:
    def rest(outer: Scope, at: int) -> str:
        if at == len(clauses):
            return step(outer)

        def consumer(one: Value) -> str:
            inner = outer.inner([clauses[at].target])
            code, tests = inner.assignment(clauses[at].target, one), []
            for test in clauses[at].ifs:
                tests.append(f"(if {inner.truth(test)} (then ")
                inner.narrowed |= facts(inner, test, True)
            return code + "".join(tests) + rest(inner, at + 1) + "))" * len(tests)

        return outer.each(clauses[at].iter, consumer)

    return rest(scope, 0)


def is_view(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _VIEWS and not node.args


def is_lazy(scope: Scope, node: ast.expr) -> bool:
    is_call = isinstance(node, ast.Call) and any(scope.static(node.func) is one for one in LAZY)
    return is_call or is_view(node) or isinstance(node, ast.GeneratorExp)


def each_lazily(scope: Scope, node: ast.expr, consumer: Consumer, wanted: Type | None = None) -> str:
    if isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp):
        return comprehended(
            scope, node.generators, lambda inner: consumer(inner.expression(node.elt, wanted))
        )
    assert isinstance(node, ast.Call)
    if is_view(node):
        assert isinstance(node.func, ast.Attribute)
        return _entries(scope, scope.value(node.func.value), node.func.attr, consumer)
    return LAZY[scope.static(node.func)](scope, node, consumer)


def gathered(
    scope: Scope, loop: Callable[[Consumer], str], item: Type | None = None, is_set: bool = False
) -> Value:
    """A new list or set of all that the loop gives. Unless it is told, the first item settles their type."""
    code, made = scope.kept(Value(scope.call("dict_new" if is_set else "list_new"), t.ANY))

    def add(one: Value) -> str:
        nonlocal item
        item = item or one.type
        word = scope.code(one, item)
        return (
            scope.call("dict_put", made.code, word, NONE)
            if is_set
            else scope.call("list_append", made.code, word)
        )

    code += loop(add)
    if item is None:
        raise Outside("the type of these items needs an annotation")
    return Value(after(code, made.code), Type(Sort.SET if is_set else Sort.LIST, (item,)))


def sequence(scope: Scope, node: ast.expr) -> Value:
    """A list or a tuple of its items, which may be the thing itself."""
    value = scope.value(node)
    if value.type.sort != Sort.DICT:
        return value
    return gathered(scope, lambda add: each_of(scope, value, add))
