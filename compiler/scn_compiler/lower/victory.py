"""Victory lines and points. A verdict is the (line, side) pairs that decide the game."""

from __future__ import annotations

from collections.abc import Iterator

from ..diagnostics import Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Binder, Block, Const, Expr, Local, Statement
from ..program.types import INT, RECORD, Type
from .context import Context, call, item, noted, record
from .form import Function

_RECORDS = Type(RECORD.base, "list")


def points_function(context: Context) -> Function:
    program = context.program
    side, total = Local("side", program.side.type), Local("total", INT, mutable=True)
    span = program.scores[0].clause.span if program.scores else context.span

    def build() -> Iterator[Statement]:
        yield n.Assign(span, (n.number(0),), total)
        for score in program.scores:
            place, is_theirs = score.clause.span, n.test("==", score.side, n.get(side))
            add = n.Assign(place, (n.op("+", INT, n.get(total), score.amount),), total)
            counts = n.all_of([score.condition, is_theirs, noted(score.clause)])
            yield from n.for_each(place, score.binders, n.when(place, counts, [add]))
        yield from n.returning(span, n.get(total))

    return context.function("points", "points", span, [side], build, label="points", secret=True)


def scorecard_function(context: Context) -> Function:
    card, scores = Local("card", _RECORDS, mutable=True), context.program.scores
    span = scores[0].clause.span

    def build() -> Iterator[Statement]:
        yield n.Assign(span, (Const(_RECORDS, ()),), card)
        for score in scores:
            place, line = (
                score.clause.span,
                record(score.side, score.amount, score.message, n.number(score.clause.number)),
            )
            add = n.Assign(place, (n.op("append", _RECORDS, n.get(card), line),), card)
            counts = n.all_of([score.condition, n.test("!=", score.amount, n.number(0))])
            yield from n.for_each(place, score.binders, n.when(place, counts, [add]))
        yield from n.returning(span, n.get(card))

    return context.function("scorecard", "scorecard", span, (), build)


def _leader(context: Context, line: s.VictoryLine) -> Expr:
    """The side that is ahead of every other, or none."""
    sides, span = context.program.side, line.clause.span
    one, other = Local("side", sides.type), Local("other", sides.type)

    def standing(side: Expr) -> Expr:
        ties = [n.substitute(tie.value, {tie.parameters[0]: side}) for tie in line.ties]
        return record(call(points_function(context), INT, span, side), *ties)

    is_level = n.test(">=", standing(n.get(other)), standing(n.get(one)))
    keeps_up = n.all_of([n.test("!=", n.get(other), n.get(one)), is_level])
    leads = n.negation(n.exists([Binder(other, sides.everything, keeps_up)], n.TRUE))
    found = n.over("first", sides.type.maybe, Binder(one, sides.everything, leads))
    return call(
        context.function(line.clause, "leader", span, (), lambda: n.returning(span, found)), found.type, span
    )


def _deciding(context: Context, lines: list[tuple[int, s.VictoryLine]], span: Span) -> Iterator[Statement]:
    earned, entry = Local("earned", _RECORDS, mutable=True), Local("entry", RECORD)
    none_earned: Expr = n.TRUE
    if is_shared := any(line.for_each_side for _, line in lines):
        yield n.Assign(span, (Const(_RECORDS, ()),), earned)
    for number, line in lines:
        place, side, tests = line.clause.span, line.side or n.NOTHING, [line.condition]
        if line.verdict == "most points":
            side = _leader(context, line)
            tests.append(n.test("!=", side, n.NOTHING))
        pair = record(n.number(number), side)
        if line.for_each_side:
            has_one = n.exists(
                [Binder(entry, n.get(earned), n.TRUE)], n.test("==", item(n.get(entry), 1, side.type), side)
            )
            add = n.Assign(place, (n.op("append", _RECORDS, n.get(earned), pair),), earned)
            yield from n.when(place, n.all_of([*tests, n.negation(has_one)]), [add])
            none_earned = n.negation(n.test("filled", n.get(earned)))
        else:
            yield from n.when(place, n.all_of([none_earned, *tests]), n.returning(place, record(pair)))
    yield from n.returning(span, n.get(earned) if is_shared else Const(_RECORDS, ()))


def _verdict(context: Context, name: str, timings: tuple[object, ...], span: Span) -> Expr | None:
    lines = [(number, line) for number, line in enumerate(context.program.victory) if line.timing in timings]
    if not lines:
        return None
    place, key = lines[0][1].clause.span, ("victory", *(number for number, _ in lines))
    function = context.function(key, f"victory {name}", place, (), lambda: _deciding(context, lines, place))
    return call(function, _RECORDS, span)


def test_victory(context: Context, span: Span, moment: s.Event | None) -> Block:
    is_special = any(line.timing is moment for line in context.program.victory)
    found = _verdict(
        context, f"at {moment.name}" if moment and is_special else "at once", ("at once", moment), span
    )
    if found is None:
        return ()
    verdict = Local("verdict", _RECORDS)
    ends = n.all_of(
        [n.test("filled", n.get(verdict)), n.test("==", n.read(context.program.result), n.NOTHING)]
    )
    return (n.Assign(span, (found,), verdict), *n.when(span, ends, [n.Do(span, (n.get(verdict),), "finish")]))


def last_verdict(context: Context, span: Span) -> Statement:
    return n.Do(span, (_verdict(context, "at end", ("at end",), span) or Const(_RECORDS, ()),), "finish")
