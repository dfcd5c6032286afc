"""The bot that looks one decision ahead."""

from __future__ import annotations

from typing import Any

from ..decisions import Decision, decision_for
from ..dice import Dice, some_of
from ..engine import EnginePosition, Menu
from ..group_menu import MOST_LISTED, first_trials
from ..groups import Parts
from ..guesser import Guesser
from ..position import located
from ..rules import Action, Site
from ..scenario import Scenario
from ..steps import ActionStep, Choice
from ..subset import entry
from ..view import View
from .evaluation import Evaluator
from .plans import Plan, offers
from .ranking import Ranking
from .shortlists import Subject, completed, endings_of, refine, search_subject, subjects
from .thinkers import Thinker, ThinkingBot

PATIENCE = 60  # decisions in one phase without a new best evaluation
LONGEST_PHASE = 2_000
STEPS_AT_ONCE = 25_000


def first_answers(menu: Menu, most: int) -> list[Any]:
    """A choice that lists its options gives them all."""
    if not isinstance(asking := menu.pending, Choice):
        return menu.listed(menu.actions, most)
    offered = asking.options
    return list(first_trials(offered, min(most, MOST_LISTED)) if isinstance(offered, Parts) else offered)


class Greedy(Thinker):
    """The thinking of the bot, in the typed subset, with what it keeps from one decision to the next."""

    def __init__(self, dice: Dice, steps: int) -> None:
        super().__init__(max(1, STEPS_AT_ONCE // steps))
        self.dice, self.steps = dice, steps
        self._phase: tuple[int, int | None, int, int] | None = None
        self._settled: set[Subject] = set()  # subjects with nothing good to do in this phase
        self._best = 0.0
        self._idle = self._in_phase = 0
        self._picks: tuple[tuple[Site, Any], ...] = ()  # planned with the last decision
        self._picks_due = 0  # the count of decisions at which the first of them is wanted

    def has_pick(self, menu: Menu, made: int) -> bool:
        """`made` counts the decisions so far."""
        if not self._picks or made != self._picks_due:
            return False
        site, option = self._picks[0]
        return offers(menu.pending, site, option)

    @entry
    def answer(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        return self.respond(menu, worlds, is_certain, made)

    @entry
    def play_on(self, position: EnginePosition, dice: Dice, actors: tuple[int, ...], most: int) -> list[Any]:
        return self.play_while_asked(position, dice, actors, most)

    def respond(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool, made: int) -> Any:
        """With no worlds, it picks at random."""
        if self.has_pick(menu, made):
            answer, self._picks = self._picks[0][1], self._picks[1:]
        else:
            answer, self._picks = self._plan(menu, worlds, is_certain)
        self._picks_due = made + 1
        if menu.alternates:
            self._settled.clear()  # the others act in between
        elif isinstance(menu.pending, ActionStep) and menu.rules.actions[answer[0]].ends_phase:
            self._phase = None
        return answer

    def choose(self, ranking: Ranking) -> Plan:
        return ranking.ranked()[0].plan

    def _plan(self, menu: Menu, worlds: list[EnginePosition], is_certain: bool) -> Plan:
        asking, actions, most = menu.pending, menu.actions, max(2, self.steps // 6)
        assert isinstance(asking, ActionStep | Choice)
        is_listed = isinstance(asking, Choice) and not isinstance(asking.options, Parts)
        answers = first_answers(menu, most + 1)
        if len(answers) < 2 or not worlds:
            return Plan(self.dice.pick(answers))
        world = worlds[0]
        evaluator = Evaluator(world, menu.rules.side_of(asking.actor), is_certain)
        is_stuck = self._is_stuck((world.turn, world.phase, world.active_side, asking.actor), evaluator.now)
        if is_stuck:
            endings: list[Any] = answers[:most]
            if isinstance(asking, ActionStep):
                endings = menu.listed([action for action in actions if action.ends_phase], most)
            if endings or self.dice.below(2):
                answers, actions = endings or [self.dice.pick(answers)], ()
        ranking = Ranking(worlds, evaluator, self.steps, len(answers), self.dice)
        if actions and len(answers) > most:
            self._rank_some(ranking, actions, menu, most // 2)
        else:
            self._rank_all(ranking, asking, answers, most)
        if not is_listed and not is_stuck and len(answers) > most:
            refine(ranking, menu, most // 2, self.dice)
        return self.choose(ranking)

    def _is_stuck(self, phase: tuple[int, int | None, int, int], now: float) -> bool:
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
            ranking.add(completed(action, menu, (), most, self.dice), stops=False)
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
            if found and not any(ranking.improves(one) for one in found):
                self._settled.add(subject)
            # A subject with a single answer is one of many like it, and worth comparing with its rivals.
            is_enough = len(ranking.candidates) > most // 3 or ranking.evaluator.steps >= ranking.steps
            if (
                found
                and is_enough
                and any(ranking.improves(one) for one in ranking.candidates if not one.stops)
            ):
                return


class GreedyBot(ThinkingBot):
    """Takes the decision that most raises its evaluation, averaged over the dice."""

    STEPS = 400

    def __init__(self, seed: int = 0, steps: int | None = None) -> None:
        super().__init__(seed)
        self.steps = steps or self.STEPS
        self._guesser = Guesser(self.dice)
        self._thinker = self._new_thinker()

    def _new_thinker(self) -> Greedy:
        return Greedy(self.dice, self.steps)

    def thinker_for(self, game: Scenario) -> Thinker:
        return self._thinker

    def decide(self, view: View) -> Decision:
        rules, guesser = view.game.rules, self._guesser
        with located(rules):
            made = guesser.decisions_seen(view)
            if rules.has_secrets:
                menu = Menu.for_search(view)
                must_guess = not self._thinker.has_pick(menu, made) and len(first_answers(menu, 2)) > 1
                worlds = guesser.positions(view) if must_guess else []
            else:
                worlds = guesser.positions(view)
                menu = worlds[0]
            assert isinstance(menu.pending, ActionStep | Choice)
            answer = self._thinker.answer(menu, worlds, guesser.is_certain, made)
            return decision_for(rules, menu.pending, menu.as_offered(answer))
