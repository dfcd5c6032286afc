"""Where in the main file a fault is best shown."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Expr
from .flow import Flow
from .parts import Part


def line_of(part: Part, node: Expr) -> Span:
    """The condition or statement that holds the expression."""
    places = [(test.span, test.condition) for test in part.conditions()]
    places += [(statement.span, top) for statement in n.statements(part.body) for top in statement.args]
    return next((span for span, top in places if any(inner is node for inner in n.walk(top))), part.span)


def attached_by_cells(flow: Flow) -> Iterator[tuple[Span, int, s.Attribute]]:
    """Each application that the main file puts in an `attributes` cell, and those that it includes."""
    applications, seen = list(flow.program.applications), set[tuple[Span, int]]()
    for kind in flow.program.kinds:
        field = kind.fields.get("attributes")
        for at, span in field.cells.items() if field and field.initial else ():
            pending = list(field.initial[at]) if field and field.initial and flow.is_own(span) else []
            for number in pending:
                if (span, number) not in seen:
                    seen.add((span, number))
                    pending += sorted(flow.included[number])
                    yield span, number, applications[number].attribute
