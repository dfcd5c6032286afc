"""Lines up the cells of a table as a terminal or an editor shows them."""

from __future__ import annotations

from collections.abc import Sequence

from wcwidth import wcswidth


def width(text: str) -> int:
    columns = len(text) if text.isascii() else int(wcswidth(text))
    return columns if columns >= 0 else len(text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def aligned(rows: Sequence[Sequence[str] | None]) -> list[str]:
    """One line for each row, where None is a row of dashes. A short row stays short."""
    widths: list[int] = []
    for row in rows:
        for column, cell in enumerate(row or ()):
            if column == len(widths):
                widths.append(1)
            widths[column] = max(widths[column], width(cell))
    dashes = "|" + "".join("-" * (columns + 2) + "|" for columns in widths or [1])
    return [
        dashes
        if row is None
        else "|" + "".join(f" {padded(c, w)} |" for c, w in zip(row, widths, strict=False))
        for row in rows
    ]
