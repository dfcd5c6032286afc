"""Links and borders: fields of `sector` that join it to others."""

from __future__ import annotations

from ..program import symbols as s
from ..program.nodes import BROKEN, Const
from ..syntax import tree as t
from . import areas, cells, places
from .scope import Scope
from .world import World


def read_pairs(scope: Scope, field: s.Variable, node: t.Listing) -> None:
    world = scope.world
    world.refer(node.name.span, field)
    for item in node.items():
        if cells.is_marked(item):
            world.program.provenance.append(
                s.Provenance("assumed", f"{field.name} {cells.label(item).text}", "", item.span)
            )
        pairs = places.pairs_of(scope, cells.unmarked(item), passed := set[int]())
        world.pairs += [(field, a, b, item.span, field.joins == "one_way") for a, b in pairs]
        joined = {sector for pair in pairs for sector in pair}
        world.program.lines.append(s.Line(item.span, field, joined - passed, joined & passed))


def _all_pairs(world: World) -> list[areas.Pair]:
    program, pairs = world.program, list(world.pairs)
    for field in program.sector.fields.values():
        for a, ends in world.given.get(field, {}).items() if field.joins else ():
            if ends is BROKEN:
                world.broken.add(field)
            elif isinstance(ends, Const) and (span := field.cells.get(a) or field.span):
                pairs += [(field, a, b, span, field.joins == "one_way") for b in ends.value]
    starts, ends_, one_way = (program.link.fields[name].initial or () for name in ("from", "to", "one_way"))
    for link, a, b, is_one_way in zip(program.link.instances, starts, ends_, one_way, strict=True):
        assert link.span is not None
        pairs.append((program.sector.fields["links"], a, b, link.span, is_one_way))
    return pairs + areas.links_by_touch(world, pairs)


def join_up(world: World) -> None:
    """Makes two-way fields run both ways, and tells the board which sectors have become neighbours."""
    program, pairs = world.program, _all_pairs(world)
    joined: dict[s.Variable, dict[int, set[int]]] = {f: {} for f in program.sector.fields.values() if f.joins}
    steps: dict[int, set[int]] = {}
    for field, a, b, span, one_way in sorted(pairs, key=lambda pair: pair[0].joins == "borders"):
        first, second = (program.sector.instances[number].name for number in (a, b))
        touch = b in steps.get(a, ()) or a in steps.get(b, ()) or b in program.atlas.neighbors(a)
        if a == b:
            world.report.error("bad-link", span, f"`{first}` is joined to itself.", "Name another sector.")
            world.broken.add(field)
            continue
        is_whole = program.sector not in world.broken and world.broken.isdisjoint(joined)
        if field.joins == "borders" and not (touch or program.atlas.areas_touch(a, b)) and is_whole:
            message = f"`{first}` and `{second}` do not touch, so no `{field.name}` can lie between them."
            near = [
                program.sector.instances[x].name
                for x in sorted({*program.atlas.neighbors(a), *steps.get(a, ())})
            ]
            world.report.error(
                "bad-link", span, message, f"`{first}` touches {', '.join(near[:8]) or 'nothing'}."
            )
        for start, end in [(a, b)] if one_way else [(a, b), (b, a)]:
            joined[field].setdefault(start, set()).add(end)
            field.cells.setdefault(start, span)
            if field.joins != "borders":
                steps.setdefault(start, set()).add(end)
    program.links = {a: tuple(sorted(ends)) for a, ends in sorted(steps.items())}
    for field, ends_of in joined.items():
        field.initial = tuple(tuple(sorted(ends_of.get(a, ()))) for a in range(field.size))
