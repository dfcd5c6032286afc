"""How often each bot wins in each seat. It prints rows of a table in docs/benchmarks.md.

With no arguments it plays two light scenarios, in about a minute. Name others, or `all` for an hour.
"""

from __future__ import annotations

import sys
import time

from games_a_second import playable

from scn_runtime.bots.registry import assign_bots
from scn_runtime.game import Game
from scnlang.balance.plan import Plan, rules_of
from scnlang.balance.running import simulate
from scnlang.balance.summary import Summary, summarise
from scnlang.compiling import module_text

BOTS = ("random", "greedy", "mcts:1000")
QUICK = ("mill_bridge", "exercise_tiger")
USUAL_GAMES = (200, 20, 3)  # for each bot, in each seat
GAMES = {
    "tic_tac_toe": (2000, 100, 100),
    "pig": (2000, 20, 4),
    "mill_bridge": (2000, 20, 6),
    "exercise_tiger": (200, 60, 10),
    "cobra": (100, 40, 4),
    "dust_skirmish": (100, 20, 2),
    "warplan_dropshot": (100, 20, 2),
    "dragons_teeth": (40, 10, 1),
    "grand_slam": (40, 10, 1),
    "market_garden": (40, 10, 1),
}
FEWER_DUELS = {"grand_slam": 4}  # one game between two greedy bots takes minutes


def played(module: str, bots: list[str], games: int) -> tuple[Summary, float]:
    """The games of `scn simulate -n GAMES` with each of these as a `--bot`, and the CPU time of one."""
    game = Game(rules_of(module))
    plan = Plan(module, ((),), tuple(assign_bots(game, bots).items()), (), 1, None)
    began = time.process_time()
    run = simulate(plan, games, jobs=1)
    if run.is_interrupted:
        raise KeyboardInterrupt
    assert not run.tallies[0].failed, run.tallies[0].failures
    return summarise(game, run.tallies[0]), (time.process_time() - began) / games


def rate(summary: Summary, side: str) -> str:
    wins, draws, games = summary.wins[side], summary.others["draws"], summary.games
    return f"{wins / games:.0%} ({wins}{f'+{draws}' * bool(draws)} of {games})"


def main(names: list[str]) -> None:
    print(
        f"| Scenario | Side | {' | '.join(f'`{bot}`' for bot in BOTS)} | Both `greedy` | Seconds, `greedy` |"
    )
    print("|---|---|" + "--:|" * (len(BOTS) + 2))
    for name in playable() if names == ["all"] else names or QUICK:
        module = module_text(name)
        sides, counts = rules_of(module).sides, dict(zip(BOTS, GAMES.get(name, USUAL_GAMES), strict=True))
        duel_count = FEWER_DUELS.get(name, counts["greedy"])
        duels = played(module, ["greedy"], duel_count)[0] if len(sides) > 1 else None
        for side in sides:
            cells, times = [], {}
            for bot, games in counts.items():
                summary, times[bot] = played(module, ["random", f"{side}={bot}"], games)
                cells.append(rate(summary, side))
            cells.append(rate(duels, side) if duels else "")
            print(f"| `{name}` | {side} | {' | '.join(cells)} | {times['greedy']:.2g} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
