"""The most work that something could take, which shows what is too light to need counting."""

from __future__ import annotations

from collections.abc import Container

from scn_runtime import limits

from ...ir import nodes as ir
from ...ir.effects import can_fail
from ...ir.operations import Form, Op, Sort
from ...ir.subjects import Terms
from ...ir.traversal import statements

VAST = 100_000_000  # operations: a second or two
_LONGEST_RANGE = 1_000  # a loop over more numbers than this is taken to be vast, whatever it does
_LARGEST_SET = 10_000  # likewise, over more instances
_NEIGHBOURS = 8
_FRACTION = 20  # operations, for arithmetic that has to find lowest terms
_USUAL_REPEATS = 1_000  # of a `while` or a `repeat`


def known_size(source: ir.Expr) -> int | None:
    match source:
        case ir.Const():
            return len(source.members)
        case ir.Apply(op=Op.NUMBERS, args=(ir.Const() as low, ir.Const() as high), proved=True):
            return max(high.number - low.number + 1, 0)
    return None


def sectors_searched(search: ir.Apply) -> int:
    """At most. 0 for a map function that takes no rule and is no search."""
    rules = [part.parameters[0].type for part in search.args if isinstance(part, ir.Lambda)]
    kind = rules[0].kind if rules else search.args[0].type.kind if search.op.row.repeats > 1 else None
    return len(kind.instances) if kind else 0


class Workload:
    """Takes each function after those that it calls."""

    def __init__(self, lookups: Container[ir.Function]) -> None:
        self._lookups, self._is_lookup = lookups, False
        self.of_functions: dict[ir.Function, int] = {}
        self._results: dict[ir.Function, int] = {}  # the most members of each that gives a set

    def add(self, function: ir.Function) -> int:
        self._is_lookup = function in self._lookups
        results = [
            part for step in statements(function.body) if ir.does(step, Op.RETURN) for part in step.args
        ]
        self._results[function] = max((self.members(one) for one in results if one.type.is_many), default=0)
        work = self.of_functions[function] = sum(map(self.of_statement, function.body))
        return work

    def members(self, source: ir.Expr) -> int:
        if (size := known_size(source)) is not None:
            return size
        most = len(source.type.kind.instances) if source.type.kind else limits.RANGE
        match source:
            case ir.Call():
                return self._results[source.target]
            case ir.Apply(op=Op.SET):
                return len(source.args)
            case ir.Apply(op=Op.HOLDERS) if self._is_lookup:
                return min(most, _NEIGHBOURS)  # each piece is in one place, so few places hold more
            case ir.Apply(op=Op.MAP_NEIGHBORS):
                return min(most, _NEIGHBOURS)
            case ir.Apply(op=Op.WITH | Op.APPEND):
                return min(most, self.members(source.args[0]) + 1)
            case ir.Apply(op=Op.SORTED | Op.DIFFERENCE | Op.WITHOUT):
                return self.members(source.args[0])
            case ir.Apply(op=Op.UNION):
                return min(most, sum(map(self.members, source.args)))
            case ir.Loop(op=Op.JOIN | Op.CHAIN):
                product = self.members(source.args[0]) * self.members(source.args[2])
                return min(most, product) if source.op is Op.JOIN else product
            case ir.Loop():
                return self.members(source.args[0])
        return most

    def _of_loop(self, source: ir.Expr, each: int) -> int:
        members = self.members(source)
        is_long = ir.does(source, Op.NUMBERS) and members > _LONGEST_RANGE
        is_long |= isinstance(source, ir.Const) and members > _LARGEST_SET
        return self.of(source) + members * (each + 1) + VAST * is_long

    def of(self, node: ir.Expr) -> int:
        if isinstance(node, ir.Loop):
            return self._of_loop(node.args[0], self.of(node.args[1]) + self.of(node.args[2]))
        inner = sum([self.of(part) for part in node.args]) if node.args else 0
        if isinstance(node, ir.Call):
            return inner + self.of_functions[node.target]
        if isinstance(node, ir.Apply):
            if isinstance(node.subject, Terms) and (sectors := sectors_searched(node)):
                rules = sum(self.of(part) for part in node.args if isinstance(part, ir.Lambda))
                return inner + sectors * (rules + _NEIGHBOURS)
            if node.op is Op.TEXT and can_fail(node):
                return inner + VAST + 1
            if node.type.is_many:
                return inner + self.members(node)
            if troops := next((one.type.kind for one in node.args if one.type.is_group), None):
                return inner + len(troops.instances)
            if node.op.row.result is Sort.NUMBER and node.op.row.failure and not node.proved:
                return inner + _FRACTION
        return inner + 1

    def of_statement(self, step: ir.Statement) -> int:
        if is_overheard(step):
            return 1
        inner = sum([self.of_statement(one) for block in step.blocks for one in block])
        if isinstance(step, ir.For):
            return self._of_loop(step.args[0], inner)
        own = 1 + inner + sum(map(self.of, step.args))
        if isinstance(step, ir.Run):
            return own + self.of_functions.get(step.target, 0)
        return own * _USUAL_REPEATS if repeats(step) else own


def is_overheard(step: ir.Statement) -> bool:
    """Whether it is worked out only for somebody who listens."""
    return isinstance(step, ir.Do) and step.op.row.form in (Form.WATCHER, Form.FLOW)


def repeats(step: ir.Statement) -> bool:
    """Whether it is a loop of the author's, or the queue of events."""
    if isinstance(step, ir.While):
        return any(ir.does(inner, Op.STEP) for inner in step.blocks[0])
    return isinstance(step, ir.For)
