"""What a module asks about the face-down pieces in a text, since only the host holds texts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from scn_runtime.disguises import disguised, pieces_in
from scn_runtime.rules import Kind, Rules
from scn_runtime.stand_ins import Backs, is_stand_in


class _Given(Backs):
    def __init__(self, firsts: Mapping[int, int]) -> None:
        self._firsts = firsts

    def is_down(self, piece: int | None) -> bool:
        return piece is not None and is_stand_in(self._firsts[piece]) and not is_stand_in(piece)

    def first_like(self, piece: int) -> int:
        return self._firsts[piece]


def pieces_named(rules: Rules, value: Any) -> tuple[tuple[int, int], ...]:
    """Each with the number by which its kind goes."""
    return tuple(
        (rules.variables.index(kind.face_down.identity), piece)
        for kind, piece in pieces_in(rules, value)
        if kind.face_down
    )


def with_stand_ins(rules: Rules, question: str, firsts: Sequence[int]) -> str:
    """For each piece that it names, `firsts` has the piece or else the first stand-in that it may be."""
    given: dict[Kind, dict[int, int]] = {}
    for (kind, piece), first in zip(pieces_in(rules, question), firsts, strict=True):
        given.setdefault(kind, {})[piece] = first
    return disguised(rules, question, lambda kind: _Given(given[kind]))
