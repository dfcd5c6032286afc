"""Typed expressions and statements.

Every node keeps its operands in `args`, and a statement keeps its inner blocks in `blocks`, so that
`walk` and `rewrite` need not know one node from another. An instance is its number, and a set is a
sorted tuple. An expression never changes anything.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..diagnostics import Span
from .operations import Aggregate, Command, Operator, Request
from .types import BOOL, ERROR, INT, NONE, TEXT, Type

if TYPE_CHECKING:
    from .symbols import Site, Variable


@dataclass(eq=False, slots=True)
class Local:
    """A parameter, a binder's name, or a name from `let` or `var`."""

    name: str
    type: Type
    span: Span | None = None
    mutable: bool = False
    title: str = ""


class Const(NamedTuple):
    type: Type
    value: Any
    args: tuple[Expr, ...] = ()


class Get(NamedTuple):
    type: Type
    local: Local
    args: tuple[Expr, ...] = ()


class Read(NamedTuple):
    """A field, a `var` or an option, at these indexes."""

    type: Type
    args: tuple[Expr, ...]
    variable: Variable


class Call(NamedTuple):
    """Of a `Value`."""

    type: Type
    args: tuple[Expr, ...]
    target: Any
    span: Span
    told: bool = False  # its modifiers go in the story


class Op(NamedTuple):
    """A built-in operation. `Operator` says which have a `detail`."""

    type: Type
    args: tuple[Expr, ...]
    word: Operator
    detail: Any = None


class Over(NamedTuple):
    """`args` are a source, a condition and an element, in which `local` is each member of the source."""

    type: Type
    args: tuple[Expr, ...]
    word: Aggregate
    local: Local


class Lambda(NamedTuple):
    """A cost or a blocker that is handed to a search of the map."""

    type: Type
    args: tuple[Expr, ...]
    parameters: tuple[Local, ...]


Expr = Const | Get | Read | Call | Op | Over | Lambda


class Binder(NamedTuple):
    local: Local
    source: Expr
    condition: Expr


class Assign(NamedTuple):
    span: Span
    args: tuple[Expr, ...]
    local: Local
    blocks: tuple[Block, ...] = ()


class Write(NamedTuple):
    """`args` are the indexes, then the new value."""

    span: Span
    args: tuple[Expr, ...]
    variable: Variable
    owner: str = ""  # the attribute, rule or escalation that the story credits
    blocks: tuple[Block, ...] = ()


class If(NamedTuple):
    """A block for each condition, and perhaps one more for `else`."""

    span: Span
    args: tuple[Expr, ...]
    blocks: tuple[Block, ...]
    places: tuple[Span, ...] = ()  # of the conditions that an author wrote as such


class For(NamedTuple):
    span: Span
    args: tuple[Expr, ...]
    blocks: tuple[Block, ...]
    local: Local


class While(NamedTuple):
    span: Span
    args: tuple[Expr, ...]
    blocks: tuple[Block, ...]


class Run(NamedTuple):
    """Of a Procedure, an Event or a Phase."""

    span: Span
    args: tuple[Expr, ...]
    target: Any
    result: Local | None = None
    blocks: tuple[Block, ...] = ()


class Ask(NamedTuple):
    """Waits for chance or a player. `Request` lists its `args`."""

    span: Span
    args: tuple[Expr, ...]
    word: Request
    site: Site | None
    result: Local
    blocks: tuple[Block, ...] = ()


class Do(NamedTuple):
    """Any other step. `Command` says which have a `subject`."""

    span: Span
    args: tuple[Expr, ...]
    word: Command
    subject: Any = None
    blocks: tuple[Block, ...] = ()


Statement = Assign | Write | If | For | While | Run | Ask | Do
Block = tuple[Statement, ...]

TRUE, FALSE, NOTHING, BROKEN = Const(BOOL, True), Const(BOOL, False), Const(NONE, None), Const(ERROR, None)


def number(value: int) -> Const:
    return Const(INT, value)


def words(value: str) -> Const:
    return Const(TEXT, value)


def get(local: Local) -> Get:
    return Get(local.type, local)


def read(variable: Variable, *indexes: Expr) -> Read:
    return Read(variable.type, indexes, variable)


def op(word: Operator, type: Type, *args: Expr) -> Op:
    return Op(type, args, word)


def text(*parts: Expr | str) -> Op:
    return op(Operator.TEXT, TEXT, *(words(part) if isinstance(part, str) else part for part in parts))


def test(word: Operator, *args: Expr) -> Op:
    return Op(BOOL, args, word)


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    if isinstance(condition, Op) and condition.word is Operator.AND:
        return condition.args
    return () if condition == TRUE else (condition,)


def all_of(conditions: Iterable[Expr]) -> Expr:
    parts = tuple(part for condition in conditions for part in conjuncts(condition))
    return test(Operator.AND, *parts) if len(parts) > 1 else parts[0] if parts else TRUE


def any_of(conditions: Iterable[Expr]) -> Expr:
    parts = tuple(condition for condition in conditions if condition != FALSE)
    return test(Operator.OR, *parts) if len(parts) > 1 else parts[0] if parts else FALSE


def negation(condition: Expr) -> Expr:
    return Const(BOOL, not condition.value) if isinstance(condition, Const) else test(Operator.NOT, condition)


def over(word: Aggregate, type: Type, binder: Binder, element: Expr | None = None) -> Over:
    element = get(binder.local) if element is None else element
    return Over(type, (binder.source, binder.condition, element), word, binder.local)


def members_of(binder: Binder) -> Expr:
    return binder.source if binder.condition == TRUE else over(Aggregate.FILTER, binder.source.type, binder)


def exists(binders: Iterable[Binder], condition: Expr) -> Expr:
    for binder in reversed(list(binders)):
        condition = over(
            Aggregate.ANY, BOOL, binder._replace(condition=all_of([binder.condition, condition]))
        )
    return condition


def when(span: Span, condition: Expr, body: Iterable[Statement]) -> Block:
    block = tuple(body)
    return block if condition == TRUE or not block else (If(span, (condition,), (block,)),)


def for_each(span: Span, binders: Iterable[Binder], body: Block) -> Block:
    """Unlike an author's `for`, it tests each member when its turn comes."""
    for local, source, condition in reversed(list(binders)):
        body = (For(span, (source,), (when(span, condition, body),), local),)
    return body


def returning(span: Span, value: Expr) -> Block:
    return (Do(span, (value,), Command.RETURN),)


def walk(expression: Expr) -> Iterator[Expr]:
    pending = [expression]
    while pending:
        yield (found := pending.pop())
        pending += found.args


def statements(block: Iterable[Statement]) -> list[Statement]:
    """Each comes before those inside it."""
    found = []
    for statement in block:
        found.append(statement)
        for inner in statement.blocks:
            found += statements(inner)
    return found


def expressions(block: Iterable[Statement]) -> list[Expr]:
    return parts_of([argument for statement in statements(block) for argument in statement.args])


def parts_of(tops: list[Expr]) -> list[Expr]:
    """As `walk` gives them, for one after another."""
    found, pending = [], tops[::-1]
    while pending:
        found.append(node := pending.pop())
        pending += node.args
    return found


def rewrite(expression: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """From the leaves up."""
    if expression.args:
        expression = expression._replace(args=tuple([rewrite(part, change) for part in expression.args]))
    return change(expression)


def rewrite_block(block: Block, change: Callable[[Statement], Iterable[Statement]]) -> Block:
    """Inner blocks first."""
    done: list[Statement] = []
    for statement in block:
        if statement.blocks:
            statement = statement._replace(blocks=tuple(rewrite_block(b, change) for b in statement.blocks))
        done += change(statement)
    return tuple(done)


def substitute(expression: Expr, values: Mapping[Local, Expr]) -> Expr:
    def change(node: Expr) -> Expr:
        return (
            values[node.local]._replace(type=node.type)
            if isinstance(node, Get) and node.local in values
            else node
        )

    return rewrite(expression, change) if values else expression


def free_locals(expression: Expr) -> set[Local]:
    used, bound = set(), set()
    for node in walk(expression):
        if isinstance(node, Get):
            used.add(node.local)
        elif isinstance(node, Over):
            bound.add(node.local)
        elif isinstance(node, Lambda):
            bound.update(node.parameters)
    return used - bound


def outline(expression: Expr) -> Hashable:
    """Equal for expressions that say the same thing in different places."""
    if isinstance(expression, Const | Get):
        return expression[1]
    if isinstance(expression, Op) and expression.word is Operator.THE:
        return outline(expression.args[0])
    detail = expression.detail if isinstance(expression, Op) else None
    subject = (
        detail[0]
        if isinstance(detail, tuple) and expression[2] in (Operator.IN_FORCE, Operator.APPLY)
        else detail
    )
    return (
        expression[2],
        None if expression[2] == Operator.POINTS else subject,
        *map(outline, expression.args),
    )


def always_leaves(
    block: Block, by: tuple[Command, ...] = (Command.RETURN, Command.BREAK, Command.FAIL)
) -> bool:
    for statement in block:
        if isinstance(statement, Do) and statement.word in by:
            return True
        is_complete = isinstance(statement, If) and len(statement.blocks) > len(statement.args)
        if is_complete and all(always_leaves(inner, by) for inner in statement.blocks):
            return True
    return False
