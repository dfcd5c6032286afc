"""What a module needs for odds, which may ask about a procedure that play never runs."""

from __future__ import annotations

from ...ir.module import Entry
from .functions import resumer
from .linking import Linker


def constants(linker: Linker) -> dict[str, int]:
    """Before the functions are written. A question is added to the main file, as a procedure."""
    program, entries = linker.program, linker.module.entries
    for procedure in program.procedures:
        function = entries.get(procedure)
        is_own = procedure.span is not None and procedure.span.source.path == program.main.file.path
        if function and function.waits and (is_own or Entry.PLAY not in entries):
            resumer(linker, function)
    body, frame, got, _ = linker.indirect()
    return {"HAND_BACK": linker.tabled(body, body.call("hand_back", frame, got))}
