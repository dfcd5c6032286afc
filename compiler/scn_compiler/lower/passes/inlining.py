"""Puts the results of small functions in the place of their calls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ...ir import nodes as ir
from ...ir.effects import can_fail, is_safe
from ...ir.operations import Op
from ...ir.traversal import expressions, rewrite, substitute, walk
from ...program.types import common
from .algebra import reduced
from .fusion import is_simple

Giver = Callable[[ir.Expr, dict[ir.Local, ir.Expr]], ir.Expr | None]  # puts values for names, if it may
_LARGEST_INLINED = 30  # nodes


def renamed(expression: ir.Expr, told: bool) -> ir.Expr:
    """With binders of its own, so that two copies can nest."""

    def change(node: ir.Expr) -> ir.Expr:
        if isinstance(node, ir.Loop):
            local = ir.Local(node.local.name, node.local.type)
            inner = [substitute(part, {node.local: ir.get(local)}) for part in node.args[1:]]
            return node._replace(args=(node.args[0], *inner), local=local)
        return node._replace(told=False) if isinstance(node, ir.Call) and not told else node

    return rewrite(expression, change)


def _given(result: ir.Expr, values: dict[ir.Local, ir.Expr]) -> ir.Expr | None:
    """None if a value would then be worked out again, or could be missed."""
    nodes = walk(result)
    uses = Counter(node.local for node in nodes if isinstance(node, ir.Get))
    has_loop = any(isinstance(node, ir.Loop | ir.Lambda) for node in nodes)
    for local, value in values.items():
        if not is_simple(value) and (uses[local] > 1 or has_loop or not is_safe(value)):
            return None
    return substitute(result, values)


def as_expression(block: ir.Block, given: Giver) -> ir.Expr | None:
    """Of a body that only names values and picks a result."""
    match block:
        case (ir.Do(op=Op.RETURN, args=(result,)), *_):
            return result
        case (ir.Assign(local=local, args=(value,)), *rest) if not local.mutable:
            after = as_expression(tuple(rest), given)
            return after and given(after, {local: value})
        case (ir.If(args=(test,), blocks=(then, *otherwise)), *rest):
            first, second = as_expression(then, given), as_expression((*sum(otherwise, ()), *rest), given)
            if first and second and (type := common(first.type, second.type)):
                return reduced(ir.apply(Op.IF, type, test, first, second))
    return None


class Inliner:
    def __init__(self) -> None:
        self._results: dict[ir.Function, ir.Expr] = {}

    def offer(self, function: ir.Function) -> None:
        """What can itself fail stays a call, so that a failure names its own line."""
        if function.acts or function.cache or function.is_metered:
            return
        nodes = expressions(function.body)
        if len(nodes) > _LARGEST_INLINED or any(isinstance(node, ir.Lambda) for node in nodes):
            return
        has_fault = any(can_fail(node) and not isinstance(node, ir.Call) for node in nodes)
        if not has_fault and (result := as_expression(function.body, _given)):
            self._results[function] = result

    def inlined(self, call: ir.Call) -> ir.Expr | None:
        result = self._results.get(call.target)
        values = dict(zip(call.target.parameters, call.args, strict=True))
        return result and _given(renamed(result, call.told), values)
