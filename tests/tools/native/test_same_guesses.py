"""Both engines play games with secrets alike, and make the same guesses at what is unseen in them."""

import math
from functools import cache
from itertools import count
from random import Random

import pytest

from scn_runtime.dice import Dice
from scn_runtime.game import Game
from scn_runtime.guesser import Guesser
from scn_runtime.subset import DECLINED
from scnlang.native import flows, guesses, guests
from scnlang.native.guesses import NativeGuess
from scnlang.native.machine import Declined, Machine
from support.bundled import rules_named
from support.compiling import analysis_of
from support.face_down_games import face_down_game
from support.order_games import order_game
from support.secret_games import secret_game
from support.settings import SOAK
from support.two_engines import bots_game, random_games_alike, walk_alike

GENERATED = [
    (generate, seed)
    for generate in (face_down_game, order_game, *[secret_game] * SOAK)
    for seed in (range(100) if SOAK else [1])
]
CLASHING = """\
scenario "Clash"
sides blue, red
turns 1..3
var gold[side]: int = 3
turn:
  phase orders by sides simultaneously
action rob(s in sides, n in 1..2) in orders once each turn:
  require s == active or gold[s] > 0: "It has nothing."
  gold[s] = n
victory:
  draw at end
"""


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")


@cache
def game_of(generate, seed):
    return Game(analysis_of(generate(seed)).rules)


def _whole(guess):
    """With what it knows of secrets. A name that has no label is open."""
    slow = guess.in_python()
    *flow, scopes = flows.packed(slow._position.flow, slow.viewer)
    return (
        slow.key(),
        flow,
        sorted(map(str, (one for one in zip(scopes[::2], scopes[1::2], strict=True) if one[1] != ()))),
    )


def guesses_in(game, seed, before_each=lambda: None, most=80 if SOAK else 10):
    """Those of whoever is asked, at each decision of a random game."""
    state, pick, found = game.new(seed, story=False), Random(seed), []
    dice = {name: Dice(seed, at) for at, name in enumerate(game.rules.actors)}
    guessers = {name: Guesser(own) for name, own in dice.items()}
    while state.asking and len(found) < most:
        before_each()
        name = state.seat or state.to_move
        worlds = [one._position for one in guessers[name].positions(state.view(name))]
        keys = [getattr(one, "in_python", lambda one=one: one)().key() for one in worlds]
        found.append(
            (
                keys,
                dice[name].state,
                list(map(_whole, getattr(guessers[name]._followed.determiniser, "guesses", []))),
            )
        )
        decisions = state.decisions()
        action = pick.choice(sorted({one.action or "" for one in decisions}))
        state.apply(pick.choice([one for one in decisions if (one.action or "") == action]))
    return found


@cache
def in_python(game, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCN_ENGINE", "python")
        found = guesses_in(game, seed)
    assert any(keys for keys, *_ in found)
    return found


def assert_alike(found, expected):
    assert len(found) == len(expected)
    assert (
        next((at for at, pair in enumerate(zip(found, expected, strict=True)) if pair[0] != pair[1]), None)
        is None
    )


@pytest.mark.parametrize(("generate", "seed"), GENERATED)
def test_generated_games_are_played_alike(generate, seed):
    game = game_of(generate, seed)
    assert walk_alike(game, seed, 150 if SOAK else 30, every=10)
    random_games_alike(game, range(3 if SOAK else 1))


@pytest.mark.parametrize(("generate", "seed"), GENERATED)
def test_guesses_are_the_same_and_are_made_in_the_module(generate, seed):
    game, before = game_of(generate, seed), guests.RUNS.copy()
    assert_alike(guesses_in(game, seed), in_python(game, seed))
    runs = guests.RUNS - before
    assert runs["caught_up", True] + runs["with_others", True] > runs["caught_up", False]


@pytest.mark.parametrize(("generate", "seed"), GENERATED)
def test_the_engine_may_change_and_any_call_be_declined(generate, seed, monkeypatch):
    game, calls, decisions, run = game_of(generate, seed), count(), count(), Machine.run

    def now_and_then(machine, entry):
        if entry == "call" and next(calls) % (7 if SOAK else 31) == 0:
            machine.loaded = None
            raise Declined
        return run(machine, entry)

    def some_engine():
        monkeypatch.setenv("SCN_ENGINE", "python" if next(decisions) % 5 == 0 else "wasm")

    expected = in_python(game, seed)
    monkeypatch.setattr(Machine, "run", now_and_then)
    monkeypatch.setattr(guesses, "MOST_HELPED", math.inf)
    monkeypatch.setattr(NativeGuess, "run_compiled", lambda *_: DECLINED)
    assert_alike(guesses_in(game, seed, some_engine), expected)
    assert next(calls) > 31


def test_orders_clash_in_the_same_games():
    random_games_alike(Game(analysis_of(CLASHING).rules), range(12))


@pytest.mark.skipif(not SOAK, reason="It is slow on the Python engine.")
@pytest.mark.parametrize(
    "name", ["border_lords", "sealed_orders", "empty_throne", "dust_skirmish", "market_garden"]
)
def test_greedy_makes_the_same_moves(name, monkeypatch):
    game = Game(rules_named(name))
    fast = bots_game(game, "greedy:60", 2, 150)
    monkeypatch.setenv("SCN_ENGINE", "python")
    assert fast == bots_game(game, "greedy:60", 2, 150)
