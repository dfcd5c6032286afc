"""The fast engine changes nothing but speed."""

from random import Random

import pytest

from scn_runtime.game import Game
from support.bundled import PLAYABLE, rules_named
from support.compiling import analysis_of
from support.generating import Generator
from support.map_games import map_game
from support.secret_games import secret_game
from support.settings import SOAK
from support.two_engines import bots_game, counting, random_games_alike, tried, walk_alike
from support.value_games import value_game

SAMPLE = PLAYABLE if SOAK else ["pig", "tic_tac_toe", "mill_bridge"]


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")


def harsh_game(seed):
    return Generator(Random(seed), harsh=True).scenario()


@pytest.mark.parametrize("seed", range(200 if SOAK else 1))
@pytest.mark.parametrize("generate", [harsh_game, secret_game, value_game])
def test_generated_scenarios(generate, seed):
    game = Game(analysis_of(generate(seed)).rules)
    for number in range(3):
        assert walk_alike(game, number, 40, every=3)
    random_games_alike(game, range(4), max_turns=5)


@pytest.mark.parametrize("seed", range(100) if SOAK else [4])
def test_generated_questions_of_maps(seed):
    with counting("_recover") as traps:
        assert walk_alike(Game(analysis_of(map_game(seed)).rules), seed, 25, every=1)
    assert not traps.called


@pytest.mark.parametrize("name", SAMPLE)
def test_bundled_scenarios_at_random(name):
    game = Game(rules_named(name))
    with counting("_recover") as traps:
        assert walk_alike(game, 1, 600 if SOAK else 60, every=20)
        random_games_alike(game, range(2), max_turns=None if SOAK else 2)
    assert not traps.called


@pytest.mark.parametrize("bot", ["greedy:60", "mcts:30", "planner:60"])
@pytest.mark.parametrize("name", SAMPLE)
def test_bots_make_the_same_moves(name, bot, monkeypatch):
    game, moves = Game(rules_named(name)), 150 if SOAK else 10
    fast = tried(bots_game, game, bot, 3, moves)
    monkeypatch.setenv("SCN_ENGINE", "python")
    assert fast == tried(bots_game, game, bot, 3, moves)
