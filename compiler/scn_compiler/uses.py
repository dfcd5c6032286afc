"""Follows `use` lines from the main file. The caller finds the files: the compiler never touches a disk."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import scn_grammar

from . import limits
from .diagnostics import Report, key
from .syntax import tree as t
from .syntax.parser import parse, parse_once

BUNDLED_PREFIX = "bundled:"  # starts the name of a file that comes with scnlang


class SourceText(NamedTuple):
    name: str  # the same on every machine
    path: str  # shown in messages
    text: str


class NotFound(Exception):
    """Raised by a `Finder`, in words for the author."""

    def __init__(self, message: str, help: str | None = None, suggestion: str | None = None) -> None:
        super().__init__(message)
        self.message, self.help, self.suggestion = message, help, suggestion


Finder = Callable[[SourceText, str, bool], SourceText]


@dataclass(eq=False)
class Module:
    """A file, under one prefix. It `sees` itself and all that it uses, directly or not."""

    file: SourceText
    tree: t.File
    prefix: str = ""
    uses: list[tuple[str, str]] = field(default_factory=list)
    sees: set[Module] = field(default_factory=set)
    incomplete: bool = False  # a file that it uses is missing, so unknown names are to be expected
    host: Module | None = None  # the scenario whose sides and places its cells may name

    def heading(self, *words: str) -> t.Heading | None:
        return next((line for line in self._headings if line.word in words), None)

    @cached_property
    def _headings(self) -> list[t.Heading]:
        return [line for line in self.tree.block.items if type(line) is t.Heading]

    def lines(self, *sorts: type) -> list[Any]:
        """Those of these sorts, however deep they stand, in order."""
        return _lines(_Same(self.tree), sorts)

    @property
    def is_scenario(self) -> bool:
        return self.heading("scenario") is not None

    @property
    def is_bundled(self) -> bool:
        return self.file.name.startswith(BUNDLED_PREFIX)

    @cached_property
    def is_ruleset(self) -> bool:
        return self.heading("ruleset") is not None

    def shadows(self, other: Module) -> bool:
        """Whether its names come before the other's: it uses that file, or only that one is a ruleset."""
        if self in other.sees:
            return False
        return other in self.sees or (other.is_ruleset and not self.is_ruleset)

    def is_inside(self, other: Module) -> bool:
        """Whether it sees what is private there. The rulesets of a folder, and its tests, are one whole."""
        if other is self:
            return True
        (folder, _, name), (others, _, _) = (one.file.name.rpartition("/") for one in (self, other))
        is_part = key(name).endswith("_tests.scn") or (self.is_ruleset and other.is_ruleset)
        return bool(folder == others and is_part and other in self.sees and not other.prefix)

    def __repr__(self) -> str:
        return f"Module({self.file.name!r})"


class _Same(NamedTuple):
    """A key for a tree, which would take long to hash."""

    tree: t.File

    def __hash__(self) -> int:
        return id(self.tree)


@lru_cache(maxsize=1024)
def _lines(file: _Same, sorts: tuple[type, ...]) -> list[Any]:
    return [line for line in t.lines_of(file.tree.block) if type(line) in sorts]


class _Loader:
    def __init__(self, find: Finder, report: Report) -> None:
        self.find, self.report = find, report
        self.modules: dict[tuple[str, str], Module] = {}
        self.open: list[str] = []

    def load(self, file: SourceText, prefix: str) -> Module:
        read = parse_once if file.name.startswith(BUNDLED_PREFIX) else parse
        module = Module(file, read(file.path, file.text), prefix)
        module.sees.add(module)
        for diagnostic in module.tree.diagnostics:
            self.report.add(diagnostic)
        language = module.heading("language")
        if language and language.value not in scn_grammar.RESERVED:
            message = f"This scnlang knows language {scn_grammar.LANGUAGE_VERSION}, not {language.value}."
            self.report.error("bad-use", language.span, message, "Upgrade scnlang.")
        module.incomplete = "use" in module.tree.unread_words
        self.open.append(file.name)
        for line in module.tree.block.items:
            if isinstance(line, t.Use):
                used = self.follow(module, line)
                module.incomplete |= used is None or used.incomplete
                if used is not None:
                    module.uses.append((line.target.text, used.file.name))
                    module.sees |= used.sees
        self.open.pop()
        self.modules[file.name, key(prefix)] = module
        return module

    def follow(self, user: Module, line: t.Use) -> Module | None:
        error, place = self.report.error, line.target.span
        try:
            file = self.find(user.file, line.target.text, line.is_path)
        except NotFound as problem:
            error("bad-use", place, problem.message, problem.help, suggestion=problem.suggestion)
            return None
        if file.name in self.open:
            circle = " uses ".join([*self.open[self.open.index(file.name) :], file.name])
            error(
                "bad-use",
                place,
                f"These files use each other: {circle}.",
                "Move what they share to a third file.",
            )
            return None
        prefix = line.alias.text if line.alias else ""
        used = self.modules.get((file.name, key(prefix)))
        if used is None and len(self.modules) + len(self.open) >= limits.FILES:
            error("over-limit", place, f"A scenario may be made of {limits.FILES} files.")
            return None
        used = used or self.load(file, prefix)
        version = stated.value if (stated := used.heading("version")) else 1
        if line.version not in (None, version):
            error("bad-use", line.span, f"`{line.target.text}` is version {version}, not {line.version}.")
        return used


def load_modules(main: SourceText, find: Finder, report: Report) -> list[Module]:
    """Used files come before their users, so the main file is last."""
    loader = _Loader(find, report)
    loader.load(main, "")
    for module in loader.modules.values():
        # A file with no heading is only a part of a scenario, such as its list of counters.
        if not (module.prefix or module.heading("scenario", "ruleset")):
            module.host = next(
                (one for one in loader.modules.values() if one.is_scenario and module in one.sees), None
            )
    return list(loader.modules.values())
