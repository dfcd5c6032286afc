"""The thinking bots in the bundled games, whatever those hold."""

from itertools import islice

import pytest

from scn_runtime.bots.random_bot import BusyBot
from scn_runtime.bots.registry import bot_maker
from scn_runtime.game import Game
from support.bundled import PLAYABLE, rules_named
from support.settings import SOAK

EXAMPLES = {"pig", "tic_tac_toe", "mill_bridge"}
NEUTRAL = {"five_crowns": {"free_towns"}}
ONE_OF_EACH = ["operation_overlord", "cobra", "warplan_dropshot", "dust_skirmish", "market_garden"]


def view_of(state):
    return state.view(state.seat or state.to_move)


@pytest.mark.parametrize("name", sorted(set(PLAYABLE) - EXAMPLES))
def test_it_has_an_advantage(name):
    assert rules_named(name).evaluation


@pytest.mark.parametrize("name", PLAYABLE if SOAK else ONE_OF_EACH)
def test_each_bot_can_take_over_any_seat_in_any_phase(name):
    state, busy, met = Game(rules_named(name)).new(1, max_turns=2, story=False), BusyBot(1), set()
    while state.outcome is None:
        if (moment := (state.asking.actor, state.phase, type(state.asking))) not in met:
            met.add(moment)
            for bot in ("greedy:20", "mcts:40", "planner:20"):
                other = state.copy()
                other.apply(bot_maker(bot)(1).decide(view_of(other)))
                assert other.position.decisions == state.position.decisions + 1 or state.is_simultaneous
        state.apply(busy.decide(view_of(state)))
    sides = {state.game.sides[state.game.rules.side_of(actor)] for actor, _, _ in met}
    assert sides == set(state.game.sides) - NEUTRAL.get(name, set())


def with_secrets_changed(game):
    """Two games that differ only in one side's secret moves, and whose other side is then to decide."""
    state, busy, hider = game.new(1, story=False), BusyBot(1), None
    while hider is None:
        decision = busy.decide(view_of(state))
        twin, asked = state.copy(), state.to_move
        state.apply(decision)
        if state.moves[len(twin.moves)].seen_by:
            rivals = [one for one in twin.decisions() if one.action == decision.action and one != decision]
            if alike := [one for one in rivals if one.arguments[0] == decision.arguments[0]]:
                twin.apply(alike[-1])
                hider = asked
    while state.to_move == hider:
        state.apply(state.decisions()[0])
        twin.apply(twin.decisions()[0])
    return state, twin


@pytest.mark.parametrize("bot", ["greedy:60", "mcts:150", "planner:60"])
def test_a_hidden_order_changes_no_decision(bot):
    state, twin = with_secrets_changed(Game(rules_named("dust_skirmish")))
    seeker, bots = state.to_move, [bot_maker(bot)(3), bot_maker(bot)(3)]
    assert state != twin

    def answers():
        while state.to_move == seeker and view_of(state).data() == view_of(twin).data():
            yield (
                decided := [one.decide(view_of(game)) for one, game in zip(bots, (state, twin), strict=True)]
            )
            state.apply(decided[0])
            twin.apply(decided[0])

    compared = list(islice(answers(), 4))
    assert compared and all(first == second for first, second in compared)
