"""What a file says, apart from where it says it. Formatting must leave this the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from scn_compiler.diagnostics import Span
from scn_compiler.syntax import tree as t
from scn_compiler.syntax.layout import Line, Text


def meaning(file: t.File) -> object:
    return _without_places(file.block), [comment.text for comment in file.comments]


def flattened(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from flattened(line.children)


def nodes(node: Any) -> Iterator[Any]:
    """The node and all that are inside it."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, tuple) and not isinstance(node, Text):
            pending += [part for part in node if isinstance(part, tuple) and not isinstance(part, Span)]


def _without_places(node: Any) -> object:
    match node:
        case Span():
            return None
        case t.String():
            return re.sub("\n+", "\n", node.inside.text)
        case t.Row():
            return [cell.text for cell in node.cells]
        case Text() | Line():
            return "".join(node.text.split())
        case t.Block():
            return [_without_places(part) for part in node._replace(raw=tuple(flattened(node.raw)))]
        case tuple():
            return [type(node).__name__, *map(_without_places, node)]
    return node
