"""A scenario before play, for people."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import click

from scn_runtime.game import Game
from scn_runtime.position import located
from scn_runtime.rules import Kind, Provenance, Rules
from scn_runtime.text import harmless, listed, plural

from ..formatter.tables import padded, width

_LINE = 110
_MOST_ROWS = 60


def columns(rows: Sequence[Sequence[str]], indent: str = "  ") -> Iterator[str]:
    cells = [[harmless(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield (indent + "  ".join(map(padded, row, widths))).rstrip()


def heading(text: str) -> str:
    return "\n" + click.style(harmless(text), bold=True)


def wrapped(text: str, indent: str = "", hanging: str = "") -> str:
    return textwrap.fill(harmless(text), _LINE, initial_indent=indent, subsequent_indent=indent + hanging)


def _is_blank(value: Any) -> bool:
    return value is None or value is False or value in ((), "")


def _in_play(game: Game, kind: Kind) -> list[int]:
    instances, is_hidden = range(len(kind.on_maps), len(kind.names)), kind.roles.get("hidden")
    with located(game.rules):
        return [at for at in instances if not (is_hidden and is_hidden(game.data, at))]


def _instances(game: Game, kind: Kind, instances: list[int]) -> Iterator[str]:
    """A table of the fields that tell instances apart, or a line for each where that would be too wide."""
    rules, shown = game.rules, instances[:_MOST_ROWS]
    fields = [
        field
        for field in kind.fields
        if not field.quiet
        and any(field.read(game.data, at) for at in shown)
        or field.slot is None
        and not all(_is_blank(field.read(game.data, at)) for at in shown)
        and field.type != "int"
    ]
    if not fields:
        yield wrapped(", ".join(kind.names[at] for at in instances), "  ")
        return
    rows = [[kind.name, *(field.name for field in fields)]]
    for at in shown:
        values = [(field, field.read(game.data, at)) for field in fields]
        cells = ("" if _is_blank(v) else "~" * (at in f.assumed) + rules.show(f.type, v) for f, v in values)
        rows.append([kind.names[at], *cells])
    table = list(columns(rows))
    if max(map(width, table)) <= _LINE:
        yield click.style(table[0], dim=True)
        yield from table[1:]
    else:
        for name, *row in rows[1:]:
            told = (
                f"{field.name} {cell}"
                for field, cell in zip(fields, row, strict=True)
                if cell not in ("", "0")
            )
            yield wrapped(f"{name}: {'; '.join(told)}", "  ", "    ")
    if len(instances) > len(shown):
        yield f"  and {len(instances) - len(shown)} more, which --json lists"


def assumptions(rules: Rules) -> list[Provenance]:
    return [note for note in rules.provenance if note.kind == "assumed"]


def summary(game: Game) -> Iterator[str]:
    rules = game.rules
    yield click.style(harmless(rules.title), bold=True) + (" (a ruleset)" if rules.is_ruleset else "")
    if rules.text:
        yield wrapped(rules.text)
    yield ""
    turns = f"{game.turns[0]} to {game.turns[1]}" if game.turns else "until victory" if rules.play else ""
    facts = [
        ("Sides", listed(list(rules.sides))),
        ("Seats", listed(list(game.seats))),
        ("Turns", turns),
        ("Sectors", str(len(rules.kinds["sector"].names) or "")),
        ("Phases", ", ".join(phase.name for phase in rules.phases)),
        ("Tables", ", ".join(table.name for table in rules.tables)),
        ("Uses", ", ".join(target for target, _ in rules.files[-1].uses)),
    ]
    yield from (wrapped(f"{name:8} {fact}", "", " " * 9) for name, fact in facts if fact)
    if rules.options:
        yield heading("Options")
        yield from columns([(o.name, rules.show(o.type, o.read(game.data)), o.text) for o in rules.options])
    for kind in rules.kinds.values():
        is_listed = kind.name == "sector" or (kind.place and not kind.is_enum and kind.name != "side")
        if is_listed and (instances := _in_play(game, kind)):
            yield heading(f"{kind.plural.replace('_', ' ').capitalize()} ({len(instances)})")
            yield from _instances(game, kind, instances)
    special = [(a.name, a.text) for a in rules.applications]
    special += [(rule.name, rule.text) for rule in rules.named_rules]
    special += [(clock.name, clock.text) for clock in rules.escalations]
    if special:
        yield heading("Special rules")
        yield from (wrapped(f"{name}: {text}" if text else name, "  ", "    ") for name, text in special)
    if rules.victory:
        yield heading("Victory")
        yield from (
            wrapped(line.name + (f": {line.text}" if line.text else ""), "  ", "    ")
            for line in rules.victory
        )
    if assumed := assumptions(rules):
        yield f"\n{plural(len(assumed), 'assumption')}, which --assumed lists."


def assumption_list(rules: Rules) -> Iterator[str]:
    assumed = assumptions(rules)
    for note in assumed:
        yield f"{click.style(harmless(str(note.place)), bold=True)}  {harmless(note.subject)}"
        if note.text:
            yield wrapped(note.text, "  ")
    yield ("\n" if assumed else "") + harmless(f"{rules.title} has {plural(len(assumed), 'assumption')}.")
