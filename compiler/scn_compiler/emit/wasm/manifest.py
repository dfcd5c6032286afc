"""What a host must know of a module, besides its text. It is plain data, so that it can be kept as JSON."""

from __future__ import annotations

from typing import TypedDict


class Resumable(TypedDict):
    """A function that can stand in a position's stack."""

    number: int
    kept: list[list[tuple[str, str]]]  # at each point from 0, the name and type of each local


class Manifest(TypedDict):
    constants: dict[str, int]  # those of the library's `L`
    position_size: int
    key_end: int
    stack: int
    first_position: int
    fired: int
    empty: int
    counts: tuple[int, int]  # of the Python module's slots and caches
    variables: list[tuple[int, int, int]]  # each one's slot in Python, its address and its chunks' bits
    functions: dict[str, Resumable]  # by its name in Python
    sites: list[tuple[str, int | None]]  # the name of each in Python, and the number of its table
    evaluation: int  # functions for `call`, or 0
    scorecard: int
    surveys: list[int]
    texts: list[str]
    wordings: list[list[str]]  # the types of the parts of each text that is made in play
