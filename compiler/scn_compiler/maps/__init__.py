"""Reads `map` blocks, and the forms that name many sectors or borders at once."""

from .atlas import Atlas, read_maps
from .chart import MapSource, Paint

__all__ = ["Atlas", "MapSource", "Paint", "read_maps"]
