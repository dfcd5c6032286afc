"""Compiled modules, kept in the user's cache folder under a digest of all that went into them."""

from __future__ import annotations

import hashlib
import json
import os
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import scn_compiler
import scn_runtime
from scn_compiler.emit.wasm.manifest import Manifest
from scn_compiler.syntax.cache import cache_folder
from scn_runtime.rules import Rules

_MOST_ENTRIES = 100
_DIGEST = hashlib.sha256().digest_size


@cache
def _toolchain() -> str:
    """A change to the compiler makes every entry stale, even within a version."""
    folders = [Path(str(package.__file__)).parent for package in (scn_compiler, scn_runtime)]
    files = (path.stat() for folder in folders for path in sorted(folder.rglob("*.py")))
    stamps = [(one.st_size, one.st_mtime_ns) for one in files]
    return repr((scn_runtime.__version__, version("wasmtime"), platform.machine(), stamps))


def entry_named(content: str) -> Path | None:
    """None if there is no cache folder."""
    digest = hashlib.sha256(repr((_toolchain(), content)).encode("utf-8", "replace"))
    folder = cache_folder()
    return folder and folder / "modules" / digest.hexdigest()


def entry_for(rules: Rules) -> Path | None:
    return entry_named(repr(([(file.name, file.uses, file.text) for file in rules.files], rules.lines)))


def _seal(entry: Path, content: bytes) -> bytes:
    return hashlib.sha256(entry.name.encode() + content).digest()


def read(entry: Path | None) -> tuple[Manifest, bytes] | None:
    """None if it is missing or damaged."""
    if entry is None:
        return None
    try:
        whole = entry.read_bytes()
    except OSError:
        return None
    if whole[:_DIGEST] != _seal(entry, whole[_DIGEST:]):
        return None
    with suppress(OSError):
        entry.touch()
    manifest, _, code = whole[_DIGEST:].partition(b"\n")
    return json.loads(manifest), code


def write(entry: Path | None, manifest: Manifest, code: bytes) -> None:
    """Play goes on without it, if the folder cannot be written."""
    if entry is None:
        return
    content, draft = json.dumps(manifest).encode() + b"\n" + code, entry.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(entry, content) + content)
        draft.replace(entry)
        for old in sorted(entry.parent.iterdir(), key=os.path.getmtime)[:-_MOST_ENTRIES]:
            old.unlink()
