"""The IR as the text of a WebAssembly module, for bots. It plays as the Python does, and tells no story.

It never words a failure. Wherever a rule fails, or a value will not fit in 64 bits, it traps, and its host
has the Python engine play that step.
"""

from __future__ import annotations

from itertools import accumulate, count, takewhile
from typing import NamedTuple

from scn_runtime.maps import Board

from ...ir import nodes as ir
from ...ir.module import ActionParts, Entry
from ...ir.operations import Op
from ...program import symbols as s
from ..python import Printed
from . import secrets, words
from .expressions import NONE, Expressions
from .expressions.sets import push_members
from .functions import function_text, resumer, worth_of_faces
from .library import geometry, searches
from .linking import Linker
from .manifest import Manifest, Resumable
from .memory import ADDRESSES, HEAP_END, POSITION, TooLarge

_LEFT = 2 << 20  # bytes, for more frames than the machine's own stack can hold
_ARENA = 256 << 20
_FEWEST_COSTS = 17  # bits
_SHAPES = {"flat": geometry.FLAT, "pointy": geometry.POINTY}


class Build(NamedTuple):
    text: str
    manifest: Manifest


def _from_memory(linker: Linker, function: ir.Function | None, pushes: bool = False) -> int:
    """A function for the table, whose arguments follow the word at an address. 0 for none."""
    if function is None:
        return 0
    body, address, *_ = linker.indirect()
    e = Expressions(linker, body)
    code = "".join(
        f"(local.set {e.local(one)} (i64.load offset={8 * at} (i32.wrap_i64 {address})))"
        for at, one in enumerate(function.parameters, 1)
    )
    last = function.body[-1] if function.body else None
    result = last.args[0] if last and ir.does(last, Op.RETURN) and last.args else ir.NOTHING
    pushes &= not result.type.is_offer
    if (
        len(function.body) != 1
        or result == ir.NOTHING
        or not pushes
        or (function.cache and not function.cache.is_tabulated)
    ):
        result = ir.Call(result.type, tuple(map(ir.get, function.parameters)), function, function.span)
    return linker.tabled(body, code + (push_members(e, result) + NONE if pushes else e.value(result)))


def _action(linker: Linker, number: int, parts: ActionParts) -> int:
    steps = [
        one
        for at, (candidates, allows) in enumerate(parts.steps)
        for one in secrets.pointed_step(linker, linker.program.actions[number], at)
        or (_from_memory(linker, candidates, True), _from_memory(linker, allows))
    ]
    return linker.memory.sealed([_from_memory(linker, parts.allowed), linker.memory.word((number,)), *steps])


def _site(linker: Linker, site: s.Site) -> int:
    table, word = site.table, linker.memory.word
    if table and table.die:
        return word((table.die.faces, linker.program.tables.index(table), table.dice, bool(table.edges)))
    return word((worth_of_faces(site),))


def _geometry(linker: Linker) -> dict[str, int]:
    program, memory = linker.program, linker.memory
    count = len(program.sector.instances)
    board = Board(program.atlas.specs, count, program.links)
    neighbors, cells = [board.neighbors(sector) for sector in range(count)], [0] * count
    sources: list[list[int]] = [[] for _ in neighbors]
    for sector, near in enumerate(neighbors):
        for other in near:
            sources[other].append(sector)
    for number, grid in enumerate(board.grids, 1):
        for sector, (u, v) in grid.cells.items():
            cells[sector] = (number << geometry.BITS | u) << geometry.BITS | v
    grids = [
        (_SHAPES.get(grid.shape, geometry.SQUARES + grid.diagonals), grid.lattice) for grid in board.grids
    ]
    *first_steps, steps = accumulate(map(len, neighbors), initial=0)
    room, costs = 24 * count + 16 * (steps + count + 1), 8 << max((4 * steps).bit_length(), _FEWEST_COSTS)
    return {
        "SECTORS": count,
        "NEIGHBORS": memory.word(neighbors),
        "SOURCES": memory.word(sources),
        "FIRST_STEP": memory.word(first_steps),
        "CELLS": memory.word(cells),
        "GRIDS": memory.word([(0, 0), *grids]),
        "HAS_DIAGONALS": any(grid.diagonals for grid in board.grids),
        "SEARCHES": memory.blank(room * searches.MOST_NESTED),
        "SEARCH_SIZE": room,
        "COSTS": memory.blank(costs),
        "COSTS_MASK": costs - 8,
        **{name.upper(): linker.method(name) for name in ("length_between", "flanks", "margin", "disc")},
    }


def _write_functions(linker: Linker) -> None:
    done = 0
    while done < len(linker.functions):
        for function in list(linker.functions)[done:]:
            linker.texts.append(function_text(linker, function))
            done += 1


def _frames(linker: Linker, function: ir.Function) -> list[list[tuple[str, str]]]:
    """The Python name and the type of each local that they keep."""
    name = linker.printed.writers[function].e.local
    return [[(name(one), linker.python.type(one.type)) for one in kept] for kept in linker.kept(function)]


def _stack(linker: Linker, entry: Entry) -> int:
    function = linker.module.entries.get(entry)
    return linker.memory.word(((), resumer(linker, function), 0) if function else ())


def _emit(printed: Printed) -> Build:
    linker, module = Linker(printed), printed.space.module
    assert module.layout is not None
    program, memory, space = linker.program, linker.memory, linker.python
    actions = [_action(linker, number, module.actions[one]) for number, one in enumerate(program.actions)]
    phases = [
        [at for at, one in enumerate(program.actions) if phase in one.phases] for phase in program.phases
    ]
    evaluation, scorecard = (
        _from_memory(linker, module.entries.get(one)) for one in (Entry.EVALUATION, Entry.SCORECARD)
    )
    features = takewhile(bool, (module.entries.get((Entry.FEATURES, at)) for at in count()))
    surveys = [_from_memory(linker, one) for one in features]
    constants = {"BEGINNING": _stack(linker, Entry.PLAY), "ENDING": _stack(linker, Entry.ENDING)}
    secret = secrets.Tables(linker, _from_memory) if module.has_secrets else None
    _write_functions(linker)
    constants |= secret.constants() if secret else {}
    places = {one: place for one, place in memory.places.items() if place.size}  # an empty one has no slot
    variables = [
        (*place[:2], *memory.indexes.get(one, (0, 0))[:2], memory.renewed(one))
        for one, place in places.items()
    ]
    constants |= _geometry(linker) | {
        "ACTIONS": memory.sealed(actions),
        "SURVEYS": memory.word(surveys),
        "PHASES": memory.word(phases),
        "SITES": memory.sealed(_site(linker, site) for site in linker.sites),
        "VARIABLES": memory.word(variables),
        "TOKENS": memory.word(memory.renewed()),
        "LUCK": ADDRESSES["G.luck"],
        "CHOICES": ADDRESSES["G.choices"],
        "TUPLES": memory.tuples,
        "EMPTY": memory.empty,
        "POSITION": POSITION,
        "HEAP_END": HEAP_END,
        "POSITION_SIZE": memory.position_size,
        "FIRST_POSITION": memory.blank(memory.position_size),
        "FIRED": memory.blank(len(program.clauses)),
        "KEY_END": memory.key_end,
        "ARENA": (arena := memory.blank(_ARENA)),
        "ARENA_END": arena + _ARENA,
        "MOST_INSTANCES": (instances := max(len(kind.instances) for kind in program.kinds)),
        "GRAIN": (grain := max(instances.bit_length() - 6, 6)),
        "SORTING": memory.blank(8 << grain),
        "LEFT": memory.blank(_LEFT),
    }
    declaration, constants["STACK"] = memory.text(module)
    text = "\n".join(
        [
            '(module (import "scn" "host" (func $host))',
            "(type $any (func (param i64 i64 i64) (result i64)))",
            f"(table {len(linker.table) + 1} {len(linker.table) + 1} funcref)",
            f"(elem (i32.const 1) {' '.join(linker.table)})",
            declaration,
            linker.library.linked(linker.texts, constants),
            ")",
        ]
    )
    tables = {table: number for number, table in enumerate(program.tables)}
    manifest = Manifest(
        constants={name: int(value) for name, value in constants.items()},
        position_size=memory.position_size,
        key_end=memory.key_end,
        stack=constants["STACK"],
        first_position=constants["FIRST_POSITION"],
        fired=constants["FIRED"],
        empty=memory.empty,
        counts=(module.layout.slot_count, len(module.caches)),
        variables=[(module.layout.slots[one], *place[:2]) for one, place in places.items()],
        functions={
            str(space.function(one)): Resumable(number=number, kept=_frames(linker, one))
            for one, number in linker.resumers.items()
        },
        sites=[
            (str(space.site(site)), tables.get(site.table) if site.table else None) for site in linker.sites
        ],
        evaluation=evaluation,
        scorecard=scorecard,
        surveys=surveys,
        texts=list(memory.texts),
        wordings=list(map(list, linker.wordings)),
        methods=[(name, list(named)) for name, named in linker.methods],
    )
    return Build(text, manifest)


def emit(printed: Printed) -> Build | None:
    """Of the module that this is the Python of. None for a game that only the Python engine can play."""
    try:
        return _emit(printed) if Entry.PLAY in printed.space.module.entries else None
    except TooLarge:
        return None


__all__ = ["Build", "emit", "words"]
