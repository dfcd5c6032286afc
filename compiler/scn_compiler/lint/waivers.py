"""`# allow CODE: reason`, at the end of a line that a warning shows, or just above it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..diagnostics import Diagnostic, Fix, Source, Span, key, nearest
from ..program.whole import Program

_WAIVER = re.compile(r"#\s*allow\s+(\w+(?:[-–]\w+)*)\s*(:?)(.*)", re.IGNORECASE)
# These are found in a ruleset only when a scenario that uses it is checked.
_NEED_A_SCENARIO = (
    "bad-start", "cut-off", "dead-end", "never-emitted", "outside-turns", "stray-line",
    "unreachable-objective", "unreachable-row",
)  # fmt: skip


class _Waiver(NamedTuple):
    span: Span
    code: str
    code_span: Span
    has_colon: bool
    reason: str
    line: int


def _line_waived(comment: Span) -> int:
    source, line = comment.source, comment.line
    while line < len(source.line_starts) and source.line_text(line).lstrip()[:1] in ("", "#"):
        line += 1
    return line


def _waivers(comments: Iterable[Span]) -> Iterator[_Waiver]:
    for comment in comments:
        if found := _WAIVER.match(comment.text):
            code, place = key(found[1]).replace("_", "-").replace("–", "-"), comment.part(*found.span(1))
            yield _Waiver(comment, code, place, bool(found[2]), found[3].strip(), _line_waived(comment))


def _why_unused(waiver: _Waiver, program: Program) -> Diagnostic | None:
    from ..diagnostics.catalogue import ENTRIES, RETIRED

    def warning(code: str, message: str, help: str, fix: Fix | None = None) -> Diagnostic:
        return Diagnostic("warning", code, waiver.span, message, help, fix=fix)

    code = waiver.code
    if code in RETIRED:
        return None
    if code not in ENTRIES:
        if meant := nearest(code, ENTRIES) if "-" in code else None:
            fix = Fix(waiver.code_span, meant)
            return warning("bad-waiver", f"There is no code `{code}`.", f"Did you mean `{meant}`?", fix)
        if "-" in code and waiver.has_colon:
            return warning("bad-waiver", f"There is no code `{code}`.", "`scn explain` lists the codes.")
        return None  # an ordinary comment
    if ENTRIES[code].severity == "error":
        message = f"`{code}` is an error, and only a warning can be waived."
        return warning("bad-waiver", message, "Remove this.") if "-" in code or waiver.has_colon else None
    if not (waiver.has_colon and waiver.reason):
        return warning(
            "bad-waiver", "This waiver gives no reason.", f"Write `# allow {code}: why it is right`."
        )
    if code.startswith("play-") or (code in _NEED_A_SCENARIO and not program.main.is_scenario):
        return None
    help = "Remove it, or move it to the line that the warning points at."
    return warning("unused-waiver", f"Line {waiver.line} has no `{code}` warning to waive.", help)


def waive(
    program: Program, found: Iterable[Diagnostic], report_unused: bool = False
) -> tuple[Diagnostic, ...]:
    """Without the warnings and notes that are waived. Only the main file's waivers must be of use."""
    waivers = [waiver for module in program.modules for waiver in _waivers(module.tree.comments)]
    if not waivers:
        return tuple(found)
    valid = {(w.span.source.path, w.line, w.code) for w in waivers if w.has_colon and w.reason}
    kept, used = list[Diagnostic](), set[tuple[str, int, str]]()
    for diagnostic in found:
        spans = (diagnostic.span, *(note.span for note in diagnostic.notes))
        places = valid & {(span.source.path, span.line, diagnostic.code) for span in spans}
        if places and diagnostic.severity != "error":
            used |= places
        else:
            kept.append(diagnostic)
    main: Source = program.main.tree.source
    for waiver in waivers if report_unused else ():
        is_idle = waiver.span.source is main and (main.path, waiver.line, waiver.code) not in used
        if is_idle and (fault := _why_unused(waiver, program)):
            kept.append(fault)
    return tuple(sorted(kept, key=lambda one: (one.span.source.path, one.span.start, one.code, one.message)))
