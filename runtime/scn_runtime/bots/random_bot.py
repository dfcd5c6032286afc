"""Bots that do not think."""

from __future__ import annotations

from typing import Any

from ..decisions import Decision, decision_for
from ..dice import Dice
from ..engine import Answer, EnginePosition, Menu
from ..position import located
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..subset import entry
from ..view import View
from .thinkers import Thinker, ThinkingBot

PATIENCE = 2_000  # decisions in one phase, after which its actions are taken to be endless
_AT_ONCE = 1_000


class Haphazard(Thinker):
    NEEDS_GUESSES = False

    def __init__(self, dice: Dice) -> None:
        super().__init__(_AT_ONCE)
        self.dice = dice

    @entry
    def play_on(self, position: EnginePosition, dice: Dice, actors: tuple[int, ...], most: int) -> list[Any]:
        return self.play_while_asked(position, dice, actors, most)

    def respond(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        return self.answer(menu, worlds[0].turn)

    def answer(self, menu: Menu, turn: int) -> Any:
        return menu.random_answer(self.dice)


class Busy(Haphazard):
    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        self._in_a_row = 0
        self._turn = 0
        self._goes: dict[int, int] = {}  # of this turn, in each phase where one action is a go

    def answer(self, menu: Menu, turn: int) -> Any:
        if turn != self._turn:
            self._turn = turn
            self._goes.clear()
        asking = menu.pending
        return (
            self._action(menu, asking.phase) if isinstance(asking, ActionStep) else super().answer(menu, turn)
        )

    def _action(self, menu: Menu, phase: int) -> Answer | None:
        busy = tuple(action for action in menu.actions if not action.ends_phase)
        endings = tuple(action for action in menu.actions if action.ends_phase)
        # Where every action ends the phase, the sides take turns at it, and the bare one is their pass.
        takes_turns = len(menu.rules.sides) > 1 and not busy and not all(action.steps for action in endings)
        if menu.alternates or takes_turns:
            self._in_a_row = 0
            self._goes[phase] = self._goes.get(phase, 0) + 1
            goes = busy + tuple(action for action in endings if action.steps)
            rest = tuple(action for action in endings if not action.steps)
            first, then = (rest, goes) if self._goes[phase] > PATIENCE else (goes, rest)
            return menu.random_action(first, self.dice) or menu.random_action(then, self.dice)
        self._in_a_row += 1
        answer = menu.random_action(busy, self.dice) if self._in_a_row < PATIENCE else None
        if answer is None:
            self._in_a_row = 0
            answer = menu.random_action(endings, self.dice)
        return answer or menu.random_action(busy, self.dice)


class RandomBot(ThinkingBot):
    """Uniform at each step among the choices that can be completed."""

    THINKER = Haphazard

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._thinker = self.THINKER(self.dice)

    def thinker_for(self, game: Scenario) -> Thinker:
        return self._thinker

    def decide(self, view: View) -> Decision:
        menu = Menu.of(view)
        assert isinstance(menu.pending, ActionStep | Choice)
        with located(menu.rules):
            return decision_for(menu.rules, menu.pending, self._thinker.answer(menu, view.turn))


class BusyBot(RandomBot):
    """Random, but ends a phase only when it must. It exercises rules that random play passes by."""

    THINKER = Busy
