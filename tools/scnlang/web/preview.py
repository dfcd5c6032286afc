"""Notices when a scenario's files are saved, and compiles them again."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from scn_runtime.errors import ScnError
from scn_runtime.game import Game

from ..compiling import CompileError, check_file


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Preview:
    """Unless it watches `from_now`, its first look counts as a change."""

    def __init__(self, path: Path, options: Mapping[str, object], from_now: bool = False) -> None:
        self._path = path
        self._options = options
        self._files = {path}
        self._compiled: dict[Path, tuple[int, int] | None] = {}
        if from_now:
            with suppress(ScnError):
                self.compile()
        self._seen = self._stamps()

    def _stamps(self) -> dict[Path, tuple[int, int] | None]:
        return {file: _stamp(file) for file in self._files}

    def has_changed(self) -> bool:
        """True once the files have changed and then held still, so that half a save is not read."""
        before, self._seen = self._seen, self._stamps()
        return self._seen == before and self._seen != self._compiled

    def compile(self) -> Game:
        """Raises ScnError."""
        self._compiled = self._stamps()
        checked = check_file(self._path)
        self._files = {self._path, *checked.files.values()}
        if checked.rules is None:
            # What is wrong may be that a file is missing, and it may yet be made.
            self._files.add(self._path.parent)
        self._compiled = {file: self._compiled.get(file, stamp) for file, stamp in self._stamps().items()}
        if checked.rules is None or checked.has_errors:
            raise CompileError(found for found in checked.diagnostics if found.severity == "error")
        game = Game(checked.rules, self._options)
        game.require_playable()
        return game
