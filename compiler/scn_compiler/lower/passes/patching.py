"""Lets a cached loop over pieces outlast a change to one of them, where each piece answers for itself.

The units that can move are as before but for the one that has moved, and the enemy's hexes are as before.
"""

from __future__ import annotations

from ...ir import nodes as ir
from ...ir.effects import is_idle, reads_of
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Patch
from ...ir.traversal import substitute, walk
from ...program import symbols as s
from ..summary import summarise
from .algebra import reduced
from .inlining import renamed

_FEWEST_MEMBERS = 12
_MOST_RESULTS = 4  # since each is patched


def _own_fields(loop: ir.Loop) -> frozenset[s.Variable]:
    """The variables that it reads only of the member."""
    own, others = set[s.Variable](), list(walk(loop.args[0]))
    for node in walk(*loop.args[1:]):
        match node:
            case ir.Read(args=(ir.Get(local=local),)) if local is loop.local:
                own |= reads_of([node])
            case _:
                others.append(node)
    return frozenset(own - reads_of(others))


def _has_few_results(function: ir.Function) -> bool:
    kinds = [one.type.kind for one in function.parameters if not one.type.shape]
    count = sum(len(kind.instances) if kind else _MOST_RESULTS + 1 for kind in kinds)
    return len(kinds) == len(function.parameters) < 2 and count <= _MOST_RESULTS


def _patch(function: ir.Function, loop: ir.Loop) -> Patch | None:
    (source, condition, _), fields, span = loop.args, _own_fields(loop), function.span
    size = min((one.size for one in fields), default=0)
    if size < _FEWEST_MEMBERS or source.type.shape != "set":
        return None
    old, piece = ir.Local("old", loop.type), ir.Local("changed", loop.local.type)
    new: ir.Expr = ir.NOTHING
    if loop.op is Op.FILTER:
        passes = substitute(renamed(condition, told=False), {loop.local: ir.get(piece)})
        either = (ir.apply(op, loop.type, ir.get(old), ir.get(piece)) for op in (Op.WITH, Op.WITHOUT))
        new = ir.apply(Op.IF, loop.type, passes, *either)
    if not (isinstance(source, ir.Const) and len(source.members) == size):
        new = ir.apply(Op.IF, loop.type, reduced(ir.test(Op.IN, ir.get(piece), source)), new, ir.get(old))
    body = (ir.Do(span, (new,), Op.RETURN),)
    made = ir.Function(f"patch {function.name}", span, (old, piece, *function.parameters), body)
    summarise(made)
    return None if new == ir.NOTHING else Patch(made, fields)


def patch_caches(module: Module) -> None:
    in_play = module.functions_in_play()
    for function in module.functions:
        cache = function.cache
        if cache is None or cache.is_tabulated or function.is_metered or function not in in_play:
            continue
        match function.body:
            case (ir.Do(op=Op.RETURN, args=(ir.Loop(args=(source, *_)) as loop,)),) if is_idle(loop):
                if (isinstance(source, ir.Const) or ir.does(source, Op.LOOKUP)) and _has_few_results(
                    function
                ):
                    cache.patch = _patch(function, loop)
    module.gather_functions()
