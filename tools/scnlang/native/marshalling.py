"""Python's objects into a machine's arena and back, by the types that compiled code has for them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from operator import call
from typing import Any, NamedTuple

from scn_compiler.emit.wasm.guest_manifest import Layout, Shape, referred_to
from scn_compiler.emit.wasm.library import containers
from scn_compiler.emit.wasm.words import MISSING, NONE
from scn_runtime.dice import MASK, Dice

from .machine import A, Declined, Machine, register
from .positions import signed

FREE, CEILING = register("G.free"), register("G.ceiling")
_AS_RULES_HOLD = ("any", "text", "number", "none")
_FIXED = (*_AS_RULES_HOLD, "int", "bool", "float", "tuple", "record")
Change = Callable[[], object]
Changes = Callable[[Any, int], list[Change]]  # from a thing and its word, what brings it up to date


class Codec(NamedTuple):
    """For one type."""

    write: Callable[[Any], int]
    read: Callable[[int], Any]


class _Class(NamedTuple):
    kind: type
    number: int
    size: int  # in words
    is_lasting: bool
    fields: list[tuple[str, int, Codec]]  # each with the number of its word


class _Known(dict[Any, Any]):
    """The results of a function, which are looked up with no call of Python."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, self._function(key))


def optional(write: Callable[[Any], int], read: Callable[[int], Any]) -> Codec:
    """From functions that are never given none."""
    return Codec(
        lambda one: NONE if one is None else write(one), lambda word: None if word == NONE else read(word)
    )


def _is_fixed(shape: Shape) -> bool:
    """Whether its word is good for as long as the machine is."""
    return shape[0] in _FIXED and all(map(_is_fixed, shape[1]))


def _bits(number: float) -> int:
    return array("q", array("d", [number]).tobytes())[0]


def _float(word: int) -> float:
    return array("d", array("q", [word]).tobytes())[0]


_SCALARS = {
    "int": Codec(
        lambda one: NONE if one is None else signed(one), lambda word: None if word == NONE else word
    ),
    "bool": optional(int, bool),
    "float": optional(_bits, _float),
    "callable": optional(lambda _: 1, int),  # an entry can only ask whether there is one
}
_DICE_STATE = Codec(signed, lambda word: word & MASK)


def _refill(container: Any, content: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(content)


class Marshaller(ABC):
    """For one guest in one machine."""

    def __init__(self, machine: Machine, prefix: str) -> None:
        self._machine, self._words = machine, machine.words
        self._prefix = prefix  # of the guest's functions
        self._classes: list[_Class] = []
        self._by_kind: dict[type, _Class] = {}
        self._is_lasting = False  # what is being written is part of something that is
        self.has_added = False  # to what lasts, in this call
        # The word of each thing by its `id`, and each thing by its word: for good, and for one call.
        self._lasting_words: dict[int, int] = {}
        self._lasting: dict[int, Any] = {}
        self._passing_words: dict[int, int] = {}
        self._passing: dict[int, Any] = {}
        self._given: list[tuple[Changes, Any, int]] = []
        self._written: dict[int, list[int]] = {}  # the items or the fields of each of those, by its word

    @abstractmethod
    def opaque(self, kind: type) -> Codec:
        """For a class that only primitives look into."""

    def learn(self, layouts: list[Layout]) -> None:
        for number, layout in enumerate(layouts):
            kind = referred_to(layout["kind"])
            fields = [
                (name, offset // 8, _DICE_STATE if kind is Dice else self.codec(shape))
                for name, offset, shape in layout["fields"]
            ]
            self._by_kind[kind] = _Class(kind, number, layout["size"] // 8, layout["is_lasting"], fields)
        self._classes = list(self._by_kind.values())

    def forget_call(self) -> None:
        self._passing_words, self._passing, self._given, self._written = {}, {}, [], {}

    def forget_all(self) -> None:
        self._lasting_words, self._lasting = {}, {}

    def write_for_good(self, codec: Codec, value: Any) -> int:
        was_lasting, self._is_lasting, self.has_added = self._is_lasting, True, True
        try:
            return codec.write(value)
        finally:
            self._is_lasting = was_lasting

    def copy_back(self) -> None:
        """Everything is read before anything is changed, so that a failure changes nothing."""
        for change in [one for changes, value, word in self._given for one in changes(value, word)]:
            change()

    def placed(self, items: list[int]) -> int:
        """The address of a copy of these words."""
        words = self._words
        start = words[FREE]
        words[FREE] = end = start + 8 * len(items)
        if end > words[CEILING]:
            raise Declined
        words[start // 8 : end // 8] = array("q", items)
        return start

    def _note(self, value: Any, word: int) -> None:
        if self._is_lasting:
            self._lasting_words[id(value)], self._lasting[word], self.has_added = word, value, True
        else:
            self._passing_words[id(value)], self._passing[word] = word, value

    def changeable(self, write: Callable[[Any], int], read: Callable[[int], Any], changes: Changes) -> Codec:
        """Such a thing is copied once, however many hold it."""

        def write_once(value: Any) -> int:
            if value is None:
                return NONE
            if word := self._lasting_words.get(id(value)) or self._passing_words.get(id(value)):
                return word
            word = write(value)
            if id(value) not in self._lasting_words:
                self._note(value, word)
                if not self._is_lasting:
                    self._given.append((changes, value, word))
            return word

        def read_once(word: int) -> Any:
            found = self._passing.get(word, self._lasting.get(word))
            return self._passing.setdefault(word, read(word)) if found is None and word != NONE else found

        return Codec(write_once, read_once)

    def codec(self, shape: Shape) -> Codec:
        sort, parts, kinds = shape
        inner = [self.codec(one) for one in parts]
        match sort:
            case "tuple" | "sequence" | "record":
                found = self._tuple(inner, sort != "record", referred_to(kinds[0])._make if kinds else tuple)
                return Codec(*(_Known(one).__getitem__ for one in found)) if _is_fixed(shape) else found
            case "list":
                return self._container(
                    partial(self._write_list, inner[0]), partial(self._read_list, inner[0])
                )
            case "set" | "dict":
                return self._container(partial(self._write_table, inner), partial(self._read_table, inner))
            case "object":
                return self.changeable(self._write_object, self._read_object, self._changes_of_object)
            case "opaque":
                return self.opaque(referred_to(kinds[0]))
        return _SCALARS.get(sort) or Codec(self._machine.word, self._machine.value)

    def _tuple(self, inner: list[Codec], is_open: bool, make: Callable[[Any], Any]) -> Codec:
        machine, writers, readers = self._machine, [one.write for one in inner], [one.read for one in inner]

        def each(functions: list[Callable[[Any], Any]], items: Sequence[Any]) -> list[Any]:
            return list(map(functions[0], items) if is_open else map(call, functions, items))

        return optional(
            lambda items: machine.sealed(each(writers, items)) if items else machine.word(()),
            lambda word: make(each(readers, machine.items(word))),
        )

    def _items(self, word: int, is_list: bool) -> list[int]:
        """The words of a list's items, or of a table's pairs."""
        words = self._words
        start = words[(word + containers.START) // 8] // 8
        return words[
            start : start + (words[word // 8] if is_list else 2 * words[(word + containers.USED) // 8])
        ].tolist()

    def _container(self, write: Callable[[Any], int], read: Callable[[int], Any]) -> Codec:
        def changes(container: Any, word: int) -> list[Change]:
            is_same = self._items(word, isinstance(container, list)) == self._written[word]
            return [] if is_same else [partial(_refill, container, read(word))]

        return self.changeable(write, read, changes)

    def _write_list(self, codec: Codec, items: list[Any]) -> int:
        written = list(map(codec.write, items))
        word = self.placed([len(items), len(items), self._words[FREE] + 24, *written])
        self._written[word] = written
        return word

    def _read_list(self, codec: Codec, word: int) -> list[Any]:
        return list(map(codec.read, self._items(word, is_list=True)))

    def _write_table(self, inner: list[Codec], table: Any) -> int:
        count, room = len(table), 1 << len(table).bit_length()
        pairs = [NONE] * (2 * room)
        pairs[: 2 * count : 2] = map(inner[0].write, table)
        if inner[1:]:
            pairs[1 : 2 * count : 2] = map(inner[1].write, table.values())
        word = self.placed([count, room, self._words[FREE] + 40, count, 0, *pairs])
        self._written[word] = pairs[: 2 * count]
        if room > containers.MOST_UNINDEXED:
            held, self._words[A] = self._words[A], word
            self._machine.run(f"{self._prefix}index")
            self._words[A] = held
        return word

    def _read_table(self, inner: list[Codec], word: int) -> Any:
        pairs = self._items(word, is_list=False)
        are_present = [key != MISSING for key in pairs[::2]]
        keys = map(inner[0].read, compress(pairs[::2], are_present))
        if not inner[1:]:
            return set(keys)
        return dict(zip(keys, map(inner[1].read, compress(pairs[1::2], are_present)), strict=True))

    def _write_object(self, value: Any) -> int:
        known = self._by_kind.get(type(value))
        if known is None:
            raise Declined  # a subclass that was not compiled
        written, was_lasting = [known.number] * known.size, self._is_lasting
        word = self.placed(written)
        self._is_lasting |= known.is_lasting
        try:
            self._note(value, word)
            for name, at, codec in known.fields:
                self._words[word // 8 + at] = written[at] = codec.write(getattr(value, name))
        finally:
            self._is_lasting = was_lasting
        self._written[word] = written
        return word

    def _read_object(self, word: int) -> Any:
        words, start = self._words, word // 8
        known = self._classes[words[start]]
        made: Any = object.__new__(known.kind)
        self._passing[word] = made
        for name, at, codec in known.fields:
            object.__setattr__(made, name, codec.read(words[start + at]))
        return made

    def _changes_of_object(self, value: Any, word: int) -> list[Change]:
        old = self._written[word]
        new = self._words[word // 8 : word // 8 + len(old)].tolist()
        return [
            partial(object.__setattr__, value, name, codec.read(new[at]))
            for name, at, codec in (self._classes[old[0]].fields if new != old else ())
            if new[at] != old[at]
        ]
