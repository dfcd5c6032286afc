"""A turn of the square and table games, with ten times the units on ten times the ground."""

from __future__ import annotations

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import scnlang
from scn_runtime.bots.random_bot import BusyBot
from scn_runtime.game import Game

GAMES = 12
TURNS = 3
TARGET = 15

SQUARES = """scenario "Squares"
use dustmod
allied_zone: 001001
axis_zone: 002001
map field:
  squares 14 by {down}
  labels from 001001
sectors:
  | sector   | terrain |
  | {hedges} | hedge   |
  | {woods}  | wood    |
objectives:
  | objective | at      | worth |
  | mast      | {masts} | 5     |
tiles:
  | tile    | owner  | cost | listed |
  | platoon | allies | 300  | yes    |
  | zug     | axis   | 300  | yes    |
units:
  | unit | tile    | movement | defence | vs_infantry | stars | flips | at     | attributes                |
  | west | platoon | 3        | 5       | 2           | 1     | yes   | {west} | assault, multiple_assault |
  | east | zug     | 3        | 5       | 2           | 1     | yes   | {east} | assault, phaser           |
"""

TABLES = """scenario "Tables"
use miniatures
turns 1..8
{maps}
sectors:
  | sector  | terrain |
  | {woods} | wood    |
battalions:
  | battalion | owner |
{battalions}
platoons:
  | platoon | battalion | type | at |
{platoons}
batteries:
  | battery | supports | calibre |
{batteries}
objectives:
  | objective | ground |
{objectives}
"""


def squares(scale: int) -> str:
    """Strips of 14 by 7 squares, each with five units a side. A side never has more than ten orders."""

    def each_strip(*places: tuple[int, int]) -> str:
        return ", ".join(f"{x:03}{y + 7 * strip:03}" for strip in range(scale) for x, y in places)

    return SQUARES.format(
        down=7 * scale,
        hedges=each_strip((5, 3), (5, 4), (10, 3), (10, 4)),
        woods=each_strip((7, 1), (8, 6)),
        masts=each_strip((7, 4)),
        west=each_strip(*((3, y) for y in range(2, 7))),
        east=each_strip(*((12, y) for y in range(2, 7))),
    )


def _tables(maps: str, point: Callable[[int, int, int], str], scale: int) -> str:
    """On each field of 36 by 24 inches, two battalions of eight platoons, with their guns."""
    battalions, platoons, batteries = [], [], []
    for field in range(scale):
        for side, tanks, rifles in (("allies", 6, 9), ("axis", 30, 27)):
            name = f"{side}_{field}"
            battalions.append(f"  | {name} | {side} |")
            batteries.append(f"  | {name}_guns | {name} | 105 |")
            for troops, x in (("medium_tank", tanks), ("rifles", rifles)):
                places = ", ".join(point(field, x, y) for y in (3, 9, 15, 21))
                platoons.append(f"  | {name}_{troops} | {name} | {troops} | {places} |")
    return TABLES.format(
        maps=maps,
        woods=", ".join(point(field, x, y) for field in range(scale) for x, y in ((15, 6), (21, 18))),
        battalions="\n".join(battalions),
        platoons="\n".join(platoons),
        batteries="\n".join(batteries),
        objectives="\n".join(f"  | hill_{field} | {point(field, 18, 12)} |" for field in range(scale)),
    )


def one_table(scale: int) -> str:
    maps = f"map field:\n  table 36 by {27 * scale - 3} inches, lattice 3 inches"
    return _tables(maps, lambda field, x, y: f"x{x}y{y + 27 * field}", scale)


def joined_tables(scale: int) -> str:
    maps = "\n".join(
        f"map t{field}:\n  table 36 by 24 inches, lattice 3 inches"
        + (f"\n  join north to t{field - 1} south" if field else "")
        for field in range(scale)
    )
    return _tables(maps, lambda field, x, y: f"t{field}.x{x}y{y}", scale)


def compiled(text: str) -> Game:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scaled.scn")
        path.write_text(text, encoding="utf-8")
        return scnlang.load(path)


def seconds_a_turn(game: Game, seed: int) -> float:
    """The busy driver moves every unit that can move."""
    began = time.process_time()
    state, bot = game.new(seed, max_turns=TURNS, story=False), BusyBot(seed)
    while state.to_move:
        state.apply(bot.decide(state.view(state.to_move)))
    return (time.process_time() - began) / state.turn


def compare(title: str, scenario: Callable[[int], str]) -> None:
    games = compiled(scenario(1)), compiled(scenario(10))
    times = [[seconds_a_turn(game, seed) for game in games] for seed in range(GAMES)]
    small, large = (statistics.median(column) * 1e3 for column in zip(*times, strict=True))
    print(
        f"{title}: {small:.1f} ms a turn, and {large:.1f} ms at ten times the size, "
        f"{large / small:.1f} times as much (target {TARGET} at most)."
    )


if __name__ == "__main__":
    compare("DUSTMod, 10 units on 98 squares", squares)
    compare("Miniatures, 16 platoons, on a table that grows", one_table)
    compare("Miniatures, 16 platoons, on more joined tables", joined_tables)
