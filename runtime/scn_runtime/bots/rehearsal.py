"""A short game of headlong attacks, which shows what the rules' words do not: how fights go in this game.

It starts from the scenario and has dice of its own, so it tells nothing of any real game.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

from .. import survey
from ..dice import Dice, some_of
from ..engine import Answer, EnginePosition
from ..errors import RuleError
from ..rules import Action
from ..scenario import Scenario
from ..steps import ActionStep, Chance, Choice, TableRoll
from ..subset import total
from ..tables import Table
from .battle_odds import Effect
from .ground import Ground

_MOST_STEPS = 1_500
_MOST_ORDERS = 24  # in a phase that can be ended
_BATTLES = 7
_TURNS = 3  # after the first
_LONGEST_ACTION = 200


class Standing(NamedTuple):
    side: int
    at: int
    strength: float  # attack and defense
    attack: float


def standings(position: EnginePosition) -> dict[int, Standing]:
    """Of the rows that are on the map."""
    probe, found = position.probe, {}
    for row in range(probe(survey.ROWS, 0, 0)):
        at = probe(survey.STATE, row, 0) % survey.PLACES - 1
        if 0 <= at != survey.RESERVE and (side := probe(survey.SIDE, row, 0)) >= 0:
            attack, defense = (probe(one, row, 0) / survey.UNIT for one in (survey.ATTACK, survey.DEFENSE))
            found[row] = Standing(side, at, attack + defense, attack)
    return found


class Rehearsal:
    def __init__(self, game: Scenario, ground: Ground, first_rows: dict[str, int]) -> None:
        self._rules, self._ground, self._first_rows, self._dice = game.rules, ground, first_rows, Dice(0)
        self.shares_sectors = False  # enemies fight by entering a sector
        self.must_fight = False
        self.stacking = [1] * len(game.rules.sides)  # the most pieces seen together
        self.players: set[int] = set()
        self.last_players: dict[int, int] = {}  # by turn
        self.most_points = 0.0
        self.seen: dict[int, Standing] = {}  # each row as it first stood on the map
        self._results = defaultdict[Table, dict[Any, list[Effect]]](lambda: defaultdict(list))
        self._battles = Counter[Table]()
        self._advice: list[float] = []  # what it gives for a point of strength
        self._now: dict[int, Standing] = {}
        self._distances: list[float] = []
        with suppress(RuleError):
            self._play(EnginePosition.opening(game))

    @property
    def table(self) -> Table | None:
        return next((table for table, _ in self._battles.most_common(1)), None)

    def effects(self, table: Table) -> dict[Any, Effect]:
        found = {}
        for result, samples in self._results[table].items():
            effect = Effect(*(median(one[at] for one in samples) for at in range(len(Effect()))))
            is_rout = effect.rout > 0.85 and not effect.kill
            found[result] = effect._replace(rout=float(is_rout), toll=0.0 if is_rout else effect.toll)
        return found

    @property
    def advice_for_strength(self) -> float | None:
        return median(self._advice) if self._advice else None

    def _play(self, position: EnginePosition) -> None:
        first_turn, phase, orders = position.turn, None, 0
        has_odds = any(one.die and one.style in ("odds", "difference") for one in self._rules.tables)
        for _ in range(_MOST_STEPS):
            step = position.pending
            is_enough = (self._battles.total() if has_odds else len(self._advice)) >= _BATTLES
            if step is None or (is_enough and position.turn > first_turn + _TURNS):
                return
            if isinstance(step, ActionStep):
                if phase != (phase := (step, position.turn)):
                    orders = 0
                    self.last_players[position.turn] = self._rules.side_of(step.actor)
                    self._look(position, self._rules.side_of(step.actor))
                orders += 1
                position.apply(self._order(position, orders > _MOST_ORDERS))
                continue
            if isinstance(step, TableRoll) and len(step.arguments) == 2:
                self._try_results(position, step)
            if isinstance(step, Chance) and self._rules.evaluation and len(self._advice) < 2 * _BATTLES:
                self._try_luck(position)
            position.apply(position.random_answer(self._dice))

    def _look(self, position: EnginePosition, side: int) -> None:
        self._now = now = standings(position)
        self.seen, allies = now | self.seen, self._rules.allies[side]
        sides = range(len(self._rules.sides))
        points = total(abs(position.probe(survey.POINTS, one, 0)) for one in sides) / survey.UNIT
        self.most_points = max(self.most_points, points)
        mobile = (one for row, one in now.items() if position.probe(survey.PACE, row, 0) > 0)
        for (owner, _), count in Counter((one.side, one.at) for one in mobile).items():
            self.stacking[owner] = max(self.stacking[owner], count)
        theirs = {one.at for one in now.values() if one.side not in allies}
        self.shares_sectors |= any(one.at in theirs for one in now.values() if one.side in allies)
        self._distances = self._ground.distances(sorted(theirs))

    def _order(self, position: EnginePosition, is_weary: bool) -> Answer | None:
        assert isinstance(position.pending, ActionStep)
        endings = tuple(one for one in position.actions if one.ends_phase)
        busy = [one for one in position.actions if not one.ends_phase and (one.steps or not endings)]
        ending, answer = position.random_action(endings, self._dice), None
        for action in () if is_weary and ending else sorted(busy, key=self._keenness):
            if answer := self._charge(position, action) or position.random_action((action,), self._dice):
                self.must_fight |= bool(endings and not ending and action.may_roll and len(action.steps) == 1)
                break
        if answer := answer or ending:
            self.players.add(self._rules.side_of(position.pending.actor))
        return answer

    def _keenness(self, action: Action) -> tuple[bool, int]:
        return self._is_move(action) == action.may_roll, action.number

    def _is_move(self, action: Action) -> bool:
        return [step.type for step in action.steps[1:2]] == ["sector"]

    def _charge(self, position: EnginePosition, action: Action) -> Answer | None:
        """The piece that is nearest the enemy goes nearer, and joins its friends if it can."""
        if not (self._is_move(action) and position.is_legal(action)):
            return None
        now, distances, first = self._now, self._distances, self._first_rows.get(action.steps[0].type)

        def nearness(subject: Any) -> float:
            if first is None:
                return distances[subject] if action.steps[0].type == "sector" else 0.0
            return distances[now[first + subject].at] if first + subject in now else 0.0

        subjects = position.first_arguments(action)
        for subject in sorted(some_of(subjects, len(subjects), self._dice), key=nearness)[:_MOST_ORDERS]:
            if places := position.next_arguments(action, (subject,)):
                crowds = Counter(one.at for one in now.values())
                answer: Answer = (subject, min((distances[at] - 0.6 * crowds[at], at) for at in places)[1])
                if first is not None and first + subject in now:
                    now[first + subject] = now[first + subject]._replace(at=answer[1])
                while len(answer) < len(action.steps):
                    answer += tuple(position.next_arguments(action, answer)[:1])
                return (action.number, *answer)
        return None

    def _after(self, position: EnginePosition, answer: Any) -> EnginePosition:
        """At the end of the battle. Whatever may be declined is, so that nobody advances."""
        after, dice = position.copy(), self._dice.copy()
        after.apply(answer)
        for _ in range(_LONGEST_ACTION):
            step = after.pending
            if not isinstance(step, Choice | Chance) or after.phase != position.phase:
                break
            if isinstance(step, TableRoll) and isinstance(position.pending, TableRoll):
                break
            after.apply(
                None if isinstance(step, Choice) and None in step.options else after.random_answer(dice)
            )
        return after

    def _try_results(self, position: EnginePosition, roll: TableRoll) -> None:
        table, allies, before = roll.table, self._rules.allies[position.active_side], standings(position)
        edges = (edge.result for _, edge in table.edges if not edge.is_error)
        results = dict.fromkeys([*(cell for row in table.cells for cell in row), *edges])
        afters = {result: standings(self._after(position, result)) for result in results}
        touched = [
            row for row, one in before.items() if any(after.get(row) != one for after in afters.values())
        ]
        # What happens whatever the result, as the next phase begins, is no part of the battle.
        touched = [row for row in touched if len({after.get(row) for after in afters.values()}) > 1]
        defenders = [row for row in touched if before[row].side not in allies]
        attackers = [row for row in touched if before[row].side in allies]
        if not (held := total(before[row].strength for row in defenders)):
            return
        self._battles[table] += 1
        gone = Standing(0, -1, 0.0, 0.0)
        for result, after in afters.items():
            left = [(before[row], after.get(row, gone)) for row in defenders]
            sent = [(before[row], after.get(row, gone)) for row in attackers]
            effect = Effect(
                1 - total(new.strength for _, new in left) / held,
                total(new.strength for old, new in left if new.at != old.at) / held,
                float(all(new.at != old.at for old, new in left)),
                total(old.attack - new.attack for old, new in sent) / max(float(roll.arguments[0]), 1.0),
                min(1.5, total(old.strength - new.strength for old, new in sent) / held),
            )
            self._results[table][result].append(effect)

    def _try_luck(self, position: EnginePosition) -> None:
        side = position.active_side
        found = []
        for _ in range(3):
            after = self._after(position, position.random_answer(self._dice))
            rows, allies = standings(after).values(), self._rules.allies[side]
            lead = total(one.strength if one.side in allies else -one.strength for one in rows)
            found += [(lead, after.evaluate(side))] if after.pending else []
        if found and (low := min(found))[0] < (high := max(found))[0] and high[1] > low[1]:
            self._advice.append((high[1] - low[1]) / (high[0] - low[0]))
