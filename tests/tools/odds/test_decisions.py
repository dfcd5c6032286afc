"""Odds in a saved position. The expected values are read from mill_bridge's table."""

import pytest

import scnlang
from support.cli import scn


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    """Rifles and sappers, 6 in all, stand at the ford before the mill's 3, and the tanks are in the lane."""
    state = scnlang.load("mill_bridge", {"red_reserve": False}).new(seed=1)
    first = ["move(rifles, copse)", "move(sappers, copse)", "move(tanks, lane)", "done", "done"]
    for decision in [*first, "move(rifles, ford)", "move(sappers, ford)", "done", "done"]:
        state.apply(decision)
    path = tmp_path_factory.mktemp("odds") / "ford.json"
    state.save(path)
    return path


def test_an_assault_is_shifted_by_the_cover_in_force(save):
    found = scn("odds", "--load", save, "assault(mill)", "--json").json
    assert found["distribution"] == {"AE": "1/6", "NE": "1/2", "DR": "1/3"}
    assert "rifles.at: ford -> none" in found["effects"]["AE"]
    assert any("cover" in note for note in found["notes"])
    assert "combat: 6 against 3 is column 2:1; shifted 1 left to 1:1" in found["notes"]


def test_a_move_onto_a_mine(save):
    found = scn("odds", "--load", save, "move(tanks, bridge)", "--goal", "tanks.at == none", "--json").json
    assert found["chance"] == "1/2"


def test_the_defender_chooses_against_the_goal(save):
    def chance(*more):
        goal = ("--goal", "pickets.at == village")
        return scn("odds", "--load", save, "assault(mill)", *goal, *more, "--json").json["chance"]

    assert (chance(), chance("--side", "red"), chance("--random")) == ("0", "1/3", "1/6")


def test_the_best_decision_for_a_goal(save):
    found = scn("odds", "--load", save, "--goal", "not held(mill, red)", "--json").json
    assert (found["chance"], found["choices"][0]["best"]) == ("1/3", "assault(mill)")


def test_a_save_can_be_asked_under_edited_rules(save, tmp_path):
    edited = tmp_path / "open_mill.scn"
    edited.write_text('scenario "Open"\nuse mill_bridge\nmodify column_shift(_) = it + 1\n')
    found = scn("odds", edited, "assault(mill)", "--load", save, "--json").json
    assert found["distribution"] == {"NE": "1/2", "DR": "1/3", "DE": "1/6"}


def test_an_illegal_decision_says_why(save):
    assert "not legal" in scn("odds", "--load", save, "move(rifles, mill)", code=2).err


def test_without_a_save_a_decision_is_the_games_first():
    found = scn("odds", "pig", "throw", "--json").json
    assert found["distribution"]["at_stake: 0 -> 6"] == "1/6" and "first decision" in found["notes"][0]
    assert "--load" in scn("odds", "mill_bridge", "assault(mill)", code=2).err
