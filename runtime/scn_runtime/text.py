"""Values as people read and type them.

A type is written as in the language: "int", "sector?", "set of unit". An instance is held as its
number, a set as a sorted tuple, and a length as tenths of a millimetre. `rationals`, `groups` and
`maps.routes` hold the other sorts of value.
"""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

LENGTH_UNITS = {"inch": 254, "inches": 254, "foot": 3048, "feet": 3048, "cm": 100, "mm": 10}
TRUTH = {"yes": True, "true": True, "no": False, "false": False}
# What a name is made of. \w leaves out accents typed apart, the vowel signs of many scripts, and joiners.
LETTERS = (
    r"\w\u0300-\u036f\u0483-\u0487\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0900-\u109f"
    r"\u1780-\u17d3\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a\u00ad\u200c\u200d"
)

_NOT_COMPARED = re.compile("[\u00ad\u200c\u200d]|(?<=i)\u0307")  # soft hyphens, joiners and the dot of İ
_PLAIN_LABEL = re.compile(rf"-?[{LETTERS}]+(?:\.[{LETTERS}]+)*(?: (?:inch|inches|mm))?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PARTING = re.compile(r"(?:[\s_'’.,:!?\"“”()]|(?<=\w)[-–](?=\w))+")
_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d) | (?!\d)")
_LENGTH = re.compile(r"(-?\d{1,9}(?:\.\d{1,9})?)\s*([a-z]+)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """The form in which names are compared: neither case nor how an accent was typed matters."""
    if name.isascii():
        return name.lower()
    return _NOT_COMPARED.sub("", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """Like `key`, for a name as it is printed: its spaces, underscores, marks and accents do not matter."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", key(name)))
    return _NOT_BETWEEN_DIGITS.sub("", _PARTING.sub(" ", letters))


def harmless(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def element(type: str) -> str:
    """What a set, a group or an optional type holds."""
    return type.removeprefix("set of ").removeprefix("list of ").removeprefix("group of ").removesuffix("?")


def is_group(type: str) -> bool:
    return type.startswith("group of ")


def is_many(type: str) -> bool:
    return type.startswith(("set of ", "list of "))


def quoted(label: str) -> str:
    return label if label.isalnum() or _PLAIN_LABEL.fullmatch(label) else f"`{label}`"


def show_length(tenths: int) -> str:
    """Exact, so that it can be typed back."""
    if tenths % 254 == 0:
        return "1 inch" if tenths == 254 else f"{tenths // 254} inches"
    whole, part = divmod(abs(tenths), 10)
    return f"{'-' if tenths < 0 else ''}{whole}{f'.{part}' if part else ''} mm"


def parse_length(text: str) -> int | None:
    found = _LENGTH.fullmatch(text.lower())
    if found is None or found[2] not in LENGTH_UNITS:
        return None
    return round(Fraction(found[1]) * LENGTH_UNITS[found[2]])


def split_labels(text: str) -> list[str]:
    """The labels in a list with commas, where backticks quote."""
    return [part.strip() for part in re.findall(r"(?:`[^`]*`|[^,])+", text) if part.strip()]


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def listed(words: list[str], joint: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short when there are many."""
    if len(words) > most:
        return f"{', '.join(words[:most])} {joint} {len(words) - most} more"
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
