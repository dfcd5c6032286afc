"""Gives every declaration its symbol, so that names can be used before the line that declares them."""

from __future__ import annotations

from .. import limits
from ..diagnostics import key
from ..program import symbols as s
from ..program.nodes import Local
from ..program.types import BOOL, ERROR, INT, Type
from ..syntax import tree as t
from ..syntax.strings import plain_text
from ..uses import Module
from . import places
from .namespace import twice, unshadowed
from .world import Entry, World

# A file's own kind may be called `fraction` or `path`, and then shadows that type.
_BUILT_IN_TYPES = ("int", "bool", "length", "text", "side", "sector", "attribute", "error", "nothing")
_JOINS = {("links", ""): "links", ("links", "one_way"): "one_way", ("borders", ""): "borders"}


def declare_kinds(world: World) -> None:
    program = world.program
    for kind in program.kinds:
        world.types.add(kind)
        if kind.plural:
            world.terms.add(kind, kind.plural)
    sector = program.sector.type
    for kind, name, type in (
        (program.sector, "links", sector.many),
        (program.link, "from", sector),
        (program.link, "to", sector),
        (program.link, "one_way", BOOL),
        (program.map, "sectors", sector.many),
        (program.corner, "squares", sector.many),
    ):
        world.add_field(
            kind, s.Variable(name, type=type, index=(kind,), joins="links" if name == "links" else None)
        )
    for entry in world.having(t.Kind):
        kind = entry.symbol = new_kind(world, entry, plural=entry.node.plural.text)
        kind.is_counted = entry.node.counted
        prefix = f"{entry.module.prefix}." if entry.module.prefix else ""
        if key(kind.plural) in ("sides", "sectors"):
            twice(
                world.report, entry.make(s.Kind, entry.node.plural), program.sector, "That name is built in."
            )
        else:
            world.terms.declare(kind, prefix + kind.plural)
            world.refer(entry.node.plural.span, kind)
    for entry in world.having(t.Listing, "enum"):
        entry.symbol = new_kind(world, entry, is_enum=True)


def new_kind(world: World, entry: Entry, plural: str = "", is_enum: bool = False) -> s.Kind:
    kind = entry.make(s.Kind, plural=plural, is_enum=is_enum, text=plain_text(entry.node.block.text))
    if key(kind.name) in _BUILT_IN_TYPES:
        assert kind.span is not None
        help = (
            f"Add fields to it with `extend {kind.name}:`." if key(kind.name) in ("side", "sector") else None
        )
        world.report.error(
            "duplicate-name", kind.span, f"`{kind.name}` is built in.", help or "Choose another name."
        )
    else:
        world.types.declare(kind)
    return world.add_kind(kind)


def declare_phases(world: World) -> None:
    """Phases come into being by being run. A ruleset with no turn of its own may name them in actions."""
    program = world.program
    sorts = (t.PhaseStatement, t.Action, t.ExtendAction, t.Rule, t.Hook)
    lines = [(module, line) for module in program.modules for line in module.lines(*sorts)]
    names = [
        (m, line.name) for m, line in lines if isinstance(line, t.PhaseStatement) and line.word == "phase"
    ]
    if not program.main.is_scenario and not world.having(t.Section, "turn"):
        names += [
            (m, name)
            for m, line in lines
            if isinstance(line, t.Action | t.ExtendAction)
            for name in line.phases
        ]
        others = {"turn", "game", *(key(line.name.text) for _, line in lines if isinstance(line, t.Rule))}
        patterns = [(m, one) for m, line in lines if isinstance(line, t.Hook) for one in line.patterns]
        names += [(m, p.name) for m, p in patterns if p.edge and p.name and key(p.name.text) not in others]
    for module, name in names:
        if key(name.text) in ("turn", "game"):
            world.report.error(
                "duplicate-name", name.span, f"`{name.text}` is built in.", "Choose another name."
            )
        if key(name.text) not in world.phases:
            start, end, number = (
                s.Event(f"start of {name.text}"),
                s.Event(f"end of {name.text}"),
                len(world.phases),
            )
            phase = s.Phase(name.text, name.span, module, number=number, start=start, end=end)
            world.phases[key(name.text)] = phase
            program.phases.append(phase)
            program.phase.instances.append(
                s.Instance(name.text, name.span, kind=program.phase, number=number)
            )


def _variable(world: World, entry: Entry, node: t.Variable, bearer: s.Kind | None) -> s.Variable:
    module = entry.home
    joins = (
        _JOINS.get((key(node.type.name.text), node.type.shape)) if bearer is world.program.sector else None
    )
    if joins and node.mutable:
        help = "To close a way in play, add a `var` of your own and `forbid` moves across it."
        world.report.error("misplaced", node.span, "Links and borders cannot change in play.", help)
    type = world.program.sector.type.many if joins else world.type(module, node.type)
    if bearer is not None:
        variable = s.Variable(
            node.name.text, node.name.span, entry.module, type=type, index=(bearer,), joins=joins
        )
        variable.private = entry.private or node.private
        if node.indexes:
            world.report.error(
                "misplaced", node.span, "A `var` of an attribute has no index.", "Each bearer has one."
            )
    else:
        kinds = [world.kind(module, name) for name in node.indexes]
        index = tuple(kind for kind in kinds if kind is not None)
        variable = entry.make(
            s.Variable, type=type if len(index) == len(kinds) else ERROR, role=node.word, index=index
        )
    variable.mutable, variable.quiet = node.mutable and not joins, node.quiet
    variable.text = plain_text(node.block.text)
    world.declarations[variable] = Entry(node, module, entry.module, within=entry.within)
    return variable


def _parameters(world: World, module: Module, written: tuple[t.Parameter, ...]) -> tuple[Local, ...]:
    seen: dict[str, t.Name] = {}
    for parameter in written:
        if (first := seen.setdefault(key(parameter.name.text), parameter.name)) is not parameter.name:
            twice(
                world.report,
                s.Symbol(parameter.name.text, parameter.name.span),
                s.Symbol(first.text, first.span),
            )
    return tuple([Local(p.name.text, world.type(module, p.type), p.name.span) for p in written])


def _stages(world: World, entry: Entry, routine: s.Routine) -> None:
    items = entry.node.block.items + (entry.symbol.node.block.items if type(entry.symbol) is Entry else ())
    lines = [line for line in items if type(line) is t.Clause and line.word == "stages"]
    for at, (name, is_default) in enumerate(lines[0].value if lines else ()):
        stage = s.Symbol(name.text, name.span)
        if first := next((other for other in routine.stages if key(other.name) == key(name.text)), None):
            twice(world.report, stage, first)
        routine.stages += (stage,)
        routine.default_stage = at if is_default else routine.default_stage
        world.hook_names[key(name.text)] = name.text


def _routine(world: World, entry: Entry) -> s.Routine:
    node, program = entry.node, world.program
    kind = {"procedure": s.Procedure, "event": s.Event}.get(node.word, s.Value)
    routine: s.Routine = entry.make(kind, text=plain_text(node.block.text))
    routine.parameters = _parameters(world, entry.home, getattr(node, "parameters", ()))
    routine.type = world.type(entry.home, node.type) if node.type else None
    if isinstance(routine, s.Procedure):
        program.procedures.append(routine)
    else:
        _stages(world, entry, routine)
    if isinstance(routine, s.Event):
        program.events.append(routine)
        return world.events.declare(routine)
    if isinstance(routine, s.Value):
        routine.is_setting = node.word == "setting"
        program.values.append(routine)
    return world.terms.declare(routine)


def _attribute(world: World, entry: Entry) -> s.Attribute:
    node, program = entry.node, world.program
    kind = world.kind(entry.home, node.bearer) if node.bearer else program.sector
    attribute = entry.make(s.Attribute, bearer=Local("here", kind.type if kind else ERROR))
    attribute.parameters = _parameters(world, entry.home, node.parameters)
    attribute.text = plain_text(node.block.text)
    if kind is not None:
        attributes_field(world, kind)
    program.attributes.append(attribute)
    world.hook_names[key(attribute.name)] = attribute.name
    return world.terms.declare(attribute)


def attributes_field(world: World, kind: s.Kind) -> s.Variable:
    wanted = world.program.attribute.type.many
    if "attributes" not in kind.fields:
        world.add_field(kind, s.Variable("attributes", type=wanted, index=(kind,)))
    return kind.fields["attributes"]


def _called(world: World, module: Module, name: t.Name) -> list[s.Instance]:
    """An instance of each kind that has the name, or all the copies that one row makes."""
    found, group = world.instances_named(module, name.text, None), world.terms.find(module, name.text)
    if not isinstance(group, s.Group) or not all(world.prefers(group.module, one.module) for one in found):
        return found
    world.refer(name.span, group)
    members = places.region_members(world, group) if group.is_region else group.members
    return [group.kind.instances[number] for number in members or ()]


def _rule_for(world: World, entry: Entry) -> s.Attribute:
    names = entry.node.instances
    options = [_called(world, entry.home, name) for name in names]
    kinds = list(set.intersection(*({one.kind for one in found} for found in options)))
    if len(kinds) > 1:
        kinds = list({one.kind for one in unshadowed([one for one in options[0] if one.kind in kinds])})
    for name, found in zip(names, options, strict=True):
        if not found:
            world.unknown(entry.home, name, "instance", world.instance_names(entry.home, None))
    if all(options) and len(kinds) != 1:
        message = (
            "These are not all of one kind." if not kinds else "Several kinds have an instance of this name."
        )
        world.report.error(
            "ambiguous-name", names[0].span, message, "Use an `attribute … for` the kind instead."
        )
    instances = [one for found in options for one in found if len(kinds) == 1 and one.kind is kinds[0]]
    text = plain_text(entry.node.block.text)
    for name, found in zip(names, options, strict=True):
        for instance in (one for one in found if one in instances and key(one.name).endswith(key(name.text))):
            world.refer(name.span, instance)
    for instance in instances:
        instance.text = " ".join(filter(None, [instance.text, text]))
    return s.Attribute(
        ", ".join(name.text for name in names),
        names[0].span,
        entry.module,
        text=text,
        bearer=Local("this", kinds[0].type if instances else ERROR),
        instances=tuple(sorted({one.number for one in instances})),
    )


def _rule(world: World, entry: Entry) -> s.Rule:
    name = entry.node.name.text
    rule = entry.make(s.Rule, start=s.Event(f"start of {name}"), stop=s.Event(f"stop of {name}"))
    rule.on_at_first, rule.text = not entry.node.optional, plain_text(entry.node.block.text)
    world.program.rules.append(rule)
    world.hook_names[key(rule.name)] = rule.name
    return world.terms.declare(rule)


def _escalation(world: World, entry: Entry) -> s.Escalation:
    name = entry.node.name
    status, turns = (
        s.Variable(f"{name.text}.{part}", name.span, type=INT, role="internal", mutable=True, quiet=True)
        for part in ("status", "turns")
    )
    clock = entry.make(s.Escalation, owner=entry.owner, status=status, turns=turns)
    clock.text = plain_text(entry.node.block.text)
    world.program.escalations.append(clock)
    world.program.variables += [status, turns]
    return world.terms.declare(clock)


def declare_fields(world: World) -> None:
    attributes_field(world, world.program.sector)
    for entry in world.having(t.Kind) + world.having(t.Listing, "extend"):
        node = entry.node
        if isinstance(node, t.Listing) and (node.block.rows or not node.block.items):
            continue
        kind = entry.symbol or world.kind(entry.home, node.name)
        for line in node.block.items if kind else ():
            if kind and not isinstance(line, t.Variable):
                world.kind_clauses.append((kind, entry, line))
            elif key(line.name.text) == "attributes":
                world.report.error(
                    "duplicate-name", line.name.span, "Every kind has `attributes` already.", "Remove it."
                )
            elif kind:
                world.add_field(kind, _variable(world, entry, line, kind))


def declare_terms(world: World) -> None:
    """Instances are known by now."""
    program = world.program
    for entry in world.entries:
        node, owner = entry.node, entry.owner
        match node:
            case t.Routine(word="value" | "table" | "procedure" | "event") | t.Variable(word="setting"):
                entry.symbol = _routine(world, entry)
            case t.Variable() if isinstance(owner, s.Attribute):
                if kind := owner.bearer.type.kind:
                    entry.symbol = world.add_field(kind, _variable(world, entry, node, kind))
                continue
            case t.Variable():
                entry.symbol = variable = _variable(world, entry, node, None)
                program.variables.append(world.terms.declare(variable))
                check_size(world, variable)
                continue
            case t.Attribute():
                entry.symbol = _attribute(world, entry)
            case t.RuleFor():
                entry.symbol = _rule_for(world, entry)
            case t.Rule():
                entry.symbol = _rule(world, entry)
            case t.Escalation():
                entry.symbol = _escalation(world, entry)
            case t.Action():
                entry.symbol = entry.make(s.Action, text=plain_text(node.block.text), secret=node.secretly)
                program.actions.append(world.actions.declare(entry.symbol))
            case _:
                continue
        world.declarations[entry.symbol] = entry
    for module in program.modules:
        for line in module.lines(t.Hook, t.Require):
            if line.tag and getattr(line, "word", "") != "waive":
                world.hook_names[key(line.tag.text)] = line.tag.text


def check_size(world: World, variable: s.Variable) -> None:
    if variable.size > limits.CELLS and variable.span:
        message = f"`{variable.name}` would hold {variable.size:,} values. The limit is {limits.CELLS:,}."
        world.report.error("over-limit", variable.span, message)
        variable.index, variable.type = (), Type("error")
