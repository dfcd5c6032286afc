"""Earlier positions of a game, found by playing its record again."""

from __future__ import annotations

from scn_runtime.game import Game
from scn_runtime.saves import apply_move
from scn_runtime.state import Move, State

_STRIDE = 32


class Timeline:
    """Keeps every so many positions, so that none is more than a few moves away."""

    def __init__(self, game: Game) -> None:
        start = game.unstarted(None)
        start.run_on()
        self._kept = [start]

    def after(self, moves: list[Move]) -> State:
        """A state without dice. The moves must be the first ones of the game being followed."""
        nearest = min(len(moves) // _STRIDE, len(self._kept) - 1)
        state = self._kept[nearest].copy()
        for count in range(nearest * _STRIDE + 1, len(moves) + 1):
            apply_move(state, moves[count - 1])
            if count == len(self._kept) * _STRIDE:
                self._kept.append(state.copy())
        return state

    def forget_after(self, count: int) -> None:
        del self._kept[count // _STRIDE + 1 :]
