"""From a file of compiled entries to a module that wasmtime has compiled. It serves every game."""

from __future__ import annotations

import inspect
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import wasmtime

from scn_compiler.emit.wasm.guest_manifest import GuestManifest

from . import disk_cache
from .machine import until_exit
from .modules import engine
from .notices import failed


@cache
def guest_module(file: str) -> tuple[wasmtime.Module, GuestManifest] | None:
    """`file` is the name by which it is imported. None if it cannot be compiled."""
    try:
        return _loaded(file)
    except Exception as error:
        failed(error)
        return None


def _loaded(file: str) -> tuple[wasmtime.Module, GuestManifest]:
    entry = disk_cache.entry_named(inspect.getsource(import_module(file)))
    manifest: Any
    if found := disk_cache.read(entry):
        with suppress(wasmtime.WasmtimeError):  # it was compiled for another processor
            manifest, code = found
            return until_exit(wasmtime.Module.deserialize(engine(), code)), manifest
    from scn_compiler.emit.wasm.typed.guests import guest

    text, manifest = guest(file)
    module = until_exit(wasmtime.Module(engine(), text))
    disk_cache.write(entry, manifest, bytes(module.serialize()))
    return module, manifest
