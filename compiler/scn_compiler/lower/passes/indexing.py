"""`u in units where u.at == s` asks an index who is at `s`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...ir import nodes as ir
from ...ir.effects import is_inert, is_safe
from ...ir.folding import fold
from ...ir.module import Module
from ...ir.operations import Op
from ...ir.subjects import Lookup
from ...ir.traversal import free_locals
from ...program import symbols as s
from ...program.types import BOOL
from . import breadth
from .breadth import is_large, is_position

_SHORTEST_INDEXED = 12
_USUAL_KEYS = 6  # in a set that a field is looked for in
_LARGEST_INDEXED = 2_000  # an index on the state of every hex would cost more to copy than it saves


class Key(NamedTuple):
    """A field that a test pins down, with the value or the set of values wanted."""

    field: s.Variable
    wanted: ir.Expr
    is_set: bool

    @property
    def selectivity(self) -> float:
        """The more values a field can have, the fewer instances share each."""
        type = self.field.type
        values = len(type.kind.instances) if type.kind else 2 if type == BOOL else 6
        return values / (_USUAL_KEYS if self.is_set else 1)


def keys(test: ir.Expr, member: ir.Local) -> Iterator[Key]:
    if isinstance(test, ir.Read):
        test = ir.test(Op.EQUAL, test, ir.TRUE)
    is_set = ir.does(test, Op.IN) and test.args[1].type.shape == "set"
    for sides in (test.args, test.args[::-1]) if ir.does(test, Op.EQUAL) else [test.args] * is_set:
        match sides:
            case (ir.Read(args=(ir.Get(local=local),), variable=field), wanted) if local is member:
                if not field.type.is_many and member not in free_locals(wanted):
                    yield Key(field, wanted, is_set)


class Indexer:
    def __init__(self, module: Module) -> None:
        self._module = module
        self.may_add, self._is_large = True, is_large(module)
        self._lookups: dict[tuple[s.Variable, ir.Literal], Lookup] = {}

    def narrowed(self, source: ir.Expr, condition: ir.Expr, member: ir.Local) -> tuple[ir.Expr, ir.Expr]:
        """A source and a condition that give the same members."""
        kind, tests = member.type.kind, ir.conjuncts(condition)
        if not (isinstance(source, ir.Const) and kind and source.type.shape == "set"):
            return source, condition
        if len(source.members) < _SHORTEST_INDEXED:
            return source, condition
        found = [
            (at, key)
            for at, test in enumerate(tests)
            for key in keys(test, member)
            if (not key.is_set if key.field.is_constant else self._may_index(key.field))
            # The tests before it are no longer made of every member, and the key is worked out ahead of them.
            and (at == 0 or (is_safe(key.wanted) and is_inert(*tests[:at])))
        ]
        if not found:
            return source, condition
        at, (field, wanted, is_set) = max(found, key=lambda one: one[1].selectivity)
        rest = [*tests[:at], *tests[at + 1 :]]
        if field.is_constant:
            members = fold(ir.Apply(source.type, (wanted,), Op.LOOKUP, self._lookup(field, source)))
        else:
            members = ir.Apply(source.type, (wanted,), Op.GATHER if is_set else Op.HOLDERS, field)
            if field not in self._module.indexed:
                self._module.indexed.append(field)
            if len(source.members) < len(kind.instances):
                rest.insert(0, ir.test(Op.IN, ir.get(member), source))
        return members, ir.all_of(*rest)

    def _may_index(self, field: s.Variable) -> bool:
        """Where many pieces share a value, a change of one would copy the whole list."""
        if field in self._module.indexed or is_position(self._module, field):
            return True
        is_crowded = self._is_large and (field.type.kind is None or field.size >= breadth.LARGE)
        return self.may_add and field.size <= _LARGEST_INDEXED and not is_crowded

    def _lookup(self, field: s.Variable, source: ir.Const) -> Lookup:
        if (field, source.value) not in self._lookups:
            among, members = set(source.members), dict[object, list[int]]()
            for one, value in enumerate(field.initial or ()):
                if one in among:
                    members.setdefault(value, []).append(one)
            entries = {value: tuple(ones) for value, ones in members.items()}
            name, whole = (
                f"{field.index[0].name} by {field.name}",
                field if len(among) == field.size else None,
            )
            self._lookups[field, source.value] = Lookup(name, entries, (), whole)
        return self._lookups[field, source.value]
