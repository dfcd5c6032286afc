"""A game in progress as a plain value: flat data, a resume point, and what it waits for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable
from typing import Any, NoReturn

from . import limits, merging, pointing, slots
from .errors import Place, RuleError
from .merging import Gathering
from .rules import Data, Function, Rules, Site, Variable
from .steps import ActionStep, Choice, Draw, Handover, Pending, Returned, Roll, TableRoll
from .support import WAIT
from .tables import Table
from .watcher import Watcher
from .work import too_much_work

# A rule's function, the numbered point it stopped at, and the names it still needs.
Frame = tuple[Function, int, tuple[tuple[str, Any], ...]]
_NOTHING_SPENT = (0, 0, 0)  # dice, characters and work


class _Finished(Exception):
    """Leaves every rule at once."""


class OutOfTime(Exception):
    """Play has reached a cap on turns or decisions."""


def locate(rules: Rules, error: RuleError) -> RuleError:
    """The error with the .scn line of the innermost rule that it passed through."""
    python_line, trace = 0, error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_globals.get("RULES") is rules:
            python_line = trace.tb_lineno
        trace = trace.tb_next
    at = bisect_right(rules.lines, python_line, key=lambda entry: entry[0]) - 1
    if error.place is not None or at < 0:
        return error
    _, file, line, column = rules.lines[at]
    place = Place(rules.files[file].path, line, column)
    return type(error)(error.message, place, rules.source_line(place))


class located:
    """Wrap any direct call of a compiled function in this. A generator would cost several times as much."""

    __slots__ = ("_rules",)

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __enter__(self) -> None:
        pass

    def __exit__(self, sort: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, RuleError):
            raise locate(self._rules, error) from None


def copy_data(rules: Rules, data: Data) -> Data:
    if rules.cache_count:
        # Then whichever copy works something out does so for the rest.
        data[rules.slot_count :] = [{} if kept is None else kept for kept in data[rules.slot_count :]]
    other = data.copy()
    for slot in rules.dict_slots:
        other[slot] = other[slot].copy()
    return other


def refresh(rules: Rules, data: Data) -> None:
    """Rebuilds indexes and empties caches, after slots were written from outside the rules."""
    data[rules.slot_count :] = [None] * rules.cache_count
    for variable in rules.variables:
        if variable.index_slot is not None:
            index: dict[Any, list[int]] = {}
            for at in range(len(variable.initial)):
                index.setdefault(variable.read(data, at), []).append(at)
            data[variable.index_slot] = {value: tuple(members) for value, members in index.items()}


def _frozen(rules: Rules, data: Data) -> Hashable:
    data = data[: rules.slot_count]
    data[slots.AUDITOR] = None
    for slot in rules.dict_slots:
        data[slot] = frozenset(data[slot].items())
    return tuple(data)


def _hand_back(position: Position, data: Data, at: int, got: Any, interrupted: Any) -> Any:
    position.pending = Returned(got, interrupted)
    return WAIT


class Position:
    """Holds no dice: it stops at every chance step and decision. `pending` is None once it is over."""

    __slots__ = (
        "_counted_since",
        "_left",
        "_spent",
        "_steps",
        "data",
        "decisions",
        "flow",
        "gathering",
        "last_turn",
        "pending",
        "rules",
        "stack",
        "story",
    )

    def __init__(self, rules: Rules, data: Data, last_turn: int | None = None) -> None:
        self.rules = rules
        self.data = data
        self.stack: list[Frame] = []
        self.pending: Pending | None = None
        self.story: Watcher | None = None
        self.flow: Any = None  # an information_flow.Flow, while secrets are followed
        self.gathering: Gathering | None = None  # during a simultaneous phase
        self.decisions = 0  # whoever answers a decision counts it
        self.last_turn = last_turn  # play stops, unfinished, rather than begin a later turn
        self._left: list[Frame] = []
        self._counted_since = 0  # decisions, when the next two were last cleared
        self._steps = 0
        self._spent = _NOTHING_SPENT

    def copy(self) -> Position:
        return self.copy_into(Position(self.rules, copy_data(self.rules, self.data), self.last_turn))

    def copy_into(self, other: Position) -> Position:
        other.stack, other.pending, other.decisions = self.stack.copy(), self.pending, self.decisions
        other._counted_since, other._steps, other._spent = self._counted_since, self._steps, self._spent
        other.gathering = self.gathering
        return other

    def key(self) -> Hashable:
        """Equal for positions from which play goes on alike."""
        whole = _frozen(self.rules, self.data), tuple(self.stack), self.pending
        if (gathering := self.gathering) is None:
            return whole
        done = frozenset((actor, _frozen(self.rules, data)) for actor, data in gathering.drafts)
        return whole, _frozen(self.rules, gathering.start), gathering.waiting, done

    def audit(self, auditor: Watcher | None) -> None:
        """From now on its `fired` hears of each modifier, `forbid`, `waive` and score that applies."""
        self.data[slots.AUDITOR] = auditor
        self.data[self.rules.slot_count :] = [None] * self.rules.cache_count

    def start(self) -> None:
        assert self.rules.play is not None
        self.stack = [(self.rules.play, 0, ())]
        self.resume(None)

    def call(self, function: Function, *arguments: Any) -> None:
        """Runs a rule on top of whatever was pending. When it finishes, `pending` is a `Returned`."""
        names = function.__code__.co_varnames[2 : 2 + len(arguments)]
        self.stack.append((_hand_back, 1, (("interrupted", self.pending),)))
        self.stack.append((function, 0, tuple(zip(names, arguments, strict=True))))
        self.resume(None)

    def resume(self, answer: Any) -> None:
        """Answers what is pending, unchecked, and runs on to the next step."""
        stack, data = self.stack, self.data
        self.pending = None
        while stack:
            function, at, names = stack.pop()
            try:
                if at:
                    answer = function(self, data, at=at, got=answer, **dict(names))
                else:
                    answer = function(self, data, **dict(names)) if names else function(self, data)
            except _Finished:
                stack[:] = [(self.rules.ending, 0, ())] if self.rules.ending else []
            except OutOfTime:
                stack.clear()
            except RuleError as error:
                stack.clear()
                raise locate(self.rules, error) from None
            except RecursionError as error:
                stack.clear()
                too_deep = RuleError("These rules run inside each other too many times over.")
                raise locate(self.rules, too_deep.with_traceback(error.__traceback__)) from None
            else:
                if answer is WAIT:
                    stack += reversed(self._left)
                    self._left.clear()
                    return

    def hand_over(self, actor: int | None = None) -> int | None:
        """Puts one draft aside and begins this actor's or the next, or merges them. Gives whose it is now."""
        gathering = self.gathering
        assert gathering is not None
        if gathering.actor is not None:
            gathering = gathering._replace(drafts=(*gathering.drafts, (gathering.actor, self.data.copy())))
        if not gathering.waiting:
            self.merge(gathering.in_order())
            return None
        actor = gathering.waiting[0] if actor is None else actor
        waiting = tuple(one for one in gathering.waiting if one != actor)
        self.gathering = gathering._replace(waiting=waiting, actor=actor)
        self.put_back(gathering.start)
        return actor

    def merge(self, drafts: list[Data]) -> list[tuple[Variable, int]]:
        """Ends a simultaneous phase. Gives the values that several actors changed."""
        assert self.gathering is not None
        start, self.gathering = self.gathering.start, None
        self.put_back(start)
        shared = merging.merge(self.rules, start, drafts, self.data)
        refresh(self.rules, self.data)
        return shared

    def put_back(self, data: Data) -> None:
        """In place, since running rules hold the list."""
        auditor = self.data[slots.AUDITOR]
        self.data[:] = copy_data(self.rules, data)
        if self.data[slots.AUDITOR] is not auditor:
            self.audit(auditor)

    def own_actor(self, actor: int) -> int:
        """Who is asked in the middle of an order. A seat answers for its side."""
        assert self.gathering is not None and self.gathering.actor is not None
        own, names = self.gathering.actor, self.rules.actors
        if actor not in (own, self.rules.side_of(own)):
            raise RuleError(
                f"An order of {names[own]} cannot ask {names[actor]}, who must not learn of it yet. "
                "Ask at the end of the phase, or in an event that is emitted `afterwards`."
            )
        return own

    # The rest is called by compiled rules.

    def together(self, phase: int, actors: tuple[int, ...]) -> Any:
        if self.gathering is None:
            for mark in self.rules.marks:
                for at in range(len(mark.initial)):
                    merging.write(mark, self.data, at, False)
            self.gathering = Gathering(copy_data(self.rules, self.data), actors, actors)
        if self.flow is None:
            return self.hand_over()
        self.pending = Handover(phase, actors)
        return WAIT

    def wait(self, function: Function, at: int, /, **names: Any) -> Any:
        self._left.append((function, at, tuple(names.items())))
        return WAIT

    def act(self, phase: int, actor: int) -> Any:
        if self.rules.face_down:
            pointing.before_action(self)
        self.pending = ActionStep(phase, actor)
        return WAIT

    def choose(self, site: Site, actor: int, options: Any, question: str = "") -> Any:
        if self.gathering:
            actor = self.own_actor(actor)
        if self.rules.face_down:
            options = pointing.offered(self, site, (actor,), options)
            question = pointing.worded_for(self, actor, question)
        self.pending = Choice(site, actor, options, question)
        return WAIT

    def roll(self, site: Site, dice: int) -> Any:
        if dice <= 0:
            return 0
        if dice > limits.DICE:
            raise RuleError(f"This rolls {dice} dice. The limit is {limits.DICE}.")
        if dice > 1:
            self._spend(dice=dice)
        self.pending = Roll(site, dice)
        return WAIT

    def roll_on(self, site: Site, table: Table, arguments: tuple[int, ...], shift: int, drm: int) -> Any:
        self._spend(dice=table.dice)
        self.pending = roll = TableRoll(site, table, arguments, shift, drm)
        if table.edges:
            # A table that can refuse does so now, while the rule's line is still known.
            roll.value((min(roll.faces) * roll.dice,))
            roll.value((max(roll.faces) * roll.dice,))
        return WAIT

    def draw(self, site: Site, members: tuple[int, ...], seen_by: tuple[int, ...] | None) -> Any:
        if self.rules.face_down:
            members = pointing.offered(self, site, seen_by, members)
        self.pending = Draw(site, members, seen_by)
        return WAIT

    def step(self) -> None:
        if self._counted_since != self.decisions:
            self._count_afresh()
        self._steps += 1
        if self._steps > limits.STEPS:
            raise RuleError(
                f"This has gone round {limits.STEPS} times without a decision, and may never stop."
            )

    def count_text(self, text: str) -> str:
        self._spend(characters=len(text))
        return text

    def count_pass(self, work: int) -> None:
        self._spend(work=work)

    def _count_afresh(self) -> None:
        self._counted_since, self._steps, self._spent = self.decisions, 0, _NOTHING_SPENT

    def _spend(self, dice: int = 0, characters: int = 0, work: int = 0) -> None:
        if self._counted_since != self.decisions:
            self._count_afresh()
        spent = self._spent
        self._spent = dice, characters, work = spent[0] + dice, spent[1] + characters, spent[2] + work
        if dice > limits.DICE_IN_ALL:
            raise RuleError(f"This has rolled more than {limits.DICE_IN_ALL:,} dice without a decision.")
        if characters > limits.TEXT_IN_ALL:
            raise RuleError(
                f"This has made more than {limits.TEXT_IN_ALL:,} characters of text without a decision."
            )
        if work > limits.WORK:
            too_much_work()

    def begin_turn(self, turn: int) -> None:
        if self.last_turn is not None and turn > self.last_turn:
            raise OutOfTime
        self.step()
        self.data[slots.TURN] = turn
        if self.story:
            self.story.began_turn(self.data, turn)

    def finish(self, lines: tuple[tuple[int, tuple[int, ...]], ...]) -> NoReturn:
        if self.data[slots.RESULT] is not None:
            raise OutOfTime
        self.data[slots.RESULT] = lines
        if self.story:
            for line, _ in lines:
                self.story.fired(self.rules.victory[line].clause)
        raise _Finished
