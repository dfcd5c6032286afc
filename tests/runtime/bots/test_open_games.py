"""A game played straight on positions is the game that a Match plays."""

from random import Random

import pytest

from scn_runtime.bots.greedy import GreedyBot
from scn_runtime.bots.open_games import play_openly
from scn_runtime.bots.registry import assign_bots, make_bots, play_on
from scn_runtime.engine import EnginePosition
from scn_runtime.game import Game
from scnlang.balance.offers import WatchedBot
from scnlang.balance.watching import Observer
from scnlang.native.guests import RUNS
from support.bundled import PLAYABLE, rules_named
from support.cli import scn
from support.compiling import rules_of
from support.generating import Generator
from support.projects import write
from support.settings import SOAK


def heard(observer, end, offered, taken):
    observer.ended_game(end)
    seen = observer.fighting.fights, observer.lost, observer.stood
    return end.result, end.turn, end.decisions, seen, offered, taken


@pytest.mark.parametrize("bots", [["greedy:30"], ["busy"], ["random", "{}=mcts:20"]])
@pytest.mark.parametrize("name", PLAYABLE if SOAK else ["mill_bridge"])
def test_on_either_engine(name, bots, monkeypatch):
    monkeypatch.setenv("SCN_DEBUG", "1")
    game = Game(rules_named(name))
    names, found, fired = assign_bots(game, [one.format(game.sides[0]) for one in bots]), [], []
    for engine in ("python", "wasm"):
        monkeypatch.setenv("SCN_ENGINE", engine)
        RUNS.clear()
        observer, offered, taken = Observer(game.rules, set(), judges=True), set(), set()
        played = play_openly(game, make_bots(names, 5), 5, 2)
        found.append(heard(observer, played.retell(observer, True, offered, taken), offered, taken))
        fired.append(observer.heard)
    assert RUNS and all(has_ended for _, has_ended in RUNS)

    observer, offered, taken = Observer(game.rules, set(), judges=True), set(), set()
    state = game.unstarted(5, 2, story=False)
    state.position.story = observer
    state.position.audit(observer)
    state.run_on()
    play_on(state, {actor: WatchedBot(bot, offered, taken) for actor, bot in make_bots(names, 5).items()})
    assert found == [heard(observer, EnginePosition.at(state), offered, taken)] * 2
    assert fired[0] == fired[1]
    # These also apply to choices that are looked at and not taken.
    assert {game.rules.clauses[one].kind for one in fired[0] ^ observer.heard} <= {
        "forbid",
        "modify",
        "waive",
    }


def test_a_ban_that_bars_a_choice_has_fired(in_scratch):
    ban = "forbid move(_, to) if to == copse"
    write(
        {"a.scn": f'scenario "Barred"\nuse mill_bridge\n{ban}\nforbid move if current_turn > 5 and false\n'}
    )
    report = scn("simulate", "a.scn", "-n", 1, "--bot", "greedy:20", "--json").json
    assert [one["line"] for one in report["never_fired"] if one["file"] == "a.scn"] == [4]


@pytest.mark.parametrize("seed", range(100 if SOAK else 1))
def test_generated_scenarios_end_or_fail_alike(seed, monkeypatch):
    monkeypatch.setenv("SCN_DEBUG", "1")
    game = Game(rules_of(Generator(Random(seed), harsh=True).scenario()))
    names = assign_bots(game, ["greedy:20", f"{game.sides[0]}=mcts:20"])

    def openly(engine):
        monkeypatch.setenv("SCN_ENGINE", engine)
        played = play_openly(game, make_bots(names, seed), seed, 2, most_decisions=40)
        return played and (played.answers, played.end.result)

    assert openly("wasm") == openly("python")


FAILING = """
scenario "Failing"
sides blue
turns 1..3
var left: int = 2
turn:
  phase work by blue
action share in work:
  left -= 1
  left += 0 * (6 / left rounded down)
"""


class Contrary(GreedyBot):
    def decide(self, view):
        return view.decisions()[0]


def test_a_match_is_left_what_needs_one():
    def played(rules, bot):
        return play_openly(Game(rules), {side: bot(side) for side in range(len(rules.sides))}, 1, 1)

    assert played(rules_named("pig"), GreedyBot).end.decisions > 0
    assert played(rules_named("pig"), Contrary) is None
    assert played(rules_of(FAILING), GreedyBot) is None
