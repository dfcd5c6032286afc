"""Reads one logical line with the Lark grammar."""

from __future__ import annotations

import sys
import threading
from functools import cache
from typing import Any, NamedTuple

import lark

import scn_grammar

from .. import limits
from ..diagnostics import Report, Span
from . import tree as t
from .builder import Builder
from .builder_base import Repeated
from .cache import cache_folder
from .layout import Text
from .messages import Stuck, report_syntax_error
from .tokens import Token, tokenize

START_RULES = (
    "top_line", "field_line", "table_line", "escalation_line", "victory_line", "points_line", "show_line",
    "body_line", "arm_line", "expression_line",
)  # fmt: skip
_RESERVED = scn_grammar.RESERVED[scn_grammar.LANGUAGE_VERSION]
_MOST_READINGS = 12
_BUSY = threading.Lock()


class _Grammar(NamedTuple):
    parser: lark.Lark
    builder: Builder
    terminals: dict[str, str]  # by the keyword or mark that each stands for


def _cache_file() -> str | bool:
    folder = cache_folder()
    return str(folder / f"grammar-{lark.__version__}-{sys.version_info.minor}") if folder else False


@cache
def _grammar() -> _Grammar:
    builder = Builder()
    options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "transformer": builder}
    parser = lark.Lark(scn_grammar.read(), start=list(START_RULES), cache=_cache_file(), **options)
    return _Grammar(
        parser, builder, {t.pattern.value: t.name for t in parser.terminals if t.pattern.type == "str"}
    )


def keywords() -> frozenset[str]:
    return frozenset(text for text in _grammar().terminals if text[0].isalpha())


def _read(line: Text, tokens: list[Token], start: str, as_names: frozenset[int], doubtful: list[int]) -> Any:
    """The line's node, or a Stuck. `doubtful` collects the keywords that could have been names."""
    parser, builder, terminals = _grammar()
    builder.line, builder.whole, builder.tokens, builder.read_to = line, line.span, tokens, 0
    reading = parser.parse_interactive("", start=start)
    for at, token in enumerate([*tokens, Token("$END", "", len(line.text), len(line.text))]):
        accepted = reading.choices()  # type: ignore[no-untyped-call]
        kind, text, end = token.kind, token.text, token.end
        if "REST" in accepted:
            kind, text, end = "REST", line.text[token.start :], len(line.text)
        elif kind == "MARK":
            kind = terminals.get(text, kind)
        elif kind == "NAME" and (keyword := terminals.get(word := text.lower())) is not None:
            if word in _RESERVED:
                kind = keyword
            elif keyword in accepted and at not in as_names:
                kind = keyword
                if "NAME" in accepted:
                    doubtful.append(at)
        try:
            node = reading.feed_token(lark.Token(kind, text, token.start, end_pos=end))
            builder.read_to = end
            if kind == "REST":
                return reading.feed_token(lark.Token("$END", ""))
        except lark.UnexpectedToken as error:
            spelling = {name: text for text, name in terminals.items()}
            return Stuck(at, frozenset(spelling.get(name, name) for name in error.expected))
    return node


def _excess(node: Any) -> str | None:
    """The limit that a line is over. Depth counts the expressions round the innermost."""
    pending = [(node, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, t.Expr):
            if depth > limits.EXPRESSION_DEPTH:
                return f"This line is nested more than {limits.EXPRESSION_DEPTH} deep."
            terms = (
                node.operands
                if isinstance(node, t.Chain)
                else node.conditions
                if isinstance(node, t.Conditional)
                else ()
            )
            if len(terms) > limits.CHAIN:
                return f"This line has more than {limits.CHAIN:,} terms in a row."
            depth += 1
        pending += [
            (part, depth) for part in node if isinstance(part, tuple) and not isinstance(part, Text | Span)
        ]
    return None


def parse_line(line: Text, start: str, report: Report) -> Any:
    """The line's node, or None after reporting why it cannot be read."""
    tokens = tokenize(line)
    failures: list[Stuck] = []
    readings: list[frozenset[int]] = [frozenset()]
    with _BUSY:
        # Most keywords are also good names, so when a reading fails, try the others.
        while readings and len(failures) < _MOST_READINGS:
            as_names = readings.pop()
            doubtful: list[int] = []
            try:
                node = _read(line, tokens, start, as_names, doubtful)
            except Repeated as clause:
                report.error("syntax", line.span, f"This line says `{clause}` twice.", "Keep one of them.")
                return None
            if not isinstance(node, Stuck):
                if len(tokens) > limits.EXPRESSION_DEPTH and (excess := _excess(node)):
                    report.error("over-limit", line.span, excess, "Give its parts names.")
                    return None
                return node
            failures.append(node)
            readings += [as_names | {at} for at in doubtful if at > max(as_names, default=-1)]
        opening = _read(line, [], start, frozenset(), [])
    report_syntax_error(
        line, tokens, start, max(failures, key=lambda stuck: stuck.at), opening.expected, report
    )
    return None
