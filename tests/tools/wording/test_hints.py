"""The reason that goes with a hint."""

from scn_runtime.bots.reasons import REASONS
from scn_runtime.decisions import Decision
from scn_runtime.game import Game
from scnlang.wording.hints import PHRASES, why_hinted
from support.compiling import rules_of

ROAD = """\
scenario "Road"
sides blue, red
turns 1..4
sectors:
  | sector | links |
  | rear   | camp  |
  | camp   | road  |
  | road   | hill  |
  | hill   | moor  |
  | moor   | fen   |
  | fen    | far   |
  | far    |       |
kind unit (units):
  owner: side
  var at: sector?
units:
  | unit   | owner | at   |
  | rifles | blue  | camp |
  | guards | red   | far  |
var flags: int = 0
turn:
  phase orders by blue
action move(to in neighbors(rifles.at)) in orders: rifles.at = to
action shell in orders: guards.at = none
action wave in orders: flags += 1
action whistle in orders: pass
action done in orders: end phase
points:
  blue scores flags
victory:
  red wins at end if guards.at == far
  most points wins at end
"""


def test_every_reason_has_words():
    assert list(PHRASES) == list(REASONS)


def test_the_reason_is_what_the_decision_gains():
    view = Game(rules_of(ROAD)).new(1).view("blue")

    def why(action, *arguments):
        return why_hinted(view, Decision(action, arguments))

    assert "gain points" in why("wave") and "forces" not in why("wave")
    assert "take or keep an objective" in why("shell")
    assert "nearer to the objectives" in why("move", "road")
    assert why("whistle") == why("move", "rear") == ""
    assert why("done") == "Nothing else that it tried did better."
