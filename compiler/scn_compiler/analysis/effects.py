"""What a rule may read and change, through all that it calls, hooks, emits and runs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Block, Expr
from ..program.operations import Command, Operator
from ..program.whole import Program

State = s.Variable | s.Rule  # a rule stands for whether it is switched on


class Effect(NamedTuple):
    """An upper bound, by whole variables: a change to one unit's field counts as a change to that field."""

    reads: frozenset[State]
    writes: frozenset[State]


class _Own(NamedTuple):
    """What some code does by itself, and the symbols whose effects it shares."""

    reads: set[State]
    writes: set[State]
    leads_to: set[s.Symbol]


class Effects:
    """Answers are worked out when they are first asked for. Cycles do no harm."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._own: dict[s.Symbol, _Own] = {}
        self._hooks = defaultdict[s.Routine | None, list[s.Hook]](list)
        for hook in program.hooks:
            self._hooks[hook.pattern.target if hook.pattern else None].append(hook)

    @cached_property
    def _steps(self) -> list[n.Do]:
        program = self._program
        bodies = [routine.body for routine in (*program.procedures, *program.actions)]
        bodies += [hook.body for hook in program.hooks] + [program.turn[1] if program.turn else ()]
        bodies += [line.body for clock in program.escalations for line in clock.lines]
        return [step for body in bodies for step in n.statements(body) if isinstance(step, n.Do)]

    @cached_property
    def _queued(self) -> set[s.Event]:
        return {step.subject for step in self._steps if step.word is Command.QUEUE}

    @cached_property
    def _stopped_by(self) -> set[tuple[s.Rule, s.Event | None]]:
        return {step.subject for step in self._steps if step.word is Command.START}

    def of(self, symbol: s.Routine | s.Phase) -> Effect:
        """Of working out a value, or of running a procedure, an event, an action or a phase."""
        return self._closed(_Own(set(), set(), {symbol}))

    def of_code(self, expressions: Iterable[Expr] = (), block: Block = ()) -> Effect:
        own = _Own(set(), set(), set())
        self._add(own, expressions, block)
        return self._closed(own)

    def _closed(self, whole: _Own) -> Effect:
        pending = list(whole.leads_to)
        while pending:
            symbol = pending.pop()
            if symbol not in self._own:
                self._own[symbol] = self._own_of(symbol)
            reads, writes, leads_to = self._own[symbol]
            whole.reads.update(reads)
            whole.writes.update(writes)
            pending += leads_to - whole.leads_to
            whole.leads_to.update(leads_to)
        return Effect(frozenset(whole.reads), frozenset(whole.writes))

    def _add(self, own: _Own, expressions: Iterable[Expr | None], block: Block = ()) -> None:
        for node in (*(node for top in expressions if top for node in n.walk(top)), *n.expressions(block)):
            if isinstance(node, n.Read):
                own.reads.add(node.variable)
            elif isinstance(node, n.Call):
                own.leads_to.add(node.target)
            elif isinstance(node, n.Op):
                self._add_operation(own, node)
        for step in n.statements(block):
            if isinstance(step, n.Write):
                own.writes.add(step.variable)
            elif isinstance(step, n.Run):
                own.leads_to.add(step.target)
            elif isinstance(step, n.Do) and step.word in (Command.START, Command.STOP):
                rule = step.subject[0]
                own.writes.add(rule)
                own.leads_to.add(rule.start if step.word is Command.START else rule.stop)
            elif isinstance(step, n.Do) and step.word is Command.TEST:  # it may play the game on
                program = self._program
                own.writes.update(
                    (program.current_turn, program.current_phase, program.active, program.active_seat)
                )
                own.leads_to.update((*program.phases, *program.moments.values()))

    def _add_operation(self, own: _Own, node: n.Op) -> None:
        program = self._program
        if node.word is Operator.IN_FORCE:
            own.leads_to.add(node.detail[0])
        elif node.word is Operator.HAS:
            own.leads_to.update(
                one for one in program.attributes if one.bearer.type.base == node.args[0].type.base
            )
        elif node.word is Operator.POINTS:
            own.leads_to.add(program.side)
        elif node.word is Operator.TO_MOVE:
            own.reads.add(program.active)

    def _own_of(self, symbol: s.Symbol) -> _Own:
        program, own = self._program, _Own(set(), set(), set())
        if isinstance(symbol, s.Routine):
            self._add(own, (), symbol.body)
            for hook in (*self._hooks[symbol], *self._hooks[None]):
                self._add(own, (hook.guard, hook.value, hook.message), hook.body)
                own.leads_to.update([hook.owner] if hook.owner else [])
        if isinstance(symbol, s.Event):
            self._add_event(own, symbol)
        elif isinstance(symbol, s.Action):
            self._add(own, _in_binders(symbol.binders))
            self._add(own, (part for one in symbol.requirements for part in (one.condition, one.message)))
            own.leads_to.update([symbol.rule] if symbol.rule else [])
        elif isinstance(symbol, s.Phase):
            self._add_phase(own, symbol)
        elif isinstance(symbol, s.Rule):
            own.reads.add(symbol)
            self._add(own, [symbol.condition])
        elif (
            isinstance(symbol, s.Attribute) and (kind := symbol.bearer.type.kind) and symbol.instances is None
        ):
            own.reads.add(kind.fields["attributes"])
            others = (one for one in program.attributes if one.bearer.type.kind is kind)
            self._add(own, (guard for one in others for _, guard, _ in one.includes))
        elif symbol is program.side:  # stands for the sides' points
            for score in program.scores:
                self._add(own, (score.side, score.amount, score.condition, *_in_binders(score.binders)))
        return own

    def _add_event(self, own: _Own, event: s.Event) -> None:
        program = self._program
        for moment, block in program.resets:
            if moment is event:
                self._add(own, (), block)
        for rule, until in self._stopped_by:
            if until is event:
                own.writes.add(rule)
                own.leads_to.add(rule.stop)
        for clock in program.escalations:
            for line in clock.lines:
                counts_turns = line.times is not None and event is program.moments["start", "turn"]
                if line.pattern.target is event if line.pattern else counts_turns:
                    self._add_clock(own, clock, line)

    def _add_phase(self, own: _Own, phase: s.Phase) -> None:
        """After each action come the queued events, the clocks that wait for a condition, and victory."""
        program = self._program
        own.leads_to.update((phase.start, phase.end, *self._queued))
        own.leads_to.update(action for action in program.actions if phase in action.phases)
        for clock in program.escalations:
            for line in clock.lines:
                if line.pattern is None and line.times is None:
                    self._add_clock(own, clock, line)
        for ending in program.victory:
            self._add(own, (ending.condition, ending.side, ending.reason), ending.body)
            own.writes.add(program.result)

    def _add_clock(self, own: _Own, clock: s.Escalation, line: s.ClockLine) -> None:
        own.reads.update((clock.status, clock.turns))
        own.writes.update((clock.status, clock.turns))
        own.leads_to.update([clock.owner] if clock.owner else [])
        self._add(own, (line.condition, line.times, *_in_binders(clock.binders)), line.body)


def _in_binders(binders: Iterable[n.Binder]) -> Iterator[Expr]:
    return (part for binder in binders for part in (binder.source, binder.condition))
