"""Plays one game in the Python engine and in the fast one, and compares all that a bot can ask."""

from contextlib import contextmanager
from itertools import islice
from unittest.mock import patch

from scn_runtime.bots.registry import assign_bots, make_bots
from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition, RandomPlay
from scn_runtime.errors import RuleError
from scn_runtime.steps import ActionStep
from scn_runtime.watcher import Fired
from scnlang import native
from scnlang.native.machine import Machine


@contextmanager
def counting(method):
    """The calls of a Machine's `_recover`, which are traps, or of its `answer`, which are questions."""
    with patch.object(Machine, method, autospec=True, side_effect=getattr(Machine, method)) as calls:
        yield calls


def tried(function, *arguments):
    try:
        return function(*arguments)
    except RuleError as error:
        return f"failed: {error.message}"


def _menu(position, dice):
    found = [list(islice(position.answers(), 80))]
    if isinstance(position.pending, ActionStep) and found[0]:
        number, *arguments = dice.pick(found[0])
        action = position.rules.actions[number]
        found += (
            [position.is_legal(one) for one in position.actions],
            position.is_legal(action, (*arguments,)),
        )
        if arguments:
            found += position.first_arguments(action), position.next_arguments(action, (*arguments[:-1],))
    return found


def _playout(position, dice):
    end = position.played_out(dice, 10)
    return end.result, end.turn, end.decisions - position.decisions, end.points()


def _readings(position, seed):
    dice, rules = Dice(seed), position.rules
    return [
        tried(_menu, position, dice) if hasattr(position.pending, "actor") else None,
        tried(_playout, position, dice),
        tried(position.points),
        rules.evaluation and tried(position.evaluate, seed % len(rules.sides)),
    ]


def _step(position, dice):
    answer = position.random_answer(dice)
    position.apply(answer)
    return answer, dice.state, position.pending, position.result, position.turn, position.active_side


def walk_alike(game, seed, steps, every=7):
    """False if the fast engine cannot play the game."""
    start = game.opening()
    if isinstance(tried(start.resume, None), str):
        return True
    slow, fast = EnginePosition(start), native.accelerated(start.copy())
    if fast is None:
        return False
    own, other = Dice(seed), Dice(seed)
    for step in range(steps):
        if slow.pending is None:
            break
        if step % every == 0:
            assert _readings(fast, step) == _readings(slow, step), step
            assert fast._position.in_python().key() == slow.key(), step
        taken = tried(_step, slow, own)
        assert tried(_step, fast, other) == taken, step
        if isinstance(taken, str):
            break
    return True


def random_game(play, seed):
    listener = Fired()
    end = play(seed, listener, True)
    return end.result, end.turn, end.decisions, end.points(), listener.clauses


def random_games_alike(game, seeds, max_turns=None):
    slow, fast = RandomPlay(game, max_turns), native.AcceleratedGames(game, max_turns)
    ends = [tried(random_game, slow, seed) for seed in seeds]
    assert [tried(random_game, fast, seed) for seed in seeds] == ends
    together = fast.endings(seeds)
    counted = {}
    # Not those ends: they add up the points too, which may fail where the game did not.
    for at, seed in enumerate(seeds[: sum(games for _, games, _ in together)]):
        end = slow(seed, None, False)
        decisions, games, first = counted.get((end.result, end.turn), (0, 0, at))
        counted[end.result, end.turn] = decisions + end.decisions, games + 1, first
    assert together == [((*ending, decisions), *rest) for ending, (decisions, *rest) in counted.items()]


def bots_game(game, bot, seed, most_moves):
    """Its moves, and the rules that were heard to fire."""
    state, listener = game.unstarted(seed, game.bots_cap(None), story=False), Fired()
    state.position.story = listener
    state.position.audit(listener)
    state.run_on()
    bots = make_bots(assign_bots(game, [bot]), seed)
    while state.asking and len(state.moves) < most_moves:
        actor = state.asking.actor
        state.apply(bots[actor].decide(state.view(game.rules.actors[actor])))
    return state.moves, listener.clauses
