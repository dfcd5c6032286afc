"""What a host must know of a module of compiled entries. It is plain data, so that it can be kept as JSON."""

from __future__ import annotations

from functools import reduce
from importlib import import_module
from typing import Any, TypedDict

Shape = list[Any]  # of a type: its sort, the shapes of its parts, and references to its classes


class Signature(TypedDict):
    parameters: list[Shape]
    result: Shape


class Layout(TypedDict):
    """Of the objects of a class. The first word of each is the class's place in the manifest."""

    kind: str
    size: int
    is_lasting: bool
    fields: list[tuple[str, int, Shape]]  # each with its offset


class GuestManifest(TypedDict):
    entries: dict[str, Signature]
    hosted: list[tuple[int, str, Signature]]  # each function's number and reference
    classes: list[Layout]


def reference(thing: Any) -> str:
    return f"{thing.__module__}:{thing.__qualname__}"


def referred_to(text: str) -> Any:
    module, _, name = text.partition(":")
    return reduce(getattr, name.split("."), import_module(module))
