"""What the functions of a module share: its memory, its table of functions, and its numbered things."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar

from scn_runtime.tables import chart_of

from ...ir import nodes as ir
from ...ir.operations import Form, Op
from ...ir.traversal import statements, walk
from ...program import symbols as s
from ..python import Printed
from .memory import ADDRESSES, Memory
from .subset import Body, Library, const

T = TypeVar("T", bound=Hashable)
# Inlining takes time to compile, which a module of few functions can spare. Sizes are in nodes.
_FEW_FUNCTIONS, _MOST_INLINED, _ALWAYS_INLINED = 60, 250, 10
_LOOP = 10
FREE = f"(i64.load (i32.const {ADDRESSES['G.free']}))"


def number_in(numbered: dict[T, int], thing: T) -> int:
    return numbered.setdefault(thing, len(numbered))


class Linker:
    def __init__(self, printed: Printed, called: Callable[[Any, ir.Function, list[str]], str]) -> None:
        """`called` writes a call for some Expressions. It may inline statements."""
        self.printed, self.called = printed, called
        self.python = printed.space  # the names by which a position of the Python engine knows things
        self.module, self.program = self.python.module, self.python.program
        self.memory = Memory(self.module)
        self.library = Library(ADDRESSES)
        self.functions: dict[ir.Function, int] = {}  # that have been called
        self.texts: list[str] = []
        self.table: list[str] = []
        self.resumers: dict[ir.Function, int] = {}
        self.sites: dict[s.Site, int] = {}
        self.wordings: dict[tuple[str, ...], int] = {}
        self.probes: dict[ir.Function, int] = {}  # their numbers in the table
        self.has_parts = False
        self.chart, self.helper = cache(self._chart), cache(self._helper)
        self.tabled_helper = cache(self._tabled_helper)
        self.keys: dict[Hashable, int] = {}
        self.tables: dict[ir.Function, int] = {}  # of the results of those that are tabulated
        self.may_leave, self.kept, self.size = cache(self._may_leave), cache(self._kept), cache(self._size)
        self._most_inlined = (
            _MOST_INLINED if len(self.module.functions) <= _FEW_FUNCTIONS else _ALWAYS_INLINED
        )

    def name(self, function: ir.Function) -> str:
        """It has the function's own name, for a profiler to show."""
        return f"$f{number_in(self.functions, function)}_{re.sub('[^A-Za-z0-9]', '_', function.name)}"

    def indirect(self) -> tuple[Body, str, str, str]:
        """A function for the table, with its three parameters."""
        body = Body(self.library)
        a, b, c = (f"(local.get {body.parameter()})" for _ in range(3))
        return body, a, b, c

    def tabled(self, body: Body, code: str) -> int:
        """Its number, which is never 0."""
        self.table.append(name := f"$t{len(self.table) + 1}")
        self.texts.append(body.function(name, code))
        return len(self.table)

    def _helper(self, function: Any) -> str:
        """The name of a function of the runtime, which gives back the arena that it takes."""
        body = Body(self.library)
        arguments = [f"(local.get {body.parameter()})" for _ in inspect.signature(function).parameters]
        code = body.call("freed", FREE, body.call_typed(function, *arguments))
        self.texts.append(body.function(name := f"$h.{function.__qualname__}", code))
        return name

    def _tabled_helper(self, function: Any, *first: int) -> int:
        """With those arguments before the ones that it is called with."""
        body, *given = self.indirect()
        arguments = [*map(const, first), *given][: function.__code__.co_argcount]
        return self.tabled(body, f"(call {self.helper(function)} {' '.join(arguments)})")

    def _chart(self, table: s.Table) -> int:
        return self.memory.word(chart_of(table))

    def _kept(self, function: ir.Function) -> list[list[ir.Local]]:
        """The locals of its frame at each point, from 0, in the order of their names in Python."""
        if not function.waits:  # and it may not have been printed
            return [[]]
        name = self.printed.writers[function].e.local
        points = (step.resume for step in statements(function.body) if isinstance(step, ir.Ask | ir.Run))
        return [[], *(sorted(point.kept, key=name) for point in points if point)]

    def _size(self, function: ir.Function) -> int:
        """With all that is inlined in it, or else more than is ever inlined."""
        size = 0
        for step in statements(function.body):
            is_unheard = isinstance(step, ir.Do) and step.op.row.form in (Form.WATCHER, Form.FLOW)
            for node in () if is_unheard else (step, *walk(*step.args)):
                if isinstance(node, ir.Call | ir.Run) and self.is_inlined(node.target):
                    size += self.size(node.target)
                else:
                    size += _LOOP if isinstance(node, ir.Loop) else 1
            if size > self._most_inlined:
                break
        return size

    def is_inlined(self, function: ir.Function) -> bool:
        return not (function.cache or function.is_deferred) and self.size(function) <= self._most_inlined

    def leaves(self, step: ir.Statement) -> bool:
        """Whether it can make its function give WAIT, other than by asking."""
        if isinstance(step, ir.Run):
            return self.may_leave(step.target)
        return ir.does(step, Op.FINISH) or ir.does(step, Op.BEGIN_TURN)

    def _may_leave(self, function: ir.Function) -> bool:
        """Whether it can give WAIT."""
        return function.waits or function.is_deferred or any(map(self.leaves, statements(function.body)))
