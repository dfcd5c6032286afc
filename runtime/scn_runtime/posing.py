"""Positions that are set up by hand, from which bots learn what the rules make of the ground."""

from __future__ import annotations

from . import slots
from .engine import EnginePosition
from .position import refresh
from .rules import Variable
from .scenario import Scenario


def impassable(game: Scenario) -> set[int]:
    """The sectors that have that role before play."""
    sectors, data = game.rules.kinds["sector"], game.position().data
    is_barred = sectors.roles.get("impassable")
    return {at for at in range(len(sectors.names)) if is_barred and is_barred(data, at)}


def posed_with(game: Scenario, field: Variable, places: dict[int, int], active: int) -> EnginePosition:
    """With those pieces alone on the map."""
    position, values = game.position(), [places.get(row) for row in range(len(field.initial))]
    assert field.slot is not None
    if field.sparse:
        position.data[field.slot] = {row: at for row, at in enumerate(values) if at != field.initial[row]}
    else:
        position.data[field.slot : field.slot + len(values)] = values
    position.data[slots.ACTIVE] = active
    refresh(game.rules, position.data)
    return EnginePosition(position)
