"""What `Guesser` is to a view, for a game that has no Match. It is in the typed subset."""

from __future__ import annotations

from .determinisation import Determiniser, caught_up
from .dice import Dice
from .engine import EnginePosition
from .guess import Guess
from .guessed_orders import opened, with_others, with_own
from .information_state import WHOLE
from .seen_moves import Told
from .standing import ACTION, PICK


class Informant:
    """It is told every move, and gives one player only what they could know.

    `position` is the true one, at that player's decision. `orders` are theirs, in a simultaneous phase.
    """

    def __init__(self, following: Determiniser, dice: Dice) -> None:
        self.following, self._dice = following, dice
        self.unplayed: list[Told] = []
        # In a simultaneous phase: the player's own draft, the guesses, and the count of their moves.
        self._draft: Guess | None = None
        self._drafts: list[Guess] = []
        self._given = 0

    def copy(self) -> Informant:
        """Outside a simultaneous phase."""
        other = Informant(self.following, self._dice)
        other.unplayed = self.unplayed.copy()
        return other

    def is_certain(self, position: Guess) -> bool:
        """Whether the last worlds were the true one."""
        return not (position.standing.drafter >= 0 or self.following.known.has_missed)

    def decisions_seen(self, orders: list[Told]) -> int:
        return self._decisions_before() + sum(1 for move in orders if move[0] in (ACTION, PICK))

    def _decisions_before(self) -> int:
        """Guesses throw the player's dice, so they catch up only when they are asked for."""
        known, done = self.following.known, 0
        if all(move[0] != PICK and move[1] < 0 for move in self.unplayed):
            return known.decisions + sum(1 for move in self.unplayed if move[0] == ACTION)
        known = known.copy()
        known.begin()
        while done < len(self.unplayed):
            _, done = known.observe(self.unplayed, done)
        return known.decisions

    def _fitting(self) -> list[Guess]:
        self.following = caught_up(self.following.known.true, self.following, self.unplayed)
        self.unplayed = []
        return self.following.fitting()

    def _with_orders(self, draft: Guess, orders: list[Told]) -> list[Guess]:
        actor, dice, secrets = draft.standing.drafter, self._dice, self.following.known.secrets
        own = self._draft
        if own is None:
            self._drafts, self._given = with_others(self._fitting(), secrets, actor, dice), 0
            own = self._draft = opened(self.following.known.true, actor)
        seen = [one for one in orders[self._given :] if self.following.known.give(own, one)[1] == WHOLE]
        self._drafts, self._given = with_own(self._drafts, secrets, actor, seen, dice), len(orders)
        return [
            one
            for one in self._drafts
            if one.standing.drafter == actor and one.standing.step == draft.standing.step
        ]

    def end_orders(self) -> None:
        self._draft, self._drafts = None, []

    def worlds(self, position: Guess, orders: list[Told]) -> list[EnginePosition]:
        guesses = self._with_orders(position, orders) if position.standing.drafter >= 0 else self._fitting()
        return [one.world() for one in guesses]
