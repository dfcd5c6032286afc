"""Asks about a set without building it.

A hex is in the enemy's zone if one of its neighbours holds an enemy, however many others there are. Every
set here is one that `Breadth.is_wide` passes, so its parts may be worked out in any order, or not at all.
"""

from __future__ import annotations

from collections.abc import Callable

from ...ir import nodes as ir
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Terms
from ...ir.traversal import substitute, walk
from ...program import symbols as s
from ...program.types import BOOL
from .algebra import reduced
from .breadth import Breadth, is_position
from .inlining import as_expression, renamed

Test = Callable[[ir.Expr], ir.Expr]  # of a member, which is cheap to work out again and is never none
_MOST_EXPANDED = 60  # calls, for one question
_LARGEST_EXPANDED = 1_000  # nodes


class NotInvertible(Exception):
    """The set has to be built."""


def _given(result: ir.Expr, values: dict[ir.Local, ir.Expr]) -> ir.Expr | None:
    whole = substitute(result, values)
    return whole if len(walk(whole)) <= _LARGEST_EXPANDED else None


def field_of(one: ir.Expr, field: s.Variable) -> ir.Read:
    return ir.Read(field.type, (one,), field)


def if_present(maybe: ir.Expr, test: Test) -> ir.Expr:
    holds = test(maybe._replace(type=maybe.type.one))
    return ir.all_of(ir.test(Op.NOT_EQUAL, maybe, ir.NOTHING), holds) if maybe.type.shape else holds


def _exists(source: ir.Expr, test: Test) -> ir.Expr:
    one = ir.Local("one", source.type.one)
    return reduced(ir.Loop(BOOL, (source, test(ir.get(one)), ir.TRUE), Op.EXISTS, one))


def _at(loop: ir.Loop, part: ir.Expr, one: ir.Expr) -> ir.Expr:
    return substitute(part, {loop.local: one})


class Inverter:
    """Serves one question."""

    def __init__(self, module: Module, breadth: Breadth) -> None:
        self._module, self._breadth, self._expanded = module, breadth, 0

    def _result(self, call: ir.Call) -> ir.Expr:
        self._expanded += 1
        result = as_expression(call.target.body, _given) if self._expanded <= _MOST_EXPANDED else None
        values = dict(zip(call.target.parameters, call.args, strict=True))
        if result is None or (whole := _given(renamed(result, told=False), values)) is None:
            raise NotInvertible
        return whole

    def holders(self, field: s.Variable, wanted: ir.Expr) -> ir.Expr:
        if field not in self._module.indexed:
            self._module.indexed.append(field)
        op = Op.GATHER if wanted.type.is_many else Op.HOLDERS
        return ir.Apply(field.index[0].type.many, (wanted,), op, field)

    def _position(self, node: ir.Expr, piece: ir.Local) -> s.Variable | None:
        match node:
            case ir.Read(args=(ir.Get(local=local),), variable=field) if local is piece:
                return field if is_position(self._module, field) else None
        return None

    def places_of(self, members: ir.Expr) -> s.Variable | None:
        """The field of which each member is some piece's value, if there is one."""
        match members:
            case ir.Call():
                return self.places_of(self._result(members))
            case ir.Loop(op=Op.COLLECT):
                return self._position(members.args[2], members.local)
            case ir.Loop(op=Op.FILTER) | ir.Apply(op=Op.DIFFERENCE | Op.WITHOUT | Op.SORTED):
                return self.places_of(members.args[0])
        return None

    def has(self, members: ir.Expr, one: ir.Expr) -> ir.Expr:
        match members:
            case ir.Const(type=type) if type.kind and len(members.members) == len(type.kind.instances):
                return ir.TRUE
            case _ if ir.does(members, Op.LOOKUP) or not self._breadth.is_wide(members):
                return reduced(ir.test(Op.IN, one, members))
            case ir.Call():
                return self.has(self._result(members), one)
            case ir.Loop():
                return self._loop_has(members, one)
            case ir.Apply(op=Op.HOLDERS, args=(wanted,), subject=s.Variable() as field):
                return ir.test(Op.EQUAL, field_of(one, field), wanted)
            case ir.Apply(op=Op.GATHER, args=(keys,), subject=s.Variable() as field):
                return if_present(field_of(one, field), lambda key: self.has(keys, key))
            case ir.Apply(op=Op.SORTED, args=(inner,)):
                return self.has(inner, one)
            case ir.Apply(op=Op.IF, args=(test, then, otherwise)):
                return reduced(ir.apply(Op.IF, BOOL, test, self.has(then, one), self.has(otherwise, one)))
            case ir.Apply(op=Op.UNION, args=(first, second)):
                return ir.any_of(self.has(first, one), self.has(second, one))
            case ir.Apply(op=Op.DIFFERENCE, args=(first, second)):
                return ir.all_of(self.has(first, one), ir.test(Op.NOT, self.has(second, one)))
            case ir.Apply(op=Op.WITH, args=(first, other)):
                return ir.any_of(ir.test(Op.EQUAL, one, other), self.has(first, one))
            case ir.Apply(op=Op.WITHOUT, args=(first, other)):
                return ir.all_of(ir.test(Op.NOT_EQUAL, one, other), self.has(first, one))
        raise NotInvertible

    def _loop_has(self, loop: ir.Loop, one: ir.Expr) -> ir.Expr:
        source, condition, element = loop.args

        def passes(member: ir.Expr) -> ir.Expr:
            return ir.all_of(self.has(source, member), _at(loop, condition, member))

        def gives(member: ir.Expr) -> ir.Expr:
            return ir.all_of(passes(member), self.has(_at(loop, element, member), one))

        if loop.op in (Op.FILTER, Op.ORDER):
            return passes(one)
        if loop.op is Op.COLLECT and (field := self._position(element, loop.local)):
            return _exists(self.holders(field, one), passes)
        if loop.op is Op.JOIN and not self._breadth.is_broad(source):
            return _exists(source, gives)
        if loop.op is Op.JOIN and self._is_two_way():
            centre, near = self._centre(element), ir.Apply(loop.type, (one,), Op.MAP_NEIGHBORS, Terms(()))
            test = passes if ir.does(element, Op.MAP_NEIGHBORS) else gives
            if isinstance(centre, ir.Get) and centre.local is loop.local:
                return _exists(near, test)
            if centre and (field := self._position(centre, loop.local)):
                return _exists(near, lambda place: _exists(self.holders(field, place), test))
        raise NotInvertible

    def _is_two_way(self) -> bool:
        links = self._module.program.links
        return all(here in links.get(there, ()) for here, ends in links.items() for there in ends)

    def _centre(self, places: ir.Expr) -> ir.Expr | None:
        """The sector of which they are all neighbours, or None if there are none."""
        match places:
            case ir.Const(value=()):
                return None
            case ir.Apply(op=Op.MAP_NEIGHBORS, args=(centre,)):
                return centre._replace(type=centre.type.one)
            case ir.Call():
                return self._centre(self._result(places))
            case ir.Loop(op=Op.FILTER) | ir.Apply(op=Op.DIFFERENCE | Op.WITHOUT):
                return self._centre(places.args[0])
            case ir.Apply(op=Op.IF | Op.UNION):
                first, second = map(self._centre, places.args[-2:])
                if first is None or second is None or first == second:
                    return first or second
        raise NotInvertible

    def has_any(self, members: ir.Expr, test: Test) -> ir.Expr:
        """It goes through pieces, and stops at the first that shows there to be one."""
        match members:
            case _ if ir.does(members, Op.LOOKUP) or not self._breadth.is_wide(members):
                return _exists(members, test)
            case ir.Call():
                return self.has_any(self._result(members), test)
            case ir.Loop(op=Op.FILTER, args=(source, condition, _)) as loop:
                return self.has_any(source, lambda one: ir.all_of(_at(loop, condition, one), test(one)))
            case ir.Loop(op=Op.COLLECT, args=(source, condition, ir.Read() as element)) as loop:
                return self.has_any(
                    source,
                    lambda one: ir.all_of(
                        _at(loop, condition, one), if_present(_at(loop, element, one), test)
                    ),
                )
            case ir.Apply(op=Op.GATHER, subject=s.Variable() as field):
                every = ir.const(members.type, tuple(range(field.size)))
                return _exists(every, lambda one: ir.all_of(self.has(members, one), test(one)))
            case ir.Apply(op=Op.IF, args=(condition, *either)):
                return reduced(ir.apply(Op.IF, BOOL, condition, *(self.has_any(one, test) for one in either)))
        raise NotInvertible
