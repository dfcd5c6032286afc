"""Sums that are kept up to date: the operations that `library/tallies.py` serves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir import nodes as ir
from ...ir.operations import Op
from ...ir.subjects import Probe, Tally
from .library import tallies
from .subset import const

if TYPE_CHECKING:
    from .expressions import Expressions

OPERATIONS = {Op.TALLY, Op.PROBE, Op.DEPEND, Op.DEPEND_ON_HOLDERS}
_ROOM = 512 << 20  # bytes, for all the sums of a game. Only what is used costs anything
_ROOM_FOR_A_TERM = 8 << 10  # its edges and its share of the probes
_BUCKETS_FOR_A_TERM = 16


def _numbered(e: Expressions, probe: Probe) -> int:
    """Its number in the module's table. Every use must give the same one, since it is part of a key."""
    linker, function = e.linker, probe.function
    if function not in linker.probes:
        body, *given = linker.indirect()
        code = e.within(body).called(function, given[: len(function.parameters)])
        linker.probes[function] = linker.tabled(body, code)
    return linker.probes[function]


def _description(e: Expressions, tally: Tally) -> int:
    at, sources = tallies.TALLY_START + tally.size * tallies.NODE, []
    for variable, first_cell, first_holders in tally.sources:
        address, bits, count = e.memory.places[variable]
        length = 8 * (count + (1 << bits) - 1 >> bits)
        sources.append((address, bits, length, at, first_cell, first_holders or 0))
        at += length
    bits = (_BUCKETS_FOR_A_TERM * tally.size).bit_length()
    cells = at + (tallies.BUCKET_BYTES << bits)
    size = cells + 4 * tally.cells + 15 & -16
    room = min(tallies.KEPT * (size + tally.size * _ROOM_FOR_A_TERM), _ROOM // tally.rivals)
    term = _numbered(e, tally.term), tally.term.level, tally.size
    return e.memory.word((*term, sources, e.memory.blank(room), room, bits, at, cells, size))


def value(e: Expressions, node: ir.Apply) -> str:
    given = e.values(node.args)
    if node.op is Op.DEPEND:
        return e.call("depend", *given)
    if node.op is Op.DEPEND_ON_HOLDERS:
        return e.call("depend_on_keys" if node.type.is_many else "depend_on_key", *given)
    given = (given + [const(0)] * 3)[:3]
    if node.op is Op.PROBE:
        probe = ir.subject(node, Probe)
        return e.call("probed", const(_numbered(e, probe)), const(probe.level), *given)
    tally = ir.subject(node, Tally)
    if tally.term.level >= tallies.LEVELS:
        return e.constant(None)
    return e.call("tallied", const(_description(e, tally)), *given)
