"""Listens to games for the rules that fire, the fighting, and how each side stands."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import Any

from scn_runtime.engine import EnginePosition, Result
from scn_runtime.errors import RuleError
from scn_runtime.position import Position, copy_data
from scn_runtime.rules import Data, Rules
from scn_runtime.watcher import SHUFFLING, Blow, Watcher

from .chances import MOST_TURNS, Standing, rounded, standings
from .fighting import Fighting, unit_kinds

_SILENT = ("modify", "forbid", "waive", "points")  # these can apply without a word in the story


def watched_clauses(rules: Rules) -> set[int]:
    """A `require` is part of its action, and advice to bots is no rule."""
    return {
        number
        for number, clause in enumerate(rules.clauses)
        if clause.kind != "require" and not clause.is_advice
    }


class Observer(Watcher):
    """A unit is lost where it left the map for the last time, or where it stood when its team was beaten."""

    def __init__(self, rules: Rules, heard: set[int], judges: bool) -> None:
        self.rules, self.heard = rules, heard
        self.lost: Counter[tuple[str, int]] = Counter()
        self.fighting = Fighting(rules)
        self.stood: Counter[tuple[Standing, Result]] = Counter()
        self._judges, self._turns = judges, list[list[Standing]]()
        self._has_units = bool(unit_kinds(rules))
        self._watched = watched_clauses(rules)
        self._silent = {number for number in self._watched if rules.clauses[number].kind in _SILENT}
        self.fired = heard.add  # type: ignore[method-assign, assignment]

    @property
    def is_needed(self) -> bool:
        return self._judges or bool(self.fighting.watched) or not self._watched <= self.heard

    @property
    def must_audit(self) -> bool:
        return not self._silent <= self.heard

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        self.heard.add(clause)

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        if variable in self.fighting.watched and owner != SHUFFLING:
            self.fighting.changed(data, variable, at, new)

    def struck(self, blow: Blow) -> None:
        self.fighting.struck(blow)

    def began_turn(self, data: Data, turn: int) -> None:
        if self._judges and len(self._turns) < MOST_TURNS:
            # What is only worked out for the report has not fired.
            apart = Position(self.rules, copy_data(self.rules, data))
            apart.audit(None)
            self._turns.append(standings(self.rules, apart.data, turn))

    def reached_turn(self, position: EnginePosition) -> None:
        if not self.rules.evaluation:
            position.announce_turn(self)
        elif self._judges and len(self._turns) < MOST_TURNS:
            with suppress(RuleError):
                worths = {name: position.evaluate(sides[0]) for name, sides in self.rules.camps.items()}
                self._turns.append(rounded(position.turn, worths))

    def began_game(self) -> None:
        self._turns.clear()
        self.fighting.began_game()

    def ended_game(self, end: EnginePosition) -> None:
        if end.result is not None:
            self.heard.update(end.scoring_clauses())
        self.stood.update((one, end.result) for turn in self._turns for one in turn)
        if self._has_units:
            self.lost.update(self.fighting.gone.values() or self._beaten_seats(end))

    def _beaten_seats(self, end: EnginePosition) -> list[tuple[str, int]]:
        rules, seats = self.rules, self.rules.seats
        if seats is None or (position := rules.kinds[seats.kind].position) is None:
            return []
        beaten = [sides for line, sides in end.result or () if rules.victory[line].verdict == "loses"]
        stands = [(seats.sides[at], end.read(position, at)) for at in end.seats()]
        return [
            (rules.sides[side], sector)
            for side, sector in stands
            if sector is not None and any(side in sides for sides in beaten)
        ]
