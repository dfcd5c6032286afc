"""What bots are told of any game: its forces, its ground, its goals, and how near each side is to winning.

The runtime's `survey` says what each function gives.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from scn_runtime import survey as probes
from scn_runtime.survey import PLACES, RESERVE, UNIT

from ...analysis import mobility, strengths
from ...analysis.origins import Origins
from ...analysis.stakes import Stakes
from ...analysis.strengths import Factor, Strength
from ...ir.module import Entry
from ...program import nodes as n
from ...program import symbols as s
from ...program.nodes import Binder, Const, Expr, Local
from ...program.operations import Aggregate, Operator
from ...program.types import BOOL, INT, LENGTH, Type
from .context import Context
from .margins import added, margin, rounded, whole_op

_ENDLESS_RANGE = 7
_DIGESTS = 1 << 30
_ZERO, _ONE, _NO = n.number(0), n.number(1), n.number(-1)

Answers = dict[int, Expr]  # by the number of the function


def _or(value: Expr, default: int) -> Expr:
    if value.type.shape != "?":
        return value
    type = value.type.one if value.type.one.is_number else INT
    return n.op(Operator.OTHERWISE, type, value._replace(type=type.maybe), n.number(default))


def _if(test: Expr, then: Expr | int, otherwise: Expr | int = 0) -> Expr:
    return whole_op(Operator.IF, test, then, otherwise)


def _times(a: Expr, b: Expr | int) -> Expr:
    return whole_op(Operator.MULTIPLY, a, b)


def _nth(at: Expr, choices: Sequence[Expr], otherwise: Expr) -> Expr:
    for number, choice in reversed(list(enumerate(choices))):
        otherwise = _if(n.test(Operator.EQUAL, at, n.number(number)), choice, otherwise)
    return otherwise


def _as(type: Type, number: Expr) -> Expr:
    return number._replace(type=type)


def _role(kind: s.Kind, role: str, piece: Local) -> Expr:
    _, (it,), value = kind.roles[role]
    return n.substitute(value, {it: n.get(piece)})


def _digest(parts: Sequence[Expr]) -> Expr:
    terms = (_times(part, 1 + 7919 * at * at + 61 * at) for at, part in enumerate(parts))
    return whole_op(Operator.REMAINDER, whole_op(Operator.ABS, added(terms)), _DIGESTS)


def _as_number(field: Expr) -> Expr:
    if field.type == BOOL:
        return _if(field, 1)
    return whole_op(Operator.SIZE, field) if field.type.is_many else rounded(_or(field, -1))


class _Survey:
    def __init__(self, context: Context) -> None:
        self.program = program = context.program
        self.origins = Origins(program, context.hooks)
        self.a, self.b = Local("a", INT), Local("b", INT)
        self.here = Local("here", program.sector.type)
        self.stakes = Stakes(self.origins, self.here)
        self._lattice = next((spec["lattice"] for spec in program.atlas.specs if spec.get("lattice")), 1)

    def _in_units(self, amount: Expr, none: int = 0) -> Expr:
        """A length is counted in steps."""
        found = rounded(_or(amount, none), UNIT)
        return whole_op(Operator.DIVIDE_DOWN, found, self._lattice) if amount.type.one == LENGTH else found

    def _strengths(self, strength: Strength, piece: Expr) -> Answers:
        def amount(factor: Factor | None) -> Expr:
            return whole_op(Operator.MAX, self._in_units(factor.of(piece)), 0) if factor else n.number(UNIT)

        def rolled(factor: Factor | None) -> Expr:
            if strength.dice is None:
                return amount(factor)
            return whole_op(Operator.DIVIDE_DOWN, _times(amount(factor), amount(strength.dice)), UNIT)

        last = strength.dice and strength.dice.path[-1]
        attack = rolled(strength.attack)
        return {
            probes.ATTACK: whole_op(Operator.MAX, attack, rolled(strength.second))
            if strength.second
            else attack,
            probes.DEFENSE: rolled(strength.defense or strength.attack),
            probes.BULK: amount(strength.dice if isinstance(last, s.Variable) and last.mutable else None),
        }

    def _moving(self, piece: Local) -> Answers:
        sector = self.program.sector.type
        ends = Local("start", sector), Local("end", sector)
        moves = mobility.movement(self.origins, piece, ends)
        allowances = [self._in_units(one) for one in moves.allowances] or [n.number(UNIT)]
        pace = whole_op(Operator.MAX, *allowances) if len(allowances) > 1 else allowances[0]
        cost = self._in_units(moves.cost, -self._lattice) if moves.cost else n.number(UNIT)
        cost = _if(moves.barred, -1, _if(moves.stops, whole_op(Operator.MAX, pace, cost), cost))
        packed = (
            whole_op(word, n.get(self.b), PLACES) for word in (Operator.DIVIDE_DOWN, Operator.REMAINDER)
        )
        return {probes.PACE: pace, probes.STEP: n.substitute(cost, dict(zip(ends, packed, strict=True)))}

    def _where(self, kind: s.Kind, piece: Local) -> Expr:
        where = _role(kind, "position", piece)
        if "secret_position" in kind.roles:
            secret = _role(kind, "secret_position", piece)
            where = n.op(Operator.OTHERWISE, secret.type, where, secret)
        return where

    def pieces(
        self, kind: s.Kind, strength: Strength, battle: tuple[Expr, ...], piece: Local, is_alone: bool
    ) -> Answers:
        origins, it = self.origins, n.get(piece)
        at = whole_op(Operator.ADD, _as(INT, _or(self._where(kind, piece), -1)), 1)
        at = _if(_role(kind, "hidden", piece), 0, at) if "hidden" in kind.roles else at
        fields = [one for one in kind.fields.values() if one.mutable and one.index == (kind,) and one.span]
        marks = [_as_number(n.read(one, it)) for one in fields if one.type in (BOOL, INT)]
        wounds = [_as_number(n.read(one, it)) for one in strengths.wounds(origins, kind)]
        found = self._strengths(strength, it) | self._moving(piece)
        found[probes.STATE] = added(
            [at, _times(_digest([*marks, *(one for one in wounds if one not in marks)]), PLACES)]
        )
        found[probes.SIDE] = _as(INT, _or(_role(kind, "side", piece), -1))
        found[probes.COUNT] = _ONE
        found[probes.WOUNDS] = added(whole_op(Operator.MIN, one, 2) for one in wounds)
        found[probes.VITAL] = added(_if(one, 1 << at) for at, one in enumerate(self.stakes.vital(piece)))
        if reach := mobility.fire_range(origins, piece):
            found[probes.RANGE] = self._in_units(reach, _ENDLESS_RANGE)
        if is_supplied := mobility.supply_test(origins, piece):
            found[probes.SUPPLIED] = _if(is_supplied, 1)
        where, target = _role(kind, "position", piece), Local("target", piece.type)
        if is_alone and (has_shot := mobility.shot_test(origins, piece, target)):
            both = (n.substitute(where, {piece: n.get(one)}) for one in (piece, target))
            has_shot = n.all_of([*(n.test(Operator.NOT_EQUAL, one, n.NOTHING) for one in both), has_shot])
            found[probes.SHOT] = _if(n.substitute(has_shot, {target: n.get(self.b)}), 1)
        if battle and (terms := strengths.battle_terms(origins, battle, piece, where, self.here)):
            part = whole_op(Operator.DIVIDE_DOWN, n.get(self.b), PLACES)
            terms = [
                n.substitute(one, {self.here: whole_op(Operator.REMAINDER, n.get(self.b), PLACES)})
                for one in terms
            ]
            found[probes.BATTLE] = _nth(part, [self._in_units(one) for one in terms], _ZERO)
        return found

    def troops(self, group: Expr, side: Expr, at: Expr, strength: Strength) -> Answers:
        assert group.type.kind is not None
        troop = Local("troop", group.type.kind.type)
        kinds = Binder(troop, n.op(Operator.KINDS, troop.type.many, group), n.TRUE)

        def total(each: Expr) -> Expr:
            return n.over(
                Aggregate.SUM, INT, kinds, _times(whole_op(Operator.COUNT_OF, group, n.get(troop)), each)
            )

        found = {probe: total(each) for probe, each in self._strengths(strength, n.get(troop)).items()}
        first = {troop: Const(troop.type, 0)}  # it stands for all in marching
        found |= {probe: n.substitute(one, first) for probe, one in self._moving(troop).items()}
        number = _as(INT, n.get(troop))
        digest = _digest([total(added([_times(number, added([_times(number, 1009), n.number(97)])), _ONE]))])
        state = added([at, _ONE, _times(digest, PLACES)])
        found[probes.STATE] = _if(n.test(Operator.FILLED, group), state)
        return found | {probes.SIDE: side, probes.COUNT: whole_op(Operator.HEADCOUNT, group)}

    def forces(self) -> list[tuple[s.Kind | None, int, Callable[[Expr], Answers]]]:
        """Runs of rows: the kind of piece, how many, and the answers for one of them."""
        program, sides = self.program, len(self.program.side.instances)
        kinds = [one for one in program.kinds if {"position", "side"} <= one.roles.keys() and one.instances]
        kinds = [
            kind
            for kind in kinds
            if not isinstance(place := kind.roles["position"].value, n.Read) or place.variable.mutable
        ]
        groups = [one for one in program.variables if one.type.is_group and one.mutable and not one.reset_at]
        groups = [one for one in groups if one.type.kind and one.type.kind.instances]
        armies = [
            one for one in groups if len(one.index) == 2 and set(one.index) == {program.sector, program.side}
        ]
        army, troop = (armies[0], armies[0].type.kind) if armies else (None, None)
        if not (kinds or troop):
            return []
        found, battle = strengths.fighting(self.origins, {*kinds, *filter(None, [troop])})

        def of_pieces(kind: s.Kind) -> Callable[[Expr], Answers]:
            def answers(row: Expr) -> Answers:
                piece = Local("piece", kind.type)
                said = self.pieces(kind, found[kind], battle, piece, len(found) == 1)
                return {probe: n.substitute(one, {piece: row}) for probe, one in said.items()}

            return answers

        def of_troops(group: s.Variable) -> Callable[[Expr], Answers]:
            def answers(row: Expr) -> Answers:
                side = whole_op(Operator.REMAINDER, row, sides)
                at = whole_op(Operator.DIVIDE_DOWN, row, sides) if group is army else n.number(RESERVE)
                index = (_as(kind.type, side if kind is program.side else at) for kind in group.index)
                assert troop is not None
                return self.troops(n.read(group, *index), side, at, found[troop])

            return answers

        runs: list[tuple[s.Kind | None, int, Callable[[Expr], Answers]]] = [
            (kind, len(kind.instances), of_pieces(kind)) for kind in kinds if kind in found
        ]
        if army and troop in found:
            reserves = [one for one in groups if one.type == army.type and one.index == (program.side,)]
            runs += [(None, one.size, of_troops(one)) for one in (army, *reserves[:1])]
        return runs

    def of_rows(self) -> Answers:
        usual: Answers = dict.fromkeys(range(probes.STATE, probes.BATTLE + 1), _ZERO)
        usual[probes.SUPPLIED], usual[probes.SHOT] = _ONE, _NO
        runs, first, firsts = [], 0, {}
        row = n.get(self.a)
        for kind, count, answers in self.forces():
            runs.append(
                (first + count, usual | answers(whole_op(Operator.SUBTRACT, row, first) if first else row))
            )
            firsts[kind], first = n.number(first), first + count
        if not runs or first >= PLACES:
            return {}
        found = runs[-1][1]
        for end, run in reversed(runs[:-1]):
            found = {at: _if(n.test(Operator.LESS, row, n.number(end)), run[at], found[at]) for at in found}
        first_rows = [firsts.get(kind, _NO) for kind in self.program.kinds]
        last = max((at for at, one in enumerate(first_rows) if one != _NO), default=-1)
        return found | {
            probes.ROWS: n.number(first),
            probes.FIRST_ROW: _nth(n.get(self.a), first_rows[: last + 1], _NO),
        }

    def of_victory(self, context: Context) -> Answers:
        stakes, side, a = self.stakes, Local("side", self.program.side.type), n.get(self.a)
        terms = [
            added(whole_op(Operator.ABS, self._in_units(one)) for one in term) for term in stakes.terms()
        ]
        holder = stakes.holder()
        final, sudden = (
            margin(self.origins, [one for one in stakes.lines if (one.timing == "at end") == is_final], side)
            for is_final in (True, False)
        )
        points = n.Op(self.program.points_type, (n.get(side),), Operator.POINTS, context.span)
        found = {
            probes.STAKE: _nth(a, terms, _NO),
            probes.HOLDER: n.substitute(_as(INT, _or(holder, -1)), {self.here: a})
            if holder
            else n.number(-2),
            probes.ALARM: _if(n.any_of(stakes.alarms(side)), 1),
            probes.MARGIN: _nth(n.get(self.b), [final], sudden),
            probes.POINTS: self._in_units(points) if stakes.points_count else _ZERO,
        }
        return {probe: n.substitute(one, {side: a}) for probe, one in found.items()}


def weave_survey(context: Context) -> None:
    if context.program.turn is None or len(context.program.sector.instances) < 2:
        return
    survey = _Survey(context)
    if not (answers := survey.of_rows()):
        return
    for probe, answer in sorted((answers | survey.of_victory(context)).items()):
        answer = n.substitute(answer, {survey.here: n.get(survey.b)})
        function = context.formula(f"survey {probe}", context.span, (survey.a, survey.b), answer)
        # It is asked of every row after every change, so a cache would only cost.
        function.is_plain = probe == probes.STATE
        context.module.entries[Entry.FEATURES, probe] = function
