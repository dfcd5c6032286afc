"""Does with a language client what a person does with an editor."""

import asyncio
import re
from itertools import count

from lsprotocol import types as lsp

CURSOR = "‸"
VALLEY = """\
scenario "Valley"
sides blue, red
turns 1..3
enum ground: clear, forest, town

extend sector:
  terrain: ground = clear

sectors:
  | sector | links | terrain | attributes |
  |--------|-------|---------|------------|
  | camp   | mill  |         |            |
  | mill   |       | forest  | cover(1)   |

kind unit (units):
  "A company."
  owner: side
  elite: bool = false
  var strength: int
  var at: sector?

units:
  source "Order of battle, page 2"
  | unit       | owner | elite | strength | at   |
  |------------|-------|-------|----------|------|
  | rifles     | blue  | yes   | 4        | camp |
  | militia x2 | red   |       | ~2       | mill |

value defense(s: sector): int = sum(u.strength for u in units where u.at == s)
  "All who stand there defend."
  source "Rule 7.2"
  assumed "Routed units count too."

attribute cover(steps: int):
  modify defense(here) = it + steps

crt combat:
  roll 2d6
  columns odds
  results AE, NE, DE
  | roll | 1:2 | 1:1 | 2:1 |
  |------|-----|-----|-----|
  | 2-6  | AE  | AE  | NE  |
  | 7    | AE  | NE  | ~DE |
  | 8-12 | NE  | DE  | DE  |

event beaten(u: unit)

turn:
  phase orders by blue

action assault(u in units where u.owner == active, goal in neighbors(u.at)) in orders:
  let result = roll combat(u.strength, defense(s = goal))
  if result == AE: emit beaten(u)
  if result == DE: u.at = goal
  end phase

on beaten(u): u.at = none

victory:
  blue wins at once if rifles.at == mill and militia_1.at != none
  red wins at end
"""


def units(text, encoding="utf-16-le"):
    return len(text.encode(encoding)) // len(" ".encode(encoding))


class Editor:
    """Positions are worked out here by encoding the text, apart from the server's own arithmetic."""

    versions = count(1)

    def __init__(self, client, folder, encoding="utf-16-le"):
        self.client, self.folder, self.encoding = client, folder, encoding
        self.texts = {}

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def write(self, name, text):
        """Opens or changes a file without saving it. Gives the document, and the place of any CURSOR."""
        lines = re.split("\r?\n", text.partition(CURSOR)[0])
        position = lsp.Position(len(lines) - 1, units(lines[-1], self.encoding))
        text, uri, version = text.replace(CURSOR, ""), self.uri(name), next(self.versions)
        self.client.diagnostics.pop(uri, None)
        if name in self.texts:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            changed = lsp.VersionedTextDocumentIdentifier(version, uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(changed, [change]))
        else:
            opened = lsp.TextDocumentItem(uri, "scn", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(opened))
        self.texts[name] = text
        return {"text_document": self.document(name), "position": position}

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    async def marks(self, name, *codes):
        """Waits until the file's diagnostics have just these codes."""
        for _ in range(1500):
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and [mark.code for mark in found] == list(codes):
                return list(found)
            await asyncio.sleep(0.01)
        raise AssertionError(f"{name} has {found}, not {codes}")

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode()

    def _offset(self, text, position):
        lines = [*re.findall(".*\n", text), text.rpartition("\n")[2]]
        width = len(" ".encode(self.encoding))
        start = lines[position.line].encode(self.encoding)[: position.character * width]
        return sum(map(len, lines[: position.line])) + len(start.decode(self.encoding))

    def under(self, name, range):
        text = self.text(name)
        return text[self._offset(text, range.start) : self._offset(text, range.end)]

    def edited(self, name, edits):
        text = self.text(name)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = (self._offset(text, position) for position in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text


def with_cursor(marked, text=VALLEY, instead_of=None):
    """Puts `marked` in place of the same text without its cursor."""
    old = instead_of or marked.replace(CURSOR, "")
    assert old in text
    return text.replace(old, marked, 1)
