"""The calls to the flow, and the reads of twins, as WebAssembly. A probe is written out where it is used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scn_runtime import standing

from ...ir import nodes as ir
from ...ir.operations import Op
from ...ir.traversal import walk
from ...program import symbols as s
from .expressions.code import block, get, item, put
from .memory import ADDRESSES
from .subset import const

if TYPE_CHECKING:
    from .expressions import Expressions

OPERATIONS = (Op.OBSERVE, Op.OBSERVE_REVEALED, Op.OBSERVE_TEXT, Op.INDEX_OF)
_VIEWER, _NOTICED, _REVEALING = (
    f"(i32.const {ADDRESSES[name]})" for name in ("G.viewer", "G.noticed", "G.is_revealing")
)
_ANNOUNCED = {Op.FLOW_PICKING: standing.PICK, Op.FLOW_DRAWING: standing.DRAW, Op.FLOW_ROLLING: standing.ROLL}
# A probe whose result is not wanted need work out only the operands of these.
_WRAPPERS = (Op.RECORD, Op.TEXT, Op.COUNT_TEXT, Op.APART, Op.SPEND, Op.SPEND_EACH, Op.OBSERVE_TEXT)


def _number(e: Expressions, node: ir.Apply | ir.Do) -> str:
    return const(e.linker.module.variables.index(ir.subject(node, s.Variable)))


def value(e: Expressions, node: ir.Apply) -> str:
    match node.op, node.args:
        case Op.INDEX_OF, (read,):
            return e.value(read.args[0]) if read.args else const(0)
        case Op.OBSERVE, (_, index):
            first, at = e.body.held(e.value(index))
            return block(
                first, e.call("notice", _number(e, node), at), e.read(ir.subject(node, s.Variable), at)
            )
        case Op.OBSERVE_TEXT, (_, part):
            return e.value(part.args[0])
    outer, found = e.body.local(), e.body.local()
    return block(
        put(outer, f"(i64.load {_REVEALING})"),
        f"(i64.store {_REVEALING} {const(1)})",
        put(found, e.value(node.args[1].args[0])),
        f"(i64.store {_REVEALING} {get(outer)})",
        get(found),
    )


def _noticing(e: Expressions, node: ir.Expr, observer: ir.Local) -> str:
    if not any(isinstance(part, ir.Get) and part.local is observer for part in walk(node)):
        return ""
    if isinstance(node, ir.Get | ir.Lambda) or (isinstance(node, ir.Apply) and node.op in _WRAPPERS):
        return "".join(_noticing(e, part, observer) for part in node.args)
    return f"(drop {e.value(node)})"


def _naming(e: Expressions, names: ir.Expr) -> str:
    return f"(i64.store {_NOTICED} {e.call('label_of_all', e.value(names))})"


def _sifting(e: Expressions, loop: ir.Expr, names: ir.Expr, source: ir.Expr, test: ir.Expr) -> str:
    assert isinstance(test, ir.Lambda)
    at, left, shared, after, again = *(e.body.local() for _ in range(3)), e.body.label(), e.body.label()
    code = _naming(e, names) + put(at, e.value(source.args[0])) + put(left, e.call("size", get(at)))
    code += put(shared, f"(i64.load {_NOTICED})")
    with e.binding(test.parameters[0]) as (one,):
        each = put(one, item(get(at), 0)) + f"(i64.store {_NOTICED} {get(shared)})"
        each += f"(if {e.truth(test.args[0])} (then {e.call('flow_sift', e.value(loop), get(one))}))"
    each += put(at, f"(i64.add {get(at)} {const(8)})") + put(left, f"(i64.sub {get(left)} {const(1)})")
    return f"{code}(block {after} (loop {again} (br_if {after} (i64.eqz {get(left)})){each}(br {again})))"


def _call(e: Expressions, step: ir.Do) -> str:
    name = step.op.name.lower()
    match step.op, step.args:
        case Op.FLOW_REST_ON | Op.FLOW_DETAIL, (names, *probes):
            noticing = (_noticing(e, one, one.parameters[0]) for one in probes if isinstance(one, ir.Lambda))
            return _naming(e, names) + "".join(noticing) + e.call(name)
        case Op.FLOW_SIFT, (loop, names, source, test):
            return _sifting(e, loop, names, source, test)
        case Op.FLOW_ASKING, (site, names, seers, given):
            return _naming(e, names) + e.call(name, *e.values((site, seers.args[0], given)))
        case Op.FLOW_WRITING, (at,):
            return e.call(name, _number(e, step), e.value(at))
        case Op.FLOW_WROTE, (_, whole, same_index):
            return e.call(name, *e.values((whole, same_index)))
        case Op.FLOW_REVEAL, (at, to, _):
            return e.call(name, _number(e, step), *e.values((at, to)))
        case Op.FLOW_REVEAL_NAME, (local, _, to):
            return e.call(name, *e.values((local, to)))
    if step.op in _ANNOUNCED:
        return e.call("flow_announce", const(_ANNOUNCED[step.op]), *e.values(step.args))
    return e.call(name, *e.values(step.args))


def order(e: Expressions, step: ir.Do) -> str:
    if step.op is Op.FLOW_CONSULT_ONLY:
        return ""
    return f"(if (i64.ne (i64.load {_VIEWER}) {const(0)}) (then {_call(e, step)}))"
