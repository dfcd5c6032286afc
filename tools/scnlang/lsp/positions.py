"""The compiler counts characters. An editor counts lines, then UTF-16 or UTF-8 units."""

from __future__ import annotations

import os
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from scn_compiler.diagnostics import Source, Span

from .workspace import Workspace, path_of

_MARK = "\ufeff"  # the compiler drops it, and a few editors count it


class Positions:
    def __init__(self, server: LanguageServer, workspace: Workspace) -> None:
        self.server, self.workspace = server, workspace
        self._paths: dict[str, Path] = {}

    def path(self, uri: str) -> Path:
        """Text that has no file yet counts as a hidden one in the editor's folder."""
        if uri not in self._paths:
            folder = Path(self.server.workspace.root_path or ".")
            file = uris.to_fs_path(uri) if uri.startswith("file:") else None
            self._paths[uri] = Path(os.path.realpath(file or folder / f".untitled-{len(self._paths)}.scn"))
        return self._paths[uri]

    def uri(self, path: Path) -> str:
        """As the editor spelled it, which may be by way of a link."""
        spelled = [uri for uri, known in self._paths.items() if known == path]
        return max(spelled, key=lambda uri: self.version(uri) is not None, default=path.as_uri())

    def version(self, uri: str) -> int | None:
        """None unless the editor has it open."""
        return self.server.workspace.get_text_document(uri).version

    def units(self, text: str) -> int:
        return len(text) if text.isascii() else self.server.workspace.position_codec.client_num_units(text)

    def _margin(self, source: Source, line: int) -> int:
        is_marked = line == 1 and self.workspace.overlay.get(path_of(source), "").startswith(_MARK)
        return self.units(_MARK) if is_marked else 0

    def offset(self, source: Source, position: lsp.Position) -> int:
        if position.line >= len(source.line_starts):
            return len(source.text)
        offset, left = (
            source.line_starts[position.line],
            position.character - self._margin(source, position.line + 1),
        )
        for character in source.line_text(position.line + 1):
            if left <= 0:
                break
            offset, left = offset + 1, left - self.units(character)
        return offset

    def position(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.position(offset)
        return lsp.Position(
            line - 1, self._margin(source, line) + self.units(source.line_text(line)[: column - 1])
        )

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self.position(span.source, span.start), self.position(span.source, span.end))

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(path_of(span.source)), self.range(span))
