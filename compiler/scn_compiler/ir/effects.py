"""What an expression reads, whether it can fail, and so whether it may be dropped or moved."""

from __future__ import annotations

from collections.abc import Iterable

from ..program import symbols as s
from .nodes import Apply, Ask, Call, Const, Expr, Function, Get, Loop, Read, Run, Statement, does
from .operations import Failure, Op, Sort
from .subjects import Lookup
from .traversal import expressions, statements, walk


def reads_of(nodes: Iterable[Expr]) -> frozenset[s.Variable]:
    found: set[s.Variable] = set()
    for node in nodes:
        if isinstance(node, Read):
            if not node.variable.is_constant:
                found.add(node.variable)
        elif isinstance(node, Call):
            found |= node.target.reads
        elif isinstance(node, Apply) and isinstance(node.subject, s.Variable):
            found.add(node.subject)
    return frozenset(found)


def has_notes(nodes: Iterable[Expr]) -> bool:
    return any(node.target.has_notes if isinstance(node, Call) else does(node, Op.NOTED) for node in nodes)


def can_fail(node: Expr) -> bool:
    """Leaving its operands aside."""
    if isinstance(node, Apply):
        return node.op.row.failure is not None and not node.proved
    if isinstance(node, Loop):
        return node.op.row.failure is not None
    return isinstance(node, Call) and node.target.may_fail


def may_have_a_fault(*roots: Expr) -> bool:
    """Whether it can fail, other than by passing a limit."""
    called: set[Function] = set()
    for node in (pending := list(walk(*roots))):
        if isinstance(node, Apply | Loop) and can_fail(node) and node.op.row.failure is not Failure.LIMIT:
            return True
        if isinstance(node, Call) and node.target.may_fail and node.target not in called:
            called.add(node.target)
            if any(does(step, Op.ABORT) for step in statements(node.target.body)):
                return True
            pending += expressions(node.target.body)
    return False


def counts_work(node: Expr) -> bool:
    """Leaving its operands aside."""
    if isinstance(node, Apply):
        return node.op in (Op.SPEND, Op.SPEND_EACH, Op.SPEND_ONCE)
    return isinstance(node, Call) and node.is_counted


def is_told(node: Expr) -> bool:
    """Leaving its operands aside."""
    return node.told if isinstance(node, Call) else does(node, Op.TOLD_CELL)


def is_inert(*roots: Expr) -> bool:
    """Whether nobody could tell if it were not worked out."""
    return not any(can_fail(node) or is_told(node) for node in walk(*roots))


def is_idle(*roots: Expr) -> bool:
    """Whether an auditor could not tell either."""
    return is_inert(*roots) and not has_notes(walk(*roots))


def is_safe(expression: Expr) -> bool:
    """Whether it may also be worked out ahead of the tests that guard it."""
    for node in walk(expression):
        if can_fail(node) or is_told(node):
            return False
        for part in node.args:
            if (isinstance(node, Read) or not part.type.shape) and may_be_none(part):
                return False
    return True


def may_be_none(node: Expr) -> bool:
    """Whatever its type says, since a test for `none` takes the `?` away."""
    match node:
        case Get():
            return node.local.type.shape == "?"
        case Read():
            return node.variable.type.shape == "?"
        case Const():
            return node.value is None
        case Call():
            return node.target.gives_none
        case Apply(op=Op.IF | Op.OTHERWISE):
            return any(map(may_be_none, node.args[1:]))
        case Apply(op=Op.AT_ONCE):
            return may_be_none(node.args[0].args[0])
        case Apply(subject=s.Table() as table):
            return table.type.shape == "?"
        case Apply(subject=Lookup() as lookup):
            return lookup.default is None
    return isinstance(node, Apply | Loop) and node.op.row.result is Sort.MAYBE


def is_wait(step: Statement) -> bool:
    return isinstance(step, Ask) or (isinstance(step, Run) and step.target.waits)


def may_roll(function: Function) -> bool:
    found = {function}
    for one in (pending := [function]):
        for step in statements(one.body):
            if does(step, Op.ROLL) or does(step, Op.ROLL_ON):
                return True
            if isinstance(step, Run) and step.target not in found:
                found.add(step.target)
                pending.append(step.target)
    return False
