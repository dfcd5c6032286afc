"""Sets of names, in which a file's own come before those of the files that it uses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from .. import limits
from ..diagnostics import Note, Report, key
from ..program import symbols as s
from ..uses import Module

S = TypeVar("S", bound=s.Symbol)


class Binding(NamedTuple):
    symbol: Any
    module: Module | None  # None if it is built in
    hidden: bool  # it is private, or the short name of something with a prefix


class Clash(NamedTuple):
    """Two files have declared one name. If neither shadows the other, `near` is the later."""

    name: str
    near: Binding
    far: Binding


def shadows(one: Module | None, other: Module | None) -> bool:
    return one is not None and (other is None or one.shadows(other))


def unshadowed(found: Sequence[S]) -> list[S]:
    if len(found) < 2:
        return list(found)
    return [a for a in found if not any(shadows(b.module, a.module) for b in found)] or list(found)


def _is_seen(module: Module, binding: Binding) -> bool:
    _, home, hidden = binding
    return home is None or (module.is_inside(home) if hidden else home in module.sees)


class Namespace:
    """Kinds, instances, actions, events and each kind's fields have their own, and the rest share one."""

    def __init__(self, report: Report, looked_up: set[str]) -> None:
        self.report, self._looked_up = report, looked_up
        self.clashes: list[Clash] = []
        self.bindings: dict[str, list[Binding]] = {}

    def add(self, symbol: s.Symbol, name: str | None = None, module: Module | None = None) -> None:
        name, module = key(name or symbol.name), module or symbol.module
        self.bindings.setdefault(name, []).append(Binding(symbol, module, symbol.private))
        if module and module.prefix and name.startswith((prefix := key(module.prefix)) + "."):
            self.bindings.setdefault(name[len(prefix) + 1 :], []).append(Binding(symbol, module, True))

    def declare(self, symbol: S, name: str | None = None, module: Module | None = None) -> S:
        """`name` and `module` are for a second name of the symbol."""
        name = name or symbol.name
        if key(name) not in self.bindings:
            self.add(symbol, name, module)
            return symbol
        new = Binding(symbol, module or symbol.module, symbol.private)
        others = [other for other in self.bindings[key(name)] if other.module]
        if first := next((other for other in others if other.module is new.module), None):
            twice(self.report, symbol, first.symbol)
            return symbol
        for other in others:
            self.note_clash(name, new, other)
        self.add(symbol, name, module)
        return symbol

    def note_clash(self, name: str, later: Binding, earlier: Binding) -> None:
        is_shadowed = shadows(earlier.module, later.module)
        self.clashes.append(Clash(name, earlier, later) if is_shadowed else Clash(name, later, earlier))

    def _called(self, name: str) -> Sequence[Binding]:
        self._looked_up.add(name := key(name))
        return self.bindings.get(name, ())

    def anywhere(self, name: str) -> list[Any]:
        return [binding.symbol for binding in self._called(name)]

    def all_seen(self, module: Module, name: str) -> list[Any]:
        found = self._called(name)
        return [one.symbol for one in found if _is_seen(module, one)] if found else []

    def meanings(self, module: Module, name: str) -> list[Any]:
        """The file's own, or else the public ones that nothing shadows. Several mean that it is ambiguous."""
        seen = [one for one in self._called(name) if _is_seen(module, one)]
        if len(seen) > 1:
            public = [one for one in seen if one.module and not one.hidden]
            seen = (
                [one for one in seen if one.module is module]
                or [a for a in public if not any(shadows(b.module, a.module) for b in public)]
                or public
                or [max(seen, key=lambda one: one.module is not None)]
            )
        return [binding.symbol for binding in seen]

    def find(self, module: Module, name: str) -> Any:
        found = self._called(name)
        if len(found) < 2:
            return found[0].symbol if found and _is_seen(module, found[0]) else None
        return next(iter(self.meanings(module, name)), None)

    def spellings(self, module: Module) -> Iterator[tuple[str, Any]]:
        """For suggestions, which stop once there are too many errors to show."""
        for name in self.bindings if len(self.report) <= limits.ERRORS else ():
            for symbol in self.all_seen(module, name):
                yield (symbol.name[-len(name) :] if key(symbol.name).endswith(name) else name), symbol


def twice(report: Report, symbol: s.Symbol, first: s.Symbol, help: str | None = None) -> None:
    assert symbol.span is not None
    is_earlier = first.span and (symbol.module is not first.module or first.span.start > symbol.span.start)
    if is_earlier and first.module and symbol.module in first.module.sees:
        return twice(report, first, symbol, help)
    notes = (Note(first.span, "It is first declared here."),) if first.span else ()
    message = f"`{symbol.name}` is declared twice."
    report.error("duplicate-name", symbol.span, message, help or "Give one of them another name.", notes)
