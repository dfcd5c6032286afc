"""A game so far, as one player knows it. This is the bots' only way to a game's secrets.

A pick, roll or draw that the player did not see leaves no trace here, since even that it happened may be a
secret. The table is observed only when the player is told something: a step begins in the open, or the story
says that one begins in secret, which it does whether or not there proves to be anything to pick.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from .errors import IllegalDecision
from .guess import Guess
from .guessed_orders import News, advance, join, opened
from .seen_moves import UNSEEN, WHOLE, Named, Secrets, Told, read_move
from .standing import ACTION, BEGINNING, COUNTS, GLANCES, INDEX_BITS, ORDERS, OVER, PICK, SKIPS

# A piece of which the viewer saw only the back: its place among a move's arguments, its kind and its look.
Back = tuple[int, int, Any]


class SeenMove(NamedTuple):
    answer: Any  # or the faces thrown. It has none for each back
    named: tuple[Named, ...] = ()
    backs: tuple[Back, ...] = ()
    orders: tuple[Told, ...] = ()  # if it is a whole simultaneous phase
    type: Any = None  # of a pick


class Observation(NamedTuple):
    """A move, whatever followed it unseen, and the table after that."""

    move: SeenMove | None  # None if it was hidden
    before: Any  # what the game was waiting for
    after: Any
    is_secret: bool  # it now waits for a step that the player will not see
    sight: Any
    turn: int
    hidden: tuple[int, ...]  # cells
    revealed: tuple[int, ...]
    faces: tuple[int, ...]  # the face-down pieces that were turned up or shown, in order


class InformationState:
    """Plays the record of one game again, on a position of its own. It is in the typed subset."""

    def __init__(self, secrets: Secrets, true: Guess) -> None:
        self.secrets, self.true = secrets, true
        self.last_known: Guess | None = None  # just before the first move to be missed, until it is taken
        self.has_missed = False
        self.has_seen: tuple[int, ...] = ()  # the face-down pieces that have been in sight
        self._hidden: tuple[int, ...] = ()
        # Of the observation under way.
        self._move: SeenMove | None = None
        self._before: Any = None
        self._faces: tuple[int, ...] = ()

    def copy(self) -> InformationState:
        other = InformationState(self.secrets, self.true.copy())
        other.has_missed, other.has_seen, other._hidden = self.has_missed, self.has_seen, self._hidden
        other._move, other._before, other._faces = self._move, self._before, self._faces
        return other

    def _begin_to_guess(self) -> None:
        self.last_known, self.has_missed, self._before = self.true.copy(), True, self.true.standing.waiting
        self._hidden = self.true.hidden_in(self.true.sight())

    def _observed(
        self, after: Any, is_secret: bool, sight: Any, faces: tuple[int, ...], turn: int
    ) -> Observation:
        hidden = self.true.hidden_in(sight)
        revealed: tuple[int, ...] = ()
        if hidden != self._hidden:
            still, are_values = set(hidden), self.secrets.are_values
            revealed = tuple(
                [one for one in self._hidden if one not in still and are_values[one >> INDEX_BITS]]
            )
        seen = Observation(self._move, self._before, after, is_secret, sight, turn, hidden, revealed, faces)
        self._move, self._before, self._hidden = None, after, hidden
        if faces:
            self.has_seen = (*self.has_seen, *[one for one in faces if one not in self.has_seen])
        return seen

    def _news(self) -> News:
        news = News()
        news.faces += self._faces
        return news

    def _run_on(self, answer: Any, how: int, news: News) -> list[Observation]:
        advance(self.true, answer, how | GLANCES if self.has_missed else how, news)
        if not self.has_missed:
            return []
        found = [
            self._observed(after, True, sight, faces, turn) for after, sight, faces, turn in news.glances
        ]
        standing, self._faces = self.true.standing, tuple(news.faces)
        if not standing.is_unseen:
            found.append(
                self._observed(standing.waiting, False, self.true.sight(), self._faces, standing.turn)
            )
            self._faces = ()
        return found

    def begin(self, has_faces: bool) -> list[Observation]:
        """Which face-down piece is which is missed from the start."""
        if self.true.standing.step != BEGINNING:
            return []
        if has_faces:
            self._begin_to_guess()
            self._move = SeenMove(None)
        return self._run_on(None, 0, self._news())

    def _read(self, position: Guess, move: Told) -> tuple[Any, tuple[Named, ...]]:
        reading = read_move(self.secrets, position.asked(), move[0], move[1])
        if reading is None or not position.allows(reading[0]):
            raise IllegalDecision("The record does not lead to this position.")
        return reading

    def _as_seen(self, step: int, answer: Any, named: tuple[Named, ...]) -> SeenMove:
        backs: list[Back] = []
        shown: list[Named] = []
        for at, (element, kind, value) in enumerate(named):
            look = self.true.look(kind, value) if kind >= 0 else None
            if look is None:
                shown.append((element, kind, value))
            else:
                backs.append((at, kind, look))
                answer = (*answer[: at + 1], None, *answer[at + 2 :]) if step == ACTION else None
        return SeenMove(
            answer, tuple(shown), tuple(backs), (), self.true.asked()[1] if step == PICK else None
        )

    def observe(self, move: Told) -> list[Observation]:
        """Of one that is no order. A record that does not fit is an IllegalDecision."""
        step, (answer, named) = move[0], self._read(self.true, move)
        if move[3] == UNSEEN and not self.has_missed:
            self._begin_to_guess()
        if move[3] != UNSEEN and self.has_missed:
            self._move = self._as_seen(step, answer, named)
        if step in (ACTION, PICK):
            return self._run_on(answer, COUNTS, self._news())
        return self._run_on(self.true.worth_of(answer), 0, self._news())

    def observe_orders(self, moves: list[Told], first: int) -> tuple[list[Observation], int]:
        """Of the simultaneous phase whose moves start there, which is one step. Gives where they end too."""
        if self.true.standing.step != ORDERS:
            raise IllegalDecision("The record does not lead to this position.")
        news, end = self._news(), first
        drafts: list[Guess] = []
        for actor in self.true.standing.waiting[2]:
            draft = opened(self.true, actor)
            news.hear(draft)
            while draft.standing.step != ORDERS:
                if end == len(moves) or moves[end][2] != actor or draft.standing.step == OVER:
                    raise IllegalDecision("The record does not lead to this position.")
                answer, is_decision = self._read(draft, moves[end])[0], moves[end][0] in (ACTION, PICK)
                draft.advance(answer if is_decision else draft.worth_of(answer), SKIPS | COUNTS * is_decision)
                news.hear(draft)
                end += 1
            drafts.append(draft)
        if not self.has_missed and any(move[3] == UNSEEN for move in moves[first:end]):
            self._begin_to_guess()
        if self.has_missed:
            self._move = SeenMove(None, (), (), tuple([one for one in moves[first:end] if one[3] == WHOLE]))
        join(self.true, drafts, news)
        return self._run_on(None, 0, news), end
