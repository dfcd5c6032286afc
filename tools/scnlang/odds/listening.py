"""What bears on an answer: the modifiers that apply and the cells that are read."""

from __future__ import annotations

from typing import Any, NamedTuple

from scn_runtime import text
from scn_runtime.rules import Data, Rules
from scn_runtime.story import Entry, Story
from scn_runtime.tables import Table

MOST_MODIFIERS = 200


class Lookup(NamedTuple):
    """A cell of a `crt` that a rule reads with a roll of its own."""

    table: Table
    row: int
    arguments: tuple[int, ...]
    shift: int


class Listener(Story):
    """Hears every line of play at once."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.modifiers: dict[str, None] = {}  # those that make a difference
        self.lookups: dict[Lookup, None] = {}
        self.first_lookup: Lookup | None = None  # since it was last cleared

    def _tell(self, entry: Entry) -> None:
        if entry.kind == "modifier" and len(self.modifiers) < MOST_MODIFIERS:
            self.modifiers[text.harmless(str(entry))] = None

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        pass

    def looked_up(self, table: Table, row: int, arguments: tuple[int, ...], shift: int) -> None:
        self.lookups[lookup := Lookup(table, row, arguments, shift)] = None
        self.first_lookup = self.first_lookup or lookup
