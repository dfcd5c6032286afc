"""What is done for a game of many pieces changes nothing but speed. Here a few pieces pass for many."""

import pytest

from scn_compiler.emit.wasm import memory, tallies
from scn_compiler.emit.wasm.library import tallies as library
from scn_compiler.ir.operations import Op
from scn_compiler.ir.subjects import Tally
from scn_compiler.ir.traversal import expressions
from scn_compiler.lower.passes import breadth, tallying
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
from support.two_engines import tried

SEEDS = range(100) if SOAK else [2]  # in which a change must pass through a probe


@pytest.fixture(autouse=True)
def few_are_many(monkeypatch):
    monkeypatch.setattr(breadth, "LARGE", 16)
    monkeypatch.setattr(breadth, "HUGE", 16)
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


@pytest.fixture
def traps(monkeypatch):
    """After one, the Python engine answers in the module's place."""
    found, recover = [], Machine._recover
    monkeypatch.setattr(Machine, "_recover", lambda *given: found.append(1) or recover(*given))
    return found


def evaluations_of_a_search(text, seed):
    """It goes back and forth among positions, as a bot does, and compares the engines at each."""
    plain = EnginePosition.opening(Game(bare_rules(program_of(text))))
    start, dice, found = Game(analysis_of(text).rules).opening(), Dice(seed), []
    start.resume(None)
    visited = [(plain, native.accelerated(start))]
    for _ in range(40):
        plain, fast = (one.copy() for one in dice.pick(visited[-5:]))
        if plain.pending is not None:
            answer = plain.random_answer(dice)
            plain.apply(answer)
            fast.apply(answer)
            visited.append((plain, fast))
        for side in (0, 1):
            found.append(tried(plain.evaluate, side))
            assert tried(fast.copy().evaluate, side) == found[-1]
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_tallies_give_the_sums_that_are_written(seed, traps, monkeypatch):
    if seed % 2 == 0:
        monkeypatch.setattr(memory, "_LARGEST_FLAT", 16)  # so that variables lie in chunks
    evaluations_of_a_search(large_game(seed), seed)
    assert not traps


def test_a_term_that_fails_spoils_no_later_sum():
    risky = "sum(60 / (u.hits + alarm - 2) rounded down for u in units where u.at != none)"
    found = evaluations_of_a_search(large_game(2).replace("int = 1 * ", f"int = {risky} + "), 2)
    failures = [at for at, one in enumerate(found) if one == "failed: This divides by zero."]
    assert failures and any(isinstance(one, int) for one in found[failures[0] :])


def test_a_tally_that_runs_out_of_room_is_given_up(traps, monkeypatch):
    monkeypatch.setattr(tallies, "_ROOM", 4096)
    evaluations_of_a_search(f"{large_game(2)}# with no room\n", 2)
    assert 0 < len(traps) < 10


def test_a_tally_that_starts_afresh_too_often_is_given_up(traps, monkeypatch):
    """These are blind to every change, so their sums are right only if they are not used again."""
    monkeypatch.setattr(library, "FREE_RESTARTS", 0)
    monkeypatch.setattr(tallying, "Tally", lambda *given: Tally(*given)._replace(sources=()))
    assert len(set(evaluations_of_a_search(f"{large_game(2)}# and blind\n", 2))) > 4
    assert not traps


def test_a_large_game_has_tallies_and_look_ups_and_a_small_one_neither(monkeypatch):
    def made():
        module = verified(program_of(large_game(0)))
        nodes = (node for function in module.functions for node in expressions(function.body))
        return any(getattr(node, "op", None) is Op.TALLY for node in nodes), bool(module.lookups)

    assert made() == (True, True)
    monkeypatch.setattr(breadth, "LARGE", 19)
    assert made() == (False, False)
