"""Sums over all the pieces of a large game, which the fast engine keeps up to date.

A sum becomes a function with a term for each piece. The terms note each value that they read, and only those
that read what has since changed are worked out again. The Python engine adds the sum up as it was written.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...ir import nodes as ir
from ...ir.costs import block_cost
from ...ir.effects import is_idle, is_told, reads_of
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Cache, Probe, Source, Tally, Terms
from ...ir.traversal import free_locals, rewrite_block, statements, substitute, walk, with_args
from ...program import symbols as s
from ...program.types import BOOL, INT, RECORD
from ..summary import summarise
from .breadth import Breadth
from .inlining import renamed
from .inversion import NotInvertible, field_of, if_present
from .localising import Localiser, Unbuilt
from .propagation import without_unused

_MOST_OPERANDS = 3  # of a term or a probe
_MOST_CASES = 8  # of a parameter, each of which needs a tally of its own
_COSTLIEST_UNCACHED = 1_000_000  # in the units of `cost_of`. Some values are bearable only with their caches
_ANYTHING = 0  # the cell that changes whenever a tally is asked for


def _in_order(*nodes: ir.Expr) -> tuple[ir.Local, ...]:
    free = free_locals(*nodes)
    return tuple({n.local: None for n in walk(*nodes) if isinstance(n, ir.Get) and n.local in free})


def _has_few_cases(local: ir.Local) -> bool:
    kind = local.type.kind
    return local.type == BOOL or (
        not local.type.shape and kind is not None and len(kind.instances) <= _MOST_CASES
    )


def _term(localiser: Localiser, loop: ir.Loop, members: ir.Expr) -> tuple[ir.Local, ir.Expr]:
    """A sum over the places of pieces has a term for each piece, and the first in a place stands for it."""
    inverter, amount = localiser.inverter(), ir.number(1) if loop.op is Op.COUNT else loop.args[2]
    field = inverter.places_of(members)
    piece = ir.Local("piece", field.index[0].type if field else loop.local.type)
    one = field_of(ir.get(piece), field) if field else ir.get(piece)

    def counts(member: ir.Expr) -> ir.Expr:
        passes = [inverter.has(members, member), substitute(loop.args[1], {loop.local: member})]
        if field:
            first = ir.apply(Op.FIRST, piece.type.maybe, inverter.holders(field, member))
            passes.insert(0, ir.test(Op.EQUAL, first, ir.get(piece)))
        return ir.all_of(*passes)

    amount = substitute(amount, {loop.local: one})
    return piece, renamed(ir.apply(Op.IF, INT, if_present(one, counts), amount, ir.number(0)), told=False)


def _outlined(localiser: Localiser, within: ir.Statement, node: ir.Expr, unbuilt: Unbuilt) -> ir.Call | None:
    loop, span = node, within.span
    if ir.does(node, Op.SIZE):
        loop = ir.Loop(
            INT, (node.args[0], ir.TRUE, ir.TRUE), Op.COUNT, ir.Local("one", node.args[0].type.one)
        )
    if not (isinstance(loop, ir.Loop) and loop.op in (Op.SUM, Op.COUNT)):
        return None
    members, whole = substitute(loop.args[0], unbuilt), substitute(node, unbuilt)
    parameters, nodes = _in_order(whole), walk(whole)
    is_fit = members.type.shape == "set" and len(parameters) < _MOST_OPERANDS and reads_of(nodes)
    if not (is_fit and localiser.breadth.is_broad(members) and is_idle(members)):
        return None
    try:
        piece, amount = _term(localiser, loop, members)
    except NotInvertible:
        return None
    sets = [ir.Assign(span, (unbuilt[one],), one) for one in _in_order(node) if one in unbuilt]
    term = ir.Function("term", span, (piece, *parameters), (*sets, ir.Do(span, (amount,), Op.RETURN)))
    total = ir.Function("total", span, parameters, (*sets, ir.Do(span, (node,), Op.RETURN)))
    term.body, total.tells = without_unused(term.body), any(map(is_told, nodes))
    localiser.localise(term)
    summarise(term)
    summarise(total)
    localiser.module.terms[total] = term
    return ir.Call(node.type, tuple(map(ir.get, parameters)), total, span, told=total.tells)


def outline_sums(localiser: Localiser, function: ir.Function) -> None:
    """Not those in a loop, or in a value of one piece or place, which would need a tally for each."""
    unbuilt = localiser.unbuilt_in(function)

    def expression(step: ir.Statement, node: ir.Expr) -> ir.Expr:
        if call := _outlined(localiser, step, node, unbuilt):
            call.target.name = f"{function.name} total"
            localiser.module.terms[call.target].name = f"{function.name} term"
            return call
        is_repeated = isinstance(node, ir.Loop | ir.Lambda)
        return node if is_repeated else with_args(node, [expression(step, part) for part in node.args])

    def statement(step: ir.Statement) -> ir.Statement:
        if isinstance(step, ir.For | ir.While):
            return step
        step = with_args(step, [expression(step, part) for part in step.args])
        return step._replace(blocks=tuple(tuple(map(statement, block)) for block in step.blocks))

    if all(map(_has_few_cases, function.parameters)):
        function.body = without_unused(tuple(map(statement, function.body)))
        summarise(function)


class _Untrackable(Exception):
    """The sum is left as it was written."""


class _Tracker:
    """Makes the twins of functions that note what they read. Those have no caches, which would hide it."""

    def __init__(self, module: Module) -> None:
        self._module, self._breadth, program = module, Breadth(module), module.program
        self._clock = (program.current_turn, program.active, program.active_seat, program.current_phase)
        self._sources: dict[s.Variable, Source] = {}
        self._twins: dict[ir.Function, Probe] = {}
        self.cells = _ANYTHING + 1

    def is_key(self, variable: s.Variable) -> bool:
        """Bots look past the end of a phase and come back, so each phase has tallies of its own."""
        return variable.role == "option" or variable in self._clock

    def source(self, variable: s.Variable) -> Source:
        if variable not in self._sources:
            kind = variable.type.kind if variable in self._module.indexed else None
            holders = self.cells + variable.size if kind else None
            self._sources[variable] = Source(variable, self.cells, holders)
            self.cells += variable.size + (len(kind.instances) + 1 if kind else 0)
        return self._sources[variable]

    def _is_tracked(self, reads: Iterable[s.Variable]) -> bool:
        return not all(map(self.is_key, reads))

    def twin(self, function: ir.Function) -> Probe:
        if function not in self._twins:
            names, levels = self._breadth.names_in(function), [0]

            def statement(step: ir.Statement) -> list[ir.Statement]:
                return [with_args(step, [self._tracked(part, function, names, levels) for part in step.args])]

            twin = replace(function, name=f"{function.name} tracked", cache=None)
            twin.body = rewrite_block(function.body, statement)
            twin.cost = block_cost(twin.body)
            if twin.cost > _COSTLIEST_UNCACHED:
                raise _Untrackable
            self._twins[function] = Probe(twin, max(levels))
        return self._twins[function]

    def _sweeps(self, node: ir.Expr, names: set[ir.Local]) -> bool:
        breadth = self._breadth
        if isinstance(node, ir.Call):
            own = breadth.names_in(node.target)
            has_loop = any(breadth.sweeps(step, own) for step in statements(node.target.body))
            return has_loop or any(breadth.is_broad(one, names) for one in (node, *node.args))
        is_passed_on = any(ir.does(node, op) for op in (Op.IF, Op.SPEND, Op.SPEND_EACH, Op.SPEND_ONCE))
        return breadth.sweeps(node, names) or (breadth.is_broad(node, names) and not is_passed_on)

    def _tracked(self, node: ir.Expr, at: ir.Function, names: set[ir.Local], levels: list[int]) -> ir.Expr:
        """`levels` gains that of each probe, and one more."""
        if not self._is_tracked(reads_of(walk(node))):
            return node
        if self._sweeps(node, names):
            levels.append(1)
            return self._watched(node, at)
        match node:
            case ir.Apply(
                args=(*rest, ir.Apply(args=(ir.Apply(subject=Cache(reads=reads)), *_))),
                subject=Terms(names=terms),
            ):
                if self._is_tracked(reads):  # remembered costs would hide what they read
                    node = node._replace(args=tuple(rest), subject=Terms(terms[:-1]))
        node = with_args(node, [self._tracked(part, at, names, levels) for part in node.args])
        match node:
            case ir.Read(variable=variable) if not variable.is_constant and not self.is_key(variable):
                cell, size = ir.number(self.source(variable).first_cell), ir.number(variable.size)
                index = ir.apply(Op.DEPEND, INT, cell, size, *node.args or [ir.number(0)])
                return with_args(node, [index])
            case ir.Apply(op=Op.HOLDERS | Op.GATHER, args=(wanted,), subject=s.Variable() as field):
                first = ir.number(self.source(field).first_holders or 0)
                return with_args(node, [ir.apply(Op.DEPEND_ON_HOLDERS, wanted.type, first, wanted)])
            case ir.Call(target=function) if self._is_tracked(function.reads):
                probe = self.twin(function)
                is_probed = function in self._module.lookups and len(node.args) <= _MOST_OPERANDS
                levels.append(probe.level + is_probed)
                if is_probed:
                    return ir.Apply(node.type, node.args, Op.PROBE, probe)
                return node._replace(target=probe.function)
        return node

    def _watched(self, node: ir.Expr, at: ir.Function) -> ir.Expr:
        """What reads too much to follow is worked out every time, and only its result is followed."""
        parameters = _in_order(node)
        if len(parameters) > _MOST_OPERANDS:
            raise _Untrackable
        always = ir.apply(Op.DEPEND, INT, ir.number(_ANYTHING), ir.number(1), ir.number(0))
        body = ir.Assign(at.span, (always,), ir.Local("always", INT)), ir.Do(at.span, (node,), Op.RETURN)
        probe = Probe(ir.Function(f"{at.name} watched", at.span, parameters, body), 0)
        return ir.Apply(node.type, tuple(map(ir.get, parameters)), Op.PROBE, probe)


def track_terms(module: Module) -> None:
    """Once storage is laid out, so that each read has one index."""
    tracker, terms = _Tracker(module), dict[ir.Function, Probe]()
    for total, term in module.terms.items():
        try:
            terms[total] = tracker.twin(term)
        except _Untrackable:
            continue
    assert module.layout is not None
    for total, probe in terms.items():
        term, span, kept = module.terms[total], total.span, ir.Local("kept", INT.maybe)
        reads, kind = [one for one in module.layout.slots if one in term.reads], term.parameters[0].type.kind
        assert kind is not None
        sources = tuple(tracker.source(one) for one in reads if not tracker.is_key(one))
        tally = Tally(probe, len(kind.instances), sources, tracker.cells, len(terms))
        key: list[ir.Expr] = [ir.Read(one.type, (), one) for one in reads if tracker.is_key(one)]
        if term.has_notes:
            key.append(ir.Apply(RECORD, (), Op.UNCHANGED, module.audit))
        given = tuple(map(ir.get, total.parameters))
        asked = ir.Apply(kept.type, (ir.apply(Op.RECORD, RECORD, *given, *key), *given), Op.TALLY, tally)
        found = ir.Do(span, (ir.Get(INT, (), kept),), Op.RETURN)
        is_kept = ir.test(Op.NOT_EQUAL, ir.get(kept), ir.NOTHING)
        total.body = (ir.Assign(span, (asked,), kept), ir.If(span, (is_kept,), ((found,),)), *total.body)
    if module.terms:
        module.terms.clear()
        module.gather_functions()
