"""Which uses of a value put its modifiers in the story.

Those whose result a rule acts on do. Those that only sift or search do not, nor any that touch a secret.
"""

from __future__ import annotations

from functools import partial

from ..program import nodes as n
from ..program.nodes import Expr, Statement
from .effects import reads_of
from .form import Function


def _is_open(node: Expr) -> bool:
    return not any(variable.seen_by for variable in reads_of(n.walk(node)))


def _told(node: Expr, acts: bool) -> Expr:
    if isinstance(node, n.Lambda) or node.type.is_many or not (node.args or isinstance(node, n.Call)):
        return node
    if isinstance(node, n.Over):
        is_loud = node.word in ("sum", "min", "max")
        return node._replace(args=(*node.args[:2], _told(node.args[2], False))) if is_loud else node
    node = node._replace(args=tuple([_told(part, acts) for part in node.args]))
    if isinstance(node, n.Call) and node.target.tells:
        return node._replace(told=_is_open(node))
    if acts and isinstance(node, n.Op) and node.word == "cell" and node.detail.die and _is_open(node):
        return node._replace(word="told cell")
    return node


def _statement(acts: bool, step: Statement) -> list[Statement]:
    is_quiet = isinstance(step, n.For | n.While) or (isinstance(step, n.If) and not step.places)
    is_quiet |= isinstance(step, n.Do) and step.word != "return"
    is_quiet |= isinstance(step, n.Write) and step.variable.seen_by is not None
    return [step if is_quiet else step._replace(args=tuple([_told(part, acts) for part in step.args]))]


def narrate(function: Function) -> None:
    """For a function whose callees have been narrated."""
    if not (function.secret or function.for_tests):
        function.body = n.rewrite_block(function.body, partial(_statement, function.acts))
    if not function.acts:
        function.tells |= any(
            isinstance(step, n.Do) and step.word == "modified" for step in n.statements(function.body)
        )
        function.tells |= any(isinstance(node, n.Call) and node.told for node in n.expressions(function.body))
