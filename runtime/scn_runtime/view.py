"""One player's share of a game: all that a bot, a terminal or a web page may be given."""

from __future__ import annotations

from typing import Any

from . import slots, text
from .audiences import REFEREE, viewer_bit
from .decisions import Decision
from .entries import Entry
from .errors import UsageError
from .masking import FaceDownCells, Masked, blanked, in_sight, is_hidden, seen
from .match import Match, Move
from .outcome import Outcome
from .position import located
from .rules import Data, Variable
from .sentences import phase_label, turn_name
from .steps import Choice

HIDDEN = "(hidden)"


class View:
    """A live window on a state. A side sees what its seats see, and a seat what its side sees."""

    def __init__(self, state: Match, viewer: str | None, whole: bool = False) -> None:
        self._match, self._is_whole = state, whole
        self.game = state.game
        self.viewer = viewer
        actor = None if viewer is None else self.game.actor(viewer)
        self.actors = frozenset[int]() if actor is None else self.game.rules.sharing_a_view[actor]
        self.bit = REFEREE if whole else viewer_bit(actor)

    @property
    def _state(self) -> Match:
        """In a simultaneous phase, it holds no other player's orders."""
        return self._match if self._is_whole else self._match.share(self.viewer)

    @property
    def undecided(self) -> tuple[str, ...]:
        return self._state.undecided

    @property
    def turn(self) -> int:
        return self._state.turn

    @property
    def turn_name(self) -> str:
        state = self._state
        with located(self.game.rules):
            return str(turn_name(self.game.rules, state.flow, state.position.data))

    @property
    def sides_out(self) -> list[str]:
        return self._state.sides_out

    @property
    def phase(self) -> str | None:
        return self._state.phase

    @property
    def phase_label(self) -> str:
        """What `show phase` calls the phase now. Empty where it goes by its usual title."""
        state = self._state
        return phase_label(self.game.rules, state.flow, state.position.data, state.position.data[slots.PHASE])

    @property
    def to_move(self) -> str | None:
        return self._state.to_move

    @property
    def seat(self) -> str | None:
        return self._state.seat

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome

    @property
    def is_asked(self) -> bool:
        asking = self._state.asking
        return asking is not None and asking.actor in self.actors

    @property
    def question(self) -> str | None:
        """What the viewer is asked to pick, in the middle of a rule."""
        asking = self._state.asking
        return asking.question or asking.site.name if self.is_asked and isinstance(asking, Choice) else None

    def decisions(self) -> list[Decision]:
        return self._state.decisions() if self.is_asked else []

    def steps(self, *chosen: str) -> list[str]:
        return self._state.steps(*chosen) if self.is_asked else []

    def sees(self, seen_by: tuple[int, ...] | None) -> bool:
        """Of a move's `seen_by`."""
        return (
            seen_by is None or self.bit == REFEREE or any(viewer_bit(actor) == self.bit for actor in seen_by)
        )

    def knows_of(self, move: Move) -> bool:
        """All know that a secret action was taken. Other secret moves may have come of a secret."""
        is_known = move.kind == "do" and move.by is None  # simultaneous orders cannot be counted
        return is_known or self.sees(move.seen_by) or bool(self.guise_of(move))

    def guise_of(self, move: Move) -> str:
        """Its text with stand-ins, if the viewer saw it made, but not the faces of the pieces in it."""
        return next((text for text, audience in move.guises if audience & self.bit), "")

    def told_since(self, chain: object) -> list[Entry]:
        """The viewer's share of the story since its `chain` was that."""
        return self._state.story.since(chain, self.bit) if self._state.story else []

    @property
    def log(self) -> list[Entry]:
        return self.told_since(None)

    @property
    def moves(self) -> list[Move]:
        """The record as the viewer knows it: a secret action has no text, and other secrets are left out."""
        return [
            move._replace(guises=())
            if self.sees(move.seen_by)
            else Move(move.kind, self.guise_of(move), move.actor, ())
            for move in self._state.moves
            if self.knows_of(move)
        ]

    def secrets(self) -> list[tuple[Variable, int]]:
        """What `seen by` hides from the viewer, and the identity of each face-down piece."""
        flow = self._state.flow
        return flow.hidden(self._state.position.data, self.bit) if flow else []

    def hidden(self) -> list[tuple[Variable, int]]:
        """Each variable and index whose value the viewer may not see."""
        rules, secrets = self.game.rules, self.secrets()
        return secrets + (
            FaceDownCells(rules, self._state.position.data, secrets).stored() if rules.face_down else []
        )

    def data(self) -> Data:
        """For guessing from: a copy of the flat data, with each hidden value as it was before play."""
        return blanked(self.game.rules, self._state.position.data, self.hidden(), self.game.data)

    def masked(self) -> Masked:
        """A copy of the flat data for showing, in which each hidden value is unknown."""
        return Masked(self.game.rules, self._state.position.data, self.secrets(), self.game.data)

    def _plain(self, data: Masked, variable: Variable, at: int) -> Any:
        is_unknown = is_hidden(data, variable, at)
        return HIDDEN if is_unknown else self.game.rules.plain(variable.type, seen(variable, data, at))

    def instances(self, kind: str) -> dict[str, dict[str, Any]]:
        """Each instance of a kind with its fields, as plain values. A face-down one is named by its place."""
        rules, data = self.game.rules, self.masked()
        found = next(
            (k for k in rules.kinds.values() if text.key(kind) in map(text.key, (k.name, k.plural))), None
        )
        if found is None:
            raise UsageError(f"{rules.title} has no kind `{kind}`.")
        return {
            found.names[at]: {f.name: self._plain(data, f, at) for f in found.fields}
            for at in in_sight(found, data)
        }

    def variables(self) -> dict[str, Any]:
        """Each `var` as plain values. One with an index is a dict by the names of its instances."""
        rules, data = self.game.rules, self.masked()
        found: dict[str, Any] = {}
        for variable in (v for v in rules.variables if v.role == "var"):
            kinds = [rules.kinds[name] for name in variable.index]
            for at in range(len(variable.initial)):
                parts = list(zip(kinds, rules.index_of(variable, at), strict=True))
                if all(kind.in_play is None or kind.in_play.read(data, part) for kind, part in parts):
                    *outer, last = [variable.name, *(kind.names[part] for kind, part in parts)]
                    level = found
                    for name in outer:
                        level = level.setdefault(name, {})
                    level[last] = self._plain(data, variable, at)
        return found
