"""What the state of one whole scenario could be: its variables, tables, points and attributes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Any

from scn_runtime.tables import band_of

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const, Expr, Op
from ..program.operations import Operator
from ..program.types import INT, Type
from ..program.whole import Program
from . import abstract_values as av
from .abstract_expressions import Known
from .abstract_store import Cells
from .abstract_values import NEVER, AbstractValue, between, join, join_all, one_of
from .open_world import OpenWorld

_STEPPING = ("neighbors", "reachable", "cheapest_path")


class ClosedState(OpenWorld):
    """Options may have any value, unless they are `as_written` or given in `options`.

    `steps` gives the sectors to which a piece can walk from others. Without it, a piece can walk anywhere.
    """

    def __init__(
        self,
        program: Program,
        excused: frozenset[int],
        as_written: bool,
        steps: Callable[[int], int] | None,
        options: Mapping[s.Variable, Any] | None,
    ) -> None:
        super().__init__(program, excused)
        self.as_written, self.steps, self.options = as_written, steps, options or {}
        self.turns = between(1, inf)
        self.last_turn = between(inf, inf)
        self.rolls: dict[s.Table, dict[int, AbstractValue]] = defaultdict(dict)  # at each place that reads it
        self.modified: set[s.Table] = set()  # by something that another scenario could change
        self.included: dict[int, set[int]] = defaultdict(set)
        self.searches: dict[int, Op] = {}  # of the map
        self.indexes_read: dict[int, int] = defaultdict(int)  # by each read
        self._applications = list(self.program.applications)
        self._numbers_of: dict[s.Attribute, list[int]] = defaultdict(list)
        self._fixed: dict[s.Variable, Cells | None] = {}
        for number, application in enumerate(self._applications):
            self._numbers_of[application.attribute].append(number)

    def kind_mask(self, kind: s.Kind) -> int:
        return (1 << len(kind.instances)) - 1

    def constant(self, node: Const) -> AbstractValue:
        return av.only(node.type, node.value)

    def cells(self, variable: s.Variable) -> Cells:
        if variable not in self._fixed:
            self._fixed[variable] = self._fixed_cells(variable)
        subject = "turns" if variable is self.program.current_turn else variable
        return self._fixed[variable] or self.store.cells(subject)

    def _fixed_cells(self, variable: s.Variable) -> Cells | None:
        """None for one that is kept in the store."""
        if variable is self.program.current_turn:
            return None
        if variable in self.options:
            return Cells({-1: one_of(variable.type, [self.options[variable]])})
        if variable.role == "option" and not self.as_written:
            return Cells({-1: between(*variable.bounds) if variable.bounds else self.anything(variable.type)})
        if variable.initial is None or variable.joins:
            return super().cells(variable)
        return None

    def read(self, node: n.Read, known: Known) -> AbstractValue:
        index = self.value(node.args[0], known).mask if node.args else -1
        self.indexes_read[id(node)] |= index
        if self.steps and node.variable.joins in ("links", "one_way"):
            return AbstractValue(self.steps(index))
        if node.variable is self.program.active_seat:  # it is kept as a number, and read as a seat
            return self.anything(node.type)
        return self.cells(node.variable).at(index)

    def when_tested(self, line: s.VictoryLine) -> Known:
        is_last = line.timing == "at end" and self.program.turns
        return {self.shape(self.now): self.last_turn} if is_last else {}

    def of_the_game(self, node: Op, known: Known) -> AbstractValue:
        word, args = node.word, node.args
        if word == Operator.POINTS:
            return self.points(self.value(args[0], known).mask)
        if word == Operator.IN_FORCE:
            yes, no = self.in_force(node.detail[0], {})
            return AbstractValue((yes is not None) * 2 + (no is not None))
        if word == Operator.HAS:
            which = self.value(args[1], known).mask if args[1:] else self._family(node.detail)
            bearers = self.value(args[0], known).mask
            has = any(self.bearers(number, args[0].type) & bearers for number in av.numbers_in(which))
            return av.EITHER if has else av.FALSE
        if word in (Operator.APPLY, Operator.FAMILY):
            return AbstractValue(self._family(node.detail[0] if word == Operator.APPLY else node.detail))
        if word == Operator.CELL:
            self.modified.add(node.detail)
            return self._results(node.detail, self.value(args[0], known).ordered, id(node))
        if word == Operator.MAP:
            self.searches[id(node)] = node
        if word == Operator.MAP and node.detail[0] == "nearest":
            return self.value(args[1], known).member._replace(none=True)
        if word == Operator.MAP and self.steps and node.detail[0] in _STEPPING:
            return AbstractValue(self.steps(self.value(args[0], known).mask))
        return super().of_the_game(node, known)

    def _results(self, table: s.Table, rolls: AbstractValue, site: int) -> AbstractValue:
        self.rolls[table][site] = join(self.rolls[table].get(site, NEVER), rolls)
        if rolls.is_nothing:
            return NEVER
        ends = (int(max(-(2**62), min(end, 2**62))) for end in (rolls.low, rolls.high))
        first, last = (min(max(band_of(table.rows, end), 0), len(table.rows) - 1) for end in ends)
        results = {cell for row in table.cells[first : last + 1] for cell in row}
        return one_of(table.type, results | {edge.result for _, edge in table.edges if not edge.is_error})

    def rolled_on(self, statement: n.Ask, table: s.Table, known: Known) -> AbstractValue:
        assert table.die is not None
        dice = av.product(one_of(INT, [table.dice]), one_of(INT, table.die.faces))
        rolls = av.arithmetic(Operator.ADD, [dice, self.value(statement.args[2], known)])
        if not isinstance(statement.args[2], Const):
            self.modified.add(table)
        return self._results(table, rolls, id(statement))

    def points(self, sides: int) -> AbstractValue:
        numbers = av.numbers_in(sides & self.kind_mask(self.program.side))
        return join_all(self.store.conclude(("points", side), self._points) for side in numbers)

    def _points(self, _: object, side: int) -> AbstractValue:
        earned = [self._score(score, side) for score in self.program.scores]
        return between(sum(min(one.low, 0) for one in earned), sum(max(one.high, 0) for one in earned))

    def _score(self, score: s.Score, side: int) -> AbstractValue:
        binders = score.binders
        given: Known | None = {}
        for binder in binders:
            given = given if given is None else self.passing(binder, given)[0]
            if isinstance(score.side, n.Get) and score.side.local is binder.local:
                given = self.narrowed(score.side, AbstractValue(1 << side), given)
        given = given if given is None else self.split(score.condition, given)[0]
        if given is not None:
            scorer = av.meet(self.value(score.side, given), AbstractValue(1 << side))
            given = self.narrowed(score.side, scorer, given)
        if given is None:
            return NEVER
        found = self.value(score.amount, given)
        for at, binder in enumerate(reversed(binders)):
            count = between(0, inf if binder.source.type.shape == "list" else given[binder.local].size)
            found = av.product(count, found) if at else self.total(score.amount, binder.local, given, count)
        return found

    # Who owns a hook

    def in_force(self, rule: s.Rule, known: Known) -> tuple[Known | None, Known | None]:
        if not rule.on_at_first and self.store.read(rule) is NEVER:
            return None, known
        yes, no = self.split(rule.condition, known)
        return yes, known if rule.switched or not rule.on_at_first else no

    def _family(self, attribute: s.Attribute) -> int:
        return av.mask_of(self._numbers_of[attribute])

    def bearers(self, application: int, type: Type) -> int:
        return self.store.read(("bearers", application, type.base)).mask

    def _attach(self) -> None:
        for kind in self.program.kinds:
            field = kind.fields.get("attributes")
            for holders, attached in list(self.cells(field).groups.items()) if field else ():
                for number in av.numbers_in(attached.mask):
                    self.store.write(("bearers", number, kind), AbstractValue(holders & self.kind_mask(kind)))
        for attribute in self.program.attributes:
            for known in self._owned(attribute) if attribute.includes else ():
                for what, guard, _ in attribute.includes:
                    self._include(attribute, what, guard, known)

    def _include(self, attribute: s.Attribute, what: Expr, guard: Expr, known: Known) -> None:
        assert self.application is not None
        given = self.split(guard, known)[0]
        for number in av.numbers_in(self.value(what, given).mask) if given else ():
            self.included[self.application].add(number)
            self.store.write(("included", self._applications[number].attribute), av.TRUE)
            self.store.write(("bearers", number, attribute.bearer.type.base), known[attribute.bearer])

    def _owned(self, owner: s.Owner) -> Iterator[Known]:
        """What is known for each way in which a hook of this owner may apply."""
        if owner is None:
            yield {}
        elif isinstance(owner, s.Rule):
            if (known := self.in_force(owner, {})[0]) is not None:
                yield known
        elif owner.instances is not None:
            yield {owner.bearer: AbstractValue(av.mask_of(owner.instances))}
        else:
            for number in self._numbers_of[owner]:
                if bearers := self.bearers(number, owner.bearer.type):
                    given = zip(owner.parameters, self._applications[number].arguments, strict=True)
                    self.application = number
                    yield {owner.bearer: AbstractValue(bearers), **{a: one_of(a.type, [v]) for a, v in given}}
                    self.application = None
