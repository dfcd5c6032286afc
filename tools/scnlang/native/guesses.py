"""A `Guess` on a module. A call that the module declines is made by the Python engine, on a copy."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from scn_compiler.emit.wasm.memory import POSITION
from scn_runtime.engine import EnginePosition, as_type
from scn_runtime.errors import RuleError
from scn_runtime.guess import Guess, Sight, cells_of, place_of
from scn_runtime.position import Position
from scn_runtime.standing import INDEX, Standing
from scn_runtime.steps import ActionStep, Choice

from . import flows
from .machine import C, Declined, register
from .positions import NativePosition, Snapshot
from .transfer import Transfer

_FLOW, _STANDING, _DECISIONS = map(register, ("P.flow", "P.standing", "P.decisions"))
_STANDING_IN_STATE = slice(_STANDING * 8 - POSITION, _STANDING * 8 - POSITION + 8)
MOST_HELPED = 50
_CHANGES = ("advance", "open_draft", "join", "go_last", "assign", "mend", "put_in_place_of")
# For each method that takes or gives what only one engine understands: the sort of each argument and result.
_HANDLES: dict[str, tuple[str, ...]] = {
    "advance": ("answer", "", "glances"),
    "allows": ("answer", ""),
    "as_draft": ("draft",),
    "join": ("drafts", ""),
    "sight": ("sight",),
    "hidden_in": ("sight", ""),
    "seen_in": ("sight", "", ""),
    "frozen": ("frozen",),
    "agrees": ("sight", ""),
    "changed_as_seen": ("frozen", "sight", ""),
    "mend": ("sight", ""),
}


class _Handles:
    """From one engine to the other."""

    def __init__(self, transfer: Transfer, like: Guess) -> None:
        self._transfer, self._machine, self._like = transfer, transfer.machine, like

    def in_python(self, sort: str, handle: Any) -> Any:
        machine, rules, thawed = self._machine, self._transfer.rules, self._transfer.gatherings.thawed
        match sort, self._like.pending:
            case "frozen", _:
                return thawed(handle)
            case "sight", _:
                data, *cells, backs = machine.items(handle)
                hidden, secrets = (
                    frozenset(place_of(rules, one) for one in machine.value(some)) for some in cells
                )
                return Sight(thawed(data), hidden, secrets, machine.value(backs))
            case "drafts", _:
                return tuple(map(self._draft, handle))
            case "answer", Choice(site=site):
                return as_type(site.type, handle)
            case "answer", ActionStep() if handle:
                steps = rules.actions[handle[0]].steps
                return (
                    handle[0],
                    *map(as_type, (one.type for one in steps), handle[1:]),
                    *handle[1 + len(steps) :],
                )
        return handle

    def _draft(self, handle: int) -> Position:
        frozen, _, flow, decisions = self._machine.items(handle)
        draft = Position(self._transfer.rules, self._transfer.gatherings.thawed(frozen))
        draft.flow, draft.decisions = (
            flows.unpacked(draft.rules, draft.data, self._machine.value(flow)),
            decisions,
        )
        return draft

    def in_module(self, sort: str, value: Any) -> Any:
        machine, rules, gatherings = self._machine, self._transfer.rules, self._transfer.gatherings
        match sort:
            case "frozen":
                return gatherings.frozen(value) & INDEX
            case "sight":
                parts = cells_of(rules, value.hidden), cells_of(rules, value.secrets), value.backs
                return machine.sealed([gatherings.frozen(value.data), *map(machine.word, parts)]) & INDEX
            case "glances":
                return tuple((after, self.in_module("sight", sight), *rest) for after, sight, *rest in value)
            case "draft":
                done = machine.items(gatherings.draft(value.gathering.start, value.data))
                flow = machine.word(flows.packed(value.flow, self._like.viewer))
                return machine.sealed([*done, flow, value.decisions]) & INDEX
        return value


def _snapshot(transfer: Transfer, guess: Guess) -> Snapshot:
    machine, position = transfer.machine, guess._position
    flow = machine.word(flows.packed(position.flow, guess.viewer)) if position.flow else 0
    standing = machine.word(guess.standing)
    machine.load(transfer.state_of(position))
    machine.words[_FLOW], machine.words[_STANDING] = flow, standing
    return Snapshot(transfer, machine.taken(), position.pending)


def _in_the_module(name: str) -> Callable[..., Any]:
    constant, changes = f"GUESS_{name.upper()}", name in _CHANGES

    def method(self: NativeGuess, *arguments: Any) -> Any:
        snapshot = self._position
        machine = snapshot.machine
        try:
            first, *others = map(machine.word, arguments or (0,))
            for at, word in enumerate(others, C):
                machine.words[at] = word
            found = snapshot.run("call", machine.manifest["constants"][constant], first, changes=changes)
        except Declined:
            return self._by_python(name, arguments)
        if changes:
            self._position = Snapshot(snapshot.transfer, machine.taken(), snapshot.transfer.pending())
            self.pending = self._position.pending
        return machine.value(found)

    return method


class NativeGuess(NativePosition, Guess):
    __slots__ = ()

    @staticmethod
    def holding(snapshot: Snapshot) -> NativeGuess:
        made = object.__new__(NativeGuess)
        made._position, made.rules, made.pending = snapshot, snapshot.rules, snapshot.pending
        return made

    def copy(self) -> NativeGuess:
        return NativeGuess.holding(self._position)

    def world(self) -> EnginePosition:
        return NativePosition.holding(self._position)

    @property
    def standing(self) -> Standing:
        snapshot = self._position
        word = int.from_bytes(snapshot.state[_STANDING_IN_STATE], "little")
        return tuple.__new__(Standing, snapshot.machine.value(word))

    def in_python(self) -> Guess:
        snapshot = self._position
        position, flow = snapshot.transfer.position_of(snapshot.state), snapshot.word(_FLOW)
        share = snapshot.machine.value(flow)
        position.flow = flows.unpacked(self.rules, position.data, share) if share else None
        return Guess.taking(position, share[0] if share else 0)

    def _by_python(self, name: str, arguments: tuple[Any, ...]) -> Any:
        transfer, slow = self._position.transfer, self.in_python()
        handles, (*sorts, result) = _Handles(transfer, slow), _HANDLES.get(name, ("",) * (len(arguments) + 1))
        found = getattr(slow, name)(*map(handles.in_python, sorts, arguments))
        transfer.helped += 1
        try:
            if name in _CHANGES:
                self._position, self.pending = _snapshot(transfer, slow), slow.pending
            return handles.in_module(result, found)
        except Declined:
            raise RuleError("This guess holds a number that is too large to follow.") from None

    asked = _in_the_module("asked")
    allows = _in_the_module("allows")
    worth_of = _in_the_module("worth_of")
    advance = _in_the_module("advance")
    open_draft = _in_the_module("open_draft")
    as_draft = _in_the_module("as_draft")
    join = _in_the_module("join")
    go_last = _in_the_module("go_last")
    sight = _in_the_module("sight")
    hidden_in = _in_the_module("hidden_in")
    seen_in = _in_the_module("seen_in")
    frozen = _in_the_module("frozen")
    agrees = _in_the_module("agrees")
    changed_as_seen = _in_the_module("changed_as_seen")
    values_of = _in_the_module("values_of")
    assign = _in_the_module("assign")
    mend = _in_the_module("mend")
    down = _in_the_module("down")
    look = _in_the_module("look")
    pieces_like = _in_the_module("pieces_like")
    may_mistake = _in_the_module("may_mistake")
    put_in_place_of = _in_the_module("put_in_place_of")


def moved_to(transfer: Transfer, guesses: list[Guess]) -> list[Guess] | None:
    """None unless the machine can hold them all, and seldom needs help with them."""
    if transfer.helped > MOST_HELPED:
        return None
    with suppress(Declined):
        return [
            one
            if isinstance(one, NativeGuess) and one._position.machine is transfer.machine
            else NativeGuess.holding(_snapshot(transfer, one.in_python()))
            for one in guesses
        ]
    return None
