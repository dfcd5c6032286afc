"""A module's memory: registers, the position, constant tuples, the heap, blank tables, and the stack."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from scn_runtime import slots
from scn_runtime.rationals import Rational

from ...ir.module import Module
from ...ir.subjects import Cache
from ...program import symbols as s
from ...program.types import BOOL, Type
from . import words
from .library.machine import G, P

REGISTERS, POSITION = 64, 2048
HEAP_END = 192 << 20
_STACK = 64 << 20
_PAGE = 1 << 16
_LARGEST_FLAT = 32  # values. A larger variable is cut into chunks
_LEAST_CHUNK = 4  # bits
_REGISTERS = [name for sort in (G, *G.__subclasses__()) for name in sort.__annotations__]
assert len(set(_REGISTERS)) == len(_REGISTERS) <= (POSITION - REGISTERS) // 8
ADDRESSES = {f"G.{name}": REGISTERS + 8 * at for at, name in enumerate(_REGISTERS)}
ADDRESSES |= {f"P.{name}": POSITION + 8 * at for at, name in enumerate(P.__annotations__)}


class TooLarge(Exception):
    """A constant does not fit in a word."""


class Place(NamedTuple):
    """Of a variable or an index."""

    address: int
    bits: int  # of the index within a chunk, or 0 if it has no chunks
    size: int


class States(NamedTuple):
    """The ways in which a few small variables can be filled, numbered."""

    address: int  # of the present one's number
    size: int  # how many there are
    weights: dict[s.Variable, tuple[int, ...]]  # of each value, as a digit of that number


def values_of(type: Type) -> int:
    """How many there are besides none, or 0 if there is no end to them."""
    if type.shape not in ("", "?"):
        return 0
    return len(type.kind.instances) if type.kind else 2 * (type.one == BOOL)


def index_size(field: s.Variable) -> int:
    """One for each value and one for none, or 0 if there is no end to them."""
    kind = None if field.type.is_group else field.type.kind
    return len(kind.instances) + 1 if kind else 3 * (field.type.one == BOOL)


class Memory:
    def __init__(self, module: Module) -> None:
        assert module.layout is not None
        self.texts: dict[str, int] = {}
        self._tuples: dict[bytes, int] = {}
        self._columns: dict[s.Variable, int] = {}
        self._image, self._blank_end = bytearray(), HEAP_END
        self._end = POSITION + 8 * len(P.__annotations__)
        self.places: dict[s.Variable, Place] = {}
        for variable, slot in module.layout.slots.items():
            is_built_in = slot < slots.FIRST_FREE
            self.places[variable] = (
                Place(ADDRESSES["P.turn"] + 8 * slot, 0, 1) if is_built_in else self._place(variable.size)
            )
        self.key_end = self._end
        self.indexes = {one: self._place(index_size(one)) for one in module.indexed if index_size(one)}
        # Caches that rest on the same variables share a token.
        self._tokens = {
            reads: self._place(1).address for reads in dict.fromkeys(one.reads for one in module.caches)
        }
        self._caches = set(module.caches)
        tabulated = dict.fromkeys(one.reads for one in module.caches if one.is_tabulated)
        self.states = {reads: self._states(reads) for reads in tabulated}
        self.position_size = self._end - POSITION
        self.empty = words.TUPLE | self._end
        self.tuples = self._end + words.ITEMS

    def _place(self, size: int) -> Place:
        bits = 0 if size <= _LARGEST_FLAT else max(size.bit_length() // 2 - 1, _LEAST_CHUNK)
        place = Place(self._end, bits, size)
        self._end += 8 * (size + (1 << bits) - 1 >> bits)
        return place

    def _states(self, reads: frozenset[s.Variable]) -> States:
        count, weights = 1, {}
        for variable in (one for one in self.places if one in reads):
            base = values_of(variable.type) + bool(variable.type.shape)
            weights[variable] = tuple(count * base**at for at in range(variable.size))
            count *= base**variable.size
        return States(self._place(1).address, count, weights)

    def token(self, cache: Cache) -> int | None:
        """Its address. None if its results hold for good."""
        return self._tokens[cache.reads] if cache in self._caches else None

    def tokens(self, variable: s.Variable | None = None) -> list[int]:
        """Of the caches that rest on it, or of all."""
        return [address for reads, address in self._tokens.items() if variable is None or variable in reads]

    def renewed(self, variable: s.Variable | None = None) -> list[int]:
        """What takes a new token when it is assigned from outside the rules."""
        states = (one.address for reads, one in self.states.items() if variable is None or variable in reads)
        return [*self.tokens(variable), *states]

    def blank(self, size: int) -> int:
        """The address of so many zero bytes, which cost nothing until they are used."""
        self._blank_end += size + 63 & -64
        return self._blank_end - (size + 63 & -64)

    def word(self, value: Any) -> int:
        if isinstance(value, int):
            if abs(value) >= words.WHOLE:
                raise TooLarge
            return int(value)
        if isinstance(value, str):
            return words.TEXT | self.texts.setdefault(str(value), len(self.texts))
        if isinstance(value, Rational):
            if (word := words.fraction(value.numerator, value.denominator)) is None:
                raise TooLarge
            return word
        return words.NONE if value is None else self.sealed(map(self.word, value))

    def column(self, variable: s.Variable) -> int:
        """The tuple of the values of one that never changes."""
        if variable not in self._columns:
            self._columns[variable] = self.word(variable.initial or ())
        return self._columns[variable]

    def sealed(self, items: Iterable[int]) -> int:
        packed = array("q", items).tobytes()
        if packed and packed not in self._tuples:
            self._tuples[packed] = words.TUPLE | self.tuples + len(self._image)
            self._image += array("q", [len(packed) // 8, 0]).tobytes() + packed
        return self._tuples.get(packed, self.empty)

    def listed(self, items: list[int]) -> int:
        """A list of the typed subset, which must not be changed."""
        start = (self.sealed(items) & 0xFFFFFFFF) + words.ITEMS
        return (self.sealed((len(items), len(items), start)) & 0xFFFFFFFF) + words.ITEMS

    def _first_position(self, module: Module) -> array[int]:
        position = array("q", bytes(self.position_size))

        def fill(place: Place, values: Sequence[Any]) -> None:
            items, start, step = (
                list(map(self.word, values)),
                (place.address - POSITION) // 8,
                1 << place.bits,
            )
            if place.bits:
                items = [self.sealed(items[at : at + step]) for at in range(0, len(items), step)]
            position[start : start + len(items)] = array("q", items)

        for variable, place in self.places.items():
            fill(place, variable.initial or ())
        for field, place in self.indexes.items():
            holders: list[list[int]] = [[] for _ in range(place.size)]
            for one, value in enumerate(field.initial or ()):
                holders[0 if value is None else value + 1].append(one)
            fill(place, holders)
        return position

    def text(self, module: Module) -> tuple[str, int]:
        """Its declaration with its contents, and the stack's address. Nothing may be added afterwards."""
        position = self._first_position(module)
        stack = self.blank(_STACK)
        heap = array("q", [self.tuples + len(self._image)]).tobytes()
        parts = {ADDRESSES["G.heap"]: heap, POSITION: position.tobytes(), self.tuples: bytes(self._image)}
        escaped = {address: part.hex("\\") for address, part in parts.items() if part}
        data = "\n".join(f'(data (i32.const {address}) "\\{text}")' for address, text in escaped.items())
        pages = self._blank_end // _PAGE
        if self._blank_end >= 1 << 31 or self.tuples + len(self._image) > HEAP_END // 2:
            raise TooLarge
        return f'(memory (export "memory") {pages} {pages})\n{data}', stack
