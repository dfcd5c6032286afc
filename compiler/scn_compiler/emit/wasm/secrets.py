"""What a module needs for secrets, face-down pieces and simultaneous phases: its tables, and its requests."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import prod

from scn_runtime import slots
from scn_runtime.audiences import REFEREE, viewer_bit
from scn_runtime.watcher import POINTING

from ...ir import nodes as ir
from ...ir.module import ActionParts
from ...ir.operations import Op
from ...program import symbols as s
from ...program.manners import SIMULTANEOUSLY
from ...program.types import TEXT, Type
from .expressions import NONE, Expressions, get, put
from .library import guesses
from .library.cells import TEXTS
from .library.orders import Merging
from .linking import Linker, number_in
from .memory import ADDRESSES, POSITION
from .subset import const

_HOLDING = ("", "?", "set", "list")
_LABELS = 4 << 20  # bytes
_FIRST_LOCAL = 3  # in a frame, after the rest of the stack, the function and the point


def _kind(linker: Linker, type: Type, shapes: tuple[str, ...] = ("",)) -> int | None:
    """The number by which it goes, if it is face down."""
    spec = type.kind.face_down if type.kind and type.shape in shapes else None
    return spec and linker.module.variables.index(spec.identity)


def _has_faces(linker: Linker) -> bool:
    return any(kind.face_down for kind in linker.program.kinds)


def request(e: Expressions, step: ir.Ask, given: list[str]) -> str | None:
    """None where it is as in any game."""
    linker = e.linker
    has_orders = any(SIMULTANEOUSLY in phase.manners for phase in linker.program.phases)
    if step.op is Op.ACT and _has_faces(linker):
        return e.call("pointing_action", *given)
    if step.site is None or step.op not in (Op.CHOOSE, Op.DRAW) or not (has_orders or _has_faces(linker)):
        return None
    kind, site = _kind(linker, step.site.type), const(number_in(linker.sites, step.site))
    if step.op is Op.DRAW:
        return None if kind is None else e.call("pointing_draw", const(kind), site, *given)
    asked, (actor, options, question) = e.body.local(), given
    first = put(asked, e.call("own_actor", actor) if has_orders else actor)
    if _has_faces(linker) and not isinstance(step.args[2], ir.Const):
        question = e.call("worded_for", question, get(asked))
    operands = site, get(asked), options, question
    return first + (
        e.call("choose", *operands) if kind is None else e.call("pointing_choice", const(kind), *operands)
    )


def _tabled(linker: Linker, name: str, *fixed: int) -> int:
    """A function of the library, whose first argument is that of the call."""
    body, first, *_ = linker.indirect()
    return linker.tabled(body, body.call(name, first, *map(const, fixed)))


def pointed_step(linker: Linker, action: s.Action, at: int) -> tuple[int, int] | None:
    """What gives its candidates and what tests one, if it or an earlier step takes a face-down piece."""
    if all(_kind(linker, one.type) is None for one in action.parameters[: at + 1]):
        return None
    return _tabled(linker, "pointed_candidates", at), _tabled(linker, "pointed_allows", at)


class Tables:
    """Make it before the functions are written, and take its `constants` after."""

    def __init__(self, linker: Linker, from_memory: Callable[[Linker, ir.Function | None], int]) -> None:
        self._linker, self._module, self._from_memory = linker, linker.module, from_memory
        self._numbers = {variable: number for number, variable in enumerate(linker.module.variables)}
        self._stored = {one: place for one, place in linker.memory.places.items() if place.size}
        self._own = {one: place for one, place in self._stored.items() if not self._is_built_in(one)}
        self._seen_by = {one: self._who_sees(one) for one in self._numbers if one.seen_by}
        self._pointed = [self._steps(one, self._module.actions[one]) for one in linker.program.actions]
        body, frame, answer, _ = linker.indirect()
        settle = linker.tabled(body, body.call("settle", frame, answer)) if _has_faces(linker) else -1
        self._functions = {"SETTLE": settle, **dict(self._entries())}

    def _is_built_in(self, variable: s.Variable) -> bool:
        assert self._module.layout is not None
        return self._module.layout.slots[variable] < slots.FIRST_FREE

    def _who_sees(self, variable: s.Variable) -> int:
        body, at, *_ = self._linker.indirect()
        indexes = [
            f"(i64.rem_u (i64.div_u {at} {const(stride)}) {const(count)})"
            for _, stride, count in self._indexes(variable)
        ]
        called = Expressions(self._linker, body).called(self._module.entries[variable], indexes)
        return self._linker.tabled(body, called)

    @staticmethod
    def _indexes(variable: s.Variable) -> list[tuple[s.Kind, int, int]]:
        """Each with its stride and its count."""
        counts = [len(kind.instances) for kind in variable.index]
        return [(kind, prod(counts[at + 1 :]), counts[at]) for at, kind in enumerate(variable.index)]

    def _steps(self, action: s.Action, parts: ActionParts) -> list[tuple[int | None, int, int]]:
        kinds = [_kind(self._linker, one.type) for one in action.parameters[: len(parts.steps)]]
        if all(kind is None for kind in kinds):
            return [(None, 0, 0)] * len(kinds)
        return [
            (kind, self._from_memory(self._linker, candidates), self._from_memory(self._linker, allows))
            for kind, (candidates, allows) in zip(kinds, parts.steps, strict=True)
        ]

    def _entries(self) -> Iterator[tuple[str, int]]:
        """For the host to `call`, with their arguments from `G.b` on."""
        for name, function in vars(guesses).items():
            if name.startswith("guess_"):
                body, registers = self._linker.indirect()[0], "bcd"[: function.__code__.co_argcount]
                code = body.call(name, *(f"(i64.load (i32.const {ADDRESSES[f'G.{r}']}))" for r in registers))
                gives = function.__annotations__["return"] != "None"
                yield name.upper(), self._linker.tabled(body, code + NONE * (not gives))

    def _merging(self, variable: s.Variable) -> Merging:
        if variable in self._module.sums.values():
            return Merging.IGNORED
        if variable.type.shape == "set":
            return Merging.JOINED
        if variable not in self._module.sums:
            return Merging.AGREED
        return Merging.MUSTERED if variable.type.is_group else Merging.SUMMED

    def _spec(self, variable: s.Variable) -> tuple[object, ...] | None:
        kind = variable.index[0] if variable.index else None
        if not (kind and kind.face_down and kind.face_down.identity is variable):
            return None
        spec, numbers = kind.face_down, self._numbers
        side, position = (
            numbers[one] if one and one in spec.shown else None for one in (spec.side, spec.position)
        )
        in_play = numbers[kind.creation.in_play] if kind.creation and kind.spares else None
        return [numbers[one] for one in spec.shown], side, position, in_play

    def _row(self, variable: s.Variable, stored: dict[s.Variable, int]) -> int:
        linker, word, place = self._linker, self._linker.memory.word, self._own.get(variable)
        mark = self._module.sums.get(variable)
        is_in_play = any(kind.creation and kind.creation.in_play is variable for kind in variable.index)
        indexed = [
            (_kind(linker, kind.type), stride, count)
            for kind, stride, count in self._indexes(variable)
            if kind.face_down and not is_in_play
        ]
        is_text = variable.type.one == TEXT and _has_faces(linker)
        is_on_a_back = any(kind.face_down and variable in kind.face_down.shown for kind in variable.index)
        return linker.memory.sealed(
            [
                *map(word, (*(place[:2] if place else (0, 0)), variable.size, stored.get(variable))),
                linker.memory.column(variable) if is_on_a_back and not place else word(()),
                *map(word, (self._seen_by.get(variable, 0), self._merging(variable))),
                *map(word, (mark and self._numbers[mark], self._spec(variable), indexed)),
                word(TEXTS if is_text else _kind(linker, variable.type, _HOLDING)),
            ]
        )

    def _asking(self, site: s.Site) -> tuple[object, ...]:
        type, die = self._linker.python.type, site.table.die if site.table else site.die
        face_type = "int" if site.table else type(die.type if die else site.type)
        words = type(site.type), site.name, site.nothing, face_type
        dice = die.faces if die else (), site.counting, site.table.dice if site.table else 0
        return site.owner == POINTING, _kind(self._linker, site.type), *words, *dice

    def _held(self) -> Iterator[tuple[int, int, int, int | None]]:
        linker = self._linker
        for function, number in linker.resumers.items():
            for point, kept in enumerate(linker.kept(function)):
                for at, local in enumerate(kept, _FIRST_LOCAL):
                    if (kind := _kind(linker, local.type, _HOLDING)) is not None:
                        yield number, point, at, kind

    def constants(self) -> dict[str, int]:
        linker, program, numbers = self._linker, self._linker.program, self._numbers
        memory, first = linker.memory, ADDRESSES["P.turn"]
        sides = list(range(len(program.side.instances)))
        sides_of = sides + list(program.seats.side.initial or () if program.seats else ())
        audiences = [
            REFEREE
            | sum(viewer_bit(at) for at, its in enumerate(sides_of) if at in (actor, side) or its == actor)
            for actor, side in enumerate(sides_of)
        ]
        owners: list[int | None] = [None] * ((memory.key_end - first) // 8)
        for variable, (address, bits, size) in self._own.items():
            start, count = (address - first) // 8, size + (1 << bits) - 1 >> bits
            owners[start : start + count] = [numbers[variable]] * count
        stored = {variable: number for number, variable in enumerate(self._stored)}
        tables = {
            "OWNERS": owners,
            "SECRET": [numbers[one] for one in self._seen_by],
            "MARKS": [numbers[one] for one in self._module.sums.values() if one],
            "FACE_DOWN": [_kind(linker, kind.type) for kind in program.kinds if kind.face_down],
            "AUDIENCES": audiences,
            "SIDES_OF": sides_of,
            "ASKINGS": list(map(self._asking, linker.sites)),
            "POINTED": self._pointed,
            "SECRET_ACTIONS": [number for number, one in enumerate(program.actions) if one.secret],
            "HELD": list(self._held()),
            "NO_TEXT": "",
            "WHOLE_TYPE": "int",
        }
        return {
            **self._functions,
            **{name: memory.word(table) for name, table in tables.items()},
            "ROWS": memory.sealed([self._row(variable, stored) for variable in numbers]),
            "DATA": first,
            "STANDING": ADDRESSES["P.standing"] - POSITION,
            "SIDE_COUNT": len(sides),
            "LABELS": (labels := memory.blank(_LABELS)),
            "LABELS_END": labels + _LABELS,
        }
