"""A user's own bot, named on the command line as FILE.py:Class."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType

from .. import text
from ..decisions import Decision
from ..errors import ScnError, UsageError
from ..view import View
from .base import Bot

# By path. A run on other machines fills it, so that they need no copy of the file.
SOURCES: dict[str, bytes] = {}


class BotError(ScnError):
    """A user's bot failed."""


def is_custom(name: str) -> bool:
    return name.endswith(".py") or name.rpartition(":")[0].endswith(".py")


def file_of(name: str) -> str:
    return name if name.endswith(".py") else name.rpartition(":")[0]


def source_of(path: str) -> bytes:
    try:
        return SOURCES[path] if path in SOURCES else Path(path).read_bytes()
    except OSError as error:
        raise UsageError(f"The bot's file `{path}` cannot be read: {error.strerror}.") from None


@contextmanager
def _blamed(path: str, kind: type[ScnError] = BotError) -> Iterator[None]:
    try:
        yield
    except ScnError:
        raise
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        place = f"{path}:{lines[-1]}" if lines else path
        raise kind(f"{place}: The bot failed with {type(error).__name__}: {error}") from error


@lru_cache(maxsize=16)
def _module(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"scn_bot_{Path(path).stem}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look there
    with _blamed(path, UsageError):
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


class _Guarded(Bot):
    """Turns the faults of a user's bot into messages with its file and line."""

    def __init__(self, kind: type[Bot], path: str, seed: int) -> None:
        self._path = path
        with _blamed(path):
            self._bot = kind(seed)

    def decide(self, view: View) -> Decision | str:
        with _blamed(self._path):
            decision: object = self._bot.decide(view)
        if not isinstance(decision, Decision | str):
            raise BotError(f"{self._path}: `decide` must return one of `view.decisions()`, not {decision!r}.")
        return decision


def custom_bot(name: str) -> Callable[[int], Bot]:
    """The class may be left out where the file defines just one."""
    path = file_of(name)
    module, wanted = _module(path, source_of(path)), name[len(path) + 1 :]
    kinds = {
        label: kind
        for label, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Bot) and kind.__module__ == module.__name__
    }
    if not kinds:
        raise UsageError(f"`{path}` has no class that derives from `scnlang.Bot`.")
    if wanted not in kinds and (wanted or len(kinds) > 1):
        raise UsageError(
            f"Name a bot in `{path}`: {text.listed([f'{path}:{label}' for label in kinds], 'or')}."
        )
    return partial(_Guarded, kinds[wanted or next(iter(kinds))], path)
