"""The IR as the text of a WebAssembly module, for bots. It plays as the Python does, and tells no story.

It never words a failure. Wherever a rule fails, or a value will not fit in 64 bits, it traps, and its host
has the Python engine play that step.
"""

from __future__ import annotations

import re
from itertools import count, takewhile
from typing import NamedTuple

from scn_runtime.tables import Chart

from ...ir import nodes as ir
from ...ir.module import Entry
from ...program import symbols as s
from ..python import Printed
from . import questions, secrets, words
from .actions import action_constants, from_memory, parts_constants
from .board import board_constants
from .functions import called, function_text, resumer, worth_of_faces
from .linking import Linker
from .manifest import Manifest, Resumable
from .memory import ADDRESSES, HEAP_END, POSITION, TooLarge

_LEFT = 2 << 20  # bytes, for more frames than the machine's own stack can hold
_ARENA = 256 << 20
_CONSTANT = re.compile(r"@(\w+)")


class Build(NamedTuple):
    text: str
    manifest: Manifest


def _site(linker: Linker, site: s.Site) -> int:
    table, word = site.table, linker.memory.word
    if table and table.die:
        chart = linker.chart(table)
        takes = linker.tabled_helper(Chart.takes, chart) if table.edges else 0
        return word((table.die.faces, linker.tabled_helper(Chart.cell, chart), table.dice, takes))
    return word((worth_of_faces(site),))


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
    linker, module = Linker(printed, called), printed.space.module
    assert module.layout is not None
    program, memory, space = linker.program, linker.memory, linker.python
    constants = action_constants(linker)
    phases = [
        [at for at, one in enumerate(program.actions) if phase in one.phases] for phase in program.phases
    ]
    evaluation, scorecard = (
        from_memory(linker, module.entries.get(one)) for one in (Entry.EVALUATION, Entry.SCORECARD)
    )
    features = takewhile(bool, (module.entries.get((Entry.FEATURES, at)) for at in count()))
    surveys = [from_memory(linker, one) for one in features]
    constants |= {"BEGINNING": _stack(linker, Entry.PLAY), "ENDING": _stack(linker, Entry.ENDING)}
    constants |= questions.constants(linker)
    secret = secrets.Tables(linker, from_memory) if module.has_secrets else None
    _write_functions(linker)
    constants |= secret.constants() if secret else {}
    places = {one: place for one, place in memory.places.items() if place.size}  # an empty one has no slot
    variables = [
        (*place[:2], *memory.indexes.get(one, (0, 0))[:2], memory.renewed(one))
        for one, place in places.items()
    ]
    constants |= parts_constants(linker) | {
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
    code, board = linker.library.text(linker.texts), board_constants(linker)
    named = {"SECTORS", "NEIGHBORS", *_CONSTANT.findall(code)}  # the bots' module may name the first two
    constants |= {name: make() for name, make in board.items() if name in named}
    declaration, constants["STACK"] = memory.text(module)
    text = "\n".join(
        [
            '(module (import "scn" "host" (func $host))',
            "(type $any (func (param i64 i64 i64) (result i64)))",
            f"(table {len(linker.table) + 1} {len(linker.table) + 1} funcref)",
            f"(elem (i32.const 1) {' '.join(linker.table)})",
            declaration,
            _CONSTANT.sub(lambda found: str(int(constants[found[1]])), code),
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
    )
    return Build(text, manifest)


def emit(printed: Printed) -> Build | None:
    """Of the module that this is the Python of. None for a game that only the Python engine can play."""
    try:
        return _emit(printed)
    except TooLarge:
        return None


__all__ = ["Build", "emit", "words"]
