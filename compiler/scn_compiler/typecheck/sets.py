"""Sets, ranges, binders, and the functions that range over them."""

from __future__ import annotations

from collections.abc import Iterable

from ..program import nodes as n
from ..program.folding import fold
from ..program.nodes import BROKEN, Binder, Const, Expr, Local, Op
from ..program.operations import Aggregate, Operator
from ..program.types import BOOL, EMPTY, ERROR, FRACTION, INT, LENGTH, TEXT, Type, fits
from ..syntax import tree as t
from ..syntax.layout import Text
from ..syntax.strings import one_line
from . import expressions as e
from . import groups, names, places, routes
from .scope import Scope

AGGREGATES = {
    "any": "any(u in units where u.spent)",
    "count": "count(u in units where u.spent)",
    "first": "first(u in units where u.spent)",
    "all": "all(u.spent for u in units)",
    "sum": "sum(u.attack for u in units)",
    "min": "min(u.attack for u in units)",
    "max": "max(u.attack for u in units)",
    "highest": "highest(u.attack for u in units)",
    "lowest": "lowest(u.attack for u in units)",
    "listed": 'listed("{u} in {u.at}" for u in units)',
}


def unordered(found: Expr) -> Expr:
    return n.op(Operator.SORTED, found.type.many, found) if found.type.shape == "list" else found


def _as_members(scope: Scope, found: Expr, node: t.Expr) -> Expr:
    return groups.kinds(routes.entered(scope, found, node))


def members(scope: Scope, node: t.Expr, why: str, hint: Type | None = None, offers: bool = False) -> Expr:
    found = (
        names.lookup(scope, node, hint, wants_set=True)
        if isinstance(node, t.Name)
        else e.check(scope, node, hint)
    )
    found = _as_members(scope, found, node)
    if found.type.is_offer:
        return found if offers else e.misplaced_offer(scope, found, node)
    if found.type.is_many or found.type.is_error:
        return found
    help = f"Write `{{{node.span.code}}}` for a set of one." if found.type.kind else None
    help = f"Write `1..{node.span.code}` to count up to it." if found.type == INT else help
    return scope.error(
        "type-mismatch",
        node.span,
        f"{why} must be a set, but `{one_line(node.span.code, 60)}` is {e.a(found.type)}.",
        help,
    )


def bind(scope: Scope, written: Iterable[t.Binder], offers: bool = False) -> tuple[Scope, tuple[Binder, ...]]:
    """The scope in which the binders' names stand for members that pass. A player picks from `offers`."""
    binders, scope = [], scope.pure()
    for binder in written:
        source = members(scope, binder.source, "What follows `in`", offers=offers)
        if source.type == EMPTY:
            source = scope.error(
                "type-mismatch", binder.source.span, "This set is empty, so I cannot tell what it holds."
            )
        local = Local(binder.name.text, source.type.member, binder.name.span)
        scope = scope.inner([local])
        binders.append(Binder(local, source, e.condition(scope, binder.where)))
        scope.learn(binders[-1].condition)
    return scope, tuple(binders)


def _as_binder(argument: t.Argument) -> t.Binder | None:
    value = argument.value
    if argument.name or argument.binder:
        return None
    if isinstance(value, t.Binary) and value.operator == "in" and isinstance(value.left, t.Name):
        return t.Binder(argument.span, value.left, value.right, argument.where)
    return None


def _split(arguments: tuple[t.Argument, ...]) -> tuple[t.Expr | None, list[t.Binder]] | None:
    """The element, if there is one, and the binders. None if the arguments are not of that form."""
    if not arguments:
        return None
    head = arguments[0]
    binders = [head.binder or _as_binder(head), *map(_as_binder, arguments[1:])]
    if None in binders:
        return None
    return head.value if head.binder else None, [binder for binder in binders if binder]


def nest(
    binders: tuple[Binder, ...], innermost: Aggregate, outer: Aggregate, type: Type, element: Expr | None
) -> Expr:
    found: Expr = n.over(innermost, type, binders[-1], element)
    for binder in binders[-2::-1]:
        found = n.over(outer, type, binder, found)
    return found


def literal(scope: Scope, node: t.SetLiteral, hint: Type | None) -> Expr:
    if form := _split(node.arguments):
        inner, binders = bind(scope, form[1])
        if form[0] is None and len(binders) == 1:
            return groups.passing(binders[0]) or unordered(n.members_of(binders[0]))
        element = e.plain(inner, form[0], hint) if form[0] else n.get(binders[-1].local)
        element = groups.kinds(element)
        if element.type.is_error or element.type.base == "nothing":
            return BROKEN if element.type.is_error else Const(EMPTY, ())
        return nest(
            binders,
            Aggregate.JOIN if element.type.is_many else Aggregate.COLLECT,
            Aggregate.JOIN,
            element.type.many,
            element,
        )
    if stray := next((part for part in node.arguments if part.name or part.where or part.binder), None):
        return scope.error(
            "syntax",
            stray.span,
            "This is not a member of a set.",
            "Write `{a, b}` or `{u in units where …}`.",
        )
    written = sorted((part.value for part in node.arguments), key=lambda part: names.is_vague(scope, part))
    type, singles, sets = EMPTY, list[Expr](), list[Expr]()
    for part in written:
        found = unordered(groups.kinds(e.plain(scope, part, hint if type == EMPTY else type)))
        type = found.type.many if type == EMPTY or (type.one, found.type.one) == (INT, FRACTION) else type
        if found.type.base != "nothing" and not fits(found.type.many, type):
            found = e.coerce(scope, found, part, type.one, "Each member of this set")
        if found.type.is_error:
            return BROKEN
        (sets if found.type.is_many else singles).append(found)
    whole = fold(n.op(Operator.SET, type, *singles))
    for other in sets:
        whole = fold(n.op(Operator.UNION, type, whole, other))
    return whole


def stretch(scope: Scope, node: t.Binary, hint: Type | None) -> Expr:
    low, high = e.pair(scope, node.left, node.right, hint.one if hint else None)
    kind = low.type.kind
    if low.type.is_error or high.type.is_error:
        return BROKEN
    if kind is None:
        wanted = LENGTH if low.type == LENGTH else INT
        low = e.coerce(scope, low, node.left, wanted, "The start of a range")
        return n.op(
            Operator.NUMBERS,
            wanted.many,
            low,
            e.coerce(scope, high, node.right, wanted, "The end of this range"),
        )
    high = e.coerce(scope, high, node.right, kind.type, "The end of this range")
    first, last = (
        e.constant(scope, end, part, "The end of a range of instances")
        for end, part in ((low, node.left), (high, node.right))
    )
    if first is None or last is None:
        return BROKEN
    scope.world.forgo()
    if kind.instances[first.value].on_map or kind.instances[last.value].on_map:
        found = places.sectors_of(scope, Text(node.span.code, node.span))
        return BROKEN if found is None else Const(kind.type.many, found)
    return Const(kind.type.many, tuple(range(min(first.value, last.value), max(first.value, last.value) + 1)))


def membership(scope: Scope, node: t.Binary) -> Expr:
    one, group = e.pair(scope, node.left, node.right)
    if one.type.is_error or group.type.is_error:
        return BROKEN
    if group.type.is_offer:
        return e.misplaced_offer(scope, group, node.right)
    group = _as_members(scope, group, node.right)
    if not group.type.is_many:
        said = f"`{one_line(node.right.span.code, 60)}` is {e.a(group.type)}, not a set."
        return scope.error("type-mismatch", node.right.span, said, "Write `==` to compare two single things.")
    if group.type != EMPTY:
        wanted = FRACTION if group.type.one == INT else group.type
        one = e.coerce(scope, one, node.left, wanted.maybe, "What is looked for in this set")
    if isinstance(group, Op) and group.word is Operator.NUMBERS:
        return n.test(Operator.BETWEEN, one, *group.args)
    return n.test(Operator.IN, one, unordered(group))


def joined(scope: Scope, node: t.Binary, left: Expr, right: Expr) -> Expr:
    type = (right if left.type == EMPTY else left).type.many
    adds, why = node.operator == "+", f"What follows `{node.operator}` here"
    if right.type.is_many:
        return n.op(
            Operator.UNION if adds else Operator.DIFFERENCE,
            type,
            unordered(left),
            e.coerce(scope, right, node.right, type, why),
        )
    return n.op(
        Operator.WITH if adds else Operator.WITHOUT,
        type,
        unordered(left),
        e.coerce(scope, right, node.right, type.maybe, why),
    )


def _of_a_set(scope: Scope, word: str, node: t.Expr) -> Expr:
    group = members(scope, node, f"What `{word}` is given")
    if group.type.is_error:
        return BROKEN
    if (troops := groups.of_kinds(group)) and word in ("any", "count"):
        return n.op(Operator.HEADCOUNT, INT, troops) if word == "count" else n.test(Operator.FILLED, troops)
    if word in ("any", "count", "first"):
        meaning, type = {
            "any": (Operator.FILLED, BOOL),
            "count": (Operator.SIZE, INT),
            "first": (Operator.FIRST, group.type.maybe),
        }[word]
        return n.op(meaning, type, group)
    binder = Binder(Local("each", group.type.one), group, n.TRUE)
    return _measured(scope, word, (binder,), n.get(binder.local), node)


def _measured(scope: Scope, word: str, binders: tuple[Binder, ...], element: Expr, node: t.Expr) -> Expr:
    kind = element.type.kind
    if word == "sum" and groups.are_troops(element.type):
        element = groups.as_group(element)
        return nest(binders, Aggregate.MERGE_ALL, Aggregate.MERGE_ALL, element.type, element)
    if kind and kind.is_enum and word != "sum":
        element = e.coerce(scope, element, node, kind.type, f"What `{word}` compares")
    else:
        element = e.quantity(
            scope, element, node, f"What `{word}` {'adds up' if word == 'sum' else 'compares'}"
        )
    if element.type.is_error:
        return BROKEN
    if word == "sum":
        return nest(binders, Aggregate.SUM, Aggregate.SUM, element.type, element)
    if word in ("highest", "lowest"):
        return n.over(Aggregate(word), binders[0].local.type.maybe, binders[0], element)
    if len(binders) > 1:
        binders = (
            Binder(
                Local("each", element.type),
                nest(binders, Aggregate.LIST, Aggregate.CHAIN, Type(element.type.base, "list"), element),
                n.TRUE,
            ),
        )
        element = n.get(binders[0].local)
    complaint = f"There is nothing to take the `{word}` of. Add `otherwise …` for that case."
    return Op(
        element.type,
        (n.over(Aggregate(word), element.type.maybe, binders[0], element),),
        Operator.THE,
        complaint,
    )


def aggregate(scope: Scope, word: str, node: t.Call) -> Expr:
    form, only = _split(node.arguments), node.arguments[0] if len(node.arguments) == 1 else None
    if (
        form is None
        and only
        and not (only.name or only.where)
        and word in ("any", "count", "first", "sum", "min", "max")
    ):
        return _of_a_set(scope, word, only.value)
    takes_element = word not in ("any", "count", "first")
    is_single = word in ("first", "highest", "lowest")
    if form is None or (form[0] is None and takes_element) or (is_single and len(form[1]) > 1):
        return scope.error(
            "wrong-arguments",
            node.span,
            f"This is not how `{word}` is written.",
            f"Write it like `{AGGREGATES[word]}`.",
        )
    written, (inner, binders) = form[0], bind(scope, form[1])
    if written is not None and word in ("any", "count", "first", "all"):
        holds = e.condition(inner, written)
        last = binders[-1]._replace(
            condition=n.all_of([binders[-1].condition, n.negation(holds) if word == "all" else holds])
        )
        binders = (*binders[:-1], last)
    if word in ("any", "all"):
        return n.exists(binders, n.TRUE) if word == "any" else n.negation(n.exists(binders, n.TRUE))
    if word == "count" and (troops := groups.passing(binders[-1])):
        total = n.op(Operator.HEADCOUNT, INT, troops)
        return nest(binders[:-1], Aggregate.SUM, Aggregate.SUM, INT, total) if binders[1:] else total
    if word == "count":
        return nest(binders, Aggregate.COUNT, Aggregate.SUM, INT, None)
    if word == "first":
        return n.over(
            Aggregate.FIRST,
            binders[0].local.type.maybe if binders[0].local.type != ERROR else ERROR,
            binders[0],
        )
    assert written is not None
    if word == "listed":
        each = n.text(e.plain(inner, written))
        return n.text(nest(binders, Aggregate.LIST, Aggregate.CHAIN, Type(TEXT.base, "list"), each))
    return _measured(inner, word, binders, e.check(inner, written), written)
