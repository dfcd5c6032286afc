"""From rules to a module that wasmtime has compiled."""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import wasmtime

from scn_compiler.emit.wasm.manifest import Manifest
from scn_compiler.native import native_build
from scn_runtime.rules import Rules

from ..compiling import program_of
from . import disk_cache
from .machine import Machine, until_exit
from .transfer import Transfer

_LARGE_GAME, _MOST_TIMES_THE_GARBAGE = 3 << 20, 4


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # the cores are for games, and a process with threads cannot fork
    return until_exit(wasmtime.Engine(config))


class Compiled:
    def __init__(self, rules: Rules, module: wasmtime.Module, manifest: Manifest) -> None:
        self._rules, self._module, self._manifest = rules, until_exit(module), manifest
        self._local = threading.local()

    def transfer(self) -> Transfer:
        """To this thread's machine."""
        found: Transfer | None = getattr(self._local, "transfer", None)
        if found is None or found.machine.is_full:
            machine = Machine(self._rules, engine(), self._module, self._manifest)
            # The larger a game's constants, the more a new machine has to work out again.
            machine.most_garbage *= min(1 + machine.first_heap // _LARGE_GAME, _MOST_TIMES_THE_GARBAGE)
            found = self._local.transfer = Transfer(machine)
        return found


def from_cache(rules: Rules) -> Compiled | None:
    if found := disk_cache.read(disk_cache.entry_for(rules)):
        with suppress(wasmtime.WasmtimeError):  # it was compiled for another processor
            return Compiled(rules, wasmtime.Module.deserialize(engine(), found[1]), found[0])
    return None


@contextmanager
def _without_collection() -> Iterator[None]:
    """Printing a module makes no cycles, and looking for them would take a third of its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def compiled(rules: Rules) -> Compiled | None:
    """None if only the Python engine can play them."""
    with _without_collection():
        build = native_build(program_of(rules), rules)
    if build is None:
        return None
    module = wasmtime.Module(engine(), build.text)
    disk_cache.write(disk_cache.entry_for(rules), build.manifest, bytes(module.serialize()))
    return Compiled(rules, module, build.manifest)
