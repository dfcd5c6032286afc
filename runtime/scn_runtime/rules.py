"""The rule objects that a compiled module is made of.

A pure function takes a game's flat data and then its arguments. A rule that acts takes the position
first, and may return WAIT; call it through `Position.call`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import __version__, showing, text
from .errors import Place
from .maps import Board
from .phrases import Hole, Plain, Sort, Teller
from .spelling import Spellings
from .tables import Die, Table

Data = list[Any]
Function = Callable[..., Any]


class SourceFile(NamedTuple):
    name: str  # the same on every machine
    path: str  # as in a Place
    uses: tuple[tuple[str, str], ...]  # what each `use` line says, and the name of the file it found
    text: str


class Provenance(NamedTuple):
    kind: Literal["source", "assumed"]
    subject: str
    text: str
    place: Place


class Parameter(NamedTuple):
    name: str
    type: str


class Instance(NamedTuple):
    name: str
    place: Place | None = None
    text: str = ""


class Sector(NamedTuple):
    """A sector that is listed in a table. The hexes, squares and points of a map have only a label."""

    name: str
    place: Place
    links: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    text: str = ""


@dataclass(frozen=True, eq=False)
class Variable:
    """A field, a `var` or an option: one value for each combination of the kinds in `index`."""

    name: str
    type: str
    place: Place | None
    index: tuple[str, ...]
    initial: tuple[Any, ...]
    slot: int | None = None  # None if it never changes
    sparse: bool = False  # its slot holds a dict of the values that differ from `initial`
    role: Literal["field", "var", "option", "internal"] = "field"
    text: str = ""
    quiet: bool = False
    resets: bool = False  # it has `reset each`
    seen_by: Function | None = None  # (data, *index) -> the actors who see it, or None for all
    joins: Literal["links", "one_way", "borders"] | None = None
    bounds: tuple[int, int] | None = None  # of an option
    assumed: tuple[int, ...] = ()
    index_slot: int | None = None  # holds a dict from each value to the instances that have it
    is_summed: bool = False  # simultaneous orders add to it, and their changes add up
    assigned: Variable | None = None  # true where such an order has assigned it outright
    assigned_at: Place | None = None  # where such an order first does so

    def read(self, data: Data, at: int = 0) -> Any:
        if self.slot is None:
            return self.initial[at]
        return data[self.slot].get(at, self.initial[at]) if self.sparse else data[self.slot + at]


class FaceDown(NamedTuple):
    """How the pieces of a kind are hidden. `stand_ins.py` names them for those who do not see them."""

    identity: Variable  # is seen by those who see the piece's face
    shown: tuple[Variable, ...]  # on its back
    secret: tuple[Variable, ...]  # the other variables that have the kind for an index
    position: Variable | None
    side: Variable | None


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind or an enum. Its instances are numbered: first those `on_maps`, then those `listed`."""

    name: str
    plural: str
    place: Place | None
    listed: tuple[Instance | Sector, ...]
    on_maps: tuple[str, ...] = ()
    fields: tuple[Variable, ...] = ()
    roles: dict[str, Function] = field(default_factory=dict)  # from `show`: (data, instance) -> value
    position: Variable | None = None  # the field that holds the `position` role, if one does
    in_play: Variable | None = None  # if some instances are spares, until they are created
    face_down: FaceDown | None = None
    is_enum: bool = False
    text: str = ""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.on_maps + tuple(instance.name for instance in self.listed)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By `text.key` of the name. A map's prefix may be left off where only one map has the label."""
        short: dict[str, list[int]] = {}
        for number, name in enumerate(self.names):
            if "." in name:
                short.setdefault(text.key(name.partition(".")[2]), []).append(number)
        numbers = {name: found[0] for name, found in short.items() if len(found) == 1}
        return numbers | {text.key(name): number for number, name in reversed(list(enumerate(self.names)))}


class Attribute(NamedTuple):
    name: str
    text: str
    place: Place
    bearer: str
    parameters: tuple[Parameter, ...] = ()


class Application(NamedTuple):
    """An attribute with its arguments: one value of the type `attribute`."""

    name: str
    attribute: Attribute
    text: str
    arguments: tuple[Plain, ...] = ()


class NamedRule(NamedTuple):
    name: str
    text: str
    place: Place
    in_force: Function


class Escalation(NamedTuple):
    name: str
    text: str
    place: Place
    status: Variable


class Clause(NamedTuple):
    """Anything that can fire: an action, a hook, a line of an escalation, of victory or of points."""

    kind: str  # action, on, modify, forbid, require, waive, escalation, victory or points
    name: str
    text: str
    place: Place
    owner: str = ""  # its attribute, rule or escalation
    is_advice: bool = False  # only bots meet it


class Value(NamedTuple):
    """Where `tells` is set, the function takes `why=` a watcher, and reports each modifier to it."""

    name: str
    text: str
    place: Place
    parameters: tuple[Parameter, ...]
    type: str
    function: Function
    tells: bool = False


class Procedure(NamedTuple):
    name: str
    text: str
    place: Place
    parameters: tuple[Parameter, ...]
    type: str | None
    function: Function


class Step(NamedTuple):
    """One parameter of an action."""

    name: str
    type: str
    candidates: Function  # (data, *earlier) -> a tuple, or for a group its Parts
    allows: Function | None  # (data, *earlier, candidate) -> bool

    @property
    def is_group(self) -> bool:
        return text.is_group(self.type)


class Route(NamedTuple):
    """An action's last parameter, which is none of its steps. An answer may end with waypoints for it."""

    name: str
    find: Function  # (data, *arguments, waypoints) -> a Path, or None
    refusal: Function  # as an action's, with the waypoints last


@dataclass(frozen=True, eq=False, slots=True)
class Action:
    name: str
    text: str
    place: Place
    number: int
    allowed: Function | None  # (data) -> bool, before any parameter is known
    steps: tuple[Step, ...]
    refusal: Function  # (data, *arguments, why=) -> None, or (clause or None, reason)
    secret: bool = False
    ends_phase: bool = False  # whatever else it does
    may_roll: bool = False
    route: Route | None = None
    # In a large game, quicker than listing candidates.
    accepts: Function | None = None  # (data, *arguments) -> whether they are legal
    is_open: Function | None = None  # (data) -> whether any are


class Phase(NamedTuple):
    name: str
    place: Place
    actions: tuple[Action, ...]
    alternates: Variable | None = None  # true while it is played so, when to end it is only to pass
    is_simultaneous: bool = False  # somewhere


class VictoryLine(NamedTuple):
    name: str  # the line as written
    text: str
    place: Place
    verdict: Literal["wins", "loses", "out", "draw"]
    grade: str | None
    clause: int
    reason: Function | None = None  # (data) -> its text, where that shows values
    by_points: bool = False


class Site(NamedTuple):
    """A place in a rule where it rolls, draws or asks."""

    place: Place
    type: str
    name: str = ""  # what the rule calls the result
    owner: str = ""
    secret: bool = False
    die: Die | None = None
    counting: frozenset[int] | None = None
    nothing: str = "none"  # what the answer None is called
    quiet: bool = False  # left out of the story, which the rule tells in its own way
    is_pooled: bool = False  # one die of several, which are told together


class Sentence(NamedTuple):
    """An author's words for something that happens."""

    subject: tuple[str, ...]  # a Sort, and the names that it takes
    of: Teller
    name: str
    function: Function  # (data, *arguments) -> its text


class Seats(NamedTuple):
    kind: str
    sides: tuple[int, ...]  # of each instance
    taken: Function  # (data) -> the instances that are seats


class AssertLine(NamedTuple):
    place: Place
    failures: Function  # (data) -> ((instance or None, message), ...)


class Test(NamedTuple):
    name: str
    place: Place
    function: Function
    options: tuple[tuple[str, Any], ...] = ()
    dice: tuple[str, ...] = ()
    seed: int | None = None


@dataclass(frozen=True, eq=False)
class Rules:
    """A whole compiled scenario. An actor is a side's number, or after them a seat's."""

    title: str
    text: str
    is_ruleset: bool
    files: tuple[SourceFile, ...]  # the main file is last
    board: Board
    kinds: dict[str, Kind]
    variables: tuple[Variable, ...]
    slot_count: int  # the caches follow these
    cache_count: int
    set_up: Function  # (data): works out first values that depend on options
    turns: Function | None  # (data) -> (first, last)
    play: Function | None
    ending: Function | None
    attributes: tuple[Attribute, ...]
    applications: tuple[Application, ...]
    named_rules: tuple[NamedRule, ...]
    escalations: tuple[Escalation, ...]
    dice: tuple[Die, ...]
    tables: tuple[Table, ...]
    values: tuple[Value, ...]
    procedures: tuple[Procedure, ...]
    actions: tuple[Action, ...]
    phases: tuple[Phase, ...]
    clauses: tuple[Clause, ...]
    victory: tuple[VictoryLine, ...]
    grades: tuple[str, ...]
    scorecard: Function | None  # (data) -> ((side, points, text, clause), ...)
    seats: Seats | None
    regions: dict[str, tuple[int, ...]]
    assertions: tuple[AssertLine, ...]
    provenance: tuple[Provenance, ...]
    tests: tuple[Test, ...]
    lines: tuple[tuple[int, int, int, int], ...]  # from this Python line on: file, line and column
    evaluation: Function | None = None  # (data, side) -> the number that bots climb
    points: tuple[Function, ...] = ()  # with secrets, each line of `scorecard` apart: (data, side)
    turn_name: Function | None = None  # (data) -> the calendar's name for the current turn
    alliances: dict[str, tuple[int, ...]] = field(default_factory=dict)
    is_out: Variable | None = None  # of a side, in a game where one can drop out
    survey: tuple[Function, ...] = ()  # one for each `Probe`: (data, a, b) -> a number
    weights: dict[str, dict[str, float]] = field(default_factory=dict)  # from `scn train`, by side
    has_secrets: bool = False
    # Of each pure function that may read a secret: (data, observer, *arguments).
    twins: dict[Function, Function] = field(default_factory=dict)
    titles: dict[tuple[str, ...], str] = field(default_factory=dict)  # by a Sort and the names that it takes
    tellings: tuple[Sentence, ...] = ()

    def titled(self, sort: Sort, *names: str) -> str:
        """Empty where the author gave none."""
        return self.titles.get((sort, *names), "")

    @cached_property
    def sentences(self) -> dict[tuple[str, ...], Function]:
        return {one.subject: one.function for one in self.tellings}

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.kinds, self.titles)

    def find(self, kind: str, written: str) -> int | None:
        """The instance that has this name, or else the only one that is printed so."""
        return self.spellings.find(kind, written)

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return self.kinds["side"].names

    @cached_property
    def actors(self) -> tuple[str, ...]:
        return self.sides + (self.kinds[self.seats.kind].names if self.seats else ())

    def side_of(self, actor: int) -> int:
        return self.seats.sides[actor - len(self.sides)] if self.seats and actor >= len(self.sides) else actor

    @cached_property
    def sharing_a_view(self) -> list[frozenset[int]]:
        """Each actor with its side, and with its seats."""
        actors = range(len(self.actors))
        return [
            frozenset({actor, self.side_of(actor), *(one for one in actors if self.side_of(one) == actor)})
            for actor in actors
        ]

    @cached_property
    def camps(self) -> dict[str, tuple[int, ...]]:
        """Each alliance, and each side that is in none, by name and in the order of the sides."""
        allied = {side for sides in self.alliances.values() for side in sides}
        alone = {name: (side,) for side, name in enumerate(self.sides) if side not in allied}
        return dict(sorted((self.alliances | alone).items(), key=lambda camp: camp[1]))

    @cached_property
    def allies(self) -> dict[int, tuple[int, ...]]:
        """Of each side, with itself."""
        return {side: sides for sides in self.camps.values() for side in sides}

    def are_allied(self, actor: int, other: int) -> bool:
        return self.side_of(actor) in self.allies[self.side_of(other)]

    @cached_property
    def face_down(self) -> dict[str, Kind]:
        return {name: kind for name, kind in self.kinds.items() if kind.face_down}

    @cached_property
    def options(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables if variable.role == "option")

    @cached_property
    def has_orders(self) -> bool:
        return any(phase.is_simultaneous for phase in self.phases)

    @cached_property
    def marks(self) -> frozenset[Variable]:
        return frozenset(variable.assigned for variable in self.variables if variable.assigned)

    @cached_property
    def dict_slots(self) -> tuple[int, ...]:
        sparse = [variable.slot for variable in self.variables if variable.sparse]
        return tuple(slot for slot in (*sparse, *(v.index_slot for v in self.variables)) if slot is not None)

    def index_of(self, variable: Variable, at: int) -> tuple[int, ...]:
        """The instances that a variable's flat index stands for."""
        if len(variable.index) == 1:
            return (at,)
        parts = []
        for kind in reversed(variable.index):
            at, part = divmod(at, len(self.kinds[kind].names))
            parts.append(part)
        return tuple(reversed(parts))

    def source_line(self, place: Place) -> str:
        lines = next((file.text for file in self.files if file.path == place.file), "").split("\n")
        return lines[place.line - 1] if 0 < place.line <= len(lines) else ""

    def plain(self, type: str, value: Any) -> Any:
        """A value for JSON: instances by name, sets as lists, lengths as text."""
        return showing.plain(self.kinds, type, value)

    def typed(self, type: str, value: Any) -> Plain:
        """A value for the story, in which an instance knows its kind."""
        return self.hole(type, value)[0]

    def hole(self, type: str, value: Any) -> Hole:
        known = self._holes.get(type)
        if known is None:
            return Hole(showing.typed(self.kinds, type, value))
        return known.get(value) or known.setdefault(value, Hole(showing.typed(self.kinds, type, value)))

    @cached_property
    def _holes(self) -> dict[str, dict[int | None, Hole]]:
        """Each instance's is made once."""
        return {name + shape: {} for name in self.kinds for shape in ("", "?")}

    @cached_property
    def last_worded(self) -> list[tuple[Any, Any]]:
        """Holds one action's answer with its Decision. A bot's comes straight back, and need not be read."""
        return [(None, None)]

    def label(self, type: str, value: Any) -> str:
        """As `show`, where the name of an instance knows its kind."""
        found = self.hole(type, value)[0]
        return found if isinstance(found, str) else self.show(type, value)

    def show(self, type: str, value: Any) -> str:
        return showing.show(self.kinds, type, value)

    def parse(self, type: str, written: str) -> Any:
        """The value that is shown or printed this way. Raises ValueError, saying what would do."""
        return self.spellings.parse(type, written)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """A module built by 0.1.0 checks no version, and this is the first name that it misses."""
        if name == "Assertion":
            versions = f"scnlang 0.1.0, and this is {__version__}"
            raise ImportError(f"This module was built by {versions}. Build it again with `scn build`.")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
