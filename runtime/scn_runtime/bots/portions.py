"""The parts of a group of troops that are worth a look."""

from __future__ import annotations

from typing import Any

from ..groups import Parts


def _filled(parts: Parts, size: int, first: int) -> Any:
    """As many as there are of each kind in turn, from that one on."""
    group, counts = parts.group, [0] * len(parts.group)
    for step in range(len(group)):
        at = (first + step) % len(group)
        counts[at] = min(group[at][1], size)
        size -= counts[at]
    return tuple([(group[at][0], counts[at]) for at in range(len(group)) if counts[at]])


def portions(parts: Parts) -> list[Any]:
    """The largest first. Then those that leave a guard, about half, and the smallest."""
    least, most = max(parts.least, 0), min(parts.most, sum([pair[1] for pair in parts.group]))
    found: list[Any] = []
    for size in (most, most - 1, least, (most + 1) // 2, most - 2):
        for first in range(len(parts.group) if least <= size <= most else 0):
            part = _filled(parts, size, first)
            if part not in found:
                found.append(part)
    return found
