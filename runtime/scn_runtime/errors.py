"""What can go wrong, in words for the author or the player."""

from __future__ import annotations

from typing import NamedTuple


class Place(NamedTuple):
    """A position in a .scn file, counted from 1."""

    file: str
    line: int
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class ScnError(Exception):
    """The base of every error that scnlang raises on purpose."""


class UsageError(ScnError):
    """The request is wrong: an unknown option, a value out of range, a game that cannot be played."""


class IllegalDecision(ScnError):
    """The decision is not allowed in this position. The game is unchanged."""


class SaveError(ScnError):
    """A save is damaged, truncated, newer than this version, or does not fit its scenario."""


class RuleError(ScnError):
    """A rule failed in play. Raise it without a place: the game adds the .scn line on the way out."""

    def __init__(self, message: str, place: Place | None = None, source_line: str = "") -> None:
        super().__init__(message, place, source_line)
        self.message = message
        self.place = place
        self.source_line = source_line

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message
