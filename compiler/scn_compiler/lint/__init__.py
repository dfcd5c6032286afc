"""Finds the mistakes in a scenario that is well formed."""

from __future__ import annotations

from scn_runtime.rules import Rules

from ..diagnostics import Diagnostic, Report
from ..program.whole import Program
from . import ground, names, proofs, secrets, tables
from .condensing import condensed
from .parts import all_parts
from .waivers import waive


def find_faults(program: Program, rules: Rules | None, report: Report) -> tuple[Diagnostic, ...]:
    """All that there is to say of a program. `rules` is None if it did not compile."""
    # After an error, parts are missing, and what seemed to follow from that would mislead.
    is_whole = not report.has_errors
    if is_whole:
        parts = list(all_parts(program))
        names.check(program, parts, report)
        secrets.check(parts, report)
        tables.check_order(program, report)
        if rules is not None:
            ground.check(program, parts, rules, report)
        is_whole = proofs.check(program, parts, report)
    return condensed(waive(program, report.diagnostics, report_unused=is_whole))
