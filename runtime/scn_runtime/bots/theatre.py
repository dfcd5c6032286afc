"""What never changes in one game: its ground and goals, how its fights go, and the scale of its numbers."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from itertools import islice
from statistics import median_low
from weakref import WeakKeyDictionary

from .. import survey
from ..engine import EnginePosition
from ..errors import RuleError
from ..posing import posed_with
from ..rules import Phase, Rules
from ..scenario import Scenario
from ..subset import lasting, total
from . import battle_odds
from .battle_odds import BattleOdds
from .ground import FAR, Cover, Ground, covers
from .rehearsal import Rehearsal, standings

_MOST_GOALS = 14
_MOST_SUPPLIERS = 24
_FEW = 3
_ENDLESS = 20  # the turns that a game with no last one is taken to have
_USUAL_ADVICE = 1000.0  # for a piece


@lasting
class Goal:
    """Sectors that lie together. The stakes of all goals add up to 1."""

    def __init__(self, sectors: list[int], stake: float, distances: list[float]) -> None:
        self.sectors: list[int] = sectors
        self.stake: float = stake
        self.distances: list[float] = distances
        reached = (at for at, distance in enumerate(distances) if 0 < distance < FAR)
        self.inwards: list[int] = sorted(reached, key=lambda at: -distances[at])


def _stakes(start: EnginePosition, size: int) -> list[float]:
    terms: list[list[int]] = []
    with suppress(RuleError):
        while start.probe(survey.STAKE, len(terms), 0) >= 0:
            terms.append([start.probe(survey.STAKE, len(terms), at) for at in range(size)])
    # One that takes in much of the map alike says only where the land is.
    telling = [one for one in terms if any(one) and (len(set(one)) > 2 or one.count(0) > size * 2 / 3)]
    terms = [one for one in telling if size < 200 or one.count(0) > size / 2] or list(filter(any, terms))
    sums = [sum(term) for term in terms]
    return [
        total(term[at] / whole / len(terms) for term, whole in zip(terms, sums, strict=True))
        for at in range(size)
    ]


def _goals(stakes: list[float], ground: Ground, radius: int) -> list[Goal]:
    """Sectors are gathered round the richest, more widely until the goals are few."""
    ranked = sorted((at for at, stake in enumerate(stakes) if stake), key=lambda at: -stakes[at])
    while True:
        left, groups = set(ranked), []
        for seed in ranked:
            if seed in left:
                groups.append(sorted(left.intersection(ground.disc(seed, radius))))
                left.difference_update(groups[-1])
        if (
            len(groups) <= _MOST_GOALS
            or radius > _MOST_GOALS
            or (not radius and len(groups) <= 3 * _MOST_GOALS)
        ):
            break
        radius += 1 + radius // 2
    return [
        Goal(some, total(stakes[at] for at in some), ground.distances(some))
        for some in groups[: 3 * _MOST_GOALS]
    ]


@lasting
class Theatre:
    def __init__(self, game: Scenario) -> None:
        rules, start = game.rules, EnginePosition.before_play(game)
        rows = range(start.probe(survey.ROWS, 0, 0))
        firsts = ((name, start.probe(survey.FIRST_ROW, at, 0)) for at, name in enumerate(rules.kinds))
        self.rules: Rules = rules
        self.sector_type: str = "sector"  # compiled code holds no text of its own
        self.number_type: str = "int"
        self.first_rows: dict[str, int] = {name: first for name, first in firsts if first >= 0}
        self.pieces: int = sum(
            len(rules.kinds[name].names) for name in self.first_rows
        )  # rows of troops follow
        self.paces: list[float] = [start.probe(survey.PACE, row, 0) / survey.UNIT for row in rows]
        self.ranges: list[int] = [start.probe(survey.RANGE, row, 0) // survey.UNIT for row in rows]
        self.pace: float = median_low([one for one in self.paces if one > 0] or [1.0])
        self.ground: Ground = Ground(game, start, self.paces.index(self.pace) if any(self.paces) else 0)
        self.stakes: list[float] = [*_stakes(start, self.ground.size), 0.0]
        self.goals: list[Goal] = _goals(self.stakes, self.ground, int(self.pace / self.ground.step) // 3)
        self.last_turn: int = game.turns[1] if game.turns else -1
        self.horizon: int = _ENDLESS

        rehearsal = Rehearsal(game, self.ground, self.first_rows)
        seen = standings(start) | rehearsal.seen if self.pieces else standings(start) or rehearsal.seen
        count = sum(max(1, start.probe(survey.COUNT, row, 0)) for row in seen) or 1
        attack = total(one.attack for one in seen.values()) / count
        self.usual: float = total(one.strength for one in seen.values()) / count or 2.0
        self.usual_attack: float = attack or 1.0
        self.army: float = max(4.0, count / len(rules.camps))
        self.shares_sectors: bool = rehearsal.shares_sectors
        self.must_fight: bool = rehearsal.must_fight and not rehearsal.shares_sectors
        self.stacking: list[int] = self._stacking(rehearsal)
        self.is_neutral: list[bool] = [side not in rehearsal.players for side in range(len(rules.sides))]
        camps = sum(not self.is_neutral[sides[0]] for sides in rules.camps.values())
        self.rivals: float = max(1.0, camps - 1.0)
        # The enemy's moves that follow a side's own in one turn. Half of one, where the order varies.
        lasts = {side for _, side in sorted(rehearsal.last_players.items())[:-1]}
        is_fixed = len(lasts) == 1 and len(rehearsal.last_players) > 3 and not rules.has_orders
        self.replies: list[float] = [
            float(side not in lasts) if is_fixed else 0.5 for side in range(len(rules.sides))
        ]
        self.has_battle_phase: bool = any(map(self._is_for_battles, rules.phases))
        self.most_points: float = max(4.0, rehearsal.most_points)
        advice = rehearsal.advice_for_strength
        self.advice_unit: float = advice * self.usual / 0.75 if advice else _USUAL_ADVICE
        self.has_advice: bool = rules.evaluation is not None
        self.dependants: list[int] = self._dependants(game, start)
        self.vital: list[bool] = self._vital(start)
        self.has_supply: bool = 2 * sum(
            start.probe(survey.SUPPLIED, row, 0) for row in standings(start)
        ) >= len(standings(start))
        is_compared = any(start.probe(survey.BATTLE, row, one.at) for row, one in islice(seen.items(), 8))
        self.has_table: bool = not self.shares_sectors and (rehearsal.table is not None or is_compared)
        # Otherwise its odds are a guess, and the search leans on the rules and on the advice.
        self.is_trusted: bool = self.has_table and (rehearsal.table is not None or not self.has_advice)
        is_open = not (self.has_table or self.shares_sectors)
        self.has_shots: bool = is_open and start.probe(survey.SHOT, 0, 0) >= 0  # the rules tell who can fire
        self.odds: BattleOdds = self._odds(rehearsal)
        self.covers: list[Cover] = self._covers(game, start)

    def _is_for_battles(self, phase: Phase) -> bool:
        """Whether it offers an attack on a sector, and no move."""
        shapes = [[step.type for step in action.steps] for action in phase.actions]
        is_moving = any(len(one) == 2 and one[0] in self.first_rows and one[1] == "sector" for one in shapes)
        return ["sector"] in shapes and not is_moving

    def _stacking(self, rehearsal: Rehearsal) -> list[int]:
        """A few pieces may never have met, so for them only the rules can tell, as each move is made."""
        counts = Counter(one.side for one in rehearsal.seen.values())
        return [
            survey.PLACES if self.shares_sectors else max(seen, counts[side] if counts[side] <= _FEW else 0)
            for side, seen in enumerate(rehearsal.stacking)
        ]

    def _odds(self, rehearsal: Rehearsal) -> BattleOdds:
        if self.shares_sectors:
            return battle_odds.square_law()
        if table := rehearsal.table:
            return battle_odds.from_table(table, rehearsal.effects(table))
        if self.has_table:
            return battle_odds.usual_table()
        return battle_odds.exchange_of_fire(self.usual_attack / max(self.usual - self.usual_attack, 0.1))

    def _vital(self, start: EnginePosition) -> list[bool]:
        """A line that names most of a side's pieces singles none out."""
        rows = range(len(self.paces))
        bits, sides = ([start.probe(probe, row, 0) for row in rows] for probe in (survey.VITAL, survey.SIDE))
        lines = [[at for at in range(one.bit_length()) if one >> at & 1] for one in bits]
        armies, named = Counter(sides), Counter((sides[row], at) for row in rows for at in lines[row])
        return [any(2 * named[sides[row], at] <= armies[sides[row]] for at in lines[row]) for row in rows]

    def _dependants(self, game: Scenario, start: EnginePosition) -> list[int]:
        """For each piece that does not attack, how many others lose their supply without it."""
        found, kind = [0] * len(self.paces), next(iter(self.first_rows), None)
        field = self.rules.kinds[kind].position if kind else None
        if field is None or field.slot is None:
            return found
        placed = {row: one for row, one in standings(start).items() if row < len(field.initial)}
        fed = [row for row in placed if start.probe(survey.SUPPLIED, row, 0)]
        for row in [row for row in fed if not placed[row].attack and self.paces[row]][:_MOST_SUPPLIERS]:
            others = {other: one.at for other, one in placed.items() if other != row}
            without = posed_with(game, field, others, placed[row].side)
            found[row] = sum(not without.probe(survey.SUPPLIED, other, 0) for other in fed if other != row)
        return found

    def _covers(self, game: Scenario, start: EnginePosition) -> list[Cover]:
        sides, kind = range(len(self.rules.sides)), next(iter(self.first_rows), None)
        if kind is None or not self.has_table:
            return [Cover(self.ground)] * len(sides)
        rows = [
            row
            for row in range(len(self.rules.kinds[kind].names))
            if not self.ranges[row] and self.paces[row]
        ]

        def strongest(probe: int, among: set[int]) -> int | None:
            found = (row for row in rows if start.probe(survey.SIDE, row, 0) in among)
            return max(found, key=lambda row: start.probe(probe, row, 0), default=None)

        pairs: list[tuple[int, int] | None] = []
        for side in sides:
            attacker = strongest(survey.ATTACK, set(sides) - set(self.rules.allies[side]))
            defender = strongest(survey.DEFENSE, {side})
            pairs.append(None if attacker is None or defender is None else (attacker, defender))
        return covers(game, self.ground, kind, pairs, self.odds.modifier)


_THEATRES: WeakKeyDictionary[Scenario, Theatre | None] = WeakKeyDictionary()


def theatre_of(game: Scenario) -> Theatre | None:
    """None in a game that has no opposed forces on a map."""
    if game not in _THEATRES:
        _THEATRES[game] = None
        with suppress(RuleError):  # the survey asks what no rule may ever ask
            if game.rules.survey and len(game.rules.camps) > 1:
                _THEATRES[game] = Theatre(game)
    return _THEATRES[game]
