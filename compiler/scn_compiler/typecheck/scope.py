"""What is known at one point of a rule: its names, and which optional values cannot be `none`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..diagnostics import Span, key
from ..program import symbols as s
from ..program.folding import fold
from ..program.nodes import (
    BROKEN,
    NOTHING,
    Call,
    Const,
    Expr,
    Get,
    Local,
    Op,
    Read,
    Statement,
    outline,
    rewrite,
    walk,
)
from ..program.operations import Operator
from ..program.types import Type
from ..program.whole import Program
from ..syntax.strings import one_line
from ..uses import Module
from .world import Entry, World

_FOR_GOOD, _STALE = -1, -2
_CHANGING = (Operator.HAS, Operator.IN_FORCE, Operator.POINTS, Operator.TO_MOVE, Operator.IS_LEGAL)


class Tested(NamedTuple):
    """A value of the type `bool` that has given this result."""

    value: s.Value
    arguments: tuple[Expr, ...]
    holds: bool


@dataclass
class Body:
    """The routine that is being checked."""

    sort: str = "value"  # or rule, procedure, test
    entry: Entry | None = None
    returns: Type | None = None
    changes: int = 0  # counts the statements that may have changed the game
    uses_tester: bool = False


@dataclass
class Scope:
    world: World
    module: Module
    owner: s.Owner = None
    credit: str = ""  # the name under which the story tells what happens here
    body: Body = field(default_factory=Body)
    locals: dict[str, Local] = field(default_factory=dict)
    facts: dict[Hashable, int] = field(default_factory=dict)
    prelude: list[Statement] | None = (
        None  # takes the rolls and calls of an expression, where they are allowed
    )
    in_loop: bool = False
    after_unread: bool = False  # a line of this block could not be read
    operands: list[tuple[Span, Expr]] | None = None  # takes the parts of a line that may call procedures

    @classmethod
    def of(cls, world: World, entry: Entry, sort: str = "value") -> Scope:
        owner = entry.owner
        scope = cls(world, entry.home, owner, owner.name if owner else "", Body(sort, entry))
        return scope.inner(owner.parameters) if isinstance(owner, s.Attribute) else scope

    @property
    def program(self) -> Program:
        return self.world.program

    def inner(self, names: Iterable[Local] = ()) -> Scope:
        locals = self.locals | {key(local.name): local for local in names}
        return self._with(locals, self.facts.copy(), self.prelude)

    def with_prelude(self, prelude: list[Statement] | None) -> Scope:
        return self._with(self.locals, self.facts, prelude)

    def pure(self) -> Scope:
        return self if self.prelude is None else self.with_prelude(None)

    def _with(
        self, locals: dict[str, Local], facts: dict[Hashable, int], prelude: list[Statement] | None
    ) -> Scope:
        """Several times as fast as `dataclasses.replace`."""
        return Scope(
            self.world, self.module, self.owner, self.credit, self.body, locals, facts, prelude,
            self.in_loop, self.after_unread, self.operands,
        )  # fmt: skip

    def error(self, code: str, span: Span, message: str, help: str | None = None) -> Expr:
        self.world.report.error(code, span, message, help)
        return BROKEN

    def folded(self, expression: Expr) -> Expr:
        """With what this scenario's tables and lists hold worked into it."""

        def change(node: Expr) -> Expr:
            is_cell = isinstance(node, Read) and node.args and all(isinstance(a, Const) for a in node.args)
            if is_cell or (isinstance(node, Const) and node.type.is_many and node.type.kind):
                self.world.forgo()
            return fold(node)

        return rewrite(expression, change)

    def learn(self, condition: Expr, holds: bool = True, lasting: bool = True) -> None:
        for subject in consequences(condition, holds):
            if isinstance(subject, Tested):
                self.facts[subject] = _STALE
            elif not lasting:
                self.facts[outline(subject)] = _STALE
            else:
                can_change = any(map(_can_change, walk(subject)))
                self.facts[outline(subject)] = self.body.changes if can_change else _FOR_GOOD

    def assuming(self, condition: Expr, holds: bool = True) -> Scope:
        scope = self.inner()
        scope.learn(condition, holds)
        return scope

    def known(self, expression: Expr) -> Expr:
        """Without its `?`, if it has been tested and cannot have changed since."""
        is_optional = expression.type.shape == "?" and expression.type.base != "nothing"
        if is_optional and self.facts.get(outline(expression)) in (_FOR_GOOD, self.body.changes):
            return expression._replace(type=expression.type.one)
        return expression

    def was_tested(self, expression: Expr) -> bool:
        return outline(expression) in self.facts

    def insist(self, expression: Expr, span: Span) -> Expr:
        """Without its `?`, stopping the game if it is `none`."""
        expression = self.known(expression)
        if expression.type.shape != "?":
            return expression
        return Op(expression.type.one, (expression,), Operator.THE, f"`{one_line(span.code)}` is none here.")


def _can_change(node: Expr) -> bool:
    if isinstance(node, Get):
        return node.local.mutable
    if isinstance(node, Read):
        return node.variable.mutable or node.variable.name == "attributes"
    return isinstance(node, Call) or (isinstance(node, Op) and node.word in _CHANGING)


def consequences(condition: Expr, holds: bool) -> list[Expr | Tested]:
    """What cannot be none, and the values that were tested on the way."""
    if isinstance(condition, Call):
        return [Tested(condition.target, condition.args, holds)]
    if not isinstance(condition, Op):
        return []
    word, parts = condition.word, condition.args
    if word is Operator.REVEAL:
        return consequences(parts[0], holds)
    if word is Operator.NOT:
        return consequences(parts[0], not holds)
    if word is (Operator.AND if holds else Operator.OR):
        return [subject for part in parts for subject in consequences(part, holds)]
    if word in (Operator.IN, Operator.BETWEEN, Operator.HAS) and holds:
        return [parts[0]]
    if word in (Operator.EQUAL, Operator.NOT_EQUAL):
        for subject, other in (parts, parts[::-1]):
            if subject.type.shape == "?" and not isinstance(subject, Const):
                equal = holds == (word is Operator.EQUAL)
                if (other == NOTHING and not equal) or (other.type.shape == "" and equal):
                    return [subject]
    return []
