"""The bot that looks one decision ahead."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from ..decisions import Decision, decision_for
from ..dice import Dice, mix, some_of
from ..engine import Answer, EnginePosition, Menu
from ..group_menu import near
from ..groups import Parts
from ..guesser import Guesser
from ..position import located
from ..rules import Action, Site
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..view import View
from .base import Bot
from .evaluation import Evaluator
from .plans import Plan, offers
from .ranking import Candidate, Ranking, is_move

PATIENCE = 60  # decisions in one phase without a new best evaluation
LONGEST_PHASE = 2_000
MOST_NEIGHBOURS = 8
MOST_REFINEMENTS = 12

Subject = tuple[str, Any]  # the type and the value of an action's first argument, such as a unit


class Situation(NamedTuple):
    """Where a decision is made, in a real game or an imagined one."""

    game: Scenario
    turn: int
    phase: Hashable
    worlds: Callable[[], list[EnginePosition]]  # the positions that the bot may be in


def _completed(action: Action, menu: Menu, earlier: Answer, most: int, dice: Dice) -> list[Answer]:
    """Up to `most` legal answers that start with these arguments, spread evenly at each step."""
    if len(earlier) == len(action.steps):
        return [(action.number, *earlier)]
    following = menu.next_arguments(action, earlier)
    # The first groups to be listed are far apart, and `_refine` goes on from the best.
    chosen = following[:most] if action.steps[len(earlier)].is_group else some_of(following, most, dice)
    return [
        answer
        for one in chosen
        for answer in _completed(action, menu, (*earlier, one), most // len(chosen), dice)
    ]


def _climb(
    ranking: Ranking, action: Action, menu: Menu, subject: Any, most: int, dice: Dice
) -> list[Candidate]:
    """For a subject and a place: tries a few places, and then those beside the best while it gets better."""
    untried, found = set(menu.next_arguments(action, (subject,))), list[Candidate]()
    places = some_of(sorted(untried), len(untried) if len(untried) <= most // 2 else most // 4 + 1, dice)
    while places:
        untried.difference_update(places)
        found += ranking.add([(action.number, subject, place) for place in places], stops=False)
        best = max(found, key=lambda candidate: candidate.score)
        places = [
            one for one in ranking.evaluator.rules.board.neighbors(best.plan.answer[2]) if one in untried
        ]
        places = some_of(places, min(MOST_NEIGHBOURS, max(0, 2 * most - len(found))), dice)
        if not places and not ranking.improves(best) and len(found) < most:
            places = some_of(sorted(untried), most - len(found), dice)
    return found


def search_subject(
    ranking: Ranking, action: Action, menu: Menu, subject: Any, most: int, dice: Dice
) -> list[Candidate]:
    if ranking.evaluator.has_heuristic and is_move(action):
        return _climb(ranking, action, menu, subject, most, dice)
    return ranking.add(_completed(action, menu, (subject,), most, dice), stops=False)


def endings_of(menu: Menu, most: int, dice: Dice) -> list[Answer]:
    actions = (action for action in menu.actions if action.ends_phase and menu.is_legal(action))
    return [one for action in actions for one in _completed(action, menu, (), most, dice)]


def subjects(actions: list[Action], menu: Menu, dice: Dice) -> Iterator[tuple[Subject, list[Action]]]:
    """Each first argument with its actions, in an order that the illegal ones have no say in."""
    found: dict[Subject, list[Action]] = {}
    for action in actions:
        for value in menu.first_arguments(action):
            found.setdefault((action.steps[0].type, value), []).append(action)
    salt = dice.below(2**48)
    order = sorted(found, key=lambda s: (mix(salt + s[1]) if isinstance(s[1], int) else 0, s[0]))
    return ((subject, found[subject]) for subject in order)


def _variations(menu: Menu, answer: Any) -> list[Any]:
    """The legal answers that differ a little in one group."""
    if isinstance(asking := menu.pending, Choice):
        return near(answer, asking.options) if isinstance(asking.options, Parts) else []
    action, arguments = menu.rules.actions[answer[0]], answer[1:]
    changed = (
        (*arguments[:at], part, *arguments[at + 1 :])
        for at, step in enumerate(action.steps)
        if step.is_group
        for part in near(arguments[at], menu.offered(action, arguments[:at]))
    )
    return [(action.number, *one) for one in changed if menu.is_legal(action, one)]


def _refine(ranking: Ranking, menu: Menu, most: int, dice: Dice) -> None:
    """Changes the groups of the best answer that has any, for as long as that makes it better."""
    actions, is_choice = menu.rules.actions, isinstance(menu.pending, Choice)
    found = [
        one
        for one in ranking.candidates
        if is_choice or any(step.is_group for step in actions[one.plan.answer[0]].steps)
    ]
    tried = {one.plan.answer for one in found}
    for _ in range(MOST_REFINEMENTS if found else 0):
        best = max(found, key=lambda candidate: candidate.score)
        answers = [one for one in _variations(menu, best.plan.answer) if one not in tried]
        answers = some_of(answers, most, dice)
        if not answers or ranking.evaluator.steps > 2 * ranking.steps:
            return
        tried.update(answers)
        found += ranking.add(answers, best.stops)


class GreedyBot(Bot):
    """Takes the decision that most raises its evaluation, averaged over the dice."""

    STEPS = 400

    def __init__(self, seed: int = 0, steps: int | None = None) -> None:
        super().__init__(seed)
        self.steps = steps or self.STEPS
        self._guesser = Guesser(self.dice)
        self._phase: tuple[Hashable, ...] | None = None
        self._settled: set[Subject] = set()  # subjects with nothing good to do in this phase
        self._best = 0.0
        self._idle = self._in_phase = 0
        self._picks: tuple[tuple[Site, Any], ...] = ()  # planned with the last decision
        self._picks_due = 0  # the count of decisions at which the first of them is wanted

    def decide(self, view: View) -> Decision:
        menu = Menu.for_search(view)
        assert isinstance(menu.pending, ActionStep | Choice)
        at = Situation(view.game, view.turn, view.phase, cache(partial(self._guesser.positions, view)))
        with located(menu.rules):
            return decision_for(
                menu.rules, menu.pending, self.answer(at, menu, self._guesser.decisions_seen(view))
            )

    def answer(self, at: Situation, menu: Menu, made: int) -> Any:
        """`made` counts the decisions so far."""
        rules, asking = menu.rules, menu.pending
        assert isinstance(asking, ActionStep | Choice)
        if self._picks and made == self._picks_due and offers(asking, *self._picks[0]):
            answer, self._picks = self._picks[0][1], self._picks[1:]
        else:
            answer, self._picks = self.plan(at, asking, menu)
        self._picks_due = made + 1
        if menu.alternates:
            self._settled.clear()  # the others act in between
        elif isinstance(asking, ActionStep) and rules.actions[answer[0]].ends_phase:
            self._phase = None
        return answer

    def evaluator(self, at: Situation, world: EnginePosition, side: int) -> Evaluator:
        return Evaluator(world, side, self._guesser)

    def ranking(self, worlds: list[EnginePosition], evaluator: Evaluator, rivals: int) -> Ranking:
        return Ranking(worlds, evaluator, self.ranking_steps, rivals, self.dice)

    def choose(self, ranking: Ranking) -> Plan:
        return ranking.ranked()[0].plan

    @property
    def ranking_steps(self) -> int:
        return self.steps

    def plan(self, at: Situation, asking: ActionStep | Choice, menu: Menu) -> Plan:
        rules, most = menu.rules, max(2, self.ranking_steps // 6)
        actions = menu.actions
        is_listed = isinstance(asking, Choice) and not isinstance(asking.options, Parts)
        answers = list(islice(menu.answers(), None if is_listed else most + 1))
        worlds = at.worlds() if len(answers) > 1 else []
        if not worlds:
            return Plan(self.dice.pick(answers))
        evaluator = self.evaluator(at, worlds[0], rules.side_of(asking.actor))
        is_stuck = self._is_stuck((at.turn, at.phase, worlds[0].active_side, asking.actor), evaluator.now)
        if is_stuck:
            endings = list(islice(menu.answers([action for action in actions if action.ends_phase]), most))
            if endings or self.dice.below(2):
                answers, actions = endings or [self.dice.pick(answers)], ()
        ranking = self.ranking(worlds, evaluator, len(answers))
        if actions and len(answers) > most:
            self._rank_some(ranking, actions, menu, most // 2)
        else:
            self._rank_all(ranking, asking, answers, most)
        if not is_listed and not is_stuck and len(answers) > most:
            _refine(ranking, menu, most // 2, self.dice)
        return self.choose(ranking)

    def _is_stuck(self, phase: tuple[Hashable, ...], now: float) -> bool:
        if phase != self._phase:
            self._phase, self._best, self._idle, self._in_phase = phase, now, 0, 0
            self._settled.clear()
        self._idle, self._best = 0 if now > self._best else self._idle + 1, max(self._best, now)
        self._in_phase += 1
        return self._idle > PATIENCE or self._in_phase > LONGEST_PHASE

    def _rank_all(self, ranking: Ranking, asking: ActionStep | Choice, answers: list[Any], most: int) -> None:
        if isinstance(asking, Choice):
            is_part, offered = isinstance(asking.options, Parts), [one for one in answers if one is not None]
            ranking.add([None] if None in answers else [], stops=True)
            ranking.add(answers[:most] if is_part else some_of(offered, most, self.dice), stops=False)
            return
        actions = ranking.evaluator.rules.actions
        ranking.add_endings([one for one in answers if actions[one[0]].ends_phase], is_thorough=True)
        ranking.add([one for one in answers if not actions[one[0]].ends_phase], stops=False)

    def _rank_some(self, ranking: Ranking, actions: tuple[Action, ...], menu: Menu, most: int) -> None:
        """Looks at one subject at a time, such as one unit, and acts for the first that can do some good."""
        legal = [action for action in actions if menu.is_legal(action)]
        ranking.add_endings(endings_of(menu, 2 * most, self.dice), is_thorough=False)
        ranking.add([(a.number,) for a in legal if not a.ends_phase and not a.steps], stops=False)
        going_on = [action for action in legal if action.steps and not action.ends_phase]
        for action in (one for one in going_on if one.steps[0].is_group):
            ranking.add(_completed(action, menu, (), most, self.dice), stops=False)
        for subject, its_actions in subjects(
            [a for a in going_on if not a.steps[0].is_group], menu, self.dice
        ):
            if ranking.closing and subject in self._settled:
                continue
            found = [
                one
                for action in its_actions
                for one in search_subject(ranking, action, menu, subject[1], most, self.dice)
            ]
            if found and not any(map(ranking.improves, found)):
                self._settled.add(subject)
            # A subject with a single answer is one of many like it, and worth comparing with its rivals.
            is_enough = len(ranking.candidates) > most // 3 or ranking.evaluator.steps >= ranking.steps
            if (
                found
                and is_enough
                and any(ranking.improves(one) for one in ranking.candidates if not one.stops)
            ):
                return
