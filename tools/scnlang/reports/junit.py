"""Test results as JUnit XML."""

from __future__ import annotations

import re
from collections.abc import Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from scn_runtime.text import harmless

from ..errors import CompileError
from ..trials.suites import Suite


def _clean(value: object) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", harmless(str(value)))  # XML cannot hold these either


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    element = ElementTree.SubElement(parent, tag, {name: _clean(v) for name, v in attributes.items()})
    element.text = _clean(text) or None
    return element


def _totals(suites: Sequence[Suite]) -> dict[str, str]:
    errors = sum(suite.rules is None for suite in suites)
    return {
        "tests": str(sum(len(suite.results) for suite in suites) + errors),
        "failures": str(sum(len(suite.failures) for suite in suites)),
        "errors": str(errors),
        "time": f"{sum(sum(suite.seconds) for suite in suites):.3f}",
    }


def as_junit(suites: Sequence[Suite]) -> bytes:
    """A file that does not compile is one test with an error."""
    root = Element("testsuites", _totals(suites))
    for suite in suites:
        if suite.rules is not None and not suite.results:
            continue
        file = suite.file
        parent = _add(root, "testsuite", name=file, **_totals([suite]))
        if suite.rules is None:
            case = _add(parent, "testcase", name="compiles", classname=file, file=file)
            _add(case, "error", str(CompileError(suite.errors)), message=suite.errors[0].message)
        for result, seconds in zip(suite.results, suite.seconds, strict=True):
            name, line = result.test.name, result.test.place.line
            case = _add(
                parent, "testcase", name=name, classname=file, file=file, line=line, time=f"{seconds:.3f}"
            )
            if result.failure is not None:
                _add(case, "failure", f"{result.place}: {result.failure}", message=result.failure)
                _add(case, "system-out", "\n".join(map(str, result.log)))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
