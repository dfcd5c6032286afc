"""Games a second for every bundled scenario, as `scn simulate --bot random --jobs 1` plays them."""

from __future__ import annotations

import time

from scnlang.balance.plan import Plan, rules_of
from scnlang.balance.playing import play_batch
from scnlang.balance.tally import Tally
from scnlang.compiling import module_text
from scnlang.project import bundled, heading_of, is_tests

SECONDS = 1.5  # of CPU time, for each scenario


def playable() -> list[str]:
    return [
        name for name, path in bundled().items() if heading_of(path)[0] == "scenario" and not is_tests(path)
    ]


def main() -> None:
    print("| Scenario | Games a second | Decisions in a game | Decisions a second |\n|---|--:|--:|--:|")
    for name in playable():
        module = module_text(name)
        bots = tuple((actor, "random") for actor in range(len(rules_of(module).actors)))
        plan, tally, began = Plan(module, ((),), bots, (), 1, None), Tally(), time.process_time()
        while (seconds := time.process_time() - began) < SECONDS:
            first = tally.games + 1
            tally += play_batch(plan, range(first, first + 1 + first // 4), [tally.fired])[0]
        assert not tally.failed, tally.failures
        speed = tally.games / seconds
        print(
            f"| `{name}` | {speed:,.{0 if speed >= 100 else 1}f} | {tally.decisions / tally.games:,.0f} "
            f"| {tally.decisions / seconds:,.0f} |"
        )


if __name__ == "__main__":
    main()
