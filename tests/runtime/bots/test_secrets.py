"""The proof that bots do not peek: change only what they may not see, and they decide just the same."""

from functools import cache
from itertools import product
from pathlib import Path

import pytest

import scnlang
from scn_runtime.bots.registry import bot_maker

BLUFF = Path(__file__).with_name("bluff.scn").read_text()
ADVANTAGE = "value advantage(s: side): int = if s == seeker then score else -score\n"
DOORS = ("left", "middle", "right")
BOTS = ["greedy:60", "mcts:150"]


@pytest.fixture(scope="module")
def game_of(tmp_path_factory):
    @cache
    def load(text):
        path = tmp_path_factory.mktemp("bluff") / "bluff.scn"
        path.write_text(text)
        return scnlang.load(path)

    return load


def first_guess(game, bot, seed, plotted, dealt):
    state = game.unstarted(None)
    state.run_on()
    state.apply(f"plot({plotted})")
    state.throw([dealt])
    return str(bot_maker(bot)(seed).decide(state.view("seeker")))


@pytest.mark.parametrize("advantage", ["", ADVANTAGE])
@pytest.mark.parametrize("bot", BOTS)
def test_a_secret_plot_and_a_secret_card_change_nothing(game_of, bot, advantage):
    game = game_of(BLUFF + advantage)
    for seed in range(3):
        assert len({first_guess(game, bot, seed, *secrets) for secrets in product(DOORS, DOORS)}) == 1


@pytest.mark.parametrize("bot", BOTS)
def test_the_same_bot_does_use_what_is_not_secret(game_of, bot):
    """Otherwise the test above would pass for a bot that never thinks."""
    game = game_of(BLUFF.replace(" seen by hider", "").replace(" secretly", "") + ADVANTAGE)
    assert [first_guess(game, bot, 1, door, "left") for door in DOORS] == [f"seek({door})" for door in DOORS]


def at_the_password(game, password):
    state = game.unstarted(None)
    state.run_on()
    state.apply("plot(left)")
    state.throw(["left"])
    for decision in ("seek(left)", "right", password):
        state.apply(decision)
    return state


@pytest.mark.parametrize("advantage", ["", ADVANTAGE])
@pytest.mark.parametrize("bot", BOTS)
def test_a_secret_held_only_by_a_half_run_rule_changes_nothing(game_of, bot, advantage):
    game = game_of(BLUFF + advantage)
    for seed in range(3):
        states = [at_the_password(game, door) for door in DOORS]
        assert len({bot_maker(bot)(seed).decide(state.view("seeker")) for state in states}) == 1


@pytest.mark.parametrize("advantage", ["", ADVANTAGE])
@pytest.mark.parametrize("bot", BOTS)
def test_the_dice_to_come_change_nothing(game_of, bot, advantage):
    state = at_the_password(game_of(BLUFF + advantage), "left")
    state.apply("right")
    copies = [state.copy(seed=seed) for seed in range(12)]
    assert len({copy.copy().dice.below(3) for copy in copies}) == 3
    before = [copy.dice.state for copy in copies]
    assert len({bot_maker(bot)(5).decide(copy.view("seeker")) for copy in copies}) == 1
    assert [copy.dice.state for copy in copies] == before
