"""Compiles text that is on no disk."""

from textwrap import dedent

from scn_compiler import NotFound, SourceText, analyse
from scn_runtime.testing import run_test


def analysis_of(text, optimise=True, **used):
    def find(user, target, is_path):
        if target not in used:
            raise NotFound(f"There is no `{target}`.")
        return SourceText(f"{target}.scn", f"{target}.scn", dedent(used[target]))

    return analyse(SourceText("main.scn", "main.scn", dedent(text).lstrip("\n")), find, optimise)


def rules_of(text, optimise=True, **used):
    analysis = analysis_of(text, optimise, **used)
    assert not analysis.diagnostics, [(found.span.line, found.message) for found in analysis.diagnostics]
    return analysis.rules


def run_tests(rules):
    return [run_test(rules, test) for test in rules.tests]
