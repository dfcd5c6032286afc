"""Every code that a diagnostic can have, with its reason and an example. The words are in catalogue.toml."""

from __future__ import annotations

import tomllib
from importlib.resources import files
from typing import NamedTuple

from .model import Severity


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


ENTRIES: dict[str, Entry] = {
    code: Entry(code, topic, one["severity"], one["title"], " ".join(one["reason"].split()), one["example"])
    for topic, codes in tomllib.loads(
        files(__package__).joinpath("catalogue.toml").read_text("utf-8")
    ).items()
    for code, one in codes.items()
}
