"""Orders for a guessed position: those that a player has seen, and random ones for the rest."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from .dice import Dice
from .errors import RuleError
from .guess import Guess
from .seen_moves import Secrets, Told, answer_in, read_for
from .standing import ACTION, GLANCES, ORDERS, SKIPS, Glance
from .subset import entry

GUESSES = 8
MOST_GUESSED_ORDERS = 60  # of one actor
_KEEN = 4  # a guessed actor gives another order, while it can, all but one time in so many more

# A wrong guess can break what a rule has already tested, such as that a value is not none.
WRONG_GUESS = (RuleError, TypeError, LookupError, ValueError)


class News:
    """What a viewer is told in the course of some moves."""

    def __init__(self) -> None:
        self.has_heard = False  # that a step begins in secret
        self.faces: list[int] = []  # since the last glance
        self.glances: list[Glance] = []
        self.joins = 0  # simultaneous phases that have ended

    def hear(self, guess: Guess, glances: tuple[Glance, ...] = ()) -> None:
        for waiting, sight, faces, turn in glances:
            self.glances.append((waiting, sight, (*self.faces, *faces), turn))
            self.faces.clear()
        standing = guess.standing
        self.has_heard = self.has_heard or standing.has_heard
        self.faces += standing.faces


def opened(start: Guess, actor: int) -> Guess:
    draft = start.copy()
    draft.open_draft(actor)
    return draft


def join(guess: Guess, drafts: list[Guess], news: News) -> None:
    guess.join(tuple([draft.as_draft() for draft in drafts]))
    news.hear(guess)
    news.joins += 1


def advance(guess: Guess, answer: Any, how: int, news: News) -> None:
    """On to a step that has an answer."""
    news.hear(guess, guess.advance(answer, how | SKIPS))
    while guess.standing.step == ORDERS:
        drafts: list[Guess] = []
        for actor in guess.standing.waiting[2]:
            drafts.append(opened(guess, actor))
            if drafts[-1].standing.step != ORDERS:
                return
        join(guess, drafts, news)
        news.hear(guess, guess.advance(None, how & GLANCES | SKIPS))


def at_random(secrets: Secrets, guess: Guess, actor: int, dice: Dice) -> None:
    """Plays the rest of one actor's draft. It is slower to stop than a random bot, as players are."""
    given = 0
    while guess.standing.drafter == actor:
        answer: Any = None
        if guess.standing.step != ACTION:
            answer = guess.random_answer(dice)
        elif (given := given + 1) <= MOST_GUESSED_ORDERS:
            if dice.below(_KEEN):
                answer = guess.random_action(secrets.going_on[guess.standing.waiting[1]], dice)
            if answer is None:
                answer = guess.random_answer(dice)
        guess.advance(answer, 0)


def replay(secrets: Secrets, guess: Guess, actor: int, moves: list[Told], dice: Dice) -> None:
    """Plays the moves that fit. Steps that were not seen, or that the moves leave open, go at random."""
    for move in moves:
        while guess.standing.drafter == actor and guess.standing.step != ACTION:
            if move[0] != ACTION and not guess.standing.is_unseen:
                break
            guess.advance(guess.random_answer(dice), 0)
        read = read_for(secrets, guess, move) if guess.standing.drafter == actor else None
        if read is not None:
            guess.advance(answer_in(guess, read), 0)


def play_orders(secrets: Secrets, guess: Guess, seen: list[Told], dice: Dice, news: News) -> None:
    """Takes a guess from the start of a simultaneous phase's orders to their end."""
    played: list[Guess] = []
    for actor in guess.standing.waiting[2]:
        draft, own = opened(guess, actor), [move for move in seen if move[1] == actor]
        replay(secrets, draft, actor, own, dice)
        while own and draft.standing.drafter == actor:
            draft.advance(None if draft.standing.step == ACTION else draft.random_answer(dice), 0)
        at_random(secrets, draft, actor, dice)
        played.append(draft)
    join(guess, played, news)


@entry
def with_others(starts: list[Guess], secrets: Secrets, actor: int, dice: Dice) -> list[Guess]:
    """Copies of a phase's start, at one actor's first order. The others have given theirs at random."""
    found: list[Guess] = []
    for start in (starts * GUESSES)[:GUESSES]:
        with suppress(*WRONG_GUESS):
            guess, actors = start.copy(), start.standing.waiting[2]
            guess.go_last(actor)
            for other in actors:
                if other != actor:
                    at_random(secrets, guess, other, dice)
            found.append(guess)
    return found


@entry
def with_own(drafts: list[Guess], secrets: Secrets, actor: int, moves: list[Told], dice: Dice) -> list[Guess]:
    """Copies, after some more of that actor's moves."""
    found: list[Guess] = []
    for draft in drafts:
        with suppress(*WRONG_GUESS):
            guess = draft.copy()
            replay(secrets, guess, actor, moves, dice)
            found.append(guess)
    return found
