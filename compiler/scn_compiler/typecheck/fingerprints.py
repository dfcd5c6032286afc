"""Tells when a name or a symbol of one program is the same, to a rule that uses it, as another's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from ..diagnostics import key
from ..program import symbols as s
from ..program.nodes import Local
from ..program.types import Type
from ..uses import Module
from .namespace import Binding
from .templates import Hole
from .world import World

Fingerprint = object  # compared by identity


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
        self._spaces = [names.bindings for names in spaces]
        fields = defaultdict[str, list[Binding]](list)
        for word, bindings in (one for names in world.fields.values() for one in names.bindings.items()):
            fields[word] += bindings
        self._spaces.append(fields)
        self._grades = {key(grade.name): object() for grade in program.grades}  # only words are given to one
        state = (program.current_turn, program.active, program.active_seat, program.current_phase)
        built_in = (*program.kinds[:7], *state, program.result, program.allies, *program.moments.values())
        seats = program.seats and (self.of(program.seats.kind), len(program.side.instances))
        self.of_the_language = fingerprint(*map(self.of, built_in), seats, program.points_type)

    def __missing__(self, word: str) -> Fingerprint:
        world, main = self.world, self.world.program.main
        meanings = [
            (space, self.of(symbol), self._of[module], hidden)
            for space, bindings in enumerate(self._spaces)
            if word in bindings
            for symbol, module, hidden in bindings[word]
            if module is not main
        ]
        phase = self.of(world.phases[word]) if word in world.phases else None
        found = self[word] = fingerprint(phase, word in world.hook_names, self._grades.get(word), *meanings)
        return found

    def of(self, thing: s.Symbol | Module | Type | None) -> Fingerprint:
        if (found := self._of.get(thing)) or thing is None:
            return found
        if type(thing) is Type:
            found = fingerprint(thing.shape, thing.base if thing.kind is None else self.of(thing.kind))
            return self._of.setdefault(thing, found)
        assert isinstance(thing, s.Symbol)
        facts, parts = self._described(thing)
        found = fingerprint(
            type(thing).__name__, thing.name, thing.span is None, self._of[thing.module], *facts
        )
        if found in self.parts:  # two alike must not be taken for each other
            found = object()
        self._of[thing], self.parts[found] = found, (thing, *parts)
        self._unlisted.append(found)
        if type(thing) is s.Kind and thing.creation:
            self.of(thing.creation.in_play)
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

    def _described(self, symbol: s.Symbol) -> tuple[tuple[Hashable, ...], tuple[Any, ...]]:
        """What its name leaves open, and its parts. An override may well be the same as its original."""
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
                owner = entry.owner if (entry := self.world.declarations.get(symbol)) else None
                traits = (symbol.role, symbol.mutable, symbol.quiet, of(owner))
                return (of(symbol.type), *traits, *map(of, symbol.index)), ()
            case s.Instance():
                return (of(symbol.kind), symbol.number, symbol.on_map, symbol.kind in self.world.written), ()
            case s.Kind():
                is_listed = symbol.is_enum and symbol.span
                members = [(one.name, self._of[one.module]) for one in symbol.instances] if is_listed else []
                has = ("attributes" in symbol.fields, bool(symbol.spares), bool(symbol.face_down))
                return (symbol.plural, symbol.is_enum, symbol.is_counted, *has, *members), ()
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
                return (of(symbol.kind), symbol.members, symbol.is_region), ()
            case s.Table():
                return (of(symbol.type), symbol.style, symbol in self.world.broken), ()
            case s.Die():
                return (of(symbol.type), symbol.faces), ()
        return (object(),), ()

    def _typed(self, names: tuple[Local, ...]) -> list[Hashable]:
        return [(one.name, self._of.get(one.type) or self.of(one.type)) for one in names]


def _of_module(module: Module) -> Fingerprint:
    seen = frozenset([(one.file.name, one.prefix) for one in module.sees])
    return fingerprint(module.file.name, module.prefix, module.is_ruleset, seen)
