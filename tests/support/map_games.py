"""Small scenarios that ask random questions of random maps, and keep the answers in their variables."""

from random import Random

_HEXES = ["hexes 6 by 5, flat", "hexes 5 by 6, pointy, odd rows right"]
_SQUARES = ["squares 6 by 5, with diagonals", "squares 5 by 5, without diagonals"]
_TABLE = "table 10 by 8 inches\n  lattice 2 inches"

_TEXT = """scenario "Survey"
sides blue
turns 1..40
map field:
  {ground}
var marked: set of sector = {{}}
var rate: fraction = 2/3
{variables}
value rough(s: sector): int = remainder(column_of(s) * 7 + row_of(s) * 3, 5)
turn:
  phase main by blue
action ask(here in sectors, there in sectors) in main:
  marked = marked + {{here}} - {{there}}
{lines}
  end phase
victory:
  draw at end
"""
_BLOCKED = ["to in marked", "rough(to) == 0", "to in marked and rough(from) < 3"]
_ASKED = {
    "int": [
        "distance(here, marked)",
        "distance(here, there)",
        "bearing(here, there)",
        "count(between(here, there))",
    ],
    "bool": [
        "in_contact(here, marked)",
        "in_sight(here, there, blocked = to in marked)",
        "in_sight(here, there, grazing = true, wall = rough(to) == rough(from))",
    ],
    "sector?": ["nearest(there, marked)", "offset(here, rough(there) * 75 - 100, 2)"],
    "set of sector": ["around(marked, rough(here))", "between(here, there, grazing = true)"],
}
_ON_HEXES = [("bool", "in_sight(here, there, along = to in marked)")]
_ON_SQUARES = [
    ("set of sector", "footprint(here, 2, rough(there))"),
    ("int", "sum(corner_distance(there, c) for c in corners_around(here, 2))"),
    ("int", "count(corner_in_sight(there, c, blocked = to in marked) for c in corners_around(here, 2))"),
    ("set of sector", "{near_square(there, c) for c in corners_around(here, 1)}"),
]
_ON_A_TABLE = [
    ("length", "measure(here, marked) + x_of(there) - y_of(here)"),
    ("sector?", "offset(here, rough(there) * 50, 3 inches)"),
    ("set of sector", "around(marked, 3 inches)"),
    ("set of sector", "reachable(here, within = 7 inches, width = 5 inches, blocked = to == there)"),
    ("length?", "path_cost(here, there, within = 9 inches, stop = to in marked)"),
]


def _search(chance):
    cost = chance.choice(["", "rough(to) + 1", "(rough(to) + 1) / 2", "rate * (rough(from) + 1)"])
    terms = {
        "within": chance.choice(["", "3", "rough(there)"]),
        "cost": cost,
        "blocked": chance.choice(["", *_BLOCKED]),
        "stop": chance.choice(["", "", *_BLOCKED]),
        "wall": chance.choice(["", "", "rough(from) + rough(to) == 3"]),
    }
    given = "".join(f", {name} = {term}" for name, term in terms.items() if term)
    return chance.choice(
        [
            ("set of sector", f"reachable(here{given})"),
            ("bool", f"can_trace(here, there{given})"),
            ("fraction?", f"path_cost(there, marked{given})"),
            ("int", f"sum(rough(s) for s in cheapest_path(here, there{given}))"),
            ("path?", f"cheapest_route(here, there{given})"),
        ]
    )


def map_game(seed):
    chance = Random(seed)
    ground = [*_HEXES, *_SQUARES, _TABLE][seed % 5]
    asked = [(type, one) for type, some in _ASKED.items() for one in some]
    asked += _ON_HEXES if ground in _HEXES else _ON_SQUARES if ground in _SQUARES else _ON_A_TABLE
    asked += [_search(chance) for _ in range(8)]
    first = {"int": "0", "bool": "false", "length": "0 inches", "set of sector": "{}"}
    return _TEXT.format(
        ground=ground,
        variables="\n".join(
            f"var v{at}: {type} = {first.get(type, 'none')}" for at, (type, _) in enumerate(asked)
        ),
        lines="\n".join(f"  v{at} = {one}" for at, (_, one) in enumerate(asked)),
    )
