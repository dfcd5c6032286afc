"""Tells text from files that only look like it."""

from __future__ import annotations

import re

from scn_compiler import NotFound
from scn_runtime.text import decode

_OTHER_FORMATS = re.compile(rb"PK\x03\x04|\{\\rtf|%PDF|\xd0\xcf\x11\xe0|\s*<(?i:!doctype|html)")
_BROKEN_UTF_8 = re.compile("Ã[¡-¿]|â€|\ufffd")
_LONG_RUN = re.compile(r"[^\0-\xa0]{4,}")


def _garbled(text: str) -> re.Match[str] | None:
    """What another encoding looks like when it is read as Windows-1252."""
    words = (run for run in _LONG_RUN.finditer(text) if sum(map(str.isalpha, run[0])) > 1)
    return next(words, None) or _BROKEN_UTF_8.search(text)


def plain_text(name: str, data: bytes) -> str:
    """Raises NotFound."""
    text = decode(data)
    if _OTHER_FORMATS.match(data) or "\0" in text:
        help = "Save it as plain text. For a spreadsheet, see `scn import`."
        raise NotFound(f"`{name}` is not plain text, or is damaged.", help)
    is_windows_1252 = len(text) == len(data) and not text.isascii()
    if is_windows_1252 and (found := _garbled(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise NotFound(
            f"`{name}` is not all UTF-8, UTF-16 or Windows-1252: line {line} would read `{found[0][:20]}`.",
            "Save it as UTF-8.",
        )
    return text
