"""A victory line as a number from 0 to `WHOLE`, which rises as the line comes nearer to holding."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce

from scn_runtime.survey import WHOLE

from ...analysis.origins import Origins
from ...program import nodes as n
from ...program import symbols as s
from ...program.nodes import Binder, Const, Expr, Local
from ...program.operations import Aggregate, Operator
from ...program.types import FRACTION, INT

_DEEPEST = 4  # calls that are looked into
_MOST_NODES = 200  # of one victory line, beyond which a part only holds or does not
_LEAN, _LEAP = 350, 300  # of a comparison: how far it rises on each side of the line, and at the line
_ORDERS = {
    Operator.GREATER: (0, 0),
    Operator.AT_LEAST: (0, 1),
    Operator.LESS: (1, 0),
    Operator.AT_MOST: (1, 1),
}


def whole_op(word: Operator, *parts: Expr | int) -> Expr:
    return n.op(word, INT, *(n.number(one) if isinstance(one, int) else one for one in parts))


def added(parts: Iterable[Expr]) -> Expr:
    return reduce(lambda a, b: whole_op(Operator.ADD, a, b), list(parts) or [n.number(0)])


def rounded(number: Expr, times: int = 1) -> Expr:
    number = number if number.type == FRACTION else number._replace(type=INT)
    scaled = n.op(Operator.MULTIPLY, number.type, number, n.number(times)) if times > 1 else number
    return scaled if number.type == INT else whole_op(Operator.ROUND_DOWN, scaled)


def _with(value: Expr, use: Callable[[Expr], Expr]) -> Expr:
    """So that the value is worked out once."""
    one = Local("amount", INT)
    return n.over(
        Aggregate.SUM, INT, Binder(one, n.op(Operator.SET, INT.many, value), n.TRUE), use(n.get(one))
    )


def _guards(node: Expr) -> bool:
    """Whether what follows it may rely on it, as on a test for `none`."""
    return any(part == n.NOTHING for part in n.walk(node))


class _Closeness:
    def __init__(self, origins: Origins) -> None:
        self._origins, self._nodes = origins, 0

    def of(self, node: Expr, holds: bool = True, depth: int = 0) -> Expr:
        self._nodes += 1
        if self._nodes < _MOST_NODES and (found := self._graded(node, holds, depth)):
            return found
        return whole_op(Operator.IF, node, *(WHOLE, 0)[:: 1 if holds else -1])

    def _graded(self, node: Expr, holds: bool, depth: int) -> Expr | None:
        if depth < _DEEPEST and (inner := self._origins.opened(node)):
            return self.of(inner, holds, depth + 1)
        if isinstance(node, n.Over) and node.word is Aggregate.ANY:
            # Which members count is for its `where` to say, so only `all` has a share that is done.
            return None if holds else self._share(node)
        if not isinstance(node, n.Op):
            return None
        if node.word in (Operator.NOT, Operator.REVEAL):
            return self.of(node.args[0], holds == (node.word is Operator.REVEAL), depth)
        if node.word in (Operator.AND, Operator.OR) and not any(map(_guards, node.args[:-1])):
            parts = [self.of(part, holds, depth) for part in node.args]
            if holds != (node.word is Operator.AND):
                return whole_op(Operator.MAX, *parts)
            return reduce(self._both, parts)
        if node.word in _ORDERS and all(part.type in (INT, FRACTION) for part in node.args):
            return self._margin(node, holds)
        return None

    def _both(self, first: Expr, second: Expr) -> Expr:
        """Mostly their product. The rest is their mean, so that each counts while the other is far off."""

        def blended(a: Expr, b: Expr) -> Expr:
            product = whole_op(Operator.DIVIDE_DOWN, whole_op(Operator.MULTIPLY, a, b), WHOLE // 4)
            return whole_op(Operator.DIVIDE_DOWN, added([product, a, b]), 6)

        return _with(first, lambda a: _with(second, lambda b: blended(a, b)))

    def _share(self, node: n.Over) -> Expr:
        binder = Binder(node.local, *node.args[:2])
        size = whole_op(Operator.MAX, n.over(Aggregate.COUNT, INT, binder._replace(condition=n.TRUE)), 1)
        failing = whole_op(Operator.MULTIPLY, n.over(Aggregate.COUNT, INT, binder), WHOLE)
        return whole_op(Operator.SUBTRACT, WHOLE, whole_op(Operator.DIVIDE_DOWN, failing, size))

    def _margin(self, node: n.Op, holds: bool) -> Expr:
        """Steepest at the line."""
        larger, may_tie = _ORDERS[node.word]
        lead = whole_op(Operator.SUBTRACT, rounded(node.args[larger]), rounded(node.args[1 - larger]))
        slack = whole_op(Operator.ADD, whole_op(Operator.MULTIPLY, lead, 2), 1 if may_tie else -1)
        targets = (part.value for part in node.args if isinstance(part, Const) and part.type == INT)
        target = max(2, max(map(abs, targets), default=4))

        def graded(one: Expr) -> Expr:
            spread = whole_op(Operator.ADD, whole_op(Operator.ABS, one), target)
            lean = whole_op(Operator.DIVIDE_DOWN, whole_op(Operator.MULTIPLY, one, _LEAN), spread)
            return added(
                [
                    lean,
                    whole_op(Operator.IF, n.test(Operator.GREATER, one, n.number(0)), _LEAN + _LEAP, _LEAN),
                ]
            )

        return _with(slack if holds else whole_op(Operator.NEGATE, slack), graded)


def margin(origins: Origins, lines: Iterable[s.VictoryLine], side: Local) -> Expr:
    """Its lines to win by, less those to lose by."""
    parts = []
    for line in lines:
        binders, sides, condition = line.each[:3] if line.each else ((), line.side, line.condition)
        if sides is None or condition == n.TRUE or not (isinstance(sides, Const) or line.each):
            continue
        if isinstance(sides, Const) and sides.type.is_many:
            sides = Const(sides.type, sides.value[:1])  # allies share it
        near = _Closeness(origins).of(condition)
        signed = near if line.verdict == "wins" else whole_op(Operator.NEGATE, near)
        part = whole_op(
            Operator.IF, n.test(Operator.IN, n.get(side), origins.program.as_sides(sides)), signed, 0
        )
        for binder in reversed(binders):
            part = n.over(Aggregate.SUM, INT, binder, part)
        parts.append(part)
    return added(parts)
