"""The module for the entries of one Python file. It is the same for every game, whose memory it shares."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from scn_runtime.dice import Dice
from scn_runtime.rules import Rules

from ..guest_manifest import GuestManifest, Layout, Shape, Signature, reference
from ..memory import ADDRESSES
from ..subset import Body, Library
from .primitives import is_lasting, translating
from .program import Program
from .signatures import declared
from .sources import source_of
from .types import Sort, Type, type_of


def _shape(type: Type) -> Shape:
    return [str(type.sort), [_shape(one) for one in type.parts], [reference(one) for one in type.kinds]]


def _signature(parameters: tuple[Type, ...], result: Type) -> Signature:
    return Signature(parameters=list(map(_shape, parameters)), result=_shape(result))


def _classes_in(type: Type) -> Iterator[type]:
    yield from type.kinds if type.sort == Sort.OBJECT else ()
    for part in type.parts:
        yield from _classes_in(part)


def _admit(program: Program, given: list[Type], own: list[type]) -> None:
    """The classes of the objects that the host may hand in, with their subclasses in the file itself."""
    waiting = [type_of(Rules), *given, *(one.result for _, one in program.hosted_functions.values())]
    met: set[type] = set()
    while waiting:
        for kind in [one for one in _classes_in(waiting.pop()) if one not in met]:
            for one in (kind, *(one for one in own if issubclass(one, kind))):
                met.add(one)
                program.number(one)
                waiting += (field.type for field in program.fields_of(one))


@translating(is_guest=True)
def guest(file: str) -> tuple[str, GuestManifest]:
    """`file` is the name by which it is imported."""
    members = [one for one in vars(import_module(file)).values() if getattr(one, "__module__", "") == file]
    own = [one for one in members if isinstance(one, type)]
    functions: list[Any] = [*members, *(one for kind in own for one in vars(kind).values())]
    entries = [inspect.unwrap(one) for one in functions if hasattr(one, "is_entry")]
    library = Library(ADDRESSES, guest=file)
    program, texts = library.typed, []
    program.field(Dice, "state")  # the library reads it too
    for function in entries:
        body, count = Body(library), len(source_of(function).parameters)
        code, gives = program.called(
            body, function, [body.call("given", f"(i64.const {at})") for at in range(count)]
        )
        code = body.call("give", code) if gives else code
        texts.append(
            body.function(f'(export "{function.__qualname__}")', code + body.call("put_away"), False)
        )
    body = Body(library)
    texts.append(body.function('(export "index")', body.call("index_given"), False))
    signatures = {one.__qualname__: declared(source_of(one)) for one in entries}
    known = None
    while known != (known := (len(program.classes), sum(map(len, program.layouts.values())))):
        program.translate()
        _admit(program, [one for signature in signatures.values() for one in signature.parameters], own)
    code = library.text(texts)
    constants = sorted(set(re.findall(r"\(i64\.const @(\w+)\)", code)))
    imports = [
        '(import "game" "memory" (memory 1)) (import "scn" "host" (func $host))',
        *(f'(import "game" "{name[3:]}" (func ${name}))' for name in library.imported),
        *(f'(import "constants" "{name}" (global ${name} i64))' for name in constants),
    ]
    manifest = GuestManifest(
        entries={name: _signature(one.parameters, one.result) for name, one in signatures.items()},
        hosted=[
            (number, reference(source.function), _signature(one.parameters, one.result))
            for number, (source, one) in program.hosted_functions.items()
        ],
        classes=[
            Layout(
                kind=reference(kind),
                size=program.size(kind),
                is_lasting=is_lasting(kind),
                fields=[(one.name, one.offset, _shape(one.type)) for one in program.fields_of(kind)],
            )
            for kind in program.classes
        ],
    )
    code = re.sub(r"\(i64\.const @(\w+)\)", r"(global.get $\1)", code)
    return "\n".join(["(module", *imports, code, ")"]), manifest
