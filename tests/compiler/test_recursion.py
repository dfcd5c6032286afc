"""No rule may call itself."""

import pytest

from support.compiling import analysis_of

CYCLES = {
    "value": ("value a: int = b + 1\nvalue b: int = a", "`a` → `b` → `a`"),
    "modifier": ("value a: int = 1\nmodify a = a + 1", "`a` → `a`"),
    "procedure": ("procedure a:\n  a", "`a` → `a`"),
    "events": ("event a\nevent b\non a: emit b\non b: emit a", "`a` → `b` → `a`"),
    "rule": ("value a: bool = true\nrule r while a:\n  modify a = false", "`a` → `r` → `a`"),
    "points": ("sides blue\npoints:\n  blue scores points(blue)", "`points` → `points`"),
    "phase": ("sides blue\nturn:\n  phase p\non end of p: phase p", "`phase p` → `end of p` → `phase p`"),
    "include": (
        "attribute a:\n  include b\nattribute b:\n  include a",
        "includes `a` includes `b`",
    ),
}


@pytest.mark.parametrize("text, chain", CYCLES.values(), ids=CYCLES)
def test_a_cycle_is_one_error_with_its_chain(text, chain):
    (found,) = analysis_of(f'scenario "Round"\n{text}\n').diagnostics
    assert found.code == "recursion"
    assert chain in found.message


def test_it_is_reported_where_the_circle_closes():
    base = 'ruleset "Base"\nevent hit\nevent hurt\n\n\n\non hit: emit hurt\n'
    (found,) = analysis_of('scenario "S"\nuse base\non hurt: emit hit\n', base=base).diagnostics
    assert (found.span.source.path, found.span.line) == ("main.scn", 3)


@pytest.mark.parametrize("body, count", [("v{0}", 150), ("v{0} + v{0}", 40)], ids=["deep", "doubling"])
def test_calls_without_measure_are_refused(body, count):
    lines = [f"value v{n + 1}: int = {body.format(n)}" for n in range(count)]
    found = analysis_of("\n".join(['scenario "Deep"', "value v0: int = 1", *lines, ""])).diagnostics
    assert {one.code for one in found} == {"over-limit"}
