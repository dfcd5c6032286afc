"""Works out all that could happen in a game, without playing it. What is not found here never happens."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Any

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Call, Const
from ..program.operations import Command
from ..program.types import INT
from ..program.whole import Program
from . import abstract_values as av
from .abstract_expressions import Exits, Known, bound
from .abstract_statements import Ways
from .abstract_values import NEVER, AbstractValue, between, join, join_all, one_of
from .bodies import Body
from .closed_state import ClosedState

_MOST_READINGS = 60  # of one value, procedure or event with different arguments
_GLANCES_IN_A_STEP = 8  # at a handler whose conclusion still stands
_STATUS_AFTER = {"starts": 1, "succeeds": 2, "fails": 3}


def _constant_of(value: s.Value) -> Const | None:
    match value.body:
        case (n.Do(word=Command.RETURN, args=(Const() as result,)),):
            return result
    return None


class ClosedWorld(ClosedState):
    """Follows the sequence of play, and every rule that it could come to, until nothing new can happen."""

    def __init__(
        self,
        program: Program,
        excused: frozenset[int] = frozenset(),
        as_written: bool = False,
        steps: Callable[[int], int] | None = None,
        options: Mapping[s.Variable, Any] | None = None,
    ) -> None:
        super().__init__(program, excused, as_written, steps, options)
        self.look_ups: dict[Span, tuple[Call, AbstractValue]] = {}  # and the numbers looked up
        self.start_turns: dict[s.Escalation, AbstractValue] = {}
        self.fired: set[int] = set()  # the clauses whose patterns matched
        self.written: dict[s.Variable, dict[Span, AbstractValue]] = defaultdict(dict)  # by each line
        self.picked: dict[object, int] = defaultdict(int)  # of each kind, those that a decision can take
        self.actors = 0
        self._readings: dict[s.Routine, dict[tuple[AbstractValue, ...], None]] = defaultdict(dict)
        self._constants_given: dict[s.Value, Exits] = {}  # as most settings are
        self._queued: dict[s.Event, None] = {}
        self._hooks: dict[s.Routine, list[s.Hook]] = defaultdict(list)
        self._clock_lines: dict[s.Routine, list[tuple[s.Escalation, s.ClockLine]]] = defaultdict(list)
        self._actions: dict[s.Phase, list[s.Action]] = defaultdict(list)
        self._waived = {hook.tag for hook in self.program.hooks if hook.clause.kind == "waive"}
        self._size = len(program.clauses) + len(program.rules) + len(program.applications)
        self._index()

    def _index(self) -> None:
        for hook in sorted(self.program.hooks, key=lambda hook: hook.stage):
            if hook.pattern:
                self._hooks[hook.pattern.target].append(hook)
        for clock in self.program.escalations:
            for line in clock.lines:
                if line.pattern:
                    self._clock_lines[line.pattern.target].append((clock, line))
        for action in self.program.actions:
            for phase in action.phases:
                self._actions[phase].append(action)

    def settled(self) -> ClosedWorld:
        self._go_through()
        while self.store.next_round():
            self._go_through()
        # Anyone may ask for a value, with any arguments.
        for value in self.program.values:
            if self.is_own(value.span) or any(self.is_own(hook.clause.span) for hook in self._hooks[value]):
                self._value(value, self.any_arguments(value))
        for action in self.program.actions:
            self._restrictions(action, self.any_arguments(action))
        return self

    def excuse(self, conditions: frozenset[int], bodies: list[Body]) -> None:
        """Takes these to go either way too. That only adds to what can happen, so the store still holds."""
        self.excused |= conditions
        for body in bodies:
            for node in (node for node in body.expressions() if id(node) in conditions):
                self.forget(node)
                if not isinstance(subject := body.subject, s.Routine | s.Hook):
                    self.store.doubt_all()
                    continue
                self.store.doubt(subject)
                if isinstance(subject, s.Hook) and subject.pattern:
                    self.store.doubt(subject.pattern.target)
        self.settled()

    def happens(self, routine: s.Routine) -> bool:
        return isinstance(routine, s.Event) and bool(self._readings[routine])

    def hooks_on(self, routine: s.Routine) -> list[s.Hook]:
        return self._hooks[routine]

    def modified_alone(self, hook: s.Hook) -> AbstractValue:
        """What a modifier makes of the value's own result, for the arguments that it is asked with."""
        assert hook.pattern is not None
        value, found = hook.pattern.target, list[AbstractValue]()
        for arguments in list(self._readings[value]):
            for known in self._applying(hook, arguments, self.anything(value.type or INT)):
                named = zip(hook.pattern.arguments, arguments, strict=True)
                narrowed, ways = tuple(known[local] if local else one for local, one in named), Ways()
                self.follow(value.body, dict(zip(value.parameters, narrowed, strict=True)), ways)
                it = join_all(result for result, _ in ways.returns)
                found.append(
                    self.value(hook.value or n.NOTHING, bound(known, hook.it, it) if hook.it else known)
                )
        return join_all(found)

    def _go_through(self) -> None:
        program = self.program
        self.spend(self._size // _GLANCES_IN_A_STEP)
        for block in (tuple(program.set_up), *(block for _, block in program.resets)):
            self.follow(block, {}, Ways())
        if program.turns:
            first, self.last_turn = (self.value(end, {}) for end in program.turns.value.args)
            self.store.write("turns", between(first.low, self.last_turn.high))
        else:
            self.store.write("turns", self.turns)
        self.turns = self.store.read("turns")
        self._attach()
        for rule in program.rules:
            if self.in_force(rule, {})[0] is not None:
                self._emit(rule.start, ())
                self._emit(rule.stop, ())
        for moment in program.moments.values():
            self._emit(moment, ())
        self.follow(program.turn[1] if program.turn else (), {}, Ways())
        for event in list(self._queued):
            self._emit(event, tuple(self.store.read(parameter) for parameter in event.parameters))
        for clock in program.escalations:
            for line in clock.lines:
                if line.pattern is None:
                    self._tick(clock, line, ())
        for ending in program.victory:
            if (known := self.split(ending.condition, self.when_tested(ending))[0]) is not None:
                self.follow(ending.body, known, Ways())
        self.points(-1)

    def _matched(
        self, pattern: s.Pattern, arguments: tuple[AbstractValue, ...], known: Known
    ) -> Known | None:
        for local, value in zip(pattern.arguments, arguments, strict=True):
            if local is None or (local in known and local.type.is_many):
                continue
            if local in known and (value := av.meet(value, known[local])).is_nothing:
                return None
            known = {**known, local: value}
        return known

    def _applying(
        self, hook: s.Hook, arguments: tuple[AbstractValue, ...], it: AbstractValue = NEVER
    ) -> Iterator[Known]:
        assert hook.pattern is not None
        for owned in self._owned(hook.owner):
            if (known := self._matched(hook.pattern, arguments, owned)) is not None:
                self.fired.add(hook.clause.number)
                if (
                    given := self.split(hook.guard, bound(known, hook.it, it) if hook.it else known)[0]
                ) is not None:
                    yield given

    # Values, procedures, events and actions

    def _once(
        self, routine: s.Routine, arguments: tuple[AbstractValue, ...], work: Callable[..., Any]
    ) -> Any:
        readings = self._readings[routine]
        if routine.type is None:  # with narrower arguments, it can do nothing more
            arguments = next((one for one in reversed(readings) if av.all_within(arguments, one)), arguments)
        if arguments not in readings and len(readings) >= _MOST_READINGS:
            arguments = self.any_arguments(routine)
        readings[arguments] = None
        application, self.application = self.application, None
        try:
            return self.store.conclude((routine, arguments), work)
        finally:
            self.application = application

    def exits(self, call: Call, arguments: tuple[AbstractValue, ...]) -> Exits:
        value = call.target
        if settled := self._constants_given.get(value):
            return settled
        if value.table:
            self.look_ups[call.span] = (
                call,
                join(self.look_ups.get(call.span, (call, NEVER))[1], arguments[0]),
            )
        if value.is_setting and self.is_own(value.span) and not self.as_written:
            return super().exits(call, arguments)  # a variant may fill it in
        if not (arguments or self._hooks[value]) and (result := _constant_of(value)):
            return self._constants_given.setdefault(value, [(self.value(result, {}), ())])
        return self._value(value, arguments)

    def _value(self, value: s.Value, arguments: tuple[AbstractValue, ...]) -> Exits:
        exits: Exits = self._once(value, arguments, self._work_out)
        return exits

    def _work_out(self, value: s.Value, arguments: tuple[AbstractValue, ...]) -> Exits:
        ways = Ways()
        self.follow(value.body, dict(zip(value.parameters, arguments, strict=True)), ways)
        exits = [(result, tuple(map(known.__getitem__, value.parameters))) for result, known in ways.returns]
        for hook in self._hooks[value]:
            it = join_all(result for result, _ in exits)
            while True:
                added = self._modified(hook, arguments, it)
                exits += added
                grown = av.widened(it, join_all(result for result, _ in added))
                if grown == it or not self._may_repeat(hook):
                    break
                it = grown
        return list(dict.fromkeys(exits))

    def _modified(self, hook: s.Hook, arguments: tuple[AbstractValue, ...], it: AbstractValue) -> Exits:
        assert hook.pattern is not None
        added: Exits = []
        for applying in self._applying(hook, arguments, it):
            for result, known in self.truth(hook.value, applying) if hook.it and hook.value else ():
                named = zip(hook.pattern.arguments, arguments, strict=True)
                added.append((result, tuple(known[a] if a and not a.type.is_many else v for a, v in named)))
        return added

    def _may_repeat(self, hook: s.Hook) -> bool:
        """Whether one modifier may apply several times to the same result."""
        owner = hook.owner
        if not isinstance(owner, s.Attribute) or not hook.pattern:
            return False
        if owner.instances is not None:
            return len(owner.instances) > 1 and owner.bearer not in hook.pattern.arguments
        everyone = twice = 0
        for number in self._numbers_of[owner]:
            bearers = self.bearers(number, owner.bearer.type)
            everyone, twice = everyone | bearers, twice | everyone & bearers
        if twice or self.store.read(("included", owner)) is not NEVER:
            return True
        return owner.bearer not in hook.pattern.arguments and everyone.bit_count() > 1

    def perform(self, statement: n.Write | n.Run | n.Do, known: Known) -> AbstractValue:
        values = tuple([self.value(part, known) for part in statement.args])
        match statement:
            case n.Write(variable=variable, span=span):
                self.written[variable][span] = join(self.written[variable].get(span, NEVER), values[-1])
                self.store.write(
                    variable, values[-1], values[0].mask if variable.index else -1, id(statement)
                )
            case n.Run(target=s.Procedure() as procedure):
                result: AbstractValue = self._once(procedure, values, self._carry_out)
                return result
            case n.Run(target=s.Phase() as phase):
                self._play(phase, values)
            case n.Run(target=event):
                self._emit(event, values)
            case n.Do(word=Command.QUEUE, subject=event):
                self._queued[event] = None
                self.store.write(event, av.TRUE)
                for parameter, value in zip(event.parameters, values, strict=True):
                    self.store.write(parameter, value, writer=(id(statement), parameter))
            case n.Do(word=Command.START, subject=(rule, _)):
                self.store.write(rule, av.TRUE)
        return NEVER

    def _carry_out(self, procedure: s.Procedure, arguments: tuple[AbstractValue, ...]) -> AbstractValue:
        ways = Ways()
        self.follow(procedure.body, dict(zip(procedure.parameters, arguments, strict=True)), ways)
        return join_all(result for result, _ in ways.returns)

    def _emit(self, event: s.Event, arguments: tuple[AbstractValue, ...]) -> None:
        self._once(event, arguments, self._handle)

    def _handle(self, event: s.Event, arguments: tuple[AbstractValue, ...]) -> None:
        self.spend(len(self._hooks[event]) // _GLANCES_IN_A_STEP)
        for hook in self._hooks[event]:
            self.store.conclude((hook, arguments), self._run_hook)
        for clock, line in self._clock_lines[event]:
            self._tick(clock, line, arguments)

    def _run_hook(self, hook: s.Hook, arguments: tuple[AbstractValue, ...]) -> None:
        for known in self._applying(hook, arguments):
            self.follow(hook.body, known, Ways())

    def _tick(self, clock: s.Escalation, line: s.ClockLine, arguments: tuple[AbstractValue, ...]) -> None:
        if line.verb not in ("starts", "stops") and self.store.read(clock.status).high < 1:
            return
        for known in self._owned(clock.owner):
            for binder in clock.binders:
                members = binder.source if isinstance(binder.source, Const) else None
                each = self.value(members, {}).member if members else self.anything(binder.local.type)
                known = bound(known, binder.local, each)
            given = self._matched(line.pattern, arguments, known) if line.pattern else known
            if given is not None:
                self.fired.add(line.clause.number)
                given = self.split(line.condition, given)[0]
            if given is None:
                continue
            if line.verb == "starts":
                self.start_turns[clock] = join(
                    self.start_turns.get(clock, NEVER), self.value(self.now, given)
                )
                self.store.write(clock.turns, between(0, inf))
            if line.verb in _STATUS_AFTER:
                self.store.write(clock.status, one_of(INT, [_STATUS_AFTER[line.verb]]))
            self.follow(line.body, {key: v for key, v in given.items() if isinstance(key, n.Local)}, Ways())

    def _play(self, phase: s.Phase, actors: tuple[AbstractValue, ...]) -> None:
        self._emit(phase.start, ())
        for actor in actors[:1]:  # a second would be the manner in which several take part
            self.actors |= actor.mask or (1 << int(actor.low) if actor.size == 1 else -1) * (
                not actor.is_nothing
            )
            for action in self._actions[phase]:
                self._once(action, (), self._act)
        self._emit(phase.end, ())

    def _act(self, action: s.Action, _: object) -> None:
        known = self.in_force(action.rule, {})[0] if action.rule else {}
        for binder in action.binders:
            known = known if known is None else self.passing(binder, known)[0]
        is_waivable = action.rule is not None and action.rule.name.casefold() in self._waived
        for requirement in action.requirements:
            if known is not None:
                met = self.split(requirement.condition, known)[0]
                known = known if is_waivable or requirement.tag in self._waived else met
        for local in action.parameters if known is not None else ():
            self.picked[local.type.base] |= self.value(n.get(local), known or {}).mask
        self.follow(action.body, known, Ways())

    def _answer(self, statement: n.Ask, known: Known) -> AbstractValue:
        found = super()._answer(statement, known)
        self.picked[statement.result.type.base] |= found.mask
        return found

    def _restrictions(self, action: s.Action, arguments: tuple[AbstractValue, ...]) -> None:
        for hook in self._hooks[action]:
            for _ in self._applying(hook, arguments):
                pass
