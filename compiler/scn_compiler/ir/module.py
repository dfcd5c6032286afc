"""A whole program in the IR."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ..diagnostics import Span
from ..program import symbols as s
from ..program.whole import Program
from .nodes import Function
from .subjects import Cache
from .traversal import callees


class Entry(Enum):
    """What the runtime calls a function for."""

    SET_UP = auto()
    TURNS = auto()
    TURN_NAME = auto()
    SEATS = auto()
    SCORECARD = auto()
    PLAY = auto()
    ENDING = auto()
    EVALUATION = auto()
    FEATURES = auto()
    ASSERTION = auto()  # with its number
    TEST = auto()  # likewise
    SENTENCE = auto()  # likewise
    POINTS = auto()  # likewise: one line of them, in a game with secrets


_IN_PLAY = (Entry.PLAY, Entry.ENDING, Entry.SCORECARD, Entry.EVALUATION, Entry.FEATURES, Entry.POINTS)
SHORTCUTS = ("accepts", "is open")  # of an action, in a large game
# Or a value, a procedure, whether a rule is in force, who sees a variable, a line's reason, or a kind's role.
Purpose = Entry | tuple[Entry, int] | s.Symbol | s.Clause | tuple[s.Kind | s.Action, str]


class ActionParts(NamedTuple):
    allowed: Function | None
    steps: tuple[tuple[Function, Function | None], ...]  # candidates, and a test of one
    refusal: Function
    effect: Function
    ends_phase: bool


@dataclass
class Layout:
    """Where things lie in a game's flat data. A variable that never changes has no place."""

    slots: dict[s.Variable, int] = field(default_factory=dict)  # of its first value
    sparse: set[s.Variable] = field(default_factory=set)  # one slot holds the values that have changed
    indexes: dict[s.Variable, int] = field(default_factory=dict)
    slot_count: int = 0  # the caches follow these
    caches: dict[Cache, int] = field(default_factory=dict)
    invalidated: dict[s.Variable, list[Cache]] = field(default_factory=dict)


@dataclass(eq=False)
class Module:
    program: Program  # for its declarations alone
    variables: list[s.Variable]
    phase_ended: s.Variable
    queue: s.Variable
    functions: list[Function] = field(default_factory=list)  # each after those it calls, unless deferred
    entries: dict[Purpose, Function] = field(default_factory=dict)
    actions: dict[s.Action, ActionParts] = field(default_factory=dict)
    twins: dict[Function, Function] = field(default_factory=dict)
    has_secrets: bool = False
    sentences: list[s.Symbol | s.Hook] = field(default_factory=list)  # what each is for
    wordings: list[str] = field(default_factory=list)  # of each application of an attribute
    titles: list[str] = field(default_factory=list)  # likewise
    positions: dict[s.Kind, s.Variable] = field(default_factory=dict)  # the field that says where one stands
    indexed: list[s.Variable] = field(default_factory=list)
    caches: list[Cache] = field(default_factory=list)
    # What simultaneous orders add to, each with where they assign it outright.
    sums: dict[s.Variable, s.Variable | None] = field(default_factory=dict)
    assigned_at: dict[s.Variable, Span] = field(default_factory=dict)  # where an order first does so
    lookups: set[Function] = field(default_factory=set)  # each tests for a member of a set that is not built
    terms: dict[Function, Function] = field(default_factory=dict)  # of each sum that is to have a tally
    audit: Cache = field(default_factory=lambda: Cache("audit", frozenset()))  # a new auditor empties it
    layout: Layout | None = None

    def roots(self) -> Iterator[Function]:
        yield from self.entries.values()
        for parts in self.actions.values():
            yield from filter(
                None, (parts.allowed, parts.refusal, *(f for step in parts.steps for f in step))
            )
        yield from (cache.patch.function for cache in self.caches if cache.patch)
        for pair in (*self.twins.items(), *self.terms.items()):
            yield from pair

    def functions_in_play(self) -> set[Function]:
        """Those that bots may run at any decision, with all that they call."""
        found = [
            function
            for purpose, function in self.entries.items()
            if (purpose[0] if isinstance(purpose, tuple) else purpose) in _IN_PLAY
            or (isinstance(purpose, s.Variable) and purpose.seen_by)
        ]
        found += self.terms.values()
        for action, parts in self.actions.items():
            found += filter(None, (self.entries.get((action, purpose)) for purpose in SHORTCUTS))
            found += filter(None, (parts.allowed, *(one for step in parts.steps for one in step)))
        done = set(found)
        for function in found:
            new = {call.target for call in callees(function)} - done
            done |= new
            found += new
        return done

    def gather_functions(self) -> None:
        """Makes `functions` those that the runtime can reach. A pass that adds any calls this."""
        done: dict[Function, None] = {}
        pending = list(self.roots())

        def visit(function: Function) -> None:
            for call in callees(function):
                if call.target.is_deferred:
                    pending.append(call.target)
                elif call.target not in done:
                    visit(call.target)
            done[function] = None

        for root in pending:
            if root not in done:
                visit(root)
        self.functions = list(done)
