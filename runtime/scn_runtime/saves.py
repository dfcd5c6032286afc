"""Saves: a scenario's sources, its options, and every decision and die as text. See docs/saves.md."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import __version__, limits, slots
from .errors import SaveError
from .files import write_atomically
from .match import Match, Move
from .rules import Rules, SourceFile
from .story import unchain

FORMAT = "scnlang save"
VERSION = 1
_MOVE_KINDS = ("do", "pick", "dice", "draw")
_MOST_SET_ASIDE = 20  # each is compiled and played when the save is opened


class Seating(NamedTuple):
    """By the names of sides and seats."""

    bots: Mapping[str, str]
    people: tuple[str, ...] = ()  # all that a person has played, even if a bot has taken over


class Notes(NamedTuple):
    """What a save says besides the game."""

    seating: Seating | None = None
    # Saves of the game as it was before an edit: each one's name, and how many moves were carried over.
    set_aside: tuple[tuple[str, int], ...] = ()
    remark: str = ""  # a playtester's, for the designer


NO_NOTES = Notes()


def played_by_bots(rules: Rules, bots: Mapping[int, str]) -> Notes:
    return Notes(Seating({rules.actors[actor]: name for actor, name in bots.items()}))


class Save(NamedTuple):
    files: tuple[SourceFile, ...]  # the main file is last
    options: dict[str, Any]
    seed: int | None
    dice: int | None  # the generator's state, so that play goes on as it would have
    max_turns: int | None
    moves: tuple[Move, ...]
    stopped: bool  # it was left unfinished at a cap
    is_over: bool
    written_by: str
    notes: Notes = NO_NOTES

    def misfit(self, how: str) -> SaveError:
        """What a later release wrote may use more of the language than this one knows."""
        if _release(self.written_by) > _release(__version__):
            newer = f"it was written by {self.written_by[:20]}, and this is {__version__}"
            return SaveError(f"The save is newer than this scnlang: {newer}. Upgrade.")
        return SaveError(f"The save is damaged: {how}")


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,9}", version)[:3]]


def _move_json(rules: Rules, move: Move) -> dict[str, Any]:
    by = move.by if move.actor is None else rules.actors[move.actor]
    entry: dict[str, Any] = {} if by is None else {"by": by}
    entry[move.kind] = move.text
    if move.seen_by is not None:
        entry["seen_by"] = [rules.actors[actor] for actor in move.seen_by]
    return entry


def moves_since(state: Match, earlier: Match) -> list[Move]:
    """Of a state that was played on from a copy of `earlier`."""
    return unchain(state._record, earlier._record)


def moves_text(rules: Rules, moves: list[Move]) -> str:
    return ",".join(f"\n  {json.dumps(_move_json(rules, move), ensure_ascii=False)}" for move in moves)


def save_ending(state: Match | None) -> str:
    """All that follows the last move."""
    dice = f'"{state.dice.state:016x}"' if state and state.dice else "null"
    return f'\n ],\n "dice": {dice}\n}}\n'


def save_text(state: Match, moves: list[Move] | None = None, notes: Notes = NO_NOTES) -> str:
    """Given only the first `moves`, the save opens at that point, with fresh dice."""
    game, rules, last_turn = state.game, state.game.rules, state.position.last_turn
    whole = moves is None
    document: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": __version__,
        "title": rules.title,
        "options": game.options,
        "seed": state.seed if whole else None,
        "max_turns": None if last_turn is None else last_turn - game.data[slots.TURN] + 1,
        "result": state.outcome.result if state.outcome and whole else None,
    }
    if notes.seating:
        document |= {"bots": dict(notes.seating.bots), "people": notes.seating.people}
    if notes.set_aside:
        document["set_aside"] = [{"file": name, "moves": fitted} for name, fitted in notes.set_aside]
    if notes.remark:
        document["remark"] = notes.remark
    files = [{"name": f.name, "uses": dict(f.uses), "lines": f.text.split("\n")} for f in rules.files]

    def dump(value: object, indent: int | None = None) -> str:
        return json.dumps(value, ensure_ascii=False, indent=indent)

    head = "".join(f" {dump(name)}: {dump(value)},\n" for name, value in document.items())
    record = moves_text(rules, state.moves if moves is None else moves)
    return (
        f'{{\n{head} "files": {dump(files, 1)},\n "moves": [{record}{save_ending(state if whole else None)}'
    )


def write_save(state: Match, path: str | os.PathLike[str]) -> None:
    write_atomically(path, save_text(state))


def _damaged(name: str) -> SaveError:
    return SaveError(f"The save is damaged: its `{name}` is missing or is not what it should be.")


def _part(holder: object, name: str, *types: type) -> Any:
    value = holder.get(name) if isinstance(holder, dict) else ...
    if type(value) not in types:
        raise _damaged(name)
    return value


def _read_move(entry: object) -> Move:
    kinds: list[Any] = [kind for kind in _MOVE_KINDS if isinstance(entry, dict) and kind in entry]
    if len(kinds) != 1:
        raise SaveError("The save is damaged: each move must have one of `do`, `pick`, `dice` and `draw`.")
    by = entry.get("by") if isinstance(entry, dict) else None
    return Move(kinds[0], _part(entry, kinds[0], str), by=by if isinstance(by, str) else None)


def _read_file(entry: object) -> SourceFile:
    name, uses, lines = _part(entry, "name", str), _part(entry, "uses", dict), _part(entry, "lines", list)
    if not all(isinstance(value, str) for value in [*uses.values(), *lines]):
        raise SaveError(f"The save is damaged: the text of `{name}` is not text.")
    return SourceFile(name, name, tuple(uses.items()), "\n".join(lines))


def _read_notes(document: dict[str, Any]) -> Notes:
    nothing = type(None)
    bots, people = _part(document, "bots", dict, nothing), _part(document, "people", list, nothing) or []
    for key, names in (("bots", (bots or {}).values()), ("people", people)):
        if not all(isinstance(name, str) for name in names):
            raise _damaged(key)
    entries = _part(document, "set_aside", list, nothing) or []
    set_aside = tuple((_part(entry, "file", str), _part(entry, "moves", int)) for entry in entries)
    if any(re.search(r"[/\\:\0]", name) for name, _ in set_aside):
        raise _damaged("set_aside")
    seating, remark = (
        None if bots is None else Seating(bots, tuple(people)),
        _part(document, "remark", str, nothing),
    )
    return Notes(seating, set_aside[-_MOST_SET_ASIDE:], remark or "")


def _read_json(data: bytes) -> object:
    if len(data) > limits.SAVE_BYTES:
        raise SaveError(f"The save is too large. The limit is {limits.SAVE_BYTES // 1_000_000} MB.")
    try:
        written = data.decode(json.detect_encoding(data)).strip()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if error.end >= len(data):
            raise SaveError(f"The save is truncated: it breaks off at line {line}.") from None
        raise SaveError(
            f"The save is not UTF-8, at line {line}. If an editor has changed it, save it there as UTF-8."
        ) from None
    if not written:
        raise SaveError("The save is empty.")
    try:
        return json.loads(written)
    except json.JSONDecodeError as error:
        if not written.startswith("{"):
            raise SaveError("This is not a save: it is not JSON.") from None
        if not written.endswith("}") or error.pos >= len(written) or error.msg.startswith("Unterminated"):
            raise SaveError(
                f"The save is truncated: it breaks off at line {written.count(chr(10)) + 1}."
            ) from None
        raise SaveError(f"The save is damaged at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise SaveError("The save is damaged: it holds values that no save does.") from None


def parse_save(data: bytes) -> Save:
    document = _read_json(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveError("This is JSON, but not a save made by scnlang.")
    version = _part(document, "version", int)
    if version > VERSION:
        raise SaveError(
            f"The save is newer than this scnlang: it has version {version}, not {VERSION}. Upgrade."
        )
    if version < 1:
        raise SaveError(f"The save is damaged: there is no version {version}.")
    nothing = type(None)
    dice = _part(document, "dice", str, nothing)
    files = tuple(map(_read_file, _part(document, "files", list)))
    max_turns = _part(document, "max_turns", int, nothing)
    if not files:
        raise _damaged("files")
    if dice is not None and not re.fullmatch("[0-9a-f]{16}", dice):
        raise _damaged("dice")
    if max_turns is not None and max_turns < 1:
        raise _damaged("max_turns")
    return Save(
        files,
        _part(document, "options", dict),
        _part(document, "seed", int, nothing),
        None if dice is None else int(dice, 16),
        max_turns,
        tuple(map(_read_move, _part(document, "moves", list))),
        document.get("result") == "unfinished",
        document.get("result") in ("win", "loss", "draw"),
        _part(document, "written_by", str, nothing) or "",
        _read_notes(document),
    )


def read_save(path: str | os.PathLike[str]) -> Save:
    with open(path, "rb") as file:
        return parse_save(file.read(limits.SAVE_BYTES + 1))


def apply_move(state: Match, move: Move) -> None:
    """Plays one recorded move in a game that has no dice."""
    state.play(move)
