"""Diagnostics as plain data. How they are shown is decided elsewhere."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

from .source import Source, Span

Severity = Literal["error", "warning", "note"]


class Note(NamedTuple):
    """A second place that helps to explain a diagnostic."""

    span: Span
    message: str


class Fix(NamedTuple):
    """Text that an editor may put in place of a span."""

    span: Span
    text: str


class Diagnostic(NamedTuple):
    severity: Severity
    code: str
    span: Span
    message: str
    help: str | None = None
    notes: tuple[Note, ...] = ()
    fix: Fix | None = None


class Report:
    """Collects diagnostics, keeping one of each code at each place. It drops those that are `excused`."""

    def __init__(self, excused: Collection[str] = ()) -> None:
        self._excused = excused
        self.additions = 0  # counts repeats too
        self._found: dict[tuple[str, int, str, str], Diagnostic] = {}

    def add(self, diagnostic: Diagnostic) -> None:
        self.additions += 1
        if diagnostic.code in self._excused:
            return
        span = diagnostic.span
        self._found.setdefault(
            (span.source.path, span.start, diagnostic.code, diagnostic.message), diagnostic
        )

    def error(
        self,
        code: str,
        span: Span,
        message: str,
        help: str | None = None,
        notes: tuple[Note, ...] = (),
        suggestion: str | None = None,
    ) -> None:
        """A `suggestion` is a replacement for the span; it becomes the help and a quick fix."""
        fix = None
        if suggestion is not None:
            help, fix = f"Did you mean `{suggestion}`?", Fix(span, suggestion)
        self.add(Diagnostic("error", code, span, message, help, notes, fix))

    def warning(
        self, code: str, span: Span, message: str, help: str | None = None, notes: tuple[Note, ...] = ()
    ) -> None:
        self.add(Diagnostic("warning", code, span, message, help, notes))

    def __len__(self) -> int:
        return len(self._found)

    def __bool__(self) -> bool:
        return True

    def mentions(self, code: str, source: Source) -> bool:
        return any(found.code == code and found.span.source is source for found in self._found.values())

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """In a stable order: by file, then place, then code."""
        return tuple(self._found[place] for place in sorted(self._found))
