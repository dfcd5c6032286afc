"""Guesses fit what a player was told, and rest on nothing else."""

from functools import cache

import pytest

from scn_runtime.bots.registry import bot_maker
from scn_runtime.dice import Dice
from scn_runtime.game import Game
from scn_runtime.guesser import Guesser
from scn_runtime.steps import ActionStep
from support.compiling import rules_of
from support.secret_games import secret_game
from support.settings import SOAK

# Each case is what the hider does, and some ways for it to go that look alike to the seeker.
FRAME = """\
scenario "Hide and seek"
sides hider, seeker
turns 1..2
var place: int = 0, seen by hider
var spares: set of side = {{}}, seen by hider
var noise: int = 0
var found: int = 0
turn:
  phase hiding by hider
  phase seeking by seeker
action seek(n in 1..4) in seeking:
  if n == place: found += 1
  end phase
victory:
  seeker wins at end if found > 0
  hider wins at end
advice:
  value advantage(s: side): int = if s == seeker then found else -found
{rules}
"""
CASES = {
    "which action": (
        "action low in hiding secretly:\n  place = 1\n  end phase\n"
        "action high(n in 2..4) in hiding secretly:\n  place = n\n  end phase",
        [["low"], ["high(2)"], ["high(3)"], ["high(4)"]],
    ),
    "a secret roll": (
        "action hide in hiding:\n  place = roll 1d4 seen by hider\n  end phase",
        [["hide", 1], ["hide", 2], ["hide", 3], ["hide", 4]],
    ),
    "a roll because of a secret": (
        "action hide(n in 1..2) in hiding secretly:\n  place = n\n"
        "  if n == 2: place += roll 1d2\n  end phase",
        [["hide(1)"], ["hide(2)", 1], ["hide(2)", 2]],
    ),
    "picks because of a secret": (
        "action hide(n in 0..2) in hiding secretly:\n  place = 1\n"
        "  repeat n times:\n    choose step in 0..1 by hider: place += step\n  end phase",
        [["hide(0)"], ["hide(1)", "1"], ["hide(2)", "0", "0"], ["hide(2)", "1", "1"]],
    ),
    "a draw that may find nothing": (
        "action hide(n in 1..2) in hiding secretly:\n  place = n\n  spares = if n == 2 then sides else {}\n"
        "  end phase\non end of hiding:\n  draw s in spares seen by hider:\n    if s == seeker: place = 3",
        [["hide(1)"], ["hide(2)", ("hider",)], ["hide(2)", ("seeker",)]],
    ),
    "a clock that a secret starts": (
        "action hide(n in 1..2) in hiding secretly:\n  place = n\n  end phase\n"
        "escalation slipping:\n  starts when place == 2\n  on end of hiding: place += 2",
        [["hide(1)"], ["hide(2)"]],
    ),
}


@pytest.fixture(autouse=True)
def one_engine(monkeypatch):
    """A position's key has another form on the fast engine, which would take over part of the way through."""
    monkeypatch.setenv("SCN_ENGINE", "python")


@cache
def game_of(rules):
    return Game(rules_of(FRAME.format(rules=rules)))


def after(rules, moves):
    state = game_of(rules).unstarted(None)
    state.run_on()
    for move in moves:
        if isinstance(move, str):
            state.apply(move)
        else:
            state.throw(list(move) if isinstance(move, tuple) else [str(move)])
    assert state.to_move == "seeker"
    return state


def places_in(positions):
    return {one.read(next(v for v in one.rules.variables if v.name == "place")) for one in positions}


def guesses(state, seed):
    return Guesser(Dice(seed)).positions(state.view("seeker"))


@pytest.mark.parametrize("case", CASES)
def test_games_that_look_alike_give_the_same_guesses_and_decisions(case):
    rules, ways = CASES[case]
    states = [after(rules, moves) for moves in ways]
    for seed in range(4):
        assert len({tuple(one.key() for one in guesses(state, seed)) for state in states}) == 1
        for bot in ("greedy:40", "mcts:80"):
            assert len({bot_maker(bot)(seed).decide(state.view("seeker")) for state in states}) == 1


@pytest.mark.parametrize("case", CASES)
def test_the_guesses_are_all_that_could_be_true_and_nothing_else(case):
    rules, ways = CASES[case]
    states = [after(rules, moves) for moves in ways]
    possible = {state.view("hider").variables()["place"] for state in states}
    assert places_in(one for seed in range(8) for one in guesses(states[0], seed)) == possible


def test_what_a_secret_action_does_in_the_open_tells_which_it_was():
    rules = (
        "action creep in hiding secretly:\n  place = 1\n  end phase\n"
        "action run in hiding secretly:\n  noise += 1\n  place = 2 + roll 1d2\n  end phase"
    )
    for moves, possible in ((["creep"], {1}), (["run", 1], {3, 4})):
        assert places_in(one for seed in range(8) for one in guesses(after(rules, moves), seed)) == possible


def blues_guesses(game, seed, secrets):
    """At each of its decisions. All that happens in the open comes from `seed`."""
    state, guesser, found = game.unstarted(None, story=False), Guesser(Dice(seed)), []
    open_dice, secret_dice, view = Dice(seed, 2), Dice(secrets, 3), state.view("blue")
    state.run_on()
    while (step := state.position.pending) is not None:
        is_open = (
            state.phase == "moving"
            if isinstance(step, ActionStep)
            else state.flow.audience_of_step(step) & view.bit
        )
        dice = open_dice if is_open else secret_dice
        if view.is_asked:
            found.append([one.key() for one in guesser.positions(view)])
        if state.chance:
            state.throw([game.rules.show(step.face_type, dice.pick(step.faces)) for _ in range(step.dice)])
        else:
            state.apply(dice.pick(state.decisions()))
    return found


@pytest.mark.parametrize("seed", range(200 if SOAK else 5))
def test_reds_secrets_change_no_guess_in_a_generated_game(seed):
    game = Game(rules_of(secret_game(seed)))
    first, *others = (blues_guesses(game, seed, secrets) for secrets in range(3))
    assert first and all(first), "Some guess must always survive."
    assert others == [first, first]
