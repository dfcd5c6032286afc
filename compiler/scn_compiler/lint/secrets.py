"""Secrets that every side could read from the dice."""

from __future__ import annotations

from ..diagnostics import Report
from ..program import nodes as n
from .parts import Part


def _follows_from(value: n.Expr, rolls: set[n.Local]) -> bool:
    """Whether the rolls alone decide it. Whatever else goes into it may be a true secret."""
    names = n.free_locals(value)
    reads_the_game = any(isinstance(node, n.Read | n.Call) for node in n.walk(value))
    return bool(names) and names <= rolls and not reads_the_game


def check(parts: list[Part], report: Report) -> None:
    for part in parts:
        rolls: set[n.Local] = set()
        for step in n.statements(part.body):
            if isinstance(step, n.Ask) and step.word in ("roll", "roll_on") and not step.result.mutable:
                rolls.add(step.result)
            elif isinstance(step, n.Write) and step.variable.seen_by and _follows_from(step.args[-1], rolls):
                message = f"`{step.variable.name}` is a secret, but every side sees the roll that sets it."
                help = "Draw it instead, as in `draw n in 1..6 seen by active`."
                report.warning("open-roll", step.span, message, help)
