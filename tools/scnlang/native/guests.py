"""Runs the runtime's compiled entries, such as a bot's whole decision, in a game's machine."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from scn_compiler.emit.wasm.guest_manifest import Signature, referred_to
from scn_compiler.emit.wasm.library.positions import STATE
from scn_runtime.engine import EnginePosition, Menu
from scn_runtime.guess import Guess
from scn_runtime.maps import Board
from scn_runtime.rules import Site, Variable
from scn_runtime.steps import Pending
from scn_runtime.subset import DECLINED

from .guesses import NativeGuess
from .guest_modules import guest_module
from .machine import A, Declined, register
from .marshalling import CEILING, FREE, Codec, Marshaller
from .positions import BLOWS, NativePosition, Snapshot
from .transfer import Transfer

_HELD, _LOADED, _SPARE, _REMEMBERED = map(register, ("G.held", "G.loaded", "G.spare", "G.remembered"))
_HAS_LISTENER = register("G.has_listener")
_MOST_GARBAGE = 8 << 20  # bytes of objects, after which the arena is emptied and what lasts is written again
_MOST_ARENAS = 4  # in one thread, each for a game of its own
_PINNED = 1 << 32  # holders of a state that the host has stored

RUNS = Counter[tuple[str, bool]]()  # by entry, and by whether it came to its end in the machine


class _Guest:
    """The entries of one file, in one machine."""

    def __init__(self, transfer: Transfer, file: str) -> None:
        self._transfer, self._machine = transfer, transfer.machine
        if (compiled := guest_module(file)) is None:
            raise Declined
        module, manifest = compiled
        machine, game = self._machine, self._machine.manifest
        own = {
            "KEY_START": register("P.stack") * 8,
            "EVALUATION": game["evaluation"],
            "SCORECARD": game["scorecard"],
            "SURVEYS": machine.word(tuple(game["surveys"])),
        }
        machine.admit(module, f"{file}:", game["constants"] | own)
        self.marshaller = Marshaller(machine, f"{file}:", manifest, self._opaque)
        self._rules = self.marshaller.codec(["object", [], []])
        self._entries = {name: self._codecs(one) for name, one in manifest["entries"].items()}
        for number, reference, signature in manifest["hosted"]:
            machine.hosted[number] = partial(self._hosted, referred_to(reference), *self._codecs(signature))

    def _codecs(self, signature: Signature) -> tuple[list[Codec], Codec]:
        return list(map(self.marshaller.codec, signature["parameters"])), self.marshaller.codec(
            signature["result"]
        )

    def _hosted(
        self, function: Callable[..., Any], parameters: list[Codec], result: Codec, words: list[int]
    ) -> int:
        return self.marshaller.write_for_good(result, function(*map(self.marshaller.read, parameters, words)))

    def _opaque(self, kind: type) -> Codec:
        transfer, machine = self._transfer, self._machine
        if kind is Guess:  # an entry changes only its own copies
            return Codec(
                self._write_position,
                lambda word: NativeGuess.holding(self._read_position(word)._position),
                lambda *_: [],
            )
        if issubclass(kind, Menu):
            return Codec(self._write_position, self._read_position, self._changes_of_position)
        if issubclass(kind, Pending):  # type: ignore[misc, arg-type]
            return Codec(transfer.word_of_pending, transfer.pending_of)
        special = {
            Site: Codec(self._write_site, transfer.site),
            Variable: Codec(self._write_variable, int),
            Board: Codec(lambda _: 0, lambda _: machine.rules.board),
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
        machine, snapshot = self._machine, position._position
        if not isinstance(snapshot, Snapshot) or snapshot.machine is not machine:
            snapshot = Snapshot.of(
                self._transfer, snapshot.in_python() if isinstance(snapshot, Snapshot) else snapshot
            )
        words, size = machine.words, len(snapshot.state)
        words[CEILING] = state = words[CEILING] - size - STATE & -STATE
        if state < words[FREE]:
            raise Declined
        words[state // 8], machine.bytes[state + STATE : state + STATE + size] = _PINNED, snapshot.state
        pending = words[(state + STATE) // 8 + register("P.pending") - register("P.decisions")]
        rules = self.marshaller.write(self._rules, machine.rules)
        return self.marshaller.placed(
            [state, pending if position.pending else machine.word(None), rules, state]
        )

    def _read_position(self, word: int) -> NativePosition:
        machine, state = self._machine, self._machine.words[word // 8]
        if not state:
            raise Declined  # it was discarded
        machine.load(bytes(machine.bytes[state + STATE : state + STATE + len(machine.position)]))
        is_over = machine.value(machine.words[word // 8 + 1]) is None
        pending = None if is_over else self._transfer.pending()
        return NativePosition.holding(Snapshot(self._transfer, machine.taken(), pending))

    def _changes_of_position(self, position: EnginePosition, word: int) -> list[Callable[[], object]]:
        words = self._machine.words
        if words[word // 8] in (
            0,
            words[word // 8 + 3],
        ):  # the host keeps the first state in a word of its own
            return []
        return [partial(NativePosition.become, position, self._read_position(word))]

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        machine, marshaller = self._machine, self.marshaller
        parameters, result = self._entries[function.__qualname__]
        if len(arguments) < len(parameters):
            arguments += (function.__defaults__ or ())[len(arguments) - len(parameters) :]
        try:
            given = marshaller.placed(list(map(marshaller.write, parameters, arguments)))
            machine.words[A], machine.loaded = given, None
            word = machine.run(f"{function.__module__}:{function.__qualname__}")
            found = None if function.__annotations__["return"] == "None" else marshaller.read(result, word)
            marshaller.copy_back()
            return found
        finally:
            marshaller.forget_call()


class _Arena:
    """Of one machine and its guests. A call gives its memory back, unless it adds to what lasts."""

    def __init__(self, transfer: Transfer) -> None:
        self._transfer, self._words = transfer, transfer.machine.words
        self._floor, self._end = self._words[FREE], self._words[CEILING]
        self._guests: dict[str, _Guest] = {}

    def _empty(self) -> None:
        self._words[FREE], self._words[_REMEMBERED] = self._floor, 0
        for guest in self._guests.values():
            guest.marshaller.forget_all()

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        words, file = self._words, function.__module__
        if file not in self._guests:
            self._guests[file] = _Guest(self._transfer, file)
        guest, start = self._guests[file], words[FREE]
        guest.marshaller.has_added = False
        try:
            return guest.run(function, arguments)
        except BaseException:
            self._empty()  # what lasts may have been left half written
            raise
        finally:
            words[CEILING], words[_HELD], words[_LOADED], words[_SPARE] = self._end, 0, 0, 0
            if not guest.marshaller.has_added:
                words[FREE] = min(start, words[FREE])
            elif start - self._floor > _MOST_GARBAGE:
                self._empty()

    def close(self) -> None:
        """Breaks its cycles, so that the machine's memory is freed with its last position."""
        self._empty()
        self._transfer.machine.hosted.clear()
        for guest in self._guests.values():
            vars(guest.marshaller).clear()
            vars(guest).clear()


class _Arenas(threading.local):
    def __init__(self) -> None:
        self._open: dict[Transfer, _Arena] = {}

    def of(self, transfer: Transfer) -> _Arena:
        if transfer not in self._open:
            for old in [
                one
                for at, one in enumerate(reversed(self._open), 1)
                if at >= _MOST_ARENAS or one.machine.is_full
            ]:
                self._open.pop(old).close()
            self._open[transfer] = _Arena(transfer)
        return self._open[transfer]


_ARENAS = _Arenas()


def run(position: NativePosition, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """DECLINED if Python must make the call, which has then changed nothing."""
    snapshot, transfer = position._position, position._position.transfer
    words, listener = transfer.machine.words, snapshot.listener
    words[_HAS_LISTENER], words[BLOWS] = listener is not None, transfer.machine.word(())
    try:
        found = _ARENAS.of(transfer).run(function, arguments)
    except Declined:
        found = DECLINED
    finally:
        words[_HAS_LISTENER] = 0
    if listener and found is not DECLINED:
        position._position.tell(listener)
    elif listener or snapshot.auditor:
        transfer.report_fired(listener or snapshot.auditor)
    RUNS[function.__qualname__, found is not DECLINED] += 1
    return found
