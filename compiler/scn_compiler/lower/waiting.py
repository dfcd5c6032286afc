"""Prepares a function that waits to be left and entered again, as plain data."""

from __future__ import annotations

from collections.abc import Iterable

from ..program import nodes as n
from ..program.nodes import Block, Const, Local, Statement
from ..program.types import INT
from .effects import is_wait

Live = frozenset[Local]


def _counted(step: Statement) -> Iterable[Statement]:
    if not isinstance(step, n.For) or not any(map(is_wait, n.statements(step.blocks[0]))):
        return [step]
    span, source, done = step.span, step.args[0], Local(f"{step.local.name} count", INT, mutable=True)
    set_up = [n.Assign(span, (n.number(0),), done)]
    if not isinstance(source, Const):
        set_up.append(n.Assign(span, (source,), members := Local(f"each {step.local.name}", source.type)))
        source = n.get(members)
    size = n.number(len(source.value)) if isinstance(source, Const) else n.op("size", INT, source)
    take = n.Assign(span, (n.op("item", step.local.type, source, n.get(done)),), step.local)
    count = n.Assign(span, (n.op("+", INT, n.get(done), n.number(1)),), done)
    return [*set_up, n.While(span, (n.test("<", n.get(done), size),), ((take, count, *step.blocks[0]),))]


def with_counted_loops(block: Block) -> Block:
    """A loop that waits keeps its place in a number."""
    return n.rewrite_block(block, _counted)


def _live_before(block: Block, live: Live, after_loop: Live, found: dict[int, Live] | None) -> Live:
    for step in reversed(block):
        uses = frozenset(local for part in step.args for local in n.free_locals(part))
        if isinstance(step, n.If):
            skipped = live if len(step.blocks) == len(step.args) else frozenset()
            live = skipped.union(*(_live_before(inner, live, after_loop, found) for inner in step.blocks))
        elif isinstance(step, n.For | n.While):
            own = {step.local} if isinstance(step, n.For) else set()
            at_head = live | uses | (_live_before(step.blocks[0], frozenset(), frozenset(), None) - own)
            if found is not None:
                _live_before(step.blocks[0], at_head, live, found)
            live = at_head
        elif isinstance(step, n.Do) and step.word in ("return", "fail", "finish", "break"):
            live = after_loop if step.word == "break" else frozenset()
        else:
            live -= {step.local if isinstance(step, n.Assign) else getattr(step, "result", None)}
            if found is not None and is_wait(step):
                found[id(step)] = found.get(id(step), frozenset()) | live
        live |= uses
    return live


def names_to_keep(body: Block) -> dict[int, Live]:
    """The locals that are needed after each wait, by the `id` of its statement."""
    found: dict[int, Live] = {}
    _live_before(body, frozenset(), frozenset(), found)
    return found
