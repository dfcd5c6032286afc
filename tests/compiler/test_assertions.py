"""A failed `assert` is reported where the author can mend it."""

import pytest

from scn_runtime.errors import UsageError
from scn_runtime.game import Game
from support.compiling import rules_of
from support.projects import diagnostics, write

BASE = """\
ruleset "Base"
option budget: int = 5
kind unit (units):
  cost: int
units:
  | unit   | cost |
  | rifles | 2    |
assert sum(v.cost for v in units) <= budget for u in units at cost: "Over budget."
assert budget >= 2: "Too small a game."
"""


def test_the_cell_in_the_authors_own_file_is_blamed(in_scratch):
    write(
        {"base.scn": BASE, "army.scn": 'scenario "A"\nuse base\nunits:\n  | unit | cost |\n  | tanks | 4 |\n'}
    )
    found = [one for one in diagnostics("army.scn", code=1) if one["severity"] == "error"]
    assert [(one["file"], one["line"], one["column"], one["message"]) for one in found] == [
        ("army.scn", 5, 13, "Over budget.")
    ]


def test_options_are_refused_with_every_reason():
    with pytest.raises(UsageError, match=r"Over budget.*\nToo small a game"):
        Game(rules_of(BASE), {"budget": 1})
