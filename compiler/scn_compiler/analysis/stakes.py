"""What the lines of victory and of points name: sectors, their holders, and pieces that must not be lost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Binder, Const, Expr, Local
from ..program.operations import Aggregate, Operator
from ..program.types import FRACTION, INT
from .origins import Origins, is_search

_ORDERS = (Operator.LESS, Operator.AT_MOST, Operator.GREATER, Operator.AT_LEAST)
_MOST_VITAL = 20
_ZERO, _ONE = n.number(0), n.number(1)


def condition_of(line: s.VictoryLine) -> Expr:
    return line.each.condition if line.each else line.condition


def _binder(node: n.Over) -> Binder:
    return Binder(node.local, *node.args[:2])


def _if(test: Expr, amount: Expr) -> Expr:
    return amount if test == n.TRUE else n.op(Operator.IF, amount.type, test, amount, _ZERO)


class Stakes:
    """Its expressions are said of the sector `here`."""

    def __init__(self, origins: Origins, here: Local) -> None:
        self._origins, self._program, self._here = origins, origins.program, here
        self.lines: list[s.VictoryLine] = []  # those that can decide a game
        is_settled = False
        for line in self._program.victory:
            is_final = line.timing == "at end"
            self.lines += [] if is_final and is_settled else [line]
            is_settled |= is_final and line.condition == n.TRUE and line.verdict != "most points"

    def _parts(self, roots: Iterable[Expr]) -> Iterator[Expr]:
        """A supply line names its sources, which are no goals."""

        def traces(node: Expr) -> bool:
            is_area = isinstance(node, n.Call) and node.type.is_many
            return is_search(node) or (is_area and self._origins.reaches(node, is_search))

        return self._origins.within(roots, traces)

    @cached_property
    def _named(self) -> list[list[Expr]]:
        return [list(self._parts([condition_of(line)])) for line in self.lines]

    @cached_property
    def points_count(self) -> bool:
        parts = (part for some in self._named for part in some)
        is_asked = any(isinstance(part, n.Op) and part.word is Operator.POINTS for part in parts)
        is_compared = any(line.verdict == "most points" for line in self.lines)
        return bool(self._program.scores) and (is_asked or is_compared)

    @cached_property
    def _scored(self) -> list[list[Expr]]:
        scores = self._program.scores if self.points_count else ()
        return [
            list(self._parts([one.condition, one.amount, *(b.condition for b in one.binders)]))
            for one in scores
        ]

    def _amount(self, local: Local, amount: Expr, one: Local) -> Expr:
        is_plain = amount.type in (INT, FRACTION) and self._origins.is_fixed(amount, local)
        return n.substitute(amount, {local: n.get(one)}) if is_plain else _ONE

    def _weight(self, binder: Binder, amount: Expr, one: Local) -> Expr | None:
        """None if it is the same for all."""
        tests, amount = self._origins.fixed_tests(binder, one), self._amount(binder.local, amount, one)
        return _if(n.all_of(tests), amount) if tests or n.free_locals(amount) else None

    def _weights(self, parts: list[Expr]) -> list[Expr]:
        sector, here, found = self._program.sector, self._here, list[Expr | None]()
        for node in parts:
            if isinstance(node, Const) and node.type.kind is sector and node.value not in (None, ()):
                members = node.value if node.type.is_many else (node.value,)
                if len(members) <= max(3, len(sector.instances) // 3):
                    found.append(
                        _if(n.test(Operator.IN, n.get(here), Const(sector.type.many, members)), _ONE)
                    )
            elif isinstance(node, n.Over) and node.local.type == sector.type:
                found.append(self._weight(_binder(node), node.args[2], here))
        return list({n.outline(one): one for one in found if one}.values())

    def _place(self, binder: Binder) -> Expr | None:
        """Whether a member, such as an objective, lies here."""
        kind = binder.local.type.kind
        for field in kind.fields.values() if kind else ():
            if field.type.kind is self._program.sector and field.is_constant and field.index == (kind,):
                word = Operator.IN if field.type.is_many else Operator.EQUAL
                return n.test(word, n.get(self._here), n.read(field, n.get(binder.local)))
        return None

    def _points(self) -> Iterator[Expr]:
        for score, parts in zip(self._program.scores, self._scored, strict=False):
            for binder in score.binders:
                if binder.local.type == self._here.type:
                    yield from filter(None, [self._weight(binder, score.amount, self._here)])
                    break
                if (is_here := self._place(binder)) and self._origins.is_fixed(binder.source):
                    amount = self._amount(binder.local, score.amount, binder.local)
                    yield n.over(Aggregate.SUM, amount.type, binder._replace(condition=is_here), amount)
                    break
            else:
                yield from self._weights(parts)

    def terms(self) -> list[list[Expr]]:
        """Each is some numbers to add up. The terms count alike."""
        ties = [tie.value for line in self.lines for tie in line.ties]
        found = [
            *map(self._weights, self._named),
            list(self._points()),
            self._weights(list(self._parts(ties))),
        ]
        if not any(found) and (goal := self._program.sector.roles.get("goal")):
            found = [[_if(n.substitute(goal.value, {goal.parameters[0]: n.get(self._here)}), _ONE)]]
        return list({tuple(map(n.outline, term)): term for term in found if term}.values())

    def holder(self) -> Expr | None:
        side = self._program.side.type
        parts = (part for some in (*self._named, *self._scored) for part in some if isinstance(part, n.Read))
        fields = [one.variable for one in parts if one.type.one == side and not one.type.is_many]
        fields = [one for one in fields if one.mutable and len(one.index) == 1]
        if self.points_count:
            sources = self._parts(binder.source for score in self._program.scores for binder in score.binders)
            fields += (one.variable for one in sources if isinstance(one, n.Read) and one.type == side.maybe)
        for field in (one for one in fields if one.mutable and len(one.index) == 1):
            kind = field.index[0]
            if kind is self._program.sector:
                return n.read(field, n.get(self._here))
            binder = Binder(Local(kind.name, kind.type), kind.everything, n.TRUE)
            if is_here := self._place(binder):
                holders = n.over(
                    Aggregate.COLLECT,
                    side.many,
                    binder._replace(condition=is_here),
                    n.read(field, n.get(binder.local)),
                )
                return n.op(Operator.FIRST, side.maybe, holders)
        return None

    def vital(self, piece: Local) -> list[Expr]:
        """Tests of a piece, from the lines that end the game early."""
        found = list[Expr]()
        for line, parts in zip(self.lines, self._named, strict=True):
            for node in parts if line.timing != "at end" else ():
                if isinstance(node, n.Over) and node.local.type == piece.type:
                    weight = self._weight(_binder(node), node.args[2], piece)
                    found += [n.test(Operator.GREATER, weight, _ZERO)] if weight else []
        return list({n.outline(one): one for one in found}.values())[:_MOST_VITAL]

    def alarms(self, side: Local) -> Iterator[Expr]:
        """Where a side loses if any of some sectors, which change in play, is left as it is."""
        for line in self.lines:
            if line.verdict != "loses" or line.timing == "at end" or not isinstance(line.side, Const):
                continue
            condition = line.condition
            while inner := self._origins.opened(condition):
                condition = inner
            tests: list[Expr] = [n.test(Operator.IN, n.get(side), self._program.as_sides(line.side))]
            for test in n.conjuncts(condition):
                if (
                    isinstance(test, n.Over)
                    and test.word is Aggregate.ANY
                    and test.local.type == self._here.type
                ):
                    if not self._origins.is_fixed(test.args[0]):
                        yield n.all_of([*tests, n.test(Operator.IN, n.get(self._here), test.args[0])])
                elif not (isinstance(test, n.Op) and test.word in _ORDERS):  # a count will come in time
                    tests.append(test)
