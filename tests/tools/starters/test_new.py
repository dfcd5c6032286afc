"""`scn new`, and the CI set-up that users copy."""

import shlex
from pathlib import Path

import pytest
import yaml

from scnlang.project import bundled
from scnlang.starters import TEMPLATES
from support.cli import scn
from support.projects import MISSPELT, RACE, write
from support.settings import ROOT

pytestmark = pytest.mark.usefixtures("in_scratch")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_starter_checks_clean_passes_its_test_and_plays(template):
    scn("new", "high-moor", "--template", template)
    scn("check", "--strict", "high-moor")
    scn("fmt", "--check", "high-moor")
    assert scn("test", "high-moor", "--json").json["passed"] > 0
    assert scn("describe", "high-moor/high_moor.scn", "--json").json["title"] == "High Moor"
    assert scn("run", "high-moor", "--seed", 1, "--bot", "random", "--json").json["result"] != "unfinished"


@pytest.mark.parametrize("name", ["hex_wargame", 'a "b" {c}\\1', "Überfall", "---", "my_tests"])
def test_any_folder_name_gives_a_working_project(name):
    scn("new", f"./{name}", "--template", "hex")
    assert scn("describe", f"./{name}", "--json").json["sides"] == ["blue", "red"]


def test_nothing_is_overwritten():
    write({"valley/scn.toml": "# mine"})
    scn("new", "valley")
    write({"valley/valley.scn": "mine"})
    before = contents()
    assert "valley.scn would be overwritten" in scn("new", "valley", code=1).err
    assert contents() == before and before[Path("valley/scn.toml")] == b"# mine"


def test_a_copy_holds_every_assumption_and_corrections_take_effect():
    original = scn("describe", "brecourt_manor", "--assumed", "--json").json["assumptions"]
    scn("new", "--from", "brecourt_manor")
    copy = Path("brecourt_manor/brecourt_manor.scn")
    assert copy.read_bytes() == bundled()["brecourt_manor"].read_bytes()
    copied = scn("describe", "brecourt_manor", "--assumed", "--json").json["assumptions"]
    assert len(copied) == len(original) > 0 and all(Path(note["file"]).is_file() for note in copied)
    assert scn("test", copy, "--json").json["passed"] > 0
    copy.write_text(copy.read_text(encoding="utf-8").replace('scenario "', 'scenario "My '), encoding="utf-8")
    assert scn("describe", "brecourt_manor", "--json").json["title"].startswith("My ")


def test_a_copy_of_ones_own_scenario_keeps_its_folders():
    write({"a.scn": 'scenario "A"\nuse "lib/b.scn"\n', "lib/b.scn": RACE})
    scn("new", "copy", "--from", "a.scn")
    assert scn("check", "copy", "--json").json["files"] == 2


def test_the_workflow_and_the_hooks_pass_a_starter_and_fail_a_fault():
    scn("new", ".")
    steps = yaml.safe_load(Path(".github/workflows/scn.yml").read_text())["jobs"]["check"]["steps"]
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    lines = [step.get("run", "") for step in steps] + [hook["entry"] for hook in hooks]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("scn ")]
    assert [command[0] for command in commands] == ["check", "test", "check", "test", "fmt"]
    for command in commands:
        scn(*command)
    write({"b.scn": MISSPELT})
    for command in commands[:4]:
        scn(*command, code=1)
