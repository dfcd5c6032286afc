"""A whole checked program."""

from __future__ import annotations

from typing import Any

from ..diagnostics import Span
from ..maps import Atlas
from ..uses import Module
from . import symbols as s
from .nodes import Block, Const, Expr, Local, Statement, expressions, op, read
from .operations import Operator
from .types import BOOL, FRACTION, INT, Type, shown


class Program:
    """Lists are in order of definition, used files first. After an error, parts may be missing or broken."""

    atlas: Atlas

    def __init__(self, modules: list[Module]) -> None:
        self.modules = modules
        self.main = modules[-1]
        self.text = ""  # the main file's rule text
        self.side = s.Kind("side", plural="sides")
        self.sector = s.Kind("sector", plural="sectors")
        self.link = s.Kind("link", plural="links")
        self.map = s.Kind("map", plural="maps")
        self.corner = s.Kind("corner", plural="corners")
        self.attribute = s.Kind("attribute", is_enum=True)
        self.phase = s.Kind("phase", is_enum=True)
        self.kinds = [self.side, self.sector, self.link, self.map, self.corner, self.attribute, self.phase]
        self.variables: list[s.Variable] = []
        self.set_up: list[Statement] = []
        self.resets: list[tuple[s.Event, Block]] = []  # each comes before that moment's handlers
        self.links: dict[int, tuple[int, ...]] = {}  # the steps that links add to those of the maps
        self.lines: list[s.Line] = []
        self.groups: list[s.Group] = []
        self.dice: list[s.Die] = []
        self.tables: list[s.Table] = []
        self.values: list[s.Value] = []
        self.procedures: list[s.Procedure] = []
        self.events: list[s.Event] = []
        self.phases: list[s.Phase] = []
        self.actions: list[s.Action] = []
        self.attributes: list[s.Attribute] = []
        self.applications: dict[s.Application, int] = {}
        self.rules: list[s.Rule] = []
        self.hooks: list[s.Hook] = []
        self.escalations: list[s.Escalation] = []
        self.clauses: list[s.Clause] = []
        self.victory: list[s.VictoryLine] = []  # in the order in which they are tested
        self.grades: list[s.Symbol] = []
        self.scores: list[s.Score] = []
        self.assertions: list[s.Assertion] = []
        self.tests: list[s.Test] = []
        self.told: list[s.Symbol] = []  # all that have a sentence
        self.provenance: list[s.Provenance] = []
        self.seats: s.Seats | None = None
        self.alliances: list[s.Group] = []
        self.allies = s.Variable("allies", type=self.side.type.many, index=(self.side,))  # each with itself
        self.is_out: s.Variable | None = None  # of a side, in a game where one can drop out
        self.calendar: s.Formula | None = None  # the name of the current turn
        self.turns: s.Formula | None = None  # a record of the first and the last
        self.turn: tuple[Span, Block] | None = None
        self.turn_text = ""
        self.advantage: s.Value | None = None  # what bots climb: an `int` for a side
        self.moments = {
            (edge, what): s.Event(f"{edge} of {what}")
            for what in ("turn", "game")
            for edge in ("start", "end")
        }
        self.current_turn = _state("current_turn", INT)
        self.active = _state("active", self.side.type)
        self.active_seat = _state("active_seat", INT)
        self.current_phase = _state("current_phase", self.phase.type.maybe)
        self.result = _state("result", BOOL.maybe)
        # For editors and the checker: each place where a name is used, and the type of each cell.
        self.references: list[tuple[Span, s.Symbol | Local]] = []
        self.only_worded: list[tuple[Span, s.Symbol | Local]] = []  # those that give a thing words, not a use
        self.cell_types: list[tuple[Span, Type]] = []
        # For completion: each unknown name, what was wanted there, and the names that would do.
        self.unknown_names: list[tuple[Span, str, list[str]]] = []
        self._nodes: dict[int, tuple[Block, list[Expr]]] = {}

    @property
    def title(self) -> str:
        heading = self.main.heading("scenario", "ruleset")
        return heading.value if heading else self.main.file.name.rpartition("/")[2].removesuffix(".scn")

    @property
    def points_type(self) -> Type:
        return FRACTION if any(score.amount.type == FRACTION for score in self.scores) else INT

    def nodes_in(self, block: Block) -> list[Expr]:
        """Every expression. Several checks go through each body, so this is remembered."""
        if (known := self._nodes.get(id(block))) is None:
            known = self._nodes[id(block)] = block, expressions(block)
        return known[1]

    def discard(self) -> None:
        """Makes it useless. Without its cycles it is freed at once, and far quicker than by the collector."""
        routines = (*self.values, *self.procedures, *self.events, *self.actions)
        for symbol in (*routines, *self.variables, *self.kinds, *self.attributes, *self.rules, self):
            vars(symbol).clear()

    def allies_of(self, side: Expr) -> Expr:
        return read(self.allies, side)

    def as_sides(self, found: Expr | None) -> Expr:
        """A set, from a side, a set of sides or nothing."""
        if found is None:
            return Const(self.side.type.many, ())
        return found if found.type.is_many else op(Operator.SET, self.side.type.many, found)

    def application(self, attribute: s.Attribute, arguments: tuple[Any, ...]) -> int:
        """Its number, as an instance of the kind `attribute`."""
        found = s.Application(attribute, arguments)
        if found not in self.applications:
            number = self.applications[found] = len(self.applications)
            parts = [
                f"{{{shown(p.type, value)}}}" if p.type.is_many else shown(p.type, value)
                for p, value in zip(attribute.parameters, arguments, strict=True)
            ]
            name = f"{attribute.name}({', '.join(parts)})" if parts else attribute.name
            instance = s.Instance(name[:200], attribute.span, kind=self.attribute, number=number)
            self.attribute.instances.append(instance)
        return self.applications[found]

    def clause(self, kind: str, name: str, text: str, span: Span, owner: str = "") -> s.Clause:
        self.clauses.append(s.Clause(len(self.clauses), kind, name, text, span, owner))
        return self.clauses[-1]


def _state(name: str, type: Type) -> s.Variable:
    return s.Variable(name, type=type, role="internal", mutable=True, quiet=True)
