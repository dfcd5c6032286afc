"""A game with secrets that bots play with no Match is the game that they play with one."""

import pytest

from scn_runtime.bots.hidden_games import play_in_secret
from scn_runtime.bots.registry import assign_bots, make_bots, play_on
from scn_runtime.bots.thinkers import thinker_of
from scn_runtime.game import Game
from scn_runtime.limits import DECISIONS
from support.bundled import rules_named
from support.compiling import analysis_of
from support.face_down_games import face_down_game
from support.order_games import order_game
from support.secret_games import secret_game
from support.settings import SOAK

# The bots soon end each phase of a game that has this for advice.
HASTE = "advice:\n  value advantage(s: side): int = tally\n"
BUNDLED = ["border_lords", "sealed_orders", "empty_throne", "dust_skirmish", "market_garden", "river_line"]


def assert_the_same_game(game, bots, seed, turns):
    names = assign_bots(game, [one.format(game.sides[0]) for one in bots])
    thinkers = {actor: thinker_of(bot, game) for actor, bot in make_bots(names, seed).items()}
    answers, end = play_in_secret(game, thinkers, seed, turns, DECISIONS)
    state = game.new(seed, max_turns=turns, story=False)
    play_on(state, make_bots(names, seed))
    position = end._position.in_python() if end.is_fast else end._position
    assert (position.key(), end.decisions, len(answers)) == (
        state.position.key(),
        state.position.decisions,
        len(state.moves),
    )


@pytest.mark.parametrize("engine", ["python", "wasm"] if SOAK else ["wasm"])
@pytest.mark.parametrize("seed", range(40) if SOAK else [1])
@pytest.mark.parametrize("generate", [order_game, *[face_down_game, secret_game] * SOAK])
def test_generated_games(generate, seed, engine, monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", engine)
    monkeypatch.setenv("SCN_DEBUG", "1")
    source = generate(seed)
    game = Game(analysis_of(source + HASTE * ("advantage" not in source)).rules)
    assert_the_same_game(game, ["greedy:12", *["{}=random"] * (seed % 3 == 0)], seed, 2)


@pytest.mark.parametrize("bot", ["greedy:12", "mcts:20", "planner:60"])
@pytest.mark.parametrize("name", BUNDLED * SOAK)
def test_bundled_games_in_the_fast_engine(name, bot, monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")
    assert_the_same_game(Game(rules_named(name)), [bot], 3, 4)
