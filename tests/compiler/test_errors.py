"""The compiler's errors as a designer meets them: one for each slip, at its line, saying what to do."""

import pytest

from support.checking import bundled_text, changed, checked

MILL = bundled_text("mill_bridge")
SLIPS = [
    ("sides blue, red", "sides blue red", "sides blue, red"),
    ("sides blue, red", "side blue, red", "`sides`"),
    ("sides blue, red", "sides: blue, red", "Leave the colon out"),
    ("turns 1..6", "turns 1-6", "turns 1..6"),
    ("turns 1..6", "turns: 6", "turns 1..6"),
    ("bool = true", "bool = yes", "`true` or `false`"),
    ("bool = true", "boolean = true", "int, bool"),
    ("sectors:", "sector:", "`sectors`"),
    ("sectors:", "secotrs:", "`sectors`"),
    ("units:\n", "unit:\n", "`units`"),
    ("kind unit (units):", "kind unit:", "kind unit (units):"),
    ("| links ", "| link  ", "`links`"),
    ("| deep_water |", "| deep water |", "`deep_water`"),
    ("cover(1)   |", "cover      |", "cover(steps)"),
    ("| rifles  | blue ", "| rifles  | bleu ", "`blue`"),
    ("| 4      | 4       | camp", "| 4      | camp", "5 cells"),
    ("| attack | defense", "| attack | defence", "`defense`"),
    ("crt combat:", "crt combat", "colon"),
    ("| 1:1 |", "| 1/1 |", "`3:2`"),
    ("attribute cover(", "atribute cover(", "`attribute`"),
    ("{steps}", "{step}", "`steps`"),
    ("on entered(u, here)", "on entered(here)", "entered(u, s)"),
    ("on entered(u, here)", "when entered(u, here)", "`on`"),
    ("u.type != engineer", "u.type is not engineer", "`!=`"),
    ("u.type != engineer", "u.type <> engineer", "`!=`"),
    ("u.type != engineer", "type != engineer", "x.type"),
    ("roll 1d6\n      if", "1d6\n      if", "`roll 1d6`"),
    ("blast >= needed", "blast => needed", "`>=`"),
    ("u.at = none", "u.at == none", "`=`"),
    ("    DR:", "    DRR:", "`DR`"),
    ("starts when", "start when", "`starts`"),
    ("wins decisive at once", "wins decisively at once", "`decisive`"),
    ("expect rifles.at == none", "expect rifles.at = none", "`==`"),
]


def line_of(text):
    return MILL[: MILL.index(text)].count("\n") + 1


@pytest.mark.parametrize(("old", "new", "advice"), SLIPS)
def test_a_slip_gets_one_error_at_its_line(old, new, advice):
    (found,) = checked(changed(MILL, old, new)).diagnostics
    assert (found.severity, found.span.line) == ("error", line_of(old))
    assert advice in f"{found.message} {found.help}"


def test_one_run_reports_all_independent_errors():
    text, lines = MILL, set()
    for old, new, _ in SLIPS:
        # Types are not checked beneath a line that cannot be read.
        is_heading = old.startswith(
            ("sides", "sectors", "units", "kind", "crt", "attribute", "on ", "u.type")
        )
        if line_of(old) not in lines and not is_heading:
            text, lines = changed(text, old, new), lines | {line_of(old)}
    assert len(lines) > 15
    assert [found.span.line for found in checked(text).diagnostics] == sorted(lines)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| bridge  | mill ", "| brigde  | mill "),
        ("  var at: sector?", "  at: sector?"),
        ("phase orders by s", "phase order by s"),
        ("results AE, NE, DR, DE", "results AE, NE, DR"),
    ],
)
def test_a_slip_in_a_declaration_gets_one_error_that_shows_its_uses(old, new):
    (found,) = checked(changed(MILL, old, new)).diagnostics
    assert len(found.notes) == 3


def test_a_scenario_without_sides_is_told_so_once():
    (found,) = checked(changed(MILL, "sides blue, red\n", "")).diagnostics
    assert found.message == "This scenario has no sides."


def test_a_phase_that_nobody_acts_in_gets_one_warning():
    (found,) = checked(changed(MILL, "phase orders by s", "phase orders")).diagnostics
    assert (found.code, found.span.text) == ("never-used", "phase orders")


def test_the_lines_beneath_one_that_cannot_be_read_are_still_read():
    text = changed(
        changed(MILL, "u.type != engineer", "u.type <> engineer"), "blast >= needed", "blast => needed"
    )
    assert [found.fix.text for found in checked(text).diagnostics] == ["!=", ">="]
