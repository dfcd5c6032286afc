"""A simultaneous phase under way, as a module's words and back."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from scn_compiler.emit.wasm.library.cells import FROZEN_BITS
from scn_compiler.emit.wasm.library.orders import DRAFTER_BITS
from scn_runtime import slots
from scn_runtime.engine import as_type
from scn_runtime.merging import Gathering, differences, write
from scn_runtime.position import refresh
from scn_runtime.rules import Data, Variable
from scn_runtime.standing import INDEX_BITS

from .machine import Machine

_PART = 1 << FROZEN_BITS
_FOREIGN = 1 << 42  # above the numbers that a module gives to its own phases


class Gatherings:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._rules = machine, machine.rules
        # A phase is known by its start, so one that has been in Python must come back with the same number.
        self._starts: dict[int, Data] = {}
        self._known: dict[
            int, tuple[Data, int, int]
        ] = {}  # by the id of a start: it, its number and its word

    @cached_property
    def _stored(self) -> list[tuple[Variable, int]]:
        """Each with its chunks' bits, in the order in which they lie."""
        by_slot = {one.slot: one for one in self._rules.variables if one.initial}
        places = self._machine.manifest["variables"]
        return [(by_slot[slot], bits) for slot, _, bits in places if slot >= slots.FIRST_FREE]

    @cached_property
    def _numbers(self) -> dict[Variable, int]:
        return {variable: number for number, variable in enumerate(self._rules.variables)}

    def frozen(self, data: Data) -> int:
        flat: list[Any] = data[: slots.AUDITOR]
        for variable, bits in self._stored:
            values = tuple([variable.read(data, at) for at in range(len(variable.initial))])
            flat += (
                [values[at : at + (1 << bits)] for at in range(0, len(values), 1 << bits)] if bits else values
            )
        parts = (tuple(flat[at : at + _PART]) for at in range(0, len(flat), _PART))
        return self._machine.sealed(list(map(self._machine.word, parts)))

    def thawed(self, word: int) -> Data:
        machine, rules = self._machine, self._rules
        flat = (one for part in machine.items(word) for one in map(machine.value, machine.items(part)))
        data: Data = [None] * (rules.slot_count + rules.cache_count)
        data[: slots.AUDITOR] = [next(flat) for _ in range(slots.AUDITOR)]
        data[slots.PHASE_ENDED] = bool(data[slots.PHASE_ENDED])
        for variable, bits in self._stored:
            values: list[Any] = []
            while len(values) < len(variable.initial):
                values += next(flat) if bits else [next(flat)]
            if variable.sparse and variable.slot is not None:
                data[variable.slot] = {}
            for at, value in enumerate(values):
                write(variable, data, at, as_type(variable.type, value))
        refresh(rules, data)
        return data

    def draft(self, start: Data, draft: Data) -> int:
        changed = differences(self._rules, start, draft)
        cells = [self._numbers[variable] << INDEX_BITS | at for variable, at in changed]
        return self._machine.sealed([self.frozen(draft), self._machine.sealed(cells)])

    def words(self, gathering: Gathering) -> tuple[int, int]:
        """For `P.gathering` and `P.draft`."""
        machine, (start, actors, waiting, actor, drafts) = self._machine, gathering
        if id(start) not in self._known:
            self._known[id(start)] = start, _FOREIGN + len(self._known), self.frozen(start)
            self._starts[_FOREIGN + len(self._known) - 1] = start
        _, number, frozen = self._known[id(start)]
        done = {one: self.draft(start, data) for one, data in drafts}
        each = machine.sealed([done.get(one, machine.word(None)) for one in actors])
        whole = machine.sealed([frozen, *map(machine.word, (actors, waiting, actor)), each])
        return whole, number << DRAFTER_BITS | (0 if actor is None else actor + 1)

    def of(self, word: int, draft: int) -> Gathering:
        machine, number = self._machine, draft >> DRAFTER_BITS
        frozen, *rest, each = machine.items(word)
        actors, waiting, actor = map(machine.value, rest)
        if number not in self._starts:
            start = self._starts[number] = self.thawed(frozen)
            self._known[id(start)] = start, number, frozen
        done = tuple(
            (one, self.thawed(machine.items(draft)[0]))
            for one, draft in zip(actors, machine.items(each), strict=True)
            if draft != machine.word(None)
        )
        return Gathering(self._starts[number], actors, waiting, actor, done)
