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
from .seen_moves import Named, Secrets, Told, answer_in, named_in, read_for
from .standing import ACTION, BEGINNING, COUNTS, GLANCES, INDEX_BITS, ORDERS, PICK, SKIPS

UNSEEN, IN_DISGUISE, WHOLE = range(3)  # how much of a move the viewer saw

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

    def __init__(self, secrets: Secrets, true: Guess, viewer: int) -> None:
        self.secrets, self.true, self.viewer = secrets, true, viewer
        self.decisions = 0  # that the viewer knows of
        self.last_known: Guess | None = None  # just before the first move to be missed, until it is taken
        self.has_missed = False
        self.has_seen: tuple[int, ...] = ()  # the face-down pieces that have been in sight
        self._hidden: tuple[int, ...] = ()
        # Of the observation under way.
        self._move: SeenMove | None = None
        self._before: Any = None
        self._faces: tuple[int, ...] = ()

    def copy(self) -> InformationState:
        other = InformationState(self.secrets, self.true.copy(), self.viewer)
        other.decisions = self.decisions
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

    def begin(self) -> list[Observation]:
        """Which face-down piece is which is missed from the start."""
        if self.true.standing.step != BEGINNING:
            return []
        if self.secrets.kinds:
            self._begin_to_guess()
            self._move = SeenMove(None)
        return self._run_on(None, 0, self._news())

    def _read(self, position: Guess, move: Told) -> Told:
        read = read_for(self.secrets, position, move)
        if read is None:
            raise IllegalDecision("The record does not lead to this position.")
        return read

    def _as_seen(self, position: Guess, move: Told) -> SeenMove | None:
        step, _, answer, type = move
        standing = position.standing
        is_secret = step == ACTION and position.rules.actions[answer[0]].secret
        if standing.is_unseen or (is_secret and not self._is_own(standing.waiting[2])):
            return None
        backs: list[Back] = []
        shown: list[Named] = []
        for at, (element, kind, value) in enumerate(named_in(self.secrets, step, answer, type)):
            look = position.look(kind, value) if kind >= 0 else None
            if look is None:
                shown.append((element, kind, value))
            else:
                backs.append((at, kind, look))
                answer = (*answer[: at + 1], None, *answer[at + 2 :]) if step == ACTION else None
        return SeenMove(answer, tuple(shown), tuple(backs), (), type)

    def _is_own(self, actor: int) -> bool:
        return self.secrets.audiences[actor] & self.viewer != 0

    def _observe(self, move: Told) -> list[Observation]:
        seen, is_decision = self._as_seen(self.true, move), move[0] in (ACTION, PICK)
        self.decisions += move[0] == ACTION or (is_decision and seen is not None)
        if seen is None and not self.has_missed:
            self._begin_to_guess()
        if seen is not None and self.has_missed:
            self._move = seen
        return self._run_on(answer_in(self.true, move), COUNTS if is_decision else 0, self._news())

    def give(self, draft: Guess, order: Told) -> tuple[Told, int]:
        """Plays one move of a draft. Gives it as it was read, and how much of it the viewer could see."""
        order = self._read(draft, order)
        seen = self._as_seen(draft, order)
        draft.advance(answer_in(draft, order), SKIPS | COUNTS if order[0] in (ACTION, PICK) else SKIPS)
        return order, UNSEEN if seen is None else IN_DISGUISE if seen.backs else WHOLE

    def _observe_orders(self, moves: list[Told], done: int) -> tuple[list[Observation], int]:
        """A simultaneous phase is one step. If any of its orders may be secret, all are."""
        news, (_, phase, actors), has_missed = self._news(), self.true.standing.waiting, False
        drafts: list[Guess] = []
        orders: list[Told] = []
        for actor in actors:
            draft = opened(self.true, actor)
            is_sealed = len(self.secrets.secret_actions[phase]) > 0 and not self._is_own(actor)
            news.hear(draft)
            while draft.standing.step != ORDERS:
                if done == len(moves) or moves[done][1] != actor:
                    raise IllegalDecision("The record does not lead to this position.")
                order, seen = self.give(draft, moves[done])
                news.hear(draft)
                is_seen, done = seen != UNSEEN and not is_sealed, done + 1
                self.decisions += is_seen and order[0] in (ACTION, PICK)
                has_missed = has_missed or not is_seen
                if is_seen and seen == WHOLE:
                    orders.append(order)
            drafts.append(draft)
        if has_missed and not self.has_missed:
            self._begin_to_guess()
        if self.has_missed:
            self._move = SeenMove(None, (), (), tuple(orders))
        join(self.true, drafts, news)
        return self._run_on(None, 0, news), done

    def observe(self, moves: list[Told], done: int) -> tuple[list[Observation], int]:
        """Plays the next step of them, and gives how many are then done. One that fails is illegal."""
        if self.true.standing.step == ORDERS:
            return self._observe_orders(moves, done)
        return self._observe(self._read(self.true, moves[done])), done + 1
