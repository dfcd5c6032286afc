"""Expressions as WebAssembly. `value` gives a word, and `truth` a 32-bit flag."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from scn_runtime import groups

from ....ir import nodes as ir
from ....ir.operations import Op
from ....ir.subjects import Cache, Terms
from ....program import symbols as s
from ....program.types import TEXT
from .. import flow, tallies
from ..linking import Linker, number_in
from ..memory import ADDRESSES, Place, TooLarge
from ..subset import Body, as_truth, as_word, const, either, joined
from ..words import ITEMS, Service
from . import arithmetic, lookups, loops, maps, sets
from .code import NONE, TOP, TRAP, block, get, is_whole, item, put, set_top, word_at

# Operations that are a function of the library, with the same operands.
_CALLS = {
    Op.THE: "present",
    Op.FIRST: "first",
    Op.PATH_START: "path_start",
    Op.PATH_END: "path_end",
    Op.PATH_STEPS: "path_steps",
    Op.PATH_COST: "path_price",
    Op.PATH_LENGTH: "path_length",
    Op.PATH_STRAIGHT: "straight_path",
    Op.MERGE: "merged",
    Op.REDUCE: "reduced",
    Op.OFFERS: "offers",
    Op.APPEND: "appended",
    Op.REST: "rest",
    Op.KEEP_HIGHEST: "keep_highest",
    Op.KEEP_LOWEST: "keep_lowest",
    Op.ITEM: "item",
    Op.COUNT_TEXT: "count_text",
}
# Likewise, of the runtime.
_HELPERS: dict[Op, Any] = {
    Op.ONE_TROOP: groups.one_of,
    Op.MUSTER: groups.multiplied,
    Op.RESTRICT: groups.restricted,
    Op.KINDS: groups.kinds_in,
    Op.HEADCOUNT: groups.headcount,
    Op.COUNT_OF: groups.count_of,
    Op.SHARE: groups.count_of,
    Op.PART_OF: groups.is_part,
}
_BY_SUBJECT: dict[Op, Callable[[Expressions, ir.Apply], str]] = {
    op: subject.value for subject in (arithmetic, lookups, sets, tallies) for op in subject.OPERATIONS
}


class Expressions:
    """For one function."""

    def __init__(self, linker: Linker, body: Body) -> None:
        self.linker, self.memory, self.body, self.call = linker, linker.memory, body, body.call
        self.locals: dict[ir.Local, str] = {}

    def within(self, body: Body) -> Expressions:
        """For another function of the module."""
        return Expressions(self.linker, body)

    def local(self, local: ir.Local) -> str:
        if local not in self.locals:
            self.locals[local] = self.body.local()
        return self.locals[local]

    @contextmanager
    def binding(self, *locals: ir.Local) -> Iterator[list[str]]:
        outer, fresh = self.locals, [self.body.local() for _ in locals]
        self.locals = outer | dict(zip(locals, fresh, strict=True))
        yield fresh
        self.locals = outer

    def constant(self, value: ir.Literal) -> str:
        try:
            return const(self.memory.word(value))
        except TooLarge:
            return TRAP

    def values(self, nodes: Iterable[ir.Expr]) -> list[str]:
        return [self.value(node) for node in nodes]

    def value(self, node: ir.Expr) -> str:
        match node:
            case ir.Get():
                return get(self.local(node.local))
            case ir.Const():
                return self.constant(node.value)
            case ir.Read():
                return self.read(node.variable, self.value(node.args[0]) if node.args else const(0))
            case ir.Call():
                return self.called(node.target, self.values(node.args))
            case ir.Loop():
                return loops.value(self, node)
        assert isinstance(node, ir.Apply)
        if node.op in _BY_SUBJECT:
            return _BY_SUBJECT[node.op](self, node)
        if node.op in flow.OPERATIONS:
            return flow.value(self, node)
        if node.op in _HELPERS:
            return self.helper(_HELPERS[node.op], *self.values(node.args))
        if node.op in _CALLS:
            return self.call(_CALLS[node.op], *self.values(node.args))
        return maps.value(self, node) if isinstance(node.subject, Terms) else self._operation(node)

    def truth(self, node: ir.Expr) -> str:
        return as_truth(self.value(node))

    def called(self, function: ir.Function, arguments: list[str]) -> str:
        return self.linker.called(self, function, arguments)

    def helper(self, function: Any, *arguments: str) -> str:
        """A call of a function of the runtime."""
        return f"(call {self.linker.helper(function)} {' '.join(arguments)})"

    def read(self, variable: s.Variable, index: str) -> str:
        if variable in self.memory.places:
            return self.read_at(self.memory.places[variable], index)
        return f"(i64.load {word_at((self.memory.column(variable) & 0xFFFFFFFF) + ITEMS, index)})"

    def read_at(self, place: Place, index: str) -> str:
        if not place.bits:
            return f"(i64.load {word_at(place.address, index)})"
        first, at = self.body.held(self.call("bounded", index, const(place.size)))
        chunk = f"(i64.load {word_at(place.address, f'(i64.shr_u {at} {const(place.bits)})')})"
        within = f"(i64.shl (i64.and {at} {const((1 << place.bits) - 1)}) (i64.const 3))"
        return block(first, item(f"(i64.add {chunk} {within})", 0))

    def pushed(self, code: Iterable[str]) -> str:
        """All are worked out before any is pushed."""
        held, top = [self.body.held(one) for one in code], self.body.local()
        stores = (
            f"(i64.store offset={8 * at} (i32.wrap_i64 {get(top)}) {word})"
            for at, (_, word) in enumerate(held)
        )
        firsts, end = (first for first, _ in held), f"(i64.add {get(top)} {const(8 * len(held))})"
        return "".join([*firsts, put(top, TOP), *stores, set_top(end)])

    def built(self, pushes: str, sealer: str = "seal") -> str:
        """What a function of the library makes of what is pushed."""
        mark = self.body.local()
        return block(put(mark, TOP), pushes, self.call(sealer, get(mark)))

    def asked(self, service: Service, *operands: str) -> str:
        return self.built(self.pushed([const(service), *operands]), "ask")

    def token(self, cache: Cache) -> str:
        address = self.memory.token(cache)
        return const(1) if address is None else f"(i64.load (i32.const {address}))"

    def noted(self, clause: s.Clause, by: str = "P.is_audited") -> str:
        fired = self.call("fired", const(clause.number))
        return f"(if (i32.load (i32.const {ADDRESSES[by]})) (then {fired}))"

    def _operation(self, node: ir.Apply) -> str:
        op, parts, value = node.op, node.args, self.value
        match op, parts:
            case Op.EQUAL | Op.NOT_EQUAL, (left, right):
                return as_word(f"(i64.{'eq' if op is Op.EQUAL else 'ne'} {value(left)} {value(right)})")
            case Op.AND | Op.OR, _:
                return as_word(joined([self.truth(part) for part in parts], op is Op.AND))
            case Op.NOT, (inner,):
                return as_word(f"(i32.eqz {self.truth(inner)})")
            case Op.IF, (test, ir.Const() | ir.Get() as then, ir.Const() | ir.Get() as otherwise) if (
                TRAP not in (both := value(then) + value(otherwise))
            ):
                return f"(select {both} {self.truth(test)})"
            case Op.IF, (test, then, otherwise):
                return either(self.truth(test), value(then), value(otherwise))
            case Op.OTHERWISE, (maybe, fallback):
                first, found = self.body.held(value(maybe))
                return block(first, either(f"(i64.eq {found} {NONE})", value(fallback), found))
            case Op.AT_ONCE, (ir.Lambda() as rule,):
                given = self.values(rule.args[1:])
                with self.binding(*rule.parameters) as locals:
                    return block(*map(put, locals, given), value(rule.args[0]))
            case Op.RECORD, _ if all(isinstance(part, ir.Const) for part in parts):
                return self.constant(tuple(part.value for part in parts if isinstance(part, ir.Const)))
            case Op.RECORD, _:
                return self.built(self.pushed(self.values(parts)))
            case Op.PARTS, _:
                self.linker.has_parts = True
                return self.call("new_parts", *self.values(parts))
            case Op.TEXT, _:
                types = tuple(self.linker.python.type(part.type) for part in parts)
                wording = const(number_in(self.linker.wordings, types))
                return self.asked(Service.TEXT, wording, *self.values(parts))
            case Op.NOTED, _:
                return block(self.noted(ir.subject(node, s.Clause)), const(1))
            case Op.UNCHANGED, _:
                cache = ir.subject(node, Cache)
                number = const(number_in(self.linker.keys, cache))
                return f"(i64.or (i64.shl {self.token(cache)} (i64.const 16)) {number})"
            case Op.SPEND | Op.SPEND_ONCE, (amount, *_, last):
                return block(self.call("spend", value(amount)), value(last))
            case Op.SPEND_EACH, (amount, last):
                first, found = self.body.held(value(last))
                count = self.call("length_of" if last.type == TEXT else "size", found)
                return block(first, self.call("spend", f"(i64.mul {value(amount)} {count})"), found)
            case Op.APART, (inner,):
                return value(inner)
        assert op is Op.FAIL, op
        return TRAP


__all__ = ["NONE", "TRAP", "Expressions", "block", "get", "is_whole", "item", "put", "word_at"]
