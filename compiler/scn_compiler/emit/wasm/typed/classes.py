"""The fields of classes: their types, and where they lie in an object."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Iterator
from functools import cache, cached_property
from types import MemberDescriptorType
from typing import Any, Generic, NamedTuple

from .primitives import is_constant
from .sources import Source, source_of
from .types import Type

_ROOTS = (object, tuple, ABC, Generic)


class Declaration(NamedTuple):
    """Of a field. It has an annotation, or else `__init__` gives it a value."""

    owner: type
    annotation: Any
    source: Source | None = None
    value: ast.expr | None = None


class Field(NamedTuple):
    owner: type
    name: str
    offset: int
    type: Type


def family_of(kind: type) -> type:
    """Classes with one root share one layout. Its first word tells them apart."""
    return [one for one in kind.__mro__ if one not in _ROOTS][-1]


def member(kind: type, name: str) -> Any:
    """As it is written in the class."""
    return next((vars(one)[name] for one in kind.__mro__ if name in vars(one)), None)


def is_overridden(kind: type, name: str) -> bool:
    below: list[type] = kind.__subclasses__()
    return any(name in vars(one) or is_overridden(one, name) for one in below)


def _assignments(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        yield from zip(target.elts, value.elts, strict=True)
    else:
        yield target, value


@cache
def _assigning(source: Source) -> list[ast.Assign | ast.AnnAssign]:
    steps = (one for one in ast.walk(source.node) if isinstance(one, ast.Assign | ast.AnnAssign))
    return sorted(steps, key=lambda step: step.lineno)


def _is_own(target: ast.expr, name: str) -> bool:
    return isinstance(target, ast.Attribute) and target.attr == name and ast.unparse(target.value) == "self"


def _declared_in(kind: type, name: str) -> Declaration | None:
    own = vars(kind).get(name)
    if isinstance(own, cached_property) or (isinstance(own, property) and is_constant(kind)):
        getter: Any = own.func if isinstance(own, cached_property) else own.fget
        return Declaration(kind, getter.__annotations__["return"])
    if name in vars(kind).get("__annotations__", {}):
        return Declaration(kind, kind.__annotations__[name])
    is_written = "__init__" in vars(kind) and "__dataclass_fields__" not in vars(kind)
    if not is_written or not (own is None or isinstance(own, MemberDescriptorType)):
        return None
    source = source_of(vars(kind)["__init__"])
    for step in _assigning(source):
        if isinstance(step, ast.AnnAssign):
            if _is_own(step.target, name):
                return Declaration(kind, ast.unparse(step.annotation))
            continue
        for target, value in (pair for one in step.targets for pair in _assignments(one, step.value)):
            if _is_own(target, name):
                return Declaration(kind, None, source, value)
    return None


def declaration(kind: type, name: str) -> Declaration | None:
    """The first, from the root down."""
    found = (_declared_in(one, name) for one in reversed(kind.__mro__) if one not in _ROOTS)
    return next(filter(None, found), None)
