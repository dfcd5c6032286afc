"""Guesses for compiled entries. Each function has the game's module run its namesake in `guesses`."""

from __future__ import annotations

from . import machine
from .entries import do_call
from .machine import G, P, load, store
from .numbers import as_any_set
from .positions import PENDING, STATE, before_change, enter, position_copy
from .tuples import push_all


class L(machine.L):
    """The numbers of those functions, which the host gives to a guest."""

    STANDING: int  # the place of `P.standing` in a position
    GUESS_ASKED: int
    GUESS_ALLOWS: int
    GUESS_WORTH_OF: int
    GUESS_ADVANCE: int
    GUESS_OPEN_DRAFT: int
    GUESS_AS_DRAFT: int
    GUESS_JOIN: int
    GUESS_GO_LAST: int
    GUESS_SIGHT: int
    GUESS_HIDDEN_IN: int
    GUESS_SEEN_IN: int
    GUESS_FROZEN: int
    GUESS_AGREES: int
    GUESS_CHANGED_AS_SEEN: int
    GUESS_VALUES_OF: int
    GUESS_ASSIGN: int
    GUESS_MEND: int
    GUESS_DOWN: int
    GUESS_LOOK: int
    GUESS_PIECES_LIKE: int
    GUESS_MAY_MISTAKE: int
    GUESS_PUT_IN_PLACE_OF: int


def ask_guess(guess: int, function: int, a: int, b: int, c: int) -> int:
    enter(guess)
    G.a, G.b, G.c, G.d = function, a, b, c
    do_call()
    return G.answer


def change_guess(guess: int, function: int, a: int, b: int, c: int) -> int:
    before_change(guess)
    found = ask_guess(guess, function, a, b, c)
    store(guess + PENDING, P.pending)
    return found


def set_of_any(values: int) -> int:
    mark = G.top
    push_all(values)
    return as_any_set(mark)


def guessed_world(guess: int) -> int:
    return position_copy(guess)


def guessed_standing(guess: int) -> int:
    return P.standing if guess == G.held else load(load(guess) + STATE + L.STANDING)


def guessed_asked(guess: int) -> int:
    return ask_guess(guess, L.GUESS_ASKED, 0, 0, 0)


def guessed_allows(guess: int, answer: int) -> int:
    return ask_guess(guess, L.GUESS_ALLOWS, answer, 0, 0)


def guessed_worth_of(guess: int, thrown: int) -> int:
    return ask_guess(guess, L.GUESS_WORTH_OF, thrown, 0, 0)


def guessed_advance(guess: int, answer: int, how: int) -> int:
    return change_guess(guess, L.GUESS_ADVANCE, answer, how, 0)


def guessed_open_draft(guess: int, actor: int) -> None:
    change_guess(guess, L.GUESS_OPEN_DRAFT, actor, 0, 0)


def guessed_as_draft(guess: int) -> int:
    return ask_guess(guess, L.GUESS_AS_DRAFT, 0, 0, 0)


def guessed_join(guess: int, done: int) -> None:
    change_guess(guess, L.GUESS_JOIN, done, 0, 0)


def guessed_go_last(guess: int, actor: int) -> None:
    change_guess(guess, L.GUESS_GO_LAST, actor, 0, 0)


def guessed_sight(guess: int) -> int:
    return ask_guess(guess, L.GUESS_SIGHT, 0, 0, 0)


def guessed_hidden_in(guess: int, sight: int) -> int:
    return ask_guess(guess, L.GUESS_HIDDEN_IN, sight, 0, 0)


def guessed_seen_in(guess: int, sight: int, cell: int) -> int:
    return ask_guess(guess, L.GUESS_SEEN_IN, sight, cell, 0)


def guessed_frozen(guess: int) -> int:
    return ask_guess(guess, L.GUESS_FROZEN, 0, 0, 0)


def guessed_agrees(guess: int, sight: int) -> int:
    return ask_guess(guess, L.GUESS_AGREES, sight, 0, 0)


def guessed_changed_as_seen(guess: int, before: int, sight: int) -> int:
    return ask_guess(guess, L.GUESS_CHANGED_AS_SEEN, before, sight, 0)


def guessed_values_of(guess: int, cells: int) -> int:
    return ask_guess(guess, L.GUESS_VALUES_OF, cells, 0, 0)


def guessed_assign(guess: int, cells: int, values: int) -> None:
    change_guess(guess, L.GUESS_ASSIGN, cells, values, 0)


def guessed_mend(guess: int, sight: int) -> None:
    change_guess(guess, L.GUESS_MEND, sight, 0, 0)


def guessed_down(guess: int, kind: int) -> int:
    return ask_guess(guess, L.GUESS_DOWN, kind, 0, 0)


def guessed_look(guess: int, kind: int, piece: int) -> int:
    return ask_guess(guess, L.GUESS_LOOK, kind, piece, 0)


def guessed_pieces_like(guess: int, kind: int, look: int) -> int:
    return ask_guess(guess, L.GUESS_PIECES_LIKE, kind, look, 0)


def guessed_may_mistake(guess: int, kind: int, one: int, other: int) -> int:
    return ask_guess(guess, L.GUESS_MAY_MISTAKE, kind, one, other)


def guessed_put_in_place_of(guess: int, kind: int, old: int, new: int) -> None:
    change_guess(guess, L.GUESS_PUT_IN_PLACE_OF, kind, old, new)
