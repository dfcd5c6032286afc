"""Typed nodes with holes in place of their symbols, so that another program can have them as its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache, partial
from numbers import Rational
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from ..diagnostics import Span
from ..program import symbols as s
from ..program.nodes import Const, Local
from ..program.types import ERROR, Type

Hole = tuple[Any, int]  # the name of some fillings, and which of them
_Step = tuple[int, Callable[[Any], Any], Callable[[list[Any]], Any]]  # a register, its maker and its parts
_ATOMS = (Span, str, Rational, Enum, type(None))
_SEQUENCES = (tuple, list)
_RECORDS: dict[type, Callable[[Any], tuple[Any, ...]]] = {
    sort: attrgetter(*sort.__dataclass_fields__) for sort in (Local, s.Site, s.Hook)
}


class NotPortable(Exception):
    """It holds something that is this program's alone, and is no hole."""


class Template(NamedTuple):
    """A straight list of steps, which is several times as quick as walking the nodes to copy them."""

    registers: list[Any]  # with all that holds no symbol, which every copy shares
    holes: list[tuple[int, Any, int]]  # a register, and its Hole
    steps: list[_Step]  # the last makes the whole

    def filled(self, fillings: Mapping[Any, Sequence[Any]]) -> Any:
        """Raises KeyError if it has a hole that they do not fill."""
        registers = self.registers.copy()
        for at, name, part in self.holes:
            registers[at] = fillings[name][part]
        for at, make, parts in self.steps:
            registers[at] = make(parts(registers))
        return registers[-1]


@cache
def _maker(sort: type) -> Callable[[Any], Any]:
    if sort in _RECORDS:
        return lambda parts: sort(*parts)
    return sort if sort in (tuple, list) else partial(tuple.__new__, sort)


def template_of(whole: list[Any], holes: Mapping[int, Hole], more_holes: Mapping[int, Hole]) -> Template:
    """Holes are found by the ids of what is in them. One object in the original is one in each copy."""
    made = Template([], [], [])
    registers, steps = made.registers, made.steps
    places: dict[object, int] = {}
    varying: set[int] = set()

    def kept(thing: Any) -> int:
        registers.append(thing)
        return len(registers) - 1

    def place(thing: Any) -> int:
        sort: type = type(thing)
        identity = thing if sort is Type else id(thing)
        if (at := places.get(identity)) is None:
            at = places[identity] = kept(thing) if _is_atom(sort) else first_place(thing, sort)
        return at

    def first_place(thing: Any, sort: type) -> int:
        if hole := holes.get(id(thing)) or more_holes.get(id(thing)):
            varying.add(at := kept(None))
            made.holes.append((at, *hole))
            return at
        if sort is Const and id(thing.value) not in more_holes:
            parts = [place(thing.type), kept(thing.value), place(())]
        elif sort in _RECORDS:
            parts = list(map(place, _RECORDS[sort](thing)))
        elif isinstance(thing, _SEQUENCES) and sort is not s.Clause and thing != ERROR:
            parts = list(map(place, thing))
        elif sort is s.Die and thing.span is None:
            return kept(thing)
        else:
            raise NotPortable
        if isinstance(thing, tuple) and varying.isdisjoint(parts):
            return kept(thing)
        varying.add(at := kept(None))
        some = parts if len(parts) > 1 else [slice(parts[0], parts[0] + 1) if parts else slice(0)]
        steps.append((at, _maker(sort), itemgetter(*some)))
        return at

    place(whole)
    return made


@cache
def _is_atom(sort: type) -> bool:
    return issubclass(sort, _ATOMS)
