"""What stands for the runtime's objects in a game's own module, where its rules call the helpers."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

OPAQUE: tuple[type, ...] = ()
PRIMITIVES: dict[Hashable, Any] = {}
