"""A position that follows what one viewer may know: all that guessing at the unseen does with a game.

The fast engine has each method too. A sight, a frozen position and a draft mean something only to the engine
that made them.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from . import drafts, menu, redealing, slots
from .audiences import Audience, audience_of
from .engine import EnginePosition
from .information_flow import Flow
from .masking import FaceDownCells, blanked
from .merging import differences, write
from .position import Position, copy_data, refresh
from .rules import Data, Kind, Rules, Variable
from .stand_ins import Backs
from .standing import (
    ACTION,
    BEGINNING,
    COUNTS,
    DRAW,
    GLANCES,
    INDEX,
    INDEX_BITS,
    ORDERS,
    OVER,
    PICK,
    ROLL,
    SKIPS,
    Glance,
    Standing,
)
from .steps import ActionStep, Chance, Choice, Draw, Handover
from .watcher import POINTING, SecretStep, Watcher

_STEPS = {ActionStep: ACTION, Choice: PICK, Draw: DRAW, Handover: ORDERS}
_SECRET_STEPS = {SecretStep.PICK: PICK, SecretStep.DRAW: DRAW, SecretStep.ROLL: ROLL}
_ON_THE_TABLE = (slots.TURN, slots.ACTIVE, slots.SEAT, slots.PHASE, slots.RESULT)


class Sight(NamedTuple):
    """The table, as a viewer has it."""

    data: Data  # with each hidden value blank
    hidden: frozenset[tuple[Variable, int]]
    secrets: frozenset[tuple[Variable, int]]  # those of the hidden that `seen by` hides
    backs: redealing.Table


@lru_cache(maxsize=4)
def _numbers(rules: Rules) -> dict[Variable, int]:
    return {variable: number for number, variable in enumerate(rules.variables)}


def cells_of(rules: Rules, places: Iterable[tuple[Variable, int]]) -> tuple[int, ...]:
    numbers = _numbers(rules)
    return tuple(sorted(numbers[variable] << INDEX_BITS | at for variable, at in places))


def place_of(rules: Rules, cell: int) -> tuple[Variable, int]:
    return rules.variables[cell >> INDEX_BITS], cell & INDEX


def as_set(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Of values of any one type."""
    return tuple(sorted({*values} - {None}))


def _sight_of(position: Position, viewer: Audience) -> Sight:
    rules, data = position.rules, position.data
    secrets = position.flow.hidden(data, viewer)
    hidden = secrets + (FaceDownCells(rules, data, secrets).stored() if rules.face_down else [])
    seen = blanked(rules, data, hidden, None)
    seen[slots.QUEUE], seen[slots.PHASE_ENDED] = (), False  # either may follow from a secret
    return Sight(seen, frozenset(hidden), frozenset(secrets), redealing.table_of(rules, data, viewer))


class _Listener(Watcher):
    """Hears one move for the viewer. With a position, it takes a glance at that whenever a secret begins."""

    def __init__(self, viewer: Audience, watched: Position | None = None) -> None:
        self.viewer, self._watched = viewer, watched
        self.has_heard = False
        self.faces: list[tuple[Variable, int]] = []
        self.glances: list[Glance] = []
        self.standing: Standing | None = None

    def turned(self, data: Data, kind: Kind, piece: int, up: Audience, down: Audience = 0) -> None:
        if up & self.viewer and kind.face_down:
            self.faces.append((kind.face_down.identity, piece))

    def glimpsed(self, data: Data, kind: Kind, piece: int, audience: Audience) -> None:
        self.turned(data, kind, piece, audience)

    def shown(self, rules: Rules) -> tuple[int, ...]:
        return tuple([cell for face in self.faces for cell in cells_of(rules, [face])])

    def in_secret(self, step: SecretStep, actor: int | None, audience: Audience) -> None:
        self.has_heard |= bool(audience & self.viewer)
        if audience & self.viewer and (position := self._watched) and not position.gathering:
            about = (actor, None, None) if step is SecretStep.PICK else ()
            waiting = _SECRET_STEPS[step], position.data[slots.PHASE], *about
            sight, turn = _sight_of(position, self.viewer), position.data[slots.TURN]
            self.glances.append((waiting, sight, self.shown(position.rules), turn))
            self.faces.clear()


class Guess(EnginePosition):
    """Its position's listener keeps the viewer, and what the last move told them."""

    __slots__ = ()

    @staticmethod
    def taking(position: Position, viewer: Audience) -> Guess:
        """The position is its own from now on. Without a flow, it has no viewer."""
        position.story = _Listener(viewer if position.flow else 0)
        return Guess(position)

    @staticmethod
    def opening_for(position: Position, viewer: Audience) -> Guess:
        position.flow = Flow(position.rules, position.data)
        return Guess.taking(position, viewer)

    def in_python(self) -> Guess:
        return self

    def world(self) -> EnginePosition:
        """For a bot to think on."""
        return EnginePosition(self._position.copy())

    def copy(self) -> Guess:
        own, other = self._position, self._position.copy()
        other.flow, other.story = own.flow and own.flow.copy(), own.story
        return Guess(other)

    @property
    def _listener(self) -> _Listener:
        assert isinstance(self._position.story, _Listener)
        return self._position.story

    @property
    def viewer(self) -> Audience:
        return self._listener.viewer

    def _changing(self, takes_glances: bool = False) -> Position:
        position = self._position
        position.story = _Listener(self.viewer, position if takes_glances else None)
        return position

    def _waiting(self, step: int) -> tuple[Any, ...]:
        pending, phase = self._position.pending, self.phase
        if isinstance(pending, Choice):
            is_asked = audience_of(self.rules, (pending.actor,)) & self.viewer
            question = (
                (pending.question or pending.site.name, pending.site.type) if is_asked else (None, None)
            )
            return step, phase, pending.actor, *question
        return (OVER,) if pending is None else (step, phase) if step in (DRAW, ROLL) else (step, *pending)

    @property
    def standing(self) -> Standing:
        listener, position = self._listener, self._position
        if listener.standing is None:
            pending, gathering, is_unseen = position.pending, position.gathering, False
            step = _STEPS.get(type(pending), ROLL) if pending else BEGINNING if position.stack else OVER
            if isinstance(pending, Choice | Chance) and position.flow:
                is_unseen = not position.flow.audience_of_step(pending) & self.viewer
            elif isinstance(pending, Draw):
                is_unseen = pending.site.owner == POINTING
            drafter = gathering.actor if gathering and gathering.actor is not None and step != ORDERS else -1
            news = listener.has_heard, listener.shown(self.rules)
            listener.standing = Standing(step, self._waiting(step), is_unseen, *news, drafter, self.turn)
        return listener.standing

    # Moving on

    def asked(self) -> Any:
        """What is pending, as far as a move is read by it or dice are thrown for it."""
        match pending := self.pending:
            case ActionStep():
                return ACTION, pending.phase
            case Choice():
                return PICK, pending.site.type, pending.site.nothing, pending.options
        assert isinstance(pending, Chance)
        return self.standing.step, pending.face_type, pending.faces, pending.dice

    def allows(self, answer: Any) -> bool:
        """For a chance step, it is the faces thrown."""
        match pending := self.pending:
            case ActionStep():
                return self.is_legal(self.rules.actions[answer[0]], answer[1:])
            case Choice():
                return answer in pending.options
        assert isinstance(pending, Chance)
        return len(answer) == pending.dice and set(answer) <= set(pending.faces)

    def worth_of(self, thrown: Any) -> Any:
        assert isinstance(self.pending, Chance)
        return self.pending.value(thrown)

    def advance(self, answer: Any, how: int) -> tuple[Glance, ...]:
        """It SKIPS only phases that are taken in turn."""
        position, step, rules = self._changing(bool(how & GLANCES)), self.pending, self.rules
        if position.flow and isinstance(step, Choice | Chance):
            position.flow.answered(step)
        elif position.flow and isinstance(step, ActionStep) and answer is not None:
            position.flow.answered(step, rules.actions[answer[0]].secret)
        position.decisions += how & COUNTS
        self.apply(answer)
        while (
            how & SKIPS
            and isinstance(self.pending, ActionStep)
            and not menu.any_legal(self.actions, position.data)
        ):
            self.apply(None)
        return tuple(self._listener.glances)

    def open_draft(self, actor: int) -> None:
        position = self._changing()
        position.resume(position.hand_over(actor))
        drafts.end_if_stuck(position)
        self.pending = position.pending

    def as_draft(self) -> Any:
        return self._position

    def join(self, done: Any) -> None:
        """Of a tuple of every actor's draft. It then waits at the end of the orders."""
        drafts.join(self._changing(), done)

    def go_last(self, actor: int) -> None:
        """Begins the orders, with that actor's after the others'. It follows no viewer from here on."""
        position = self._position
        position.flow, position.story, gathering = None, _Listener(0), position.gathering
        assert gathering is not None
        others = (one for one in gathering.actors if one != actor)
        position.gathering = gathering._replace(waiting=(*others, actor))
        self.apply(position.hand_over())

    # The table

    def sight(self) -> Any:
        return _sight_of(self._position, self.viewer)

    def hidden_in(self, sight: Any) -> tuple[int, ...]:
        return cells_of(self.rules, sight.hidden)

    def seen_in(self, sight: Any, cell: int) -> Any:
        variable, at = place_of(self.rules, cell)
        return variable.read(sight.data, at)

    def frozen(self) -> Any:
        """It lasts until this changes."""
        return self._position.data

    def agrees(self, sight: Any) -> bool:
        rules, data = self.rules, self._position.data
        return (
            all(data[slot] == sight.data[slot] for slot in _ON_THE_TABLE)
            and sight.hidden.issuperset(differences(rules, sight.data, data))
            and redealing.table_of(rules, data, self.viewer) == sight.backs
        )

    def changed_as_seen(self, before: Any, sight: Any) -> bool:
        """Whether all that has changed in the open since that was frozen is as in the sight."""
        data = self._position.data
        return all(
            (variable, at) in sight.hidden or variable.read(data, at) == variable.read(sight.data, at)
            for variable, at in differences(self.rules, before, data)
        )

    def values_of(self, cells: tuple[int, ...]) -> tuple[Any, ...]:
        return tuple([self.read(*place_of(self.rules, cell)) for cell in cells])

    def assign(self, cells: tuple[int, ...], values: tuple[Any, ...]) -> None:
        for cell, value in zip(cells, values, strict=True):
            variable, at = place_of(self.rules, cell)
            write(variable, self._position.data, at, value)
        refresh(self.rules, self._position.data)

    def mend(self, sight: Any) -> None:
        """Makes it as was seen, but for its own secrets."""
        position, data = self._changing(), copy_data(self.rules, sight.data)
        for variable, at in sight.hidden:
            write(variable, data, at, variable.read(position.data, at))
        for slot in (slots.QUEUE, slots.PHASE_ENDED):
            data[slot] = position.data[slot]
        position.data = data
        refresh(self.rules, data)
        if sight.backs:
            redealing.lay_as_seen(position, sight.secrets, sight.backs)

    # Face-down pieces

    def _backs(self, kind: int) -> Backs:
        (name,) = self.rules.variables[kind].index
        return Backs.at(self.rules, self.rules.kinds[name], self._position.data, self.viewer)

    def down(self, kind: int) -> tuple[int, ...]:
        return tuple(self._backs(kind).down())

    def look(self, kind: int, piece: int | None) -> Any:
        """None unless it is face down."""
        backs = self._backs(kind)
        return backs.look(piece) if piece is not None and backs.is_down(piece) else None

    def pieces_like(self, kind: int, look: Any) -> tuple[int, ...]:
        backs = self._backs(kind)
        return tuple([piece for piece in backs.down() if backs.look(piece) == look])

    def may_mistake(self, kind: int, one: int, other: int) -> bool:
        backs, data = self._backs(kind), self._position.data
        are_down = one != other and backs.is_down(one) and backs.is_down(other)
        return are_down and redealing.sort_of(backs.kind, data, one) == redealing.sort_of(
            backs.kind, data, other
        )

    def put_in_place_of(self, kind: int, old: tuple[int, ...], new: tuple[int, ...]) -> None:
        """Each new piece takes over the back of an old one, and its part in whatever is under way."""
        redealing.put_in_place_of(self._changing(), self._backs(kind).kind, dict(zip(old, new, strict=True)))
        self.pending = self._position.pending
