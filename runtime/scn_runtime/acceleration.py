"""Where a faster engine plugs in. The runtime has none of its own, and plays the same games without one."""

from importlib import import_module
from types import ModuleType

provider: str | None = None
"""The name of a module with the public calls of `scnlang.native`, imported at need."""


def fast_engine() -> ModuleType | None:
    return import_module(provider) if provider else None
