"""Which files belong together. Nothing outside a project is ever read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import scn_scenarios
from scn_compiler import NotFound, SourceText, limits
from scn_compiler.diagnostics import Diagnostic, nearest
from scn_compiler.uses import BUNDLED_PREFIX
from scn_runtime.errors import UsageError
from scn_runtime.text import key, listed

from .errors import file_error
from .plain_text import plain_text
from .settings import Settings, read_settings
from .watching import Stamp, stamp_of

Overlay = Mapping[Path, str]  # an editor's unsaved text, by path
AnyPath = str | os.PathLike[str]

SETTINGS_FILE = "scn.toml"
BUNDLED_ROOT = Path(scn_scenarios.__file__).resolve().parent
_HEADING = re.compile(r'^[ \t]*(scenario|ruleset)\s+["“„”](.*?)["”“]', re.IGNORECASE | re.MULTILINE)
_NOT_SEARCHED = {"node_modules", "__pycache__", "__MACOSX"}
_BUNDLED_USES: dict[tuple[str, str, bool], Path] = {}  # what each `use` in a bundled file has led to


def _real(path: AnyPath) -> Path:
    return Path(os.path.realpath(path))


def _placed(path: AnyPath) -> Path:
    """The absolute path, with links followed in all but its last part."""
    return _real(Path(path).parent) / Path(path).name


def shown(path: AnyPath) -> str:
    """As messages give it: from the current folder, where it is inside that."""
    return _shown(_placed(path))


def _shown(path: Path) -> str:
    here = _real(".")
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _is_scn(name: str) -> bool:
    return name.lower().endswith(".scn") and not name.startswith(".")


def scn_files(folder: AnyPath) -> Iterator[Path]:
    """In a stable order, leaving out hidden folders, virtual environments and links to folders."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name not in _NOT_SEARCHED
            and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
        )
        yield from (Path(parent, name) for name in sorted(files) if _is_scn(name))


@cache
def bundled() -> dict[str, Path]:
    return {path.stem: path for path in scn_files(BUNDLED_ROOT)}


def is_tests(path: Path) -> bool:
    return key(path.stem).endswith("_tests")


def heading_of(path: Path) -> tuple[str, str]:
    """`scenario` or `ruleset`, and the title, without compiling the file. Both are empty if it has none."""
    try:
        found = _HEADING.search(_read(path, _real(path.parent)).replace("\r", "\n"))
    except NotFound:
        found = None
    return (found[1].lower(), found[2]) if found else ("", "")


def _scenarios_in(folder: str) -> list[Path]:
    files = [file for file in _listing(Path(folder)) if _is_scn(file.name) and not is_tests(file)]
    scenarios = [file for file in files if heading_of(file)[0] == "scenario"]
    return [file for file in scenarios if key(file.stem) == key(_real(folder).name)] or scenarios


def locate(scenario: AnyPath) -> Path:
    """The file meant by a path, a path without its `.scn`, a folder with one scenario, or a bundled name."""
    written = os.fspath(scenario)
    for path in (written, f"{written}.scn"):
        if os.path.exists(path) and not os.path.isdir(path):
            return Path(path)
    inside = _scenarios_in(written) if os.path.isdir(written) else []
    if len(inside) == 1:
        return inside[0]
    if key(written) in bundled():
        return bundled()[key(written)]
    if os.path.isdir(written):
        choices = listed([path.as_posix() for path in inside], "or") or "a .scn file"
        raise UsageError(f"`{written}` is a folder. Name {choices}.")
    folder = os.path.dirname(written)
    beside = [os.path.join(folder, path.name) for path in _listing(Path(folder)) if _is_scn(path.name)]
    stem = key(Path(written).stem)
    close = nearest(written, beside) or (stem if stem in bundled() else nearest(stem, bundled()))
    hint = f"Did you mean `{close}`?" if close else "`scn list` shows the bundled scenarios."
    raise UsageError(f"There is no file or bundled scenario `{written}`. {hint}")


def _listing(folder: Path) -> list[Path]:
    try:
        return [folder / name for name in sorted(os.listdir(folder))]
    except (OSError, ValueError):
        return []


def _read(path: Path, root: Path) -> str:
    """Raises NotFound."""
    if not _real(path).is_relative_to(root):
        raise NotFound(
            f"`{path.name}` is a link to a file outside the project.", "Copy the file into the project."
        )
    try:
        if path.exists() and not path.is_file():
            raise NotFound(f"`{path.name}` is not an ordinary file.")
        with open(path, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise NotFound(f"`{path.name}` cannot be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        limit = f"The limit is {limits.FILE_BYTES // 1_000_000} MB."
        raise NotFound(f"`{path.name}` is too large. {limit}", "Split it into files, and `use` them.")
    return plain_text(path.name, data)


def _read_or_fail(path: Path, root: Path) -> str:
    try:
        return _read(path, root)
    except NotFound as error:
        raise file_error("unreadable-file", shown(path), error.message, error.help) from None


class Project(NamedTuple):
    root: Path
    settings: Settings | None  # None without an scn.toml

    def excludes(self, path: AnyPath) -> bool:
        """A pattern with a slash starts at the root. One without matches a file or folder anywhere."""
        path = _placed(path)
        if self.settings is None or not path.is_relative_to(self.root):
            return False
        parts = [key(part) for part in path.relative_to(self.root).parts]
        starts = ["/".join(parts[: count + 1]) for count in range(len(parts))]
        return any(
            fnmatchcase(name, pattern.strip("/").removeprefix("**/")) or fnmatchcase(name, pattern.strip("/"))
            for pattern in self.settings.exclude
            for name in (starts if "/" in pattern.rstrip("/") else parts)
        )

    @property
    def silenced(self) -> set[str]:
        """The codes that do not fail even a strict check."""
        levels = self.settings.severity if self.settings else {}
        return {code for code, level in levels.items() if level in ("note", "off")}

    def judge(self, diagnostics: Iterable[Diagnostic], compiled: bool = True) -> tuple[Diagnostic, ...]:
        """With the severities of scn.toml. An error that stopped the compiler stays an error."""
        levels = self.settings.severity if self.settings else {}
        judged = []
        for found in diagnostics:
            level = levels.get(found.code) if compiled or found.severity != "error" else None
            if level != "off":
                judged.append(found._replace(severity=level) if level else found)
        return tuple(judged)


def project_of(path: AnyPath) -> Project:
    """Raises CompileError if its scn.toml is faulty."""
    folder = _real(path) if os.path.isdir(path) else _placed(path).parent
    if folder.is_relative_to(BUNDLED_ROOT):
        return Project(BUNDLED_ROOT, None)
    for root in (folder, *folder.parents):
        if os.path.isfile(file := root / SETTINGS_FILE):
            return Project(root, read_settings(shown(file), _read_or_fail(file, root)))
    return Project(folder, None)


@lru_cache(maxsize=256)
def _bundled_source(path: Path, stamp: Stamp, current_folder: str) -> SourceText:
    """A ruleset has dozens of files, which every scenario that uses it would read again."""
    return SourceText(_bundled_name(path), _shown(path), _read(path, BUNDLED_ROOT))


def _bundled_name(path: Path) -> str:
    return BUNDLED_PREFIX + path.relative_to(BUNDLED_ROOT).as_posix()


class Finder:
    """Reads a file and whatever it uses. Call it as the compiler's `find`."""

    def __init__(self, path: AnyPath, overlay: Overlay | None = None) -> None:
        self.path = _placed(path)
        self.project = project_of(path)
        self.files: dict[str, Path] = {}  # all that were read, by name
        self._listings: dict[Path, list[Path]] = {}
        self._overlay = {_real(file): text for file, text in (overlay or {}).items()}

    def main(self) -> SourceText:
        """Raises CompileError."""
        text = self._overlay.get(_real(self.path))
        return self._source(self.path, _read_or_fail(self.path, self.project.root) if text is None else text)

    def __call__(self, user: SourceText, target: str, is_path: bool) -> SourceText:
        is_bundled = user.name.startswith(BUNDLED_PREFIX)
        if is_bundled and (known := _BUNDLED_USES.get((user.name, target, is_path))):
            return self._bundled(known)
        root = BUNDLED_ROOT if is_bundled else self.project.root
        user_file = self.files.get(user.name, self.path)
        found = (self._by_path if is_path else self._by_name)(target, user_file, root)
        if is_bundled and _real(found) == found and found.is_file():
            _BUNDLED_USES[user.name, target, is_path] = found
        text = self._overlay.get(_real(found)) if self._overlay else None
        if text is None:
            text = _read(found, BUNDLED_ROOT if found.is_relative_to(BUNDLED_ROOT) else root)
        return self._source(found, text)

    def _bundled(self, path: Path) -> SourceText:
        if path in self._overlay or not (stamp := stamp_of(path)):
            return self._source(
                path, self._overlay[path] if path in self._overlay else _read(path, BUNDLED_ROOT)
            )
        source = _bundled_source(path, stamp, os.getcwd())
        self.files[source.name] = path
        return source

    def _source(self, path: Path, text: str) -> SourceText:
        real = _real(path)
        if real.is_relative_to(BUNDLED_ROOT):
            name = _bundled_name(real)
        else:
            inside = real if real.is_relative_to(self.project.root) else path
            name = inside.relative_to(self.project.root).as_posix().replace(":", "%3A")
        self.files[name] = real
        return SourceText(name, _shown(real), text)

    def _inside(self, folder: Path) -> list[Path]:
        if folder not in self._listings:
            unsaved = [file for file in self._overlay if file.parent == folder and not file.exists()]
            self._listings[folder] = _listing(folder) + unsaved
        return self._listings[folder]

    def _follow(self, folder: Path, parts: list[str], root: Path) -> Path | None:
        """Letter case does not matter, so that a project works the same on every system."""
        for part in parts:
            if part == "..":
                folder = folder.parent
            else:
                alike = [entry for entry in self._inside(folder) if key(entry.name) == key(part)]
                if not alike:
                    return None
                folder = min(alike, key=lambda entry: entry.name != part)
            if not _real(folder).is_relative_to(root):
                raise _outside("/".join(parts))
        return folder

    def _by_path(self, target: str, user: Path, root: Path) -> Path:
        written = target.replace("\\", "/")
        if written.startswith(("/", "~")) or written[1:2] == ":":
            raise _outside(target)
        written += "" if written.lower().endswith(".scn") else ".scn"
        parts = [part for part in written.split("/") if part not in ("", ".")]
        for folder in (user.parent,) if ".." in parts else (user.parent, root):
            if found := self._follow(folder, parts, root):
                return found
        known = [Path(os.path.relpath(file, user.parent)).as_posix() for file in self._near(user, root)]
        close = nearest(written, known) or next((k for k in known if key(k).endswith(key(parts[-1]))), None)
        stem = key(parts[-1][:-4])
        if close is None and stem in bundled():
            raise NotFound(f"There is no file `{target}`.", f"For the bundled file, write `use {stem}`.")
        help = (
            f'Did you mean `"{close}"`?'
            if close
            else "A path starts beside this file, or at the top of the project."
        )
        raise NotFound(f"There is no file `{target}`.", help)

    @cached_property
    def _in_project(self) -> list[Path]:
        """Without an scn.toml the folder may be a whole home folder, so only its top is searched."""
        root = self.project.root
        if self.project.settings is None:
            return [file for file in self._inside(root) if _is_scn(file.name)]
        unsaved = [file for file in self._overlay if file.is_relative_to(root)]
        return list(dict.fromkeys([*scn_files(root), *unsaved]))

    def _places(self, user: Path, root: Path, stem: str | None = None) -> Iterator[list[Path]]:
        """Where a name is looked for, nearest first: all the files there, or those with one stem."""

        def among(files: Iterable[Path]) -> list[Path]:
            return [file for file in files if stem in (None, key(file.name)[: -len(".scn")])]

        yield among(file for file in self._inside(user.parent) if _is_scn(file.name))
        if root != BUNDLED_ROOT:
            in_project = among(self._in_project)
            yield [file for file in in_project if file.parent == root]
            yield [file for file in in_project if not self.project.excludes(file)]
            yield in_project
        yield among(bundled().values())

    def _near(self, user: Path, root: Path) -> list[Path]:
        files = (file for place in self._places(user, root) for file in place)
        return [file for file in files if file != user and file.is_relative_to(root)]

    def _by_name(self, target: str, user: Path, root: Path) -> Path:
        for place in self._places(user, root, key(target)):
            matches = [file for file in place if file != user]
            if len(matches) == 1:
                return matches[0]
            if matches:
                paths = [file.relative_to(root).as_posix() for file in matches]
                message = f"`{target}` could be {listed(paths, 'or')}."
                raise NotFound(message, f'Give the path: `use "{paths[0]}"`.')
        if key(target) == key(user.stem):
            raise NotFound("A file cannot use itself.", "Remove this line.")
        files = (file for place in self._places(user, root) for file in place)
        known = [file.stem for file in files if file != user and not is_tests(file)]
        raise NotFound(
            f"There is no `{target}.scn` beside this file, in the project or among the bundled files.",
            "`scn list` shows the bundled files.",
            nearest(target, known),
        )


def _outside(target: str) -> NotFound:
    return NotFound(
        f"`{target}` is outside the project, so it is not read.",
        f"Copy the file into the project, or put an empty {SETTINGS_FILE} in a folder that holds both.",
    )


def source_of(path: AnyPath, overlay: Overlay | None = None) -> SourceText:
    return Finder(path, overlay).main()
