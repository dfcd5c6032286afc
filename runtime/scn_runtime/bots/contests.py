"""The goals as one side sees them now: who holds each, and the ways to them."""

from __future__ import annotations

from .. import survey
from ..engine import EnginePosition
from .forces import Piece, Reader
from .ground import FAR
from .theatre import Goal, Theatre

_MOST_SEARCHES = 8  # goals, with more of which the ways to them take no account of the enemy


class Contest:
    """A goal, and the force that each camp could bring to it."""

    def __init__(self, distances: list[float], stake: float, held: float) -> None:
        self.distances: list[float] = distances
        self.stake: float = stake
        self.held: float = held  # from -1 for the enemy's to 1 for its own
        self.mine: float = 0.15 + 0.1 * held
        self.theirs: float = 0.15 - 0.1 * held

    def add(self, piece: Piece, sign: int, moves: float) -> None:
        """It counts for little if it cannot get there in so many moves."""
        distance = self.distances[piece.at]
        if distance < FAR and (piece.pace > 0 or distance == 0):
            turns = distance / piece.pace if distance else 0.0
            force = sign * piece.might * max(0.1, min(1.0, moves + 1 - turns)) / ((1 + turns) * (1 + turns))
            if piece.is_mine:
                self.mine += force
            else:
                self.theirs += force

    def worth(self, focus: float) -> float:
        mine, theirs = self.mine, self.theirs
        share = mine / (mine + theirs)
        return self.stake * (share + focus * (mine * mine / (mine * mine + theirs * theirs) - share))


class Aims:
    def __init__(self, reader: Reader, position: EnginePosition, side: int, pieces: list[Piece]) -> None:
        theatre, ground = reader.theatre, reader.theatre.ground
        size = ground.size + 1
        self._theatre: Theatre = theatre
        self._pieces: list[Piece] = pieces
        self.turns_left: int = theatre.horizon if theatre.last_turn < 0 else theatre.last_turn - position.turn
        self.enemy_side: int = side
        self.held: list[float] = [0.0] * size
        self.to_wanted: list[float] = [FAR] * size
        self.traffic: list[float] = [0.0] * size
        self.is_alarming: list[bool] = [False] * size
        self.contests: list[Contest] = []
        self.alarms: list[Contest] = []
        self.need: float = 0.0  # the share of the stakes that it lacks

        delays, enemies, standing = [0.0] * size, list[int](), dict[int, float]()
        for piece in [one for one in pieces if 0 <= one.at < ground.size]:
            standing[piece.at] = 1.0 if piece.is_mine else -1.0
            if not piece.is_mine and not theatre.is_neutral[piece.side]:
                self.enemy_side = piece.side
                if not delays[piece.at]:
                    enemies.append(piece.at)
                delays[piece.at] += theatre.pace * min(1.0, piece.might / 2)
        self.to_enemy: list[float] = ground.distances(enemies)
        for at in [one for one in enemies if position.probe(survey.ALARM, side, one)]:
            self.is_alarming[at] = True
            self.alarms.append(Contest(ground.slowed([at], delays), 2.0, 0.0))
            self.alarms[-1].theirs = 0.3
        for goal in theatre.goals:
            held = 0.0
            for at in goal.sectors:
                self.held[at] = reader.holding(position, at)
                held += standing.get(at, self.held[at]) * theatre.stakes[at] / goal.stake
            is_barred = held < 0 and len(theatre.goals) <= _MOST_SEARCHES and not theatre.shares_sectors
            distances = ground.slowed(goal.sectors, delays) if is_barred else goal.distances
            self.contests.append(Contest(distances, goal.stake, held))
            self.need += goal.stake * (1 - held) / 2 if held else goal.stake
            if held < 0.9:
                self._want(goal, distances)
            if held > 0 and not theatre.shares_sectors:
                self._follow_traffic(goal, held)

    def _want(self, goal: Goal, distances: list[float]) -> None:
        """A poor goal counts as further off."""
        wanted, theatre = self.to_wanted, self._theatre
        handicap = 2 * theatre.pace * (1 - goal.stake / theatre.goals[0].stake)
        for at in range(len(wanted)):
            wanted[at] = min(wanted[at], distances[at] + handicap)

    def _follow_traffic(self, goal: Goal, held: float) -> None:
        """The enemy flows towards the goal by all its better ways. Much of it passes through a defile."""
        ground, distances = self._theatre.ground, goal.distances
        flow, whole, slack = [0.0] * (ground.size + 1), 0.0, 1.01 * ground.step
        for piece in self._pieces:
            if piece.at >= 0 and not piece.is_mine and piece.pace > 0 and distances[piece.at] < FAR:
                share = piece.might / (1 + distances[piece.at] / piece.pace)
                whole += share
                flow[piece.at] += (
                    share if distances[piece.at] <= (self.turns_left + 1) * piece.pace else share / 4
                )
        for at in goal.inwards:
            if not flow[at]:
                continue
            self.traffic[at] += goal.stake * held * flow[at] / whole / 3  # a piece covers three ranks
            near, costs, ways = ground.near[at], ground.costs[at], 0.0
            for is_counted in (False, True):
                for way in range(len(near)):
                    gained = distances[at] - distances[near[way]]
                    if gained > 0 and costs[way] - gained <= slack:
                        share = gained / max(costs[way], gained)
                        if is_counted:
                            flow[near[way]] += flow[at] * share / ways
                        else:
                            ways += share
