"""A game's log, laid out to be read: turns, then phases, then each decision with what came of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import click

from scn_runtime.errors import RuleError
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
    """A phase in which nothing happens is left out, and one with a single bare decision takes one line."""
    held: list[Entry] = []  # a phase and its first decision, until it is known what follows them
    last, deciding = None, False
    try:
        for entry in log:
            if entry.kind == "decision" and len(held) == 1:
                held.append(entry)
                deciding = True
                continue
            if entry.kind in ("phase", "turn", "end"):
                yield from _bare_phase(held)
                deciding = False
            else:
                yield from map(styled_entry, held)
            held = [entry] if entry.kind == "phase" else []
            if entry.kind == "turn" or (entry.kind == "end" and last != "end"):
                yield ""
            if not held:
                deciding = deciding or entry.kind == "decision"
                yield styled_entry(entry, None if deciding or entry.kind in _INDENTS else 4)
            last = entry.kind
    except RuleError:
        yield from _bare_phase(held)
        raise
    yield from _bare_phase(held)


def _bare_phase(held: list[Entry]) -> Iterator[str]:
    if len(held) == 2:
        phase, decision = held
        who, _, what = decision.text.partition(": ")
        shown = decision._replace(text=what) if phase.text.endswith(f" by {who}") else decision
        yield f"{styled_entry(phase)}: {styled_entry(shown, 0)}"
