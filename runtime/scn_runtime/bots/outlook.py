"""One side's picture of the forces, and its worth. A change to one piece costs only the sectors beside it."""

from __future__ import annotations

from math import sqrt

from .. import survey
from ..engine import EnginePosition
from .battle_odds import between
from .contests import Aims
from .features import Features
from .forces import NOWHERE, Force, Piece, Reader
from .ground import FAR
from .menace import Menace
from .theatre import Theatre

_SLOPE = 0.2  # of the way to the next column, which counts for an attack of its own
_UNANSWERED = 1.6  # the cost of an enemy stack that must be attacked, and that nobody is set against
_LONG_MARCH = 6.0  # turns. In a longer one each counts for less


class Outlook:
    """`marks` are as for a `Reader`."""

    def __init__(
        self, theatre: Theatre, position: EnginePosition, side: int, weights: Features, marks: list[int]
    ) -> None:
        size, reader = theatre.ground.size + 1, Reader(theatre, side, weights, marks)
        self.theatre: Theatre = theatre
        self.side: int = side
        self.is_ally: list[bool] = reader.is_ally
        self.pieces: list[Piece] = [reader.piece(position, row) for row in range(len(theatre.paces))]
        self.mine: Force = Force(size)
        self.theirs: Force = Force(size)
        self.room: list[int] = [theatre.stacking[side]] * size
        self._reader: Reader = reader
        self._first_held: set[int] = {one.at for one in self.pieces if one.is_mine}
        self._zone: list[int] = [0] * size  # its pieces beside the sector
        self._beside: list[int] = [0] * size  # the enemy's
        self._spent: list[int] = [0] * size
        self._aimed: list[float] = [0.0] * size
        self._at_risk: list[float] = [0.0] * size
        self._multiplier: list[float] = [0.0] * size  # where the rules have been asked about an enemy stack
        self._shift: list[float] = [0.0] * size
        self._shots: dict[int, list[int]] = {}  # from a sector: each enemy stack in range, and its distance
        self._journal: list[Piece] = []

        # What each sector adds to the worth, and to the prospects.
        self._terms: list[float] = [0.0] * size
        self._hopes: list[float] = [0.0] * size
        self._is_stale: list[bool] = [False] * size
        self._stale: list[int] = []
        self._sum: float = 0.0
        self._prospects: float = 0.0

        self._aims: Aims = Aims(reader, position, side, self.pieces)
        self._staked: list[int] = [at for goal in theatre.goals for at in goal.sectors]
        # Those that stay with the side that was last in them.
        self._kept: list[int] = [at for at in self._staked if position.probe(survey.HOLDER, at, 0) > -2]
        self._enemy_moves: float = self._aims.turns_left + theatre.replies[side]

        urgency = 1.0 / (1 + self._aims.turns_left)
        self._prize: float = theatre.army * (weights.goals + weights.haste * urgency)
        self._presence: float = theatre.army * weights.presence
        self._focus: float = min(1.0, weights.focus)
        self._alarm: float = theatre.army * weights.alarm
        self._material: float = weights.material
        self._care: float = weights.thrift / (1.0 + 3.0 * weights.daring * self._aims.need * urgency)
        self._advance: float = weights.advance * self._aims.need
        self._approach: float = weights.approach
        self._screen: float = theatre.army * weights.screen
        self._hope: float = weights.prospects
        self._encirclement: float = min(1.0, weights.encirclement)
        self._ground: float = weights.ground
        self._safety: float = weights.safety
        self._guard: float = min(0.8, weights.guard)
        self._bases: list[float] = self._starting_places()

        for piece in self.pieces:
            self._add(piece, 1)
        self._survey_defenses(position)
        self._menace: Menace = self._menace_now()
        for piece in self.pieces:
            self._take_aim(piece)

    # Reading the position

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
        far = [min(self._aims.to_wanted[one.at], self._aims.to_enemy[one.at] * 3) for one in placed]
        march = min([one for one in far if one < FAR], default=0.0) / self.theatre.pace
        self._advance *= min(1.0, _LONG_MARCH / max(march, 1.0))
        for piece in placed:
            cost = self._march(piece)
            mean, weight = mean + piece.might * cost, weight + piece.might
            if piece.row < self.theatre.pieces:
                bases[piece.row] = cost
        if not placed:
            reached = [one for one in self._aims.to_wanted if one < FAR]
            mean = self._advance * max(reached, default=0.0) / self.theatre.pace / 2
        return [mean / max(weight, 1.0) if one == FAR else one for one in bases]

    def _march(self, piece: Piece) -> float:
        wanted, enemy, pace = self._aims.to_wanted[piece.at], self._aims.to_enemy[piece.at], self.theatre.pace
        most = 20.0 * pace
        return (self._advance * min(wanted, most) + self._approach * min(enemy, most)) / pace

    def _menace_now(self) -> Menace:
        for at in self._staked + [one.at for one in self.pieces if one.at >= 0]:
            self._touch(at)
        return Menace(
            self.theatre, self.pieces if self._enemy_moves else self.pieces[:0], self.mine, self._zone
        )

    def reassess(self) -> None:
        """Works out where the enemy could strike, with its own pieces where they now are."""
        self._menace = self._menace_now()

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
        moves = self._aims.turns_left if piece.is_mine else self._enemy_moves
        for contest in self._aims.contests:
            contest.add(piece, sign, moves)
        for contest in self._aims.alarms:
            contest.add(piece, 0 if self._aims.is_alarming[at] else sign, moves)

    def _add_mine(self, piece: Piece, sign: int) -> None:
        at, near, mine, theirs, zone = piece.at, self.theatre.ground.near, self.mine, self.theirs, self._zone
        mine.add(piece, sign)
        self.room[at] -= sign * piece.size
        self._add_aim(piece, sign)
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
        self._sum += sign * self._screen * self._aims.traffic[at]
        if self._beside[at]:
            for to in self.theatre.ground.near[at]:
                if self.theirs.count[to]:
                    self._touch(to)

    def put(self, piece: Piece, at: int, aim: int) -> None:
        """One of its own."""
        self._add_aim(piece, -1)
        piece.aim = NOWHERE
        if at != piece.at:
            self._add(piece, -1)
            piece.at = at
            self._add(piece, 1)
        piece.aim, piece.blow = aim, piece.attack * self._crossing(at, aim) if aim >= 0 else 0.0
        self._add_aim(piece, 1)

    def _add_aim(self, piece: Piece, sign: int) -> None:
        if piece.aim >= 0:
            self._aimed[piece.aim] += sign * piece.blow
            if piece.aim in self.theatre.ground.near[piece.at]:
                self._at_risk[piece.aim] += sign * piece.worth
            self._touch(piece.aim)

    def _crossing(self, at: int, aim: int) -> float:
        near, crossing = (
            self.theatre.ground.near[aim],
            self.theatre.covers[self._aims.enemy_side].crossing[aim],
        )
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
        return at < 0 or self._aims.to_enemy[at] <= 2 * self.theatre.pace

    def is_crowded(self, at: int) -> bool:
        """Whether it has been held by its pieces, who may have still to make way."""
        return at in self._first_held

    def hope_at(self, at: int) -> float:
        self._refresh()
        return self._hopes[at]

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
                new = self._reader.piece(position, old.row)
                if new.at == old.at and old.aim >= 0 and not new.is_spent:
                    new.aim, new.blow = old.aim, new.attack * self._crossing(new.at, old.aim)
                self._journal.append(old)
                self._swap(new)
        for at in range(first, len(self._journal)):
            self._take_aim(self.pieces[self._journal[at].row])
        self._follow_holders(position)

    def _follow_holders(self, position: EnginePosition) -> None:
        for at in self._kept:
            held = self._reader.holding(position, at)
            if held != self._aims.held[at]:
                self._aims.held[at] = held
                self._touch(at)

    def _swap(self, piece: Piece) -> None:
        old, self.pieces[piece.row] = self.pieces[piece.row], piece
        if old.at < 0 or not piece.is_like(old):
            self._add(old, -1)
            self._add(piece, 1)
        elif piece.is_mine:
            self._add_aim(old, -1)
            self._add_aim(piece, 1)
        else:
            self._spent[piece.at] += int(piece.is_spent) - int(old.is_spent)
            self._touch(piece.at)

    def undo(self, mark: int, position: EnginePosition) -> None:
        """Back to that position, which it followed at the mark."""
        while len(self._journal) > mark:
            self._swap(self._journal.pop())
        self._follow_holders(position)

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
        for contest in self._aims.contests:
            found += self._presence * contest.worth(self._focus)
        for contest in self._aims.alarms:
            found += self._alarm * contest.worth(self._focus)
        return found

    def prospects(self) -> float:
        """The part of its worth that is in attacks still to be made."""
        self._refresh()
        return self._prospects

    def _refresh(self) -> None:
        for at in self._stale:
            self._is_stale[at] = False
            term, hope = 0.0, 0.0
            prize = self._prize * self.theatre.stakes[at]
            is_mine, is_theirs = self.mine.count[at], self.theirs.count[at]
            if at == self.theatre.ground.size:
                continue
            if is_mine and is_theirs:
                term = self._battle(at, prize)
            elif is_mine:
                term = prize - self._danger(at, prize)
            elif is_theirs:
                term, hope = -prize, self._attack(at, prize)
                if self._aims.is_alarming[at] and not self._spent[at] and (gaps := self._gaps(at)):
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
        held = self._aims.held[at]
        if (
            self._menace.threat[at] if self.theatre.shares_sectors else self._menace.seats[at]
        ) > 0 and held >= 0:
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
        cover, worth = theatre.covers[self._aims.enemy_side], self.theirs.worth[at]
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
        attack, open_sides, cover = self._menace.threat[at], 0, theatre.covers[self.side]
        if attack <= 0 and self._menace.fire[at] <= 0:
            return 0.0
        defense = mine.defense[at] * cover.multiplier[at]
        if theatre.shares_sectors:
            attack = sqrt((attack + self._menace.fire[at]) * max(self._menace.threat_bulk[at], 1.0))
            defense = sqrt(max(0.0, defense * mine.bulk[at]))
        else:
            near, crossing, front = theatre.ground.near[at], cover.crossing[at], 0.0
            for way in range(len(near)):
                if self._menace.seats[near[way]] > 0 and not mine.count[near[way]]:
                    front += self._menace.seats[near[way]] * crossing[way]
                    open_sides += 1
            attack = min(attack, front) + self._menace.fire[at]
            if attack <= 0:
                return 0.0
        column = odds.column(attack, defense, cover.shift[at], 0.7)
        kill, push, worth = between(odds.kill, column), between(odds.push, column), mine.worth[at]
        if open_sides > 3:
            kill += push * self._encirclement * min(1.0, (open_sides - 3) / 3)
        loss = worth * (kill * self._care + push * self._ground)
        risk = (self._menace.threat[at] if theatre.shares_sectors else attack) / theatre.usual_attack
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
        is_held = self._aims.held[at] > 0
        own = (mine.defense[at] if is_held else mine.attack[at]) * mine.bulk[at]
        other = (theirs.attack[at] if is_held else theirs.defense[at]) * theirs.bulk[at]
        column = odds.column(sqrt(max(own, 0.0)), sqrt(max(other, 0.0)), 0.0, 1.0)
        wins = between(odds.take, column)
        gain = between(odds.kill, column) * theirs.worth[at] * self._material + 2 * wins * prize
        loss = between(odds.rout, column) * mine.worth[at] * self._care
        return min(1.3, self._hope + 0.1) * gain - loss - prize - wins * self._danger(at, prize)
