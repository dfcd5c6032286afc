"""Keeps the editor's diagnostics fresh: names and types at once, then all of `scn check` in a pause."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from os.path import commonprefix
from pathlib import Path

from lsprotocol import types as lsp

from scn_compiler.diagnostics import Diagnostic, Source, Span

from ..compiling import check_the_rest
from ..errors import file_error
from ..project import shown
from .positions import Positions
from .workspace import path_of

PAUSE = 0.25  # seconds, so that typing is not held up by checks of text that is already old
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}


class Publisher:
    def __init__(self, positions: Positions) -> None:
        self.positions, self.workspace = positions, positions.workspace
        # By the open file whose check found them.
        self._quick: dict[Path, tuple[Diagnostic, ...]] = {}
        self._thorough: dict[Path, list[Diagnostic]] = {}
        self._reads: dict[Path, set[Path]] = {}
        self._stale: dict[Path, None] = {}
        self._sent: dict[str, tuple[int | None, list[lsp.Diagnostic]]] = {}
        self._task: asyncio.Task[None] | None = None
        # One thread each, so that a long check never holds up the answer to a key.
        self._quick_thread, self._thorough_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def refresh(self, edited: Path | None = None) -> None:
        """Checks the open files that read the edited one, or all of them."""
        users = [path for path in self.workspace.overlay if edited is None or self._may_read(path, edited)]
        wanted = [*([edited] if edited else []), *users, *self._stale]
        self._stale = {path: None for path in wanted if path in self.workspace.overlay}
        for found in (self._quick, self._thorough, self._reads):
            for closed in found.keys() - self.workspace.overlay.keys():
                del found[closed]
        if self._task:
            self._task.cancel()
        self._task = asyncio.ensure_future(self._check(list(self._stale)))

    def _may_read(self, user: Path, path: Path) -> bool:
        lacks_a_file = any(found.code == "bad-use" for found in self._quick.get(user, ()))
        return lacks_a_file or path in self._reads.get(user, [path])

    def found_in(self, path: Path) -> list[Diagnostic]:
        everything = (*self.workspace.read_in_place(path).checked.diagnostics, *self._thorough.get(path, ()))
        return [found for found in self._current(everything) if path_of(found.span.source) == path]

    async def _check(self, paths: list[Path]) -> None:
        loop = asyncio.get_running_loop()
        try:
            first = {}
            for path in paths:
                reading = await loop.run_in_executor(self._quick_thread, self.workspace.read_in_place, path)
                first[path] = reading.checked
                self._quick[path], self._reads[path] = reading.checked.diagnostics, set(reading.texts)
                self._publish()
            await asyncio.sleep(PAUSE)
            for path in paths:
                checked = await loop.run_in_executor(self._thorough_thread, check_the_rest, first.pop(path))
                known = set(map(_identity, self._quick[path]))
                self._quick[path] = tuple(found for found in checked.diagnostics if _identity(found) in known)
                self._thorough[path] = [
                    found for found in checked.diagnostics if _identity(found) not in known
                ]
                del self._stale[path]
                self._publish()
            loop.call_soon(gc.collect, 1)  # the programs of old text, now that nobody is waiting
        except Exception as error:  # a task's failure is otherwise silent, and would leave old marks standing
            message = f"scn has a bug, which is no fault of your file ({type(error).__name__}: {error})."
            self._quick[path] = file_error("internal", shown(path), message).diagnostics
            del self._stale[path]
            self._task = asyncio.ensure_future(self._check(list(self._stale)))
        self._publish()

    def _current(self, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        """What an earlier check found moves with its text, so that marks do not flicker or drift."""
        sources: dict[Source, tuple[Source, int, int]] = {}
        for found in diagnostics:
            old, start, end = found.span
            if old not in sources:
                sources[old] = _edit(old, self.workspace.overlay.get(path_of(old), old.text))
            new, same_until, same_from = sources[old]
            if new.text == old.text or not old.text:
                yield found
            elif end < same_until or start > same_from:
                moved = 0 if end < same_until else len(new.text) - len(old.text)
                yield found._replace(span=Span(new, start + moved, end + moved), notes=(), fix=None)

    def _publish(self) -> None:
        everything = (
            found for table in (self._quick, self._thorough) for some in table.values() for found in some
        )
        unique = {_identity(found): found for found in self._current(everything)}
        by_uri: dict[str, list[lsp.Diagnostic]] = {self.positions.uri(path): [] for path in self._quick}
        by_uri |= {uri: [] for uri in self._sent}
        for identity in sorted(unique):
            uri = self.positions.uri(path_of(unique[identity].span.source))
            by_uri.setdefault(uri, []).append(self.converted(unique[identity]))
        for uri, diagnostics in by_uri.items():
            version = self.positions.version(uri)
            if self._sent.get(uri) != (version, diagnostics):
                self._sent[uri] = version, diagnostics
                message = lsp.PublishDiagnosticsParams(uri, diagnostics, version)
                self.positions.server.text_document_publish_diagnostics(message)

    def converted(self, found: Diagnostic) -> lsp.Diagnostic:
        notes = [
            lsp.DiagnosticRelatedInformation(self.positions.location(n.span), n.message) for n in found.notes
        ]
        return lsp.Diagnostic(
            self.positions.range(found.span),
            "\n".join(filter(None, [found.message, found.help])),
            _SEVERITIES[found.severity],
            found.code,
            source="scn",
            related_information=notes or None,
        )


def _identity(found: Diagnostic) -> tuple[str, int, str, str]:
    return found.span.source.path, found.span.start, found.code, found.message


def _edit(old: Source, text: str) -> tuple[Source, int, int]:
    """The new source, and the start and end of the stretch of the old one that differs."""
    new = Source(old.path, text)
    if new.text == old.text:
        return new, 0, 0
    start = len(commonprefix([old.text, new.text]))
    return new, start, len(old.text) - len(commonprefix([old.text[start:][::-1], new.text[start:][::-1]]))
