"""Reads maps from text without the rest of the compiler, and places them in a real plane."""

import math
import os
import random
import re
import textwrap

from scn_compiler.diagnostics import Report, Source, Span
from scn_compiler.maps import MapSource, read_maps
from scn_compiler.syntax.layout import Text, lay_out
from scn_runtime.maps import Board

INCH = 254
SEEDS = range(40 if os.environ.get("SCN_SOAK") else 2)
LAYOUTS = [
    "flat, even columns low",
    "flat, odd columns low",
    "pointy, even rows right",
    "pointy, odd rows right",
    "with diagonals",
    "without diagonals",
]


class World:
    def __init__(self, text, **regions):
        self.report = Report()
        lines = lay_out(Source("maps.scn", textwrap.dedent(text)), self.report).lines
        sources = [MapSource(line.text[4:-1], line.span, line.children) for line in lines]
        self.atlas = read_maps(sources, self.report)
        self.labels = self.atlas.labels
        self.board = Board(eval(repr(self.atlas.specs)), len(self.labels), {})
        self.names = {}
        for source, sectors in zip(sources, self.atlas.ranges, strict=True):
            for s in sectors:
                self.names.setdefault(self.labels[s], (s,))
                self.names[f"{source.name}.{self.labels[s]}"] = (s,)
        for name, item in regions.items():
            self.names[name] = self.atlas.places(self._item(item), self._lookup, self.report)

    def __getitem__(self, label):
        return self.names[label][0]

    def _item(self, text):
        return Text(text, Span(Source("item.scn", text), 0, len(text)))

    def _lookup(self, name):
        if name.text not in self.names:
            self.report.error("unknown-name", name.span, "Unknown.")
        return self.names.get(name.text)

    def named(self, sectors):
        return " ".join(self.labels[s] for s in sectors)

    def places(self, item):
        found = self.atlas.places(self._item(item), self._lookup, self.report)
        return found and self.named(found)

    def borders(self, item):
        found = self.atlas.borders(self._item(item), self._lookup, self.report)
        return found and " ".join(f"{self.labels[a]}/{self.labels[b]}" for a, b in found)

    @property
    def errors(self):
        return [(found.code, found.span.text) for found in self.report.diagnostics]


def random_world(layout, seed, holes=0.12):
    chance = random.Random(f"{layout} {seed}")
    across, down = chance.randint(4, 9), chance.randint(4, 8)
    rows = [["x" if chance.random() < holes else "." for _ in range(across)] for _ in range(down)]
    shape = "squares" if "diagonals" in layout else "hexes"
    first = f"0{chance.randint(0, 3)}0{chance.randint(0, 3)}"
    drawing = "".join(f"    | {' '.join(row)}\n" for row in rows)
    world = World(f"map m:\n  {shape}, {layout}, labels from {first}\n  t:\n    key x = off map\n{drawing}")
    assert not world.errors
    return world, chance


def centre(layout, label):
    """From the label alone, with one unit between the centres of neighbours that share a side."""
    column, row = map(int, re.findall("..", label))
    odd = "odd" in layout
    if "flat" in layout:
        return column * math.sqrt(3) / 2, row + (column % 2 == odd) / 2
    if "pointy" in layout:
        return column + (row % 2 == odd) / 2, row * math.sqrt(3) / 2
    return column, row


def outline(layout, label):
    x, y = centre(layout, label)
    if "diagonals" in layout:
        return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]
    angles = [math.radians(60 * i + 30 * ("pointy" in layout)) for i in range(6)]
    return [(x + math.cos(angle) / math.sqrt(3), y + math.sin(angle) / math.sqrt(3)) for angle in angles]


def touching(layout, labels):
    """Every ordered pair of neighbours, found by measuring."""
    reach = 1.5 if layout == "with diagonals" else 1.01
    centres = [centre(layout, label) for label in labels]
    return [
        (a, b) for a, p in enumerate(centres) for b, q in enumerate(centres) if 0 < math.dist(p, q) < reach
    ]
