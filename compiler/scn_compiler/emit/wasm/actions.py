"""The tables that stand for the runtime's `Action` and `Step` in a module, and the functions in them."""

from __future__ import annotations

from typing import Any

from scn_runtime import group_menu
from scn_runtime.groups import Parts

from ...ir import nodes as ir
from ...program import symbols as s
from . import secrets
from .expressions import Expressions
from .linking import Linker


def from_memory(linker: Linker, function: ir.Function | None) -> int:
    """A function for the table, whose arguments follow the word at an address. 0 for none."""
    if function is None:
        return 0
    body, address, *_ = linker.indirect()
    places = range(8, 8 + 8 * len(function.parameters), 8)
    arguments = [f"(i64.load offset={place} (i32.wrap_i64 {address}))" for place in places]
    return linker.tabled(body, Expressions(linker, body).called(function, arguments))


def _action(linker: Linker, number: int, action: s.Action) -> tuple[Any, ...]:
    parts, steps = linker.module.actions[action], []
    for at, functions in enumerate(parts.steps):
        candidates, allows = secrets.pointed_step(linker, action, at) or (
            from_memory(linker, one) for one in functions
        )
        steps.append((number, candidates, allows or None))
    route = None
    if refusal := linker.module.entries.get((action, "refusal")):
        # A stand-in for a face-down piece is left to Python. No function is numbered 0, so that traps.
        is_pointed = any(one.type.kind and one.type.kind.face_down for one in action.parameters)
        route = number, 0 if is_pointed else from_memory(linker, refusal)
    return from_memory(linker, parts.allowed) or None, steps, route


def action_constants(linker: Linker) -> dict[str, int]:
    actions = [_action(linker, *numbered) for numbered in enumerate(linker.program.actions)]
    return {"ACTIONS": linker.memory.word(actions)}


def parts_constants(linker: Linker) -> dict[str, int]:
    """Once all the rules have been written."""
    return {
        "FIRST_TRIALS": linker.has_parts and linker.tabled_helper(group_menu.first_trials),
        "RANDOM_PART": linker.has_parts and linker.tabled_helper(Parts.sample),
    }
