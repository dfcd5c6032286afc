"""The engine interface: all that bots and odds may do with a game. It never shows how a position is stored.

An action's answer is (action number, *arguments), a choice's is one of its options, and a chance step's is
one of its `outcomes()`. Values are as `text.py` describes them. A rule that fails raises RuleError, which
`located(rules)` gives its place.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import Any

from . import acceleration, menu, slots, text
from .decisions import Decision, answer_for
from .dice import Dice
from .match import Match
from .merging import differences
from .outcome import Outcome, outcome_of
from .playout import RandomGames, SteppedGames, play_out
from .position import Position
from .rules import Action, Procedure, Rules, Value, Variable
from .scenario import Scenario
from .stepping import random_answer, skip_empty_phases
from .steps import ActionStep, Choice, Draw, Pending
from .subset import DECLINED
from .view import View
from .watcher import Watcher

Answer = tuple[Any, ...]
Result = tuple[tuple[int, tuple[int, ...]], ...] | None  # the victory lines that held, each with its sides
Ending = tuple[Result, int, int]  # of a game, with its last turn and its count of decisions


def as_type(type: str, value: Any) -> Any:
    """The fast engine holds a truth as 0 or 1."""
    if value is None or text.element(type) != "bool":
        return value
    return tuple(as_type("bool", one) for one in value) if isinstance(value, tuple) else bool(value)


class _Hearing(Watcher):
    def __init__(self, watcher: Watcher) -> None:
        vars(self).update(
            {one: getattr(watcher, one) for one in ("fired", "modified", "changed", "began_turn")}
        )


class Menu:
    """The legal answers to one decision, and nothing else of its position."""

    __slots__ = ("_position", "pending", "rules")
    rules: Rules
    pending: Pending | None  # None once the game is over

    def __init__(self, position: Position) -> None:
        self._position = position
        self.rules = position.rules
        self.pending = position.pending

    @staticmethod
    def of(view: View) -> Menu:
        """For a viewer who is asked. It tells no more than `view.decisions()`, until the game moves on."""
        return Menu(view._state.position)

    @staticmethod
    def for_search(view: View) -> Menu:
        """Likewise, for a bot that will ask so much of it that the fast engine is worth loading."""
        return accelerated(view._state.position)

    @property
    def actions(self) -> tuple[Action, ...]:
        """Of the phase, legal or not. At a choice there are none."""
        return self.rules.phases[self.pending.phase].actions if isinstance(self.pending, ActionStep) else ()

    @property
    def alternates(self) -> bool:
        """Whether one action ends the actor's go."""
        kept = (
            self.rules.phases[self.pending.phase].alternates if isinstance(self.pending, ActionStep) else None
        )
        return kept is not None and bool(self._read(kept))

    def _read(self, variable: Variable) -> Any:
        return variable.read(self._position.data)

    def answers(self, among: Sequence[Action] | None = None) -> Iterator[Any]:
        if isinstance(self.pending, Choice):
            return iter(menu.options(self.pending.options))
        return menu.answers(self.actions if among is None else among, self._position.data)

    def listed(self, actions: Sequence[Action], most: int) -> list[Answer]:
        """The first so many answers that take those actions."""
        return list(islice(self.answers(actions), most))

    def as_offered(self, answer: Any) -> Any:
        """An answer from compiled code, which gives a truth as 0 or 1."""
        if isinstance(self.pending, ActionStep):
            types = (step.type for step in self.rules.actions[answer[0]].steps)
            return (answer[0], *map(as_type, types, answer[1:]))
        return as_type(self.pending.site.type, answer) if isinstance(self.pending, Choice | Draw) else answer

    def answer_for(self, decision: Decision) -> Any:
        """Raises IllegalDecision with the reason."""
        assert isinstance(self.pending, ActionStep | Choice)
        return answer_for(self.rules, self._position.data, self.pending, decision)

    def is_legal(self, action: Action, arguments: Answer = ()) -> bool:
        """Whether these arguments, which may be the first few, pass every test that names only them."""
        return menu.is_legal(action, self._position.data, arguments)

    def first_arguments(self, action: Action) -> list[Any]:
        """Those that pass their own tests. Far cheaper than `next_arguments`, but some may lead nowhere."""
        step, data = action.steps[0], self._position.data
        return [
            one
            for one in menu.options(step.candidates(data))
            if step.allows is None or step.allows(data, one)
        ]

    def next_arguments(self, action: Action, earlier: Answer) -> list[Any]:
        """What may follow `earlier` and still be completed."""
        return menu.next_arguments(action, self._position.data, earlier)

    def offered(self, action: Action, earlier: Answer) -> Any:
        """The next step's candidates, before any test. A group's are `Parts`."""
        return action.steps[len(earlier)].candidates(self._position.data, *earlier)

    def random_action(self, among: tuple[Action, ...], dice: Dice) -> Answer | None:
        """Uniform at each step among what can be completed. None if no action is legal."""
        return menu.sample(among, self._position.data, dice)

    def random_answer(self, dice: Dice) -> Any:
        """To whatever is pending, a chance step too."""
        return random_answer(self._position, dice)


class EnginePosition(Menu):
    """A whole position. It holds no dice and no record, and stops at every decision and chance step."""

    __slots__ = ()
    is_fast = False

    @staticmethod
    def at(state: Match) -> EnginePosition:
        """A copy of the true position, secrets included."""
        return EnginePosition(state.position.copy())

    @staticmethod
    def before_play(game: Scenario) -> EnginePosition:
        """As declared, with nothing pending until `call`."""
        return EnginePosition(game.position())

    @staticmethod
    def opening(game: Scenario) -> EnginePosition:
        """At the first step of play."""
        position = EnginePosition(game.opening())
        position.apply(None)
        return position

    @staticmethod
    def unstarted(game: Scenario, max_turns: int | None, auditor: Watcher | None = None) -> EnginePosition:
        """Of a real game, which begins with `take(None)`. It is in the fast engine if that is ready."""
        position = game.opening(max_turns)
        if auditor:
            position.audit(auditor)
        return accelerated(position)

    def accelerated(self) -> EnginePosition:
        """To go on with in its place, in the fast engine if that is ready."""
        return accelerated(self._position)

    def run_compiled(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """For `subset.entry`. This is one of the arguments."""
        fast = acceleration.fast_engine() if self.is_fast else None
        return fast.run_entry(self, function, arguments) if fast else DECLINED

    # Moving on

    def copy(self) -> EnginePosition:
        """It has no listener."""
        return EnginePosition(self._position.copy())

    def uncapped(self) -> EnginePosition:
        """A copy for a bot. A cap on turns stops a game, and does not change how it is played."""
        other = self._position.copy()
        other.last_turn = None
        return EnginePosition(other)

    def discard(self) -> None:
        """It will not be used again. Compiled code has no other way to free a position."""

    def apply(self, answer: Any) -> None:
        """Answers what is pending, unchecked, and runs to the next step. If a rule fails, none is pending."""
        self.pending = None
        self._position.resume(answer)
        self.pending = self._position.pending

    def take(self, answer: Any) -> None:
        """As in a real game: a decision is counted, and phases with no legal action are passed over."""
        self._position.decisions += isinstance(self.pending, ActionStep | Choice)
        self.apply(answer)
        self.skip_empty_phases()

    def skip_empty_phases(self) -> None:
        """`apply` stops even where no action is legal, since finding that out can cost more than the move."""
        self.pending = None
        skip_empty_phases(self._position)
        self.pending = self._position.pending

    def call(self, procedure: Procedure, *arguments: Any) -> None:
        """Runs it on top of whatever is pending. When it finishes, a `Returned` is pending."""
        self.pending = None
        self._position.call(procedure.function, *arguments)
        self.pending = self._position.pending

    def played_out(self, dice: Dice, most_decisions: int) -> EnginePosition:
        """A copy, played on at random to its end or for that many more decisions. It can only be read."""
        return EnginePosition(play_out(self._position, dice, most_decisions))

    def listen(self, watcher: Watcher | None) -> None:
        self._position.story = watcher

    def hear(self, watcher: Watcher | None) -> None:
        """Like `listen`, for only what the fast engine can tell. That tells it at the end of an entry."""
        self.listen(watcher and _Hearing(watcher))

    def announce_turn(self, watcher: Watcher) -> None:
        """As if it began now."""
        watcher.began_turn(self._position.data, self.turn)

    # Reading

    def key(self) -> Hashable:
        """Equal for positions from which play goes on alike."""
        return self._position.key()

    @property
    def turn(self) -> int:
        turn: int = self._position.data[slots.TURN]
        return turn

    @property
    def phase(self) -> int | None:
        phase: int | None = self._position.data[slots.PHASE]
        return phase

    @property
    def active_side(self) -> int:
        side: int = self._position.data[slots.ACTIVE]
        return side

    @property
    def draft(self) -> Hashable:
        """In a simultaneous phase, equal for the positions of one actor's orders. Otherwise None."""
        gathering = self._position.gathering if self.rules.has_orders else None
        return gathering and (id(gathering.start), gathering.actor)

    @property
    def decisions(self) -> int:
        """How many have been made in play or in a playout. `apply` counts none."""
        return self._position.decisions

    @property
    def result(self) -> Result:
        """None until the rules have ended the game."""
        result: Result = self._position.data[slots.RESULT]
        return result

    def outcome(self) -> Outcome:
        return outcome_of(self.rules, self._position.data)

    def is_out(self, side: int) -> bool:
        return self.rules.is_out is not None and bool(self.read(self.rules.is_out, side))

    def _scorecard(self) -> tuple[tuple[Any, ...], ...]:
        return self.rules.scorecard(self._position.data) if self.rules.scorecard else ()

    def points(self) -> list[int]:
        """Each side's total."""
        totals = [0] * len(self.rules.sides)
        for side, points, *_ in self._scorecard():
            totals[side] += points
        return totals

    def seats(self) -> tuple[int, ...]:
        """The instances that are seats."""
        return tuple(self.rules.seats.taken(self._position.data)) if self.rules.seats else ()

    def scoring_clauses(self) -> list[int]:
        """The lines of `points:` that score now."""
        return [clause for *_, clause in self._scorecard()]

    def evaluate(self, side: int) -> int:
        """What bots climb, in a game that has such a value."""
        function = self.rules.evaluation
        assert function is not None
        worth: int = function(self._position.data, side)
        return worth

    def probe(self, part: int, a: int, b: int) -> int:
        """What one function of the rules' survey gives."""
        function = self.rules.survey[part]
        assert function is not None
        found: int = function(self._position.data, a, b)
        return found

    def value(self, value: Value, *arguments: Any) -> Any:
        return value.function(self._position.data, *arguments)

    def read(self, variable: Variable, at: int = 0) -> Any:
        return variable.read(self._position.data, at)

    def _read(self, variable: Variable) -> Any:
        return self.read(variable)

    def changes(self, before: EnginePosition) -> Iterator[tuple[Variable, int]]:
        """Each variable and index whose value differs, in the order declared."""
        return differences(self.rules, before._position.data, self._position.data)


def outcome_for(game: Scenario, result: Result) -> Outcome:
    """Of any game that ended so. A reason that shows values shows those from before play."""
    data = game.data.copy()
    data[slots.RESULT] = result
    return outcome_of(game.rules, data)


def accelerated(position: Position) -> EnginePosition:
    fast = acceleration.fast_engine()
    return (fast and fast.accelerated(position)) or EnginePosition(position)


class RandomPlay:
    """Plays the whole game of a seed as the random bot would, with a listener who may audit it too."""

    def __init__(self, game: Scenario, max_turns: int | None) -> None:
        self._playout = (SteppedGames if game.rules.face_down else RandomGames)(game, max_turns)
        self._last = EnginePosition(self._playout)

    def __call__(self, seed: int, listener: Watcher | None, is_audited: bool) -> EnginePosition:
        """The game's end, which can be read until the next begins."""
        self._playout.play(seed, listener, is_audited)
        return self._last

    def endings(self, seeds: range) -> list[tuple[Ending, int, int]]:
        """Of as many of the first of them as can be played faster together than one by one.

        Each comes with how many games had it, and which was the first.
        """
        return []


def random_games(game: Scenario, max_turns: int | None) -> RandomPlay:
    fast = acceleration.fast_engine()
    sort: type[RandomPlay] = fast.AcceleratedGames if fast else RandomPlay
    return sort(game, max_turns)
