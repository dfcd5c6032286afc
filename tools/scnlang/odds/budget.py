"""How much work an answer may take. It is counted, so that every machine gives the same answer."""

from __future__ import annotations

import time
from fractions import Fraction
from math import isqrt

from scn_runtime.rules import Rules

# A unit of work is about a microsecond on a laptop.
UNITS_A_SECOND = 1_000_000
USUAL_WORK = 6 * UNITS_A_SECOND
ANSWER = 6  # listing one legal answer


class TooLarge(Exception):
    """The question cannot be answered exactly. The message says why."""


def step_cost(rules: Rules) -> int:
    """Of copying a position, moving it on and comparing it. A larger game has dearer rules."""
    values = sum(len(variable.initial) for variable in rules.variables)
    return 30 + 2 * isqrt(values)


class Budget:
    """Given `seconds`, it goes by this process's own clock in place of the count."""

    def __init__(self, seconds: float | None = None, share: float = 1) -> None:
        self._seconds = seconds
        self._allowed = share * (USUAL_WORK if seconds is None else seconds * UNITS_A_SECOND)
        self.counted = 0.0
        self._end = None if seconds is None else time.process_time() + share * seconds

    @property
    def is_spent(self) -> bool:
        return self.counted > self._allowed if self._end is None else time.process_time() > self._end

    @property
    def left(self) -> float:
        return max(
            0,
            self._allowed - self.counted
            if self._end is None
            else (self._end - time.process_time()) * UNITS_A_SECOND,
        )

    def count(self, units: float) -> None:
        self.counted += units

    def spend(self, units: float) -> None:
        self.counted += units
        if self.is_spent:
            allowed = "the usual amount of work" if self._seconds is None else f"{self._seconds:g} s"
            raise TooLarge(f"it was not solved in {allowed}")

    def spend_on_sums(self, count: int, like: Fraction) -> None:
        """For that many products and sums of fractions about as long as this one."""
        bits = like.denominator.bit_length()
        self.spend((count + 1) * (4 + bits // 100 + (bits // 600) ** 2))

    def affords(self, units: float) -> bool:
        """For work that cannot be interrupted."""
        return units <= max(self.left, 1_000)
