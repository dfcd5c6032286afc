"""Random games against OpenSpiel, two jobs against two processes, and memory at ten times the games."""

from __future__ import annotations

import json
import os
import random
import subprocess
import sys
import time
from typing import NamedTuple

ROUNDS = 5
GAMES = {"pig": 10_000, "tic_tac_toe": 60_000}
TARGETS = {"pig": 1.5, "tic_tac_toe": 0.5}


class Used(NamedTuple):
    games_per_second: float  # by the clock, as the command reports it
    seconds: float  # of CPU time, for the whole process
    memory: int


def start(scenario: str, games: int, jobs: int = 1, seed: int = 1) -> subprocess.Popen[bytes]:
    options = f"-n {games} --bot random --jobs {jobs} --seed {seed} --json".split()
    return subprocess.Popen(
        [sys.executable, "-m", "scnlang", "simulate", scenario, *options], stdout=subprocess.PIPE
    )


def finish(run: subprocess.Popen[bytes]) -> Used:
    with run:
        assert run.stdout
        report, usage = json.load(run.stdout), os.wait4(run.pid, 0)[2]
    assert not report["failed"] and not report["partial"]
    return Used(report["games_per_second"], usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def peer_seconds(name: str, games: int) -> float:
    """Both games' chance outcomes are equally likely, so one loop serves dice and decisions."""
    import pyspiel  # late, since a child's peak memory is never less than its parent's

    game, choice = pyspiel.load_game(name), random.Random(1).choice
    began = time.process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        state.returns()
    return time.process_time() - began


def against_the_peer(name: str, games: int) -> None:
    rounds = [
        (finish(start(name, 1)).seconds, finish(start(name, games)).seconds, peer_seconds(name, games))
        for _ in range(ROUNDS)
    ]
    start_up, whole, peer = map(min, zip(*rounds, strict=True))
    ours = whole - start_up
    print(
        f"{name}: {games / ours:,.0f} games a second, OpenSpiel {games / peer:,.0f}: "
        f"{peer / ours:.2f} times the peer (target {TARGETS[name]}). "
        f"CPU time, best of {ROUNDS} runs of {games:,}, less {start_up:.2f} s to start and compile."
    )


def two_jobs(games: int) -> None:
    together = apart = 0.0
    for _ in range(3):
        together = max(together, finish(start("pig", 2 * games, jobs=2)).games_per_second)
        both = [start("pig", games, seed=seed) for seed in (1, 2)]
        apart = max(apart, sum(finish(run).games_per_second for run in both))
    print(
        f"--jobs 2: {together:,.0f} games of pig a second, two processes {apart:,.0f}: "
        f"{together / apart:.2f} of them (target 0.9). By the clock, best of 3 runs of {2 * games:,}."
    )


def memory(name: str, games: int) -> None:
    few, many = (finish(start(name, count)).memory for count in (games, 10 * games))
    print(
        f"{name}: peak memory for {10 * games:,} games is {many / few:.2f} times that for {games:,} "
        f"({many / 1024:.0f} MB against {few / 1024:.0f}; target 1.1 at most)."
    )


def main() -> None:
    memory("tic_tac_toe", 10_000)
    memory("exercise_tiger", 200)
    for name, games in GAMES.items():
        against_the_peer(name, games)
    two_jobs(6 * GAMES["pig"])


if __name__ == "__main__":
    main()
