"""The words that compiled entries have for positions, and for all else that is opaque to them."""

from __future__ import annotations

from functools import partial
from typing import Any

from scn_compiler.emit.wasm.library.positions import STATE
from scn_compiler.emit.wasm.words import NONE
from scn_runtime.engine import EnginePosition, Menu
from scn_runtime.guess import Guess
from scn_runtime.maps import Board
from scn_runtime.rules import Site, Variable
from scn_runtime.steps import Pending

from .guesses import NativeGuess
from .machine import Declined, register
from .marshalling import CEILING, FREE, Change, Codec, Marshaller, optional
from .positions import NativePosition, Snapshot
from .transfer import Transfer

_PINNED = 1 << 32  # holders of a state that the host has stored
_PENDING = STATE // 8 + register("P.pending") - register("P.decisions")  # in a stored state


class EngineMarshaller(Marshaller):
    def __init__(self, transfer: Transfer, prefix: str) -> None:
        super().__init__(transfer.machine, prefix)
        self._transfer, self._rules = transfer, self.codec(["object", [], []])

    def opaque(self, kind: type) -> Codec:
        transfer, machine = self._transfer, self._machine
        if kind is Guess:  # an entry changes only its own copies
            return self.changeable(
                self._write_position, lambda word: NativeGuess.holding(self._snapshot(word)), lambda *_: []
            )
        if issubclass(kind, Menu):
            return self.changeable(self._write_position, self._read_position, self._changes_of_position)
        if issubclass(kind, Pending):
            return Codec(transfer.word_of_pending, transfer.pending_of)
        special = {
            Site: optional(self._write_site, transfer.site),
            Variable: optional(self._write_variable, int),
            Board: optional(lambda _: 0, lambda _: machine.rules.board),
        }
        return special.get(kind, Codec(machine.word, machine.value))

    def _write_site(self, site: Site) -> int:
        if (number := self._transfer.site_number(site)) is None:
            raise Declined
        return number

    def _write_variable(self, variable: Variable) -> int:
        place = (0, variable.initial) if variable.slot is None else self._transfer.place_of(variable)
        return self._machine.word((*place, len(variable.initial)))

    def _write_position(self, position: Any) -> int:
        """Its first state follows it in a word of the host's own, which shows whether it has changed."""
        machine, words, snapshot = self._machine, self._words, position._position
        if not isinstance(snapshot, Snapshot):
            snapshot = Snapshot.of(self._transfer, snapshot)
        elif snapshot.machine is not machine:
            snapshot = Snapshot.of(self._transfer, snapshot.in_python())
        size = len(snapshot.state)
        words[CEILING] = state = words[CEILING] - size - STATE & -STATE
        if state < words[FREE]:
            raise Declined
        words[state // 8], machine.bytes[state + STATE : state + STATE + size] = _PINNED, snapshot.state
        pending = words[state // 8 + _PENDING] if position.pending else NONE
        return self.placed([state, pending, self._rules.write(machine.rules), state])

    def _snapshot(self, word: int) -> Snapshot:
        machine, (state, pending) = self._machine, self._words[word // 8 : word // 8 + 2]
        if not state:
            raise Declined  # it was discarded
        stored = bytes(machine.bytes[state + STATE : state + STATE + len(machine.position)])
        return Snapshot(self._transfer, stored, self._transfer.pending_of(pending))

    def _read_position(self, word: int) -> NativePosition:
        return NativePosition.holding(self._snapshot(word))

    def _changes_of_position(self, position: EnginePosition, word: int) -> list[Change]:
        if self._words[word // 8] in (0, self._words[word // 8 + 3]):
            return []
        return [partial(NativePosition.become, position, self._read_position(word))]
