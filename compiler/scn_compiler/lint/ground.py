"""Faults of the map: sectors cut off, dead ends, starts where nothing may stand, objectives out of reach."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from scn_runtime.errors import RuleError
from scn_runtime.text import listed

from ..analysis.abstract_expressions import OutOfBudget
from ..analysis.abstract_values import join_all, mask_of, numbers_in
from ..analysis.bodies import Body
from ..analysis.closed_world import ClosedWorld
from ..assertions import span_of
from ..diagnostics import Note, Report, Span
from ..opening import Opening
from ..program import nodes as n
from ..program import symbols as s
from ..program.whole import Program
from . import strays, targets
from .left_out import report_left_out, report_too_hard

Steps = Callable[[int], Iterable[int]]
_OF_WAYS = ("cut-off", "dead-end", "unreachable-objective")
_A_FLEET = 3  # a kind that starts in so many impassable sectors is at home there


def check(program: Program, bodies: list[Body], opening: Opening, report: Report) -> bool:
    """Whether every check was made."""
    if not program.sector.instances:
        return True
    left = ["bad-start", *(_OF_WAYS if program.main.is_scenario else ())]
    try:
        ground = _Ground(program, bodies, opening, report)
        ground.check_starts()
        left.remove("bad-start")
        if program.main.is_scenario:
            strays.check(program, ground.impassable, report)
            ground.check_ways()
        return True
    except RuleError as error:
        notes = (Note(span_of(program, error), error.message),)
        why, help = "A role cannot be worked out before play", "Make it give an answer for every row."
        if is_ruleset := program.main.is_ruleset:
            why, help = "The map cannot be worked out without a scenario", "Each scenario is checked for it."
        report_left_out(program, report, left, why, help, notes, "note" if is_ruleset else "warning")
    except (OutOfBudget, RecursionError) as error:
        report_too_hard(program, report, left, error)
    return False


def _spread(seeds: Iterable[int], steps: Steps, seen: set[int] | None = None) -> list[int]:
    """The seeds and all that they lead to. What is in `seen` is passed over, and the rest added to it."""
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
    def __init__(self, program: Program, bodies: list[Body], opening: Opening, report: Report) -> None:
        self.program, self.bodies, self.role, self.report = program, bodies, opening.role, report
        self.sectors, self.ahead = program.sector.instances, opening.board.neighbors
        self.impassable, self.marked_starts = self.having("impassable"), self.having("start")
        self.pieces = [
            kind for kind in program.kinds if "position" in kind.roles and kind is not program.sector
        ]
        # Only links and joins can run one way.
        self.one_way: dict[int, list[int]] = defaultdict(list)  # by where they lead
        for sector in range(len(self.sectors)):
            for step in opening.board.links_from(sector):
                if sector not in self.ahead(step):
                    self.one_way[step].append(sector)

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
        for body in self.bodies:
            for node in body.expressions() if isinstance(body.subject, s.VictoryLine | s.Score) else ():
                if isinstance(node, n.Const) and node.type == self.program.sector.type:
                    found.setdefault(node.value, body.span)
        return found

    def on_foot_from(self, sectors: int) -> int:
        return mask_of(_spread(numbers_in(sectors), self.on_foot))

    @cached_property
    def walking(self) -> ClosedWorld:
        return ClosedWorld(self.program, steps=cache(self.on_foot_from)).settled()

    @cached_property
    def visited(self) -> set[int]:
        """Where the rules can put a piece, by walking or by any other means."""
        places = (self.walking.value(kind.roles["position"].value, {}) for kind in self.pieces)
        return {*numbers_in(join_all(places).mask), *_spread(self.marked_starts, self.on_foot)}

    @cached_property
    def piece_of(self) -> dict[int, int]:
        """The map falls into pieces that no link joins. Each is known by its first sector."""
        found, seen = dict[int, int](), set[int]()
        for sector in range(len(self.sectors)):
            if sector not in seen:
                found.update(dict.fromkeys(_spread([sector], self.either_way, seen), sector))
        return found

    def check_ways(self) -> None:
        lost, is_in_pieces = set[int](), any(self.piece_of.values())
        for island, mainland in self.islands() if is_in_pieces else ():
            lost.update(island)
            message = (
                f"{self.names(island)} {'are' if island[1:] else 'is'} cut off from the rest of the map."
            )
            help = f"No link leads between there and {self.names(mainland[:1])}. Add one."
            self.report.warning("cut-off", self.place(island[0]), message, help)
        if self.program.turn is None or not (self.one_way or self.impassable or is_in_pieces):
            return
        if self.starts:
            self.check_reach(lost)
            if not lost:
                targets.check(self.program, self.bodies, self, self.report)
        if self.one_way and lost.isdisjoint(self.goals):
            self.check_dead_ends(lost)

    def islands(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each map, and each file's listed sectors, should be in one piece."""
        sheets: dict[object, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for sector in self.sectors:
            sheet = sheets[sector.span if sector.on_map else sector.module]
            sheet[self.piece_of[sector.number]].append(sector.number)
        hidden = self.having("hidden")
        for sheet in sheets.values():
            mainland, *others = sorted(sheet.values(), key=len, reverse=True)
            # Sectors that have no links at all are boxes, not a map.
            for island in others if any(self.either_way(piece[0]) for piece in sheet.values()) else ():
                if not hidden.issuperset(island) and not self.stands_alone(island):
                    yield island, mainland

    def stands_alone(self, island: list[int]) -> bool:
        if self.sectors[island[0]].on_map:
            return (
                not self.pieces or self.impassable.issuperset(island) or not self.visited.isdisjoint(island)
            )
        return not self.marked_starts.isdisjoint(island) and not self.goals.keys().isdisjoint(island)

    def check_reach(self, lost: set[int]) -> None:
        reached = {*_spread(self.starts, self.on_foot), *self.impassable}
        for goal, span in self.goals.items():
            if goal not in reached and goal not in lost and goal not in self.visited:
                _spread([goal], self.behind, lost)
                message = f"The objective {self.names([goal])} cannot be reached from any start."
                help = "Every way there is impassable, runs the other way or is missing."
                self.report.warning("unreachable-objective", span, message, help)
        for at, sector in enumerate(self.sectors) if self.one_way else ():
            if not (sector.on_map or at in reached or at in lost or at in self.visited):
                source = min(_last_pocket(at, self.behind))
                lost.update([at], (one for one in _spread([source], self.ahead) if one not in reached))
                message = f"{self.names([source])} cannot be reached from any start."
                self.report.warning("cut-off", self.place(source), message, "Add a link that leads to it.")

    def check_dead_ends(self, lost: set[int]) -> None:
        settled = {*_spread(self.goals, self.behind), *lost, *self.impassable}
        for sector in sorted(self.one_way):
            if sector not in settled:
                pocket = _last_pocket(sector, self.ahead)
                # One warning stands for all the sectors that lead into the same pocket.
                _spread([sector, *pocket], self.behind, settled)
                entry = min(pocket, key=lambda one: (one not in self.one_way, one))
                if self.goals or not self.ahead(entry):
                    where = "to an objective" if self.ahead(entry) else "out"
                    why = f"a one-way link leads in, and none leads {where}"
                    message = f"{self.names([entry])} is a dead end: {why}."
                    self.report.warning(
                        "dead-end", self.place(entry), message, "Add a link that leads on from it."
                    )


def _last_pocket(sector: int, steps: Steps) -> list[int]:
    """Sectors that the steps lead to from this one, and then only lead round in."""
    pocket = _spread([sector], steps)
    while len(beyond := _spread(pocket[-1:], steps)) < len(pocket):
        pocket = beyond
    return pocket
