"""One side's picture of the forces, and its worth. A change to one piece costs only the sectors beside it."""

from __future__ import annotations

from math import sqrt

from .. import survey
from ..engine import EnginePosition
from .battle_odds import between
from .features import Features
from .ground import FAR
from .theatre import Goal, Theatre

NOWHERE = -1
_SLOPE = 0.2  # of the way to the next column, which counts for an attack of its own
_IN_RESERVE = 0.9  # of their worth on the map
_NEUTRAL = 0.3  # likewise, for the pieces of a side that never plays
_WOUND = 0.25
_UNANSWERED = 1.6  # the cost of an enemy stack that must be attacked, and that nobody is set against
_LONG_MARCH = 6.0  # turns. In a longer one each counts for less


class Piece:
    """A row of the survey."""

    def __init__(self, row: int) -> None:
        self.row: int = row
        self.state: int = 0
        self.at: int = NOWHERE
        self.aim: int = NOWHERE  # the enemy sector that it is to attack
        self.blow: float = 0.0  # its strength against that sector
        self.side: int = -1
        self.is_mine: bool = False
        self.is_spent: bool = False  # it has fought in this phase
        self.size: int = 0  # in a stack
        self.attack: float = 0.0
        self.defense: float = 0.0
        self.bulk: float = 0.0
        self.might: float = 0.0  # in average pieces
        self.worth: float = 0.0
        self.pace: float = 0.0


class Force:
    """The sums of one camp's pieces in each sector."""

    def __init__(self, size: int) -> None:
        self.count: list[int] = [0] * size
        self.attack: list[float] = [0.0] * size
        self.defense: list[float] = [0.0] * size
        self.bulk: list[float] = [0.0] * size
        self.worth: list[float] = [0.0] * size

    def add(self, piece: Piece, sign: int) -> None:
        at = piece.at
        self.count[at] += sign
        self.attack[at] += sign * piece.attack
        self.defense[at] += sign * piece.defense
        self.bulk[at] += sign * piece.bulk
        self.worth[at] += sign * piece.worth


class Contest:
    """A goal, and the force that each camp could bring to it."""

    def __init__(self, distances: list[float], stake: float, held: float) -> None:
        self.distances: list[float] = distances
        self.stake: float = stake
        self.held: float = held  # from -1 for the enemy's to 1 for its own
        self.mine: float = 0.15 + 0.1 * held
        self.theirs: float = 0.15 - 0.1 * held


class Outlook:
    """`marks` are the rows' states as a phase of battles began, which tell who has fought. Or none."""

    def __init__(
        self, theatre: Theatre, position: EnginePosition, side: int, weights: Features, marks: list[int]
    ) -> None:
        size, allies = theatre.ground.size + 1, theatre.rules.allies[side]
        self.theatre: Theatre = theatre
        self.side: int = side
        self.is_ally: list[bool] = [one in allies for one in range(len(theatre.is_neutral))]
        self._marks: list[int] = marks
        self._vital: float = weights.vital
        self._supply: float = 2 * weights.supply
        self._focus: float = min(1.0, weights.focus)
        self.pieces: list[Piece] = [self._read(position, row) for row in range(len(theatre.paces))]
        self.mine: Force = Force(size)
        self.theirs: Force = Force(size)
        self.room: list[int] = [theatre.stacking[side]] * size
        self._zone: list[int] = [0] * size  # its pieces beside the sector
        self._beside: list[int] = [0] * size  # the enemy's
        self._spent: list[int] = [0] * size
        self._aimed: list[float] = [0.0] * size
        self._at_risk: list[float] = [0.0] * size
        self._terms: list[float] = [0.0] * size
        self._hopes: list[float] = [0.0] * size
        self._is_stale: list[bool] = [False] * size
        self._stale: list[int] = []
        self._journal: list[Piece] = []
        self._sum: float = 0.0
        self._prospects: float = 0.0
        self._shots: dict[
            int, list[int]
        ] = {}  # the enemy stacks in range of a sector, each with its distance

        self.turns_left: int = (
            theatre.last_turn - position.turn if theatre.last_turn >= 0 else theatre.horizon
        )
        urgency = 1.0 / (1 + self.turns_left)
        self._prize: float = theatre.army * (weights.goals + weights.haste * urgency)
        self._presence: float = theatre.army * max(weights.presence, 1e-9)
        self._alarm: float = theatre.army * weights.alarm
        self._staked: list[int] = [at for goal in theatre.goals for at in goal.sectors]
        self._held: list[float] = [0.0] * size
        # Those that stay with the side that was last in them.
        self._kept: list[int] = [at for at in self._staked if position.probe(survey.HOLDER, at, 0) > -2]
        self._multiplier: list[float] = [0.0] * size  # where the rules have been asked about an enemy stack
        self._shift: list[float] = [0.0] * size
        self._alarms: list[bool] = [False] * size
        self._contests: list[Contest] = []
        self._to_enemy: list[float] = []
        self._to_wanted: list[float] = [FAR] * size
        self._traffic: list[float] = [0.0] * size
        self._enemy_side: int = side
        self._need: float = self._survey_goals(position)

        self._material: float = weights.material
        self._care: float = weights.thrift / (1.0 + 3.0 * weights.daring * self._need * urgency)
        self._advance: float = weights.advance * self._need
        self._approach: float = weights.approach
        self._screen: float = theatre.army * weights.screen
        self._hope: float = weights.prospects
        self._encirclement: float = min(1.0, weights.encirclement)
        self._ground: float = weights.ground
        self._safety: float = weights.safety
        self._guard: float = min(0.8, weights.guard)
        self._bases: list[float] = self._starting_places()

        self._seats: list[float] = []  # the strongest stack that the enemy could put in each sector
        self._threat: list[float] = []  # all that could attack it
        self._threat_bulk: list[float] = []
        self._fire: list[float] = []
        for piece in self.pieces:
            self._add(piece, 1)
        self._first_held: set[int] = {one.at for one in self.pieces if one.is_mine}
        self._survey_defenses(position)
        self.reassess()
        for piece in self.pieces:
            self._take_aim(piece)

    # Reading the position

    def _read(self, position: EnginePosition, row: int) -> Piece:
        theatre, piece = self.theatre, Piece(row)
        piece.state = position.probe(survey.STATE, row, 0)
        at = piece.state % survey.PLACES - 1
        piece.side = position.probe(survey.SIDE, row, 0) if at >= 0 or row < theatre.pieces else -1
        if piece.side < 0:
            return piece
        piece.at, piece.is_mine = (
            theatre.ground.size if at == survey.RESERVE else at,
            self.is_ally[piece.side],
        )
        piece.is_spent = (
            len(self._marks) > 0 and piece.state // survey.PLACES != self._marks[row] // survey.PLACES
        )
        if at < 0 and not piece.is_mine:
            return piece
        piece.attack = position.probe(survey.ATTACK, row, 0) / survey.UNIT
        piece.defense = position.probe(survey.DEFENSE, row, 0) / survey.UNIT
        piece.bulk = position.probe(survey.BULK, row, 0) / survey.UNIT
        piece.pace = theatre.paces[row]
        piece.size = 1 if piece.pace > 0 else 0
        might = (
            position.probe(survey.COUNT, row, 0) / 4 + 0.75 * (piece.attack + piece.defense) / theatre.usual
        )
        piece.might = might * max(0.4, 1.0 - _WOUND * position.probe(survey.WOUNDS, row, 0))
        piece.worth = piece.might + (self._vital if theatre.vital[row] else 0.0)
        piece.worth += self._supply * theatre.dependants[row]
        if at == survey.RESERVE or theatre.is_neutral[piece.side]:
            piece.worth *= _IN_RESERVE if at == survey.RESERVE else _NEUTRAL
        return piece

    def _holding(self, position: EnginePosition, at: int) -> float:
        holder = position.probe(survey.HOLDER, at, 0)
        if holder < 0 or self.theatre.is_neutral[holder]:
            return 0.0
        return 1.0 if self.is_ally[holder] else -1.0

    def _survey_goals(self, position: EnginePosition) -> float:
        """Gives the share of the stakes that it lacks."""
        theatre, ground = self.theatre, self.theatre.ground
        delays, enemies, standing = [0.0] * (ground.size + 1), list[int](), dict[int, float]()
        for piece in self.pieces:
            if 0 <= piece.at < ground.size:
                standing[piece.at] = 1.0 if piece.is_mine else -1.0
                if not piece.is_mine and not theatre.is_neutral[piece.side]:
                    self._enemy_side = piece.side
                    if not delays[piece.at]:
                        enemies.append(piece.at)
                    delays[piece.at] += theatre.pace * min(1.0, piece.might / 2)
        self._to_enemy = ground.distances(enemies)
        need, goals = 0.0, theatre.goals.copy()
        for at in enemies:
            if position.probe(survey.ALARM, self.side, at):
                self._alarms[at] = True
                self._contests.append(
                    Contest(ground.slowed([at], delays), 2 * self._alarm / self._presence, 0.0)
                )
                self._contests[-1].theirs = 0.3
        for goal in goals:
            held = 0.0
            for at in goal.sectors:
                self._held[at] = self._holding(position, at)
                held += standing.get(at, self._held[at]) * theatre.stakes[at] / goal.stake
            is_far = held < 0 and len(goals) < 9 and not theatre.shares_sectors
            distances = ground.slowed(goal.sectors, delays) if is_far else goal.distances
            self._contests.append(Contest(distances, goal.stake, held))
            need += goal.stake * (1 - held) / 2 if held else goal.stake
            if held < 0.9:
                self._want(goal, distances)
            if held > 0 and not theatre.shares_sectors:
                self._follow_traffic(goal, held)
        return need

    def _want(self, goal: Goal, distances: list[float]) -> None:
        """A poor goal counts as further off."""
        wanted, handicap = (
            self._to_wanted,
            2 * self.theatre.pace * (1 - goal.stake / self.theatre.goals[0].stake),
        )
        for at in range(len(wanted)):
            wanted[at] = min(wanted[at], distances[at] + handicap)

    def _follow_traffic(self, goal: Goal, held: float) -> None:
        """The enemy flows towards the goal by all its better ways. Much of it passes through a defile."""
        ground, distances = self.theatre.ground, goal.distances
        flow, whole, slack = [0.0] * (ground.size + 1), 0.0, 1.01 * ground.step
        for piece in self.pieces:
            if piece.at >= 0 and not piece.is_mine and piece.pace > 0 and distances[piece.at] < FAR:
                share = piece.might / (1 + distances[piece.at] / piece.pace)
                whole += share
                flow[piece.at] += (
                    share if distances[piece.at] <= (self.turns_left + 1) * piece.pace else share / 4
                )
        for at in goal.inwards:
            if not flow[at]:
                continue
            self._traffic[at] += goal.stake * held * flow[at] / whole / 3  # a piece covers three ranks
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

    def _survey_defenses(self, position: EnginePosition) -> None:
        """Asks the rules about each enemy stack, since weather and the like may have changed its cover."""
        theatre, attacker = self.theatre, NOWHERE
        for piece in self.pieces:
            if piece.at < 0 or piece.row >= theatre.pieces or not theatre.has_table:
                continue
            # One that is beside none, so that no hexside counts.
            if (
                piece.is_mine
                and piece.attack > 0
                and not theatre.ranges[piece.row]
                and not self._beside[piece.at]
            ):
                attacker = piece.row
        for piece in self.pieces:
            at = piece.at
            if at < 0 or piece.is_mine or at == theatre.ground.size:
                continue
            if attacker >= 0 and not self._multiplier[at] and self.theirs.defense[at] > 0:
                defense = position.probe(survey.BATTLE, attacker, at + survey.BATTLE_DEFENSE * survey.PLACES)
                shift = position.probe(survey.BATTLE, attacker, at + survey.BATTLE_SHIFT * survey.PLACES)
                drm = position.probe(survey.BATTLE, attacker, at + survey.BATTLE_MODIFIER * survey.PLACES)
                self._multiplier[at] = defense / survey.UNIT / self.theirs.defense[at]
                self._shift[at] = (shift + theatre.odds.modifier * drm) / survey.UNIT
        reach = max([theatre.ranges[one.row] for one in self.pieces if one.is_mine], default=0)
        for at in sorted({one.at for one in self.pieces if reach > 1 and one.at >= 0 and not one.is_mine}):
            for origin, steps in theatre.ground.disc(at, reach).items():
                if origin not in self._shots:
                    self._shots[origin] = []
                self._shots[origin].append(at)
                self._shots[origin].append(steps)

    def _starting_places(self) -> list[float]:
        """Marches count from where each piece stands, or to lose a distant one would be a gain."""
        bases, mean, weight = [FAR] * len(self.pieces), 0.0, 0.0
        placed = [one for one in self.pieces if one.is_mine and 0 <= one.at < self.theatre.ground.size]
        far = [min(self._to_wanted[one.at], self._to_enemy[one.at] * 3) for one in placed]
        march = min([one for one in far if one < FAR], default=0.0) / self.theatre.pace
        self._advance *= min(1.0, _LONG_MARCH / max(march, 1.0))
        for piece in placed:
            cost = self._march(piece)
            mean, weight = mean + piece.might * cost, weight + piece.might
            if piece.row < self.theatre.pieces:
                bases[piece.row] = cost
        if not placed:
            reached = [one for one in self._to_wanted if one < FAR]
            mean = self._advance * max(reached, default=0.0) / self.theatre.pace / 2
        return [mean / max(weight, 1.0) if one == FAR else one for one in bases]

    def _march(self, piece: Piece) -> float:
        wanted, enemy, pace = self._to_wanted[piece.at], self._to_enemy[piece.at], self.theatre.pace
        most = 20.0 * pace
        return (self._advance * min(wanted, most) + self._approach * min(enemy, most)) / pace

    def reassess(self) -> None:
        """Works out where the enemy could strike, with its own pieces where they now are."""
        theatre, ground, size = self.theatre, self.theatre.ground, self.theatre.ground.size + 1
        self._seats, self._threat, self._threat_bulk, self._fire = (
            [0.0] * size,
            [0.0] * size,
            [0.0] * size,
            [0.0] * size,
        )
        taken, stamps, costs = [0] * size, [NOWHERE] * size, [FAR] * size
        foes = [
            one for one in self.pieces if 0 <= one.at < ground.size and not one.is_mine and one.attack > 0
        ]
        for foe in sorted(foes, key=lambda one: -one.attack):
            if theatre.is_neutral[foe.side] or theatre.has_shots:
                continue
            if theatre.ranges[foe.row] > 1:
                for at, steps in ground.disc(foe.at, theatre.ranges[foe.row] + 1).items():
                    self._fire[at] += foe.attack if steps <= theatre.ranges[foe.row] else foe.attack / 2
                continue
            for at in self._reach(foe, costs):
                costs[at] = FAR
                if theatre.shares_sectors:
                    self._threat[at] += foe.attack
                    self._threat_bulk[at] += foe.bulk
                    continue
                if taken[at] < theatre.stacking[foe.side]:
                    taken[at] += 1
                    self._seats[at] += foe.attack
                for to in ground.near[at]:
                    if stamps[to] != foe.row:
                        stamps[to] = foe.row
                        self._threat[to] += foe.attack
        for piece in self.pieces:
            if piece.at >= 0:
                self._touch(piece.at)
        for at in self._staked:
            self._touch(at)

    def _reach(self, foe: Piece, costs: list[float]) -> list[int]:
        """Its own pieces only slow the enemy, since they may yet move, or be pushed aside."""
        ground, found, queue, taken = self.theatre.ground, [foe.at], [foe.at], 0
        costs[foe.at] = 0.0
        while taken < len(queue) and foe.pace > 0:
            at = queue[taken]
            taken += 1
            so_far, near = costs[at], ground.near[at]
            if at != foe.at and self.mine.count[at]:
                so_far += foe.pace
            elif at != foe.at and self._zone[at] and not self.theatre.shares_sectors:
                so_far += foe.pace / 2
            for way in range(len(near)):
                to, cost = near[way], so_far + ground.costs[at][way]
                if cost < costs[to] and (cost <= foe.pace + 1e-6 or at == foe.at):
                    if costs[to] == FAR:
                        found.append(to)
                    costs[to] = cost
                    queue.append(to)
        return found

    # Changing it

    def _touch(self, at: int) -> None:
        if not self._is_stale[at]:
            self._is_stale[at] = True
            self._stale.append(at)

    def _add(self, piece: Piece, sign: int) -> None:
        at, theatre = piece.at, self.theatre
        if at < 0:
            return
        self._touch(at)
        if piece.is_mine:
            self._sum += sign * piece.worth * self._care
            self._add_mine(piece, sign)
        else:
            self._sum -= sign * piece.worth * self._material
            self.theirs.add(piece, sign)
            self._spent[at] += sign if piece.is_spent else 0
            for to in theatre.ground.near[at]:
                self._beside[to] += sign
                if self.mine.count[to]:
                    self._touch(to)
        if piece.is_mine and at < theatre.ground.size:
            self._sum += sign * piece.might * (self._bases[piece.row] - self._march(piece))
        time = self.turns_left + (1.0 if piece.is_mine else 1.5)
        for contest in self._contests:
            distance = contest.distances[at]
            if distance < FAR and (piece.pace > 0 or distance == 0):
                turns = distance / piece.pace if distance else 0.0
                force = sign * piece.might * max(0.1, min(1.0, time - turns)) / ((1 + turns) * (1 + turns))
                if piece.is_mine:
                    contest.mine += force
                elif contest.held or not self._alarms[at]:
                    contest.theirs += force

    def _add_mine(self, piece: Piece, sign: int) -> None:
        at, near, mine, theirs, zone = piece.at, self.theatre.ground.near, self.mine, self.theirs, self._zone
        mine.add(piece, sign)
        self.room[at] -= sign * piece.size
        if piece.aim >= 0:
            self._aimed[piece.aim] += sign * piece.blow
            self._at_risk[piece.aim] += sign * piece.worth if piece.aim in near[at] else 0.0
            self._touch(piece.aim)
        if mine.count[at] != (1 if sign > 0 else 0):
            return
        if not zone[at]:
            self._cover(at, sign)
        for to in near[at]:
            zone[to] += sign
            if mine.count[to] or theirs.count[to] or self.theatre.stakes[to]:
                self._touch(to)
            if zone[to] == (1 if sign > 0 else 0) and not mine.count[to]:
                self._cover(to, sign)

    def _cover(self, at: int, sign: int) -> None:
        """The sector has come to be held or adjoined by its pieces, or has ceased to be."""
        if self.theatre.shares_sectors:
            return
        self._sum += sign * self._screen * self._traffic[at]
        if self._beside[at]:
            for to in self.theatre.ground.near[at]:
                if self.theirs.count[to]:
                    self._touch(to)

    def put(self, piece: Piece, at: int, aim: int) -> None:
        """One of its own."""
        self._add(piece, -1)
        piece.at, piece.aim = at, aim
        piece.blow = piece.attack * self._crossing(at, aim) if aim >= 0 else 0.0
        self._add(piece, 1)

    def _crossing(self, at: int, aim: int) -> float:
        near, crossing = self.theatre.ground.near[aim], self.theatre.covers[self._enemy_side].crossing[aim]
        for way in range(len(near)):
            if near[way] == at:
                return crossing[way]
        return 1.0

    def targets(self, piece: Piece, at: int) -> list[int]:
        """The enemy sectors that it could attack from there."""
        theatre, found = self.theatre, list[int]()
        if at < 0 or piece.attack <= 0 or piece.is_spent or theatre.shares_sectors or theatre.has_shots:
            return found
        if self._beside[at]:
            found = [to for to in theatre.ground.near[at] if self.theirs.count[to] and not self._spent[to]]
        if theatre.ranges[piece.row] > 1 and at in self._shots and not (found and theatre.has_table):
            shots = self._shots[at]
            for one in range(0, len(shots), 2):
                to = shots[one]
                if (
                    1 < shots[one + 1] <= theatre.ranges[piece.row]
                    and self.theirs.count[to]
                    and not self._spent[to]
                ):
                    found.append(to)
        return found

    def is_in_action(self, piece: Piece, at: int) -> bool:
        return at >= 0 and (
            self._beside[at] > 0 or (self.theatre.ranges[piece.row] > 1 and at in self._shots)
        )

    def is_near_enemy(self, at: int) -> bool:
        return at < 0 or self._to_enemy[at] <= 2 * self.theatre.pace

    def is_crowded(self, at: int) -> bool:
        """Whether it has been held by its pieces, who may have still to make way."""
        return at in self._first_held

    def aimed_at(self, at: int) -> float:
        return self._aimed[at]

    def freedom(self, piece: Piece) -> float:
        """Less for one that has a part in a good attack."""
        return 0.3 if piece.aim >= 0 and self._hopes[piece.aim] > 0 else 1.0

    def settle(self, piece: Piece, at: int) -> float:
        """Puts it there with its best aim, and gives the worth of it all."""
        best, choice = -FAR * FAR, NOWHERE
        if self.is_in_action(piece, at):
            for aim in self.targets(piece, at):
                self.put(piece, at, aim)
                # Among attacks that are not yet worth making, it joins the strongest.
                worth = self.worth() + 1e-5 * self._aimed[aim] / (self.theirs.defense[aim] + 0.1)
                if worth > best:
                    best, choice = worth, aim
        if piece.at != at or piece.aim != choice:
            self.put(piece, at, choice)
        return self.worth()

    def _take_aim(self, piece: Piece) -> None:
        if piece.is_mine and piece.aim < 0 and self.is_in_action(piece, piece.at):
            self.settle(piece, piece.at)

    @property
    def mark(self) -> int:
        return len(self._journal)

    def follow(self, position: EnginePosition) -> None:
        """Takes in the rows that have changed. The rest stay where they have been put."""
        first = len(self._journal)
        for old in self.pieces:
            if position.probe(survey.STATE, old.row, 0) != old.state:
                new = self._read(position, old.row)
                if new.at == old.at and old.aim >= 0 and not new.is_spent:
                    new.aim, new.blow = old.aim, new.attack * self._crossing(new.at, old.aim)
                self._journal.append(old)
                self._swap(new)
        for at in range(first, len(self._journal)):
            self._take_aim(self.pieces[self._journal[at].row])
        for at in self._kept:
            held = self._holding(position, at)
            if held != self._held[at]:
                self._held[at] = held
                self._touch(at)

    def _swap(self, piece: Piece) -> None:
        self._add(self.pieces[piece.row], -1)
        self.pieces[piece.row] = piece
        self._add(piece, 1)

    def undo(self, mark: int, position: EnginePosition) -> None:
        """Back to that position, which it followed at the mark."""
        while len(self._journal) > mark:
            self._swap(self._journal.pop())
        for at in self._kept:
            held = self._holding(position, at)
            if held != self._held[at]:
                self._held[at] = held
                self._touch(at)

    def has_shifted(self, mark: int) -> bool:
        """Whether some piece has moved or changed in strength since the mark."""
        olds = self._journal[mark:]
        return any(
            self.pieces[old.row].at != old.at or self.pieces[old.row].worth != old.worth for old in olds
        )

    # Its worth

    def worth(self) -> float:
        self._refresh()
        found = self._sum + self._prospects
        for contest in self._contests:
            mine, theirs = contest.mine, contest.theirs
            share = mine / (mine + theirs)
            share += self._focus * (mine * mine / (mine * mine + theirs * theirs) - share)
            found += self._presence * contest.stake * share
        return found

    def prospects(self) -> float:
        """The part of its worth that is in attacks still to be made."""
        self._refresh()
        return self._prospects

    def _refresh(self) -> None:
        for at in self._stale:
            self._is_stale[at] = False
            term, hope = 0.0, 0.0
            prize, is_mine, is_theirs = (
                self._prize * self.theatre.stakes[at],
                self.mine.count[at],
                self.theirs.count[at],
            )
            if at == self.theatre.ground.size:
                continue
            if is_mine and is_theirs:
                term = self._battle(at, prize)
            elif is_mine:
                term = prize - self._danger(at, prize)
            elif is_theirs:
                term, hope = -prize, self._attack(at, prize)
                if self._alarms[at] and not self._spent[at] and (gaps := self._gaps(at)):
                    term -= self._alarm * (0.7 + 0.05 * gaps)
                    hope += self._alarm * 0.6 if self._aimed[at] > 1e-6 else 0.0
            elif prize:
                term = prize * self._emptiness(at)
            self._sum += term - self._terms[at]
            self._prospects += hope - self._hopes[at]
            self._terms[at], self._hopes[at] = term, hope
        self._stale.clear()

    def _emptiness(self, at: int) -> float:
        """Of a goal in which nobody stands, from -1 to 1."""
        held = self._held[at]
        if (self._threat[at] if self.theatre.shares_sectors else self._seats[at]) > 0 and held >= 0:
            return held * 0.8 - min(1.6, 3.0 * self._guard) * (0.85 if self._zone[at] else 1.0)
        return held + (0.15 if held < 0 and self._zone[at] else 0.0) if held <= 0 else 0.95

    def _gaps(self, at: int) -> int:
        """The ways out of an enemy stack's sector."""
        found = 0
        for to in self.theatre.ground.near[at]:
            if not self.mine.count[to] and not self._zone[to]:
                found += 1
        return found

    def _attack(self, at: int, prize: float) -> float:
        theatre, odds = self.theatre, self.theatre.odds
        if self._spent[at]:
            return 0.0
        if self._aimed[at] < 1e-6:
            return -_UNANSWERED * self._care if theatre.must_fight and self._zone[at] else 0.0
        cover, worth = theatre.covers[self._enemy_side], self.theirs.worth[at]
        multiplier, shift = self._multiplier[at], self._shift[at]
        if not multiplier:
            multiplier, shift = cover.multiplier[at], cover.shift[at]
        column = odds.column(self._aimed[at], self.theirs.defense[at] * multiplier, shift, _SLOPE)
        kill, push, risk = between(odds.kill, column), between(odds.push, column), self._at_risk[at]
        if push and not self._gaps(at):
            kill += push * self._encirclement
        gain = worth * (kill * self._material + push * self._ground)
        gain += between(odds.take, column) * prize * (1.7 if risk > 1e-6 else 0.5)
        loss = min(risk, between(odds.rout, column) * risk + between(odds.toll, column) * worth) * self._care
        if gain > loss:
            return self._hope * (gain - loss)
        return gain - loss if theatre.must_fight and self._zone[at] else 0.0

    def _danger(self, at: int, prize: float) -> float:
        """What the enemy's best attack on its stack would cost it. Friends beside it narrow the front."""
        theatre, odds, mine = self.theatre, self.theatre.odds, self.mine
        attack, open_sides, cover = self._threat[at], 0, theatre.covers[self.side]
        if attack <= 0 and self._fire[at] <= 0:
            return 0.0
        defense = mine.defense[at] * cover.multiplier[at]
        if theatre.shares_sectors:
            attack = sqrt((attack + self._fire[at]) * max(self._threat_bulk[at], 1.0))
            defense = sqrt(max(0.0, defense * mine.bulk[at]))
        else:
            near, crossing, front = theatre.ground.near[at], cover.crossing[at], 0.0
            for way in range(len(near)):
                if self._seats[near[way]] > 0 and not mine.count[near[way]]:
                    front += self._seats[near[way]] * crossing[way]
                    open_sides += 1
            attack = min(attack, front) + self._fire[at]
            if attack <= 0:
                return 0.0
        column = odds.column(attack, defense, cover.shift[at], 0.7)
        kill, push, worth = between(odds.kill, column), between(odds.push, column), mine.worth[at]
        if open_sides > 3:
            kill += push * self._encirclement * min(1.0, (open_sides - 3) / 3)
        loss = worth * (kill * self._care + push * self._ground)
        risk = (self._threat[at] if theatre.shares_sectors else attack) / theatre.usual_attack
        cost = (
            min(risk, between(odds.rout, column) * risk + between(odds.toll, column) * worth) * self._material
        )
        taken = between(odds.take, column) * prize * 1.7
        # An attack that would cost the enemy more than it brings is seldom made.
        share = max(0.15, 1.0 - cost / (loss + taken + 1e-9))
        return share * (self._safety * loss + self._guard * taken)

    def _battle(self, at: int, prize: float) -> float:
        """Where both camps stand. Whoever lacks the sector is taken to attack."""
        odds, mine, theirs = self.theatre.odds, self.mine, self.theirs
        is_held = self._held[at] > 0
        own = (mine.defense[at] if is_held else mine.attack[at]) * mine.bulk[at]
        other = (theirs.attack[at] if is_held else theirs.defense[at]) * theirs.bulk[at]
        column = odds.column(sqrt(max(own, 0.0)), sqrt(max(other, 0.0)), 0.0, 1.0)
        wins = between(odds.take, column)
        gain = between(odds.kill, column) * theirs.worth[at] * self._material + 2 * wins * prize
        loss = between(odds.rout, column) * mine.worth[at] * self._care
        return min(1.3, self._hope + 0.1) * gain - loss - prize - wins * self._danger(at, prize)
