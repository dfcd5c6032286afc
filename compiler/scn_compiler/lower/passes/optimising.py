"""Inlines, fuses, indexes, unrolls and caches. Each makes chances for the others, so they share one pass."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import nodes as ir
from ...ir.effects import is_inert, is_told
from ...ir.folding import fold
from ...ir.module import Module
from ...ir.operations import Form, Op
from ...ir.traversal import (
    free_locals,
    rewrite,
    rewrite_block,
    rewrite_operands,
    statements,
    substitute,
    walk,
)
from ...program.types import FRACTION
from ..summary import summarise
from .algebra import reduced
from .caching import cache
from .fusion import filter_in, fused
from .indexing import Indexer
from .inlining import Inliner
from .pruning import pruned

_LARGEST_UNROLLED = 200  # nodes
_LONGEST_UNROLLED = 9  # members


class _Optimiser:
    def __init__(self, module: Module) -> None:
        self._program = module.program
        self.inliner, self.indexer = Inliner(), Indexer(module)

    def statement(self, step: ir.Statement) -> Iterable[ir.Statement]:
        if isinstance(step, ir.Do) and step.op.row.form is Form.FLOW:
            return [step]  # a probe reads what the author wrote, in that order
        step = rewrite_operands(step, self._one)
        match step:
            case ir.For(
                args=(ir.Const() as source,), blocks=((ir.If(args=(test,), blocks=(inner,)) as only,),)
            ):
                changes = any(isinstance(one, ir.Write | ir.Run | ir.Ask) for one in statements(inner))
                changes |= any(local.mutable for local in free_locals(test)) or any(map(is_told, walk(test)))
                members, rest = (source, test) if changes else self.indexer.narrowed(source, test, step.local)
                if members is not source and is_inert(members):  # or a failure would name another line
                    body = tuple(pruned(only._replace(args=(rest,)), is_inert))
                    step = step._replace(args=(members,), blocks=(body,))
        return pruned(step, is_inert)

    def _all(self, expression: ir.Expr) -> ir.Expr:
        return rewrite(expression, self._one)

    def _one(self, node: ir.Expr) -> ir.Expr:
        if isinstance(node, ir.Call):
            result = self.inliner.inlined(node)
            return node if result is None else self._all(result)._replace(type=node.type)
        if not node.args:
            return node
        if (inner := filter_in(node)) and is_inert(inner.args[1]):
            node = fused(node, inner)
            return self._one(node) if isinstance(node, ir.Loop) else self._all(node)
        if isinstance(node, ir.Loop):
            source, condition, element = node.args
            node = node._replace(args=(*self.indexer.narrowed(source, condition, node.local), element))
            return self._unrolled(node) or reduced(node)
        return ir.TRUE if self._is_among_all(node) else reduced(node)

    def _is_among_all(self, node: ir.Expr) -> bool:
        match node:
            case ir.Apply(op=Op.IN, args=(ir.Get() as one, ir.Const() as among)) if kind := one.type.kind:
                is_all = len(among.members) == len(kind.instances) and kind is not self._program.attribute
                return is_all and one.local.type == one.type == one.type.one
        return False

    def _unrolled(self, node: ir.Loop) -> ir.Expr | None:
        source, condition, element = node.args
        if not isinstance(source, ir.Const) or node.op not in (Op.EXISTS, Op.COUNT, Op.SUM):
            return None
        size = len(source.members)
        if size > _LONGEST_UNROLLED or size * len(walk(condition, element)) > _LARGEST_UNROLLED:
            return None
        parts, zero = [], ir.const(node.type, 0)
        for member in source.members:
            amount = element if node.op is Op.SUM else ir.number(1)
            part = condition if node.op is Op.EXISTS else ir.apply(Op.IF, node.type, condition, amount, zero)
            parts.append(self._all(substitute(part, {node.local: ir.const(node.local.type, member)})))
        if len(walk(*parts)) > _LARGEST_UNROLLED:
            return None
        if node.op is Op.EXISTS:
            return fold(ir.any_of(*parts))
        total: ir.Expr = zero
        add = Op.ADD_FRACTIONS if node.type == FRACTION else Op.ADD
        for part in parts:
            total = fold(ir.Apply(node.type, (total, part), add, proved=add is not Op.ADD))
        return total


def optimise(module: Module) -> None:
    """What only explains or shows a game comes last, and makes play keep no index up to date."""
    optimiser, in_play = _Optimiser(module), module.functions_in_play()
    for function in sorted(module.functions, key=lambda function: function not in in_play):
        if not (function.for_tests or function.is_plain):
            optimiser.indexer.may_add = function in in_play
            function.body = rewrite_block(function.body, optimiser.statement)
            summarise(function)
            cache(module, function, function in in_play)
            if function not in module.lookups and function not in module.terms:
                optimiser.inliner.offer(function)
