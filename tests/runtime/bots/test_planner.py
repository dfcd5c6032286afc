"""The planner, in games that give it no advice."""

from functools import cache, partial

import pytest

import scnlang
from scn_runtime import survey
from scn_runtime.bots.features import Features
from scn_runtime.bots.outlook import Outlook
from scn_runtime.bots.reasons import reasons
from scn_runtime.bots.registry import bot_maker
from scn_runtime.bots.theatre import theatre_of
from scn_runtime.decisions import Decision
from scn_runtime.engine import EnginePosition
from scn_runtime.game import Game
from scnlang.native.guests import RUNS
from support.compiling import rules_of
from support.driving import played
from support.order_games import order_game
from support.settings import SOAK

# Attacks are declared, and rolled when the phase ends. One raider alone is always beaten, and two always win.
GAME = """
scenario "The Fort"
sides blue, red
turns 1..4
map field:
  hexes 7 by 3
kind unit (units):
  owner: side
  arrives: int = 1
  punch: int
  armour: int
  var at: sector?
  var moved: bool = false, reset each turn
  var target: unit? = none, reset each turn
units:
  | unit  | owner | punch | armour | at   | arrives |
  | left  | blue  | 3     | 1      | 0101 | 1       |
  | right | blue  | 4     | 1      | 0103 | 2       |
  | guard | red   | 0     | 3      | 0502 | 1       |
var lost[side]: int = 0
crt combat:
  roll 1d6
  columns odds
  results beaten, won
  | roll | 1:1    | 2:1 |
  | 1-6  | beaten | won |
turn:
  phase movement by blue
  phase combat by blue
value mine: set of unit = {u in units where u.owner == active and u.at != none}
action move(u in mine where not u.moved, to in around(u.at, 2)) in movement:
  require not any(o in units where o.at == to)
  u.at = to
  u.moved = true
action declare(u in mine where u.target == none, t in units - mine) in combat:
  require t.at in neighbors(u.at)
  u.target = t
action done in movement, combat: end phase
on end of combat:
  let force = {u in units where u.target == guard}
  if any(force):
    match roll combat(sum(u.punch for u in force), guard.armour):
      won: guard.at = none
      beaten:
        for u in force: u.at = none
        lost[blue] += count(force)
victory:
  red wins at once if lost[blue] >= 2
  blue wins at end if any(u in units where u.owner == blue and u.at == 0502)
  red wins at end
"""


@cache
def game_of(text=GAME):
    return Game(rules_of(text))


def test_the_survey_finds_strengths_paces_goals_and_margins():
    game = game_of()
    probe, theatre = EnginePosition.before_play(game).probe, theatre_of(game)
    strengths = [
        [probe(one, row, 0) / survey.UNIT for one in (survey.ATTACK, survey.DEFENSE)] for row in range(3)
    ]
    assert strengths == [[3, 1], [4, 1], [0, 3]] and theatre.paces == [2, 2, 2]
    assert [game.rules.show("sector", at) for goal in theatre.goals for at in goal.sectors] == ["0502"]
    nearer = EnginePosition.before_play(game_of(GAME.replace("int = 0\n", "int = 1\n")))
    assert 0 < probe(survey.MARGIN, 1, 1) < nearer.probe(survey.MARGIN, 1, 1) < survey.WHOLE / 2


def test_the_odds_of_battle_are_those_of_the_printed_table():
    """By mill_bridge's table: from 1:2 to 4:1, the faces that say DE and AE. The mill has cover."""
    game = scnlang.load("mill_bridge")
    theatre = theatre_of(game)
    assert theatre.odds.bounds[1:6] == [0.5, 1, 2, 3, 4]
    assert [round(6 * share) for share in theatre.odds.kill[1:6]] == [0, 0, 1, 2, 3]
    assert [round(6 * share) for share in theatre.odds.rout[1:6]] == [3, 1, 0, 0, 0]
    assert [theatre.covers[1].shift[game.rules.find("sector", at)] for at in ("mill", "village")] == [-1, 0]


def test_to_lose_a_piece_is_never_a_gain():
    for text in (GAME, GAME.replace("hexes 7 by 3", "hexes 60 by 3").replace("0101 ", "6001 ")):
        game, without = game_of(text), game_of(text.replace("0101 ", "     ").replace("6001 ", "     "))
        outlook = Outlook(theatre_of(game), EnginePosition.before_play(game), 0, Features(), [])
        before = outlook.worth()
        outlook.follow(EnginePosition.before_play(without))
        assert outlook.worth() < before
        outlook.undo(0, EnginePosition.before_play(game))
        assert outlook.worth() == pytest.approx(before)


@pytest.mark.parametrize("bot", ["planner", "planner:1600"])
def test_it_masses_declares_together_and_takes_the_goal(bot):
    assert [played(game_of(), seed, bot).outcome.winner for seed in range(3)] == ["blue"] * 3


def test_a_seed_repeats():
    assert played(game_of(), 5, "planner").moves == played(game_of(), 5, "planner").moves


def test_it_does_not_see_secrets():
    text = GAME.replace("  var at: sector?\n", "  var at: sector?, seen by it.owner\n")
    text = text.replace("  require not any(o in units where o.at == to)\n", "").replace(
        "t.at in", "reveal(t.at) in"
    )
    text += "on start of game:\n  choose h in {0502, 0701} by red secretly: guard.at = h\n"
    decisions = []
    for hiding_place in ("0502", "0701"):
        state, bot = game_of(text).new(1), bot_maker("planner")(1)
        state.apply(hiding_place)
        decisions.append([])
        while state.phase == "movement":
            decisions[-1].append(bot.decide(state.view("blue")))
            state.apply(decisions[-1][-1])
    assert decisions[0] == decisions[1] and len(decisions[0]) > 1


def test_the_reason_for_a_march_is_the_goal():
    view = game_of().new(1).view("blue")
    assert reasons(view, Decision("move", ("left", "0301")))[0][0] in ("advance", "prospects")


@pytest.mark.parametrize("seed", [0, 3])
def test_it_plays_simultaneous_and_alternating_phases(seed):
    assert played(game_of(order_game(seed)), seed, "planner:12").outcome.result in ("win", "draw")


def test_the_survey_reads_terrain_range_and_headquarters():
    """By river_line's and chit_front's tables."""
    game = scnlang.load("river_line")
    theatre, at = theatre_of(game), partial(game.rules.find, "sector")
    ground = theatre.ground
    assert set(theatre.ranges) == {0, 3} and at("0604") not in ground.near[at("0504")]
    assert ground.costs[at("0502")][ground.near[at("0502")].index(at("0602"))] == 2  # a ford
    assert theatre.covers[1].crossing[at("0605")][ground.near[at("0605")].index(at("0505"))] == 0.5
    game = scnlang.load("chit_front")
    suppliers = {
        game.rules.show("unit", row) for row, count in enumerate(theatre_of(game).dependants) if count
    }
    assert suppliers and all(name.endswith("_hq") for name in suppliers)


def test_with_no_forces_to_oppose_it_plays_as_greedy():
    game = scnlang.load("pig")
    assert played(game, 1, "planner:20").moves == played(game, 1, "greedy:20").moves


@pytest.mark.parametrize("name", ["thin_ice", *(["river_line", "five_crowns", "border_lords"] * SOAK)])
def test_both_engines_give_the_same_game(name, monkeypatch):
    games, declined = [], RUNS["planned", False]
    for engine in ("python", "wasm"):
        monkeypatch.setenv("SCN_ENGINE", engine)
        games.append(played(scnlang.load(name), 2, "planner").moves)
    assert games[0] == games[1]
    assert RUNS["planned", True] and RUNS["planned", False] == declined


def test_to_have_moved_is_no_wound_and_an_attack_in_prospect_is_made():
    """In mill_bridge a unit that moves or attacks is `spent`, and Blue can win only by an assault."""
    for seed in range(3):
        moves = [move.text for move in played(scnlang.load("mill_bridge"), seed, "planner").moves]
        assert moves[0].startswith("move") and any(text.startswith("assault") for text in moves)
