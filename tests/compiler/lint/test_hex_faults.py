"""The faults that errata of hex games most often mend, and what only looks like them."""

import pytest

from support.checking import changed, checked, faults

GAME = """\
scenario "Bandits"
use hex_wargame
sides blue, red
turns 1..3
terrains:
  | terrain | cost |
  | forest  | 2    |
map field:
  hexes 8 by 6
sectors:
  | sector                 | terrain | worth | home |
  | 0601, 0701, 0702, 0802 | sea     |       |      |
  | 0303                   | forest  |       |      |
  | 0806                   |         | 1     | red  |
units:
  | unit    | owner | attack | defense | movement | at   | arrives | entry |
  | rifles  | blue  | 4      | 4       | 2        | 0101 |         |       |
  | scouts  | blue  | 1      | 1       | 3        | 0102 |         |       |
  | relief  | red   | 4      | 4       | 3        |      | 2       | 0805  |
  | militia | red   | 2      | 2       | 3        | 0806 |         |       |
"""
BANDITS = "units:\n  | unit | owner | attack | defense | movement |\n  | bandits | red | 2 | 2 | 3 |\n"
HUNT = "victory:\n  blue wins at once if bandits.eliminated\n"
LAIRS = BANDITS + HUNT + "on start of game:\n  draw h in lairs{}: place(bandits, h)\n"
FOUND = "var found: bool = false\nvictory:\n  blue wins at once if found\n"
ONCE = "on entered(u, h) once if h == 0202:"

# Slips that have nothing to do with one another share a file, since the ruleset is slow to check.
SLIPS = [
    [
        ("never-in-play", "| bandits | red | 2 | 2 | 3 |", BANDITS),
        ("never-in-play", "| raiders x3 | red | 2 | 2 | 3 |", "  | raiders x3 | red | 2 | 2 | 3 |\n"),
        ("bad-cost", "modify step_cost(_, _, b) if b == 0404 = 0", None),
        ("wasted-once", ONCE, f'{ONCE}\n  if u == scouts: say "Found."\n'),
    ],
    [
        ("outside-turns", "on destroyed(_): relief.arrives = current_turn + 30", None),
        ("outside-turns", "on start of game: relief.arrives = 4", None),
        ("wasted-once", ONCE, f"{ONCE}\n  if u.attack > 1: return\n  found = true\n{FOUND}"),
    ],
]


@pytest.mark.parametrize("slips", SLIPS)
def test_each_slip_gets_one_warning_at_its_line(slips):
    found = faults(GAME + "".join(text or f"{line}\n" for _, line, text in slips))
    assert found == [(code, line) for code, line, _ in slips]


SOUND = [
    BANDITS
    + "on end of turn if current_turn == 2: place(bandits, 0505)\n"
    + "modify step_cost(_, _, b) if b == 0404 = 0\nmodify step_cost = if it == 0 then 1 else it\n"
    + f'{ONCE}\n  if u.attack > 1: say "The mine goes off."\n',
    BANDITS
    + 'action raid(u in units where u.at == none) in combat: say "{u} raids from afar."\n'
    + f'{ONCE}\n  if u == scouts: found = true\n  else: say "Nothing."\n{FOUND}',
    "region lairs: 0503, 0505, 0701\n" + LAIRS.format(" where h != 0701"),
    "on destroyed(_): relief.arrives = current_turn + 1\n",
]


@pytest.mark.parametrize("text", SOUND)
def test_what_can_happen_gets_none(text):
    assert faults(GAME + text) == []


def test_a_rule_that_brings_on_one_unit_does_not_excuse_another():
    late = "".join(f"  | {name} | red | 2 | 2 | 3 | 0805 |\n" for name in ("bandits", "guards"))
    rows = f"units:\n  | unit | owner | attack | defense | movement | entry |\n{late}"
    found = faults(f"{GAME}{rows}on destroyed(_): guards.arrives = current_turn + 1\n")
    assert found == [("never-in-play", "| bandits | red | 2 | 2 | 3 | 0805 |")]


def test_a_road_that_strays_into_the_sea_is_found_unless_it_names_the_hex():
    rails = "roads:\n  | road | cost |\n  | rail | 1 |\n"
    lines = "road: 0602 to 0604, 0703 to 0702 to 0701\nrail: 0803 to 0801\n"
    (found,) = checked(GAME + rails + lines).diagnostics
    assert (found.code, found.span.text) == ("stray-line", "0803 to 0801") and "`0802`" in found.message


def test_every_start_that_is_out_of_reach_is_named():
    (found,) = checked(GAME + "region lairs: 0503, 0701, 0801\n" + LAIRS.format("")).diagnostics
    assert found.code == "unreachable-objective" and "`0701` or `0801`" in found.message
    assert found.span.source.line_text(found.span.line).startswith("region lairs")


MARCH = """\
scenario "March"
sides blue
turns 1..3
kind ground (grounds):
  toll: int
  closed: bool = false
grounds:
  | ground | toll | closed |
  | plain  | 1    |        |
  | wood   | 2    |        |
  | lake   | 0    | yes    |
extend sector:
  ground: ground = plain
map field:
  hexes 3 by 3
sectors:
  | sector | ground |
  | 0202   | wood   |
  | 0303   | lake   |
var camp: sector = 0101
value price(h: sector): int = h.ground.toll
turn:
  choose h in reachable(camp, within = 3, cost = if to.ground.closed then none else price(to)) by blue:
    camp = h
victory:
  blue wins at end
"""


def test_a_cost_is_followed_back_to_its_cell_or_its_modifier():
    assert faults(MARCH) == []
    assert faults(changed(MARCH, "| wood   | 2 ", "| wood   | 0 ")) == [("bad-cost", "| wood | 0 | |")]
    assert faults(MARCH + "modify price = it - 1\n") == [("bad-cost", "modify price = it - 1")]
    assert faults(MARCH + "modify price(h) if h.ground == wood = it - 1\n") == []
    assert faults(changed(MARCH, "within = 3", "within = 3, free_steps = true") + "modify price = 0\n") == []


LEGEND = """\
results:
  | result | defender_steps | defender_retreat |
  | DRL    | 1              | 2                |
override crt combat:
  roll 1d6
  columns odds
  results result
  high rolls are better
  | roll | 1:1 | 2:1 |
  | 1-3  | NE  | DR  |
  | 4-5  | DR  | DRL |
  | 6    | DRL | DE  |
"""


def test_a_result_added_to_a_legend_ranks_where_the_table_puts_it():
    assert faults(GAME + LEGEND) == []
    muddled = changed(LEGEND, "| 6    | DRL | DE  |", "| 6    | DRL | NE  |")
    assert [code for code, _ in faults(GAME + muddled)] == ["table-reversal"]


def test_a_table_imported_under_another_name_is_never_used():
    table = "crt land:\n  roll 1d6\n  results int\n  | roll | result |\n  | 1-6 | 1 |\n"
    assert faults(GAME + "use land\n", land=table) == [("never-used", "crt land:")]
