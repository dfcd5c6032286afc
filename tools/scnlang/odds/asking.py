"""From a question in words to its answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from scn_runtime import text
from scn_runtime.engine import EnginePosition
from scn_runtime.errors import UsageError
from scn_runtime.game import Game
from scn_runtime.observation import Call, Observed
from scn_runtime.observers import Unseen
from scn_runtime.position import located
from scn_runtime.rules import Rules
from scn_runtime.saves import Save
from scn_runtime.steps import ActionStep, Choice, Returned

from ..first_position import opening
from . import endings
from .answer import Odds, TableOdds
from .columns import table_odds
from .compiling import GOAL, QUESTION, with_goal, with_question
from .listener import Listener
from .method import Effort, answer
from .problem import CannotTell, Illegal, Problem, Uninformed
from .question import (
    WHOLE_GAME,
    CallQuestion,
    TableQuestion,
    is_decision,
    named,
    one_line,
    plain_question,
    with_sides_named,
)
from .saved_games import in_save
from .set_up import after_set_up
from .starts import Start, at


@dataclass(frozen=True)
class Request:
    question: str | None  # None asks for the best decision in a saved game
    goal: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    save: Save | None = None
    side: str | None = None
    at_random: bool = False
    seconds: float | None = None  # in place of the usual amount of work
    samples: int | None = None  # asks for an estimate
    seed: int = 1
    viewer: str | None = None  # whose view of the save. By default a spectator's
    reveal: bool = False


class _Posed(NamedTuple):
    problem: Problem
    without_save: Callable[[Game], Start]


def ask(rules: Rules, request: Request) -> Odds | TableOdds:
    written = "" if request.question is None else one_line(request.question, "question")
    goal = None if request.goal is None else one_line(request.goal, "goal")
    plain = plain_question(rules, written)
    if isinstance(plain, TableQuestion) and (plain.arguments is None or not (goal or request.samples)):
        if goal:
            raise UsageError(f"A goal needs one column. Give `{plain.table.name}` its arguments.")
        if request.options or request.viewer:
            _actor(_game(rules, request), request.viewer)  # a wrong option or side is still wrong
        return table_odds(rules, written, plain)
    is_named = plain is not None
    if not written or (is_decision(rules, written) and (request.save or not is_named)):
        problem, without_save = _decision(rules, request, written, goal)
    elif text.key(written) == WHOLE_GAME and not is_named:
        problem, without_save = _whole_game(rules, request, goal)
    else:
        problem, without_save = _rule(rules, request, written, goal, plain)
    game = _game(problem.rules, request)
    seeker = None if request.side is None else min(game.actors(request.side))
    problem = replace(
        problem,
        side=None if seeker is None else rules.side_of(seeker),
        at_random=request.at_random,
        is_revealed=request.reveal,
    )
    with located(problem.rules):
        if request.save is None:
            starts: Iterable[Start] = [without_save(game)]
        else:
            viewer = _actor(game, request.viewer)
            starts = in_save(game, request.save, viewer, request.reveal, request.at_random, request.seconds)
        odds = _first_answer(problem, starts, request)
    return replace(
        odds, question=written or "The best decision", goal=None if odds.chance is None else goal or written
    )


def _first_answer(problem: Problem, starts: Iterable[Start], request: Request) -> Odds:
    effort, chooser = Effort(request.seconds, request.samples, request.seed), None
    for start in starts:
        listener = problem.listener and Listener(problem.rules)
        try:
            return answer(replace(problem, may_choose=start.may_choose, listener=listener), start, effort)
        except Unseen:
            continue
        except Uninformed as error:
            chooser = str(error)
        except Illegal as error:
            later = " That is at the first decision. For a later one, add --load SAVE."
            raise UsageError(f"{error}{'' if request.save else later}") from None
    raise CannotTell(
        f"This cannot be told: it rests on a secret, and {chooser} chooses without knowing all that "
        f"this view shows. Ask it --as {chooser}, or as a spectator, or add --random."
    )


def _game(rules: Rules, request: Request) -> Game:
    return Game(rules, {**(request.save.options if request.save else {}), **request.options})


def _actor(game: Game, name: str | None) -> int | None:
    return None if name is None else game.actor(name)


def _goal_test(
    rules: Rules, result: Callable[[EnginePosition], tuple[Any, ...] | None]
) -> Callable[[EnginePosition], bool] | None:
    value = named(rules.values, GOAL)
    if value is None:
        return None
    return lambda end: (arguments := result(end)) is not None and bool(end.value(value, *arguments))


def _decision(rules: Rules, request: Request, written: str, goal: str | None) -> _Posed:
    _game(rules, request).require_playable()
    rules = with_goal(rules, goal, None).rules
    problem = Problem(
        rules,
        endings.effects,
        _goal_test(rules, lambda _: ()),
        decision=written,
        stops_at=(ActionStep,) if goal or request.at_random else (ActionStep, Choice),
        tells_changes=True,
        listener=Listener(rules),
    )

    def first_decision(game: Game) -> Start:
        start = after_set_up(game, None, request.at_random, request.seconds)
        return replace(start, notes=("At the first decision of the game.", *start.notes))

    return _Posed(problem, first_decision)


def _whole_game(rules: Rules, request: Request, goal: str | None) -> _Posed:
    _game(rules, request).require_playable()
    if goal is None and not request.at_random:
        example = f'--goal "result == {rules.sides[0]}"'
        raise UsageError(f"The odds of a whole game depend on its players. Add --random, or {example}.")
    goal, sides = with_sides_named(rules, goal or "")
    rules = with_goal(rules, goal, "side?").rules
    test = _goal_test(rules, lambda end: (endings.winner(end, sides),))
    problem = Problem(rules, endings.game_result, test, by_result=test is None)
    return _Posed(problem, lambda game: at(opening(game, None), partial(Observed.opening, game, None)))


def _rule(
    rules: Rules, request: Request, written: str, goal: str | None, plain: TableQuestion | CallQuestion | None
) -> _Posed:
    if isinstance(plain, CallQuestion):
        name, arguments = plain.procedure.name, plain.arguments
        compiled = with_goal(rules, goal, plain.procedure.type)
    else:
        name, arguments, compiled = QUESTION, (), with_question(rules, written, goal)
    rules = compiled.rules
    procedure = named(rules.procedures, name)
    assert procedure is not None
    type = procedure.type

    def result(end: EnginePosition) -> tuple[Any, ...] | None:
        return () if type is None else (end.pending.value,) if isinstance(end.pending, Returned) else None

    test = _goal_test(rules, result)
    problem = Problem(
        rules,
        partial(endings.returned, type) if type else endings.effects,
        (lambda end: result(end) == (True,)) if test is None and type == "bool" else test,
        Call(procedure, arguments),
        tells_changes=type is None,
        listener=Listener(rules),
    )
    rests_on_it = partial(compiled.rests_on_set_up, name)
    return _Posed(problem, lambda game: after_set_up(game, rests_on_it, request.at_random, request.seconds))
