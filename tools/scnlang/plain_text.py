"""Tells text from files that only look like it."""

from __future__ import annotations

import re

from scn_compiler import NotFound
from scn_runtime.text import decode

_OTHER_FORMATS = re.compile(rb"PK\x03\x04|\{\\rtf|%PDF|\xd0\xcf\x11\xe0|\s*<(?i:!doctype|html)")
# Read as Windows-1252: a word of another script, UTF-8, or a byte that stands for nothing.
_GARBLED = re.compile("[À-ÿ]{5,}|Ã[¡-¿]|â€|\ufffd")


def plain_text(name: str, data: bytes) -> str:
    """Raises NotFound."""
    text = decode(data)
    if _OTHER_FORMATS.match(data) or "\0" in text:
        help = "Save it as plain text. For a spreadsheet, see `scn import`."
        raise NotFound(f"`{name}` is not plain text, or is damaged.", help)
    is_windows_1252 = len(text) == len(data) and not text.isascii()
    if is_windows_1252 and (found := _GARBLED.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        raise NotFound(
            f"`{name}` is not all UTF-8, UTF-16 or Windows-1252: line {line} would read `{found[0][:20]}`.",
            "Save it as UTF-8.",
        )
    return text
