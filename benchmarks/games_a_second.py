"""Games a second for every bundled scenario, as `scn simulate --bot random --jobs 1` plays them."""

from __future__ import annotations

import os
import sys
import time

from scnlang.balance.plan import Plan, rules_of
from scnlang.balance.playing import play_batch
from scnlang.balance.tally import Tally
from scnlang.compiling import module_text
from scnlang.project import bundled, heading_of, is_tests

SECONDS = 0.5  # of CPU time, for each scenario and engine


def playable() -> list[str]:
    return [
        name for name, path in bundled().items() if heading_of(path)[0] == "scenario" and not is_tests(path)
    ]


def measured(plan: Plan, engine: str) -> tuple[float, float]:
    """Games a second, and the decisions in one. The first game pays for any start-up."""
    os.environ["SCN_ENGINE"] = engine
    heard = play_batch(plan, range(1, 2), [set()])[0].fired
    tally, began = Tally(fired=heard), time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        first = tally.games + 1
        tally += play_batch(plan, range(first, first + 1 + first // 4), [tally.fired])[0]
    assert not tally.failed, tally.failures
    return tally.games / seconds, tally.decisions / tally.games


def main() -> None:
    print("| Scenario | Games a second | On the Python engine | Decisions in a game |\n|---|--:|--:|--:|")
    for name in sys.argv[1:] or playable():
        module = module_text(name)
        bots = tuple((actor, "random") for actor in range(len(rules_of(module).actors)))
        plan = Plan(module, ((),), bots, (), 1, None)
        (python, _), (fast, decisions) = measured(plan, "python"), measured(plan, "wasm")
        speeds = " | ".join(f"{speed:,.{0 if speed >= 100 else 1}f}" for speed in (fast, python))
        print(f"| `{name}` | {speeds} | {decisions:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
