"""The fast engine: rules compiled to WebAssembly, behind the runtime's engine interface.

Both engines play the same games, so the change from one to the other can come at any decision. It comes once
a game has taken long enough to repay it. SCN_ENGINE=wasm makes it at once, and SCN_ENGINE=python never.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from functools import lru_cache
from time import process_time
from typing import TYPE_CHECKING, Any

from scn_runtime.engine import Ending, EnginePosition, RandomPlay
from scn_runtime.errors import UsageError
from scn_runtime.position import Position
from scn_runtime.rules import Rules
from scn_runtime.scenario import Scenario
from scn_runtime.watcher import Watcher

from .notices import failed, say_it_is_slower

if TYPE_CHECKING:
    from scn_runtime.guess import Guess

    from .games import RandomGames
    from .modules import Compiled
    from .transfer import Transfer

_BEFORE_LOOKING, _BEFORE_COMPILING = 0.1, 0.6  # seconds of play


class _Tiers:
    """How far one scenario has come towards its module."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._began, self._lock = rules, process_time(), threading.Lock()
        self._compiled: Compiled | None = None
        self._due = [_BEFORE_COMPILING, _BEFORE_LOOKING]

    def transfer(self) -> Transfer | None:
        wanted = os.environ.get("SCN_ENGINE", "")
        if wanted not in ("", "python", "wasm"):
            raise UsageError(f"SCN_ENGINE is `{wanted}`. It may be `python` or `wasm`.")
        if wanted == "python" or sys.platform == "emscripten":
            return None
        while (due := self._due) and (wanted or process_time() - self._began >= due[-1]):
            with self._lock:
                if self._due:
                    is_settled = self._advance(is_last=len(self._due) == 1)
                    self._due = [] if is_settled else self._due[:-1]
        return self._compiled.transfer() if self._compiled else None

    def _advance(self, is_last: bool) -> bool:
        """False if there is more to try later."""
        try:
            from . import modules
        except (ImportError, OSError, RuntimeError) as error:  # the last two: it has no build for this system
            if is_last:
                say_it_is_slower(f"wasmtime cannot be loaded ({error})")
            return is_last
        try:
            found = (modules.compiled if is_last else modules.from_cache)(self._rules)
            if found:
                found.transfer()
        except Exception as error:
            failed(error)
            return True
        self._compiled = found
        return is_last or found is not None


_tiers = lru_cache(maxsize=4)(_Tiers)


def accelerated(position: Position) -> EnginePosition | None:
    """The same position in the fast engine, or None. The Python one is left as it is."""
    transfer = _tiers(position.rules).transfer()
    if transfer is None:
        return None
    from .machine import Declined
    from .positions import NativePosition, Snapshot

    try:
        return NativePosition.holding(Snapshot.of(transfer, position))
    except Declined:
        return None


def accelerated_guesses(guesses: list[Guess]) -> list[Guess] | None:
    """The same guesses, all in this thread's machine, or None."""
    transfer = _tiers(guesses[0].rules).transfer()
    if transfer is None:
        return None
    from .guesses import moved_to

    return moved_to(transfer, guesses)


def run_entry(position: Any, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """In the machine of that position, which is one of the arguments."""
    from .guests import run

    return run(position, function, arguments)


class AcceleratedGames(RandomPlay):
    def __init__(self, game: Scenario, max_turns: int | None) -> None:
        super().__init__(game, max_turns)
        self._tiers, self._opening = _tiers(game.rules), game.position(game.bots_cap(max_turns))
        self._games: RandomGames | None = None

    def _fast(self, is_audited_by: Watcher | None) -> RandomGames | None:
        transfer = self._tiers.transfer()
        if transfer is None:
            return None
        if self._games is None or (self._games.transfer, self._games.auditor) != (transfer, is_audited_by):
            from .games import RandomGames

            self._games = RandomGames(transfer, self._opening, is_audited_by)
        return self._games

    def __call__(self, seed: int, listener: Watcher | None, is_audited: bool) -> EnginePosition:
        games = self._fast(listener if is_audited else None)
        return (games and games.play(seed, listener)) or super().__call__(seed, listener, is_audited)

    def endings(self, seeds: range) -> list[tuple[Ending, int, int]]:
        games = self._fast(None)
        return games.endings(seeds) if games else []
