"""Plays numbered games and counts them. This is all that runs on a worker."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from scn_runtime import limits, slots
from scn_runtime.bots import custom
from scn_runtime.bots.registry import make_bots, play_on
from scn_runtime.decisions import answer_for, read_decision
from scn_runtime.dice import Dice
from scn_runtime.errors import ScnError
from scn_runtime.game import Game
from scn_runtime.playout import RandomGames
from scn_runtime.position import Position, located
from scn_runtime.state import State
from scn_runtime.steps import ActionStep, Choice

from .plan import Plan
from .tally import MOST_FAILURES, Tally
from .watching import INSPECTED_GAMES, Observer

_INSPECTION_STREAM = 7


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


def _play(plan: Plan, game: Game, seed: int, observer: Observer, inspects: bool) -> Position:
    state = game.unstarted(seed, game.bots_cap(plan.max_turns), story=False)
    position, rules, dice = state.position, game.rules, Dice(seed, _INSPECTION_STREAM)
    position.story = observer
    state.run_on()
    bots = make_bots(dict(plan.bots), seed)
    if not inspects:
        play_on(state, bots)
        return position
    views = {}
    while (asking := state.asking) is not None and position.decisions < limits.DECISIONS:
        if asking.actor not in views:
            views[asking.actor] = state.view(rules.actors[asking.actor])
        decision = bots[asking.actor].decide(views[asking.actor])
        if isinstance(decision, str):
            decision = read_decision(decision, isinstance(asking, Choice))
        with located(rules):
            answer = answer_for(rules, position.data, asking, decision)
            if isinstance(asking, ActionStep):
                observer.inspect(rules.phases[asking.phase].actions, position.data, answer, dice)
        state.answer(answer)
    return position


def _batch(plan: Plan, game: Game, numbers: range, heard: set[int]) -> Tally:
    tally, observer = Tally(), Observer(game.rules, set(heard))
    endings: dict[tuple[Any, int], int] = {}
    quickly: Callable[..., Position] | None = (
        RandomGames(game, plan.max_turns).play if plan.is_random else None
    )
    first_seed, listens = plan.seed_of(0), observer.is_needed
    for number in numbers:
        try:
            if quickly and not listens:
                end = quickly(first_seed + number)
            else:
                observer.began_game()
                inspects = number <= INSPECTED_GAMES and not observer.has_heard_all
                if quickly and not inspects:
                    end = quickly(first_seed + number, observer)
                else:
                    end = _play(plan, game, first_seed + number, observer, inspects)
                with located(game.rules):
                    observer.ended_game(end.data)
                listens = observer.is_needed
        except Exception as error:
            tally.failed += 1
            if len(tally.failures) < MOST_FAILURES:
                tally.failures.setdefault(failure_message(error), number)
            continue
        ending = end.data[slots.RESULT], end.data[slots.TURN]
        if ending in endings:
            endings[ending] += 1
        else:
            endings[ending] = 1
            tally.examples.setdefault(ending[0], number)
        tally.decisions += end.decisions
    tally.endings.update(endings)
    tally.lost, tally.fired = observer.lost, observer.heard
    return tally


def play_batch(plan: Plan, numbers: range, heard: list[set[int]]) -> list[Tally]:
    """A tally for each of the plan's settings. Rules already `heard` to fire need not be listened for."""
    custom.SOURCES.update(plan.bot_sources)
    return [_batch(plan, game, numbers, its) for game, its in zip(plan.games, heard, strict=True)]
