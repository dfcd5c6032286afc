"""What is known at one place in a function that is being translated."""

from __future__ import annotations

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..subset import Body
from . import types as t
from .sources import Outside, Source
from .types import Type
from .values import Value, Values

if TYPE_CHECKING:
    from .program import Program

Consumer = Callable[[Value], str]
DYNAMIC: Any = object()


class Local(NamedTuple):
    name: str
    type: Type


class Scope(Values, ABC):
    """The abstract methods let each part of the translator reach the others."""

    def __init__(self, program: Program, body: Body, source: Source, bindings: t.Bindings) -> None:
        super().__init__(body)
        self.program, self.source, self.bindings = program, source, bindings
        self.locals: dict[str, Local] = {}
        self.narrowed: dict[str, Type] = {}  # by `isinstance`
        self.loops: list[tuple[str, str]] = []  # the labels for `break` and `continue`
        self.within: tuple[Source, ...] = (source,)  # it, and those that it is written out in
        self.exit: str | None = None  # the label for `return`, if it is written out
        self.result, self.spreads = t.NONE, False
        self.consumer: Consumer | None = None  # of what it yields

    @abstractmethod
    def expression(self, node: ast.expr, wanted: Type | None = None) -> Value:
        """`wanted` is only a hint, such as for an empty list."""

    @abstractmethod
    def truth(self, node: ast.expr) -> str: ...

    @abstractmethod
    def each(self, node: ast.expr, consumer: Consumer) -> str:
        """A loop over its items."""

    @abstractmethod
    def assignment(self, target: ast.expr, value: Value) -> str: ...

    @abstractmethod
    def block(self, steps: Iterable[ast.stmt]) -> str: ...

    def value(self, node: ast.expr, wanted: Type | None = None) -> Value:
        """In one word, and of the type wanted."""
        found = self.expression(node, wanted)
        return self.word(self.converted(found, wanted) if wanted else found)

    def integer(self, node: ast.expr) -> str:
        return self.whole(self.value(node))

    def inner(self, targets: Iterable[ast.AST] = ()) -> Self:
        """For a comprehension or a lambda, whose own names hide those outside."""
        hidden = {
            getattr(one, "id", None) or getattr(one, "arg", None) for at in targets for one in ast.walk(at)
        }
        made = copy(self)
        made.locals = {name: one for name, one in self.locals.items() if name not in hidden}
        made.narrowed = {name: one for name, one in self.narrowed.items() if name not in hidden}
        return made

    def declare(self, name: str, type: Type, place: str | None = None) -> Local:
        self.locals[name] = Local(place or self.body.local(), type)
        return self.locals[name]

    def annotated(self, node: ast.expr) -> Type:
        return t.bound(t.type_of(t.evaluated(ast.unparse(node), self.source.names)), self.bindings)

    def static(self, node: ast.expr) -> Any:
        """What a name outside the function stands for, such as a class or a constant. Otherwise DYNAMIC."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            found = self.source.names.get(node.id, getattr(builtins, node.id, DYNAMIC))
            if found is DYNAMIC or node.id in self.source.function.__code__.co_varnames:
                raise Outside(f"`{node.id}` has no value here")
            return found
        if isinstance(node, ast.Attribute) and isinstance(
            owner := self.static(node.value), ModuleType | type
        ):
            return getattr(owner, node.attr)
        return DYNAMIC
