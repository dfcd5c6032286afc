"""Syntax trees to a resolved and typed program. After an error it carries on, to find the others."""

from __future__ import annotations

from functools import partial

from ..diagnostics import Report
from ..program import symbols as s
from ..program.whole import Program
from ..syntax import tree as t
from ..syntax.strings import plain_text
from ..uses import Module
from . import (
    advice,
    alliances,
    assertions,
    creation,
    declarations,
    default_rows,
    entries,
    escalations,
    face_down,
    field_families,
    hooks,
    initial_values,
    links,
    listings,
    notations,
    order,
    orders,
    places,
    provenance,
    result_types,
    roles,
    routines,
    sequence,
    shadowing,
    tables,
    testing,
    variables,
    victory,
    words,
)
from .incremental import Memory
from .scope import Scope
from .world import World

_OF_AN_ACTION = ("clause", "by", "requirements", "counts_as", "body")


def check_types(modules: list[Module], report: Report) -> Program:
    """Where a name could be a used file's value or this file's instance or enum, the reading that fits wins.

    If both fit, it is the value.
    """
    world = _checked(modules, report, own_first=False)
    if world.was_in_doubt and world.report.has_errors:
        world = min(world, _checked(modules, report, own_first=True), key=lambda one: len(one.report))
    for found in world.report.diagnostics:
        report.add(found)
    return world.program


def _checked(modules: list[Module], earlier: Report, own_first: bool) -> World:
    world = World(modules, Report(), own_first)
    for found in earlier.diagnostics:
        world.report.add(found)
    world.program.text = plain_text(modules[-1].tree.block.text)
    _read_data(world, _declare(world))
    _read_rules(world)
    return world


def _declare(world: World) -> list[listings.Sheet]:
    entries.list_entries(world)
    declarations.declare_kinds(world)
    written = notations.set_aside(world)
    entries.set_aside_words(world)
    declarations.declare_phases(world)
    listings.declare_members(world)
    alliances.declare_alliances(world)
    alliances.declare_dropping_out(world)
    result_types.declare_tables(world)
    result_types.declare_dice(world)
    declarations.declare_fields(world)
    places.declare_maps(world)
    places.declare_regions(world)
    restated = default_rows.take_restated(world)
    sheets = default_rows.merged(world, listings.declare_instances(world), restated)
    field_families.declare(world)
    notations.declare(world, written, sheets)
    creation.declare_spares(world)
    declarations.declare_terms(world)
    shadowing.rename_shadowed(world)
    listings.set_aside_unknown_lists(world)
    victory.declare_grades(world)
    return sheets


def _read_data(world: World, sheets: list[listings.Sheet]) -> None:
    program = world.program
    result_types.read_faces(world)
    initial_values.read_drawings(world)
    for sheet in sheets:
        initial_values.read_sheet(world, sheet)
    initial_values.read_filled_lines(world)
    for field in list(program.link.fields.values())[:3]:
        initial_values.settle(world, field)
    links.join_up(world)
    # Options come first and `var` lines last, as each may be worked out from those before.
    for variable in sorted(
        program.variables, key=lambda v: ("option", "field", "var", "internal").index(v.role)
    ):
        if variable.initial is None and variable.role != "internal":
            initial_values.settle(world, variable)
    for entry in world.having(t.Variable, "option"):
        if entry.symbol:
            initial_values.read_bounds(Scope.of(world, entry), entry.symbol, entry.node)
    for entry in world.having(t.Routine, "crt"):
        tables.read_crt(Scope.of(world, entry), entry.symbol, entry.node)


def _read_rules(world: World) -> None:
    for entry in world.having(t.Seats):
        sequence.read_seats(world, entry)
    for entry in world.having(t.Escalation):
        escalations.read_signature(world, entry)
    face_down.read_face_down(world)
    for entry in world.having(t.Section, "points"):
        victory.read_points(world, entry)
    headings = {}
    for entry in world.having(t.Action):
        world.trace.begin()
        headings[entry] = routines.read_action_heading(world, entry), world.trace.so_far()
    for entry in world.having(t.ExtendAction):
        routines.read_extension(world, entry)
    shadowing.share_out_phases(world)
    memory = Memory(world)
    for entry in world.entries:
        symbol = entry.symbol
        match entry.node:
            case t.Variable(word="setting") if symbol in world.filled:
                routines.read_value(world, entry)
            case t.Routine(word="value" | "table" | "event") | t.Variable(word="setting"):
                memory.read(entry, routines.read_value, symbol, ("body",))
            case t.Routine(word="procedure"):
                memory.read(entry, routines.read_procedure, symbol, ("body", "for_tests"))
            case t.Action():
                scope, trace = headings[entry]
                memory.read(entry, partial(routines.read_action, scope), symbol, _OF_AN_ACTION, trace)
            case t.Hook():
                memory.read(entry, hooks.read_hook, entry, ("symbol",))
            case t.Attribute():
                memory.read(entry, hooks.read_wording, symbol, ("wording",))
            case t.Rule():
                memory.read(entry, hooks.read_condition, symbol, ("condition",))
            case t.Escalation():
                escalations.read_clock(world, entry)
            case t.Heading(word="turns"):
                sequence.read_turns(world, entry)
            case t.Heading(word="rules in play"):
                sequence.read_rules_in_play(world, entry)
            case t.Section(word="turn"):
                sequence.read_turn(world, entry)
            case t.Section(word="show"):
                roles.read_roles(world, entry)
            case t.Section(word="test") if entry.home is world.program.main:
                world.program.tests.append(testing.read_test(world, entry))
            case t.Assertion():
                memory.read(entry, assertions.read_assertion)
    victory.read_victory(world)
    for variable, entry in world.declarations.items():
        if isinstance(variable, s.Variable) and entry.node.secrecy:
            variables.read_secrecy(world, variable, entry)
        if isinstance(variable, s.Variable) and entry.node.reset_each:
            variables.read_reset(world, variable, entry)
    roles.add_usual_roles(world)
    worded = words.read_words(world, memory)
    creation.store_filled_fields(world)
    variables.read_hidings(world)
    face_down.keep_those_in_use(world)
    hooks.close_applications(world)
    testing.check_callers(world)
    advice.set_apart(world)
    shadowing.check(world)
    world.program.references += worded
    world.program.only_worded = worded
    order.check(world)
    orders.check(world)
    sequence.check_calendar(world)
    provenance.read_provenance(world)
