"""Moves what is the same on every pass out of loops and searches."""

from __future__ import annotations

from ..program import nodes as n
from ..program.nodes import Const, Expr, Lambda, Local, Op, Over
from ..program.types import RECORD, Type
from .context import record
from .effects import cost_of, has_notes, is_safe, likely_size, reads_of
from .form import Cache, Function, Lowered

_WORTH_MOVING = 10  # in the units of `cost_of`, as is the next
_WORTH_REMEMBERING = 8
_FEWEST_PASSES = 8
_MOST_WATCHED_VALUES = 8


class _Mover:
    def __init__(self, whole: Expr, own: tuple[Local, ...], is_search: bool) -> None:
        self.moved: dict[Expr, Local] = {}
        self._varying = {node.local for node in n.walk(whole) if isinstance(node, Over)} | set(own)
        self._is_search = is_search

    def _is_fixed(self, node: Expr) -> bool:
        if isinstance(node, Const) or not self._varying.isdisjoint(n.free_locals(node)) or not is_safe(node):
            return False
        return not any(
            getattr(part, "told", False) or getattr(part, "word", "") == "noted" for part in n.walk(node)
        )

    def _move(self, node: Expr) -> Expr:
        return n.get(self.moved.setdefault(node, Local("fixed", node.type)))

    def visit(self, node: Expr) -> Expr:
        if isinstance(node, Lambda | Const | n.Get) or not (
            self._is_search or cost_of(node) >= _WORTH_MOVING
        ):
            return node
        if self._is_fixed(node):
            return self._move(node)
        if self._is_search and isinstance(node, Op) and node.word == "in" and self._is_fixed(node.args[1]):
            hashed = n.op("hashed", Type(node.args[1].type.base, "hashed"), node.args[1])
            return node._replace(args=(self.visit(node.args[0]), self._move(hashed)))
        return node._replace(args=tuple([self.visit(part) for part in node.args]))

    def given(self, body: Expr, parameters: tuple[Local, ...]) -> Lambda:
        """What was moved becomes further parameters, with their values."""
        return Lambda(body.type, (body, *self.moved), (*parameters, *self.moved.values()))


def _rule(rule: Lambda) -> Lambda:
    mover = _Mover(rule, rule.parameters, is_search=True)
    return mover.given(mover.visit(rule.args[0]), rule.parameters)


def _loop(node: Over) -> Expr:
    if likely_size(node.args[0]) < _FEWEST_PASSES:
        return node
    mover = _Mover(node, (), is_search=False)
    rest = node._replace(args=(node.args[0], *map(mover.visit, node.args[1:])))
    return n.op("at once", node.type, mover.given(rest, ())) if mover.moved else node


def _cost_key(lowered: Lowered, rules: list[Expr]) -> Expr | None:
    """Equal for searches whose steps cost the same. None where that is too seldom to be worth knowing."""
    nodes = [node for rule in rules for node in n.walk(rule)]
    reads, names = reads_of(nodes), [local for rule in rules for local in n.free_locals(rule)]
    is_steady = all(v.size <= _MOST_WATCHED_VALUES or v.index[0] is lowered.program.sector for v in reads)
    if not is_steady or lowered.program.result in reads or any(local.type.is_many for local in names):
        return None
    if sum(map(cost_of, rules)) < _WORTH_REMEMBERING:
        return None
    watched = Cache("step costs", reads)
    if reads or has_notes(nodes):
        lowered.caches.append(watched)
    used = dict.fromkeys(node.local for node in nodes if isinstance(node, n.Get) and node.local in names)
    return record(Op(RECORD, (), "unchanged", watched), *map(n.get, used))


def _search(lowered: Lowered, node: Op) -> Expr:
    method, named = node.detail
    given = dict(zip(named, node.args[len(node.args) - len(named) :], strict=True))
    arguments = tuple(_rule(part) if isinstance(part, Lambda) else part for part in node.args)
    steps = [given[name] for name in ("cost", "wall") if name in given]
    key = _cost_key(lowered, steps) if "cost" in given else None
    if key is None:
        return node._replace(args=arguments)
    return Op(node.type, (*arguments, key), "map", (method, (*named, "cost_key")))


def hoist(lowered: Lowered, function: Function) -> None:
    def change(node: Expr) -> Expr:
        if isinstance(node, Over):
            return _loop(node)
        return _search(lowered, node) if isinstance(node, Op) and node.word == "map" else node

    def in_step(step: n.Statement) -> list[n.Statement]:
        return [step._replace(args=tuple([n.rewrite(part, change) for part in step.args]))]

    if any(isinstance(node, Lambda | Over) for node in n.expressions(function.body)):
        function.body = n.rewrite_block(function.body, in_step)
