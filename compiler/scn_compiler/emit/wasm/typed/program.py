"""All the typed code of one module: its functions, its classes, and what it asks of the host."""

from __future__ import annotations

import ast
import re
from collections.abc import Hashable
from typing import Any
from zlib import crc32

from ..memory import ADDRESSES
from ..subset import Body, Library, const
from . import types as t
from .calls import function_call
from .classes import Field, declaration, family_of, member
from .primitives import cached_by_table, primitive, translating
from .signatures import Signature, declared, parameter_type
from .sources import Outside, Source, source_of
from .statements import Translation
from .types import Sort, Type
from .values import Value


@cached_by_table
def _field_type(kind: type, name: str) -> Type:
    found = declaration(kind, name)
    if found is None:
        raise Outside(f"`{kind.__name__}` has no field `{name}`")
    if found.source is None or found.value is None:
        return t.type_of(t.evaluated(found.annotation, t.names_of(found.owner)))
    library = Library(ADDRESSES, guest="scratch")  # only the type is wanted of this translation
    scope = Translation(library.typed, Body(library), found.source, {})
    try:
        for one in ast.walk(found.value):
            if isinstance(one, ast.Name) and one.id in found.source.parameters:
                scope.declare(one.id, parameter_type(found.source, one.id))
        return scope.expression(found.value).type
    except Outside as error:
        raise Outside(f"the field `{kind.__name__}.{name}` needs an annotation ({error})") from None


class Program:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.classes: dict[type, int] = {}  # those that there can be objects of, with their numbers
        self.layouts: dict[type, dict[tuple[type, str], Field]] = {}  # by family
        self.hosted_functions: dict[int, tuple[Source, Signature]] = {}
        self._fields: dict[tuple[type, str], Field | None] = {}
        self._names: dict[Hashable, str] = {}
        self._waiting: list[tuple[str, Source, Signature, t.Bindings]] = []
        self._dispatchers: dict[str, tuple[type, str, Signature]] = {}
        self._class_tests: dict[str, type] = {}
        self._texts: list[str] = []
        self._dispatches: list[str] = []

    def _name(self, key: Hashable, label: str) -> tuple[str, bool]:
        """And whether it is new."""
        is_new = key not in self._names
        return self._names.setdefault(key, f"${label}.{len(self._names)}"), is_new

    def instance(self, source: Source, signature: Signature, bindings: t.Bindings) -> str:
        name, is_new = self._name((source, signature), source.name)
        if is_new:
            self._waiting.append((name, source, signature, bindings))
        return name

    def dispatcher(self, kind: type, method: str, signature: Signature) -> str:
        name, _ = self._name((kind, method), f"{kind.__name__}.{method}")
        self._dispatchers[name] = kind, method, signature
        return name

    def class_test(self, kind: type) -> str:
        name, _ = self._name(kind, f"is_{kind.__name__}")
        self._class_tests[name] = kind
        return name

    def variable(self, key: str) -> str:
        name, is_new = self._name(key, "constant")
        if is_new:
            self._texts.append(f"(global {name} (mut i64) (i64.const 0))")
        return name

    def hosted(self, source: Source, signature: Signature) -> int:
        """Its number, which is below every Service's, and unlike that of any other module's function."""
        if not self.library.guest:
            raise Outside(f"`{source.name}` is hosted, so only an entry can reach it")
        number = -1 - crc32(f"{self.library.guest} {source.function.__module__} {source.name}".encode())
        self.hosted_functions[number] = source, signature
        return number

    def field_type(self, kind: type, name: str) -> Type:
        return _field_type(kind, name)

    def field(self, kind: type, name: str) -> Field | None:
        """It gets its place when it is first used, so an object has only the fields that are."""
        if (kind, name) not in self._fields:
            found, field = declaration(kind, name), None
            if found:
                type, layout = (
                    self.field_type(found.owner, name),
                    self.layouts.setdefault(family_of(kind), {}),
                )
                field = layout.setdefault(
                    (found.owner, name), Field(found.owner, name, 8 * len(layout) + 8, type)
                )
            self._fields[kind, name] = field
        return self._fields[kind, name]

    def fields_of(self, kind: type) -> list[Field]:
        return [one for one in self.layouts.get(family_of(kind), {}).values() if issubclass(kind, one.owner)]

    def number(self, kind: type) -> int:
        return self.classes.setdefault(kind, len(self.classes))

    def heading(self, kind: type) -> tuple[str, str]:
        """The number of a class, and the size of an object, which is known only at the end."""
        return const(self.number(kind)), f"(i64.const #{self.number(kind)}#)"

    def size(self, kind: type) -> int:
        return 8 * len(self.layouts.get(family_of(kind), ())) + 8

    def called(self, body: Body, function: Any, words: list[str]) -> tuple[str, bool]:
        """For the word level: the code of a call, and whether it gives a word. A sequence is a tuple."""
        with translating(bool(self.library.guest)):
            source = source_of(function)
            scope = Translation(self, body, source, {})
            types = [
                t.bound(Type(Sort.TUPLE, one.parts) if one.sort == Sort.SEQUENCE else one, {})
                for one in declared(source).parameters
            ]
            given = [Value(*pair) for pair in zip(words, types, strict=False)]
            stand_in = primitive(source.owner, source.node.name) if source.owner else None
            scope.within = ()
            result = scope.word(function_call(scope, function, given, stand_in=stand_in))
        return (result.code, True) if result.type != t.NONE else (f"(drop {result.code})", False)

    def _function(self, name: str, source: Source, signature: Signature, bindings: t.Bindings) -> str:
        body = Body(self.library)
        scope = Translation(self, body, source, bindings)
        scope.result, scope.spreads = signature.result, signature.spreads
        for parameter, type in zip(source.parameters, signature.parameters, strict=True):
            scope.declare(parameter, type, body.parameter())
        return body.function(
            name, scope.block(source.body) + "(unreachable)" * bool(signature.width), signature.width
        )

    def _is_one_of(self, kinds: list[type]) -> str:
        number = "(i64.load (i32.wrap_i64 (local.get 0)))"
        return "(i32.const 0)" + "".join(
            f"(i32.or (i64.eq {number} {const(self.classes[one])}))" for one in kinds
        )

    def _dispatch(self, name: str, kind: type, method: str, signature: Signature) -> str:
        body, code = Body(self.library), ""
        words = " ".join(f"(local.get {body.parameter()})" for _ in signature.parameters)
        for one in [one for one in self.classes if issubclass(one, kind)]:
            found = member(one, method)
            source = source_of(getattr(found, "fget", found))
            own = signature._replace(parameters=(t.type_of(source.owner), *signature.parameters[1:]))
            call = f"(call {self.instance(source, own, {})} {words})"
            code += f"(if {self._is_one_of([one])} (then (return {call})))"
        return body.function(name, code + "(unreachable)", signature.width)

    def translate(self) -> None:
        """All that has been called so far. A class that is met on the way may add to any dispatcher."""
        with translating(bool(self.library.guest)):
            while True:
                while self._waiting:
                    self._texts.append(self._function(*self._waiting.pop()))
                self._dispatches = [self._dispatch(name, *about) for name, about in self._dispatchers.items()]
                if not self._waiting:
                    return

    def completed(self, others: list[str]) -> str:
        """Those functions with its own, once all has been translated."""
        texts = [*others, *self._texts, *self._dispatches]
        for name, kind in self._class_tests.items():
            test = self._is_one_of([one for one in self.classes if issubclass(one, kind)])
            unless_none = "(if (i64.le_s (local.get 0) (i64.const 0)) (then (return (i64.const 0))))"
            texts.append(f"(func {name} (param i64) (result i64) {unless_none} (i64.extend_i32_u {test}))")
        sizes = [str(self.size(kind)) for kind in self.classes]
        return re.sub(r"#(\d+)#", lambda found: sizes[int(found[1])], "\n".join(texts))
