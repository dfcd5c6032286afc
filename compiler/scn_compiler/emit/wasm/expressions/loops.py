"""Loops that give a value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scn_runtime.groups import all_merged

from ....ir import nodes as ir
from ....ir.operations import Op
from ..subset import const, joined
from .arithmetic import ordered
from .code import NONE, block, get, put
from .members import built, passing

if TYPE_CHECKING:
    from . import Expressions

_BUILDING = (Op.FILTER, Op.LIST, Op.CHAIN, Op.COLLECT, Op.JOIN)
_ADDERS = {Op.SUM: "sum_of", Op.SUM_FRACTIONS: "add"}


def value(e: Expressions, node: ir.Loop) -> str:
    op, element = node.op, node.args[2]
    if op in _BUILDING:
        return built(e, node)
    if op is Op.ORDER:
        ranked = passing(e, node, lambda _: e.pushed([e.value(element), get(e.local(node.local))]), True)
        return e.built(ranked, "by_rank")
    if op is Op.MERGE_ALL:
        groups = passing(e, node, lambda _: e.call("push_filled", e.value(element)), True)
        return e.helper(all_merged, e.built(groups))
    found, best = e.body.local(), e.body.local()

    def then(after: str) -> str:
        one = get(e.local(node.local))
        if op in (Op.EXISTS, Op.FIND):
            return put(found, const(1) if op is Op.EXISTS else one) + f"(br {after})"
        if op is Op.COUNT:
            return put(found, f"(i64.add {get(found)} (i64.const 1))")
        if op in _ADDERS:
            return put(found, e.call(_ADDERS[op], get(found), e.value(element)))
        first, new = e.body.held(e.value(element))
        beats = ordered(
            e, Op.LESS if op in (Op.LEAST, Op.LOWEST) else Op.GREATER, element.type, new, get(best)
        )
        is_better = joined([f"(i64.eq {get(best)} {NONE})", beats], is_and=False)
        kept = one if op in (Op.LOWEST, Op.HIGHEST) else new
        return f"{first}(if {is_better} (then {put(best, new)}{put(found, kept)}))"

    is_amount = op in (Op.EXISTS, Op.COUNT, *_ADDERS)
    start = const(0) if is_amount else NONE
    return block(put(found, start), put(best, NONE), passing(e, node, then), get(found))
