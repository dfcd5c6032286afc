"""`source` and `assumed` lines, each with what it is about."""

from __future__ import annotations

from typing import Any

from ..program import symbols as s
from ..syntax import tree as t
from ..syntax.strings import one_line, plain_text
from .world import World


def _subject(node: Any) -> str:
    name = getattr(node, "name", None)
    return (
        name.text
        if isinstance(name, t.Name) and not isinstance(node, t.Let)
        else one_line(node.span.code, 60).rstrip(":")
    )


def _notes(world: World, block: t.Block, subject: str, is_inner: bool) -> None:
    for note in block.notes:
        about = f"{subject}: {', '.join(name.text for name in note.columns)}" if note.columns else subject
        world.program.provenance.append(s.Provenance(note.kind, about, plain_text(note.text), note.span))
    for line in block.items if is_inner else ():
        inner = getattr(line, "block", None)
        if inner and not isinstance(line, t.Marked):
            _notes(
                world, inner, f"{subject}.{line.name.text}" if isinstance(line, t.Variable) else subject, True
            )


def read_provenance(world: World) -> None:
    program = world.program
    for module in program.modules:
        heading = module.heading("scenario", "ruleset")
        _notes(world, module.tree.block, heading.value if heading else module.file.name, False)
    for entry in world.entries:
        node, word = entry.node, getattr(entry.node, "word", "")
        if (block := getattr(node, "block", None)) and (block.notes or block.items) and word != "test":
            subject = entry.owner.name if entry.owner and isinstance(node, t.Hook) else _subject(node)
            _notes(
                world,
                node.block,
                subject,
                not (isinstance(node, t.Attribute | t.Rule | t.RuleFor) or word == "advice"),
            )
    order = {module.tree.source: at for at, module in enumerate(program.modules)}
    found = {(note.span, note.kind): note for note in program.provenance}
    program.provenance = sorted(found.values(), key=lambda note: (order[note.span.source], note.span.start))
