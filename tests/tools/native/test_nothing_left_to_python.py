"""A trap gives the right game slowly, so only counting traps shows that the module itself can play a rule."""

from itertools import product

import pytest

from scn_compiler.emit.wasm.library import play
from scn_runtime import limits
from scn_runtime.engine import EnginePosition
from scn_runtime.game import Game
from scnlang import native
from support.compiling import analysis_of
from support.two_engines import counting, random_games_alike, tried, walk_alike

# camp - ford - mill is 2 steps, camp - wood - hill - mill is 3, and nothing leads to the isle.
ROUTES = """
scenario "Ways"
sides blue
turns 1..2
extend sector:
  digit: int
sectors:
  | sector | links      | digit |
  | camp   | ford, wood | 0     |
  | ford   | mill       | 1     |
  | wood   | hill       | 2     |
  | hill   | mill       | 3     |
  | mill   | far        | 4     |
  | far    |            | 5     |
  | isle   |            | 6     |
var trail: int = 0
turn:
  phase movement by blue
action move(to in sectors, route in paths(camp, to, within = 3)) in movement:
  for s in route: trail = trail * 10 + s.digit
  end phase
victory:
  draw at end
"""
CAMP, FORD, WOOD, HILL, MILL, FAR, ISLE = range(7)

MAP = """
scenario "Survey"
sides blue
turns 1..3
map field:
  squares 6 by 5, with diagonals
counted kind troop (troops)
troops:
  | troop |
  | foot  |
  | horse |
var at: sector = A1
var army: group of troop = 3 * foot + 2 * horse
var score: int = 0
crt luck:
  roll 1d6
  columns odds
  results int
  | roll | 1:2 | 1:1 | 3:2 |
  | 1-3  | 1   | 2   | 3   |
  | 4-6  | 4   | 5   | 6   |
turn:
  phase main by blue
value near: set of sector = reachable(at, within = 2, wall = column_of(to) == 4 and row_of(from) == 2)
action go(s in near, sent in parts(army)) in main:
  score += count(between(at, s)) + bearing(at, s) + count(around({at, s}, 1)) + count(footprint(s, 2, 2))
  if in_sight(at, s, blocked = row_of(to) == 3):
    let gain = roll luck(count(sent), 2)
    score += gain
  at = offset(s, 90, 1) otherwise s
  army = army - sent + foot
  end phase
victory:
  draw at end
"""

LOOPS = """
scenario "Long"
sides blue
var n: int = 0
turn:
  phase main by blue
action spin(times in 1..14) in main:
  n = 0
  while n < times: n += 1
action throw(times in 1..14) in main:
  for i in 1..times: n = roll 3d1
"""


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")


def both(text):
    position = Game(analysis_of(text).rules).opening()
    position.resume(None)
    return EnginePosition(position.copy()), native.accelerated(position)


def after(position, answer):
    position = position.copy()
    position.apply(answer)
    while position.pending and not hasattr(position.pending, "actor"):
        position.apply(3)
    return [position.read(one) for one in position.rules.variables if one.name in ("trail", "n")]


def test_routes_with_waypoints():
    slow, fast = both(ROUTES)
    machine, legal = fast._position.machine, []
    with counting("_recover") as traps:
        for to, via in product(range(7), [(), *product(range(7)), *product(range(7), repeat=2)]):
            is_legal = slow.is_legal(slow.actions[0], (to, via))
            assert fast._position.run("is_legal", machine.word((0, to, via))) == is_legal
            if is_legal:
                legal.append((to, via))
                assert after(fast, (0, to, via)) == after(slow, (0, to, via))
        assert after(fast, (0, MILL, ())) == [14]
        assert after(fast, (0, MILL, (WOOD,))) == after(fast, (0, MILL, (HILL,))) == [234]
    assert (FAR, (FORD,)) in legal and (FAR, (WOOD,)) not in legal and not traps.called


def test_geometry_tables_and_groups_need_no_host():
    game = Game(analysis_of(MAP).rules)
    with counting("_recover") as traps, counting("answer") as questions:
        assert walk_alike(game, 1, 12, every=2)
        random_games_alike(game, range(10))
    assert not traps.called and not questions.called


def test_a_limit_is_passed_at_the_same_step(monkeypatch):
    for module in (limits, play):
        monkeypatch.setattr(module, "STEPS", 10)
        monkeypatch.setattr(module, "DICE_IN_ALL", 20)
    slow, fast = both(LOOPS)
    for action in range(2):
        failures = []
        for times in range(1, 15):
            wanted = tried(after, slow, (action, times))
            with counting("_recover") as traps:
                assert tried(after, fast, (action, times)) == wanted
            failures.append(isinstance(wanted, str))
            assert traps.called == failures[-1]
        assert 0 < sum(failures) < 14
