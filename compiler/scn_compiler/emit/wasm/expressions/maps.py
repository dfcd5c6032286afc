"""The map's functions, which are the methods of the runtime's `Board` and `Search`."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from scn_runtime.maps.board import Board
from scn_runtime.maps.searches import Search

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Terms
from ....ir.traversal import free_locals
from ..linking import FREE
from ..subset import const
from .code import TOP, block, get, put, set_top

if TYPE_CHECKING:
    from . import Expressions

_BOARD = const(0)  # there is only one


def value(e: Expressions, node: ir.Apply) -> str:
    op, count = node.op, len(node.op.row.operands)
    plain, method = node.args[:count], op.name.removeprefix("MAP_").lower()
    terms = dict(
        zip((term.name.lower() for term in ir.subject(node, Terms).names), node.args[count:], strict=True)
    )
    if op is Op.MAP_NEIGHBORS:
        return e.call("neighbors", _BOARD, e.value(plain[0]))
    if op in (Op.MAP_DISTANCE, Op.MAP_MEASURE):
        here, there = map(_only_member, plain)
        if here and there:
            return e.helper(getattr(Board, f"{method}_between"), _BOARD, e.value(here), e.value(there))
        if here and op is Op.MAP_DISTANCE:
            return e.helper(Board.distance_from, _BOARD, e.value(here), e.value(plain[1]))
    if not any(isinstance(one, ir.Lambda) for one in terms.values()):
        return _called(e, method, e.values(plain), {name: e.value(one) for name, one in terms.items()})
    # The names that its rules use lie on the stack.
    mark, named = e.body.local(), _names_used(e, terms.values())
    first = put(mark, TOP) + e.pushed(e.values(named.values()))
    given = {
        name: f"(i64.or (i64.shl {get(mark)} (i64.const 32)) {const(_rule(e, one, list(named)))})"
        if isinstance(one, ir.Lambda)
        else e.value(one)
        for name, one in terms.items()
    }
    return block(first, _called(e, method, e.values(plain), given), set_top(get(mark)))


def _arguments(e: Expressions, function: Any, first: list[str], named: dict[str, str]) -> list[str]:
    rest = list(inspect.signature(function).parameters.values())[len(first) :]
    return [*first, *(named.get(one.name) or e.constant(one.default) for one in rest)]


def _called(e: Expressions, method: str, operands: list[str], terms: dict[str, str]) -> str:
    if method not in vars(Search):
        function = getattr(Board, method)
        return e.helper(function, *_arguments(e, function, [_BOARD, *operands], terms))
    if method == "cheapest_route":
        operands.append(terms.get("via") or e.constant(()))
    search = e.body.local()
    start = put(search, e.call("object_new", *e.linker.library.typed.heading(Search)))
    start += e.body.call_typed(Search.__init__, *_arguments(e, Search.__init__, [get(search), _BOARD], terms))
    return e.call("freed", FREE, block(start, e.helper(getattr(Search, method), get(search), *operands)))


def _names_used(e: Expressions, terms: Iterable[ir.Expr]) -> dict[ir.Local, ir.Expr]:
    named: dict[ir.Local, ir.Expr] = {}
    for rule in terms:
        if isinstance(rule, ir.Lambda):
            fixed = dict(zip(rule.parameters[::-1], rule.args[:0:-1], strict=False))
            used = free_locals(rule.args[0]) - set(rule.parameters)
            named |= {local: ir.get(local) for local in e.locals if local in used} | fixed
    return named


def _rule(e: Expressions, rule: ir.Lambda, named: list[ir.Local]) -> int:
    """A function of the names' address, and of a sector or the two ends of a step."""
    body, names, *ends = e.linker.indirect()
    inner, used = e.within(body), free_locals(rule.args[0])
    own = rule.parameters[: len(rule.parameters) - len(rule.args) + 1]
    given = {one: f"(i64.load offset={8 * at} (i32.wrap_i64 {names}))" for at, one in enumerate(named)}
    given |= zip(own, ends, strict=False)
    code = "".join(put(inner.local(one), word) for one, word in given.items() if one in used)
    return e.linker.tabled(body, code + inner.value(rule.args[0]))


def _only_member(places: ir.Expr) -> ir.Expr | None:
    """Of a set of one, or of one or none."""
    if isinstance(places, ir.Const) and len(places.members) == 1:
        return ir.const(places.type.one, places.members[0])
    return places.args[0] if ir.does(places, Op.SET) and len(places.args) == 1 else None
