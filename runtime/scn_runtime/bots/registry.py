"""Bots by name, and whole games between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from .. import limits, text
from ..errors import UsageError
from ..game import Game
from ..state import State
from .base import Bot
from .random_bot import BusyBot, RandomBot

BOTS: dict[str, Callable[[int], Bot]] = {"random": RandomBot, "busy": BusyBot}
DEFAULT_BOT = "random"


def assign_bots(game: Game, requests: Iterable[str], default: str | None = DEFAULT_BOT) -> dict[int, str]:
    """A bot's name for each actor, from `NAME` and `SIDE=NAME`. A side's bot plays its seats too."""
    named: dict[int, str] = {}
    for request in requests:
        who, _, name = (part.strip() for part in request.rpartition("="))
        if name.lower() not in BOTS:
            raise UsageError(f"There is no bot `{name}`. Choose {text.listed(list(BOTS), 'or')}.")
        if who:
            named[game.actor(who)] = name.lower()
        else:
            default = name.lower()
    rules = game.rules
    chosen = {actor: named.get(actor, named.get(rules.side_of(actor), default)) for actor in range(len(rules.actors))}
    return {actor: name for actor, name in chosen.items() if name is not None}


def make_bots(names: Mapping[int, str], seed: int) -> dict[int, Bot]:
    """Actors with the same bot share one, so that all-random play matches `playout.random_game`."""
    bots = {name: BOTS[name](seed) for name in dict.fromkeys(names.values())}
    return {actor: bots[name] for actor, name in names.items()}


def play_on(state: State, bots: Mapping[int, Bot]) -> None:
    """Until the game ends, or it is the turn of an actor who has no bot."""
    views = {}
    while (asking := state.asking) is not None and asking.actor in bots:
        if state.position.decisions >= limits.DECISIONS:
            return state.stop()
        if asking.actor not in views:
            views[asking.actor] = state.view(state.game.rules.actors[asking.actor])
        state.apply(bots[asking.actor].decide(views[asking.actor]))
