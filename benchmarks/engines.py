"""`greedy` on the fast engine, against the release that had only Python, and as games grow.

Each figure is CPU time in a process of its own, of the games that `scn simulate` would play there.
Name some of SUBJECTS to measure only those. `simulate.py` has random play against OpenSpiel.
"""

from __future__ import annotations

import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from check_start_up import cpu_seconds

RELEASE = "2039e47"
ROOT = Path(__file__).resolve().parents[1]
# The target, the games on the release and on the fast engine, and the turns of each.
SCENARIOS = {
    "cobra": (12, 2, 10, None),
    "grand_slam": (12, 1, 2, 8),
    "brecourt_manor": (12, 4, 40, None),
    "dust_skirmish": (8, 4, 12, None),
    "market_garden": (8, 2, 4, 3),
}
SUBJECTS = (*SCENARIOS, "scaling", "start_up", "memory")

# It runs on the release too, so it uses only what that has. A hasty turn pays for any start-up.
PLAY = """
import gc, json, resource, sys, time
from dataclasses import replace
from scnlang.balance.plan import Plan
from scnlang.balance.playing import play_batch
built, games, turns = json.loads(sys.argv[1])
plan = Plan(open(built, encoding="utf-8").read(), ((),), (), (), 1, turns)
def by(bot):
    return tuple((actor, bot) for actor in range(len(plan.rules.actors)))
play_batch(replace(plan, bots=by("greedy:12"), max_turns=1), range(1), [set()])
gc.collect()
began = time.process_time()
(tally,) = play_batch(replace(plan, bots=by("greedy")), range(1, games + 1), [set()])
assert not tally.failed, tally.failures
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([time.process_time() - began, tally.decisions, peak]))
"""

FRONT = """scenario "A long front"
use hex_wargame
sides blue, red
turns 1..3
map plain:
  hexes 50 by {down}
  labels from 001001
sectors:
  | sector         | home |
  | columns 1..25  | blue |
  | columns 26..50 | red  |
units:
  | unit | owner | attack | defense | movement | at     |
  | west | blue  | 4      | 4       | 4        | {west} |
  | east | red   | 4      | 4       | 4        | {east} |
"""


class Played(NamedTuple):
    seconds: float
    decisions: int
    peak_memory: int

    @property
    def each(self) -> float:
        return self.seconds / self.decisions


def played(scenario: str, games: int, turns: int | None, **environment: str) -> Played:
    settings = os.environ | {"SCN_ENGINE": "wasm"} | environment
    with tempfile.TemporaryDirectory() as folder:
        built = str(Path(folder) / "built.py")
        build = [sys.executable, "-m", "scnlang", "build", scenario, "-o", built]
        subprocess.run(build, check=True, capture_output=True, env=settings)
        play = [sys.executable, "-c", PLAY, json.dumps([built, games, turns])]
        return Played(
            *json.loads(subprocess.run(play, check=True, stdout=subprocess.PIPE, env=settings).stdout)
        )


def unpacked_release(folder: Path) -> str:
    """Its import path."""
    archive = subprocess.run(["git", "archive", RELEASE], check=True, stdout=subprocess.PIPE, cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return os.pathsep.join(str(folder / part) for part in ("runtime", "compiler", "tools", ".ci/packages"))


def against_the_release(name: str, release: str) -> None:
    """The scenarios have been corrected since, so the games differ and the ratio is for a decision."""
    target, few, many, turns = SCENARIOS[name]
    old, fast = played(name, few, turns, PYTHONPATH=release), played(name, many, turns)
    length = f"the first {turns} turns" if turns else "a game"
    print(
        f"{name}: {length} in {fast.seconds / many:.3f} s, and {old.seconds / few:.2f} s on the release. "
        f"A decision is {old.each / fast.each:.1f} times as fast (target {target}).",
        flush=True,
    )


def scaling(folder: Path) -> None:
    def one_turn(down: int) -> Played:
        def hexes(columns: range) -> str:
            area = [f"{column:03}{row:03}" for column in columns for row in range(1, down + 1)]
            return ", ".join(random.Random(1).sample(area, down * 5 // 4))

        path = folder / f"front_{down}.scn"
        path.write_text(FRONT.format(down=down, west=hexes(range(19, 24)), east=hexes(range(27, 32))))
        return played(str(path), 800 // down, 1)

    small, large = one_turn(80), one_turn(800)
    print(
        f"A turn with 2,000 counters on 40,000 hexes costs {10 * large.seconds / small.seconds:.1f} times "
        f"one with 200 on 4,000 ({large.seconds:.1f} s against {small.seconds / 10:.2f}; target 12 at most). "
        f"It has {10 * large.decisions / small.decisions:.1f} times the decisions."
    )


def memory(folder: Path) -> None:
    few, many = (played("cobra", games, None).peak_memory for games in (10, 100))
    print(f"Peak memory at 100 games of Cobra is {many / few:.2f} times that at 10 (target 1.1 at most).")


def start_up(folder: Path) -> None:
    """The bots' own modules serve every game, so only the first run after an install compiles them."""

    def seconds(arguments: str, engine: str) -> float:
        place = {"XDG_CACHE_HOME": str(folder / "cache"), "SCN_ENGINE": engine}
        return cpu_seconds([sys.executable, "-m", "scnlang", *arguments.split()], os.environ | place)

    def forget_modules() -> None:
        """The parser's share of the cache stays."""
        shutil.rmtree(folder / "cache" / "scnlang" / "modules", ignore_errors=True)

    cobra, pig = (f"simulate {name} -n 1 --bot greedy:2 --max-turns 1 --jobs 1" for name in ("cobra", "pig"))
    rounds = []
    for _ in range(3):
        forget_modules()
        seconds(pig, "wasm")
        times = [
            seconds("check cobra", "python"),
            *(seconds(cobra, one) for one in ("python", "wasm", "wasm")),
        ]
        forget_modules()
        rounds.append([*times, seconds(cobra, "wasm")])
    check, python, *fast = map(min, zip(*rounds, strict=True))
    first, cached, installed = ((one - python) / check for one in fast)
    print(
        f"Extra start-up for Cobra, against {check:.2f} s for `scn check`: {first:.2f} times at first "
        f"(target 2 at most), {installed:.2f} if the bots are not yet compiled either, and {cached:.2f} "
        "from the cache (target 0.5 at most)."
    )


def main() -> None:
    subjects = sys.argv[1:] or SUBJECTS
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release = unpacked_release(folder / "release")
        for subject in subjects:
            if subject in SCENARIOS:
                against_the_release(subject, release)
            else:
                {"scaling": scaling, "start_up": start_up, "memory": memory}[subject](folder)


if __name__ == "__main__":
    main()
