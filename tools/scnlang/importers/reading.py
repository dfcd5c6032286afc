"""Reads CSV, TSV, Markdown and Excel files into sheets."""

from __future__ import annotations

import csv
import datetime
import html
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from scn_runtime.errors import UsageError
from scn_runtime.text import harmless, key, listed

from ..extras import need
from ..plain_text import decode, guess_made
from .number_formats import formatted
from .sheet import CannotImport, Cell, Sheet, column_letters
from .spaced import split_at_spaces

_MOST_CELLS = 2_000_000
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a]")
_FORMULA_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|#{2,})|Err:\d{3}")
_MARKDOWN_RULE = re.compile(r"(?=.*[=–—-])[\s|:+=–—-]+")
_READS = "Import reads CSV, TSV, Markdown, .xlsx, Tiled maps and TripleA games."
_NOT_READ = {
    ".map": "a map from another game, such as Wesnoth",
    ".vmod .vsav .vmdx": "a VASSAL file",
    ".wxx .hxm": "a Worldographer or Hexographer map",
    ".pdf": "a PDF. Copy its table into a text file",
    ".doc .docx .odt .rtf .pages": "a document. Copy its table into a text file or a spreadsheet",
    ".html .htm": "a web page. Copy its table into a text file or a spreadsheet",
    ".png .jpg .jpeg .gif .svg": "a picture",
    ".yaml .yml .toml": "a file of settings",
    ".zip": "an archive. Unpack it, and name a file in it",
}
# What copying from a web page, or typing on a Japanese keyboard, leaves in a cell.
_TAG = re.compile(r"(<br\s*/?>)|</?(?:b|i|u|em|strong|span|font)(?: [^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_NARROW = {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F) if chr(wide).isalnum() or chr(wide) in "．＋－：／"
}
_EMPHASIS = re.compile(r"(\*\*|__|\*|_|`)(.+)\1")


def read_sheet(path: Path, worksheet: str | None = None, encoding: str | None = None) -> Sheet:
    data = path.read_bytes()
    is_page = re.match(rb"(?i)\W*<(?:!doctype html|html|table)", data)
    suffix = (
        ".pdf"
        if data.startswith(b"%PDF")
        else ".rtf"
        if data.startswith(b"{\\rtf")
        else ".html"
        if is_page
        else path.suffix.lower()
    )
    if what := next((what for suffixes, what in _NOT_READ.items() if suffix in suffixes.split()), None):
        raise CannotImport(f"This format is not read: {path} looks like {what}. {_READS}")
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".ods", ".numbers"):
        raise CannotImport(f"{path} is a kind of workbook that cannot be read. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".xlsm"):
        sheet = _read_workbook(str(path), data, worksheet)
    elif worksheet is not None:
        raise UsageError(f"--sheet is for Excel workbooks, and {path} is not one.")
    else:
        sheet = _read_text(path, decoded(path, data, encoding))
        if not encoding and (guess := guess_made(data)):
            sheet.doubts.append(
                f"It is not UTF-8, and was read as {guess}. If letters look wrong, give --encoding."
            )
    if not sheet.rows:
        raise CannotImport(f"{sheet.name}, row 1, column 1: There is no table here. It is empty.")
    sheet.fill_in_dittos()
    return sheet


def decoded(path: Path, data: bytes, encoding: str | None) -> str:
    try:
        text = decode(data, encoding)
    except (LookupError, UnicodeError):
        raise UsageError(f"`{encoding}` is not an encoding. Try utf-8, cp1251 or mac_roman.") from None
    if "\0" in text:
        raise CannotImport(f"{path} is not text. {_READS}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (at := text.find("\x1b[")) >= 0:
        row = text.count("\n", 0, at) + 1
        raise CannotImport(f"{path}, row {row}: This line holds a terminal's colour codes. Remove them.")
    return text


def _cell(text: str, row: int, column: int) -> Cell:
    text = _ENTITY.sub(
        lambda found: html.unescape(found[0]), _TAG.sub(lambda found: " " * bool(found[1]), text)
    )
    text = text.translate(_NARROW)
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    # Two ways in which people stop a spreadsheet from changing what they type.
    if guarded := re.fullmatch(r'="([^"]*)"|\'([-+=\d][^\']*)', text):
        text = guarded[1] or guarded[2] or ""
    if bold := re.fullmatch(r"\*\*([^*]+)\*\*", text):
        text = bold[1]
    fault = ""
    if _FORMULA_ERROR.fullmatch(text):
        fault = f"`{text}` is a spreadsheet's error. Mend the cell and save again."
    elif "\ufffd" in harmless(text):
        fault = "This cell has a character that cannot be read. Save as UTF-8, or give --encoding."
    return Cell(harmless(text), row, column, fault=fault)


def _read_text(path: Path, text: str) -> Sheet:
    text = re.sub(r"(?m)^```\w*$", "", text)
    lines = text.split("\n")
    barred = sum(line.lstrip().startswith("|") for line in lines)
    ruled = any("|" in line and _MARKDOWN_RULE.fullmatch(line) for line in lines)
    if ruled or barred > 1 or path.suffix.lower() in (".md", ".markdown"):
        return _read_markdown(str(path), lines)
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        delimiter, text = declared[1], text[len(lines[0]) :]
    else:
        delimiter = max("\t;,|", key=lambda candidate: _regularity(lines, candidate))
    spaced = None if declared else split_at_spaces(lines)
    if spaced and spaced.rows <= 2 * sum(delimiter in line for line in lines):
        spaced = None
    if spaced and spaced.short:
        place = f"{path}, row {spaced.short}"
        raise CannotImport(
            f"{place}: The cells are parted by spaces, and this row has too few. Put `-` in any that "
            "is empty."
        )
    records = (
        spaced.records if spaced else _records(str(path), _with_dittos_quoted(text, delimiter), delimiter)
    )
    if len(records) * max(map(len, records), default=0) > _MOST_CELLS:
        raise CannotImport(
            f"{path} has more than {_MOST_CELLS:,} cells. Copy the table to a file of its own."
        )
    rows = [[_cell(v, row, column) for column, v in enumerate(r, 1)] for row, r in enumerate(records, 1)]
    sheet = Sheet(str(path), rows)
    if spaced and spaced.joined:
        sheet.doubt(
            first := rows[spaced.joined - 1][0],
            f"The cells are parted by spaces, and `{first.text}` was taken for one.",
        )
    return sheet


def _with_dittos_quoted(text: str, delimiter: str) -> str:
    """A typed `"` that fills its cell is a ditto mark, unless the rows are more alike with it as a quote."""
    edge = re.escape(delimiter)
    cells = re.compile(rf'(?:^|(?<={edge})) *+(?:(") *+(?={edge}|$)|"(?:[^"]|"")*+")', re.MULTILINE)
    other = cells.sub(lambda found: '""""' if found[1] else found[0], text)

    def alike(version: str) -> int:
        with suppress(csv.Error):
            return max(
                Counter(
                    map(len, filter(None, csv.reader(io.StringIO(version), delimiter=delimiter)))
                ).values(),
                default=0,
            )
        return 0

    return other if other != text and alike(other) > alike(text) else text


def _regularity(lines: list[str], delimiter: str) -> int:
    """How many lines the delimiter splits, counting twice those that it splits alike."""
    counts = Counter(re.sub(r'"[^"]*"', "", line).count(delimiter) for line in lines[:200])
    del counts[0]
    return counts.total() + max(counts.values(), default=0)


def _records(name: str, text: str, delimiter: str) -> list[list[str]]:
    try:
        records = list(csv.reader(io.StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise CannotImport(f"{name} cannot be read as a table: {error}.") from None
    # The mark added at the end is a record of its own, unless an open quote has swallowed it.
    if records[-1] != ["\0"]:
        place = Cell("", len(records), len(records[-1])).place
        raise CannotImport(f"{name}, {place}: This cell opens a quotation mark that is never closed.")
    return records[:-1]


def _read_markdown(name: str, lines: list[str]) -> Sheet:
    lines = [line.strip().removeprefix(">").strip() for line in lines]
    marks = "".join("-" if _MARKDOWN_RULE.fullmatch(line) else "|" if "|" in line else " " for line in lines)
    headings = {found.end() for found in re.finditer(r"(?:^| )-?\|(?=-)", marks)}
    first = min(headings, default=0)
    prose = {row for row, mark in enumerate(marks, 1) if mark == " " or row < first}
    rows = [
        [_cell(line.lstrip("#"), row, 1)] if row in prose else _markdown_row(line, row)
        for row, line in enumerate(lines, 1)
    ]
    return Sheet(name, rows, headings, prose)


def _markdown_row(line: str, row: int) -> list[Cell]:
    if _MARKDOWN_RULE.fullmatch(line):
        return []
    cells = []
    for column, text in enumerate(re.split(r"(?<!\\)\|", line.removeprefix("|")), 1):
        text = text.strip()
        while emphasised := _EMPHASIS.fullmatch(text):
            text = emphasised[2]
        cells.append(_cell(re.sub(r"\\([^\w\s]|_)", r"\1", text), row, column))
    return cells


def _read_workbook(name: str, data: bytes, worksheet: str | None) -> Sheet:
    openpyxl = need("openpyxl", "import", "Reading an Excel workbook")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            values, formulas = (openpyxl.load_workbook(io.BytesIO(data), data_only=x) for x in (True, False))
    except Exception:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise CannotImport(
            f"{name} is damaged, or is not an Excel workbook. Save it again as .xlsx."
        ) from None
    titles = [page.title for page in values.worksheets]
    filled = [page for page in values.worksheets if page.sheet_state == "visible" and _written_cells(page)]
    pages = filled if worksheet is None else [p for p in values.worksheets if key(p.title) == key(worksheet)]
    if worksheet is not None and not pages:
        raise UsageError(harmless(f"{name} has no sheet `{worksheet}`. It has {listed(titles)}."))
    if not pages:
        return Sheet(name, [])
    page = next(filter(_has_table, pages), pages[0])
    if len(titles) > 1:
        name = f"{name}, sheet {harmless(page.title)}"
    doubts: list[str] = []
    sheet = Sheet(name, _page_rows(name, page, formulas[page.title], doubts), doubts=doubts)
    if worksheet is None and len(filled) > 1:
        others = listed([other.title for other in filled if other is not page], "or")
        sheet.doubts.append(harmless(f"Only this sheet was read. Give --sheet to read {others}."))
    return sheet


def _has_table(page: Any) -> bool:
    return sum(count > 1 for count in Counter(cell.row for cell in _written_cells(page)).values()) > 1


def _written_cells(page: Any) -> list[Any]:
    # iter_rows would make every cell up to the farthest one that was ever formatted.
    return [cell for cell in page._cells.values() if cell.value is not None]


def _page_rows(name: str, page: Any, formulas: Any, doubts: list[str]) -> list[list[Cell]]:
    cells = {(c.row, c.column): _cell(_shown(c), c.row, c.column) for c in _written_cells(page)}
    for formula in _written_cells(formulas):
        at = (formula.row, formula.column)
        if formula.data_type == "f" and at not in cells and page.cell(*at).data_type == "n":
            fault = "This formula has no saved result. Open the workbook in a spreadsheet and save it again."
            cells[at] = Cell("", formula.row, formula.column, fault=fault)
    rows, columns = _visible(page, cells, doubts)
    across = len(columns)
    rounded = (c for c in _written_cells(page) if _is_number(c) and formatted(c.value, c.number_format)[1])
    for cell in islice((c for c in rounded if c.row in rows and c.column in columns), 1):
        shown = cells[cell.row, cell.column]
        doubts.append(
            f"{shown.place}: This and any like it were read as shown: {shown.text}, not {cell.value}."
        )
    if len(rows) * across > _MOST_CELLS:
        raise CannotImport(
            f"{name} has more than {_MOST_CELLS:,} cells. Copy the table to a sheet of its own."
        )
    for block in page.merged_cells.ranges:
        if first := cells.get((block.min_row, block.min_col)):
            for row, column in block.cells:
                cells.setdefault((row, column), Cell("", row, column, merged=first.text))
    return [[cells.get((row, n)) or Cell("", row, n) for n in columns] for row in rows]


def _visible(
    page: Any, cells: Collection[tuple[int, int]], doubts: list[str]
) -> tuple[dict[int, None], dict[int, None]]:
    """The rows and columns that are not hidden, in order."""
    rows, columns = sorted({row for row, _ in cells}), {column for _, column in cells}
    runs = [range(one.min, one.max + 1) for one in page.column_dimensions.values() if one.hidden]
    no_rows = {row: str(row) for row in rows if page.row_dimensions[row].hidden}
    no_columns = {
        n: column_letters(n) for n in range(1, max(columns, default=0) + 1) if any(n in run for run in runs)
    }
    for noun, names in (
        ("rows", [*no_rows.values()]),
        ("columns", [no_columns[n] for n in no_columns if n in columns]),
    ):
        doubts += [f"These hidden {noun} were left out: {listed(names)}."] * bool(names)
    across = range(1, max(columns, default=0) + 1)
    return dict.fromkeys(n for n in rows if n not in no_rows), dict.fromkeys(
        n for n in across if n not in no_columns
    )


def _is_number(cell: Any) -> bool:
    return type(cell.value) in (int, float)


def _shown(cell: Any) -> str:
    """The text that the cell would have in a CSV file, so that one set of repairs serves both."""
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if (
        isinstance(value, datetime.datetime)
        and value.year <= 1900
        and not re.search("[dy]", cell.number_format.lower())
    ):
        value = value - datetime.datetime(1899, 12, 31)
    if isinstance(value, datetime.timedelta):
        return "{}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, datetime.date):
        if "y" in cell.number_format.lower():
            return f"{value:%Y-%m-%d}"
        return f"{value.day}-{_MONTHS[value.month - 1]}"
    return formatted(value, cell.number_format)[0] if _is_number(cell) else str(value)
