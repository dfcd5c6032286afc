"""Values that are looked up: in a constant mapping, or in a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scn_runtime.tables import Chart

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Lookup
from ....program import symbols as s
from .. import words
from ..subset import const
from .code import is_whole

if TYPE_CHECKING:
    from . import Expressions

OPERATIONS = {Op.LOOKUP, Op.CELL, Op.TOLD_CELL, Op.ON_TABLE}
_SPARSEST = 8  # places for each entry, in a table that stands for a look-up


def value(e: Expressions, node: ir.Apply) -> str:
    if node.op is Op.LOOKUP:
        return looked_up(e, ir.subject(node, Lookup), node.args[0])
    chart = const(e.linker.chart(ir.subject(node, s.Table)))
    return e.helper(Chart.takes if node.op is Op.ON_TABLE else Chart.cell, chart, *e.values(node.args))


def looked_up(e: Expressions, lookup: Lookup, key: ir.Expr) -> str:
    word, entries = e.memory.word, lookup.entries
    given = sorted((word(one), word(result)) for one, result in entries.items())
    default, present = word(lookup.default), [pair for pair in given if pair[0] != words.NONE]
    least, most = (present[0][0], present[-1][0]) if present else (0, 0)
    is_dense = most - least < _SPARSEST * len(present) or key.type.kind is not None
    if is_whole(key.type) and not key.type.is_many and is_dense and len(present) == len(given):
        found = dict(given)
        table = e.memory.sealed([found.get(at, default) for at in range(least, most + 1)])
        at = f"(i64.sub {e.value(key)} {const(least)})"
        return e.call("entry_at", const(table), const(most + 1 - least), at, const(default))
    keys, results = (const(e.memory.sealed(pair[side] for pair in given)) for side in (0, 1))
    return e.call("entry_for", keys, results, e.value(key), const(default))
