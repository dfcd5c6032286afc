"""Marks for the typed subset of Python, in which the bots' inner loops are written.

Such code runs as it is. The fast engine also compiles it: docs/subset.md says what it may hold.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import unwrap
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

DECLINED = object()
HOSTED: set[Callable[..., Any]] = set()
LASTING: set[type] = set()


def entry(function: F) -> F:
    """A call runs in the fast engine if its first position does, and here if that engine declines it."""

    @wraps(function)
    def wherever(*arguments: Any) -> Any:
        for argument in arguments:
            first = argument[0] if type(argument) is list and argument else argument
            if (run := getattr(first, "run_compiled", None)) is not None:
                if (result := run(function, arguments)) is not DECLINED:
                    return result
                break
        return function(*arguments)

    wherever.is_entry = True  # type: ignore[attr-defined]
    return cast(F, wherever)


def hosted(function: F) -> F:
    """It is pure, and is never compiled. Compiled code calls it once for each set of arguments."""
    HOSTED.add(unwrap(function))
    return function


def lasting(kind: C) -> C:
    """An object of it never changes once it is made, so the fast engine may keep a copy between calls."""
    LASTING.add(kind)
    return kind


def total(numbers: Iterable[float]) -> float:
    """From left to right. What `sum` makes of floats depends on the version of Python."""
    found = 0.0
    for number in numbers:
        found += number
    return found
