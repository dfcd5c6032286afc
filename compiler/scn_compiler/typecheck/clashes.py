"""Orders of a simultaneous phase that two sides can give, and that set one value differently with `=`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from enum import IntEnum
from itertools import combinations_with_replacement
from typing import NamedTuple

from ..diagnostics import Note
from ..program import nodes as n
from ..program import symbols as s
from ..program.operations import Command, Operator
from .world import World

_ACTOR = "actor"
Origins = frozenset[Hashable]  # _ACTOR, and each name that is picked or rolled
_NONE: Origins = frozenset()


class _Reach(IntEnum):
    """Who can come to a statement."""

    ALL = 0
    ALL_OR_NONE = 1  # by a test that is the same for every actor
    SOME = 2
    ONE = 3


class _Way(NamedTuple):
    names: dict[n.Local, Origins]
    reach: _Reach = _Reach.ALL
    own: Origins = _NONE  # names that have passed a test of who acts, and so may be nobody else's


class _Assignment(NamedTuple):
    step: n.Write
    action: s.Action
    reach: _Reach
    varies: bool  # between two who make it


class _Orders:
    def __init__(self, world: World) -> None:
        self._program = program = world.program
        self._actor = (program.active, program.active_seat)
        self._differing = program.active_seat if program.seats else program.active
        self._reads: dict[s.Routine, set[s.Variable]] = {}

    def _hooks(self, routine: s.Routine) -> Iterator[s.Hook]:
        return (one for one in self._program.hooks if one.pattern and one.pattern.target is routine)

    def _read_by(self, *parts: n.Expr) -> set[s.Variable]:
        found: set[s.Variable] = set()
        for node in (node for part in parts for node in n.walk(part)):
            if isinstance(node, n.Read):
                found.add(node.variable)
            elif isinstance(node, n.Call) and isinstance(value := node.target, s.Value):
                if value not in self._reads:
                    self._reads[value] = set()
                    modifiers = (
                        part for one in self._hooks(value) for part in (one.guard, one.value) if part
                    )
                    own = (part for step in n.statements(value.body) for part in step.args)
                    self._reads[value] = self._read_by(*own, *modifiers)
                found |= self._reads[value]
        return found

    def _origins(self, way: _Way, *parts: n.Expr) -> Origins:
        """A name that it has not met may be anything."""
        names = (way.names.get(one, {_ACTOR}) for part in parts for one in n.free_locals(part))
        return frozenset({_ACTOR} if self._read_by(*parts).intersection(self._actor) else ()).union(*names)

    def _names_the_actor(self, test: n.Expr) -> bool:
        is_match = isinstance(test, n.Op) and test.word in (Operator.EQUAL, Operator.NOT_EQUAL, Operator.IN)
        return is_match and any(isinstance(one, n.Read) and one.variable in self._actor for one in test.args)

    def _past(self, way: _Way, *conditions: n.Expr) -> _Way:
        for test in (part for one in conditions for part in n.conjuncts(one)):
            origins = self._origins(way, test)
            if _ACTOR not in origins:
                reach = _Reach.ALL_OR_NONE
            elif origins == {_ACTOR} and any(map(self._names_the_actor, n.walk(test))):
                reach = _Reach.ONE
            else:
                reach, way = _Reach.SOME, way._replace(own=way.own | origins)
            way = way._replace(reach=max(way.reach, reach))
        return way

    def _picking(self, way: _Way, local: n.Local, *among: n.Expr) -> _Way:
        is_own = _ACTOR in self._origins(way, *among)
        way = way._replace(names={**way.names, local: frozenset({local})})
        return way._replace(reach=max(way.reach, _Reach.SOME), own=way.own | {local}) if is_own else way

    def _assigned(self, way: _Way, action: s.Action, step: n.Write) -> Iterator[_Assignment]:
        variable, place, value = step.variable, self._origins(way, *step.args[:-1]), step.args[-1]
        reads = self._read_by(value)
        is_merged = variable.type.shape == "set" or variable in reads
        if variable.role != "internal" and not is_merged and place.isdisjoint({_ACTOR, *way.own}):
            picked = self._origins(way, value) - place - {_ACTOR}
            yield _Assignment(step, action, way.reach, bool(picked) or self._differing in reads)

    def _in_block(
        self, way: _Way, action: s.Action, block: n.Block, running: set[s.Routine]
    ) -> Iterator[_Assignment]:
        for step in block:
            if isinstance(step, n.Write):
                yield from self._assigned(way, action, step)
            elif isinstance(step, n.Assign):
                origins = self._origins(way, *step.args) | way.names.get(step.local, _NONE)
                way = way._replace(names={**way.names, step.local: origins})
            elif isinstance(step, n.Ask):
                way = way._replace(names={**way.names, step.result: frozenset({step.result})})
                if step.result.type.kind and _ACTOR in self._origins(way, *step.args[1:2]):
                    way = way._replace(own=way.own | {step.result})
            elif isinstance(step, n.Run) and isinstance(step.target, s.Routine):
                given = [self._origins(way, one) for one in step.args]
                yield from self._in_routine(way, action, step.target, given, running)
            elif step.blocks:
                inner = self._past(way, *step.args)
                if isinstance(step, n.For):
                    inner = inner._replace(names={**way.names, step.local: self._origins(way, *step.args)})
                for one in step.blocks:
                    yield from self._in_block(inner, action, one, running)
                leaving = (Command.RETURN, Command.BREAK, Command.FAIL)
                if any(isinstance(one, n.Do) and one.word in leaving for one in n.statements([step])):
                    way = inner

    def _in_routine(
        self, way: _Way, action: s.Action, routine: s.Routine, given: list[Origins], running: set[s.Routine]
    ) -> Iterator[_Assignment]:
        if routine in running:
            return
        running = {routine, *running}
        names = dict(zip(routine.parameters, given, strict=False))
        yield from self._in_block(way._replace(names=names), action, routine.body, running)
        for hook in self._hooks(routine):
            assert hook.pattern is not None
            names = {one: its for one, its in zip(hook.pattern.arguments, given, strict=False) if one}
            yield from self._in_block(
                self._past(way._replace(names=names), hook.guard), action, hook.body, running
            )

    def assignments(self, action: s.Action) -> Iterator[_Assignment]:
        way = _Way({})
        for local, source, condition in action.binders:
            way = self._past(self._picking(way, local, source), condition)
        for one in action.requirements:
            is_once = any(
                v.role == "internal" and v.name == f"{action.name} taken"
                for v in self._read_by(one.condition)
            )
            way = way if is_once else self._past(way, one.condition)
        for hook in self._hooks(action):
            if hook.clause.kind == "forbid":
                way = self._past(way._replace(reach=max(way.reach, _Reach.SOME)), hook.guard)
        given = [way.names.get(one, _NONE) for one in action.parameters]
        return self._in_routine(way, action, action, given, set())


def _news(one: _Assignment) -> set[Hashable]:
    """Its value, if that is a constant and not what the variable starts with."""
    value = one.step.args[-1]
    value = value.args[0] if isinstance(value, n.Op) and value.word is Operator.STORED else value
    return {value.value}.difference(one.step.variable.initial or ()) if isinstance(value, n.Const) else set()


def _clash(one: _Assignment, other: _Assignment) -> bool | None:
    """Whether it is sure that they can clash. None where nothing says that they may."""
    reach, places = max(one.reach, other.reach), zip(one.step.args[:-1], other.step.args[:-1], strict=True)
    if one is other:
        return reach < _Reach.SOME if one.varies and reach < _Reach.ONE else None
    if one.action is other.action or reach > _Reach.ALL:
        return None
    if any(isinstance(a, n.Const) and isinstance(b, n.Const) and a.value != b.value for a, b in places):
        return None
    return True if len(_news(one) | _news(other)) > 1 else None


def check(world: World, phase: s.Phase, actors: n.Expr) -> None:
    if isinstance(actors, n.Const) and len(actors.value) < 2:
        return
    orders, found = _Orders(world), dict[s.Variable, list[_Assignment]]()
    for action in (one for one in world.program.actions if phase in one.phases):
        for one in orders.assignments(action):
            found.setdefault(one.step.variable, []).append(one)
    for variable, assignments in found.items():
        pairs = combinations_with_replacement(assignments, 2)
        clashing = [(is_sure, a, b) for a, b in pairs if (is_sure := _clash(a, b)) is not None]
        if not clashing:
            continue
        is_sure, one, other = max(clashing, key=lambda clash: clash[0])
        message = (
            f"Two sides {'can' if is_sure else 'may be able to'} set `{variable.name}` to different values "
            f"in {phase.name}, where neither comes first."
        )
        help = (
            f"Keep a value for each side, in a `var` with `[side]`, and settle them `on end of {phase.name}`."
        )
        notes = () if one is other else (Note(other.step.span, "Another order sets it here."),)
        if is_sure:
            world.report.error("orders-clash", one.step.span, message, help, notes)
        else:
            world.report.warning("orders-may-clash", one.step.span, message, help, notes)
