"""Play by typing, or from a pipe."""

from .loop import Terminal
from .reading import line_reader

__all__ = ["Terminal", "line_reader"]
