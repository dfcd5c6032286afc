"""Works out whatever can be known before play."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from scn_runtime import support
from scn_runtime.errors import RuleError

from .nodes import FALSE, TRUE, Const, Expr, Op, Read, all_of, any_of, negation, rewrite, test
from .types import shown

_MOST_NUMBERS = 1_000  # a longer range is made in play, to keep the module small

MEANINGS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": support.times,
    "negative": operator.neg,
    "/ down": lambda a, b: a // support.divisor(b),
    "/ up": lambda a, b: -(-a // support.divisor(b)),
    "remainder": lambda a, b: a % support.divisor(b),
    "abs": abs,
    "min": min,
    "max": max,
    "stored": support.stored,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "between": support.within,
    "in": lambda one, members: one in members,
    "numbers": lambda low, high: (
        support.numbers(low, high) if high - low < _MOST_NUMBERS else support.fail("")
    ),
    "set": lambda *members: support.as_set(members),
    "sorted": support.as_set,
    "union": support.union,
    "difference": support.difference,
    "with": support.with_member,
    "without": support.without_member,
    "size": len,
    "filled": bool,
    "first": lambda members: members[0] if members else None,
    "the": lambda value: support.present(value, ""),
    "record": lambda *parts: parts,
    "append": lambda members, one: (*members, one),
    "rest": lambda members: members[1:],
    "item": operator.getitem,
    "share": support.share_of,
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def flat_index(read: Read) -> int | None:
    at = 0
    for kind, index in zip(read.variable.index, read.args, strict=True):
        if not isinstance(index, Const) or index.value is None:
            return None
        at = at * len(kind.instances) + index.value
    return at


def fold(node: Expr) -> Expr:
    """One step, for a node whose operands are folded. What would fail is left to fail in play."""
    if isinstance(node, Read) and node.variable.is_constant and node.variable.initial:
        at = flat_index(node)
        return node if at is None else Const(node.type, node.variable.initial[at])
    if not isinstance(node, Op):
        return node
    known = [part.value for part in node.args if isinstance(part, Const) and not part.type.is_error]
    if len(known) == len(node.args):
        if node.word == "text":
            return Const(
                node.type, "".join(shown(part.type, v) for part, v in zip(node.args, known, strict=True))
            )
        if node.word in MEANINGS:
            try:
                return Const(node.type, MEANINGS[node.word](*known))
            except RuleError:
                return node
    return _simplified(node)


def _simplified(node: Op) -> Expr:
    match node.word, node.args:
        case "and", parts:
            return FALSE if FALSE in parts else all_of(parts)
        case "or", parts:
            return TRUE if TRUE in parts else any_of(parts)
        case "not", (Op(word="not", args=(inner,)),):
            return inner
        case "not", (Op(word=word, args=sides),) if word in _OPPOSITES:
            return test(_OPPOSITES[word], *sides)
        case "if", (Const(value=holds), then, otherwise):
            return (then if holds else otherwise)._replace(type=node.type)
        case "if", (condition, then, otherwise) if (then, otherwise) in ((TRUE, FALSE), (FALSE, TRUE)):
            return condition if then == TRUE else negation(condition)
        case "otherwise", (Const() as value, fallback):
            return (fallback if value.value is None else value)._replace(type=node.type)
        case "in", (_, Const(value=())):
            return FALSE
        case "in", (one, Const(type=type, value=(only,))):
            return test("==", one, Const(type.one, only))
        case (("+" | "-"), (kept, Const(value=0))) | ("+", (Const(value=0), kept)):
            return kept
        case (("union" | "difference"), (kept, Const(value=()))) | ("union", (Const(value=()), kept)):
            return kept._replace(type=node.type)
    return node


def folded(expression: Expr) -> Expr:
    return rewrite(expression, fold)
