"""A position with one viewer's secrets masked, for whatever shows it to that viewer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from . import text
from .disguises import names_face_down
from .merging import write
from .observers import Blind, Unseen
from .position import copy_data, refresh
from .rules import Data, Function, Kind, Rules, Variable
from .stand_ins import Backs, is_stand_in

Cell = tuple[Variable, int]


def blanked(rules: Rules, data: Data, hidden: Iterable[Cell], before_play: Data | None) -> Data:
    """A copy in which each hidden value is as before play or as declared. A face-down piece has no place."""
    data, is_stale = copy_data(rules, data), False
    places = [
        kind.position for kind in rules.face_down.values() if kind.position and kind.position.type[-1] == "?"
    ]
    for variable, at in hidden:
        blank = variable.read(before_play, at) if before_play else variable.initial[at]
        write(variable, data, at, None if variable in places else blank)
        is_stale = True
    if is_stale:
        refresh(rules, data)
    return data


class FaceDownCells:
    """What would tell a viewer which face-down piece is which, given the cells that `seen by` hides."""

    def __init__(self, rules: Rules, data: Data, hidden: Iterable[Cell]) -> None:
        self._rules, self._data, self._hidden = rules, data, frozenset(hidden)
        self.backs = {name: Backs.given(kind, data, self._hidden) for name, kind in rules.face_down.items()}
        self._down = {name: frozenset(backs.down()) for name, backs in self.backs.items()}

    def indexed(self, variables: Iterable[Variable]) -> Iterator[Cell]:
        """Those that have such a piece for an index."""
        for variable in variables:
            downs = [self._down.get(kind, frozenset()) for kind in variable.index]
            if len(downs) == 1:
                yield from ((variable, at) for at in sorted(downs[0]))
            elif any(downs):
                for at in range(len(variable.initial)):
                    if any(map(frozenset.__contains__, downs, self._rules.index_of(variable, at))):
                        yield variable, at

    def holding(self) -> Iterator[Cell]:
        """Those that hold such a piece, or a text that names one. It could be followed by them."""
        rules = self._rules
        for variable in rules.variables if any(self._down.values()) else ():
            if variable.slot is not None and text.element(variable.type) in (*self._down, "text"):
                for at in range(len(variable.initial)):
                    if names_face_down(rules, variable.type, variable.read(self._data, at), self.backs):
                        yield variable, at

    def stored(self) -> list[Cell]:
        """All that lie in the data, and are not hidden already."""
        kept = (v for v in self._rules.variables if v.slot is not None and not _is_in_play(self._rules, v))
        return [
            cell for cell in dict.fromkeys((*self.indexed(kept), *self.holding())) if cell not in self._hidden
        ]


def _is_in_play(rules: Rules, variable: Variable) -> bool:
    return any(kind.in_play is variable for kind in rules.face_down.values())


class Masked(list[Any]):
    """Its hidden slots hold only blanks. Read it with `seen` and `known`, which tell those apart."""

    def __init__(self, rules: Rules, data: Data, hidden: list[Cell], before_play: Data) -> None:
        """`hidden` is what `seen by` hides. To that, `self.hidden` adds the faces of face-down pieces."""
        cells = FaceDownCells(rules, data, hidden) if rules.face_down else None
        super().__init__(blanked(rules, data, [*hidden, *(cells.stored() if cells else ())], before_play))
        self.hidden = self.unknown = frozenset(hidden)
        self._rules = rules
        self._whole = copy_data(rules, data) if hidden else []
        self.backs: dict[str, Backs] = {}
        if cells and hidden:
            self._lay_face_down(FaceDownCells(rules, self._whole, hidden))

    def _lay_face_down(self, cells: FaceDownCells) -> None:
        rules, self.backs = self._rules, cells.backs
        faces = (one for kind in rules.face_down.values() if kind.face_down for one in kind.face_down.secret)
        self.hidden = self.hidden.union(cells.indexed(faces), cells.holding())
        self.unknown = self.hidden.union(cells.indexed(rules.variables))  # even a back, by its piece's name

    def on_back(self, variable: Variable, stand_in: int) -> Any:
        """Raises Unseen if its back does not show that."""
        backs = self.backs.get(variable.index[0])
        alike = backs.alike(stand_in) if backs else ()
        if not (backs and alike and backs.shows(variable, alike[0])) or (variable, alike[0]) in self.hidden:
            raise Unseen("That is on the face of a face-down piece.")
        return variable.read(self._whole, alike[0])

    def evaluate(self, function: Function, *arguments: Any) -> Any:
        """Raises Unseen where the result rests on a secret. In text, a `?` takes the place of one."""
        if not self.hidden:
            return function(self, *arguments)
        return Blind(self._rules, self.hidden).evaluate(function, self._whole, *arguments)


def in_sight(kind: Kind, data: Data) -> Sequence[int]:
    """The instances to show: those that are in play, with stand-ins for any that are face down."""
    found: Sequence[int] = range(len(kind.names))
    if in_play := kind.in_play:
        found = [at for at in found if in_play.read(data, at)]
    backs = data.backs.get(kind.name) if isinstance(data, Masked) else None
    return backs.disguised(found) if backs else found


_UNKNOWN = object()


def is_hidden(data: Data, variable: Variable, at: int) -> bool:
    if is_stand_in(at):
        return seen(variable, data, at, _UNKNOWN) is _UNKNOWN
    return isinstance(data, Masked) and (variable, at) in data.unknown


def seen(variable: Variable, data: Data, at: int, unknown: Any = None) -> Any:
    if not is_stand_in(at):
        return unknown if is_hidden(data, variable, at) else variable.read(data, at)
    try:
        return data.on_back(variable, at) if isinstance(data, Masked) else unknown
    except Unseen:
        return unknown


def known(function: Function, data: Data, *arguments: Any, unknown: Any = None) -> Any:
    try:
        return data.evaluate(function, *arguments) if isinstance(data, Masked) else function(data, *arguments)
    except Unseen:
        return unknown
