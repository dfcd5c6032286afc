"""Decides which results are kept until what they rest on changes, and what a search works out once."""

from __future__ import annotations

from ..program import nodes as n
from ..program.nodes import Const, Expr, Lambda, Local, Op
from ..program.types import RECORD, Type
from .context import record
from .effects import cost_of, has_notes, is_safe, reads_of
from .form import Cache, Function, Lowered

_WORTH_KEEPING = 60  # in the units of `cost_of`
_MOST_WATCHED_VALUES = 8


def cache(lowered: Lowered, function: Function) -> None:
    reads = function.reads
    if function.cost < _WORTH_KEEPING or function.acts or lowered.program.result in reads:
        return
    if not any(isinstance(step, n.Write) for step in n.statements(function.body)) and not any(
        isinstance(node, Op) and node.word == "to move" for node in n.expressions(function.body)
    ):
        function.cache = Cache(function.name, reads)
        if reads or function.has_notes:
            lowered.caches.append(function.cache)


def _hoisted(rule: Lambda) -> Lambda:
    """Whatever is the same for every step of a search becomes a further parameter, with its value."""
    kept: dict[Expr, Local] = {}
    inner = {node.local for node in n.walk(rule) if isinstance(node, n.Over)} | set(rule.parameters)

    def is_fixed(node: Expr) -> bool:
        return (
            not isinstance(node, Const | Lambda) and inner.isdisjoint(n.free_locals(node)) and is_safe(node)
        )

    def keep(node: Expr) -> Expr:
        return n.get(kept.setdefault(node, Local("fixed", node.type)))

    def visit(node: Expr) -> Expr:
        if isinstance(node, Lambda) or not (node.args or isinstance(node, n.Call | n.Read)):
            return node
        if is_fixed(node) and not has_notes([node] if isinstance(node, Op) else []):
            return keep(node)
        if isinstance(node, Op) and node.word == "in" and is_fixed(members := node.args[1]):
            return node._replace(
                args=(visit(node.args[0]), keep(n.op("hashed", Type(members.type.base, "hashed"), members)))
            )
        return node._replace(args=tuple([visit(part) for part in node.args]))

    body = visit(rule.args[0])
    return Lambda(rule.type, (body, *kept), (*rule.parameters, *kept.values()))


def _cost_key(lowered: Lowered, rules: list[Expr]) -> Expr | None:
    """Equal for searches whose steps cost the same. None where that is too seldom to be worth knowing."""
    nodes = [node for rule in rules for node in n.walk(rule)]
    reads, names = reads_of(nodes), [local for rule in rules for local in n.free_locals(rule)]
    is_steady = all(v.size <= _MOST_WATCHED_VALUES or v.index[0] is lowered.program.sector for v in reads)
    if not is_steady or lowered.program.result in reads or any(local.type.is_many for local in names):
        return None
    if sum(map(cost_of, rules)) < _MOST_WATCHED_VALUES:
        return None
    watched = Cache("step costs", reads)
    if reads or has_notes(nodes):
        lowered.caches.append(watched)
    used = dict.fromkeys(node.local for node in nodes if isinstance(node, n.Get) and node.local in names)
    return record(Op(RECORD, (), "unchanged", watched), *map(n.get, used))


def prepare_searches(lowered: Lowered, function: Function) -> None:
    def change(node: Expr) -> Expr:
        if not (
            isinstance(node, Op)
            and node.word == "map"
            and any(isinstance(part, Lambda) for part in node.args)
        ):
            return node
        method, named = node.detail
        given = dict(zip(named, node.args[len(node.args) - len(named) :], strict=True))
        arguments = tuple(_hoisted(part) if isinstance(part, Lambda) else part for part in node.args)
        key = (
            _cost_key(lowered, [given[name] for name in ("cost", "wall") if name in given])
            if "cost" in given
            else None
        )
        if key is None:
            return node._replace(args=arguments)
        return Op(node.type, (*arguments, key), "map", (method, (*named, "cost_key")))

    if any(isinstance(node, Lambda) for node in n.expressions(function.body)):
        function.body = n.rewrite_block(
            function.body, lambda step: [step._replace(args=tuple(n.rewrite(a, change) for a in step.args))]
        )
