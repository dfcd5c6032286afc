"""Runs a scenario's `test` blocks."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from . import menu, slots, text
from .decisions import Decision, answer_for, decision_for, refusal
from .dice import Dice
from .entries import Entry
from .errors import IllegalDecision, Place, RuleError, UsageError
from .game import Game
from .merging import Gathering, differences, write
from .outcome import describe_outcome, sides_out
from .position import copy_data, located, refresh
from .rules import Data, Function, Rules, Site, Test
from .state import State
from .steps import ActionStep, Chance, Choice, Draw, Returned
from .story import Story
from .tables import Table
from .watcher import POINTING, SHUFFLING

P = ParamSpec("P")
T = TypeVar("T")
_MOST_SKIPPED_PHASES = 10_000
_MOST_VISITS = 20  # to one position, while skipping


class TestResult(NamedTuple):
    test: Test
    failure: str | None
    place: Place  # of the line that failed
    log: list[Entry]
    fired: frozenset[int]  # clauses


class _NotingStory(Story):
    sees_faces = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.clauses: set[int] = set()

    def fired(self, clause: int) -> None:
        self.clauses.add(clause)

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        self.clauses.add(clause)
        super().modified(clause, value, arguments, old, new)


def _on_a_draft(step: Callable[Concatenate[Tester, P], T]) -> Callable[Concatenate[Tester, P], T]:
    def on_a_draft(tester: Tester, /, *arguments: P.args, **named: P.kwargs) -> T:
        tester.hide_orders()
        result = step(tester, *arguments, **named)
        tester.show_orders()
        return result

    return on_a_draft


class Tester(State):
    """What a compiled test drives. It fails by raising RuleError, which gets the test's line."""

    def __init__(self, game: Game, test: Test, story: Story) -> None:
        super().__init__(game, game.position(), None if test.seed is None else Dice(test.seed), test.seed)
        self.position.story, story.flow = story, self.flow
        self.position.audit(story)
        self._queued = deque(test.dice)
        self._returned: Any = None
        self._calls = 0  # the test's own, that have yet to return
        self._aside: tuple[Gathering, Data, Data] | None = None  # with the draft, and what was shown

    def _throw_for(self, chance: Chance) -> tuple[int, ...] | None:
        is_mixing = chance.site.owner in (SHUFFLING, POINTING)
        if is_mixing and not self.dice:
            return chance.faces[:1]  # each piece stays where it is
        if self.dice and (not self._queued or is_mixing):
            return super()._throw_for(chance)
        if len(self._queued) < chance.dice:
            word, needs = (
                ("draws", "a draw")
                if isinstance(chance, Draw)
                else ("dice", text.plural(chance.dice, "die", "dice"))
            )
            remedy = (
                f"a `{word}` line before this one"
                if self.position.decisions or self._returned
                else "`with dice`"
            )
            raise RuleError(
                f"{chance.site.place} needs {needs}, but {len(self._queued)} are queued. Add {remedy}."
            )
        try:
            return self.read_faces(
                chance,
                [
                    self._any_copy(self._queued.popleft(), chance.face_type, chance.faces)
                    for _ in range(chance.dice)
                ],
            )
        except IllegalDecision as error:
            raise RuleError(f"At {chance.site.place}: {error}") from None

    def _any_copy(self, label: str, type: str, offered: Sequence[Any]) -> str:
        """`muster` stands for the first of `muster_1`, `muster_2` and so on that is on offer."""
        kind = self.game.rules.kinds.get(text.element(type))
        if kind is None or text.is_group(type) or text.key(label) in kind.numbers:
            return label
        names = (kind.names[one] for one in offered if one is not None)
        return next((name for name in names if re.fullmatch(rf"{re.escape(label)}_\d+", name)), label)

    def run_on(self, answer: Any = None, resume: bool = True) -> None:
        super().run_on(answer, resume)
        pending = self.position.pending
        if isinstance(pending, Returned):
            self._returned, self.position.pending = pending, pending.interrupted
            self._calls -= 1

    def _hand_over(self) -> bool:
        """A test holds the data, so the drafts of a simultaneous phase take turns in that one list."""
        self.position.resume(self.position.hand_over())
        return True

    def show_orders(self) -> None:
        """Between its steps a test sees all the orders so far, as if the phase had ended."""
        position, gathering = self.position, self.position.gathering
        if gathering and gathering.actor is not None and not self._calls:
            draft = copy_data(position.rules, position.data)
            position.merge(
                gathering._replace(drafts=(*gathering.drafts, (gathering.actor, draft))).in_order()
            )
            for slot in (slots.ACTIVE, slots.SEAT):
                position.data[slot] = draft[slot]
            self._aside = gathering, draft, copy_data(position.rules, position.data)

    def hide_orders(self) -> None:
        """What the test has assigned meanwhile holds for every actor."""
        if self._aside is None or self._calls:
            return
        position, rules, (gathering, draft, shown) = self.position, self.game.rules, self._aside
        changes = list(differences(rules, shown, position.data))
        for data in (gathering.start, draft, *gathering.in_order()):
            for variable, at in changes:
                write(variable, data, at, variable.read(position.data, at))
            data[slots.TURN] = position.data[slots.TURN]
            refresh(rules, data)
        position.put_back(draft)
        position.gathering, self._aside = gathering, None

    def _expecting_action(self) -> ActionStep:
        asking = self.asking
        if isinstance(asking, ActionStep):
            return asking
        if asking is not None:
            offered = text.listed(self.steps(), "or")
            who, asked = self.game.rules.actors[asking.actor], asking.question or asking.site.place
            raise RuleError(f"{who} must first pick {offered} ({asked}).")
        raise RuleError(
            f"The game is over. {describe_outcome(self.outcome)}" if self.outcome else "Nothing is in play."
        )

    def _instantly(self, waited: Any) -> Any:
        chance, self.position.pending = self.chance, waited
        assert chance is not None
        thrown = self._throw_for(chance)
        assert thrown is not None
        return self._note_throw(chance, thrown)

    # The rest is called by compiled tests.

    def step(self) -> None:
        self.position.step()

    def roll(self, site: Site, dice: int) -> Any:
        waited = self.position.pending
        return self.position.roll(site, dice) and self._instantly(waited)

    def roll_on(self, site: Site, table: Table, arguments: tuple[int, ...], shift: int, drm: int) -> Any:
        waited = self.position.pending
        self.position.roll_on(site, table, arguments, shift, drm)
        return self._instantly(waited)

    def draw(self, site: Site, members: tuple[int, ...], seen_by: tuple[int, ...] | None) -> Any:
        waited = self.position.pending
        self.position.draw(site, members, seen_by)
        return self._instantly(waited)

    def call(self, function: Function, needs_result: bool, *arguments: Any) -> Any:
        self._returned, self._calls = Returned(None, ...), self._calls + 1
        self.position.call(function, *arguments)
        self.run_on(resume=False)
        if needs_result and self._returned.interrupted is ...:
            raise RuleError("This stops for a decision, so it has no result yet. Call it without `let`.")
        return self._returned.value

    def queue(self, *faces: str) -> None:
        self._queued += faces

    @_on_a_draft
    def do(self, number: int, *arguments: Any) -> None:
        self._apply(decision_for(self.game.rules, self._expecting_action(), (number, *arguments)))

    @_on_a_draft
    def pick(self, *labels: str) -> None:
        for label in labels:
            asking = self.asking
            named = (
                self._any_copy(label, asking.site.type, menu.options(asking.options))
                if isinstance(asking, Choice)
                else label
            )
            self._apply(Decision(None, (named,)))

    def _apply(self, decision: Decision) -> None:
        try:
            self.apply(decision)
        except IllegalDecision as error:
            raise RuleError(str(error)) from None

    @_on_a_draft
    def skip_to(self, phase: int, actor: int | None) -> None:
        rules, data = self.game.rules, self.position.data

        def has_arrived() -> bool:
            is_seated = rules.seats and rules.seats.sides[data[slots.SEAT]] == data[slots.ACTIVE]
            acting = [data[slots.ACTIVE], *[len(rules.sides) + data[slots.SEAT]] * bool(is_seated)]
            return bool(self.asking) and data[slots.PHASE] == phase and actor in (None, *acting)

        if not self._skip(has_arrived):
            raise RuleError(f"The phase {rules.phases[phase].name} never offers a decision.")

    @_on_a_draft
    def skip_to_turn(self, turn: int | None) -> None:
        """To its first decision, or without a turn to the end of the game."""
        if turn is not None and turn < self.turn:
            raise RuleError(f"It is turn {self.turn} already.")
        if not self._skip(lambda: bool(self.outcome if turn is None else self.asking and self.turn >= turn)):
            raise RuleError(f"The game is still going on turn {self.turn}.")

    def _skip(self, has_arrived: Callable[[], bool]) -> bool:
        """A phase that comes round again, with nothing changed, is ended by its own action."""
        visits = Counter[Hashable]()
        for _ in range(_MOST_SKIPPED_PHASES):
            if has_arrived():
                return True
            step, here = self._expecting_action(), self.position.key()
            phase = self.game.rules.phases[step.phase]
            visits[here] += 1
            if visits[here] == 1:
                self.run_on(None)
                continue
            plain = [action for action in phase.actions if action.ends_phase and not action.steps]
            endings = list(menu.answers(plain, self.position.data))
            if len(endings) != 1 or visits[here] > _MOST_VISITS:
                raise RuleError(
                    f"The phase {phase.name} comes round again and again, until something is done in it. "
                    "Add a `do` line before this one."
                )
            self.answer(endings[0])
        return False

    def side_to_move(self) -> int | None:
        return self.game.rules.side_of(self.asking.actor) if self.asking else None

    @_on_a_draft
    def is_legal(self, number: int, *arguments: Any) -> bool:
        rules, step = self.game.rules, self.asking
        action = rules.actions[number]
        is_offered = isinstance(step, ActionStep) and action in rules.phases[step.phase].actions
        return is_offered and menu.is_legal(action, self.position.data, arguments)

    @_on_a_draft
    def expect_action(self, wanted: bool, number: int, *arguments: Any) -> None:
        rules, step, data = self.game.rules, self._expecting_action(), self.position.data
        action, phase = rules.actions[number], rules.phases[step.phase]
        if action not in phase.actions:
            # Otherwise `expect illegal` would pass for the wrong reason.
            raise RuleError(f"The phase is {phase.name}, which never offers `{action.name}`.")
        refused = refusal(rules, data, action, arguments, self.story)
        if menu.is_legal(action, data, arguments) != wanted:
            decision = decision_for(rules, step, (number, *arguments))
            raise RuleError(
                f"`{decision}` is " + ("not legal. {} ({})".format(*refused) if refused else "legal.")
            )

    @_on_a_draft
    def expect_pick(self, wanted: bool, label: str) -> None:
        if not isinstance(self.asking, Choice):
            raise RuleError("There is nothing to pick now.")
        try:
            answer_for(self.game.rules, self.position.data, self.asking, Decision(None, (label,)))
        except IllegalDecision as error:
            if wanted:
                raise RuleError(str(error)) from None
        else:
            if not wanted:
                raise RuleError(f"`{label}` can be picked.")

    def expect_verdict(self, verdict: str, sides: tuple[int, ...], grade: str | None) -> None:
        rules, outcome, names = self.game.rules, self.outcome, [self.game.sides[side] for side in sides]
        if verdict == "out":
            if still_in := [name for name in names if name not in sides_out(rules, self.position.data)]:
                raise RuleError(f"{still_in[0]} is not out.")
            return
        if outcome is None:
            over = self.position.data[slots.RESULT] is not None
            raise RuleError(
                "`on end of game` still waits for a decision." if over else "The game is not over."
            )
        holds = {
            "draw": outcome.result == "draw",
            "wins": bool(names) and set(names) <= set(outcome.winners),
            "loses": bool(names) and set(names) <= set(outcome.losers),
        }
        earned = verdict == "wins" and grade is not None and {outcome.grades.get(n) for n in names} == {grade}
        if not earned and not (holds[verdict] and grade in (None, outcome.grade)):
            raise RuleError(f"The game ended otherwise. {describe_outcome(outcome)}")


def run_test(rules: Rules, test: Test) -> TestResult:
    story, failure, place, log = _NotingStory(rules), None, test.place, []
    tester = None
    try:
        types = {option.name: option.type for option in rules.options}
        game = Game(rules, {name: rules.plain(types[name], value) for name, value in test.options})
        tester = Tester(game, test, story)
        with located(rules):
            if rules.play is not None:
                tester.position.start()
                tester.run_on(resume=False)
                tester.show_orders()
            test.function(tester, tester.position.data)
    except RuleError as error:
        failure, place = error.message, error.place or test.place
    except UsageError as error:
        failure = str(error)
    if failure is not None and tester is not None:
        log = tester.log
    return TestResult(test, failure, place, log, frozenset(story.clauses))
