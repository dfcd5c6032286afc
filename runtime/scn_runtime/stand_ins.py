"""What a face-down piece is to those who may not see its face: a stand-in, named for what its back shows.

A stand-in is a number of the piece's kind, far beyond its instances. It is worked out afresh from the table,
and so holds nothing by which a piece could be followed.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from . import text
from .audiences import Audience, declared_audience
from .phrases import Sort
from .rules import Data, Function, Kind, Rules, Variable

FIRST_STAND_IN = 1 << 24
OFF_MAP, UNPLACED = -1, -2

Look = tuple[tuple[Any, ...], ...]  # what a back shows, in a form that sorts
_UNSEEN, _NOTHING = (0,), (1,)


def is_stand_in(number: object) -> bool:
    return type(number) is int and number >= FIRST_STAND_IN


def value_on(part: tuple[Any, ...], unseen: Any) -> Any:
    """Of one part of a look."""
    return unseen if part == _UNSEEN else None if part == _NOTHING else part[1]


class StandIn(NamedTuple):
    side: int | None
    place: int  # a sector, OFF_MAP, or UNPLACED where its back does not tell
    rank: int  # among those of that side and place, from 0


class _Names(tuple[str, ...]):
    """Those of the instances, and by their numbers those of the stand-ins too."""

    kind: FaceDownKind

    def __getitem__(self, at: Any) -> Any:
        return self.kind.name_of(at) if is_stand_in(at) else super().__getitem__(at)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or self.kind.number_of(text.key(str(name))) is not None


class _Numbers(dict[str, int]):
    kind: FaceDownKind

    def get(self, name: str, default: Any = None) -> Any:
        found = super().get(name)
        found = self.kind.number_of(name) if found is None else found
        return default if found is None else found

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.get(name) is not None

    def __missing__(self, name: str) -> int:
        if (found := self.kind.number_of(name)) is None:
            raise KeyError(name)
        return found


@dataclass(frozen=True, eq=False, kw_only=True)
class FaceDownKind(Kind):
    """Its `names` and `numbers` also answer for stand-ins."""

    rules: Rules  # for the names of sides and sectors
    held: frozenset[tuple[Function, str]]  # the names under which the rules that wait hold its pieces

    @staticmethod
    def of(kind: Kind, rules: Rules, held: Iterable[tuple[Function, str]]) -> FaceDownKind:
        own = {one.name: getattr(kind, one.name) for one in fields(Kind)}
        return FaceDownKind(**own, rules=rules, held=frozenset(held))

    @cached_property
    def names(self) -> tuple[str, ...]:
        names = _Names(instance.name for instance in self.listed)
        names.kind = self
        return names

    @cached_property
    def numbers(self) -> dict[str, int]:
        numbers = _Numbers(self.rules.kinds[self.name].numbers)
        numbers.kind = self
        return numbers

    @cached_property
    def _places(self) -> int:
        return len(self.rules.kinds["sector"].names) - UNPLACED

    def number(self, one: StandIn) -> int:
        side = 0 if one.side is None else one.side + 1
        return FIRST_STAND_IN + (side * self._places + one.place - UNPLACED) * len(self.listed) + one.rank

    def stand_in(self, number: int) -> StandIn:
        spot, rank = divmod(number - FIRST_STAND_IN, len(self.listed))
        side, place = divmod(spot, self._places)
        return StandIn(side - 1 if side else None, place + UNPLACED, rank)

    def name_of(self, number: int) -> str:
        side, place, rank = self.stand_in(number)
        where = {OFF_MAP: "off_map", UNPLACED: "face_down"}.get(place)
        parts = (
            "" if side is None else self.rules.sides[side],
            self.name,
            str(rank + 1) if rank else "",
            where or f"in_{self.rules.kinds['sector'].names[place]}",
        )
        return "_".join(filter(None, parts))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        nouns = (self.name, self.rules.titled(Sort.KIND, self.name) or self.name)
        noun = "|".join(re.sub(r"(?:\\ |_)+", "[ _]+", re.escape(text.key(one))) for one in nouns)
        where = r"in[ _]+(?P<place>.+)|(?P<off>off[ _]+(?:the[ _]+)?map)|face[ _]+down"
        return re.compile(rf"(?:(?P<side>.+?)[ _]+)?(?:{noun})[ _]+(?:(?P<rank>\d{{1,6}})[ _]+)?(?:{where})")

    def number_of(self, written: str) -> int | None:
        """Of a stand-in, by its name or as it is printed."""
        found = self._pattern.fullmatch(written)
        if found is None:
            return None
        side = self.rules.find("side", found["side"]) if found["side"] else None
        unsaid = OFF_MAP if found["off"] else UNPLACED
        place = self.rules.find("sector", found["place"]) if found["place"] else unsaid
        rank = int(found["rank"] or 1) - 1
        if place is None or (found["side"] and side is None) or not 0 <= rank < len(self.listed):
            return None
        return self.number(StandIn(side, place, rank))


class Backs:
    """The face-down pieces of one kind, as one viewer has them. It lasts until the table changes."""

    def __init__(
        self, kind: Kind, read: Callable[[Variable, int], Any], sees: Callable[[Variable, int], Any]
    ) -> None:
        assert isinstance(kind, FaceDownKind) and kind.face_down
        self.kind, self._spec, self._read, self._sees = kind, kind.face_down, read, sees
        self._stacks: dict[StandIn, list[tuple[Look, int]]] = {}

    @staticmethod
    def at(rules: Rules, kind: Kind, data: Data, viewers: Audience) -> Backs:
        """What every one of the viewers sees."""
        return Backs(
            kind,
            lambda variable, at: variable.read(data, at),
            lambda variable, at: declared_audience(rules, variable, data, at) & viewers == viewers,
        )

    @staticmethod
    def given(kind: Kind, data: Data, hidden: Container[tuple[Variable, int]]) -> Backs:
        return Backs(kind, lambda variable, at: variable.read(data, at), lambda *cell: cell not in hidden)

    def is_down(self, piece: int | None) -> bool:
        return piece is not None and piece < FIRST_STAND_IN and not self._sees(self._spec.identity, piece)

    def shows(self, variable: Variable | None, piece: int) -> bool:
        return variable in self._shown and bool(variable.seen_by is None or self._sees(variable, piece))

    @cached_property
    def _shown(self) -> frozenset[Variable]:
        return frozenset(self._spec.shown)

    def look(self, piece: int) -> Look:
        return tuple(
            _UNSEEN
            if one.seen_by and not self._sees(one, piece)
            else _NOTHING
            if (value := self._read(one, piece)) is None
            else (2, value)
            for one in self._spec.shown
        )

    def spot(self, piece: int) -> StandIn:
        """The first stand-in of its side and place."""
        spec, side, place = self._spec, None, UNPLACED
        if spec.side and self.shows(spec.side, piece):
            side = self._read(spec.side, piece)
        if spec.position and self.shows(spec.position, piece):
            place = self._read(spec.position, piece)
        return StandIn(side, OFF_MAP if place is None else place, 0)

    def _in_play(self) -> Iterable[int]:
        in_play, pieces = self.kind.in_play, range(len(self.kind.listed))
        return (one for one in pieces if self._read(in_play, one)) if in_play else pieces

    def _stack(self, spot: StandIn) -> list[tuple[Look, int]]:
        if spot not in self._stacks:
            near, position = self._in_play(), self._spec.position
            if position and spot.place >= 0:
                near = (one for one in near if self._read(position, one) == spot.place)
            here = (one for one in near if self.spot(one) == spot and self.is_down(one))
            self._stacks[spot] = sorted((self.look(one), one) for one in here)
        return self._stacks[spot]

    def down(self) -> list[int]:
        return [one for one in self._in_play() if self.is_down(one)]

    def can_tell(self, pieces: Iterable[int]) -> bool:
        """Whether what never changes on their backs tells these from the other face-down pieces."""
        fixed, down = [one for one in self._spec.shown if one.slot is None], set(self.down())
        among = down.intersection(pieces)
        backs = [{tuple(one.initial[at] for one in fixed) for at in some} for some in (among, down - among)]
        return backs[0].isdisjoint(backs[1])

    def alike(self, number: int) -> tuple[int, ...]:
        """The pieces that a stand-in may be. There are none if nothing lies there."""
        one = self.kind.stand_in(number)
        stack = self._stack(one._replace(rank=0))
        return (
            tuple(piece for look, piece in stack if look == stack[one.rank][0]) if stack[one.rank :] else ()
        )

    def first_like(self, piece: int) -> int:
        """The first stand-in that a face-down piece may be."""
        spot, look = self.spot(piece), self.look(piece)
        return self.kind.number(spot._replace(rank=sum(other < look for other, _ in self._stack(spot))))

    def disguised(self, pieces: Iterable[int | None]) -> tuple[Any, ...]:
        """Those that are seen keep their order. The stand-ins follow in theirs, and then any None."""
        seen, firsts, nothing = list[int](), Counter[int](), list[None]()
        for piece in pieces:
            if piece is None:
                nothing.append(piece)
            elif self.is_down(piece):
                firsts[self.first_like(piece)] += 1
            else:
                seen.append(piece)
        return (
            *seen,
            *sorted(first + at for first, count in firsts.items() for at in range(count)),
            *nothing,
        )

    def disguise(self, value: Any) -> Any:
        """Of one piece, none, or a set."""
        return self.disguised(value) if isinstance(value, tuple) else self.disguised((value,))[0]
