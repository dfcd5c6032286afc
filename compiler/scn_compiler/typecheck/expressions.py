"""The type of each expression. A `hint` is the type that its place wants, which tells what labels mean."""

from __future__ import annotations

from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold
from ..program.nodes import BROKEN, Const, Expr, Op
from ..program.operations import Operator
from ..program.types import BOOL, ERROR, FRACTION, INT, LENGTH, TEXT, Type, common, fits
from ..syntax import tree as t
from ..syntax.parser import parse_expression
from ..syntax.strings import UNCLOSED, one_line, parts_of
from . import arithmetic, calls, chains, chance, creation, groups, names, presence, ranks, sets
from .scope import Scope

CLOCK = Type("escalation")


def a(type: Type) -> str:
    """A type in a sentence."""
    words = {INT: "a number", BOOL: "true or false", TEXT: "text"}.get(type) or str(type)
    if type.base == "nothing" or type in (INT, BOOL, TEXT):
        return words
    if type.is_offer:
        return f"a choice of {'parts' if type.kind else 'paths'}"
    if type.shape == "?":
        return f"{a(type.one)} or none"
    return f"{'an' if words[0].lower() in 'aeio' else 'a'} {words}"


def check(scope: Scope, node: t.Expr, hint: Type | None = None) -> Expr:
    found = _checked(scope, node, hint)
    if scope.operands is not None:
        scope.operands.append((node.span, found))
    return found


def _checked(scope: Scope, node: t.Expr, hint: Type | None) -> Expr:
    match node:
        case t.Name():
            return names.lookup(scope, node, hint)
        case t.Member():
            return names.member(scope, node, hint)
        case t.Call():
            return calls.call(scope, node, hint)
        case t.Number():
            return names.whole_number(scope, node, hint)
        case t.Binary():
            return _binary(scope, node, hint)
        case t.Unary():
            return _unary(scope, node, hint)
        case t.Constant():
            return n.NOTHING if node.value is None else Const(BOOL, node.value)
        case t.Conditional():
            return chains.conditional(scope, node, hint)
        case t.Chain():
            return chains.chain(scope, node, hint)
        case t.SetLiteral():
            return sets.literal(scope, node, hint)
        case t.Index():
            return calls.index(scope, node)
        case t.String():
            return message(scope, node)
        case t.Create():
            return creation.create(scope, node)
        case t.Roll():
            return chance.roll(scope, node)
        case t.Length():
            return arithmetic.length(scope, node)
        case t.Decimal():
            return arithmetic.decimal(scope, node, hint)
    return scope.error(
        "misplaced", node.span, "Dice must be rolled to give a number.", f"Write `roll {node.span.code}`."
    )


def plain(scope: Scope, node: t.Expr, hint: Type | None = None) -> Expr:
    """For where any type will do, if it is one that a name can hold."""
    found = scope.known(check(scope, node, hint))
    if found.type.is_offer:
        return misplaced_offer(scope, found, node)
    if found.type == CLOCK or found.type.shape == "shares":
        form = ".running" if found.type == CLOCK else "[x]"
        return scope.error(
            "type-mismatch", node.span, "This is not a value by itself.", f"Write `{node.span.code}{form}`."
        )
    return found


def misplaced_offer(scope: Scope, found: Expr, node: t.Expr) -> Expr:
    if found.type.kind:
        help = "It follows `in`, in an action's parameter or in `choose`."
    else:
        help = "It follows `in`, in an action's last parameter. For one path, write `cheapest_route(…)`."
    return scope.error("misplaced", node.span, f"This is {a(found.type)}, for a player to pick from.", help)


def coerce(scope: Scope, found: Expr, node: t.Expr, wanted: Type, why: str) -> Expr:
    """`why` names the place that wants the type, such as "A condition"."""
    given = found.type
    if fits(given, wanted):
        return found
    text = one_line(node.span.code, 60)
    if given.shape == "list" and fits(given.many, wanted):
        return n.op(Operator.SORTED, wanted, found)
    if wanted == given.group and groups.is_troop(given):
        return groups.as_group(found)
    if given.shape == "?" and wanted == given.many and isinstance(node, t.Call):
        return n.op(Operator.SET, wanted, found)  # such as `first(…)`: a set of one, or of none
    if given.is_offer:
        return misplaced_offer(scope, found, node)
    if given.base == FRACTION.base and wanted.base == INT.base and not (given.is_many or wanted.is_many):
        is_whole = isinstance(node, t.Chain | t.Conditional) or getattr(node, "operator", "*") not in "*/"
        help = f"Write `{f'({text})' if is_whole else text} rounded down` or `rounded up`."
        return scope.error(
            "missing-rounding", node.span, f"{why} must be a whole number, but `{text}` may not be.", help
        )
    if wanted.base == FRACTION.base and given.base != FRACTION.base:
        wanted = wanted._replace(base=INT.base)  # which is called "a number"
    if given == wanted.maybe and not wanted.shape:
        if scope.was_tested(found):
            return scope.insist(found, node.span)
        help = f"Test `{text} != none` first, add `otherwise …`, or write `the {text}` if it never is."
        return presence.presumed(
            scope, found, node.span, f"{why} must be {a(wanted)}, but `{text}` may be none.", help
        )
    return scope.error(
        "type-mismatch",
        node.span,
        f"{why} must be {a(wanted)}, but `{text}` is {a(given)}.",
        _remedy(given, wanted, text),
    )


def _remedy(given: Type, wanted: Type, text: str) -> str | None:
    if wanted == BOOL:
        tests = {
            "?": f"{text} != none",
            "set": f"any({text})",
            "group": f"any({text})",
            "": f"{text} > 0" if given == INT else "",
        }
        form = f"{text}.running" if given == CLOCK else tests.get(given.shape)
        return f"Write `{form}`." if form else "Compare it with something."
    if wanted == given.many:
        return f"Write `{{{text}}}` for a set of one."
    if wanted.is_group and given == LENGTH:
        return "Outside a table, write troops as `2 * foot + horse`."
    if wanted.is_group and given == wanted.many:
        return (
            f"For one of each, write `sum(t for t in {text})`. To filter a group, write `{{t in g where …}}`."
        )
    if wanted == INT and (given.is_many or given.is_group):
        return f"Write `count({text})` for how many there are."
    if wanted.one == LENGTH and given == INT:
        return f"Give it a unit, as in `{text} inches`." if text.isdigit() else f"Write `{text} * 1 inch`."
    if wanted == INT and given == BOOL:
        return f"Write `if {text} then 1 else 0`."
    return None


def expect(scope: Scope, node: t.Expr, wanted: Type, why: str) -> Expr:
    return coerce(scope, check(scope, node, wanted), node, wanted, why)


def condition(scope: Scope, node: t.Expr | None) -> Expr:
    return n.TRUE if node is None else expect(scope.pure(), node, BOOL, "A condition")


def constant(scope: Scope, found: Expr, node: t.Expr, what: str) -> Const | None:
    """None after an error."""
    value = scope.folded(found)
    if any(part.type.is_error for part in n.walk(value)):
        return None
    if not isinstance(value, Const):
        help = "It cannot depend on an option, a value or anything that changes."
        scope.error("not-constant", node.span, f"{what} must be known before play.", help)
        return None
    return value


def message(scope: Scope, string: t.String | None, usual: str = "") -> Expr:
    parts: list[Expr] = []
    for part in parts_of(string) if string else [usual]:
        if isinstance(part, str):
            parts += [n.words(part)] if part else []
        elif part.text == UNCLOSED:
            scope.error(
                "syntax", part.span, "This `{` has no partner.", "Add a `}`, or write `\\{` to show a brace."
            )
        elif node := parse_expression(part, scope.world.report):
            parts.append(plain(scope.pure(), node))
    if any(isinstance(part, Const) and part.type.kind for part in parts):  # it may be folded into names
        scope.world.forgo()
    return fold(n.text(*parts))


def pair(scope: Scope, left: t.Expr, right: t.Expr, hint: Type | None = None) -> tuple[Expr, Expr]:
    """Each side tells the other's labels what they mean."""
    if names.is_vague(scope, left) and not names.is_vague(scope, right):
        second = check(scope, right, hint)
        return check(scope, left, hint_from(second, hint)), second
    first = check(scope, left, hint)
    return first, check(scope, right, hint_from(first, hint))


def hint_from(found: Expr, hint: Type | None) -> Type | None:
    return hint if found.type.base == "nothing" else found.type


def _unary(scope: Scope, node: t.Unary, hint: Type | None) -> Expr:
    if node.operator == "not":
        return n.test(Operator.NOT, expect(scope, node.operand, BOOL, "What follows `not`"))
    if node.operator.startswith("rounded"):
        return arithmetic.rounded(scope, node)
    operand = check(scope, node.operand, hint)
    if node.operator == "~":
        subject = node.span.source.line_span(node.span.line).code.replace("~", "")
        if "|" in subject:
            subject = f"{node.operand.span.code} in {subject.strip().lstrip('|').partition('|')[0]}"
        subject = one_line(subject, 60)
        scope.program.provenance.append(s.Provenance("assumed", subject, "", node.span))
        return operand
    if node.operator == "the":
        if operand.type.base == "nothing" or operand.type.is_many:
            return scope.error(
                "type-mismatch",
                node.span,
                "`the` takes one thing that may be none.",
                "For a set, write `the first(…)`.",
            )
        return scope.insist(operand, node.operand.span)
    operand = quantity(scope, operand, node.operand, "What follows `-`")
    return fold(n.op(Operator.NEGATE, operand.type, operand))


def quantity(scope: Scope, found: Expr, node: t.Expr, why: str) -> Expr:
    """A whole number, a fraction or a length."""
    return coerce(scope, found, node, found.type.one if found.type.one.is_number else INT, why)


def _binary(scope: Scope, node: t.Binary, hint: Type | None) -> Expr:
    word = node.operator
    if word in ("in", "not in"):
        found = sets.membership(scope, node)
        return found if word == "in" else n.test(Operator.NOT, found)
    if word == "has":
        return calls.has(scope, node)
    if word == "..":
        return sets.stretch(scope, node, hint)
    if word == "otherwise":
        return _otherwise(scope, node, hint)
    if word[0] in "*/":
        return arithmetic.product(scope, node, hint)
    return _comparison(scope, node)


def _comparison(scope: Scope, node: t.Binary) -> Expr:
    left, right = pair(scope, node.left, node.right)
    if left.type.is_error or right.type.is_error:
        return BROKEN
    if left.type.is_group or right.type.is_group:
        return groups.compared(scope, node, left, right)
    if node.operator in ("==", "!="):
        left, right = (sets.unordered(side) for side in (left, right))
        mixed = n.NOTHING in (left, right) and left.type.shape != right.type.shape
        if common(left.type, right.type) is None or mixed or CLOCK in (left.type, right.type):
            texts = [one_line(side.span.code, 60) for side in (node.left, node.right)]
            help = "Write `in` to ask whether a set holds it." if right.type == left.type.many else None
            said = f"`{texts[0]}` is {a(left.type)} and `{texts[1]}` is {a(right.type)}, "
            said += "so they can never be equal."
            return scope.error("type-mismatch", node.span, said, help)
        return n.test(Operator(node.operator), left, right)
    kind = left.type.kind
    if kind and not kind.is_enum and ranks.tables_giving(scope, left.type):
        return ranks.compared(scope, node, left, right)
    wanted = kind.type if kind and kind.is_enum else LENGTH if left.type.base == "length" else FRACTION
    left = coerce(scope, left, node.left, wanted, f"What comes before `{node.operator}`")
    right = coerce(
        scope,
        right,
        node.right,
        ERROR if left.type.is_error else wanted,
        f"What follows `{node.operator}` here",
    )
    return n.test(Operator(node.operator), left, right)


def _otherwise(scope: Scope, node: t.Binary, hint: Type | None) -> Expr:
    left = check(scope, node.left, hint)
    if isinstance(left, Op) and left.word is Operator.THE and isinstance(left.args[0], n.Over):
        left = left.args[0]
    right = scope.known(check(scope.pure(), node.right, hint_from(left, hint)))
    if left.type.is_error or right.type.is_error:
        return BROKEN
    if left.type.shape != "?" or left.type.base == "nothing":
        return (
            left
            if fits(right.type, left.type) or (left.type, right.type) == (INT, FRACTION)
            else coerce(scope, right, node.right, left.type, "The fallback")
        )
    type = FRACTION.maybe if (left.type.one, right.type.one) == (INT, FRACTION) else left.type
    right = coerce(scope, right, node.right, type, "The fallback")
    return n.op(Operator.OTHERWISE, type if right.type.shape else type.one, left, right)
