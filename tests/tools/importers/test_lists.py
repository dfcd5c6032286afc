import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.cli import scn
from support.importing import described, imported, refused, workbook
from support.projects import diagnostics, write
from support.settings import SOAK

FORCES = """\
Unit,Side,Type,Attack,Elite,Hex,Notes
1st Guards,Red,armour,6,yes,0804,"Late, {tired} | ""cross"" # really"
Jäger,Blue,infantry,3,no,1102,
Militia,Blue,infantry,1200,no,0907,
"""
UNITS = {
    "1st Guards": {
        "side": "Red",
        "type": "armour",
        "attack": 6,
        "elite": True,
        "hex": "0804",
        "notes": 'Late, {tired} | "cross" # really',
    },
    "Jäger": {"side": "Blue", "type": "infantry", "attack": 3, "elite": False, "hex": "1102", "notes": ""},
    "Militia": {
        "side": "Blue",
        "type": "infantry",
        "attack": 1200,
        "elite": False,
        "hex": "0907",
        "notes": "",
    },
}


def links():
    return {name: set(sector["links"]) for name, sector in described()["sectors"].items()}


@pytest.mark.parametrize(
    "content",
    [
        FORCES,
        "Order of battle\n\n" + FORCES.replace("\n", "\n,,,,,,\n"),
        FORCES.replace("0804", "804").replace("0907", "907"),
        FORCES.replace(",1200,", ",1.20E+03,").replace(",6,yes", ",6.0,TRUE"),
        FORCES + "Total,,,1209,,,\n",
        FORCES + "\nTerrain,Shift,Rule,Cost\nforest,1,slow,2\n",
    ],
)
def test_a_kinds_instances(content):
    imported("forces.csv", content, "--as", "unit")
    assert described()["kinds"]["unit"] == UNITS


def test_a_workbook_with_formatted_labels_merged_cells_and_a_legend():
    rows = [
        ["Unit", "Side", "Hex", None, "Key"],
        ["a", "Red", 804, None, "Red = Soviet"],
        ["b", None, 907],
        ["c", "Blue", 101],
    ]
    book = workbook("forces.xlsx", rows, dict.fromkeys(("C2", "C3", "C4"), "0000"))
    book.active.merge_cells("B2:B3")
    book.save("forces.xlsx")
    text, warnings = imported("forces.xlsx", None, "--as", "corps", "--name", "army")
    assert "# Red = Soviet" in text and "kind corps (army):" in text and not warnings
    (units,) = described()["kinds"].values()
    assert list(described()["kinds"]) == ["corps"]
    assert [(unit["side"], unit["hex"]) for unit in units.values()] == [
        ("Red", "0804"),
        ("Red", "0907"),
        ("Blue", "0101"),
    ]


def test_markdown_gives_its_first_table_and_not_the_words_around_it():
    page = (
        "# Forces\n\nEither | or.\n\n| Unit | Attack |\n|---|---|\n| a | 1 |\n"
        "| b | 2 |\n\nTerrain\n\n| Terrain | Cost |\n|---|---|\n| forest | 2 |\n"
    )
    _, warnings = imported("page.md", page)
    assert described()["kinds"]["unit"] == {"a": {"attack": 1}, "b": {"attack": 2}}
    assert "row 12, column 1 (cell A12): Another table" in warnings


def test_sectors_keep_their_links_and_attributes():
    text, _ = imported(
        "map.tsv",
        (
            "Sector\tAdjacent\tDefense\tAttributes\n1\t2, Old Mill\t2\tnone\n"
            "2\t\t4\tcover(1); mined\nOld Mill\t2\t8\t\n"
        ),
        "--as",
        "sectors",
    )
    assert links() == {"1": {"2", "Old Mill"}, "2": {"1", "Old Mill"}, "Old Mill": {"1", "2"}}
    assert "cover(1), mined" in text


def test_dropped_zeros_come_back_where_the_table_shows_them():
    text, warnings = imported("map.csv", 'Sector,Links\n804,805\n805,"0804,1001"\n1001,805\n')
    assert links() == {"0804": {"0805"}, "0805": {"0804", "1001"}, "1001": {"0805"}}
    assert "A2 804 is 0804" in text and not warnings


@pytest.mark.parametrize(
    "content, place, reason",
    [
        ("Sector,Links\n804,805\n805,\n", "row 2, column 1", "If it was 0804"),
        ("Unit,Attack\na,1\nb,2\nc,3?\n", "row 4, column 2", "not a whole number"),
        ("Unit,Attack,Move\nSoviets,,\na,1,2\nb,2,3\n", "row 2, column 1", "subheading"),
    ],
)
def test_what_is_uncertain_is_named_by_its_cell(content, place, reason):
    text, warnings = imported("table.csv", content)
    assert place in warnings and reason in warnings and f"# To check: {place}" in text


@pytest.mark.parametrize(
    "content, place, reason",
    [
        ("Sector,Links\nmill,fort\nford,\n", "row 2, column 2", "Did you mean `ford`?"),
        ("Sector,Links\n1,2-Mar\n2,\n3,\n", "row 2, column 2", "2-3 or 3-2"),
        ("Unit,Factors\na,4-Jun\n", "row 2, column 2", "4-6 or 6-4"),
        ("Unit,Attack\na,1\nA,2\n", "row 3, column 1", "also the name in row 2"),
        ("Unit,Attack\na,1\n-,2\n", "row 3, column 1", "no name"),
        ("Unit,Attack\n1.20E+03,1\nb,2\n", "row 2, column 1", "before it became a number"),
        ("Unit,Attack,attack\na,1,2\n", "row 1, column 3", "two columns"),
        ("Unit,Attack\na,1\nb,2,3\n", "row 3, column 3", "no heading"),
        ("Sector,Cost\nmill,1\nAll,2\n", "row 3, column 1", "cannot be a name"),
        ("Unit,Attack\n", "row 1, column 1", "no table"),
    ],
)
def test_what_cannot_be_imported_is_named_by_its_place(content, place, reason):
    message = refused("table.csv", content)
    assert f"table.csv, {place}" in message and reason in message


def test_a_formula_without_a_result_is_not_read_as_blank():
    workbook("forces.xlsx", [["Unit", "Attack"], ["a", 1], ["b", "=B2*2"]])
    assert "row 3, column 2 (cell B3): This formula" in refused("forces.xlsx")


def test_rows_alone_fit_a_ruleset_that_declares_the_kind():
    write({"forces.csv": "Unit,At\nrifles,0102\n"})
    rows = scn("import", "forces.csv", "--rows-only").out
    write({"out.scn": "map m:\n  hexes 2 by 2\nkind unit (units):\n  at: sector\n" + rows})
    assert described()["kinds"]["unit"] == {"rifles": {"at": "0102"}}


AWKWARD = [
    "none", "all", "if", "1d6", "x3", "a x3", "~1", "-", "3", "007", "1-2",
    "2..4", "a to b", "`", '"', "|", "#", "{x}", "\\", "yes", "3 inches", "int",
    "a, b", "(", "戦車", "İ", "ß", "२", "½", "_", "source", "key",
]  # fmt: skip
CELLS = st.sampled_from(AWKWARD) | st.text(max_size=4)


@settings(
    max_examples=3000 if SOAK else 60,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(["crt", "sectors", "unit"]), st.lists(CELLS, min_size=6, max_size=6))
def test_any_text_is_imported_clean_or_refused_with_its_place(form, cells):
    a, b, c, d, e, f = cells
    rows = [["Name", f"A {a}", "Trait"], [b, c, d], ["z", e, f]]
    content = io.StringIO()
    csv.writer(content).writerows(
        [["Roll", "1:1", "2:1"], ["1-3", a, b], ["4-6", c, d]] if form == "crt" else rows
    )
    write({"table.csv": content.getvalue()})
    ran = scn("import", "table.csv", "--as", form, code=None)
    if ran.code:
        assert ", row " in ran.err or "is not text" in ran.err
    else:
        write({"out.scn": ran.out})
        assert diagnostics("out.scn") == []
