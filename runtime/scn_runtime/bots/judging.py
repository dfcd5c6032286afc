"""What a decision is worth to the planner, with its dice averaged and its picks made, at a quiet point."""

from __future__ import annotations

from typing import Any

from .. import survey
from ..dice import Dice, some_of
from ..engine import Answer, EnginePosition
from ..groups import Parts
from ..rules import Site
from ..steps import ActionStep, Choice, Draw, Roll, TableRoll
from ..subset import hosted
from .battle_odds import between
from .chances import outcomes_of
from .evaluation import squashed, verdict
from .features import Features
from .forces import NOWHERE
from .outlook import Outlook
from .portions import portions
from .theatre import Theatre

TIE = 1e-4
_WIN = 4.0  # armies
_LONGEST_LINE = 150  # rolls and picks
_MOST_GLANCES = 6
_MOST_LISTED_DICE = 12
_OPEN, _CLOSED, _TO_NEXT_TABLE = 0, 1, 2


@hosted
def _first_row(theatre: Theatre, site: Site) -> int:
    return theatre.first_rows.get(site.type.removesuffix("?"), -1)


@hosted
def _takes_last(site: Site) -> bool:
    """Where all options look alike: no further sector, and the most of whatever may be spent."""
    return site.type.removesuffix("?") in ("sector", "int")


class Judge:
    """`worlds` are the positions that the outlook may stand for. It has followed the first."""

    def __init__(
        self, outlook: Outlook, worlds: list[EnginePosition], weights: Features, width: int, seed: int
    ) -> None:
        self.outlook: Outlook = outlook
        self.worlds: list[EnginePosition] = worlds
        self.closer: Answer | None = None  # it ends the phase, and is played before anything is judged
        self.is_thorough: bool = True  # the rules are asked what the outlook cannot tell
        self.is_fighting: bool = False  # the attacks still to be made are counted apart, in `hope`
        self.focus: int = NOWHERE  # the sector that is being attacked
        self.hope: float = 0.0
        self.prospects: float = 0.0  # what they add to the worth in any other phase
        self.has_rolled: bool = False
        self.has_shifted: bool = False
        self._weights: Features = weights
        self._width: int = width
        self._seed: int = seed
        self._sum: float = 0.0
        self._step: Any = worlds[0].pending
        self._turn: int = worlds[0].turn

    def is_open(self, position: EnginePosition) -> bool:
        """Whether it is still the same player's go."""
        return (
            isinstance(position.pending, ActionStep)
            and position.pending == self._step
            and position.turn == self._turn
        )

    def move_on(self, worlds: list[EnginePosition]) -> None:
        self.worlds = worlds
        self.outlook.follow(worlds[0])

    def by_rules(self, position: EnginePosition) -> float:
        """For a position that the outlook has followed."""
        outlook, theatre, weights = self.outlook, self.outlook.theatre, self._weights
        found, lead, rivals = 0.0, 0.0, theatre.rivals
        for side in range(len(outlook.is_ally)):
            if theatre.is_neutral[side]:
                continue
            lines = weights.final_victory * position.probe(survey.MARGIN, side, 0)
            lines += weights.sudden_victory * position.probe(survey.MARGIN, side, 1)
            share = 1.0 if outlook.is_ally[side] else -1.0 / rivals
            found += share * theatre.army * lines / survey.WHOLE
            lead += share * position.probe(survey.POINTS, side, 0) / survey.UNIT
            if outlook.is_ally[side] and weights.advice and theatre.has_advice:
                found += weights.advice * position.evaluate(side) / theatre.advice_unit
        found += weights.points * theatre.army * squashed(lead, theatre.most_points / 4)
        if theatre.has_shots:
            found += weights.prospects * self._fire(position, True) - weights.safety * self._fire(
                position, False
            )
        for piece in outlook.pieces if theatre.has_supply else outlook.pieces[:0]:
            if piece.state % survey.PLACES and not position.probe(survey.SUPPLIED, piece.row, 0):
                found += weights.supply * (-piece.worth if piece.is_mine else piece.worth)
        return found

    def _fire(self, position: EnginePosition, is_mine: bool) -> float:
        """What one camp's pieces should destroy, if each takes its best shot."""
        odds, found = self.outlook.theatre.odds, 0.0
        placed = [one for one in self.outlook.pieces if one.at >= 0]
        targets = [one for one in placed if one.is_mine != is_mine]
        for firer in [one for one in placed if one.is_mine == is_mine]:
            best = 0.0
            for target in [one for one in targets if position.probe(survey.SHOT, firer.row, one.row)]:
                best = max(
                    best,
                    target.worth * between(odds.kill, odds.column(firer.attack, target.defense, 0.0, 1.0)),
                )
            found += best
        return found

    def worth(self, answers: list[Any]) -> float:
        """Of the answers in turn, of which only the last may roll or ask. It also sets `hope`."""
        self._sum, self.hope, self.has_rolled, self.has_shifted = 0.0, 0.0, False, False
        self.prospects = 0.0
        width = max(1, self._width // len(self.worlds))
        for number, world in enumerate(self.worlds):
            position = world.copy()
            for answer in answers:
                position.apply(answer)
            self._line(position, 1.0 / len(self.worlds), width, self._seed + number, _OPEN)
        return self._sum

    def played(self, world: EnginePosition, answer: Any) -> EnginePosition:
        """A copy at the next action, by one likely way."""
        position, dice = world.copy(), Dice(self._seed)
        position.apply(answer)
        for _ in range(_LONGEST_LINE):
            step = position.pending
            if isinstance(step, Choice):
                position.apply(self.pick(position, step, dice))
            elif isinstance(step, Roll | TableRoll | Draw):
                position.apply(position.random_answer(dice))
            else:
                break
        return position

    def _glance(self, position: EnginePosition) -> float:
        outlook, mark = self.outlook, self.outlook.mark
        outlook.follow(position)
        found = outlook.worth()
        outlook.undo(mark, self.worlds[0])
        return found

    def _count(self, position: EnginePosition, share: float, hopes_only: bool, has_hopes: bool) -> None:
        outlook, mark = self.outlook, self.outlook.mark
        outlook.follow(position)
        hope = outlook.prospects() if self.is_fighting else 0.0
        self.hope += share * hope if has_hopes else 0.0
        self.prospects += 0.0 if hopes_only else share * (outlook.prospects() - hope)
        self.has_shifted = self.has_shifted or outlook.has_shifted(mark)
        if not hopes_only:
            found = outlook.worth() - hope + _WIN * outlook.theatre.army * verdict(position, outlook.side)
            self._sum += share * (found + self.by_rules(position) if self.is_thorough else found)
        outlook.undo(mark, self.worlds[0])

    def _closing(self, position: EnginePosition, stage: int, dice: Dice) -> Answer | None:
        closer = self.closer
        if closer is not None and stage == _OPEN and position.turn == self._turn:
            action = position.rules.actions[closer[0]]
            if action in position.actions and position.is_legal(action, closer[1:]):
                return closer
        # Orders are worth what comes of them, once all are carried out.
        return position.random_action(position.actions, dice) if self._is_drafting(position) else None

    def _is_drafting(self, position: EnginePosition) -> bool:
        return position.draft is not None and position.turn == self._turn and self.worlds[0].draft is not None

    def _line(self, position: EnginePosition, share: float, width: int, luck: int, stage: int) -> bool:
        """Uses up the position. Tells whether it stopped short at a roll on a table."""
        dice, is_short = Dice(luck), False
        for _ in range(_LONGEST_LINE):
            step = position.pending
            if isinstance(step, Choice):
                is_careful = stage == _OPEN and (self.is_thorough or not self.has_rolled)
                position.apply(
                    self.pick(position, step, dice) if is_careful else self.options(step, 1, dice)[0]
                )
            elif isinstance(step, ActionStep):
                closing = self._closing(position, stage, dice)
                if closing is None and not self._is_drafting(position):
                    break
                if stage == _OPEN and self.is_fighting:
                    self._count(position, share, True, True)
                position.apply(closing)
                stage = max(stage, _CLOSED)
            elif isinstance(step, TableRoll) and stage == _TO_NEXT_TABLE:
                is_short = True
                break
            elif isinstance(step, TableRoll) and stage == _CLOSED:
                if not self._add_battle(position, step, share, luck):
                    return False
            elif isinstance(step, Roll | TableRoll | Draw):
                self.has_rolled = True
                if width > 1:
                    self._branch(position, step, share, width, dice, stage)
                    return False
                position.apply(position.random_answer(dice))
            else:
                break
        self._count(position, share, False, stage == _OPEN)
        position.discard()
        return is_short

    def _branch(
        self,
        position: EnginePosition,
        step: Roll | TableRoll | Draw,
        share: float,
        width: int,
        dice: Dice,
        stage: int,
    ) -> None:
        """Every outcome, or so many spread evenly."""
        luck = dice.below(1 << 40)
        if step.dice > _MOST_LISTED_DICE:
            outcomes = [(position.random_answer(dice), 1.0 / width) for _ in range(width)]
        else:
            outcomes = outcomes_of(step)
        is_listed = len(outcomes) <= width or isinstance(step, TableRoll)
        reached, taken, offset = 0.0, 0, dice.below(1000) / 1000
        for answer, chance in outcomes:
            reached += chance
            lines = max(1, int(chance * width + 0.5)) if is_listed else int(reached * width + offset) - taken
            if lines > 0:
                after = position.copy()
                after.apply(answer)
                part = chance if is_listed else lines / width
                self._line(after, share * part, lines, luck + taken, stage)
                taken += lines

    def _add_battle(self, position: EnginePosition, step: TableRoll, share: float, luck: int) -> bool:
        """One of several that are fought in a row. Each is judged alone, and their gains are added up.

        If more follow, the position goes on by the likeliest result.
        """
        outcomes = outcomes_of(step)
        likeliest, goes_on = max(outcomes, key=lambda one: one[1])[0], False
        for answer, chance in outcomes:
            after, before = position.copy(), self._sum
            after.apply(answer)
            if self._line(after, share * chance, 1, luck, _TO_NEXT_TABLE) and answer == likeliest:
                self._sum -= (self._sum - before) / chance
                goes_on = True
        if goes_on:
            position.apply(likeliest)
        return goes_on

    def luck(self, result: Any) -> float:
        """How much better than the mean this result is, of the roll on a table that is pending."""
        world, step = self.worlds[0], self.worlds[0].pending
        assert isinstance(step, TableRoll)
        self._sum, self.is_thorough = 0.0, False
        for answer, chance in outcomes_of(step):
            after = world.copy()
            after.apply(answer)
            self._line(after, (1.0 if answer == result else 0.0) - chance, 1, self._seed, _TO_NEXT_TABLE)
        return self._sum

    def options(self, step: Choice, most: int, dice: Dice) -> list[Any]:
        """With none last, if it is offered."""
        offered = step.options
        if isinstance(offered, Parts):
            return portions(offered)[:most]
        found = [one for one in offered if one is not None]
        found = some_of(found, most, dice) if len(found) > most else found
        if None in offered:
            found.append(None)
        return found

    def joining(self, step: Choice) -> list[Any]:
        """Where pieces are picked for an attack, the one to take next by the outlook's aims, or none."""
        first, offered = _first_row(self.outlook.theatre, step.site), step.options
        if first < 0 or isinstance(offered, Parts):
            return []
        pieces = [self.outlook.pieces[first + one] for one in offered if one is not None]
        free = [one for one in pieces if one.aim == self.focus] or [one for one in pieces if one.aim < 0]
        if not free and None in offered:
            return [None]
        return [(free or pieces)[0].row - first]

    def pick(self, position: EnginePosition, step: Choice, dice: Dice) -> Any:
        """By a glance at each option."""
        outlook = self.outlook
        sign = 1.0 if outlook.is_ally[position.rules.side_of(step.actor)] else -1.0
        options = self.options(step, _MOST_GLANCES if sign > 0 else _MOST_GLANCES // 2, dice)
        if len(options) == 1:
            return options[0]
        joining = self.joining(step)
        if joining and self.is_fighting and sign > 0 and not self.has_rolled:
            return joining[0]
        best, most, least = options[0], -1e18, 1e18
        for option in options:
            after = position.copy()
            after.apply(option)
            worth = sign * self._glance(after)
            after.discard()
            least = min(least, worth)
            if worth > most + TIE:
                best, most = option, worth
        if most > least + TIE:
            return best
        if joining:
            return joining[0]
        return options[-1] if _takes_last(step.site) else options[0]
