"""Finds a common denominator for all that each fraction can come to, where there is one.

Sums of such fractions need no check, and a search can count their costs in whole numbers. So fractions that
are whole in a game cost it nothing.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import lcm, prod
from typing import Any

from scn_runtime import limits

from ...ir import nodes as ir
from ...ir.folding import fold
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.ranges import largest
from ...ir.subjects import Term, Terms
from ...ir.traversal import expressions, rewrite_expressions, statements
from ...program import symbols as s
from ...program.types import FRACTION, INT
from ..summary import summarise

_UNKNOWN = 0  # which is also its least common multiple, and its product, with anything
_LARGEST = 2**16  # so that costs in such units stay small
_ROUNDS = 8
_SUMS = (Op.ADD_FRACTIONS, Op.SUBTRACT_FRACTIONS)
_KEEPING = (*_SUMS, Op.NEGATE, Op.ABS, Op.MIN, Op.MAX, Op.OTHERWISE, Op.THE, Op.STORED_FRACTION)
_OF_WHOLE_NUMBERS = {
    Op.ADD_FRACTIONS: Op.ADD,
    Op.SUBTRACT_FRACTIONS: Op.SUBTRACT,
    Op.MULTIPLY_FRACTIONS: Op.MULTIPLY,
}
_ROUNDING = {Op.ROUND_DOWN: Op.DIVIDE_DOWN, Op.ROUND_UP: Op.DIVIDE_UP}
_OVER_ELEMENTS = (Op.SUM, Op.SUM_FRACTIONS, Op.LEAST, Op.GREATEST)


def _common(values: Iterable[Any]) -> int:
    return lcm(*{value.denominator for value in values if value is not None})


def _whole(node: ir.Expr) -> ir.Expr:
    return node._replace(type=INT)


class _Denominators:
    """Takes each function after those that it calls."""

    def __init__(self) -> None:
        self._results: dict[ir.Function, int] = {}
        self._locals: dict[ir.Local, int] = {}

    def of(self, node: ir.Expr) -> int:
        if node.type.base != FRACTION.base:
            return 1
        found = _UNKNOWN if node.type.is_many else self._of_fraction(node)
        return found if found <= _LARGEST else _UNKNOWN

    def _of_fraction(self, node: ir.Expr) -> int:
        match node:
            case ir.Const():
                return _common([node.value])
            case ir.Get():
                return self._locals.get(node.local, _UNKNOWN) if node.local.type.base == "fraction" else 1
            case ir.Read(variable=variable) if variable.is_constant:
                return _common(variable.initial or ())
            case ir.Call():
                return self._results.get(node.target, _UNKNOWN)
            case ir.Loop(op=op) if op in _OVER_ELEMENTS:
                return self.of(node.args[2])
            case ir.Apply(subject=s.Table() as table):
                cells = [cell for row in table.cells for cell in row]
                return _common([*cells, *(edge.result for _, edge in table.edges)])
            case ir.Apply(op=op) if op in (Op.FAIL, *_OF_WHOLE_NUMBERS.values()):
                return 1
            case ir.Apply(op=Op.MULTIPLY_FRACTIONS):
                return prod(map(self.of, node.args))
            case ir.Apply(op=Op.DIVIDE, args=(above, ir.Const(value=below))):
                return self.of(above) * abs(below.numerator)  # type: ignore[union-attr]
            case ir.Apply(op=op) if op in _KEEPING or op is Op.IF:
                return lcm(*map(self.of, node.args))
        return _UNKNOWN

    def learn(self, function: ir.Function) -> None:
        steps = list(statements(function.body))
        given = {*function.parameters, *(step.result for step in steps if isinstance(step, ir.Run | ir.Ask))}
        given |= {step.local for step in steps if isinstance(step, ir.For)}
        assignments = [step for step in steps if isinstance(step, ir.Assign) and step.local not in given]
        known = self._locals = {step.local: 1 for step in assignments}
        for _ in range(_ROUNDS):
            before = known.copy()
            for step in assignments:
                known[step.local] = lcm(known[step.local], self.of(step.args[0]))
            if known == before:
                break
        else:
            known.clear()
        results = (part for step in steps if ir.does(step, Op.RETURN) for part in step.args)
        self._results[function] = lcm(*map(self.of, results))

    def _are_whole(self, nodes: tuple[ir.Expr, ...]) -> bool:
        return all(node.type in (INT, FRACTION) and self.of(node) == 1 for node in nodes)

    def proved(self, node: ir.Expr) -> ir.Expr:
        match node:
            case ir.Apply(op=op) if op in _OF_WHOLE_NUMBERS and self._are_whole(node.args):
                return fold(ir.apply(_OF_WHOLE_NUMBERS[op], node.type, *map(_whole, node.args)))
            case ir.Apply(op=op, args=(ir.Apply(op=Op.DIVIDE, args=parts),)) if op in _ROUNDING:
                if self._are_whole(parts):
                    return fold(ir.apply(_ROUNDING[op], node.type, *map(_whole, parts)))
            case ir.Apply(op=op) if op in _ROUNDING and self._are_whole(node.args):
                return _whole(node.args[0])
            case ir.Loop(op=Op.SUM_FRACTIONS) if self.of(node) == 1:
                return node._replace(op=Op.SUM)
            case ir.Apply(op=op) if op in _SUMS and (self.of(node) or 1 in map(self.of, node.args)):
                return node._replace(proved=True)
            case ir.Apply(op=Op.MULTIPLY_FRACTIONS | Op.DIVIDE) if self.of(node):
                bound = largest(node)
                return node._replace(proved=bound is not None and bound < 10**limits.DIGITS)
            case ir.Apply(subject=Terms(names=names)) if Term.DENOMINATOR in names:
                plain, given = (
                    node.args[: -len(names)],
                    dict(zip(names, node.args[-len(names) :], strict=True)),
                )
                given[Term.DENOMINATOR] = ir.number(self.of(given[Term.COST].args[0]))
                return node._replace(args=(*plain, *given.values()))
        return node


def find_denominators(module: Module) -> None:
    found, has_changed = _Denominators(), False
    for function in module.functions:
        found.learn(function)
        if any(node.type.base == FRACTION.base for node in expressions(function.body)):
            function.body, has_changed = rewrite_expressions(function.body, found.proved), True
        if has_changed:
            summarise(function)
