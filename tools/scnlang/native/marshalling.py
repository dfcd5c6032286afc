"""Python's objects into a machine's arena and back, by the types that compiled code has for them."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from scn_compiler.emit.wasm.guest_manifest import GuestManifest, Shape, referred_to
from scn_compiler.emit.wasm.library import containers
from scn_compiler.emit.wasm.words import MISSING, NONE
from scn_runtime.dice import MASK, Dice

from .machine import A, Declined, Machine, register
from .positions import signed

FREE, CEILING = register("G.free"), register("G.ceiling")
_AS_RULES_HOLD = ("any", "text", "number", "none")
_Change = Callable[[], object]


class Codec(NamedTuple):
    """For one type. Neither function is given none."""

    write: Callable[[Any], int]
    read: Callable[[int], Any]
    # For something that compiled code can change: from it and its word, what brings it up to date.
    changes: Callable[[Any, int], list[_Change]] | None = None


class _Class(NamedTuple):
    kind: type
    number: int
    size: int  # in words
    is_lasting: bool
    fields: list[tuple[str, int, Codec]]  # each with the number of its word


def _is_plain(shape: Shape) -> bool:
    """Whether the machine's own `word` and `value` will do."""
    sort, parts, kinds = shape
    is_tuple = sort in ("tuple", "record") and not kinds
    return sort in _AS_RULES_HOLD or (is_tuple and all(one[0] == "int" or _is_plain(one) for one in parts))


def _bits(number: float) -> int:
    return array("q", array("d", [number]).tobytes())[0]


def _float(word: int) -> float:
    return array("d", array("q", [word]).tobytes())[0]


def _refill(container: Any, content: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list) else container.update)(content)


class Marshaller:
    """For one guest in one machine. `opaque` gives the codec for each class that is opaque to it."""

    def __init__(
        self, machine: Machine, prefix: str, manifest: GuestManifest, opaque: Callable[[type], Codec]
    ) -> None:
        self._prefix = prefix  # of the guest's functions
        self.has_added = False  # to what lasts, in this call
        self._machine, self._words, self._opaque = machine, machine.words, opaque
        self._classes = [
            _Class(referred_to(one["kind"]), number, one["size"] // 8, one["is_lasting"], [])
            for number, one in enumerate(manifest["classes"])
        ]
        self._by_kind = {one.kind: one for one in self._classes}
        for known, layout in zip(self._classes, manifest["classes"], strict=True):
            known.fields.extend(
                (name, offset // 8, self.codec(shape)) for name, offset, shape in layout["fields"]
            )
        self._is_lasting = False  # what is being written is part of something that is
        # The word of each thing by its `id`, and each thing by its word: for good, and for one call.
        self._lasting_words: dict[int, int] = {}
        self._lasting: dict[int, Any] = {}
        self._passing_words: dict[int, int] = {}
        self._passing: dict[int, Any] = {}
        self._given: list[tuple[Codec, Any, int]] = []

    def forget_call(self) -> None:
        self._passing_words, self._passing, self._given = {}, {}, []

    def forget_all(self) -> None:
        self._lasting_words, self._lasting = {}, {}

    def write(self, codec: Codec, value: Any) -> int:
        if value is None:
            return NONE
        if codec.changes is None:
            return codec.write(value)
        if word := self._lasting_words.get(id(value)) or self._passing_words.get(id(value)):
            return word
        word = codec.write(value)
        if id(value) not in self._lasting_words:
            self._note(value, word)
            if not self._is_lasting:
                self._given.append((codec, value, word))
        return word

    def write_for_good(self, codec: Codec, value: Any) -> int:
        was_lasting, self._is_lasting, self.has_added = self._is_lasting, True, True
        try:
            return self.write(codec, value)
        finally:
            self._is_lasting = was_lasting

    def _note(self, value: Any, word: int) -> None:
        if self._is_lasting:
            self._lasting_words[id(value)], self._lasting[word] = word, value
            self.has_added = True
        else:
            self._passing_words[id(value)], self._passing[word] = word, value

    def read(self, codec: Codec, word: int) -> Any:
        if word == NONE:
            return None
        if codec.changes is None:
            return codec.read(word)
        found = self._passing.get(word, self._lasting.get(word))
        return self._passing.setdefault(word, codec.read(word)) if found is None else found

    def copy_back(self) -> None:
        """Everything is read before anything is changed, so that a failure changes nothing."""
        changes = [
            one for codec, value, word in self._given if codec.changes for one in codec.changes(value, word)
        ]
        for change in changes:
            change()

    def placed(self, items: list[int]) -> int:
        """The address of a copy of these words."""
        words = self._words
        start = words[FREE]
        words[FREE] = end = start + 8 * len(items)
        if end > words[CEILING]:
            raise Declined
        words[start // 8 : end // 8] = memoryview(array("q", items))
        return start

    def codec(self, shape: Shape) -> Codec:
        sort, parts, kinds = shape
        if _is_plain(shape):
            return Codec(self._machine.word, self._machine.value)
        inner = [self.codec(one) for one in parts]
        match sort:
            case "tuple" | "record":
                return self._tuple(inner, sort == "tuple", referred_to(kinds[0])._make if kinds else tuple)
            case "list":
                return self._container(partial(self._write_list, *inner), partial(self._read_list, *inner))
            case "set" | "dict":
                return self._container(partial(self._write_table, inner), partial(self._read_table, inner))
            case "object":
                return Codec(self._write_object, self._read_object, self._changes_of_object)
            case "opaque":
                return self._opaque(referred_to(kinds[0]))
            case "float":
                return Codec(_bits, _float)
            case "callable":  # an entry can only ask whether there is one
                return Codec(lambda _: 1, int)
        return Codec(signed, bool if sort == "bool" else int)

    def _tuple(self, inner: list[Codec], is_open: bool, make: Callable[[Any], Any]) -> Codec:
        machine = self._machine

        def write(items: tuple[Any, ...]) -> int:
            return machine.sealed(list(map(self.write, inner * len(items) if is_open else inner, items)))

        def read(word: int) -> Any:
            items = machine.items(word)
            return make(map(self.read, inner * len(items) if is_open else inner, items))

        return Codec(write, read)

    def _container(self, write: Callable[[Any], int], read: Callable[[int], Any]) -> Codec:
        def changes(container: Any, word: int) -> list[_Change]:
            content = read(word)
            is_same = content == container and (not isinstance(content, dict) or [*content] == [*container])
            return [] if is_same else [partial(_refill, container, content)]

        return Codec(write, read, changes)

    def _span(self, word: int, count: int) -> list[int]:
        start = self._words[(word + containers.START) // 8] // 8
        return self._words[start : start + count].tolist()

    def _write_list(self, codec: Codec, items: list[Any]) -> int:
        start = self.placed([self.write(codec, one) for one in items])
        return self.placed([len(items), len(items), start])

    def _read_list(self, codec: Codec, word: int) -> list[Any]:
        return [self.read(codec, one) for one in self._span(word, self._words[word // 8])]

    def _write_table(self, inner: list[Codec], table: Any) -> int:
        count, room = len(table), 1 << len(table).bit_length()
        pairs = [NONE] * (2 * room)
        pairs[: 2 * count : 2] = [self.write(inner[0], one) for one in table]
        if inner[1:]:
            pairs[1 : 2 * count : 2] = [self.write(inner[1], one) for one in table.values()]
        word = self.placed([count, room, self.placed(pairs), count, 0])
        if room > containers.MOST_UNINDEXED:
            held, self._words[A] = self._words[A], word
            self._machine.run(f"{self._prefix}index")
            self._words[A] = held
        return word

    def _read_table(self, inner: list[Codec], word: int) -> Any:
        pairs = self._span(word, 2 * self._words[(word + containers.USED) // 8])
        if not inner[1:]:
            return {self.read(inner[0], key) for key in pairs[::2] if key != MISSING}
        present = (pair for pair in zip(pairs[::2], pairs[1::2], strict=True) if pair[0] != MISSING)
        return {self.read(inner[0], key): self.read(inner[1], value) for key, value in present}

    def _write_object(self, value: Any) -> int:
        known = self._by_kind.get(type(value))
        if known is None:
            raise Declined  # a subclass that was not compiled
        word, was_lasting = self.placed([known.number] * known.size), self._is_lasting
        self._is_lasting |= known.is_lasting
        try:
            self._note(value, word)
            for name, at, codec in known.fields:
                self._words[word // 8 + at] = self.write(codec, getattr(value, name))
        finally:
            self._is_lasting = was_lasting
        return word

    def _fields(self, word: int) -> list[tuple[str, Any]]:
        known = self._classes[self._words[word // 8]]
        found = [(name, self.read(codec, self._words[word // 8 + at])) for name, at, codec in known.fields]
        return [(name, state & MASK) for name, state in found] if known.kind is Dice else found

    def _read_object(self, word: int) -> Any:
        made = self._passing[word] = object.__new__(self._classes[self._words[word // 8]].kind)
        for name, one in self._fields(word):
            object.__setattr__(made, name, one)
        return made

    def _changes_of_object(self, value: Any, word: int) -> list[_Change]:
        changed = ((name, one) for name, one in self._fields(word) if one is not getattr(value, name))
        return [partial(object.__setattr__, value, name, one) for name, one in changed]
