"""Going through the members of a set or a list. One that nothing keeps is pushed, and never sealed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ....program import symbols as s
from ....program.types import Type
from ..subset import const
from ..words import ITEMS
from .code import TOP, get, is_whole, put, set_top

if TYPE_CHECKING:
    from . import Expressions

_IN_ORDER = (Op.FILTER, Op.LIST, Op.CHAIN, Op.NUMBERS)
_TO_SORT = (Op.COLLECT, Op.JOIN, Op.SET, Op.SORTED, Op.GATHER)
_JOINING = (Op.UNION, Op.DIFFERENCE, Op.WITH, Op.WITHOUT)


def built(e: Expressions, node: ir.Apply | ir.Loop) -> str:
    return e.built(push_members(e, node)) if is_pushed(node) else e.built(_push_any(e, node), "as_any_set")


def is_pushed(node: ir.Expr) -> bool:
    """Whether its members can be pushed without making a tuple of them."""
    if ir.does(node, Op.SET) and len(node.args) == 1:
        return True
    return isinstance(node, ir.Apply | ir.Loop) and (
        node.op in _IN_ORDER or (node.op in (*_TO_SORT, *_JOINING) and is_whole(node.type))
    )


def push_members(e: Expressions, node: ir.Expr) -> str:
    if not is_pushed(node):
        return e.call("push_all", e.value(node))
    match node:
        case ir.Loop(op=Op.FILTER | Op.LIST | Op.CHAIN):
            return _pushing(e, node)
        case ir.Apply(op=Op.NUMBERS):
            return e.call("push_numbers", *e.values(node.args))
        case ir.Apply(op=Op.SET, args=(one,)):
            return e.call("push_present", e.value(one))
        case ir.Apply(op=Op.DIFFERENCE, args=(members, taken)):
            return e.call("push_difference", e.value(members), e.value(taken))
        case ir.Apply(op=Op.WITHOUT):
            return e.call("push_all", e.value(node))
    return push_sorted(e, node, node.type)


def push_sorted(e: Expressions, node: ir.Expr, type: Type) -> str:
    mark, sort = e.body.local(), "sort_instances" if type.kind else "sort_numbers"
    return put(mark, TOP) + _push_any(e, node) + e.call(sort, get(mark))


def _push_any(e: Expressions, node: ir.Expr) -> str:
    """In any order, for what goes on to be sorted, so that none and repeats do no harm."""
    match node:
        case ir.Loop(op=Op.COLLECT | Op.JOIN):
            return _pushing(e, node)
        case ir.Apply(op=Op.SET):
            return e.pushed(e.values(node.args))
        case ir.Apply(op=Op.UNION | Op.SORTED):
            return "".join(_push_any(e, part) for part in node.args)
        case ir.Apply(op=Op.WITH, args=(members, one)):
            return _push_any(e, members) + e.pushed([e.value(one)])
        case ir.Apply(op=Op.GATHER, args=(keys,)):
            field = ir.subject(node, s.Variable)
            if field not in e.memory.indexes:
                return e.call("push_all", e.value(scan(node, keys)))
            index, place = e.memory.indexes[field], e.memory.places[field]
            return e.call("push_holders", *map(const, (*index[:2], *place)), e.value(keys))
    return push_members(e, node)


def _pushing(e: Expressions, node: ir.Loop) -> str:
    def then(_: str) -> str:
        one, element = get(e.local(node.local)), node.args[2]
        if node.op in (Op.CHAIN, Op.JOIN):
            return (push_members if node.op is Op.CHAIN else _push_any)(e, element)
        return e.pushed([one if node.op is Op.FILTER else e.value(element)])

    return passing(e, node, then, pushes=True)


def scan(node: ir.Apply, key: ir.Expr) -> ir.Expr:
    """The holders of a field that has too many values for an index."""
    field = ir.subject(node, s.Variable)
    one, wanted = ir.Local("one", node.type.one), ir.Local("wanted", key.type)
    held = ir.Read(field.type, (ir.get(one),), field)
    test = ir.test(Op.IN if node.op is Op.GATHER else Op.EQUAL, held, ir.get(wanted))
    every = ir.const(node.type, tuple(range(field.size)))
    found = ir.Loop(node.type, (every, test, ir.get(one)), Op.FILTER, one)
    return ir.apply(Op.AT_ONCE, node.type, ir.Lambda(node.type, (found, key), (wanted,)))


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
    if is_pushed(source) and not may_return:
        start = put(mark, TOP) + push_members(e, source) + put(at, get(mark)) + put(end, TOP)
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
