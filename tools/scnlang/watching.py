"""Notices when files change. It polls, which works alike on every system and on network drives."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

Stamp = tuple[int, int, int]
_Stamps = dict[Path, Stamp | None]
_PAUSE = 0.2
_CLOCK_TICK = 20_000_000  # nanoseconds by which the time of a file may lag


def stamp_of(file: Path) -> Stamp | None:
    """It changes when the file does."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _stamps(files: Iterable[Path]) -> _Stamps:
    return {file: stamp_of(file) for file in files}


class Watch:
    """Over the files that were last read, and those that `nearby` lists, which may come and go.

    Until there has been a `reading`, the files count as changed.
    """

    def __init__(self, nearby: Callable[[], Iterable[Path]]) -> None:
        self._nearby = nearby
        self._read: set[Path] = set()
        self._as_read: _Stamps | None = None
        self._seen: _Stamps | None = None

    @contextmanager
    def reading(self) -> Iterator[set[Path]]:
        """Add each file that is read to the set. What is saved or appears meanwhile counts as a change."""
        before, nearby, read = _stamps(self._read), _stamps(self._nearby()), set[Path]()
        began = time.time_ns() - _CLOCK_TICK
        try:
            yield read
        finally:
            self._read = read or self._read
            # A file that is new to us has no stamp from before, so its time must tell.
            after = {
                file: None if stamp and began <= stamp[0] <= time.time_ns() else stamp
                for file, stamp in _stamps(self._read).items()
            }
            self._as_read = {file: before.get(file, stamp) for file, stamp in after.items()} | nearby

    def _now(self) -> _Stamps:
        return _stamps([*self._read, *self._nearby()])

    def is_stale(self) -> bool:
        return self._now() != self._as_read

    def has_changed(self) -> bool:
        """Stale, and still since the last call: an editor saves in several steps."""
        before, self._seen = self._seen, self._now()
        return before == self._seen != self._as_read

    def wait(self) -> None:
        while not self.has_changed():
            time.sleep(_PAUSE)
