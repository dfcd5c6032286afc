"""Puts a new project on disk."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from scn_compiler.uses import BUNDLED_PREFIX
from scn_runtime.errors import ScnError, UsageError
from scn_runtime.files import write_atomically
from scn_runtime.text import listed

from ..built import is_python
from ..compiling import CompileError, check_file
from ..origin import git_url
from ..project import SETTINGS_FILE, bundled, locate
from ..trials.suites import with_companions
from ..weights import file_beside

_TEMPLATES = Path(__file__).parent / "templates"
_WORKFLOW = ".github/workflows/scn.yml"
_FITTINGS = {SETTINGS_FILE: "scn.toml", _WORKFLOW: "workflow.yml"}


class Starter(NamedTuple):
    main: str
    files: dict[str, bytes]  # by path in the project


def from_template(template: str, name: str) -> Starter:
    words = re.findall(r"[^\W_]+", name) or ["scenario"]
    title, stem = " ".join(word[0].upper() + word[1:] for word in words), "_".join(words).lower()
    text = (_TEMPLATES / f"{template}.scn").read_text(encoding="utf-8")
    text = re.sub(r'^scenario ".*"', f'scenario "{title}"', text, count=1, flags=re.MULTILINE)
    # Under a bundled file's name it would hide that file from its own project.
    main = (
        f"my_{stem}.scn"
        if stem in bundled()
        else f"{stem}_map.scn"
        if stem.endswith("_tests")
        else f"{stem}.scn"
    )
    return Starter(main, {main: text.replace("FILE.scn", main).encode()})


def copy_of(scenario: str) -> Starter:
    """With its tests and weights. A bundled scenario brings its rulesets, since they hold assumptions too."""
    path = locate(scenario)
    if is_python(path):
        raise UsageError(f"{path} is a built module. Copy from its .scn file.")
    read: dict[str, Path] = {}
    for file in with_companions([path]):
        checked = check_file(file)
        if checked.rules is None:
            raise CompileError(checked.errors)
        read |= checked.files
    if next(iter(read)).startswith(BUNDLED_PREFIX):
        copied = {file.name: file for file in read.values()}
    else:
        copied = {name: file for name, file in read.items() if not name.startswith(BUNDLED_PREFIX)}
    main = next(iter(copied))
    if (trained := file_beside(copied[main])).is_file():
        copied[file_beside(Path(main)).as_posix()] = trained
    return Starter(main, {name: file.read_bytes() for name, file in copied.items()})


def write_project(folder: Path, starter: Starter) -> list[Path]:
    """All of the scenario's files, or none. Settings and a workflow that are already there are kept."""
    if taken := [(folder / name).as_posix() for name in starter.files if os.path.lexists(folder / name)]:
        raise ScnError(f"{listed(taken)} would be overwritten, so nothing was written. Name another folder.")
    fittings = {name: (_TEMPLATES / source).read_bytes() for name, source in _FITTINGS.items()}
    if url := git_url():
        fittings[_WORKFLOW] = fittings[_WORKFLOW].replace(
            b'SCNLANG_URL: ""', f'SCNLANG_URL: "{url}"'.encode()
        )
    written: list[Path] = []
    try:
        for name, content in (starter.files | fittings).items():
            if not os.path.lexists(path := folder / name):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)
                written.append(path)
    except OSError:
        for path in written:
            path.unlink()
        raise
    return written
