"""The map as the planner sees it: what each step costs, and what the terrain does to a battle."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from statistics import median
from typing import Any

from .. import survey
from ..engine import EnginePosition
from ..errors import RuleError
from ..posing import impassable, posed_with
from ..scenario import Scenario
from ..subset import lasting

FAR = 9999.0


@lasting
class Ground:
    """Costs are those of one ordinary piece. A last sector, which touches none, stands for the reserve."""

    def __init__(self, game: Scenario, start: EnginePosition, row: int) -> None:
        barred = impassable(game)
        self.size: int = len(game.rules.kinds["sector"].names)
        self.around: list[list[int]] = [list(game.rules.board.neighbors(at)) for at in range(self.size)] + [
            []
        ]
        self.near: list[list[int]] = []  # those that it can step to
        self.costs: list[list[float]] = []

        def cost(at: int, to: int) -> float:
            with suppress(RuleError):
                return start.probe(survey.STEP, row, at * survey.PLACES + to) / survey.UNIT
            return 1.0

        for at, others in enumerate(self.around):
            steps = [(to, cost(at, to)) for to in others if at not in barred and to not in barred]
            self.near.append([to for to, amount in steps if amount >= 0])
            self.costs.append([max(amount, 0.1) for _, amount in steps if amount >= 0])
        self.step: float = median([one for some in self.costs for one in some] or [1.0])

    def distances(self, starts: list[int]) -> list[float]:
        return self.slowed(starts, [0.0] * (self.size + 1))

    def slowed(self, starts: list[int], delays: list[float]) -> list[float]:
        """The cost between each sector and the nearest start, with a delay for each sector passed through."""
        found, is_waiting, queue = [FAR] * (self.size + 1), [False] * (self.size + 1), starts.copy()
        for at in starts:
            found[at] = 0.0
        taken = 0
        while taken < len(queue):
            at = queue[taken]
            taken += 1
            is_waiting[at] = False
            near, costs, so_far = (
                self.near[at],
                self.costs[at],
                found[at] + (delays[at] if found[at] else 0.0),
            )
            for way in range(len(near)):
                to = near[way]
                if so_far + costs[way] < found[to]:
                    found[to] = so_far + costs[way]
                    if not is_waiting[to]:
                        is_waiting[to] = True
                        queue.append(to)
        return found

    def disc(self, centre: int, radius: int) -> dict[int, int]:
        """The steps to each sector within the radius, whatever the terrain."""
        steps, queue, taken = {centre: 0}, [centre], 0
        while taken < len(queue) and steps[queue[taken]] < radius:
            at = queue[taken]
            taken += 1
            for to in self.around[at]:
                if to not in steps:
                    steps[to] = steps[at] + 1
                    queue.append(to)
        return steps


@lasting
class Cover:
    """What the terrain does for one side's defenders. A battle is posed on each sort of ground."""

    def __init__(self, ground: Ground) -> None:
        self.multiplier: list[float] = [1.0] * (ground.size + 1)
        self.shift: list[float] = [0.0] * (ground.size + 1)
        self.crossing: list[list[float]] = [
            [1.0] * len(near) for near in ground.near
        ]  # of an attack from each


def _sorts(
    game: Scenario, start: EnginePosition, size: int
) -> tuple[list[Any], dict[tuple[int, int], list[int]]]:
    """All that the fields of each sector hold, and the fields that join each pair."""
    rules, own = game.rules, [list[Any]() for _ in range(size)]
    joined = defaultdict[tuple[int, int], list[int]](list)
    for number, variable in enumerate(rules.variables):
        if variable.index.count("sector") != 1 or variable.type == "text" or len(set(variable.initial)) == 1:
            continue
        for flat in range(len(variable.initial)):
            at, value = (
                rules.index_of(variable, flat)[variable.index.index("sector")],
                start.read(variable, flat),
            )
            if variable.type == "set of sector":
                for other in value:
                    joined[at, other].append(number * len(variable.initial) + (flat - at) // size)
            else:
                own[at].append(value)
    return list(map(tuple, own)), joined


def covers(
    game: Scenario, ground: Ground, kind: str, pairs: list[tuple[int, int] | None], modifier: float
) -> list[Cover]:
    """For each side, with an attacker and a defender of that kind, whose rows come first."""
    start, field = EnginePosition.before_play(game), game.rules.kinds[kind].position
    found = [Cover(ground) for _ in pairs]
    if field is None or field.slot is None:
        return found
    own, joined = _sorts(game, start, ground.size)

    def posed(attacker: int, defender: int, origin: int, at: int) -> tuple[float, float, float]:
        with suppress(RuleError):
            position = posed_with(
                game, field, {attacker: origin, defender: at}, start.probe(survey.SIDE, attacker, 0)
            )
            attack, defense, shift, drm = (
                position.probe(survey.BATTLE, attacker, at + part * survey.PLACES) for part in range(4)
            )
            plain = position.probe(survey.ATTACK, attacker, 0), position.probe(survey.DEFENSE, defender, 0)
            if min(attack, defense, *plain) > 0:
                return attack / plain[0], defense / plain[1], (shift + modifier * drm) / survey.UNIT
        return 1.0, 1.0, 0.0

    for cover, pair in zip(found, pairs, strict=True):
        known = defaultdict[Any, list[tuple[float, float, float]]](list)
        for at, near in sorted(enumerate(ground.near if pair else ()), key=lambda one: -len(one[1])):
            battles = []
            for origin in near:
                samples = known[own[at], *joined.get((at, origin), ())]
                # From several sides, since one may be a flank.
                if pair and not samples:
                    alike = [one for one in near if joined.get((at, one)) == joined.get((at, origin))]
                    samples += (posed(*pair, one, at) for one in alike)
                battles.append(min(samples, key=lambda one: one[2]))
            if battles:
                least = cover.multiplier[at] = min(one[1] for one in battles)
                best = cover.shift[at] = max(one[2] for one in battles)
                # A column to the left is much the same as two thirds of the strength.
                cover.crossing[at] = [a * least / d / (1 + (best - shift) / 2) for a, d, shift in battles]
    return found
