"""The IR as the text of a Python module, which imports only the runtime."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template

from scn_runtime import __version__
from scn_runtime.slots import AUDITOR

from ...ir.module import Module
from ...ir.nodes import Ask, Function, Run
from ...ir.traversal import statements
from ...program.symbols import Kind
from .functions import Line, Writer
from .literals import Code, comment, literal, sequence
from .namespace import Namespace
from .objects import board, rule_objects

# Neither can come from an author, since `repr` and `comment` write out every control code.
_FUNCTION_STARTS, _LINE_TABLE = "\x01", "\x02"


def _nested(text: str) -> str:
    return text.replace("\n", "\n        ")


@cache
def _template() -> Template:
    environment = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    environment.filters |= {"comment": comment, "literal": literal, "nested": _nested}
    environment.tests["rows"] = lambda value: isinstance(value, list)
    return environment.from_string((Path(__file__).parent / "templates" / "module.py.j2").read_text("utf-8"))


def _line_table(space: Namespace, text: str, functions: list[list[Line]]) -> str:
    """For each stretch of Python, the place in the scenario that it came from."""
    table: list[tuple[int, ...]] = []
    start = 1
    for before, lines in zip(text.split(_FUNCTION_STARTS), functions, strict=False):
        start += before.count("\n")
        for number, (_, span) in enumerate(lines, start):
            place = (space.file_numbers[span.source.path], *span.source.position(span.start))
            if not table or table[-1][1:] != place:
                table.append((number, *place))
    return _nested(sequence(table))


def _holding(kind: Kind, writers: list[Writer]) -> Code:
    """Each function and name under which a rule that waits may hold pieces of the kind."""
    found = {
        f"({writer.name}, {writer.e.local(local)!r})": None
        for writer in writers
        for step in statements(writer.function.body)
        if isinstance(step, Ask | Run) and step.resume
        for local in step.resume.kept
        if local.type.kind is kind and local.type.shape != "shares"
    }
    return Code(f"[{', '.join(sorted(found))}]")


class Printed(NamedTuple):
    text: str
    space: Namespace  # with the names that it gave
    writers: dict[Function, Writer]


def printed(module: Module, sources: bool = True) -> Printed:
    """Without its `sources`, and what only describes them, a module is good for the set-up alone."""
    space = Namespace(module)
    writers = [Writer(space, one) for one in module.functions]
    functions = [writer.write() for writer in writers]
    fields = rule_objects(space, sources)
    text = _template().render(
        version=__version__,
        title=module.program.title,
        helpers=sorted(space.helpers),
        slots=space.slots | {"AUDITOR": AUDITOR},
        functions=[_FUNCTION_STARTS + "\n".join(line.text for line in lines) for lines in functions],
        board=board(space),
        constants=space.constants,
        fields=fields,
        held={
            space.type(kind.type): _holding(kind, writers) for kind in module.program.kinds if kind.face_down
        },
        has_routes=any(action.has_route for action in module.program.actions),
        lines=_LINE_TABLE,
    )
    text = text.replace(_LINE_TABLE, _line_table(space, text, functions)).replace(_FUNCTION_STARTS, "")
    return Printed(text, space, {writer.function: writer for writer in writers})


def emit(module: Module, sources: bool = True) -> str:
    return printed(module, sources).text
