"""Tunes the planner's weights by self-play, with simultaneous perturbation (SPSA).

Each pair of games has the same dice. In the first, each weight is scaled up or down at random, and in the
second the other way. Every side then moves its weights towards those that served it better. It uses only
plain arithmetic, so that a seed gives the same weights on every machine.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import sqrt
from typing import NamedTuple

from scn_runtime.bots.evaluation import squashed, verdict
from scn_runtime.bots.features import Features
from scn_runtime.bots.planner import PlannerBot, weights_for
from scn_runtime.bots.staff import Staff, play_on, standing
from scn_runtime.bots.theatre import Theatre, theatre_of
from scn_runtime.dice import Dice, mix
from scn_runtime.engine import EnginePosition
from scn_runtime.errors import RuleError, UsageError
from scn_runtime.game import Game
from scn_runtime.position import located

from ..processes import cores
from ..weights import Weights
from .plan import Plan
from .workers import cluster, processes

PERTURBATION = 2.0  # the factor by which a weight is tried larger and smaller
STRIDE = 0.4  # by chance alone, the logarithm of a weight would drift about this far in a whole training
DOUBT = 1.3  # a weight that ends within this factor of its start may well have only drifted there
CHECKING = 8  # one game in so many is kept for the check
LEAST_PAIRS, MOST_STEPS = 4, 100

_MARGIN = Features(*[0.0] * len(Features()))._replace(
    material=1.0, thrift=1.0, goals=0.4, presence=1.0, points=0.5, sudden_victory=0.5, final_victory=0.5
)

# How far each weight is varied. `material` is the unit, and a small change to the next two does much.
_REACH = Features(*[1.0] * len(Features()))._replace(material=0.0, thrift=0.5, prospects=0.5)

Team = tuple[Features, ...]  # of each alliance, and each side that is in none


class Trial(NamedTuple):
    number: int  # of the game, which fixes its dice
    team: Team


class Score(NamedTuple):
    has_won: bool
    reward: float


class Check(NamedTuple):
    """One side's games against untrained bots, with its new weights and with the old on the same dice."""

    name: str
    games: int
    trained: int  # wins
    untrained: int
    is_kept: bool


class Training(NamedTuple):
    weights: Weights
    checks: list[Check]


Play = Callable[[Sequence[Trial]], list[list[Score]]]


def _theatre(game: Game) -> Theatre:
    if (theatre := theatre_of(game)) is None:
        raise UsageError(
            f"{game.title} has no opposed forces on a map, so `planner` has nothing to learn in it."
        )
    return theatre


def untrained_team(game: Game) -> Team:
    _theatre(game)
    return tuple(weights_for(game, sides[0], is_trained=False) for sides in game.rules.camps.values())


def _score(game: Game, end: EnginePosition, side: int) -> Score:
    """The margin counts too, since a side that always loses learns nothing from the result."""
    result, margin, theatre = verdict(end, side), 0.0, _theatre(game)
    with suppress(RuleError):
        margin = standing(end, theatre, side, _MARGIN) / theatre.army
    return Score(result > 0, result / 2 + squashed(margin, 2))


def play_trial(plan: Plan, trial: Trial) -> list[Score]:
    """This is all that runs on a worker."""
    (game,), seed = plan.games, plan.seed_of(trial.number)
    rules, camps = game.rules, game.rules.camps.values()
    team = {side: weights for sides, weights in zip(camps, trial.team, strict=True) for side in sides}
    steps, cap = int(plan.bots[0][1].partition(":")[2] or PlannerBot.STEPS), game.bots_cap(plan.max_turns)
    staffs = [
        Staff(_theatre(game), team, steps, Dice(mix(seed) + actor)) for actor in range(len(rules.actors))
    ]
    with located(rules):
        start = EnginePosition.unstarted(game, cap)
        start.apply(None)
        end = play_on(start, staffs, Dice(seed))
    return [_score(game, end, sides[0]) for sides in camps]


@contextmanager
def players(plan: Plan, jobs: int | None, scheduler: str | None, done: Callable[[], None]) -> Iterator[Play]:
    if scheduler is None and (jobs or cores()) == 1:

        def here(trials: Sequence[Trial]) -> list[list[Score]]:
            found = []
            for trial in trials:
                found.append(play_trial(plan, trial))
                done()
            return found

        yield here
        return
    opened = (
        cluster(plan, scheduler, play_trial) if scheduler else processes(plan, jobs or cores(), play_trial)
    )
    with opened as workers:

        def elsewhere(trials: Sequence[Trial]) -> list[list[Score]]:
            futures = [workers.submit(trial) for trial in trials]
            waiting = set(futures)
            while waiting:
                workers.size()  # fails once a cluster has had no workers for long
                for future in workers.wait(waiting):
                    waiting.remove(future)
                    done()
            return [future.result() for future in futures]

        yield elsewhere


def _scaled(weights: Features, factors: Sequence[float]) -> Features:
    return Features(*(weight * factor for weight, factor in zip(weights, factors, strict=True)))


def _perturbed(team: Team, signs: list[list[int]], way: int) -> Team:
    factors = (
        [_factor(sign * way * (PERTURBATION - 1) * reach) for sign, reach in zip(own, _REACH, strict=True)]
        for own in signs
    )
    return tuple(map(_scaled, team, factors))


def _settled(old: float, new: float) -> float:
    """A little of the way back."""
    return float(f"{max(old, new / DOUBT) if new > old else min(old, new * DOUBT):.3g}")


def _factor(step: float) -> float:
    """Opposite steps undo each other."""
    return 1 + step if step >= 0 else 1 / (1 - step)


def tuned(team: Team, pairs: int, play: Play, dice: Dice) -> Team:
    start = team
    at_once, squares = max(LEAST_PAIRS, -(-pairs // MOST_STEPS)), [0.0] * len(team)
    for first in range(0, pairs, at_once):
        numbers = range(first + 1, min(first + at_once, pairs) + 1)
        signs = [[[dice.pick((-1, 1)) for _ in own] for own in team] for _ in numbers]
        trials = [
            Trial(number, _perturbed(team, some, way))
            for number, some in zip(numbers, signs, strict=True)
            for way in (1, -1)
        ]
        scores, moved = play(trials), []
        for camp, own in enumerate(team):
            gains = [
                up[camp].reward - down[camp].reward
                for up, down in zip(scores[::2], scores[1::2], strict=True)
            ]
            squares[camp] += sum(gain * gain for gain in gains)
            rate = STRIDE / sqrt(pairs * squares[camp] / numbers[-1]) if squares[camp] else 0.0
            slopes = (
                sum(g * some[camp][at] for g, some in zip(gains, signs, strict=True))
                for at in range(len(own))
            )
            moved.append(
                _scaled(
                    own, [_factor(rate * slope * reach) for slope, reach in zip(slopes, _REACH, strict=True)]
                )
            )
        team = tuple(moved)
    return tuple(Features(*map(_settled, old, new)) for old, new in zip(start, team, strict=True))


def _checks(names: Sequence[str], old: Team, new: Team, numbers: range, play: Play) -> Iterator[Check]:
    before = play([Trial(number, old) for number in numbers])
    for camp, name in enumerate(names):
        after = play([Trial(number, (*old[:camp], new[camp], *old[camp + 1 :])) for number in numbers])
        wins, rewards = zip(
            *(
                (sum(one[camp].has_won for one in run), sum(one[camp].reward for one in run))
                for run in (after, before)
            ),
            strict=True,
        )
        yield Check(name, len(numbers), wins[0], wins[1], rewards[0] > rewards[1])


def share_out(games: int, camps: int) -> tuple[int, int]:
    """The pairs for training, and the games of each run of the check."""
    each = max(1, games // CHECKING // (camps + 1))
    return max(1, (games - each * (camps + 1)) // 2), each


def train(plan: Plan, games: int, play: Play) -> Training:
    """It always starts from the untrained weights. A side keeps those, unless its new ones do better."""
    (game,) = plan.games
    camps, old = game.rules.camps, untrained_team(game)
    pairs, each = share_out(games, len(camps))
    new = tuned(old, pairs, play, Dice(plan.seed))
    checks = list(_checks(list(camps), old, new, range(pairs + 1, pairs + each + 1), play))
    weights = {
        game.sides[side]: own._asdict()
        for sides, own, check in zip(camps.values(), new, checks, strict=True)
        for side in sides
        if check.is_kept
    }
    return Training(weights, checks)
