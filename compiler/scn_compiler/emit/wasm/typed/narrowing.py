"""What `isinstance` tells of a local."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import get_args

from . import types as t
from .scope import Scope
from .types import Type


def classes_in(scope: Scope, node: ast.expr) -> list[type]:
    if isinstance(node, ast.BinOp | ast.Tuple):
        parts = [node.left, node.right] if isinstance(node, ast.BinOp) else node.elts
        return [kind for part in parts for kind in classes_in(scope, part)]
    found = scope.static(node)
    return list(get_args(found) or [found])


def facts(scope: Scope, test: ast.expr, holds: bool) -> dict[str, Type]:
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return facts(scope, operand, not holds)
        case ast.BoolOp(op=word, values=parts) if isinstance(word, ast.And) == holds:
            return {name: type for part in parts for name, type in facts(scope, part, holds).items()}
        case ast.Call(
            func=ast.Name(id="isinstance"),
            args=[ast.Name(id=name) | ast.NamedExpr(target=ast.Name(id=name)), classes],
        ) if holds and tuple not in (kinds := classes_in(scope, classes)):
            return {name: reduce(t.joined, map(t.type_of, kinds))}
    return {}


@contextmanager
def knowing(scope: Scope, test: ast.expr, holds: bool) -> Iterator[None]:
    """Afterwards it knows what it did before, but for the locals that were assigned."""
    before, added = scope.narrowed, facts(scope, test, holds)
    scope.narrowed = before | added
    yield
    scope.narrowed = {name: type for name, type in before.items() if name in scope.narrowed}
