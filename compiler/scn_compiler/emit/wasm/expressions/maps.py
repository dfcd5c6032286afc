"""The map's functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Terms
from ....ir.traversal import free_locals
from ..library import searches
from ..subset import const
from ..words import Service
from .code import NONE, TOP, block, get, put, set_top

if TYPE_CHECKING:
    from . import Expressions

_CALLS = {Op.MAP_NEIGHBORS: "neighbors", Op.MAP_IN_CONTACT: "in_contact", Op.MAP_NEAREST: "nearest"}
_SEARCHES = (
    Op.MAP_REACHABLE,
    Op.MAP_CAN_TRACE,
    Op.MAP_PATH_COST,
    Op.MAP_CHEAPEST_PATH,
    Op.MAP_CHEAPEST_ROUTE,
)
_SIGHTS = {Op.MAP_IN_SIGHT: ("sight", 1), Op.MAP_CORNER_IN_SIGHT: ("corner_sight", 0)}


def value(e: Expressions, node: ir.Apply) -> str:
    op, count = node.op, len(node.op.row.operands)
    plain, names = node.args[:count], [term.name for term in ir.subject(node, Terms).names]
    method, terms = op.name.removeprefix("MAP_").lower(), dict(zip(names, node.args[count:], strict=True))
    if op in _CALLS:
        return e.call(_CALLS[op], *e.values(plain))
    if op in _SEARCHES:
        return _with_terms(e, method, e.values(plain), terms)
    if op in _SIGHTS:
        method, spared = _SIGHTS[op]
        lines = e.asked(Service.BOARD, const(e.linker.method(method)), *e.values(plain))
        return _with_terms(e, "in_sight", [lines, const(spared)], terms)
    if op is Op.MAP_AROUND:
        return e.call("around", *e.values(plain), const(bool(names)))
    if op in (Op.MAP_DISTANCE, Op.MAP_MEASURE):
        here, there = map(_only_member, plain)
        if here and there:
            return e.call(f"{method}_between", e.value(here), e.value(there))
        if here and op is Op.MAP_DISTANCE:
            return e.call("distance_to", e.value(here), e.value(plain[1]))
        return e.call(method, *e.values(plain))
    number = e.linker.method(method, *map(str.lower, names))
    return e.asked(Service.BOARD, const(number), *e.values(node.args))


def _with_terms(e: Expressions, function: str, operands: list[str], given: dict[str, ir.Expr]) -> str:
    """The names that its rules use are pushed first, and then the terms."""
    rules = {name: one for name, one in given.items() if isinstance(one, ir.Lambda)}
    named: dict[ir.Local, ir.Expr] = {}
    for rule in rules.values():
        fixed = dict(zip(rule.parameters[::-1], rule.args[:0:-1], strict=False))
        used = free_locals(rule.args[0]) - set(rule.parameters)
        named |= {local: ir.get(local) for local in e.locals if local in used} | fixed
    mark, start, result = (e.body.local() for _ in range(3))
    terms = [const(0)] * (searches.TERMS_SIZE // 8)
    terms[searches.WITHIN // 8] = terms[searches.DENOMINATOR // 8] = NONE
    terms[searches.VIA // 8], terms[searches.NAMES // 8] = const(e.memory.empty), get(mark)
    for name, one in given.items():
        word = const(_rule(e, rules[name], list(named))) if name in rules else e.value(one)
        terms[getattr(searches, name) // 8] = word
    return block(
        put(mark, TOP),
        e.pushed(e.values(named.values())),
        put(start, TOP),
        e.pushed(terms),
        put(result, e.call(function, *operands, get(start))),
        set_top(get(mark)),
        get(result),
    )


def _rule(e: Expressions, rule: ir.Lambda, named: list[ir.Local]) -> int:
    """A function of the names' address and the two ends of a step."""
    body, names, *ends = e.linker.indirect()
    inner, used = e.within(body), free_locals(rule.args[0])
    own = rule.parameters[: len(rule.parameters) - len(rule.args) + 1]
    given = {one: f"(i64.load offset={8 * at} (i32.wrap_i64 {names}))" for at, one in enumerate(named)}
    given |= zip(own[::-1], ends[::-1], strict=False)
    code = "".join(put(inner.local(one), word) for one, word in given.items() if one in used)
    return e.linker.tabled(body, code + inner.value(rule.args[0]))


def _only_member(places: ir.Expr) -> ir.Expr | None:
    """Of a set of one, or of one or none."""
    if isinstance(places, ir.Const) and len(places.members) == 1:
        return ir.const(places.type.one, places.members[0])
    return places.args[0] if ir.does(places, Op.SET) and len(places.args) == 1 else None
