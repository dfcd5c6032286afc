"""Carries constants through locals and calls, so that an option that is off leaves nothing behind.

It keeps every failure. It comes before work is counted, since what it drops would make rules look vast.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...ir import nodes as ir
from ...ir.effects import is_idle
from ...ir.module import Module
from ...ir.operations import Form, Op
from ...ir.traversal import expressions, free_locals, rewrite_block, statements, with_args
from ...program.types import TEXT
from ..summary import summarise
from .algebra import is_unreached, reduced
from .pruning import pruned

Known = dict[ir.Local, ir.Const | ir.Get]  # what each local is sure to hold
_LEAVING = (Op.RETURN, Op.BREAK, Op.ABORT, Op.FINISH)
_SETTLED_BY = {Op.AND: ir.FALSE, Op.OR: ir.TRUE}
_COSTLIEST_TRIED = 400  # of a function that may come to a constant, in the units of `cost_of`
_DEEPEST_TRIED = 4  # calls
_MOST_TRIES = 20_000  # of functions and of members, in all
_LONGEST_TRIED = 8  # members
_MOST_CASES = 3  # of a function that becomes a choice among constants


def _assigned(steps: Iterable[ir.Statement]) -> list[ir.Local]:
    found: list[ir.Local] = []
    for step in statements(steps):
        if isinstance(step, ir.Assign | ir.For):
            found.append(step.local)
        elif isinstance(step, ir.Run | ir.Ask) and step.result:
            found.append(step.result)
    return found


def _forget(known: Known, changed: Sequence[ir.Local]) -> None:
    for local, value in list(known.items()) if changed else ():
        if local in changed or (isinstance(value, ir.Get) and value.local in changed):
            del known[local]


def _leaves(block: Sequence[ir.Statement]) -> bool:
    if block and isinstance(last := block[-1], ir.If):
        return len(last.blocks) > len(last.args) and all(map(_leaves, last.blocks))
    return bool(block) and isinstance(last, ir.Do) and last.op in _LEAVING


def without_unused(body: ir.Block) -> ir.Block:
    while True:
        used = {node.local for node in expressions(body) if isinstance(node, ir.Get)}
        unused = {
            id(step)
            for step in statements(body)
            if isinstance(step, ir.Assign) and step.local not in used and is_idle(*step.args)
        }
        if not unused:
            return body
        body = rewrite_block(body, lambda step: () if id(step) in unused else pruned(step, is_idle))  # noqa: B023


class _Propagator:
    """Takes each function after those that it calls."""

    def __init__(self) -> None:
        self._results: dict[tuple[ir.Function, tuple[ir.Const | None, ...]], ir.Const | None] = {}
        self._depth = self._tries = 0

    def expression(self, node: ir.Expr, known: Known) -> ir.Expr:
        if isinstance(node, ir.Const):
            return node
        if isinstance(node, ir.Get):
            found = known[node.local]._replace(type=node.type) if node.local in known else node
            return node if is_unreached(found) else found
        if isinstance(node, ir.Apply) and node.op in _SETTLED_BY:
            parts = []
            for part in node.args:
                parts.append(self.expression(part, known))
                if parts[-1] == _SETTLED_BY[node.op]:
                    break
            return reduced(with_args(node, parts))
        parts = [self.expression(part, known) for part in node.args[:1]]
        if ir.does(node, Op.IF) and isinstance(parts[0], ir.Const):
            return self.expression(node.args[1 if parts[0].value else 2], known)._replace(type=node.type)
        node = with_args(node, [*parts, *[self.expression(part, known) for part in node.args[1:]]])
        if isinstance(node, ir.Call):
            return self._call(node)
        return reduced(self._sifted(node) if isinstance(node, ir.Loop) else node)

    def _sifted(self, node: ir.Loop) -> ir.Loop:
        """Makes the tests of a few constant members now."""
        source, condition, element = node.args
        if not isinstance(source, ir.Const) or isinstance(condition, ir.Const):
            return node
        if len(source.members) > _LONGEST_TRIED or free_locals(condition) - {node.local}:
            return node
        passing = []
        for member in source.members:
            self._tries += 1
            known: Known = {node.local: ir.const(node.local.type, member)}
            holds = self.expression(condition, known) if self._tries < _MOST_TRIES else condition
            if not isinstance(holds, ir.Const):
                return node
            passing += [member] * bool(holds.value)
        return with_args(node, (source._replace(value=tuple(passing)), ir.TRUE, element))

    def _call(self, node: ir.Call) -> ir.Expr:
        given = tuple(
            part if isinstance(part, ir.Const) and part.type.one != TEXT else None for part in node.args
        )
        result = self._result(node.target, given)
        return result._replace(type=node.type) if result and is_idle(*node.args) else node

    def _result(self, function: ir.Function, given: tuple[ir.Const | None, ...]) -> ir.Const | None:
        """Of a pure function, if it is settled by those arguments that are known."""
        body = function.body
        if any(given) and len(body) + function.cost > 2:
            if (function, given) in self._results:
                return self._results[function, given]
            self._tries += 1
            is_worth_trying = function.cost <= _COSTLIEST_TRIED and self._tries < _MOST_TRIES
            if function.is_plain or not is_worth_trying or self._depth == _DEEPEST_TRIED:
                return None
            self._depth += 1
            known = {local: one for local, one in zip(function.parameters, given, strict=True) if one}
            body = without_unused(self.block(body, {**known}))
            self._depth -= 1
        match body:
            case (ir.Do(op=Op.RETURN, args=(ir.Const() as result,)),):
                return self._results.setdefault((function, given), result)
        return self._results.setdefault((function, given), None)

    def by_cases(self, function: ir.Function) -> ir.Block | None:
        """The body of such a value as `enemy(s)`, which then cannot fail."""
        if len(function.parameters) != 1 or function.reads or not function.may_fail:
            return None
        (local,), kind = function.parameters, function.parameters[0].type.kind
        if kind is None or local.type.shape or not 0 < len(kind.instances) <= _MOST_CASES:
            return None
        cases = [ir.const(local.type, one) for one in range(len(kind.instances))]
        results = [result for case in cases if (result := self._result(function, (case,)))]
        if len(results) < len(cases) or len({result.type for result in results}) > 1:
            return None
        whole: ir.Expr = results.pop()
        for case, result in reversed(list(zip(cases, results, strict=False))):
            whole = reduced(
                ir.apply(Op.IF, result.type, ir.test(Op.EQUAL, ir.get(local), case), result, whole)
            )
        return (ir.Do(function.body[-1].span, (whole,), Op.RETURN),)

    def block(self, block: ir.Block, known: Known) -> ir.Block:
        """Brings `known` up to its end."""
        done: list[ir.Statement] = []
        for step in block:
            done += self._statement(step, known)
            if _leaves(done):
                break
        return tuple(done)

    def _statement(self, step: ir.Statement, known: Known) -> Iterable[ir.Statement]:
        if isinstance(step, ir.Do) and step.op.row.form is Form.FLOW:
            return [step]  # a probe reads what the author wrote
        if isinstance(step, ir.If):
            return self._branches(step, known)
        if isinstance(step, ir.While):
            _forget(known, _assigned([step]))
        step = with_args(step, [self.expression(part, known) for part in step.args])
        if isinstance(step, ir.For) and not pruned(step, is_idle):
            return ()
        _forget(known, _assigned([step]))
        if step.blocks:
            step = step._replace(blocks=(self.block(step.blocks[0], known.copy()),))
        elif isinstance(step, ir.Assign) and isinstance(value := step.args[0], ir.Const | ir.Get):
            known[step.local] = value
        return pruned(step, is_idle)

    def _branches(self, step: ir.If, known: Known) -> Iterable[ir.Statement]:
        conditions, blocks, ends = list[ir.Expr](), list[ir.Block](), list[Known]()
        for written, block in zip((*step.args, ir.TRUE), (*step.blocks, ()), strict=False):
            conditions.append(condition := self.expression(written, known))
            blocks.append(() if condition == ir.FALSE else self.block(block, inner := known.copy()))
            if condition != ir.FALSE and not _leaves(blocks[-1]):
                ends.append(inner)
            if condition == ir.TRUE:
                break
        known.clear()
        for local, value in ends[0].items() if ends else ():
            if all(end.get(local) is value for end in ends):
                known[local] = value
        return pruned(step._replace(args=tuple(conditions), blocks=tuple(blocks)), is_idle)


def propagate_constants(module: Module) -> None:
    propagator = _Propagator()
    for function in module.functions:
        if not (function.for_tests or function.is_plain):
            function.body = without_unused(propagator.block(function.body, {}))
            summarise(function)
            if not function.acts and (body := propagator.by_cases(function)):
                function.body = body
                summarise(function)
    module.gather_functions()
