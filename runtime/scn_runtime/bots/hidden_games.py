"""Whole games with secrets between bots, with no Match, so that they can stay in the fast engine.

A referee holds the true position. Each bot has an informant, which is told every move, and lets
through only what the bot would see of a record.
"""

from __future__ import annotations

from collections.abc import Mapping
from inspect import unwrap
from typing import Any

from ..audiences import REFEREE, viewer_bit
from ..dice import Dice, mix
from ..engine import EnginePosition
from ..errors import RuleError
from ..guess import Guess
from ..guessed_orders import News, advance, join, opened
from ..guesser import change_engine, determiniser_for
from ..informant import Informant
from ..scenario import Scenario
from ..seen_moves import Told, answer_in
from ..standing import ACTION, BEGINNING, COUNTS, ORDERS, OVER, PICK, SKIPS
from ..subset import entry
from .greedy import Greedy
from .guessing import Guessing, Planning
from .planner import Planner
from .random_bot import Haphazard
from .thinkers import Thinker


class Table:
    """A game between bots. It holds a position only between simultaneous phases."""

    def __init__(
        self, referee: Guess, guessing: dict[int, Guessing], others: dict[int, Haphazard], dice: Dice
    ) -> None:
        self.referee, self.guessing, self.others, self.dice = referee, guessing, others, dice
        self.answers: list[Any] = []  # since it was copied

    def _move(self, position: Guess, by: int, orders: list[Told], dice: Dice) -> Told:
        step, asked = position.standing.step, position.asked()
        if step != ACTION and step != PICK:
            faces = asked[2]
            return step, by, tuple([faces[dice.below(len(faces))] for _ in range(asked[3])]), asked[1]
        actor = position.standing.waiting[2]
        if actor in self.guessing:
            answer = self.guessing[actor].answer(position, orders)
        else:
            answer = self.others[actor].answer(position, position.standing.turn)
        return step, by, answer, None if step == ACTION else asked[1]

    def _tell(self, moves: list[Told]) -> None:
        for bot in self.guessing.values():
            bot.informant.unplayed += moves

    def _orders(self, news: News, most_decisions: int) -> None:
        """Each actor throws dice of its own, as in a match."""
        drafts: list[Guess] = []
        moves: list[Told] = []
        for actor in self.referee.standing.waiting[2]:
            draft, dice, first = opened(self.referee, actor), Dice(mix(self.dice.state) + actor), len(moves)
            while draft.standing.step != ORDERS:
                if draft.decisions >= most_decisions:
                    raise RuleError("A Match must stop this game.")
                moves.append(self._move(draft, actor, moves[first:], dice))
                self.answers.append(answer_in(draft, moves[-1]))
                draft.advance(self.answers[-1], SKIPS | COUNTS if moves[-1][0] in (ACTION, PICK) else SKIPS)
            drafts.append(draft)
            if actor in self.guessing:
                self.guessing[actor].informant.end_orders()
        self._tell(moves)
        join(self.referee, drafts, news)

    def take_step(self, most_decisions: int) -> None:
        referee, news, answer = self.referee, News(), None
        step = referee.standing.step
        if step == ORDERS:
            self._orders(news, most_decisions)
        elif step != BEGINNING:
            move = self._move(referee, -1, [], self.dice)
            answer = answer_in(referee, move)
            self.answers.append(answer)
            self._tell([move])
        advance(referee, answer, COUNTS if step in (ACTION, PICK) else 0, news)
        for _ in range(news.joins):
            self.dice.state = mix(self.dice.state)


@entry
def _played_on(referee: Guess, before: Table, at_once: int, most_decisions: int) -> Table:
    """A copy, after so many decisions or at the first of the next turn."""
    guessing = {actor: bot.copy() for actor, bot in before.guessing.items()}
    table = Table(referee.copy(), guessing, before.others, before.dice)
    turn, end = referee.standing.turn, min(referee.decisions + at_once, most_decisions)
    is_beginning = referee.standing.step == BEGINNING
    while (step := table.referee.standing.step) != OVER:
        if step in (ACTION, PICK, ORDERS) and (
            is_beginning or table.referee.standing.turn != turn or table.referee.decisions >= end
        ):
            break
        table.take_step(most_decisions)
    return table


def _informant(game: Scenario, actor: int, dice: Dice) -> Informant:
    return Informant(determiniser_for(game, viewer_bit(actor), dice), dice)


def play_in_secret(
    game: Scenario,
    thinkers: Mapping[int, Thinker | None],
    seed: int,
    max_turns: int | None,
    most_decisions: int,
) -> tuple[list[Any], EnginePosition] | None:
    """Every answer and the end of the game that `play_on` makes of that seed. None if it takes a Match."""
    guessing: dict[int, Guessing] = {}
    for actor, one in thinkers.items():
        if isinstance(one, Greedy):
            guessing[actor] = Guessing(one, _informant(game, actor, one.dice))
        elif isinstance(one, Planner):
            guessing[actor] = Planning(one, _informant(game, actor, one.greedy.dice))
    others = {actor: one for actor, one in thinkers.items() if isinstance(one, Haphazard)}
    if len({id(bot.thinker) for bot in guessing.values()}) + len(others) < len(thinkers):
        return None
    opening = game.opening(max_turns)
    referee = Guess.opening_for(opening, REFEREE) if game.rules.has_orders else Guess.taking(opening, 0)
    table, answers = Table(referee, guessing, others, Dice(seed)), list[Any]()
    # Other kinds of thinker are compiled apart, and are called a decision at a time.
    is_compiled = all(type(one) in (Greedy, Haphazard) for one in thinkers.values())
    at_once = min(one.at_once for one in thinkers.values() if one)
    try:
        while table.referee.standing.step != OVER and table.referee.decisions < most_decisions:
            (referee,) = change_engine(
                [bot.informant.following for bot in table.guessing.values()], table.referee
            )
            # The Python engine stops after each decision, in case the other has become ready.
            table = (_played_on if is_compiled else unwrap(_played_on))(
                referee, table, at_once if referee.is_fast else 1, most_decisions
            )
            answers += table.answers
    except RuleError:
        return None
    return answers, table.referee.world()
