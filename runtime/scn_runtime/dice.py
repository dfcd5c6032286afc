"""The source of random numbers."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

MASK = 2**64 - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
GAME_STREAM, BOT_STREAM = 0, 1


def mix(number: int) -> int:
    """SplitMix64's scrambler: near numbers give unrelated ones.

    The masks after the shifts are for the fast engine, whose words have a sign.
    """
    number = (number + 0x9E3779B97F4A7C15) & MASK
    number = ((number ^ (number >> 30 & 0x3FFFFFFFF)) * 0xBF58476D1CE4E5B9) & MASK
    number = ((number ^ (number >> 27 & 0x1FFFFFFFFF)) * 0x94D049BB133111EB) & MASK
    return number ^ (number >> 31 & 0x1FFFFFFFF)


def first_state(seed: int, stream: int) -> int:
    return mix(mix(seed) + stream)


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4), "big") >> 1


class Dice:
    """Knuth's 64-bit linear congruential generator, read from its high bits.

    Its whole state is one integer, so it costs nothing to seed, copy or save, and a seed gives the
    same numbers on every platform and Python version, which `random.randrange` does not promise.
    """

    __slots__ = ("state",)

    def __init__(self, seed: int, stream: int = GAME_STREAM) -> None:
        self.state: int = first_state(seed, stream)

    def below(self, count: int) -> int:
        self.state = state = (self.state * MULTIPLIER + INCREMENT) & MASK
        return state * count >> 64

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def copy(self) -> Dice:
        other = Dice.__new__(Dice)
        other.state = self.state
        return other


def some_of(items: Sequence[T], count: int, dice: Dice) -> list[T]:
    """Up to `count` different items, in a random order."""
    pool = list(items)
    for at in range(min(count, len(pool) - 1)):
        other = at + dice.below(len(pool) - at)
        pool[at], pool[other] = pool[other], pool[at]
    return pool[:count]
