"""Opens a Tiled map with pytiled-parser, which insists on more than Tiled itself does.

It is given a copy that holds only tile layers and tilesets, with Tiled's defaults filled in.
"""

from __future__ import annotations

import json
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from scn_compiler import limits
from scn_runtime.text import harmless

from ..extras import need
from ..plain_text import decode
from .sheet import CannotImport
from .tiled_lines import Line, line_of
from .tiled_tiles import Classes, Properties, as_json, project_classes, tiles_of

if TYPE_CHECKING:
    from pytiled_parser import TiledMap

_MAP_DEFAULTS: dict[str, Any] = {
    "infinite": 0,
    "nextlayerid": 1,
    "nextobjectid": 1,
    "renderorder": "right-down",
    "tiledversion": "1.0",
    "version": "1.0",
    "tilewidth": 1,
    "tileheight": 1,
}
_TILESET_DEFAULTS: dict[str, Any] = {
    "name": "",
    **dict.fromkeys(("tilecount", "columns", "tilewidth", "tileheight", "spacing", "margin"), 0),
}
_LAYER_DEFAULTS = {"name": "", "opacity": 1, "visible": True}
_PICTURES = (
    "image",
    "imagelayer",
    "objectgroup",
    "animation",
    "wangsets",
    "terraintypes",
    "terrains",
    "properties",
)


class Opened(NamedTuple):
    tiled: TiledMap
    tiles: dict[int, Properties]  # by the number that layers use
    lines: list[Line]
    doubts: list[str]


def open_map(path: Path) -> Opened:
    parser = need("pytiled_parser", "import", "Reading a Tiled map")
    with tempfile.TemporaryDirectory() as folder:
        try:
            copier = _Copier(Path(folder), project_classes(path))
            return Opened(parser.parse_map(copier.copy(path)), copier.tiles, copier.lines, copier.doubts)
        except CannotImport:
            raise
        except KeyError as error:
            problem = f"it has no {error}"
        except TypeError:
            problem = "a value is of the wrong sort, such as a number in quotes. Save it again in Tiled"
        except Exception as error:  # the parser lets through whatever json, base64 and zlib raise
            problem = str(error.__context__ or error).rstrip(".")
            if "zstd" in problem:
                problem = "it uses Zstandard. In Tiled's map properties, set Tile Layer Format to CSV"
    raise CannotImport(harmless(f"{path} cannot be read as a Tiled map: {problem}."))


class _Copier:
    def __init__(self, folder: Path, classes: Classes) -> None:
        self.folder, self.classes = folder, classes
        self.tiles: dict[int, Properties] = {}
        self.lines: list[Line] = []
        self.doubts: list[str] = []
        self.copies = 0

    def copy(self, path: Path, first: int | None = None) -> Path:
        """Of a map, or of a tileset with the number of its `first` tile."""
        text = decode(path.read_bytes()).strip()
        if not text:
            raise CannotImport(f"{path} is empty.")
        try:
            if text.startswith("<"):
                text = self._xml(path, xml.fromstring(text), first)
            else:
                text = self._json(path, json.loads(text, parse_float=_number), first)
        except (xml.ParseError, json.JSONDecodeError) as error:
            row, column = (
                error.position if isinstance(error, xml.ParseError) else (error.lineno, error.colno - 1)
            )
            raise CannotImport(f"{path}, row {row}, column {column + 1}: The file is damaged here.") from None
        self.copies += 1
        copy = self.folder / f"{self.copies}.{'tsx' if text.startswith('<') else 'json'}"
        copy.write_text(text, encoding="utf-8")
        return copy

    def _tileset(self, map_path: Path, source: str, first: int) -> str:
        path = map_path.parent / source.replace("\\", "/")
        if not path.is_file():
            help = "Put it there, or use Embed Tileset in Tiled."
            raise CannotImport(harmless(f"{map_path} needs the tileset {path}, which is missing. {help}"))
        return str(self.copy(path, first))

    def _note_tiles(self, tileset: dict[str, Any], first: int) -> None:
        self.tiles |= {first + number: own for number, own in tiles_of(tileset, self.classes).items()}

    def _note_objects(self, layer: dict[str, Any], offset: complex) -> None:
        name, shapes = layer.get("name", ""), layer["objects"]
        lines = [
            line
            for shape in shapes
            if str(shape.get("visible", 1)) not in ("0", "False") and (line := line_of(shape, name, offset))
        ]
        self.lines += lines
        if len(lines) < len(shapes):
            what = "Whatever is not a line on the" if lines else "The"
            self.doubts.append(f"{what} object layer `{name}` was left out.")

    def _note_layers(self, layers: list[dict[str, Any]], offset: complex) -> None:
        for layer in layers:
            moved = offset + complex(float(layer.get("offsetx", 0)), float(layer.get("offsety", 0)))
            if str(layer.get("visible", 1)) not in ("0", "False"):
                self._note_layers(layer.get("layers", []), moved)
                if layer.get("objects"):
                    self._note_objects(layer, moved)
            elif layer.get("objects"):
                self.doubts.append(f"The hidden layer `{layer.get('name', '')}` was left out.")

    def _xml(self, path: Path, root: xml.Element, first: int | None) -> str:
        if first is None:
            _require_map(path, root.tag == "map", root.attrib)
            root.attrib = {name: str(value) for name, value in _MAP_DEFAULTS.items()} | root.attrib
            self._note_layers(_object_layers(root), 0)
        for tileset in root.iter("tileset"):
            own_first = first or int(tileset.attrib["firstgid"])
            self._note_tiles(as_json(tileset), own_first)
            tileset[:] = []
            if first is None and (source := tileset.get("source")):
                tileset.set("source", self._tileset(path, source, own_first))
            tileset.attrib = {name: str(value) for name, value in _TILESET_DEFAULTS.items()} | tileset.attrib
        for parent in list(root.iter()):
            parent[:] = [child for child in parent if child.tag not in _PICTURES]
            if parent.tag in ("data", "chunk") and (tiles := parent.findall("tile")):
                parent.text = ",".join(tile.get("gid", "0") for tile in tiles)
        return xml.tostring(root, encoding="unicode")

    def _json(self, path: Path, root: Any, first: int | None) -> str:
        if first is not None:
            return json.dumps(self._json_tileset(root, first))
        _require_map(path, isinstance(root, dict) and "layers" in root, root)
        self._note_layers(root["layers"], 0)
        tilesets = [
            item | {"source": self._tileset(path, item["source"], item["firstgid"])}
            if "source" in item
            else self._json_tileset(item, item["firstgid"])
            for item in root.get("tilesets", [])
        ]
        return json.dumps(
            _MAP_DEFAULTS | _without_pictures(root) | {"tilesets": tilesets, "layers": _json_layers(root)}
        )

    def _json_tileset(self, tileset: Any, first: int) -> Any:
        self._note_tiles(tileset, first)
        return _TILESET_DEFAULTS | _without_pictures(tileset) | {"tiles": []}


def _object_layers(parent: xml.Element) -> list[dict[str, Any]]:
    """As a JSON map has them."""

    def shape(element: xml.Element) -> dict[str, Any]:
        lines = (one for one in element if one.tag in ("polyline", "polygon"))
        points = {
            one.tag: [
                dict(zip("xy", point.split(","), strict=True)) for point in one.attrib["points"].split()
            ]
            for one in lines
        }
        return {**element.attrib, **points}

    return [
        {
            **layer.attrib,
            "layers": _object_layers(layer),
            "objects": [shape(one) for one in layer.iterfind("object")],
        }
        for layer in parent
        if layer.tag in ("group", "objectgroup")
    ]


def _json_layers(parent: Any) -> list[Any]:
    return [
        _LAYER_DEFAULTS | {"compression": ""} | _without_pictures(layer) | {"layers": _json_layers(layer)}
        for layer in parent.get("layers", [])
        if layer["type"] in ("tilelayer", "group")
    ]


def _without_pictures(holder: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in holder.items() if name not in _PICTURES}


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def _require_map(path: Path, is_map: bool, fields: Any) -> None:
    if not is_map:
        raise CannotImport(
            f"{path} is not a Tiled map or a TripleA game. Give the .tmx or .tmj file, not a tileset."
        )
    if not int(fields.get("infinite", 0)) and int(fields["width"]) * int(fields["height"]) > limits.INSTANCES:
        raise CannotImport(
            f"{path} has more than {limits.INSTANCES:,} tiles, which is the most a map may have."
        )
