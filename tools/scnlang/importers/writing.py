"""Puts a stranger's text into .scn names, labels, strings and comments, where it stays text."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from scn_grammar import LANGUAGE_VERSION, RESERVED
from scn_runtime.text import harmless, key

from ..formatter.tables import aligned

_RESERVED = RESERVED[LANGUAGE_VERSION]
_DICE = re.compile(r"[0-9]+[dD][0-9]+")


def is_name(text: str) -> bool:
    return re.fullmatch(r"[^\W\d]\w*", text) is not None and key(text) not in _RESERVED


def name_from(text: str, fallback: str) -> str:
    """`Move (MP)` becomes `move_mp`."""
    name = "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())) or fallback
    return name if is_name(name) else f"{fallback}_{name}"


def label(text: str) -> str:
    if key(text) == "none":  # the one label that not even backticks allow
        return f"{text}_"
    is_plain = re.fullmatch(r"\w+", text) and key(text) not in _RESERVED and not _DICE.fullmatch(text)
    return text if is_plain and text != "_" else "`{}`".format(text.replace("`", "'"))


def spellings(texts: Iterable[str]) -> dict[str, str]:
    """A label for each text. Texts that differ in case or by a full stop share the commonest spelling."""
    counts = Counter(texts)
    commonest: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (text.endswith("."), -counts[text])):
        commonest.setdefault(key(text).rstrip("."), label(text))
    return {text: commonest[key(text).rstrip(".")] for text in counts}


def string(text: str) -> str:
    """For a cell, where braces mean nothing."""
    return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", harmless(text)))


def comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(harmless(text), 108, break_on_hyphens=False)]


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in aligned([heading, None, *rows])]


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
