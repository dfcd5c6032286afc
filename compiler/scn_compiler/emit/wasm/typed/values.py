"""The code that gives a value, and changes from one type to another."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from .. import words
from ..subset import Body, as_truth, as_word, const
from . import types as t
from .primitives import primitive
from .sources import Outside
from .types import Sort, Type

NONE = const(words.NONE)
_TO_BITS = "(i64.reinterpret_f64 "


class Value(NamedTuple):
    """A tuple that is not made yet has `items`, which can be read once `code` has run."""

    code: str
    type: Type
    items: tuple[Value, ...] | None = None


def after(steps: str, code: str, result: str = "i64") -> str:
    return f"(block (result {result}) {steps}{code})" if steps else code


def truth_value(truth: str) -> Value:
    return Value(as_word(truth), t.BOOL)


def float_value(code: str) -> Value:
    return Value(f"{_TO_BITS}{code})", t.FLOAT)


def float_constant(number: float) -> Value:
    return Value(const(struct.unpack("q", struct.pack("d", number))[0]), t.FLOAT)


class Values:
    def __init__(self, body: Body) -> None:
        self.body, self.call = body, body.call

    def kept(self, value: Value) -> tuple[str, Value]:
        """What works it out, and what then gives it as often as is needed, whatever is assigned meanwhile."""
        if value.items is not None:
            return value.code, value._replace(code="")
        if value.code.startswith("(i64.const "):
            return "", value
        local = self.body.local()
        return f"(local.set {local} {value.code})", Value(f"(local.get {local})", value.type)

    def all_kept(self, values: Sequence[Value]) -> tuple[str, list[Value]]:
        pairs = [self.kept(one) for one in values]
        return "".join(code for code, _ in pairs), [one for _, one in pairs]

    def loose(self, values: Sequence[Value], type: Type | None = None) -> Value:
        code, items = self.all_kept(values)
        return Value(code, type or Type(Sort.RECORD, tuple(one.type for one in items)), tuple(items))

    def word(self, value: Value) -> Value:
        if value.items is None:
            return value
        code, items = self.all_kept([self.word(one) for one in value.items])
        marking, mark = self.kept(Value(self.call("stack_top"), t.INT))
        code += marking + "".join(self.call("push", one.code) for one in items)
        return Value(after(value.code + code, self.call("seal", mark.code)), value.type)

    def unpacked(self, value: Value, count: int, is_whole: bool = True) -> tuple[str, Sequence[Value]]:
        """Its first items."""
        type = value.type
        if type.sort == Sort.RECORD and (len(type.parts) < count or (is_whole and len(type.parts) > count)):
            raise Outside(f"`{type}` does not have {count} items")
        if value.items is not None:
            return value.code, value.items[:count]
        code, held = self.kept(value)
        parts = type.parts[:count] if type.sort == Sort.RECORD else (t.item_of(type),) * count
        length, item = ("list_length", "list_at") if type.sort == Sort.LIST else ("tuple_length", "item")
        if type.sort != Sort.RECORD:
            sign = "ne" if is_whole else "lt_s"
            code += f"(if (i64.{sign} {self.call(length, held.code)} {const(count)}) (then (unreachable)))"
        return code, [Value(self.call(item, held.code, const(at)), part) for at, part in enumerate(parts)]

    def whole(self, value: Value) -> str:
        if value.type in (t.ANY, t.NUMBER):
            return self.call("checked", value.code)
        if value.type not in (t.INT, t.BOOL):
            raise Outside(f"a whole number is needed here, not `{value.type}`")
        return value.code

    def real(self, value: Value) -> str:
        """As an f64."""
        if value.type == t.NUMBER:
            code, held = self.kept(value)
            above, under = (Value(self.call(part, held.code), t.INT) for part in ("numerator", "denominator"))
            return after(code, f"(f64.div {self.real(above)} {self.real(under)})", "f64")
        if value.type != t.FLOAT:
            return f"(f64.convert_i64_s {self.whole(value)})"
        code = value.code
        return code[len(_TO_BITS) : -1] if code.startswith(_TO_BITS) else f"(f64.reinterpret_i64 {code})"

    def converted(self, value: Value, wanted: Type) -> Value:
        """A tuple that is not made yet stays so."""
        if value.items is not None and wanted.sort in (Sort.RECORD, Sort.TUPLE):
            parts = wanted.parts * len(value.items) if wanted.sort == Sort.TUPLE else wanted.parts
            if len(parts) == len(value.items):
                return Value(value.code, wanted, tuple(map(self.converted, value.items, parts)))
        if wanted == t.FLOAT and value.type in (t.INT, t.BOOL, t.ANY, t.NUMBER):
            return float_value(self.real(value))
        if wanted.sort == Sort.SEQUENCE or not t.fits(value.type, wanted):
            raise Outside(f"`{wanted}` is needed here, not `{value.type}`")
        return self.word(value)._replace(type=wanted)

    def code(self, value: Value, wanted: Type) -> str:
        return self.word(self.converted(value, wanted)).code

    def is_true(self, value: Value) -> str:
        """As an i32."""
        if value.type == t.BOOL:
            return as_truth(value.code)
        code, held = self.kept(self.word(value))
        sort, word = held.type.sort, held.code
        if sort == Sort.TEXT:
            raise Outside("the truth of a text is not in the subset")
        if sort in (Sort.LIST, Sort.SET, Sort.DICT):
            test = self.call("list_length", word)
        elif sort in (Sort.TUPLE, Sort.RECORD):
            test = self.call("size", word)
        elif sort == Sort.FLOAT:
            test = as_word(f"(f64.ne {self.real(held)} (f64.const 0))")
        elif sort == Sort.OPAQUE:
            name = primitive(held.type.kinds[0], "__bool__")
            test = self.call(name, word) if name else const(1)
        else:
            test = self.call("word_is_true", word) if sort == Sort.ANY else word
        return after(
            code,
            f"(if (result i32) (i64.eq {word} {NONE}) (then (i32.const 0)) (else {as_truth(test)}))",
            "i32",
        )
