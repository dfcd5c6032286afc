"""How well `planner` plays: `planner_rates.py MEASURE GAMES [SCENARIO…]`. With no arguments, a short taste.

Each bot plays GAMES in each seat, on the same seeds, and a draw is shared. MEASURE is one of `MEASURES`.
"""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Sequence
from math import sqrt
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from more_units import MORE_UNITS, with_more_units

import scnlang
from scn_runtime.bots.open_games import play_openly
from scn_runtime.bots.registry import assign_bots, make_bots, play_on
from scn_runtime.bots.theatre import theatre_of
from scn_runtime.game import Game
from scn_runtime.outcome import Outcome
from scnlang.project import bundled

FILES = Path(__file__).with_name("bots")
MIRROR = str(FILES / "mirror.scn")
EXAMPLES = ("thin_ice", "river_line", "chit_front", "winter_road", "five_crowns", "border_lords")
LARGE = ("cobra", "dragons_teeth", "grand_slam", "warplan_dropshot", "dust_skirmish", "market_garden")
SOLO = (
    *("exercise_tiger", "brecourt_manor", "mission_albany", "mission_boston", "juno_beach", "juno_beach_ii"),
    *("canucks_are_landing", "operation_neptune", "operation_overlord"),
)
FIRST_SEED = 1_000  # far from any that a training uses


def outcome(game: Game, bots: Sequence[str], seed: int) -> Outcome:
    names, cap = assign_bots(game, bots), game.bots_cap(None)
    if played := play_openly(game, make_bots(names, seed), seed, cap):
        return played.end.outcome()
    state = game.unstarted(seed, cap, story=False)
    state.run_on()
    play_on(state, make_bots(names, seed))
    return state.outcome


def scores(game: Game, camp: str, bots: Sequence[str], games: int) -> list[float]:
    side = game.sides[game.rules.camps[camp][0]]
    ends = (outcome(game, bots, seed) for seed in range(FIRST_SEED, FIRST_SEED + games))
    return [1 / len(seats(game)) if end.result == "draw" else float(side in end.winners) for end in ends]


def seats(game: Game) -> list[str]:
    theatre = theatre_of(game)
    return [
        name for name, sides in game.rules.camps.items() if not (theatre and theatre.is_neutral[sides[0]])
    ]


def rate(runs: Sequence[Sequence[float]]) -> str:
    """The mean of the runs' rates, and its 95% margin. For that, each run gains a win and a loss."""
    spreads = ((p := (sum(run) + 1) / (len(run) + 2)) * (1 - p) / (len(run) + 2) for run in runs)
    mean = sum(sum(run) / len(run) for run in runs) / len(runs)
    return f"{mean:.0%} ± {196 * sqrt(sum(spreads)) / len(runs):.0f}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duels(bot: str, rival: str, usual: Sequence[str]) -> Callable[[int, Sequence[str]], None]:
    def measure(games: int, names: Sequence[str]) -> None:
        row("Scenario", f"`{bot}` against `{rival}`", "By seat", "Games", "Seconds a game")
        every = []
        for name in names or usual:
            began, runs = time.process_time(), {}
            for camp in seats(game := scnlang.load(name)):
                runs[camp] = scores(
                    _for_seat(name, camp, rival) or game, camp, [rival, f"{camp}={bot}"], games
                )
            by_seat = ", ".join(f"{camp} {sum(run) / games:.0%}" for camp, run in runs.items())
            count = games * len(runs)
            row(
                Path(name).stem,
                rate([*runs.values()]),
                by_seat,
                count,
                f"{(time.process_time() - began) / count:.2g}",
            )
            every += runs.values()
        row("Mean", rate(every), "", sum(map(len, every)), "")

    return measure


def _for_seat(name: str, camp: str, rival: str) -> Game | None:
    """Where the Allies have or had a plan written for them, `greedy` plays with it and `planner` without."""
    folder = bundled()[name].parent if name in bundled() else Path()
    adds_plans = folder.name == "d_day" and camp != "allies"
    if rival != "greedy" or not (adds_plans or (name, camp) == ("market_garden", "allies")):
        return None
    with TemporaryDirectory() as copy:
        copytree(folder, copy, dirs_exist_ok=True)
        for path in Path(copy).glob("*.scn"):
            if (plans := FILES / f"{path.stem}_plans.txt").exists():
                path.write_text(f"{path.read_text()}\n{plans.read_text()}")
            elif path.stem == "market_garden":
                path.write_text(re.sub(r"(?m)^advice:\n(?: .*\n|\n)*", "", path.read_text()))
        return scnlang.load(Path(copy, f"{name}.scn"))


def solo(games: int, names: Sequence[str]) -> None:
    row("Scenario", "`planner`", "`greedy`", "Games")
    for name in names or SOLO:
        game = scnlang.load(name)
        row(
            name,
            *(rate([scores(game, seats(game)[0], [bot], games)]) for bot in ("planner", "greedy")),
            games,
        )


def symmetry(games: int, names: Sequence[str]) -> None:
    for name in names or [MIRROR]:
        first = seats(game := scnlang.load(name))[0]
        row(Path(name).stem, first, rate([scores(game, first, ["planner"], games)]), games)


def more_units(games: int, names: Sequence[str]) -> None:
    row("Scenario", "Side", "As printed", "With a quarter more", "Games of each")
    with TemporaryDirectory() as folder:
        for name in names or MORE_UNITS:
            (path := Path(folder, f"more_{name}.scn")).write_text(with_more_units(name))
            camp, pair = MORE_UNITS[name][0], (scnlang.load(name), scnlang.load(path))
            pair[1].rules.weights.update(pair[0].rules.weights)
            row(name, camp, *(rate([scores(game, camp, ["planner"], games)]) for game in pair), games)


def speed(games: int, names: Sequence[str]) -> None:
    row("Scenario", "`planner`, seconds a game", "`greedy`", "Ratio")
    for name in names or [MIRROR]:
        game, seconds = scnlang.load(name), []
        for bot in ("planner", "greedy"):
            scores(game, seats(game)[0], [bot], 3)  # the fast engine takes over
            began = time.process_time()
            scores(game, seats(game)[0], [bot], games)
            seconds.append((time.process_time() - began) / games)
        row(Path(name).stem, *(f"{one:.2g}" for one in (*seconds, seconds[0] / seconds[1])))


MEASURES = {
    "untrained": duels("untrained", "greedy", EXAMPLES),
    "trained": duels("planner", "greedy", EXAMPLES),
    "strong": duels("planner:1600", "planner", EXAMPLES),
    "large": duels("planner", "greedy", LARGE),
    "solo": solo,
    "symmetry": symmetry,
    "more_units": more_units,
    "speed": speed,
}

if __name__ == "__main__":
    if sys.argv[1:]:
        MEASURES[sys.argv[1]](int(sys.argv[2]), sys.argv[3:])
    else:
        MEASURES["trained"](50, ["thin_ice", "chit_front"])
        speed(10, [])
