"""A reachable set against networkx's Dijkstra with a cutoff, and on a map of ten times the hexes."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from functools import partial

import networkx

from scn_runtime.maps import Board

STARTS = 100


def hex_map(across: int, down: int) -> tuple[Board, list[int | None], list[int]]:
    """Clear, rough, mountain and sea hexes, and starts away from the edges."""
    terrain = [
        cost
        for row in range(down)
        for cost in random.Random(row).choices([1, 2, 3, None], [70, 18, 8, 4], k=across)
    ]
    chance = random.Random(1)
    starts = [chance.randrange(12, 28) * across + chance.randrange(12, 38) for _ in range(STARTS)]
    spec = {"name": "map", "shape": "flat", "across": across, "down": down}
    return Board([spec], across * down, {}), terrain, starts


def microseconds(*runs: tuple[Callable[[int], object], list[int]]) -> list[float]:
    """For one search of each kind, in the best of twenty passes taken in turn."""
    best = [float("inf")] * len(runs)
    for _ in range(20):
        for index, (search, starts) in enumerate(runs):
            began = time.process_time()
            for start in starts:
                search(start)
            best[index] = min(best[index], (time.process_time() - began) / len(starts) * 1e6)
    return best


def our_search(board: Board, terrain: list[int | None], within: int) -> Callable[[int], tuple[int, ...]]:
    """The cost is a rule that is called at each step, as in a game."""
    return lambda start: board.reachable((start,), within=within, cost=lambda a, b: terrain[b])


def main() -> None:
    board, terrain, starts = hex_map(50, 40)
    large_board, large_terrain, large_starts = hex_map(160, 125)
    graph = networkx.DiGraph()
    graph.add_nodes_from(range(board.sector_count))
    graph.add_weighted_edges_from(
        (a, b, terrain[b]) for a in range(board.sector_count) for b in board.neighbors(a) if terrain[b]
    )
    for within in (4, 6, 10):
        ours = our_search(board, terrain, within)
        theirs = partial(networkx.single_source_dijkstra_path_length, graph, cutoff=within)
        assert all(set(ours(start)) == set(theirs(start)) for start in starts)
        on_large = our_search(large_board, large_terrain, within)
        mine, peer, large = microseconds((ours, starts), (theirs, starts), (on_large, large_starts))
        print(
            f"{within:2} movement points: {mine:.0f} µs, networkx {peer:.0f} µs, "
            f"{peer / mine:.1f} times as fast (target 3). "
            f"On ten times the hexes, {large / mine:.2f} times the cost (target 1.5 at most)."
        )


if __name__ == "__main__":
    main()
