"""`if`, `match` and loops."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from scn_runtime.text import listed

from ..diagnostics import Note, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Const, Expr, Local, Statement
from ..program.operations import Aggregate, Command, Operator, Request
from ..program.types import BOOL, INT, RECORD, Type, shown
from ..syntax import tree as t
from . import chance, choices, sets, statements, testing
from . import expressions as e
from .scope import Scope

_LONGEST_LISTED = 1_000


def statement(scope: Scope, line: t.If | t.Match | t.For | t.Loop, elses: list[t.If]) -> Iterable[Statement]:
    if isinstance(line, t.If):
        if line.word != "if" and not scope.after_unread:
            help = "It must follow an `if`, `choose`, `draw` or `offer`, in the same column."
            scope.error("misplaced", line.span, "This `else` belongs to nothing.", help)
        return branches(scope, [line, *elses])
    if isinstance(line, t.Match):
        return _match(scope, line)
    if isinstance(line, t.For):
        return _for(scope, line)
    return _while(scope, line) if line.word == "while" else _repeat(scope, line)


def _condition(scope: Scope, node: t.Expr | None) -> tuple[list[Statement], Expr]:
    """With the rolls that come before it."""
    if isinstance(node, t.Unary) and node.operator in ("legal", "illegal"):
        return [], testing.legality(scope, node)
    return chance.rolling_condition(scope, node)


def branches(scope: Scope, lines: list[t.If], first: Expr | None = None) -> Block:
    """`first` is the first line's test, if that has been read."""
    steps, test = ([], first) if first else _condition(scope, lines[0].condition if lines else None)
    conditions, blocks, rest = list[Expr](), list[Block](), scope.inner()
    before = most = scope.body.changes
    for at, line in enumerate(lines):
        scope.body.changes = before
        rolls, test = _condition(rest, line.condition) if at else ([], test)
        if rolls:  # they are made only if the tests before have failed
            blocks.append((*rolls, *branches(rest, lines[at:], test)))
            most = max(most, scope.body.changes)
            break
        blocks.append(statements.body(rest.assuming(test), line.block))
        if not n.always_leaves(blocks[-1]):
            most = max(most, scope.body.changes)
        scope.body.changes = before
        if line.condition is not None:
            conditions.append(test)
            rest.learn(test, False)
    for test, block in zip(conditions, blocks, strict=False):
        if not n.always_leaves(block):
            break
        scope.learn(test, False)
    scope.body.changes = most
    if not conditions:
        return blocks[0] if blocks else ()
    places = tuple(line.condition.span for line in lines[: len(conditions)] if line.condition)
    return (*steps, n.If(lines[0].span, tuple(conditions), tuple(blocks), places))


def _covers(scope: Scope, subject: Expr, node: t.Expr, seen: dict[object, Span]) -> Expr:
    label = e.check(scope, node, subject.type)
    wanted = subject.type.many if label.type.is_many else subject.type
    label = scope.folded(e.coerce(scope, label, node, wanted, "Each case of this `match`"))
    if isinstance(label, Const) and not label.type.is_error:
        for value in label.value if label.type.is_many else [label.value]:
            if seen.setdefault(value, node.span) != node.span:
                note = Note(seen[value], "This case comes first.")
                message = f"`{shown(subject.type, value)}` has a case already."
                scope.world.report.error("duplicate-name", node.span, message, None, (note,))
                break
    elif label.type.is_error:
        seen[...] = node.span
    if isinstance(label, n.Op) and label.word is Operator.NUMBERS:
        return n.test(Operator.BETWEEN, subject, *label.args)
    return n.test(Operator.IN if label.type.is_many else Operator.EQUAL, subject, label)


def _possible(scope: Scope, subject: Expr, steps: list[Statement]) -> list[object] | None:
    """Every value that a `match` must cover, or None if there is no end to them."""
    type, last = subject.type, steps[-1] if steps else None
    site = last.site if isinstance(last, n.Ask) and subject == n.get(last.result) else None
    if site or (type.kind and not (type.kind.is_enum and type.kind.span)):
        scope.world.forgo()
    nothing: list[object] = [None] if type.shape == "?" else []
    if (
        site
        and site.table
        and site.table.cells
        and (not type.kind or not type.kind.is_enum or type.kind.fields)
    ):
        edges = (edge.result for _, edge in site.table.edges if not edge.is_error)
        return list(dict.fromkeys([*(cell for row in site.table.cells for cell in row), *edges]))
    if (
        site
        and site.die
        and site.die.faces
        and isinstance(last, n.Ask)
        and last.word is Request.ROLL
        and isinstance(dice := last.args[0], Const)
    ):
        faces = (0, 1) if site.counting is not None else site.die.faces
        totals = range(min(faces) * dice.value, max(faces) * dice.value + 1)
        return (
            list(dict.fromkeys(faces))
            if dice.value == 1
            else list(totals)
            if len(totals) < _LONGEST_LISTED
            else None
        )
    if type.kind is not None and type.kind is not scope.program.attribute:
        seen = (*scope.module.sees, None)
        return [one.number for one in type.kind.instances if one.module in seen] + nothing
    return [False, True, *nothing] if type.one == BOOL else None


def _match(scope: Scope, line: t.Match) -> Iterable[Statement]:
    found: list[Expr] = []

    def work_out(inner: Scope) -> Block:
        found[:] = [e.plain(inner, line.subject)]
        return ()

    steps = statements.with_rolls(scope, work_out)
    subject = found[0]
    if subject.type.is_many or subject.type.is_group:
        subject = scope.error("type-mismatch", line.subject.span, "A `match` looks at one thing, not a set.")
    possible = _possible(scope, subject, steps)
    if not isinstance(subject, n.Get):
        steps.append(n.Assign(line.span, (subject,), local := Local("subject", subject.type)))
        subject = n.get(local)
    conditions, blocks, seen = list[Expr](), list[Block](), dict[object, Span]()
    for arm in line.block.items:
        if len(blocks) > len(conditions):
            scope.error("misplaced", arm.span, "This case comes after `else`, so it can never be reached.")
            break
        if arm.labels:
            conditions.append(n.any_of([_covers(scope, subject, label, seen) for label in arm.labels]))
        blocks.append(statements.body(scope, arm.block))
    if len(blocks) == len(conditions):
        missing = [shown(subject.type, value) for value in possible or () if value not in seen]
        if (possible is None or missing) and not (subject.type.is_error or line.block.broken or ... in seen):
            message = f"This `match` has no case for {listed(missing) or 'other values'}."
            scope.error("missing-case", line.span, message, "Add what is missing, or end with `else:`.")
        complaint = n.text(n.words("This `match` has no case for "), subject, n.words("."))
        blocks.append((n.Do(line.span, (complaint,), Command.FAIL),))
    return [*steps, n.If(line.span, tuple(conditions), tuple(blocks))] if conditions else [*steps, *blocks[0]]


def _loop_body(scope: Scope, span: Span, written: t.Block, counts: bool) -> Block:
    scope.body.changes += 1
    found = statements.body(replace(scope, in_loop=True), written)
    scope.body.changes += 1
    return (n.Do(span, (), Command.STEP), *found) if counts and scope.body.sort != "value" else found


def _rank(scope: Scope, inner: Scope, member: Local, order: t.Order) -> Expr:
    """The lowest goes first, and a tie keeps the order of declaration."""
    if order.word == "rotated":
        return n.test(
            Operator.LESS,
            n.get(member),
            e.expect(scope.pure(), order.by, member.type, "What a loop starts with"),
        )
    rank = e.check(inner, order.by)
    if rank.type == BOOL:
        return n.negation(rank) if order.word == "falling" else rank
    if rank.type.kind is None or rank.type.shape:
        rank = e.quantity(inner, rank, order.by, "What a loop is sorted by")
    type = rank.type if rank.type.is_number else INT
    return n.op(Operator.NEGATE, type, rank) if order.word == "falling" else rank


def _for(scope: Scope, line: t.For) -> Iterable[Statement]:
    inner, binders = sets.bind(scope, line.binders)
    first, span = binders[0], line.span
    if len(binders) > 1 and line.order:
        scope.error("misplaced", span, "Only a loop over one set can be put in order.", "Nest two loops.")
    source, local, unpacking = n.members_of(first), first.local, list[Statement]()
    if len(binders) > 1:
        record = n.op(Operator.RECORD, RECORD, *(n.get(binder.local) for binder in binders))
        source, local = (
            sets.nest(binders, Aggregate.LIST, Aggregate.CHAIN, Type(RECORD.base, "list"), record),
            Local("members", RECORD),
        )
        unpacking = [
            n.Assign(span, (n.op(Operator.ITEM, b.local.type, n.get(local), n.number(at)),), b.local)
            for at, b in enumerate(binders)
        ]
    elif line.order and line.order.word != "chosen":
        source = n.over(
            Aggregate.ORDER, Type(local.type.base, "list"), first, _rank(scope, inner, local, line.order)
        )
    actor = choices.actor(scope, line.order.by) if line.order and line.order.word == "chosen" else None
    counts = any(binder.local.type.is_number for binder in binders)
    found = (*unpacking, *_loop_body(inner, span, line.block, counts))
    if actor is None:
        return [n.For(span, (source,), (found,), local)]
    left = Local("left", source.type.many, mutable=True)
    site = s.Site(span, local.type, local.name, scope.credit)
    ask = choices.ask(scope, site, actor, n.get(left), n.words("Which is next?"), local)
    strike_off = n.Assign(span, (n.op(Operator.WITHOUT, left.type, n.get(left), n.get(local)),), left)
    return [
        n.Assign(span, (sets.unordered(source),), left),
        n.While(span, (n.test(Operator.FILLED, n.get(left)),), ((ask, strike_off, *found),)),
    ]


def _while(scope: Scope, line: t.Loop) -> Iterable[Statement]:
    scope.body.changes += 1
    (rolls, test), inner = _condition(scope, line.value), scope.inner()
    scope.body.changes += 1
    inner.learn(test)
    found = statements.body(replace(inner, in_loop=True), line.block)
    scope.body.changes += 1
    span, step = line.span, n.Do(line.span, (), Command.STEP)
    if not rolls:
        return [n.While(span, (test,), ((step, *found),))]
    leave = n.If(span, (n.negation(test),), ((n.Do(span, (), Command.BREAK),),), (line.value.span,))
    return [n.While(span, (n.TRUE,), ((step, *rolls, leave, *found),))]


def _repeat(scope: Scope, line: t.Loop) -> Iterable[Statement]:
    left, span = Local("times_left", INT, mutable=True), line.span
    steps = statements.with_rolls(
        scope,
        lambda inner: [n.Assign(span, (e.expect(inner, line.value, INT, "The number of times"),), left)],
    )
    count_down = n.Assign(span, (n.op(Operator.SUBTRACT, INT, n.get(left), n.number(1)),), left)
    return [
        *steps,
        n.While(
            span,
            (n.test(Operator.GREATER, n.get(left), n.number(0)),),
            ((count_down, *_loop_body(scope, span, line.block, True)),),
        ),
    ]
