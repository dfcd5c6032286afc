"""Operations on sets and lists."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Lookup
from ....program import symbols as s
from ..subset import as_word, const, joined
from .code import TOP, block, get, is_whole, put, set_top
from .lookups import looked_up
from .members import built, is_pushed, push_members, push_sorted, scan

if TYPE_CHECKING:
    from . import Expressions

_CALLS = {
    Op.UNION: "union",
    Op.DIFFERENCE: "difference",
    Op.WITH: "with_member",
    Op.WITHOUT: "without_member",
}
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
            return e.built(push_sorted(e, members, members.type))
        case Op.HOLDERS, (key,) if place := e.memory.indexes.get(ir.subject(node, s.Variable)):
            return e.read_at(place, e.call("key_of", e.value(key)))
        case Op.HOLDERS | Op.GATHER, (key,) if ir.subject(node, s.Variable) not in e.memory.indexes:
            return e.value(scan(node, key))
        case Op.SET, (one,):
            return e.call("single", e.value(one))
        case Op.DIFFERENCE | Op.WITHOUT, (members, taken) if not is_whole(node.type):
            others = e.value(taken) if op is Op.DIFFERENCE else e.call("single", e.value(taken))
            return e.call("any_difference", e.value(members), others)
    if op in _CALLS and is_whole(node.type):
        return e.call(_CALLS[op], *e.values(parts))
    return built(e, node)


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
