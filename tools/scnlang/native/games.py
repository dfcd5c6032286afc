"""Whole games at random, in a module."""

from __future__ import annotations

from contextlib import suppress

from scn_runtime.engine import Ending, EnginePosition
from scn_runtime.position import Position
from scn_runtime.watcher import Watcher

from .machine import HEAP, A, B, C, D, Declined, register
from .positions import NativePosition, Snapshot, signed
from .transfer import Transfer

_PLAYED, _FREE = map(register, ("G.played", "G.free"))
_DECISIONS_AT_ONCE = 1_000_000  # so that a Ctrl-C is soon heard
_HEAP_AT_ONCE = 1 << 20
_MOST_GARBAGE = 4 << 20  # less than for bots, since random games gain little by what a machine remembers


class RandomGames:
    """In one machine, from one opening."""

    def __init__(self, transfer: Transfer, opening: Position, auditor: Watcher | None) -> None:
        self.transfer, self.auditor, self._machine = transfer, auditor, transfer.machine
        self._machine.most_garbage = max(_MOST_GARBAGE, self._machine.first_heap)
        self._opening = opening.copy()
        self._opening.audit(auditor)
        self._first = b""

    def _begin(self, seed: int) -> None:
        machine, self._first = self._machine, self._first or self.transfer.state_of(self._opening)
        start = machine.manifest["first_position"]
        machine.bytes[start : start + len(self._first)] = self._first
        machine.loaded, machine.words[A] = None, signed(seed)

    def _run(self, entry: str) -> None:
        """A trap would leave the lists of a search or a menu in the arena for good."""
        free = self._machine.words[_FREE]
        try:
            self._machine.run(entry)
        finally:
            self._machine.words[_FREE] = free

    def play(self, seed: int, listener: Watcher | None) -> EnginePosition | None:
        """None if the module declines. The listener is told afterwards."""
        machine = self._machine
        try:
            self._begin(seed)
            machine.words[B] = listener is not None
            self._run("random_game")
        except Declined:
            self.transfer.report_fired(listener or Watcher())
            return None
        snapshot = Snapshot(self.transfer, machine.taken(), None)
        snapshot.auditor, end = self.auditor, NativePosition.holding(snapshot)
        if listener is not None:
            snapshot.tell(listener)
        return end

    def endings(self, seeds: range) -> list[tuple[Ending, int, int]]:
        machine, words = self._machine, self._machine.words
        words[_PLAYED] = 0
        with suppress(Declined):
            self._begin(seeds.start)
            words[B], words[C], words[D] = len(seeds), _DECISIONS_AT_ONCE, words[HEAP] + _HEAP_AT_ONCE
            self._run("random_games")
        start = machine.manifest["stack"] // 8
        counts, found = iter(words[start : start + 4 * words[_PLAYED]].tolist()), []
        for ending, decisions, games, first in zip(counts, counts, counts, counts, strict=True):
            _, result, turn = machine.items(ending)
            found.append(((machine.value(result), turn, decisions), games, first))
        return found
