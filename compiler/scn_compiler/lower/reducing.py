"""Replaces what is left of the language in a body with calls, reads and writes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold
from ..program.nodes import Block, Const, Expr, Statement
from . import attachments, events, sequence, values, victory
from .context import Context, call, record, write
from .form import Function, Lookup


def procedure_function(context: Context, procedure: s.Procedure) -> Function:
    traits = {"acts": True, "for_tests": procedure.for_tests, "label": procedure.name}
    return context.function(
        procedure, procedure.name, procedure.span, procedure.parameters, lambda: procedure.body, **traits
    )


def _links(context: Context) -> Lookup:
    starts, ends, one_way = (
        context.program.link.fields[name].initial or () for name in ("from", "to", "one_way")
    )
    links = list(enumerate(zip(starts, ends, one_way, strict=True)))
    back = {(b, a): number for number, (a, b, is_one_way) in links if not is_one_way}
    return Lookup("link between", back | {(a, b): number for number, (a, b, _) in links})


def _applications(context: Context, attribute: s.Attribute) -> Lookup:
    known = context.program.applications.items()
    return Lookup(
        f"{attribute.name} with",
        {one.arguments: number for one, number in known if one.attribute is attribute},
    )


def _looked_up(node: n.Op, lookup: Lookup) -> Expr:
    key = fold(record(*node.args))
    return (
        Const(node.type, lookup.entries.get(key.value))
        if isinstance(key, Const)
        else n.Op(node.type, (key,), "lookup", lookup)
    )


def _expression(context: Context, node: Expr) -> Expr:
    if isinstance(node, n.Call) and isinstance(node.target, s.Value):
        return node._replace(target=values.value_function(context, node.target))
    match node:
        case n.Op(word="has"):
            return n.rewrite(attachments.has(context, node), fold)
        case n.Op(word="in force"):
            return events.in_force(context, *node.detail)
        case n.Op(word="points"):
            return call(victory.points_function(context), node.type, node.detail, *node.args)
        case n.Op(word="link"):
            return _looked_up(node, context.once("links", lambda: _links(context)))
        case n.Op(word="apply", detail=(attribute, _)):
            return _looked_up(
                node, context.once(("apply", attribute), lambda: _applications(context, attribute))
            )
        case n.Op(word="family"):
            return Const(node.type, tuple(_applications(context, node.detail).entries.values()))
    return fold(node)


def _statement(context: Context, step: Statement) -> Iterable[Statement]:
    step = step._replace(args=tuple([n.rewrite(part, partial(_expression, context)) for part in step.args]))
    match step:
        case n.Run(target=s.Procedure() as procedure):
            return [step._replace(target=procedure_function(context, procedure))]
        case n.Run(target=s.Event() as event):
            return [step._replace(target=events.event_function(context, event))]
        case n.Run(target=s.Phase() as phase):
            return [step._replace(target=sequence.phase_function(context, phase, bool(step.args)))]
        case n.Do(word="queue"):
            return [events.enqueue(context, step)]
        case n.Do(word="end phase"):
            return [write(step.span, context.lowered.phase_ended, n.TRUE)]
        case n.Do(word="start" | "stop"):
            return reduced(context, events.switch(context, step.span, step.word == "start", *step.subject))
    return [step]


def reduced(context: Context, block: Block) -> Block:
    return n.rewrite_block(block, partial(_statement, context))
