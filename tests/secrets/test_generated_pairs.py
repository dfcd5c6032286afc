"""Two generated games that differ only in red's secrets give blue and a spectator the same of everything."""

import random

import pytest

from scn_runtime.entries import Rolled, RolledOn
from scn_runtime.game import Game
from scn_runtime.steps import Choice, Draw
from support.compiling import rules_of
from support.outputs import Prying, in_the_library, outputs
from support.secret_games import secret_game
from support.settings import SOAK

pytestmark = pytest.mark.usefixtures("in_scratch")

# None can be taken, and each would name a secret in saying why, or in its price.
FAULTY = """
action bluster in moving:
  require code > 99: "The code is only {code}."
action blunder in moving: buried = (code + 1) * 1000000000 * 100
action creep(n in 1..2 where n > code + 99) in moving:
  refused n "{n} is short of {code}."
  pass
action sneak(u in units where u.steps > 99) in moving: pass
var purse: int = 3
action bribe(n in 1..2) in moving:
  require purse >= 50 * n + code
  purse -= 50 * n + code
"""
# Red and pink each give any number of these, and blue is compared both before and after its own.
ORDERS = """
on end of plotting if current_turn == 2:
  phase sealing by sides simultaneously
action seal(n in 1..8) in sealing by plotters secretly:
  pact[active] = remainder(pact[active] + n + roll 1d8, 9)
  if n > 6:
    choose other in 1..8 by active: buried += other
action vow in sealing by blue: tally += 1
action ready in sealing: end phase
"""
BLUES_MOVES = ["probe(1)", "march(0102)", "probe(2)", "done", "vow", "ready", "probe(2)", "done"]
TYPED = """look|look units|look spies|look plan|map|log 999|odds probe 1|odds march 0201|why bluster|bluster
blunder|why cunning 2|why boosted 3|why stealth|why plot|why doom|hint random|choices|stack 0101 0201
look forces|look tracks|look red|map spies|why creep 1|creep 2|why sneak spies|sneak|why bribe|bribe 1
undo|quit"""
PRYING = Prying(
    TYPED,
    own=["unit", "rifles"],
    things=[["unit", "spies"], ["unit", "rifles"], ["sector", "0201"], ["sector", "0402"]],
    decisions=[["probe", "1"], ["bluster"], ["blunder"], ["bribe", "1"]],
    refused=[["bluster"], ["blunder"]],
    why="cunning(2)",
)


class Table:
    """One game. Red's secrets come from its own seed, and all else from the shared one."""

    def __init__(self, game, shared, own):
        self.state, self.shared, self.own = game.unstarted(None), random.Random(shared), random.Random(own)
        self.open_dice = 0
        self.state.run_on()

    def play_to_blues_decision(self):
        state = self.state
        while state.outcome is None and state.undecided != ("blue",):
            if state.is_simultaneous and state.to_move == "blue":
                state.turn_to(state.undecided[-1])
            if chance := state.chance:
                is_open = len(chance.faces) == 6 and not isinstance(chance, Draw)
                self.open_dice += is_open
                pick = (self.shared if is_open else self.own).choice
                state.throw([str(pick(chance.faces)) for _ in range(chance.dice)])
            else:
                is_open = isinstance(state.asking, Choice) and state.asking.question.startswith("Against")
                state.apply((self.shared if is_open else self.own).choice(state.decisions()))


@pytest.mark.parametrize("seed", range(300 if SOAK else 8))
def test_blue_cannot_tell_the_games_apart(seed):
    game = Game(rules_of(secret_game(seed) + FAULTY + ORDERS, optimise=seed % 2 == 0))
    tables = [Table(game, seed, f"{seed} {own}") for own in range(4)]
    for number, move in enumerate(BLUES_MOVES):
        for table in tables:
            table.play_to_blues_decision()
        for viewer in ("blue", None):
            first, *others = (in_the_library(table.state, viewer, "unit") for table in tables)
            assert all(other == first for other in others)
        if number == seed % len(BLUES_MOVES):
            assert outputs(tables[0].state, PRYING) == outputs(tables[1].state, PRYING)
        if number < len(BLUES_MOVES) - 1:
            for table in tables:
                table.state.apply(move)
    assert len({str(table.state.view("red").log) for table in tables}) > 1
    # Telling blue nothing would pass too, so it must have been told of every open roll.
    told = [entry for entry in tables[0].state.view("blue").log if isinstance(entry, Rolled | RolledOn)]
    assert len(told) == tables[0].open_dice
