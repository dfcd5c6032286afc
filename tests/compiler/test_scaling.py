"""What is done for a game of many pieces changes nothing but speed. Here a few pieces pass for many."""

import pytest

from scn_compiler.ir.operations import Op
from scn_compiler.ir.traversal import expressions
from scn_compiler.lower.passes import breadth
from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition
from scn_runtime.errors import IllegalDecision
from scn_runtime.game import Game
from scnlang import native
from scnlang.native.machine import Machine
from support.compiling import analysis_of
from support.large_games import large_game
from support.lowering import bare_rules, program_of, verified, verified_rules
from support.settings import SOAK

SEEDS = range(100) if SOAK else [2]  # in which a change must pass through a probe


@pytest.fixture(autouse=True)
def few_are_many(monkeypatch):
    monkeypatch.setattr(breadth, "LARGE", 16)
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")


def is_accepted(state, decision):
    try:
        state.copy().apply(decision)
    except IllegalDecision:
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_the_python_engine_plays_as_it_does_without_any_pass(seed):
    program, dice = program_of(large_game(seed)), Dice(seed)
    fast, plain = (Game(rules(program)).new(1) for rules in (verified_rules, bare_rules))
    earlier = []
    while plain.outcome is None and len(plain.moves) < 12:
        legal = plain.decisions()
        assert fast.decisions() == legal
        for decision in earlier[:: len(earlier) // 6 + 1]:
            assert is_accepted(fast, decision) == (decision in legal)
        decision, earlier = dice.pick(legal), legal
        fast.apply(decision)
        plain.apply(decision)
    assert fast.log == plain.log


@pytest.mark.parametrize("seed", SEEDS)
def test_tallies_follow_a_search_that_goes_back_and_forth(seed, monkeypatch):
    traps, recover = [], Machine._recover  # after one, the Python engine would answer in their place
    monkeypatch.setattr(Machine, "_recover", lambda *given: traps.append(1) or recover(*given))
    text, dice = large_game(seed), Dice(seed)
    plain, start = (
        EnginePosition.opening(Game(bare_rules(program_of(text)))),
        Game(analysis_of(text).rules).opening(),
    )
    start.resume(None)
    visited = [(plain, native.accelerated(start))]
    for _ in range(40):
        plain, fast = (one.copy() for one in dice.pick(visited[-5:]))
        if plain.pending is not None:
            answer = plain.random_answer(dice)
            plain.apply(answer)
            fast.apply(answer)
            visited.append((plain, fast))
        assert [fast.evaluate(side) for side in (0, 1)] == [plain.evaluate(side) for side in (0, 1)]
    assert not traps


def test_a_large_game_has_tallies_and_look_ups_and_a_small_one_neither(monkeypatch):
    def made():
        module = verified(program_of(large_game(0)))
        nodes = (node for function in module.functions for node in expressions(function.body))
        return any(getattr(node, "op", None) is Op.TALLY for node in nodes), bool(module.lookups)

    assert made() == (True, True)
    monkeypatch.setattr(breadth, "LARGE", 19)
    assert made() == (False, False)
