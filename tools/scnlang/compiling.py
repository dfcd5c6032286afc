"""From a file, a bundled name or a save to rules that can be played."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from scn_compiler import (
    Analysis,
    Checked,
    NotFound,
    SourceText,
    analyse,
    check_typed,
    limits,
    run_module,
    typed,
)
from scn_compiler.diagnostics import Diagnostic, Span
from scn_compiler.uses import BUNDLED_PREFIX
from scn_runtime.errors import UsageError
from scn_runtime.rules import Rules, SourceFile

from .built import built_rules, built_text, is_python
from .errors import CompileError
from .plain_text import guess_made
from .project import AnyPath, Finder, Overlay, Project, locate
from .weights import trained

if TYPE_CHECKING:
    from scn_compiler.program.whole import Program
    from scn_runtime.game import Game
    from scn_runtime.saves import Save

__all__ = [
    "CheckedFile",
    "CompileError",
    "check_file",
    "check_names_and_types",
    "check_the_rest",
    "game_of_save",
    "load_game",
    "load_rules",
    "module_text",
    "program_of",
    "rules_of_module",
    "rules_of_save",
]

Find = Callable[[SourceText, str, bool], SourceText]
_PROGRAMS: WeakKeyDictionary[Rules, Program] = WeakKeyDictionary()
_LATEST: dict[str, Rules] = {}  # by the text of its module


class CheckedFile(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]  # with the project's severities
    files: dict[str, Path]  # all that were read, by name
    project: Project | None = None  # None if the file could not be read
    found: Analysis | Checked | None = None  # what the compiler made of it

    @property
    def program(self) -> Any:
        """None if the file could not be read."""
        return self.found and self.found.program

    @property
    def compiles(self) -> bool:
        return self.found is not None and not self.found.has_errors

    @property
    def rules(self) -> Rules | None:
        """None if it does not compile. They are built on first use."""
        if (rules := self.found.rules if self.found else None) is not None:
            _PROGRAMS[rules] = self.program
        return rules

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    @property
    def has_errors(self) -> bool:
        return bool(self.errors)


def check_names_and_types(path: AnyPath, overlay: Overlay | None = None) -> CheckedFile:
    """The first stages of `check_file`, which are quick enough to follow typing."""
    try:
        find = Finder(path, overlay)
        main = find.main()
    except CompileError as error:
        return CheckedFile(error.diagnostics, {})
    found = typed(main, find)
    found = found._replace(diagnostics=(*found.diagnostics, *_guesses(found.program, find, overlay)))
    return CheckedFile(find.project.judge(found.diagnostics, compiled=False), find.files, find.project, found)


def _guesses(program: Program, find: Finder, overlay: Overlay | None) -> Iterator[Diagnostic]:
    for module in program.modules if not overlay else ():
        source, path = module.tree.source, find.files[module.file.name]
        word = None if module.is_bundled else re.search(r"[^\x00-\x7f]\w*", source.text)
        if word and (encoding := guess_made(path.read_bytes())):
            message = f"This file is not UTF-8, and was read as {encoding}."
            help = "If these letters look wrong, save it as UTF-8."
            yield Diagnostic("note", "guessed-encoding", Span(source, *word.span()), message, help)


def check_the_rest(first: CheckedFile) -> CheckedFile:
    """Goes on from `check_names_and_types`."""
    if first.project is None or not isinstance(first.found, Analysis):
        return first
    found = check_typed(first.found, first.project.silenced)
    return first._replace(
        diagnostics=first.project.judge(found.diagnostics, not found.has_errors), found=found
    )


def check_file(path: AnyPath, overlay: Overlay | None = None) -> CheckedFile:
    """Every fault is a diagnostic, also an unreadable file or scn.toml."""
    return check_the_rest(check_names_and_types(path, overlay))


def _compile(main: SourceText, find: Find, optimise: bool = True, saved: bool = False) -> tuple[str, Rules]:
    analysis = analyse(main, find, optimise, saved)
    if analysis.module is None or analysis.rules is None:
        raise CompileError(found for found in analysis.diagnostics if found.severity == "error")
    _PROGRAMS[analysis.rules] = analysis.program
    return analysis.module, analysis.rules


def program_of(rules: Rules) -> Program:
    """The typed program that they were compiled from. Raises CompileError."""
    if rules not in _PROGRAMS:
        main = rules.files[-1]
        source = SourceText(main.name, main.path, main.text)
        found = typed(source, finder_among(rules.files), saved=True)
        if found.has_errors:
            raise CompileError(one for one in found.diagnostics if one.severity == "error")
        _PROGRAMS[rules] = found.program
    return _PROGRAMS[rules]


def module_text(scenario: AnyPath, optimise: bool = True, portable: bool = False) -> str:
    """A `portable` module names its files from the top of the project, and so is the same anywhere."""
    path = locate(scenario)
    if is_python(path):
        return built_text(path)
    text, rules = _compile_file(path, optimise, portable)
    _LATEST.clear()
    _LATEST[text] = rules
    return text


def rules_of_module(text: str) -> Rules:
    """For what `module_text` has given. The latest keeps its IR, from which the fast engine is made."""
    return _LATEST.get(text) or run_module(text)


def _compile_file(path: Path, optimise: bool, portable: bool = False) -> tuple[str, Rules]:
    find = Finder(path)

    def named(source: SourceText) -> SourceText:
        by_name = portable or source.name.startswith(BUNDLED_PREFIX)
        return SourceText(source.name, source.name, source.text) if by_name else source

    main = find.main()
    if main.text.lstrip().startswith("{") and '"scnlang save"' in main.text[:200]:
        raise UsageError(f"{path} is a save, not a scenario. Use `scn replay` or `scn play --load`.")
    return trained(path, *_compile(named(main), lambda *wanted: named(find(*wanted)), optimise))


def load_rules(scenario: AnyPath, optimise: bool = True) -> Rules:
    """From a .scn path, a built .py or a bundled name."""
    path = locate(scenario)
    return built_rules(path) if is_python(path) else _compile_file(path, optimise)[1]


def load_game(scenario: AnyPath, options: Mapping[str, object] | None = None) -> Game:
    from scn_runtime.game import Game  # here, since checking has no need of it

    rules = load_rules(scenario)
    try:
        return Game(rules, options)
    except UsageError:
        # An assertion that fails whatever the options is a fault of the file, not of the request.
        path = locate(scenario)
        if not is_python(path) and not (checked := check_file(path)).compiles:
            raise CompileError(checked.errors) from None
        raise


def finder_among(files: Sequence[SourceFile]) -> Find:
    """Finds what a save or a built module holds, and reads nothing else."""
    sources = {file.name: SourceText(file.name, file.path, file.text) for file in files}
    uses = {file.name: dict(file.uses) for file in files}

    def find(user: SourceText, target: str, is_path: bool) -> SourceText:
        name = uses[user.name].get(target)
        if name not in sources:
            raise NotFound(f"The save does not hold `{target}`.")
        return sources[name]

    return find


def rules_of_save(save: Save) -> Rules:
    """Compiled from the sources in the save alone."""
    if any(len(file.text) > limits.FILE_BYTES for file in save.files):
        raise save.misfit(f"it holds a file of more than {limits.FILE_BYTES // 1_000_000} MB.")
    main = save.files[-1]
    try:
        return _compile(SourceText(main.name, main.path, main.text), finder_among(save.files), saved=True)[1]
    except CompileError as error:
        first = CompileError(error.diagnostics[:1])
        raise save.misfit(f"the scenario in it does not compile.\n\n{first}") from None


def game_of_save(save: Save) -> Game:
    from scn_runtime.game import Game

    rules = rules_of_save(save)
    try:
        game = Game(rules, save.options)
        game.require_playable()
    except UsageError as error:
        raise save.misfit(f"its game cannot be set up. {error}") from None
    return game
