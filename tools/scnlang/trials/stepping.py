"""A game between bots, a decision at a time."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from scn_runtime import limits
from scn_runtime.bots.base import Bot
from scn_runtime.state import State


def stepwise(state: State, bots: Mapping[int, Bot], most_decisions: int = limits.DECISIONS) -> Iterator[None]:
    """Begins an unstarted game, and yields after each decision."""
    state.run_on()
    views = {}
    while (asking := state.asking) is not None:
        yield
        if state.position.decisions >= most_decisions:
            return state.stop()
        if asking.actor not in views:
            views[asking.actor] = state.view(state.game.rules.actors[asking.actor])
        state.apply(bots[asking.actor].decide(views[asking.actor]))
