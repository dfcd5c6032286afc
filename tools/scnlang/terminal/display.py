"""Prints the game. Every string goes out as plain text, never as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from scn_runtime.story import Entry
from scn_runtime.text import harmless, key

from ..render.picture import Picture
from ..session import tableau
from ..session.forecast import Forecast
from ..session.sight import Sight
from ..session.tableau import Listing
from .reading import names_are_numbers
from .textmap import text_map

_STYLES = {
    "turn": ("", "bold underline"),
    "phase": ("", "bold"),
    "decision": ("  ", "cyan"),
    "chance": ("    ", "bold yellow"),
    "modifier": ("    ", "dim"),
    "change": ("    ", ""),
    "say": ("    ", "italic"),
    "end": ("", "bold"),
}
_BRIEF_ROWS = 20
_BRIEF_MAP = 16
_WHOLE_MAP = 36


def plain(words: str, style: str = "") -> Text:
    return Text(harmless(words), style)


class Display:
    def __init__(self, console: Console) -> None:
        self.console = console

    def say(self, words: str, style: str = "") -> None:
        self.console.print(plain(words, style), soft_wrap=True)

    def events(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            indent, style = _STYLES[entry.kind]
            self.say(indent + str(entry), style)

    def table(self, listing: Listing, most: int | None = None) -> None:
        table = Table(box=box.SIMPLE_HEAD, show_header=bool(listing.header), show_edge=False, pad_edge=False)
        for heading in listing.header or ["", ""]:
            table.add_column(plain(heading), overflow="fold")
        for row in listing.rows[:most]:
            table.add_row(*map(plain, row))
        self.console.print()
        self.console.print(table)
        if most is not None and len(listing.rows) > most:
            self.say(f"And {len(listing.rows) - most} more. `look {listing.title}` shows all.", "dim")

    def position(self, sight: Sight, brief: bool, only: str = "") -> bool:
        """With `only`, the one table of that name. False if there is none."""
        picture = Picture(sight.game, sight.view)
        found = [_sectors(picture), *(_with_factors(picture, one) for one in tableau.listings(sight))]
        found = [one for one in found if one.rows and key(only) in ("", key(one.title), key(one.kind))]
        if not only:
            self.map(picture, None, _BRIEF_MAP if brief else _WHOLE_MAP)
        for listing in found:
            self.table(listing, _BRIEF_ROWS if brief else None)
        if not only:
            self.scores(sight, itemised=not brief)
        return bool(found) or not only

    def map(self, picture: Picture, focus: int | None, height: int = _WHOLE_MAP) -> None:
        board = picture.scene.rules.board
        held = {piece.at for piece in picture.pieces} if focus is None else {focus}
        grids = [grid for grid in board.grids if not held.isdisjoint(grid.cells)] or list(board.grids)
        for grid in grids[:1] if height == _BRIEF_MAP else grids:
            self.console.print()
            for line in text_map(picture, grid, focus, self.console.width, height):
                self.console.print(line)

    def scores(self, sight: Sight, itemised: bool) -> None:
        scores = sight.scores()
        for side in sight.rules.sides if sight.rules.scorecard else ():
            own = [score for score in scores if score.side == side]
            self.say(f"Points for {side}: {sum(score.points for score in own)}", "bold")
            for score in own if itemised else ():
                self.say(f"  {score.points:>3}  {score.text}")

    def dice(self, dice: list[tableau.Die]) -> None:
        for owner, own in groupby(dice, lambda die: die.owner):
            faces = [
                plain(f" {die.name}: {die.face} ", f"{die.ink} on {die.colour}")
                + plain(f" ({', '.join(die.tags)})" if die.tags else "")
                for die in own
            ]
            self.console.print(Columns([plain(owner, "bold")] * bool(owner) + faces))

    def menu(self, heading: str, options: Sequence[str], notes: Sequence[str]) -> None:
        self.say(heading, "bold")
        mark, width = "#" * names_are_numbers(options), len(str(len(options))) + 2
        items = [
            plain(f"{mark}{number}".rjust(width + len(mark)), "green") + plain(f" {option}")
            for number, option in enumerate(options, 1)
        ]
        if not any(notes):
            self.console.print(Columns(items, column_first=True))
            return
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True)
        for item, note in zip(items, notes, strict=True):
            grid.add_row(item, plain(note, "dim"))
        self.console.print(grid)

    def odds(self, forecast: Forecast) -> None:
        self.say(f"Odds of {forecast.roll}", "yellow")
        grid = Table.grid(padding=(0, 2))
        for justify in ("right", "right", "right", "left"):
            grid.add_column(justify=justify, overflow="fold")
        for branch in forecast.branches:
            cells = f"  {branch.result}", branch.percent, str(branch.chance), branch.effects
            grid.add_row(*map(plain, cells))
        self.console.print(grid)


def _sectors(picture: Picture) -> Listing:
    """Those that are on no grid."""
    rules, kind = picture.scene.rules, picture.scene.style.sectors
    rows = []
    for s in range(len(kind.on_maps), len(kind.names)):
        look = picture.looks[s]
        notes = [look.text, look.terrain, *(rules.applications[number].name for number in look.attributes)]
        here = [piece.name for piece in picture.pieces if piece.at == s]
        onward = [kind.names[other] for other in rules.board.neighbors(s)]
        cells = ([kind.names[s]], here, onward, filter(None, notes))
        rows += [] if look.hidden else [[", ".join(cell) for cell in cells]]
    return Listing("sectors", "sector", ["sector", "here", "leads to", "notes"], rows)


def _with_factors(picture: Picture, listing: Listing) -> Listing:
    """What a counter would show on a map."""
    pieces = {piece.name: piece for piece in picture.pieces if piece.kind == listing.kind}
    if not pieces:
        return listing
    sides, rows = picture.scene.rules.sides, []
    for name, *cells in sorted(listing.rows, key=lambda row: pieces[row[0]].at is None):
        side = pieces[name].side
        rows.append([name, "" if side is None else sides[side], pieces[name].text, *cells])
    return listing._replace(header=[listing.header[0], "side", "counter", *listing.header[1:]], rows=rows)
