"""Each side's chance of winning turn by turn, and how far that turns on how the game has gone so far."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from scn_runtime.engine import Result, outcome_for
from scn_runtime.errors import RuleError
from scn_runtime.game import Game
from scn_runtime.masking import in_sight
from scn_runtime.rules import Data, Rules

from ..statistics.intervals import Share
from .fighting import side_by_role, side_of, unit_kinds

MOST_TURNS = 60
_FEWEST = 10  # games in a third, for its rate to be given
Standing = tuple[int, str, float]  # a turn, an alliance or a side that is in none, and how well it stood


def _holdings(rules: Rules, data: Data) -> Counter[int | None]:
    """Each side's points, or in a game without them, its units on the map."""
    found = Counter[int | None]()
    for side, points, *_ in rules.scorecard(data) if rules.scorecard else ():
        found[side] += points
    for kind in () if rules.scorecard else unit_kinds(rules):
        placed = (
            at for at in in_sight(kind, data) if kind.position and kind.position.read(data, at) is not None
        )
        found.update(side_of(rules, kind, side_by_role(kind, data, at), at) for at in placed)
    return found


def rounded(turn: int, worths: dict[str, Any]) -> list[Standing]:
    """So that many games take little memory."""
    return [(turn, name, float(f"{float(worth):.3g}")) for name, worth in worths.items()]


def standings(rules: Rules, data: Data, turn: int) -> list[Standing]:
    """By what bots climb, or else by the lead in holdings."""
    with suppress(RuleError):  # points may be written for the end of the game alone
        if rules.evaluation:
            return rounded(
                turn, {name: rules.evaluation(data, sides[0]) for name, sides in rules.camps.items()}
            )
        held = _holdings(rules, data)
        own = {name: sum(held[side] for side in sides) for name, sides in rules.camps.items()}
        rivals = {name: max((own[one] for one in own if one != name), default=0) for name in own}
        return rounded(turn, {name: own[name] - rivals[name] for name in own})
    return []


class Chance(NamedTuple):
    """Among the games that reached a turn."""

    turn: int
    side: str
    wins: Share
    behind: Share | None  # in the third or so in which it stood worst as the turn began
    ahead: Share | None

    def json(self) -> dict[str, Any]:
        counts = {"behind": self.behind, "ahead": self.ahead}
        return {"turn": self.turn, "side": self.side, "games": self.wins.total, "wins": self.wins.count} | {
            name: share and {"games": share.total, "wins": share.count} for name, share in counts.items()
        }


def _third(results: list[Counter[bool]]) -> Share:
    """The first of them. Games that stood alike are not parted, and some are always left."""
    games, taken = sum(one.total() for one in results), Counter[bool]()
    for one in results[:-1]:
        if taken and abs(3 * (taken.total() + one.total()) - games) > abs(3 * taken.total() - games):
            break
        taken += one
    return Share(taken[True], taken.total())


def chances(
    game: Game, endings: Counter[tuple[Result, int]], stood: Counter[tuple[Standing, Result]]
) -> list[Chance]:
    rules, first = game.rules, game.first_turn
    winners = {result: outcome_for(game, result).winners for result in {result for result, _ in endings}}

    def has_won(name: str, result: Result) -> bool:
        return rules.sides[rules.camps[name][0]] in winners[result]

    by_worth: dict[tuple[int, str], dict[float, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    for ((turn, name, worth), result), count in stood.items():
        by_worth[turn, name][worth][has_won(name, result)] += count
    last, found = max((turn for _, turn in endings), default=first - 1), []
    for turn in range(first, min(last + 1, first + MOST_TURNS)):
        going = [(result, count) for (result, end), count in endings.items() if end >= turn]
        for name in rules.camps:
            wins = Share(sum(n for result, n in going if has_won(name, result)), sum(n for _, n in going))
            results = [one for _, one in sorted(by_worth[turn, name].items())]
            thirds = (_third(results), _third(results[::-1])) if len(results) > 1 else (None, None)
            is_enough = all(one and one.total >= _FEWEST for one in thirds)
            found.append(Chance(turn, name, wins, *(thirds if is_enough else (None, None))))
    return found
