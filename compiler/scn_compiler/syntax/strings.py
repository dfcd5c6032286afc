"""Strings, with the values that they show between braces."""

from __future__ import annotations

import re
from collections.abc import Iterator

from . import tree as t
from .layout import Text
from .tokens import unescaped

_PART = re.compile(r"\\[\\{}]|\{\{[^{}]*\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|\{")
_IS_SPECIAL = re.compile(r"[\\{\n]").search
UNCLOSED = "{"


def parts_of(string: t.String) -> Iterator[str | Text]:
    """Words, and the text of each expression. A brace that is never closed gives the text UNCLOSED."""
    inside, done = string.inside, 0
    for found in _PART.finditer(inside.text) if "{" in inside.text or "\\" in inside.text else ():
        yield _words(inside.text[done : found.start()])
        done = found.end()
        if found[0][0] == "\\":
            yield found[0][1]
        elif found[0].startswith("{{") and found[1] is None:
            yield _words(found[0])
        else:
            yield inside.part(*found.span(0 if found[1] is None else 1))
    yield _words(inside.text[done:])


def _words(text: str) -> str:
    return re.sub("\n+", " ", unescaped(text)) if "\\" in text or "\n" in text else text


def plain_text(string: t.String | None) -> str:
    """For where no value is at hand: each expression stands for itself."""
    if string is None or not _IS_SPECIAL(string.inside.text):
        return string.inside.text if string else ""
    return "".join(part if isinstance(part, str) else part.text for part in parts_of(string))


def one_line(text: str, most: int = 120) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"
