"""A check that reuses earlier ones gives the same program and faults as one that starts afresh."""

from random import Random

import pytest

from scn_compiler import NotFound, SourceText, check_typed, typed
from scn_compiler.program.symbols import Symbol
from scn_compiler.program.whole import Program
from scn_compiler.typecheck import incremental, routines
from scn_compiler.typecheck.world import World
from support.bundled import PLAYABLE
from support.checking import bundled_text, changed
from support.programs import first_difference
from support.settings import SOAK

RULES = """\
ruleset "Skirmish"
enum mood: calm, wild
setting reach: int = 1
setting limit: int
option season: mood = calm
region heights: hill
sectors: hill, vale
kind ground (grounds):
  cost: int = 1
grounds:
  | ground | cost |
  | plain  | 2    |
kind unit (units):
  owner: side
  size: int = 1
  var at: sector?
kind card (cards)
attribute hardy(steps: int) for unit:
  modify power(here) = it + steps
crt clash:
  roll 1d6
  results hit, miss
  | roll | result |
  | 1-3  | miss   |
  | 4-6  | hit    |
die omen: 1, 2, 3
event fell(u: unit)
var deck: set of card = cards
value power(u: unit): int = u.size + reach
  stages early, late
value share(n: int): fraction = n / plain.cost + n / (count(units) - 3)
value everyone: text = "{units}"
value all_and(u: unit): set of unit = {units, units - u} + {units}
value largest: int = max(u.size for u in units) otherwise 0
value is_placed(u: unit): bool = u.at != none
value is_high(u: unit): bool = is_placed(u) and is_summit(u.at)
value is_summit(h: sector): bool = h in heights
value is_heard: bool = heard(fell)
value after(u: unit): unit = next(u)
value has_cards: bool = any(cards) and points(active) > 0
value temper: int:
  match season:
    calm: return power(u = the first(units))
    wild: return limit
procedure strike(u: unit):
  let foe = first(o in units where o.owner != u.owner)
  match roll clash:
    hit: emit fell(u)
    miss: say "{u} misses {foe}."
procedure pray(): int
  return roll omen + roll 1d6
procedure harden(u: unit):
  attach hardy(2) to u
procedure gaze(u: unit):
  choose h in sectors by u.owner "Where?": u.at = h
optional rule storm:
  modify power in late = it - 1
action attack(u in units where u.owner == active and u.at != none) in battle:
  require power(u) > 0 as weak: "{u} is too weak."
  strike(u)
  end phase
action wait in battle: start storm
forbid attack(u) if u.size > limit: "Too large."
on start of battle if current_turn == 2: say "Dawn."
assert u.size > 0 for u in units
words:
  | name      | title    |
  | power     | strength |
  | power.u   | piece    |
  | unit.size | bulk     |
"""
GAME = """\
scenario "Raid"
use rules
sides blue, red
turns 1..3
limit: 5
units:
  | unit | owner | size | at   |
  | foot | blue  | 2    | hill |
  | guns | red   | 3    | vale |
turn:
  phase battle by blue
victory:
  blue wins at end
"""
CRT = "override crt clash:\n  roll 1d6\n  results {}\n  | roll | result |\n  | 1-3 | {} |\n  | 4-6 | hit |\n"
ADDED = [
    "units:\n  | unit | owner |\n  | horse | red |\n",
    "units:\n  | unit | owner |\n  | horse x3 | red |\n",
    "cards: ace\n",
    "cards: ace, king, u, foe\n",
    "sectors: ford\noverride region heights: ford, vale\n",
    "override grounds:\n  | ground | cost |\n  | plain | 0 |\n",
    "extend unit:\n  create up to 2\n",
    "extend unit:\n  size: bool = true\nassert foot.size\n",
    "reach: 4\n",
    "override option reach: int = 2\n",
    "override value power(u: unit): int = 9\n",
    "override value power(piece: unit): int = 9\n",
    "override value power(u: unit): int = 9\n  stages late, early\n",
    "override value power(u: unit): int = 9\n  stages dawn\n",
    "override value is_placed(u: unit): bool = true\n",
    "override procedure strike(u: unit):\n  pass\n",
    "override action attack(u in units, h in sectors) in battle: pass\n",
    "override die omen: star, moon\n",
    "override rule storm:\n  modify power = 1\n",
    CRT.format("miss, hit", "miss"),
    CRT.format("hit, miss, rout", "rout"),
    "value power: bool = true\nassert power\n",
    "var deck: int = 1\nassert deck == 1\n",
    "on fell(u): u.at = none\n",
    "attribute bold for unit\non start of game: attach bold to foot\n",
    "points:\n  blue scores 1/2\n",
    "kind player (players):\n  team: side\nplayers:\n  | player | team |\n  | ann | blue |\n"
    "seats p in players for p.team\n",
    "waive weak\n",
    "assert typo\n",
]
EDITS = [
    *((GAME + text, RULES) for text in ADDED),
    (changed(GAME, "limit: 5\n", ""), RULES),
    (changed(GAME, "blue, red", "red, green, blue"), RULES),
    (changed(GAME, "  phase battle", "  phase supply by red\n  phase battle"), RULES),
    (changed(GAME, "phase battle", "phase melee"), RULES),
    (changed(GAME, "  | guns | red   | 3    | vale |\n", ""), RULES),
    (changed(GAME, "use rules", "use rules as old"), RULES),
    (GAME, changed(RULES, "size: int", "size: fraction")),
]
# The same file on top of different ones.
UPPER = 'ruleset "Upper"\nuse lower\nvalue odds(u: unit): int = power(u) + u.size + share(1) rounded up\n'
UPPER += "procedure hurt(u: unit):\n  u.at = hill\n  match season:\n    calm, wild: pass\n"
BENEATH = [
    RULES,
    changed(RULES, "size: int", "size: fraction"),
    changed(RULES, "var at:", "at:"),
    changed(RULES, "var at: sector?", "var at: sector?, quiet"),
    changed(RULES, "calm, wild", "wild, calm"),
    changed(RULES, "calm, wild", "calm, wild, sly"),
    changed(RULES, "sectors: hill, vale", "sectors: vale, hill"),
    changed(RULES, "value power", "private value power"),
]


def read(main, **files):
    def find(user, target, is_path):
        try:
            return SourceText(f"{target}.scn", f"{target}.scn", files.get(target) or bundled_text(target))
        except KeyError:
            raise NotFound(f"There is no `{target}`.") from None

    return typed(SourceText("main.scn", "main.scn", main), find)


@pytest.fixture
def same_both_ways(monkeypatch):
    def compare(main, **files):
        with incremental.expecting_more():
            shared = read(main, **files)
        with monkeypatch.context() as patch:
            patch.setattr(incremental.Memory, "read", lambda self, entry, check, *_: check(self.world, entry))
            afresh = read(main, **files)
        assert shared.diagnostics == afresh.diagnostics, main
        assert first_difference(shared.program, afresh.program) is None, main
        return shared

    incremental.forget()
    return compare


def test_in_any_order_of_scenarios_that_override_shadow_or_break_the_rules(same_both_ways):
    assert check_typed(same_both_ways(GAME, rules=RULES)).diagnostics == ()
    broken = sum(same_both_ways(main, rules=rules).has_errors for main, rules in EDITS)
    assert 8 <= broken <= len(EDITS) - 15
    dice = Random(1)
    for _ in range(300 if SOAK else 3):
        same_both_ways(GAME + "".join(dice.sample(ADDED, dice.randint(0, 3))), rules=RULES)


def test_after_an_edit_to_a_file_beneath(same_both_ways):
    main = changed(GAME, "use rules", "use upper")
    found = [same_both_ways(main, upper=UPPER, lower=lower).has_errors for lower in BENEATH]
    assert found == [False, True, True, False, False, True, False, False]


def test_bundled_games_share_their_rulesets(same_both_ways):
    names = PLAYABLE if SOAK else ["mission_albany", "mission_boston"]
    for name in Random(1).sample(names, len(names)):
        assert not same_both_ways(bundled_text(name)).has_errors


def test_only_what_a_scenario_changes_is_checked_again(monkeypatch):
    incremental.forget()
    with incremental.expecting_more():
        read(GAME, rules=RULES)
    again, check = [], routines.read_procedure
    monkeypatch.setattr(
        routines,
        "read_procedure",
        lambda world, entry: again.append(entry.symbol.name) or check(world, entry),
    )
    read(GAME + ADDED[1] + "override die omen: 4, 5\n", rules=RULES)
    assert "pray" in again and "gaze" not in again


# What `fingerprints` covers, or what a record adds to.
COVERED = {
    Symbol: """
        __class__ bearer binders body computed counts_as creation default_stage end everything fields
        has_route in_play index initial instances is_constant is_counted is_enum kind members module mutable
        name named number owner parameters plural quiet requirements role span stages start status stop
        style text turns type""",
    Program: """
        active active_seat allies allies_of assertions attribute clause clauses corner current_phase
        current_turn grades hooks kinds map moments phase points_type provenance references result scores
        seats sector side""",
    World: """
        _phase actions all_of broken calls declarations events field fields filled hook_names instances
        instances_named lines_with_calls phase phases prefers presumed program ranged_over refer report
        resolve terms trace type types written""",
}


def test_a_recorded_check_reads_nothing_that_is_not_covered(monkeypatch):
    """If this fails, add the attribute to `fingerprints` and to COVERED, or call `World.forgo` there."""
    reading, read_in_all, usual = [], set(), incremental.Memory.read

    def spy_on(sort):
        def spy(self, name):
            for names in reading:
                names.add((sort, name))
            return object.__getattribute__(self, name)

        monkeypatch.setattr(sort, "__getattribute__", spy)

    def spied_read(self, entry, check, *rest):
        def spied(world, entry):
            before = self._untracked()
            reading.append(set())
            check(world, entry)
            names = reading.pop()
            is_recorded = entry.home in self._records and world.trace.is_repeatable
            read_in_all.update(names if is_recorded and self._untracked() == before else ())

        usual(self, entry, spied, *rest)

    for sort in COVERED:
        spy_on(sort)
    monkeypatch.setattr(incremental.Memory, "read", spied_read)
    incremental.forget()
    with incremental.expecting_more():
        for main in (GAME, *map(bundled_text, PLAYABLE if SOAK else ["mission_albany"])):
            read(main, rules=RULES)
    assert (Symbol, "parameters") in read_in_all
    others = sorted(
        f"{sort.__name__}.{name}" for sort, name in read_in_all if name not in COVERED[sort].split()
    )
    assert not others, " ".join(others)
