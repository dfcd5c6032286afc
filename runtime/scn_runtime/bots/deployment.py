"""Where each piece had best go, found by local search in the outlook alone. The rules check it afterwards."""

from __future__ import annotations

from ..dice import Dice, some_of
from .forces import NOWHERE, Piece
from .outlook import Outlook

TIE = 1e-4
_HOPELESS = 3  # pieces that join an attack to no gain, before it is given up


class Mover:
    def __init__(self, piece: Piece) -> None:
        self.piece: Piece = piece
        self.start: int = piece.at
        self.places: list[int] = []  # besides its start
        self.favourites: list[int] = []
        self.actions: dict[int, int] = {}  # the number of the one that takes it to each
        self.subject: int = piece.row  # as those actions name it
        self.need: float = 0.0  # what is lost if it stays

    def reaches(self, at: int) -> bool:
        return at == self.start or at in self.actions


class Deployment:
    def __init__(self, outlook: Outlook, movers: list[Mover], dice: Dice, breadth: int = 8) -> None:
        self._breadth: int = breadth
        self.outlook: Outlook = outlook
        self._movers: list[Mover] = movers
        self._dice: Dice = dice
        self._changed: list[Mover] = []  # each with where it stood and what it aimed at, in the next two
        self._places: list[int] = []
        self._aims: list[int] = []

    def fits(self, mover: Mover, at: int) -> bool:
        return at == mover.piece.at or at < 0 or self.outlook.room[at] >= mover.piece.size

    def _note(self, mover: Mover) -> None:
        self._changed.append(mover)
        self._places.append(mover.piece.at)
        self._aims.append(mover.piece.aim)

    def _undo(self, mark: int) -> None:
        while len(self._changed) > mark:
            self.outlook.put(self._changed.pop().piece, self._places.pop(), self._aims.pop())

    def _best_of(self, mover: Mover, places: list[int], least: float) -> int:
        """It is left at the best, or where it is if none is worth more than that."""
        outlook, piece = self.outlook, mover.piece
        best, aim = piece.at, piece.aim
        for at in [one for one in places if self.fits(mover, one)]:
            worth = outlook.settle(piece, at)
            if worth > least + TIE:
                least, best, aim = worth, at, piece.aim
        outlook.put(piece, best, aim)
        return best

    def improve(self, mover: Mover) -> bool:
        """After the first time, only among the places that did best then."""
        before = mover.piece.at
        if not mover.favourites:
            places = [mover.start, *mover.places] if mover.start >= 0 else mover.places
            mover.favourites = self.ranked(mover, places, self._breadth)
            return self._best_of(mover, mover.favourites[:1], self.outlook.worth()) != before
        return self._best_of(mover, mover.favourites, self.outlook.worth()) != before

    def sweep(self, is_thorough: bool) -> bool:
        """Each piece in turn, with all the others in place. Tells whether any changed."""
        has_changed = False
        for mover in some_of(self._movers, len(self._movers), self._dice):
            if is_thorough or self.outlook.is_near_enemy(mover.piece.at):
                has_changed = self.improve(mover) or has_changed
        return has_changed

    def exchange(self) -> None:
        """Two unlike pieces change places, where neither has room to go alone."""
        outlook = self.outlook
        movers = [one for one in self._movers if one.places and one.piece.at >= 0]
        movers = [one for one in movers if outlook.room[one.piece.at] <= 0]
        for mover in [one for one in movers if outlook.is_near_enemy(one.piece.at)]:
            tried: list[int] = []
            for other in movers:
                piece, its, here, there = mover.piece, other.piece, mover.piece.at, other.piece.at
                if (
                    piece.worth <= its.worth + TIE
                    or piece.size != its.size
                    or here == there
                    or there in tried
                ):
                    continue
                if not (mover.reaches(there) and other.reaches(here)):
                    continue
                tried.append(there)
                before, mark = outlook.worth(), len(self._changed)
                self._note(mover)
                self._note(other)
                outlook.put(piece, there, its.aim if its.aim in outlook.targets(piece, there) else NOWHERE)
                outlook.settle(its, here)
                if outlook.settle(piece, there) <= before + TIE:
                    self._undo(mark)

    def _posts(self) -> dict[int, dict[int, list[int]]]:
        """For each enemy stack, and each mover by its number, the places from which it could attack."""
        found: dict[int, dict[int, list[int]]] = {}
        for number, mover in enumerate(self._movers):
            for at in [mover.start, *mover.places]:
                if self.outlook.is_in_action(mover.piece, at):
                    for target in self.outlook.targets(mover.piece, at):
                        if target not in found:
                            found[target] = {}
                        if number not in found[target]:
                            found[target][number] = []
                        found[target][number].append(at)
        return found

    def _join(self, mover: Mover, target: int, posts: list[int]) -> bool:
        """At its best post. If all are full, it changes places with a weaker piece, which goes back."""
        outlook, piece = self.outlook, mover.piece
        free = [at for at in posts if self.fits(mover, at)]
        if not free:
            weaker = [
                one
                for one in self._movers
                if one.piece.at in posts and one.piece.at != one.start and one.start >= 0
                if one.piece.attack < piece.attack or one.piece.aim != target
            ]
            if not weaker:
                return False
            other = min(weaker, key=lambda one: one.piece.attack)
            back = [at for at in [other.start, *other.places] if at not in posts and outlook.room[at] > 0]
            if not back:
                return False
            free = [other.piece.at]
            self._note(other)
            self._best_of(other, back[:6], -1e18)
        self._note(mover)
        best, most = NOWHERE, -1e18
        for at in free:
            outlook.put(piece, at, target)
            worth = outlook.worth() + 0.02 * piece.blow
            if worth > most:
                best, most = at, worth
        outlook.put(piece, best, target)
        return True

    def _gang_up(self, target: int, posts: dict[int, list[int]]) -> float:
        """Pieces join the attack, the idle and strong first, and as many stay as do best. Gives the gain."""
        outlook, movers = self.outlook, self._movers
        before = best = outlook.worth()
        kept, idle, defense = len(self._changed), 0, outlook.theirs.defense[target]
        sent = [number for number, _ in posts.items() if movers[number].piece.aim != target]
        for number in sorted(
            sent, key=lambda one: -movers[one].piece.attack * outlook.freedom(movers[one].piece)
        ):
            if self._join(movers[number], target, posts[number]):
                if outlook.worth() > best + TIE:
                    best, kept, idle = outlook.worth(), len(self._changed), 0
                elif outlook.aimed_at(target) > 2 * defense:
                    idle += 1
                    if idle >= _HOPELESS:
                        break
        self._undo(kept)
        return best - before

    def _call_off(self, target: int) -> None:
        """All leave a poor attack together, since one alone would only make it worse."""
        gang = [one for one in self._movers if one.piece.aim == target and one.places]
        before, mark = self.outlook.worth(), len(self._changed)
        if len(gang) < 2:
            return
        for mover in gang:
            places = [mover.start, *mover.favourites] if mover.start >= 0 else mover.favourites
            self._note(mover)
            self._best_of(
                mover, [at for at in places if target not in self.outlook.targets(mover.piece, at)], -1e18
            )
        if self.outlook.worth() <= before + TIE:
            self._undo(mark)

    def gang_up(self) -> None:
        """The attacks that gain most come first."""
        posts, gains = self._posts(), dict[int, float]()
        for target, _ in posts.items():
            self._call_off(target)
        for target, its_posts in posts.items():
            mark = len(self._changed)
            gains[target] = self._gang_up(target, its_posts)
            self._undo(mark)
        for target in sorted([one for one, gain in gains.items() if gain > 0], key=lambda one: -gains[one]):
            self._gang_up(target, posts[target])

    def work_out(self, rounds: int) -> None:
        self.sweep(True)
        for done in range(rounds):
            self.exchange()
            self.gang_up()
            self.outlook.reassess()
            self.sweep(done == 0)

    def ranked(self, mover: Mover, places: list[int], most: int) -> list[int]:
        """The best first."""
        outlook, piece = self.outlook, mover.piece
        at, aim = piece.at, piece.aim
        worths = {
            one: outlook.settle(piece, one)
            for one in [one for one in places if self.fits(mover, one)] or places
        }
        outlook.put(piece, at, aim)
        return sorted([one for one, _ in worths.items()], key=lambda one: -worths[one])[:most]

    def by_need(self) -> list[Mover]:
        outlook, whole = self.outlook, self.outlook.worth()
        for mover in self._movers:
            at, aim = mover.piece.at, mover.piece.aim
            mover.need = whole - outlook.settle(mover.piece, mover.start) if at != mover.start else 0.0
            outlook.put(mover.piece, at, aim)
        return sorted(self._movers, key=lambda one: -one.need)
