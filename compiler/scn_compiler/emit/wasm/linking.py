"""What the functions of a module share: its memory, its table of functions, and its numbered things."""

from __future__ import annotations

import re
from collections.abc import Hashable
from functools import cache
from typing import TypeVar

from ...ir import nodes as ir
from ...ir.operations import Op
from ...ir.traversal import statements
from ...program import symbols as s
from ..python.namespace import Namespace
from .memory import ADDRESSES, Memory
from .subset import Body, Library

T = TypeVar("T", bound=Hashable)


def number_in(numbered: dict[T, int], thing: T) -> int:
    return numbered.setdefault(thing, len(numbered))


class Linker:
    def __init__(self, python: Namespace) -> None:
        self.python = python  # the names by which a position of the Python engine knows things
        self.module, self.program = python.module, python.program
        self.memory = Memory(self.module)
        self.library = Library(ADDRESSES)
        self.functions: dict[ir.Function, int] = {}  # that have been called
        self.texts: list[str] = []
        self.table: list[str] = []
        self.resumers: dict[ir.Function, int] = {}
        self.sites: dict[s.Site, int] = {}
        self.wordings: dict[tuple[str, ...], int] = {}
        self.methods: dict[tuple[str, tuple[str, ...]], int] = {}
        self.keys: dict[Hashable, int] = {}
        self.may_leave = cache(self._may_leave)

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

    def method(self, name: str, *named: str) -> int:
        return number_in(self.methods, (name, named))

    def leaves(self, step: ir.Statement) -> bool:
        """Whether it can make its function give WAIT, other than by asking."""
        if isinstance(step, ir.Run):
            return self.may_leave(step.target)
        return ir.does(step, Op.FINISH) or ir.does(step, Op.BEGIN_TURN)

    def _may_leave(self, function: ir.Function) -> bool:
        """Whether it can give WAIT."""
        return function.waits or function.is_deferred or any(map(self.leaves, statements(function.body)))
