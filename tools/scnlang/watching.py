"""Waits for files to change. It polls, which works alike on every system and on network drives."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

Stamps = dict[Path, tuple[int, int, int] | None]
_PAUSE = 0.2


def stamps(files: Iterable[Path]) -> Stamps:
    found: Stamps = {}
    for file in files:
        try:
            status = os.stat(file)
            found[file] = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError:
            found[file] = None
    return found


def wait_for_change(before: Stamps, files: Callable[[], Iterable[Path]]) -> None:
    """Returns once they differ from `before` and are still again, since an editor saves in several steps."""
    last = before
    while True:
        time.sleep(_PAUSE)
        now = stamps(files())
        if now != before and now == last:
            return
        last = now
