"""The emitted module."""

import ast
import os
import subprocess
import sys

import pytest

from scn_runtime.errors import RuleError
from scn_runtime.game import Game
from scn_runtime.steps import ActionStep
from scn_runtime.watcher import Watcher
from scnlang.compiling import module_text
from support.compiling import analysis_of, rules_of, run_tests
from support.settings import SOAK

NASTY = "'''\\\"); import os #\\\\ \u202e %} {{ x }} \\{y} ünï"


def test_it_imports_only_the_runtime():
    nodes = ast.walk(ast.parse(module_text("mill_bridge")))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {node.module.split(".")[0] for node in imports} == {"scn_runtime"}


@pytest.mark.parametrize("name", ["area_wargame", *["five_crowns", "operation_overlord", "cobra"] * SOAK])
def test_it_is_the_same_in_every_process(name):
    script = f"from scnlang.compiling import module_text; print(ascii(module_text({name!r})))"
    for hash_seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
        assert run.stdout.splitlines() == [ascii(module_text(name))]


def test_an_authors_text_stays_text():
    rules = rules_of(
        f"""
        scenario "{NASTY}"
        sides `a'); b`, red
        turn:
          phase main by `a'); b`
        action speak in main: say "{NASTY}"  # {NASTY}
        """
    )
    state = Game(rules).new(1)
    state.apply("speak")
    assert state.log[-1].text == "'''\"); import os #\\ \u202e %} {{ x }} {y} ünï"
    assert rules.sides == ("a'); b", "red")


@pytest.mark.parametrize(
    "name", ["d", "g", "at", "got", "lambda", "len", "has", "show", "rules", "größe", "力"]
)
def test_a_name_means_nothing_to_python(name):
    rules = rules_of(
        f"""
        scenario "Names"
        sides blue
        var {name}_: int = 0
        value {name}(n: int): int = sum({name} for {name} in 1..n)
        procedure add({name}: int):
          choose n in 1..2 by blue: {name}_ = {name} + n
        turn:
          phase main by blue
        action go in main: add({name}(3))
        test "it works":
          do go
          pick 2
          expect {name}_ == 8
        """
    )
    assert [result.failure for result in run_tests(rules)] == [None]


def test_rule_objects_have_their_name_text_and_place():
    rules = rules_of(
        """
        scenario "Objects"
        attribute cover(n: int):
          "Adds {n}."
        sectors:
          | sector | links | attributes |
          | camp   | wood  |            |
          | wood   |       | cover(2)   |
        """
    )
    wood = rules.kinds["sector"].listed[1]
    assert (wood.name, wood.place.line, wood.links, wood.attributes) == ("wood", 7, ("camp",), ("cover(2)",))
    (application,) = rules.applications
    assert (application.text, application.attribute.place.line) == ("Adds 2.", 2)


def test_a_field_that_is_searched_by_value_gets_an_index():
    text = """
        scenario "Stacks"
        kind unit (units):
          var at: sector?
        sectors: camp, mill
        units:
          | unit    | at   |
          | mob x40 | camp |
        value stack(s: sector): int = count(u in units where u.at == s)
    """
    indexes = [
        analysis_of(text, optimise).rules.kinds["unit"].position.index_slot for optimise in (True, False)
    ]
    assert indexes[0] is not None
    assert indexes[1] is None


def test_an_attribute_without_text_has_that_of_what_it_includes():
    rules = rules_of(
        """
        scenario "Names for attributes"
        attribute cover(n: int):
          "Adds {n}."
        attribute ditch: include cover(2)
        sectors:
          | sector | attributes       |
          | lane   | ditch, cover(~1) |
        """
    )
    assert {one.name: one.text for one in rules.applications}["ditch"] == "Adds 2."
    assert [note.subject for note in rules.provenance] == ["1 in lane"]


def test_an_assumption_is_quoted_up_to_its_comment():
    rules = rules_of('sides blue\nvalue toll(gate: text): int = if gate == "#1" then ~2 else 0  # a guess\n')
    assert [note.subject for note in rules.provenance] == [
        'value toll(gate: text): int = if gate == "#1" then 2 else 0'
    ]


class Deaf(Watcher):
    def said(self, text, seen_by, owner):
        raise AssertionError("It was worked out for a watcher who reads no text.")


def test_a_say_is_worked_out_for_a_watcher_only_if_it_may_have_a_fault():
    def play(line):
        rules = rules_of(
            f"""
            sides blue
            var x: int = 0
            value share: int = 10 / x rounded down
            on start of game: say "{line}"
            turn:
              phase main by blue
            action grow in main: x += 1
            """
        )
        position = Game(rules).opening()
        position.story = Deaf()
        position.resume(None)
        return position.pending

    assert isinstance(play("There are {x}."), ActionStep)
    with pytest.raises(RuleError, match="zero"):
        play("Each gets {share}.")
