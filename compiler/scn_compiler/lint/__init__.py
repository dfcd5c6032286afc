"""Finds the mistakes in a scenario that is well formed."""

from __future__ import annotations

from collections.abc import Collection

from ..analysis.bodies import all_bodies
from ..analysis.secrets.presence import has_secrets
from ..diagnostics import Diagnostic, Report
from ..opening import Opening
from ..program.whole import Program
from . import areas, ground, names, proofs, tables
from .condensing import condensed
from .waivers import waive


def find_faults(
    program: Program, opening: Opening | None, report: Report, silenced: Collection[str] = ()
) -> tuple[Diagnostic, ...]:
    """All that there is to say of a program.

    `opening` is None if it did not compile. The `silenced` codes will not be shown as warnings.
    """

    def is_shown(code: str) -> bool:
        return code not in silenced and any(one.code == code for one in waive(program, report.diagnostics))

    # After an error, parts are missing, and what seemed to follow from that would mislead.
    is_whole = False
    if opening is not None and not report.has_errors:
        bodies = list(all_bodies(program))
        names.check(program, bodies, report)
        if has_secrets(program, (step for body in bodies for step in body.steps)):
            from . import secrets  # which loads much of lowering

            secrets.check(program, report)
        tables.check_order(program, report)
        areas.check(program, report)
        is_whole = ground.check(program, bodies, opening, report)
        is_whole &= proofs.check(program, bodies, report, is_shown)
    return condensed(waive(program, report.diagnostics, report_unused=is_whole))
