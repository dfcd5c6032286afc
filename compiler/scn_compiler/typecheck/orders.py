"""What the orders of a simultaneous phase may not do, since each actor gives them on a draft of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..diagnostics import Note, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.manners import SIMULTANEOUSLY, manner_of
from ..program.operations import Command, Operator, Request
from ..program.whole import Program
from . import clashes
from .world import World


def _handlers(program: Program) -> dict[s.Routine, list[n.Block]]:
    found = defaultdict[s.Routine, list[n.Block]](list)
    lines: list[s.Hook | s.ClockLine] = [line for clock in program.escalations for line in clock.lines]
    for one in [*lines, *program.hooks]:
        if one.pattern:
            found[one.pattern.target].append(one.body)
    return found


def _steps(program: Program, phase: s.Phase) -> Iterator[n.Statement]:
    handlers = _handlers(program)
    routines: list[s.Routine] = [action for action in program.actions if phase in action.phases]
    for routine in routines:
        for step in (step for block in (routine.body, *handlers[routine]) for step in n.statements(block)):
            yield step
            callee = step.target if isinstance(step, n.Run) else None
            if isinstance(step, n.Do) and step.word in (Command.START, Command.STOP):
                callee = step.subject[0].start if step.word is Command.START else step.subject[0].stop
            if isinstance(callee, s.Routine) and callee not in routines:
                routines.append(callee)


def _takes_from_one_deck(draw: n.Statement, then: n.Statement) -> bool:
    return (
        isinstance(draw, n.Ask)
        and draw.word is Request.DRAW
        and isinstance(then, n.Write)
        and isinstance(rest := then.args[-1], n.Op)
        and (rest.word, rest.args[-1]) == (Operator.WITHOUT, n.get(draw.result))
        and all(isinstance(index, n.Const) for index in then.args[:-1])
    )


def _faults(program: Program, phase: s.Phase) -> Iterator[tuple[Span, str]]:
    spares = {kind.creation.in_play for kind in program.kinds if kind.creation}
    steps = list(_steps(program, phase))
    for step in steps:
        if isinstance(step, n.Run) and isinstance(step.target, s.Phase):
            yield step.span, "run a phase"
        elif isinstance(step, n.Write) and step.variable in spares:
            yield step.span, "create a piece, since two sides would be given the same one"
    for step, then in pairwise(steps):
        if _takes_from_one_deck(step, then):
            yield step.span, "draw from a deck that all share, since two sides might draw the same card"


def check(world: World) -> None:
    program = world.program
    if not any(SIMULTANEOUSLY in phase.manners for phase in program.phases):
        return
    blocks = [one.body for one in (*program.procedures, *program.actions)] + [
        hook.body for hook in program.hooks
    ]
    blocks += [line.body for clock in program.escalations for line in clock.lines]
    for run in (
        step for block in (*blocks, program.turn[1] if program.turn else ()) for step in n.statements(block)
    ):
        if (
            isinstance(run, n.Run)
            and isinstance(run.target, s.Phase)
            and manner_of(run.args) == SIMULTANEOUSLY
        ):
            for span, what in dict.fromkeys(_faults(program, run.target)):
                help = f"Do that `on end of {run.target.name}`, or in an event emitted `afterwards`."
                message = f"An order of a simultaneous phase cannot {what}."
                world.report.error("misplaced", run.span, message, help, (Note(span, "This one does."),))
            clashes.check(world, run.target, run.args[0])
