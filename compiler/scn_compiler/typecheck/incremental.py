"""Checks the rules of a used file once, for all the scenarios and edits that leave them as they were.

A record holds what checking one declaration made, and the meaning of each word that it looked up. Another
program in which those words mean the same gets a copy, with its own symbols. So a check that is recorded must
read only what `fingerprints` covers, and change only the lists below and what it is said to fill. Any
other calls `World.forgo`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sized
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..diagnostics import Source
from ..program import symbols as s
from .fingerprints import Fingerprint, Fingerprints
from .templates import Hole, NotPortable, Template, template_of
from .world import Entry, Trace, World

_VERSIONS = 3  # of one declaration, for scenarios that take turns
_BY_COLUMNS = 2  # so many of the outputs are long lists of rows
_IS_EAGER = ContextVar("is_eager", default=False)
_OWN = object()  # stands for a fingerprint, in the holes for the entry and its clauses


class _Record(NamedTuple):
    setting: tuple[Fingerprint, ...]  # of its file and what it belongs to
    words: tuple[str, ...]
    meanings: tuple[Fingerprint, ...]
    ranges: tuple[tuple[Fingerprint, Fingerprint], ...]  # each kind that it takes whole, and its members
    clauses: tuple[tuple[Any, ...], ...]  # without their numbers
    outputs: tuple[int, ...]  # which it adds to
    template: Template


@dataclass
class _File:
    records: dict[Hashable, deque[_Record]] = field(default_factory=dict)
    was_met: bool = False


@lru_cache(maxsize=128)
def _file(source: Source) -> _File:
    return _File()


def forget() -> None:
    _file.cache_clear()


@contextmanager
def expecting_more() -> Iterator[None]:
    """Records at once. Otherwise that waits for a file's second use, since most commands check just one."""
    before = _IS_EAGER.set(True)
    try:
        yield
    finally:
        _IS_EAGER.reset(before)


class Memory:
    """To be made once every signature is known."""

    def __init__(self, world: World) -> None:
        self.world, program = world, world.program
        self._records = {}
        for module in program.modules[:-1]:
            file = _file(module.tree.source)
            if (file.was_met or _IS_EAGER.get()) and not module.host:
                self._records[module] = file.records
            file.was_met = True
        self._outputs: tuple[list[Any], ...] = (
            *(program.references, world.calls, world.ranged_over, world.presumed, world.lines_with_calls),
            *(program.provenance, program.hooks, program.assertions),
        )

    @cached_property
    def _fingerprints(self) -> Fingerprints:
        return Fingerprints(self.world)

    def read(
        self,
        entry: Entry,
        check: Callable[[World, Entry], None],
        filled: object = None,
        fills: tuple[str, ...] = (),
        after: Trace | None = None,
    ) -> None:
        """Does as `check` does, which sets the attributes `fills` of `filled`.

        `after` is the trace of an earlier check on which it rests.
        """
        file = self._records.get(entry.home)
        if file is None:
            return check(self.world, entry)
        known, key = self._fingerprints, (entry.node.span.start, fills)
        symbol = entry.symbol if isinstance(entry.symbol, s.Symbol) else None
        setting = (known.of_the_language, known.of(entry.home), known.of(symbol), known.of(entry.owner))
        for record in tuple(file.get(key, ())):
            if record.setting == setting and self._replay(record, entry, filled, fills):
                return None
        program, trace, untracked = self.world.program, self.world.trace, self._untracked()
        starts = [len(one) for one in (*self._outputs, program.clauses)]
        trace.begin(after)
        check(self.world, entry)
        if trace.is_repeatable and self._untracked() == untracked:
            with suppress(NotPortable, RecursionError):
                record = self._record(setting, entry, starts, [getattr(filled, name) for name in fills])
                file.setdefault(key, deque(maxlen=_VERSIONS)).appendleft(record)
        return None

    def _replay(self, record: _Record, entry: Entry, filled: object, fills: tuple[str, ...]) -> bool:
        known, clauses = self._fingerprints, self.world.program.clauses
        if tuple(map(known.__getitem__, record.words)) != record.meanings:
            return False
        parts = known.parts
        for kind, members in record.ranges:
            if kind not in parts or known.of_members(parts[kind][0]) is not members:
                return False
        own = [s.Clause(at, *one) for at, one in enumerate(record.clauses, len(clauses))]
        parts[_OWN] = (entry, *own)
        try:
            made = iter(record.template.filled(parts))
        except KeyError:
            return False
        clauses += own
        for at in record.outputs:
            added = next(made)
            self._outputs[at].extend(zip(*added, strict=True) if at < _BY_COLUMNS else added)
        for name in fills:
            setattr(filled, name, next(made))
        return True

    def _untracked(self) -> tuple[int, ...]:
        """Whatever changes these is not recorded."""
        world, program = self.world, self.world.program
        lists: list[Sized] = [program.variables, program.resets, program.set_up, program.tables]
        lists += [program.unknown_names, program.cell_types, program.applications]
        return (world.report.additions, *map(len, lists))

    def _record(
        self, setting: tuple[Fingerprint, ...], entry: Entry, starts: list[int], made: list[Any]
    ) -> _Record:
        known, trace, clauses = self._fingerprints, self.world.trace, self.world.program.clauses[starts[-1] :]
        words = tuple(trace.words)
        meanings = tuple(map(known.__getitem__, words))
        added = {at: some for at, one in enumerate(self._outputs) if (some := one[starts[at] :])}
        outputs = [tuple(zip(*some, strict=True) if at < _BY_COLUMNS else some) for at, some in added.items()]
        own: dict[int, Hole] = {id(one): (_OWN, at) for at, one in enumerate([entry, *clauses])}
        ranges = {known.of(kind): known.of_members(kind) for kind, _ in trace.wholes}
        # Each use has a hole of its own, to tell whether one was folded into something else.
        uses = [(members, known.of_members(kind)) for kind, members in trace.wholes if members[1:]]
        own |= {id(members): (found, -at) for at, (members, found) in enumerate(uses, 1)}
        template = template_of([*outputs, *made], known.holes(), own)
        if sum(at < 0 for _, _, at in template.holes) < len(uses):
            raise NotPortable
        holes = [(register, found, max(at, 0)) for register, found, at in template.holes]
        template, kept = template._replace(holes=holes), tuple(clause[1:] for clause in clauses)
        return _Record(setting, words, meanings, tuple(ranges.items()), kept, tuple(added), template)
