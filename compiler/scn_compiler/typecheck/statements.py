"""Checks blocks of statements, and reduces them to the few in `program.nodes`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..diagnostics import Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Expr, Local, Statement
from ..program.operations import Command, Operator, Request
from ..program.pools import pool_of
from ..program.types import EMPTY, ERROR, NONE
from ..syntax import tree as t
from . import calls, chains, choices, control, face_down, names, order, patterns, phases, secrets, testing
from . import expressions as e
from .scope import Scope

_IN_A_VALUE = (t.Let, t.Assign, t.If, t.Match, t.For)


def block(scope: Scope, lines: Sequence[Any]) -> Block:
    """Names that the lines declare are added to `scope`."""
    done: list[Statement] = []
    pending = list(lines)[::-1]
    while pending:
        line = pending.pop()
        elses = []
        takes_else = isinstance(line, t.Choose | t.ChooseSeveral | t.Draw | t.Offer) or _word(line) == "if"
        while takes_else and pending and _word(pending[-1]) in ("else if", "else"):
            elses.append(pending.pop())
            takes_else = elses[-1].word == "else if"
        done += _statement(scope, line, elses)
    return tuple(done)


def body(scope: Scope, written: t.Block, names: Iterable[Local] = ()) -> Block:
    inner = scope.inner(names)
    inner.after_unread = written.broken
    found = block(inner, written.items)
    # A line that could not be read may have been a `return`.
    return (
        (*found, n.Do(Span(scope.module.tree.source, 0, 0), (n.BROKEN,), Command.FAIL))
        if written.broken
        else found
    )


def _word(line: Any) -> str:
    return line.word if isinstance(line, t.If | t.Simple) else ""


def acting(scope: Scope) -> tuple[Scope, list[Statement]]:
    """A scope whose expressions may roll, and the list that takes those rolls."""
    steps: list[Statement] = []
    return scope.with_prelude(None if scope.body.sort == "value" else steps), steps


def _statement(scope: Scope, line: Any, elses: list[t.If]) -> Iterable[Statement]:
    if (
        scope.body.sort == "value"
        and not isinstance(line, _IN_A_VALUE)
        and _word(line) not in ("return", "pass", "stop loop")
    ):
        help = "A value only works out a result, with `let`, `var`, `if`, `match`, `for` and `return`."
        scope.error("misplaced", line.span, "This cannot stand in a value.", help)
        return ()
    if isinstance(line, t.If | t.Match | t.For | t.Loop):
        return control.statement(scope, line, elses)
    if isinstance(line, t.Choose | t.ChooseSeveral | t.Draw | t.Offer | t.Split):
        return choices.statement(scope, line, elses)
    return with_rolls(scope, lambda inner: _simple(inner, line))


def with_rolls(scope: Scope, check: Callable[[Scope], Iterable[Statement]]) -> list[Statement]:
    """Procedures that an expression calls run ahead of it, so what was known before them is doubted."""
    names_before, wholes_before = scope.locals.copy(), len(scope.world.trace.wholes)
    for is_second in (False, True):
        inner, steps = acting(scope)
        inner.operands = None if inner.prelude is None else []
        found = list(check(inner))
        if is_second or not scope.facts or not any(isinstance(step, n.Run) for step in n.statements(steps)):
            break
        scope.body.changes += 1
        del scope.world.trace.wholes[wholes_before:]
        scope.locals.clear()
        scope.locals.update(names_before)
    if steps and inner.operands:
        order.note_line(scope.world, steps, inner.operands)
    if steps or any(
        not isinstance(one, n.Assign) or one.local.mutable
        for one in found
        if getattr(one, "word", None) not in (Command.RETURN, Command.BREAK)
    ):
        scope.body.changes += 1
    return steps + found


def _simple(scope: Scope, line: Any) -> Iterable[Statement]:
    if (
        isinstance(line, t.With | t.ExpectVerdict)
        or _word(line).startswith(testing.WORDS)
        or getattr(line, "word", "") == "skip"
    ):
        return testing.statement(scope, line)
    match line:
        case t.Let():
            return _let(scope, line)
        case t.Assign():
            return _assign(scope, line)
        case t.PhaseStatement():
            return phases.statement(scope, line)
        case t.Switch():
            return _switch(scope, line)
        case t.Require():
            help = "Move it to the top of an action, or use `if`."
            scope.error("misplaced", line.span, "`require` lines come first in an action.", help)
            return ()
        case t.CountsAs():
            scope.error("misplaced", line.span, "`counts as` stands with the `require` lines of an action.")
            return ()
        case t.Clause():
            scope.error("misplaced", line.span, "Only a value or an event has `stages`.")
            return ()
    found: Iterable[Statement] = _WORDS[line.word](scope, line)
    return found


def name_the_roll(scope: Scope, value: Expr, name: str, quiet: bool = False) -> None:
    last = scope.prelude[-1] if scope.prelude else None
    if isinstance(last, n.For) and (pool := pool_of(last)) and not pool.site.name:
        if n.get(pool.hits) in n.walk(value):
            pool.site.name, pool.site.quiet = name, quiet and value == n.get(pool.hits)
    elif isinstance(last, n.Ask) and last.site and not last.site.name and n.get(last.result) in n.walk(value):
        last.site.name, last.site.quiet = (
            name,
            quiet and last.word in (Request.ROLL, Request.ROLL_POOL) and value == n.get(last.result),
        )


def _let(scope: Scope, line: t.Let) -> Iterable[Statement]:
    if line.type is not None:
        type = scope.world.type(scope.module, line.type)
        value = e.expect(scope, line.value, type, f"`{line.name.text}`")
    else:
        value = e.check(scope, line.value) if line.mutable else e.plain(scope, line.value)
        type = e.plain(scope, line.value).type if value.type == e.CLOCK else value.type
        if type in (NONE, EMPTY):
            example = "sector?" if type == NONE else "set of sector"
            form = f"{'var' if line.mutable else 'let'} {line.name.text}: {example} = {line.value.span.code}"
            type = scope.error(
                "type-mismatch", line.name.span, "I cannot tell what this will hold.", f"Say so: `{form}`."
            ).type
    name_the_roll(scope, value, line.name.text)
    local = scope.locals[key(line.name.text)] = Local(line.name.text, type, line.name.span, line.mutable)
    last = scope.prelude[-1] if scope.prelude else None
    if (
        scope.prelude
        and isinstance(last, n.Ask | n.Run)
        and last.result
        and value == n.get(last.result)
        and not last.result.mutable
    ):
        scope.prelude[-1] = last._replace(result=local)
        return ()
    return [n.Assign(line.span, (value,), local)]


def store(scope: Scope, span: Span, target: Expr, value: Expr) -> Iterable[Statement]:
    if value.type.is_number and not isinstance(value, n.Read):
        value = n.op(Operator.STORED, value.type, value)
    if isinstance(target, n.Get):
        return [n.Assign(span, (value,), target.local)]
    return (
        [n.Write(span, (*target.args, value), target.variable, scope.credit)]
        if isinstance(target, n.Read)
        else []
    )


def _assign(scope: Scope, line: t.Assign) -> Iterable[Statement]:
    target = names.assignable(scope, line.target, line.span)
    if scope.operands and line.operator == "=":
        scope.operands.pop()  # the target is not read, though its indexes are
    why = f"What `{line.target.span.code}` is given"
    value = e.check(scope, line.value, target.type)
    if isinstance(target, n.Read):
        name_the_roll(scope, value, target.variable.name, target.variable.quiet)
    else:
        name_the_roll(scope, value, line.target.span.code)
    if line.operator != "=":
        whole = t.Binary(line.span, line.operator[0], line.target, line.value)
        value = chains.plus_or_minus(scope, whole, target, value)
    return store(scope, line.span, target, e.coerce(scope, value, line.value, target.type, why))


def _call(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    node, world = line.values[0], scope.world
    name, given = calls.parts(node)
    symbol = world.terms.find(scope.module, name.text) if name else None
    if name and isinstance(symbol, s.Procedure):
        world.refer(name.span, symbol)
        arguments = calls.arguments_for(scope, node.span, symbol, symbol.parameters, given)
        return [] if arguments is None else [n.Run(line.span, arguments, symbol)]
    if name and symbol is None and key(name.text) == "shuffle":
        return face_down.shuffle(scope, line)
    if isinstance(node, t.Create):
        e.check(scope, node)
        return ()
    as_call = (
        t.Call(node.span, node, ())
        if isinstance(node, t.Name) and key(node.text) not in scope.locals
        else node
    )
    found = e.check(scope, as_call if symbol is None else node)
    if isinstance(found, n.Op) and found.word is Operator.REVEAL:
        return secrets.showing(scope, line.span, found.args[0], n.NOTHING)
    if not found.type.is_error:
        scope.error(
            "misplaced",
            line.span,
            "This line works something out, but does nothing with it.",
            "Only a procedure can stand alone.",
        )
    return ()


def _emit(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    name, given = calls.parts(line.values[0])
    if name is None:
        scope.error("wrong-arguments", line.span, "`emit` is followed by an event.")
        return ()
    event = scope.world.resolve(scope.world.events, scope.module, name, "event")
    arguments = event and calls.arguments_for(scope, line.values[0].span, event, event.parameters, given)
    if arguments is None:
        return ()
    return [
        n.Run(line.span, arguments, event)
        if line.word == "emit"
        else n.Do(line.span, arguments, Command.QUEUE, event)
    ]


def _return(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    wanted = scope.body.returns
    if wanted is None and line.values:
        help = (
            "To give one, declare its type: `procedure name(…): int`."
            if scope.body.sort == "procedure"
            else None
        )
        scope.error("misplaced", line.values[0].span, "This rule gives no result.", help)
    elif wanted is not None and not line.values:
        scope.error("missing-return", line.span, f"This must give {e.a(wanted)}.")
    values = tuple(e.expect(scope, node, wanted or ERROR, "The result") for node in line.values)
    return [n.Do(line.span, values, Command.RETURN)]


def _stop_loop(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    if not scope.in_loop:
        scope.error(
            "misplaced", line.span, "There is no loop to stop here.", "To leave a rule, write `return`."
        )
    return [n.Do(line.span, (), Command.BREAK)]


def _say(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    audience = choices.audience(scope.pure(), line.values[1]) if line.values[1:] else n.NOTHING
    return [n.Do(line.span, (e.check(scope, line.values[0]), audience), Command.SAY, scope.credit)]


def _attach(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    program, (what, where) = scope.program, line.values
    family = calls.attribute_named(scope, what) if line.word == "detach" else None
    one = None if family else e.expect(scope, what, program.attribute.type, "What is attached")
    attribute = family or (calls.attribute_of(scope, one) if one else None)
    if one and one.type.is_error:
        return ()
    bearer = scope.insist(calls.bearer(scope, where, attribute), where.span)
    kind = bearer.type.kind
    if kind is None or "attributes" not in kind.fields:
        return ()
    field, holder = kind.fields["attributes"], Local("bearer", kind.type)
    field.mutable = True
    scope.world.forgo()
    now = n.read(field, n.get(holder))
    if one is None:
        new = n.op(Operator.DIFFERENCE, field.type, now, n.Op(field.type, (), Operator.FAMILY, family))
    else:
        new = n.op(Operator.WITH if line.word == "attach" else Operator.WITHOUT, field.type, now, one)
    return [
        n.Assign(line.span, (bearer,), holder),
        n.Write(line.span, (n.get(holder), new), field, scope.credit),
    ]


def _switch(scope: Scope, line: t.Switch) -> Iterable[Statement]:
    world = scope.world
    if isinstance(world.terms.find(scope.module, line.name.text), s.Escalation):
        help = "Give it a `starts on …` or `stops on …` line, and `emit` that event."
        scope.error(
            "misplaced", line.name.span, "An escalation is started and stopped by its own lines.", help
        )
        return ()
    rule = world.resolve(world.terms, scope.module, line.name, "rule", s.Rule)
    if rule is None:
        return ()
    rule.switched = True
    world.forgo()
    until = patterns.read(Scope(world, scope.module), line.until, "on")[1] if line.until else None
    return [
        n.Do(
            line.span, (), Command.START if line.on else Command.STOP, (rule, until.target if until else None)
        )
    ]


_WORDS: dict[str, Callable[[Scope, t.Simple], Iterable[Statement]]] = {
    "pass": lambda scope, line: (),
    "end phase": lambda scope, line: [n.Do(line.span, (), Command.END_PHASE)],
    "stop loop": _stop_loop,
    "return": _return,
    "call": _call,
    "emit": _emit,
    "emit afterwards": _emit,
    "say": _say,
    "reveal": secrets.reveal,
    "attach": _attach,
    "detach": _attach,
}
