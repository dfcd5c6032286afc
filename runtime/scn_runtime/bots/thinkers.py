"""The part of a bot that needs only positions, and so can run in the fast engine."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

from ..dice import Dice
from ..engine import EnginePosition, Menu
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from .base import Bot


class Thinker:
    """A subclass that is in the typed subset overrides `play_on` with an entry of its own file."""

    NEEDS_GUESSES = True  # otherwise it reads only the menu

    def __init__(self, at_once: int) -> None:
        self.at_once = at_once  # decisions in one call, during which no memory is freed and no Ctrl-C heard

    @abstractmethod
    def respond(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        """`worlds` are the positions that the bot may be in, and `made` counts the decisions so far."""

    def play_on(self, position: EnginePosition, dice: Dice, actors: tuple[int, ...], most: int) -> list[Any]:
        return self.play_while_asked(position, dice, actors, most)

    def play_while_asked(
        self, position: EnginePosition, dice: Dice, actors: tuple[int, ...], most: int
    ) -> list[Any]:
        """In a real game without secrets, up to the first decision of the next turn. Gives every answer."""
        answers: list[Any] = []
        turn, end = position.turn, position.decisions + min(most, self.at_once)
        while (pending := position.pending) is not None:
            if not isinstance(pending, ActionStep | Choice):
                answers.append(position.random_answer(dice))
            elif pending.actor in actors and position.turn == turn and position.decisions < end:
                world = position.uncapped()
                answers.append(self.respond(world, [world], True, position.decisions))
                world.discard()
            else:
                break
            position.take(answers[-1])
        return answers


class ThinkingBot(Bot):
    @abstractmethod
    def thinker_for(self, game: Scenario) -> Thinker:
        """It decides as `decide` does, in a game without secrets."""


def thinker_of(bot: Bot, game: Scenario) -> Thinker | None:
    """None for a subclass that has a way of its own to decide."""
    decider = next(kind for kind in type(bot).__mro__ if "decide" in vars(kind))
    return bot.thinker_for(game) if isinstance(bot, ThinkingBot) and "thinker_for" in vars(decider) else None
