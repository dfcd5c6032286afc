"""What each release wrote or promised must work for ever. freeze.py writes the folders beside this file."""

import json
import lzma
import re
from pathlib import Path

import pytest
from frozen.seeds import digests

import scnlang
from scn_runtime import saves
from scn_runtime.bots.registry import assign_bots, make_bots
from scn_runtime.testing import run_test
from scnlang.cli.common import result_json
from scnlang.compiling import load_rules
from scnlang.trials.stepping import stepwise
from support.cli import scn

HERE = Path(__file__).parent
SEEDS = json.loads((HERE / "seeds.json").read_text(encoding="utf-8"))
SAVES = "[0-9]*/saves/*.json.xz"
FRACTIONS = (
    "uses_(defense_strength|attack_strength|defense_multiplier|road_cost|allowance|entry_cost|step_cost)"
    "|reads_(terrain|hexside)_(cost|multiplier)"
)
# The changelog's steps to upgrade, for the programs that need them.
STEPS = {
    "behind_thin_ice.scn": {rf"(value (?:{FRACTIONS})\b.*): int\b": r"\1: fraction"},
    "behind_market_garden.scn": {"int = p0.tests_at_sixths": "fraction = p0.tests_at"},
    "behind_cobra.scn": {"forbid deploy": "forbid set_up", ".*siege_posts.*": ""},
    "behind_warplan_dropshot.scn": {
        r"side\): int = march_rate": "unit): fraction = strategic_allowance",
        "modify march_rate": "modify strategic_allowance",
        r"forbid march\b": "forbid strategic_move",
        r"weather\): int = p0.movement_points": "weather): int = p0.points",
        r"int\? = p0.mountain_cost": "movement_cost? = p0.alpine",
        r"int\? = p0.cavalry_cost": "movement_cost? = p0.mounted",
    },
}


def each(pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths, "Run freeze.py."
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(HERE).as_posix())


def unpacked(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def save_file(path, which, folder):
    (folder / "game.json").write_text(unpacked(path)[which], encoding="utf-8")
    return folder / "game.json"


def test_there_are_saves_of_every_released_format():
    formats = {json.loads(unpacked(path)["finished"])["version"] for path in HERE.glob(SAVES)}
    assert formats >= {1, *range(1, saves.VERSION)}


@each(SAVES)
def test_a_finished_game_replays_to_the_same_end(path, tmp_path):
    replayed, end = scn("replay", save_file(path, "finished", tmp_path), "--json").json, unpacked(path)["end"]
    del end["reason"]  # the next test compares that
    assert replayed.items() >= end.items()


@each(SAVES)
def test_a_game_goes_on_from_the_middle_of_a_rule(path, tmp_path):
    """Only the decisions are given, so the dice must come up as they did then."""
    kept, state = unpacked(path), scnlang.load_save(save_file(path, "mid_rule", tmp_path))
    assert list(map(str, state.decisions())) == kept["offered"]
    recorded = [(move.kind, move.text) for move in saves.parse_save(kept["finished"].encode()).moves]
    for kind, text in recorded[len(state.moves) :]:
        if kind in ("do", "pick"):
            state.apply(f"{kind} {text}")
    assert [(move.kind, move.text) for move in state.moves] == recorded
    # JSON words a victory line that has no message, and an Outcome quotes it.
    assert (result_json(state) | {"reason": str(state.outcome.reason)}).items() >= kept["end"].items()


@each("[0-9]*/programs/*/*.scn")
def test_a_program_from_the_manual_checks_passes_its_tests_and_plays(path, tmp_path):
    if path.name in STEPS:
        text = path.read_text(encoding="utf-8")
        for old, new in STEPS[path.name].items():
            text = re.sub(old, new, text)
        (path := tmp_path / path.name).write_text(text, encoding="utf-8")
    rules = load_rules(path)
    assert [failure for test in rules.tests if (failure := run_test(rules, test).failure)] == []
    if rules.play and not rules.is_ruleset:
        game = scnlang.Game(rules)
        for bot, decisions in (("busy", 100), ("greedy:10", 5)):
            state = game.unstarted(1, max_turns=3)
            list(stepwise(state, make_bots(assign_bots(game, [bot]), 1), decisions))
            assert state.moves or state.outcome.result != "unfinished"


@pytest.mark.parametrize("name", SEEDS)
def test_a_seed_gives_the_same_game(name):
    """Change seeds.json only with a correction to that game's rules or advice."""
    assert digests(name) == SEEDS[name]
