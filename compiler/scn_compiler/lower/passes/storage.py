"""Gives each variable, index and cache its slots, and spells out all that an assignment must keep true."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from scn_runtime import slots

from ...ir import nodes as ir
from ...ir.folding import fold
from ...ir.module import Layout, Module
from ...ir.operations import Op
from ...ir.traversal import rewrite_block, rewrite_operands
from ...program import symbols as s
from ...program.types import INT, TEXT

_LARGEST_FLAT = 512  # values. Beyond this, copying only those that have changed is cheaper


def _layout(module: Module) -> Layout:
    program = module.program
    layout = Layout(
        {
            program.current_turn: slots.TURN,
            program.active: slots.ACTIVE,
            program.active_seat: slots.SEAT,
            program.current_phase: slots.PHASE,
            module.phase_ended: slots.PHASE_ENDED,
            program.result: slots.RESULT,
            module.queue: slots.QUEUE,
        }
    )
    free = slots.FIRST_FREE
    for variable in (variable for variable in module.variables if not variable.is_constant):
        layout.slots[variable] = free
        if variable.size > _LARGEST_FLAT:
            layout.sparse.add(variable)
        free += 1 if variable in layout.sparse else variable.size
    layout.indexes = {variable: slot for slot, variable in enumerate(module.indexed, free)}
    layout.slot_count = free + len(layout.indexes)
    for slot, cache in enumerate(module.caches, layout.slot_count):
        layout.caches[cache] = slot
        for variable in cache.reads:
            layout.invalidated.setdefault(variable, []).append(cache)
    return layout


def _flat(variable: s.Variable, indexes: tuple[ir.Expr, ...]) -> tuple[ir.Expr, ...]:
    if len(indexes) < 2:
        return indexes
    terms: list[ir.Expr] = []
    stride, offset = 1, 0
    for kind, index in zip(variable.index[::-1], indexes[::-1], strict=True):
        if isinstance(index, ir.Const) and index.value is not None:
            offset += index.number * stride
        else:
            scaled = ir.Apply(INT, (index, ir.number(stride)), Op.MULTIPLY, proved=True)
            terms.insert(0, scaled if stride > 1 else index)
        stride *= len(kind.instances)
    total, *rest = *terms, ir.number(offset)
    for term in rest:
        total = fold(ir.apply(Op.ADD, INT, total, term))
    return (total,)


def _flat_read(node: ir.Expr) -> ir.Expr:
    if isinstance(node, ir.Read) and len(node.args) > 1:
        return node._replace(args=_flat(node.variable, node.args))
    return node


def _is_told(function: ir.Function, variable: s.Variable) -> bool:
    """Of internal state, only a creation is not quiet."""
    return function.acts and not (variable.role == "internal" and variable.quiet)


def _write(step: ir.Write, layout: Layout, is_told: bool, is_worded: bool) -> Iterator[ir.Statement]:
    span, variable = step.span, step.variable
    indexes, new = _flat(variable, step.args[:-1]), step.args[-1]
    has_followers = variable in layout.indexes or variable in layout.invalidated
    if is_told or has_followers or variable in layout.sparse:
        if indexes and not isinstance(indexes[0], ir.Const | ir.Get):
            yield ir.Assign(span, indexes, which := ir.Local(ir.SCRATCH_INDEX, INT))
            indexes = (ir.get(which),)
        if not isinstance(new, ir.Const | ir.Get):
            yield ir.Assign(span, (new,), held := ir.Local(ir.SCRATCH_VALUE, variable.type))
            new = ir.get(held)
    at, old = indexes[0] if indexes else ir.number(0), ir.Read(variable.type, indexes, variable)
    if is_told:
        yield ir.Do(
            span, (at, new, ir.const(TEXT, step.owner)), Op.CHANGING if is_worded else Op.CHANGED, variable
        )
    store: list[ir.Statement] = [step._replace(args=(*indexes, new))]
    if variable in layout.indexes:
        store.insert(0, ir.Do(span, (at, old, new), Op.REFILE, variable))
    if variable in layout.invalidated:
        store.append(ir.Do(span, (at,), Op.INVALIDATE, variable))
    yield ir.If(span, (ir.test(Op.NOT_EQUAL, old, new),), (tuple(store),)) if has_followers else store[0]
    if is_worded:
        yield ir.Do(span, (), Op.HAS_CHANGED)


def _statement(
    module: Module, layout: Layout, function: ir.Function, step: ir.Statement
) -> Iterable[ir.Statement]:
    step, turn = rewrite_operands(step, _flat_read), module.program.current_turn
    if isinstance(step, ir.Write):
        variable, is_told = step.variable, _is_told(function, step.variable)
        has_sentence = variable.told is not None and step.span != variable.reset_at
        return _write(step, layout, is_told, is_told and has_sentence)
    if ir.does(step, Op.BEGIN_TURN) and turn in layout.invalidated:
        return [step, ir.Do(step.span, (ir.number(0),), Op.INVALIDATE, turn)]
    return [step]


def lay_out(module: Module) -> None:
    layout = module.layout = _layout(module)
    for function in module.functions:
        function.body = rewrite_block(function.body, partial(_statement, module, layout, function))
