"""Sums and comparisons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ....program.types import INT, Type
from ..subset import as_truth, as_word
from .code import block, get, is_whole, put

if TYPE_CHECKING:
    from . import Expressions

_CALLS = {
    Op.MULTIPLY: "times",
    Op.DIVIDE_DOWN: "divided_down",
    Op.DIVIDE_UP: "divided_up",
    Op.REMAINDER: "remainder",
    Op.ABS: "absolute",
    Op.NEGATE: "negated",
    Op.STORED: "stored",
    Op.ADD_FRACTIONS: "add",
    Op.SUBTRACT_FRACTIONS: "subtract",
    Op.MULTIPLY_FRACTIONS: "multiply",
    Op.DIVIDE: "divide",
    Op.ROUND_DOWN: "rounded_down",
    Op.ROUND_UP: "rounded_up",
    Op.STORED_FRACTION: "stored_fraction",
    Op.BETWEEN: "is_within",
}
_SIGNS = {Op.ADD: "add", Op.SUBTRACT: "sub", Op.MULTIPLY: "mul"}
# Each as it is asked of two whole numbers, and as `is_less` asks it: whether turned round, and negated.
_ORDERS = {
    Op.LESS: ("lt_s", False, False),
    Op.GREATER: ("gt_s", True, False),
    Op.AT_MOST: ("le_s", True, True),
    Op.AT_LEAST: ("ge_s", False, True),
}
OPERATIONS = {*_CALLS, *_SIGNS, *_ORDERS, Op.MIN, Op.MAX}
_STORED, _WORD = 32, 59  # bits


def value(e: Expressions, node: ir.Apply) -> str:
    op, parts = node.op, node.args
    if op in _ORDERS:
        return as_word(ordered(e, op, _loosest(parts), *e.values(parts)))
    if op in (Op.MIN, Op.MAX):
        return _extreme(e, Op.LESS if op is Op.MIN else Op.GREATER, parts)
    if op in _SIGNS and (op is not Op.MULTIPLY or _bits(node) < _WORD):
        plain = f"(i64.{_SIGNS[op]} {' '.join(e.values(parts))})"
        return plain if _bits(node) < _WORD else e.call("checked", plain)
    return e.call(_CALLS[op], *e.values(parts))


def ordered(e: Expressions, op: Op, type: Type, left: str, right: str) -> str:
    sign, is_turned, is_negated = _ORDERS[op]
    if is_whole(type) and not type.is_many:
        return f"(i64.{sign} {left} {right})"
    less = as_truth(e.call("is_less", *((right, left) if is_turned else (left, right))))
    return f"(i32.eqz {less})" if is_negated else less


def _extreme(e: Expressions, beats: Op, parts: tuple[ir.Expr, ...]) -> str:
    best, other = e.body.local(), e.body.local()
    code = [put(best, e.value(parts[0]))]
    for part in parts[1:]:
        is_better = ordered(e, beats, _loosest(parts), get(other), get(best))
        code += put(other, e.value(part)), put(best, f"(select {get(other)} {get(best)} {is_better})")
    return block(*code, get(best))


def _loosest(parts: Iterable[ir.Expr]) -> Type:
    """The type by which they must be compared."""
    return next((part.type for part in parts if not is_whole(part.type) or part.type.is_many), INT)


def _bits(node: ir.Expr) -> int:
    """No fewer than a whole number has. Where that is fewer than a word may have, it needs no check."""
    if node.type.kind is not None:
        return len(node.type.kind.instances).bit_length()
    match node:
        case ir.Const(value=int(number)):
            return number.bit_length()
        case ir.Read() if node.variable.role != "internal" and not node.variable.is_constant:
            return _STORED
        case ir.Call() if node.target.largest is not None:
            return node.target.largest.bit_length()
        case ir.Apply(op=Op.STORED | Op.SIZE) | ir.Loop(op=Op.COUNT):
            return _STORED
        case ir.Apply(op=Op.ADD | Op.SUBTRACT):
            return max(map(_bits, node.args)) + 1
        case ir.Apply(op=Op.MULTIPLY):
            return sum(map(_bits, node.args))
        case ir.Apply(op=Op.IF):
            return max(map(_bits, node.args[1:]))
    return _WORD
