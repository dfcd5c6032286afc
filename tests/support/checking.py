"""Checks text that is not on disk, and plays what compiles."""

from functools import cache
from pathlib import Path

from scn_compiler import NotFound, SourceText, check
from scnlang.project import bundled


def checked(text, **files):
    """`use` finds these files, and then the bundled ones."""

    def find(user, target, is_path):
        name = Path(target).stem
        if name not in files and name not in _bundled_texts():
            raise NotFound(f"There is no file `{target}`.")
        found = files[name] if name in files else bundled_text(name)
        return SourceText(f"{name}.scn", f"{name}.scn", found)

    return check(SourceText("main.scn", "main.scn", text), find)


@cache
def _bundled_texts():
    return {name: path.read_text(encoding="utf-8") for name, path in bundled().items()}


def bundled_text(name):
    return _bundled_texts()[name]


def faults(text, **files):
    """The code of each diagnostic, and the text of its line."""
    found = checked(text, **files).diagnostics
    return [(one.code, " ".join(one.span.source.line_text(one.span.line).split())) for one in found]


def changed(text, old, new):
    assert old in text, f"There is no {old!r} to change."
    return text.replace(old, new, 1)
