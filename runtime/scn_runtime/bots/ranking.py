"""Scores the answers to one decision."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt
from typing import Any

from ..dice import Dice, some_of
from ..engine import Answer, EnginePosition
from ..rules import Site
from ..steps import Choice
from .evaluation import WIN, Evaluator
from .lookahead import Closer, Lookahead, Luck
from .plans import Plan, Planner, carried_out

TIE = 1e-4
MOST_ROUNDS = 8
HOPELESS = 1.2  # twice the most that luck usually makes of the gap between two rounds of playouts
ALL_BUT_WON = 0.85
NARROWEST, WIDEST = 6, 216  # every face of one die, and of three


@dataclass(eq=False)
class Candidate:
    plan: Plan
    stops: bool  # it ends the phase, or declines to pick
    total: float = 0.0
    rounds: int = 0

    @property
    def score(self) -> float:
        return self.total / max(1, self.rounds)


class Ranking:
    """`rivals` is how many answers share the steps."""

    def __init__(
        self, worlds: list[EnginePosition], evaluator: Evaluator, steps: int, rivals: int, dice: Dice
    ) -> None:
        self.worlds, self.evaluator, self.steps = worlds, evaluator, steps
        self.candidates: list[Candidate] = []
        self.closing: Candidate | None = None
        self._lookahead = Lookahead(evaluator, worlds)
        self._planner = Planner(evaluator, worlds[0])
        self._rivals = rivals
        self._seed = dice.below(2**48)
        self._closer: Closer | None = None
        asking = worlds[0].pending
        self._site: Site | None = asking.site if isinstance(asking, Choice) else None

    @property
    def _width(self) -> int:
        share = self.steps // (4 * self._rivals) if self.evaluator.has_heuristic else 0
        return min(max(NARROWEST, share), WIDEST)

    def _score(self, candidate: Candidate, position: EnginePosition) -> None:
        picks, luck = candidate.plan.picks, Luck(self._seed + candidate.rounds)
        closer = None if candidate.stops else self._closer
        picked_at = picks[-1][0] if picks else self._site
        candidate.total += self._lookahead.worth(position, self._width, luck, closer, picked_at)
        candidate.rounds += 1

    def add(self, answers: list[Any], stops: bool) -> list[Candidate]:
        # Options of one choice are planned together, as picks in another order often come to the same.
        groups = [answers] if self._site else [[answer] for answer in answers]
        most = max(2, self.steps // (5 * self._rivals))
        added, waiting = list[Candidate](), list[EnginePosition]()
        is_settled = self._width == NARROWEST  # more rivals cannot change it, so no position need be kept
        for line in (one for group in groups for one in self._planner.lines(group, most * len(group))):
            added.append(Candidate(line.plan, stops))
            if is_settled:
                self._score(added[-1], line.position)
            else:
                waiting.append(line.position)
        self._rivals += max(0, len(added) - len(answers))
        for candidate, position in zip(added, waiting, strict=False):
            self._score(candidate, position)
        self.candidates += added
        return added

    def add_endings(self, answers: list[Answer], is_thorough: bool) -> None:
        """Must come before the answers that leave the phase open."""
        self.closing = max(self.add(answers, stops=True), key=lambda candidate: candidate.score, default=None)
        if self.closing and self.evaluator.has_heuristic:
            gain = self.closing.score - self.evaluator.now
            is_played = abs(gain) > (TIE if is_thorough else WIN / 100)
            self._closer = Closer(self.closing.plan.answer, gain, is_played)

    def improves(self, candidate: Candidate) -> bool:
        return self.closing is None or candidate.score > self.closing.score + TIE

    def ranked(self) -> list[Candidate]:
        """Best first. While luck clouds the scores and steps remain, the leaders are tried again."""
        shuffled = some_of(self.candidates, len(self.candidates), Dice(self._seed))
        leaders, rest = self._in_order(shuffled), list[Candidate]()
        least_rounds = min(2, len(self.worlds))
        for done in range(1, MOST_ROUNDS if self.evaluator.has_heuristic else self.steps):
            is_clouded = self._lookahead.was_sampled or len(self.worlds) > 1
            is_spent = self.evaluator.steps >= self.steps and done >= least_rounds
            if is_spent or len(leaders) == 1 or not is_clouded:
                break
            kept = max(4, len(leaders) // 2)
            if not self.evaluator.has_heuristic:
                behind = leaders[0].score - HOPELESS / sqrt(done)
                kept = min(kept, sum(one.score >= behind for one in leaders))
                if kept == 1 or (done >= MOST_ROUNDS // 2 and leaders[0].score > ALL_BUT_WON):
                    break
            rest = [one for one in leaders[kept:] if one is not self.closing] + rest
            leaders = [one for at, one in enumerate(leaders) if at < kept or one is self.closing]
            self._lookahead.was_sampled = False
            world, before = self.worlds[done % len(self.worlds)], [one.score for one in leaders]
            for candidate in leaders:
                self._score(candidate, carried_out(self.evaluator, world, candidate.plan))
            is_steady = all(abs(one.score - old) < TIE for one, old in zip(leaders, before, strict=True))
            leaders = self._in_order(leaders)
            if is_steady and self.evaluator.has_heuristic:
                break
        return leaders + rest

    def _in_order(self, candidates: list[Candidate]) -> list[Candidate]:
        """With a heuristic to climb, acting has to beat stopping. Other ties keep their random order."""
        edge = TIE if self.evaluator.has_heuristic else 0.0
        return sorted(candidates, key=lambda candidate: -candidate.score - edge * candidate.stops)
