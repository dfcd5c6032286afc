"""How a game ended."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import slots
from .errors import Place
from .phrases import Unworded
from .position import located
from .rules import Data, Rules, VictoryLine
from .text import listed


class Score(NamedTuple):
    side: str
    points: int
    text: str


@dataclass(frozen=True)
class Outcome:
    """`loss` is a defeat with no winner, as in a cooperative game. `unfinished` means play was capped."""

    result: Literal["win", "loss", "draw", "unfinished"]
    winner: str | None  # a side or an alliance. None where others share a win
    grade: str | None
    grades: dict[str, str]
    reason: str
    place: Place | None = None  # of the victory line that decided
    loser: str | None = None
    winners: list[str] = field(default_factory=list)  # sides
    losers: list[str] = field(default_factory=list)


def scorecard(rules: Rules, data: Data) -> list[Score]:
    if rules.scorecard is None:
        return []
    with located(rules):
        return [Score(rules.sides[side], points, text) for side, points, text, _ in rules.scorecard(data)]


def _is_level(rules: Rules, data: Data) -> bool:
    scores = scorecard(rules, data)
    camps = (_names(rules, sides) for sides in rules.camps.values())
    totals = [sum(score.points for score in scores if score.side in camp) for camp in camps]
    return totals.count(max(totals)) > 1


def _rank(rules: Rules, line: VictoryLine) -> int:
    return rules.grades.index(line.grade) if line.grade else -1


def sides_out(rules: Rules, data: Data) -> list[str]:
    is_out = rules.is_out
    return [name for side, name in enumerate(rules.sides) if is_out and is_out.read(data, side)]


def _with_allies(rules: Rules, sides: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({ally for side in sides for ally in rules.allies[side]}))


def _names(rules: Rules, sides: Iterable[int]) -> list[str]:
    return [rules.sides[side] for side in sides]


def _camp(rules: Rules, sides: tuple[int, ...]) -> str | None:
    return next((name for name, its in rules.camps.items() if its == sides), None)


def _rest(rules: Rules, sides: Iterable[int]) -> tuple[int, ...]:
    return tuple(side for side in range(len(rules.sides)) if side not in sides)


def _undecided(rules: Rules, data: Data) -> str:
    if rules.is_out and len(sides_out(rules, data)) == len(rules.sides):
        return "Every side is out."
    is_tie = any(line.by_points for line in rules.victory) and _is_level(rules, data)
    return "A tie on points." if is_tie else "No victory condition holds after the last turn."


def outcome_of(rules: Rules, data: Data) -> Outcome:
    """For a game that waits for nothing more."""
    if data[slots.RESULT] is None:
        return Outcome("unfinished", None, None, {}, "Play was stopped before the game ended.")
    if not data[slots.RESULT]:
        return Outcome("draw", None, None, {}, _undecided(rules, data))

    def worded(line: VictoryLine) -> str:
        with located(rules):
            return line.reason(data) if line.reason else line.text or Unworded(line.name, line.clause)

    gone = [rules.sides.index(name) for name in sides_out(rules, data)]
    return decided(rules, data[slots.RESULT], gone, worded)


def decided(
    rules: Rules,
    result: Iterable[tuple[int, tuple[int, ...]]],
    gone: Iterable[int],
    worded: Callable[[VictoryLine], str],
) -> Outcome:
    """By some victory lines that held, each with its sides. Those `gone` had dropped out."""
    held = [(rules.victory[line], _with_allies(rules, sides)) for line, sides in result]
    held.sort(key=lambda found: -_rank(rules, found[0]))
    line, sides = held[0]
    reason = worded(line)
    if line.verdict == "draw":
        return Outcome("draw", None, None, {}, reason, line.place)
    if line.verdict == "loses":
        others = _with_allies(rules, _rest(rules, (*sides, *gone)))
        if _camp(rules, others) is None:
            losers = _names(rules, sides)
            grades = dict.fromkeys(losers, line.grade) if line.grade else {}
            loser = _camp(rules, sides)
            return Outcome("loss", None, line.grade, grades, reason, line.place, loser, losers=losers)
        held = [(line, sides := others)]
    grades = {}
    for earned, its in held:
        grades |= {name: earned.grade for name in _names(rules, its) if earned.grade and name not in grades}
    if any(_rank(rules, other) == _rank(rules, line) and not set(its) <= set(sides) for other, its in held):
        return Outcome("draw", None, None, grades, "No side has a higher grade than the rest.", line.place)
    rest = _rest(rules, sides)
    winner, loser = _camp(rules, sides), _camp(rules, rest)
    return Outcome(
        "win",
        winner,
        line.grade,
        grades,
        reason,
        line.place,
        loser,
        _names(rules, sides),
        _names(rules, rest),
    )


def describe_outcome(outcome: Outcome) -> str:
    grade = f" ({outcome.grade})" if outcome.grade else ""
    verdicts = {
        "win": f"{outcome.winner} wins{grade}" if outcome.winner else f"{listed(outcome.winners)} win{grade}",
        "loss": f"{outcome.loser} loses{grade}" if outcome.loser else f"{listed(outcome.losers)} lose{grade}",
        "draw": "A draw",
        "unfinished": "Unfinished",
    }
    others = "".join(
        f"; {side} earns {g}"
        for side, g in outcome.grades.items()
        if outcome.winners and side not in outcome.winners
    )
    return f"{verdicts[outcome.result]}{others}: {outcome.reason}"
