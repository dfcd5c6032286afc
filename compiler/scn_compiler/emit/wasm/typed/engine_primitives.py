"""What stands for the engine interface in compiled code."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from scn_runtime.dice import Dice
from scn_runtime.engine import Answer, EnginePosition, Menu
from scn_runtime.groups import Parts
from scn_runtime.maps.geometry import Geometry
from scn_runtime.rules import Action, Site, Variable
from scn_runtime.steps import ActionStep, Choice, Draw, Handover, Returned, Roll, TableRoll

from ..library import positions as native

# mypy: disable-error-code="arg-type, return-value"
# The library knows only words, so it takes and gives any of these.

OPAQUE = (Menu, Site, Variable, Geometry)


def _setting(menu: Menu, variable: Variable) -> Any:
    return native.position_read(menu, variable, 0)


def _listed(menu: Menu, actions: Sequence[Action], most: int) -> list[Answer]:
    return native.answers_in(menu, tuple([action.number for action in actions]), most)


def _is_legal(menu: Menu, action: Action, arguments: Answer) -> bool:
    assert len(arguments) <= len(action.steps)
    return native.is_legal_in(menu, (action.number, *arguments))


def _first_arguments(menu: Menu, action: Action) -> list[Any]:
    return native.arguments_in(menu, (action.number,), False)


def _next_arguments(menu: Menu, action: Action, earlier: Answer) -> list[Any]:
    return native.arguments_in(menu, (action.number, *earlier), True)


def _offered(menu: Menu, action: Action, earlier: Answer) -> Any:
    return native.offered_in(menu, (action.number, *earlier))


def _random_action(menu: Menu, among: tuple[Action, ...], dice: Dice) -> Answer | None:
    return native.random_action_in(menu, tuple([action.number for action in among]), dice)


def _copy(dice: Dice) -> Dice:
    other = Dice(0)
    other.state = dice.state
    return other


_POSITION = (
    *("copy", "discard", "apply", "skip_empty_phases", "played_out", "key", "turn", "phase", "active_side"),
    *("draft", "decisions", "result", "_scorecard", "evaluate", "probe", "read", "take", "uncapped"),
)
PRIMITIVES: dict[Hashable, Any] = {
    **{(Menu, name): f"position_{name}" for name in ("pending", "rules", "random_answer", "as_offered")},
    **{(EnginePosition, name): f"position_{name.lstrip('_')}" for name in _POSITION},
    (Menu, "_read"): _setting,
    (Menu, "listed"): _listed,
    (Menu, "is_legal"): _is_legal,
    (Menu, "first_arguments"): _first_arguments,
    (Menu, "next_arguments"): _next_arguments,
    (Menu, "offered"): _offered,
    (Menu, "random_action"): _random_action,
    (Geometry, "neighbors"): "board_neighbors",
    (ActionStep, "__instancecheck__"): "is_action_step",
    (Choice, "__instancecheck__"): "is_choice",
    (Roll, "__instancecheck__"): "is_roll",
    (TableRoll, "__instancecheck__"): "is_table_roll",
    (Draw, "__instancecheck__"): "is_draw",
    (Handover, "__instancecheck__"): "is_other_step",
    (Returned, "__instancecheck__"): "is_other_step",
    (ActionStep, "phase"): "step_subject",
    (Choice, "options"): "step_options",
    (Draw, "faces"): "step_second",
    **{(step, "actor"): "step_second" for step in (ActionStep, Choice)},
    **{(step, "site"): "step_subject" for step in (Choice, Roll, TableRoll, Draw)},
    **{(step, "dice"): "step_dice" for step in (Roll, TableRoll, Draw)},
}
# For a game's own module too.
VALUES: dict[Hashable, Any] = {
    (Dice, "copy"): _copy,
    (Parts, "__new__"): "new_parts",
    (Parts, "__instancecheck__"): "word_is_parts",
    (Parts, "__contains__"): "offers",
    (Parts, "__bool__"): "has_parts",
    (Parts, "group"): "parts_group",
    (Parts, "least"): "parts_least",
    (Parts, "most"): "parts_most",
}
