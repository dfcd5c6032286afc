"""Whole games between bots, straight on a position. With no views, they can stay in the fast engine."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import limits
from ..dice import Dice
from ..engine import Answer, EnginePosition
from ..errors import RuleError
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..subset import entry
from ..watcher import Watcher
from .base import Bot
from .thinkers import thinker_of

Offers = set[tuple[int, int]]  # a side and an action
_LOOKED_AT = 64  # ways to take each action, as a phase begins


class OpenGame(NamedTuple):
    game: Scenario
    max_turns: int | None
    answers: list[Any]  # to every step, the dice too
    end: EnginePosition

    def retell(
        self, listener: Watcher | None, is_audited: bool, offered: Offers, taken: Offers
    ) -> EnginePosition:
        """Plays it again for the listener, and adds the actions that were legal and those that were taken."""
        position = EnginePosition.unstarted(self.game, self.max_turns, listener if is_audited else None)
        position.hear(listener)
        _replay(position, self.answers, offered, taken, is_audited)
        return position


def _look_over(position: EnginePosition, answer: Answer, is_first: bool) -> None:
    """As a player does, since a restriction applies only to what is not chosen."""
    for action in position.actions:
        if is_first:
            position.listed([action], _LOOKED_AT)
        if action.steps and not action.steps[0].is_group and position.is_legal(action):
            position.first_arguments(action)
    chosen = position.rules.actions[answer[0]]
    if len(chosen.steps) > 1 and not chosen.steps[1].is_group:
        position.next_arguments(chosen, answer[1:2])


@entry
def _replay(
    position: EnginePosition, answers: list[Any], offered: Offers, taken: Offers, is_audited: bool
) -> None:
    position.take(None)
    turn, phase = -1, -1
    for answer in answers:
        if isinstance(step := position.pending, ActionStep):
            side = position.rules.side_of(step.actor)
            for action in position.actions:
                if (side, action.number) not in offered and position.listed([action], 1):
                    offered.add((side, action.number))
            taken.add((side, answer[0]))
            if is_audited:
                _look_over(position, answer, position.turn != turn or step.phase != phase)
                turn, phase = position.turn, step.phase
            # Some rules, such as the cost of a move, apply only in its test.
            is_legal = position.is_legal(position.rules.actions[answer[0]], answer[1:])
            assert is_legal
        position.take(position.as_offered(answer))


def play_openly(
    game: Scenario,
    bots: Mapping[int, Bot],
    seed: int,
    max_turns: int | None = None,
    most_decisions: int = limits.DECISIONS,
) -> OpenGame | None:
    """The game that `play_on` makes of that seed.

    None if it takes a Match and fresh bots: for a bot that needs a view, or to word a failure.
    """
    thinkers = {actor: thinker_of(bot, game) for actor, bot in bots.items()}
    if not all(thinkers.values()):
        return None
    must_guess = any(one and one.NEEDS_GUESSES for one in thinkers.values())
    if game.rules.has_orders or (game.rules.has_secrets and must_guess):
        from .hidden_games import play_in_secret

        played = play_in_secret(game, thinkers, seed, max_turns, most_decisions)
        return played and OpenGame(game, max_turns, *played)
    teams = {actor: tuple(one for one in bots if bots[one] is bots[actor]) for actor in bots}
    position, dice, answers = EnginePosition.unstarted(game, max_turns), Dice(seed), []
    try:
        position.take(None)
        while position.pending is not None and not isinstance(position.pending, ActionStep | Choice):
            answers.append(position.random_answer(dice))
            position.take(answers[-1])
        while (
            isinstance(step := position.pending, ActionStep | Choice) and position.decisions < most_decisions
        ):
            position = position.accelerated()
            thinker = thinkers[step.actor]
            assert thinker is not None
            # The Python engine stops after each decision, in case the other has become ready.
            most = most_decisions - position.decisions if position.is_fast else 1
            answers += thinker.play_on(position, dice, teams[step.actor], most)
    except RuleError:
        return None
    return OpenGame(game, max_turns, answers, position)
