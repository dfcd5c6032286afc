"""The three D-Day variants: the printed set-up, the combat table, and whole games."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from scn_runtime.describe import describe
from support.hex_games import bundled_game, decisions, game_of, on_map, played, watched
from support.settings import SOAK, soak_only

TURNS = {"cobra": (7, 11), "dragons_teeth": (7, 21), "grand_slam": (7, 31)}
STACKING = {"allies": 2, "germans": 3}
SEEDS = range(25 if SOAK else 1)
SLOW = soak_only("takes a minute or more")
OPTIONAL_RULES = {"anzio_tables": True, "compulsory_combat": False}
WAYS_TO_PLAY = [("random", {}), ("busy", OPTIONAL_RULES), ("random", OPTIONAL_RULES), ("busy", {})]

SET_UP = {
    "1-2-2": "F13 G14 H15 J17 K19 L20 L21 N21 M23 O25 Q27 Q28 R29 R30 V43 X42 EE42 FF41 LL44 QQ44 LL27 SS27 "
    "TT29 TT31 SS31 N24 N24 T32 T32 T35 T35",
    "0-1-4": "OO30 HH30 BB40 V36 V31 T30 U26 L17",
    "3-4-3": "SS36 SS37 TT38 OO46 AA41 M22",
    "4-4-3": "O25 S28 V38 T33 T33",
    "4-4-4": "QQ32 II40 U32 T32",
    "7-7-4": "T33 U33",
    "6-6-4": "U33 U34 U35",
    "1-1-3": "T35",
    "3-3-3": "U34",
    "5-5-3": "U35",
    "5-5-4": "U34 U35",
}

# Grand Slam from turn 20, with both armies in Germany and the Allied HQs safe in Normandy.
LATE = """scenario "The last months"
use grand_slam
override turns 20..31
on start of game:
  for u in army(germans):
    if u.attack < 4 or u.holds_fortress: eliminate(u)
    else: place(u, the first(h in around(M7, 2) where may_stand(u, h)))
  for u in army(allies) where u.attack > 0: place(u, the first(h in around(W10, 2) where may_stand(u, h)))
"""


def coordinates(label):
    letters, number = re.fullmatch(r"([A-Z]+)(\d+)", label).groups()
    return 26 * (len(letters) - 1) + ord(letters[0]) - ord("A") + 1, int(number)


def hexes_apart(a, b):
    rows, numbers = (x - y for x, y in zip(coordinates(a), coordinates(b), strict=True))
    return max(abs(rows), abs(numbers), abs(rows - numbers))


@pytest.mark.parametrize("name", TURNS)
def test_the_german_set_up_is_as_printed(name):
    described = describe(bundled_game(name))
    units = [unit for unit in described["kinds"]["unit"].values() if unit["at"]]
    found = Counter((u["owner"], f"{u['attack']}-{u['defense']}-{u['movement']}", u["at"]) for u in units)
    assert found == Counter(("germans", kind, at) for kind, hexes in SET_UP.items() for at in hexes.split())
    assert (len(units), sum(u["attack"] for u in units), len({u["at"] for u in units})) == (64, 136, 51)
    assert (described["sides"], tuple(described["turns"])) == (["allies", "germans"], TURNS[name])


def test_every_hex_has_the_neighbours_that_its_label_implies():
    sectors = describe(bundled_game("cobra"))["sectors"]
    labels = {coordinates(label): label for label in sectors}
    for (row, number), label in labels.items():
        steps = [(0, -1), (0, 1), (-1, 0), (-1, -1), (1, 0), (1, 1)]
        beside = {labels.get((row + down, number + west)) for down, west in steps} - {None}
        assert set(sectors[label]["links"]) == beside


def test_each_column_of_the_combat_table_begins_at_its_exact_ratio():
    table = next(table for table in bundled_game("cobra").rules.tables if table.name == "combat")
    ratios = [Fraction(1, n) for n in range(6, 1, -1)] + [Fraction(n) for n in range(1, 7)]
    for column, ratio in enumerate(ratios):
        attack = int(ratio * 600)
        assert table.read(1, (attack, 600), 0).column == column
        assert table.read(1, (attack - 1, 600), 0).column == column - 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("bot", "options"), WAYS_TO_PLAY if SOAK else WAYS_TO_PLAY[:2])
@pytest.mark.parametrize("name", TURNS)
def test_games_end_with_a_winner(name, bot, options, seed):
    state, _ = watched(bundled_game(name, **options), seed, bot, STACKING)
    assert state.outcome.winner in STACKING


@soak_only("plays many whole games")
def test_busy_play_meets_every_late_rule():
    game, taken, told = game_of(LATE, anzio_tables=True), Counter(), set()
    late = {"leave_map", "commit_reserve", "spend_bonus", "declare_shock", "rebuild", "second_invasion"}
    for seed in range(25 if SOAK else 5):
        state, actions = watched(game, seed, "busy", STACKING)
        taken += actions
        told |= {entry.text.partition(":")[0] for entry in state.log} | {f"turn {state.turn}"}
        if late <= set(taken) and "turn 31" in told and not SOAK:
            break
    assert late <= set(taken)
    assert "turn 31" in told


def test_play_without_a_second_invasion_meets_the_deduction():
    text = LATE.replace("20..31", "20..22") + "forbid second_invasion\n"
    state, _ = watched(game_of(text), 1, "busy", STACKING)
    assert state.turn > 21
    assert sum("struck from the Units Available Chart" in entry.text for entry in state.log) == 7


@pytest.mark.parametrize("name", TURNS)
def test_the_germans_can_win(name):
    assert any(
        played(bundled_game(name), seed, "random", "random").outcome.winner == "germans" for seed in range(5)
    )


@pytest.mark.parametrize(
    "name", ["cobra", *(pytest.param(one, marks=SLOW) for one in TURNS if one != "cobra")]
)
def test_the_allies_can_win(name):
    assert any(
        played(bundled_game(name), seed, "planner", "random").outcome.winner == "allies"
        for seed in range(5, 30)
    )


@SLOW
def test_with_no_plan_the_allies_beat_random_germans_in_cobra_and_greedy_ones_in_dragons_teeth():
    for name, germans in (("cobra", "random"), ("dragons_teeth", "greedy")):
        winners = [played(bundled_game(name), seed, "planner", germans).outcome.winner for seed in range(10)]
        assert winners.count("allies") >= 5


def test_greedy_germans_march_on_paris():
    state = bundled_game("cobra").new(1)
    before = on_map(state, "germans")
    for _ in decisions(state, "greedy", "greedy"):
        if state.turn == 9:
            break
    free = {
        name: u for name, u in on_map(state, "germans").items() if u["attack"] and not u["holds_fortress"]
    }
    nearer = [
        name
        for name, u in free.items()
        if hexes_apart(u["at"], "V26") < hexes_apart(before[name]["at"], "V26")
    ]
    assert len(nearer) > 0.75 * len(free)
