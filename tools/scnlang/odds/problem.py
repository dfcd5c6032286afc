"""What is asked: how play begins, where it stops, and what each end is called."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scn_runtime.decisions import read_decision
from scn_runtime.engine import EnginePosition
from scn_runtime.errors import IllegalDecision, ScnError, UsageError
from scn_runtime.observation import Call
from scn_runtime.rules import Rules
from scn_runtime.steps import ActionStep, Choice, Returned, TableRoll

from ..wording.titles import titles_of
from .graph import End
from .labels import value_label
from .listener import Listener


class CannotTell(ScnError):
    """The answer rests on something that is not known."""


class Illegal(Exception):
    """The decision that is asked about cannot be made. The message says why."""


class Uninformed(Exception):
    """Somebody must choose who knows less than the question takes for granted."""


class Line(NamedTuple):
    """One way that play has gone."""

    position: EnginePosition
    origin: EnginePosition | None = None  # where it began, if ends are told apart by what has changed
    first_result: str | None = None  # of a table, which tells them apart too
    is_opening: bool = False  # it is at the decision that is asked about
    only: tuple[Any, ...] = ()  # the answer given to that


@dataclass
class Problem:
    """It also gathers what is met on the way, so each attempt at an answer needs its own."""

    rules: Rules
    ending: Callable[[Line], Hashable]  # what an end is known by
    goal: Callable[[EnginePosition], bool] | None = None
    call: Call | None = None  # play begins with this
    decision: str | None = None  # or with this, or if it is empty with any
    stops_at: tuple[type, ...] = ()  # decisions that end it
    tells_changes: bool = False
    by_result: bool = False  # an end is known by the game's result alone
    side: int | None = None  # who seeks the goal; by default, whoever chooses first
    at_random: bool = False  # choices are made as the random bot makes them
    may_choose: Callable[[int], bool] = lambda actor: True
    is_revealed: bool = False  # then the decision that is asked about is judged by the whole truth
    listener: Listener | None = None
    table_rolls: dict[TableRoll, None] = field(default_factory=dict, init=False)
    refusals: dict[str, None] = field(default_factory=dict, init=False)  # of the decision

    offers_routes: bool = field(default=False, init=False)
    is_foreseen: bool = field(default=False, init=False)  # the decision, by those who order at the same time

    def begin(self, world: EnginePosition) -> Line | None:
        """None if the decision cannot be made there."""
        origin = world if self.tells_changes else None
        if self.call:
            position = world.copy()
            position.listen(self.listener)
            position.call(self.call.procedure, *self.call.arguments)
            position.skip_empty_phases()
            return Line(position, origin)
        if self.decision is None:
            return Line(world, origin)
        asking = world.pending
        if not isinstance(asking, ActionStep | Choice):
            state = "The game is over" if asking is None else "Dice are to be thrown first"
            self.refusals[f"{state}, so there is nothing to decide."] = None
            return None
        only: tuple[Any, ...] = ()
        try:
            if self.decision:
                only = (world.answer_for(read_decision(self.decision, isinstance(asking, Choice))),)
        except IllegalDecision as error:
            self.refusals[str(error)] = None
            return None
        self.side = self.rules.side_of(asking.actor) if self.side is None else self.side
        return Line(world, origin, None, True, only)

    def is_end(self, line: Line) -> bool:
        pending = line.position.pending
        if line.is_opening or self._awaits_other_orders(line):
            return False
        return pending is None or isinstance(pending, (Returned, *self.stops_at))

    def _awaits_other_orders(self, line: Line) -> bool:
        """An order is judged when all are in. What it does by itself shows only while its giver goes on."""
        first, now = line.origin and line.origin.draft, line.position.draft
        if self.decision is None or not (isinstance(first, tuple) and isinstance(now, tuple)):
            return False
        return first[0] == now[0] and bool(self.goal or self.at_random or first != now)

    def end(self, line: Line) -> End:
        return End(self.ending(line), bool(self.goal and self.goal(line.position)), self._standing(line))

    def _standing(self, line: Line) -> tuple[int, ...]:
        rules, position = self.rules, line.position
        if self.goal is None or self.at_random:
            return ()
        if position.result is not None:
            outcome = position.outcome()
            size = 1 + (rules.grades.index(outcome.grade) if outcome.grade else 0)
            if outcome.winners:
                return tuple(size if side in outcome.winners else -size for side in rules.sides)
            return tuple(-size if side in outcome.losers else 0 for side in rules.sides)
        pending, gives_side = position.pending, self.call and self.call.procedure.type in ("side", "side?")
        if gives_side and isinstance(pending, Returned) and pending.value is not None:
            return tuple(1 if side == pending.value else -1 for side in range(len(rules.sides)))
        return ()

    def chooser(self, line: Line) -> tuple[int, int]:
        """The sign and the side of a real choice."""
        rules, pending = self.rules, line.position.pending
        assert isinstance(pending, ActionStep | Choice)
        if self.goal is None:
            place = pending.site.place if isinstance(pending, Choice) else rules.phases[pending.phase].place
            who = titles_of(rules).actor(rules.actors[pending.actor])
            raise UsageError(
                f"The odds depend on what {who.does('chooses', 'choose', 'will choose')} ({place}). "
                'Say what to aim for, as in --goal "result >= 4", or add --random.'
            )
        if not ((line.is_opening and self.is_revealed) or self.may_choose(pending.actor)):
            raise Uninformed(rules.actors[pending.actor])
        self.offers_routes |= any(action.route for action in line.position.actions)
        self.is_foreseen |= bool(self.decision) and not line.is_opening and self._awaits_other_orders(line)
        side = rules.side_of(pending.actor)
        self.side = side if self.side is None else self.side
        return 1 if rules.are_allied(side, self.side) else -1, side

    def after(self, line: Line, answer: Any) -> Line:
        position, first_result, listener = line.position.copy(), line.first_result, self.listener
        pending, is_unnamed = position.pending, self.tells_changes and first_result is None
        if listener:
            listener.first_lookup = None
            position.listen(listener)
        if isinstance(pending, TableRoll):
            self.table_rolls[pending] = None
        position.apply(answer)
        if is_unnamed and isinstance(pending, TableRoll):
            first_result = value_label(self.rules, pending.table.result, answer)
        elif is_unnamed and listener and listener.first_lookup:
            table, row, arguments, shift = listener.first_lookup
            first_result = value_label(self.rules, table.result, table.read(row, arguments, shift).result)
        position.skip_empty_phases()
        return Line(position, line.origin, first_result)
