"""Bots by name, and whole games between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from .. import limits, text
from ..dice import mix
from ..errors import UsageError
from ..scenario import Scenario
from ..state import State
from .base import Bot
from .custom import custom_bot, is_custom
from .greedy import GreedyBot
from .mcts import MctsBot
from .planner import PlannerBot, UntrainedBot
from .random_bot import BusyBot, RandomBot

BOTS: dict[str, type[Bot]] = {
    "random": RandomBot,
    "busy": BusyBot,
    "greedy": GreedyBot,
    "mcts": MctsBot,
    "planner": PlannerBot,
    "untrained": UntrainedBot,
}
DEFAULT_BOT = "planner"
MOST_STEPS = 1_000_000


def bot_maker(name: str) -> Callable[[int], Bot]:
    """From `greedy`, `greedy:2000` with a budget of steps, or `FILE.py:Class`. It takes a seed."""
    if is_custom(name):
        return custom_bot(name)
    plain, colon, steps = name.lower().partition(":")
    if plain not in BOTS:
        raise UsageError(f"There is no bot `{name}`. Choose {text.listed([*BOTS, 'FILE.py:Class'], 'or')}.")
    kind = BOTS[plain]
    if not colon:
        return kind
    if not issubclass(kind, GreedyBot):
        raise UsageError(f"The bot `{plain}` does not think, so it takes no budget.")
    if not (steps.isdecimal() and len(steps) < 10 and 1 <= int(steps) <= MOST_STEPS):
        raise UsageError(f"A bot's budget is from 1 to {MOST_STEPS} steps, as in `{plain}:{kind.STEPS}`.")
    return partial(kind, steps=int(steps))


def assign_bots(game: Scenario, requests: Iterable[str], default: str | None = DEFAULT_BOT) -> dict[int, str]:
    """A bot's name for each actor, from `NAME` and `SIDE=NAME`. A side's bot plays its seats too."""
    named: dict[int, str] = {}
    for request in requests:
        who, _, name = (part.strip() for part in request.rpartition("="))
        bot_maker(name)
        name = name if is_custom(name) else name.lower()
        if who:
            named |= dict.fromkeys(game.actors(who), name)
        else:
            default = name
    rules = game.rules
    chosen = {
        actor: named.get(actor, named.get(rules.side_of(actor), default))
        for actor in range(len(rules.actors))
    }
    return {actor: name for actor, name in chosen.items() if name is not None}


def make_bots(names: Mapping[int, str], seed: int) -> dict[int, Bot]:
    """Each actor gets its own bot and dice, so that no secret passes from one to another.

    Bots that do not think are shared, so that all-random play matches `playout.RandomGames`.
    """
    shared = {"random": RandomBot(seed), "busy": BusyBot(seed)}
    return {actor: shared.get(name) or bot_maker(name)(mix(seed) + actor) for actor, name in names.items()}


def play_on(state: State, bots: Mapping[int, Bot]) -> None:
    """Until the game ends, or it is the turn of an actor who has no bot."""
    views = {}
    while (asking := state.asking) is not None and asking.actor in bots:
        if state.position.decisions >= limits.DECISIONS:
            return state.stop()
        if asking.actor not in views:
            views[asking.actor] = state.view(state.game.rules.actors[asking.actor])
        state.apply(bots[asking.actor].decide(views[asking.actor]))
