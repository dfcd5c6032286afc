"""Opens a module from `scn build`. This needs neither the compiler nor its libraries."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from scn_runtime import __version__
from scn_runtime.errors import ScnError, UsageError
from scn_runtime.rules import Rules

from .plain_text import decode

_BUILT_BY = re.compile(r'^BUILT_BY = "([\w.+]{1,20})"\r?$', re.MULTILINE)


def is_python(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".py" and os.path.isfile(path)


def is_built(path: Path) -> bool:
    """Whether it looks like the work of `scn build`. This guards against slips, not strangers."""
    text = decode(path.read_bytes())
    return "scn_runtime" in text and "RULES" in text


def built_text(path: Path) -> str:
    if not is_built(path):
        raise UsageError(f"{path} is not a whole module from `scn build`, so it was not run.")
    text = decode(path.read_bytes())
    found = _BUILT_BY.search(text)
    if found is None or found[1] != __version__:
        builder = f"scnlang {found[1]}" if found else "an earlier scnlang"
        raise ScnError(
            f"{path} was built by {builder}, and this is {__version__}. Build it again with `scn build`."
        )
    return text


def built_rules(path: Path) -> Rules:
    """A built module is Python, and is run as such."""
    text = built_text(path)
    names: dict[str, Any] = {"__name__": path.stem}
    try:
        exec(compile(text, str(path), "exec"), names)
    except Exception as error:
        raise ScnError(f"{path} cannot be loaded: {error}. Build it again with `scn build`.") from None
    if not isinstance(rules := names.get("RULES"), Rules):
        raise ScnError(f"{path} holds no rules. Build it again with `scn build`.")
    return rules
