"""A game's log, laid out to be read: turns, then phases, then each decision with what came of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import click

from scn_runtime.story import Entry
from scn_runtime.text import harmless

_INDENTS = {"turn": 0, "end": 0, "phase": 2, "decision": 4}
_COLOURS = {"phase": "blue", "chance": "yellow", "modifier": "magenta", "say": "green"}


def styled_entry(entry: Entry, indent: int | None = None) -> str:
    margin = " " * (_INDENTS.get(entry.kind, 6) if indent is None else indent)
    text = harmless(entry.text).replace("\n", "\n" + margin)
    line = click.style(text, fg=_COLOURS.get(entry.kind), bold=entry.kind in ("turn", "end") or None)
    return margin + line + (click.style(f"  [{harmless(entry.rule)}]", dim=True) if entry.rule else "")


def styled_story(log: Iterable[Entry]) -> Iterator[str]:
    """A phase in which nothing happens is left out."""
    phase, last, deciding = None, None, False
    for entry in log:
        if entry.kind == "phase":
            phase, deciding = entry, False
            continue
        if entry.kind == "turn" or (entry.kind == "end" and last != "end"):
            phase, deciding = None, False
            yield ""
        if phase is not None:
            yield styled_entry(phase)
        deciding = deciding or entry.kind == "decision"
        yield styled_entry(entry, None if deciding or entry.kind in _INDENTS else 4)
        phase, last = None, entry.kind
