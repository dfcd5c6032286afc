"""Which rules the tests exercise."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from scn_runtime.errors import Place
from scn_runtime.rules import Clause, Rules


def is_rule(clause: Clause) -> bool:
    """A `require` line is part of its action, and is exercised with it."""
    return clause.kind != "require"


class Untested(NamedTuple):
    place: Place
    line: str
    owner: str


class Coverage:
    """A rule is known by its place, so one file's tests count for the files that it uses."""

    def __init__(self) -> None:
        self._rules: dict[Place, Untested] = {}
        self._fired: set[Place] = set()
        self._measured: set[str] = set()

    def add(self, rules: Rules, fired: Iterable[int], only_tests: bool) -> None:
        """A file of tests stands for the files that it uses. Its own rules are only props."""
        main = rules.files[-1]
        names = {name for _, name in main.uses} if only_tests else {main.name}
        self._measured |= {file.path for file in rules.files if file.name in names}
        self._fired |= {rules.clauses[number].place for number in fired}
        lines = {file.path: file.text.split("\n") for file in rules.files}
        for clause in filter(is_rule, rules.clauses):
            line = lines[clause.place.file][clause.place.line - 1].strip()
            self._rules.setdefault(clause.place, Untested(clause.place, line, clause.owner))

    @property
    def total(self) -> int:
        return sum(place.file in self._measured for place in self._rules)

    @property
    def untested(self) -> list[Untested]:
        missed = (place for place in self._rules if place.file in self._measured and place not in self._fired)
        return [self._rules[place] for place in sorted(missed)]
