import inspect
import random
import re

import pytest

from scn_compiler.maps.builtins import BUILTINS
from scn_runtime.maps import Board
from scn_runtime.maps.searches import Search
from support.maps import World

VALLEY = """
map valley:
  hexes, pointy, odd rows right
  terrain:
    key f = forest, F = farm
    key ~ = ~sea, x = off map
    01 |  . f x
    02 | F ~ f |
"""


@pytest.mark.parametrize(
    ("clauses", "labels"),
    [
        ("hexes 2 by 2", "0101 0201 0102 0202"),
        ("hexes 2 by 2, labels from 1000, rows first", "1000 1001 1100 1101"),
        ("Hexes 2 x 2, columns grow west", "0201 0101 0202 0102"),
        ("squares 2 by 2", "A1 B1 A2 B2"),
        ("squares 2 by 2, rows grow north", "A2 B2 A1 B1"),
        ("squares 2 by 2, letter rows", "A1 A2 B1 B2"),
        ("squares 3 by 1, labels from Z09", "Z09 AA09 BB09"),
        ("squares 3 by 1, labels from Z9, spreadsheet letters", "Z9 AA9 AB9"),
        ("hexes 3 by 3, labels from A2, diagonals grow west", "A2 A1 B2 B1 C3 C2 C1"),
        ("hexes 2 by 3, diagonals grow east, diagonals run southwest", "A1 A2 B2 B3 C2 C3"),
        ("table 1 by 1 feet, lattice 12 inches", "x0y0 x12y0 x0y12 x12y12"),
    ],
)
def test_labels(clauses, labels):
    world = World(f"map m:\n  {clauses}")
    assert (" ".join(world.labels), world.errors) == (labels, [])


@pytest.mark.parametrize("stagger", ["even", "odd"])
def test_letter_rows_and_diagonals(stagger):
    world = World(f"map m:\n  hexes 36 by 46, {stagger} rows right\n  labels from A34, diagonals grow west")
    board = world.board
    assert world.named(board.neighbors(world["U34"])) == "T34 T33 U35 U33 V35 V34"
    assert (board.row_of(world["OO46"]), board.column_of(world["OO46"])) == (41, 46)
    for a, b in zip(*(random.Random(n).sample(range(len(world.labels)), 50) for n in (1, 2)), strict=True):
        rows, numbers = board.row_of(a) - board.row_of(b), board.column_of(a) - board.column_of(b)
        assert board.distance((a,), (b,)) == max(abs(rows), abs(numbers), abs(rows - numbers))


def test_a_drawing_gives_the_size_the_values_and_the_gaps():
    world = World(VALLEY)
    assert (world.labels, world.errors) == (["0101", "0201", "0102", "0202", "0302"], [])
    painted = [
        (paint.field.text, paint.value.span.text, world.named(paint.sectors)) for paint in world.atlas.paint
    ]
    assert painted == [
        ("terrain", "forest", "0201 0302"),
        ("terrain", "farm", "0102"),
        ("terrain", "~sea", "0202"),
    ]


def test_corners_are_where_four_squares_meet():
    assert World("map m:\n  squares 3 by 2").atlas.corners == [
        ("A1_B2", (0, 1, 3, 4)),
        ("B1_C2", (1, 2, 4, 5)),
    ]


def test_a_broken_map_leaves_the_others_whole():
    world = World("map a:\n  squares 2 by 1\nmap b:\n  squares\nmap c:\n  squares 1 by 1")
    assert world.atlas.ranges == [range(0, 2), range(2, 2), range(2, 3)]
    assert World("").atlas.specs == ()


def test_a_one_way_join_of_parts_of_edges():
    world = World("""
    map 3A:
      table 12 by 6 inches, lattice 3 inches
      join north 6..12 inches to 3B south 0..6 inches, one way
    map 3B:
      table 12 by 6 inches, lattice 3 inches
    """)
    crossings = [(a, b) for a in range(30) for b in world.atlas.neighbors(a) if (a < 15) != (b < 15)]
    assert crossings == [(world[f"3A.x{x + 6}y0"], world[f"3B.x{x}y6"]) for x in (0, 3, 6)]


TABLE = "table 12 by 6 inches, lattice 3 inches"
DRAWN = "squares 2 by 2\n  t:\n    key f = forest"


@pytest.mark.parametrize(
    ("lines", "code", "place"),
    [
        ("flat", "bad-map", "map m:"),
        ("hexs 3 by 3", "bad-map", "hexs 3 by 3"),
        ("hexes", "bad-map", "hexes"),
        ("hexes 0 by 3", "bad-map", "hexes 0 by 3"),
        ("hexes 999999 by 999999", "over-limit", "hexes 999999 by 999999"),
        ("hexes 3 by 3, flat, pointy", "bad-map", "pointy"),
        ("hexes 3 by 3, flat, odd rows right", "bad-map", "odd rows right"),
        ("hexes 3 by 3, flat, diagonals grow west", "bad-map", "diagonals grow west"),
        ("squares 3 by 3, pointy", "bad-map", "pointy"),
        ("hexes 3 by 3, labels from 101", "bad-map", "labels from 101"),
        ("hexes 3 by 3, labels from AB1", "bad-map", "labels from AB1"),
        ("hexes 3 by 3, labels from 9801", "bad-map", "labels from 9801"),
        ("squares 3 by 3, labels from B1, columns grow west", "bad-map", "labels from B1"),
        ("table 48 by 36 inches", "bad-map", "table 48 by 36 inches"),
        ("table 48 by 36 inches, lattice 5 inches", "bad-map", "lattice 5 inches"),
        ("squares 2 by 2\n  | . .", "bad-map", "| . ."),
        (f"{DRAWN}\n    | . q\n    | q .", "bad-drawing", "q"),
        (f"{DRAWN}\n    | . . f\n    | . .", "bad-drawing", "f"),
        (f"{DRAWN}\n    | . .", "bad-drawing", "t"),
        (f"{DRAWN}\n    1 | . .\n    3 | . .", "bad-drawing", "3"),
        (f"{DRAWN}, f = farm", "bad-drawing", "f"),
        (f"{DRAWN}, wd = wood", "bad-drawing", "wd"),
        (f"{DRAWN}\n    . f", "bad-drawing", ". f"),
        (f"{TABLE}\n  join east to twon west", "unknown-name", "twon"),
        (f"{TABLE}\n  join east to town north", "bad-join", "join east to town north"),
        (f"{TABLE}\n  join east 0..4 inches to town west", "bad-join", "0..4"),
        (f"{TABLE}\n  join town", "bad-join", "join town"),
    ],
)
def test_a_mistake_is_one_error_at_its_place(lines, code, place):
    assert World(f"map m:\n  {lines}\nmap town:\n  {TABLE}").errors == [(code, place)]


def test_damaged_text_never_raises():
    text = f"{VALLEY}map a:\n  {TABLE}\n  join east 0..3 inches to b west 3..6 inches\nmap b:\n  {TABLE}\n"
    text += "map c:\n  hexes 3 by 4, labels from A3, diagonals grow west, rows grow south"
    pieces, chance = re.findall(r"\w+|\W", text), random.Random(0)
    failures = 0
    for _ in range(1500):
        damaged = list(pieces)
        for _ in range(chance.randint(1, 4)):
            damaged[chance.randrange(len(damaged))] = chance.choice([*pieces, "", "0", "²", "9" * 30, "İ"])
        world = World("".join(damaged))
        failures += bool(world.errors)
        assert sum(map(len, world.atlas.ranges)) == len(world.labels)
    assert failures > 1000


# `paths` never reaches the board: it is compiled to searches that do.
@pytest.mark.parametrize("function", [name for name in BUILTINS if name != "paths"])
def test_the_board_takes_every_argument_of_every_function(function):
    builtin = BUILTINS[function]
    signature = inspect.signature(getattr(Board, builtin.method))
    names = [name for name, *_ in (*builtin.named, *builtin.rules)]
    names += ["measured"] * any(type == "amount" for _, type in (*builtin.parameters, *builtin.named))
    bound = signature.bind(None, *builtin.parameters, **dict.fromkeys(names))
    assert set(bound.arguments.get("terms", ())) <= set(inspect.signature(Search).parameters)
