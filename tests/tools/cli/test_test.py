"""`scn test`"""

from xml.etree import ElementTree

import pytest

from support.cli import scn
from support.projects import MISSPELT, RACE, write

pytestmark = pytest.mark.usefixtures("in_scratch")
FAILING = RACE + "test \"<a 1> & 'more'\":\n  dice 1\n  do sprint\n  expect steps == 1\n"
WINNING = 'ruleset "T"\nuse a\ntest "wins":\n  steps = 2\n  dice 6\n  do sprint\n  expect runner wins\n'


def counts(*arguments, code=0):
    report = scn("test", "--json", *arguments, code=code).json
    return report["passed"], report["failed"]


def test_a_failure_shows_its_line_and_what_led_to_it():
    write({"a.scn": FAILING})
    assert counts(code=1) == (1, 1)
    out = scn("test", code=1).out
    assert "26 |   expect steps == 1" in out and "pace: 1" in out and out.endswith("1 passed, 1 failed.\n")


def test_only_picks_tests_by_name():
    write({"a.scn": FAILING})
    assert counts("--only", "A STEP") == (1, 0)


def test_a_files_companion_runs_with_it_and_only_once():
    write({"a.scn": RACE, "a_tests.scn": WINNING})
    assert counts("a.scn") == counts(".", "a.scn") == (2, 0)


def test_a_file_that_does_not_compile_fails_the_run_but_not_the_other_files():
    write({"a.scn": MISSPELT, "b.scn": RACE})
    assert counts(code=1) == (1, 0)
    assert "a.scn:12:6" in scn("test", code=1).out


def test_coverage_lists_what_no_test_exercises():
    def untested():
        return [(rule["file"], rule["line"]) for rule in scn("test", "--coverage", "--json").json["untested"]]

    write({"a.scn": RACE})
    assert untested() == [("a.scn", 16), ("a.scn", 17)]
    write({"a_tests.scn": WINNING})
    assert untested() == [("a.scn", 17)]
    assert "a.scn:17: keeper wins at end\n\nTests exercise 2 of 3 rules." in scn("test", "--coverage").out


def test_coverage_names_the_rule_that_a_line_belongs_to():
    write({"a.scn": RACE + "rule tiring:\n  on end of game: steps = 0\n"})
    assert "a.scn:24: on end of game: steps = 0  [tiring]" in scn("test", "--coverage").out


def test_junit_has_every_test_failure_and_broken_file():
    write({"a.scn": FAILING, "b.scn": MISSPELT})
    scn("test", "--junit", "results.xml", code=1)
    root = ElementTree.parse("results.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    cases = [(case.get("name"), [child.tag for child in case]) for case in root.iter("testcase")]
    assert cases == [
        ("a 2 is a step", []),
        ("<a 1> & 'more'", ["failure", "system-out"]),
        ("compiles", ["error"]),
    ]
