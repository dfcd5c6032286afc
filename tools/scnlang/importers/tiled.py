"""Turns a Tiled map into a `map` with a drawing for each tile property."""

from __future__ import annotations

import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scn_compiler import limits
from scn_runtime.text import harmless, listed

from . import writing
from .sheet import CannotImport
from .tiled_file import open_map

if TYPE_CHECKING:
    from pytiled_parser import TiledMap

Position = tuple[int, int]  # across and down, as Tiled counts them
Tiles = dict[Position, dict[str, Any]]

_TILE_NUMBER = 0x0FFFFFFF  # the higher bits flip and rotate the picture
_OFF_MAP = "x"
_SPARE_SYMBOLS = string.ascii_letters + string.digits
_MANY_SYMBOLS = range(0x4E00, 0x9FFF)


def write_map(path: Path, name: str, diagonals: bool, rows_only: bool) -> tuple[list[list[str]], list[str]]:
    """The paragraphs, and what the author should look into."""
    tiled, object_layers = open_map(path)
    doubts = [f"The object layer `{layer}` was left out." for layer in object_layers]
    tiles = _tiles(path, tiled, doubts)
    if tiled.orientation == "staggered":
        tiles = {_unstaggered(tiled, *at): properties for at, properties in tiles.items()}
    if tiled.infinite or tiled.orientation == "staggered":
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*tiles, strict=True))
    else:
        columns, rows = range(int(tiled.map_size.width)), range(int(tiled.map_size.height))
    if len(columns) * len(rows) > limits.INSTANCES:
        raise CannotImport(
            f"{path} spans more than {limits.INSTANCES:,} tiles, which is the most a map may have."
        )

    clauses, row_labels = _grid(path, tiled, columns, rows, diagonals)
    lines = [f"map {name}:", *(f"  {clause}" for clause in clauses)]
    enums, fields = [], ["extend sector:"]
    for field in dict.fromkeys(chain(["terrain"], *tiles.values())):
        values = {at: properties[field] for at, properties in tiles.items() if field in properties}
        type, texts = _typed(field, values, is_everywhere=len(values) == len(tiles))
        if not type.startswith(("int", "bool")):
            enums.append(f"enum {field}_type: {', '.join(dict.fromkeys(texts.values()))}")
        fields.append(f"  {field}: {type}")
        symbols = _symbols(texts.values())
        meanings = [f"{symbol} = {text}" for text, symbol in symbols.items()]
        blank = "."
        if field == "terrain" and len(tiles) < len(columns) * len(rows):
            blank = _OFF_MAP
            meanings.append(f"{blank} = off map")
        lines.append(f"  {field}:")
        lines += [f"    key {', '.join(meanings[n : n + 6])}" for n in range(0, len(meanings), 6)]
        for y, label in zip(rows, row_labels, strict=True):
            is_right = (
                tiled.orientation == "hexagonal" and tiled.stagger_axis != "x" and _is_shifted(tiled, y)
            )
            drawn = " ".join(symbols[texts[x, y]] if (x, y) in texts else blank for x in columns)
            lines.append(f"    {label} | {' ' * is_right}{drawn}")
    return [lines] if rows_only else [enums, fields, lines], [harmless(doubt) for doubt in doubts]


def _is_shifted(tiled: TiledMap, index: int) -> bool:
    """Whether this column sits lower, or this row further right. Tiled counts from 0, and labels from 1."""
    return index % 2 == (tiled.stagger_index != "even")


def _unstaggered(tiled: TiledMap, x: int, y: int) -> Position:
    """Staggered diamonds are a square grid turned by an eighth."""
    across, down = (2 * x, y) if tiled.stagger_axis != "x" else (x, 2 * y)
    if tiled.stagger_axis == "x":
        down += _is_shifted(tiled, x)
    else:
        across += _is_shifted(tiled, y)
    return (down + across) // 2, (down - across) // 2


def _grid(
    path: Path, tiled: TiledMap, columns: range, rows: range, diagonals: bool
) -> tuple[list[str], list[str]]:
    """The clauses that shape the map, and the label of each row."""
    size = f"{len(columns)} by {len(rows)}"
    if tiled.orientation in ("orthogonal", "isometric", "staggered"):
        shape = f"squares {size}, {'with' if diagonals else 'without'} diagonals"
        labels = [str(row + 1).ljust(len(str(len(rows)))) for row in range(len(rows))]
        return [shape, "labels from A1, spreadsheet letters"], labels
    if tiled.orientation != "hexagonal":
        raise CannotImport(
            harmless(f"{path} is {tiled.orientation}. Only hexes and squares can be imported.")
        )
    if tiled.stagger_axis == "x":
        stagger = f"flat, {'odd' if _is_shifted(tiled, columns[0]) else 'even'} columns low"
    else:
        stagger = f"pointy, {'odd' if _is_shifted(tiled, rows[0]) else 'even'} rows right"
    digits = max(2, len(str(max(len(columns), len(rows)))))
    labels = [f"{row + 1:0{digits}}" for row in range(len(rows))]
    return [f"hexes {size}, {stagger}", f"labels from {labels[0] * 2}"], labels


def _tile_layers(layers: list[Any], doubts: list[str]) -> Iterator[Any]:
    for layer in layers:
        if not layer.visible:
            doubts.append(f"The hidden layer `{layer.name}` was left out.")
        elif hasattr(layer, "layers"):
            yield from _tile_layers(layer.layers or [], doubts)
        else:
            yield layer


def _numbers(path: Path, tiled: TiledMap, layer: Any) -> Iterator[tuple[Position, int]]:
    blocks = [(chunk.coordinates, chunk.size, chunk.data) for chunk in layer.chunks or ()]
    for (left, top), (across, down), data in blocks or [((0, 0), tiled.map_size, layer.data)] * bool(
        layer.data
    ):
        count = sum(map(len, data))
        if count != across * down:
            place = f"row {count // across + 1}, column {count % across + 1}"
            found = f"has {count} tiles where {across} by {down} needs {across * down}"
            raise CannotImport(harmless(f"{path}, {place}: The layer `{layer.name}` {found}."))
        if not all(isinstance(number, int) for row in data for number in row):
            raise CannotImport(
                harmless(f"{path}: The layer `{layer.name}` holds something that is not a tile.")
            )
        for y, row in enumerate(data, int(top)):
            yield from (((x, y), number & _TILE_NUMBER) for x, number in enumerate(row, int(left)) if number)


def _tiles(path: Path, tiled: TiledMap, doubts: list[str]) -> Tiles:
    """The properties at each position. A higher layer's win."""
    tiles: Tiles = {}
    lowest_tile: dict[Position, int] = {}
    for layer in _tile_layers(tiled.layers, doubts):
        for (x, y), number in _numbers(path, tiled, layer):
            properties = _properties(tiled, number)
            if properties is None:
                place = f"row {y + 1}, column {x + 1}"
                raise CannotImport(
                    harmless(f"{path}, {place}: This tile of `{layer.name}` is in no tileset.")
                )
            tiles.setdefault((x, y), {}).update(properties)
            lowest_tile.setdefault((x, y), number)
    if not tiles:
        raise CannotImport(f"{path} has no tiles on any visible layer.")
    unnamed = [at for at in tiles if "terrain" not in tiles[at]]
    for at in unnamed:
        tiles[at]["terrain"] = tiles[at].get("", f"tile_{lowest_tile[at]}")
    if numbered := [at for at in unnamed if "" not in tiles[at]]:
        names = listed(list(dict.fromkeys(tiles[at]["terrain"] for at in numbered)))
        place = f"row {numbered[0][1] + 1}, column {numbered[0][0] + 1}"
        doubts.append(f"{place}: Tiles with no `terrain` property or class were named {names}.")
    return {
        at: {field: value for field, value in tiles[at].items() if field} for at in sorted(tiles, key=_by_row)
    }


def _by_row(at: Position) -> Position:
    return at[1], at[0]


def _properties(tiled: TiledMap, number: int) -> dict[str, Any] | None:
    """By field name, with the tile's class under the empty name."""
    first = max((first for first in tiled.tilesets if first <= number), default=None)
    if first is None:
        return None
    tileset = tiled.tilesets[first]
    tile = (tileset.tiles or {}).get(number - first)
    if tile is None:
        return None if 0 < tileset.tile_count <= number - first else {}
    found: dict[str, Any] = {"": tile.class_} if tile.class_ else {}
    for name, value in (tile.properties or {}).items():
        field = writing.name_from(str(name), "tile")
        if value in ("true", "false"):  # Tiled's properties once had no types
            value = value == "true"
        if isinstance(value, str | int | float) and str(value).strip():
            found[f"tile_{field}" if field in ("links", "attributes", "key") else field] = value
    return found


def _typed(field: str, values: dict[Position, Any], is_everywhere: bool) -> tuple[str, dict[Position, str]]:
    if field != "terrain" and all(isinstance(value, bool) for value in values.values()):
        return "bool = false", {at: "yes" if value else "no" for at, value in values.items()}
    if field != "terrain" and all(
        not isinstance(v, str) and v % 1 == 0 and abs(v) < 2**31 for v in values.values()
    ):
        return "int = 0", {at: str(int(value)) for at, value in values.items()}
    texts = {
        at: " ".join(unicodedata.normalize("NFC", harmless(str(value))).split())
        for at, value in values.items()
    }
    spellings = writing.spellings(texts.values())
    texts = {at: spellings[text] for at, text in texts.items()}
    commonest = Counter(texts.values()).most_common(1)[0][0]
    return f"{field}_type = {commonest}" if is_everywhere else f"{field}_type?", texts


def _symbols(texts: Iterable[str]) -> dict[str, str]:
    """A symbol for each value: its initial where that is free."""
    symbols: dict[str, str] = {}
    taken = {_OFF_MAP}
    for text, _ in Counter(texts).most_common():
        own = [letter for c in text if c in _SPARE_SYMBOLS for letter in (c.lower(), c.upper())]
        symbols[text] = next(s for s in chain(own, _SPARE_SYMBOLS, map(chr, _MANY_SYMBOLS)) if s not in taken)
        taken.add(symbols[text])
    return symbols
