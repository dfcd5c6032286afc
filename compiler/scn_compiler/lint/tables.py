"""Cells that are out of order, rows that no roll reaches, and numbers that a table has no row for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from scn_runtime.tables import Band
from scn_runtime.text import listed

from ..analysis.abstract_values import AbstractValue, between, join_all, meet, one_of
from ..analysis.closed_world import ClosedWorld
from ..diagnostics import Note, Report, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.types import INT, shown
from ..program.whole import Program
from ..syntax import tree as t
from .wording import extent

_Cell = tuple[int, int]
_MOST_SHOWN = 4


class _Step(NamedTuple):
    """Two cells that touch. The second should be no worse than the first."""

    lower: _Cell
    upper: _Cell


def check_order(program: Program, report: Report) -> None:
    for table in program.tables:
        if table.better in ("high", "low") and table.ranks and table.cell_spans:
            ranked = _with_added_results_placed(table)
            for steps in _clusters(_reversals(ranked)):
                _report_reversals(ranked, steps, report)


def _with_added_results_placed(table: s.Table) -> s.Table:
    """A result that another file adds to a legend is listed last, but ranks where it fits best."""
    kind, ranks = table.type.kind, table.ranks or {}
    if kind is None or any(rank != result for result, rank in ranks.items()):
        return table
    added = [one for one in ranks if kind.instances[one].module is not kind.instances[0].module]
    order = sorted(set(ranks) - set(added))

    def ranking(results: list[int]) -> s.Table:
        return replace(table, ranks={result: rank for rank, result in enumerate(results)})

    for result in sorted(added) * 2:  # again, once all have a place
        others = [one for one in order if one != result]
        orders = ([*others[:at], result, *others[at:]] for at in range(len(others) + 1))
        order = min(orders, key=lambda results: len(_reversals(ranking(results))))
    return ranking(order) if added else table


def _rank(table: s.Table, cell: _Cell) -> int | None:
    assert table.ranks is not None
    return table.ranks.get(table.cells[cell[0]][cell[1]])


def _falls(table: s.Table, steps: list[_Step]) -> list[_Step]:
    ranks = ((step, _rank(table, step.lower), _rank(table, step.upper)) for step in steps)
    return [step for step, lower, upper in ranks if lower is not None and upper is not None and upper < lower]


def _backwards(steps: list[_Step]) -> list[_Step]:
    return [_Step(step.upper, step.lower) for step in steps]


def _reversals(table: s.Table) -> list[_Step]:
    rows, columns = range(len(table.rows)), range(len(table.columns))
    down = [_Step((y - 1, x), (y, x)) for y in rows[1:] for x in columns]
    right = [_Step((y, x - 1), (y, x)) for y in rows for x in columns[1:]]
    across = _falls(table, right)
    if table.style == "number":  # it may be a strength, or a range: the table's own drift tells
        across = min(across, _falls(table, _backwards(right)), key=len)
    return _falls(table, down if table.better == "high" else _backwards(down)) + across


def _clusters(steps: list[_Step]) -> Iterator[list[_Step]]:
    """Reversals that share a cell are most likely one slip. So is a table that is wrong throughout."""
    if len(steps) > 2 * _MOST_SHOWN:
        yield steps
        return
    left = steps.copy()
    while left:
        cluster = [left.pop(0)]
        for step in cluster:
            touching = [other for other in left if set(other) & set(step)]
            cluster += touching
            left = [other for other in left if other not in touching]
        yield cluster


def _oddness(table: s.Table, cell: _Cell) -> float:
    """How far it lies from the middle of its opposite neighbours."""
    (y, x), rank, found = cell, _rank(table, cell) or 0, 0.0
    for dy, dx in ((0, 1), (1, 0), (1, -1 if table.better == "high" else 1)):
        around = [(y + sign * dy, x + sign * dx) for sign in (1, -1)]
        inside = [one for one in around if 0 <= one[0] < len(table.rows) and 0 <= one[1] < len(table.columns)]
        if inside:
            found += abs(rank - sum(_rank(table, one) or 0 for one in inside) / len(inside))
    return found


def _sentence(table: s.Table, step: _Step) -> str:
    better, worse = (f"`{shown(table.type, table.cells[y][x])}`" for y, x in step)
    rows, columns = [table.rows[y].label for y, _ in step], [table.columns[x].label for _, x in step]
    comparison = f"gives {worse}, which is worse than {better}"
    if step.lower[0] == step.upper[0]:
        return f"On a roll of {rows[0]}, the {columns[1]} column {comparison} at {columns[0]}."
    where = f"In the {columns[0]} column, a" if len(table.columns) > 1 else "A"
    return f"{where} roll of {rows[1]} {comparison} for a roll of {rows[0]}."


def _report_reversals(table: s.Table, steps: list[_Step], report: Report) -> None:
    involved: dict[_Cell, list[_Step]] = defaultdict(list)
    for step in steps:
        involved[step.upper].append(step)
        involved[step.lower].append(step)
    suspect = max(involved, key=lambda cell: (len(involved[cell]), _oddness(table, cell), cell))
    first, ranks = involved[suspect][0], table.ranks or {}
    others = [step for step in steps if step is not first]
    order = listed([shown(table.type, value) for value in sorted(ranks, key=ranks.__getitem__)])
    help = [_sentence(table, step) for step in others[:_MOST_SHOWN]]
    help += [f"There are {len(others) - _MOST_SHOWN} more."] if len(others) > _MOST_SHOWN else []
    help += [
        f"In this table {table.better} rolls are better, and from worst to best the results are {order}."
    ]
    here, there = (table.cell_spans[y][x] for y, x in sorted(first, key=lambda cell: cell != suspect))
    note = Note(there, "This is the other cell.")
    report.warning("table-reversal", here, _sentence(table, first), "\n".join(help), (note,))


def _numbers(first: Band, last: Band) -> AbstractValue:
    return between(-inf if first.low is None else first.low, inf if last.high is None else last.high)


def check_rows(world: ClosedWorld, report: Report) -> None:
    """A table that is also read in some other way, or where play never goes, is left alone."""
    program = world.program
    for table, sites in world.rolls.items():
        rolls = join_all(sites.values())
        has_spare_rows = table in world.modified and not world.is_own(table.span)
        if not table.die or has_spare_rows or rolls.is_nothing:
            continue
        for is_above in (False, True):
            missed = [
                at
                for at, row in enumerate(table.rows)
                if (_numbers(row, row).low > rolls.high if is_above else _numbers(row, row).high < rolls.low)
            ]
            if missed and len(missed) < len(table.rows) and len(sites) >= _uses(program, table):
                labels = listed([table.rows[at].label for at in missed])
                message = f"No roll can reach {'rows' if missed[1:] else 'row'} {labels}."
                help = f"With every modifier counted, the roll is {extent(INT, rolls)}."
                report.warning("unreachable-row", table.row_spans[missed[0]], message, help)


def _uses(program: Program, table: s.Table) -> int:
    places = {span for span, symbol in program.references if symbol is table}
    return sum(not _is_in_a_test(program, span) for span in places)


def _declaration_at(program: Program, span: Span) -> Any:
    """None outside the main file."""
    tree = program.main.tree
    above = [line for line in tree.block.items if line.span.start <= span.start]
    return above[-1] if span.source is tree.source else None


def _is_in_a_test(program: Program, span: Span) -> bool:
    """Only those of the main file are read."""
    return isinstance(line := _declaration_at(program, span), t.Section) and line.word == "test"


def _covered(table: s.Table) -> AbstractValue:
    """The numbers that a look-up table has a row or a stated result for."""
    rows, edges = (
        _numbers(table.rows[0], table.rows[-1]),
        {end for end, edge in table.edges if not edge.is_error},
    )
    return between(
        -inf if "below first row" in edges else rows.low, inf if "above last row" in edges else rows.high
    )


def may_miss_rows(world: ClosedWorld) -> bool:
    """Whether `check_look_ups` could find anything, once the options are as written."""
    return any(
        world.is_own(span) and meet(number, _covered(table)) != number and not _starts_on(world, table, call)
        for table, call, asked in _look_ups(world)
        if meet(asked, _covered(table)) != asked
        for span, number in _asked(world, call, asked)
    )


def _starts_on(world: ClosedWorld, table: s.Table, call: n.Call) -> bool:
    """Whether it looks up a `var` whose first values have rows, and which its rule never tests."""
    program, variable = world.program, getattr(call.args[0], "variable", None)
    around = _declaration_at(program, call.span)
    if not (around and variable and variable.mutable and variable.initial) or variable.computed:
        return False
    first = one_of(variable.type, set(variable.initial))
    places = (span for span, symbol in program.references if symbol is variable and world.is_own(span))
    return meet(first, _covered(table)) == first and all(
        any(world.is_own(one) and one.start <= span.start < one.end for one in world.look_ups)
        for span in places
        if _declaration_at(program, span) is around
    )


def _look_ups(world: ClosedWorld) -> Iterator[tuple[s.Table, n.Call, AbstractValue]]:
    for call, asked in world.look_ups.values():
        if call.target.parameters[0].type == INT and not asked.is_nothing:
            yield call.target.table, call, asked


def check_look_ups(world: ClosedWorld, report: Report) -> None:
    for table, call, asked in _look_ups(world):
        covered = _covered(table)
        for span, number in _asked(world, call, asked) if meet(asked, covered) != asked else ():
            if meet(number, covered).is_nothing and world.is_own(span):
                is_below = number.high < covered.low
                end = "below first row" if is_below else "above last row"
                edge = end.partition(" ")[2]
                message = f"The table `{table.name}` has no row for {extent(INT, number)}."
                outcome = (
                    "The game would stop there" if end in dict(table.edges) else f"Its {edge} would be used"
                )
                help = f"{outcome}. Change the number, or add a row for it."
                note = Note(table.row_spans[0 if is_below else -1], f"This is its {edge}.")
                report.warning("off-table", span, message, help, (note,))


def _asked(world: ClosedWorld, call: n.Call, asked: AbstractValue) -> Iterator[tuple[Span, AbstractValue]]:
    """Each number where it was written, or else all of them at the call."""
    argument = call.args[0]
    variable = argument.variable if isinstance(argument, n.Read) else None
    if variable and variable.is_constant and variable.initial and variable.cells:
        for at, span in variable.cells.items():
            if (number := variable.initial[at]) is not None and asked.low <= number <= asked.high:
                yield span, between(number, number)
        return
    named = variable or (argument.target if isinstance(argument, n.Call) else None)
    references = world.program.references if named and not (variable and variable.role == "field") else ()
    filled = [span for span, symbol in references if symbol is named and span.column == 1]
    places = [*filled[-1:], call.span, *([named.span] if named and named.span else [])]
    yield next((span for span in places if world.is_own(span)), call.span), asked
