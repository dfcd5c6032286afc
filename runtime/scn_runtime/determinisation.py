"""Positions that a player might be in, for all that the player has seen. It is in the typed subset.

Once a move has been hidden, the true position is never used again. A few guessed positions are played
forward beside the real game, with each hidden move drawn at random, and mended or replaced when what
comes to light contradicts them. So their variables and their half-run rules hold only guesses.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .dice import Dice, some_of
from .guess import Guess, as_set
from .guessed_orders import GUESSES, WRONG_GUESS, News, advance, play_orders
from .information_state import Back, InformationState, Observation, SeenMove
from .redealing import Pile
from .seen_moves import Secrets, Told
from .standing import ACTION, BEGINNING, COUNTS, INDEX, INDEX_BITS, ORDERS, OVER, PICK
from .subset import entry

REDRAWS = 40  # of one hidden move, to find one that leaves the table as it was seen
EXCHANGES = 6
LONGEST_DRIFT = 60
MOST_UNSEEN_MOVES = 5_000  # in a row


def _is_at(guess: Guess, waiting: Any) -> bool:
    is_same: bool = guess.standing.waiting == waiting
    return is_same


def _has_backs(seen: Observation) -> bool:
    return seen.move is not None and len(seen.move.backs) > 0


def _mended(guess: Guess, seen: Observation) -> Guess:
    mended = guess.copy()
    mended.mend(seen.sight)
    return mended


def _with_revealed(guess: Guess, seen: Observation) -> Guess:
    """Puts in place what is about to come to light, by exchange if it was guessed to be elsewhere."""
    guess = guess.copy()
    for cell in seen.revealed:
        truth, guessed = guess.seen_in(seen.sight, cell), guess.values_of((cell,))[0]
        if truth != guessed:
            others = tuple([one for one in seen.hidden if one >> INDEX_BITS == cell >> INDEX_BITS])
            for other, value in zip(others, guess.values_of(others), strict=True):
                if value == truth:
                    guess.assign((other,), (guessed,))
                    break
            guess.assign((cell,), (truth,))
    return guess


def _swapped(value: Any, one: Any, other: Any) -> Any:
    if isinstance(value, tuple):
        return as_set(tuple([other if each == one else one if each == other else each for each in value]))
    return other if value == one else one if value == other else value


def _is_as_placed(secrets: Secrets, after: Guess, seen: Observation, faces: list[int]) -> bool:
    """Whether each piece that is still in sight has the back that it was seen to have."""
    for one, true in zip(faces, seen.faces, strict=False):
        for field in secrets.shown[one >> INDEX_BITS] if one != true else []:
            cell = field << INDEX_BITS | one & INDEX
            if cell not in seen.hidden and after.values_of((cell,))[0] != after.seen_in(seen.sight, cell):
                return False
    return True


def _exchanged(guess: Guess, faces: list[int], seen: Observation) -> Guess:
    """Each piece that was shown takes the place of the one that the guess showed, if it looks like it."""
    guess = guess.copy()
    moved: dict[int, int] = {}
    for guessed, true in zip(faces, seen.faces, strict=False):
        kind, one = guessed >> INDEX_BITS, moved.get(guessed, guessed)
        if true >> INDEX_BITS == kind and guess.may_mistake(kind, one & INDEX, true & INDEX):
            guess.put_in_place_of(kind, (one & INDEX, true & INDEX), (true & INDEX, one & INDEX))
            moved[next((old for old, now in moved.items() if now == true), true)] = one
            moved[guessed] = true
    return guess


def _distinct(guesses: list[Guess]) -> list[Guess]:
    return list({guess.key(): guess for guess in guesses}.values())


class Determiniser:
    """For one player in one game."""

    def __init__(self, known: InformationState, piles: tuple[Pile, ...], dice: Dice) -> None:
        self.known, self._secrets, self._piles, self._dice = known, known.secrets, piles, dice
        self.guesses: list[Guess] = []
        self.waiting: Any = None
        self.last_like: dict[Any, Guess] = {}  # a guess for each thing that has been waited for

    def copy(self) -> Determiniser:
        other = Determiniser(self.known.copy(), self._piles, self._dice)
        other.guesses, other.waiting, other.last_like = (
            self.guesses.copy(),
            self.waiting,
            self.last_like.copy(),
        )
        return other

    def fitting(self) -> list[Guess]:
        """Once it has caught up. Not to be changed. There may be none, if no guess has survived."""
        known = self.known
        if not known.has_missed:
            return [known.true]  # a player who has seen every move can work it out
        return [
            one for one in self.guesses if _is_at(one, self.waiting) and not known.true.standing.is_unseen
        ]

    def catch_up(self, moves: list[Told]) -> None:
        self._follow_all(self.known.begin())
        done = 0
        while done < len(moves):
            observations, done = self.known.observe(moves, done)
            self._follow_all(observations)

    def _dealt(self, known: Guess) -> Guess:
        """At random, and so that nothing is left of how the face-down pieces lay."""
        guess = known.copy()
        for kind, pieces in self._piles:
            pool = sorted(pieces)
            guess.put_in_place_of(
                kind, pieces, tuple([pool.pop(self._dice.below(len(pool))) for _ in pieces])
            )
        return guess

    def _follow_all(self, observations: list[Observation]) -> None:
        first, self.known.last_known = self.known.last_known, None
        if first is not None:
            self.guesses = [self._dealt(first) for _ in range(GUESSES)] if self._secrets.kinds else [first]
        for seen in observations:
            self._follow(seen)

    def _follow(self, seen: Observation) -> None:
        """Each guess makes the move, and then as many unseen ones as it comes to by itself."""
        self.waiting, latest, rest = seen.after, self.guesses, seen
        going: list[Guess] = []
        fitting: list[Guess] = []
        was_secret = seen.move is None and seen.before[0] != ACTION
        for guess in self.guesses:
            if _is_at(guess, seen.before) or (was_secret and guess.standing.is_unseen):
                going.append(guess)
            elif was_secret and (seen.is_secret or (_is_at(guess, seen.after) and guess.agrees(seen.sight))):
                fitting.append(guess)  # it had nothing to pick, and has gone on
        for _ in range(MOST_UNSEEN_MOVES):
            if rest.move is None or rest.before[0] == ORDERS or _has_backs(rest):
                going = (going * GUESSES)[: GUESSES - len(fitting)]
            further: list[Guess] = []
            for guess in going:
                after, has_arrived = self._fitting(guess, rest)
                if after is not None:
                    (fitting if has_arrived else further).append(after)
            if not further:
                break
            latest = going = _distinct(further)
            before = going[0].standing.waiting
            rest = Observation(
                None,
                before,
                seen.after,
                seen.is_secret,
                seen.sight,
                seen.turn,
                seen.hidden,
                seen.revealed,
                seen.faces,
            )
        fitting = fitting or self._made_to_fit(latest, rest)
        if fitting:
            self.last_like[seen.after] = fitting[0]
            is_varied = len(seen.revealed) > 0 or rest.move is None or _has_backs(rest)
            self.guesses = _distinct(fitting) if is_varied else fitting

    def _made_to_fit(self, guesses: list[Guess], seen: Observation) -> list[Guess]:
        found: list[Guess] = []
        for guess in guesses:
            after = self._forced(guess, seen) if len(found) < GUESSES // 2 else None
            if after is not None:
                found.append(_mended(after, seen))
        if not found and seen.after in self.last_like:
            found.append(_mended(self.last_like[seen.after], seen))
        return found

    def _fitting(self, guess: Guess, seen: Observation) -> tuple[Guess | None, bool]:
        """The guess after the move, and whether it has come out as seen. At an unseen step it still may."""
        doubtful: Guess | None = None
        is_secret_action = seen.move is None and guess.standing.step == ACTION
        for variation in self._variations(guess, seen):
            start, after, is_told = self._showing_faces(variation, seen)
            if after is None:
                continue
            is_unseen = after.standing.is_unseen
            if is_unseen and not is_told:
                if not is_secret_action or after.changed_as_seen(start.frozen(), seen.sight):
                    return after, False
                if doubtful is None:
                    doubtful = after  # unseen steps may change it again
                    continue
            elif seen.is_secret or not is_told:
                has_gone_on = is_told and not is_unseen  # it had nothing to pick
                if has_gone_on or (_is_at(after, seen.after) and after.agrees(seen.sight)):
                    return after, True
            after.discard()
        return doubtful, False

    def _showing_faces(self, start: Guess, seen: Observation) -> tuple[Guess, Guess | None, bool]:
        """Plays the move. Where that turns up other pieces than were seen, they change places first."""
        state, tries = self._dice.state, len(seen.faces) + 1
        while True:
            self._dice.state, news, tries = state, News(), tries - 1
            after = self._after(start, seen.move, True, news)
            if after is None or not news.faces:
                return start, after, news.has_heard
            are_shown = all(one in seen.faces for one in news.faces)
            if are_shown and _is_as_placed(self._secrets, after, seen, news.faces):
                return start, after, news.has_heard
            start = _exchanged(start, news.faces, seen)
            if not tries:
                return start, after, news.has_heard

    def _pointed(self, guess: Guess, move: SeenMove) -> tuple[bool, Any]:
        """Its answer, with some piece that has that back wherever it named one so. False if there is none."""
        answer, is_action = move.answer, guess.standing.step == ACTION
        for at, kind, look in move.backs:
            alike = list(guess.pieces_like(kind, look))
            offered = alike if is_action else [one for one in alike if guess.allows(one)] or alike
            drawn = self._dice.below(len(offered))
            if not offered:
                return False, answer
            answer = (*answer[: at + 1], offered[drawn], *answer[at + 2 :]) if is_action else offered[drawn]
        return True, answer

    def _rivals(self, guess: Guess, back: Back) -> tuple[int, list[int]]:
        """A piece that has that back, and some that might be there instead. None has been in sight."""
        _, kind, look = back
        has_seen = self.known.has_seen
        for piece in guess.pieces_like(kind, look):
            if kind << INDEX_BITS | piece not in has_seen:
                unseen = [one for one in guess.down(kind) if kind << INDEX_BITS | one not in has_seen]
                return piece, some_of(
                    [one for one in unseen if guess.may_mistake(kind, piece, one)], REDRAWS, self._dice
                )
        return 0, []

    def _holding(self, element: int, seen: Observation) -> tuple[int, ...]:
        elements = self._secrets.elements
        return tuple(
            sorted(one for one in (*seen.hidden, *seen.revealed) if elements[one >> INDEX_BITS] == element)
        )

    def _alternatives(self, held: tuple[Any, ...], named: Any) -> list[Any]:
        others: list[Any] = []
        for value in held:
            if isinstance(value, tuple):
                others += value
            else:
                others.append(value)
        return some_of([one for one in as_set(tuple(others)) if one != named], EXCHANGES, self._dice)

    def _variations(self, guess: Guess, seen: Observation) -> Iterator[Guess]:
        move = seen.move
        is_doubtful = _has_backs(seen) or guess.standing.step == ORDERS
        for _ in range(REDRAWS if move is None else EXCHANGES if is_doubtful else 1):
            yield guess
        # The guessed piece may not have been able to make the move.
        for back in move.backs if move is not None else ():
            piece, rivals = self._rivals(guess, back)
            for rival in rivals:
                changed = guess.copy()
                changed.put_in_place_of(back[1], (piece, rival), (rival, piece))
                yield changed
        if seen.revealed:
            yield _with_revealed(guess, seen)
        # Something that the move names, such as a card, may have been guessed to be elsewhere.
        for element, _, named in move.named if move is not None else ():
            if named is not None and not isinstance(named, tuple):
                cells = self._holding(element, seen)
                held = guess.values_of(cells)
                for other in self._alternatives(held, named):
                    changed = guess.copy()
                    changed.assign(cells, tuple([_swapped(value, named, other) for value in held]))
                    yield changed

    def _answer(self, guess: Guess, move: SeenMove | None, is_checked: bool) -> tuple[bool, Any]:
        """False if the move cannot be made."""
        step = guess.standing.step
        if move is None and step == ACTION:
            action = guess.random_action(self._secrets.secret_actions[guess.standing.waiting[1]], self._dice)
            return action is not None, action
        if move is None:
            return True, guess.random_answer(self._dice)
        if step != ACTION and step != PICK:
            is_legal = not is_checked or guess.allows(move.answer)
            return is_legal, guess.worth_of(move.answer) if is_legal else None
        is_there, answer = self._pointed(guess, move)
        is_excused = not is_checked and (step == ACTION or guess.asked()[1] == move.type)
        return is_there and (is_excused or guess.allows(answer)), answer

    def _after(self, guess: Guess, move: SeenMove | None, is_checked: bool, news: News) -> Guess | None:
        step = guess.standing.step
        is_legal, answer = step != OVER, None
        try:
            if step != OVER and step != BEGINNING and step != ORDERS:
                is_legal, answer = self._answer(guess, move, is_checked)
            if not is_legal:
                return None
            after = guess.copy()
            if step == ORDERS:
                play_orders(self._secrets, after, [] if move is None else list(move.orders), self._dice, news)
            advance(after, answer, COUNTS, news)
        except WRONG_GUESS:
            return None
        return after

    def _forced(self, guess: Guess, seen: Observation) -> Guess | None:
        """Makes the move whether or not it fits, and drifts on until the game waits for the right thing."""
        news, is_due = News(), _is_at(guess, seen.before)
        moved = self._after(_with_revealed(guess, seen), seen.move, False, news) if is_due else None
        after = guess.copy() if moved is None else moved
        try:
            for _ in range(LONGEST_DRIFT):
                standing = after.standing
                if standing.step == OVER or standing.step == BEGINNING or standing.turn > seen.turn:
                    break
                if standing.waiting == seen.after and standing.turn == seen.turn:
                    return after
                if standing.step == ORDERS:
                    play_orders(self._secrets, after, [], self._dice, news)
                advance(after, None if standing.step == ORDERS else after.random_answer(self._dice), 0, news)
        except WRONG_GUESS:
            pass
        return None


@entry
def caught_up(true: Guess, before: Determiniser, moves: list[Told]) -> Determiniser:
    """A copy after these moves, on the engine of its true position."""
    after = before.copy()
    after.catch_up(moves)
    return after
