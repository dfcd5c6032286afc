"""Keeps a long list of errors short enough to read."""

from __future__ import annotations

from collections import defaultdict

from scn_runtime.text import plural

from .. import limits
from ..diagnostics import Diagnostic, Note

_ABOUT_A_DECLARATION = ("unknown-name", "not-assignable")
_ONE_CAUSE = 3  # so many errors about one name come from its declaration, not from each use
_MOST_NOTES = 3


def condensed(found: tuple[Diagnostic, ...]) -> tuple[Diagnostic, ...]:
    alike: dict[object, list[Diagnostic]] = defaultdict(list)
    for one in found:
        if one.code in _ABOUT_A_DECLARATION:
            alike[_subject(one)].append(one)
    kept = []
    for one in found:
        same = alike.get(_subject(one), []) if one.code in _ABOUT_A_DECLARATION else []
        if len(same) < _ONE_CAUSE:
            kept.append(one)
        elif one is same[0]:
            kept.append(_with_the_others(one, same[1:]))
    if len(kept) > limits.ERRORS and kept[limits.ERRORS].severity == "error":
        message = f"There are more errors from here on. Only the first {limits.ERRORS} are shown."
        kept[limits.ERRORS :] = [Diagnostic("error", "over-limit", kept[limits.ERRORS].span, message)]
    return tuple(kept)


def _subject(one: Diagnostic) -> object:
    return one.span.source, one.code, one.span.text.rpartition(".")[2].casefold()


def _with_the_others(first: Diagnostic, others: list[Diagnostic]) -> Diagnostic:
    notes = [Note(other.span, "Also here.") for other in others[:_MOST_NOTES]]
    if (more := len(others) - _MOST_NOTES) > 0:
        notes[-1] = notes[-1]._replace(message=f"Also here, and in {plural(more, 'more place')}.")
    return first._replace(notes=(*first.notes, *notes))
