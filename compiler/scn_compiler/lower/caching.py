"""Decides which results are kept until what they rest on changes."""

from __future__ import annotations

from ..program import nodes as n
from .form import Cache, Function, Lowered

# In the units of `cost_of`.
_WORTH_KEEPING = 60
_WORTH_KEEPING_FOR_GOOD = 25


def cache(lowered: Lowered, function: Function) -> None:
    reads, steps = function.reads, list(n.statements(function.body))
    if function.acts or lowered.program.result in reads or any(isinstance(step, n.Write) for step in steps):
        return
    if function.cost >= (_WORTH_KEEPING if reads else _WORTH_KEEPING_FOR_GOOD):
        results = [step.args[0] for step in steps if isinstance(step, n.Do) and step.word == "return"]
        types = [local.type for local in function.parameters] + [result.type for result in results]
        function.cache = Cache(function.name, reads, holds_sets=any(type.is_many for type in types))
        if reads or function.has_notes:
            lowered.caches.append(function.cache)
