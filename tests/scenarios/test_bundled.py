"""What holds for every bundled file."""

from collections import Counter

import pytest

from scnlang.project import BUNDLED_ROOT, bundled, scn_files
from support.cli import scn

FOLDERS = sorted({path.parent.name for path in bundled().values()})
CORE_EXAMPLES = {"mill_bridge.scn", "pig.scn", "tic_tac_toe.scn"}


def test_no_two_files_share_a_name():
    names = Counter(path.stem.lower() for path in scn_files(BUNDLED_ROOT))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_file_passes_a_strict_check(folder):
    scn("check", "--strict", BUNDLED_ROOT / folder)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_file_is_laid_out_in_the_standard_way(folder):
    scn("fmt", "--check", BUNDLED_ROOT / folder)


@pytest.mark.parametrize("folder", FOLDERS)
def test_its_tests_pass_and_exercise_every_rule(folder):
    report = scn("test", "--coverage", "--json", BUNDLED_ROOT / folder, code=None).json
    assert report["diagnostics"] == []
    assert report["failures"] == []
    assert report["passed"] > 0
    untested = [rule for rule in report["untested"] if rule["file"].split("/")[-1] not in CORE_EXAMPLES]
    assert [f"{rule['file']}:{rule['line']}: {rule['rule']}" for rule in untested] == []
