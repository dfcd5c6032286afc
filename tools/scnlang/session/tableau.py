"""What lies on the table beside the map: dice, tracks, hands and rosters, for any game."""

from __future__ import annotations

from typing import NamedTuple

from scn_runtime.rules import Kind, Variable
from scn_runtime.story import variable_label

from ..render.colours import NEUTRAL, colour_of, ink_on
from ..render.looks import counter_kinds, role
from .sight import Sight

# These grow with the map. What has changed in them is drawn there.
_OF_THE_MAP = ("sector", "corner", "link")
_MOST_ROWS = 400
_MOST_MEMBERS = 40
_NOTHING = ("none", "no", "0", "")


class Die(NamedTuple):
    kind: str
    name: str
    owner: str
    sign: str
    face: str
    colour: str
    ink: str
    tags: list[str]


class Listing(NamedTuple):
    """Each row starts with a name, which is an instance's if there is a kind."""

    title: str
    kind: str
    header: list[str]
    rows: list[list[str]]


def _face_of(kind: Kind) -> Variable | None:
    return next((f for f in kind.fields if f.name.lower() == "face" and f.slot is not None), None)


def _in_play(sight: Sight, kind: Kind) -> list[int]:
    return [at for at in range(len(kind.names)) if not role(kind, "hidden", sight.data, at)]


def dice(sight: Sight) -> list[Die]:
    """The instances of each kind that has a `var face`."""
    kinds = [(kind, face) for kind in sight.rules.kinds.values() if (face := _face_of(kind))]
    return [_die(sight, kind, face, at) for kind, face in kinds for at in _in_play(sight, kind)]


def _die(sight: Sight, kind: Kind, face: Variable, at: int) -> Die:
    rules, data, shown = sight.rules, sight.data, sight.show(face, at)
    fixed = [(f.type, sight.show(f, at)) for f in kind.fields if f.slot is None]
    colours = [role(kind, "colour", data, at, ""), *(name for type, name in fixed if type != "side")]
    colour = next(filter(None, (colour_of(name, strong=True) for name in colours)), NEUTRAL)
    owners = (name for type, name in fixed if type in ("side", rules.seats.kind if rules.seats else ""))
    tags = [
        f.name for f in kind.fields if f.type == "bool" and f.slot is not None and sight.show(f, at) == "yes"
    ]
    is_blank = shown in ("?", "none")
    sign = "" if is_blank else role(kind, "symbol", data, at, "")
    words = shown.replace("none", "–") if is_blank else role(kind, "text", data, at, shown)
    return Die(kind.name, kind.names[at], next(owners, ""), sign, words, colour, ink_on(colour), tags)


def _cell(sight: Sight, variable: Variable, at: int) -> str:
    value = variable.read(sight.data, at)
    if isinstance(value, tuple) and len(value) > _MOST_MEMBERS and (variable, at) not in sight.secrets:
        return f"{len(value)} in all"
    return sight.show(variable, at)


def _roster(sight: Sight, kind: Kind) -> Listing | None:
    members = _in_play(sight, kind)[:_MOST_ROWS]
    changing = [f for f in kind.fields if f.slot is not None and not f.quiet]
    columns = {f.name: [_cell(sight, f, at) for at in members] for f in changing}
    is_secret = any(cell == "?" for cells in columns.values() for cell in cells)
    columns = {name: cells for name, cells in columns.items() if any(c not in _NOTHING for c in cells)}
    if not members or not (columns or is_secret or kind in counter_kinds(sight.rules) or len(members) <= 12):
        return None
    if not columns and changing:
        columns = {changing[0].name: [_cell(sight, changing[0], at) for at in members]}
    rows = [
        [kind.names[at], *("" if cells[n] in ("none", "no") else cells[n] for cells in columns.values())]
        for n, at in enumerate(members)
    ]
    return Listing(kind.plural, kind.name, [kind.name, *columns], rows) if columns else None


def _tracks(sight: Sight) -> Listing:
    rules, rows = sight.rules, list[list[str]]()
    in_play = {
        name: set(_in_play(sight, kind)) for name, kind in rules.kinds.items() if "hidden" in kind.roles
    }
    for variable in (v for v in rules.variables if v.role == "var" and not v.quiet):
        for at in range(len(variable.initial)):
            if len(variable.initial) > 8 and variable.read(sight.data, at) == variable.initial[at]:
                continue
            index = zip(variable.index, rules.index_of(variable, at), strict=True)
            if all(kind not in in_play or member in in_play[kind] for kind, member in index):
                rows.append([variable_label(rules, variable, at), _cell(sight, variable, at)])
    for clock in rules.escalations:
        status = clock.status
        for at in (n for n in range(len(status.initial)) if status.read(sight.data, n) != status.initial[n]):
            index = zip(status.index, rules.index_of(status, at), strict=True)
            names = ", ".join(rules.kinds[kind].names[member] for kind, member in index)
            rows.append([f"{clock.name}({names})" if names else clock.name, sight.show(status, at)])
    rows += [
        [rule.name, "in force" if in_force else "lifted"]
        for rule in rules.named_rules
        if (in_force := bool(rule.in_force(sight.data))) != bool(rule.in_force(sight.game.data))
    ]
    return Listing("tracks", "", [], rows[:_MOST_ROWS])


def listings(sight: Sight) -> list[Listing]:
    kinds = (
        kind for kind in sight.rules.kinds.values() if kind.name not in _OF_THE_MAP and not _face_of(kind)
    )
    found = [_tracks(sight), *(_roster(sight, kind) for kind in kinds if not kind.is_enum)]
    return [listing for listing in found if listing and listing.rows]
