"""Events and arrivals outside the scenario's turns, and escalations that cannot run their course."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf, isfinite
from typing import NamedTuple

from ..analysis.abstract_values import COMPARISONS, AbstractValue, between, meet, one_of, related, turned
from ..analysis.bodies import Body
from ..analysis.closed_world import ClosedWorld
from ..diagnostics import Note, Report, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const, Expr, Op
from ..program.operations import Operator
from ..program.types import INT
from ..program.whole import Program
from .placing import attached_by_cells, line_of
from .wording import extent, first_line

_ON, _FROM = COMPARISONS[Operator.EQUAL], COMPARISONS[Operator.AT_LEAST]
_DATING = frozenset([*COMPARISONS, Operator.IN, Operator.BETWEEN])


class _Date(NamedTuple):
    """A comparison of `current_turn` with something else."""

    node: Op
    relations: int
    other: Expr
    at: int  # which operand the other is


def _dates(world: ClosedWorld, body: Body) -> Iterator[_Date]:
    nodes = world.program.nodes_in(body.block)
    nodes = nodes if body.is_value else body.heading() + nodes
    for node in [
        node for node in nodes if type(node) is Op and node.word in _DATING and world.now in node.args
    ]:
        relations = _ON if node.word == Operator.NOT_EQUAL else COMPARISONS.get(node.word, _ON)
        if node.args[0] == world.now:
            yield _Date(node, relations, _bare(node.args[1]), 1)
        elif node.args[1] == world.now and node.word in COMPARISONS:
            yield _Date(node, turned(relations), _bare(node.args[0]), 0)


def _bare(node: Expr) -> Expr:
    return (
        _bare(node.args[0])
        if isinstance(node, Op) and node.word in (Operator.THE, Operator.OTHERWISE)
        else node
    )


def _missed(world: ClosedWorld, date: _Date, application: int | None = None) -> AbstractValue | None:
    """The turns that it asks for, if the game has none of them."""
    sides = world.sides.get(id(date.node) if application is None else (id(date.node), application))
    if sides is None or (turns := sides[date.at].present).is_nothing:
        return None
    if isinstance(date.other, Const) and date.other.type.is_many:
        outside = [turn for turn in date.other.value if meet(world.turns, between(turn, turn)).is_nothing]
        return one_of(INT, outside[:1]) if outside else None
    return turns if related(world.turns, turns, date.relations).is_nothing else None


def _report(world: ClosedWorld, span: Span, turns: AbstractValue, rule: Span, report: Report) -> None:
    asked, is_late = extent(INT, turns).removeprefix("from "), turns.high >= world.turns.high
    end = f"ends on turn {int(world.turns.high)}" if is_late else f"starts on turn {int(world.turns.low)}"
    notes = [Note(first_line(rule), "This is the rule.")] if rule.source is not span.source else []
    notes += [Note(world.program.turns.span, "The turns are set here.")] if world.program.turns else []
    message = f"This speaks of {'turn' if turns.size == 1 else 'turns'} {asked}, but the game {end}."
    help = "Change the turn, or the scenario's `turns`."
    report.warning("outside-turns", first_line(span), message, help, tuple(notes))


def check_turns(world: ClosedWorld, bodies: list[Body], report: Report) -> frozenset[int]:
    """The ids of the comparisons that it reports."""
    found, cells = set[int](), list(attached_by_cells(world))
    told = set[tuple[Span, AbstractValue]]()
    for body in bodies:
        for date in _dates(world, body):
            other, missed, places = date.other, _missed(world, date), list[tuple[Span, AbstractValue]]()
            if isinstance(other, n.Read) and (delays := list(_delays(world, date, other.variable))):
                places += delays
            elif isinstance(other, n.Read) and other.variable.role == "field":
                places += _arrivals(world, date, other.variable)
            elif missed and (world.is_own(body.span) or _is_a_late_event(world, date)):
                places.append((line_of(body, date.node), missed))
            elif isinstance(body.owner, s.Attribute) and n.free_locals(other) & set(body.owner.parameters):
                owned = ((span, number) for span, number, attribute in cells if attribute is body.owner)
                places += [(span, late) for span, number in owned if (late := _missed(world, date, number))]
            elif missed and isinstance(other, n.Call) and other.target.is_setting:
                places += [(fill.span, missed) for fill in other.target.body if world.is_own(fill.span)]
            found.update([id(date.node)] if places else ())
            for span, turns in (place for place in places if place not in told):
                told.add((span, turns))
                _report(world, span, turns, body.span, report)
    return frozenset(found)


def _is_a_late_event(world: ClosedWorld, date: _Date) -> bool:
    """What a used file sets for one turn after the last is no spare part, as what begins later may be."""
    return (
        date.node.word == Operator.EQUAL
        and isinstance(date.other, Const)
        and date.other.value > world.turns.high
    )


def _arrivals(world: ClosedWorld, date: _Date, field: s.Variable) -> Iterator[tuple[Span, AbstractValue]]:
    """A field that is waited for. Other comparisons are deadlines, which may well lie beyond the end."""
    for at, span in field.cells.items() if date.relations in (_ON, _FROM) and field.initial else ():
        is_fixed = not field.mutable or world.store.read(field, 1 << at).size == 1
        cell = field.initial[at] if field.initial and is_fixed else None
        for turn in cell if isinstance(cell, tuple) else (cell,):
            if turn and world.is_own(span) and not world.turns.low <= turn <= world.turns.high:
                yield span, between(turn, turn)


def _delays(world: ClosedWorld, date: _Date, awaited: s.Variable) -> Iterator[tuple[Span, AbstractValue]]:
    """The lines that put off what is waited for until the game is over."""
    for span, turns in world.written[awaited].items() if date.relations in (_ON, _FROM) else ():
        if world.is_own(span) and world.turns.high < turns.low <= turns.high:
            yield span, turns.present


def check_starts(program: Program, report: Report) -> None:
    for clock in program.escalations:
        is_own = clock.span is not None and clock.span.source is program.main.tree.source
        if is_own and clock.span and not any(line.verb == "starts" for line in clock.lines):
            help = "Add a line like `starts when …` or `starts on …`."
            report.warning("stuck-escalation", clock.span, f"Nothing starts `{clock.name}`.", help)


def check_clocks(world: ClosedWorld, report: Report) -> None:
    for clock in world.start_turns if world.turns.high < inf else ():
        if world.is_own(clock.span) and isfinite(world.start_turns[clock].low):
            _check_counts(world, clock, report)


def _check_counts(world: ClosedWorld, clock: s.Escalation, report: Report) -> None:
    program, start, last = world.program, int(world.start_turns[clock].low), int(world.turns.high)
    # In the first turn's set-up, that turn is still to begin.
    left = last - start + (start == world.turns.low and _has_set_up(world))
    each_turn = (program.moments["start", "turn"], program.moments["end", "turn"])
    for line in clock.lines:
        if line.times is None or (line.pattern and line.pattern.target not in each_turn):
            continue
        if inf > (needed := world.value(line.times, {}).low) > left + (line.pattern is not None):
            message = f"The game is over before `{clock.name}` has counted {int(needed)}."
            help = f"It starts on turn {start} at the earliest, and the last turn is {last}."
            report.warning("stuck-escalation", first_line(line.clause.span), message, help)


def _has_set_up(world: ClosedWorld) -> bool:
    opening = world.program.moments["start", "game"]
    patterns = [hook.pattern for hook in world.program.hooks]
    patterns += [line.pattern for each in world.program.escalations for line in each.lines]
    return any(pattern and pattern.target is opening for pattern in patterns)
