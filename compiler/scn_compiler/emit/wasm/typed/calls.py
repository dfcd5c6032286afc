"""Calls of functions, methods and classes that are written in Python, and the reading of attributes."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from scn_runtime.subset import HOSTED

from .. import subset
from ..subset import const
from . import types as t
from .classes import is_overridden, member
from .constants import constant
from .iteration import each_of, gathered
from .primitives import primitive, stand_in_for
from .scope import Consumer, Scope
from .signatures import Signature, declared, specialised
from .sources import Outside, Source, source_of
from .types import Sort, Type
from .values import NONE, Value, after

_DEEPEST_INLINED = 4


def _arguments(
    scope: Scope,
    node: ast.Call | None,
    first: Sequence[Value],
    types: dict[str, Type],
    defaults: dict[str, Any],
) -> tuple[str, list[Value]]:
    """In the order of the parameters. Those given by name are worked out beforehand, as they are written."""
    names, code = list(types), ""
    found = dict(zip(names, first, strict=False))
    written = [*zip(names[len(first) :], node.args, strict=False)] if node else []
    if node and (
        len(first) + len(node.args) > len(names) or any(one.arg not in types for one in node.keywords)
    ):
        raise Outside("these arguments do not fit the parameters")
    for name, one in [*written, *((str(one.arg), one.value) for one in (node.keywords if node else ()))]:
        found[name] = scope.expression(one, None if types[name].is_generic else types[name])
    if list(found) != [name for name in names if name in found]:
        code, held = scope.all_kept(list(found.values()))
        found = dict(zip(found, held, strict=True))
    if missing := [name for name in names if name not in found and name not in defaults]:
        raise Outside(f"`{missing[0]}` is not given")
    return code, [found.get(name) or constant(scope, defaults[name]) for name in names]


def _given(scope: Scope, code: str, signature: Signature) -> Value:
    """The result of a call."""
    if not signature.spreads:
        return Value(code if signature.width else after(code, NONE), signature.result)
    places = [scope.body.local() for _ in signature.result.parts]
    items = (
        Value(f"(local.get {one})", part) for one, part in zip(places, signature.result.parts, strict=True)
    )
    return Value(
        code + "".join(f"(local.set {one})" for one in reversed(places)), signature.result, tuple(items)
    )


def _written_out(
    scope: Scope,
    source: Source,
    words: list[str],
    signature: Signature,
    bindings: t.Bindings,
    to: Consumer | None,
) -> str:
    if source in scope.within:
        raise Outside(f"the generator `{source.name}` must not call itself")
    inner = type(scope)(scope.program, scope.body, source, bindings)
    inner.within, inner.exit, inner.consumer = (*scope.within, source), scope.body.label(), to
    inner.result, inner.spreads = signature.result, signature.spreads
    places = [inner.declare(*pair).name for pair in zip(source.parameters, signature.parameters, strict=True)]
    code = "".join(f"(local.set {place} {word})" for place, word in zip(places, words, strict=True))
    width = 0 if to else signature.width
    code += inner.block(source.body) + "(unreachable)" * bool(width)
    return f"(block {inner.exit} (result{' i64' * width}) {code})"


def _as_list(scope: Scope, value: Value) -> Value:
    is_list = value.type.sort == Sort.LIST
    return value if is_list else gathered(scope, lambda add: each_of(scope, value, add))


def function_call(
    scope: Scope,
    function: Any,
    first: Sequence[Value],
    node: ast.Call | None = None,
    consumer: Consumer | None = None,
    stand_in: Any = None,
    is_virtual: bool = False,
) -> Value:
    """With a consumer, the code is a loop over the items of the result."""
    source = source_of(function)
    types = dict(zip(source.parameters, declared(source).parameters, strict=True))
    code, given = _arguments(scope, node, first, types, source.defaults)
    stand_in = stand_in or stand_in_for(source.function)
    if callable(stand_in):
        source, stand_in = source_of(stand_in), None
    if stand_in or source.function in HOSTED:  # each has one form, so a sequence comes as a list
        pairs = zip(given, types.values(), strict=True)
        given = [_as_list(scope, one) if type.sort == Sort.SEQUENCE else one for one, type in pairs]
    signature, bindings = specialised(source, [one.type for one in given])
    words = [scope.code(*pair) for pair in zip(given, signature.parameters, strict=True)]
    if stand_in:
        result = _given(scope, scope.call(stand_in, *words), signature._replace(spreads=False))
    elif source.function in HOSTED:
        asked = [Value(one, t.ANY) for one in (const(scope.program.hosted(source, signature)), *words)]
        result = Value(scope.call("ask_hosted", scope.word(scope.loose(asked)).code), signature.result)
    elif source.is_generator:

        def loop(to: Consumer) -> str:
            return code + _written_out(scope, source, words, signature, bindings, to)

        return Value(loop(consumer), t.NONE) if consumer else gathered(scope, loop, signature.result.parts[0])
    elif is_virtual:
        name = scope.program.dispatcher(given[0].type.kinds[0], source.node.name, signature)
        result = _given(scope, f"(call {name} {' '.join(words)})", signature)
    elif source.is_small and source not in scope.within and len(scope.within) < _DEEPEST_INLINED:
        result = _given(scope, _written_out(scope, source, words, signature, bindings, None), signature)
    else:
        name = scope.program.instance(source, signature, bindings)
        result = _given(scope, f"(call {name} {' '.join(words)})", signature)
    result = result._replace(code=after(code, result.code) if result.items is None else code + result.code)
    return Value(each_of(scope, result, consumer), t.NONE) if consumer else result


def library_call(scope: Scope, function: FunctionType, node: ast.Call, wanted: Type | None) -> Value:
    """Of a function of the word level, which takes any words, and gives whatever is wanted."""
    code = scope.call(function.__name__, *(scope.value(one).code for one in node.args))
    result = {"None": t.NONE, "bool": t.BOOL}.get(function.__annotations__["return"], wanted or t.INT)
    return _given(scope, code, Signature((), result, False))


def is_in_library(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).startswith(f"{subset.__package__}.library.")


def _having(type: Type, name: str) -> Any:
    """The first of its classes that has that attribute."""
    for kind in type.kinds:
        if primitive(kind, name) or member(kind, name) is not None:
            return kind
    if not type.kinds:
        raise Outside(f"`{type}` has no `{name}` in the subset")
    return type.kinds[0]


def method_call(
    scope: Scope, owner: Value, name: str, node: ast.Call | None, consumer: Consumer | None = None
) -> Value:
    """Or the reading of a property."""
    kind = _having(owner.type, name)
    found = member(kind, name)
    if isinstance(found, staticmethod):
        return function_call(scope, found.__func__, [], node, consumer)
    function = found.fget if isinstance(found, property) else found
    if not isinstance(function, FunctionType):
        raise Outside(f"`{owner.type}` has no method `{name}`")
    is_virtual = owner.type.sort == Sort.OBJECT and is_overridden(kind, name)
    return function_call(scope, function, [owner], node, consumer, primitive(kind, name), is_virtual)


def field_address(scope: Scope, owner: Value, name: str) -> tuple[str, Type]:
    field = scope.program.field(owner.type.kinds[0], name) if owner.type.sort == Sort.OBJECT else None
    if field is None:
        raise Outside(f"`{owner.type}` has no field `{name}` that can be assigned")
    return f"offset={field.offset} (i32.wrap_i64 {owner.code})", field.type


def attribute(scope: Scope, owner: Value, name: str) -> Value:
    if name in ("numerator", "denominator") and owner.type in (t.INT, t.NUMBER, t.ANY):
        return Value(scope.call(name, owner.code), t.INT)
    kind, sort = _having(owner.type, name), owner.type.sort
    if sort == Sort.RECORD and name in kind._fields:
        code, items = scope.unpacked(owner, len(kind._fields))
        item = scope.word(items[kind._fields.index(name)])
        return Value(after(code, item.code), item.type)
    owner, found, stand_in = scope.word(owner), member(kind, name), primitive(kind, name)
    if stand_in and not isinstance(found, property):
        return Value(scope.call(stand_in, owner.code), scope.program.field_type(kind, name))
    if sort == Sort.OBJECT and scope.program.field(kind, name):
        address, type = field_address(scope, owner, name)
        return Value(f"(i64.load {address})", type)
    if isinstance(found, property):
        return method_call(scope, owner, name, None)
    if not isinstance(found, int | float | tuple) or is_overridden(kind, name):
        raise Outside(f"`{owner.type}` has no `{name}` in the subset")
    return constant(scope, found)


def _fields_given(scope: Scope, kind: Any, node: ast.Call) -> tuple[str, dict[str, Value]]:
    """For a NamedTuple or a dataclass."""
    if issubclass(kind, tuple):
        names, defaults = list(kind._fields), kind._field_defaults
    else:
        fields = dataclasses.fields(kind)
        names = [one.name for one in fields]
        defaults = {one.name: one.default for one in fields if one.default is not dataclasses.MISSING}
    types = {name: scope.program.field_type(kind, name) for name in names}
    code, given = _arguments(scope, node, [], types, defaults)
    return code, {name: scope.converted(one, types[name]) for name, one in zip(names, given, strict=True)}


def construction(scope: Scope, kind: type, node: ast.Call) -> Value:
    type = t.type_of(kind)
    if type.sort == Sort.RECORD:
        code, given = _fields_given(scope, kind, node)
        made = scope.loose(list(given.values()), type)
        return made._replace(code=code + made.code)
    if stand_in := primitive(kind, "__new__"):
        code, given = _fields_given(scope, kind, node)
        return Value(
            after(code, scope.call(stand_in, *(scope.word(one).code for one in given.values()))), type
        )
    if type.sort != Sort.OBJECT:
        raise Outside(f"compiled code cannot make a `{kind.__name__}`")
    code, made = scope.kept(Value(scope.call("object_new", *scope.program.heading(kind)), type))
    if dataclasses.is_dataclass(kind):
        first, given = _fields_given(scope, kind, node)
        code += first
        for name, one in given.items():
            code += f"(i64.store {field_address(scope, made, name)[0]} {scope.word(one).code})"
    elif isinstance(start := member(kind, "__init__"), FunctionType):
        code += f"(drop {function_call(scope, start, [made], node).code})"
    return Value(after(code, made.code), type)


def replaced(scope: Scope, record: Value, node: ast.Call) -> Value:
    """A NamedTuple's `_replace`."""
    names = record.type.kinds[0]._fields
    code, old = scope.unpacked(record, len(names))
    items = dict(zip(names, old, strict=True))
    items |= {one.arg: scope.value(one.value, items[one.arg].type) for one in node.keywords}
    made = scope.loose(list(items.values()), record.type)
    return made._replace(code=code + made.code)
