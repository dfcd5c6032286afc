"""The optimiser changes nothing but speed: no result, no failure and no line of the story."""

from random import Random

import pytest

from scn_runtime.errors import RuleError
from scn_runtime.game import Game
from support.generating import Generator
from support.large_games import large_game
from support.lowering import bare_rules, program_of, verified, verified_rules
from support.secret_games import secret_game
from support.settings import SOAK
from support.value_games import value_game

GAME = """\
scenario "Either way"
sides blue, red
kind unit (units):
  side: side
  var at: sector?
extend sector:
  height: int = 2
sectors: camp, mill
units:
  | unit    | side | at   |
  | mob x12 | blue | camp |
  | lost    | red  |      |
var x: int = 2000000000
var zero: int = 0
var out: int = 0
value never: bool = false
value scale(n: int, k: int): int = n * k
value fourth(n: int): int = scale(scale(n, n), scale(n, n))
value second(a: int, b: int): int = b
value high(u: unit): bool = (the u.at).height > 1
value nobody(n: int): set of unit = {{u in units where n < 0}}
turn:
  phase main by blue
action go in main:
  out = {}
"""


def outcome(expression, optimised):
    state = Game((verified_rules if optimised else bare_rules)(program_of(GAME.format(expression)))).new(1)
    try:
        state.apply("go")
    except RuleError as error:
        return f"{error.place.line}: {error.message}"
    (out,) = (one for one in state.game.rules.variables if one.name == "out")
    return out.read(state.position.data)


@pytest.mark.parametrize("optimised", [True, False])
@pytest.mark.parametrize(
    "expression, result",
    [
        ("remainder(scale(scale(scale(scale(x, 1000), 1000), 1000), 1000), 97)", 2 * 10**21 % 97),
        ("remainder(fourth(x) * fourth(x), 97)", (2 * 10**9) ** 8 % 97),
        # What could fail is never reached, so it must not be moved ahead.
        ("sum(fourth(fourth(x)) for u in units where zero > 0)", 0),
        ("count(u in units where zero > 0 and column_of(camp) + x * x * x + distance(camp, mill) > 0)", 0),
        # The language spares these.
        ("if high(lost) and never then 1 else 2", 2),
        ("count(u in units where high(u) and u.side == blue)", 12),
        ("if any({u in units where high(u)}) then 1 else 2", 1),
    ],
)
def test_a_result_is_the_same_in_both_builds(expression, result, optimised):
    assert outcome(expression, optimised) == result


@pytest.mark.parametrize("optimised", [True, False])
@pytest.mark.parametrize(
    "expression, line, words",
    [
        ("min(fourth(fourth(x)), 1)", 17, "too large"),
        ("min(fourth(x) * fourth(x) * fourth(x), 1)", 25, "too large"),
        ("scale(x, 2)", 25, "4000000000 is too large"),
        ("second(fourth(x) * fourth(x) * fourth(x), 1)", 25, "too large"),
        ("second(1 / zero rounded down, 1)", 25, "divides by zero"),
        ("second(column_of(camp), 1)", 25, "on no `map`"),
        ("count(u in units where high(u))", 20, "is none"),
        # A result that is known beforehand spares no failure on the way to it.
        ("sum(0 for u in units where high(u))", 20, "is none"),
        ("0 * (1 / zero rounded down)", 25, "divides by zero"),
        ("if high(lost) then 1 else 1", 20, "is none"),
        ("second(1 / zero rounded down, 2) + count(nobody(1))", 25, "divides by zero"),
        ("if any(n in 0..1 where 1 / zero rounded up > n or n == 0) then 1 else 2", 25, "divides by zero"),
    ],
)
def test_a_failure_is_the_same_in_both_builds(expression, line, words, optimised):
    failure = outcome(expression, optimised)
    assert failure.startswith(f"{line}: ") and words in failure


def story_of(rules, seed):
    random, state = Random(seed), Game(rules).unstarted(seed)
    try:
        state.run_on()
        for _ in range(25):
            if state.outcome is None:
                state.apply(random.choice(state.decisions()))
    except RuleError as error:
        return str(error), state.moves, state.log
    return state.outcome, state.moves, state.log


def harsh_game(seed):
    return Generator(Random(seed), harsh=True).scenario()


@pytest.mark.parametrize("seed", range(300 if SOAK else 5))
@pytest.mark.parametrize("generate", [harsh_game, secret_game, value_game])
def test_generated_scenarios_play_alike(generate, seed):
    program = program_of(generate(seed))
    fast, plain = verified_rules(program), bare_rules(program)
    for game in range(3):
        assert story_of(fast, game) == story_of(plain, game)


@pytest.mark.parametrize("seed", range(100 if SOAK else 1))
def test_caches_that_are_patched_hold_what_emptied_ones_would(seed):
    """Those scenarios have too few pieces for it."""
    program = program_of(large_game(seed))
    assert seed or any(cache.patch for cache in verified(program).caches)
    assert story_of(verified_rules(program), seed) == story_of(bare_rules(program), seed)
