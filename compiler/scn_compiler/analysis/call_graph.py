"""What each rule may call once its hooks are woven in. It may hold too many calls, but never too few."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Expr
from ..program.operations import Command, Operator
from ..program.whole import Program

POINTS = "points"
_VICTORY, _OPENING = "victory", "opening"
_CALLING = frozenset([Operator.HAS, Operator.IN_FORCE, Operator.POINTS])

_FUNCTIONS = 3  # that call each other, for one rule at most. A procedure makes just one


class Size(NamedTuple):
    depth: int  # of the longest chain of calls, in the most functions that it could be lowered to
    calls: int  # the most that one rule makes before it acts, loops aside


class _Waivers(NamedTuple):
    """All that are tested for the hooks of one routine."""

    target: s.Routine | None


class CallGraph:
    """Its nodes are routines, phases, hooks, named rules, attributes (who has one) and the points."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._calls: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._repeats: dict[tuple[Hashable, Hashable], int] = {}  # where a listed call is made many times
        self._acting: set[Hashable] = {*program.procedures, *program.phases}
        self._ways: Counter[s.Attribute] = Counter(one.attribute for one in program.applications)
        self._waivers = [hook for hook in program.hooks if hook.clause.kind == "waive"]
        self._add_attributes()
        self._add_routines()
        self._add_hooks()
        self._add_frame()

    @property
    def ways_of_attaching(self) -> int:
        return self._ways.total()

    def size(self) -> Size | None:
        """None if a rule may lead back to itself."""
        depths: dict[Hashable, int] = {}
        counts: dict[Hashable, int] = {}
        repeating = {node for node, _ in self._repeats}
        begun, pending = set[Hashable](), list(self._calls)
        while pending:
            node = pending.pop()
            if node in depths:
                continue
            calls = self._calls.get(node, ())
            if waiting := [one for one in calls if one not in depths]:
                begun.add(node)
                if not begun.isdisjoint(waiting):
                    return None
                pending += (node, *waiting)
                continue
            own = 1 if type(node) is s.Procedure else _FUNCTIONS
            depths[node] = own + max(map(depths.__getitem__, calls)) if calls else own
            if not calls or node in self._acting or type(node) is s.Event:
                counts[node] = 1
            elif node in repeating:
                counts[node] = 1 + sum([counts[one] * self._repeats.get((node, one), 1) for one in calls])
            else:
                counts[node] = 1 + sum(map(counts.__getitem__, calls))
        return Size(max(depths.values(), default=0), max(counts.values(), default=0))

    def needed_before_play(self) -> set[Hashable]:
        """By the set-up, the assertions, the roles and the like."""
        pending: list[Hashable] = [_OPENING]
        found = set(pending)
        for node in pending:
            pending += (new := [one for one in self._calls.get(node, ()) if one not in found])
            found.update(new)
        return found

    def _call(self, node: Hashable, callee: Hashable, times: int = 1) -> None:
        self._calls[node].append(callee)
        if times > 1:
            self._repeats[node, callee] = max(times, self._repeats.get((node, callee), 1))

    def _add(self, node: Hashable, expressions: Iterable[Expr | None], block: Block = ()) -> None:
        calls = self._calls[node]
        if expressions:
            calls += _callees(n.parts_of([one for one in expressions if one]))
        if block:
            calls += _callees(self._program.nodes_in(block))
        for statement in n.statements(block) if type(node) is not s.Value else ():
            if isinstance(statement, n.Run):
                calls.append(statement.target)
            elif isinstance(statement, n.Do) and statement.word in (Command.START, Command.STOP):
                rule, until = statement.subject
                calls.append(rule.start if statement.word is Command.START else rule.stop)
                if until and statement.word is Command.START:
                    self._call(until, rule.stop)

    def _add_attributes(self) -> None:
        program, includers = self._program, defaultdict[s.Attribute, list[s.Attribute]](list)
        applications = list(program.applications)
        for attribute in program.attributes:
            for what, guard, _ in attribute.includes:
                for inner in _may_be(what, attribute, applications, program):
                    includers[inner].append(attribute)
                    self._call(inner, attribute)
                    self._add(inner, [guard])
        try:
            for attribute in TopologicalSorter(includers).static_order():
                self._ways[attribute] += sum(self._ways[outer] for outer in includers.get(attribute, ()))
        except CycleError:
            return  # which `size` finds too
        for attribute in includers:
            self._repeats |= {
                (attribute, callee): self._times(attribute) for callee in self._calls[attribute]
            }

    def _times(self, owner: s.Owner) -> int:
        """A hook is woven in once for each way in which its attribute can be attached or included."""
        return max(self._ways[owner], 1) if isinstance(owner, s.Attribute) else 1

    def _add_routines(self) -> None:
        program = self._program
        for routine in (*program.values, *program.procedures):
            self._add(routine, (), routine.body)
        for rule in program.rules:
            self._add(rule, [rule.condition])
        for action in program.actions:
            tests = [part for binder in action.binders for part in binder[1:]]
            tests += [part for one in action.requirements for part in (one.condition, one.message)]
            self._add(action, tests)
            self._calls[action].extend(
                [action.rule, *[self._waived(action)] * (1 + len(action.requirements))]
            )
            self._add((action, "body"), (), action.body)
            self._acting.add((action, "body"))
            for phase in action.phases:
                self._call(phase, (action, "body"))

    def _waived(self, target: s.Routine | None) -> _Waivers:
        node = _Waivers(target)
        if node not in self._calls:
            hooks = [one for one in self._waivers if one.pattern is None or one.pattern.target is target]
            # Each may itself be waived by any of them.
            again = 1 + sum(self._times(one.owner) for one in hooks)
            self._calls[node] = []
            for one in hooks:
                self._call(node, one, self._times(one.owner) * again)
        return node

    def _add_hooks(self) -> None:
        for hook in self._program.hooks:
            self._add(hook, [hook.guard, hook.value], hook.body)
            self._call(hook, hook.owner, 2)
            if hook.pattern and hook.clause.kind != "waive":
                self._call(hook, self._waived(hook.pattern.target), 3)  # also lowering and raising
                self._call(hook.pattern.target, hook, self._times(hook.owner))
                if isinstance(hook.pattern.target, s.Event):
                    self._acting.add(hook)
        new_turn = self._program.moments["start", "turn"]
        for clock in self._program.escalations:
            for line in clock.lines:
                event = line.pattern.target if line.pattern else None
                parts = [line.condition, line.times, *(part for one in clock.binders for part in one[1:])]
                self._add(line.clause, parts, line.body)
                self._calls[line.clause].extend([clock.owner, self._waived(event)])
                self._acting.add(line.clause)
                if event or line.times:
                    self._call(event or new_turn, line.clause)

    def _add_frame(self) -> None:
        program = self._program
        for score in program.scores:
            parts = [part for binder in score.binders for part in binder[1:]]
            self._add(POINTS, [score.side, score.amount, score.condition, *parts])
            self._add("scorecard", [score.message])
        self._call("scorecard", POINTS)
        for line in program.victory:
            self._add(
                _VICTORY,
                [line.side, line.condition, line.reason, *(tie.value for tie in line.ties)],
                line.body,
            )
            self._call(_VICTORY, POINTS)
        for phase in program.phases:
            self._calls[phase].extend([phase.start, phase.end, _VICTORY])
        for moment, block in program.resets:
            self._add(moment, (), block)
        for block in (*(test.body for test in program.tests), *(program.turn[1:] if program.turn else ())):
            self._add("play", (), block)
        self._acting.add("play")
        formulas = [program.turns, program.calendar, *(variable.seen_by for variable in program.variables)]
        formulas += [role for kind in program.kinds for role in kind.roles.values()]
        self._add(_OPENING, [formula.value for formula in formulas if formula], tuple(program.set_up))
        self._add(_OPENING, [program.seats and program.seats.taken, *_asserted(program)])


def _asserted(program: Program) -> list[Expr]:
    return [
        part
        for one in program.assertions
        for part in (one.condition, one.message, *(part for binder in one.binders for part in binder[1:]))
    ]


def _may_be(
    what: Expr, outer: s.Attribute, applications: list[s.Application], program: Program
) -> set[s.Attribute]:
    """The attributes that an `include` line of `outer` may bring in."""
    if isinstance(what, n.Const):
        return set() if what.value is None else {applications[what.value].attribute}
    if isinstance(what, n.Op) and what.word == Operator.APPLY:
        return {what.detail[0]}
    if isinstance(what, n.Get) and what.local in outer.parameters:
        at = outer.parameters.index(what.local)
        given = (one.arguments[at] for one in applications if one.attribute is outer)
        return {applications[number].attribute for number in given if number is not None}
    return set(program.attributes)


def _callees(nodes: list[Expr]) -> list[Hashable]:
    found: list[Hashable] = [node.target for node in nodes if type(node) is n.Call]
    for node in [node for node in nodes if type(node) is n.Op and node.word in _CALLING]:
        if node.word is Operator.POINTS:
            found.append(POINTS)
        elif node.detail is not None:
            found.append(node.detail if node.word is Operator.HAS else node.detail[0])
    return found
