"""Plays numbered games and counts them. This is all that runs on a worker."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from scn_runtime.bots import custom
from scn_runtime.bots.open_games import play_openly
from scn_runtime.bots.registry import make_bots, play_on
from scn_runtime.engine import Ending, EnginePosition, random_games
from scn_runtime.errors import RuleError, ScnError
from scn_runtime.game import Game
from scn_runtime.position import located
from scn_runtime.state import State

from .offers import WatchedBot
from .plan import Plan
from .tally import MOST_FAILURES, Tally
from .watching import Observer

_BETWEEN_TRIES = 50  # games played singly, before it is asked again whether many can be played together


def failure_message(error: Exception) -> str:
    if isinstance(error, ScnError):
        return str(error)
    return f"scn has a bug, which is no fault of your file ({type(error).__name__}: {error})."


def replayed(plan: Plan, game: Game, number: int) -> State:
    """With its record, for a save. A game that fails is given as far as it got."""
    custom.SOURCES.update(plan.bot_sources)
    seed = plan.seed_of(number)
    state = game.unstarted(seed, game.bots_cap(plan.max_turns), story=False)
    try:
        state.run_on()
        play_on(state, make_bots(dict(plan.bots), seed))
    except Exception:  # the run has counted and reported it
        pass
    return state


def _between_bots(
    plan: Plan, game: Game, tally: Tally, seed: int, watcher: Observer | None, is_audited: bool
) -> EnginePosition:
    names, cap = dict(plan.bots), game.bots_cap(plan.max_turns)
    played = play_openly(game, make_bots(names, seed), seed, cap)
    if played:
        with suppress(RuleError):  # a Match words it
            return played.retell(watcher, is_audited, tally.offered, tally.taken)
    if watcher:
        watcher.began_game()
    state = game.unstarted(seed, cap, story=False)
    state.position.story = watcher
    if is_audited:
        state.position.audit(watcher)
    state.run_on()
    bots = make_bots(names, seed)
    play_on(state, {actor: WatchedBot(bot, tally.offered, tally.taken) for actor, bot in bots.items()})
    return EnginePosition.at(state)


def _count(tally: Tally, endings: list[tuple[Ending, int, int]], number: int) -> int:
    """Of the games from that number on. Gives how many there were."""
    for (result, turn, decisions), games, first in endings:
        tally.endings[result, turn] += games
        tally.decisions += decisions
        tally.examples.setdefault(result, number + first)
    return sum(games for _, games, _ in endings)


def _batch(plan: Plan, game: Game, numbers: range, heard: set[int]) -> Tally:
    tally, observer = Tally(), Observer(game.rules, set(heard), judges=not plan.is_random)
    at_random = random_games(game, plan.max_turns) if plan.is_random else None
    play = at_random or partial(_between_bots, plan, game, tally)
    first_seed, listens, number, next_try = plan.seed_of(0), observer.is_needed, numbers.start, 0
    while number < numbers.stop:
        if at_random and not listens and number >= next_try:
            endings = at_random.endings(range(first_seed + number, first_seed + numbers.stop))
            number, next_try = (
                number + _count(tally, endings, number),
                0 if endings else number + _BETWEEN_TRIES,
            )
            continue
        try:
            if listens:
                observer.began_game()
                end = play(first_seed + number, observer, observer.must_audit)
                with located(game.rules):
                    observer.ended_game(end)
                listens = observer.is_needed
            else:
                end = play(first_seed + number, None, False)
        except Exception as error:
            tally.failed += 1
            if len(tally.failures) < MOST_FAILURES:
                tally.failures.setdefault(failure_message(error), number)
        else:
            tally.decisions += end.decisions
            tally.endings[(result := end.result), end.turn] += 1
            tally.examples.setdefault(result, number)
        number += 1
    tally.lost, tally.fired = observer.lost, observer.heard
    tally.fights, tally.stood = observer.fighting.fights, observer.stood
    return tally


def play_batch(plan: Plan, numbers: range, heard: list[set[int]]) -> list[Tally]:
    """A tally for each of the plan's settings. Rules already `heard` to fire need not be listened for."""
    custom.SOURCES.update(plan.bot_sources)
    return [_batch(plan, game, numbers, its) for game, its in zip(plan.games, heard, strict=True)]
