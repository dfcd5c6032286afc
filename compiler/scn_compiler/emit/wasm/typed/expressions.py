"""Expressions."""

from __future__ import annotations

import ast
from functools import reduce
from typing import get_origin

from ..subset import const, either, joined
from . import calls
from . import types as t
from .builtins import BUILTINS
from .classes import member
from .constants import constant, folded
from .containers import container_method, display, subscript
from .iteration import each_lazily, each_of, is_lazy
from .narrowing import facts, knowing
from .operators import arithmetic, compared, negated
from .primitives import primitive
from .scope import DYNAMIC, Consumer, Scope
from .sources import Outside
from .types import Sort, Type
from .values import Value, after, truth_value

_DISPLAYS = (ast.Tuple, ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
_INVOKED = 2  # arguments of a Callable


def _is_empty(node: ast.expr) -> bool:
    return isinstance(node, ast.List | ast.Dict) and not (
        node.elts if isinstance(node, ast.List) else node.keys
    )


def _common(values: list[Value], wanted: Type | None) -> Type:
    """A hint settles it only where it can hold them all."""
    if wanted and all(one.items is not None or t.fits(one.type, wanted) for one in values):
        return wanted
    return reduce(t.joined, [one.type for one in values])


def _conditional(scope: Scope, node: ast.IfExp, wanted: Type | None) -> Value:
    test, found = scope.truth(node.test), dict[bool, Value]()
    for holds, part in sorted([(True, node.body), (False, node.orelse)], key=lambda one: _is_empty(one[1])):
        with knowing(scope, node.test, holds):
            found[holds] = scope.expression(part, wanted or next((one.type for one in found.values()), None))
    type = _common(list(found.values()), wanted)
    return Value(either(test, scope.code(found[True], type), scope.code(found[False], type)), type)


def _first_that_settles(scope: Scope, node: ast.BoolOp, wanted: Type | None) -> Value:
    is_and, (first, *rest) = isinstance(node.op, ast.And), node.values
    code, left = scope.kept(scope.word(scope.expression(first, wanted)))
    with knowing(scope, first, is_and):
        right = scope.expression(ast.BoolOp(node.op, rest) if rest[1:] else rest[0], wanted or left.type)
    type = _common([left, right], wanted)
    branches = [scope.code(left, type), scope.code(right, type)][:: -1 if is_and else 1]
    return Value(after(code, either(scope.is_true(left), *branches)), type)


def _comparison(scope: Scope, left: Value, signs: list[ast.cmpop], rest: list[ast.expr]) -> str:
    right = scope.expression(rest[0], left.type if _is_empty(rest[0]) else None)
    if len(rest) == 1:
        return compared(scope, signs[0], left, right)
    code, (left, right) = scope.all_kept([left, right])
    tests = [compared(scope, signs[0], left, right), _comparison(scope, right, signs[1:], rest[1:])]
    return after(code, joined(tests, is_and=True), "i32")


def truth(scope: Scope, node: ast.expr) -> str:
    match node:
        case ast.Compare(left=left, ops=signs, comparators=rest):
            return _comparison(scope, scope.expression(left), signs, rest)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return f"(i32.eqz {truth(scope, operand)})"
        case ast.BoolOp(op=word, values=parts):
            is_and, before, tests = isinstance(word, ast.And), scope.narrowed, []
            for part in parts:
                tests.append(truth(scope, part))
                scope.narrowed = scope.narrowed | facts(scope, part, is_and)
            scope.narrowed = before
            return joined(tests, is_and)
    return scope.is_true(scope.expression(node))


def _invocation(scope: Scope, function: Value, node: ast.Call) -> Value:
    if function.type.sort != Sort.CALLABLE or len(node.args) > _INVOKED:
        raise Outside(f"`{ast.unparse(node.func)}` cannot be called so")
    words = [*(scope.value(one).code for one in node.args), *[const(0)] * _INVOKED][:_INVOKED]
    return Value(scope.call("invoke", function.code, *words), function.type.parts[0])


def _call(scope: Scope, node: ast.Call, wanted: Type | None, consumer: Consumer | None = None) -> Value:
    """With a consumer, the code is a loop over the items of the result."""
    callee = node.func
    if isinstance(callee, ast.Subscript) and isinstance(scope.static(callee.value), type):  # list[int]()
        wanted, callee = scope.annotated(callee), callee.value
    function = scope.static(callee)
    if origin := get_origin(function):  # an alias of such a type
        wanted, function = t.type_of(function), origin
    match callee:
        case _ if function in BUILTINS:
            found = BUILTINS[function](scope, node, wanted)
        case _ if isinstance(function, type):
            found = calls.construction(scope, function, node)
        case _ if calls.is_in_library(function):
            found = calls.library_call(scope, function, node, wanted)
        case _ if function is not DYNAMIC:
            owner = scope.static(callee.value) if isinstance(callee, ast.Attribute) else None
            stand_in = primitive(owner, function.__name__) if isinstance(owner, type) else None
            return calls.function_call(scope, function, [], node, consumer, stand_in)
        case ast.Attribute(value=ast.Call(func=ast.Name(id="super")), attr=name):
            method = member(scope.source.owner.__mro__[1], name)
            return calls.function_call(scope, method, [scope.value(ast.Name("self"))], node, consumer)
        case ast.Attribute(value=inner, attr=name):
            whole = scope.expression(inner)
            if name == "_replace":
                found = calls.replaced(scope, whole, node)
            elif not whole.type.kinds:
                found = container_method(scope, scope.word(whole), name, node)
            elif stand_in := primitive(whole.type.kinds[0], f"{name}()"):
                given = (scope.value(one.value if isinstance(one, ast.Starred) else one) for one in node.args)
                found = Value(
                    scope.call(stand_in, scope.word(whole).code, *(one.code for one in given)), t.ANY
                )
            elif any(callable(getattr(kind, name, None)) for kind in whole.type.kinds):
                return calls.method_call(scope, whole, name, node, consumer)
            else:
                found = _invocation(scope, calls.attribute(scope, whole, name), node)
        case _:
            found = _invocation(scope, scope.value(callee), node)
    return Value(each_of(scope, found, consumer), t.NONE) if consumer else found


def each(scope: Scope, node: ast.expr, consumer: Consumer) -> str:
    if is_lazy(scope, node):
        return each_lazily(scope, node, consumer)
    if isinstance(node, ast.Call):
        return _call(scope, node, None, consumer).code
    return each_of(scope, scope.expression(node), consumer)


def expression(scope: Scope, node: ast.expr, wanted: Type | None) -> Value:
    if (known := folded(scope, node)) is not DYNAMIC:
        return constant(scope, known)
    match node:
        case ast.Name(id=name):
            local = scope.locals[name]
            return Value(f"(local.get {local.name})", scope.narrowed.get(name, local.type))
        case ast.Attribute(value=owner, attr=name):
            return calls.attribute(scope, scope.expression(owner), name)
        case ast.Subscript(value=whole, slice=index):
            return subscript(scope, scope.expression(whole), index, folded(scope, index))
        case ast.BinOp(
            left=ast.BinOp(op=ast.Mult()) as product, op=ast.RShift(), right=ast.Constant(value=64)
        ):
            return Value(
                scope.call("high_product", scope.integer(product.left), scope.integer(product.right)), t.INT
            )
        case ast.BinOp(left=left, op=sign, right=right):
            first = scope.word(
                scope.expression(left, wanted if wanted and wanted.sort == Sort.LIST else None)
            )
            hint = first.type if first.type.sort == Sort.LIST and isinstance(sign, ast.Add) else None
            return arithmetic(scope, sign, first, scope.word(scope.expression(right, hint)))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return negated(scope, scope.value(operand))
        case ast.UnaryOp(op=ast.Invert(), operand=operand):
            return Value(f"(i64.xor {scope.integer(operand)} (i64.const -1))", t.INT)
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return truth_value(truth(scope, node))
        case ast.BoolOp():
            return _first_that_settles(scope, node, wanted)
        case ast.IfExp():
            return _conditional(scope, node, wanted)
        case ast.NamedExpr(target=target, value=value):
            code = scope.assignment(target, scope.expression(value, wanted_by(scope, target)))
            held = scope.value(target)
            return Value(after(code, held.code), held.type)
        case _ if isinstance(node, _DISPLAYS) or is_lazy(scope, node):
            return display(scope, node, wanted)
        case ast.Call():
            return _call(scope, node, wanted)
    raise Outside(f"`{ast.unparse(node):.40}` is not in the subset")


def wanted_by(scope: Scope, target: ast.expr) -> Type | None:
    """The type of what is assigned to, where that is settled."""
    match target:
        case ast.Name(id=name):
            return (
                scope.locals[name].type
                if name in scope.locals and scope.locals[name].type != t.NONE
                else None
            )
        case ast.Attribute() | ast.Subscript():
            return scope.expression(target).type
    return None
