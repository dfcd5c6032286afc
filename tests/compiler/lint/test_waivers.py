import pytest

from support.checking import checked, faults

ALIKE = "sectors: O25, 025"
WAIVER = "# allow look-alike: The map has both."


@pytest.mark.parametrize(
    "text",
    [
        f"{ALIKE}  {WAIVER}",
        f"{WAIVER}\n{ALIKE}",
        f"{WAIVER}\n# and another comment\n\n{ALIKE}\n",
        f"#ALLOW Look_Alike : The map has both.\r\n{ALIKE}\r\n",
        f"sectors:\n  | sector |\n  | O25 |\n  {WAIVER}\n  | 025 |\n",
        f"sectors:\n  | sector |\n  | O25 |\n  | 025 |  {WAIVER}\n",
    ],
)
def test_a_waiver_stands_at_its_line_or_above_it(text):
    assert faults(text) == []


def test_a_waiver_covers_one_line_and_one_code():
    assert [code for code, _ in faults(f"{WAIVER}\nturns 1..2\n{ALIKE}\n")] == ["unused-waiver", "look-alike"]
    assert [code for code, _ in faults(f"{ALIKE}  # allow never-used: Why not?\n")] == [
        "look-alike",
        "unused-waiver",
    ]


def test_a_misspelt_code_gets_the_nearest():
    found = checked(f"# allow look-alkie: The map has both.\n{ALIKE}\n").diagnostics
    assert [(one.code, one.fix and one.fix.text) for one in found] == [
        ("bad-waiver", "look-alike"),
        ("look-alike", None),
    ]


def test_an_error_cannot_be_waived():
    assert [code for code, _ in faults("sectors: a, a  # allow duplicate-name: I want to.\n")] == [
        "duplicate-name"
    ]
    assert [code for code, _ in faults("sectors: a  # allow duplicate-name: I want to.\n")] == ["bad-waiver"]


@pytest.mark.parametrize(
    "comment", ["# allow retreats: see page 4", "# Allow one re-roll", "# allow re-rolls here"]
)
def test_an_ordinary_comment_is_no_waiver(comment):
    assert faults(f"{comment}\nsectors: a\n") == []


def test_a_waiver_in_a_used_file_holds_and_is_not_asked_to_be_of_use():
    table = "crt c:\n  roll 1d2\n  results bad, good\n  high rolls are better\n"
    table += "  | roll | r |\n  | 1 | good |\n  | 2 | bad |"
    assert [code for code, _ in faults("use charts\n", charts=table)] == ["table-reversal"]
    assert faults("use charts\n", charts=f"{table}  # allow table-reversal: As printed.\n{WAIVER}\n") == []
