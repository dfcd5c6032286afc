"""The builder's methods for expressions."""

from __future__ import annotations

from typing import Any

from .. import limits
from . import tree as t
from .builder_base import Base, Method, Parts


def _infix(operator: str) -> Method:
    return lambda self, parts: t.Binary(self.since(parts[0].span), operator, *parts)


def _prefix(operator: str) -> Method:
    return lambda self, parts: t.Unary(self.led(parts[0].span), operator, parts[0])


class Expressions(Base):
    otherwise, range_, times = map(_infix, ("otherwise", "..", "*"))
    not_, negative, the, unless = _prefix("not"), _prefix("-"), _prefix("the"), _prefix("not")
    guessed = _prefix("~")

    def labels(self, p: Parts) -> tuple[t.Name, ...]:
        return tuple(map(self.word, p))

    def number(self, p: Parts) -> t.Number:
        return t.Number(self.at(p[0]), str(p[0]))

    def decimal(self, p: Parts) -> t.Decimal:
        return t.Decimal(self.at(p[0]), str(p[0]))

    def length(self, p: Parts) -> t.Length:
        return t.Length(self.since(self.at(p[0])), str(p[0]), p[1])

    def dice_literal(self, p: Parts) -> t.DiceLiteral:
        dice, faces = p[0].lower().split("d")
        return t.DiceLiteral(self.at(p[0]), int(dice[:12]), int(faces[:12]))

    def string(self, p: Parts) -> Any:
        return self.quoted(p[0])

    def constant(self, p: Parts) -> t.Constant:
        return t.Constant(self.at(p[0]), {"true": True, "false": False}.get(p[0].lower()))

    def group(self, p: Parts) -> Any:
        is_leaf = isinstance(p[0], t.Name | t.Number)
        return p[0] if is_leaf else p[0]._replace(span=self.led(p[0].span))

    def binary(self, p: Parts) -> t.Binary:
        return t.Binary(self.since(p[0].span), p[1], p[0], p[2])

    def chain(self, p: Parts) -> t.Chain:
        left, operator, right = p
        span, joins = self.since(left.span), ("+", "-") if operator in ("+", "-") else (operator,)
        # One term past the limit is enough to refuse it, and spares copying an endless row.
        if isinstance(left, t.Chain) and left.operators[0] in joins and len(left.operands) <= limits.CHAIN:
            return t.Chain(span, (*left.operators, operator), (*left.operands, right))
        return t.Chain(span, (operator,), (left, right))

    def or_(self, p: Parts) -> t.Chain:
        return self.chain([p[0], "or", p[1]])

    def and_(self, p: Parts) -> t.Chain:
        return self.chain([p[0], "and", p[1]])

    def divide(self, p: Parts) -> t.Binary:
        return t.Binary(self.since(p[0].span), "/", p[0], p[1])

    def rounded(self, p: Parts) -> t.Binary | t.Unary:
        span = self.since(p[0].span)
        if isinstance(p[0], t.Binary) and p[0].operator == "/":
            return t.Binary(span, f"/ {p[1].split()[1]}", p[0].left, p[0].right)
        return t.Unary(span, p[1], p[0])

    def conditional(self, p: Parts) -> t.Conditional:
        span, (condition, then, rest) = self.led(p[0].span), p
        if isinstance(rest, t.Conditional) and len(rest.conditions) <= limits.CHAIN:
            return t.Conditional(span, (condition, *rest.conditions), (then, *rest.results))
        return t.Conditional(span, (condition,), (then, rest))

    def roll(self, p: Parts) -> t.Roll:
        dice, times = (p[1], p[0]) if p[1] is not None else (p[0], None)
        return t.Roll(self.led(p[0].span), dice, times, None, p[4], p[2], p[3])

    def roll_counting(self, p: Parts) -> t.Roll:
        return self.roll([*p[:4], p[5]])._replace(counting=p[4])

    def exploding(self, p: Parts) -> t.Exploding:
        return t.Exploding(p[0] if p[1] is None else t.Binary(self.since(p[0].span), "..", *p))

    def keeping(self, p: Parts) -> t.Keeping:
        return t.Keeping(*p)

    def create(self, p: Parts) -> t.Create:
        return t.Create(self.led(self.at(p[0])), self.word(p[0]), p[1] or ())

    def legal(self, p: Parts) -> t.Unary:
        span, name, arguments, _ = p[1]
        return t.Unary(self.led(span), p[0], name if arguments is None else t.Call(span, name, arguments))

    def member(self, p: Parts) -> t.Member:
        return t.Member(self.since(p[0].span), p[0], self.word(p[1]))

    def call(self, p: Parts) -> t.Call:
        return t.Call(self.since(p[0].span), p[0], p[1] or ())

    def index(self, p: Parts) -> t.Index:
        return t.Index(self.since(p[0].span), *p)

    def set_(self, p: Parts) -> t.SetLiteral:
        inside = p[0][0].span if p[0] else self.whole.part(self.read_to - 1, self.read_to)
        return t.SetLiteral(self.led(inside), p[0] or ())

    def arguments(self, p: Parts) -> tuple[t.Argument, ...]:
        return tuple(part if isinstance(part, t.Argument) else t.Argument(part.span, part) for part in p)

    def named_argument(self, p: Parts) -> t.Argument:
        return t.Argument(self.since(self.at(p[0])), p[1], name=self.word(p[0]))

    def filtered(self, p: Parts) -> t.Argument:
        return t.Argument(self.since(p[0].span), p[0], where=p[1])

    def mapped(self, p: Parts) -> t.Argument:
        return t.Argument(self.since(p[0].span), p[0], binder=p[1])

    def binder(self, p: Parts) -> t.Binder:
        return t.Binder(self.since(self.at(p[0])), self.word(p[0]), p[1], p[2])
