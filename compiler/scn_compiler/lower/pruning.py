"""Drops the statements that can never run or do nothing."""

from __future__ import annotations

from collections.abc import Iterable

from ..program import nodes as n
from ..program.nodes import Block, Const, Statement


def _branches(step: n.If) -> Iterable[Statement]:
    kept, otherwise = [], step.blocks[-1] if len(step.blocks) > len(step.args) else ()
    for at, (condition, block) in enumerate(zip(step.args, step.blocks, strict=False)):
        if condition == n.TRUE:
            otherwise = block
            break
        if condition != n.FALSE:
            kept.append((condition, block, step.places[at : at + 1]))
    # An author's own test may still fail or tell of a modifier.
    while kept and not otherwise and not kept[-1][1] and not step.places:
        kept.pop()
    if not kept:
        return otherwise
    conditions, blocks, places = zip(*kept, strict=True)
    return [n.If(step.span, conditions, (*blocks, otherwise) if otherwise else blocks, sum(places, ()))]


def _statement(step: Statement) -> Iterable[Statement]:
    match step:
        case n.If():
            return _branches(step)
        case n.For(args=(Const(value=()),)) | n.While(args=(n.FALSE,)):
            return ()
        case n.For(args=(Const(),), blocks=((),)):
            return ()
        case n.Run(result=None) if not step.target.body and not step.target.is_deferred:
            return ()
    return [step]


def pruned(block: Block) -> Block:
    return n.rewrite_block(block, _statement)
