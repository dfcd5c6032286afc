"""One instance of a module: its memory, the calls into it, and values as its words."""

from __future__ import annotations

import atexit
import ctypes
import struct
import weakref
from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any, TypeVar

import wasmtime
from wasmtime import _ffi

from scn_compiler.emit.wasm import words
from scn_compiler.emit.wasm.manifest import Manifest
from scn_compiler.emit.wasm.memory import ADDRESSES, POSITION
from scn_runtime.errors import RuleError
from scn_runtime.groups import Parts
from scn_runtime.maps.routes import Path
from scn_runtime.rationals import Rational
from scn_runtime.rules import Rules

from .services import Services

A, B, C, D, ANSWER, TOP, HEAP = (
    ADDRESSES[f"G.{name}"] // 8 for name in ("a", "b", "c", "d", "answer", "top", "heap")
)
_QUESTION, _REPLY = (ADDRESSES[name] // 8 for name in ("G.question", "G.reply"))
_Held = TypeVar("_Held")
_MOST_GARBAGE = 24 << 20  # bytes of heap, after which new positions go in a new machine
_ADDRESS = 0xFFFFFFFF
# wasmtime's own wrappers take twenty times as long as these calls, which are made for every imagined move.
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_void_p)  # the other arguments go unread
_CALL = ctypes.CFUNCTYPE(ctypes.c_void_p, *[ctypes.c_void_p] * 5)(("wasmtime_func_call_unchecked", _ffi.dll))
_DELETE_TRAP = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("wasm_trap_delete", _ffi.dll))
_DELETE_ERROR = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(("wasmtime_error_delete", _ffi.dll))


class Declined(Exception):
    """The module has trapped, or cannot hold a value. The Python engine must take the step."""


_LIVING: weakref.WeakSet[Any] = weakref.WeakSet()


def until_exit(one: _Held) -> _Held:
    """wasmtime's destructors print errors if they run as Python shuts down, so then they are disarmed."""
    _LIVING.add(one)
    return one


@atexit.register
def _disarm() -> None:
    for one in list(_LIVING):
        one._consume()


def register(name: str) -> int:
    """Its place in `Machine.words`."""
    return ADDRESSES[name] // 8


def _host(reference: weakref.ref[Machine]) -> Generator[int, Any, None]:
    """A generator, since a Ctrl-C is raised where Python next runs, and that must be inside the `try`."""
    while True:
        try:
            while True:
                yield 0
                _known(reference).answer()
        except GeneratorExit:
            return
        except (RuleError, Declined, TypeError, LookupError, ValueError):
            pass  # Python will meet it again, in its place
        except BaseException as error:
            _known(reference).interruption = error


def _known(reference: weakref.ref[Machine]) -> Machine:
    machine = reference()
    assert machine is not None
    return machine


def _imported(store: wasmtime.Store, callback: Any) -> wasmtime.Func:
    signature, made = wasmtime.FuncType([], []), _ffi.wasmtime_func_t()
    pointer = ctypes.cast(callback, _ffi.wasmtime_func_unchecked_callback_t)
    no_finalizer = ctypes.CFUNCTYPE(None, ctypes.c_void_p)()
    _ffi.wasmtime_func_new_unchecked(
        store._context(), signature.ptr(), pointer, None, no_finalizer, ctypes.byref(made)
    )
    return wasmtime.Func._from_raw(made)


class Machine:
    """For one thread. Its heap only grows, so it is replaced in time, and freed with its last position."""

    def __init__(
        self, rules: Rules, engine: wasmtime.Engine, module: wasmtime.Module, manifest: Manifest
    ) -> None:
        self.rules, self.manifest = rules, manifest
        self.services = Services(rules, manifest)
        self.interruption: BaseException | None = None
        self._store = store = until_exit(wasmtime.Store(engine))
        host = _host(weakref.ref(self))
        next(host)
        self._callback = _CALLBACK(host.send)
        self._host = _imported(store, self._callback)
        self._exports = exports = wasmtime.Instance(store, module, [self._host]).exports(store)
        memory = exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self.bytes = memoryview(memory.get_buffer_ptr(store)).cast("B")  # it never grows, and so never moves
        self.words = self.bytes.cast("q")
        self.position = self.bytes[POSITION : POSITION + manifest["position_size"]]
        self.loaded: bytes | None = None  # what `position` holds
        self._trap = ctypes.c_void_p()
        self._functions: list[wasmtime.Func] = []
        self._calls: dict[str, Callable[[], int | None]] = {}
        self._add_calls(exports, "")
        self.hosted: dict[int, Callable[[list[int]], int]] = {}  # from words to a word, by number
        self._texts = manifest["texts"].copy()
        self._words: dict[Any, int] = {text: words.TEXT | at for at, text in enumerate(self._texts)}
        self._words |= {None: words.NONE, (): manifest["empty"]}
        self._values: dict[int, Any] = {words.NONE: None, manifest["empty"]: ()}
        self.run("start")
        self.first_heap = self.words[HEAP]
        # A large game fills its heap sooner, and a new machine costs it more.
        self.most_garbage = min(_MOST_GARBAGE + 16 * self.first_heap, 4 * _MOST_GARBAGE)

    @property
    def is_full(self) -> bool:
        return self.words[HEAP] - self.first_heap > self.most_garbage

    def _add_calls(self, exports: Mapping[str, Any], prefix: str) -> None:
        context = ctypes.cast(self._store._context(), ctypes.c_void_p)
        trap = ctypes.c_void_p(ctypes.addressof(self._trap))
        for name, one in exports.items():
            if isinstance(one, wasmtime.Func):
                self._functions.append(one)
                function = ctypes.c_void_p(ctypes.addressof(one._func))
                self._calls[prefix + name] = partial(_CALL, context, function, None, None, trap)

    def admit(self, guest: wasmtime.Module, prefix: str, constants: dict[str, int]) -> None:
        """Its functions can then be run, by their names after the prefix."""

        def provided(origin: str, name: str) -> Any:
            if origin != "constants":
                return self._exports[name] if origin == "game" else self._host
            sort = wasmtime.GlobalType(wasmtime.ValType.i64(), False)
            return wasmtime.Global(self._store, sort, constants[name])

        imports = [provided(one.module, str(one.name)) for one in guest.imports]
        self._add_calls(wasmtime.Instance(self._store, guest, imports).exports(self._store), prefix)

    def run(self, entry: str) -> int:
        error = self._calls[entry]()
        if error or self._trap or self.interruption:
            self._recover(error)
        return self.words[ANSWER]

    def answer(self) -> None:
        question = self.words[_QUESTION]
        number, *given = self.items(question)
        hosted = self.hosted.get(number)
        self.words[_REPLY] = (
            hosted(given) if hosted else self.word(self.services.answer(*self.value(question)))
        )

    def _recover(self, error: int | None) -> None:
        if error:
            _DELETE_ERROR(error)
        elif self._trap:
            _DELETE_TRAP(self._trap)
        self._trap.value = self.loaded = None
        self.words[TOP] = self.manifest["stack"]
        interruption, self.interruption = self.interruption, None
        raise interruption or Declined

    def load(self, state: bytes) -> None:
        if self.loaded is not state:
            self.position[:] = self.loaded = state

    def taken(self) -> bytes:
        """The position, after a call that has changed it."""
        self.loaded = state = self.position.tobytes()
        return state

    def word(self, value: Any) -> int:
        if isinstance(value, int):
            if not -words.WHOLE < value < words.WHOLE:
                raise Declined
            return value
        found = self._words.get(value)
        if found is None:
            found = self._words[value] = self._new_word(value)
        return found

    def _new_word(self, value: Any) -> int:
        if isinstance(value, str):
            self._texts.append(value)
            return words.TEXT | len(self._texts) - 1
        if isinstance(value, Path):
            return self.sealed([words.PATH, *map(self.word, value)])
        if isinstance(value, tuple):
            return self.sealed(list(map(self.word, value)))
        if isinstance(value, Parts):
            return self.sealed([words.PARTS, *map(self.word, (value.group, value.least, value.most))])
        found = words.fraction(value.numerator, value.denominator) if isinstance(value, Rational) else None
        if found is None:
            raise Declined
        return found

    def sealed(self, items: list[int]) -> int:
        """The tuple of these words. It may be called in the middle of a call, whose registers it keeps."""
        held = self.words[A], self.words[ANSWER]
        struct.pack_into(f"{len(items)}q", self.bytes, self.words[TOP], *items)
        self.words[A] = len(items)
        found = self.run("seal")
        self.words[A], self.words[ANSWER] = held
        return found

    def items(self, word: int) -> list[int]:
        at = (word & _ADDRESS) // 8
        return self.words[
            at + words.ITEMS // 8 : at + words.ITEMS // 8 + (self.words[at] & _ADDRESS)
        ].tolist()

    def chained(self, word: int) -> list[list[int]]:
        """Each tuple of a chain starts with the one before it. This is the rest of each, from the first."""
        found = []
        while links := self.items(word):
            word = links[0]
            found.append(links[1:])
        return found[::-1]

    def value(self, word: int) -> Any:
        """A truth comes back as 0 or 1."""
        if -words.WHOLE * 2 < word < words.TUPLE:
            return word
        found = self._values.get(word, self)
        if found is self:
            found = self._values[word] = self._new_value(word)
        return found

    def _new_value(self, word: int) -> Any:
        if word >= words.FRACTION:
            return Rational(*words.parts_of_fraction(word))
        if word >= words.TEXT:
            return self._texts[word & _ADDRESS]
        if word < 0:
            raise Declined  # a wrong guess has done sums with none
        items = self.items(word)
        if min(items) > -words.WHOLE and max(items) < words.TUPLE:
            return tuple(items)
        if items[0] in (words.PATH, words.PARTS):
            return (Path if items[0] == words.PATH else Parts)(*map(self.value, items[1:]))
        return tuple(map(self.value, items))
