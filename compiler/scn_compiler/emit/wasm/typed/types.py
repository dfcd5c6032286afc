"""What the translator knows of a value. Each is held in one word, and any may be none."""

from __future__ import annotations

import sys
from collections import abc
from enum import StrEnum, auto
from fractions import Fraction
from functools import reduce
from types import NoneType, UnionType
from typing import Any, ForwardRef, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from .primitives import cached_by_table, is_lasting, is_opaque
from .sources import Outside


class Sort(StrEnum):
    INT = auto()
    BOOL = auto()
    FLOAT = auto()  # its bits
    NUMBER = auto()  # whole, or a fraction
    NONE = auto()
    ANY = auto()  # a value that a rule could hold
    TEXT = auto()
    TUPLE = auto()  # of any length
    RECORD = auto()  # a tuple of a fixed length, or a NamedTuple
    LIST = auto()
    SET = auto()
    DICT = auto()
    OBJECT = auto()
    OPAQUE = auto()  # of one of some classes, which only primitives can look into
    CALLABLE = auto()
    SEQUENCE = auto()  # these two stand for whatever a function is given
    VARIABLE = auto()


class Type(NamedTuple):
    sort: Sort
    parts: tuple[Type, ...] = ()
    kinds: tuple[Any, ...] = ()  # its classes, or its TypeVar

    def __str__(self) -> str:
        name = " | ".join(kind.__name__ for kind in self.kinds)
        return name or self.sort + (f"[{', '.join(map(str, self.parts))}]" if self.parts else "")

    @property
    def is_generic(self) -> bool:
        return self.sort in (Sort.SEQUENCE, Sort.VARIABLE) or any(part.is_generic for part in self.parts)


INT, BOOL, FLOAT, NUMBER, NONE, ANY, TEXT = map(Type, list(Sort)[:7])
Bindings = dict[Any, Type]

_PLAIN: dict[Any, Type] = {int: INT, bool: BOOL, float: FLOAT, str: TEXT, None: NONE, NoneType: NONE}
_PLAIN |= dict.fromkeys((Any, object, abc.Hashable), ANY)
_CONTAINERS: dict[Any, Sort] = {list: Sort.LIST, set: Sort.SET, dict: Sort.DICT}
_CONTAINERS |= dict.fromkeys((abc.Sequence, abc.Iterable, abc.Iterator, abc.Collection), Sort.SEQUENCE)
_NUMBERS = [BOOL, INT, ANY, NUMBER, FLOAT]  # each can hold those before it
_TUPLES = (Sort.TUPLE, Sort.RECORD)
POINTERS = (Sort.LIST, Sort.SET, Sort.DICT, Sort.OBJECT)


def list_of(item: Type) -> Type:
    return Type(Sort.LIST, (item,))


def evaluated(annotation: Any, names: dict[str, Any]) -> Any:
    while isinstance(annotation, str | ForwardRef):
        try:
            annotation = eval(
                annotation if isinstance(annotation, str) else annotation.__forward_arg__, names
            )
        except NameError as error:
            raise Outside(f"an annotation cannot be worked out: {error}") from None
    return annotation


def names_of(kind: type) -> dict[str, Any]:
    return vars(sys.modules[kind.__module__])


def type_of(annotation: Any) -> Type:
    origin, given = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        parts = [type_of(one) for one in given]
        return ANY if set(parts) == {BOOL, NONE} else reduce(joined, parts)
    if origin is Literal:
        return type_of(type(given[0]))
    if origin is abc.Callable:
        return Type(Sort.CALLABLE, (type_of(given[-1]),))
    if origin is tuple:
        is_open = given[-1:] == (...,)
        return Type(
            Sort.TUPLE if is_open else Sort.RECORD, tuple(map(type_of, given[: len(given) - is_open]))
        )
    if origin in _CONTAINERS:
        return Type(_CONTAINERS[origin], tuple(map(type_of, given)))
    if isinstance(annotation, TypeVar):
        return Type(Sort.VARIABLE, (), (annotation,))
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    if not isinstance(annotation, type) or annotation.__module__ == "builtins":
        raise Outside(f"the type `{annotation}` is not in the subset")
    return _class(annotation)


@cached_by_table
def _class(kind: type) -> Type:
    if is_opaque(kind):
        return Type(Sort.OPAQUE, (), (kind,))
    if issubclass(kind, Fraction | int):
        return INT if issubclass(kind, int) else NUMBER
    if issubclass(kind, tuple) and not is_lasting(kind):
        fields = (evaluated(one, names_of(kind)) for one in kind.__annotations__.values())
        return Type(Sort.RECORD, tuple(map(type_of, fields)), (kind,))
    return Type(Sort.OBJECT, (), (kind,))


def is_value(type: Type) -> bool:
    """Whether `Any` can hold it."""
    return type.sort not in (*POINTERS, Sort.FLOAT) and all(map(is_value, type.parts))


def joined(a: Type, b: Type) -> Type:
    """What can hold either."""
    if a == b or NONE in (a, b):
        other = b if a == NONE else a
        return ANY if other == BOOL and a != b else other
    if a in _NUMBERS and b in _NUMBERS:
        return max(a, b, key=_NUMBERS.index)
    if a.sort == b.sort == Sort.OPAQUE:
        return Type(Sort.OPAQUE, (), tuple(dict.fromkeys(a.kinds + b.kinds)))
    if a.sort == b.sort == Sort.OBJECT:
        return type_of(next(kind for kind in a.kinds[0].__mro__ if issubclass(b.kinds[0], kind)))
    if a.sort == b.sort and len(a.parts) == len(b.parts) and a.kinds == b.kinds:
        found = a._replace(parts=tuple(map(joined, a.parts, b.parts)))
    elif a.sort in _TUPLES and b.sort in _TUPLES:
        found = Type(Sort.TUPLE, (reduce(joined, a.parts + b.parts),))
    else:
        found = ANY
    if not (fits(a, found) and fits(b, found)):
        raise Outside(f"no one type holds both `{a}` and `{b}`")
    return found


def fits(given: Type, wanted: Type) -> bool:
    """Whether the same word will do. Classes are left to mypy."""
    if given in (wanted, NONE):
        return True
    if ANY in (given, wanted):
        return is_value(given) and is_value(wanted)
    if given.sort in _TUPLES and wanted.sort in _TUPLES:
        if given.sort == wanted.sort == Sort.RECORD:
            return len(given.parts) == len(wanted.parts) and all(map(fits, given.parts, wanted.parts))
        return all(fits(one, other) for one in given.parts for other in wanted.parts)
    if given in _NUMBERS and wanted in _NUMBERS:
        return FLOAT not in (given, wanted) and wanted != BOOL
    return given.sort == wanted.sort and all(map(fits, given.parts, wanted.parts))


def item_of(type: Type) -> Type:
    """What `for` gives."""
    if type == ANY:
        return ANY
    if type.sort == Sort.RECORD:
        found = reduce(joined, type.parts, type.parts[0] if type.parts else NONE)
        if not all(fits(part, found) for part in type.parts):
            raise Outside(f"the items of `{type}` are not alike")
        return found
    if type.sort not in (Sort.TUPLE, Sort.LIST, Sort.SET, Sort.DICT, Sort.SEQUENCE):
        raise Outside(f"`{type}` has no items")
    return type.parts[0]


def bind(wanted: Type, given: Type, bindings: Bindings) -> None:
    """Finds what each TypeVar stands for."""
    if wanted.sort == Sort.VARIABLE:
        bindings[wanted.kinds[0]] = joined(bindings.get(wanted.kinds[0], given), given)
    elif wanted.sort in (Sort.SEQUENCE, Sort.TUPLE) and given != NONE:
        bind(wanted.parts[0], item_of(given), bindings)
    else:
        for part, other in zip(wanted.parts, given.parts, strict=False):
            bind(part, other, bindings)


def bound(type: Type, bindings: Bindings) -> Type:
    if type.sort == Sort.VARIABLE:
        return bindings.get(type.kinds[0], ANY)
    return type._replace(parts=tuple(bound(part, bindings) for part in type.parts)) if type.parts else type
