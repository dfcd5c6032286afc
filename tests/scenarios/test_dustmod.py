"""Army lists, sight and whole games of DUSTMod. Each single rule has a `test` in the .scn files."""

import random
from itertools import permutations, product
from pathlib import Path

import pytest
from shapely import LineString, box

import scnlang
from scn_runtime.game import Game
from scnlang.project import bundled
from support.bundled import rules_named
from support.cli import scn
from support.driving import played
from support.projects import diagnostics
from support.settings import SOAK

RECRUITED_IN_PLAY = [
    {"use_lists": False, "army_points": 150},
    {"use_lists": False, "army_points": 690},
    {"use_lists": False, "army_points": 450, "all_dust": False},
    {"army_points": 500},
]
LIST = """\
scenario "My army"
use dust_skirmish
army_points: {points}

override tiles:
  | tile | listed | slot |
  |------|--------|------|
{rows}
"""
FIRST_ROW = 8


def skirmish(**options):
    return Game(rules_named("dust_skirmish"), options)


def faults_of(points, *rows, heading=LIST):
    text = heading.format(points=points, rows="\n".join(f"  | {row} |" for row in rows))
    Path("army.scn").write_text(text, "utf-8")
    return diagnostics("army.scn")


def test_a_legal_list_passes_and_can_be_played(in_scratch):
    assert faults_of(320, "phaser_walker | no |", "assault_platoon | yes |") == []
    assert played(scnlang.load("army.scn"), 1, "busy").outcome.result in ("win", "draw")


@pytest.mark.parametrize(
    ("points", "rows", "message"),
    [
        (
            400,
            ["siege_walker | yes |"],
            "Army points: the list of the allies costs 460, over the limit of 400.",
        ),
        (400, ["rifle_platoon | yes |"], "All-DUST game: rifle_platoon is not a DUST tile."),
        (
            300,
            ["hammer_team | yes | ranger_platoon", "ranger_hero | no |"],
            "Symbols: hammer_team needs a character or tile that shows commando.",
        ),
        (
            300,
            ["allied_ugl | yes | phaser_walker"],
            "Options: allied_ugl needs a slot on a listed tile that it fits: ranger_platoon.",
        ),
    ],
)
def test_an_illegal_list_is_an_error_that_names_the_rule_and_the_line(in_scratch, points, rows, message):
    (fault,) = faults_of(points, *rows)
    assert (fault["severity"], fault["file"], fault["line"]) == ("error", "army.scn", FIRST_ROW)
    assert fault["message"].startswith(message)


def test_a_tile_takes_no_more_options_than_it_has_slots(in_scratch):
    fewer_slots = LIST.replace("listed | slot", "slots  | slot")
    faults = faults_of(300, "allied_demo | | ranger_platoon", "ranger_platoon | 3 |", heading=fewer_slots)
    assert [fault["message"] for fault in faults] == ["Slots: ranger_platoon has room for 3 options."]
    assert (faults[0]["file"], faults[0]["line"]) == ("army.scn", FIRST_ROW)


def test_the_dust_tiles_may_not_outgrow_their_pool(in_scratch):
    dearer = LIST.replace("listed | slot", "listed | cost")
    messages = [fault["message"] for fault in faults_of(300, "siege_walker | no | 161", heading=dearer)]
    assert "Pools: the allies have 690 points of DUST tiles, not 691." in messages


@pytest.mark.parametrize("use_lists", ["true", "false"])
def test_an_all_dust_limit_under_150_is_refused_with_the_reason(use_lists):
    ran = scn("run", "dust_skirmish", "--set", "army_points=149", "--set", f"use_lists={use_lists}", code=2)
    assert "at least 150 army points, where the Orders table starts" in ran.err


def test_the_expansion_needs_only_what_the_base_game_offers_to_anyone(in_scratch):
    """In another folder it cannot see the base game's private names."""
    text = bundled()["dustmod"].read_text("utf-8")
    Path("fan_expansion.scn").write_text(text, "utf-8")
    assert diagnostics("fan_expansion.scn") == []
    assert not any(line.startswith("override") for line in text.splitlines())


@pytest.mark.parametrize("bot", ["random", "busy"])
def test_games_end_and_each_side_can_win(bot):
    game = skirmish()
    outcomes = [played(game, seed, bot).outcome for seed in range(300 if SOAK else 12)]
    assert {outcome.result for outcome in outcomes} <= {"win", "draw"}
    assert {outcome.winner for outcome in outcomes} >= {"allies", "axis"}


@pytest.mark.parametrize("options", RECRUITED_IN_PLAY, ids=str)
def test_armies_that_are_recruited_in_play_keep_to_the_limit_and_finish_their_games(options):
    game = skirmish(**options)
    for seed, bot in product(range(40 if SOAK else 2), ["random", "busy"]):
        state = played(game, seed, bot)
        assert state.outcome.result in ("win", "draw")
        tiles = [tile for tile in state.view(None).instances("tile").values() if tile["recruited"]]
        for side in game.sides:
            assert 0 < sum(tile["cost"] for tile in tiles if tile["owner"] == side) <= options["army_points"]
        assert all(tile["dust"] for tile in tiles) or not options.get("all_dust", True)


def test_every_ability_and_option_has_a_bearer_in_the_scenario():
    view = skirmish().new(1).view(None)
    on_board = [unit for unit in view.instances("unit").values() if unit["at"]]
    abilities = {name for unit in on_board for name in unit["attributes"]}
    assert abilities >= {"multiple_assault", "laser", "phaser", "revival_serum"}
    assert {gear for unit in on_board for gear in unit["trained"]} == {"ugl", "demo"}


@pytest.mark.parametrize(("side", "other"), list(permutations(["allies", "axis"])))
def test_greedy_beats_random(side, other):
    game, games = skirmish(), 40 if SOAK else 3
    wins = sum(
        played(game, seed, "greedy", f"{other}=random").outcome.winner == side for seed in range(games)
    )
    assert wins >= 0.8 * games


ACROSS, DOWN = 12, 9
HAIR = 1e-4
BOARD = """\
scenario "Sight"
use heroes_of_normandie
allied_zone: A1
axis_zone: A2
map field:
  squares 12 by 9
sectors:
  | sector  | terrain |
  | {woods} | wood    |
wall: {walls}
window: {windows}
tiles:
  | tile    | owner  | cost | listed |
  | platoon | allies | 300  | yes    |
  | zug     | axis   | 300  | yes    |
units:
  | unit  | tile    | class         | movement | defence | stars | at      |
  | foot  | platoon | infantry      | 3        | 5       | 1     | {foot}  |
  | truck | zug     | light_vehicle | 3        | 5       | 1     | {truck} |
"""


def label(square):
    return f"{'ABCDEFGHIJKL'[square[0]]}{square[1] + 1}"


def shape(square):
    return box(square[0] - 0.5, square[1] - 0.5, square[0] + 0.5, square[1] + 0.5)


@pytest.mark.parametrize("seed", range(20 if SOAK else 2))
def test_the_rules_of_sight_are_mutual_and_agree_with_shapely(tmp_path, seed):
    chance, squares = random.Random(seed), list(product(range(ACROSS), range(DOWN)))
    sides = [(a, b) for a in squares for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in squares]
    walls, woods, posts = chance.sample(sides, 30), chance.sample(squares, 8), chance.sample(squares, 22)
    windows, foot, trucks = walls[:20], posts[:18], posts[18:]
    places = {"woods": woods, "foot": foot, "truck": trucks}
    pairs = {"walls": walls, "windows": windows}
    path = tmp_path / "sight.scn"
    path.write_text(
        BOARD.format(
            **{name: ", ".join(map(label, found)) for name, found in places.items()},
            **{name: ", ".join(f"{label(a)}/{label(b)}" for a, b in found) for name, found in pairs.items()},
        ),
        "utf-8",
    )
    game = scnlang.load(path)
    state = game.new(1)
    number = {unit["at"]: at for at, unit in enumerate(state.view(None).instances("unit").values())}
    sees = next(value.function for value in game.rules.values if value.name == "sees")

    answers = set()
    for ends in permutations(posts, 2):
        blockers = {*woods, *trucks, *(foot if set(ends) <= set(foot) else ())} - set(ends)
        screens = [wall for wall in walls if wall not in windows or set(wall).isdisjoint(ends)]
        obstacles = [*map(shape, blockers), *(shape(a).intersection(shape(b)) for a, b in screens)]
        lines = [LineString(ends).offset_curve(side) for side in (HAIR, -HAIR)]
        is_clear = any(not line.intersects(obstacles).any() for line in lines)
        assert sees(state.position.data, *(number[label(end)] for end in ends)) == is_clear, ends
        answers.add(is_clear)
    assert answers == {True, False}
