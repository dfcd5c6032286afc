"""Works out whatever can be known before play."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable
from typing import Any

from scn_runtime import groups, support
from scn_runtime.errors import RuleError

from .nodes import (
    FALSE,
    TRUE,
    Const,
    Expr,
    Get,
    Local,
    Op,
    Read,
    all_of,
    any_of,
    negation,
    rewrite,
    substitute,
    test,
    walk,
)
from .operations import Operator
from .types import worded

_MOST_NUMBERS = 1_000  # a longer range is made in play, to keep the module small
_LONGEST_TEXT = 10_000  # longer text is joined in play, where its length is limited

MEANINGS: dict[Operator, Callable[..., Any]] = {
    Operator.ADD: lambda a, b: support.exact(a + b),
    Operator.SUBTRACT: lambda a, b: support.exact(a - b),
    Operator.MULTIPLY: lambda a, b: support.exact_product(a * b),
    Operator.DIVIDE: support.quotient,
    Operator.ROUND_DOWN: math.floor,
    Operator.ROUND_UP: math.ceil,
    Operator.NEGATE: operator.neg,
    Operator.DIVIDE_DOWN: lambda a, b: a // support.divisor(b),
    Operator.DIVIDE_UP: lambda a, b: -(-a // support.divisor(b)),
    Operator.REMAINDER: lambda a, b: a % support.divisor(b),
    Operator.ABS: abs,
    Operator.MIN: min,
    Operator.MAX: max,
    Operator.STORED: support.stored_fraction,
    Operator.EQUAL: operator.eq,
    Operator.NOT_EQUAL: operator.ne,
    Operator.LESS: operator.lt,
    Operator.AT_MOST: operator.le,
    Operator.GREATER: operator.gt,
    Operator.AT_LEAST: operator.ge,
    Operator.NOT: operator.not_,
    Operator.BETWEEN: support.within,
    Operator.IN: lambda one, members: one in members,
    Operator.NUMBERS: lambda low, high: (
        support.numbers(low, high) if high - low < _MOST_NUMBERS else support.fail("")
    ),
    Operator.SET: lambda *members: support.as_set(members),
    Operator.SORTED: support.as_set,
    Operator.UNION: support.union,
    Operator.DIFFERENCE: support.difference,
    Operator.WITH: support.with_member,
    Operator.WITHOUT: support.without_member,
    Operator.SIZE: len,
    Operator.FILLED: bool,
    Operator.FIRST: lambda members: members[0] if members else None,
    Operator.THE: lambda value: support.present(value, ""),
    Operator.PATH_STRAIGHT: support.straight_path,
    Operator.PATH_START: lambda path: path.sectors[0],
    Operator.PATH_END: lambda path: path.sectors[-1],
    Operator.PATH_STEPS: lambda path: path.sectors[1:],
    Operator.PATH_COST: lambda path: path.cost,
    Operator.PATH_LENGTH: lambda path: path.length,
    Operator.ONE_TROOP: groups.one_of,
    Operator.MUSTER: groups.multiplied,
    Operator.MERGE: groups.merged,
    Operator.REDUCE: groups.reduced,
    Operator.RESTRICT: groups.restricted,
    Operator.KINDS: groups.kinds_in,
    Operator.HEADCOUNT: groups.headcount,
    Operator.COUNT_OF: support.share_of,
    Operator.PART_OF: groups.is_part,
    Operator.PARTS: groups.Parts,
    Operator.OFFERS: operator.contains,
    Operator.RECORD: lambda *parts: parts,
    Operator.APPEND: lambda members, one: (*members, one),
    Operator.REST: lambda members: members[1:],
    Operator.KEEP_HIGHEST: support.keep_highest,
    Operator.KEEP_LOWEST: support.keep_lowest,
    Operator.ITEM: operator.getitem,
    Operator.SHARE: support.share_of,
    Operator.REVEAL: lambda value: value,
}
_OPPOSITES = {
    Operator.EQUAL: Operator.NOT_EQUAL,
    Operator.NOT_EQUAL: Operator.EQUAL,
    Operator.LESS: Operator.AT_LEAST,
    Operator.AT_LEAST: Operator.LESS,
    Operator.GREATER: Operator.AT_MOST,
    Operator.AT_MOST: Operator.GREATER,
}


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
        if node.word is Operator.TEXT:
            text = worded(zip((part.type for part in node.args), known, strict=True))
            return Const(node.type, text) if len(known) == 1 or len(text) <= _LONGEST_TEXT else node
        if node.word in MEANINGS and not (node.type.is_offer or node.word is Operator.PATH_STRAIGHT):
            try:
                return Const(node.type, MEANINGS[node.word](*known))
            except RuleError:
                return node
    return _simplified(node)


def _simplified(node: Op) -> Expr:
    match node.word, node.args:
        case Operator.AND, parts:
            return FALSE if FALSE in parts else all_of(parts)
        case Operator.OR, parts:
            return TRUE if TRUE in parts else any_of(parts)
        case Operator.NOT, (Op(word=Operator.NOT, args=(inner,)),):
            return inner
        case Operator.NOT, (Op(word=word, args=sides),) if word in _OPPOSITES:
            return test(_OPPOSITES[word], *sides)
        case Operator.IF, (Const(value=holds), then, otherwise):
            return (then if holds else otherwise)._replace(type=node.type)
        case Operator.IF, (condition, then, otherwise) if (then, otherwise) in ((TRUE, FALSE), (FALSE, TRUE)):
            return condition if then == TRUE else negation(condition)
        case Operator.OTHERWISE, (Const() as value, fallback):
            return (fallback if value.value is None else value)._replace(type=node.type)
        case Operator.IN, (_, Const(value=())):
            return FALSE
        case Operator.IN, (one, Const(type=type, value=(only,))):
            return test(Operator.EQUAL, one, Const(type.one, only))
        case ((Operator.ADD | Operator.SUBTRACT), (kept, Const(value=0))) | (
            Operator.ADD,
            (Const(value=0), kept),
        ):
            return kept
        case ((Operator.UNION | Operator.DIFFERENCE), (kept, Const(value=()))) | (
            Operator.UNION,
            (Const(value=()), kept),
        ):
            return kept._replace(type=node.type)
    return node


def folded(expression: Expr) -> Expr:
    return rewrite(expression, fold)


def folded_for_each(expression: Expr, it: Local | None) -> Callable[[int], Expr]:
    """By the number of the instance. Those that are alike in the columns which it reads share the work.

    So only a result that is a constant is sure to be that instance's own.
    """
    if it is None or isinstance(expression, Const):
        return lambda number: expression
    parts, known = list(walk(expression)), dict[Hashable, Expr]()
    fields = [part.variable for part in parts if isinstance(part, Read) and _is_just(it, part.args)]
    is_by_columns = len(fields) == sum(_is_just(it, (part,)) for part in parts)
    columns = [field.initial for field in fields if field.is_constant and field.initial]

    def worked_out(number: int) -> Expr:
        cells = tuple([column[number] for column in columns]) if is_by_columns else number
        if cells not in known:
            known[cells] = folded(substitute(expression, {it: Const(it.type, number)}))
        return known[cells]

    return worked_out


def _is_just(local: Local, nodes: tuple[Expr, ...]) -> bool:
    return len(nodes) == 1 and isinstance(nodes[0], Get) and nodes[0].local is local
