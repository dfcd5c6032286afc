"""What compiled rules report as they run, to whoever is listening."""

from __future__ import annotations

from enum import Enum, auto
from typing import Any, NamedTuple

from .audiences import Audience
from .rules import Data, Kind, Site
from .tables import Table

# In place of the rule that owns a step.
SHUFFLING = "(shuffle)"
POINTING = "(pointing)"  # the draw that settles which of several like face-down pieces was meant


class SecretStep(Enum):
    PICK = auto()
    DRAW = auto()
    ROLL = auto()


class Blow(NamedTuple):
    """A change to a group of troops, or to a piece that has a place, and when it came."""

    variable: int
    at: int
    old: Any
    new: Any
    side: int | None  # by the piece's role
    sector: int | None  # where the piece stood before
    turn: int
    phase: int | None
    active: int


class Watcher:
    """Hears everything and does nothing. Numbers are positions in the tuples of `Rules`."""

    reads_text = False  # without it, a `say` need not be worked out
    sees_faces = False  # as the auditor, it names face-down pieces as they are: a test does

    def fired(self, clause: int) -> None:
        """An action was taken, a hook applied, or a line of an escalation or of victory held."""

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        """A modifier applied to a value. It may have left it the same."""

    def explaining(self, data: Data, sentence: int, *arguments: Any) -> None:
        """Comes before `modified`, where the modifier's message shows values."""

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        """A variable is about to be assigned."""

    def struck(self, blow: Blow) -> None:
        """In place of `changed`, from an engine that tells of a game once it is over."""

    def changing(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        """Likewise, for one that has a sentence."""
        self.changed(data, variable, at, new, owner)

    def has_changed(self, data: Data) -> None:
        """Follows `changing`, once it is assigned."""

    def secret_changed(
        self, data: Data, variable: int, at: int, old: Any, owner: str, before: Audience, after: Audience
    ) -> None:
        """A `seen by` variable has been assigned. Who sees it may have changed with it."""

    def revealed(self, data: Data, variable: int, at: int, owner: str, audience: Audience) -> None:
        """A value has come to light."""

    def turned(self, data: Data, kind: Kind, piece: int, up: Audience, down: Audience = 0) -> None:
        """Some have come to see a piece's face, and some no longer do."""

    def glimpsed(self, data: Data, kind: Kind, piece: int, audience: Audience) -> None:
        """A rule shows a piece that stays face down."""

    def revealed_name(self, site: Site, value: Any, audience: Audience) -> None:
        """A rule reveals a name of its own."""

    def in_secret(self, step: SecretStep, actor: int | None, audience: Audience) -> None:
        """A step begins that these will not see."""

    def said(self, text: str, seen_by: tuple[int, ...] | None, owner: str) -> None:
        """A `say` line."""

    def clock_moved(self, name: str, verb: str, *members: str) -> None:
        """An escalation starts, stops, succeeds or fails."""

    def rule_switched(self, name: str, is_on: bool) -> None:
        """An optional rule starts or stops."""

    def picked(self, site: Site, actor: int, members: tuple[Any, ...], question: str) -> None:
        """A choice of several things is complete."""

    def looked_up(self, table: Table, row: int, arguments: tuple[int, ...], shift: int) -> None:
        """A rule read a `crt` without rolling on it."""

    def gave(self, data: Data, table: Table, result: Any) -> None:
        """Follows `looked_up`."""

    def counted(self, site: Site, total: int, is_counting: bool = True, *pool: Any) -> None:
        """A pool that was rolled a die at a time is complete."""

    def tell(self, data: Data, sentence: int | None, *arguments: Any) -> None:
        """A rule begins that has a sentence, or with None, that its caller's sentence does not cover."""

    def told(self) -> None:
        """That rule is over."""

    def credit(self, owner: str | None = None) -> None:
        """A rule calls a procedure, or without an owner has come back from it."""

    def began_turn(self, data: Data, turn: int) -> None:
        """Comes before `on start of turn`."""

    def reached_turn(self, position: Any) -> None:
        """In place of `began_turn`, with an EnginePosition, from an engine that tells of a game later."""

    def phase_begins(self, data: Data, phase: int, actor: int | None) -> None:
        """For those who need the data too."""
        self.began_phase(phase, actor)

    def began_phase(self, phase: int, actor: int | None) -> None:
        """Comes before `on start of` the phase."""


class Fired(Watcher):
    """Collects the clauses that fire."""

    def __init__(self) -> None:
        self.clauses: set[int] = set()

    def fired(self, clause: int) -> None:
        self.clauses.add(clause)

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        self.clauses.add(clause)
