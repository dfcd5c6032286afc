"""Plays one answer ahead on a copy of the position, and stops as soon as the rules look at a secret."""

from __future__ import annotations

from typing import Any, NamedTuple

from scn_runtime import slots
from scn_runtime.audiences import Audience
from scn_runtime.entries import Entry
from scn_runtime.errors import RuleError
from scn_runtime.information_flow import Flow
from scn_runtime.observers import Unseen
from scn_runtime.position import Position
from scn_runtime.rules import Data, Variable
from scn_runtime.stand_ins import Backs
from scn_runtime.steps import ActionStep, Draw
from scn_runtime.story import Story
from scn_runtime.support import put
from scn_runtime.watcher import POINTING

from .perspective import Perspective

# Rules are asked about arguments that play would never give them.
MISFIT = (RuleError, TypeError, LookupError)


class Write(NamedTuple):
    variable: Variable
    at: int
    old: Any
    new: Any


class Trial(NamedTuple):
    """As far as the next roll, decision or phase."""

    position: Position
    told: list[Entry]
    writes: list[Write]  # one for each value that the viewer sees change, also if it is `quiet`
    goes_on: bool  # into another phase
    met_secret: bool
    wrote_secret: bool

    @property
    def ends_game(self) -> bool:
        return self.position.data[slots.RESULT] is not None

    @property
    def is_complete(self) -> bool:
        """All of it is known, and the same phase goes on."""
        return not self.met_secret and isinstance(self.position.pending, ActionStep)


class _PhaseBegan(Exception):
    pass


class _Notes(Story):
    def __init__(self, perspective: Perspective, flow: Flow | None) -> None:
        super().__init__(perspective.rules, flow)
        self._viewer = perspective.view.bit
        self._backs = perspective.data.backs if perspective.rules.face_down else {}
        self.writes: dict[tuple[int, int], Write] = {}
        self.wrote_secret = False

    def _note(self, variable: int, at: int, old: Any, new: Any) -> None:
        target, first, named = self.rules.variables[variable], self.writes.get((variable, at)), at
        for kind, piece in zip(target.index, self.rules.index_of(target, at), strict=True):
            if (backs := self._backs.get(kind)) and backs.is_down(piece):
                if not backs.shows(target, piece):
                    self.wrote_secret = True
                    return
                named = backs.first_like(piece)
        self.writes[variable, at] = Write(target, named, first.old if first else old, new)

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        target = self.rules.variables[variable]
        if target.seen_by is None and target.role != "internal":
            self._note(variable, at, target.read(data, at), new)
        super().changed(data, variable, at, new, owner)

    def secret_changed(
        self, data: Data, variable: int, at: int, old: Any, owner: str, before: Audience, after: Audience
    ) -> None:
        if before & after & self._viewer:
            self._note(variable, at, old, self.rules.variables[variable].read(data, at))
        else:
            self.wrote_secret = True
        super().secret_changed(data, variable, at, old, owner, before, after)

    def began_turn(self, data: Data, turn: int) -> None:
        raise _PhaseBegan

    def began_phase(self, phase: int, actor: int | None) -> None:
        raise _PhaseBegan


def trial(perspective: Perspective, answer: Any, position: Position | None = None) -> Trial | None:
    """The answer is not checked, so one that cannot be afforded shows its price. None if a rule fails."""
    position = position or perspective.state.position
    found, has_mixed = _in_one_order(perspective, answer, position, 0)
    other = _in_one_order(perspective, answer, position, -1)[0] if found and has_mixed else found
    if (
        found
        and other
        and (set(found.writes), found.position.pending) != (set(other.writes), other.position.pending)
    ):
        return found._replace(told=[], writes=[], met_secret=True)
    return found


def _in_one_order(
    perspective: Perspective, answer: Any, position: Position, end: int
) -> tuple[Trial | None, bool]:
    """The viewer's own lookalikes are drawn from that end of their rows. Also gives whether any were."""
    viewer, after, goes_on, met_secret, has_mixed = perspective.view.bit, position.copy(), False, False, False
    after.flow = flow = position.flow and position.flow.copy()
    after.story = notes = _Notes(perspective, flow)
    try:
        if flow:
            flow.blind = viewer
            flow.consult(flow.aware)
            step = position.pending
            flow.answered(step, isinstance(step, ActionStep) and position.rules.actions[answer[0]].secret)
        after.resume(answer)
        # Which of another's lookalikes is drawn makes no difference that the viewer may see.
        while isinstance(draw := after.pending, Draw) and draw.site.owner == POINTING:
            kind = after.rules.face_down.get(draw.site.type)
            is_own = kind is not None and not Backs.at(after.rules, kind, after.data, viewer).is_down(
                draw.faces[0]
            )
            has_mixed |= is_own
            after.resume(draw.faces[end * is_own])
    except Unseen:
        met_secret = True
    except _PhaseBegan:
        goes_on = True
    except MISFIT:
        return None, has_mixed
    writes = [write for write in notes.writes.values() if write.old != write.new]
    return Trial(after, notes.since(None, viewer), writes, goes_on, met_secret, notes.wrote_secret), has_mixed


def overwrite(data: Data, variable: Variable, at: int, value: Any) -> None:
    """For asking what if. The data must be a copy, and be refreshed afterwards."""
    if variable.slot is not None and variable.sparse:
        put(data[variable.slot], at, value, variable.initial[at])
    elif variable.slot is not None:
        data[variable.slot + at] = value
