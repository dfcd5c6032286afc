"""A check builds only part of a program, and must still find each error that building the whole would."""

import pytest

from scn_compiler.analysis.call_graph import CallGraph
from scn_compiler.opening import may_not_lower
from support.checking import bundled_text, checked
from support.compiling import analysis_of

GAME = """\
scenario "Loop"
sides blue
turns 1..2
sectors: gate
var n: int = 0
turn:
  phase main by blue
action rest in main: end phase
"""
CIRCLES = {
    "a modifier": "value a: int = 1\nvalue b: int = a\nmodify a = it + b",
    "a guard": "value a: int = 1\nmodify a if a > 0 = 2",
    "a named rule": "value a: int = 1\nrule r while a > 0:\n  modify a = 2",
    "a waiver": "value a: int = 1\nmodify a as bonus = 2\nwaive bonus if a > 1",
    "a waiver of lowering": "value a: int = 1\nmodify a = 0\nwaive lowering for a if a > 1",
    "points": "value a: int = points(blue)\npoints:\n  blue scores a",
    "an included attribute": (
        "attribute inner\nattribute outer:\n  include inner if a > 0\n"
        "value a: int = if gate has inner then 1 else 0\non start of game: attach outer to gate"
    ),
    "an attribute as an argument": (
        "value a: int = 1\nattribute inner:\n  modify a = 2\n"
        "attribute outer(x: attribute):\n  include x if a > 0\n"
        "on start of game: attach outer(inner) to gate"
    ),
    "a procedure": "event e\nprocedure p():\n  emit e\non e: p()",
    "a phase": "on start of main: phase main by blue",
    "an action": "action again in main: phase main by blue",
    "starting a rule": "optional rule r:\n  on start: stop r\n  on stop: start r\non start of game: start r",
    "a deadline": "event e\noptional rule r:\n  on stop: emit e\non start of game: start r until next e",
    "an escalation": "event e\nescalation c:\n  starts on e: emit e",
    "a doubling": "value v0: int = n\n" + "\n".join(f"value v{k + 1}: int = v{k} + v{k}" for k in range(21)),
}


@pytest.mark.parametrize("through", CIRCLES)
def test_an_error_of_lowering_is_found(through):
    text = f"{GAME}{CIRCLES[through]}\n"
    whole = [(found.code, found.span.start, found.message) for found in analysis_of(text).diagnostics]
    assert whole and {code for code, _, _ in whole} <= {"recursion", "over-limit"}, whole
    assert [(found.code, found.span.start, found.message) for found in checked(text).diagnostics] == whole


def test_an_assertion_sees_modifiers_and_their_waivers():
    text = f"{GAME}value a: int = 1\nmodify a = it + 2\nmodify a as bonus = it * 10\nwaive bonus if n == 0\n"
    codes = [[one.code for one in checked(f"{text}assert a == {a}\n").diagnostics] for a in (3, 30)]
    assert "failed-assertion" not in codes[0] and codes[1] == ["failed-assertion"]


@pytest.mark.parametrize("name", ["thin_ice", "mill_bridge"])
def test_a_sound_game_is_not_built_whole(name):
    program = checked(bundled_text(name)).program
    assert program.actions and not may_not_lower(program, CallGraph(program))


def test_what_python_cannot_nest_is_found():
    binders = ", ".join(f"s{n} in sectors" for n in range(22))
    text = f"{GAME}points:\n  blue scores 1 for {binders}\n"
    assert {one.code for one in checked(text).diagnostics if one.severity == "error"} == {"over-limit"}
