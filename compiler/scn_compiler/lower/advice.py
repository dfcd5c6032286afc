"""Finds the clauses that only advise bots, and so never apply in play itself."""

from __future__ import annotations

from collections.abc import Iterable

from ..diagnostics import key
from ..program import nodes as n
from .callgraph import calls_in
from .form import Function, Lowered


def _clauses_beneath(roots: Iterable[Function | None]) -> set[int]:
    functions = list(filter(None, roots))
    seen, found = set(functions), set()
    for function in functions:
        for step in n.statements(function.body):
            if isinstance(step, n.Do) and step.word == "modified":
                found.add(step.subject[0].number)
        notes = (node for node in n.expressions(function.body) if isinstance(node, n.Op))
        found.update(node.detail.number for node in notes if node.word == "noted")
        callees = {callee for callee, _ in calls_in(function)} - seen
        seen |= callees
        functions += callees
    return found


def advice(lowered: Lowered) -> set[int]:
    entries = lowered.entries
    advised = _clauses_beneath(entries[one] for one in lowered.program.values if key(one.name) == "advantage")
    if not advised:
        return advised
    played = [entries.get(name) for name in ("play", "ending", "scorecard")]
    for parts in lowered.actions.values():
        played += [parts.allowed, *(function for step in parts.steps for function in step)]
    return advised - _clauses_beneath(played)
