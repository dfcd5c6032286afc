"""The spaces inside a line. The author's line breaks are kept."""

from __future__ import annotations

import re

from scn_compiler.syntax import tree as t
from scn_compiler.syntax.layout import QUOTED, Line, Text
from scn_compiler.syntax.tokens import Token, tokenize
from scn_runtime.text import LENGTH_UNITS, key

from .meaning import flattened, nodes

_COMMA = re.compile(rf"({QUOTED})|\s*,\s*")
_SPACES = re.compile(rf"({QUOTED})|\s+")
_LISTS = ("enum", "die", "region", "results", "ranked")
_ENDS_A_VALUE = {")", "]", "}", "true", "false", "none", "up", "down", *LENGTH_UNITS}
_NO_SPACE_BEFORE = {",", ":", ")", "]", "}", ".", "..", "?", "["}
_NO_SPACE_AFTER = {"(", "[", "{", ".", "..", "~"}


class Spacing:
    """Most keywords are also good names, so only the tree can tell `f(x)` from `if (x)`."""

    def __init__(self, file: t.File) -> None:
        self.names: set[int] = set()
        self.plurals: set[int] = set()
        self.raw_lines: set[int] = set()
        self.rests: dict[int, int] = {}  # where the text that the grammar leaves whole starts, by line
        self.lists: set[int] = set()  # lines in which a comma is never part of unquoted text
        everything = list(nodes(file.block))
        kinds = {"sectors", *(key(node.plural.text) for node in everything if isinstance(node, t.Kind))}
        for node in everything:
            match node:
                case t.Name():
                    self.names.add(node.span.start)
                case t.Kind():
                    self.plurals.add(node.plural.span.start)
                case t.Block():
                    self.raw_lines.update(line.span.start for line in flattened(node.raw))
                case t.Section(word="map"):
                    self.lists.update(line.span.start for line in flattened(node.block.raw))
                case t.Listing() | t.Clause(value=Text()):
                    rest = node.rest if isinstance(node, t.Listing) else node.value
                    self.rests[node.span.start] = rest.span.start if rest.text else node.span.end
                    names_a_kind = isinstance(node, t.Listing) and key(node.name.text) in kinds
                    if node.word in _LISTS or names_a_kind:
                        beneath = node.block.raw if isinstance(node, t.Listing) else ()
                        self.lists.update(line.span.start for line in (node, *beneath))

    def pieces(self, line: Line, breaks: list[int]) -> list[str]:
        """The text of each physical line. `breaks` are where they start in the logical line."""
        start = line.span.start
        rest = 0 if start in self.raw_lines else self.rests.get(start, line.span.end) - start
        tokens = tokenize(Text(line.text[:rest], line.span))
        gaps = self._gaps(tokens, start)
        pieces = []
        for first, end in zip(breaks, [*breaks[1:], len(line.text)], strict=True):
            code = "".join(
                gap + line.text[token.start : token.end]
                for gap, token in zip(gaps, tokens, strict=True)
                if first <= token.start < end
            )
            whole = line.text[max(first, rest) : end].strip()
            if start in self.lists:
                whole = _COMMA.sub(lambda found: found[1] or ", ", whole)
                if not line.text.lower().startswith("key"):  # a key may give text without quotes
                    whole = _SPACES.sub(lambda found: found[1] or " ", whole)
            pieces.append(f"{code} {whole}".strip())
        return pieces

    def _gaps(self, tokens: list[Token], start: int) -> list[str]:
        """What stands before each token."""
        gaps = []
        after_value = after_sign = False
        for at, token in enumerate(tokens):
            is_call = token.text == "(" and after_value and start + tokens[at + 1].start not in self.plurals
            is_tight = token.text in _NO_SPACE_BEFORE or tokens[at - 1].text in _NO_SPACE_AFTER
            gaps.append("" if is_tight or is_call or after_sign else " ")
            after_sign = token.text in ("-", "+") and not after_value
            after_value = (
                token.kind not in ("NAME", "MARK")
                or start + token.start in self.names
                or token.text.lower() in _ENDS_A_VALUE
            )
        return gaps
