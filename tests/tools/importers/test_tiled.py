"""Two tiles are neighbours in Tiled when their outlines, where it draws them, share a side."""

import base64
import json
import struct
import zlib
from itertools import product

import pytest
from shapely import Polygon

from scn_compiler.program.types import shown
from scnlang.compiling import check_file
from support.cli import scn
from support.importing import described, imported, refused
from support.projects import write

SIZE = 32
STAGGERS = list(product("xy", ("odd", "even")))
LAYOUTS = [
    ("orthogonal", None, None),
    ("isometric", None, None),
    *((orientation, *stagger) for orientation in ("hexagonal", "staggered") for stagger in STAGGERS),
]


def outline(x, y, orientation, axis, index):
    if orientation == "orthogonal":
        return Polygon([((x + dx) * SIZE, (y + dy) * SIZE) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))])
    half, side = SIZE // 2, SIZE // 2 if orientation == "hexagonal" else 0
    slope = (SIZE - side) // 2
    corners = [(0, half), (slope, 0), (slope + side, 0), (SIZE, half), (slope + side, SIZE), (slope, SIZE)]
    if orientation == "isometric":
        return Polygon([((x - y) * half + a, (x + y) * half + b) for a, b in corners])
    along, across = (x, y) if axis == "x" else (y, x)
    shift = half * (along % 2 == (index == "odd"))
    points = [(along * (slope + side) + a, across * SIZE + shift + b) for a, b in corners]
    return Polygon(points if axis == "x" else [point[::-1] for point in points])


def tileset(terrains):
    tiles = [
        {"id": n, "properties": [{"name": "terrain", "type": "string", "value": name}]}
        for n, name in enumerate(terrains)
    ]
    return {"name": "ground", "tilecount": len(tiles), "image": "ground.png", "tiles": tiles}


def tmj(numbers, terrains, layout=LAYOUTS[0], origin=None, **changes):
    """With an `origin`, the map is infinite."""
    size = {"width": len(numbers[0]), "height": len(numbers)}
    data = {"data": [number for row in numbers for number in row]} | size
    layer = {"chunks": [data | dict(zip("xy", origin, strict=True))]} | size if origin else data
    orientation, axis, index = layout
    return json.dumps(
        {"orientation": orientation, "tilewidth": SIZE, "tileheight": SIZE, "infinite": bool(origin), **size}
        | ({"staggeraxis": axis, "staggerindex": index} if axis else {})
        | {
            "tilesets": [{"firstgid": 1} | tileset(terrains)],
            "layers": [{"type": "tilelayer", "name": "Ground"} | layer],
        }
        | changes
    )


def tmx(data, layout=LAYOUTS[2], encoding='encoding="csv"', tiles=None):
    orientation, axis, index = layout
    stagger = f'staggeraxis="{axis}" staggerindex="{index}" hexsidelength="16"' if axis else ""
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="{orientation}" width="2" height="2" tilewidth="32" tileheight="32" {stagger}>
  {tiles or f'<tileset firstgid="1" {TILESET}'}
  <layer id="1" name="Ground" width="2" height="2"><data {encoding}>{data}</data></layer>
</map>"""


TILESET = """name="ground" tilewidth="32" tileheight="32" tilecount="3" columns="3">
  <image source="ground.png" width="96" height="32"/>
  <tile id="0"><properties><property name="terrain" value="clear"/></properties></tile>
  <tile id="1"><properties>
    <property name="Terrain" value="forêt dense"/><property name="cost" type="int" value="2"/>
  </properties></tile>
  <tile id="2" type="town"><properties><property name="goal" type="bool" value="true"/></properties></tile>
</tileset>"""


def sectors():
    """The fields of each sector, as the compiler reads them from the drawings."""
    kind = check_file("out.scn").program.sector
    return {
        sector.name: {
            name: shown(field.type, field.initial[sector.number]) for name, field in kind.fields.items()
        }
        for sector in kind.instances
    }


@pytest.mark.parametrize("origin", [None, (-3, -1)])
@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_neighbours_are_those_in_tiled(layout, origin):
    left, top = origin or (0, 0)
    shapes = {f"t{4 * y + x}": outline(left + x, top + y, *layout) for y in range(5) for x in range(4)}
    numbers = [[4 * y + x + 1 for x in range(4)] for y in range(5)]
    content = tmj([[n * (n != 10) for n in row] for row in numbers], list(shapes), layout, origin)
    del shapes["t9"]
    for options, least in (((), 0), (("--no-diagonals",), 1)):
        imported("field.tmj", content, *options)
        terrain = {label: values["terrain"] for label, values in sectors().items()}
        found = {
            terrain[label]: {terrain[n] for n in sector["links"]}
            for label, sector in described()["sectors"].items()
        }
        assert found == {
            name: {
                n
                for n, other in shapes.items()
                if n != name and shape.intersects(other) and shape.intersection(other).length >= least
            }
            for name, shape in shapes.items()
        }


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_a_tmx_file_gives_the_same_neighbours_as_a_tmj_file(layout):
    imported("field.tmj", tmj([[1, 1], [1, 1]], ["clear"], layout))
    expected = described()["sectors"]
    imported("field.tmx", tmx("1,1,1,1", layout))
    assert described()["sectors"] == expected


def test_the_drawing_alone_fits_a_ruleset_with_its_own_terrain():
    write({"field.tmj": tmj([[1, 2]], ["clear", "sea"], LAYOUTS[2])})
    drawing = scn("import", "field.tmj", "--rows-only").out
    write({"out.scn": f"use hex_wargame\n{drawing}"})
    assert [sector["terrain"] for sector in sectors().values()] == ["clear", "sea"]


def packed(compress=bytes):
    return base64.b64encode(compress(struct.pack("<4I", 1, 2, 3, 0x80000001))).decode()


@pytest.mark.parametrize(
    "content",
    [
        tmx("1,2,\n3,1"),
        tmx("1,2,\r\n3,1").encode("utf-8-sig"),
        tmx(packed(), encoding='encoding="base64"'),
        tmx(packed(zlib.compress), encoding='encoding="base64" compression="zlib"'),
        tmx('<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="1"/>', encoding=""),
        tmx("1,2,3,1", tiles='<tileset firstgid="1" source="tiles/ground.tsx"/>'),
    ],
    ids=["csv", "windows", "flipped", "zlib", "xml", "tileset apart"],
)
def test_fields_come_from_tile_properties(content):
    write({"tiles/ground.tsx": f"<tileset {TILESET}"})
    assert imported("field.tmx", content)[1] == ""
    assert {label: (s["terrain"], s["cost"], s["goal"]) for label, s in sectors().items()} == {
        "0101": ("clear", "0", "no"),
        "0201": ("forêt dense", "2", "no"),
        "0102": ("town", "0", "yes"),
        "0202": ("clear", "0", "no"),
    }


def test_a_higher_layer_wins_and_what_is_left_out_is_named():
    def layer(name, data, visible=True):
        return {"type": "tilelayer", "name": name, "data": data, "width": 2, "height": 1, "visible": visible}

    layers = [
        layer("Ground", [1, 1]),
        {"type": "group", "name": "Above", "layers": [layer("Woods", [0, 2]), layer("Draft", [2, 2], False)]},
        {"type": "objectgroup", "name": "Units", "objects": [{"id": 1}]},
    ]
    _, warnings = imported("field.json", tmj([[1, 1]], ["clear", "fore\u0302t"], layers=layers))
    assert [s["terrain"] for s in sectors().values()] == ["clear", "forêt"]
    assert "`Draft` was left out" in warnings and "`Units` was left out" in warnings


def test_a_map_of_more_than_99_columns_and_many_terrains():
    imported("field.tmj", tmj([range(1, 102)], [f"t{n}" for n in range(101)], LAYOUTS[2]))
    assert sectors()["101001"]["terrain"] == "t100"


@pytest.mark.parametrize(
    "content, reason",
    [
        (tmx("1,2,9,1"), "row 2, column 1: This tile of `Ground` is in no tileset"),
        (tmx("1,2,3"), "row 2, column 2: The layer `Ground` has 3 tiles"),
        (tmx("0,0,0,0"), "no tiles"),
        (tmx("1,2,3,1")[:-20], "The file is damaged here"),
        (tmx("1,2,3,1", tiles='<tileset firstgid="1" source="lost.tsx"/>'), "lost.tsx, which is missing"),
        (f"<tileset {TILESET}", "not a Tiled map"),
    ],
    ids=range(6),
)
def test_a_faulty_map_is_refused(content, reason):
    assert reason in refused("field.tmx", content)


def test_a_map_cannot_be_a_crt():
    write({"field.tmx": tmx("1,2,3,1")})
    assert "Tiled map" in scn("import", "field.tmx", "--as", "crt", code=2).err
