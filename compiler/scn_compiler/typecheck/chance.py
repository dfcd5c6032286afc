"""Rolls. Each becomes a step of its own, ahead of the statement that uses its result."""

from __future__ import annotations

from scn_runtime import limits

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.folding import fold
from ..program.nodes import BROKEN, Const, Expr, Local
from ..program.operations import Command, Operator, Request
from ..program.pools import Dice
from ..program.types import BOOL, FRACTION, INT, RECORD, Type
from ..syntax import tree as t
from . import calls, choices, statements
from . import expressions as e
from .scope import Scope

_ARGUMENTS = {
    "odds": ["attack", "defense"],
    "difference": ["attack", "defense"],
    "number": ["number"],
    "single": [],
}


def _bare(code: str) -> str:
    return code[1:-1] if code.startswith("(") and code.endswith(")") else code


def beforehand(scope: Scope, step: n.Statement, result: Local, what: str) -> Expr:
    if scope.prelude is None:
        if scope.body.sort == "value":
            help = "Only an action, an `on` handler or a procedure can roll or call procedures."
            return scope.error("misplaced-roll", step.span, f"{what} cannot be used in a value.", help)
        help = f"Give it a line of its own first: `let result = {_bare(step.span.code)}`."
        return scope.error(
            "misplaced-roll",
            step.span,
            f"{what} cannot be used in this condition or list.",
            help,
        )
    scope.prelude.append(step)
    return n.get(result)


def numbered_die(scope: Scope, node: t.DiceLiteral) -> s.Die | None:
    if not (1 <= node.dice <= limits.DICE and 1 <= node.faces <= limits.FACES):
        code = "over-limit" if node.dice and node.faces else "bad-number"
        scope.error(
            code, node.span, f"A roll has 1 to {limits.DICE} dice, each of 1 to {limits.FACES} faces."
        )
        return None
    return s.Die(f"d{node.faces}", type=INT, faces=tuple(range(1, node.faces + 1)))


def table_arguments(
    scope: Scope, span: Span, table: s.Table, given: calls.Arguments | None
) -> tuple[Expr, Expr, Expr] | None:
    """What picks the column, the shift and the modifier."""
    if table in scope.world.broken:
        return None
    needed = _ARGUMENTS[table.style]
    found = calls.matched(scope, span, table, given, needed, ["shift", "drm"] if needed else ["drm"])
    if found is None:
        return None
    numbers = {
        name: e.expect(scope, node, FRACTION if name in needed else INT, f"`{name}` of `{table.name}`")
        for name, node in found.items()
    }
    zero = n.number(0)
    return (
        n.op(Operator.RECORD, RECORD, *(numbers[name] for name in needed)),
        numbers.get("shift", zero),
        numbers.get("drm", zero),
    )


def is_on_table(scope: Scope, node: t.Call) -> Expr:
    """Whether no roll would reach an edge that is an `error`."""
    given = calls.matched(scope, node.span, s.Symbol("on_table"), node.arguments, ["roll"])
    if given is None:
        return BROKEN
    name, arguments = calls.parts(given["roll"])
    if name is None:
        return scope.error("wrong-arguments", node.span, "Write it like `on_table(combat(7, 3))`.")
    table = scope.world.resolve(scope.world.terms, scope.module, name, "crt", s.Table)
    found = table and table_arguments(scope, given["roll"].span, table, arguments)
    if found is None:
        return BROKEN
    return n.Op(BOOL, found, Operator.ON_TABLE, table)


def roll(scope: Scope, node: t.Roll) -> Expr:
    die, dice = None, 1
    if isinstance(node.dice, t.DiceLiteral):
        die, dice = numbered_die(scope, node.dice), node.dice.dice
    else:
        name, given = calls.parts(node.dice)
        if name is None or isinstance(node.dice, t.Number):
            return scope.error(
                "type-mismatch", node.dice.span, "Only dice or a `crt` can be rolled.", "Write `roll 1d6`."
            )
        if (
            name.text[0] in "dD"
            and name.text[1:].isdigit()
            and not scope.world.terms.find(scope.module, name.text)
        ):
            scope.world.report.error(
                "unknown-name", name.span, "Dice always have a count.", suggestion=f"1{name.text.lower()}"
            )
            return BROKEN
        symbol = scope.world.resolve(scope.world.terms, scope.module, name, "die or crt", s.Table | s.Die)
        if isinstance(symbol, s.Table):
            return _on_table(scope, node, symbol, given)
        die = (
            symbol if symbol and calls.matched(scope, node.dice.span, symbol, given, []) is not None else None
        )
    if die is None or die.type.is_error:
        return BROKEN
    count: Expr = n.number(dice)
    if node.times is not None:
        times = e.expect(scope, node.times, INT, "The number of dice")
        count = times if dice == 1 else fold(n.op(Operator.MULTIPLY, INT, times, count))
        if die.type != INT and node.counting is None:
            help = f"Add `counting …`, or roll `{die.name}` once for each."
            return scope.error("type-mismatch", node.span, "These faces cannot be added up.", help)
    site = s.Site(node.span, die.type, owner=scope.credit, die=die)
    _conceal(scope, node, site)
    if node.exploding or node.keeping:
        return _pool(scope, node, site, die, count)
    if node.counting is not None:
        return _counted(scope, node.counting, site, count)
    result = Local("rolled", die.type)
    return beforehand(scope, n.Ask(node.span, (count,), Request.ROLL, site, result), result, "A roll")


def _conceal(scope: Scope, node: t.Roll, site: s.Site) -> None:
    if node.seen_by is not None and scope.prelude is not None:
        site.secret = True
        seers = choices.audience(scope.pure(), node.seen_by)
        scope.prelude.append(n.Do(node.span, (seers,), Command.ASKING, site))


def _on_table(scope: Scope, node: t.Roll, table: s.Table, given: calls.Arguments | None) -> Expr:
    if node.times or node.counting or node.exploding or node.keeping:
        return scope.error("wrong-arguments", node.span, "A table is rolled once at a time.", "Use `repeat`.")
    arguments = table_arguments(scope, node.dice.span, table, given)
    if arguments is None:
        return BROKEN
    site, result = s.Site(node.span, table.type, owner=scope.credit, table=table), Local("result", table.type)
    _conceal(scope, node, site)
    return beforehand(scope, n.Ask(node.span, arguments, Request.ROLL_ON, site, result), result, "A roll")


def _faces(scope: Scope, node: t.Expr, type: Type, why: str) -> Expr:
    faces = e.check(scope.pure(), node, type)
    faces = faces if faces.type.is_many or faces.type.is_error else n.op(Operator.SET, faces.type.many, faces)
    return scope.folded(e.coerce(scope, faces, node, type.many, why))


def _pool(scope: Scope, node: t.Roll, site: s.Site, die: s.Die, count: Expr) -> Expr:
    if die.type != INT and (node.keeping or not (node.counting and node.exploding and node.exploding.faces)):
        help = "Dice with named faces can be rolled like this: `exploding on star counting {star, hit}`."
        return scope.error("type-mismatch", node.span, "These faces are not numbers.", help)
    pool = Dice(count, n.NOTHING, n.NOTHING, n.NOTHING, n.NOTHING)
    if node.exploding:
        faces: Expr = Const(INT.many, (max(die.faces, default=0),))
        if node.exploding.faces:
            faces = _faces(scope, node.exploding.faces, die.type, "What explodes")
        if (
            isinstance(faces, Const)
            and faces.type.is_many
            and len(set(die.faces) & set(faces.value)) in (0, len(set(die.faces)))
        ):
            message = "A die must explode on some of its faces, and not on all."
            return scope.error("bad-number", node.span, message, "Write it like `exploding on 5..6`.")
        pool = pool._replace(exploding=faces)
    if node.keeping:
        word, how_many = node.keeping
        most = e.expect(scope.pure(), how_many, INT, "How many are kept") if how_many else n.number(1)
        pool = pool._replace(**{word: most})
    if node.counting:
        pool = pool._replace(counting=_faces(scope, node.counting, die.type, "What is counted"))
    result, site.is_pooled = Local("rolled", INT), True
    return beforehand(scope, n.Ask(node.span, tuple(pool), Request.ROLL_POOL, site, result), result, "A roll")


def rolling_condition(scope: Scope, node: t.Expr | None) -> tuple[list[n.Statement], Expr]:
    """The rolls and procedures that come first, and the test. For `if` and `while`."""
    tests: list[Expr] = [n.TRUE]

    def work_out(inner: Scope) -> n.Block:
        tests[:] = [e.expect(inner, node, BOOL, "A condition")] if node else tests
        return ()

    return statements.with_rolls(scope, work_out), tests[0]


def _counted(scope: Scope, node: t.Expr, site: s.Site, count: Expr) -> Expr:
    faces = _faces(scope, node, site.type, "What is counted")
    hits, span = Local("hits", INT, mutable=True), site.span
    if isinstance(faces, Const):
        site.type, site.counting = INT, faces.value
        return beforehand(scope, n.Ask(span, (count,), Request.ROLL, site, hits), hits, "A roll")
    # Which faces count is only known in play, so the dice are rolled one by one.
    face, site.is_pooled = Local("face", site.type), True
    score = n.Assign(span, (n.op(Operator.ADD, INT, n.get(hits), n.number(1)),), hits)
    one = (
        n.Ask(span, (n.number(1),), Request.ROLL, site, face),
        *n.when(span, n.test(Operator.IN, n.get(face), faces), [score]),
    )
    if beforehand(scope, n.Assign(span, (n.number(0),), hits), hits, "A roll") is BROKEN:
        return BROKEN
    loop = n.For(span, (n.op(Operator.NUMBERS, INT.many, n.number(1), count),), (one,), Local("die", INT))
    return beforehand(scope, loop, hits, "A roll")
