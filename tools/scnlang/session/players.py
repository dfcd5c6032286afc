"""Which sides and seats are people, and which are bots."""

from __future__ import annotations

from typing import NamedTuple

from scn_runtime.bots.registry import DEFAULT_BOT, assign_bots
from scn_runtime.errors import UsageError
from scn_runtime.game import Game


def places(game: Game) -> list[int]:
    """The actors that one player each may take. A side that has seats is played through them."""
    shared = game.rules.seats.side if game.rules.seats and game.seats else None
    return [*map(game.actor, game.seats), *(side for side in range(len(game.sides)) if side != shared)]


class Players(NamedTuple):
    bots: tuple[str, ...] = ()  # each `NAME` or `SIDE=NAME`
    people: tuple[str, ...] = ()

    def bots_for(self, game: Game) -> dict[int, str]:
        """A bot that is given no side takes all but the people's, or all but the first."""
        rules, taken = game.rules, places(game)
        named = assign_bots(game, [request for request in self.bots if "=" in request], default=None)
        everywhere = assign_bots(game, self.bots, DEFAULT_BOT if self.people else None)
        asked_for = set(map(game.actor, self.people))
        people = {actor for actor in taken if asked_for & {actor, rules.side_of(actor)}}
        for actor in asked_for & named.keys():
            raise UsageError(f"`{rules.actors[actor]}` is given to both a person and a bot. Choose one.")
        if not self.people and len(taken) > 1:
            people = {taken[0]}
        bots = {a: everywhere[a] for a in taken if a in everywhere and (a in named or a not in people)}
        bots = {actor: name for actor, name in bots.items() if actor not in asked_for}
        seats = [actor for actor in taken if actor >= len(rules.sides)]
        if seats and all(seat in bots for seat in seats):
            bots[rules.side_of(seats[0])] = bots[seats[0]]
        return bots
