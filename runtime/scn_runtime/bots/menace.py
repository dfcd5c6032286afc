"""Where the enemy could strike in its next move."""

from __future__ import annotations

from .forces import NOWHERE, Force, Piece
from .ground import FAR
from .theatre import Theatre


class Menace:
    """`zone` counts one side's pieces beside each sector."""

    def __init__(self, theatre: Theatre, pieces: list[Piece], mine: Force, zone: list[int]) -> None:
        ground, size = theatre.ground, theatre.ground.size + 1
        self._theatre: Theatre = theatre
        self._mine: Force = mine
        self._zone: list[int] = zone
        self.seats: list[float] = [0.0] * size  # the strongest stack that it could put in each sector
        self.threat: list[float] = [0.0] * size  # all that could attack the sector
        self.threat_bulk: list[float] = [0.0] * size
        self.fire: list[float] = [0.0] * size  # from a distance
        taken, stamps, costs = [0] * size, [NOWHERE] * size, [FAR] * size
        foes = [one for one in pieces if 0 <= one.at < ground.size and not one.is_mine and one.attack > 0]
        for foe in sorted(foes, key=lambda one: -one.attack):
            if theatre.is_neutral[foe.side] or theatre.has_shots:
                continue
            if theatre.ranges[foe.row] > 1:
                for at, steps in ground.disc(foe.at, theatre.ranges[foe.row] + 1).items():
                    self.fire[at] += foe.attack if steps <= theatre.ranges[foe.row] else foe.attack / 2
                continue
            for at in self._reach(foe, costs):
                costs[at] = FAR
                if theatre.shares_sectors:
                    self.threat[at] += foe.attack
                    self.threat_bulk[at] += foe.bulk
                    continue
                if taken[at] < theatre.stacking[foe.side]:
                    taken[at] += 1
                    self.seats[at] += foe.attack
                for to in ground.near[at]:
                    if stamps[to] != foe.row:
                        stamps[to] = foe.row
                        self.threat[to] += foe.attack

    def _reach(self, foe: Piece, costs: list[float]) -> list[int]:
        """Its own pieces only slow the enemy, since they may yet move, or be pushed aside."""
        ground, found, queue, taken = self._theatre.ground, [foe.at], [foe.at], 0
        costs[foe.at] = 0.0
        while taken < len(queue) and foe.pace > 0:
            at = queue[taken]
            taken += 1
            so_far, near = costs[at], ground.near[at]
            if at != foe.at and self._mine.count[at]:
                so_far += foe.pace
            elif at != foe.at and self._zone[at] and not self._theatre.shares_sectors:
                so_far += foe.pace / 2
            for way in range(len(near)):
                to, cost = near[way], so_far + ground.costs[at][way]
                if cost < costs[to] and (cost <= foe.pace + 1e-6 or at == foe.at):
                    if costs[to] == FAR:
                        found.append(to)
                    costs[to] = cost
                    queue.append(to)
        return found
