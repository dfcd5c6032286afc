"""What a chance step may come to."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate
from typing import Any

from ..steps import Chance, Draw
from ..subset import hosted


class Outcomes:
    """Each answer with its chance. `bounds` lie between their shares of the range from 0 to 1."""

    def __init__(self, listed: list[tuple[Any, float]], bounds: list[float]) -> None:
        self.listed, self.bounds = listed, bounds


@hosted
@lru_cache(maxsize=4096)
def _of_dice(chance: Chance) -> Outcomes:
    listed = [(answer, float(share)) for answer, share in chance.outcomes().items()]
    return Outcomes(listed, list(accumulate(share for _, share in listed[:-1])))


def outcomes_in(chance: Chance) -> Outcomes:
    """Not to be changed."""
    if not isinstance(chance, Draw):
        return _of_dice(chance)
    share, reached = 1 / len(chance.faces), 0.0
    found = Outcomes([(face, share) for face in chance.faces], [])
    for _ in range(len(chance.faces) - 1):
        reached += share
        found.bounds.append(reached)
    return found


def outcomes_of(chance: Chance) -> list[tuple[Any, float]]:
    return outcomes_in(chance).listed
