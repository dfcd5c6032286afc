"""The `phase` statement."""

from __future__ import annotations

from ..program import nodes as n
from ..program.nodes import Block, Expr, Local
from ..program.operations import Aggregate, Operator
from ..program.types import INT
from ..syntax import tree as t
from . import choices
from .scope import Scope


def _in_turn(scope: Scope, line: t.PhaseStatement, by: t.Expr) -> Expr:
    actors = scope.folded(choices.audience(scope.pure(), by))._replace(type=INT.many)
    if line.starting_with is None:
        return actors
    one = Local("actor", INT)
    is_later = n.test(Operator.LESS, n.get(one), choices.actor(scope, line.starting_with))
    return n.over(Aggregate.ORDER, INT.many._replace(shape="list"), n.Binder(one, actors, n.TRUE), is_later)


def statement(scope: Scope, line: t.PhaseStatement) -> Block:
    phase = scope.world.phase(scope.module, line.name)
    arguments: tuple[Expr, ...] = ()
    if line.by and line.manner:
        arguments = _in_turn(scope, line, line.by), n.words(line.manner)
    elif line.by:
        arguments = (choices.actor(scope, line.by),)
    if phase is None:
        return ()
    if line.manner:
        scope.world.forgo()
        phase.manners.add(line.manner)
    return (n.Run(line.span, arguments, phase),)
