"""Every code that a diagnostic can have, with its reason and an example.

The words are in codes/, and `scn explain` and docs/diagnostics.md are made from them. A code that is no
longer given keeps an entry with only `retired`, which says why. Waivers and scn.toml may still name it.
"""

from __future__ import annotations

import tomllib
from importlib.resources import files
from typing import NamedTuple

from .model import Severity

_TOPICS = (
    "Victory",
    "Maps",
    "Names",
    "Meaning",
    "Tables",
    "Time",
    "Rules",
    "Secrets",
    "Orders",
    "Types",
    "Text",
    "Files",
    "Play",
)


class Entry(NamedTuple):
    code: str
    topic: str
    severity: Severity
    title: str
    reason: str
    example: str  # a diff: `-` marks the faulty lines, and `+` their repair

    def _lines(self, without: str) -> str:
        return "".join(f"{line[1:]}\n" for line in self.example.splitlines() if not line.startswith(without))

    @property
    def faulty(self) -> str:
        return self._lines(without="+")

    @property
    def repaired(self) -> str:
        return self._lines(without="-")


def _read() -> tuple[dict[str, Entry], dict[str, str]]:
    entries, retired = {}, {}
    for topic in _TOPICS:
        text = files(__package__).joinpath(f"codes/{topic.lower()}.toml").read_text("utf-8")
        for code, one in tomllib.loads(text).items():
            if "retired" in one:
                retired[code] = " ".join(one["retired"].split())
            else:
                reason = " ".join(one["reason"].split())
                entries[code] = Entry(code, topic, one["severity"], one["title"], reason, one["example"])
    return entries, retired


ENTRIES, RETIRED = _read()
