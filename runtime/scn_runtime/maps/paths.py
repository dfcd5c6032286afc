"""The map's searches, as rules call them. `Terms` lists what they may say."""

from __future__ import annotations

from typing import Any

from ..rationals import Number
from .geometry import Geometry, Places
from .routes import Path
from .searches import Search


class Paths(Geometry):
    def reachable(self, starts: Places, **terms: Any) -> Places:
        return Search(self, **terms).reachable(starts)

    def can_trace(self, starts: Places, goals: Places, **terms: Any) -> bool:
        return Search(self, **terms).can_trace(starts, goals)

    def path_cost(self, starts: Places, goals: Places, **terms: Any) -> Number | None:
        return Search(self, **terms).path_cost(starts, goals)

    def cheapest_path(self, starts: Places, goals: Places, **terms: Any) -> Places:
        return Search(self, **terms).cheapest_path(starts, goals)

    def cheapest_route(self, starts: Places, goals: Places, via: Places = (), **terms: Any) -> Path | None:
        return Search(self, **terms).cheapest_route(starts, goals, via)
