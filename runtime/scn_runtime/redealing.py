"""Changes which face-down piece is which in a guessed position, leaving the backs as they lie."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping
from itertools import compress
from operator import eq
from typing import Any

from . import text
from .audiences import Audience
from .merging import write
from .pointing import Pick
from .position import Position, refresh
from .rules import Data, FaceDown, Kind, Rules, Variable
from .stand_ins import Backs, FaceDownKind, Look, value_on
from .steps import Choice, Draw

Table = tuple[tuple[Look, ...], ...]  # of each face-down kind, the backs that a viewer sees
Pile = tuple[int, tuple[int, ...]]  # a kind, and pieces that may be in each other's places as a game starts


def table_of(rules: Rules, data: Data, viewer: Audience) -> Table:
    each = (Backs.at(rules, kind, data, viewer) for kind in rules.face_down.values())
    return tuple(tuple(sorted(map(backs.look, backs.down()))) for backs in each)


def _spec(kind: Kind) -> FaceDown:
    assert kind.face_down is not None
    return kind.face_down


def sort_of(kind: Kind, data: Data, piece: int) -> Hashable:
    """What its back always shows. Pieces of one sort can be taken for each other."""
    spec = _spec(kind)
    return tuple(one.read(data, piece) for one in spec.shown if one.slot is None or one is spec.side)


def _renamed(value: Any, names: Mapping[int, int]) -> Any:
    if not isinstance(value, tuple):
        return names.get(value, value)
    members = tuple(names.get(one, one) for one in value)
    return tuple(sorted(members)) if None not in value and list(value) == sorted(value) else members


def _rename_in_frames(position: Position, kind: Kind, names: Mapping[int, int]) -> None:
    assert isinstance(kind, FaceDownKind)

    def held(function: Any, name: str, value: Any) -> Any:
        if isinstance(value, Pick) and value.site.type == kind.name:
            return value._replace(options=_renamed(value.options, names))
        return _renamed(value, names) if (function, name) in kind.held else value

    position.stack = [
        (function, at, tuple((name, held(function, name, value)) for name, value in kept))
        for function, at, kept in position.stack
    ]
    pending = position.pending
    if isinstance(pending, Choice) and pending.site.type == kind.name:
        position.pending = pending._replace(options=_renamed(pending.options, names))
    elif isinstance(pending, Draw) and pending.site.type == kind.name:
        position.pending = pending._replace(faces=_renamed(pending.faces, names))


def _settle(position: Position) -> None:
    refresh(position.rules, position.data)
    position.flow.look_afresh(position.data)


def put_in_place_of(position: Position, kind: Kind, names: Mapping[int, int]) -> None:
    """Each piece that is a value takes over the back of its key, and its part in whatever is under way."""
    rules, data = position.rules, position.data
    for variable in (one for one in _spec(kind).shown if one.slot is not None):
        for piece, value in [(new, variable.read(data, old)) for old, new in names.items()]:
            write(variable, data, piece, value)
    for variable in rules.variables:
        if (
            variable.slot is not None
            and text.element(variable.type) == kind.name
            and variable is not _spec(kind).identity
        ):
            for at in range(len(variable.initial)):
                write(variable, data, at, _renamed(variable.read(data, at), names))
    _rename_in_frames(position, kind, names)
    _settle(position)


def piles_of(rules: Rules, data: Data, viewer: Audience) -> Iterator[Pile]:
    """Those that start off the map are taken to stay off it."""
    for kind in rules.face_down.values():
        backs, place = Backs.at(rules, kind, data, viewer), _spec(kind).position
        sorts = defaultdict[Hashable, list[int]](list)
        for piece in sorted(backs.down(), key=backs.look):
            is_off = place is not None and place.read(data, piece) is None
            sorts[sort_of(kind, data, piece), is_off].append(piece)
        yield from ((rules.variables.index(_spec(kind).identity), tuple(pieces)) for pieces in sorts.values())


def _lay_as_seen(backs: Backs, data: Data, down: list[int], looks: tuple[Look, ...]) -> None:
    spec, wanted, astray = _spec(backs.kind), Counter(looks), dict[int, Look]()
    for piece in down:
        if wanted[own := backs.look(piece)] > 0:
            wanted[own] -= 1
        else:
            astray[piece] = own
    weights = [len(spec.shown) if one.slot is None or one is spec.side else 1 for one in spec.shown]
    for look in wanted.elements():
        likeness = {one: sum(compress(weights, map(eq, own, look))) for one, own in astray.items()}
        del astray[piece := max(likeness, key=likeness.__getitem__)]
        for variable, part in zip(spec.shown, look, strict=True):
            if variable.slot is not None:
                write(variable, data, piece, value_on(part, variable.read(data, piece)))


def lay_as_seen(position: Position, hidden: Container[tuple[Variable, int]], table: Table) -> None:
    """Gives the face-down pieces the backs that were seen, changing as few as it can."""
    for kind, looks in zip(position.rules.face_down.values(), table, strict=True):
        backs = Backs.given(kind, position.data, hidden)
        _lay_as_seen(backs, position.data, backs.down(), looks)
    _settle(position)
