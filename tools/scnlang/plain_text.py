"""Turns a file's bytes into text, and tells text from files that only look like it."""

from __future__ import annotations

import re
from contextlib import suppress

import scn_compiler  # not its names, which would load the parser for a built module

_OTHER_FORMATS = re.compile(rb"PK\x03\x04|\{\\rtf|%PDF|\xd0\xcf\x11\xe0|\s*<(?i:!doctype|html)")
# What editors and spreadsheets save in. Left to itself, chardet takes one accent for a rare code page.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "mac-roman", "cp932"),
)
_USUAL = "Windows-1252"
_NEARLY = 0.58  # The usual one wins if it is so nearly as likely as the best. A few words tell little.


def encoding_of(data: bytes) -> str:
    # UTF-8 needs no guess, and loading chardet would slow every command.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            data.decode("utf-8")
            return "utf-8"
        # The English of the other lines would outvote them.
        data = b"\n".join(line for line in data.splitlines() if not line.isascii())
    import chardet

    guesses = chardet.detect_all(data, ignore_threshold=True, include_encodings=_ENCODINGS)
    likely = [one["encoding"] for one in guesses if one["confidence"] >= _NEARLY * guesses[0]["confidence"]]
    return _USUAL if _USUAL in likely else likely[0] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    return data.decode(encoding or encoding_of(data), "replace").removeprefix("\ufeff")


def guess_made(data: bytes) -> str | None:
    """The encoding, unless it is Unicode. A few accents tell little, so the reader is always shown it."""
    encoding = encoding_of(data)
    return None if data.isascii() or encoding.lower().startswith("utf") else encoding


def plain_text(name: str, data: bytes) -> str:
    """Raises NotFound."""
    if _OTHER_FORMATS.match(data) or "\0" in (text := decode(data)):
        help = "Save it as plain text. For a spreadsheet, see `scn import`."
        raise scn_compiler.NotFound(f"`{name}` is not plain text, or is damaged.", help)
    return text
