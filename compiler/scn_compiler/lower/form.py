"""The lowered form: plain functions over numbered variables, with every hook woven in.

It uses the nodes of the typed program, but a `Call` or a `Run` names a `Function`, and no attribute, rule,
event or phase is left. It adds these words.

Op: `noted` (true, and tells the auditor of a Clause), `lookup` (in a Lookup), `holders` and `gather` (the
instances whose Variable has a value, or one of several), `hashed` (a set made ready for many tests), `paced`
and `paced rule` (the members of a loop, and the Lambda of a search, that has a time limit), `at once` (calls
a Lambda), `told cell` (a `cell` that goes in the story) and `unchanged` (a token that stays the same while a
Cache does).
Do: `fired` (a Clause), `modified` (a Clause and a Value), `credit`, `begin turn`, `begin phase`, `finish`.
A game at random also has `declare`, a `finish` that leaves no rule.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..diagnostics import Span
from ..program import symbols as s
from ..program.nodes import Block, Local
from ..program.whole import Program


@dataclass(eq=False)
class Cache:
    """Results that hold until one of these variables is assigned."""

    name: str
    reads: frozenset[s.Variable]
    holds_sets: bool = False
    is_tabulated: bool = False  # the variables have so few states that each one's result is kept for good


@dataclass(eq=False, repr=False)
class Function:
    name: str
    span: Span
    parameters: tuple[Local, ...] = ()
    body: Block = ()
    acts: bool = False  # it may change the game, roll or ask
    label: str = ""  # for messages. Empty if the author never wrote it
    for_tests: bool = False
    secret: bool = False
    gives_none: bool = False
    is_deferred: bool = False  # it runs when the rule that set it off is over, so it is no recursion
    is_random: bool = False  # it is part of the game at random, and answers its own steps
    # These are worked out once every body is known, and hold for all that it calls too.
    waits: bool = False
    tells: bool = False  # it takes a watcher, to whom it reports modifiers
    may_fail: bool = False
    has_notes: bool = False
    reads: frozenset[s.Variable] = frozenset()  # those that are not constant
    cost: int = 0
    cache: Cache | None = None


@dataclass(eq=False)
class Lookup:
    name: str
    entries: dict[Any, Any]
    default: Any = None


class ActionParts(NamedTuple):
    allowed: Function | None
    steps: tuple[tuple[Function, Function | None], ...]  # candidates, and a test of one
    refusal: Function
    ends_phase: bool


@dataclass(eq=False)
class Lowered:
    program: Program
    variables: list[s.Variable]
    phase_ended: s.Variable
    queue: s.Variable
    functions: list[Function] = field(default_factory=list)  # each after those that it calls
    entries: dict[Any, Function] = field(default_factory=dict)  # what the runtime calls, by what it is for
    actions: dict[s.Action, ActionParts] = field(default_factory=dict)
    indexed: list[s.Variable] = field(default_factory=list)
    caches: list[Cache] = field(default_factory=list)
    advice: set[int] = field(default_factory=set)  # the clauses that only bots consult

    @property
    def roots(self) -> list[Function]:
        parts = [
            (p.allowed, p.refusal, *(one for step in p.steps for one in step)) for p in self.actions.values()
        ]
        return [*self.entries.values(), *(one for group in parts for one in group if one)]
