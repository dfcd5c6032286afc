"""What parsing keeps between runs: the grammar's tables, and the trees of bundled files."""

from __future__ import annotations

import hashlib
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

import scn_grammar
from scn_runtime import __version__
from scn_runtime.files import write_atomically

from . import tree as t

_FIRST_TEXTS: dict[str, str] = {}


def cache_folder() -> Path | None:
    """The user's own: a pickle in the shared temporary one could be anybody's."""
    try:
        folder = user_cache_path("scnlang", appauthor=False)
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except (OSError, RuntimeError):
        return None
    return folder


@cache
def _parser_stamp() -> bytes:
    """Differs for every change to the parser, between releases too."""
    here = Path(__file__).parent
    code = sorted([*here.glob("*.py"), *(here.parent / "diagnostics").glob("*.py")])
    parts = [__version__.encode(), scn_grammar.read().encode(), *map(Path.read_bytes, code)]
    return hashlib.sha256(b"".join(parts)).digest()


def _digest(path: str, text: str, pickled: bytes) -> bytes:
    return hashlib.sha256(_parser_stamp() + f"{path}\n{text}".encode(errors="replace") + pickled).digest()


def _entry(path: str) -> Path | None:
    """One of a fixed number, so that the cache cannot grow without end."""
    folder = cache_folder()
    return folder and folder / f"tree-{hashlib.sha256(path.encode(errors='replace')).hexdigest()[:3]}"


def kept_tree(path: str, text: str) -> t.File | None:
    """None if there is none, or it is stale or damaged."""
    if entry := _entry(path):
        with suppress(OSError):
            content = entry.read_bytes()
            if content[:32] == _digest(path, text, content[32:]):
                tree: t.File = pickle.loads(content[32:])
                return tree
    return None


def keep_tree(path: str, text: str, tree: t.File) -> None:
    is_being_edited = _FIRST_TEXTS.setdefault(path, text) != text
    if not is_being_edited and (entry := _entry(path)):
        with suppress(OSError, RecursionError):
            pickled = pickle.dumps(tree)
            write_atomically(entry, _digest(path, text, pickled) + pickled)
