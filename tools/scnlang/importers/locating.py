"""Finds the table in a sheet, among titles, legends and footnotes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from scn_runtime.text import key

from .autocorrected import whole_number
from .headings import band, is_heading, odds_readings
from .sheet import CannotImport, Cell, Sheet

_LEGEND_HEADING = re.compile(r"(?:legend|key|explanation)s?:?", re.IGNORECASE)
_NOTES_HEADING = re.compile(r"(?:legend|key|explanation|note|remark|comment|modifier)s?:?", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
ROLL_HEADING = re.compile(r"\b(?:roll|die|dice|dr|\d*d\d+)\b", re.IGNORECASE)
_SEARCHED_ROWS = 200


class Table(NamedTuple):
    heading: list[Cell]
    body: list[list[Cell]]

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in (self.heading, *self.body) for cell in row]

    def with_names_first(self, kind: str, plural: str) -> Table:
        titles = [key(cell.text) for cell in self.heading]
        names = [key(cell.text) for cell, *_ in self.body]
        wanted = (
            (kind, plural) if all(names) and len(set(names)) == len(names) else (kind, plural, "name", "id")
        )
        first = next((titles.index(title) for title in wanted if title in titles), 0)
        heading, *body = ([row[first], *row[:first], *row[first + 1 :]] for row in (self.heading, *self.body))
        return Table(heading, body)

    def transposed(self) -> Table:
        heading, *body = map(list, zip(self.heading, *self.body, strict=True))
        return Table(heading, body)


def text_around(sheet: Sheet, table: Table) -> list[str]:
    """The title, legend and footnotes, a line for each row."""
    used = set(table.cells)
    firsts = {
        row[0].row: row[0].text for row in (table.heading, *table.body)
    }  # The rolls may be on both sides.
    spare = (
        [cell.text for cell in row if cell not in used and cell.text not in ("", firsts.get(cell.row))]
        for row in sheet.rows
    )
    lines = map("  ".join, spare)
    return [line for line in lines if line]


def _is_prose(text: str) -> bool:
    return bool(re.search(r"\S ?= ?\S|^[*†]", text)) and not is_heading(text) or len(text.split()) > 4


def looks_like_crt(sheet: Sheet) -> bool:
    for heading, _ in _crt_corners(sheet):
        return bool(ROLL_HEADING.search(heading[0].text)) or is_heading(heading[1].text)
    top = _rolls_on_the_right(sheet)
    return top is not None and is_heading(sheet.rows[top][-2].text)


def _rolls_on_the_right(sheet: Sheet) -> int | None:
    """The row of headings, if the last column is that of the rolls."""
    for top, (row, below) in enumerate(pairwise(sheet.rows)):
        if len(row) > 1 and ROLL_HEADING.search(row[-1].text) and is_heading(below[-1].text):
            return top
    return None


def find_crt(sheet: Sheet) -> Table:
    """The first block with rolls down its left side, or with odds there and rolls along its top."""
    for heading, rest in _crt_corners(sheet):
        return _crt_block(sheet, heading, rest)
    if (top := _rolls_on_the_right(sheet)) is not None:
        heading, *rest = ([line[-1], *line[:-1]] for line in sheet.rows[top:])
        return _crt_block(sheet, heading, rest)
    help = "It needs a row of headings, then rows that start with a roll such as 1 or 2-3."
    raise sheet.error(sheet.first_cell, f"There is no combat results table here. {help}")


def _crt_corners(sheet: Sheet) -> Iterator[tuple[list[Cell], list[list[Cell]]]]:
    """Each heading row that stands above a roll, and the rows from that roll down."""
    for top, row in enumerate(sheet.rows[:_SEARCHED_ROWS]):
        for left, corner in enumerate(row[:-1]):
            if is_heading(corner.text) or not row[left + 1].text:
                continue
            is_named = ROLL_HEADING.search(corner.text)
            for down, below in enumerate(sheet.rows[top + 1 : top + 3], top + 1):
                if left and row[left - 1].text and below[left - 1].text and not is_named:
                    break  # They are figures in the rows of a list.
                rolls_follow = any(is_heading(line[left].text) for line in sheet.rows[down + 1 : down + 2])
                if (
                    is_named
                    and (rolls_follow or not below[left].text)
                    and below[left + 1].text
                    and is_heading(row[left + 1].text)
                    and not is_heading(below[left + 1].text)
                ):
                    yield row[left:], [line[left:] for line in sheet.rows[down:]]
                if is_heading(below[left].text) and any(cell.text for cell in below[left + 1 :]):
                    yield row[left:], [line[left:] for line in sheet.rows[down:]]
                # "Die roll" may stand on a row of its own, under the row of odds.
                if below[left + 1].text:
                    break


def _no_roll(sheet: Sheet, cell: Cell) -> CannotImport:
    found = f"`{cell.text}` is not a roll" if cell.text else "This row has results but no roll"
    return sheet.error(cell, cell.fault or f"{found}. Write 3, 2-3, 4+ or <=0.")


def _crt_block(sheet: Sheet, heading: list[Cell], rest: list[list[Cell]]) -> Table:
    across = 1 + max(1, len(list(takewhile(lambda cell: is_heading(cell.text), heading[1:]))))
    rest = [row for row in rest if any(cell.text for cell in row[:across])]
    body = list(takewhile(lambda row: is_heading(row[0].text), rest))
    if not body:
        raise _no_roll(sheet, rest[0][0])
    results = {key(cell.text) for row in body for cell in row[1:across]} - {""}
    for row in rest[len(body) : len(body) + 1]:
        filled = all(cell.text and not _is_prose(cell.text) for cell in row[1:across])
        if (
            filled
            and any(key(cell.text) in results for cell in row[1:across])
            and row[1].text != heading[1].text
        ):
            raise _no_roll(sheet, row[0])
    if across < len(heading) and _holds_results(heading, body, across, results):
        cell = heading[across if is_heading(heading[1].text) else 1]
        found = f"`{cell.text}` is not" if cell.text else "This column has no heading. It needs"
        raise sheet.error(cell, f"{found} odds such as 3:2, or a number such as 3, 2-3 or 4+.")
    for row in rest[len(body) :]:
        if is_heading(row[0].text) and row[1].text:
            sheet.doubt(row[0], "This row is apart from the table, and was left out.")
            break
    table = Table(heading[:across], [row[:across] for row in body])
    odds_down_the_side = any(band(row[0].text) is None for row in body) and all(
        odds_readings(row[0].text) for row in body
    )
    return table.transposed() if odds_down_the_side and across > 2 else table


def _holds_results(heading: list[Cell], body: list[list[Cell]], column: int, results: set[str]) -> bool:
    """Whether the column beside the table is more of it, and not a legend."""
    title, texts = heading[column].text, [key(row[column].text) for row in body]
    if texts == [key(row[0].text) for row in body] and not is_heading(title):
        return False  # The rolls are printed on both sides.
    if _NOTES_HEADING.fullmatch(title) or not any(texts) or any(map(_is_prose, [title, *texts])):
        return False
    if column + 1 < len(heading):
        if is_heading(heading[column + 1].text):
            return True
        if any(" " in row[column + 1].text for row in body):
            return False  # a legend in two columns: the result, then what it means
    return all(texts) and (any(text in results for text in texts) or not any(" " in text for text in texts))


def find_list(sheet: Sheet) -> Table:
    """The table whose heading row has the most beneath it."""
    best, most = (0, 0, 1), 0
    for top, row in enumerate(sheet.rows[:_SEARCHED_ROWS]):
        for left, right in _heading_runs(row):
            below = sheet.rows[top + 1 : top + 1 + _SEARCHED_ROWS]
            if left and not row[left - 1].text and below and all(line[left - 1].text for line in below):
                left -= 1  # the names have no heading
            titles = [key(cell.text) for cell in row[left:right]]
            if any(_repeats_one(titles, line[left:right]) for line in below):
                continue
            size = sum(bool(cell.text) for line in below if line[left].text for cell in line[left:right])
            if size > most:
                best, most = (top, left, right), size
    top, left, right = best
    if not most:
        raise sheet.error(
            sheet.first_cell,
            "There is no table here: no row of headings with rows beneath it that start with a name.",
        )
    _check_beside(sheet, top, right)
    heading = sheet.rows[top][left:right]
    return Table(heading, _list_body(sheet, heading, [row[left:right] for row in sheet.rows[top + 1 :]]))


def _repeats_one(titles: list[str], row: list[Cell]) -> bool:
    """Values recur down a column and headings do not, unless a whole heading row is printed again."""
    same = sum(key(cell.text) == title for title, cell in zip(titles[1:], row[1:], strict=True))
    return same > 0 and key(row[0].text) != titles[0]


def _heading_runs(row: list[Cell]) -> list[tuple[int, int]]:
    marks = "".join(
        " " if not cell.text or _LEGEND_HEADING.fullmatch(cell.text) or "=" in cell.text else "x"
        for cell in row
    )
    runs = [run.span() for run in re.finditer("x+", marks)]
    return [(a, b) for a, b in runs if all(whole_number(cell.text) is None for cell in row[a:b])]


def _check_beside(sheet: Sheet, top: int, right: int) -> None:
    """Whatever stands to the right must be a legend, or the author is told that it was left out."""
    heading, below = sheet.rows[top], sheet.rows[top + 1 :]
    for column in range(right, len(heading)):
        cells = [row[column] for row in (heading, *below) if row[column].text]
        if not cells:
            continue
        if _LEGEND_HEADING.fullmatch(cells[0].text) or any(_is_prose(cell.text) for cell in cells):
            return
        if column == right and not heading[column].text:
            help = "Give the column a heading, or put quotes around a cell that holds commas."
            raise sheet.error(cells[0], f"`{cells[0].text}` has no heading above it. {help}")
        sheet.doubt(cells[0], "This column is apart from the table, and was left out.")
        return


def _list_body(sheet: Sheet, heading: list[Cell], rows: list[list[Cell]]) -> list[list[Cell]]:
    body: list[list[Cell]] = []
    for row in rows:
        texts = [cell.text for cell in row]
        if texts == [cell.text for cell in heading] or not any(cell.text or cell.fault for cell in row):
            continue
        if body and _starts_a_table(sheet, body, row):
            sheet.doubt(row[0], "Another table starts here, and was left out. Copy it to a file of its own.")
            break
        is_alone = len(row) > 1 and not any(texts[1:])
        if row[0].row in sheet.prose_rows:
            continue
        if is_alone and (_is_prose(texts[0]) or re.search(r"^#|: |[.:]$", texts[0])):
            continue
        if _TOTAL.fullmatch(texts[0]):
            sheet.doubt(row[0], "This row of totals was left out.")
            continue
        body.append(row)
    if not body:
        raise sheet.error(heading[0], "This row of headings has no rows beneath it.")
    named_only = [row[0] for row in body if not any(cell.text for cell in row[1:])]
    filled = [sum(bool(cell.text) for cell in column) for column in zip(*body, strict=True)]
    if named_only and len(heading) > 2 and len(body) - len(named_only) in filled[1:] and any(filled[1:]):
        sheet.doubt(
            named_only[0], "This row holds only a name, and was kept. If it is a subheading, remove it."
        )
    return body


def _starts_a_table(sheet: Sheet, body: list[list[Cell]], row: list[Cell]) -> bool:
    """In a spreadsheet, that is a row after a gap with words in the columns that held numbers."""
    if sheet.heading_rows or row[0].row == body[-1][0].row + 1:
        return row[0].row in sheet.heading_rows
    beneath_numbers = [
        cell.text
        for above, cell in zip(body[-1][1:], row[1:], strict=True)
        if whole_number(above.text) is not None
    ]
    return any(beneath_numbers) and all(re.match(r"[^\W\d]{3}|$", text) for text in beneath_numbers)
