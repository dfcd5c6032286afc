"""What a newcomer is likely to type gets the remedy."""

import pytest

from support.compiling import analysis_of
from support.projects import diagnostics, write

GAME = 'scenario "S"\nsides blue\nvar deck: set of int = {1}\nturn:\n  phase main by blue\n'


@pytest.mark.parametrize(
    "lines, marked, remedy",
    [
        ("on start of turn:\n  repeat 3 times: draw c from deck: pass", "draw", "next line"),
        ("on start of turn:\n  if current_turn in 2, 4: pass", ",", "{2, 4, 6}"),
        ("on start of turn:\n  discard card", "discard", "`discard(…)`"),
        ("on start of turn:\n  draw 3 from deck", "from", "draw 3 of c from deck"),
        ("each player has a hand", "each", "quotes"),
        ("extend sector:\n  var influence[side]: int = 0", "[", "influence[sector, side]"),
        ("event boom\nescalation alarm:\n  starts when boom", "boom", "`on boom`"),
        ('extend sector:\n  title: text = "Depot"\nsectors: x9\nvalue s: sector = depot', "depot", "`x9`"),
        ("on start of turn:\n  for h in east edge: pass", "edge", "region"),
        ("map m:\n  hexes 8 by 5\nvalue far: sector = 0709", "0709", "from 0101 to 0805"),
        ("areas:\n  | area |\n  | north |", "areas", "`sectors:`"),
    ],
)
def test_a_slip_is_marked_and_gets_its_remedy(lines, marked, remedy):
    (found,) = analysis_of(f"{GAME}{lines}\n").diagnostics
    assert found.span.text == marked
    assert remedy in found.help


@pytest.mark.parametrize("text", ["", "# only a comment\n"])
def test_an_empty_file_does_not_pass(text, in_scratch):
    write({"empty.scn": text})
    assert [(found["code"], found["line"]) for found in diagnostics("empty.scn", code=1)] == [
        ("empty-block", 1)
    ]
