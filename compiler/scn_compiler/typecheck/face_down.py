"""Kinds whose pieces lie face down, and `shuffle`."""

from __future__ import annotations

from collections.abc import Iterable

from scn_runtime.watcher import SHUFFLING

from ..diagnostics import key
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import folded
from ..program.nodes import Binder, Const, Expr, Local, Statement
from ..program.operations import Command, Operator, Request
from ..program.types import INT
from ..syntax import tree as t
from . import calls, names, sets
from . import expressions as e
from .scope import Scope
from .variables import is_never_secret, secrecy_of
from .world import Entry, World


def _named(scope: Scope, kind: s.Kind, written: tuple[t.Name, ...]) -> list[s.Variable]:
    """Fields, or `var`s that have the kind for their index."""
    found = []
    for name in written:
        symbol = scope.world.terms.find(scope.module, name.text)
        is_var = isinstance(symbol, s.Variable) and symbol.index == (kind,)
        if is_var and not scope.world.field(scope.module, kind, name.text):
            scope.world.refer(name.span, symbol)
            found.append(symbol)
        elif field := names.field_of(scope, kind, name):
            found.append(field)
    return found


def _flags(until: Expr, it: Local) -> list[s.Variable]:
    """The fields that turn a piece up by themselves. They are the same on every piece that is down."""
    parts = until.args if isinstance(until, n.Op) and until.word is Operator.OR else (until,)
    tests = (part.args[0] if isinstance(part, n.Op) and part.word is Operator.NOT else part for part in parts)
    return [test.variable for test in tests if isinstance(test, n.Read) and test.args == (n.get(it),)]


def _read(world: World, kind: s.Kind, entry: Entry, line: t.FaceDown) -> s.FaceDown:
    program, scope, it = world.program, Scope(world, entry.home), Local("it", kind.type)
    identity = s.Variable("identity", line.span, type=kind.type, role="internal", index=(kind,), mutable=True)
    identity.initial = kind.everything.value
    identity.seen_by, until = secrecy_of(scope, line.span, line.secrecy, (it,))
    place, side = kind.usual_field(program.sector, changing=True), kind.usual_field(program.side)
    own = [v for v in program.variables if kind in v.index and v.role != "internal"]
    if line.hiding:
        hidden = _named(scope, kind, line.hiding)
        shown = [v for v in own if v not in hidden and key(v.name) != "title"]
    else:
        shown = _named(scope, kind, line.showing) if line.showing else list(filter(None, [side, place]))
        shown += _flags(until, it)
    secret = tuple(v for v in own if v not in shown)
    on_back = tuple(v for v in own if v in shown and v.index == (kind,))
    return s.FaceDown(identity, s.Formula(line.span, (it,), until), on_back, secret, place, side)


def read_face_down(world: World) -> None:
    for kind, entry, line in world.last_kind_lines(t.FaceDown):
        is_seat = world.program.seats is not None and world.program.seats.kind is kind
        if kind.span is None or kind.is_enum or kind.is_counted or is_seat:
            help = "To hide one of its fields, put `seen by` after that field."
            world.report.error("misplaced", line.span, f"No {kind.name} can lie face down.", help)
            world.broken.add(kind)
        else:
            kind.face_down = _read(world, kind, entry, line)


def keep_those_in_use(world: World) -> None:
    """A kind that its rows show to be always face up costs nothing."""
    for kind in world.program.kinds:
        if kind.face_down and is_never_secret(kind, kind.face_down.until):
            kind.face_down = None
        elif kind.face_down:
            world.program.variables.append(kind.face_down.identity)


def shuffle(scope: Scope, line: t.Simple) -> Iterable[Statement]:
    """Each piece in turn exchanges its back with that of one which has not had its turn, or keeps it."""
    scope.world.forgo()
    node, span = line.values[0], line.span
    found = calls.matched(scope, node.span, s.Symbol("shuffle"), calls.parts(node)[1], ["pieces"])
    pieces = e.plain(scope, found["pieces"]) if found else n.BROKEN
    kind = pieces.type.kind
    if kind is None or kind.face_down is None or not pieces.type.is_many:
        if not pieces.type.is_error and kind not in scope.world.broken:
            help = "Their kind needs a line like `face down, seen by it.owner`. A deck needs no shuffling."
            scope.error("type-mismatch", node.span, "Only a set of face-down pieces is shuffled.", help)
        return ()
    spec, many = kind.face_down, kind.type.many
    one, other, each = (Local(name, kind.type) for name in ("piece", "other", "candidate"))
    rest, alike = Local("unshuffled", many, mutable=True), Local("alike", many)
    is_down = n.negation(n.substitute(spec.until.value, {spec.until.parameters[0]: n.get(each)}))
    moving = [v for v in spec.shown if v.mutable and v is not spec.side and v.span]
    same = (
        n.test(Operator.EQUAL, n.read(v, n.get(each)), n.read(v, n.get(one)))
        for v in spec.shown
        if v not in moving
    )
    site, nobody = s.Site(span, kind.type, other.name, SHUFFLING, secret=True), Const(INT.many, ())
    exchange: list[Statement] = []
    for variable in moving:
        held = Local("held", variable.type)
        exchange += [
            n.Assign(span, (n.read(variable, n.get(one)),), held),
            n.Write(span, (n.get(one), n.read(variable, n.get(other))), variable, SHUFFLING),
            n.Write(span, (n.get(other), n.get(held)), variable, SHUFFLING),
        ]
    several = n.test(Operator.GREATER, n.op(Operator.SIZE, INT, n.get(alike)), n.number(1))
    turn = (
        n.Assign(span, (n.members_of(Binder(each, n.get(rest), n.all_of(same))),), alike),
        *n.when(span, several, [n.Ask(span, (n.get(alike), nobody), Request.DRAW, site, other), *exchange]),
        n.Assign(span, (n.op(Operator.WITHOUT, many, n.get(rest), n.get(one)),), rest),
    )
    shuffling = (
        n.Do(
            span,
            (n.text(n.op(Operator.SIZE, INT, n.get(rest)), kind.name), n.NOTHING),
            Command.SAY,
            SHUFFLING,
        ),
        n.Do(span, (nobody, n.get(rest)), Command.ASKING, site),
        n.For(span, (n.get(rest),), (turn,), one),
    )
    return [
        n.Assign(span, (n.members_of(Binder(each, sets.unordered(pieces), folded(is_down))),), rest),
        *n.when(span, n.test(Operator.FILLED, n.get(rest)), shuffling),
    ]
