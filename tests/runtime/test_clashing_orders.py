"""Where simultaneous orders set one value differently, no side's stands for being first."""

import pytest

from scn_runtime.audiences import REFEREE
from scn_runtime.errors import RuleError
from scn_runtime.game import Game
from scn_runtime.information_flow import SecretRuleError
from scn_runtime.replay import restore
from scn_runtime.saves import parse_save, save_text
from support.checking import faults
from support.compiling import analysis_of, rules_of

FRAME = """\
scenario "Claims"
sides blue, red
turns 1..2
sectors: north, south
kind unit (units):
  owner: side
  var goal: sector? = none
units:
  | unit  | owner |
  | guard | blue  |
  | horde | red   |
var gold[side]: int = 3
var holder[sector]: side? = none
var pot: int = 0
var share: fraction = 0
turn:
  phase orders by sides simultaneously
action done in orders: end phase
victory:
  draw at end
"""
SURE, DOUBTFUL = "orders-clash", "orders-may-clash"
SEEN = [
    (SURE, "action a(n in 1..3) in orders once each turn: pot = n"),
    (SURE, "action a(s in sectors where holder[s] == none) in orders: holder[s] = active"),
    (SURE, "action a in orders: pot = roll 1d6"),
    (SURE, "action a in orders: pot = 1\naction b in orders: pot = 2"),
    (SURE, "event took(n: int)\non took(n): pot = n\naction a(k in 1..2) in orders: emit took(k)"),
    (DOUBTFUL, "action a(n in 1..gold[active]) in orders: pot = n"),
]
HARMLESS = """\
action a(n in 1..3) in orders: gold[active] = n
action b(u in units where u.owner == active, s in sectors) in orders: u.goal = s
action c(u in units, s in sectors) in orders:
  require u.owner == active: "It is not yours."
  u.goal = s
action d(n in 1..3) in orders by blue: pot = n
action e(s in sectors) in orders: holder[s] = red
action f(n in 1..3) in orders:
  if active == red: share = n
"""
UNSEEN = """\
action seize(u in units where u.owner != active or pot > 0, s in sectors) in orders: u.goal = s
action rob(s in sides, n in 1..2) in orders:
  require s == active or gold[s] > 0: "It has nothing."
  gold[s] = n
action tax(s in sides) in orders: gold[s] += 10
action chip_in in orders: share += 1/2
"""


def clashes(lines):
    return [code for code, _ in faults(f"{FRAME}{lines}\n") if code in (SURE, DOUBTFUL)]


@pytest.mark.parametrize(("code", "lines"), SEEN)
def test_the_checker_finds_what_the_text_shows(code, lines):
    assert clashes(lines) == [code]


def test_it_passes_orders_that_cannot_clash():
    assert clashes(HARMLESS) == []


@pytest.fixture(scope="module")
def game():
    return Game(rules_of(FRAME + UNSEEN))


def ordered(game, blue, red):
    """All but red's `done`."""
    state = game.new(1)
    for who, decision in (*(("blue", one) for one in (*blue, "done")), *(("red", one) for one in red)):
        state.apply(decision, by=who)
    return state


def test_the_rest_is_an_error_at_the_assignment_and_loses_no_order(game):
    state = ordered(game, ["rob(red, 1)"], ["rob(red, 2)"])
    saved = save_text(state)
    with pytest.raises(RuleError, match="set `gold` to different values") as caught:
        state.apply("done")
    assert caught.value.source_line.strip() == "gold[s] = n"
    assert not isinstance(caught.value, SecretRuleError)
    for kept, taken in ((state, 2), (restore(game, parse_save(saved.encode())), 1)):
        for _ in range(taken):
            kept.take_back("red")
        kept.apply("done", by="red")
        assert (kept.turn, kept.view(None).variables()["gold"]) == (2, {"blue": 3, "red": 1})


@pytest.mark.parametrize(
    ("blue", "red", "name", "value"),
    [
        (["rob(red, 1)"], ["rob(red, 1)"], "gold", {"blue": 3, "red": 1}),
        (["rob(red, 1)"], ["tax(red)"], "gold", {"blue": 3, "red": 11}),
        (["chip_in"], ["chip_in", "chip_in"], "share", "1½"),
    ],
)
def test_like_values_stand_and_sums_add_up(game, blue, red, name, value):
    state = ordered(game, blue, red)
    state.apply("done")
    assert state.view(None).variables()[name] == value


@pytest.mark.parametrize(
    "change", [("int = 3", "int = 3, seen by it"), ("1..2) in orders", "1..2) in orders secretly")]
)
def test_a_clash_that_rests_on_a_secret_is_named_only_to_the_referee(change):
    state = ordered(
        Game(analysis_of((FRAME + UNSEEN).replace(*change)).rules), ["rob(red, 1)"], ["rob(red, 2)"]
    )
    with pytest.raises(SecretRuleError, match="set `gold`") as caught:
        state.apply("done")
    assert caught.value.seen_by == REFEREE
