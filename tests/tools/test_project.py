"""Where `use` looks, what it never reads, and scn.toml."""

import os
from pathlib import Path

import pytest

import scnlang
from scn_compiler import limits
from scnlang.compiling import check_file
from support.cli import scn
from support.projects import DOUBTFUL, MISSPELT, RACE, diagnostics, write

pytestmark = pytest.mark.usefixtures("in_scratch")
SECRET = 'ruleset "Secret"\nhunter2 hunter2\n'


def ruleset(number):
    return f'ruleset "Part"\noption found: int = {number}\n'


def user(target):
    return f'scenario "User"\nuse {target}\n'


def test_a_name_is_sought_beside_the_file_then_in_the_project_then_among_the_bundled():
    places = {"maps/pig.scn": 1, "pig.scn": 2, "lib/deep/pig.scn": 3}
    write({"scn.toml": "", "maps/a.scn": user("pig")} | {name: ruleset(n) for name, n in places.items()})
    for name, number in places.items():
        assert scnlang.load("maps/a.scn").options == {"found": number}
        os.remove(name)
    assert list(check_file("maps/a.scn").files) == ["maps/a.scn", "bundled:examples/pig.scn"]


def test_a_file_may_use_the_bundled_file_of_its_own_name():
    write({"mill_bridge.scn": user("mill_bridge")})
    assert scnlang.load("mill_bridge.scn").sides == ("blue", "red")


def test_a_bundled_file_never_uses_the_projects_files():
    write({"hex_wargame.scn": "nonsense", "a.scn": user("dropshot_charts")})
    assert "hex_wargame.scn" not in check_file("a.scn").files


@pytest.mark.parametrize("target", ["PART", '"Lib/Part.SCN"', r'"lib\part.scn"', '"./lib/../lib/part"'])
def test_letter_case_and_the_spelling_of_a_path_do_not_matter(target):
    write({"scn.toml": "", "a.scn": user(target), "lib/part.scn": ruleset(7)})
    assert scnlang.load("a.scn").options == {"found": 7}


def test_a_name_that_two_folders_hold_is_refused_unless_one_is_excluded():
    write({"scn.toml": "", "a.scn": user("part"), "new/part.scn": ruleset(1), "old/part.scn": ruleset(2)})
    assert "new/part.scn or old/part.scn" in diagnostics("a.scn", code=1)[0]["message"]
    write({"scn.toml": 'exclude = ["old"]'})
    assert scnlang.load("a.scn").options == {"found": 1}


@pytest.mark.parametrize(("target", "meant"), [("hex_wargam", "hex_wargame"), ('"prat.scn"', "part.scn")])
def test_a_misspelt_file_gets_the_nearest_name(target, meant):
    write({"a.scn": user(target), "part.scn": ruleset(1)})
    [found] = diagnostics("a.scn", code=1)
    assert found["line"] == 2 and meant in found["help"]


@pytest.mark.parametrize(
    "target", ['"../secret.scn"', '"{outside}"', "link", '"door/secret.scn"', '"link.scn"']
)
def test_nothing_outside_the_project_is_read(target):
    write({"../secret.scn": SECRET, "a.scn": user(target.format(outside=Path("../secret.scn").resolve()))})
    os.symlink("../secret.scn", "link.scn")
    os.symlink("..", "door")
    ran = scn("check", "a.scn", code=1)
    assert "outside the project" in ran.out and "hunter2" not in ran.out


@pytest.mark.parametrize("link", ["b.scn", "scn.toml"])
def test_checking_a_folder_follows_no_link_out_of_it(link):
    write({"../secret.scn": SECRET, "a.scn": RACE})
    os.symlink("../secret.scn", link)
    ran = scn("check", code=1)
    assert "outside the project" in ran.out and "hunter2" not in ran.out


def test_scn_toml_widens_the_project():
    write({"part.scn": ruleset(4), "maps/a.scn": user('"../part.scn"')})
    scn("check", "maps/a.scn", code=1)
    write({"scn.toml": ""})
    assert scnlang.load("maps/a.scn").options == {"found": 4}


def test_an_overlay_stands_for_unsaved_and_new_files():
    write({"a.scn": "nonsense"})
    checked = check_file("a.scn", {Path("a.scn"): user("part"), Path("part.scn"): ruleset(5)})
    assert [option.initial for option in checked.rules.options] == [(5,)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"#" * (limits.FILE_BYTES + 1), "too large"), (b"PK\x03\x04word", "not plain text")],
    ids=["large", "zip"],
)
def test_an_unreadable_file_is_a_diagnostic_whether_named_or_used(content, cause):
    write({"a.scn": user("part"), "part.scn": content})
    used, named = diagnostics(code=1)
    assert (used["file"], used["line"], named["file"]) == ("a.scn", 2, "part.scn")
    assert cause in used["message"] and cause in named["message"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting():
    os.mkfifo("a.scn")
    assert "not an ordinary file" in diagnostics(code=1)[0]["message"]


@pytest.mark.parametrize("pattern", ["old", "maps/old", "maps/old/", "./maps/*/b.scn", "b.scn", "**/OLD/*"])
def test_exclude_applies_to_folders_but_not_to_a_named_file(pattern):
    write({"scn.toml": f'exclude = ["{pattern}"]', "a.scn": RACE, "maps/old/b.scn": MISSPELT})
    assert scn("check", "--json").json["files"] == 1
    scn("check", "maps/old/b.scn", code=1)


def test_hidden_folders_and_virtual_environments_are_not_searched():
    write(
        {"a.scn": RACE, ".git/b.scn": MISSPELT, "env/pyvenv.cfg": "", "env/c.scn": MISSPELT, "._a.scn": "\0"}
    )
    assert scn("check", "--json").json["files"] == 1


@pytest.mark.parametrize(
    ("level", "severities", "code"), [("error", ["error"], 1), ("note", ["note"], 0), ("off", [], 0)]
)
def test_scn_toml_sets_a_codes_severity(level, severities, code):
    write({"a.scn": DOUBTFUL})
    [warning] = diagnostics("--strict", code=1)
    write({"scn.toml": f'[severity]\n{warning["code"]} = "{level}"\n'})
    assert [found["severity"] for found in diagnostics("--strict", code=code)] == severities


def test_an_error_that_stops_the_compiler_cannot_be_turned_off():
    write({"a.scn": MISSPELT})
    [error] = diagnostics(code=1)
    write({"scn.toml": f'[severity]\n{error["code"]} = "off"\n'})
    assert diagnostics(code=1) == [error]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('\nexlude = ["a"]', 2, "`exclude`"),
        ("\n\nexclude = [a]", 3, "TOML"),
        ("exclude = [3]", 1, "list of paths"),
        ("severity = 3", 1, "table of codes"),
        ('[severity]\nbad-indnet = "off"', 2, "`bad-indent`"),
        ('[severity]\nbad-indent = "of"', 2, "`off`"),
        ("[severity]\nbad-indent = false", 2, "in quotes"),
        ('[severity]\nexclude = ["a"]', 2, "Move it above"),
        ("a = " + "[" * 5000, 1, "nested"),
    ],
    ids=range(9),
)
def test_a_faulty_scn_toml_is_reported_at_its_line(text, line, words):
    write({"scn.toml": text, "a.scn": RACE})
    [found] = diagnostics(code=1)
    assert (found["file"], found["line"], found["code"]) == ("scn.toml", line, "bad-settings")
    assert words in found["message"] + found["help"]
