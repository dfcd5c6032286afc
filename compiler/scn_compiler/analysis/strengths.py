"""What a piece fights with: the numbers of its own that rules carry to a table or to the dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Expr, Local
from ..program.operations import Aggregate, Operator, Request
from ..program.pools import pool_of
from ..program.types import FRACTION, INT
from .origins import Origins

_DEEPEST = 12  # names that stand for other names
_OVER, _UNDER = (Operator.AT_LEAST, Operator.GREATER), (Operator.AT_MOST, Operator.LESS)


class Factor(NamedTuple):
    """A field or a value of one piece, or a field of its type."""

    kind: s.Kind
    path: tuple[s.Variable | s.Value, ...]  # from the piece outwards
    sign: int = 1

    def of(self, piece: Expr) -> Expr:
        for one in self.path:
            assert one.type is not None and one.span is not None
            is_field = isinstance(one, s.Variable)
            piece = n.Read(one.type, (piece,), one) if is_field else n.Call(one.type, (piece,), one, one.span)  # type: ignore[arg-type]
        return piece


class Strength(NamedTuple):
    attack: Factor | None = None
    defense: Factor | None = None
    dice: Factor | None = None  # which multiply both
    second: Factor | None = None  # an attack on another sort of target


class Fighting(NamedTuple):
    strengths: dict[s.Kind, Strength]  # of the kinds that fight
    battle: tuple[Expr, ...] = ()  # where a table compares them: attack, defense, shift and modifier


def _factor(node: Expr, kinds: set[s.Kind]) -> Factor | None:
    path: tuple[s.Variable | s.Value, ...] = ()
    while isinstance(node, n.Read | n.Call) and len(node.args) == 1 and len(path) < 2:
        one, node = node.variable if isinstance(node, n.Read) else node.target, node.args[0]
        path = (one, *path)
        if one.span and node.type.kind in kinds and not node.type.is_many:
            assert node.type.kind is not None
            return Factor(node.type.kind, path)
        if not isinstance(node, n.Read) or node.type.shape or not node.variable.is_constant:
            break
    return None


def _is_uniform(factor: Factor) -> bool:
    last = factor.path[-1]
    return isinstance(last, s.Variable) and last.is_constant and len(set(last.initial or ())) == 1


def _is_full(strength: Strength) -> bool:
    """A roll that takes just one number may be a test of morale."""
    return bool(strength.dice or strength.defense)


def _tells_apart(strength: Strength) -> bool:
    """A value may well be a constant that some rule can modify."""
    last = strength.attack and strength.attack.path[-1]
    parts = n.expressions(last.body) if isinstance(last, s.Value) else ()
    return any(not isinstance(part, n.Const) for part in parts) or isinstance(last, s.Variable)


def _rests_on(factor: Factor, other: Factor) -> bool:
    last = factor.path[-1]
    parts = n.expressions(last.body) if isinstance(last, s.Value) else ()
    found = (_factor(node, {factor.kind}) for node in parts)
    return factor.path == other.path or any(one and one.path == other.path for one in found)


class _Reader:
    def __init__(self, origins: Origins, kinds: set[s.Kind]) -> None:
        self._origins, self._kinds = origins, kinds
        self.asks = [step for step in origins.steps if isinstance(step, n.Ask)]
        self._rolled = {step.result for step in self.asks if step.word in (Request.ROLL, Request.ROLL_POOL)}

    def factors(self, roots: Iterable[Expr]) -> list[Factor]:
        """The nearest first, and then those that are the same for all."""
        pending, met, found = [(root, 1) for root in roots], set[object](), list[Factor]()
        for node, sign in pending:
            if node.type.one not in (INT, FRACTION):
                continue
            if factor := _factor(node, self._kinds):
                found.append(factor._replace(sign=sign))
            elif isinstance(node, n.Get) and node.local not in met:
                met.add(node.local)
                pending += ((one, sign) for one in self._origins.given.get(node.local, ()))
            elif isinstance(node, n.Call) and node.target not in met:
                met.add(node.target)
                pending += ((one, sign) for one in (*self._origins.results(node), *node.args))
            elif isinstance(node, n.Op) and node.word is Operator.SUBTRACT:
                pending += zip(node.args, (sign, -sign), strict=True)
            else:
                pending += ((one, sign) for one in (node.args[2:] if isinstance(node, n.Over) else node.args))
        return sorted(found, key=_is_uniform)

    def is_rolled(self, node: Expr, depth: int = 0) -> bool:
        if isinstance(node, n.Get):
            given = self._origins.given.get(node.local, ()) if depth < _DEEPEST // 2 else ()
            return node.local in self._rolled or any(self.is_rolled(one, depth + 1) for one in given[:2])
        is_sum = isinstance(node, n.Op) and node.word in (Operator.ADD, Operator.SUBTRACT)
        return is_sum and self.is_rolled(node.args[0], depth)

    def _readings(self) -> list[tuple[tuple[Expr, ...], Expr, Expr]]:
        """What picks the column, the shift and the modifier, wherever a table with dice is read."""
        rolls = (one.args for one in self.asks if one.word is Request.ROLL_ON)
        found = [(column.args, shift, modifier) for column, shift, modifier in rolls]
        for node in (node for step in self._origins.steps for part in step.args for node in n.walk(part)):
            if isinstance(node, n.Op) and node.word is Operator.CELL and self.is_rolled(node.args[0]):
                found.append((node.args[1].args, node.args[2], n.number(0)))
        return sorted((one for one in found if one[0]), key=lambda one: -len(one[0]))

    def on_tables(self) -> Iterator[Fighting]:
        for (attack, *rest), shift, modifier in self._readings():
            attacking, defending = self.factors([attack]), self.factors(rest)
            found = {}
            for one in reversed(attacking):
                # What is made of the attack, such as supporting fire, is not a piece's own defense.
                own = [other for other in defending if other.kind is one.kind]
                own.sort(key=lambda other, one=one: _rests_on(other, one))  # type: ignore[misc]
                found[one.kind] = Strength(one, next(iter(own), None))
            yield Fighting(found, (attack, *rest, shift, modifier) if rest else ())

    def in_pools(self) -> Iterator[Fighting]:
        loops = (step for step in self._origins.steps if isinstance(step, n.For) and pool_of(step))
        pools = [(loop.blocks[0][1].args[0].args[1:], loop.args[0].args[1:]) for loop in loops]
        pools += [((), step.args[:1]) for step in self.asks if step.result in self._rolled]
        for faces, dice in pools:
            edges, counts = self.factors(faces), self.factors(dice)
            if edges:
                fields = [one for one in counts if isinstance(one.path[-1], s.Variable)]
                yield self._fighting(edges[:1], [one for one in edges if one.path != edges[0].path], fields)
            elif counts:
                yield self._fighting(counts, [])

    def in_sums(self) -> Iterator[Fighting]:
        """Where a roll and its modifiers are compared with something, or looked up."""
        for node in (node for step in self._origins.steps for part in step.args for node in n.walk(part)):
            is_compared = isinstance(node, n.Op) and node.word in (*_OVER, *_UNDER)
            is_looked_up = isinstance(node, n.Call) and node.target.table and node.args
            if not ((is_compared or is_looked_up) and self.is_rolled(node.args[0])):
                continue
            added, against = self.factors(node.args[:1]), self.factors(node.args[1:] if is_compared else ())
            attacking = [one for one in added if one.sign > 0]
            defending = [*against, *(one for one in added if one.sign < 0)]
            if isinstance(node, n.Op) and node.word in _UNDER and not attacking:
                attacking, defending = against[:1], against[1:]
            if attacking:
                yield self._fighting(attacking, defending)

    def _fighting(
        self, attacks: list[Factor], defenses: list[Factor], dice: Iterable[Factor] = ()
    ) -> Fighting:
        kind = attacks[0].kind
        defense, count = (next((one for one in some if one.kind is kind), None) for some in (defenses, dice))
        second = next((one for one in attacks[1:] if one.kind is kind), None)
        return Fighting({kind: Strength(attacks[0], defense, count, second)})


def fighting(origins: Origins, kinds: set[s.Kind]) -> Fighting:
    """By the first table or roll that takes any number of theirs. With none, all count alike."""
    reader = _Reader(origins, kinds)

    def ways() -> Iterator[Fighting]:
        yield from reader.on_tables()
        found = [*reader.in_pools(), *reader.in_sums()]
        yield from sorted(found, key=lambda one: not any(map(_is_full, one.strengths.values())))

    telling = (one for one in ways() if any(map(_tells_apart, one.strengths.values())))
    return next(telling, Fighting(dict.fromkeys(kinds, Strength())))


def wounds(origins: Origins, kind: s.Kind) -> list[s.Variable]:
    """The fields that start empty and last, that players are told of, and that come of a roll."""
    rolling = [one.body for one in origins.holders if any(map(_rolls, n.statements(one.body)))]
    written, met = set[s.Variable](), set[s.Procedure]()
    for step in (step for body in rolling for step in n.statements(body)):
        if isinstance(step, n.Write):
            written.add(step.variable)
        elif isinstance(step, n.Run) and isinstance(step.target, s.Procedure) and step.target not in met:
            met.add(step.target)
            rolling.append(step.target.body)
    # What an action sets on the piece that takes it only marks that it has acted.
    for action in (one for one in origins.program.actions if one.parameters):
        writes = (step for step in n.statements(action.body) if isinstance(step, n.Write))
        written -= {step.variable for step in writes if step.args[0] == n.get(action.parameters[0])}
    return [
        one
        for one in kind.fields.values()
        if one in written and one.index == (kind,) and not (one.quiet or one.reset_at or one.computed)
        if (one.type.is_many or one.type.base in ("bool", "int")) and one.type.shape != "?"
        if not any(one.initial or ())
    ]


def _rolls(step: n.Statement) -> bool:
    return isinstance(step, n.Ask) and step.word in (Request.ROLL, Request.ROLL_ON, Request.ROLL_POOL)


def battle_terms(
    origins: Origins, battle: tuple[Expr, ...], piece: Local, where: Expr, target: Local
) -> list[Expr] | None:
    """The attack, defense, shift and modifier of one piece against a sector. `where` is its position."""
    kind = piece.type.kind
    assert kind is not None

    def resolved(node: Expr, depth: int = 0) -> Expr | None:
        names = {}
        for local in n.free_locals(node):
            if local.type.kind not in (kind, target.type.kind):
                ways = (resolved(one, depth + 1) for one in origins.given.get(local, ()) if depth < _DEEPEST)
                # A roll at fixed odds, such as an air strike, may share the procedure.
                names[local] = max(filter(None, ways), key=lambda one: bool(n.free_locals(one)), default=None)
        found = {local: value for local, value in names.items() if value}
        return n.substitute(node, found) if len(found) == len(names) else None

    terms = [one for part in battle if (one := resolved(part))]
    if len(terms) != 4:
        return None
    other, attackers = Local("defender", piece.type), n.free_locals(terms[0])
    is_there = n.test(Operator.EQUAL, n.substitute(where, {piece: n.get(other)}), n.get(target))
    there = n.Binder(other, kind.in_play, is_there)

    def value(local: Local) -> Expr:
        if local.type.kind is kind and local not in attackers:
            first = n.op(
                Operator.OTHERWISE, piece.type, n.over(Aggregate.FIRST, piece.type.maybe, there), n.get(piece)
            )
            return n.members_of(there) if local.type.is_many else first
        one = n.get(piece if local.type.kind is kind else target)
        return n.op(Operator.SET, one.type.many, one) if local.type.is_many else one

    return [n.substitute(term, {local: value(local) for local in n.free_locals(term)}) for term in terms]
