"""Every rule of a program in one form: the conditions that it starts with, then a result or a block."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Expr
from ..program.types import BOOL
from ..program.whole import Program


class Test(NamedTuple):
    span: Span
    condition: Expr
    only_never: bool = False  # it is no fault for this one to be always true
    may_be_waived: bool = False


class Part(NamedTuple):
    span: Span
    subject: object  # the hook, action, line or routine
    owner: s.Owner = None
    tests: tuple[Test, ...] = ()
    result: Expr | None = None
    body: Block = ()
    sources: tuple[Expr, ...] = ()

    @property
    def is_value(self) -> bool:
        return isinstance(self.subject, s.Value)

    def expressions(self) -> Iterator[Expr]:
        for top in (*(test.condition for test in self.tests), self.result or n.TRUE, *self.sources):
            yield from n.walk(top)
        yield from n.expressions(self.body)

    def conditions(self) -> Iterator[Test]:
        """All that the author wrote as such."""
        yield from self.tests
        if self.result is not None:
            yield from _within(self.span, self.result, is_result=True)
        for statement in n.statements(self.body):
            if isinstance(statement, n.If):
                for at, (span, condition) in enumerate(zip(statement.places, statement.args, strict=False)):
                    yield Test(span, condition, only_never=at > 0)
            elif isinstance(statement, n.While) and statement.span.text[:5].lower() == "while":
                yield Test(statement.span, statement.args[0], only_never=True)
            else:
                for argument in statement.args:
                    yield from _within(statement.span, argument, getattr(statement, "word", "") == "return")


def _within(span: Span, expression: Expr, is_result: bool) -> Iterator[Test]:
    if is_result and expression.type == BOOL and not isinstance(expression, n.Const):
        yield Test(span, expression, only_never=True)
    for node in n.walk(expression):
        if isinstance(node, n.Over) and node.word != "any" and node.local.span:
            yield Test(node.local.span, node.args[1], only_never=True)


def _filters(binders: tuple[n.Binder, ...], span: Span) -> tuple[Test, ...]:
    return tuple(Test(binder.local.span or span, binder.condition, only_never=True) for binder in binders)


def all_parts(program: Program) -> Iterator[Part]:
    """Tests are left out, and so are the procedures that serve only them."""
    for routine in (*program.values, *(one for one in program.procedures if not one.for_tests)):
        if routine.span and not getattr(routine, "table", None):
            yield Part(routine.span, routine, body=routine.body)
    for action in program.actions:
        assert action.clause is not None
        span, sources = action.clause.span, tuple(binder.source for binder in action.binders)
        required = (Test(r.clause.span, r.condition, may_be_waived=bool(r.tag)) for r in action.requirements)
        yield Part(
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
        yield Part(span, hook, hook.owner, (Test(span, hook.guard),), result, hook.body)
    for attribute in program.attributes:
        for what, guard, span in attribute.includes:
            yield Part(span, what, attribute, (Test(span, guard),))
    for rule in program.rules:
        if rule.span:
            yield Part(rule.span, rule, rule, (Test(rule.span, rule.condition),))
    for clock in program.escalations:
        for line in clock.lines:
            test = Test(line.clause.span, line.condition, only_never=line.verb == "starts")
            yield Part(line.clause.span, line, clock.owner, (test,), body=line.body)
    for ending in program.victory:
        yield Part(ending.clause.span, ending, tests=(Test(ending.clause.span, ending.condition),))
    for score in program.scores:
        span, sources = score.clause.span, tuple(binder.source for binder in score.binders)
        yield Part(
            span, score, None, (*_filters(score.binders, span), Test(span, score.condition)), sources=sources
        )
    if program.turn:
        yield Part(program.turn[0], None, body=program.turn[1])
