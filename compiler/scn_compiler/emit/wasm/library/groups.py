"""The runtime's `groups`, for the word level."""

# mypy: disable-error-code="arg-type"
# The runtime is given words here, whatever its types say.

from __future__ import annotations

from scn_runtime import groups
from scn_runtime.groups import Parts

from ..words import PARTS
from .machine import G, L
from .tuples import freed, push, seal


def merged(a: int, b: int) -> int:
    return freed(G.free, groups.merged(a, b))


def reduced(group: int, taken: int) -> int:
    return freed(G.free, groups.reduced(group, taken))


def has_parts(parts: int) -> bool:
    return Parts.is_any(parts)


def offers(parts: int, part: int) -> bool:
    return freed(G.free, Parts.has(parts, part)) != 0


def push_filled(group: int) -> None:
    if group != L.EMPTY:
        push(group)


def new_parts(group: int, least: int, most: int) -> int:
    mark = G.top
    push(PARTS)
    push(group)
    push(least)
    push(most)
    return seal(mark)
