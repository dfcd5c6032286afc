"""The one layout of a .scn file."""

from __future__ import annotations

from scn_compiler.diagnostics import Diagnostic, Span
from scn_compiler.syntax.parser import parse
from scn_runtime.errors import ScnError

from .meaning import meaning
from .printer import Printer

__all__ = ["CannotFormat", "format_text"]


class CannotFormat(ScnError):
    """The file is left as it is, for the reasons in `diagnostics`."""

    def __init__(self, diagnostics: list[Diagnostic]) -> None:
        first = diagnostics[0]
        super().__init__(f"{first.span.source.path}:{first.span.line}:{first.span.column}: {first.message}")
        self.diagnostics = diagnostics


def format_text(text: str, path: str = "<text>") -> str:
    """Keeps Windows line endings and a byte order mark where the text has them."""
    file = parse(path, text)
    if errors := [found for found in file.diagnostics if found.severity == "error"]:
        raise CannotFormat(errors)
    formatted = Printer(file).text()
    if formatted != file.source.text:
        again = parse(path, formatted)
        if any(found.severity == "error" for found in again.diagnostics) or meaning(again) != meaning(file):
            message = "Formatting would change what this file means, so it was left alone."
            help = "Check that the rows of each table and drawing are indented alike."
            raise CannotFormat([Diagnostic("error", "syntax", Span(file.source, 0, 0), message, help)])
    if 2 * text.count("\r\n") > text.count("\n"):
        formatted = formatted.replace("\n", "\r\n")
    return "\ufeff" * text.startswith("\ufeff") + formatted
