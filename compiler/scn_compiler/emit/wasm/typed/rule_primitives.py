"""What stands for the runtime's objects in a game's own module, where its rules call the helpers."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from scn_runtime import menu
from scn_runtime.groups import Parts
from scn_runtime.maps import grid, scratch, terms
from scn_runtime.maps.board import Board
from scn_runtime.maps.geometry import Geometry
from scn_runtime.maps.grid import Grid
from scn_runtime.maps.routes import Path
from scn_runtime.maps.scratch import CostsFrom, Goals, KnownCosts, Scratch
from scn_runtime.rationals import ratio
from scn_runtime.rules import Action, Route, Step

from ..library.board import GRID

_GEOMETRY = (
    *("sector_count", "has_grids", "has_links", "has_diagonals", "has_tables"),
    *("known_neighbors", "_grid_of", "cells"),
)
OPAQUE = (Action, Step, Route, Geometry, Grid, Scratch, KnownCosts, Path)
PRIMITIVES: dict[Hashable, Any] = {
    ratio: "ratio",
    terms.whole_part: "rounded_down",
    (Action, "number"): "itself",
    **{(Action, name): f"action_{name}" for name in ("allowed", "steps", "route")},
    (Step, "allows"): "step_allows",
    (Step, "allows()"): "call_allows",
    (Step, "candidates()"): "call_candidates",
    (Route, "refusal()"): "call_candidates",
    (Parts, "__new__"): "new_parts",
    menu.random_part: "random_part",
    menu.first_trials: "first_trials",
    (Path, "__new__"): "new_path",
    **{(Grid, name): f"grid_{name}" for name in GRID},
    (Grid, "sector_at"): "sector_at",
    grid.scaled_root.__wrapped__: "scaled_root",
    **{(Geometry, name): f"board_{name.lstrip('_')}" for name in _GEOMETRY},
    (Geometry, "scratch"): "itself",
    (Geometry, "neighbors"): "neighbors",
    (Geometry, "sources"): "sources",
    (Geometry, "_disc()"): "known_disc",
    (Geometry, "_steps_to()"): "known_steps_to",
    (Board, "_lines()"): "known_lines",
    (Board, "corners"): "board_corners",
    (Board, "corner_of"): "board_corner_of",
    scratch.united: "united",
    scratch.in_order: "in_order",
    scratch.hashed: "itself",
    **{(protocol, "__instancecheck__"): "itself" for protocol in (Goals, CostsFrom)},  # so they are opaque
    (Goals, "__contains__"): "is_goal",
    (Goals, "isdisjoint"): "has_no_goal",
    (Scratch, "borrow"): "borrow",
    (Scratch, "give_back"): "clean_and_keep",
    (Scratch, "costs"): "costs_for",
    (KnownCosts, "row()"): "costs_from",
    (CostsFrom, "get()"): "known_cost",
    (CostsFrom, "setdefault()"): "keep_cost",
}
