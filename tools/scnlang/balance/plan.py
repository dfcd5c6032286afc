"""A run of games as plain data: all that another process or machine needs to play its share."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from scn_runtime.game import Game
from scn_runtime.rules import Rules

from ..compiling import rules_of_module

MOST_GAMES = 999_999_999
Options = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Plan:
    module: str  # as from `scn build`
    settings: tuple[Options, ...]  # every game is played once under each
    bots: tuple[tuple[int, str], ...]  # by actor
    bot_sources: tuple[tuple[str, bytes], ...]  # a user's own bots, by path
    seed: int
    max_turns: int | None

    @property
    def rules(self) -> Rules:
        return rules_of(self.module)

    @property
    def games(self) -> tuple[Game, ...]:
        return _games(self.module, self.settings)

    @property
    def is_random(self) -> bool:
        return all(name == "random" for _, name in self.bots)

    def seed_of(self, number: int) -> int:
        """The seed with which `scn run` plays that game. Games are numbered from 1."""
        return self.seed * (MOST_GAMES + 1) + number


@lru_cache(maxsize=4)
def rules_of(module: str) -> Rules:
    return rules_of_module(module)


@lru_cache(maxsize=4)
def _games(module: str, settings: tuple[Options, ...]) -> tuple[Game, ...]:
    return tuple(Game(rules_of(module), dict(options)) for options in settings)
