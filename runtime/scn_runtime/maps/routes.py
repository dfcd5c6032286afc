"""A value of the type `path`."""

from __future__ import annotations

from typing import NamedTuple

from ..rationals import Number


class Path(NamedTuple):
    sectors: tuple[int, ...]  # the start comes first
    cost: Number | None  # None on a table, where it has a length in its place
    length: int | None = None
