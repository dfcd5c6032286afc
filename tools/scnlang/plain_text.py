"""Turns a file's bytes into text, and tells text from files that only look like it."""

from __future__ import annotations

import re
import sys

import scn_compiler  # not its names, which would load the parser for a built module

_OTHER_FORMATS = re.compile(rb"PK\x03\x04|\{\\rtf|%PDF|\xd0\xcf\x11\xe0|\s*<(?i:!doctype|html)")
# What editors and spreadsheets save in. Left to itself, chardet takes one accent for a rare code page.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "mac-roman", "cp932"),
)


def encoding_of(data: bytes) -> str:
    if sys.platform == "emscripten":  # a published site holds only files that we wrote
        return "utf-8"
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or encoding_of(data), "replace").removeprefix("\ufeff")


def guess_made(data: bytes) -> str | None:
    """The encoding, unless it is Unicode. A few accents tell little, so the reader is always shown it."""
    encoding = encoding_of(data)
    return None if data.isascii() or encoding.lower().startswith("utf") else encoding


def plain_text(name: str, data: bytes, encoding: str | None = None) -> str:
    """Raises NotFound."""
    if _OTHER_FORMATS.match(data) or "\0" in (text := decode(data, encoding)):
        help = "Save it as plain text. For a spreadsheet, see `scn import`."
        raise scn_compiler.NotFound(f"`{name}` is not plain text, or is damaged.", help)
    return text
