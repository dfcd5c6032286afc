"""Runs the checks that rest on working out what could happen in play."""

from __future__ import annotations

from ..diagnostics import Report
from ..program.whole import Program
from . import conditions, names, offers, tables, timing, victory
from .flow import Flow
from .parts import Part
from .reasoning import TooHard
from .survey import Survey


def check(program: Program, parts: list[Part], report: Report) -> bool:
    """False if the rules were too hard to follow to the end.

    A condition that has been reported is then taken to go either way, so that one slip gets one warning.
    """
    own = [part for part in parts if part.span.source is program.main.tree.source]
    timing.check_starts(program, report)
    try:
        survey = Survey(program)
        survey.run(own)
        excused = conditions.check(survey, own, report)
        if program.main.is_scenario and program.turn is not None:
            _check_the_game(program, parts, own, excused, report)
        else:
            victory.check_order(survey, excused, report)
    except (TooHard, RecursionError):
        return False
    return True


def _check_the_game(
    program: Program, parts: list[Part], own: list[Part], excused: frozenset[int], report: Report
) -> None:
    flow = Flow(program, excused).settled()
    if flow.turns.is_nothing and program.turns:
        message = "The last turn comes before the first."
        return report.warning("outside-turns", program.turns.span, message, "Write it like `turns 1..6`.")
    if names.check_phases(flow.program, parts, report):
        return None
    if causes := timing.check_turns(flow, parts, report) | offers.check(flow, parts, report):
        flow = Flow(program, excused | causes).settled()
    if causes := conditions.check(flow, [part for part in own if part.is_value], report):
        flow = Flow(program, flow.excused | causes).settled()
    reported = conditions.check(flow, own, report)
    timing.check_clocks(flow, report)
    victory.check(flow, reported | excused, report)
    tables.check_rows(flow, report)
    if tables.may_miss_rows(flow):
        tables.check_look_ups(Flow(program, flow.excused, as_written=True).settled(), report)
