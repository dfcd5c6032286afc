"""Sides that win together, and sides that drop out."""

from __future__ import annotations

from ..diagnostics import Note
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import BROKEN, Expr
from ..program.operations import Operator
from ..program.types import BOOL
from ..syntax import tree as t
from ..syntax.strings import plain_text
from . import calls
from . import expressions as e
from .scope import Scope
from .world import World


def declare_alliances(world: World) -> None:
    program, joined = world.program, dict[int, s.Group]()
    for entry in world.having(t.Alliance):
        alliance = entry.symbol = entry.make(
            s.Group, kind=program.side, text=plain_text(entry.node.block.text)
        )
        world.declarations[alliance] = entry
        if namesakes := world.instances_named(entry.home, alliance.name, program.side):
            message, help = (
                f"`{namesakes[0].name}` is a side already.",
                "Give the alliance a name of its own.",
            )
            world.report.error("duplicate-name", entry.node.name.span, message, help)
        for name in entry.node.sides:
            if not (found := world.instances_named(entry.home, name.text, program.side)):
                world.unknown(entry.home, name, "side", world.instance_names(entry.home, program.side))
                continue
            world.refer(name.span, found[0])
            if (first := joined.setdefault(found[0].number, alliance)) is not alliance and first.span:
                message = f"`{name.text}` is in the alliance `{first.name}` already."
                notes = (Note(first.span, "It is declared here."),)
                world.report.error("duplicate-name", name.span, message, "A side has one alliance.", notes)
        alliance.members = tuple(sorted(side for side, its in joined.items() if its is alliance))
        program.groups.append(world.terms.declare(alliance))
        program.alliances.append(alliance)
    program.allies.initial = tuple(
        joined[side].members if side in joined else (side,) for side in range(len(program.side.instances))
    )


def declare_dropping_out(world: World) -> None:
    """Only a game in which a side can drop out has the field."""
    lines = (line for entry in world.having(t.Section) for line in entry.node.block.items)
    if any(isinstance(line, t.VictoryLine) and line.verdict.kind == "out" for line in lines):
        side = world.program.side
        field = s.Variable("is_out", type=BOOL, index=(side,), mutable=True, title="out")
        field.initial = (False,) * field.size
        world.program.is_out = world.add_field(side, field)


def call(scope: Scope, word: str, node: t.Call) -> Expr:
    program = scope.program
    needed = ["a", "b"] if word == "allied" else ["side"]
    found = calls.matched(scope, node.span, s.Symbol(word), node.arguments, needed)
    if found is None:
        return BROKEN
    if word == "allies_of":
        return program.allies_of(
            e.expect(scope, found["side"], program.side.type, "The argument of `allies_of`")
        )
    sides = [e.check(scope, found[name], program.side.type) for name in needed]
    one, other = (
        side
        if side.type == program.side.type
        else e.coerce(scope, side, found[name], program.side.type.maybe, "Each argument of `allied`")
        for side, name in zip(sides, needed, strict=True)
    )
    if other.type != program.side.type:
        one, other = other, one
    is_someone = [] if other.type == program.side.type else [n.test(Operator.NOT_EQUAL, other, n.NOTHING)]
    allies = program.allies_of(other._replace(type=program.side.type))
    return n.all_of([*is_someone, n.test(Operator.IN, one, allies)])
