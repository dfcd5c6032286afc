"""Hex games with all their rules: a move on a map of ten times the hexes, and whole games of Cobra."""

from __future__ import annotations

import random
import tempfile
import time
import tracemalloc
from pathlib import Path

import networkx

import scnlang
from scn_runtime.bots.random_bot import BusyBot
from scn_runtime.describe import describe
from scn_runtime.game import Game
from scn_runtime.state import State

GAMES = 30

SCENARIO = """scenario "Two lines"
use hex_wargame
sides blue, red
turns 1..3
supply_matters: true
may_leave_supply: false
terrains:
  | terrain | cost |
  | rough   | 2    |
map plain:
  hexes {across} by {down}
  labels from 001001
sectors:
  | sector               | home |
  | columns 1..24        | blue |
  | columns 25..{across} | red  |
sectors:
  | sector          | supplies |
  | column 1        | blue     |
  | column {across} | red      |
sectors:
  | sector  | terrain |
  | {rough} | rough   |
units:
  | unit | owner | attack | defense | movement | at     |
  | west | blue  | 4      | 4       | 4        | {west} |
  | east | red   | 4      | 4       | 4        | {east} |
"""


def two_lines(across: int, down: int) -> Game:
    """Eighty units and the rough ground about them, in the same corner of a map of any size."""

    def hexes(first: int, last: int, count: int) -> str:
        area = [f"{column:03}{row:03}" for column in range(first, last + 1) for row in range(12, 29)]
        return ", ".join(random.Random(1).sample(area, count))

    text = SCENARIO.format(
        across=across, down=down, rough=hexes(12, 38, 90), west=hexes(18, 23, 40), east=hexes(26, 31, 40)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "two_lines.scn")
        path.write_text(text, encoding="utf-8")
        return scnlang.load(path)


def busy_step(state: State, bot: BusyBot) -> None:
    state.apply(bot.decide(state.view(state.to_move)))


def seconds_a_move(game: Game, seed: int) -> float:
    """Choosing and making each move of Blue's first phase. Supply is traced once, as the phase begins."""
    state, bot = game.new(seed), BusyBot(seed)
    began = time.process_time()
    for _ in range(39):
        busy_step(state, bot)
    assert state.phase == "movement"
    return (time.process_time() - began) / 39


def bytes_a_copy(game: Game) -> int:
    state, bot = game.new(1), BusyBot(1)
    for _ in range(39):
        busy_step(state, bot)
    tracemalloc.start()
    copies = [state.copy() for _ in range(20)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size // len(copies)


def map_size() -> None:
    games = two_lines(50, 40), two_lines(160, 125)
    times = [[seconds_a_move(game, seed) for game in games] for seed in range(30)]
    small, large = (sorted(column)[len(column) // 2] * 1e6 for column in zip(*times, strict=True))
    print(
        f"A movement decision: {small:.0f} µs on 2,000 hexes, {large:.0f} µs on 20,000, "
        f"{large / small:.2f} times as much (target 1.5 at most)."
    )
    small, large = (bytes_a_copy(game) for game in games)
    print(f"A copy of the game: {small:,} bytes on 2,000 hexes, {large:,} on 20,000 (target: no growth).")


def busy_game(game: Game, seed: int, story: bool) -> float:
    began = time.process_time()
    state, bot = game.new(seed, story=story), BusyBot(seed)
    while state.outcome is None:
        busy_step(state, bot)
    return time.process_time() - began


def searches_of(game: Game, seed: int) -> list[tuple[str, int]]:
    """The hex and movement factor of each unit that is on the map as one of its movement phases begins."""
    state, bot = game.new(seed), BusyBot(seed)
    searches, seen = [], set()
    while state.outcome is None:
        if state.phase == "movement" and (state.turn, state.to_move) not in seen:
            seen.add((state.turn, state.to_move))
            units = state.view(None).instances("unit").values()
            searches += [(u["at"], u["movement"]) for u in units if u["at"] and u["owner"] == state.to_move]
        busy_step(state, bot)
    return searches


def cobra(story: bool) -> None:
    # Compiled afresh, and each game timed once only: a replay would find its searches already cached.
    game = scnlang.load("cobra")
    sectors = describe(game)["sectors"]
    land = {name for name, hex in sectors.items() if hex["terrain"] not in ("sea", "out_of_play")}
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from((a, b, 1) for a in land for b in sectors[a]["links"] if b in land)

    ours = theirs = 0.0
    for seed in range(GAMES):
        ours += busy_game(game, seed, story)
        searches = searches_of(game, seed)
        began = time.process_time()
        for start, movement in searches:
            networkx.single_source_dijkstra_path_length(graph, start, cutoff=movement)
        theirs += time.process_time() - began
    print(
        f"A game of Cobra by the busy driver, {'with' if story else 'without'} its story: "
        f"{ours / GAMES * 1e3:.0f} ms, networkx's reachable sets {theirs / GAMES * 1e3:.0f} ms, "
        f"{ours / theirs:.1f} times as long (target 5 at most)."
    )


if __name__ == "__main__":
    map_size()
    cobra(story=False)
    cobra(story=True)
