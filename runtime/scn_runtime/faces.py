"""What a `Flow` keeps of face-down pieces, so that the story can name them by their backs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cache
from typing import Any, TypeVar

from .audiences import EVERYONE, REFEREE, SPECTATOR, Audience, viewer_bit
from .disguises import disguised, pieces_in
from .labels import CellNumber
from .rules import Data, Kind, Rules, Variable
from .stand_ins import Backs

T = TypeVar("T")
Seen = Mapping[int, Sequence[Audience]]  # of each secret variable, by its number


class Faces:
    def __init__(self, rules: Rules, data: Data) -> None:
        self._rules = rules
        self._numbers = {variable: number for number, variable in enumerate(rules.variables)}
        self.kinds: dict[int, Kind] = {}  # by the number of each one's identity
        self._guards: dict[Variable, list[tuple[int, int]]] = {}  # which index, and the identity
        self._backs: dict[Variable, tuple[Any, ...]] = {}
        for kind in rules.face_down.values():
            assert kind.face_down is not None
            identity = self._numbers[kind.face_down.identity]
            self.kinds[identity] = kind
            for one in kind.face_down.secret:
                own = [(at, identity) for at, name in enumerate(one.index) if name == kind.name]
                self._guards.setdefault(one, []).extend(own)
            for one in (*kind.face_down.shown, *filter(None, [kind.in_play])):
                self._backs[one] = tuple(one.read(data, at) for at in range(len(one.initial)))

    def copy(self) -> Faces:
        other = copy(self)
        other._backs = self._backs.copy()
        return other

    def note(self, data: Data, variable: Variable, at: int) -> None:
        """It has been assigned."""
        if old := self._backs.get(variable):
            self._backs[variable] = (*old[:at], variable.read(data, at), *old[at + 1 :])

    def guards(self, variable: Variable, at: int) -> Iterator[CellNumber]:
        """The identity of each piece on whose face it is."""
        for place, identity in self._guards.get(variable, ()):
            yield identity, self._rules.index_of(variable, at)[place]

    def _read(self, variable: Variable, at: int) -> Any:
        return self._backs[variable][at]

    def in_order(self, variable: Variable, changes: list[tuple[int, T]]) -> list[tuple[int, T]]:
        """By the backs of the pieces that they are about, if they are about any."""
        kind = self._rules.face_down.get(variable.index[0]) if len(changes) > 1 else None
        if kind is None:
            return changes
        backs = Backs(kind, self._read, lambda *_: True)
        return sorted(changes, key=lambda one: backs.look(self._rules.index_of(variable, one[0])[0]))

    def guises(self, thing: T, audience: Audience, seen: Seen) -> list[tuple[T, Audience]]:
        rules, whole = self._rules, EVERYONE
        for kind, piece in pieces_in(rules, thing):
            assert kind.face_down is not None
            if piece < len(kind.listed):
                whole &= seen[self._numbers[kind.face_down.identity]][piece]
        if not audience & ~whole & ~REFEREE:
            return [(thing, audience)]
        guises = {thing: audience & (whole | REFEREE)}
        for viewer in (SPECTATOR, *map(viewer_bit, range(len(rules.actors)))):
            if audience & viewer & ~whole:

                def backs_of(kind: Kind, viewer: Audience = viewer) -> Backs:
                    return Backs(kind, self._read, lambda one, at: seen[self._numbers[one]][at] & viewer)

                guise = disguised(rules, thing, cache(backs_of))
                guises[guise] = guises.get(guise, 0) | viewer
        return list(guises.items())
