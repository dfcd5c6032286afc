"""Finds the variables that simultaneous orders add to, since the changes of several actors then add up.

Where orders also assign one outright, they leave a mark, so that the merge can tell the two apart.
"""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import nodes as ir
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.traversal import rewrite_block, statements
from ...program import symbols as s
from ...program.manners import SIMULTANEOUSLY
from ...program.types import BOOL

_STORES = (Op.STORED, Op.STORED_FRACTION)
_EITHER_WAY = (Op.ADD, Op.ADD_FRACTIONS, Op.MERGE)
_TAKING = (Op.SUBTRACT, Op.SUBTRACT_FRACTIONS, Op.REDUCE)


def _adds_to(value: ir.Expr, target: ir.Write) -> bool:
    if isinstance(value, ir.Read):
        return value.variable is target.variable and value.args == target.args[:-1]
    if not isinstance(value, ir.Apply):
        return False
    parts = value.args if value.op in _EITHER_WAY else value.args[:1] * (value.op in _STORES + _TAKING)
    return any(_adds_to(part, target) for part in parts)


def _orders(module: Module) -> list[ir.Function]:
    """With all that they run."""
    found = [
        parts.effect
        for action, parts in module.actions.items()
        if any(SIMULTANEOUSLY in phase.manners for phase in action.phases)
    ]
    for function in found:
        runs = (step.target for step in statements(function.body) if isinstance(step, ir.Run))
        found += (one for one in dict.fromkeys(runs) if one not in found)
    return found


def find_sums(module: Module) -> None:
    functions = _orders(module)
    writes = [step for one in functions for step in statements(one.body) if isinstance(step, ir.Write)]
    module.sums = {step.variable: None for step in writes if _adds_to(step.args[-1], step)}
    for step in (one for one in writes if not _adds_to(one.args[-1], one)):
        module.assigned_at.setdefault(variable := step.variable, step.span)
        if variable in module.sums and module.sums[variable] is None:
            mark = s.Variable(
                f"{variable.name} assigned", type=BOOL, role="internal", mutable=True, quiet=True
            )
            mark.index, mark.initial = variable.index, (False,) * variable.size
            module.sums[variable] = mark
            module.variables.append(mark)

    def marking(step: ir.Statement) -> Iterable[ir.Statement]:
        mark = module.sums.get(step.variable) if isinstance(step, ir.Write) else None
        if isinstance(step, ir.Write) and mark and not _adds_to(step.args[-1], step):
            return [ir.Write(step.span, (*step.args[:-1], ir.TRUE), mark, ""), step]
        return [step]

    for function in functions:
        function.body = rewrite_block(function.body, marking)
