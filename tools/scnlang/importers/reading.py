"""Reads CSV, TSV, Markdown and Excel files into sheets."""

from __future__ import annotations

import csv
import datetime
import io
import re
import unicodedata
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from scn_runtime.errors import UsageError
from scn_runtime.text import decode, harmless, key, listed

from ..extras import need
from .sheet import CannotImport, Cell, Sheet

_MOST_CELLS = 2_000_000
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a]")
_FORMULA_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|#{2,})|Err:\d{3}")
_MARKDOWN_RULE = re.compile(r"(?=.*[=–—-])[\s|:+=–—-]+")
_EMPHASIS = re.compile(r"(\*\*|__|\*|_|`)(.+)\1")


def read_sheet(path: Path, worksheet: str | None = None, encoding: str | None = None) -> Sheet:
    data = path.read_bytes()
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".ods", ".numbers"):
        raise CannotImport(f"{path} is a kind of workbook that cannot be read. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".xlsm"):
        sheet = _read_workbook(str(path), data, worksheet)
    elif worksheet is not None:
        raise UsageError(f"--sheet is for Excel workbooks, and {path} is not one.")
    else:
        sheet = _read_text(path, _decoded(path, data, encoding))
    if not sheet.rows:
        raise CannotImport(f"{sheet.name}, row 1, column 1: There is no table here. It is empty.")
    return sheet


def _decoded(path: Path, data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding, "replace") if encoding else decode(data)
    except (LookupError, UnicodeError):
        raise UsageError(f"`{encoding}` is not an encoding. Try utf-8, cp1251 or mac_roman.") from None
    if "\0" in text:
        raise CannotImport(f"{path} is not text. Import reads CSV, TSV, Markdown, .xlsx and Tiled maps.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _cell(text: str, row: int, column: int) -> Cell:
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    # Two ways in which people stop a spreadsheet from changing what they type.
    if guarded := re.fullmatch(r'="([^"]*)"|\'([-+=\d][^\']*)', text):
        text = guarded[1] or guarded[2] or ""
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
    records = _records(str(path), text, delimiter)
    if len(records) * max(map(len, records), default=0) > _MOST_CELLS:
        raise CannotImport(
            f"{path} has more than {_MOST_CELLS:,} cells. Copy the table to a file of its own."
        )
    rows = [[_cell(v, row, column) for column, v in enumerate(r, 1)] for row, r in enumerate(records, 1)]
    return Sheet(str(path), rows)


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
        text = re.sub(r"<br\s*/?>", " ", text).strip()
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
    sheet = Sheet(name, _page_rows(name, page, formulas[page.title]))
    if worksheet is None and len(filled) > 1:
        others = listed([other.title for other in filled if other is not page], "or")
        sheet.doubts.append(harmless(f"Only this sheet was read. Give --sheet to read {others}."))
    return sheet


def _has_table(page: Any) -> bool:
    return sum(count > 1 for count in Counter(cell.row for cell in _written_cells(page)).values()) > 1


def _written_cells(page: Any) -> list[Any]:
    # iter_rows would make every cell up to the farthest one that was ever formatted.
    return [cell for cell in page._cells.values() if cell.value is not None]


def _page_rows(name: str, page: Any, formulas: Any) -> list[list[Cell]]:
    cells = {(c.row, c.column): _cell(_shown(c), c.row, c.column) for c in _written_cells(page)}
    for formula in _written_cells(formulas):
        at = (formula.row, formula.column)
        if formula.data_type == "f" and at not in cells and page.cell(*at).data_type == "n":
            fault = "This formula has no saved result. Open the workbook in a spreadsheet and save it again."
            cells[at] = Cell("", formula.row, formula.column, fault=fault)
    rows = sorted({row for row, _ in cells})
    across = max((column for _, column in cells), default=0)
    if len(rows) * across > _MOST_CELLS:
        raise CannotImport(
            f"{name} has more than {_MOST_CELLS:,} cells. Copy the table to a sheet of its own."
        )
    for block in page.merged_cells.ranges:
        if first := cells.get((block.min_row, block.min_col)):
            for row, column in block.cells:
                cells.setdefault((row, column), Cell("", row, column, merged=first.text))
    return [[cells.get((row, n)) or Cell("", row, n) for n in range(1, across + 1)] for row in rows]


def _shown(cell: Any) -> str:
    """The text that the cell would have in a CSV file, so that one set of repairs serves both."""
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.datetime) and value.year <= 1900:
        value = value - datetime.datetime(1899, 12, 31)
    if isinstance(value, datetime.timedelta):
        return "{}:{:02}:00".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, datetime.date):
        if "y" in cell.number_format.lower():
            return f"{value:%Y-%m-%d}"
        return f"{value.day}-{_MONTHS[value.month - 1]}"
    if isinstance(value, int | float) and float(value).is_integer():
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 1
        return f"{int(value):0{digits}}"
    return str(value)
