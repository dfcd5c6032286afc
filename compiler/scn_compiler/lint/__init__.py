"""Finds the mistakes in a scenario that is well formed."""

from __future__ import annotations

from scn_runtime.rules import Rules

from ..diagnostics import Diagnostic, Report
from ..program.whole import Program


def find_faults(program: Program, rules: Rules | None, report: Report) -> tuple[Diagnostic, ...]:
    """All that there is to say of a program. `rules` is None if it did not compile."""
    return report.diagnostics
