"""Small pieces of WebAssembly text."""

from __future__ import annotations

from ....program.types import BOOL, INT, LENGTH, Type
from .. import words
from ..memory import ADDRESSES
from ..subset import const

NONE, TRAP = const(words.NONE), "(unreachable)"
_TOP = f"(i32.const {ADDRESSES['G.top']})"
TOP = f"(i64.load {_TOP})"


def is_whole(type: Type) -> bool:
    """Whether its words are in the order of its values. For a set, those of its members."""
    return not type.is_group and (
        type.kind is not None or type.base in (INT.base, BOOL.base, LENGTH.base, "nothing")
    )


def block(*parts: str) -> str:
    return f"(block (result i64) {''.join(parts)})"


def get(local: str) -> str:
    return f"(local.get {local})"


def put(local: str, word: str) -> str:
    return f"(local.set {local} {word})"


def set_top(address: str) -> str:
    return f"(i64.store {_TOP} {address})"


def item(items: str, at: int) -> str:
    return f"(i64.load offset={words.ITEMS + 8 * at} (i32.wrap_i64 {items}))"


def word_at(address: int, index: str) -> str:
    """As the operand of a load or a store."""
    return f"offset={address} (i32.wrap_i64 (i64.shl {index} (i64.const 3)))"
