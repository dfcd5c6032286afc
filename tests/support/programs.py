"""Compares typed programs whole, with every symbol and node, and which of them are one object."""

from enum import Enum

from scn_compiler.diagnostics import Source, Span
from scn_compiler.maps import Atlas
from scn_compiler.program.nodes import Expr, Local
from scn_compiler.program.symbols import Hook, Site, Symbol
from scn_compiler.program.whole import Program
from scn_compiler.uses import Module


def flattened(program):
    found, numbers, pending = [], {}, [program]
    while pending:
        one = pending.pop()
        if one is None or isinstance(one, int | str | Enum | Span | Source):
            found.append((type(one), one))
        elif isinstance(one, Module | Atlas):
            found.append(repr(one) if isinstance(one, Module) else one.labels)
        elif isinstance(one, Expr | Local | Symbol | Site | Hook | Program):
            is_new = id(one) not in numbers
            found.append((type(one), numbers.setdefault(id(one), len(numbers))))
            pending += _parts(one) if is_new else ()
        elif isinstance(one, tuple | list | dict):
            found.append((type(one), len(one)))
            pending += [*one, *one.values()] if isinstance(one, dict) else one
        else:
            found.append(one)
    return found


def _parts(one):
    if isinstance(one, Local):
        return [getattr(one, name) for name in Local.__slots__]
    return (
        one
        if isinstance(one, tuple)
        else [value for name, value in sorted(vars(one).items()) if name[0] != "_"]
    )


def first_difference(one, other):
    """With the nearest place before it. None if they are the same."""
    place = None
    for a, b in zip(flattened(one), flattened(other), strict=True):
        if a != b:
            return place, a, b
        place = f"{a[1].source.path}:{a[1].line}" if isinstance(a, tuple) and a[0] is Span else place
    return None
