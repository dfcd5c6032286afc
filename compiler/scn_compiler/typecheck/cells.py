"""Reads a cell, or what follows a colon, as the type that its place calls for."""

from __future__ import annotations

import re
from functools import lru_cache

from scn_runtime.rationals import Rational, is_storable, parse_fraction
from scn_runtime.text import TRUTH, parse_length

from ..diagnostics import Report, key, nearest
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold, folded
from ..program.nodes import BROKEN, Const, Expr
from ..program.operations import Operator
from ..program.types import BOOL, FRACTION, INT, LARGEST, LENGTH, PATH, SMALLEST, TEXT, Type
from ..syntax import tree as t
from ..syntax.layout import QUOTED, Text
from ..syntax.parser import parse_expression
from ..syntax.tokens import TYPOGRAPHY, unescaped
from . import calls, groups, names, places
from . import expressions as e
from .scope import Scope

_INTEGER = re.compile(r"[-+]?\s*[0-9]{1,10}")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_COMPUTED = re.compile(r"[(){}\[\]*]|\.\.|^if\b|^the\b| [-+/] ")
_SEVERAL_PLACES = re.compile(r"\w+(?: \w|\.\.)")  # such as `column 3` and `mill..ford`
_COUNTED = re.compile(r"([0-9]{1,9})(?:\s*[*×]\s*|\s+x\s+|\s+)(?=[^-+*/\s])")
_EXAMPLES = {
    FRACTION: "a number, such as `2`, `1/2` or `0.5`,",
    PATH: "`none`",
    INT: "a whole number",
    BOOL: "`yes` or `no`",
    LENGTH: "a length, such as `3 inches`",
}
_remembered = lru_cache(maxsize=8192)  # an editor reads the same tables after every key


def unmarked(item: Text) -> Text:
    return item.part(1, len(item.text)) if item.text.startswith("~") else item


def is_marked(cell: Text) -> bool:
    return "~" in cell.text and any(item.text.startswith("~") for item in cell.items())


@_remembered
def is_blank(cell: Text) -> bool:
    return unmarked(cell).text.translate(TYPOGRAPHY) in ("", "-")


@_remembered
def label(item: Text) -> t.Name:
    return t.Name(item.span, " ".join(unmarked(item).text.replace("`", "").split()))


def unquoted(item: Text) -> str:
    return unescaped(item.text[1:-1]) if re.fullmatch(QUOTED, item.text) else item.text


def read(scope: Scope, cell: Text, type: Type) -> Expr:
    """Usually a constant. What depends on options or values is worked out as the game is set up."""
    scope.program.cell_types.append((cell.span, type))
    if type.is_error:
        return BROKEN
    if type.is_many or type.is_group:
        return read_items(scope, cell.items(), type)
    return _one(scope, unmarked(cell), type)


def _troops(scope: Scope, item: Text, type: Type) -> Expr:
    """`4 foot`, a name alone for one, or an expression."""
    if key(item.text) in ("none", "0"):
        return Const(type, ())
    if found := names.instance(scope, label(item), type.kind):
        return groups.as_group(found)
    counted = _COUNTED.match(item.text)
    rest = item.part(counted.end(), len(item.text)) if counted else item
    if counted and (plus := re.fullmatch(r"([\w\s`]+)\+([\w\s`+]+)", item.text)):
        return _group(scope, [item.part(*plus.span(1)), item.part(*plus.span(2))], type)
    if _COMPUTED.search(rest.text) or (not counted and scope.world.terms.find(scope.module, rest.text)):
        return _expression(scope, item, type)
    one = groups.as_group(_one(scope, rest, type.one))
    if not counted or one.type.is_error:
        return one
    return fold(n.op(Operator.MUSTER, type, n.number(int(counted[1])), one))


def _group(scope: Scope, items: list[Text], type: Type) -> Expr:
    whole: Expr = Const(type, ())
    for part in [_troops(scope, unmarked(item), type) for item in items]:
        whole = BROKEN if BROKEN in (whole, part) else fold(n.op(Operator.MERGE, type, whole, part))
    return whole


def read_items(scope: Scope, items: list[Text], type: Type) -> Expr:
    if type.is_group:
        return _group(scope, items, type)
    known, others = set[int](), []
    for item in map(unmarked, items):
        found = _one(scope, item, type)
        if isinstance(found, Const) and not found.type.is_error:
            known.update(found.value if found.type.is_many else [found.value])
        else:
            others.append(found)
    whole: Expr = Const(type, tuple(sorted(known - {None})))
    for other in others:
        whole = (
            BROKEN
            if BROKEN in (whole, other)
            else fold(n.op(Operator.UNION if other.type.is_many else Operator.WITH, type, whole, other))
        )
    return whole


def _one(scope: Scope, item: Text, type: Type) -> Expr:
    """For a set, the item may be one member or several."""
    one, name, kind = type.one, label(item), type.kind
    text = name.text.translate(TYPOGRAPHY)
    if type.shape and key(text) == "none":
        return Const(type.maybe, None)
    if one == TEXT:
        return Const(TEXT, unquoted(item))
    if one == INT and _INTEGER.fullmatch(text) and SMALLEST <= int(text.replace(" ", "")) <= LARGEST:
        return n.number(int(text.replace(" ", "")))
    if one == INT and type.is_many and (ends := _RANGE.fullmatch(text)) and int(ends[1]) <= int(ends[2]):
        return fold(n.op(Operator.NUMBERS, type, n.number(int(ends[1])), n.number(int(ends[2]))))
    if one == FRACTION and (number := parse_fraction(text)) is not None and is_storable(number):
        return Const(FRACTION, number)
    if one == BOOL and key(text) in TRUTH:
        return Const(BOOL, TRUTH[key(text)])
    if one == LENGTH and (length := parse_length(text)) is not None and abs(length) <= LARGEST:
        return Const(LENGTH, length)
    if kind is not None:
        for spelling in dict.fromkeys([name.text, name.text.replace(" ", "_"), text.replace(" + ", "+")]):
            if found := names.instance(scope, name._replace(text=spelling), kind):
                return found
    first_word = re.match(r"[\w.]*", text)
    symbol = scope.world.terms.find(scope.module, first_word[0]) if first_word else None
    is_declared = (
        symbol is not None and not isinstance(symbol, s.Group) or key(text.partition(".")[0]) in scope.locals
    )
    if (
        kind is scope.program.sector
        and text.startswith("the ")
        and scope.world.instances_named(scope.module, text[4:], kind)
    ):
        scope.world.report.error(
            "unknown-name", item.span, f"There is no sector called `{text}`.", suggestion=text[4:]
        )
        return BROKEN
    if kind is scope.program.sector and symbol is not None and _SEVERAL_PLACES.match(text):
        is_declared = is_declared and not scope.world.prefers(scope.module, symbol.module)
    if kind is scope.program.sector and not is_declared and not text.startswith(("{", "if ")):
        return _sectors(scope, item, type)
    if symbol is not None or is_declared or _COMPUTED.search(text) or ("." in text and kind is not None):
        return _expression(scope, item, type)
    if kind is not None:
        return names.unknown(scope, name, one)
    digits = text.translate(str.maketrans("OoIl", "0011"))
    meant = (
        digits if one == INT and _INTEGER.fullmatch(digits) else nearest(text, TRUTH) if one == BOOL else None
    )
    if not scope.world.may_be_unread(scope.module, text):
        message = f"I expected {_EXAMPLES[one]} here, not `{text[:40]}`."
        is_part = one == INT and isinstance(parse_fraction(text), Rational)
        help = "To hold this, its type must be `fraction`." if is_part else None
        scope.world.report.error(
            "bad-cell", item.span, message, help, suggestion=meant if meant != text else None
        )
    return BROKEN


def _sectors(scope: Scope, item: Text, type: Type) -> Expr:
    found = places.sectors_of(scope, item)
    if found is None:
        return BROKEN
    if type.is_many:
        return Const(type, found)
    if len(found) != 1:
        return scope.error("bad-cell", item.span, f"I expected one sector here, and this names {len(found)}.")
    return Const(type.one, found[0])


def _expression(scope: Scope, item: Text, type: Type) -> Expr:
    node = parse_expression(item, scope.world.report)
    if node is None:
        return BROKEN
    found = e.check(scope, node, type)
    wanted = type.maybe if type.is_many and not found.type.is_many else type
    found = folded(e.coerce(scope, found, node, wanted, "This"))
    return BROKEN if any(part.type.is_error for part in n.walk(found)) else found


def constant(scope: Scope, cell: Text, type: Type) -> Const | None:
    """None after an error."""
    return e.constant(scope, read(scope, cell, type), t.Name(cell.span, cell.text), "This")


def check_bearer(scope: Scope, cell: Text, attached: Expr, kind: s.Kind) -> None:
    for number in attached.value if isinstance(attached, Const) and attached.value else ():
        attribute = calls.attribute_of(scope, Const(attached.type.one, number))
        if attribute and attribute.bearer.type.kind not in (kind, None):
            message = f"`{attribute.name}` is for {e.a(attribute.bearer.type)}, not {e.a(kind.type)}."
            scope.error(
                "type-mismatch",
                cell.span,
                message,
                f"Declare it as `attribute {attribute.name} for {kind.name}:`.",
            )


def even_rows(rows: tuple[t.Row, ...], report: Report) -> list[t.Row | None]:
    """The rows beneath the heading, with None for each that has too few or too many cells."""
    head, even = rows[0], list[t.Row | None]()
    width = len(head.cells)
    for row in rows[1:]:
        cells, text = row.cells, row.span.text
        # Without outer bars, an empty last cell leaves a bar that looks like an outer one.
        if len(cells) == width - 1 and text.endswith("|") and not head.span.text.endswith("|"):
            cells = (*cells, Text("", row.span.part(len(text), len(text))))
        if len(cells) != width:
            message = f"This row has {len(cells)} cell{'s' * (len(cells) != 1)}, and the heading has {width}."
            missing = ", ".join(f"`{cell.text}`" for cell in head.cells[len(cells) :][:8])
            help = f"Counting from the left, it lacks {missing}." if missing else "Look for a bar too many."
            report.error("bad-row", row.span, message, help)
        even.append(row._replace(cells=cells) if len(cells) == width else None)
    return even
