"""A second sequence of play, for games at random: it answers each step itself, and so never waits.

Only a light game gets one. In a heavier one the time goes in the rules, and not in keeping their place.
It need only tell a watcher what a balance report counts: the clauses that fire, and where things stand.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..program import nodes as n
from ..program.nodes import Block, Expr, Statement
from .form import Function, Lowered

_MOST_WAITING = 150  # statements, in all the functions that wait
_LARGEST_INLINED = 60  # statements
_COSTLIEST_INLINED = 40
_DEEPEST = 15  # Python allows 20 loops inside each other
_UNTOLD = ("say", "picked", "begin phase")


def _size(block: Block) -> int:
    return sum(1 for _ in n.statements(block))


def _depth(block: Block) -> int:
    return max((1 + _depth(inner) for step in block for inner in step.blocks), default=0)


def as_expression(function: Function) -> Expr | None:
    """For a small function that only picks what to return. What can fail stays a call, to name its line."""
    if function.cache or function.may_fail or function.cost > _COSTLIEST_INLINED:
        return None
    result: Expr | None = None
    for step in reversed(function.body):
        match step:
            case n.Do(word="return", args=(last,)):
                result = last
            case n.If(args=(test,), blocks=((n.Do(word="return", args=(early,)),),)) if result:
                result = n.op("if", result.type, test, early, result)
            case _:
                return None
    return result


def _is_inlinable(function: Function) -> bool:
    steps = list(n.statements(function.body))
    leaves = any(isinstance(step, n.Run) or getattr(step, "word", "") == "return" for step in steps)
    return 0 < len(steps) <= _LARGEST_INLINED and not leaves


def _returning(step: Statement) -> Iterable[Statement]:
    """The outermost function has no rules to leave, so it can simply return."""
    if isinstance(step, n.Do) and step.word == "finish":
        return [step._replace(word="declare"), n.Do(step.span, (), "return")]
    return [step]


def at_random(lowered: Lowered) -> Function | None:
    """Comes once it is known which functions wait."""
    waiting = [function for function in lowered.functions if function.waits]
    if lowered.entries.get("play") not in waiting or sum(_size(one.body) for one in waiting) > _MOST_WAITING:
        return None
    uses = Counter(
        step.target for one in waiting for step in n.statements(one.body) if isinstance(step, n.Run)
    )
    twins = {
        one: Function(f"{one.name} at random", one.span, one.parameters, acts=True, is_random=True)
        for one in waiting
    }

    def straightened(step: Statement) -> Iterable[Statement]:
        match step:
            case n.Run():
                callee = twins.get(step.target, step.target)
                if step.result or uses[step.target] > 1 or not _is_inlinable(callee):
                    return [step._replace(target=callee)]
                given = zip(callee.parameters, step.args, strict=True)
                return [*(n.Assign(step.span, (value,), local) for local, value in given), *callee.body]
            case n.Assign(args=(n.Call(args=(), told=False) as call,)) if result := as_expression(
                call.target
            ):
                return [step._replace(args=(result,))]
            case n.Do() if step.word in _UNTOLD:
                return []
        return [step]

    for function, twin in twins.items():
        twin.body = n.rewrite_block(function.body, straightened)
    play = twins[lowered.entries["play"]]
    play.body = n.rewrite_block(play.body, _returning)
    return None if any(_depth(twin.body) > _DEEPEST for twin in twins.values()) else play
