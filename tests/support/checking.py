"""Checks text that is not on disk, and plays what compiles."""

from pathlib import Path

from scn_compiler import NotFound, SourceText, check
from scnlang.project import bundled


def checked(text, **files):
    """`use` finds these files, and then the bundled ones."""

    def find(user, target, is_path):
        name = Path(target).stem
        if name not in files and name not in bundled():
            raise NotFound(f"There is no file `{target}`.")
        found = files[name] if name in files else bundled_text(name)
        return SourceText(name, f"{name}.scn", found)

    return check(SourceText("main", "main.scn", text), find)


def bundled_text(name):
    return bundled()[name].read_text(encoding="utf-8")


def faults(text, **files):
    """The code of each diagnostic, and the text of its line."""
    found = checked(text, **files).diagnostics
    return [(one.code, " ".join(one.span.source.line_text(one.span.line).split())) for one in found]


def changed(text, old, new):
    assert old in text, f"There is no {old!r} to change."
    return text.replace(old, new, 1)
