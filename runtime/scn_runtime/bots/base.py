"""What a bot is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from ..decisions import Decision
from ..dice import BOT_STREAM, Dice
from ..view import View

T = TypeVar("T")


class Bot(ABC):
    """Made afresh for each game. It gets one player's view, and dice of its own."""

    def __init__(self, seed: int = 0) -> None:
        self.dice = Dice(seed, BOT_STREAM)

    @abstractmethod
    def decide(self, view: View) -> Decision | str:
        """One of `view.decisions()`."""


def some_of(items: Sequence[T], count: int, dice: Dice) -> list[T]:
    """Up to `count` different items, in a random order."""
    pool = list(items)
    for at in range(min(count, len(pool) - 1)):
        other = at + dice.below(len(pool) - at)
        pool[at], pool[other] = pool[other], pool[at]
    return pool[:count]
