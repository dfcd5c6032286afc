"""Optional parts, imported only when they are used."""

from __future__ import annotations

import importlib
from types import ModuleType

from scn_runtime.errors import ScnError


class MissingExtra(ScnError):
    """A command needs a package that the base install leaves out."""


def need(module: str, extra: str, purpose: str) -> ModuleType:
    """`purpose` starts the sentence: "Writing a PDF"."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise MissingExtra(
            f'{purpose} needs the `{extra}` extra. In a clone of scnlang, run: pip install ".[{extra}]"'
        ) from None
