"""Runs the tests of a file."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scn_compiler.diagnostics import Diagnostic
from scn_runtime.rules import Rules
from scn_runtime.testing import TestResult, run_test
from scn_runtime.text import key

from ..compiling import CompileError, load_rules
from ..project import shown


class Suite(NamedTuple):
    file: str
    rules: Rules | None
    errors: tuple[Diagnostic, ...]  # why there are no rules
    results: list[TestResult]
    seconds: list[float]  # of each result

    @property
    def failures(self) -> list[TestResult]:
        return [result for result in self.results if result.failure is not None]


def with_companions(files: Iterable[Path]) -> list[Path]:
    """`x_tests.scn` goes with `x.scn`."""
    found: dict[str, Path] = {}
    for file in files:
        companion = file.with_name(f"{file.stem}_tests.scn")
        for path in (file, companion) if file.suffix != ".py" and companion.is_file() else (file,):
            found.setdefault(shown(path), path)
    return list(found.values())


def run_suite(path: Path, only: str = "") -> Suite:
    """Runs the tests whose names hold the text `only`."""
    try:
        rules = load_rules(path)
    except CompileError as error:
        return Suite(shown(path), None, error.diagnostics, [], [])
    suite = Suite(rules.files[-1].path, rules, (), [], [])
    for test in rules.tests:
        if key(only) in key(test.name):
            began = time.perf_counter()
            suite.results.append(run_test(rules, test))
            suite.seconds.append(time.perf_counter() - began)
    return suite
