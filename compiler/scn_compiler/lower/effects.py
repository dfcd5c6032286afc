"""What a function reads, what it costs, and whether it can fail or wait."""

from __future__ import annotations

from collections.abc import Iterable

from ..maps.builtins import BUILTINS
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Const, Expr
from .form import Function

_FAILING = {"the", "fail", "/ up", "/ down", "remainder", "numbers", "told cell"}
_PICKING = {"first", "highest", "lowest", "min", "max", "lookup"}
_SEARCHES = {"reachable", "can_trace", "path_cost", "cheapest_path"}
_SEARCHED_SECTORS = 100
_FEW = 4
CALL_COST = 5


def reads_of(nodes: Iterable[Expr]) -> frozenset[s.Variable]:
    found: set[s.Variable] = set()
    for node in nodes:
        if isinstance(node, n.Read) and not node.variable.is_constant:
            found.add(node.variable)
        elif isinstance(node, n.Call):
            found |= node.target.reads
        elif isinstance(node, n.Op) and node.word in ("holders", "gather"):
            found.add(node.detail)
    return frozenset(found)


def can_fail(node: Expr) -> bool:
    """Leaving its operands aside."""
    if isinstance(node, n.Op):
        is_guarded_division = (
            node.word[0] in "/r" and isinstance(node.args[-1], Const) and node.args[-1].value
        )
        return (node.word in _FAILING and not is_guarded_division) or (
            node.word == "cell" and bool(node.detail.edges)
        )
    return isinstance(node, n.Call) and node.target.may_fail


def is_safe(expression: Expr) -> bool:
    """Whether it may be worked out ahead of the tests that guard it."""
    for node in n.walk(expression):
        needs_one = [part for part in node.args if isinstance(node, n.Read) or not part.type.shape]
        if can_fail(node) or any(map(_may_be_none, needs_one)):
            return False
    return True


def _may_be_none(node: Expr) -> bool:
    """Whatever its type says, since a test for `none` takes the `?` away."""
    if isinstance(node, n.Get | n.Read):
        return (node.local if isinstance(node, n.Get) else node.variable).type.shape == "?"
    if isinstance(node, n.Call):
        return bool(node.target.gives_none)
    if isinstance(node, n.Op) and node.word in ("if", "otherwise"):
        return any(map(_may_be_none, node.args[1:]))
    if isinstance(node, n.Op) and node.word == "map":
        return BUILTINS[node.detail[0]].result.endswith("?")
    if isinstance(node, n.Op) and node.word == "cell":
        return bool(node.detail.type.shape == "?")
    return node.value is None if isinstance(node, Const) else getattr(node, "word", "") in _PICKING


def has_notes(nodes: Iterable[Expr]) -> bool:
    return any(
        node.target.has_notes if isinstance(node, n.Call) else getattr(node, "word", "") == "noted"
        for node in nodes
    )


def likely_size(source: Expr) -> int:
    if isinstance(source, Const):
        return len(source.value)
    is_small = isinstance(source, n.Read) or (isinstance(source, n.Op) and source.word in ("holders", "map"))
    return _FEW if is_small or source.type.kind is None else min(len(source.type.kind.instances), 20)


def cost_of(node: Expr) -> int:
    """A rough count of the operations that it takes."""
    if isinstance(node, n.Over):
        source, *rest = node.args
        return CALL_COST + cost_of(source) + likely_size(source) * sum(map(cost_of, rest))
    inner = sum(map(cost_of, node.args))
    if isinstance(node, n.Call):
        return int(inner + CALL_COST + (CALL_COST if node.target.cache else node.target.cost))
    if isinstance(node, n.Op) and node.word == "map" and node.detail[0] != "neighbors":
        return inner * (_SEARCHED_SECTORS if node.detail[0] in _SEARCHES else 1) + 8 * CALL_COST
    if isinstance(node, n.Op) and node.word in ("union", "difference", "gather", "sorted"):
        return inner + 4 * CALL_COST
    return inner + 1


def _block_cost(block: Block) -> int:
    total = 0
    for step in block:
        passes = likely_size(step.args[0]) if isinstance(step, n.For) else 1
        total += sum(map(cost_of, step.args)) + passes * sum(map(_block_cost, step.blocks))
    return total


def survey(function: Function) -> None:
    """For a pure function whose callees have been surveyed."""
    nodes, orders = (
        list(n.expressions(function.body)),
        {s.word for s in n.statements(function.body) if isinstance(s, n.Do)},
    )
    function.reads = reads_of(nodes)
    function.may_fail = "fail" in orders or any(map(can_fail, nodes))
    function.has_notes = "modified" in orders or has_notes(nodes)
    function.cost = _block_cost(function.body)


def is_wait(step: n.Statement) -> bool:
    return isinstance(step, n.Ask) or (isinstance(step, n.Run) and step.target.waits)


def mark_waiting(functions: list[Function]) -> None:
    """A test never waits: its tester answers at once."""
    undecided = [function for function in functions if function.acts and not function.for_tests]
    while True:
        for function in undecided:
            function.waits = any(map(is_wait, n.statements(function.body)))
        rest = [function for function in undecided if not function.waits]
        if len(rest) == len(undecided):
            return
        undecided = rest
