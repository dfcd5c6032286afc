"""Opens a Tiled map with pytiled-parser, which insists on more than Tiled itself does.

It is given a copy that holds only tile layers and tilesets, with Tiled's defaults filled in.
"""

from __future__ import annotations

import json
import tempfile
import xml.etree.ElementTree as xml
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scn_compiler import limits
from scn_runtime.text import decode, harmless

from ..extras import need
from .sheet import CannotImport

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
_PICTURES = ("image", "imagelayer", "objectgroup", "animation", "wangsets")


def open_map(path: Path) -> tuple[TiledMap, list[str]]:
    """The map, and the names of its object layers, which are left out."""
    parser = need("pytiled_parser", "import", "Reading a Tiled map")
    with tempfile.TemporaryDirectory() as folder:
        copier = _Copier(Path(folder))
        try:
            return parser.parse_map(copier.copy(path, is_map=True)), copier.object_layers
        except CannotImport:
            raise
        except KeyError as error:
            problem = f"it has no {error}"
        except Exception as error:  # the parser lets through whatever json, base64 and zlib raise
            problem = str(error.__context__ or error).rstrip(".")
            if "zstd" in problem:
                problem = "it uses Zstandard. In Tiled's map properties, set Tile Layer Format to CSV"
    raise CannotImport(harmless(f"{path} cannot be read as a Tiled map: {problem}."))


class _Copier:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.object_layers: list[str] = []
        self.copies = 0

    def copy(self, path: Path, is_map: bool = False) -> Path:
        text = decode(path.read_bytes()).strip()
        try:
            if text.startswith("<"):
                text = self._xml(path, xml.fromstring(text), is_map)
            else:
                text = self._json(path, json.loads(text, parse_float=_number), is_map)
        except (xml.ParseError, json.JSONDecodeError) as error:
            row, column = (
                error.position if isinstance(error, xml.ParseError) else (error.lineno, error.colno - 1)
            )
            raise CannotImport(f"{path}, row {row}, column {column + 1}: The file is damaged here.") from None
        self.copies += 1
        copy = self.folder / f"{self.copies}.{'tsx' if text.startswith('<') else 'json'}"
        copy.write_text(text, encoding="utf-8")
        return copy

    def _tileset(self, map_path: Path, source: str) -> str:
        path = map_path.parent / source.replace("\\", "/")
        if not path.is_file():
            help = "Put it there, or use Embed Tileset in Tiled."
            raise CannotImport(harmless(f"{map_path} needs the tileset {path}, which is missing. {help}"))
        return str(self.copy(path))

    def _xml(self, path: Path, root: xml.Element, is_map: bool) -> str:
        if is_map:
            _require_map(path, root.tag == "map", root.attrib)
            root.attrib = {name: str(value) for name, value in _MAP_DEFAULTS.items()} | root.attrib
        for parent in list(root.iter()):
            for child in [child for child in parent if child.tag in _PICTURES]:
                if child.tag == "objectgroup" and parent.tag != "tile" and len(child):
                    self.object_layers.append(child.get("name", ""))
                parent.remove(child)
            if parent.tag in ("data", "chunk") and (tiles := parent.findall("tile")):
                parent.text = ",".join(tile.get("gid", "0") for tile in tiles)
        for tileset in root.iter("tileset"):
            if is_map and (source := tileset.get("source")):
                tileset.set("source", self._tileset(path, source))
            tileset.attrib = {name: str(value) for name, value in _TILESET_DEFAULTS.items()} | tileset.attrib
        return xml.tostring(root, encoding="unicode")

    def _json(self, path: Path, root: Any, is_map: bool) -> str:
        if not is_map:
            return json.dumps(_json_tileset(root))
        _require_map(path, isinstance(root, dict) and "layers" in root, root)
        tilesets = [
            item | {"source": self._tileset(path, item["source"])}
            if "source" in item
            else _json_tileset(item)
            for item in root.get("tilesets", [])
        ]
        return json.dumps(_MAP_DEFAULTS | root | {"tilesets": tilesets, "layers": self._json_layers(root)})

    def _json_layers(self, parent: Any) -> list[Any]:
        layers = []
        for layer in parent.get("layers", []):
            if layer.get("objects"):
                self.object_layers.append(layer.get("name", ""))
            if layer["type"] in ("tilelayer", "group"):
                layers.append(
                    _LAYER_DEFAULTS | {"compression": ""} | layer | {"layers": self._json_layers(layer)}
                )
        return layers


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def _json_tileset(tileset: Any) -> Any:
    kept = ("id", "type", "class", "properties")
    tiles = [{name: tile[name] for name in kept if name in tile} for tile in tileset.get("tiles", [])]
    return (
        _TILESET_DEFAULTS
        | {name: tileset[name] for name in tileset if name not in _PICTURES}
        | {"tiles": tiles}
    )


def _require_map(path: Path, is_map: bool, fields: Any) -> None:
    if not is_map:
        raise CannotImport(f"{path} is not a Tiled map. Give the .tmx or .tmj file, not a tileset.")
    if not int(fields.get("infinite", 0)) and int(fields["width"]) * int(fields["height"]) > limits.INSTANCES:
        raise CannotImport(
            f"{path} has more than {limits.INSTANCES:,} tiles, which is the most a map may have."
        )
