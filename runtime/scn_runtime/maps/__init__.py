"""The geometry of maps: neighbours, distances, paths and sight, all in whole numbers."""

from .board import Board
from .geometry import FAR_LENGTH, FAR_STEPS
from .grid import Grid

__all__ = ["FAR_LENGTH", "FAR_STEPS", "Board", "Grid"]
