"""Records a winning game of each D-Day Dice scenario named, a line for each turn.

Run it when a change to a map or a rule has spoilt a record. The greedy bot plays, and after a defeat it goes
back some turns and rolls other dice, so a record shows that a map can be won but not how often.
"""

import random
import sys
from pathlib import Path

import scnlang
from scn_runtime.bots.greedy import GreedyBot


def win(game, luck):
    turn_starts = [game.new(luck.randrange(2**32), story=False)]
    while True:
        state, bot = turn_starts[-1].copy(seed=luck.randrange(2**32)), GreedyBot(luck.randrange(2**32), 100)
        while state.outcome is None:
            if state.turn > turn_starts[-1].turn:
                turn_starts.append(state.copy())
            state.apply(bot.decide(state.view("team")))
        if state.outcome.result == "win":
            return state
        del turn_starts[max(1, len(turn_starts) - luck.choice((1, 2, 3, 4, 6, 12))) :]


def written(moves):
    text, last = "", None
    for move in moves:
        if move.kind == last and move.kind in ("dice", "pick"):
            text += f" {move.text}"
        else:
            text += f"; {move.kind} {move.text}"
        last = move.kind
    return text.replace("; do roll_dice", "\ndo roll_dice").lstrip("; \n") + "\n"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        state = win(scnlang.load(name), random.Random(1))
        Path(__file__).with_name(f"{name}.txt").write_text(written(state.moves))
        print(f"{name}: won on turn {state.turn}")
