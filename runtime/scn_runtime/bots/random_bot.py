"""Bots that do not think."""

from __future__ import annotations

from .. import menu
from ..decisions import Decision, decision_for
from ..position import located
from ..rules import Action, Data
from ..steps import Choice
from ..view import View
from .base import Bot


class RandomBot(Bot):
    """Uniform at each step among the choices that can be completed."""

    def sample(self, actions: tuple[Action, ...], data: Data) -> menu.Answer | None:
        return menu.sample(actions, data, self.dice)

    def decide(self, view: View) -> Decision:
        # Drawing from the menu tells it no more than the view's own list of decisions would.
        state, rules = view._state, view.game.rules
        asking = state.asking
        assert asking is not None
        if isinstance(asking, Choice):
            return decision_for(rules, asking, self.dice.pick(asking.options))
        with located(rules):
            return decision_for(
                rules, asking, self.sample(rules.phases[asking.phase].actions, state.position.data)
            )


class BusyBot(RandomBot):
    """Random, but ends a phase only when it must. It exercises rules that random play passes by."""

    PATIENCE = 2_000  # decisions in one phase, after which its actions are taken to be endless

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._in_a_row = 0

    def sample(self, actions: tuple[Action, ...], data: Data) -> menu.Answer | None:
        busy = tuple(action for action in actions if not action.ends_phase)
        self._in_a_row += 1
        answer = super().sample(busy, data) if self._in_a_row < self.PATIENCE else None
        if answer is None:
            self._in_a_row = 0
            answer = super().sample(tuple(action for action in actions if action.ends_phase), data)
        return answer or super().sample(busy, data)
