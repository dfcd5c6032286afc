"""What compiled rules call, in the small part of Python that `subset.py` turns into WebAssembly.

It is read and never run. Every value is a 64-bit word, and `words.py` says what one means.
"""

from __future__ import annotations

from importlib import import_module
from pkgutil import iter_modules

MODULES = [import_module(f"{__name__}.{one.name}") for one in iter_modules(__path__)]
