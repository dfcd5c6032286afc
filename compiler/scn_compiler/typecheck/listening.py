"""`heard(event)`: whether any rule answers it, so that a ruleset can spare the work of announcing it."""

from __future__ import annotations

from ..diagnostics import key
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import BROKEN, Expr
from ..syntax import tree as t
from .scope import Scope


def heard(scope: Scope, node: t.Call) -> Expr:
    world = scope.world
    name = node.arguments[0].value if len(node.arguments) == 1 else None
    if not isinstance(name, t.Name):
        return scope.error("wrong-arguments", node.span, "`heard` takes the name of one event.")
    event = world.resolve(world.events, scope.module, name, "event", s.Event)
    if event is None:
        return BROKEN
    world.forgo()
    for module in world.program.modules:
        for line in module.lines(t.Hook, t.ClockLine):
            is_handler = isinstance(line, t.Hook) and line.word == "on"
            moments = [line.trigger.moment] if isinstance(line, t.ClockLine) else []
            for pattern in line.patterns if is_handler else moments:
                is_namesake = (
                    pattern and pattern.name and not pattern.edge and key(pattern.name.text) == key(name.text)
                )
                if is_namesake and world.events.find(module, name.text) is event:
                    return n.TRUE
    return n.FALSE
