"""Turns spreadsheets, Markdown tables, Tiled maps and TripleA games into .scn text."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from scn_compiler import Analysis
from scn_compiler.syntax.strings import one_line
from scn_runtime.errors import UsageError
from scn_runtime.text import harmless, key, listed

from . import writing
from .borders import list_borders, looks_like_borders, write_borders
from .crt import replaced_table, write_crt
from .instances import LINK_HEADINGS, Listing, plural_of, singular_of
from .locating import Table, find_crt, find_list, looks_like_crt, text_around
from .reading import read_sheet
from .sheet import CannotImport, Cell, Sheet
from .target import Target, checked, ruleset_near
from .tiled import write_map
from .triplea import RULESET, write_scenario
from .xml_tree import read_xml

__all__ = ["CannotImport", "Imported", "Request", "import_file"]

_TILED_SUFFIXES = (".tmx", ".tmj", ".json", ".xml", ".tsx", ".tsj")
_FACTOR_HEADINGS = frozenset(("attack", "att", "factors", "strength", "move", "movement", "ma"))
_MOST_NOTES = 40
_LEFT_TO_THE_SCENARIO = ("unknown-name", "bad-places", "missing-cell")


class Request(NamedTuple):
    """What the author asked for. Whatever is None is inferred."""

    form: str | None = None  # "crt", "sectors", "borders", "map", or the name of a kind
    name: str | None = None
    worksheet: str | None = None
    encoding: str | None = None
    roll: str | None = None
    columns: str | None = None
    diagonals: bool = True
    rows_only: bool = False
    ruleset: str | None = None
    output: Path | None = None


class Imported(NamedTuple):
    text: str
    doubts: list[str]  # each also stands in the text, as a comment


def import_file(path: Path, request: Request) -> Imported:
    for option, name in (("--as", request.form), ("--name", request.name), ("--for", request.ruleset)):
        if name is not None and not writing.is_name(name):
            raise UsageError(
                f"{option} takes one word that starts with a letter, such as `land_combat`, not `{name}`."
            )
    form = request.form and request.form.lower()
    notes: list[str] = []
    cells: list[Cell] = []
    is_part = False
    root = read_xml(path, request.encoding) if path.suffix.lower() == ".xml" else None
    folder, is_game = request.output.parent if request.output else Path(), root and root.tag == "game"
    ruleset = request.ruleset or (request.output and ruleset_near(request.output, request.rows_only))
    target = Target(ruleset, folder) if ruleset and not is_game else None
    if root and is_game:
        if form or request.rows_only or request.ruleset not in (None, RULESET):
            raise UsageError(
                f"{path} is a TripleA game, imported whole for `{RULESET}`. Leave out --as, --for and "
                "--rows-only."
            )
        blocks, doubts = write_scenario(root, request.name, Target(RULESET, folder))
    elif path.suffix.lower() in _TILED_SUFFIXES or form == "map":
        if form not in (None, "map", "sectors"):
            raise UsageError(f"{path} is a Tiled map, so it cannot be imported as `{form}`. Leave out --as.")
        name = request.name or writing.name_from(path.stem, "map")
        blocks, doubts = write_map(path, name, request.diagonals, request.rows_only, target)
    else:
        sheet = read_sheet(path, request.worksheet, request.encoding)
        table, blocks = _write_table(sheet, form, request, path.stem, target)
        cells, is_part = table.cells, _is_borders(table, form)
        notes, doubts = _shortened(text_around(sheet, table)), _shortened(sheet.doubts)
        if sheet.repairs:
            notes.append(
                f"Restored what the spreadsheet had changed: {'; '.join(_shortened(sheet.repairs))}."
            )
    if target:
        blocks = [*target.opening(), *blocks]
        doubts += target.doubts
    remarks = [f"Imported from {path.name}.", *notes, *(f"To check: {doubt}" for doubt in doubts)]
    comments = [line for remark in remarks for line in writing.comment(remark)]
    text = writing.paragraphs(comments, *blocks)
    if target or not request.rows_only:
        _require_sound(path, checked(folder, text), cells, is_part=bool(target) or is_part)
    return Imported(text, doubts)


def _require_sound(path: Path, analysis: Analysis, cells: list[Cell], is_part: bool) -> None:
    """A part of a scenario may name what only the scenario declares."""
    for found in (one for one in analysis.diagnostics if one.severity == "error"):
        if is_part and found.code in _LEFT_TO_THE_SCENARIO:
            continue
        name = found.span.text.strip("`")
        cell = next((cell for cell in cells if key(name) == key(cell.text)), None)
        if cell is not None and is_part:
            raise CannotImport(harmless(f"{path}, {cell.place}: {found.message}"))
        if cell is not None:
            raise CannotImport(harmless(f"{path}, {cell.place}: `{name}` cannot be a name here. Rename it."))
        line = one_line(found.span.source.line_text(found.span.line))
        problem = f"{path} would give this line:\n  {line}\n{found.message}"
        raise CannotImport(harmless(f"{problem} Rename it in the file, or with --as or --name."))


def _shortened(lines: list[str]) -> list[str]:
    return (
        lines if len(lines) <= _MOST_NOTES else [*lines[:_MOST_NOTES], f"and {len(lines) - _MOST_NOTES} more"]
    )


def _write_table(
    sheet: Sheet, form: str | None, request: Request, stem: str, target: Target | None
) -> tuple[Table, list[list[str]]]:
    if form == "crt" or form is None and looks_like_crt(sheet):
        table = find_crt(sheet)
        sheet.require_sound(table.cells)
        name = request.name or writing.name_from(stem, "table")
        if target and not request.name:
            name = replaced_table(sheet, table, target, name, request.columns)
        return table, write_crt(sheet, table, name, request.roll, request.columns, target)
    table = find_list(sheet)
    sheet.require_sound(table.cells)
    if _is_borders(table, form):
        name = request.name or singular_of(writing.name_from(stem, "border"))
        return table, write_borders(
            list_borders(sheet, table, name, target), target, bool(target) or not request.rows_only
        )
    kind, plural = _kind(table, form, request.name, stem)
    if target and (known := target.kind(kind)):
        kind, plural = known.name, known.plural
    elif target:
        kinds = listed([f"`{one.name}`" for one in target.program.kinds if one.span and one.plural], "or")
        sheet.doubts.append(
            f"`{target.name}` has no kind `{kind}`, so it will not use these. Give --as, with {kinds}."
        )
    return table, Listing(sheet, table.with_names_first(kind, plural), kind, plural, target).write(
        request.rows_only
    )


def _is_borders(table: Table, form: str | None) -> bool:
    return form == "borders" or (form is None and looks_like_borders(table))


def _kind(table: Table, form: str | None, name: str | None, stem: str) -> tuple[str, str]:
    """The kind's name and its plural."""
    titles = [writing.name_from(cell.text, "name") for cell in table.heading]
    is_set_up = titles[0] in ("sector", "hex") and not _FACTOR_HEADINGS.isdisjoint(titles)
    if "unit" in titles and (is_set_up or titles[0] not in ("name", "id", "sector", "hex")):
        titles.insert(0, "unit")
    is_map = titles[0] in ("sector", "hex") or any(title in LINK_HEADINGS for title in titles)
    if form in ("sector", "sectors") or form is None and name is None and is_map:
        return "sector", "sectors"
    if form in (None, "kind", "instances"):
        named = titles[0] not in ("name", "id") and singular_of(titles[0]) not in ("sector", "side")
        form, name = name or (titles[0] if named else writing.name_from(stem, "thing")), None
    assert form is not None
    kind = singular_of(form)
    return kind, name if name and name != kind else plural_of(kind)
