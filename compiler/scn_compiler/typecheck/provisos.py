"""What must hold before an action is legal: `by`, `once` and its leading lines. Each is a requirement."""

from __future__ import annotations

from typing import Any

from scn_runtime.text import listed

from ..diagnostics import Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.manners import SEAT_ACTS, seat_acts
from ..program.nodes import Block, Const, Expr, Local
from ..program.operations import Operator
from ..program.types import BOOL, INT
from ..syntax import tree as t
from ..syntax.strings import one_line, plain_text
from . import calls, patterns, sets, statements
from . import expressions as e
from .scope import Scope

_LARGEST_LET = 2_000  # nodes, once the names before it are written out


def _need(scope: Scope, action: s.Action, span: Span, holds: Expr, message: Expr, text: str = "") -> None:
    clause = scope.program.clause("require", one_line(span.code), text, span, scope.credit)
    action.requirements += (s.Requirement(clause, holds, None, message),)


def _seat_acts(scope: Scope) -> Expr:
    program = scope.program
    scope.world.forgo()
    if (kept := seat_acts(program)) is None:
        kept = s.Variable(SEAT_ACTS, type=BOOL, role="internal", mutable=True, quiet=True, initial=(False,))
        program.variables.append(kept)
    return n.read(kept)


def _actor(scope: Scope) -> dict[s.Kind, Expr]:
    """Who is acting, as indexes: the side, and in a game with seats the seat."""
    program = scope.program
    found: dict[s.Kind, Expr] = {program.side: n.read(program.active)}
    if program.seats is not None:
        type = program.seats.kind.type
        seat = n.read(program.active_seat)._replace(type=type)
        found[program.seats.kind] = n.op(Operator.IF, type, _seat_acts(scope), seat, Const(type, 0))
    return found


def read_by(scope: Scope, action: s.Action, node: t.Expr) -> None:
    program = scope.program
    who = action.by = e.check(scope, node, program.side.type)
    is_seat = program.seats is not None and who.type.kind is program.seats.kind
    if not (is_seat or who.type.kind is program.side or who.type.is_error):
        message = f"`by` takes a side, a seat or a set of them, but `{node.span.code}` is {e.a(who.type)}."
        scope.error("type-mismatch", node.span, message)
        return
    acting = n.read(program.active_seat if is_seat else program.active)._replace(type=who.type.one)
    holds: Expr = n.test(Operator.IN if who.type.is_many else Operator.EQUAL, acting, who)
    holds = n.all_of([_seat_acts(scope), holds]) if is_seat else holds
    _need(scope, action, node.span, holds, n.text("Only ", who, " may do that."))


def _counted_for(scope: Scope, action: s.Action, names: tuple[t.Name, ...]) -> list[Local]:
    """Instances first, since all but the last are indexes."""
    known, found = {key(one.name): one for one in action.parameters}, list[Local]()
    for name in names:
        if (local := known.get(key(name.text))) is None:
            help = f"It has {listed([one.name for one in action.parameters]) or 'none'}."
            scope.world.unknown(scope.module, name, "parameter", list(known), help)
        elif local.type.shape or not (local.type.kind or local.type == INT):
            scope.error("type-mismatch", name.span, "`once` is counted for an instance or a whole number.")
        elif local not in found:
            scope.world.refer(name.span, local)
            found.append(local)
    found.sort(key=lambda local: local.type.kind is None)
    if any(local.type.kind is None for local in found[:-1]):
        scope.error("type-mismatch", names[-1].span, "`once` can be counted for one number at most.")
        return []
    return found


def read_once(scope: Scope, action: s.Action, node: t.Once) -> Block:
    """Gives the step that spends it."""
    program, span, per = scope.program, node.span, _counted_for(scope, action, node.parameters)
    each = patterns.moment(scope, "start", node.each) if node.each else None
    action.once = s.Once(None if each is program.moments["start", "game"] else each, tuple(per))
    actor = _actor(scope)
    index = (*actor, *(local.type.kind for local in per[:-1] if local.type.kind))
    unspent = Const(per[-1].type.many, ()) if per else n.FALSE
    name, type = f"{action.name} taken", unspent.type if per else BOOL
    taken = s.Variable(name, type=type, role="internal", index=index, mutable=True, quiet=True)
    taken.initial = (unspent.value,) * taken.size
    program.variables.append(taken)
    everywhere = tuple(Local(kind.name, kind.type) for kind in index)
    if action.secret:
        taken.seen_by = s.Formula(span, everywhere, n.op(Operator.SET, INT.many, n.get(everywhere[0])))
    if action.once and action.once.each:
        binders = [n.Binder(one, k.everything, n.TRUE) for one, k in zip(everywhere, index, strict=True)]
        reset = n.Write(span, (*map(n.get, everywhere), unspent), taken)
        program.resets.append((action.once.each, n.for_each(span, binders, (reset,))))
    so_far = n.read(taken, *actor.values(), *map(n.get, per[:-1]))
    is_spent = n.test(Operator.IN, n.get(per[-1]), so_far) if per else so_far
    period = key(node.each.text) if node.each and action.once.each else ""
    when = {"": "in a game", "turn": "each turn"}.get(period, "each time that this phase is played")
    if period not in ("", "turn") and [key(phase.name) for phase in action.phases] != [period]:
        when = f"until the next {period.replace('_', ' ')} phase"
    subjects = [part for local in per for part in (" and ", n.get(local))][1:]
    rule = f"That may be done only once {when}"
    message = n.text(rule, " for ", *subjects, ".") if per else n.words(f"{rule}.")
    nouns = listed([local.type.kind.name.replace("_", " ") if local.type.kind else "number" for local in per])
    _need(scope, action, span, n.negation(is_spent), message, f"{rule}{f' for each {nouns}' * bool(per)}.")
    spent = n.op(Operator.WITH, type, so_far, n.get(per[-1])) if per else n.TRUE
    return (n.Write(span, (*so_far.args, spent), taken),)


def _require(scope: Scope, action: s.Action, line: t.Require, lets: dict[Local, Expr]) -> None:
    written, reason = one_line(line.condition.span.code), line.message or line.block.text
    clause = scope.program.clause(
        "require", f"require {written}", plain_text(reason), line.span, scope.credit
    )
    holds, message = e.condition(scope, line.condition), e.message(scope, reason, f"It requires `{written}`.")
    tag = line.tag and key(line.tag.text)
    action.requirements += (
        s.Requirement(clause, n.substitute(holds, lets), tag, n.substitute(message, lets)),
    )
    # Requirements are tested out of order, and may be waived.
    scope.learn(holds, lasting=False)


def _counts_as(scope: Scope, action: s.Action, line: t.CountsAs, lets: dict[Local, Expr]) -> None:
    inner, binders = sets.bind(scope, line.binders)
    assert line.pattern.name is not None
    other = scope.world.resolve(scope.world.actions, scope.module, line.pattern.name, "action")
    given = line.pattern.arguments or ()
    arguments = other and calls.arguments_for(inner, line.pattern.span, other, other.named(len(given)), given)
    if other is not None and arguments is not None:
        each = tuple(n.Binder(b.local, *(n.substitute(part, lets) for part in b[1:])) for b in binders)
        action.counts_as += (s.CountsAs(other, tuple(n.substitute(one, lets) for one in arguments), each),)


def _let(scope: Scope, line: t.Let, lets: dict[Local, Expr]) -> Block:
    steps = statements.block(scope, [line])
    if line.mutable or len(steps) != 1 or not isinstance(step := steps[0], n.Assign):
        help = "Whether an action is legal is known before it begins. Move this below the last `require`."
        scope.error("misplaced", line.span, "Only a `let` that rolls and runs nothing can stand here.", help)
        return ()
    value = n.substitute(step.args[0], lets)
    if sum(1 for _ in n.walk(value)) > _LARGEST_LET:
        value = scope.error("over-limit", line.span, "This is too long to test.", "Make it a `value`.")
    lets[step.local] = value
    return steps


def read_leading(scope: Scope, action: s.Action, lines: tuple[Any, ...]) -> tuple[Block, tuple[Any, ...]]:
    """Gives the `let` lines among the requirements as steps, and the lines that are left."""
    count = 0
    for at, line in enumerate(lines, 1):
        if isinstance(line, t.Require | t.CountsAs):
            count = at
        elif not isinstance(line, t.Let):
            break
    lets, steps = dict[Local, Expr](), list[n.Statement]()
    for line in lines[:count]:
        if isinstance(line, t.Let):
            steps += _let(scope, line, lets)
        elif isinstance(line, t.CountsAs):
            _counts_as(scope, action, line, lets)
        else:
            _require(scope, action, line, lets)
    return tuple(steps), lines[count:]
