"""Whatever takes arguments: values, procedures, attributes, tables and the built-in functions."""

from __future__ import annotations

from collections.abc import Sequence

from scn_runtime.text import plural

from ..diagnostics import Note, Span, key, nearest
from ..maps.builtins import BUILTINS
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import folded
from ..program.nodes import BROKEN, Const, Expr, Local, Op
from ..program.operations import Aggregate, Operator
from ..program.types import BOOL, FRACTION, INT, Type
from ..syntax import tree as t
from . import (
    alliances,
    arithmetic,
    chance,
    creation,
    groups,
    listening,
    map_calls,
    names,
    ranks,
    secrets,
    sets,
)
from . import expressions as e
from .namespace import unshadowed
from .scope import Scope

Arguments = tuple[t.Argument, ...]
_OF_ALLIES = ("allied", "allies_of")
FUNCTIONS = (
    *sets.AGGREGATES,
    "abs",
    "remainder",
    "points",
    "parts",
    "rank",
    "on_table",
    "link",
    "next",
    "reveal",
    "spares",
    "heard",
    *_OF_ALLIES,
    *BUILTINS,
)


def parts(node: t.Expr) -> tuple[t.Name | None, Arguments | None]:
    """The name that is called, and its arguments if it has brackets."""
    return (
        (names.dotted(node.callee), node.arguments)
        if isinstance(node, t.Call)
        else (names.dotted(node), None)
    )


def matched(
    scope: Scope,
    span: Span,
    callee: s.Symbol,
    given: Arguments | None,
    needed: Sequence[str],
    optional: Sequence[str] = (),
) -> dict[str, t.Expr] | None:
    """The argument for each parameter's name, or None after an error."""
    plain = [argument for argument in given or () if not (argument.name or argument.where or argument.binder)]
    if len(plain) == len(needed) == len(given or ()):
        return {name: argument.value for name, argument in zip(needed, plain, strict=True)}
    report, found = scope.world.report, dict[str, t.Expr]()
    form = f"{callee.name}({', '.join(needed)})" if needed else callee.name
    notes = (Note(callee.span, "It is declared here."),) if callee.span else ()
    for argument in given or ():
        if argument.where or argument.binder:
            report.error(
                "wrong-arguments",
                argument.span,
                f"`{callee.name}` takes plain values.",
                "Put braces round this to make it a set.",
            )
            return None
        if argument.name:
            name = next((name for name in (*needed, *optional) if key(name) == key(argument.name.text)), None)
            if name is None or name in found or name in needed[: len(plain)]:
                message = (
                    f"`{callee.name}` has no argument called `{argument.name.text}`."
                    if name is None
                    else f"`{name}` is given twice."
                )
                close = nearest(argument.name.text, (*needed, *optional)) if name is None else None
                report.error(
                    "wrong-arguments",
                    argument.name.span,
                    message,
                    f"It takes {', '.join((*needed, *optional)) or 'none'}.",
                    notes,
                    close,
                )
                return None
            found[name] = argument.value
    found |= {name: argument.value for name, argument in zip(needed, plain, strict=False)}
    if len(plain) > len(needed) or any(name not in found for name in needed):
        count = len(plain) + sum(name in needed[len(plain) :] for name in found)
        message = f"`{callee.name}` takes {plural(len(needed), 'argument')}, but is given {count}."
        report.error("wrong-arguments", span, message, f"Write it like `{form}`.", notes)
        return None
    return found


def arguments_for(
    scope: Scope, span: Span, callee: s.Symbol, parameters: Sequence[Local], given: Arguments | None
) -> tuple[Expr, ...] | None:
    if len({p.name for p in parameters}) < len(parameters):
        return None
    found = matched(scope, span, callee, given, [parameter.name for parameter in parameters])
    if found is None:
        return None
    return tuple(e.expect(scope, found[p.name], p.type, f"`{p.name}` of `{callee.name}`") for p in parameters)


def call(scope: Scope, node: t.Call, hint: Type | None) -> Expr:
    name, world = names.dotted(node.callee), scope.world
    if name is None:
        return scope.error("wrong-arguments", node.span, "Only a name can be followed by arguments.")
    symbol, word = world.terms.find(scope.module, name.text), key(name.text)
    is_data = isinstance(symbol, s.Kind | s.Group | s.Variable | s.Rule) or (
        isinstance(symbol, s.Value) and not symbol.parameters and node.arguments
    )
    if is_data and node.arguments and word not in FUNCTIONS:
        # Only what takes arguments can be meant, even if the file has its own list of that name.
        routines = [
            one for one in world.terms.all_seen(scope.module, name.text) if getattr(one, "parameters", ())
        ]
        symbol = unshadowed(routines)[0] if routines else symbol
    if symbol is not None and not (is_data and word in FUNCTIONS):
        return call_of(scope, node.span, name, symbol, node.arguments)
    if (
        word in ("min", "max")
        and len(node.arguments) > 1
        and not any(a.binder or a.where or a.name for a in node.arguments)
    ):
        return _arithmetic(scope, word, [argument.value for argument in node.arguments])
    if word in sets.AGGREGATES:
        return sets.aggregate(scope, word, node)
    if word in BUILTINS:
        return map_calls.call(scope, node, BUILTINS[word])
    if word == "heard":
        return listening.heard(scope, node)
    if word == "spares":
        return creation.spares(scope, node)
    if word == "reveal":
        return secrets.revealed(scope, node, hint)
    if word in _OF_ALLIES:
        return alliances.call(scope, word, node)
    if word == "on_table":
        return chance.is_on_table(scope, node)
    if word == "rank":
        return ranks.rank(scope, node)
    if word == "parts":
        return groups.parts(scope, node)
    if word == "next":
        return _next(scope, node, hint)
    if word in FUNCTIONS:
        return _built_in(scope, word, node)
    if world.events.find(scope.module, name.text):
        return scope.error(
            "misplaced", name.span, f"`{name.text}` is an event.", f"Write `emit {name.text}(…)`."
        )
    if world.actions.find(scope.module, name.text):
        help = "Only a player takes one. Put the steps in a `procedure`, or in a test write `do` first."
        return scope.error("misplaced", name.span, f"`{name.text}` is an action.", help)
    known = [text for text, _ in world.terms.spellings(scope.module)]
    what = "attribute" if hint and hint.kind is scope.program.attribute else "value, procedure or table"
    world.unknown(scope.module, name, what, [*known, *FUNCTIONS])
    return BROKEN


def _arithmetic(scope: Scope, word: str, written: list[t.Expr]) -> Expr:
    why = f"Each argument of `{word}`"
    first = e.check(scope, written[0])
    kind = first.type.kind
    is_ordered = kind is not None and kind.is_enum and word in ("min", "max")
    if is_ordered or (word == "remainder" and first.type.base != "length"):
        first = e.coerce(scope, first, written[0], first.type.one if is_ordered else INT, why)
    else:
        first = e.quantity(scope, first, written[0], why)
    wanted = FRACTION if first.type == INT and word != "remainder" else first.type
    others = [e.expect(scope, part, wanted, why) for part in written[1:]]
    return n.op(Operator(word), arithmetic.widest(first, *others), first, *others)


def _next(scope: Scope, node: t.Call, hint: Type | None) -> Expr:
    found = matched(scope, node.span, s.Symbol("next"), node.arguments, ["x"], ["among"])
    one = BROKEN if found is None else e.check(scope, found["x"], hint)
    if found is None or one.type.is_error:
        return BROKEN
    if one.type.kind is None:
        return scope.error("type-mismatch", node.span, f"`next` takes an instance, not {e.a(one.type)}.")
    type, other = one.type.one, Local("other", one.type.one)
    kind, one = one.type.kind, e.coerce(scope, one, found["x"], type, "What `next` follows")
    if "among" in found:
        among = e.expect(scope, found["among"], type.many, "`among` of `next`")
    else:
        among = scope.world.all_of(kind)
    later = n.over(
        Aggregate.FIRST, type.maybe, n.Binder(other, among, n.test(Operator.GREATER, n.get(other), one))
    )
    return n.op(
        Operator.OTHERWISE,
        type,
        later,
        n.op(Operator.OTHERWISE, type, n.op(Operator.FIRST, type.maybe, among), one),
    )


def _built_in(scope: Scope, word: str, node: t.Call) -> Expr:
    program = scope.program
    needed = {"abs": ["n"], "points": ["side"]}.get(word, ["a", "b"])
    found = matched(scope, node.span, s.Symbol(word), node.arguments, needed)
    if found is None:
        return BROKEN
    written = [found[name] for name in needed]
    if word == "points":
        return Op(
            program.points_type,
            (e.expect(scope, written[0], program.side.type, "The argument of `points`"),),
            Operator.POINTS,
            node.span,
        )
    if word == "link":
        ends = (e.expect(scope, part, program.sector.type.maybe, "Each end of a link") for part in written)
        return n.op(Operator.LINK, program.link.type.maybe, *ends)
    return _arithmetic(scope, word, written)


def call_of(scope: Scope, span: Span, name: t.Name, symbol: s.Symbol, given: Arguments | None) -> Expr:
    scope.world.refer(name.span, symbol)
    if isinstance(symbol, s.Value | s.Procedure | s.Attribute):
        arguments = arguments_for(scope, span, symbol, symbol.parameters, given)
        if arguments is None:
            return BROKEN
        if isinstance(symbol, s.Attribute):
            return _application(scope, span, symbol, arguments)
        if symbol.type is None:
            help = "Call it on a line of its own, or give it a result type."
            return scope.error("type-mismatch", span, f"The procedure `{symbol.name}` gives no result.", help)
        if isinstance(symbol, s.Value):
            scope.world.calls.append((scope.body.entry, symbol, span))
            return n.Call(symbol.type, arguments, symbol, span)
        result = Local(symbol.name, symbol.type)
        return chance.beforehand(
            scope, n.Run(span, arguments, symbol, result), result, f"The procedure `{symbol.name}`"
        )
    if isinstance(symbol, s.Escalation):
        return _clock(scope, span, symbol, given)
    if isinstance(symbol, s.Table | s.Die):
        help = f"Write `roll {span.code}`" + (
            f", or `{span.code}[4]` for one row." if isinstance(symbol, s.Table) else "."
        )
        return scope.error("misplaced", span, f"`{symbol.name}` must be rolled.", help)
    help = (
        f"Write `{name.text}[…]`."
        if isinstance(symbol, s.Variable) and symbol.index
        else "Remove the brackets."
    )
    return scope.error("wrong-arguments", span, f"`{name.text}` takes no arguments.", help)


def _application(scope: Scope, span: Span, attribute: s.Attribute, arguments: tuple[Expr, ...]) -> Expr:
    program, owner = scope.program, scope.owner
    scope.world.forgo()
    arguments = tuple(map(folded, arguments))
    if any(part.type.is_error for argument in arguments for part in n.walk(argument)):
        return BROKEN
    known = tuple(argument.value for argument in arguments if isinstance(argument, Const))
    if len(known) == len(arguments):
        return Const(program.attribute.type, program.application(attribute, known))
    found = Op(program.attribute.type, arguments, Operator.APPLY, (attribute, span))
    if isinstance(owner, s.Attribute) and n.free_locals(found) <= set(owner.parameters) and owner.parameters:
        owner.applied.append(found)
        return found
    help = "Use numbers, instances and regions. For what changes, let the attribute read a value or a field."
    return scope.error("not-constant", span, "An attribute's arguments must be known before play.", help)


def _clock(scope: Scope, span: Span, clock: s.Escalation, given: Arguments | None) -> Expr:
    parameters, bearer = [binder.local for binder in clock.binders], tuple[Expr, ...]()
    if isinstance(clock.owner, s.Attribute):
        if scope.owner is clock.owner and len(given or ()) <= len(parameters):
            bearer = (n.get(clock.owner.bearer),)
        else:
            parameters.insert(0, clock.owner.bearer)
    arguments = arguments_for(scope, span, clock, parameters, given)
    return BROKEN if arguments is None else Op(e.CLOCK, bearer + arguments, Operator.CLOCK, clock)


def index(scope: Scope, node: t.Index) -> Expr:
    name, given = parts(node.owner)
    local = scope.locals.get(key(name.text)) if name else None
    symbol = scope.world.terms.find(scope.module, name.text) if name and not local else None
    if isinstance(symbol, s.Table) and name and len(node.keys) == 1:
        scope.world.refer(name.span, symbol)
        found = chance.table_arguments(scope, node.owner.span, symbol, given)
        row = e.expect(scope, node.keys[0], INT, "The roll")
        return (
            BROKEN
            if found is None
            else Op(symbol.type, (n.op(Operator.ADD, INT, row, found[2]), *found[:2]), Operator.CELL, symbol)
        )
    if local and name and local.type.shape == "shares" and len(node.keys) == 1:
        scope.world.refer(name.span, local)
        return n.op(
            Operator.SHARE, INT, n.get(local), e.expect(scope, node.keys[0], local.type.one, "The index")
        )
    if isinstance(symbol, s.Variable) and name and symbol.index and given is None:
        scope.world.refer(name.span, symbol)
        if len(symbol.index) != len(node.keys):
            form = f"{name.text}[{', '.join(kind.name for kind in symbol.index)}]"
            return scope.error("wrong-arguments", node.span, f"`{name.text}` is indexed as `{form}`.")
        keys = zip(node.keys, symbol.index, strict=True)
        return n.read(
            symbol, *(e.expect(scope, part, kind.type, f"The index of `{name.text}`") for part, kind in keys)
        )
    if isinstance(symbol, s.Value) and name and not (symbol.type and symbol.type.is_group):
        return scope.error(
            "wrong-arguments", node.span, f"`{name.text}` takes round brackets.", f"Write `{name.text}(…)`."
        )
    owner = e.check(scope, node.owner)
    if owner.type.is_error:
        return BROKEN
    if owner.type.is_group and len(node.keys) == 1:
        return n.op(
            Operator.COUNT_OF, INT, owner, e.expect(scope, node.keys[0], owner.type.maybe, "The index")
        )
    return scope.error(
        "wrong-arguments",
        node.span,
        "Only an indexed `var`, a `crt`, a group or a share takes square brackets.",
    )


def attribute_named(scope: Scope, node: t.Expr) -> s.Attribute | None:
    """An attribute's name without arguments stands for it whatever its arguments."""
    name, given = parts(node)
    if name is None or given is not None or key(name.text) in scope.locals:
        return None
    symbol = scope.world.terms.find(scope.module, name.text)
    if not isinstance(symbol, s.Attribute):
        return None
    scope.world.refer(name.span, symbol)
    return symbol


def attribute_of(scope: Scope, found: Expr) -> s.Attribute | None:
    if isinstance(found, Const) and found.type.kind is scope.program.attribute and found.value is not None:
        scope.world.forgo()
        return list(scope.program.applications)[int(found.value)].attribute
    return found.detail[0] if isinstance(found, Op) and found.word is Operator.APPLY else None


def bearer(scope: Scope, node: t.Expr, attribute: s.Attribute | None) -> Expr:
    """Something that can have this attribute, or any attribute. It may be `none`."""
    if attribute is not None:
        return e.expect(scope, node, attribute.bearer.type.maybe, f"What has `{attribute.name}`")
    found = e.plain(scope, node, scope.program.sector.type if isinstance(node, t.Number) else None)
    if found.type.is_error or (
        found.type.kind and "attributes" in found.type.kind.fields and not found.type.is_many
    ):
        return found
    return scope.error("type-mismatch", node.span, f"No attribute is declared for {e.a(found.type)}.")


def has(scope: Scope, node: t.Binary) -> Expr:
    attribute = attribute_named(scope, node.right)
    which = []
    if attribute is None:
        which.append(e.expect(scope, node.right, scope.program.attribute.type, "What follows `has`"))
        if which[0].type.is_error:
            return BROKEN
        attribute = attribute_of(scope, which[0])
    return Op(BOOL, (bearer(scope, node.left, attribute), *which), Operator.HAS, attribute)
