"""Sets and lists. One that is only gone through, or counted, is pushed on the stack and never sealed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Lookup
from ....program import symbols as s
from ....program.types import Type
from ..subset import as_word, const, joined
from . import loops
from .code import TOP, block, get, is_whole, put, set_top
from .lookups import looked_up

if TYPE_CHECKING:
    from . import Expressions

_CALLS = {
    Op.UNION: "union",
    Op.DIFFERENCE: "difference",
    Op.WITH: "with_member",
    Op.WITHOUT: "without_member",
}
_IN_ORDER = (Op.FILTER, Op.LIST, Op.CHAIN, Op.NUMBERS)
_TO_SORT = (Op.COLLECT, Op.JOIN, Op.SET, Op.SORTED, Op.GATHER)
_TESTS = (Op.IN, Op.FILLED, Op.SIZE)
OPERATIONS = {*_CALLS, *_TESTS, Op.SET, Op.SORTED, Op.GATHER, Op.NUMBERS, Op.HASHED, Op.HOLDERS}
_LONGEST_COMPARED = 4  # members of a constant set


def value(e: Expressions, node: ir.Apply) -> str:
    op, parts = node.op, node.args
    match op, parts:
        case Op.IN, (one, members):
            return _membership(e, one, members)
        case Op.FILLED, (members,) if members.type.is_offer and members.type.kind:
            return e.call("has_parts", e.value(members))
        case Op.FILLED, (members,) if is_pushed(members):
            return as_word(f"(i64.ne {_counted(e, members)} (i64.const 0))")
        case Op.FILLED, (members,):
            return as_word(f"(i64.ne {e.value(members)} {const(e.memory.empty)})")
        case Op.SIZE, (members,):
            return _counted(e, members) if is_pushed(members) else e.call("size", e.value(members))
        case Op.HASHED, (members,) if members.type.shape == "set" or not is_whole(members.type):
            return e.value(members)
        case Op.HASHED, (members,):
            return e.built(_push_sorted(e, members, members.type))
        case Op.HOLDERS, (key,) if place := e.memory.indexes.get(ir.subject(node, s.Variable)):
            return e.read_at(place, e.call("key_of", e.value(key)))
        case Op.HOLDERS | Op.GATHER, (key,) if ir.subject(node, s.Variable) not in e.memory.indexes:
            return e.value(_scan(node, key))
        case Op.SET, (one,):
            return e.call("single", e.value(one))
        case Op.DIFFERENCE | Op.WITHOUT, (members, taken) if not is_whole(node.type):
            others = e.value(taken) if op is Op.DIFFERENCE else e.call("single", e.value(taken))
            return e.call("any_difference", e.value(members), others)
    if op in _CALLS and is_whole(node.type):
        return e.call(_CALLS[op], *e.values(parts))
    return built(e, node)


def built(e: Expressions, node: ir.Apply | ir.Loop) -> str:
    return e.built(push_members(e, node)) if is_pushed(node) else e.built(_push_any(e, node), "as_any_set")


def is_pushed(node: ir.Expr) -> bool:
    """Whether its members can be pushed without making a tuple of them."""
    if ir.does(node, Op.SET) and len(node.args) == 1:
        return True
    return isinstance(node, ir.Apply | ir.Loop) and (
        node.op in _IN_ORDER or (node.op in (*_TO_SORT, *_CALLS) and is_whole(node.type))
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
    return _push_sorted(e, node, node.type)


def _push_sorted(e: Expressions, node: ir.Expr, type: Type) -> str:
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
                return e.call("push_all", e.value(_scan(node, keys)))
            index, place = e.memory.indexes[field], e.memory.places[field]
            return e.call("push_holders", *map(const, (*index[:2], *place)), e.value(keys))
    return push_members(e, node)


def _pushing(e: Expressions, node: ir.Loop) -> str:
    def then(_: str) -> str:
        one, element = get(e.local(node.local)), node.args[2]
        if node.op in (Op.CHAIN, Op.JOIN):
            return (push_members if node.op is Op.CHAIN else _push_any)(e, element)
        return e.pushed([one if node.op is Op.FILTER else e.value(element)])

    return loops.passing(e, node, then, pushes=True)


def _counted(e: Expressions, members: ir.Expr) -> str:
    mark, count = e.body.local(), f"(i64.shr_u (i64.sub {TOP} {{}}) (i64.const 3))"
    return block(put(mark, TOP), push_members(e, members), count.format(get(mark)), set_top(get(mark)))


def _membership(e: Expressions, one: ir.Expr, members: ir.Expr) -> str:
    while ir.does(members, Op.SORTED):
        members = members.args[0]
    is_plain = is_whole(one.type) and is_whole(members.type)
    if isinstance(members, ir.Const) and len(members.members) <= _LONGEST_COMPARED:
        first, found = e.body.held(e.value(one))
        tests = [f"(i64.eq {found} {e.constant(member)})" for member in members.members]
        return block(first, as_word(joined(tests or ["(i32.const 0)"], is_and=False)))
    if isinstance(members, ir.Const) and is_plain:
        return looked_up(e, Lookup("", dict.fromkeys(members.members, True), False), one)
    shape = members.type.shape
    is_sorted = is_plain and (shape == "hashed" or (shape == "set" and members.type.kind))
    return e.call("is_in" if is_sorted else "is_listed", e.value(one), e.value(members))


def _scan(node: ir.Apply, key: ir.Expr) -> ir.Expr:
    """The holders of a field that has too many values for an index."""
    field = ir.subject(node, s.Variable)
    one, wanted = ir.Local("one", node.type.one), ir.Local("wanted", key.type)
    held = ir.Read(field.type, (ir.get(one),), field)
    test = ir.test(Op.IN if node.op is Op.GATHER else Op.EQUAL, held, ir.get(wanted))
    every = ir.const(node.type, tuple(range(field.size)))
    scan = ir.Loop(node.type, (every, test, ir.get(one)), Op.FILTER, one)
    return ir.apply(Op.AT_ONCE, node.type, ir.Lambda(node.type, (scan, key), (wanted,)))
