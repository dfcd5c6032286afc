"""The rule objects of a module: the fields of its `Rules`, each as Python text."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import count, takewhile
from typing import Any

from ...ir.effects import may_roll
from ...ir.module import SHORTCUTS, Entry
from ...ir.nodes import Local
from ...program import symbols as s
from ...program.manners import SIMULTANEOUSLY, alternates_name
from ...program.types import typed
from .literals import Code, made, mapping, plain, sequence
from .namespace import Namespace, full_name
from .words import sentences, titles

_FIELDS = (
    Entry.SET_UP,
    Entry.TURNS,
    Entry.TURN_NAME,
    Entry.PLAY,
    Entry.ENDING,
    Entry.SCORECARD,
    Entry.EVALUATION,
)


class _Objects:
    def __init__(self, space: Namespace, is_described: bool) -> None:
        self._is_described = is_described
        self.space, self.program, self.place = space, space.program, space.place

    def heading(self, symbol: s.Symbol) -> tuple[Any, ...]:
        return symbol.name, self.space.text(symbol.text), self.place(symbol.span)

    def parameters(self, locals: Iterable[Local]) -> tuple[Code, ...]:
        return tuple(made("Parameter", local.name, self.space.type(local.type)) for local in locals)

    def variable(self, variable: s.Variable) -> Code:
        space, layout = self.space, self.space.layout

        def make() -> str:
            return made(
                "Variable",
                variable.name,
                space.type(variable.type),
                self.place(variable.span),
                tuple(space.type(kind.type) for kind in variable.index),
                space.first_values(variable) if variable.size > 1 else variable.initial,
                slot=Code(space.slot(variable)) if variable in layout.slots else None,
                sparse=variable in layout.sparse,
                role=variable.role if variable.role != "field" else None,
                text=variable.text and space.text(variable.text),
                quiet=variable.quiet,
                is_summed=variable in space.module.sums,
                assigned=(mark := space.module.sums.get(variable)) and self.variable(mark),
                assigned_at=(span := space.module.assigned_at.get(variable)) and space.place(span),
                resets=variable.reset_at is not None,
                seen_by=space.entry(variable),
                joins=variable.joins,
                bounds=variable.bounds,
                assumed=sequence(sorted(variable.assumed)) if variable.assumed else None,
                index_slot=Code(space.index(variable)) if variable in layout.indexes else None,
            )

        return space.constant(variable, f"the {full_name(variable)}", make)

    def instance(self, instance: s.Instance) -> Code:
        program, place = self.program, self.place(instance.span)
        if not self._is_described:
            return made("Instance", instance.name)
        if instance.kind is not program.sector:
            return made("Instance", instance.name, place, text=instance.text)
        links = tuple(
            program.sector.instances[other].name for other in program.links.get(instance.number, ())
        )
        attached = (program.sector.fields["attributes"].initial or ())[instance.number]
        names = tuple(program.attribute.instances[number].name for number in attached)
        return made("Sector", instance.name, place, links=links, attributes=names, text=instance.text)

    def face_down(self, spec: s.FaceDown) -> Code:
        shown, secret = (tuple(map(self.variable, some)) for some in (spec.shown, spec.secret))
        position, side = (one and self.variable(one) for one in (spec.position, spec.side))
        return made("FaceDown", self.variable(spec.identity), shown, secret, position, side)

    def kind(self, kind: s.Kind) -> Code:
        position = self.space.module.positions.get(kind)
        on_maps = [instance.name for instance in kind.instances if instance.on_map]
        return made(
            "Kind",
            self.space.type(kind.type),
            kind.plural,
            self.place(kind.span),
            sequence([self.instance(instance) for instance in kind.instances if not instance.on_map]),
            on_maps=on_maps and sequence(on_maps),
            fields=tuple(map(self.variable, kind.fields.values())),
            roles={role: self.space.entry((kind, role)) for role in kind.roles},
            position=position and self.variable(position),
            in_play=self.variable(kind.creation.in_play) if kind.creation and kind.spares else None,
            face_down=kind.face_down and self.face_down(kind.face_down),
            is_enum=kind.is_enum,
            text=kind.text,
        )

    def attribute(self, attribute: s.Attribute) -> Code:
        parts = (
            *self.heading(attribute),
            self.space.type(attribute.bearer.type),
            self.parameters(attribute.parameters),
        )
        return self.space.constant(attribute, attribute.name, lambda: made("Attribute", *parts))

    def application(self, application: s.Application, number: int) -> Code:
        name = self.program.attribute.instances[number].name
        (attribute, arguments), text = application, self.space.text(self.space.module.wordings[number])
        given = tuple(typed(p.type, one) for p, one in zip(attribute.parameters, arguments, strict=True))
        return made("Application", name, self.attribute(attribute), text, plain(given))

    def action(self, action: s.Action, number: int) -> Code:
        space, parts = self.space, self.space.module.actions[action]
        steps = tuple(
            made("Step", local.name, space.type(local.type), *map(space.function, functions))
            for local, functions in zip(action.named(0), parts.steps, strict=True)
        )
        given = (
            *self.heading(action),
            number,
            space.function(parts.allowed),
            steps,
            space.function(parts.refusal),
        )
        text = made(
            "Action",
            *given,
            secret=action.secret,
            ends_phase=parts.ends_phase,
            may_roll=may_roll(parts.effect),
            route=self.route(action) if action.has_route else None,
            **{purpose.replace(" ", "_"): space.entry((action, purpose)) for purpose in SHORTCUTS},
        )
        return space.constant(action, f"action {action.name}", lambda: text)

    def route(self, action: s.Action) -> Code:
        functions = (self.space.entry((action, purpose)) for purpose in ("route", "refusal"))
        return made("Route", action.parameters[-1].name, *functions)

    def routine(self, routine: s.Routine) -> Code:
        space = self.space
        given = (
            *self.heading(routine),
            self.parameters(routine.parameters),
            routine.type and space.type(routine.type),
        )
        if isinstance(routine, s.Value):
            return made("Value", *given, space.entry(routine), tells=space.module.entries[routine].tells)
        return made("Procedure", *given, space.entry(routine))

    def victory_line(self, line: s.VictoryLine) -> Code:
        clause, verdict = line.clause, "wins" if line.verdict == "most points" else line.verdict
        given = clause.name, clause.text, self.place(clause.span), verdict, line.grade, clause.number
        return made("VictoryLine", *given, reason=self.space.entry(clause), by_points=verdict != line.verdict)

    def test(self, test: s.Test, number: int) -> Code:
        options = tuple((option.name, value) for option, value in test.options)
        function = self.space.entry((Entry.TEST, number))
        return made(
            "Test",
            test.name,
            self.place(test.span),
            function,
            options=options,
            dice=test.dice,
            seed=test.seed,
        )

    def source_files(self) -> list[Code]:
        return [
            made(
                "SourceFile",
                one.file.name,
                path,
                tuple(one.uses),
                _lines(one.tree.source.text * self._is_described),
            )
            for path, one in self.space.files.items()
        ]

    def fields(self) -> dict[str, Any]:
        space, program, entry, place = self.space, self.program, self.space.entry, self.place
        actions = {action: self.action(action, number) for number, action in enumerate(program.actions)}
        internal = {one.name: one for one in space.module.variables if one.role == "internal"}
        seats, shown = program.seats, slice(None if self._is_described else 0)
        return {
            "title": program.title,
            "text": program.text,
            "is_ruleset": program.main.heading("ruleset") is not None,
            "board": Code("BOARD"),
            "kinds": {space.type(kind.type): self.kind(kind) for kind in program.kinds},
            "variables": [self.variable(variable) for variable in space.module.variables],
            "slot_count": space.layout.slot_count,
            "cache_count": len(space.module.caches),
            **{purpose.name.lower(): entry(purpose) for purpose in _FIELDS},
            "survey": tuple(takewhile(bool, (entry((Entry.FEATURES, at)) for at in count()))),
            "has_secrets": space.module.has_secrets,
            "points": [one for at in range(len(program.scores)) if (one := space.entry((Entry.POINTS, at)))],
            "twins": {space.function(one): space.function(twin) for one, twin in space.module.twins.items()},
            "attributes": [self.attribute(attribute) for attribute in program.attributes[shown]],
            "applications": [self.application(*pair) for pair in list(program.applications.items())[shown]],
            "named_rules": [
                made("NamedRule", *self.heading(rule), entry(rule)) for rule in program.rules[shown]
            ],
            "escalations": [
                made("Escalation", *self.heading(c), self.variable(c.status)) for c in program.escalations
            ],
            "dice": [space.die(die) for die in program.dice],
            "tables": [space.table(table) for table in program.tables],
            "values": [self.routine(value) for value in program.values[shown]],
            "procedures": [self.routine(one) for one in program.procedures if not one.for_tests],
            "actions": list(actions.values()),
            "phases": [
                made(
                    "Phase",
                    phase.name,
                    place(phase.span),
                    tuple(code for a, code in actions.items() if phase in a.phases),
                    alternates=(kept := internal.get(alternates_name(phase))) and self.variable(kept),
                    is_simultaneous=SIMULTANEOUSLY in phase.manners,
                )
                for phase in program.phases
            ],
            "clauses": [
                made(
                    "Clause",
                    c.kind,
                    c.name,
                    c.text,
                    place(c.span),
                    owner=c.owner,
                    is_advice=c.is_advice,
                )
                for c in program.clauses
            ],
            "victory": [self.victory_line(line) for line in program.victory],
            "grades": tuple(grade.name for grade in program.grades),
            "seats": seats
            and made("Seats", space.type(seats.kind.type), seats.side.initial, entry(Entry.SEATS)),
            "alliances": {one.name: one.members for one in program.alliances},
            "is_out": program.is_out and self.variable(program.is_out),
            "regions": {
                group.name: sequence(group.members or ()) for group in program.groups if group.is_region
            },
            "assertions": [
                made("AssertLine", place(a.span), entry((Entry.ASSERTION, at)))
                for at, a in enumerate(program.assertions)
            ],
            "provenance": [
                made("Provenance", p.kind, p.subject, p.text, place(p.span)) for p in program.provenance
            ],
            "tests": [self.test(test, number) for number, test in enumerate(program.tests)],
            "titles": titles(space) if self._is_described else {},
            "tellings": sentences(space),
            "files": self.source_files(),
        }


def _lines(text: str) -> Code:
    return Code("(" + "".join(f"\n    {line!r}" for line in text.splitlines(keepends=True) or [""]) + "\n)")


def rule_objects(space: Namespace, is_described: bool) -> dict[str, Any]:
    return _Objects(space, is_described).fields()


def board(space: Namespace) -> Code:
    program = space.program
    return made("Board", sequence(program.atlas.specs), len(program.sector.instances), mapping(program.links))
