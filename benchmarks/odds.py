"""The odds of a column of a combat results table, against icepool mapping a die onto the same cells."""

from __future__ import annotations

import time
import timeit

import icepool

from scnlang.compiling import load_rules
from scnlang.odds import Odds, Request, ask

CALLS = 500


def main() -> None:
    rules, request = load_rules("mill_bridge"), Request("combat(7, 3, shift=-1)")
    (table,) = rules.tables
    cells = {roll: rules.show(table.result, table.read(roll, (7, 3), -1).result) for roll in range(1, 7)}

    def ours() -> object:
        """From the question's text, so it also finds the column, which the peer is given."""
        odds = ask(rules, request)
        assert isinstance(odds, Odds)
        return odds.distribution

    def theirs() -> object:
        die = icepool.d6.map(cells)
        return dict(zip(die.outcomes(), die.probabilities(), strict=True))

    assert ours() == theirs()
    rounds = [
        [timeit.timeit(f, timer=time.process_time, number=CALLS) for f in (ours, theirs)] for _ in range(7)
    ]
    mine, peer = (min(seconds) / CALLS * 1e6 for seconds in zip(*rounds, strict=True))
    print(f"A column: {mine:.1f} µs, icepool {peer:.1f} µs: {peer / mine:.1f} times as fast (target 1).")


if __name__ == "__main__":
    main()
