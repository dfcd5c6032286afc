"""For each bundled game of two sides, the lines that give one of them about a quarter more units."""

from __future__ import annotations

_HEX = "units:\n| unit | owner | type | attack | defense | movement | at |\n"
_STEPPED = "units:\n| unit | owner | type | front | back | at |\n"
_ARRIVING = "units:\n| unit | owner | attack | defense | movement | arrives | entry |\n"
_GERMANS = _ARRIVING + "| extra x16 | germans | 3 | 3 | 3 | 7 | U28..U31, V29..V35 |"

# The side, which is the one that wins less often where there is room to tell, and the lines.
MORE_UNITS = {
    "mill_bridge": (
        "blue",
        "units:\n| unit | owner | attack | defense | at |\n| extra | blue | 4 | 4 | camp |",
    ),
    "thin_ice": ("garrison", _HEX + "| extra | garrison | infantry | 3 | 4 | 3 | 0804 |"),
    "river_line": ("red", _STEPPED + "| extra | red | infantry | 3-4-4 | 2-2-4 | 0703, 0706 |"),
    "chit_front": ("east", _STEPPED + "| extra | east | infantry | 3-4 | 1-4 | 0903, 1003 |"),
    "winter_road": ("south", _STEPPED + "| extra | south | infantry | 4-4-3 | 2-2-3 | 0409, 0609 |"),
    "border_lords": (
        "crown",
        "blocks:\n| block | owner | move | firepower | full_steps | at |\n"
        "| extra | crown | 2 | 2 | 4 | carrick, kingsgate |",
    ),
    "five_crowns": (
        "pact",
        "army:\n| sector | side | foot |\n"
        "| crag | highland | 3 |\n| mire | marsh | 3 |\n| skerry | isles | 2 |",
    ),
    "warplan_dropshot": ("soviets", _HEX + "| extra | soviets | infantry | 6 | 6 | 4 | 2903, 2905, 2906 |"),
    "cobra": ("allies", _ARRIVING + "| extra x11 | allies | 4 | 4 | 4 | 8 | beachhead |"),
    "dragons_teeth": ("germans", _GERMANS),
    "grand_slam": ("germans", _GERMANS),
}


def with_more_units(name: str) -> str:
    return f'scenario "More units"\nuse {name}\n' + MORE_UNITS[name][1].replace("\n", "\n  ") + "\n"
