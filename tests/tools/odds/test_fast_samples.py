"""An estimate has the same figures one sample at a time, in batches, and on the fast engine."""

from functools import cache

import pytest

from scnlang.native import guests
from scnlang.odds import sampling, set_up
from scnlang.odds.asking import Request, ask
from support.compiling import rules_of
from support.settings import SOAK

RAID = """\
scenario "Raid"
sides blue, red
turns 1..2
var loot[side]: int = 0
var alarm: int = 0
crt fight:
  roll 1d6
  columns number
  results int
  | roll | 0 | 3 |
  | 1-3  | 0 | 1 |
  | 4-6  | 2 | 3 |
procedure sneak(tries: int): bool
  repeat tries times:
    if roll 2d6 + alarm > 10: return false
  return true
on start of game: alarm = roll 1d3
turn:
  for s in sides:
    phase raiding by s
action raid(n in 1..3) in raiding:
  require n > 1 or alarm < 3: "The guards are awake."
  loot[active] += roll fight(n)
  choose more in 0..1 by active: alarm += more * roll 1d4
  end phase
victory:
  s wins at end for s in sides if loot[s] > loot[next(s)]
"""
QUESTIONS = [
    Request("game", at_random=True),
    Request("sneak(3)"),
    Request("raid(1)", at_random=True),
    *[Request("raid(3)", goal="loot[blue] > alarm", at_random=True)] * SOAK,
]


@cache
def raid():
    return rules_of(RAID)


def figures(odds):
    return list(odds.distribution.items()), odds.chance, odds.notes, odds.samples


@pytest.mark.parametrize(
    ("request_", "is_dealt"), [*((one, False) for one in QUESTIONS), (QUESTIONS[2], True)]
)
def test_the_figures_are_the_same(request_, is_dealt, monkeypatch):
    if is_dealt:  # as if the set-up could go too many ways
        monkeypatch.setattr(set_up, "PRELUDE_SHARE", 0)
        monkeypatch.setattr(sampling, "_LONG_LINE", 0)
    rules, request = raid(), Request(**vars(request_) | {"samples": 150})
    monkeypatch.setenv("SCN_DEBUG", "1")
    monkeypatch.setattr(sampling, "FEWEST_SAMPLES", 150)
    one_by_one = ask(rules, request)
    monkeypatch.setattr(sampling, "FEWEST_SAMPLES", 5)
    monkeypatch.setattr(sampling, "HEARD_WORK", 0)
    for engine in ("python", "wasm"):
        monkeypatch.setenv("SCN_ENGINE", engine)
        before, found = guests.RUNS["play_lines", True], ask(rules, request)
        assert figures(found) == figures(one_by_one)
        assert (guests.RUNS["play_lines", True] > before) == (engine == "wasm")
    assert len(one_by_one.distribution) > 1
