"""How a module holds its values and positions, in the part of Python that `subset.py` translates.

It is read and never run. Every value is a 64-bit word, and `words.py` says what one means. Searches,
menus, groups, dice and tables are not here: they are the runtime's own, which `typed` translates.
"""

from __future__ import annotations

from importlib import import_module
from pkgutil import iter_modules

MODULES = [import_module(f"{__name__}.{one.name}") for one in iter_modules(__path__)]
