"""Going through the members of a set or a list."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ..subset import const, joined
from ..words import ITEMS
from . import sets
from .arithmetic import ordered
from .code import NONE, TOP, block, get, put, set_top

if TYPE_CHECKING:
    from . import Expressions

_BUILDING = (Op.FILTER, Op.LIST, Op.CHAIN, Op.COLLECT, Op.JOIN)
_ADDERS = {Op.SUM: "sum_of", Op.SUM_FRACTIONS: "add", Op.MERGE_ALL: "merged"}


def each(
    e: Expressions,
    source: ir.Expr,
    member: ir.Local,
    inside: Callable[[str], str],
    pushes: bool = False,
    may_return: bool = False,
) -> str:
    """`inside` is given the label that leaves the loop. What it `pushes` stays on the stack."""
    after, again = e.body.label(), e.body.label()
    mark, at, end = (e.body.local() for _ in range(3))
    if sets.is_pushed(source) and not may_return:
        start = put(mark, TOP) + sets.push_members(e, source) + put(at, get(mark)) + put(end, TOP)
        offset, finish = 0, e.call("slide", get(mark), get(end)) if pushes else set_top(get(mark))
    else:
        length = f"(i64.shl (i64.load32_u (i32.wrap_i64 {get(at)})) (i64.const 3))"
        start = put(at, e.value(source)) + put(end, f"(i64.add {get(at)} {length})")
        offset, finish = ITEMS, ""
    with e.binding(member) as (one,):
        take = put(one, f"(i64.load offset={offset} (i32.wrap_i64 {get(at)}))")
        onward = f"(br_if {again} (i64.ne (local.tee {at} (i64.add {get(at)} (i64.const 8))) {get(end)}))"
        is_empty = f"(br_if {after} (i64.eq {get(at)} {get(end)}))"
        return f"{start}(block {after} {is_empty}(loop {again} {take}{inside(after)}{onward})){finish}"


def passing(e: Expressions, node: ir.Loop, then: Callable[[str], str], pushes: bool = False) -> str:
    def inside(after: str) -> str:
        test = node.args[1]
        return then(after) if test == ir.TRUE else f"(if {e.truth(test)} (then {then(after)}))"

    return each(e, node.args[0], node.local, inside, pushes)


def value(e: Expressions, node: ir.Loop) -> str:
    op, element = node.op, node.args[2]
    if op in _BUILDING:
        return sets.built(e, node)
    if op is Op.ORDER:
        ranked = passing(e, node, lambda _: e.pushed([e.value(element), get(e.local(node.local))]), True)
        return e.built(ranked, "by_rank")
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
    start = const(e.memory.empty) if op is Op.MERGE_ALL else const(0) if is_amount else NONE
    return block(put(found, start), put(best, NONE), passing(e, node, then), get(found))
