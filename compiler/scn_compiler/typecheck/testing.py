"""The statements of a `test`. Each becomes a call of the runtime's tester."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..diagnostics import key
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold
from ..program.nodes import Const, Expr, Statement
from ..program.operations import Command, Drive, Operator, Request
from ..program.types import BOOL, INT
from ..syntax import tree as t
from ..syntax.strings import one_line
from . import calls, choices, names, offers, statements, victory
from . import expressions as e
from .scope import Scope
from .world import Entry, World

WORDS = ("dice", "do", "pick", "expect", "with", "skip")
_COMPARISONS = (
    Operator.EQUAL,
    Operator.NOT_EQUAL,
    Operator.LESS,
    Operator.AT_MOST,
    Operator.GREATER,
    Operator.AT_LEAST,
    Operator.IN,
    Operator.BETWEEN,
)


def _label(scope: Scope, node: t.Expr) -> Expr:
    """What is picked or thrown, as text: its type is known only when the rule asks."""
    name = names.dotted(node)
    if name and key(name.text.partition(".")[0]) not in scope.locals:
        found = scope.world.instances_named(scope.module, name.text, None)
        copies = scope.world.terms.find(scope.module, name.text)
        if not found and isinstance(copies, s.Group) and not copies.is_region:
            scope.world.refer(name.span, copies)
            return n.words(copies.name)
        if len(found) == 1:
            scope.world.refer(name.span, found[0])
        if found or isinstance(node, t.Number) or key(name.text) in ("done", "yes", "no"):
            return n.words(found[0].name if len(found) == 1 and not isinstance(node, t.Number) else name.text)
    return fold(n.text(e.plain(scope, node)))


def _action(scope: Scope, node: t.Expr) -> tuple[Expr, ...] | None:
    name, given = calls.parts(node)
    if name is None:
        scope.error("wrong-arguments", node.span, "I expected an action here.")
        return None
    scope.world.forgo()
    action = scope.world.resolve(scope.world.actions, scope.module, name, "action")
    arguments = action and offers.answer(scope, node, action, given)
    return None if arguments is None else (n.number(scope.program.actions.index(action)), *arguments)


def legality(scope: Scope, node: t.Unary) -> Expr:
    """`legal move(…)` or `illegal move(…)`, as a condition."""
    if scope.body.sort not in ("test", "procedure"):
        return scope.error("misplaced", node.span, f"`{node.operator}` belongs in a `test`.")
    scope.body.uses_tester = True
    if (arguments := _action(scope.pure(), node.operand)) is None:
        return n.BROKEN
    is_legal = n.test(Operator.IS_LEGAL, *arguments)
    return is_legal if node.operator == "legal" else n.negation(is_legal)


def _expectation(scope: Scope, node: t.Expr) -> Iterable[Statement]:
    """Each side of an `and` is tested apart, so that a failure names the one that is false."""
    if isinstance(node, t.Chain) and node.operators[0] == "and":
        return [step for part in node.operands for step in _expectation(scope, part)]
    holds = e.condition(scope, node)
    parts: list[Expr] = [n.words(f"Expected `{one_line(node.span.code)}`")]
    if isinstance(node, t.Binary) and isinstance(holds, n.Op) and holds.word in _COMPARISONS:
        for side, written in zip(
            holds.args[: 1 if holds.word is Operator.BETWEEN else 2], node[2:], strict=False
        ):
            if not isinstance(side, Const):
                parts += [
                    n.words(
                        f"{', but' if len(parts) == 1 else ' and'} `{one_line(written.span.code, 60)}` is "
                    ),
                    side,
                ]
    scope.learn(holds, lasting=False)
    failure = n.Do(node.span, (n.text(*parts, n.words(".")),), Command.FAIL)
    return [n.If(node.span, (n.test(Operator.NOT, holds),), ((failure,),))]


def statement(scope: Scope, line: Any) -> Iterable[Statement]:
    if scope.body.sort not in ("test", "procedure"):
        scope.error("misplaced", line.span, "This belongs in a `test`.")
        return ()
    scope.body.uses_tester = True
    scope.world.forgo()
    word = getattr(line, "word", "with")
    arguments: tuple[Expr, ...] | None
    if isinstance(line, t.ExpectVerdict):
        side, grade = victory.verdict(scope, line.verdict)
        drive, sides = Drive.EXPECT_VERDICT, scope.program.as_sides(side)
        arguments = (n.words(line.verdict.kind), sides, n.words(grade) if grade else n.NOTHING)
    elif word == "expect":
        return _expectation(scope, line.values[0])
    elif word.startswith("with"):
        scope.error("misplaced", line.span, "`with` lines come first in a test.", "Move it up.")
        return ()
    elif word == "skip":
        phase = scope.world.phase(scope.module, line.name)
        actor = choices.actor(scope, line.by) if line.by else n.NOTHING
        drive, arguments = Drive.SKIP_TO, (n.number(phase.number), actor) if phase else None
    elif word.startswith("skip"):
        turn = e.expect(scope.pure(), line.values[0], INT, "The turn") if line.values else n.NOTHING
        drive, arguments = Drive.SKIP_TO_TURN, (turn,)
    elif word in ("dice", "pick"):
        drive = Drive.QUEUE if word == "dice" else Drive.PICK
        arguments = tuple(_label(scope, node) for node in line.values)
    elif word == "do":
        drive, arguments = Drive.DO, _action(scope, line.values[0])
    else:
        wanted, is_pick = Const(BOOL, word.split()[1] == "legal"), word.endswith("pick")
        rest = (_label(scope, line.values[0]),) if is_pick else _action(scope, line.values[0])
        drive, arguments = Drive.EXPECT_PICK if is_pick else Drive.EXPECT_ACTION, rest and (wanted, *rest)
    return [n.Do(line.span, arguments, Command.TEST, drive)] if arguments else []


def read_test(world: World, entry: Entry) -> s.Test:
    scope, lines = Scope.of(world, entry, "test"), list(entry.node.block.items)
    options, dice, seed = list[tuple[s.Variable, Any]](), list[str](), None
    while lines and (isinstance(lines[0], t.With) or getattr(lines[0], "word", "").startswith("with")):
        line = lines.pop(0)
        if isinstance(line, t.With):
            option = world.resolve(world.terms, scope.module, line.name, "option", s.Variable)
            if option and option.role != "option":
                scope.error(
                    "misplaced", line.span, f"`{option.name}` is a `var`, not an option.", "Take `with` away."
                )
            elif option and (
                value := e.constant(
                    scope, e.expect(scope, line.value, option.type, "The option"), line.value, "An option"
                )
            ):
                options.append((option, value.value))
        elif line.word == "with seed":
            seed = int(line.values[0].text[:18])
        else:
            dice += [
                face.value
                for node in line.values
                if (face := e.constant(scope, _label(scope, node), node, "A face"))
            ]
    found = statements.body(scope, entry.node.block._replace(items=tuple(lines)))
    return s.Test(entry.node.name.text, entry.node.span, found, tuple(options), tuple(dice), seed)


def check_callers(world: World) -> None:
    """A procedure that drives a test is for tests alone, and so is any procedure that calls it."""
    program = world.program

    def test_steps(block: n.Block) -> list[n.Run]:
        return [
            run
            for run in n.statements(block)
            if isinstance(run, n.Run) and getattr(run.target, "for_tests", False)
        ]

    if not any(procedure.for_tests for procedure in program.procedures):
        return
    while callers := [p for p in program.procedures if not p.for_tests and test_steps(p.body)]:
        for procedure in callers:
            procedure.for_tests = True
    blocks = [action.body for action in program.actions] + [hook.body for hook in program.hooks]
    blocks += [line.body for c in program.escalations for line in c.lines]
    for run in (
        run for block in (*blocks, program.turn[1] if program.turn else ()) for run in test_steps(block)
    ):
        help = "It uses `do`, `pick`, `dice`, `skip to`, `expect` or `to_move`, or sets the turn."
        world.report.error("misplaced", run.span, f"`{run.target.name}` is for tests alone.", help)
    for procedure in (p for p in program.procedures if p.for_tests):
        for step in n.statements(procedure.body):
            if isinstance(step, n.Ask) and step.word is Request.CHOOSE:
                world.report.error(
                    "misplaced",
                    step.span,
                    "A procedure for tests cannot ask a player.",
                    "It answers, with `pick`.",
                )
