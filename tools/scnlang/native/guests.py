"""Runs the runtime's compiled entries, such as a bot's whole decision, in a game's machine."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

from scn_compiler.emit.wasm.guest_manifest import Signature, referred_to
from scn_runtime.subset import DECLINED

from .engine_codecs import EngineMarshaller
from .guest_modules import guest_module
from .machine import A, Declined, register
from .marshalling import CEILING, FREE, Codec
from .positions import BLOWS, TURNS, NativePosition
from .transfer import Transfer

_HELD, _LOADED, _SPARE, _REMEMBERED = map(register, ("G.held", "G.loaded", "G.spare", "G.remembered"))
_HAS_LISTENER = register("G.has_listener")
_MOST_GARBAGE = 8 << 20  # bytes of objects, after which the arena is emptied and what lasts is written again
_MOST_ARENAS = 4  # in one thread, each for a game of its own

RUNS = Counter[tuple[str, bool]]()  # by entry, and by whether it came to its end in the machine


class _Guest:
    """The entries of one file, in one machine."""

    def __init__(self, transfer: Transfer, file: str) -> None:
        self._machine = transfer.machine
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
        self.marshaller = EngineMarshaller(transfer, f"{file}:")
        self.marshaller.learn(manifest["classes"])
        self._entries = {name: self._codecs(one) for name, one in manifest["entries"].items()}
        for number, reference, signature in manifest["hosted"]:
            machine.hosted[number] = partial(self._hosted, referred_to(reference), *self._codecs(signature))

    def _codecs(self, signature: Signature) -> tuple[list[Codec], Codec]:
        codec = self.marshaller.codec
        return list(map(codec, signature["parameters"])), codec(signature["result"])

    def _hosted(
        self, function: Callable[..., Any], parameters: list[Codec], result: Codec, words: list[int]
    ) -> int:
        return self.marshaller.write_for_good(
            result, function(*map(call, [one.read for one in parameters], words))
        )

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        machine, marshaller = self._machine, self.marshaller
        parameters, result = self._entries[function.__qualname__]
        if len(arguments) < len(parameters):
            arguments += (function.__defaults__ or ())[len(arguments) - len(parameters) :]
        try:
            given = marshaller.placed(
                [one.write(value) for one, value in zip(parameters, arguments, strict=True)]
            )
            machine.words[A], machine.loaded = given, None
            word = machine.run(f"{function.__module__}:{function.__qualname__}")
            found = None if function.__annotations__["return"] == "None" else result.read(word)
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
    words[_HAS_LISTENER], words[BLOWS], words[TURNS] = listener is not None, transfer.machine.word(()), 0
    try:
        found = _ARENAS.of(transfer).run(function, arguments)
    except Declined:
        found, words[TURNS] = DECLINED, 0
    finally:
        words[_HAS_LISTENER] = 0
    if listener and found is not DECLINED:
        position._position.tell(listener)
    elif listener or snapshot.auditor:
        transfer.report_fired(listener or snapshot.auditor)
    RUNS[function.__qualname__, found is not DECLINED] += 1
    return found
