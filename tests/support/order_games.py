"""Random games with a simultaneous phase, whose orders read and change what the sides share."""

import random

FRAME = """\
scenario "Orders"
sides blue, red, green
turns 1..2
map field:
  hexes 3 by 2
kind unit (units):
  owner: side
  var at: sector
units:
  | unit  | owner | at   |
  | guard | blue  | 0101 |
  | horde | red   | 0302 |
  | rebel | green | 0201 |
counted kind troop (troops)
troops: foot, horse
var camp: group of troop = 3 * foot + 2 * horse
var pot: int = 0
var own[side]: int = 1
var marked: set of sector = {}
var share: fraction = 0
var last: side? = none
var plan[side]: int = 0, seen by it
event noticed(s: side)
on noticed(s): own[s] += pot
turn:
  phase orders by sides simultaneously
  phase talk by sides alternating until all pass
on end of orders:
  pot += roll 1d6
action done in orders, talk: end phase
action chat in talk once each turn: pot += 1
victory:
  s wins at end for s in sides if all(own[s] > own[o] for o in sides where o != s)
value advantage(s: side): int = min(own[s], 6) + plan[s]
"""
_STEPS = [
    "pot += {n}",
    "own[active] = {n}",
    "own[active] += pot",
    "own[next(active)] -= {n}",
    "last = red",
    "share += {n} / 2",
    "own[active] += roll 1d6",
    "if roll 1d6 > 3: pot -= 1",
    "choose k in 1..3 by active: own[active] += k",
    "choose k in 1..3 by active secretly: plan[active] = k",
    "draw s in sectors: marked += s",
    "emit noticed(active)",
    "emit noticed(active) afterwards",
    'say "The pot holds {{pot}}."',
    "camp += horse",
]
_ACTIONS = [
    ("(n in 1..3 where n != pot)", "n", []),
    ("(s in sectors where s not in marked)", "1", ["marked += s"]),
    ("(g in parts(camp, size = 1..2))", "count(g)", ["camp -= g"]),
    (
        "(u in units where u.owner == active, to in sectors, r in paths(u.at, to, within = 2))",
        "count(r)",
        ["for s in r: u.at = s"],
    ),
    ("", "2", []),
]
_PLOT = "action plot(n in 1..3) in orders secretly once each turn for n: plan[active] += n\n"


def order_game(seed):
    """Games of odd seeds have secret orders too."""
    pick, text = random.Random(seed), FRAME + _PLOT * (seed % 2)
    for number in range(3):
        parameters, amount, steps = pick.choice(_ACTIONS)
        steps = [*steps, *(step.format(n=amount) for step in pick.sample(_STEPS, 2))]
        text += f"action order_{number}{parameters} in orders{' once each turn' * (number > 0)}:\n"
        text += "".join(f"  {step}\n" for step in steps)
    return text
