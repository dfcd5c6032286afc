"""No rule goes through face-down lookalikes in the order of their rows."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from scn_runtime.engine import EnginePosition
from scn_runtime.game import Game
from scn_runtime.steps import Chance
from scnlang.session.perspective import Perspective
from scnlang.session.trial import trial
from support.compiling import rules_of, run_tests

FRAME = """\
scenario "The Ford"
sides blue, red
turns 1..1
sectors: ford, hill, town
kind block (blocks):
  owner: side
  power: int
  var at: sector?
  var steps: int = 3
  var up: bool = false
  face down, seen by it.owner until it.up
blocks:
  | block  | owner | power | at   |
  | levy   | red   | 1     | ford |
  | guard  | red   | 3     | ford |
  | scouts | red   | 2     | ford |
  | horse  | red   | 4     | town |
var tally: int = 0
value stack: set of block = {b in blocks where b.at == ford}
turn:
  phase orders by blue
victory:
  draw at end
"""
# Each sends one of the three in the ford to the hill.
ONE_GOES = """\
action stopping in orders:
  for b in stack:
    b.at = hill
    stop loop
action counting in orders:
  var n = 0
  for b in stack:
    n += 1
    if n == 2: b.at = hill
action looking_round in orders:
  for b in stack:
    if not any(o in blocks where o.at == hill): b.at = hill
procedure send(b: block):
  if tally == 0: b.at = hill
  tally += 1
action calling in orders:
  for b in stack: send(b)
action sorting in orders:
  for b in stack sorted by 1:
    b.at = hill
    stop loop
action taking in orders: (the first(stack)).at = hill
action searching in orders: (the first(b in blocks where b.at == ford)).at = hill
action tying in orders: (the highest(b.steps for b in stack)).at = hill
value top(s: sector): block?:
  let there = {b in blocks where b.at == s}
  return first(there)
action asking in orders:
  if top(ford) != none: (the top(ford)).at = hill
value foremost: block?:
  for b in stack: return b
  return none
action looping in orders: (the foremost).at = hill
event rout
on rout:
  for b in blocks:
    if b.at == ford and count(stack) == 3: b.at = hill
action routing in orders: emit rout
"""
OTHERS = """\
action rolling in orders:
  for b in stack:
    if roll 1d6 == 6: b.at = hill
action hit in orders:
  (the first(stack)).steps -= 1
  (the first(stack)).steps -= 1
action joining in orders:
  (the first(stack)).steps = 1
  horse.at = ford
  (the first(stack)).at = hill
action all_go in orders:
  for b in stack: b.at = hill
action all_recover in orders:
  for b in stack: b.steps = b.power
action all_count in orders:
  for b in stack: tally += 1
action face_up in orders:
  for b in stack: b.up = true
  (the first(stack)).at = hill
action alone in orders: (the first(b in blocks where b.at == town)).at = hill
test "without a seed, they come in the order of their rows":
  do taking
  expect levy.at == hill
"""
EVENLY = dict.fromkeys([(1, 0, 0, 2), (0, 1, 0, 2), (0, 0, 1, 2)], Fraction(1, 3))


@cache
def game_of(rules=ONE_GOES + OTHERS, optimise=True):
    return Game(rules_of(FRAME + rules, optimise))


def endings(position, share=Fraction(1)):
    if not isinstance(position.pending, Chance):
        yield position, share
        return
    for answer, chance in position.pending.outcomes().items():
        after = position.copy()
        after.apply(answer)
        yield from endings(after, share * chance)


def chances(game, actions, field="at"):
    """Of each row of values of the field, after these actions."""
    lines = list(endings(EnginePosition.opening(game)))
    for name in actions:
        for position, _ in lines:
            position.apply(next(one for one in position.answers() if game.rules.actions[one[0]].name == name))
        lines = [end for line in lines for end in endings(*line)]
    variable, found = next(one for one in game.rules.variables if one.name == field), Counter()
    for position, share in lines:
        found[tuple(position.read(variable, at) for at in range(4))] += share
    return found


@pytest.mark.parametrize("action", re.findall(r"action (\w+)", ONE_GOES))
def test_each_lookalike_is_as_likely_to_be_the_one(action):
    assert chances(game_of(), [action]) == chances(game_of(optimise=False), [action]) == EVENLY


def test_so_it_is_in_a_menu():
    assert chances(game_of("action go(b in {first(stack)}) in orders: b.at = hill\n"), ["go"]) == EVENLY


def test_open_dice_do_not_tell_which_was_rolled_for():
    game, gone = game_of(), Counter()
    for first, second in product(range(3), range(2)):
        state, draws, dice = game.unstarted(None), [first, second], ["1", "6", "1"]
        state.run_on()
        state.apply("rolling")
        while step := state.chance:
            is_draw = step.face_type == "block"
            state.throw([game.rules.show("block", step.faces[draws.pop(0)]) if is_draw else dice.pop(0)])
        assert [move.text for move in state.view("blue").moves] == ["rolling", "1", "6", "1"]
        gone.update(name for name, one in state.view("red").instances("block").items() if one["at"] == "hill")
    assert gone == {"levy": 2, "guard": 2, "scouts": 2}


def test_the_order_holds_through_one_action_and_no_longer():
    assert set(chances(game_of(), ["hit"], "steps")) == {(1, 3, 3, 3), (3, 1, 3, 3), (3, 3, 1, 3)}
    twice = chances(game_of(), ["hit", "hit"], "steps")
    assert sum(share for steps, share in twice.items() if -1 in steps) == Fraction(1, 3)


def test_a_piece_that_joins_a_stack_is_lost_in_it():
    assert list(chances(game_of(), ["joining"]).values()) == [Fraction(1, 4)] * 4


@pytest.mark.parametrize("action", ["all_go", "all_recover", "all_count", "face_up", "alone"])
def test_nothing_is_drawn_where_the_order_cannot_show(action):
    state = game_of().new(1)
    state.apply(action)
    assert len(state.moves) == 1


def test_a_preview_names_no_piece_that_the_draw_may_not_pick():
    game = game_of()
    owners, numbers = Perspective(game.new(1), "red"), {one.name: one.number for one in game.rules.actions}
    one_goes, all_go = (trial(owners, (numbers[name],)) for name in ("taking", "all_go"))
    assert (one_goes.met_secret, one_goes.writes) == (True, [])
    assert (all_go.met_secret, len(all_go.writes)) == (False, 3)


def test_a_test_needs_no_draws():
    assert [one.failure for one in run_tests(game_of().rules)] == [None]
