"""Taking any rule out of a bundled game must fail one of its tests. Correcting an assumed number must not."""

import random
import re
from functools import cache
from os.path import commonprefix

import pytest

from scn_compiler import analyse
from scn_compiler.diagnostics import Report
from scn_compiler.uses import load_modules
from scn_runtime.testing import run_test
from scnlang.project import Finder, bundled, heading_of, is_tests
from support.checking import bundled_text
from support.settings import SOAK

HOOK = "(?:on|modify|forbid|waive|include|require|starts|succeeds|fails|team) "
RULE = re.compile(rf"^( *){HOOK}.*\n(?:\1 +\S.*\n)*", re.MULTILINE)
ONE_LINE_ATTRIBUTE = re.compile(rf"^(attribute .*:) {HOOK}.*$", re.MULTILINE)
EXEMPT = re.compile(r'(.*: say ".*\n| *on .*:\n)+|(?s:.*phase \w+ by.*)')  # it only speaks, or makes a phase
FILES = {name: path for name, path in bundled().items() if path.parent.name != "examples"}
DICE_MAPS = [
    name
    for name, path in FILES.items()
    if path.parent.name == "d_day_dice" and heading_of(path)[0] == "scenario" and not is_tests(path)
]


def without_each_rule(name):
    text = bundled_text(name)
    rules = text.partition("\nadvice:\n")[0]
    cuts = [(rule, "") for rule in RULE.finditer(rules) if not EXEMPT.fullmatch(rule[0])]
    cuts += [(rule, rule[1] + '\n  "Nothing."') for rule in ONE_LINE_ATTRIBUTE.finditer(rules)]
    for rule, left in cuts:
        line = text.count("\n", 0, rule.start()) + 1
        yield pytest.param(name, text[: rule.start()] + left + text[rule.end() :], id=f"{name}:{line}")


def without_each_attribute(name):
    """Those that the rulebook gives. An assumed one is there to be changed."""
    text = bundled_text(name)
    for row in re.finditer(r"^  \| (\w+) .*\| ([^|]*?) *\|$", text, re.MULTILINE):
        attributes = re.findall(r"~?\w+(?:\((?:[^()]|\([^()]*\))*\))?", row[2])
        for gone in (one for one in attributes if row[1] != "sector" and not one.startswith("~")):
            cell = ", ".join(one for one in attributes if one != gone)
            changed = text[: row.start(2)] + cell + text[row.end(2) :]
            yield pytest.param(name, changed, id=f"{name}:{row[1]}:{gone}")


def mutants():
    for name in FILES:
        if not name.endswith(("_tests", "_testing", "_bots")):
            yield from without_each_rule(name)
        if name in DICE_MAPS and name != "juno_beach":
            yield from without_each_attribute(name)


@cache
def files_read_by(suite):
    find = Finder(FILES[suite])
    load_modules(find.main(), find, Report())
    return {path.stem for path in find.files.values()}


def suites_for(name, text):
    """The files of its folder whose tests could notice, the likeliest first."""
    beside = [other for other, path in FILES.items() if path.parent == FILES[name].parent]
    suites = [one for one in beside if "\ntest " in bundled_text(one) and name in files_read_by(one)]
    changed_at = len(commonprefix([text, bundled_text(name)]))
    bundle = re.findall(r"^(?:attribute|rule for) (\w+)|^\w", text[: changed_at + 1], re.MULTILINE)[-1]
    return sorted(suites, key=lambda one: (one != f"{name}_tests", bundle not in bundled_text(one)))


def failures(suite, name, text):
    """Those of a suite's tests, when the file `name` holds `text`."""
    find = Finder(FILES[suite], {FILES[name]: text})
    analysis = analyse(find.main(), find, optimise=False)
    assert analysis.rules is not None, [found.message for found in analysis.diagnostics]
    results = (run_test(analysis.rules, test) for test in analysis.rules.tests)
    return (result for result in results if result.failure)


MUTANTS = list(mutants())


@pytest.mark.parametrize(("name", "text"), MUTANTS if SOAK else random.Random(3).sample(MUTANTS, 3))
def test_a_test_fails_without_the_rule(name, text):
    assert any(next(failures(suite, name, text), None) for suite in suites_for(name, text))


ASSUMED_MAPS = [name for name in DICE_MAPS if name not in ("exercise_tiger", "canucks_are_landing")]


@pytest.mark.parametrize("name", ASSUMED_MAPS if SOAK else ["brecourt_manor"])
def test_no_test_rests_on_an_assumed_defense(name):
    text, rows = re.subn(
        r"(?m)^(  \| \w+ +\| )(\d+)", lambda row: f"{row[1]}{int(row[2]) + 1}", bundled_text(name)
    )
    assert rows > 10
    for suite in suites_for(name, text):
        assert list(failures(suite, name, text)) == []
