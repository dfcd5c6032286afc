"""Reads what a player types. A name may be as it is printed: a title, or with spaces for underscores."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from . import groups, text
from .phrases import Sort
from .rationals import is_storable, parse_fraction


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


class _Kind(Protocol):
    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def numbers(self) -> dict[str, int]: ...


T = TypeVar("T", bound=_HasName)
_BETWEEN_TROOPS = re.compile(r"\s*[,+]\s*|\s+and\s+(?=[0-9])|(?<=[^\d\s])\s+(?=[0-9]+\s+\D)")
_COUNTED = re.compile(r"([0-9]{1,9})(?:\s*[*×]\s*|\s+x\s+|\s+)(.+)", re.DOTALL)


def _readings(written: str) -> Iterator[str]:
    """A sentence may put “the” before a name."""
    yield text.loose(written)
    article, _, rest = written.strip().partition(" ")
    if text.key(article) == "the":
        yield text.loose(rest)


class Spellings:
    """A name as it was declared always means that thing, whatever title another has."""

    def __init__(self, kinds: Mapping[str, _Kind], titles: Mapping[tuple[str, ...], str]) -> None:
        self._kinds, self._titles = kinds, titles
        self._printed: dict[str, dict[str, list[int]]] = {}

    def instances(self, kind: str, written: str) -> list[int]:
        exact = self._kinds[kind].numbers.get(text.key(written))
        if exact is not None:
            return [exact]
        if kind not in self._printed:
            self._printed[kind] = self._index(kind)
        return next(filter(None, map(self._printed[kind].get, _readings(written))), [])

    def _index(self, kind: str) -> dict[str, list[int]]:
        by_name: dict[str, list[int]] = {}
        by_title: dict[str, list[int]] = {}
        for name, number in self._kinds[kind].numbers.items():
            by_name.setdefault(text.loose(name), []).append(number)
        for number, name in enumerate(self._kinds[kind].names):
            if title := self._titles.get((Sort.INSTANCE, kind, name)):
                # A hex is printed with its label after its title.
                for reading in {*_readings(title), text.loose(f"{title} ({name})")}:
                    by_title.setdefault(reading, []).append(number)
        return {reading: numbers for reading, numbers in (by_name | by_title).items() if reading}

    def among(self, things: Iterable[T], sort: Sort, written: str) -> T | None:
        """Of actions, values, variables or the like. None if it could mean several."""
        things, exact = list(things), text.key(written)
        for one in things:
            if text.key(one.name) == exact:
                return one
        for reading in filter(None, _readings(written)):
            titled = [one for one in things if reading in _readings(self._titles.get((sort, one.name), ""))]
            if found := titled or [one for one in things if text.loose(one.name) == reading]:
                return found[0] if len(found) == 1 else None
        return None

    def find(self, kind: str, written: str) -> int | None:
        found = self.instances(kind, written)
        return found[0] if len(found) == 1 else None

    def _troops(self, kind: str, written: str) -> groups.Group:
        """`4 foot`, or a name alone for one."""
        counted = None if self.find(kind, written.strip("`")) is not None else _COUNTED.fullmatch(written)
        one = groups.one_of(self.parse(kind, counted[2] if counted else written))
        return groups.multiplied(int(counted[1]), one) if counted else one

    def _group(self, kind: str, written: str) -> groups.Group:
        written = written.strip("{}` ")
        if text.key(written) in ("", "none"):
            return ()
        try:
            parts = [self._troops(kind, part) for part in written.split(", ")]
        except ValueError:
            parts = [self._troops(kind, part) for part in _BETWEEN_TROOPS.split(written)]
        if sum(map(groups.headcount, parts)) >= 2**31:
            raise ValueError(f"`{written[:40]}` is too many troops")
        return groups.all_merged(parts)

    def parse(self, type: str, written: str) -> Any:
        inner, written = text.element(type), written.strip()
        label = text.key(written.strip("`"))
        if text.is_many(type):
            labels = [] if label == "none" else text.split_labels(written.strip("{}"))
            return tuple(sorted({self.parse(inner, member) for member in labels}))
        if text.is_group(type):
            return self._group(inner, written)
        if type.endswith("?") and written.lower() == "none":
            return None
        if inner == "text":
            return written.strip("`")
        found: Any
        if inner in self._kinds:
            kind = self._kinds[inner]
            found = self.find(inner, written.strip("`"))
            wanted = "one of " + text.listed(list(kind.names), "or") if found is None else ""
        elif inner == "bool":
            found, wanted = text.TRUTH.get(label), "true or false"
        elif inner == "length":
            found, wanted = text.parse_length(label), "a length, such as 3 inches"
        elif inner.startswith("fraction"):
            found, wanted = parse_fraction(written.strip("`")), "a number, such as 2 or 1 1/2"
            found = found if found is not None and is_storable(found) else None
        else:
            digits = label[1:] if label[:1] in "+-" else label
            is_number = digits.isdecimal() and len(digits) < 11 and -(2**31) <= int(label) < 2**31
            found, wanted = int(label) if is_number else None, "a whole number"
        if found is None:
            raise ValueError(f"`{written}` is not {wanted}")
        return found
