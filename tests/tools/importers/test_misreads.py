"""Files that could be taken for something else."""

import datetime
import json
import re

import pytest

from scnlang.importers.number_formats import formatted
from support.importing import imported, refused, workbook
from support.projects import write

CRT = [["roll", "1:1", "2:1"], ["1-3", "AE", "NE"], ["4-5", "NE", "NE"], ["6+", "NE", "DE"]]


def rows(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in re.findall(r"(?m)^ +\| .*", text)]


@pytest.mark.parametrize(
    "content",
    [
        "Die  1-1  2-1\n1-3  AE   NE\n4-5  NE   NE\n6+   NE   DE\n",
        "Combat results, land\nDie roll 1-1 2-1\n1-3 AE NE\n4-5 NE NE\n6 or more NE DE\nAE = attacker "
        "eliminated\n",
        "Die\t1-1\t2-1\tDie\n1-3\tAE\tNE\t1-3\n4-5\tNE\tNE\t4-5\n6+\tNE\tDE\t6+\n",
        "Die,1-1,2-1\n１-３,<b>AE</b>&nbsp;,**NE**\n4-5,NE,ＮＥ\n6+,NE,DE\n",
        'Die,1-1,2-1\n1-3,AE,NE\n4-5,NE,"\n6+,",DE\n',
    ],
)
def test_a_table_as_it_is_pasted_or_typed(content):
    text, warnings = imported("combat.txt", content)
    assert rows(text) == CRT and not warnings


def test_factors_are_not_rolls():
    text, warnings = imported("a.csv", "Unit,Factors,Turn\nrifles,4-4-4,1\ntanks,6-4-10,1\nrecon,2-1-12,2\n")
    assert rows(text)[2] == ["tanks", '"6-4-10"', "1"] and not warnings


def test_ditto_marks_are_not_quotes_and_quotes_are_not_ditto_marks():
    text, _ = imported("a.csv", 'Unit,Side,Attack\nrifles,red,4\ntanks,",5\nguns,",2\nfoot,blue,3\n')
    assert [row[1] for row in rows(text)] == ["side", "red", "red", "red", "blue"]
    text, _ = imported("a.csv", 'Unit,Note,Attack\nrifles,"a,",4\ntanks,",b",5\n')
    assert [row[1] for row in rows(text)] == ["note", '"a,"', '",b"']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.csv",
            "Die roll,1:2,1:1\n,AE,AE\n2,AE,AR\n3,AR,DR\n",
            "(cell A2): This row has results but no roll",
        ),
        ("a.txt", "Die  1-1  2-1\n1  AE  NE\n2  NE\n3  NE  DE\n", "row 3: The cells are parted by spaces"),
        ("a.map", "Gg, Gg\nGg, Hh\n", "This format is not read"),
        ("a.xls", "<html><table><tr><td>1</td></tr></table>", "a web page"),
    ],
)
def test_what_cannot_be_read_is_named(name, content, cause):
    assert cause in refused(name, content)


def test_an_order_of_results_that_the_table_does_not_settle_is_flagged():
    text, warnings = imported("a.csv", "Die,1-1,2-1\n1-3,EX,DR\n4-6,DR,EX\n")
    assert "is a guess" in warnings and "# a guess" in text


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("about 1", "(cell A2): `about 1` is not a roll"),
        ("#DIV/0!", "(cell A2): `#DIV/0!` is a spreadsheet's error"),
        ("\x1b[32m1", "row 2: This line holds a terminal's colour codes"),
    ],
)
def test_a_crt_whose_first_roll_is_spoilt_is_not_taken_for_a_list(first, said):
    assert said in refused("a.csv", f"Die,1-1,2-1\n{first},EX,DR\n2-6,DR,EX\n")


def test_a_set_up_listed_by_hex_is_a_list_of_units():
    text, _ = imported("a.csv", "Hex,Unit,Attack\n0804,Guards,6\n0102,Militia,1\n")
    assert rows(text) == [["unit", "hex", "attack"], ["Guards", "0804", "6"], ["Militia", "0102", "1"]]


def test_a_guessed_encoding_is_named():
    text, warnings = imported("a.csv", "Unit;Side\nГвардия;красные\nОполчение;синие\n".encode("cp1251"))
    assert "sides красные, синие" in text and "Windows-1251" in warnings


@pytest.mark.parametrize(
    ("number_format", "value", "shown"),
    [
        ('0":1"', 2, "2:1"),
        ("0%", 0.25, "25%"),
        ("# ?/?", 1 / 3, "1/3"),
        ("# ?/?", 1.5, "1 1/2"),
        ("# ?/?", 2, "2"),
        ("?/4", 0.5, "2/4"),
        ("+0;-0", 1, "+1"),
        ("+0;-0", -1, "-1"),
        ('0;(0);"-"', 0, "-"),
        ("0000", 804, "0804"),
        ("0.00", 2.345, "2.35"),
        ("#,##0_);[Red](#,##0)", 1200, "1200"),
        ('[<1]"none";0"+"', 6, "6+"),
        ("General", -0.1 - 0.2, "-0.3"),
    ],
)
def test_a_number_is_shown_as_excel_shows_it(number_format, value, shown):
    assert formatted(value, number_format)[0] == shown


def test_a_workbook_is_read_as_it_looks():
    cells = [
        ["Unit", "Move", "Old", "Arrives"],
        ["rifles", 0.5, 1, datetime.date(1900, 6, 20)],
        ["cut", 9, 1],
    ]
    book = workbook("a.xlsx", [*cells, ["guns", 2.4, 1]], {"B2": "# ?/?", "B4": "0"})
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
    book.save("a.xlsx")
    text, warnings = imported("a.xlsx")
    assert (
        rows(text)[1:] == [["rifles", "1/2", '"1900-06-20"'], ["guns", "2", ""]] and "move: fraction" in text
    )
    assert all(
        words in warnings for words in ("rows were left out: 3", "columns were left out: C", "2, not 2.4")
    )


def tmx(tiles, overlay="0,0"):
    return f"""<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilecount="3">{tiles}</tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
<layer name="woods" width="2" height="1"><data encoding="csv">{overlay}</data></layer></map>"""


def tile(number, inside="", kind="clear"):
    return f'<tile id="{number}" type="{kind}"><properties>{inside}</properties></tile>'


COST = '<property name="cost" value="3"/>'
WANG = """<wangsets><wangset><wangcolor name="clear"/><wangcolor name="forest"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/>
<wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/></wangset></wangsets>"""


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (tmx(tile(0) + tile(1, COST)), "key 1 = 1, 3 = 3"),
        (
            tmx(
                tile(0)
                + tile(1, f'<property name="e" type="class"><properties>{COST}</properties></property>')
            ),
            "3 = 3",
        ),
        (tmx(tile(0) + tile(1, COST.replace("3", "0.5"))), "cost: fraction"),
        (tmx(tile(0, '<property name="tint" type="color" value=""/>') + tile(1)), "c c"),
        (tmx(WANG), "key c = clear, f = forest"),
        (
            tmx(tile(0, '<property name="terrain" value="sea"/>') + tile(1) + tile(2, kind="forest"), "3,0"),
            "f c",
        ),
        (tmx(tile(0) + tile(1), "3,0"), "Tiles of `woods` with no class or property were left out"),
    ],
)
def test_nothing_that_tiled_says_of_a_tile_is_lost(content, expected):
    members = [{"name": "cost", "type": "int", "value": 1}]
    write(
        {
            "a.tiled-project": json.dumps(
                {"propertyTypes": [{"name": "clear", "type": "class", "members": members}]}
            )
        }
    )
    assert expected in imported("a.tmx", content)[0]
