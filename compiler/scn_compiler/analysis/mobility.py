"""How far a piece moves and fires, what each step costs it, and whether a line is traced to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..program import nodes as n
from ..program.nodes import Expr, Local
from ..program.operations import Operator
from ..program.types import BOOL
from .origins import Origins, about, is_search, map_call


class Movement(NamedTuple):
    """Said of a piece, and of the two ends of a step."""

    allowances: list[Expr]  # the greatest counts. With none, it moves one step
    cost: Expr | None = None
    barred: Expr = n.FALSE  # by the ground alone, like the next
    stops: Expr = n.FALSE


def _alternatives(test: Expr) -> tuple[Expr, ...]:
    return test.args if isinstance(test, n.Op) and test.word is Operator.OR else (test,)


def _rule(search: dict[str, Expr], name: str, ends: tuple[Local, Local]) -> Expr:
    rule = search.get(name)
    if not isinstance(rule, n.Lambda):
        return n.FALSE
    names = zip(rule.parameters, map(n.get, ends[-len(rule.parameters) :]), strict=True)
    return n.substitute(rule.args[0], dict(names))


def movement(origins: Origins, piece: Local, ends: tuple[Local, Local]) -> Movement:
    """By the first action that offers sectors by a search from a piece, or else within a radius of it."""
    sector, radii = origins.program.sector, list[Expr]()
    for action in origins.program.actions:
        if len(action.binders) < 2 or action.binders[1].local.type.kind is not sector:
            continue
        if action.binders[0].local.type.kind not in (piece.type.kind, sector):
            continue
        searches = []
        for node in origins.within([action.binders[1].source]):
            search = map_call(node, "reachable")
            if search and "within" in search and (allowance := about(search["within"], piece)):
                searches.append((allowance, search))
            elif map_call(node, "around") is not None and (radius := about(node.args[1], piece)):
                radii.append(radius)
        if searches:
            search = next((one for _, one in searches if "cost" in one), searches[0][1])
            cost = about(_rule(search, "cost", ends), piece, *ends) if "cost" in search else None

            def by_ground(*names: str, search: dict[str, Expr] = search) -> Expr:
                parts = (part for name in names for part in _alternatives(_rule(search, name, ends)))
                tests = filter(None, (about(part, piece, *ends) for part in parts))
                return n.any_of(test for test in tests if origins.is_fixed(test, piece, *ends))

            allowances = {
                n.outline(one): one for one, _ in searches if one.type.base == search["within"].type.base
            }
            return Movement(list(allowances.values()), cost, by_ground("blocked", "wall"), by_ground("stop"))
    return Movement(radii[:1])


def _limits(origins: Origins, piece: Local) -> Iterator[Expr]:
    """What the distance from a piece is held to."""
    for node in (node for step in origins.steps for part in step.args for node in n.walk(part)):
        if isinstance(node, n.Op) and node.word is Operator.AT_MOST:
            span = origins.opened(node.args[0]) or node.args[0]
            if map_call(span, "distance", "measure") is None or not n.free_locals(node.args[1]):
                continue
            names = {
                one: origins.given[one][0] for one in n.free_locals(node.args[1]) if origins.given.get(one)
            }
            if limit := about(n.substitute(node.args[1], names), piece):
                limit = limit.args[0] if isinstance(limit, n.Op) and limit.word is Operator.THE else limit
                # The rule may have ruled out `none`, which nothing here does.
                yield limit._replace(type=limit.variable.type) if isinstance(limit, n.Read) else limit


def fire_range(origins: Origins, piece: Local) -> Expr | None:
    return next((one for one in _limits(origins, piece) if origins.is_fixed(one, piece)), None)


def supply_test(origins: Origins, piece: Local) -> Expr | None:
    """The first public test of one piece that rests on a search of the map."""
    for value in origins.program.values:
        if value.type == BOOL and [one.type for one in value.parameters] == [piece.type] and value.span:
            call = n.Call(BOOL, (n.get(piece),), value, value.span)
            if not (value.private or value.is_advice) and origins.reaches(call, is_search):
                return call
    return None


def _looks(node: Expr) -> bool:
    return map_call(node, "in_sight") is not None


def shot_test(origins: Origins, piece: Local, target: Local) -> Expr | None:
    """The test of two pieces that rests on a line of sight, and that no other such test asks."""
    calls = [
        n.Call(BOOL, (n.get(piece), n.get(target)), value, value.span)
        for value in origins.program.values
        if value.type == BOOL and value.span and not value.is_advice
        if [one.type for one in value.parameters] == [piece.type] * 2
    ]
    calls = [call for call in calls if origins.reaches(call, _looks)]
    inner = {
        one.target for call in calls for one in n.expressions(call.target.body) if isinstance(one, n.Call)
    }
    return next((call for call in calls if call.target not in inner), None)
