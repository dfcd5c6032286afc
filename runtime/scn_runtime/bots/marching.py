"""Moves a whole army: the outlook finds the places, and the rules check each move as it is made."""

from __future__ import annotations

from .. import survey
from ..dice import some_of
from ..rules import Action
from .deployment import Deployment, Mover
from .judging import TIE
from .order_book import HARMLESS, NO_WAY, OrderBook


class March:
    def __init__(self, book: OrderBook) -> None:
        self._book: OrderBook = book
        self._marched: set[int] = set()  # rows

    def moves_pieces(self, action: Action) -> bool:
        """Whether it takes a piece to the sector that it names, by a few trials."""
        tip, first = self._book.tip, self._book.theatre.first_rows[action.steps[0].type]
        for _ in range(3):
            answer = tip.random_action((action,), self._book.dice)
            if answer is None or self._book.outlook.theirs.count[answer[2]]:
                return False
            after = self._book.judge.played(tip, answer)
            if after.probe(survey.STATE, first + answer[1], 0) % survey.PLACES == answer[2] + 1:
                return True
        return False

    def _movers(self, actions: list[Action], is_setting_up: bool) -> list[Mover]:
        """A sector that is full of friends may yet have room."""
        tip, outlook, found = self._book.tip, self._book.outlook, list[Mover]()
        for subject in self._book.subjects(actions):
            piece = outlook.pieces[subject.row]
            if piece.row in self._marched or not piece.is_mine or (piece.at < 0) != is_setting_up:
                continue
            mover = Mover(piece)
            mover.subject = subject.value
            for action in subject.actions:
                legal = tip.next_arguments(action, (subject.value,))
                full = [at for at in tip.offered(action, (subject.value,)) if outlook.room[at] <= 0]
                for at in legal + full:
                    if at not in mover.actions and at != piece.at and not outlook.theirs.count[at]:
                        mover.actions[at] = action.number
                        mover.places.append(at)
            if mover.places:
                found.append(mover)
                self._marched.add(piece.row)
        return found

    def _can_go(self, mover: Mover, at: int) -> bool:
        return self._book.tip.is_legal(self._book.tip.rules.actions[mover.actions[at]], (mover.subject, at))

    def _carry_out(self, deployment: Deployment, mover: Mover, count: int, now: float) -> float:
        """Its planned move, unless the rules show a better. `now` and the result are what they add."""
        judge, outlook, piece = self._book.judge, self._book.outlook, mover.piece
        planned, best, most, aim = piece.at, mover.start, NO_WAY, piece.aim
        is_trusted = self._book.theatre.is_trusted
        if planned != mover.start and self._can_go(mover, planned):
            expected = outlook.worth() + now
            best, most = planned, judge.worth([(mover.actions[planned], mover.subject, planned)])
            count = 0 if is_trusted and most > expected - HARMLESS else count
        if count:
            staying = outlook.settle(piece, mover.start) + now
            if staying > most + TIE:
                best, most = mover.start, staying
            places = [at for at in deployment.ranked(mover, mover.places, len(mover.places)) if at != planned]
            if not is_trusted:
                places = places[: count // 2 + 1] + some_of(places[count // 2 + 1 :], count, self._book.dice)
            for at in places[: 4 * count]:
                if is_trusted and outlook.settle(piece, at) + now < most:
                    break  # the rules have been seen only to take away
                if count and self._can_go(mover, at):
                    count -= 1
                    worth = judge.worth([(mover.actions[at], mover.subject, at)])
                    if worth > most + TIE:
                        best, most = at, worth
            outlook.put(piece, planned, aim)
        if best == mover.start:
            outlook.settle(piece, best)
            return now
        self._book.give((mover.actions[best], mover.subject, best), True)
        return now if self._book.is_over else judge.by_rules(self._book.tip)

    def move_all(self, actions: list[Action], is_setting_up: bool) -> bool:
        """Tells whether any piece was free to move."""
        movers, outlook, judge = self._movers(actions, is_setting_up), self._book.outlook, self._book.judge
        if not movers:
            return False
        rows = {one.piece.row for one in movers}
        still = [
            one
            for one in outlook.pieces
            if one.is_mine and one.row not in rows and outlook.targets(one, one.at)
        ]
        deployment = Deployment(
            outlook, movers + [Mover(one) for one in still], self._book.dice, 4 + self._book.steps // 64
        )
        deployment.work_out(1 if self._book.steps < 200 else 2 if self._book.steps < 800 else 3)
        waiting = [one for one in deployment.by_need() if one.places]
        if not self._book.takes_turns:  # those that never fight may be what the rest draw their supply from
            waiting.sort(key=lambda one: one.piece.attack > 0)
        is_trusted, closer = self._book.theatre.is_trusted, judge.closer
        count = (
            max(3, self._book.steps // 32)
            if is_trusted
            else max(4, min(self._book.steps // len(movers), 3 * self._book.most))
        )
        judge.closer, judge.is_thorough = None, True
        now, is_stuck = judge.by_rules(self._book.tip), False
        while waiting and not self._book.is_over:
            later = list[Mover]()
            for mover in waiting:
                at = mover.piece.at
                if self._book.is_over or outlook.pieces[mover.piece.row] is not mover.piece:
                    continue
                if (
                    at != mover.start
                    and not is_stuck
                    and outlook.is_crowded(at)
                    and not self._can_go(mover, at)
                ):
                    later.append(mover)
                elif at != mover.start or not is_trusted:
                    now, is_stuck = self._carry_out(deployment, mover, count, now), False
            is_stuck, waiting = len(later) == len(waiting), later
        judge.closer = closer
        self._book.forget()
        return True
