"""Every body of a program in one form: the conditions that it starts with, then a result or a block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Expr
from ..program.operations import Aggregate, Command
from ..program.types import BOOL
from ..program.whole import Program


class Condition(NamedTuple):
    span: Span
    condition: Expr
    only_never: bool = False  # it is no fault for this one to be always true
    may_be_waived: bool = False


class Body(NamedTuple):
    span: Span
    subject: object  # the hook, action, line or routine
    owner: s.Owner = None
    guards: tuple[Condition, ...] = ()
    result: Expr | None = None
    block: Block = ()
    sources: tuple[Expr, ...] = ()

    @property
    def is_value(self) -> bool:
        return isinstance(self.subject, s.Value)

    @property
    def steps(self) -> list[n.Statement]:
        """Every statement that may act. A value has none."""
        return [] if self.is_value else n.statements(self.block)

    def expressions(self) -> list[Expr]:
        return self.heading() + n.expressions(self.block)

    def heading(self) -> list[Expr]:
        """The expressions outside its block."""
        return n.parts_of([*(test.condition for test in self.guards), self.result or n.TRUE, *self.sources])

    def conditions(self) -> Iterator[Condition]:
        """All that the author wrote as such."""
        yield from self.guards
        if self.result is not None:
            yield from _within(self.span, self.result, is_result=True)
        for statement in n.statements(self.block):
            if isinstance(statement, n.If):
                for at, (span, condition) in enumerate(zip(statement.places, statement.args, strict=False)):
                    yield Condition(span, condition, only_never=at > 0)
            elif isinstance(statement, n.While) and _does(statement.blocks[0][0], Command.STEP):
                # The loops that `repeat` and `choose` are made of begin otherwise.
                yield Condition(statement.span, statement.args[0], only_never=True)
            else:
                for argument in statement.args:
                    yield from _within(statement.span, argument, _does(statement, Command.RETURN))


def _does(statement: n.Statement, command: Command) -> bool:
    return isinstance(statement, n.Do) and statement.word == command


def _within(span: Span, expression: Expr, is_result: bool) -> Iterator[Condition]:
    if is_result and expression.type == BOOL and not isinstance(expression, n.Const):
        yield Condition(span, expression, only_never=True)
    for node in n.walk(expression):
        if isinstance(node, n.Over) and node.word != Aggregate.ANY and node.local.span:
            yield Condition(node.local.span, node.args[1], only_never=True)


def _filters(binders: tuple[n.Binder, ...], span: Span) -> tuple[Condition, ...]:
    return tuple(
        Condition(binder.local.span or span, binder.condition, only_never=True) for binder in binders
    )


def all_bodies(program: Program) -> Iterator[Body]:
    """Tests are left out, and so are the procedures that serve only them."""
    for routine in (*program.values, *(one for one in program.procedures if not one.for_tests)):
        if routine.span and not getattr(routine, "table", None):
            yield Body(routine.span, routine, block=routine.body)
    for action in program.actions:
        assert action.clause is not None
        span, sources = action.clause.span, tuple(binder.source for binder in action.binders)
        required = (
            Condition(r.clause.span, r.condition, may_be_waived=bool(r.tag)) for r in action.requirements
        )
        yield Body(
            span,
            action,
            action.rule,
            (*_filters(action.binders, span), *required),
            None,
            action.body,
            sources,
        )
    for hook in program.hooks:
        span, result = hook.clause.span, hook.value if hook.it else None
        yield Body(span, hook, hook.owner, (Condition(span, hook.guard),), result, hook.body)
    for attribute in program.attributes:
        for what, guard, span in attribute.includes:
            yield Body(span, what, attribute, (Condition(span, guard),))
    for rule in program.rules:
        if rule.span:
            yield Body(rule.span, rule, rule, (Condition(rule.span, rule.condition),))
    for clock in program.escalations:
        for line in clock.lines:
            test = Condition(line.clause.span, line.condition, only_never=line.verb == "starts")
            yield Body(line.clause.span, line, clock.owner, (test,), block=line.body)
    for ending in program.victory:
        yield Body(
            ending.clause.span,
            ending,
            guards=(Condition(ending.clause.span, ending.condition),),
            block=ending.body,
        )
    for score in program.scores:
        span, sources = score.clause.span, tuple(binder.source for binder in score.binders)
        yield Body(
            span,
            score,
            None,
            (*_filters(score.binders, span), Condition(span, score.condition)),
            sources=sources,
        )
    if program.turn:
        yield Body(program.turn[0], None, block=program.turn[1])
