"""The Python API, as docs/python.md gives it."""

import pickle
from pathlib import Path

import pytest

import scnlang
from support.cli import scn
from support.projects import MISSPELT, RACE, write

pytestmark = pytest.mark.usefixtures("in_scratch")


def finish(state):
    while state.outcome is None:
        state.apply(state.decisions()[0])
    return state


def test_a_game_plays_to_its_end():
    # Taking the first free cell gives cross 1, 3, 5 and 7: the diagonal 3-5-7.
    state = finish(scnlang.load("tic_tac_toe", options={}).new(seed=1))
    assert (state.outcome.winner, state.outcome.grade, len(state.moves)) == ("cross", None, 7)


def test_a_path_a_stem_a_folder_and_a_built_module_all_load():
    write({"race/race.scn": RACE})
    scn("build", "race/race.scn", "-o", "built.py")
    for scenario in (Path("race/race.scn"), "race/race", "race", "built.py"):
        assert scnlang.load(scenario, {"goal": 5}).options == {"goal": 5}


def test_errors_carry_their_diagnostics_even_between_processes():
    write({"a.scn": MISSPELT})
    with pytest.raises(scnlang.CompileError, match=r"a\.scn:12:6") as caught:
        scnlang.load("a.scn")
    assert len(caught.value.diagnostics) == 1 and "\x1b" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(("scenario", "options"), [("mil_bridge", {}), ("mill_bridge", {"red_reserve": 7})])
def test_a_wrong_request_is_a_usage_error(scenario, options):
    with pytest.raises(scnlang.UsageError, match="mill_bridge|red_reserve"):
        scnlang.load(scenario, options)


def test_a_loaded_save_goes_on_as_the_game_would_have():
    state = scnlang.load("mill_bridge").new(seed=5)
    for _ in range(4):
        state.apply(state.decisions()[0])
    state.save("game.json")
    loaded = scnlang.load_save("game.json")
    assert loaded.decisions() == state.decisions()
    assert finish(loaded).moves == finish(state).moves
