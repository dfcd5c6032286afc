"""The bot that looks one decision ahead."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any

from .. import menu, slots
from ..decisions import Decision, decision_for
from ..dice import Dice, mix
from ..position import located
from ..rules import Action, Data, Site
from ..steps import ActionStep, Choice
from ..view import View
from .base import Bot, some_of
from .imagination import Imagination
from .judge import Judge
from .plans import Plan, offers
from .survey import Candidate, Survey

PATIENCE = 60  # decisions in one phase without a new best advantage
LONGEST_PHASE = 2_000
MOST_NEIGHBOURS = 8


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


def _climb(
    survey: Survey, action: Action, data: Data, subject: Any, most: int, dice: Dice
) -> list[Candidate]:
    """For a subject and a place: tries a few places, and then those beside the best while it gets better."""
    untried, found = set(menu.next_arguments(action, data, (subject,))), list[Candidate]()
    places = some_of(sorted(untried), len(untried) if len(untried) <= most // 2 else most // 4 + 1, dice)
    while places:
        untried.difference_update(places)
        found += survey.add([(action.number, subject, place) for place in places], stops=False)
        best = max(found, key=lambda candidate: candidate.score)
        places = [one for one in survey.judge.rules.board.neighbors(best.plan.answer[2]) if one in untried]
        places = some_of(places, min(MOST_NEIGHBOURS, max(0, 2 * most - len(found))), dice)
        if not places and not survey.improves(best) and len(found) < most:
            places = some_of(sorted(untried), most - len(found), dice)
    return found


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
        self._picks: tuple[tuple[Site, Any], ...] = ()  # planned with the last decision
        self._picks_due = 0  # the count of decisions at which the first of them is wanted

    def decide(self, view: View) -> Decision:
        # Of the true game it reads only the legal answers, which are the view's own `decisions` and `steps`.
        rules, asking, data = view.game.rules, view._state.asking, view._state.position.data
        assert asking is not None
        made = view._state.position.decisions
        if self._picks and made == self._picks_due and offers(asking, *self._picks[0]):
            answer, self._picks = self._picks[0][1], self._picks[1:]
        else:
            with located(rules):
                answer, self._picks = self._plan(view, asking, data)
        self._picks_due = made + 1
        if isinstance(asking, ActionStep) and rules.actions[answer[0]].ends_phase:
            self._phase = None
        return decision_for(rules, asking, answer)

    def choose(self, survey: Survey) -> Plan:
        return survey.ranked()[0].plan

    @property
    def survey_steps(self) -> int:
        return self.steps

    def _plan(self, view: View, asking: ActionStep | Choice, data: Data) -> Plan:
        rules, most = view.game.rules, max(2, self.survey_steps // 6)
        actions = rules.phases[asking.phase].actions if isinstance(asking, ActionStep) else ()
        answers = list(
            asking.options if isinstance(asking, Choice) else islice(menu.answers(actions, data), most + 1)
        )
        worlds = self._imagination.positions(view) if len(answers) > 1 else []
        if not worlds:
            return Plan(self.dice.pick(answers))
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
        survey = Survey(worlds, judge, self.survey_steps, len(answers), self.dice)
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
        if isinstance(asking, Choice):
            survey.add([None] if None in answers else [], stops=True)
            survey.add(some_of([one for one in answers if one is not None], most, self.dice), stops=False)
            return
        actions = survey.judge.rules.actions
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
            found = []
            for action in its_actions:
                if survey.judge.advantage and [step.type for step in action.steps[1:]] == ["sector"]:
                    found += _climb(survey, action, data, subject[1], most, self.dice)
                else:
                    found += survey.add(_completed(action, data, (subject[1],), most, self.dice), stops=False)
            if found and not any(map(survey.improves, found)):
                self._settled.add(subject)
            # A subject with a single answer is one of many like it, and worth comparing with its rivals.
            is_enough = len(survey.candidates) > most // 3 or survey.judge.steps >= survey.steps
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
