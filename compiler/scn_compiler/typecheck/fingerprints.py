"""Tells when a name or a symbol of one program is the same, to a rule that uses it, as another's."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from ..diagnostics import key
from ..program import symbols as s
from ..program.nodes import Local
from ..program.types import Type
from ..uses import Module
from .world import World

Fingerprint = object  # compared by identity
Hole = tuple[Fingerprint, int]  # a symbol, or one of the parts that come with it


@lru_cache(maxsize=1 << 15)
def fingerprint(*facts: Hashable) -> Fingerprint:
    """The same for equal facts. One that has been forgotten only has some rules checked again."""
    return object()


class Fingerprints(dict[str, Fingerprint]):
    """Of all that each word could mean outside the main file, which no other file sees.

    Each covers every attribute that checking a body reads, unless the check then calls `World.forgo`.
    """

    def __init__(self, world: World) -> None:
        self.world, program = world, world.program
        self.parts: dict[Fingerprint, tuple[Any, ...]] = {}  # a symbol comes first among its own
        self._of: dict[object, Fingerprint] = {None: None}
        self._holes: dict[int, Hole] = {}
        self._unlisted: list[Fingerprint] = []
        self._of |= {module: _of_module(module) for module in program.modules}
        spaces = [world.types, world.terms, world.instances, world.actions, world.events]
        self._spaces = list(enumerate(names.bindings for names in spaces))
        self._spaces += [(-1, names.bindings) for names in world.fields.values()]
        self._grades = {key(grade.name): object() for grade in program.grades}  # only words are given to one
        state = (program.current_turn, program.active, program.active_seat, program.current_phase)
        built_in = (*program.kinds[:7], *state, program.result, program.allies, *program.moments.values())
        seats = program.seats and (self.of(program.seats.kind), len(program.side.instances))
        self.of_the_language = fingerprint(*map(self.of, built_in), seats, program.points_type)

    def __missing__(self, word: str) -> Fingerprint:
        world, main = self.world, self.world.program.main
        meanings = [
            (space, self.of(symbol), self._of[module], hidden)
            for space, bindings in self._spaces
            if word in bindings
            for symbol, module, hidden in bindings[word]
            if module is not main
        ]
        others = (self.of(world.phases.get(word)), word in world.hook_names, self._grades.get(word))
        found = self[word] = fingerprint(*others, *meanings)
        return found

    def of(self, thing: s.Symbol | Module | Type | None) -> Fingerprint:
        if thing in self._of:
            return self._of[thing]
        if isinstance(thing, Type):
            found = fingerprint(thing.shape, thing.base if thing.kind is None else self.of(thing.kind))
        else:
            assert isinstance(thing, s.Symbol)
            span, (facts, parts) = thing.span, self._described(thing)
            place = span and (span.source.identity, span.start)
            found = self._named(
                fingerprint(type(thing), thing.name, place, self._of[thing.module], *facts), thing, *parts
            )
            if isinstance(thing, s.Kind):
                self._of[thing] = found  # which the variable's index needs
                self.of(thing.creation and thing.creation.in_play)
        self._of[thing] = found
        return found

    def of_members(self, kind: s.Kind) -> Fingerprint:
        """A rule need only know whether there are none, one or more, if it leaves them as they are."""
        found = fingerprint(self.of(kind), min(len(kind.instances), 2))
        if found not in self.parts:
            self.parts[found] = (kind.everything.value,)
        return found

    def holes(self) -> dict[int, Hole]:
        """For each symbol that has been met, and each part, by its id."""
        while self._unlisted:
            found = self._unlisted.pop()
            self._holes.update((id(part), (found, at)) for at, part in enumerate(self.parts[found]))
        return self._holes

    def _named(self, found: Fingerprint, *parts: Any) -> Fingerprint:
        found = object() if found in self.parts else found  # two alike must not be taken for each other
        self.parts[found] = parts
        self._unlisted.append(found)
        return found

    def _described(self, symbol: s.Symbol) -> tuple[tuple[Hashable, ...], tuple[Any, ...]]:
        """What its name and place leave open, and its parts."""
        of = self.of
        if isinstance(symbol, s.Routine):
            facts: tuple[Hashable, ...] = (of(symbol.type), *self._typed(symbol.parameters))
            if symbol.stages:
                facts += (symbol.default_stage, *[stage.name for stage in symbol.stages])
            if isinstance(symbol, s.Action):
                facts += (symbol.has_route,)
            return facts, (*symbol.parameters, *symbol.stages)
        match symbol:
            case s.Variable():
                return (of(symbol.type), symbol.role, symbol.mutable, *map(of, symbol.index)), ()
            case s.Instance():
                return (of(symbol.kind), symbol.number, symbol.on_map, symbol.kind in self.world.written), ()
            case s.Kind():
                is_listed = symbol.is_enum and symbol.span
                members = [(one.name, self._of[one.module]) for one in symbol.instances] if is_listed else []
                traits = ("attributes" in symbol.fields, bool(symbol.spares), bool(symbol.face_down))
                return (symbol.is_enum, *traits, *members), ()
            case s.Rule():
                return (), (symbol.start, symbol.stop)
            case s.Phase():
                return (symbol.number,), (
                    symbol.start,
                    symbol.end,
                    self.world.program.phase.instances[symbol.number],
                )
            case s.Attribute():
                names = (symbol.bearer, *symbol.parameters)
                return (*self._typed(names),), names
            case s.Escalation():
                names = tuple(binder.local for binder in symbol.binders)
                return (of(symbol.owner), *self._typed(names)), (symbol.status, symbol.turns)
            case s.Group():
                return (of(symbol.kind), symbol.members), ()
            case s.Table():
                return (of(symbol.type), symbol.style, symbol in self.world.broken), ()
            case s.Die():
                return (of(symbol.type), symbol.faces), ()
        return (object(),), ()

    def _typed(self, names: tuple[Local, ...]) -> list[Fingerprint]:
        return [self.of(one.type) for one in names]


def _of_module(module: Module) -> Fingerprint:
    seen = frozenset([(one.file.name, one.prefix) for one in module.sees])
    return fingerprint(module.file.name, module.prefix, module.is_ruleset, seen)
