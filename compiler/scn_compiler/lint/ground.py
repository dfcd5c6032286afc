"""Faults of the map: sectors cut off, dead ends, starts where nothing may stand, objectives out of reach."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from scn_runtime.errors import RuleError
from scn_runtime.game import starting_data
from scn_runtime.rules import Rules
from scn_runtime.text import listed

from ..diagnostics import Report, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.whole import Program
from .flow import Flow
from .parts import Part
from .possible import join_all, mask_of, numbers_in
from .reasoning import TooHard

Steps = Callable[[int], Iterable[int]]
_A_FLEET = 3  # a kind that starts in so many impassable sectors is at home there


def check(program: Program, parts: list[Part], rules: Rules, report: Report) -> None:
    if not program.sector.instances:
        return
    try:
        ground = _Ground(program, parts, rules, report)
        ground.check_starts()
        if program.main.is_scenario:
            ground.check_ways()
    except (RuleError, TooHard, RecursionError):
        pass  # a role that fails is reported where it is drawn, and nothing is proved without it


def _spread(seeds: Iterable[int], steps: Steps, seen: set[int] | None = None) -> list[int]:
    """All that the steps lead to, and the seeds. What is in `seen` is passed over, and the rest added to it."""
    seen = set() if seen is None else seen
    found = [seed for seed in seeds if seed not in seen]
    seen.update(found)
    for sector in found:
        for step in steps(sector):
            if step not in seen:
                seen.add(step)
                found.append(step)
    return found


class _Ground:
    def __init__(self, program: Program, parts: list[Part], rules: Rules, report: Report) -> None:
        self.program, self.parts, self.rules, self.report = program, parts, rules, report
        self.sectors, self.ahead = program.sector.instances, rules.board.neighbors
        self.data = starting_data(rules, {})
        self.impassable, self.marked_starts = self.having("impassable"), self.having("start")
        self.pieces = [
            kind for kind in program.kinds if "position" in kind.roles and kind is not program.sector
        ]
        # Only links and joins can run one way.
        self.one_way: dict[int, list[int]] = defaultdict(list)  # by where they lead
        for sector in range(len(self.sectors)):
            for step in rules.board.links_from(sector):
                if sector not in self.ahead(step):
                    self.one_way[step].append(sector)

    def role(self, kind: s.Kind, name: str) -> list[Any]:
        function = self.rules.kinds[kind.name].roles.get(name)
        return [function(self.data, number) for number in range(len(kind.instances))] if function else []

    def having(self, role: str) -> set[int]:
        return {sector for sector, has in enumerate(self.role(self.program.sector, role)) if has}

    def either_way(self, sector: int) -> Iterable[int]:
        return (*self.ahead(sector), *self.one_way[sector]) if sector in self.one_way else self.ahead(sector)

    def behind(self, sector: int) -> Iterable[int]:
        return [other for other in self.either_way(sector) if sector in self.ahead(other)]

    def on_foot(self, sector: int) -> Iterable[int]:
        return () if sector in self.impassable else self.ahead(sector)

    def place(self, sector: int) -> Span:
        """Its row. A hex that no row names has only its map."""
        instance = self.sectors[sector]
        cells = [
            f.cells[sector] for f in self.program.sector.fields.values() if sector in f.cells and not f.joins
        ]
        assert instance.span is not None
        return cells[-1] if instance.on_map and cells else instance.span

    def names(self, sectors: Iterable[int]) -> str:
        return listed([f"`{self.sectors[sector].name}`" for sector in sorted(sectors)], most=6)

    def check_starts(self) -> None:
        for sector in sorted(self.marked_starts & self.impassable):
            message = f"Play starts in {self.names([sector])}, where nothing may stand."
            self.report.warning(
                "bad-start", self.place(sector), message, "Move the start, or open the sector."
            )
        for kind in self.pieces if self.impassable else ():
            field = getattr(kind.roles["position"].value, "variable", None)
            stranded = [
                (at, sector)
                for at, sector in enumerate(self.role(kind, "position"))
                if sector in self.impassable
            ]
            for at, sector in stranded if len({sector for _, sector in stranded}) < _A_FLEET else ():
                piece = kind.instances[at]
                if span := (field.cells.get(at) if field else None) or piece.span:
                    message = f"`{piece.name}` starts in {self.names([sector])}, where nothing may stand."
                    self.report.warning("bad-start", span, message, "Start it in another sector.")

    @cached_property
    def starts(self) -> set[int]:
        standing = {sector for kind in self.pieces for sector in self.role(kind, "position")}
        return self.marked_starts | standing - {None}

    @cached_property
    def goals(self) -> dict[int, Span]:
        """Those that have the role, and those that a line of victory or of points names."""
        found = {sector: self.place(sector) for sector in sorted(self.having("goal"))}
        for part in self.parts:
            for node in part.expressions() if isinstance(part.subject, s.VictoryLine | s.Score) else ():
                if isinstance(node, n.Const) and node.type == self.program.sector.type:
                    found.setdefault(node.value, part.span)
        return found

    @cached_property
    def visited(self) -> set[int]:
        """Where the rules can put a piece, by walking or by any other means."""

        @cache
        def steps(mask: int) -> int:
            return mask_of(_spread(numbers_in(mask), self.on_foot))

        flow = Flow(self.program, steps=steps).settled()
        places = (flow.value(kind.roles["position"].value, {}) for kind in self.pieces)
        return {*numbers_in(join_all(places).mask), *_spread(self.marked_starts, self.on_foot)}

    def check_ways(self) -> None:
        lost = set[int]()
        for island, mainland in self.islands():
            lost.update(island)
            verb = "are" if island[1:] else "is"
            message = f"{self.names(island)} {verb} cut off from the rest of the map."
            help = f"No link leads between there and {self.names(mainland[:1])}. Add one."
            self.report.warning("cut-off", self.place(min(island)), message, help)
        if self.program.turn is None:
            return
        if self.one_way:
            self.check_dead_ends(lost)
        if self.starts and (self.one_way or self.impassable or lost or self.islands_allowed):
            self.check_reach(lost)

    islands_allowed = False

    def islands(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each map, and each file's listed sectors, should be in one piece."""
        sheets: dict[object, list[int]] = defaultdict(list)
        for sector in self.sectors:
            sheets[sector.span if sector.on_map else sector.module].append(sector.number)
        piece_of, seen = dict[int, int](), set[int]()
        for sector in range(len(self.sectors)):
            piece_of.update(dict.fromkeys(_spread([sector], self.either_way, seen), sector))
        self.islands_allowed = len(set(piece_of.values())) > 1
        hidden = self.having("hidden") if self.islands_allowed else set()
        for sheet in sheets.values() if self.islands_allowed else ():
            pieces: dict[int, list[int]] = defaultdict(list)
            for sector in sheet:
                pieces[piece_of[sector]].append(sector)
            mainland, *others = sorted(pieces.values(), key=len, reverse=True)
            if not any(self.either_way(sector) for sector in sheet):
                continue  # boxes, not a map
            for island in others:
                if not hidden.issuperset(island) and not self.stands_alone(island):
                    yield island, mainland

    def stands_alone(self, island: list[int]) -> bool:
        if self.sectors[island[0]].on_map:
            return (
                not self.pieces or not self.visited.isdisjoint(island) or self.impassable.issuperset(island)
            )
        return not self.marked_starts.isdisjoint(island) and not self.goals.keys().isdisjoint(island)

    def check_dead_ends(self, lost: set[int]) -> None:
        safe = {*_spread(self.goals, self.behind), *lost, *self.impassable}
        for sector in sorted(self.one_way.keys() - safe):
            if sector in safe:
                continue
            beyond = _spread([sector], self.ahead)
            pocket = _spread(beyond[-1:], self.ahead)
            # One warning stands for all the sectors that lead into the same pocket.
            safe.update(_spread([sector], self.either_way, safe.copy()) if self.goals else beyond)
            if self.goals or not self.ahead(pocket[0]):
                entry = min(pocket, key=lambda one: (one not in self.one_way, bool(self.ahead(one)), one))
                where = "to any objective" if self.ahead(entry) else "out"
                message = (
                    f"{self.names([entry])} is a dead end: one-way links lead in, and no way leads {where}."
                )
                self.report.warning(
                    "dead-end", self.place(entry), message, "Add a link that leads on from it."
                )

    def check_reach(self, lost: set[int]) -> None:
        reached = {*_spread(self.starts, self.on_foot), *lost}
        for goal, span in self.goals.items():
            if goal not in reached and goal not in self.impassable and goal not in self.visited:
                lost.update(_spread([goal], self.behind))
                message = f"The objective {self.names([goal])} cannot be reached from any start."
                help = "Every way there is impassable, runs the other way or is missing."
                self.report.warning("unreachable-objective", span, message, help)
        for sector in self.sectors if self.one_way else ():
            at = sector.number
            is_unreached = not (sector.on_map or at in reached or at in lost or at in self.impassable)
            if is_unreached and at not in self.visited:
                way_in = _spread([at], self.behind)
                lost.update(_spread(way_in, self.ahead))
                message = f"{self.names(way_in[-1:])} cannot be reached from any start."
                self.report.warning(
                    "cut-off", self.place(way_in[-1]), message, "Add a link that leads to it."
                )
