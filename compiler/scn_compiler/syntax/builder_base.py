"""What every part of the builder uses: the line that is being read, its spans, and plain rules."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from types import UnionType
from typing import Any

from ..diagnostics import Span
from . import tree as t
from .layout import Text
from .tokens import Token

Parts = list[Any]
Method = Callable[["Base", Parts], Any]


class Repeated(Exception):
    """A line has two clauses of a sort that it may have once."""


def at_most_one(clauses: Parts, sort: type[Any] | UnionType, called: str) -> Any:
    found = [clause for clause in clauses if isinstance(clause, sort)]
    if len(found) > 1:
        raise Repeated(called)
    return found[0] if found else None


def as_words(self: Base, parts: Parts) -> str:
    return " ".join(part.lower() for part in parts if part is not None)


def as_tuple(self: Base, parts: Parts) -> tuple[Any, ...]:
    return tuple(part for part in parts if part is not None)


def as_first(self: Base, parts: Parts) -> Any:
    return parts[0]


class Base:
    def __init__(self) -> None:
        self.line: Text
        self.whole: Span
        self.tokens: list[Token]
        self.read_to = 0  # the end of the last token shifted

    def at(self, token: Any) -> Span:
        return self.whole.part(token.start_pos, token.end_pos)

    def since(self, first: Span) -> Span:
        return Span(first.source, first.start, self.whole.start + self.read_to)

    def led(self, second: Span) -> Span:
        """From the token before `second`, which the grammar dropped."""
        offset = second.start - self.whole.start
        before = bisect_left(self.tokens, offset, key=lambda token: token.start)
        start = self.tokens[before - 1].start if before else offset
        return self.whole.part(start, self.read_to)

    def name(self, p: Parts) -> t.Name:
        return t.Name(self.at(p[0]), p[0].strip("`"))

    def word(self, token: Any) -> Any:
        return None if token is None else t.Name(self.at(token), token.strip("`"))

    def quoted(self, token: Any) -> Any:
        if token is None:
            return None
        return t.String(
            self.at(token), Text(token[1:-1], self.whole.part(token.start_pos + 1, token.end_pos - 1))
        )

    def rest(self, token: Any) -> Text:
        return self.line.part(token.start_pos, token.end_pos)

    def asking(self, by: t.Expr, secretly: Any, question: Any) -> t.Asking:
        return t.Asking(by, secretly is not None, self.quoted(question))

    header_word = optional = each_side = secretly = quietly = once = var_word = edge = table_end = as_words
    clock_verb = may = draw_word = afterwards = assign_op = legality = comparator = plus_minus = as_words
    rounding = length_unit = words_word = counted = extreme = face_word = as_words
    parameters = patterns = binders = exprs = arm_labels = as_tuple
    guard = action_by = as_first
