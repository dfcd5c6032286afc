"""Works out expressions as they stand before play, which is far quicker than compiling them.

It only ever gives the answer that the compiled rules would. At anything else it raises GivenUp: a rule that
fails, one that takes long, or a construct that set-ups and assertions seldom use.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from scn_runtime import support
from scn_runtime.errors import Place
from scn_runtime.maps import Board
from scn_runtime.tables import Table

from ..diagnostics import key
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import MEANINGS
from ..program.nodes import Expr, Local
from ..program.operations import Aggregate, Command, Operator
from ..program.whole import Program

Thunk = Callable[[], Any]
Cell = list[Any]  # holds the value of one local. No rule calls itself, so one is enough

_MOST_STEPS = 2_000_000
_MEMBERS_IN_A_STEP = 8
_BY_LABEL = ("neighbors", "column_of", "row_of", "x_of", "y_of", "bearing", "offset")
_BY_SEARCH = ("distance", "in_contact", "around")
_AT_ONCE = (Operator.SIZE, Operator.FILLED, Operator.FIRST, Operator.THE)
_OF_A_TABLE = ("rows", "columns", "cells", "style", "edges", "shift_before_capping")
_GO_ON, _BREAK = object(), object()  # what a statement gives, unless it returns a result
_OF_ELEMENTS: dict[Aggregate, Callable[[list[Any]], Any]] = {
    Aggregate.FILTER: tuple,
    Aggregate.COUNT: len,
    Aggregate.SUM: support.exact_sum,
    Aggregate.MIN: partial(min, default=None),
    Aggregate.MAX: partial(max, default=None),
    Aggregate.MERGE_ALL: support.all_merged,
    Aggregate.COLLECT: support.as_set,
    Aggregate.JOIN: lambda sets: support.as_set([one for some in sets for one in some]),
}


class GivenUp(Exception):
    pass


def _give_up() -> Any:
    raise GivenUp


class Interpreter:
    """For a program in which no rule leads back to itself. It may also raise RuleError, with no place."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.board = Board(program.atlas.specs, len(program.sector.instances), program.links)
        self._steps_left = _MOST_STEPS
        self._size = 0  # of all that has been made into thunks
        self._cells = defaultdict[Local, Cell](lambda: [None])
        self._columns: dict[s.Variable, list[Any]] = {program.current_turn: [0], program.active: [0]}
        self._functions: dict[s.Value, Callable[..., Any]] = {}
        self._results: dict[tuple[Any, ...], Any] = {}
        self._modifiers = defaultdict[s.Routine, list[s.Hook]](list)
        self._waivers = [hook for hook in program.hooks if hook.clause.kind == "waive"]
        for hook in sorted(program.hooks, key=lambda hook: hook.stage):
            if hook.pattern and hook.clause.kind == "modify":
                self._modifiers[hook.pattern.target].append(hook)

    def set_up(self) -> None:
        program = self.program
        self._block(program.set_up)()
        self._columns[program.current_turn][0] = self._thunk(program.turns.value)()[0] if program.turns else 1
        self._results.clear()

    def holds(self, assertion: s.Assertion) -> bool:
        return not self._thunk(n.exists(assertion.binders, n.negation(assertion.condition)))()

    def for_each(self, numbers: Sequence[int], formula: s.Formula) -> list[Any]:
        (work, size), cell = self._sized(formula.value), self._cells[formula.parameters[0]]
        self._spend(size * len(numbers))
        return [work() for cell[0] in numbers]

    def suppose(self, variable: s.Variable, first_values: list[Any]) -> None:
        """Before the set-up."""
        self._columns[variable] = first_values

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise GivenUp

    def _sized(self, node: Expr) -> tuple[Thunk, int]:
        before = self._size
        return self._thunk(node), self._size - before

    def _thunk(self, node: Expr) -> Thunk:
        self._size += 1
        if type(node) is n.Get:
            cell = self._cells[node.local]
            return lambda: cell[0]
        if type(node) is n.Const:
            value = node.value
            return lambda: value
        if type(node) is n.Read:
            return self._read(node)
        if type(node) is n.Call:
            return self._call(node)
        if type(node) is n.Op:
            return self._operation(node)
        return self._over(node) if type(node) is n.Over else _give_up

    def _column(self, variable: s.Variable) -> list[Any] | None:
        if variable not in self._columns and variable.initial is not None:
            self._columns[variable] = list(variable.initial)
        return self._columns.get(variable)

    def _index(self, variable: s.Variable, indexes: Sequence[Expr]) -> Thunk:
        if any(index.type.shape for index in indexes):
            return _give_up
        if len(indexes) == 1:
            return self._thunk(indexes[0])
        parts = [
            (len(kind.instances), self._thunk(one)) for kind, one in zip(variable.index, indexes, strict=True)
        ]

        def flat() -> int:
            at = 0
            for size, part in parts:
                at = at * size + part()
            return at

        return flat

    def _read(self, node: n.Read) -> Thunk:
        column = self._column(node.variable)
        if column is None:
            return _give_up
        at = self._index(node.variable, node.args)
        return lambda: column[at()]

    # Values

    def _call(self, node: n.Call) -> Thunk:
        parts, results, value = [self._thunk(part) for part in node.args], self._results, node.target

        def call() -> Any:
            question = (value, *[part() for part in parts]) if parts else (value,)
            if question not in results:
                if value not in self._functions:
                    self._functions[value] = self._function(value)
                results[question] = self._functions[value](question[1:])
            return results[question]

        return call

    def _function(self, value: s.Value) -> Callable[..., Any]:
        before = self._size
        cells, body = [self._cells[one] for one in value.parameters], self._block(value.body)
        modifiers = [self._modifier(hook, value) for hook in self._modifiers[value]]
        size = self._size - before

        def function(arguments: tuple[Any, ...]) -> Any:
            self._spend(size)
            for cell, argument in zip(cells, arguments, strict=True):
                cell[0] = argument
            result = body()
            for modifier in modifiers:
                result = modifier(arguments, result)
            return result

        return function

    def _modifier(self, hook: s.Hook, value: s.Value) -> Callable[[tuple[Any, ...], Any], Any]:
        assert hook.pattern and hook.it and hook.value
        owner, named = hook.owner, [(at, one) for at, one in enumerate(hook.pattern.arguments) if one]
        if isinstance(owner, s.Attribute) or len({one for _, one in named}) < len(named):
            return lambda arguments, it: _give_up()
        names = {hook.tag, "lowering", "raising", owner and key(owner.name)}
        names |= {key(value.stages[hook.stage].name)} if value.stages else set()
        may_be_waived = any(
            one.tag in names and (one.pattern is None or one.pattern.target is value) for one in self._waivers
        )
        in_force, guard = self._in_force(owner) if owner else lambda: True, self._thunk(hook.guard)
        new = _give_up if may_be_waived else self._thunk(hook.value)
        cells, so_far = [(at, self._cells[one]) for at, one in named], self._cells[hook.it]

        def modifier(arguments: tuple[Any, ...], it: Any) -> Any:
            if not in_force():
                return it
            for at, cell in cells:
                cell[0] = arguments[at]
            so_far[0] = it
            return new() if guard() else it

        return modifier

    def _in_force(self, rule: s.Rule) -> Thunk:
        return self._thunk(rule.condition if rule.on_at_first else n.FALSE)

    # Operations

    def _operation(self, node: n.Op) -> Thunk:
        word = node.word
        if word is Operator.IN_FORCE:
            return self._in_force(node.detail[0])
        parts = [self._thunk(part) for part in node.args]
        if word in _LAZY:
            return _LAZY[word](*parts)
        if word in MEANINGS and not node.type.is_offer:
            meaning = MEANINGS[word]
            if word not in _AT_ONCE and any(one.type.shape not in ("", "?") for one in (node, *node.args)):
                meaning = partial(self._of_members, meaning)
        elif word is Operator.CELL:
            meaning = _cells_of(node.detail)
        elif word is Operator.HAS:
            meaning = self._having(node)
        elif word is Operator.MAP and node.detail[0] in (*_BY_LABEL, *_BY_SEARCH) and not node.detail[1]:
            meaning = partial(self._on_map, node.detail[0])
        else:
            return _give_up
        match parts:
            case [only]:
                return lambda: meaning(only())
            case [left, right]:
                return lambda: meaning(left(), right())
        return lambda: meaning(*[part() for part in parts])

    def _of_members(self, meaning: Callable[..., Any], *given: Any) -> Any:
        found = meaning(*given)
        self._spend(sum([len(one) for one in (found, *given) if type(one) is tuple]) // _MEMBERS_IN_A_STEP)
        return found

    def _on_map(self, method: str, *given: Any) -> Any:
        if method in _BY_SEARCH:
            self._spend(len(self.program.sector.instances) * max(len(given[0]), 1))
        return getattr(self.board, method)(*given)

    def _having(self, node: n.Op) -> Callable[..., bool]:
        kind, known = node.args[0].type.kind, list(self.program.applications)
        attached = self._column(kind.fields["attributes"]) if kind else None

        def has(bearer: int | None, *which: int) -> bool:
            if attached is None or any(known[at].attribute.includes for at in attached[bearer or 0]):
                raise GivenUp
            borne = () if bearer is None else attached[bearer]
            return which[0] in borne if which else any(known[at].attribute is node.detail for at in borne)

        return has if attached else lambda *given: _give_up()

    def _over(self, node: n.Over) -> Thunk:
        source, word, cell = self._thunk(node.args[0]), node.word, self._cells[node.local]
        # Most lists of a ruleset are empty in any one scenario.
        parts = cache(lambda: (*self._sized(node.args[1]), *self._sized(node.args[2])))

        def passing() -> Iterator[Thunk]:
            if members := source():
                condition, size, element, more = parts()
                self._spend(len(members) * (size + more))
                for cell[0] in members:
                    if condition():
                        yield element

        if node.args[0].type.is_offer or node.args[0].type.is_group:
            return _give_up
        if word is Aggregate.ANY:
            return lambda: next(passing(), None) is not None
        if word is Aggregate.FIRST:
            return lambda: cell[0] if next(passing(), None) else None
        if word in (Aggregate.FILTER, Aggregate.COUNT):
            return lambda: _OF_ELEMENTS[word]([cell[0] for _ in passing()])
        if word in _OF_ELEMENTS:
            return lambda: self._of_members(_OF_ELEMENTS[word], [element() for element in passing()])
        return _give_up

    # Statements

    def _block(self, block: Iterable[n.Statement]) -> Thunk:
        steps = [self._statement(one) for one in block]
        if len(steps) == 1:
            return steps[0]

        def run() -> Any:
            for step in steps:
                if (result := step()) is not _GO_ON:
                    return result
            return _GO_ON

        return run

    def _statement(self, step: n.Statement) -> Thunk:
        match step:
            case n.Do(word=Command.RETURN):
                return self._thunk(step.args[0])
            case n.Do(word=Command.BREAK):
                return lambda: _BREAK
            case n.Assign():
                return _assignment(self._cells[step.local], self._thunk(step.args[0]))
            case n.If():
                tests = [self._thunk(one) for one in (*step.args, n.TRUE)]
                return _branches(list(zip(tests, map(self._block, step.blocks), strict=False)))
            case n.For():
                return self._loop(step)
            case n.Write():
                return self._write(step)
        return _give_up

    def _loop(self, step: n.For) -> Thunk:
        source, cell, before = self._thunk(step.args[0]), self._cells[step.local], self._size
        body, size = self._block(step.blocks[0]), self._size - before + 1

        def loop() -> Any:
            members = source()
            self._spend(len(members) * size)
            for cell[0] in members:
                if (result := body()) is not _GO_ON:
                    return _GO_ON if result is _BREAK else result
            return _GO_ON

        return loop

    def _write(self, step: n.Write) -> Thunk:
        variable, new = step.variable, step.args[-1]
        column, at = self._column(variable), self._index(variable, step.args[:-1])
        value = self._thunk(n.op(Operator.STORED, new.type, new) if variable.type.is_number else new)

        def write() -> Any:
            assert column is not None
            column[at()] = value()
            self._results.clear()
            return _GO_ON

        return write


def _cells_of(table: s.Table) -> Callable[..., Any]:
    shape: Any = {name: getattr(table, name) for name in _OF_A_TABLE}
    return Table(table.name, "", Place("", 0, 0), "", **shape).cell


def _assignment(cell: Cell, value: Thunk) -> Thunk:
    def assign() -> Any:
        cell[0] = value()
        return _GO_ON

    return assign


def _branches(branches: list[tuple[Thunk, Thunk]]) -> Thunk:
    def choose() -> Any:
        for test, block in branches:
            if test():
                return block()
        return _GO_ON

    return choose


def _until(settling: bool, *parts: Thunk) -> Thunk:
    def each() -> bool:
        for part in parts:
            if part() == settling:
                return settling
        return not settling

    return each


_LAZY: dict[Operator, Callable[..., Thunk]] = {
    Operator.AND: partial(_until, False),
    Operator.OR: partial(_until, True),
    Operator.IF: lambda test, then, otherwise: lambda: then() if test() else otherwise(),
    Operator.OTHERWISE: lambda first, other: lambda: other() if (found := first()) is None else found,
}
