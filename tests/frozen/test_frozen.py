"""What each release wrote must work for ever. freeze.py writes the folders beside this file."""

import json
import shutil
from pathlib import Path

import pytest

import scnlang
from scn_runtime.saves import read_save
from scnlang.cli.common import result_json
from scnlang.project import BUNDLED_ROOT, heading_of, is_tests, scn_files
from support.cli import scn
from support.settings import SOAK

HERE = Path(__file__).parent


def each(pattern):
    paths = sorted(HERE.glob(f"[0-9]*/{pattern}"))
    assert paths, "Run freeze.py."
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(HERE).as_posix())


def expected(path):
    return json.loads(path.with_name("expected.json").read_text(encoding="utf-8"))


def assert_plays_on_as_recorded(state, path):
    """Only the decisions are given, so the dice must come up as they did then."""
    recorded = [(move.kind, move.text) for move in read_save(path.with_name("finished.json")).moves]
    for kind, text in recorded[len(state.moves) :]:
        if kind in ("do", "pick"):
            state.apply(f"{kind} {text}")
    assert [(move.kind, move.text) for move in state.moves] == recorded
    assert result_json(state).items() >= expected(path)["end"].items()


def skip_if_unchanged(folder, files):
    def is_unchanged(file):
        today = BUNDLED_ROOT / file.relative_to(folder)
        return today.is_file() and today.read_text(encoding="utf-8") == file.read_text(encoding="utf-8")

    if not SOAK and all(map(is_unchanged, files)):
        pytest.skip("still the same as the bundled files, whose tests have run")


def assert_tests_pass(folder):
    report = scn("test", "--json", folder, code=None).json
    assert report["diagnostics"] == report["failures"] == [] and report["passed"]


@each("scenarios")
def test_its_files_compile_and_pass_their_tests(path):
    skip_if_unchanged(path, scn_files(path))
    assert_tests_pass(path)


@each("scenarios")
def test_its_scenarios_work_with_todays_rulesets(path, tmp_path):
    files = [file for file in scn_files(path) if not is_tests(file)]
    scenarios = [file for file in files if heading_of(file)[0] == "scenario"]
    skip_if_unchanged(path, files)
    for file in scenarios:
        shutil.copy(file, tmp_path)
    assert_tests_pass(tmp_path)


@each("games/*/finished.json")
def test_a_finished_game_replays_to_the_same_end(path):
    assert scn("replay", path, "--json").json.items() >= expected(path)["end"].items()


@each("games/*/mid_rule.json")
def test_a_game_goes_on_from_the_middle_of_a_rule(path):
    state = scnlang.load_save(path)
    assert list(map(str, state.decisions())) == expected(path)["offered"]
    assert all(decision.action is None for decision in state.decisions())
    assert_plays_on_as_recorded(state, path)


@each("games/*/built.py")
def test_a_built_module_plays_the_same_game_from_the_same_seed(path):
    assert_plays_on_as_recorded(scnlang.load(path).new(expected(path)["end"]["seed"]), path)
