"""Decides which results are kept until what they rest on changes."""

from __future__ import annotations

from math import prod

from ...ir import nodes as ir
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Cache
from ...ir.traversal import statements
from ...program import symbols as s
from ...program.types import BOOL

# In the units of `cost_of`.
_WORTH_KEEPING = 60
_WORTH_KEEPING_FOR_GOOD = 25
_WORTH_KEEPING_OUT_OF_PLAY = 3_000  # since each assignment in play must empty it
_MOST_STATES = 50_000


def _states(variable: s.Variable) -> int:
    """In how many ways it can be filled, or more than is of any use."""
    type = variable.type
    if type.shape not in ("", "?") or not (type.kind or type.one == BOOL) or not 0 < variable.size < 16:
        return _MOST_STATES + 1
    values = (len(type.kind.instances) if type.kind else 2) + bool(type.shape)
    return int(values**variable.size) or _MOST_STATES + 1  # a ruleset may have a kind with no instances


def _is_tabulated(function: ir.Function) -> bool:
    if function.parameters or function.has_notes or function.tells or not function.reads:
        return False
    return prod(map(_states, function.reads)) <= _MOST_STATES


def cache(module: Module, function: ir.Function, is_in_play: bool) -> None:
    reads, steps = function.reads, list(statements(function.body))
    if function.acts or module.program.result in reads or any(isinstance(step, ir.Write) for step in steps):
        return
    is_tabulated = _is_tabulated(function)
    worth = _WORTH_KEEPING if is_in_play else _WORTH_KEEPING_OUT_OF_PLAY
    if function.cost >= (worth if reads and not is_tabulated else _WORTH_KEEPING_FOR_GOOD):
        results = [step.args[0] for step in steps if ir.does(step, Op.RETURN)]
        types = [local.type for local in function.parameters] + [result.type for result in results]
        function.cache = Cache(function.name, reads, any(type.is_many for type in types), is_tabulated)
        if reads or function.has_notes:
            module.caches.append(function.cache)
