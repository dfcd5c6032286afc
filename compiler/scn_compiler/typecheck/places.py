"""Maps, regions and the forms that name many sectors at once."""

from __future__ import annotations

from collections import Counter

from ..diagnostics import key
from ..maps import MapSource, read_maps
from ..maps.places import Lookup
from ..program import symbols as s
from ..program.nodes import Const
from ..program.whole import Program
from ..syntax import tree as t
from ..syntax.layout import Text
from .scope import Scope
from .world import World


def declare_maps(world: World) -> None:
    program, entries = world.program, world.having(t.Section, "map")
    entries = [e for e in entries if world.add_instance(e.make(s.Instance, kind=program.map, number=0))]
    maps = program.map.instances
    sources = [
        MapSource(m.name, e.node.span, list(e.node.block.raw)) for m, e in zip(maps, entries, strict=True)
    ]
    atlas = program.atlas = read_maps(sources, world.report)
    repeated = {label for label, count in Counter(atlas.labels).items() if count > 1}
    which_map = s.Variable("map", type=program.map.type.maybe, index=(program.sector,))
    if "map" not in program.sector.fields:
        world.add_field(program.sector, which_map)
    for chart, sectors in zip(maps, atlas.ranges, strict=True):
        if not sectors and chart.number not in atlas.area_maps:
            world.broken |= {program.sector, program.corner}
        needs_prefix = any(atlas.labels[number] in repeated for number in sectors)
        short_name = chart.name.rpartition(".")[2]
        for number in sectors:
            label = atlas.labels[number]
            name = f"{chart.name}.{label}" if needs_prefix else label
            sector = s.Instance(
                name, chart.span, chart.module, kind=program.sector, number=number, on_map=True
            )
            program.sector.instances.append(sector)
            world.instances.add(sector, label)
            world.instances.add(sector, f"{chart.name if len(maps) > 1 else short_name}.{label}")
        world.given.setdefault(which_map, {}).update(
            dict.fromkeys(sectors, Const(which_map.type, chart.number))
        )
        world.given.setdefault(program.map.fields["sectors"], {})[chart.number] = Const(
            program.sector.type.many, tuple(sectors)
        )
    for number, (name, squares) in enumerate(atlas.corners):
        square = program.sector.instances[squares[0]]
        name = square.name[: -len(atlas.labels[squares[0]])] + name
        corner = s.Instance(name, square.span, square.module, kind=program.corner, number=number, on_map=True)
        program.corner.instances.append(corner)
        world.instances.add(corner)
        world.given.setdefault(program.corner.fields["squares"], {})[number] = Const(
            program.sector.type.many, tuple(sorted(squares))
        )


def declare_regions(world: World) -> None:
    for entry in world.having(t.Listing, "region"):
        region = entry.symbol = entry.make(s.Group, kind=world.program.sector, is_region=True)
        world.declarations[region] = entry
        world.program.groups.append(world.terms.declare(region))


def region_members(world: World, region: s.Group) -> tuple[int, ...] | None:
    """Regions may be made of each other in any order, so each is read when it is first needed."""
    if region.members is None and region not in world.broken:
        entry, found = world.declarations[region], set[int]()
        world.reading.append(region)
        for item in entry.node.items():
            sectors = sectors_of(Scope.of(world, entry), item.part(item.text.startswith("~"), len(item.text)))
            if sectors is None:
                world.broken.add(region)
            found.update(sectors or ())
        world.reading.pop()
        region.members = tuple(sorted(found))
    return None if region in world.broken else region.members


def off_the_map(program: Program, label: str) -> str | None:
    """Help for a label that is like the map's own. A neighbour's label would be a wild guess."""
    labels = [one.name for one in program.sector.instances if one.on_map]
    if len(program.map.instances) != 1 or not labels or len(label) != len(labels[0]):
        return None
    is_like = label.isdecimal() and labels[0].isdecimal()
    return f"It is not on the map, which runs from {min(labels)} to {max(labels)}." if is_like else None


def _lookup(scope: Scope) -> Lookup:
    world, module, sector = scope.world, scope.module, scope.program.sector

    def lookup(text: Text) -> tuple[int, ...] | None:
        name = t.Name(text.span, text.text.replace("`", ""))
        found = world.instances_named(module, name.text, sector)
        if len(found) > 1:
            help = f"Put the map's name first, as in `{found[0].name}`."
            scope.error("ambiguous-name", name.span, f"`{name.text}` is on several maps.", help)
            return None
        symbol = found[0] if found else world.terms.find(module, name.text)
        if symbol in world.reading or len(world.reading) > 50:
            scope.error("recursion", name.span, f"The region `{name.text}` is made of itself.")
            return None
        if found or (isinstance(symbol, s.Group) and symbol.kind is sector):
            world.refer(name.span, symbol)
            return region_members(world, symbol) if isinstance(symbol, s.Group) else (found[0].number,)
        prefix, _, last = key(name.text).rpartition(".")
        if last == "sectors":
            charts = world.instances_named(module, prefix, scope.program.map)
            own = (
                one.number
                for one in sector.instances
                if not prefix or (one.module and key(one.module.prefix) == prefix)
            )
            if whole := tuple(scope.program.atlas.sectors_of(charts[0].number) if charts else own):
                return whole
        if sector not in world.broken:
            regions = [text for text, one in world.terms.spellings(module) if isinstance(one, s.Group)]
            help = (
                "Check that it is on the map." if scope.program.map.instances else "List it under `sectors:`."
            )
            extent = off_the_map(scope.program, name.text)
            known = [] if extent else [*world.instance_names(module, sector), *regions]
            world.unknown(module, name, "sector", known, extent or help)
        return None

    return lookup


def sectors_of(scope: Scope, item: Text) -> tuple[int, ...] | None:
    """None after an error."""
    found = scope.world.instances_named(scope.module, item.text, scope.program.sector)
    if len(found) == 1:
        scope.world.refer(item.span, found[0])
        return (found[0].number,)
    return scope.program.atlas.places(item, _lookup(scope), scope.world.report)


def pairs_of(scope: Scope, item: Text, passed: set[int]) -> list[tuple[int, int]]:
    return scope.program.atlas.borders(item, _lookup(scope), scope.world.report, passed) or []
