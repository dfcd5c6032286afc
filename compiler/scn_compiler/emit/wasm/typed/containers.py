"""Displays, subscripts and methods of lists, tuples, dicts and sets."""

from __future__ import annotations

import ast
from functools import reduce

from ..subset import const
from . import types as t
from .iteration import comprehended, each_lazily, gathered
from .ordering import sort_in_place
from .scope import Consumer, Scope
from .sources import Outside
from .types import Sort, Type
from .values import NONE, Value, after

# The library's function for each method, and what it takes and gives. `K` is an item or a key, `V` a dict's
# value, `I` an int, `S` the container's own type, and `-` nothing. `?` after one lets it be left out as none.
_METHODS = {
    Sort.LIST: {
        "append": "list_append K -", "pop": "list_pop I? K", "insert": "list_insert I K -",
        "index": "list_index K I", "remove": "list_remove K -", "clear": "list_clear -",
        "copy": "list_copy S", "reverse": "list_reverse -",
    },
    Sort.DICT: {
        "get": "dict_get K V? V", "setdefault": "dict_set_default K V V", "clear": "dict_clear -",
        "copy": "dict_copy S", "pop": "dict_pop K V? V",
    },
    Sort.SET: {
        "add": "set_add K -", "discard": "set_discard K -", "remove": "dict_delete K -",
        "clear": "dict_clear -", "copy": "dict_copy S",
    },
    Sort.INT: {"bit_length": "length_in_bits I"},
    Sort.TUPLE: {"index": "tuple_index K I"},
}  # fmt: skip


def wanted_item(wanted: Type | None, sort: Sort) -> Type | None:
    return wanted.parts[0] if wanted and wanted.sort == sort else None


def _spread(scope: Scope, nodes: list[ast.expr], item: Type | None, is_set: bool = False) -> Value:
    def loop(add: Consumer) -> str:
        return "".join(
            scope.each(one.value, add) if isinstance(one, ast.Starred) else add(scope.expression(one, item))
            for one in nodes
        )

    if item is None and nodes:  # a first pass, to find what holds them all
        met: list[Type] = []
        for one in nodes:
            if isinstance(one, ast.Starred):
                scope.each(one.value, lambda value: met.append(value.type) or "")  # type: ignore[func-returns-value]
            else:
                met.append(scope.expression(one).type)
        item = reduce(t.joined, met)
    return gathered(scope, loop, item, is_set)


def as_tuple(scope: Scope, items: Value) -> Value:
    return Value(scope.call("list_sealed", items.code), Type(Sort.TUPLE, items.type.parts))


def _joined_tuple(scope: Scope, nodes: list[ast.expr], item: Type | None) -> Value:
    """With stars. It is built on the stack, so it takes nothing from the arena."""
    given = [
        scope.value(one.value) if isinstance(one, ast.Starred) else scope.value(one, item) for one in nodes
    ]
    stars = [isinstance(one, ast.Starred) for one in nodes]
    parts = [t.item_of(one.type) if is_star else one.type for one, is_star in zip(given, stars, strict=True)]
    item = item or reduce(t.joined, parts)
    code, (*held, mark) = scope.all_kept([*given, Value(scope.call("stack_top"), t.INT)])
    for one, part, is_star in zip(held, parts, stars, strict=True):
        if is_star and (not t.fits(part, item) or one.type.sort in (Sort.SET, Sort.DICT)):
            raise Outside(f"`{one.type}` cannot be spread among `{item}`")
        pushing = "push_list" if one.type.sort == Sort.LIST else "push_all"
        code += scope.call(pushing, one.code) if is_star else scope.call("push", scope.code(one, item))
    return Value(after(code, scope.call("seal", mark.code)), Type(Sort.TUPLE, (item,)))


def _dict(scope: Scope, node: ast.Dict | ast.DictComp, wanted: Type | None) -> Value:
    code, made = scope.kept(Value(scope.call("dict_new"), t.ANY))
    parts: tuple[Type, ...] = wanted.parts if wanted and wanted.sort == Sort.DICT else ()

    def put(inner: Scope, key: ast.expr | None, value: ast.expr) -> str:
        nonlocal parts
        if key is None:
            raise Outside("`**` is not in the subset")
        pair = [inner.value(one, parts[at] if parts else None) for at, one in enumerate((key, value))]
        parts = tuple(one.type for one in pair)
        return scope.call("dict_put", made.code, *(one.code for one in pair))

    if isinstance(node, ast.Dict):
        code += "".join(put(scope, *pair) for pair in zip(node.keys, node.values, strict=True))
    else:
        code += comprehended(scope, node.generators, lambda inner: put(inner, node.key, node.value))
    if not parts:
        raise Outside("the type of these items needs an annotation")
    return Value(after(code, made.code), Type(Sort.DICT, parts))


def display(scope: Scope, node: ast.expr, wanted: Type | None) -> Value:
    is_set = isinstance(node, ast.Set | ast.SetComp)
    item = wanted_item(wanted, Sort.SET if is_set else Sort.LIST)
    match node:
        case ast.Tuple(elts=nodes) if any(isinstance(one, ast.Starred) for one in nodes):
            return _joined_tuple(scope, nodes, wanted_item(wanted, Sort.TUPLE))
        case ast.Tuple(elts=nodes):
            is_told = wanted is not None and wanted.sort == Sort.RECORD and len(wanted.parts) == len(nodes)
            hints = wanted.parts if wanted and is_told else [wanted_item(wanted, Sort.TUPLE)] * len(nodes)
            return scope.loose(list(map(scope.expression, nodes, hints)))
        case ast.List(elts=nodes) | ast.Set(elts=nodes):
            return _spread(scope, nodes, item, is_set)
        case ast.Dict() | ast.DictComp():
            return _dict(scope, node, wanted)
    return gathered(scope, lambda add: each_lazily(scope, node, add, item), item, is_set)


def _slice(scope: Scope, whole: Value, part: ast.Slice) -> Value:
    if part.step:
        raise Outside("a slice with a step is not in the subset")
    ends = [scope.value(one, t.INT).code if one else NONE for one in (part.lower, part.upper)]
    if whole.type.sort == Sort.LIST:
        return Value(scope.call("list_slice", whole.code, *ends), whole.type)
    return Value(scope.call("tuple_slice", whole.code, *ends), Type(Sort.TUPLE, (t.item_of(whole.type),)))


def subscript(scope: Scope, whole: Value, index: ast.expr, known: object) -> Value:
    """`known` is the index, if it is a constant."""
    type = whole.type
    if isinstance(index, ast.Slice):
        return _slice(scope, scope.word(whole), index)
    if type.sort == Sort.RECORD and isinstance(known, int):
        code, items = scope.unpacked(whole, len(type.parts))
        item = scope.word(items[known])
        return Value(after(code, item.code), item.type)
    if type.sort == Sort.DICT:
        return Value(
            scope.call("dict_item", whole.code, scope.value(index, type.parts[0]).code), type.parts[1]
        )
    name = {Sort.LIST: "list_item", Sort.ANY: "word_item"}.get(type.sort, "tuple_item")
    if type.sort == Sort.SET:
        raise Outside("a set has no order")
    return Value(scope.call(name, scope.word(whole).code, scope.integer(index)), t.item_of(type))


def extension(scope: Scope, whole: Value, more: ast.expr) -> str:
    code, held = scope.kept(whole)
    name, item = "list_append" if held.type.sort == Sort.LIST else "set_add", held.type.parts[0]
    if isinstance(more, ast.List | ast.Tuple) and not more.elts:
        return code
    return code + scope.each(more, lambda one: scope.call(name, held.code, scope.code(one, item)))


def container_method(scope: Scope, whole: Value, name: str, node: ast.Call) -> Value:
    type = whole.type
    if (type.sort, name) in ((Sort.LIST, "extend"), (Sort.SET, "update")):
        return Value(after(extension(scope, whole, node.args[0]), NONE), t.NONE)
    if (type.sort, name) == (Sort.LIST, "sort"):
        code, held = scope.kept(whole)
        return Value(after(code + sort_in_place(scope, held, node), NONE), t.NONE)
    if name not in _METHODS.get(type.sort, ()):
        raise Outside(f"`{type}` has no method `{name}` in the subset")
    function, *takes, gives = _METHODS[type.sort][name].split()
    parts = type.parts or (type,)
    types = {"K": parts[0], "V": parts[-1], "I": t.INT, "S": type, "-": t.NONE}
    if name == "get" and types["V"] == t.BOOL and len(node.args) == 1:
        types["V"] = t.ANY
    words = [scope.value(one, types[letter[0]]).code for one, letter in zip(node.args, takes, strict=False)]
    if len(words) < len(takes):
        words.append(const(-1) if function == "list_pop" else NONE)
        if function == "dict_pop":
            function, words = "dict_take", words[:-1]
    code = scope.call(function, whole.code, *words)
    return Value(after(code, NONE) if gives == "-" else code, types[gives])
