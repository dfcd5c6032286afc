"""Pictures and printed sheets of any scenario, made from its rules."""

from .picture import counters_svg, has_map, legend_svg, map_svg, side_colours
from .sheet import sheet_html

__all__ = ["counters_svg", "has_map", "legend_svg", "map_svg", "sheet_html", "side_colours"]
