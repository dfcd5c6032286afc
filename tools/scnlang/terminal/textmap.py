"""Grids drawn in letters."""

from __future__ import annotations

from rich.text import Text

from scn_runtime.maps import Grid
from scn_runtime.text import harmless

from ..render.colours import ink_on
from ..render.looks import Look, Piece
from ..render.picture import Picture

_MARKS = ".\"^~%:=+*&;'"


def _window(low: int, high: int, middle: int | None, room: int) -> range:
    """As much as there is room for, about the middle."""
    centre = (low + high) // 2 if middle is None else middle
    start = max(min(centre - room // 2, high + 1 - room), low)
    return range(start, min(start + room, high + 1))


def text_map(picture: Picture, grid: Grid, focus: int | None, width: int, height: int) -> list[Text]:
    """Each sector is its label and a mark for its ground, or the counter on it."""
    spots, looks = picture.scene.layout.spots, picture.looks
    stacks: dict[int, list[Piece]] = {}
    for piece in picture.pieces:
        for s in piece.covers or ([] if piece.at is None else [piece.at]):
            stacks.setdefault(s, []).append(piece)
    # Hexes stand half a step apart, so the rank of each distinct x and y is where it goes.
    xs, ys = (sorted({round(spots[s].centre[axis]) for s in grid.cells}) for axis in (0, 1))
    columns, rows = ({value: rank for rank, value in enumerate(values)} for values in (xs, ys))
    at = {(columns[round(spots[s].centre[0])], rows[round(spots[s].centre[1])]): s for s in grid.cells}
    size = max(len(looks[s].label) for s in grid.cells) + 2
    size += size % 2
    step = size // 2 if grid.shape == "pointy" else size
    held = [place for place, s in at.items() if s in stacks]
    centre = next(
        (place for place, s in at.items() if s == focus), sorted(held)[len(held) // 2] if held else None
    )
    across = _window(0, len(xs) - 1, centre[0] if centre else None, max((width - size) // step + 1, 1))
    down = _window(0, len(ys) - 1, centre[1] if centre else None, height)
    grounds = dict.fromkeys(looks[s].terrain for s in grid.cells)
    marks = {terrain: _MARKS[n % len(_MARKS)] if terrain else " " for n, terrain in enumerate(grounds)}
    lines, shown = [], set[int]()
    for y in down:
        line = Text(no_wrap=True, overflow="crop")
        for x in (x for x in across if (x, y) in at):
            s = at[x, y]
            shown.add(s)
            line.pad_right((x - across.start) * step - line.cell_len)
            line.append_text(_cell(looks[s], marks[looks[s].terrain], stacks.get(s, []), size))
        lines.append(line)
    key = "  ".join(f"{marks[t]} {t}" for t in grounds if t and any(looks[s].terrain == t for s in shown))
    lines.append(Text(harmless(f"{key}  [ ] a counter  {{ }} a stack".strip()), "dim"))
    if len(shown) < len(grid.cells):
        lines.append(Text(f"Part of {grid.name}. `map SECTOR` shows another part.", "dim"))
    return lines


def _cell(look: Look, mark: str, stack: list[Piece], size: int) -> Text:
    colour = stack[0].colour if stack else look.colour
    brackets = "{}" if len(stack) > 1 else "[]" if stack else f" {mark}"
    words = harmless(brackets[0] + look.label + brackets[1]).ljust(size)
    return Text(words, f"{'bold ' * bool(stack)}{ink_on(colour)} on {colour}")
