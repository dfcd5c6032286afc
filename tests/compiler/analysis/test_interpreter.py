"""The interpreter agrees with the compiled rules about the opening, or gives up."""

import pytest

from scn_compiler.analysis.call_graph import CallGraph
from scn_compiler.analysis.interpreter import GivenUp, Interpreter
from scn_compiler.opening import interpreted
from scn_compiler.program import nodes as n
from scn_compiler.program import symbols as s
from scn_runtime.errors import RuleError
from scn_runtime.scenario import starting_data
from scnlang.compiling import program_of
from support.bundled import PLAYABLE, rules_named
from support.checking import checked
from support.compiling import analysis_of
from support.settings import SOAK

GAME = """\
scenario "Sums"
sides blue, red
turns 3..5
option bonus: int = 2
sectors: gate, mill
attribute veteran for unit
kind unit (units):
  owner: side
  size: int
  worth: int = it.size * bonus
  var at: sector?
units:
  | unit | owner | size | at   | attributes |
  | foot | blue  | 3    | gate | veteran    |
  | guns | red   | 1    |      |            |
var dealt[side, unit]: int = bonus + 1
table toll(size: int): int
  | size | toll |
  | 1-2  | 10   |
  | 3+   | 20   |
value power(u: unit): int = u.size
  stages early, late
modify power in late = it * 2
modify power(u) in early if u has veteran = it + 1
optional rule fog:
  modify power = 0
rule drill while bonus > 1:
  modify power(u) if u.owner == red = it + 5
value before_guns: int:
  var total = 0
  for u in units:
    if u == guns: stop loop
    total += u.size
  return total
"""
SUMS = {
    "power(foot)": (3 + 1) * 2,
    "power(guns)": (1 + 5) * 2,
    "sum(u.worth for u in units)": (3 + 1) * 2,
    "dealt[red, guns] + current_turn": 3 + 3,
    "toll(foot.size) - toll(guns.size)": 10,
    "before_guns": 3,
    "count(u in units where u.at != none)": 1,
    "(the first(u in units where u.owner == red)).size": 1,
    "max(u.size for u in units where u.size > 5) otherwise 7": 7,
    "if fog or not drill then 0 else 7 / 2 rounded up": 4,
}


def test_it_works_out_what_arithmetic_does():
    lines = [f"assert ({text}) == {total + off}\n" for text, total in SUMS.items() for off in (0, 1)]
    analysis = analysis_of(GAME + "".join(lines))
    assert analysis.diagnostics == ()
    interpreter = Interpreter(analysis.program)
    interpreter.set_up()
    assert list(map(interpreter.holds, analysis.program.assertions)) == [True, False] * len(SUMS)


@pytest.mark.parametrize(
    "lines",
    [
        "modify before_guns as extra = it + 1\nwaive extra if bonus == 3\nassert before_guns == 3",
        "attribute big for unit:\n  modify power(here) = 1\noverride units:\n  | unit | attributes |\n"
        "  | guns | big |\nassert power(guns) == 12",
        "assert the guns.at != gate",
        "assert 1 / (bonus - 2) != 5",
    ],
)
def test_what_it_cannot_vouch_for_is_left_to_the_compiled_rules(lines):
    found = checked(f"{GAME}{lines}\n")
    assert interpreted(found.program, CallGraph(found.program)) is None
    assert [one.code for one in found.diagnostics] == ["failed-assertion"]


@pytest.mark.parametrize("name", PLAYABLE if SOAK else ["sealed_orders"])
def test_each_value_and_role_is_what_the_compiled_rules_give(name):
    rules = rules_named(name)
    program, data, compared = program_of(rules), starting_data(rules, {}), 0
    for kind in program.kinds:
        for role, formula in kind.roles.items():
            compared += _agrees(program, kind, formula, rules.kinds[kind.name].roles[role], data)
    for value, compiled in zip(program.values, rules.values, strict=True):
        kinds = [one.type.kind for one in value.parameters if not one.type.shape]
        if len(kinds) == len(value.parameters) == 1 and kinds[0] and not value.private:
            call = n.Call(value.type, (n.get(value.parameters[0]),), value, value.span)
            formula = s.Formula(value.span, value.parameters, call)
            compared += _agrees(program, kinds[0], formula, compiled.function, data)
    assert compared or name != "sealed_orders"


def _agrees(program, kind, formula, function, data):
    interpreter, numbers = Interpreter(program), range(min(len(kind.instances), 12))
    try:
        interpreter.set_up()
        found = interpreter.for_each(numbers, formula)
    except (GivenUp, RuleError):
        return False
    assert found == [function(data, number) for number in numbers], formula.span.text
    return True
