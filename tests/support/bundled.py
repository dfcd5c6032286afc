"""The bundled scenarios that can be played."""

from functools import cache

from scnlang.compiling import load_rules
from scnlang.project import bundled, heading_of, is_tests

PLAYABLE = sorted(
    name for name, path in bundled().items() if heading_of(path)[0] == "scenario" and not is_tests(path)
)
rules_named = cache(load_rules)
