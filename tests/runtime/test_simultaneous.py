"""Phases in which every side gives its orders at the same time."""

import pytest

from scn_runtime.errors import IllegalDecision, RuleError
from scn_runtime.game import Game
from scn_runtime.information_flow import SecretRuleError
from scn_runtime.replay import restore
from scn_runtime.saves import parse_save, save_text
from support.checking import faults
from support.cli import scn
from support.compiling import rules_of, run_tests
from support.driving import played
from support.settings import SOAK

GAME = """
scenario "Volleys"
sides blue, red, green
turns 1..2
var men[side]: int = 4
var pot: int = 0
var claimed: set of int = {}
var flag: side? = none
var ends: int = 0
turn:
  phase orders by sides simultaneously
on end of orders: ends += 1
action fire(t in sides where t != active) in orders once each turn: men[t] -= men[active] - 2
action claim(n in 1..3 where n not in claimed) in orders:
  claimed += n
  pot += n
action raise_flag in orders: flag = blue
action done in orders: end phase
victory:
  draw at end
"""


def started(text=GAME, seed=1):
    return Game(rules_of(text)).new(seed)


def after(orders, text=GAME):
    """Every side is then done."""
    state = started(text)
    for who, decision in orders:
        state.apply(decision, by=who)
    for who in state.undecided:
        state.apply("done", by=who)
    return state


def variables(state, viewer=None):
    return state.view(viewer).variables()


def test_each_decides_on_the_start_and_its_own_orders():
    state = started()
    state.apply("claim(2)", by="red")
    assert [state.view(side).steps("claim") for side in ("blue", "red")] == [["1", "2", "3"], ["1", "3"]]
    assert [variables(state, viewer)["pot"] for viewer in ("blue", "red", None)] == [0, 2, 0]
    assert state.undecided == ("blue", "red", "green")
    assert (state.view("green").to_move, state.view(None).to_move) == ("green", "blue")


def test_fire_is_exchanged_at_full_strength_and_losses_add_up():
    state = after([("blue", "fire(red)"), ("red", "fire(blue)"), ("green", "fire(red)")])
    assert variables(state)["men"] == {"blue": 2, "red": 0, "green": 4}
    assert variables(state)["ends"] == 1
    assert "men[red]: 4 -> 0 (-4)" in [entry.text for entry in state.log]


def test_sets_are_joined_and_like_values_stand():
    orders = [("green", "claim(1)"), ("red", "claim(1)"), ("red", "claim(3)")]
    found = variables(after([*orders, ("green", "raise_flag"), ("red", "raise_flag")]))
    assert (found["claimed"], found["pot"], found["flag"]) == ([1, 3], 5, "blue")


def test_what_is_assigned_outright_does_not_add_up():
    text = GAME + "action fill in orders: pot = 10\n"
    orders = [("blue", "claim(1)"), ("red", "fill"), ("green", "fill")]
    assert variables(after(orders, text))["pot"] == 11


def test_groups_add_up():
    text = (
        GAME
        + """
counted kind troop (troops)
troops: foot, horse
var camp: group of troop = 3 * foot
action mount in orders: camp = camp - foot + horse
"""
    )
    assert variables(after([("blue", "mount"), ("red", "mount")], text))["camp"] == {"foot": 1, "horse": 2}


def test_victory_and_events_afterwards_wait_for_the_merge():
    text = (
        GAME
        + """  s wins at once for s in sides if pot == 1 and flag == s
event boasted(s: side)
action boast in orders: emit boasted(active) afterwards
on boasted(s):
  offer "Believe it?" to next(s): pot += 100
"""
    )
    orders = [("blue", "claim(1)"), ("blue", "raise_flag"), ("red", "boast")]
    state = after(orders, text)
    assert (state.outcome, state.to_move, state.steps()) == (None, "green", ["yes", "no"])
    state.apply("no")
    assert state.outcome.winner == "blue"


def test_an_order_is_taken_back_even_after_done():
    state = started()
    fresh = state.copy()
    for decision in ("claim(1)", "done"):
        state.apply(decision, by="red")
    with pytest.raises(IllegalDecision, match="no more orders"):
        state.apply("claim(2)", by="red")
    assert [move.text for _ in range(2) for move in state.take_back("red")] == ["done", "claim(1)"]
    assert (state, state.moves, state.log) == (fresh, [], fresh.log)
    with pytest.raises(IllegalDecision, match="no order to take back"):
        state.take_back("red")


def test_a_share_holds_no_other_orders_and_cannot_end_the_phase():
    state = started()
    for who, decision in (("blue", "claim(1)"), ("blue", "done"), ("green", "done"), ("red", "claim(2)")):
        state.apply(decision, by=who)
    share = state.share("red").copy()
    share.apply("done")
    assert (share.asking, share.turn, [move.text for move in share.moves]) == (None, 1, ["claim(2)", "done"])
    assert state.undecided == ("red",)


def test_secret_orders_are_never_counted():
    text = GAME + "var plan[side]: int = 0, seen by it\naction plot in orders secretly: plan[active] += 1\n"
    one, three = (after([("red", "plot")] * count, text).view("blue") for count in (1, 3))
    assert (one.log, one.moves, one.variables()) == (three.log, three.moves, three.variables())


def test_open_orders_are_told_when_the_phase_ends():
    assert "red: claim(2)" in [entry.text for entry in after([("red", "claim(2)")]).view("blue").log]


def test_seats_of_one_side_have_a_draft_each():
    state = started("""
scenario "Crew"
sides team
kind hand (hands):
  var work: int = 0
hands: ann, bob
seats h in hands for team
turns 1..1
turn:
  phase duty by hands simultaneously
action toil in duty once:
  choose n in 1..3 by active
  active_seat.work = n
""")
    state.apply("toil", by="bob")
    assert (state.view("ann").steps(), state.view("bob").steps()) == (["toil"], ["1", "2", "3"])
    for who, decision in (("ann", "toil"), ("bob", "3"), ("team", "2")):
        state.apply(decision, by=who)
    assert [one["work"] for one in state.view(None).instances("hands").values()] == [2, 3]


def test_an_order_that_asks_another_side_fails_in_private():
    state = started(GAME + 'action nag in orders:\n  offer "Well?" to red: pass\n')
    with pytest.raises(RuleError, match="cannot ask red") as caught:
        state.apply("nag")
    assert isinstance(caught.value, SecretRuleError)


@pytest.mark.parametrize(
    "lines",
    [
        "action a in orders: phase more by active",
        "var deck: set of int = 1..9\naction a in orders:\n  draw c from deck: pot += c",
        "kind unit (units):\n  create up to 3\nprocedure p: \n  create unit()\naction a in orders: p()",
    ],
)
def test_what_an_order_cannot_do_is_an_error_at_the_phase(lines):
    assert ("misplaced", "phase orders by sides simultaneously") in faults(f"{GAME}{lines}\n")


def test_a_save_that_names_no_player_is_damaged():
    state = started()
    state.apply("claim(1)", by="red")
    save = parse_save(save_text(state).replace('"by": "red"', '"by": "mauve"').encode())
    with pytest.raises(Exception, match="move 1 does not fit"):
        restore(state.game, save)


@pytest.mark.parametrize("optimise", [True, False])
def test_in_a_test(optimise):
    test = """
procedure reinforce(s: side):
  men[s] += 1
test "set up at the first decision, and read between orders":
  men[blue] = 5
  reinforce(red)
  do fire(red)
  do claim(1)
  do done
  expect to_move == red and men[red] == 2 and pot == 1
  expect legal claim(1)
  do fire(blue)
  pot += 10
  skip to turn 2
  expect men[blue] == 2 and men[red] == 2 and pot == 11 and ends == 1
  skip to orders by green
  expect to_move == green
"""
    assert [one.failure for one in run_tests(rules_of(GAME + test, optimise))] == [None]


def test_run_tells_the_whole_game(tmp_path):
    (path := tmp_path / "volleys.scn").write_text(GAME)
    told = scn("run", str(path), "--seed", "1", "--bot", "random").out
    assert told.count("Turn 1") == told.count("Turn 2") == 1 and "draw" in told


SEALED = """
scenario "Sealed bids"
sides first, second
turns 1..3
var bid[side]: int = 0, {secrecy}reset each turn
var won[side]: int = 0
turn:
  phase bidding by sides simultaneously
action offer_bid(n in 1..4) in bidding {secretly}once each turn: bid[active] = n
on end of bidding:
  for s in sides:
    if reveal(bid[s] > bid[next(s)]): won[s] += 1
points:
  s scores won[s] for s in sides
victory:
  most points wins at end
"""


@pytest.mark.parametrize("bot", ["greedy", "mcts:100"] if SOAK else ["greedy"])
@pytest.mark.parametrize("advice", ["", "value advantage(s: side): int = won[s] - won[next(s)]\n"])
@pytest.mark.parametrize("is_secret", [False, True])
def test_a_bot_judges_an_order_by_what_comes_of_it(bot, advice, is_secret):
    """The highest bid never loses a round."""
    text = SEALED.format(secrecy="seen by it, " * is_secret, secretly="secretly " * is_secret) + advice
    game = Game(rules_of(text))
    results = [
        played(game, seed, "random", f"{side}={bot}").outcome.winner == side
        for seed in range(4)
        for side in game.sides
    ]
    assert sum(results) >= 7
