"""Runs the stages in order."""

from __future__ import annotations

from typing import Any, NamedTuple

from scn_runtime.rules import Rules

from .diagnostics import Diagnostic, Report
from .lint import find_faults
from .program.whole import Program
from .typecheck import check_types
from .uses import Finder, SourceText, load_modules


class Analysis(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    program: Program
    lowered: Any = None
    rules: Rules | None = None

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


def analyse(main: SourceText, find: Finder) -> Analysis:
    report = Report()
    program = check_types(load_modules(main, find, report), report)
    return Analysis(report.diagnostics, program)


def emit_module(analysis: Analysis, optimise: bool = True) -> str:
    raise NotImplementedError


def run_module(text: str) -> Rules:
    raise NotImplementedError


def check(main: SourceText, find: Finder) -> Analysis:
    report = Report()
    program = check_types(load_modules(main, find, report), report)
    return Analysis(find_faults(program, None, report), program)
