"""Answers an editor's requests."""

from __future__ import annotations

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from scn_compiler.diagnostics import Span
from scn_compiler.syntax import tree as t
from scn_compiler.syntax.parser import parse
from scn_grammar.highlighting import scopes
from scn_runtime import __version__

from ..formatter import CannotFormat, format_text
from ..project import SETTINGS_FILE, shown
from . import renaming
from .completion import complete
from .hover import hover
from .mentions import Mention
from .outline import Item, outline
from .positions import Positions
from .publishing import Publisher
from .workspace import Workspace

_SYMBOL_KINDS = {
    lsp.SymbolKind.Class: ("kind", "extend", "attribute"),
    lsp.SymbolKind.Enum: ("enum", "die"),
    lsp.SymbolKind.Field: ("field",),
    lsp.SymbolKind.Variable: ("var",),
    lsp.SymbolKind.Constant: ("option", "setting", "row"),
    lsp.SymbolKind.Function: ("value", "procedure"),
    lsp.SymbolKind.Method: ("action", "test"),
    lsp.SymbolKind.Event: ("event", "on", "modify", "forbid", "waive", "include", "escalation", "phase"),
    lsp.SymbolKind.Array: ("list", "region", "crt", "table", "map"),
}
_COMPLETION_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "file": lsp.CompletionItemKind.File,
    "field": lsp.CompletionItemKind.Field,
    "instance": lsp.CompletionItemKind.EnumMember,
    "function": lsp.CompletionItemKind.Function,
    "type": lsp.CompletionItemKind.Class,
    "name": lsp.CompletionItemKind.Variable,
}
# By the start of a TextMate scope. These colour the text in editors that do not read TextMate grammars.
_TOKEN_TYPES = {
    "comment": "comment",
    "string": "string",
    "keyword.operator": "operator",
    "punctuation": "operator",
    "keyword": "keyword",
    "storage": "keyword",
    "entity": "function",
    "constant.numeric": "number",
    "constant": "enumMember",
    "variable": "variable",
    "support": "type",
}
_LEGEND = list(dict.fromkeys(_TOKEN_TYPES.values()))

# Whole texts are sent: pygls would apply partial edits to lines split at form feeds and U+2028 too.
server = LanguageServer("scnlang", __version__, lsp.TextDocumentSyncKind.Full)
workspace = Workspace()
positions = Positions(server, workspace)
publisher = Publisher(positions)


def serve() -> None:
    # A check makes many objects that live until the next one, so looking for garbage often only costs time.
    gc.freeze()
    gc.set_threshold(500_000, 2, 5)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    server.start_io()


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls would log a refused rename as a crash."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


# ---- Keeping up with the editor


@server.feature(lsp.INITIALIZED)
def watch_files(_: lsp.InitializedParams) -> None:
    can = server.client_capabilities.workspace
    if can and can.did_change_watched_files and can.did_change_watched_files.dynamic_registration:
        watchers = [lsp.FileSystemWatcher(pattern) for pattern in ("**/*.scn", f"**/{SETTINGS_FILE}")]
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        wanted = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([wanted]))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    _take(params.text_document.uri, params.text_document.text)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def edited(params: lsp.DidChangeTextDocumentParams) -> None:
    _take(params.text_document.uri, server.workspace.get_text_document(params.text_document.uri).source)


def _take(uri: str, text: str) -> None:
    """A copy from version control is no part of the project: it is neither checked nor renamed in."""
    if uri.startswith(("file:", "untitled:")):
        workspace.put(path := positions.path(uri), text)
        publisher.refresh(path)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    workspace.close(positions.path(params.text_document.uri))
    workspace.forget()
    publisher.refresh()


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def files_changed(_: lsp.DidSaveTextDocumentParams | lsp.DidChangeWatchedFilesParams) -> None:
    workspace.forget()
    publisher.refresh()


# ---- Requests


def _tree(document: lsp.TextDocumentIdentifier) -> t.File:
    path = positions.path(document.uri)
    return parse(shown(path), workspace.overlay.get(path, ""))


def _mention(document: lsp.TextDocumentIdentifier, position: lsp.Position) -> tuple[Path, Mention | None]:
    path = positions.path(document.uri)
    reading = workspace.read(path)
    if reading.checked.program is None:
        return path, None
    source = reading.checked.program.main.tree.source
    return path, reading.mentions.at(source, positions.offset(source, position))


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    source = _tree(params.text_document).source
    path, offset = positions.path(params.text_document.uri), positions.offset(source, params.position)
    typed, offers = complete(workspace.overlay, path, source, offset)
    replaced = positions.range(typed)
    return [
        lsp.CompletionItem(
            offer.text,
            kind=_COMPLETION_KINDS[offer.sort],
            detail=offer.detail or None,
            documentation=offer.rule_text or None,
            sort_text=f"{rank:06}",
            text_edit=lsp.TextEdit(replaced, offer.text),
        )
        for rank, offer in enumerate(offers)
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hovering(params: lsp.HoverParams) -> lsp.Hover | None:
    reading = workspace.read(positions.path(params.text_document.uri))
    program = reading.checked.program
    found = program and hover(
        reading.checked, reading.mentions, positions.offset(program.main.tree.source, params.position)
    )
    return (
        lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, found[1]), positions.range(found[0]))
        if found
        else None
    )


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    path, mention = _mention(params.text_document, params.position)
    if mention and (span := mention.declared or mention.symbol.span):
        return positions.location(span)
    program = workspace.read(path).checked.program
    for line in program.main.tree.block.items if program else ():
        if isinstance(line, t.Use) and positions.range(line.span).start.line == params.position.line:
            used = dict(program.main.uses).get(line.target.text)
            for module in (module for module in program.modules if module.file.name == used):
                return positions.location(Span(module.tree.source, 0, 0))
    return None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    path, mention = _mention(params.text_document, params.position)
    found = renaming.references(workspace, path, mention) if mention else []
    wanted = [m for m in found if params.context.include_declaration or m.span != m.declared]
    return [positions.location(mention.span) for mention in wanted]


@contextmanager
def _refusal_as_error() -> Iterator[None]:
    try:
        yield
    except renaming.CannotRename as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    path, mention = _mention(params.text_document, params.position)
    if mention is None:
        return None
    with _refusal_as_error():
        renaming.require_own_name(path, mention)
    return positions.range(mention.span)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    path, mention = _mention(params.text_document, params.position)
    if mention is None:
        return None
    new = params.new_name.strip()
    with _refusal_as_error():
        spans = renaming.rename(workspace, path, mention, new)
    changes: dict[str, list[lsp.TextEdit]] = {}
    for location in map(positions.location, spans):
        changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, new))
    return lsp.WorkspaceEdit(changes)


def _symbol(item: Item) -> lsp.DocumentSymbol:
    kind = next(
        (kind for kind, words in _SYMBOL_KINDS.items() if item.word in words), lsp.SymbolKind.Namespace
    )
    whole, name = positions.range(item.whole), positions.range(item.name_span)
    return lsp.DocumentSymbol(
        item.name, kind, whole, name, item.word, children=list(map(_symbol, item.children))
    )


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    return list(map(_symbol, outline(_tree(params.text_document).block)))


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, actions = params.text_document.uri, []
    for found in publisher.found_in(positions.path(uri)):
        marked = publisher.converted(found)
        if found.fix and marked.range.start <= params.range.end and params.range.start <= marked.range.end:
            location = positions.location(found.fix.span)
            edit = lsp.WorkspaceEdit({location.uri: [lsp.TextEdit(location.range, found.fix.text)]})
            title = (
                f"Change to `{found.fix.text}`"
                if found.fix.text
                else f"Remove `{found.fix.span.text.strip()}`"
            )
            actions.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, [marked], True, edit=edit))
    return actions


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def formatting(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    source = _tree(params.text_document).source
    text = workspace.overlay.get(positions.path(params.text_document.uri), "").removeprefix("\ufeff")
    try:
        formatted = format_text(text, source.path)
    except CannotFormat:
        return None
    return [lsp.TextEdit(positions.range(Span(source, 0, len(source.text))), formatted)] * (formatted != text)


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(_LEGEND, []))
def colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    source, data, last = _tree(params.text_document).source, [], lsp.Position(0, 0)
    for start, end, scope in scopes(source.text):
        at = positions.position(source, start)
        type = next(type for prefix, type in _TOKEN_TYPES.items() if scope.startswith(prefix))
        across = at.character - (last.character if at.line == last.line else 0)
        data += [at.line - last.line, across, positions.units(source.text[start:end]), _LEGEND.index(type), 0]
        last = at
    return lsp.SemanticTokens(data)
