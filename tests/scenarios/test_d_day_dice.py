"""Whole games of D-Day Dice. Each single rule has a `test` in the .scn files."""

import random
import re
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path

import pytest

from scn_runtime.bots.random_bot import RandomBot
from scn_runtime.game import Game
from scn_runtime.outcome import outcome_of
from scn_runtime.playout import random_game
from scn_runtime.saves import apply_move
from scn_runtime.state import Move
from scn_runtime.testing import run_tests
from scnlang.compiling import check_file, load_rules
from scnlang.project import bundled
from support.cli import scn
from support.settings import SOAK

FOLDER = bundled()["d_day_dice"].parent
WINS = Path(__file__).parent / "d_day_dice_wins"
FEWEST_PLAYERS = {
    "exercise_tiger": 1,
    "juno_beach": 1,
    "juno_beach_ii": 1,
    "mission_albany": 1,
    "mission_boston": 1,
    "brecourt_manor": 1,
    "operation_overlord": 1,
    "operation_neptune": 1,
    "canucks_are_landing": 2,
}
TABLES = [(name, players) for name, fewest in FEWEST_PLAYERS.items() for players in range(fewest, 5)]

rules_of = cache(load_rules)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_random_games_end_in_a_win_or_a_loss(name, players):
    game = Game(rules_of(name), {"players": players})
    for seed in range(200 if SOAK else 20):
        assert outcome_of(game.rules, random_game(game, seed).data).result in ("win", "loss"), seed


@pytest.mark.parametrize("name", ["brecourt_manor", "canucks_are_landing"])
def test_players_out_of_range_is_a_usage_error_that_gives_the_range(name):
    fewest = FEWEST_PLAYERS[name]
    ran = scn("run", name, "--set", f"players={fewest - 1 if fewest > 1 else 5}", code=2)
    assert f"from {fewest} to 4" in ran.err


@pytest.mark.parametrize("name", FEWEST_PLAYERS)
def test_the_recorded_game_is_a_win(name):
    state = Game(rules_of(name)).unstarted(None, story=False)
    state.run_on()
    for move in re.split(r"; |\n", (WINS / f"{name}.txt").read_text().strip()):
        kind, _, rest = move.partition(" ")
        for part in rest.split() if kind in ("dice", "pick") else [rest]:
            apply_move(state, Move(kind, part))
    assert (state.outcome.result, state.outcome.winner) == ("win", "team")


def test_the_best_chance_of_a_climb():
    # Keeping every Skull gives each die three chances of one.
    skull = 1 - Fraction(5, 6) ** 3
    one_turn = sum(comb(6, n) * skull**n * (1 - skull) ** (6 - n) for n in (4, 5, 6))
    assert round(float(one_turn), 6) == 0.209929
    found = scn("odds", "operation_overlord", "climb_attempt(4, 3)", "--goal", "result", "--json").json
    assert Fraction(found["chance"]) == 1 - (1 - one_turn) ** 3


# Random play dies early, so these games start before a cliff or a Bunker, with a strong force.

LATE_START = """\
scenario "Late start"
use {name}
option front: set of sector = {{}}

on start of turn once:
  for u in in_action:
    draw s in front: enter(u, s)
    u.visited += {{s in sectors where s has must_visit or (is_bunker(s) and s not in bunkers)}}
    u.soldiers = 80
    u.stars = 9
    u.courage = 20
    u.points = 60
    repeat 6 times:
      draw c in cards where c not in claimed and c.type != vehicle: take(u, c)
"""
FRONTS = {
    "exercise_tiger": ["9", "10"],
    "juno_beach": ["12", "13"],
    "juno_beach_ii": ["11", "12", "13"],
    "mission_albany": ["15", "16", "17"],
    "mission_boston": ["16", "17"],
    "brecourt_manor": ["14", "15", "16"],
    "operation_overlord": [*map(str, range(17, 35))],
    "operation_neptune": ["23", "24", "25", "26"],
    "canucks_are_landing": ["west.11", "west.13", "east.12", "east.13"],
}


@pytest.mark.parametrize("name", FRONTS)
def test_play_from_near_each_cliff_and_bunker(name, tmp_path):
    path = tmp_path / "late_start.scn"
    path.write_text(LATE_START.format(name=name))
    rules, results = load_rules(path), set()
    fronts = [[sector] for sector in FRONTS[name]] + [FRONTS[name]]
    for number, front in enumerate(fronts):
        for seed in range(200 if SOAK else max(3, 40 // len(fronts))):
            players = max(FEWEST_PLAYERS[name], 1 + (number + seed) % 4)
            state = Game(rules, {"players": players, "front": front}).new(seed, max_turns=60, story=False)
            bot = RandomBot(seed)
            while state.outcome is None:
                state.apply(bot.decide(state.view("team")))
            results.add(state.outcome.result)
    assert "unfinished" not in results
    assert "win" in results


# Taking any rule out must fail a test.

RULE = re.compile(
    r"^( *)(?:on|modify|forbid|waive|include|require|starts|succeeds|fails|team) .*\n(?:\1 +\S.*\n)*", re.MULTILINE
)
SUITES = ["d_day_dice_tests", "d_day_dice_cards_tests", "operation_overlord_tests", *FEWEST_PLAYERS]


def without_each_rule():
    for path in sorted(FOLDER.glob("*.scn")):
        if path.stem.endswith(("_tests", "_bots")):
            continue
        text = path.read_text(encoding="utf-8")
        for rule in RULE.finditer(text):
            line = text.count("\n", 0, rule.start()) + 1
            yield pytest.param(path, text[: rule.start()] + text[rule.end() :], id=f"{path.stem}:{line}")
        if path.stem in FEWEST_PLAYERS and path.stem != "juno_beach":
            yield from without_each_attribute(path, text)


def without_each_attribute(path, text):
    """Those that the rulebook gives. An assumed one is there to be changed."""
    for row in re.finditer(r"^  \| (\w+) .*\| ([^|]*?) *\|$", text, re.MULTILINE):
        attributes = re.findall(r"~?\w+(?:\((?:[^()]|\([^()]*\))*\))?", row[2])
        for gone in (one for one in attributes if row[1] != "sector" and not one.startswith("~")):
            cell = ", ".join(one for one in attributes if one != gone)
            changed = text[: row.start(2)] + cell + text[row.end(2) :]
            yield pytest.param(path, changed, id=f"{path.stem}:{row[1]}:{gone}")


def fails_a_test(suite, overlay):
    checked = check_file(FOLDER / f"{suite}.scn", overlay)
    if checked.rules is None:
        assert {error.code for error in checked.errors} == {"assertion"}, checked.errors
        return True
    return any(result.failure for result in run_tests(checked.rules))


MUTANTS = list(without_each_rule())


@pytest.mark.parametrize(("path", "text"), MUTANTS if SOAK else random.Random(3).sample(MUTANTS, 4))
def test_a_test_fails_without_the_rule(path, text):
    own = [suite for suite in SUITES if suite in (path.stem, f"{path.stem}_tests")]
    if path.stem == "overlord_random_sectors":
        own = ["operation_overlord_tests"]
    suites = own if path.stem in FEWEST_PLAYERS else own + [suite for suite in SUITES if suite not in own]
    assert any(fails_a_test(suite, {path: text}) for suite in suites)
