"""The part of a program that is worked out before play. A check needs only this, and seldom compiles it."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any, NamedTuple

from scn_runtime.errors import RuleError
from scn_runtime.maps import Board
from scn_runtime.position import located
from scn_runtime.rules import Rules
from scn_runtime.scenario import starting_data

from . import limits
from .analysis.call_graph import POINTS, CallGraph
from .analysis.interpreter import GivenUp, Interpreter
from .program import nodes as n
from .program import symbols as s
from .program.whole import Program

_COPIES = 10  # of a test, at most, in what one rule is lowered to
_BINDERS = 8  # each is a loop, and Python nests no more than 20
_OF_SECTORS = ("impassable", "start", "goal", "hidden")


class Opening(NamedTuple):
    """How a game stands before play."""

    board: Board
    # Of each instance: its `position`, or a sector's role that is true or false. Raises RuleError.
    role: Callable[[s.Kind, str], list[Any]]


def may_not_lower(program: Program, graph: CallGraph) -> bool:
    """Whether lowering the rules of play might find an error."""
    size, lines = graph.size(), (program.scores, program.escalations, program.actions, program.assertions)
    if size is None or size.depth > limits.CALL_DEPTH or size.calls * _COPIES > limits.CALLS:
        return True
    return any(len(one.binders) > _BINDERS for some in lines for one in some)


def interpreted(program: Program, graph: CallGraph) -> Opening | None:
    """None unless every assertion plainly holds. Compiling the opening then tells why."""
    includes = (what for attribute in program.attributes for what, _, _ in attribute.includes)
    if graph.ways_of_attaching > limits.APPLICATIONS or any(isinstance(what, n.Get) for what in includes):
        return None  # only lowering checks these
    interpreter, roles = Interpreter(program), dict[tuple[s.Kind, str], list[Any]]()
    try:
        interpreter.set_up()
        if not all(map(interpreter.holds, program.assertions)):
            return None
        for kind in program.kinds:
            for role in kind.roles.keys() & (_OF_SECTORS if kind is program.sector else ["position"]):
                roles[kind, role] = interpreter.for_each(range(len(kind.instances)), kind.roles[role])
    except (GivenUp, RuleError, RecursionError):
        return None
    return Opening(interpreter.board, lambda kind, role: roles.get((kind, role), []))


def compiled(rules: Rules) -> Opening:
    start = cache(lambda: starting_data(rules, {}))

    def role(kind: s.Kind, name: str) -> list[Any]:
        data, function = start(), rules.kinds[kind.name].roles.get(name)
        with located(rules):
            return [function(data, number) for number in range(len(kind.instances))] if function else []

    return Opening(rules.board, role)


def before_play(program: Program, graph: CallGraph) -> Program:
    """Its set-up, assertions and roles."""
    needed, part = graph.needed_before_play(), copy(program)
    part.values = [value for value in program.values if value in needed]
    part.hooks = [hook for hook in program.hooks if hook in needed]
    part.rules = [rule for rule in program.rules if rule in needed]
    part.scores = program.scores if POINTS in needed else []
    part.procedures, part.events, part.actions, part.escalations, part.resets = [], [], [], [], []
    part.victory, part.tests, part.tables, part.provenance, part.clauses = [], [], [], [], []
    part.told = []
    part.turn = part.advantage = None
    return part
