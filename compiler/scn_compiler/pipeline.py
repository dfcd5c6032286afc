"""Runs the stages in order. Each after the type checker runs only if there is no error so far."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from scn_runtime.rules import Rules

from .analysis.call_graph import CallGraph
from .assertions import check_assertions
from .blame import blamed
from .diagnostics import Diagnostic, Report, Span
from .opening import Opening, before_play, compiled, interpreted, may_not_lower
from .program.whole import Program
from .typecheck import check_types
from .uses import Finder, SourceText, load_modules

if TYPE_CHECKING:
    from .emit.python import Printed

# A save must open although its rules have one of these errors. Each leaves the program whole.
_NEWER_THAN_SAVES = ("unclear-order", "bad-advantage")
# For the fast engine, which is made from the same IR.
PRINTED: WeakKeyDictionary[Rules, Printed] = WeakKeyDictionary()


class Analysis(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    program: Program
    module: str | None = None  # the Python text. None after an error
    rules: Rules | None = None  # what running it gives

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


def run_module(text: str) -> Rules:
    """For text that this compiler has emitted."""
    names: dict[str, Any] = {"__name__": "scenario"}
    exec(compile(text, "<scenario>", "exec", dont_inherit=True), names)
    rules: Rules = names["RULES"]
    return rules


def _build(
    program: Program, report: Report, optimise: bool, sources: bool = True
) -> tuple[str, Rules] | tuple[None, None]:
    # Here, since checking seldom needs them.
    from .emit.python import printed
    from .lower import lower

    try:
        lowered = None if report.has_errors else lower(program, report, optimise)
        if lowered is None:
            return None, None
        made = printed(lowered, sources)
        rules = run_module(made.text)
        if optimise and sources:
            PRINTED[rules] = made
        return made.text, rules
    except (RecursionError, MemoryError, SyntaxError) as error:
        if isinstance(error, SyntaxError) and "too many" not in error.msg:
            raise
        help = "Move its inner parts to a `procedure` or a `value`."
        report.error(
            "over-limit", Span(program.main.tree.source, 0, 0), "A rule here is nested too deeply.", help
        )
        return None, None


def analyse(main: SourceText, find: Finder, optimise: bool = True, saved: bool = False) -> Analysis:
    """Compiles, and reports only what prevents that. The sources are `saved` if they come from a save."""
    report = Report(_NEWER_THAN_SAVES if saved else ())
    program = check_types(load_modules(main, find, report), report)
    module, rules = _build(program, report, optimise)
    return Analysis(blamed(report.diagnostics, program), program, module, rules)


def typed(main: SourceText, find: Finder, saved: bool = False) -> Analysis:
    """Only the errors of syntax, names and types, which come quickly enough to follow typing."""
    report = Report(_NEWER_THAN_SAVES if saved else ())
    program = check_types(load_modules(main, find, report), report)
    return Analysis(blamed(report.diagnostics, program), program)


@dataclass(frozen=True)
class Checked:
    diagnostics: tuple[Diagnostic, ...]
    program: Program

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    @cached_property
    def rules(self) -> Rules | None:
        """None after an error. They are built on first use, since that takes longer than the check."""
        return None if self.has_errors else _build(self.program, Report(), optimise=True)[1]


def check(main: SourceText, find: Finder) -> Checked:
    """Also tests the assertions, and looks for the mistakes of a scenario that is well formed."""
    return check_typed(typed(main, find))


def check_typed(first: Analysis, silenced: Collection[str] = ()) -> Checked:
    """Goes on from `typed`. The `silenced` codes will not be shown as warnings."""
    from .lint import find_faults  # here, since playing has no need of it

    program, report = first.program, Report()
    for found in first.diagnostics:
        report.add(found)
    opening = None if report.has_errors else _opening(program, report)
    if opening is not None and not program.main.tree.block.items:
        help = 'If it is new, begin with `scenario "Its Title"`. If not, it may have been cut short.'
        report.error(
            "empty-block", Span(program.main.tree.source, 0, 0), "This file has no rules in it.", help
        )
    return Checked(blamed(find_faults(program, opening, report, silenced), program), program)


def _opening(program: Program, report: Report) -> Opening | None:
    """Tests the assertions, and compiles no more than it must. None after an error of lowering."""
    graph = CallGraph(program)
    is_doubtful = may_not_lower(program, graph)
    if not is_doubtful and (opening := interpreted(program, graph)):
        return opening
    rules = _build(program if is_doubtful else before_play(program, graph), report, True, sources=False)[1]
    if rules is None:
        return None
    check_assertions(program, rules, report)
    return compiled(rules)
