"""Where each variable, index and cache lies in a game's flat data."""

from __future__ import annotations

from collections import defaultdict

from scn_runtime import slots

from ..lower.form import Cache, Lowered
from ..program import symbols as s
from .names import Names

_LARGEST_FLAT = 512  # values. Beyond this, copying only those that have changed is cheaper


class Layout:
    def __init__(self, lowered: Lowered, names: Names) -> None:
        program, self._names = lowered.program, names
        fixed = {
            program.current_turn: slots.TURN,
            program.active: slots.ACTIVE,
            program.active_seat: slots.SEAT,
            program.current_phase: slots.PHASE,
            lowered.phase_ended: slots.PHASE_ENDED,
            program.result: slots.RESULT,
            lowered.queue: slots.QUEUE,
        }
        self.slots: dict[object, int] = {}
        self.sparse = {v for v in lowered.variables if not v.is_constant and v.size > _LARGEST_FLAT}
        self.numbers = {variable: number for number, variable in enumerate(lowered.variables)}
        self.emptied_by: dict[s.Variable, list[Cache]] = defaultdict(list)
        for variable, slot in fixed.items():
            self._place(variable, variable.name, slot)
        self._place("auditor", "auditor", slots.AUDITOR)
        free = slots.FIRST_FREE
        for variable in (variable for variable in lowered.variables if not variable.is_constant):
            self._place(variable, full_name(variable), free)
            free += 1 if variable in self.sparse else variable.size
        for variable in lowered.indexed:
            self._place(("index", variable), f"{variable.index[0].name} by {variable.name}", free)
            free += 1
        self.slot_count = free
        for slot, cache in enumerate(lowered.caches, free):
            self._place(cache, f"kept {cache.name}", slot)
            for variable in cache.reads:
                self.emptied_by[variable].append(cache)

    def _place(self, thing: object, name: str, slot: int) -> None:
        self.slots[thing] = slot
        self._names.of(("slot", thing), name, constant=True)

    def name(self, thing: object) -> str:
        return self._names.of(("slot", thing))


def full_name(variable: s.Variable) -> str:
    return f"{variable.index[0].name} {variable.name}" if variable.role == "field" else variable.name
