"""Roads and the like that open an impassable sector, because their straight line happens to cross it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress

from scn_runtime.errors import RuleError
from scn_runtime.text import listed

from ..analysis.interpreter import GivenUp, Interpreter
from ..diagnostics import Report
from ..program import symbols as s
from ..program.whole import Program
from .left_out import report_left_out


def check(program: Program, impassable: set[int], report: Report) -> None:
    """A sector that a line of the same field names is meant to be open."""
    lines = [line for line in program.lines if line.passed]
    if not lines or "impassable" not in program.sector.roles:
        return
    fields, crossed = {line.field for line in lines}, {sector for line in lines for sector in line.passed}
    try:
        shut = _impassable_without(program, fields, crossed - impassable)
        opened = {one: shut - _impassable_without(program, fields - {one}, shut) for one in fields}
    except (GivenUp, RuleError, RecursionError):
        why, help = "The role `impassable` is too hard to work out", "Look at the lines with `scn render`."
        return report_left_out(program, report, ["stray-line"], why, help, severity="note")
    for line in program.lines:
        opened.get(line.field, set()).difference_update(line.named)
    for line in lines:
        if names := [program.sector.instances[one].name for one in sorted(line.passed & opened[line.field])]:
            through = listed([f"`{name}`" for name in names], most=6)
            message = f"This line runs through {through}, which would be impassable without it."
            help = f"Lead it round with another `to`. If it is meant, name the place: `… to {names[0]} to …`."
            report.warning("stray-line", line.span, message, help)


def _impassable_without(program: Program, fields: Iterable[s.Variable], among: set[int]) -> set[int]:
    if not among:
        return among
    interpreter, sectors = Interpreter(program), sorted(among)
    for field in fields:
        interpreter.suppose(field, [()] * field.size)
    interpreter.set_up()
    return set(compress(sectors, interpreter.for_each(sectors, program.sector.roles["impassable"])))
