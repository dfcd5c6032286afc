"""A position of the Python engine as a module's bytes, and back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from scn_compiler.emit.wasm import words
from scn_compiler.emit.wasm.library.calls import RETURNED
from scn_compiler.emit.wasm.library.orders import HANDOVER
from scn_compiler.emit.wasm.words import Step
from scn_runtime import pointing, slots
from scn_runtime.engine import as_type
from scn_runtime.pointing import Pick
from scn_runtime.position import Frame, Position, _hand_back, refresh
from scn_runtime.rules import Data, Site, Variable
from scn_runtime.steps import ActionStep, Chance, Choice, Draw, Handover, Pending, Returned, Roll, TableRoll
from scn_runtime.watcher import Watcher

from .gatherings import Gatherings
from .machine import A, Declined, Machine, register

STACK, PENDING, IS_AUDITED, HAS_FIRED = map(register, ("P.stack", "P.pending", "P.is_audited", "G.has_fired"))
_COUNTS = slice(register("P.decisions"), register("P.last_turn") + 1)


class _Baseline(NamedTuple):
    """The last position to be loaded. The next is made from it, so that what its caches hold is not lost."""

    data: Data | None
    state: bytes
    auditor: Watcher | None = None


class Transfer:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rules = machine, machine.rules
        manifest, rules = machine.manifest, machine.rules
        self._names = names = rules.set_up.__globals__
        self._sites: list[tuple[Site, Any]] = [
            (names[name], None if table is None else rules.tables[table]) for name, table in manifest["sites"]
        ]
        self._site_numbers = {id(site): number for number, (site, _) in enumerate(self._sites)}
        # A draw among lookalikes has a negative number, for the action or the site whose answer it settles.
        places = [*(action.place for action in rules.actions), *(site.place for site, _ in self._sites)]
        self._pointings = [pointing.site_at(place) for place in places] if rules.face_down else []
        self.gatherings = Gatherings(machine)
        self.helped = 0  # calls on guesses that the module declined, and Python could make
        self._functions = {one["number"]: (name, one["kept"]) for name, one in manifest["functions"].items()}
        self._places: dict[int | None, tuple[int, int]] = {
            slot: (at, bits) for slot, at, bits in manifest["variables"]
        }
        by_slot = {variable.slot: variable for variable in rules.variables if variable.initial}
        self._variables: list[tuple[int, Variable | None]] = [
            (slot, by_slot.get(slot)) for slot, *_ in manifest["variables"]
        ]
        self.with_truths = {one.number for one in rules.actions if any(s.type == "bool" for s in one.steps)}
        self._baselines = [_Baseline(None, machine.taken())] * 2  # without an auditor, and with one
        self._pending: dict[int, Pending | None] = {words.NONE: None}

    def _changes(self, old: Data | None, new: Data) -> Iterator[tuple[int, int, Any]]:
        if old is not None and old == new[: len(old)]:
            return
        for number, (slot, variable) in enumerate(self._variables):
            if variable is None:
                if old is None or old[slot] != new[slot]:
                    yield number, 0, new[slot]
            elif variable.sparse:
                before = {} if old is None else old[slot]
                if before != new[slot]:
                    changed = {at for at, _ in before.items() ^ new[slot].items()}
                    yield from ((number, at, variable.read(new, at)) for at in changed)
            else:
                end = slot + len(variable.initial)
                before, after = list(variable.initial) if old is None else old[slot:end], new[slot:end]
                if before != after:
                    yield from ((number, at, one) for at, one in enumerate(after) if one != before[at])

    def state_of(self, position: Position) -> bytes:
        machine, data, auditor = self.machine, position.data, position.data[slots.AUDITOR]
        if auditor and auditor.sees_faces and self.rules.face_down:
            raise Declined
        baseline, word = self._baselines[bool(auditor)], machine.word
        changes = [
            one
            for number, at, value in self._changes(baseline.data, data)
            for one in (number, at, word(value))
        ]
        stack, pending = self._stack_word(position.stack), self.word_of_pending(position.pending)
        gathering = self.gatherings.words(position.gathering) if position.gathering else (0, 0)
        machine.words[A] = machine.sealed(changes)
        machine.load(baseline.state)
        machine.loaded = None
        machine.run("assign")
        if auditor is not baseline.auditor:
            machine.run("renew")
        counts = (
            position.decisions,
            position._counted_since,
            position._steps,
            *position._spent,
            position.last_turn,
        )
        for at, count in enumerate(counts, _COUNTS.start):
            machine.words[at] = word(count)
        machine.words[STACK], machine.words[PENDING], machine.words[IS_AUDITED] = (
            stack,
            pending,
            bool(auditor),
        )
        if self.rules.has_orders:
            machine.words[register("P.gathering")], machine.words[register("P.draft")] = gathering
        kept = data[: self.rules.slot_count]
        for slot, variable in self._variables:
            if variable and variable.sparse:
                kept[slot] = kept[slot].copy()
        self._baselines[bool(auditor)] = _Baseline(kept, state := machine.taken(), auditor)
        return state

    def _stack_word(self, stack: list[Frame]) -> int:
        machine, whole = self.machine, ()
        for function, at, names in stack:
            if function is pointing.settle:
                whole = (whole, machine.manifest["constants"]["SETTLE"], at, *self._settling(**dict(names)))  # type: ignore[assignment]
                continue
            if function is _hand_back:
                below = machine.value(self.word_of_pending(names[0][1]))
                whole = (whole, machine.manifest["constants"]["HAND_BACK"], at, below)  # type: ignore[assignment]
                continue
            known = machine.manifest["functions"].get(function.__name__)
            if known is None or len(names) != len(known["kept"][at]):
                raise Declined
            whole = (whole, known["number"], at, *[value for _, value in names])  # type: ignore[assignment]
        return machine.word(whole)

    def _settling(self, pick: Pick | None, answer: Any = None) -> tuple[Any, Any]:
        return pick and (self._site_numbers[id(pick.site)], *pick[1:]), answer

    def _settling_frame(self, at: int, pick: Any, answer: Any) -> Frame:
        pick = pick and Pick(self._sites[pick[0]][0], *pick[1:])
        if answer and not pick:
            types = (step.type for step in self.rules.actions[answer[0]].steps)
            answer = (answer[0], *map(as_type, types, answer[1:]))
        return pointing.settle, at, (("pick", pick), ("answer", answer))[:at]

    def site(self, number: int) -> Site:
        return self._sites[number][0] if number >= 0 else self._pointings[-1 - number]

    def site_number(self, site: Site) -> int | None:
        found = self._site_numbers.get(id(site))
        return -1 - self._pointings.index(site) if found is None and site in self._pointings else found

    def place_of(self, variable: Variable) -> tuple[int, int]:
        """Its address, and its chunks' bits."""
        return self._places[variable.slot]

    def word_of_pending(self, pending: Pending | None) -> int:
        site = self.site_number(pending.site) if isinstance(pending, Choice | Chance) else None
        given: tuple[Any, ...]
        match pending:
            case None:
                return words.NONE
            case ActionStep(phase, actor):
                given = Step.ACT, phase, actor, 0, 0
            case Returned(value, interrupted):
                given = RETURNED, value, self.machine.value(self.word_of_pending(interrupted)), 0, 0
            case Handover(phase, actors):
                given = HANDOVER, phase, actors, 0, 0
            case _ if site is None:
                raise Declined
            case Choice(_, actor, options, question):
                given = Step.CHOOSE, site, actor, options, question
            case Roll(_, dice):
                given = Step.ROLL, site, dice, 0, 0
            case TableRoll(_, _, arguments, shift, drm):
                given = Step.ROLL_ON, site, arguments, shift, drm
            case Draw(_, members, seen_by):
                given = Step.DRAW, site, members, seen_by, 0
        return self.machine.word(given)

    def pending(self) -> Pending | None:
        """Of the position that is loaded."""
        return self.pending_of(self.machine.words[PENDING])

    def pending_of(self, word: int) -> Pending | None:
        if word not in self._pending:
            self._pending[word] = self._new_pending(*self.machine.value(word))
        return self._pending[word]

    def _new_pending(self, sort: int, first: int, a: Any, b: Any, c: Any) -> Pending:
        if sort == Step.ACT:
            return ActionStep(first, a)
        if sort == RETURNED:
            return Returned(first, a and self._new_pending(*a))
        if sort == HANDOVER:
            return Handover(first, a)
        site = self.site(first)
        if sort == Step.CHOOSE:
            return Choice(site, a, as_type(site.type, b), c)
        if sort == Step.DRAW:
            return Draw(site, as_type(site.type, a), b)
        return Roll(site, a) if sort == Step.ROLL else TableRoll(site, self._sites[first][1], a, b, c)

    def read(self, number: int) -> list[Any]:
        """Every value of one of the module's variables, in the position that is loaded."""
        machine, (_, address, bits) = self.machine, self.machine.manifest["variables"][number]
        variable = self._variables[number][1]
        size = len(variable.initial) if variable else 1
        held = machine.words[address // 8 : address // 8 + (size + (1 << bits) - 1 >> bits)].tolist()
        values = (
            [one for chunk in held for one in machine.value(chunk)]
            if bits
            else list(map(machine.value, held))
        )
        return (
            [as_type(variable.type, one) for one in values]
            if variable and "bool" in variable.type
            else values
        )

    def value(self, variable: Variable, at: int) -> Any:
        """In the position that is loaded."""
        machine, (address, bits) = self.machine, self._places[variable.slot]
        word = machine.words[address // 8 + (at >> bits)]
        return as_type(
            variable.type, machine.value(word)[at & (1 << bits) - 1] if bits else machine.value(word)
        )

    def position_of(self, state: bytes) -> Position:
        machine, rules = self.machine, self.rules
        machine.load(state)
        data: Data = [None] * (rules.slot_count + rules.cache_count)
        for number, (slot, variable) in enumerate(self._variables):
            values = self.read(number)
            if variable and variable.sparse:
                data[slot] = {at: one for at, one in enumerate(values) if one != variable.initial[at]}
            else:
                data[slot : slot + len(values)] = values
        data[slots.PHASE_ENDED] = bool(data[slots.PHASE_ENDED])
        refresh(rules, data)
        decisions, since, steps, *spent, last_turn = map(machine.value, machine.words[_COUNTS])
        position = Position(rules, data, last_turn)
        position.decisions, position._counted_since, position._steps = decisions, since, steps
        position._spent, position.pending = (spent[0], spent[1], spent[2]), self.pending()
        if rules.has_orders and (gathering := machine.words[register("P.gathering")]):
            position.gathering = self.gatherings.of(gathering, machine.words[register("P.draft")])
        stack = machine.value(machine.words[STACK])
        while stack:
            stack, number, at, *values = stack
            if number == machine.manifest["constants"].get("HAND_BACK"):
                below = values[0] and self._new_pending(*values[0])
                position.stack.insert(0, (_hand_back, at, (("interrupted", below),)))
                continue
            if number not in self._functions:
                position.stack.insert(0, self._settling_frame(at, *values))
                continue
            name, kept = self._functions[number]
            names = tuple(
                (local, as_type(type, one)) for (local, type), one in zip(kept[at], values, strict=True)
            )
            position.stack.insert(0, (self._names[name], at, names))
        return position

    def report_fired(self, listener: Watcher) -> None:
        """The clauses that have been noted since this was last called."""
        machine, start = self.machine, self.machine.manifest["fired"]
        if machine.words[HAS_FIRED]:
            marks = machine.bytes[start : start + len(self.rules.clauses)]
            found = marks.tobytes()
            marks[:], machine.words[HAS_FIRED], at = bytes(len(found)), 0, -1
            while (at := found.find(1, at + 1)) >= 0:
                listener.fired(at)
