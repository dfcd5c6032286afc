import random

import pytest
from shapely import Point, Polygon

from support.maps import LAYOUTS, SEEDS, World, centre, random_world

HEXES = "map m:\n  hexes 5 by 4"
SQUARES = "map m:\n  squares 4 by 4"
TABLE = "table 12 by 9 inches, lattice 3 inches"
TABLES = f"map 1A:\n  {TABLE}\nmap 1B:\n  {TABLE}"


@pytest.mark.parametrize(
    ("text", "item", "labels"),
    [
        (HEXES, "0302..0201", "0201 0301 0202 0302"),
        (HEXES, "0101 to 0302 to 0304", "0101 0201 0302 0303 0304"),
        (HEXES, "within 1 of 0101", "0101 0201 0102"),
        (HEXES, "East Edge", "0501 0502 0503 0504"),
        (HEXES, "rows 2..3 in column 04 of m", "0402 0403"),
        (HEXES, "all except (columns 2..5, 0101)", "0102 0103 0104"),
        (SQUARES, "A1 to C3", "A1 B2 C3"),
        (SQUARES, "unbroken A1 to C2", "A1 B1 B2 C2"),
        (SQUARES, "column B except row 1", "B2 B3 B4"),
        (TABLES, "1B(4, 5)", "x3y6"),
        (TABLES, "1A(0, 0)..(3, 3)", "x0y0 x3y0 x0y3 x3y3"),
        (TABLES, "within 4 inches of 1A.x0y0", "x0y0 x3y0 x0y3"),
        (TABLES, "west edge of 1B", "x0y0 x0y3 x0y6 x0y9"),
        ("map m:\n  hexes 9 by 3, labels from A9, diagonals grow west", "B3..B5", "B5 B4 B3"),
    ],
)
def test_places(text, item, labels):
    world = World(text)
    assert (world.places(item), world.errors) == (labels, [])


def test_later_labels_are_on_the_map_that_was_named():
    world = World(TABLES, lane="1B.x0y0 to x6y0")
    assert world.names["lane"] == (20, 21, 22)


def test_a_region_may_be_named_like_a_keyword():
    world = World(SQUARES, north="row 1", south="row 2", inside="B1..B2")
    assert world.borders("north/south") == "A1/A2 B1/B2 C1/C2 D1/D2"
    assert world.places("inside except north") == "B2"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_lines_are_shortest_chains_and_shapes_agree_with_shapely(layout, seed):
    world, chance = random_world(layout, seed, holes=0)
    for _ in range(15):
        a, b, c = corners = chance.sample(world.labels, 3)
        steps = [[world[label] for label in pair.split("/")] for pair in world.borders(f"{a} to {b}").split()]
        assert len(steps) == world.board.distance((world[a],), (world[b],))
        assert all(to in world.board.neighbors(here) for here, to in steps)
        assert world.places(f"{a} to {b}") == world.places(f"{b} to {a}")
        triangle = Polygon([centre(layout, label) for label in corners])
        expected = {label for label in world.labels if triangle.contains(Point(centre(layout, label)))}
        expected |= set(world.places(f"{a} to {b} to {c} to {a}").split())
        assert set(world.places(f"inside {a} to {b} to {c}").split()) == expected


@pytest.mark.parametrize(
    ("text", "item", "pairs"),
    [
        (HEXES, "0101/0504", "0101/0504"),
        (HEXES, "0302 to 0101", "0302/0201 0201/0101"),
        (HEXES, "0202 north southwest", "0202/0201 0202/0103"),
        (HEXES, "0301..0302 east", "0301/0401 0302/0401 0302/0402"),
        (SQUARES, "A1 to B1 south", "A1/A2 B1/B2"),
        (SQUARES, "around A1..B1 except B1 south", "A1/A2 B1/C1"),
        (SQUARES, "column A/column B except B2/A2", "A1/B1 A3/B3 A4/B4"),
        (TABLES, "around 1A(0, 0)", "x0y0/x3y0 x0y0/x0y3 x0y0/x3y3"),
    ],
)
def test_borders(text, item, pairs):
    world = World(text)
    assert (world.borders(item), world.errors) == (pairs, [])


def test_listed_sectors_have_ranges_and_pairs():
    world = World("")
    world.labels += ["1", "2", "3"]
    world.names |= {"1": (0,), "2": (1,), "3": (2,)}
    assert world.places("1..3") == "1 2 3"
    assert world.borders("1/3") == "1/3"
    assert world.borders("1 to 3 to 2") == "1/3 3/2"


@pytest.mark.parametrize(
    ("text", "form", "item", "place"),
    [
        (HEXES, "places", "0101..0909", "0909"),
        (HEXES, "places", "0101-0103", "-"),
        (HEXES, "places", "0101 0102", "0102"),
        (HEXES, "places", "0101 to", "0101 to"),
        (HEXES, "places", "row 9", "9"),
        (HEXES, "places", "within 2 inches of 0101", "within 2 inches of"),
        (HEXES, "places", "north edge of q", "q"),
        (HEXES, "places", "(" * 500 + "0101", "(" * 500 + "0101"),
        (TABLES, "places", "north edge", "north edge"),
        (TABLES, "places", "1A(13, 0)", "1A(13, 0)"),
        (TABLES, "places", "1A.x0y0 to 1B.x3y3", "1B.x3y3"),
        (HEXES, "borders", "0101", "0101"),
        (HEXES, "borders", "0101/0101", "0101/0101"),
        (HEXES, "borders", "0101 north", "0101 north"),
        (HEXES, "borders", "column 1/column 3", "column 1/column 3"),
        (SQUARES, "borders", "around B2 except C3 south", "C3 south"),
        ("map m:\n  squares\n  t:\n    key x = off map\n    | . x .", "borders", "A1 to C1", "A1 to C1"),
    ],
)
def test_a_mistake_is_one_error_at_its_place(text, form, item, place):
    world = World(text)
    assert getattr(world, form)(item) is None
    assert [at for _, at in world.errors] == [place]


def test_any_jumble_of_words_gives_a_result_or_an_error():
    words = "0101 0302 1A 1B.x3y3 (3,3) ( ) , .. / to in except within 2 inches of all north edge row column"
    words = [*words.split(), "around", "inside", "unbroken", "m", "²"]
    chance, world = random.Random(0), World(f"{HEXES}\n{TABLES}")
    for _ in range(3000):
        item = " ".join(chance.choices(words, k=chance.randint(1, 6)))
        world.report = type(world.report)()
        assert (chance.choice([world.places, world.borders])(item) is None) == bool(world.errors), item
