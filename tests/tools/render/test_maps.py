import itertools
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from scnlang import load
from scnlang.render import map_svg, side_colours
from support.cli import scn
from support.playing import AMBUSH, MARKED_UP, MARKUP, bundled_game, hex_field, session_of, written

SVG = "{http://www.w3.org/2000/svg}"


def groups(svg, attribute):
    return {g.get(attribute): g for g in ElementTree.fromstring(svg).iter(f"{SVG}g") if g.get(attribute)}


def numbers(words):
    return [float(number) for number in re.findall(r"-?[\d.]+", words)]


def corners(group):
    found = numbers(group.find(f"{SVG}path").get("d"))
    return list(zip(found[::2], found[1::2], strict=True))


def top_left(group):
    return tuple(numbers(group.find(f"{SVG}path").get("d"))[:2])


@pytest.mark.parametrize(
    "shape", ["flat", "flat, odd columns low", "pointy", "pointy, odd rows right", "flat, rows grow north"]
)
def test_hexes_share_a_side_exactly_when_the_rules_call_them_neighbours(shape):
    game = load(written(hex_field(5, 4, shape)))
    drawn = {name: corners(group) for name, group in groups(map_svg(game), "data-sector").items()}
    names = game.rules.kinds["sector"].names
    for a, b in itertools.combinations(range(len(names)), 2):
        shared = sum(math.dist(p, q) < 0.3 for p in drawn[names[a]] for q in drawn[names[b]])
        assert shared == (2 if b in game.rules.board.neighbors(a) else 0)
    assert (drawn["001002"][0][1] > drawn["001001"][0][1]) == ("north" not in shape)
    assert drawn["002001"][0][0] > drawn["001001"][0][0]


def test_a_river_runs_along_the_side_and_a_counter_stands_in_its_hex():
    svg = map_svg(load(written(hex_field(5, 4) + "extend sector:\n  river: borders\nriver: 002002/002003\n")))
    above, below = (corners(groups(svg, "data-sector")[name]) for name in ("002002", "002003"))
    river = numbers(re.search(r'd="([^"]*)" fill="none" stroke="#2a72b5"', svg)[1])
    assert {tuple(river[:2]), tuple(river[2:])} == set(above) & set(below)
    centre = [sum(axis) / 6 for axis in zip(*above, strict=True)]
    assert numbers(groups(svg, "data-instance")["rifles"].get("transform"))[:2] == pytest.approx(
        centre, abs=2
    )


def test_sectors_lie_in_rows_from_the_start_up():
    cards = groups(map_svg(bundled_game("mill_bridge")), "data-sector")
    by_height = sorted(cards, key=lambda name: -top_left(cards[name])[1])
    rows = [set(row) for _, row in itertools.groupby(by_height, lambda name: top_left(cards[name])[1])]
    assert rows == [{"camp"}, {"lane", "copse"}, {"bridge", "ford"}, {"mill"}, {"village"}]


PLACED = """
show sector:
  x: if it == camp then 20 else if it == road then 180 else 100
  y: if it == ravine then 20 else 80
"""


def test_an_author_gives_positions_and_colours():
    cards = groups(map_svg(load(written(AMBUSH + PLACED + '  colour: "#123456"\n'))), "data-sector")
    camp, ravine, road = (top_left(cards[name]) for name in ("camp", "ravine", "road"))
    assert camp[0] < ravine[0] < road[0] and ravine[1] < camp[1] == road[1]
    assert cards["camp"].find(f"{SVG}path").get("fill") == "#123456"


def test_a_picture_of_the_board_is_drawn_over():
    Image.new("RGB", (200, 100), "#00ff00").save("board.png")
    scn("render", written(AMBUSH + PLACED + '  picture: "board.png"\n'), "-o", "map.png")
    with Image.open("map.png") as made:
        assert max(made.convert("RGB").getcolors(10**6))[1] == (0, 255, 0)
    assert "picture of the board" in scn("render", "game.scn", "-o", "board.png", code=2).err


@pytest.mark.parametrize("name", ["../outside.png", "missing.png", "game.scn"])
def test_only_a_picture_beside_the_scenario_is_read(name):
    Image.new("RGB", (200, 100)).save("outside.png")
    Path("project").mkdir()
    ran = scn("render", written(AMBUSH + PLACED + f'  picture: "{name}"\n', "project/game.scn"), code=1)
    assert name in ran.err


def test_a_position_shows_a_secret_only_to_its_side():
    session = session_of(load(written(AMBUSH)), "hide(ravine, 7319)", "walk(scout, road)")

    def counters(*arguments):
        scn("render", "--load", session.path, "-o", "map.svg", *arguments)
        return {n: g.get("data-at") for n, g in groups(Path("map.svg").read_text(), "data-instance").items()}

    assert counters() == counters("--as", "blue") == {"scout": "road"}
    assert counters("--as", "red") == {"scout": "road", "mine": "ravine"}


def test_markup_shows_as_typed():
    scn("render", written(MARKED_UP), "-o", "map.svg")
    root = ElementTree.parse("map.svg").getroot()
    assert root.get("aria-label") == MARKUP
    assert {MARKUP, "<b>&"} <= {text.text for text in root.iter(f"{SVG}text")}
    assert f"Rule {MARKUP}" in "".join(root.itertext())


@pytest.mark.parametrize("name", ["mill_bridge", "pig", "cobra"])
def test_two_sides_stay_apart_in_grey(name):
    first, second = (Image.new("RGB", (1, 1), fill) for fill, _ in side_colours(bundled_game(name)).values())
    assert abs(first.convert("L").getpixel((0, 0)) - second.convert("L").getpixel((0, 0))) > 60


@pytest.mark.parametrize(
    "arguments",
    [
        ["-o", "map.jpg"],
        ["-o", "no/folder.svg"],
        ["--counters"],
        ["--as", "red"],
        ["--region", "coast"],
        ["-o", "sheet.pdf", "--size", "nan"],
    ],
)
def test_wrong_usage_writes_nothing(arguments):
    scn("render", "mill_bridge", *arguments, code=2)
    assert not list(Path().iterdir())
