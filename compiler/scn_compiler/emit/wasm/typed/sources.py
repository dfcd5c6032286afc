"""The syntax tree of a Python function."""

from __future__ import annotations

import ast
import inspect
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

_LARGEST_INLINED = 45  # nodes


class Outside(Exception):
    """Some code is not in the subset. Its text starts with the file and the line."""

    place = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.args[0]}" if self.place else str(self.args[0])


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """By their first lines."""
    top = ast.parse(Path(file).read_bytes()).body
    nodes = (one for node in top for one in (node.body if isinstance(node, ast.ClassDef) else [node]))
    return {
        min([node.lineno, *(one.lineno for one in node.decorator_list)]): node
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }


class Source:
    def __init__(self, function: FunctionType) -> None:
        self.function, self.names, self.file = function, function.__globals__, function.__code__.co_filename
        self.name = function.__qualname__
        node = Path(self.file).is_file() and _definitions(self.file).get(function.__code__.co_firstlineno)
        if not node or node.args.vararg or node.args.kwarg:
            raise Outside(f"`{self.name}` must be a method or at the top of a file, and take no `*` or `**`")
        self.node = node
        self.body = node.body[ast.get_docstring(node, clean=False) is not None :]
        self.parameters = [
            one.arg for one in (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
        ]
        self.owner: Any = self.names.get(self.name.rpartition(".")[0])
        self.is_generator = inspect.isgeneratorfunction(function)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        given = inspect.signature(self.function).parameters.values()
        return {one.name: one.default for one in given if one.default is not one.empty}

    @cached_property
    def is_small(self) -> bool:
        parts = [one for step in self.body for one in ast.walk(step) if hasattr(one, "lineno")]
        loops = (ast.For, ast.While, ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
        return len(parts) <= _LARGEST_INLINED and not any(isinstance(one, loops) for one in parts)


@cache
def source_of(function: Any) -> Source:
    plain = inspect.unwrap(function)
    if not isinstance(plain, FunctionType):
        raise Outside(f"`{getattr(function, '__name__', function)}` is not in the subset")
    return Source(plain) if plain is function else source_of(plain)
