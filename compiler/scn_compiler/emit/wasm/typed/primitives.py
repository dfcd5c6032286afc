"""The parts of the runtime that are not translated, since a function of the library stands for each."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from scn_runtime.rules import Action, Phase, Rules, Seats, Step
from scn_runtime.subset import LASTING

from . import engine_primitives, guess_primitives, rule_primitives

_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")
_RULES = (Rules, Action, Step, Phase, Seats)


class Table(NamedTuple):
    # From a function, or a class and one of its attributes, to what stands for it: the name of a function of
    # the library, or a typed function with the same parameters. `name()` is a call of the field `name`.
    primitives: dict[Hashable, Any]
    opaque: tuple[type, ...]  # besides those that have an `__instancecheck__`


# A game's own module knows its rules as words, and a guest as the objects that the host has copied in.
_TABLES = {
    False: Table({**engine_primitives.VALUES, **rule_primitives.PRIMITIVES}, rule_primitives.OPAQUE),
    True: Table(
        {**engine_primitives.VALUES, **engine_primitives.PRIMITIVES, **guess_primitives.PRIMITIVES},
        (*engine_primitives.OPAQUE,),
    ),
}
_IS_GUEST = ContextVar[bool]("is_guest")


@contextmanager
def translating(is_guest: bool) -> Iterator[None]:
    """What an annotation means depends on the table, so that holds for a whole translation."""
    token = _IS_GUEST.set(is_guest)
    try:
        yield
    finally:
        _IS_GUEST.reset(token)


def cached_by_table(function: Callable[_Given, _Result]) -> Callable[_Given, _Result]:
    caches: dict[bool, Any] = {is_guest: cache(function) for is_guest in _TABLES}
    return wraps(function)(lambda *given: caches[_IS_GUEST.get()](*given))  # type: ignore[return-value]


def stand_in_for(function: Hashable) -> Any:
    return _TABLES[_IS_GUEST.get()].primitives.get(function)


def primitive(kind: type, attribute: str) -> Any:
    return next(filter(None, (stand_in_for((one, attribute)) for one in kind.__mro__)), None)


def is_opaque(kind: type) -> bool:
    return issubclass(kind, _TABLES[_IS_GUEST.get()].opaque) or bool(primitive(kind, "__instancecheck__"))


def is_lasting(kind: type) -> bool:
    return kind in _RULES or not LASTING.isdisjoint(kind.__mro__)


def is_constant(kind: type) -> bool:
    """Whether the host may work out its properties, once and for all."""
    return kind in _RULES and _IS_GUEST.get()
