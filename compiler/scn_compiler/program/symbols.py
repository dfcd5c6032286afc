"""What a program declares. Symbols are filled in by the type checker, and only read after it."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import prod
from typing import Any, NamedTuple

from scn_runtime.tables import Band, Edge, Ratio

from ..diagnostics import Span
from ..uses import Module
from .nodes import TRUE, Binder, Block, Const, Expr, Local, get, members_of, read
from .types import ERROR, Type


@dataclass(eq=False, repr=False)
class Symbol:
    name: str
    span: Span | None = None  # of its name. None if it is built in
    module: Module | None = None  # from where it can be seen
    private: bool = False
    text: str = ""
    is_advice: bool = False  # a value that serves bots, and that no rule reads
    title: str = ""
    told: Formula | None = None  # its sentence in the story
    refused: Formula | None = None  # its sentence where it stands in the way of an action

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


@dataclass(eq=False, repr=False, kw_only=True)
class Instance(Symbol):
    kind: Kind
    number: int
    on_map: bool = False  # made in bulk by a `map`, whose name is its span


@dataclass(eq=False, repr=False, kw_only=True)
class Kind(Symbol):
    plural: str = ""
    plural_title: str = ""
    is_enum: bool = False
    is_counted: bool = False  # its instances are sorts of troops, held in groups
    instances: list[Instance] = field(default_factory=list)
    fields: dict[str, Variable] = field(default_factory=dict)  # by key
    roles: dict[str, Formula] = field(default_factory=dict)
    creation: Creation | None = None
    face_down: FaceDown | None = None

    @property
    def type(self) -> Type:
        return Type(self)

    @property
    def everything(self) -> Const:
        return Const(Type(self, "set"), tuple(range(len(self.instances))))

    @property
    def spares(self) -> range:
        """The instances that are out of play until they are created."""
        return range(self.creation.first if self.creation else len(self.instances), len(self.instances))

    @property
    def in_play(self) -> Expr:
        """What its plural means."""
        if not (self.creation and self.spares):
            return self.everything
        one = Local(self.name, self.type)
        return members_of(Binder(one, self.everything, read(self.creation.in_play, get(one))))

    def usual_field(self, holding: Kind, changing: bool = False) -> Variable | None:
        """Its first field that holds one of those."""
        fields = (one for one in self.fields.values() if one.span and one.type.one == holding.type)
        return next((one for one in fields if one.type.shape in ("", "?") and one.mutable >= changing), None)


@dataclass(eq=False, repr=False, kw_only=True)
class Variable(Symbol):
    """A field, a `var`, an option, or state that the compiler keeps for itself."""

    type: Type
    role: str = "field"  # or var, option, internal
    index: tuple[Kind, ...] = ()
    mutable: bool = False
    is_fixed: bool = False  # it is no `var`, and is mutable only so that `create` can fill it
    quiet: bool = False
    reset_at: Span | None = None  # of the assignment that `reset each` makes
    initial: tuple[Any, ...] | None = None  # None until every table has been read
    computed: bool = False  # some first values are worked out by `Program.set_up`
    seen_by: Formula | None = None
    joins: str | None = None  # links, one_way or borders
    bounds: tuple[int, int] | None = None
    cells: dict[int, Span] = field(default_factory=dict)  # where each first value was written
    assumed: set[int] = field(default_factory=set)

    @property
    def size(self) -> int:
        return prod(len(kind.instances) for kind in self.index)

    @property
    def is_constant(self) -> bool:
        return self.role == "field" and not self.mutable and not self.computed and self.initial is not None


class Formula(NamedTuple):
    span: Span
    parameters: tuple[Local, ...]
    value: Expr


class Creation(NamedTuple):
    span: Span
    first: int  # the number of the first spare
    in_play: Variable


class FaceDown(NamedTuple):
    identity: Variable  # each piece holds itself, and is seen by those who see its face
    until: Formula
    shown: tuple[Variable, ...]  # on its back
    secret: tuple[Variable, ...]  # the other variables that have the kind for an index
    position: Variable | None
    side: Variable | None


@dataclass(eq=False, repr=False, kw_only=True)
class Group(Symbol):
    """A name for some instances: a region, or the like instances that one row makes."""

    kind: Kind
    members: tuple[int, ...] | None = None
    is_region: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Routine(Symbol):
    parameters: tuple[Local, ...] = ()
    type: Type | None = None
    body: Block = ()
    stages: tuple[Symbol, ...] = ()
    default_stage: int = 0


class Value(Routine):
    """Also a setting, and a look-up table."""

    is_setting = False
    table: Table | None = None


class Procedure(Routine):
    for_tests = False


class Event(Routine):
    """Also the start or end of a phase, a turn, the game or a rule."""


@dataclass(eq=False, repr=False, kw_only=True)
class Phase(Symbol):
    number: int
    start: Event
    end: Event
    manners: set[str] = field(default_factory=set)  # how some line runs it: alternating, simultaneously


class Clause(NamedTuple):
    """Anything that can fire."""

    number: int
    kind: str  # action, require, on, modify, forbid, waive, escalation, victory or points
    name: str
    text: str
    span: Span
    owner: str
    is_advice: bool = False  # it bears only on advice


class Requirement(NamedTuple):
    clause: Clause
    condition: Expr
    tag: str | None  # a key
    message: Expr


class CountsAs(NamedTuple):
    """Whatever forbids that action, with these arguments for any of the binders' members, forbids this."""

    action: Action
    arguments: tuple[Expr, ...]
    binders: tuple[Binder, ...]


class Once(NamedTuple):
    each: Event | None  # the start of the turn or of a phase. None for a game
    per: tuple[Local, ...]


@dataclass(eq=False, repr=False, kw_only=True)
class Action(Routine):
    clause: Clause | None = None
    binders: tuple[Binder, ...] = ()
    wording: tuple[str, ...] = ()  # of each binder
    phases: tuple[Phase, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    refusals: dict[Local, Expr] = field(default_factory=dict)  # for a parameter that fails its binder
    secret: bool = False
    rule: Rule | None = None
    by: Expr | None = None  # the set of sides or seats that may take it
    once: Once | None = None
    counts_as: tuple[CountsAs, ...] = ()
    has_route: bool = False  # its last parameter is a path, which may be left off

    def named(self, given: int) -> tuple[Local, ...]:
        """The parameters that so many arguments stand for."""
        return self.parameters[:-1] if self.has_route and given < len(self.parameters) else self.parameters


@dataclass(eq=False, repr=False, kw_only=True)
class Die(Symbol):
    type: Type = ERROR
    faces: tuple[int, ...] = ()


@dataclass(eq=False, repr=False, kw_only=True)
class Table(Symbol):
    """A `crt`, or the cells of a look-up table. Rows and columns are in rising order."""

    type: Type = ERROR
    style: str = "single"  # or odds, difference, number
    die: Die | None = None
    dice: int = 1
    rows: tuple[Band, ...] = ()
    columns: tuple[Band, ...] | tuple[Ratio, ...] = ()
    cells: tuple[tuple[Any, ...], ...] = ()
    edges: tuple[tuple[str, Edge], ...] = ()
    shift_before_capping: bool = False
    assumed: tuple[tuple[int, int], ...] = ()
    row_title: str = "roll"
    better: str | None = None  # high, low or no
    is_ranked: bool = False  # it has a `ranked` line
    ranks: dict[Any, Any] | None = None  # of each result, from the worst
    row_spans: tuple[Span, ...] = ()
    cell_spans: tuple[tuple[Span, ...], ...] = ()


@dataclass(eq=False, repr=False, kw_only=True)
class Attribute(Symbol):
    """Also the hooks of `rule for`, which has `instances` in place of being attached."""

    bearer: Local
    parameters: tuple[Local, ...] = ()
    includes: list[tuple[Expr, Expr, Span]] = field(default_factory=list)  # what, and under which guard
    applied: list[Expr] = field(default_factory=list)  # attributes that it makes from its own arguments
    wording: Expr | None = None
    full_title: Expr | None = None  # with its arguments
    instances: tuple[int, ...] | None = None


class Application(NamedTuple):
    attribute: Attribute
    arguments: tuple[Any, ...]


@dataclass(eq=False, repr=False, kw_only=True)
class Rule(Symbol):
    start: Event
    stop: Event
    on_at_first: bool = True
    switched: bool = False  # some line starts or stops it
    condition: Expr = TRUE


Owner = Attribute | Rule | None


class Pattern(NamedTuple):
    """A local that the owner, the clock or an earlier argument has given a value must match it."""

    target: Routine
    arguments: tuple[Local | None, ...]


@dataclass(eq=False)
class Hook:
    clause: Clause  # its kind says which sort of hook this is
    owner: Owner
    pattern: Pattern | None  # None for a `waive` of something everywhere
    guard: Expr
    stage: int = 0
    once: bool = False
    tag: str | None = None  # a key. For `waive`, of what it waives
    value: Expr | None = None  # of `modify`, or the message of `forbid`
    message: Expr | None = None  # its own, as written
    it: Local | None = None
    body: Block = ()
    told: Expr | None = None
    text: str = ""  # its rule text, where it has a message as well


class ClockLine(NamedTuple):
    clause: Clause
    verb: str
    pattern: Pattern | None
    condition: Expr
    times: Expr | None  # with no pattern, it counts turns
    body: Block


@dataclass(eq=False, repr=False, kw_only=True)
class Escalation(Symbol):
    owner: Owner
    status: Variable  # a position in STATUSES
    turns: Variable
    binders: tuple[Binder, ...] = ()
    lines: tuple[ClockLine, ...] = ()


STATUSES = ("waiting", "running", "succeeded", "failed")


class Each(NamedTuple):
    """A victory line as it was written, where its own side and condition sum that up."""

    binders: tuple[Binder, ...]
    side: Expr
    condition: Expr
    reason: Expr | None


class VictoryLine(NamedTuple):
    clause: Clause
    verdict: str  # wins, loses, out, draw or "most points"
    side: Expr | None  # a side, or a set of them
    grade: str | None
    timing: str | Event  # "at once", "at end", or the end of a phase or of the turn
    condition: Expr
    reason: Expr | None
    for_each_side: bool
    ties: tuple[Formula, ...] = ()  # of a side. Among those level on points, the highest wins
    body: Block = ()  # puts the first such side out
    each: Each | None = None


class Score(NamedTuple):
    clause: Clause
    side: Expr
    amount: Expr
    binders: tuple[Binder, ...]
    condition: Expr
    message: Expr


class Assertion(NamedTuple):
    span: Span
    binders: tuple[Binder, ...]
    condition: Expr
    message: Expr
    column: Variable | None


class Test(NamedTuple):
    name: str
    span: Span
    body: Block
    options: tuple[tuple[Variable, Any], ...]
    dice: tuple[str, ...]
    seed: int | None


@dataclass(eq=False)
class Site:
    """A place where a rule rolls, draws or asks."""

    span: Span
    type: Type
    name: str = ""
    owner: str = ""
    secret: bool = False
    die: Die | None = None
    table: Table | None = None
    counting: tuple[int, ...] | None = None
    is_pooled: bool = False  # it rolls one die of several, whose hits a loop counts
    nothing: str = "none"
    quiet: bool = False


class Provenance(NamedTuple):
    kind: str  # source or assumed
    subject: str
    text: str
    span: Span


class Line(NamedTuple):
    """One item in a list of links or borders."""

    span: Span
    field: Variable
    named: set[int]
    passed: set[int]  # by a straight line, on its way between those


class Seats(NamedTuple):
    span: Span
    kind: Kind
    side: Variable  # of each instance
    taken: Expr
