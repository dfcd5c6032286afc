"""Identities that go beyond the language's own folding. They drop only what nobody could miss."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import nodes as ir
from ...ir.effects import is_idle
from ...ir.folding import fold
from ...ir.operations import Op
from ...ir.subjects import Lookup
from ...ir.traversal import rewrite, with_args
from ...program import symbols as s
from ...program.types import INT, TEXT

_WITHOUT_A_TEST = {Op.EXISTS: Op.FILLED, Op.COUNT: Op.SIZE, Op.FIND: Op.FIRST}
_SUMS = (Op.SUM, Op.SUM_FRACTIONS)
_PICKING = (Op.FIND, Op.LEAST, Op.GREATEST, Op.LOWEST, Op.HIGHEST)
_OF_NOTHING: dict[Op, ir.Literal] = {
    Op.EXISTS: False,
    **dict.fromkeys((Op.COUNT, *_SUMS), 0),
    **dict.fromkeys(_PICKING, None),
}


def _is_uniform(variable: s.Variable) -> bool:
    column = variable.initial or ()
    is_plain = variable.is_constant and variable.type.one != TEXT
    return is_plain and bool(column) and column.count(column[0]) == len(column)


def is_unreached(node: ir.Expr) -> bool:
    """Whether it is none where a test has ruled that out."""
    return isinstance(node, ir.Const) and node.value is None and node.type.shape != "?"


def _unchecked(node: ir.Expr, tests: Sequence[ir.Expr]) -> ir.Expr:
    """Without `the` before what the tests have shown to be there."""
    shown = [one.args[0][1:] for one in tests if ir.does(one, Op.NOT_EQUAL) and one.args[1] == ir.NOTHING]

    def change(part: ir.Expr) -> ir.Expr:
        is_needless = ir.does(part, Op.THE) and part.args[0][1:] in shown
        return part.args[0]._replace(type=part.type) if is_needless else part

    return rewrite(node, change) if shown else node


def _loop(node: ir.Loop) -> ir.Expr:
    source, condition, element = node.args
    node = with_args(node, (source, condition, _unchecked(element, ir.conjuncts(condition))))
    nothing = _OF_NOTHING.get(node.op, ())
    is_futile = condition == ir.FALSE
    if node.op in (*_SUMS, Op.JOIN, Op.CHAIN) and isinstance(element, ir.Const) and element.value == nothing:
        is_futile = is_idle(condition)
    if (isinstance(source, ir.Const) and not source.members) or (is_futile and is_idle(source)):
        return ir.const(node.type, nothing)
    if node.op is Op.SUM and element == ir.number(1) and node.type == INT:
        node = node._replace(op=Op.COUNT)
    if condition == ir.TRUE and node.op in _WITHOUT_A_TEST:
        return fold(ir.apply(_WITHOUT_A_TEST[node.op], node.type, source))
    return source if condition == ir.TRUE and node.op is Op.FILTER else node


def _operation(node: ir.Apply) -> ir.Expr:
    match node.op, node.args:
        case Op.IF, (test, ir.Const() as then, ir.Const() as other) if then == other and is_idle(test):
            return node if then.type.one == TEXT else then._replace(type=node.type)
        case Op.ADD_FRACTIONS | Op.SUBTRACT_FRACTIONS, (kept, ir.Const(value=0)) if node.proved:
            return kept._replace(type=node.type)
        case Op.MULTIPLY, (ir.Const(value=0), other) | (other, ir.Const(value=0)) if is_idle(other):
            return ir.const(node.type, 0)
        case Op.MULTIPLY, (ir.Const(value=1), kept) | (kept, ir.Const(value=1)) if node.proved:
            return kept._replace(type=node.type)
        case Op.DIVIDE_DOWN | Op.DIVIDE_UP, (kept, ir.Const(value=1)):
            return kept._replace(type=node.type)
        case Op.DIFFERENCE | Op.WITHOUT, (ir.Const(value=()), other) if is_idle(other):
            return ir.const(node.type, ())
        case Op.IN, (one, ir.Apply(subject=Lookup(field=s.Variable() as field), args=(wanted,))):
            return node if one.type.shape else ir.test(Op.EQUAL, ir.Read(field.type, (one,), field), wanted)
        case Op.GATHER, (ir.Const(value=()),):
            return ir.const(node.type, ())
    return node


def reduced(node: ir.Expr) -> ir.Expr:
    """One step, for a node whose operands are reduced."""
    if any(map(is_unreached, node.args)):
        return node
    node = fold(node, is_idle)
    if isinstance(node, ir.Apply):
        return _operation(node)
    if isinstance(node, ir.Read) and _is_uniform(node.variable) and is_idle(*node.args):
        return ir.const(node.type, (node.variable.initial or ())[0])
    return _loop(node) if isinstance(node, ir.Loop) else node
