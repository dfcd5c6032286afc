"""Rules go through face-down pieces in the order of their backs, and lookalikes in the order of `mixing`."""

from __future__ import annotations

from ...analysis.secrets.owners import audience_parts
from ...ir import nodes as ir
from ...ir.module import Entry, Module
from ...ir.operations import Op
from ...ir.traversal import callees, rewrite_block, rewrite_expressions, substitute, walk, with_args
from ...program import symbols as s
from ...program.types import RECORD
from .faces import face_down_of
from .mixing import Mixing
from .ties import IN_ORDER


def _record(*parts: ir.Expr) -> ir.Expr:
    return ir.apply(Op.RECORD, RECORD, *parts)


def _sortable(variable: s.Variable, piece: ir.Expr) -> ir.Expr:
    value = ir.Read(variable.type, (piece,), variable)
    is_none = ir.test(Op.EQUAL, value, ir.NOTHING)
    return ir.apply(Op.IF, RECORD, is_none, _record(), _record(value)) if value.type.shape == "?" else value


class _Sorter:
    def __init__(
        self, module: Module, untils: dict[s.Variable, ir.Expr], depths: dict[s.Kind, s.Variable]
    ) -> None:
        self._module, self._untils, self._depths = module, untils, depths

    def _is_open(self, variable: s.Variable, piece: ir.Expr) -> ir.Expr:
        (it,) = self._module.entries[variable].parameters
        return substitute(self._untils.get(variable, ir.FALSE), {it: piece})

    def look(self, spec: s.FaceDown, piece: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
        """All that everyone sees of it, and whether that includes its face."""
        shown = sorted(spec.shown, key=lambda one: (one is not spec.side, one is not spec.position))
        seen = (
            ir.apply(Op.IF, RECORD, self._is_open(one, piece), _record(_sortable(one, piece)), _record())
            if one.seen_by
            else _sortable(one, piece)
            for one in shown
        )
        is_up = self._is_open(spec.identity, piece)
        return _record(*seen, is_up), is_up

    def _rank(self, spec: s.FaceDown, piece: ir.Expr) -> ir.Expr:
        """First by what all see, and last by what only some do."""
        depth = self._depths.get(spec.identity.index[0])
        drawn = [ir.Read(depth.type, (piece,), depth)] if depth else []
        unseen = (_sortable(one, piece) for one in spec.shown if one.seen_by)
        return _record(*self.look(spec, piece)[0].args, *drawn, *unseen)

    def _sorted(self, source: ir.Expr, one: ir.Local | None = None, test: ir.Expr = ir.TRUE) -> ir.Expr:
        spec = face_down_of(source.type)
        if spec is None or source.type.shape != "set":
            return source
        one = one or ir.Local("piece", source.type.one)
        rank = self._rank(spec, ir.get(one))
        return ir.Loop(source.type._replace(shape="list"), (source, test, rank), Op.ORDER, one)

    def expression(self, node: ir.Expr) -> ir.Expr:
        if ir.does(node, Op.FIRST) and not ir.does(node.args[0], Op.SET):
            return with_args(node, [self._sorted(node.args[0])])
        if not isinstance(node, ir.Loop) or not face_down_of(node.args[0].type):
            return node
        source, test, element = node.args
        if node.op is Op.EXISTS and any(part.type == RECORD for part in walk(test)):
            # It has an observer, who must not learn from where it stops.
            return with_args(node, (self._sorted(source), test, element))
        if node.op not in IN_ORDER or source.type.shape != "set":
            return node
        ordered = self._sorted(source, node.local, test)
        if node.op is not Op.ORDER:
            return with_args(node, (ordered, ir.TRUE, element))
        return with_args(node, (source, test, _record(element, ordered.args[2])))

    def statement(self, step: ir.Statement) -> list[ir.Statement]:
        return [with_args(step, [self._sorted(step.args[0])]) if isinstance(step, ir.For) else step]


def order_by_backs(module: Module, mixing: Mixing) -> None:
    specs = [kind.face_down for kind in module.program.kinds if kind.face_down]
    guarded = [one for spec in specs for one in (spec.identity, *spec.shown) if one.seen_by]
    untils = {variable: audience_parts(module, variable)[1] for variable in guarded}
    # What settles whether a piece is face down cannot itself ask that.
    settling = [module.entries[variable] for variable in guarded]
    for function in settling:
        settling += {call.target for call in callees(function)}.difference(settling)
    mixing.add_depths()
    for function in module.functions if specs else ():
        if function is not module.entries[Entry.SET_UP]:
            sorter = (
                _Sorter(module, {}, {}) if function in settling else _Sorter(module, untils, mixing.depths)
            )
            function.body = rewrite_block(
                rewrite_expressions(function.body, sorter.expression), sorter.statement
            )
    mixing.finish(_Sorter(module, untils, {}).look)
