"""What an attack is likely to bring, by its odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import RuleError
from ..steps import total_chances
from ..subset import lasting, total
from ..tables import Band, Ratio, Table

_RATIOS = (0.1, 0.25, 0.5, 0.7, 0.85, 1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 6.0, 12.0)
_FAR = 1000
_COLUMNS_TO_A_FACE = 0.6  # on most tables, for one die


class Effect(NamedTuple):
    """Of one result, or the mean of a column. Each is a share."""

    kill: float = 0.0  # of the defenders, destroyed
    push: float = 0.0  # of the defenders, driven out
    take: float = 0.0  # of the battles, in which the sector is cleared
    rout: float = 0.0  # of the attackers, destroyed
    toll: float = 0.0  # of the defenders' worth, which the attackers lose besides


@lasting
class BattleOdds:
    """Columns in rising order. The first is for all that is below the second."""

    def __init__(
        self, columns: list[tuple[float, Effect]], is_stepped: bool, is_difference: bool = False
    ) -> None:
        self.bounds: list[float] = [bound for bound, _ in columns]
        self.kill: list[float] = [effect.kill for _, effect in columns]
        self.push: list[float] = [effect.push for _, effect in columns]
        self.take: list[float] = [effect.take for _, effect in columns]
        self.rout: list[float] = [effect.rout for _, effect in columns]
        self.toll: list[float] = [effect.toll for _, effect in columns]
        self.is_stepped: bool = is_stepped
        self.is_difference: bool = is_difference
        self.modifier: float = 0.0  # the columns that one more on the roll is worth

    def column(self, attack: float, defense: float, shift: float, slope: float) -> float:
        """`slope` is how much the way from one column of a table to the next counts."""
        bounds, last = self.bounds, len(self.bounds) - 1
        odds = attack - defense if self.is_difference else attack / max(defense, 0.01)
        at = 0
        while at < last and odds + 1e-6 >= bounds[at + 1]:
            at += 1
        found = at + shift
        if at < last and odds > bounds[at]:
            found += (odds - bounds[at]) / (bounds[at + 1] - bounds[at]) * (slope if self.is_stepped else 1.0)
        return max(0.0, min(found, last - 1e-9))


def between(values: list[float], column: float) -> float:
    at = int(column)
    return values[at] + (column - at) * (values[at + 1] - values[at])


def square_law() -> BattleOdds:
    """For a fight to the end. The winner loses about half the square of the odds against it."""

    def effect(odds: float) -> Effect:
        power = odds * odds * odds * odds * odds
        wins = power / (1 + power)
        kill = wins + (1 - wins) * min(0.6, 0.6 * odds * odds)
        return Effect(kill, 0.0, wins, 1 - wins + wins * min(0.6, 0.6 / (odds * odds)))

    return BattleOdds([(odds, effect(odds)) for odds in _RATIOS], is_stepped=False)


def usual_table() -> BattleOdds:
    """For a game that compares strengths on a table whose results could not be tried."""

    def effect(odds: float) -> Effect:
        square = odds * odds
        take, kill = square / (square + 2), 0.75 * square / (square + 5)
        return Effect(kill, take - kill, take, 0.5 / (1 + 4 * square), 0.4 / (1 + 0.3 * square))

    return BattleOdds([(odds, effect(odds)) for odds in _RATIOS], is_stepped=False)


def exchange_of_fire(even: float) -> BattleOdds:
    """For a game with no table. `even` is the odds of one average piece against another."""
    shares = [0.9 * odds / (odds + 3) for odds in _RATIOS]
    columns = [(odds * even, Effect(share, 0.0, share)) for odds, share in zip(_RATIOS, shares, strict=True)]
    return BattleOdds(columns, is_stepped=False)


def _headings(table: Table) -> Iterator[tuple[float, tuple[int, int]]]:
    """With one beyond each end. Each has an attack and a defense that fall in it."""
    first, last = table.columns[0], table.columns[-1]
    if isinstance(first, Ratio) and isinstance(last, Ratio):
        yield 0.0, (1, _FAR)
        yield from ((one.attack / one.defense, one[1:]) for one in table.columns if isinstance(one, Ratio))
        yield last.attack / last.defense + 1, (last.attack + last.defense, last.defense)
        return
    lows = [one.high or 0 if one.low is None else one.low for one in table.columns if isinstance(one, Band)]
    yield from ((float(low), (_FAR + low, _FAR)) for low in (lows[0] - 1, *lows, lows[-1] + 1))


def from_table(table: Table, effects: Mapping[Any, Effect]) -> BattleOdds:
    assert table.die is not None
    chances = total_chances(table.die.faces, table.dice)

    def mean(arguments: tuple[int, int], modifier: int = 0) -> Effect:
        with suppress(RuleError):  # no attack is allowed at those odds
            cells = [
                (float(chance), effects.get(table.read(roll + modifier, arguments).result, Effect()))
                for roll, chance in chances.items()
            ]
            return Effect(*(total(chance * one[at] for chance, one in cells) for at in range(len(Effect()))))
        return Effect()

    headings = list(_headings(table))
    odds = BattleOdds(
        [(bound, mean(arguments)) for bound, arguments in headings], True, table.style != "odds"
    )
    raised, lowered = (mean(headings[len(headings) // 2][1], modifier) for modifier in (1, -1))
    is_high = raised.kill + raised.push - raised.rout >= lowered.kill + lowered.push - lowered.rout
    odds.modifier = _COLUMNS_TO_A_FACE * 6 / len(chances) * (1 if is_high else -1)
    return odds
