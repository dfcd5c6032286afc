"""The engine interface on a module. Whatever the module declines is done by the Python engine, unnoticed."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from scn_compiler.emit.wasm.memory import POSITION
from scn_runtime import slots
from scn_runtime.dice import MASK, Dice
from scn_runtime.engine import Answer, EnginePosition, Result, accelerated, as_type
from scn_runtime.position import Position
from scn_runtime.rules import Action, Procedure, Variable
from scn_runtime.steps import ActionStep, Pending
from scn_runtime.watcher import Blow, Watcher

from .machine import A, B, C, Declined, register
from .transfer import Transfer

LUCK, _TURN, _ACTIVE, _PHASE, _DECISIONS, _RESULT = map(
    register, ("G.luck", "P.turn", "P.active", "P.phase", "P.decisions", "P.result")
)
BLOWS, _DRAFT, _LAST_TURN = map(register, ("G.blows", "P.draft", "P.last_turn"))
TURNS, _IS_AUDITED = register("G.turns"), register("P.is_audited")
_KEY_START = register("P.stack") * 8 - POSITION
_FIRST_LISTED = 2  # answers, since often no more are wanted
_SIGN = 1 << 63


def signed(state: int) -> int:
    return ((state & MASK) ^ _SIGN) - _SIGN


class Snapshot:
    """A position in a module. It never changes, so copies share it. The rest is read from its Python form."""

    __slots__ = ("_position", "auditor", "listener", "machine", "pending", "rules", "state", "transfer")

    def __init__(self, transfer: Transfer, state: bytes, pending: Pending | None) -> None:
        self.transfer, self.machine, self.rules = transfer, transfer.machine, transfer.rules
        self.state, self.pending = state, pending
        self.auditor: Watcher | None = None
        self.listener: Watcher | None = None
        self._position: Position | None = None

    @staticmethod
    def of(transfer: Transfer, position: Position) -> Snapshot:
        made = Snapshot(transfer, transfer.state_of(position), position.pending)
        made.auditor = position.data[slots.AUDITOR]
        return made

    def in_python(self) -> Position:
        if self._position is None:
            self._position = self.transfer.position_of(self.state)
            self._position.data[slots.AUDITOR] = self.auditor
        return self._position

    def __getattr__(self, name: str) -> Any:
        return getattr(self.in_python(), name)

    def run(self, entry: str, a: int = 0, b: int = 0, *, changes: bool = False) -> int:
        machine = self.machine
        if machine.loaded is not self.state:
            machine.position[:] = self.state
        machine.loaded = None if changes else self.state
        machine.words[A], machine.words[B] = a, b
        if self.auditor is None:
            return machine.run(entry)
        try:
            return machine.run(entry)
        finally:
            self.transfer.report_fired(self.auditor)

    def tell(self, listener: Watcher) -> None:
        """Of what was heard in the last call, which ended in this position."""
        machine = self.machine
        for blow in machine.chained(machine.words[BLOWS]):
            listener.struck(Blow(*map(machine.value, blow)))
        self.transfer.report_fired(listener)
        for line, _ in machine.value(self.word(_RESULT)) or ():
            listener.fired(self.rules.victory[line].clause)
        for position in self._turns():
            listener.reached_turn(position)

    def _turns(self) -> list[NativePosition]:
        """As each began in the last call. What is worked out in them is not audited."""
        machine, found = self.machine, []
        link, machine.words[TURNS] = machine.words[TURNS], 0
        while link:
            link, *words = machine.items(link)
            machine.load(array("q", words).tobytes())
            if machine.words[_IS_AUDITED]:
                machine.words[_IS_AUDITED] = 0
                machine.run("renew")
            found.append(NativePosition.holding(Snapshot(self.transfer, machine.taken(), None)))
        return found[::-1]

    def after(self, entry: str, a: int = 0) -> Snapshot:
        self.run(entry, a, changes=True)
        return Snapshot(self.transfer, self.machine.taken(), self.transfer.pending())

    def word(self, at: int) -> int:
        self.machine.load(self.state)
        return self.machine.words[at]


class NativePosition(EnginePosition):
    """It has the slots of its parent and no more, so that it can turn into one."""

    __slots__ = ()
    _position: Any  # a Snapshot
    is_fast = True

    @staticmethod
    def holding(snapshot: Snapshot) -> NativePosition:
        made = object.__new__(NativePosition)
        made._position, made.rules, made.pending = snapshot, snapshot.rules, snapshot.pending
        return made

    def become(self: EnginePosition, other: NativePosition) -> None:
        other._position.auditor = getattr(self._position, "auditor", None)
        self._position, self.pending, self.__class__ = other._position, other.pending, NativePosition

    def _in_python(self) -> EnginePosition:
        self._position, self.__class__ = self._position.in_python().copy(), EnginePosition  # type: ignore[assignment]
        return self

    def _in_python_for(self, method: str, *arguments: Any) -> None:
        """And back, if the module can hold what comes of it, since only keys of one engine are alike."""
        transfer = self._position.transfer
        try:
            getattr(self._in_python(), method)(*arguments)
        finally:
            with suppress(Declined):
                self._position, self.__class__ = Snapshot.of(transfer, self._position), NativePosition

    def _answer(self, word: int) -> Any:
        transfer = self._position.transfer
        answer = transfer.machine.value(word)
        if answer is None or answer[0] not in transfer.with_truths:
            return answer
        return (
            answer[0],
            *map(as_type, (one.type for one in self.rules.actions[answer[0]].steps), answer[1:]),
        )

    def _numbers(self, actions: Sequence[Action]) -> int:
        found: int = self._position.machine.word(tuple([action.number for action in actions]))
        return found

    def _rolling(self, dice: Dice, entry: str, a: int = 0) -> int:
        words = self._position.machine.words
        words[LUCK] = signed(dice.state)
        found: int = self._position.run(entry, a, changes=entry == "play_out")
        dice.state = words[LUCK] & MASK
        return found

    def answers(self, among: Sequence[Action] | None = None) -> Iterator[Any]:
        if not isinstance(self.pending, ActionStep):
            return super().answers(among)
        return NativePosition.holding(self._position)._in_batches(self.actions if among is None else among)

    def _in_batches(self, actions: Sequence[Action]) -> Iterator[Any]:
        given, most = 0, _FIRST_LISTED
        while True:
            found = self.listed(actions, most)
            yield from found[given:]
            if len(found) < most:
                return
            given, most = most, most * 8

    def listed(self, actions: Sequence[Action], most: int) -> list[Answer]:
        snapshot = self._position
        try:
            found = snapshot.machine.chained(snapshot.run("answers", self._numbers(actions), most))
        except Declined:
            return list(islice(super().answers(actions), most))
        return [self._answer(word) for (word,) in found]

    def is_legal(self, action: Action, arguments: Answer = ()) -> bool:
        snapshot = self._position
        with suppress(Declined):
            if len(arguments) <= len(action.steps):
                return bool(snapshot.run("is_legal", snapshot.machine.word((action.number, *arguments))))
        return super().is_legal(action, arguments)

    def _following(self, action: Action, earlier: Answer, must_complete: bool) -> list[Any]:
        snapshot, machine = self._position, self._position.machine
        found = snapshot.run("next_arguments", machine.word((action.number, *earlier)), must_complete)
        return list(as_type(action.steps[len(earlier)].type, machine.value(found)))

    def first_arguments(self, action: Action) -> list[Any]:
        try:
            return self._following(action, (), must_complete=False)
        except Declined:
            return super().first_arguments(action)

    def next_arguments(self, action: Action, earlier: Answer) -> list[Any]:
        try:
            return self._following(action, earlier, must_complete=True)
        except Declined:
            return super().next_arguments(action, earlier)

    def random_action(self, among: tuple[Action, ...], dice: Dice) -> Answer | None:
        try:
            found: Answer | None = self._answer(self._rolling(dice, "random_action", self._numbers(among)))
        except Declined:
            return super().random_action(among, dice)
        return found

    def random_answer(self, dice: Dice) -> Any:
        return (
            self.random_action(self.actions, dice)
            if isinstance(self.pending, ActionStep)
            else super().random_answer(dice)
        )

    def copy(self) -> EnginePosition:
        other = object.__new__(NativePosition)
        other._position, other.rules, other.pending = self._position, self.rules, self.pending
        return other

    def apply(self, answer: Any) -> None:
        snapshot = self._position
        try:
            self._position = snapshot = snapshot.after("apply", snapshot.machine.word(answer))
        except Declined:
            return self._in_python_for("apply", answer)
        self.pending = snapshot.pending

    def take(self, answer: Any) -> None:
        snapshot = self._position
        if snapshot.listener or snapshot.auditor:  # the entry that was to tell them has been declined
            self._in_python().hear(snapshot.listener)
            return self.take(answer)
        try:
            self._position = snapshot = snapshot.after("take", snapshot.machine.word(answer))
        except Declined:
            return self._in_python_for("take", answer)
        self.pending = snapshot.pending

    def uncapped(self) -> EnginePosition:
        snapshot, machine = self._position, self._position.machine
        machine.load(snapshot.state)
        machine.words[_LAST_TURN] = machine.word(None)
        return NativePosition.holding(Snapshot(snapshot.transfer, machine.taken(), self.pending))

    def accelerated(self) -> EnginePosition:
        """A machine whose heap is full gives way to a new one."""
        is_full = self._position.machine.is_full
        return accelerated(self._position.in_python().copy()) if is_full else self

    def hear(self, watcher: Watcher | None) -> None:
        old = self._position
        self._position = Snapshot(old.transfer, old.state, old.pending)
        self._position.auditor, self._position.listener = old.auditor, watcher

    def skip_empty_phases(self) -> None:
        try:
            self._position = self._position.after("skip_empty_phases")
        except Declined:
            return self._in_python_for("skip_empty_phases")
        self.pending = self._position.pending

    def call(self, procedure: Procedure, *arguments: Any) -> None:
        self._in_python().call(procedure, *arguments)

    def listen(self, watcher: Watcher | None) -> None:
        self._in_python().listen(watcher)

    def played_out(self, dice: Dice, most_decisions: int) -> EnginePosition:
        snapshot = self._position
        if self.pending is None:
            return self.copy()
        try:
            self._rolling(dice, "play_out", max(1, most_decisions))
        except Declined:
            return EnginePosition(snapshot.in_python()).played_out(dice, most_decisions)
        return NativePosition.holding(Snapshot(snapshot.transfer, snapshot.machine.taken(), None))

    def key(self) -> Hashable:
        snapshot = self._position
        return snapshot.machine, snapshot.state[_KEY_START : snapshot.machine.manifest["key_end"] - POSITION]

    @property
    def turn(self) -> int:
        return int(self._position.word(_TURN))

    @property
    def active_side(self) -> int:
        return int(self._position.word(_ACTIVE))

    @property
    def decisions(self) -> int:
        return int(self._position.word(_DECISIONS))

    @property
    def result(self) -> Result:
        result: Result = self._position.machine.value(self._position.word(_RESULT))
        return result

    @property
    def phase(self) -> int | None:
        phase: int | None = self._position.machine.value(self._position.word(_PHASE))
        return phase

    @property
    def draft(self) -> Hashable:
        return self._position.word(_DRAFT) or None

    def _called(self, function: int) -> Any:
        return self._position.machine.value(self._position.run("call", function)) if function else ()

    def _scorecard(self) -> Any:
        try:
            return self._called(self._position.machine.manifest["scorecard"])
        except Declined:
            return super()._scorecard()

    def probe(self, part: int, a: int, b: int) -> int:
        snapshot = self._position
        snapshot.machine.words[C] = b
        try:
            found: int = snapshot.run("evaluate", snapshot.machine.manifest["surveys"][part], a)
        except Declined:
            return super().probe(part, a, b)
        return found

    def evaluate(self, side: int) -> int:
        snapshot = self._position
        try:
            worth: int = snapshot.run("evaluate", snapshot.machine.manifest["evaluation"], side)
        except Declined:
            return super().evaluate(side)
        return worth

    def read(self, variable: Variable, at: int = 0) -> Any:
        if variable.slot is None:
            return variable.initial[at]
        self._position.machine.load(self._position.state)
        return self._position.transfer.value(variable, at)
