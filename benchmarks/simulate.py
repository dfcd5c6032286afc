"""Random games against OpenSpiel, two jobs against two processes, and memory at ten times the games."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import time

import pyspiel

ROUNDS = 5
GAMES = {"pig": 3_000, "tic_tac_toe": 40_000}
TARGETS = {"pig": 1.5, "tic_tac_toe": 0.5}


def start(scenario: str, games: int, jobs: int = 1, seed: int = 1) -> subprocess.Popen[bytes]:
    options = f"-n {games} --bot random --jobs {jobs} --seed {seed} --json".split()
    return subprocess.Popen(
        [sys.executable, "-m", "scnlang", "simulate", scenario, *options], stdout=subprocess.PIPE
    )


def speed(run: subprocess.Popen[bytes]) -> float:
    return float(json.loads(run.communicate()[0])["games_per_second"])


def peer_speed(name: str, games: int) -> float:
    """Both games' chance outcomes are equally likely, so one loop serves dice and decisions."""
    game, choice = pyspiel.load_game(name), random.Random(1).choice
    began = time.perf_counter()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        state.returns()
    return games / (time.perf_counter() - began)


def peak_memory(scenario: str, games: int) -> int:
    with start(scenario, games) as run:
        assert run.stdout and json.load(run.stdout)["games"] == games
        return os.wait4(run.pid, 0)[2].ru_maxrss


def main() -> None:
    for name, games in GAMES.items():
        rounds = [(speed(start(name, games)), peer_speed(name, games)) for _ in range(ROUNDS)]
        ours, peer = map(max, zip(*rounds, strict=True))
        print(
            f"{name}: {ours:,.0f} games a second, OpenSpiel {peer:,.0f}: "
            f"{ours / peer:.2f} times the peer (target {TARGETS[name]}). Best of {ROUNDS} runs of {games:,}."
        )
    games, together, apart = 3 * GAMES["pig"], 0.0, 0.0
    for _ in range(3):
        together = max(together, speed(start("pig", 2 * games, jobs=2)))
        apart = max(apart, sum(map(speed, [start("pig", games, seed=seed) for seed in (1, 2)])))
    print(
        f"--jobs 2: {together:,.0f} games of pig a second, two processes {apart:,.0f}: "
        f"{together / apart:.2f} of them (target 0.9). Best of 3 runs of {2 * games:,}."
    )
    few, many = (peak_memory("tic_tac_toe", games) for games in (20_000, 200_000))
    print(f"Peak memory for 200,000 games against 20,000: {many / few:.2f} times (target 1.1 at most).")


if __name__ == "__main__":
    main()
