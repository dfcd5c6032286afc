"""Follows an expression into the values that it calls, and a name back to what it was given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const, Expr, Local
from ..program.operations import Aggregate, Command, Operator
from ..program.whole import Program

_MOST_NODES = 4_000  # of one walk
_SEARCHES = ("reachable", "can_trace", "path_cost")
_CHANGING = (Operator.HAS, Operator.IN_FORCE, Operator.POINTS, Operator.TO_MOVE)


def map_call(node: Expr, *methods: str) -> dict[str, Expr] | None:
    """Its named arguments, if it calls one of those functions of the map."""
    if not (isinstance(node, n.Op) and node.word is Operator.MAP and node.detail[0] in methods):
        return None
    named = node.detail[1]
    return dict(zip(named, node.args[len(node.args) - len(named) :], strict=True))


def is_search(node: Expr) -> bool:
    return map_call(node, *_SEARCHES) is not None


def about(node: Expr, piece: Local, *others: Local) -> Expr | None:
    """With this piece for every name of its kind. None if it needs any other name than these."""
    free = n.free_locals(node) - set(others)
    if any(one.type != piece.type for one in free):
        return None
    return n.substitute(node, dict.fromkeys(free, n.get(piece)))


class Origins:
    def __init__(self, program: Program, hooks: Mapping[s.Routine, Sequence[s.Hook]]) -> None:
        self.program, self._hooks = program, hooks
        self._found: dict[tuple[Callable[[Expr], bool], s.Value], bool] = {}
        self._is_changing = self._changes

    @cached_property
    def holders(self) -> list[s.Routine | s.Hook]:
        program = self.program
        return [*program.values, *program.procedures, *program.actions, *program.hooks]

    @cached_property
    def steps(self) -> list[n.Statement]:
        return [step for holder in self.holders for step in n.statements(holder.body)]

    @cached_property
    def given(self) -> Mapping[Local, list[Expr]]:
        """What each name is set to, or is passed by the callers of its procedure."""
        given = defaultdict[Local, list[Expr]](list)
        for step in self.steps:
            if isinstance(step, n.Assign):
                given[step.local].append(step.args[0])
            elif isinstance(step, n.Run) and isinstance(step.target, s.Procedure):
                for parameter, argument in zip(step.target.parameters, step.args, strict=True):
                    given[parameter].append(argument)
        return given

    @cached_property
    def _flags(self) -> Mapping[s.Variable, list[Expr]]:
        found = defaultdict[s.Variable, list[Expr]](list)
        for step in self.steps:
            if isinstance(step, n.Write) and len(step.args) == 1 and not isinstance(step.args[0], Const):
                found[step.variable].append(step.args[0])
        return found

    def results(self, call: n.Call) -> list[Expr]:
        """All that it may return before any modifier, in the caller's names."""
        names, found = dict(zip(call.target.parameters, call.args, strict=True)), []
        for step in n.statements(call.target.body):
            if isinstance(step, n.Assign) and step.local not in names:
                names[step.local] = n.substitute(step.args[0], names)
            elif isinstance(step, n.Do) and step.word is Command.RETURN:
                found.append(n.substitute(step.args[0], names))
        return found

    def opened(self, node: Expr) -> Expr | None:
        """What a call stands for, if that is one expression. A flag stands for the one test that sets it."""
        if isinstance(node, n.Read) and node.type.base == "bool" and not node.args:
            values = self._flags.get(node.variable, [])
            is_plain = len(values) == 1 and not n.free_locals(values[0])
            return (
                values[0] if is_plain and all(one is not node.variable for one in _read(values[0])) else None
            )
        if not isinstance(node, n.Call) or self._hooks.get(node.target) or not node.target.body:
            return None
        *lets, last = node.target.body
        is_straight = all(isinstance(step, n.Assign) and not step.local.mutable for step in lets)
        return self.results(node)[0] if is_straight and isinstance(last, n.Do) else None

    def within(
        self, roots: Iterable[Expr], skips: Callable[[Expr], bool] = lambda _: False
    ) -> Iterator[Expr]:
        """Each part, and the parts of each value that is called, in the order written."""
        pending, met = list(roots)[::-1], set[object]()
        for _ in range(_MOST_NODES):
            if not pending:
                return
            if skips(node := pending.pop()):
                continue
            yield node
            pending += node.args[::-1]
            if isinstance(node, n.Call) and (key := (node.target, *_constants(node))) not in met:
                met.add(key)
                pending += self.results(node)[::-1]
            elif isinstance(node, n.Read) and node.variable not in met and (inner := self.opened(node)):
                met.add(node.variable)
                pending.append(inner)

    def reaches(self, node: Expr, test: Callable[[Expr], bool]) -> bool:
        """Whether some part passes, here or in a value that it calls."""
        return any(
            test(part) or (isinstance(part, n.Call) and self._value_reaches(part.target, test))
            for part in n.walk(node)
        )

    def _value_reaches(self, value: s.Value, test: Callable[[Expr], bool]) -> bool:
        if (test, value) not in self._found:
            self._found[test, value] = False
            parts = (part for step in n.statements(value.body) for part in step.args)
            self._found[test, value] = any(self.reaches(part, test) for part in parts)
        return self._found[test, value]

    def _changes(self, node: Expr) -> bool:
        if isinstance(node, n.Read):
            return node.variable.mutable and not node.variable.is_fixed
        if isinstance(node, n.Call):
            return bool(self._hooks.get(node.target))
        return isinstance(node, n.Op) and node.word in _CHANGING

    def is_fixed(self, node: Expr, *names: Local) -> bool:
        """Whether it rests on these names alone, and on nothing that changes in play."""
        return n.free_locals(node) <= set(names) and not self.reaches(node, self._is_changing)

    def fixed_tests(self, binder: n.Binder, one: Local) -> list[Expr]:
        """What its members must pass whatever happens in play, said of another name."""
        local, source, condition = binder
        tests = [
            test for test in n.conjuncts(condition) if n.free_locals(test) and self.is_fixed(test, local)
        ]
        tests = [n.substitute(test, {local: n.get(one)}) for test in tests]
        if isinstance(source, Const) and source == (one.type.kind and one.type.kind.everything):
            return tests
        if self.is_fixed(source):
            return [*tests, n.test(Operator.IN, n.get(one), source)]
        inner = self.opened(source) or source
        if isinstance(inner, n.Over) and inner.word is Aggregate.FILTER:
            tests += self.fixed_tests(n.Binder(inner.local, *inner.args[:2]), one)
        return tests


def _constants(call: n.Call) -> Iterator[object]:
    return (part.value if isinstance(part, Const) else None for part in call.args)


def _read(node: Expr) -> Iterator[s.Variable]:
    return (part.variable for part in n.walk(node) if isinstance(part, n.Read))
