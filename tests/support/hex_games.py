"""Plays games that are built on `hex_wargame`, and watches that the common rules are kept."""

from collections import Counter
from functools import cache

from scn_runtime.bots.greedy import GreedyBot
from scn_runtime.bots.planner import PlannerBot
from scn_runtime.bots.random_bot import BusyBot, RandomBot
from scn_runtime.game import Game
from support.bundled import rules_named
from support.checking import checked

BOTS = {"random": RandomBot, "busy": BusyBot, "greedy": GreedyBot, "planner": PlannerBot}


@cache
def bundled_game(name, **options):
    return Game(rules_named(name), options)


def game_of(text, **options):
    analysis = checked(text)
    assert analysis.rules, [(found.span.line, found.message) for found in analysis.diagnostics]
    return Game(analysis.rules, options)


def decisions(state, *names):
    """Each decision of the bots, who are named in the order of the sides, just before it is taken."""
    bots = {
        side: BOTS[name](2 * state.seed + seat)
        for seat, (side, name) in enumerate(zip(state.game.sides, names, strict=True))
    }
    while state.outcome is None:
        decision = bots[state.to_move].decide(state.view(state.to_move))
        yield decision
        state.apply(decision)


def played(game, seed, *names):
    state = game.new(seed)
    for _ in decisions(state, *names):
        pass
    return state


def on_map(state, side=None):
    units = state.view(None).instances("unit")
    return {name: u for name, u in units.items() if u["at"] and side in (None, u["owner"])}


def watched(game, seed, bot, limits):
    """Plays to the end, checking the stacks as each phase ends. Gives the state and the actions taken."""
    state, actions = game.new(seed), Counter()
    sectors = state.view(None).instances("sector")
    prohibited = {name for name, row in state.view(None).instances("terrain").items() if row["prohibited"]}
    for decision in decisions(state, bot, bot):
        actions[decision.action] += 1
        if decision.action == "done":
            sizes = Counter()
            for unit in on_map(state).values():
                sizes[unit["at"], unit["owner"]] += unit["size"]
            assert len({at for at, _ in sizes}) == len(sizes)
            assert all(size <= limits[owner] for (_, owner), size in sizes.items())
            assert not any(sectors[at]["terrain"] in prohibited for at, _ in sizes)
    assert state.outcome.result in ("win", "draw")
    # A phase in which nothing is legal would end by itself, without `done`.
    phases = [entry.text for entry in state.log if entry.kind == "phase"]
    assert actions["done"] == sum(phase.startswith(("movement", "combat")) for phase in phases)
    return state, actions
