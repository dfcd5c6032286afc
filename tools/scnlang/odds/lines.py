"""Many lines of play at random, with nobody listening. It is in the typed subset."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable
from typing import Any, NamedTuple

from scn_runtime.bots.greedy import first_answers
from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition
from scn_runtime.steps import ActionStep, Chance, Choice, TableRoll
from scn_runtime.subset import entry

LONGEST_LINE = 20_000
TICKET_BITS = 53
ENDED, CUT_SHORT, AT_A_CHOICE = range(3)


class Manner(NamedTuple):
    """How lines are played. Work is counted in halves."""

    cost: int  # of a step
    at_random: bool
    is_opening: bool  # each starts at a decision, which does not end it
    stops_at_action: bool
    stops_at_choice: bool
    by_result: bool  # nothing else tells its ends apart


class Last:
    """The end of some lines that cannot be told apart."""

    def __init__(self, start: int, position: EnginePosition) -> None:
        self.start, self.position, self.count, self.how = start, position, 0, ENDED
        self.table = -1  # the first roll on one, by its place in the batch's
        self.result: Any = None  # of that


class Batch:
    def __init__(self) -> None:
        self.lasts: list[Last] = []
        self.table_rolls: list[TableRoll] = []
        self.lines = self.work = 0


def is_forced(position: EnginePosition) -> bool:
    return len(first_answers(position, 2)) == 1


def _play(last: Last, only: tuple[Any, ...], manner: Manner, batch: Batch, dice: Dice) -> None:
    position, is_opening = last.position, manner.is_opening
    for _ in range(LONGEST_LINE):
        pending = position.pending
        if isinstance(pending, Chance):
            batch.work += pending.dice
        elif (
            not isinstance(pending, ActionStep | Choice)
            or not is_opening
            and (manner.stops_at_action if isinstance(pending, ActionStep) else manner.stops_at_choice)
        ):
            return
        elif not (manner.at_random or (is_opening and len(only) > 0) or is_forced(position)):
            last.how = AT_A_CHOICE
            return
        batch.work += 2 * manner.cost
        answer = only[0] if is_opening and only else position.random_answer(dice)
        if isinstance(pending, TableRoll):
            if pending not in batch.table_rolls:
                batch.table_rolls.append(pending)
            if last.table < 0:
                last.table, last.result = batch.table_rolls.index(pending), answer
        position.apply(answer)
        position.skip_empty_phases()
        is_opening = False
    last.how = CUT_SHORT


@entry
def play_lines(
    positions: list[EnginePosition],
    answers: list[tuple[Any, ...]],
    tickets: list[int],
    starts: list[int],
    manner: Manner,
    most_lines: int,
    most_work: int,
    dice: Dice,
) -> Batch:
    """Each line's ticket picks one of `starts`: a position with any answer that it is given, or else -1.

    With no tickets there is one start, and no die is thrown for it.
    """
    batch = Batch()
    known: dict[tuple[int, int, int, Any, Hashable], Last] = {}
    while batch.lines < most_lines and batch.work <= most_work:
        if tickets:
            dice.below(1)
        start = starts[bisect_right(tickets, dice.state >> 64 - TICKET_BITS & (1 << TICKET_BITS) - 1)]
        batch.lines, batch.work = batch.lines + 1, batch.work + 2 * manner.cost
        if start < 0:
            continue
        last = Last(start, positions[start].copy())
        _play(last, answers[start], manner, batch, dice)
        key: Any = last.position.result if manner.by_result else last.position.key()
        first = known.setdefault(
            (start, last.how, last.table, None if manner.by_result else last.result, key), last
        )
        first.count += 1
        if first is last:
            batch.lasts.append(last)
        else:
            last.position.discard()
        if last.how == AT_A_CHOICE:
            break
    return batch
