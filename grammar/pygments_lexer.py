"""A Pygments lexer for .scn files. Installing scnlang registers it as `scn`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pygments import token
from pygments.lexer import Lexer

from .highlighting import scopes

_TOKENS = {
    "comment.line.number-sign": token.Comment.Single,
    "constant.language": token.Keyword.Constant,
    "constant.numeric": token.Number,
    "constant.other.label": token.Name.Label,
    "entity.name.function": token.Name.Function,
    "keyword.control": token.Keyword,
    "keyword.operator": token.Operator,
    "keyword.other.unit": token.Keyword.Type,
    "punctuation.separator.table": token.Punctuation,
    "storage.type": token.Keyword.Declaration,
    "string.quoted.double": token.String.Double,
    "support.type": token.Keyword.Type,
    "variable.language": token.Name.Builtin.Pseudo,
}


class ScnLexer(Lexer):  # type: ignore[misc]
    name = "scn"
    aliases = ["scn", "scnlang"]
    filenames = ["*.scn"]
    mimetypes = ["text/x-scn"]

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        done = 0
        for start, end, scope in scopes(text):
            if start > done:
                yield done, token.Text, text[done:start]
            yield start, _TOKENS[scope], text[start:end]
            done = end
        if done < len(text):
            yield done, token.Text, text[done:]
