"""Numbers: whole ones, fractions and lengths."""

from __future__ import annotations

from scn_runtime.rationals import is_storable, parse_fraction
from scn_runtime.text import LENGTH_UNITS

from ..program import nodes as n
from ..program.folding import fold
from ..program.nodes import BROKEN, Const, Expr
from ..program.operations import Operator
from ..program.types import FRACTION, INT, LARGEST, LENGTH, Type, common
from ..syntax import tree as t
from . import expressions as e
from . import groups, names
from .scope import Scope

_ROUNDINGS = {"down": Operator.ROUND_DOWN, "up": Operator.ROUND_UP}


def written_fraction(scope: Scope, node: t.Name | t.Decimal) -> Expr | None:
    """None, in silence, if it is no number."""
    value = parse_fraction(node.text)
    if value is not None and not is_storable(value):
        return scope.error("bad-number", node.span, "This number has too many digits.")
    return None if value is None else Const(FRACTION, value)


def decimal(scope: Scope, node: t.Decimal, hint: Type | None) -> Expr:
    """Maps may have numbers for names, so that `1.0804` is a hex."""
    if not (hint and hint.one.is_number) and (found := names.instance(scope, t.Name(*node), None)):
        return found
    return written_fraction(scope, node) or scope.error("bad-number", node.span, "This has too many digits.")


def length(scope: Scope, node: t.Length) -> Expr:
    amount = parse_fraction(node.amount.lstrip("0") or "0")
    if amount is None or amount * LENGTH_UNITS[node.unit] > LARGEST:
        return scope.error("bad-number", node.span, "This length is too great.")
    return Const(LENGTH, round(amount * LENGTH_UNITS[node.unit]))


def number(scope: Scope, node: t.Expr, why: str) -> Expr:
    """A whole number or a fraction, whose type says which."""
    return e.expect(scope, node, FRACTION, why)


def alike(scope: Scope, first: Expr, found: Expr, node: t.Expr, why: str) -> Expr:
    """What is added to the first, or compared with it."""
    return e.coerce(scope, found, node, FRACTION if first.type == INT else first.type, why)


def widest(*parts: Expr) -> Type:
    type = parts[0].type
    for part in parts[1:]:
        type = common(type, part.type) or type
    return type


def _rounded(word: str, number: Expr, type: Type) -> Expr:
    return fold(n.op(_ROUNDINGS[word], type, number))


def rounded(scope: Scope, node: t.Unary) -> Expr:
    word, operand = node.operator.split()[1], node.operand
    if isinstance(operand, t.Binary) and operand.operator in ("*", "/"):
        return product(scope, operand, None, word)
    found = e.quantity(scope, e.check(scope, operand), operand, "What is rounded")
    return _rounded(word, found, INT) if found.type == FRACTION else found


def product(scope: Scope, node: t.Binary, hint: Type | None, rounding: str = "") -> Expr:
    sign, rounding = node.operator[0], node.operator[2:] or rounding
    left = e.check(scope, node.left)
    right = e.check(
        scope, node.right, hint if hint and hint.is_group and isinstance(node.right, t.Name) else None
    )
    if sign == "*" and (troops := groups.multiple(scope, node, left, right)):
        return troops
    left = e.quantity(scope, left, node.left, f"Each side of `{sign}`")
    right = e.quantity(scope, right, node.right, f"Each side of `{sign}`")
    if left.type.is_error or right.type.is_error:
        return BROKEN
    lengths = (left.type == LENGTH) + (right.type == LENGTH) * (1 if sign == "*" else -1)
    if lengths not in (0, 1):
        what = "multiplied by a length" if lengths > 0 else "used to divide a plain number"
        return scope.error("type-mismatch", node.span, f"A length cannot be {what}.")
    if sign == "/" and isinstance(divisor := scope.folded(right), Const) and divisor.value == 0:
        return scope.error("bad-number", node.right.span, "This divides by zero.")
    whole = LENGTH if lengths else INT
    if FRACTION not in (left.type, right.type) and (sign == "*" or rounding):
        return n.op(Operator("*" if sign == "*" else f"/ {rounding}"), whole, left, right)
    exact = n.op(Operator(sign), FRACTION, left, right)
    if rounding:
        return _rounded(rounding, exact, whole)
    if lengths:
        help = "Add `rounded down` or `rounded up`. Lengths are whole tenths of a millimetre."
        return scope.error("missing-rounding", node.span, "Say how this length rounds.", help)
    return fold(exact)
