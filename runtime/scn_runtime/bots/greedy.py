"""The bot that looks one decision ahead."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .. import menu, slots
from ..decisions import Decision, decision_for
from ..dice import Dice, mix
from ..position import Position, located
from ..rules import Action, Data
from ..steps import ActionStep, Choice
from ..view import View
from .base import Bot, some_of
from .imagination import Imagination
from .judge import WIN, Judge
from .lookahead import Closer, Lookahead

TIE = 1e-4
PATIENCE = 60  # decisions in one phase without a new best advantage
LONGEST_PHASE = 2_000
MOST_ROUNDS = 8


@dataclass
class Candidate:
    answer: Any
    stops: bool  # it ends the phase, or declines to pick
    total: float = 0.0
    rounds: int = 0

    @property
    def score(self) -> float:
        return self.total / max(1, self.rounds)


def _completed(action: Action, data: Data, earlier: menu.Answer, most: int, dice: Dice) -> list[menu.Answer]:
    """Up to `most` legal answers that start with these arguments, spread evenly at each step."""
    if len(earlier) == len(action.steps):
        return [(action.number, *earlier)]
    chosen = some_of(menu.next_arguments(action, data, earlier), most, dice)
    return [
        answer
        for one in chosen
        for answer in _completed(action, data, (*earlier, one), most // len(chosen), dice)
    ]


class Survey:
    """Scores the answers to one decision."""

    def __init__(self, worlds: list[Position], judge: Judge, steps: int, dice: Dice) -> None:
        self.worlds, self.judge, self.steps = worlds, judge, steps
        self.lookahead = Lookahead(judge, worlds[0])
        self.candidates: list[Candidate] = []
        self.closing: Candidate | None = None
        self.width = 6
        self._seed = dice.below(2**48)
        self._closer: Closer | None = None

    def _score(self, candidate: Candidate) -> None:
        world = self.worlds[candidate.rounds % len(self.worlds)]
        closer, seed = None if candidate.stops else self._closer, self._seed + candidate.rounds
        candidate.total += self.lookahead.after(world, candidate.answer, self.width, seed, closer)
        candidate.rounds += 1

    def add(self, answers: list[Any], stops: bool) -> list[Candidate]:
        added = [Candidate(answer, stops) for answer in answers]
        for candidate in added:
            self._score(candidate)
        self.candidates += added
        return added

    def add_endings(self, answers: list[menu.Answer], is_thorough: bool) -> None:
        """Must come before the answers that leave the phase open."""
        self.closing = max(self.add(answers, stops=True), key=lambda candidate: candidate.score, default=None)
        if self.closing and self.judge.advantage:
            gain = self.closing.score - self.judge.now
            is_played = abs(gain) > (TIE if is_thorough else WIN / 100)
            self._closer = Closer(self.closing.answer, gain, is_played)

    def improves(self, candidate: Candidate) -> bool:
        return self.closing is None or candidate.score > self.closing.score + TIE

    def ranked(self) -> list[Candidate]:
        """Best first. While luck clouds the scores and steps remain, the leaders are tried again."""
        leaders, rest = self._in_order(self.candidates), list[Candidate]()
        least_rounds = min(2, len(self.worlds))
        for done in range(1, MOST_ROUNDS if self.judge.advantage else self.steps):
            is_clouded = self.lookahead.was_sampled or len(self.worlds) > 1
            if (
                not is_clouded
                or len(leaders) == 1
                or (self.judge.steps >= self.steps and done >= least_rounds)
            ):
                break
            kept = max(4, len(leaders) // 2)
            rest[:0] = [one for one in leaders[kept:] if one is not self.closing]
            leaders = [one for at, one in enumerate(leaders) if at < kept or one is self.closing]
            self.lookahead.was_sampled = False
            for candidate in leaders:
                self._score(candidate)
            leaders = self._in_order(leaders)
        return leaders + rest

    def _in_order(self, candidates: list[Candidate]) -> list[Candidate]:
        """With an advantage to climb, acting has to beat stopping. Other ties keep their random order."""
        edge = TIE if self.judge.advantage else 0.0
        return sorted(candidates, key=lambda candidate: -candidate.score - edge * candidate.stops)


class GreedyBot(Bot):
    """Takes the decision that most raises its advantage, averaged over the dice."""

    STEPS = 400

    def __init__(self, seed: int = 0, steps: int | None = None) -> None:
        super().__init__(seed)
        self.steps = steps or self.STEPS
        self._imagination = Imagination(self.dice)
        self._phase: Hashable = None
        self._settled: set[tuple[str, Any]] = set()  # subjects with nothing good to do in this phase
        self._best = 0.0
        self._idle = self._in_phase = 0

    def decide(self, view: View) -> Decision:
        # Of the true game it reads only the legal answers, which are the view's own `decisions` and `steps`.
        rules, asking, data = view.game.rules, view._state.asking, view._state.position.data
        assert asking is not None
        with located(rules):
            answer = self._answer(view, asking, data)
        if isinstance(asking, ActionStep) and rules.actions[answer[0]].ends_phase:
            self._phase = None
        return decision_for(rules, asking, answer)

    def choose(self, survey: Survey) -> Any:
        return survey.ranked()[0].answer

    @property
    def survey_steps(self) -> int:
        return self.steps

    def _answer(self, view: View, asking: ActionStep | Choice, data: Data) -> Any:
        rules, most = view.game.rules, max(2, self.survey_steps // 6)
        actions = rules.phases[asking.phase].actions if isinstance(asking, ActionStep) else ()
        answers = list(
            asking.options if isinstance(asking, Choice) else islice(menu.answers(actions, data), most + 1)
        )
        worlds = self._imagination.positions(view) if len(answers) > 1 else []
        if not worlds:
            return self.dice.pick(answers)
        judge = Judge(worlds[0], rules.side_of(asking.actor), self._imagination.is_certain)
        is_stuck = self._is_stuck(
            (view.turn, view.phase, worlds[0].data[slots.ACTIVE], asking.actor), judge.now
        )
        if is_stuck:
            endings = list(
                islice(menu.answers([action for action in actions if action.ends_phase], data), most)
            )
            if endings or self.dice.below(2):
                answers, actions = endings or [self.dice.pick(answers)], ()
        survey = Survey(worlds, judge, self.survey_steps, self.dice)
        if actions and len(answers) > most:
            self._survey_in_part(survey, actions, data, most // 2)
        else:
            self._survey_whole(survey, asking, answers, most)
        return self.choose(survey)

    def _is_stuck(self, phase: Hashable, now: float) -> bool:
        if phase != self._phase:
            self._phase, self._best, self._idle, self._in_phase = phase, now, 0, 0
            self._settled.clear()
        self._idle, self._best = 0 if now > self._best else self._idle + 1, max(self._best, now)
        self._in_phase += 1
        return self._idle > PATIENCE or self._in_phase > LONGEST_PHASE

    def _survey_whole(
        self, survey: Survey, asking: ActionStep | Choice, answers: list[Any], most: int
    ) -> None:
        if survey.judge.advantage:
            survey.width = min(max(6, survey.steps // (2 * len(answers))), 216)
        if isinstance(asking, Choice):
            survey.add([None] if None in answers else [], stops=True)
            survey.add(some_of([one for one in answers if one is not None], most, self.dice), stops=False)
            return
        actions, answers = survey.judge.rules.actions, some_of(answers, len(answers), self.dice)
        survey.add_endings([one for one in answers if actions[one[0]].ends_phase], is_thorough=True)
        survey.add([one for one in answers if not actions[one[0]].ends_phase], stops=False)

    def _survey_in_part(self, survey: Survey, actions: tuple[Action, ...], data: Data, most: int) -> None:
        """Looks at one subject at a time, such as one unit, and acts for the first that can do some good."""
        legal = [action for action in actions if action.allowed is None or action.allowed(data)]
        endings = [one for a in legal if a.ends_phase for one in _completed(a, data, (), 2 * most, self.dice)]
        survey.add_endings(endings, is_thorough=False)
        survey.add([(a.number,) for a in legal if not a.ends_phase and not a.steps], stops=False)
        for subject, its_actions in self._subjects([a for a in legal if a.steps and not a.ends_phase], data):
            if survey.closing and subject in self._settled:
                continue
            answers = [
                one for a in its_actions for one in _completed(a, data, (subject[1],), most, self.dice)
            ]
            found = survey.add(answers, stops=False)
            if found and not any(map(survey.improves, found)):
                self._settled.add(subject)
            # A subject with a single answer is one of many like it, and worth comparing with its rivals.
            is_enough = len(survey.candidates) > most // 2 or survey.judge.steps >= survey.steps
            if (
                found
                and is_enough
                and any(survey.improves(one) for one in survey.candidates if not one.stops)
            ):
                return

    def _subjects(self, actions: list[Action], data: Data) -> Iterator[tuple[tuple[str, Any], list[Action]]]:
        """Each first argument with its actions, in an order that the illegal ones have no say in."""
        subjects: dict[tuple[str, Any], list[Action]] = {}
        for action in actions:
            step = action.steps[0]
            for value in step.candidates(data):
                if step.allows is None or step.allows(data, value):
                    subjects.setdefault((step.type, value), []).append(action)
        salt = self.dice.below(2**48)
        order = sorted(subjects, key=lambda s: (mix(salt + s[1]) if isinstance(s[1], int) else 0, s[0]))
        return ((subject, subjects[subject]) for subject in order)
