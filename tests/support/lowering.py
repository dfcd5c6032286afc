"""Lowers a scenario with the verifier run after every pass."""

from textwrap import dedent
from unittest.mock import patch

from scn_compiler import SourceText
from scn_compiler.diagnostics import Report
from scn_compiler.emit.python import emit
from scn_compiler.ir.verifier import verify
from scn_compiler.lower import PASSES, lower
from scn_compiler.pipeline import run_module, typed


def program_of(text):
    analysis = typed(SourceText("main.scn", "main.scn", dedent(text).lstrip("\n")), None)
    assert not analysis.has_errors, [(found.span.line, found.message) for found in analysis.diagnostics]
    return analysis.program


def verified(program, optimised=True):
    return lower(program, Report(), optimised, verify)


def verified_rules(program, optimised=True):
    return run_module(emit(verified(program, optimised)))


def bare_rules(program):
    """Without any pass that is there for speed."""
    with patch("scn_compiler.lower.PASSES", [one for one in PASSES if not one.saves_work]):
        return verified_rules(program, optimised=False)
