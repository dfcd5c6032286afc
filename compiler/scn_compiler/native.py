"""A program as WebAssembly, to go with rules that have been built from it."""

from __future__ import annotations

from ast import literal_eval

from scn_runtime.rules import Rules

from .diagnostics import Report
from .emit import python, wasm
from .lower import lower
from .pipeline import PRINTED
from .program.whole import Program


def native_build(program: Program, rules: Rules) -> wasm.Build | None:
    """None if only the Python engine can play it, or the rules were built without the optimiser."""
    if rules in PRINTED:
        return wasm.emit(PRINTED[rules])
    module = lower(program, Report(), optimised=True)
    if module is None:
        return None
    printed = python.printed(module, sources=False)
    lines = printed.text.rpartition("lines=")[2].partition(",\n)\n")[0]
    return wasm.emit(printed) if literal_eval(lines) == rules.lines else None
