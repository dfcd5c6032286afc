"""The files in `language/` state what each construct means, in tests of their own."""

from pathlib import Path

import pytest

from support.compiling import rules_of, run_tests

FILES = sorted((Path(__file__).parent / "language").glob("*.scn"))


@pytest.mark.parametrize("optimise", [True, False], ids=["optimised", "plain"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_files_pass_their_tests(path, optimise):
    results = run_tests(rules_of(path.read_text(encoding="utf-8"), optimise))
    assert results
    assert [(result.place.line, result.failure) for result in results if result.failure] == []
