"""Rules that need a card or a unit which the scenario never brings into play."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..diagnostics import Note, Report, Span
from ..program import nodes as n
from ..program import symbols as s
from ..program.nodes import Const, Expr, Local, Op
from ..program.types import BOOL
from .flow import Flow
from .parts import Part
from .placing import attached_by_cells, line_of
from .possible import Possible, join_all, numbers_in
from .wording import first_line


def _absent(flow: Flow) -> set[s.Instance]:
    """Those that never stand anywhere and that no variable ever holds, in kinds where that could be."""
    holders: dict[object, list[s.Variable]] = defaultdict(list)
    for variable in flow.program.variables:
        if variable.mutable:
            holders[variable.type.base].append(variable)
    found = set()
    for kind in flow.program.kinds:
        position = kind.roles.get("position")
        if kind.span is None or kind.is_enum or not (holders[kind] or position):
            continue
        present = join_all(flow.memory.read(variable) for variable in holders[kind]).mask
        if position:
            (it,), everyone = position.parameters, flow.anything(kind.type)
            somewhere = flow.narrowed(position.value, Possible(-1), {it: everyone})
            present |= somewhere[it].mask if somewhere else 0
        found |= {kind.instances[number] for number in numbers_in(flow.kind_mask(kind) & ~present)}
    return found


def _mentions(part: Part, given: Mapping[Local, int]) -> Iterator[tuple[Expr, s.Instance, bool]]:
    """Each simple test, an instance that it names, and whether that was an argument."""
    for node in part.expressions():
        is_simple = isinstance(node, n.Call) or (
            isinstance(node, Op) and node.word not in ("and", "or", "not")
        )
        for operand in node.args if is_simple and node.type == BOOL else ():
            for named in (operand, *operand.args) if isinstance(operand, n.Read) else (operand,):
                kind = None if named.type.is_many else named.type.kind
                if kind and isinstance(named, Const) and named.value is not None:
                    yield node, kind.instances[named.value], False
                elif kind and isinstance(named, n.Get) and given.get(named.local) is not None:
                    yield node, kind.instances[given[named.local]], True


def _needs(
    flow: Flow, part: Part, given: Mapping[Local, int], application: int | None = None
) -> Iterator[tuple[Expr, s.Instance, bool]]:
    """The mentions that can never hold."""
    for node, instance, is_argument in _mentions(part, given):
        if flow.verdict(node, application) is (isinstance(node, Op) and node.word == "!="):
            yield node, instance, is_argument


def _bearer(owner: s.Owner) -> dict[Local, int]:
    if isinstance(owner, s.Attribute) and owner.instances and not owner.instances[1:]:
        return {owner.bearer: owner.instances[0]}
    return {}


def _by_attributes(
    flow: Flow, parts: list[Part], absent: set[s.Instance]
) -> Iterator[tuple[s.Instance, Span, Expr, Span]]:
    """An attribute from a used file may have spare parts, so all of it must hang on what it names."""
    owned: dict[object, list[Part]] = defaultdict(list)
    for part in parts:
        owned[part.owner].append(part)
    applications = list(flow.program.applications)
    for span, number, attribute in attached_by_cells(flow):
        given = dict(zip(attribute.parameters, applications[number].arguments, strict=True))
        needs = [(part, list(_needs(flow, part, given, number))) for part in owned[attribute]]
        for part, found in needs:
            for node, instance, is_argument in found:
                is_vital = all(any(need[1] is instance for need in others) for _, others in needs)
                if instance in absent and (is_argument or (is_vital and not flow.is_own(part.span))):
                    yield instance, span, node, part.span


def _idle_rules(flow: Flow, parts: list[Part]) -> Iterator[tuple[s.Instance, Span]]:
    """`rule for` a card whose handlers never run, though their events do happen."""
    handlers: dict[s.Attribute, list[s.Hook]] = defaultdict(list)
    for part in parts:
        if isinstance(part.owner, s.Attribute) and part.owner.instances and isinstance(part.subject, s.Hook):
            handlers[part.owner].append(part.subject)
    for owner, hooks in handlers.items():
        kind = owner.bearer.type.kind
        is_idle = all(
            h.pattern and flow.happens(h.pattern.target) and h.clause.number not in flow.fired for h in hooks
        )
        if is_idle and kind and owner.instances and owner.span:
            yield kind.instances[owner.instances[0]], owner.span


def check(flow: Flow, parts: list[Part], report: Report) -> frozenset[int]:
    """One warning for each instance. Gives the ids of the tests that need them."""
    absent, found = _absent(flow), set[int]()
    places: dict[s.Instance, dict[Span, Span | None]] = defaultdict(dict)
    own = [part for part in parts if flow.is_own(part.span)]
    for part in own if absent else ():
        for node, instance, _ in _needs(flow, part, _bearer(part.owner)):
            if instance in absent:
                places[instance][first_line(line_of(part, node))] = None
    for instance, span, node, rule in _by_attributes(flow, parts, absent) if absent else ():
        found.add(id(node))
        places[instance][span] = rule
    for instance, span in _idle_rules(flow, own):
        places[instance][span] = None
    for instance, spans in places.items():
        first, *others = sorted(spans, key=lambda span: span.start)
        notes = [Note(span, "This needs it too.") for span in others[:3]]
        notes += [Note(first_line(cause), "This is the rule.")] if (cause := spans[first]) else []
        what = f"the {instance.kind.name} `{instance.name}`"
        message = f"This needs {what}, which this scenario never brings into play."
        report.warning("not-offered", first, message, "Offer it, or take the rule out.", tuple(notes))
    for part in own if places else ():
        found |= {
            id(node) for node, instance, _ in _mentions(part, _bearer(part.owner)) if instance in places
        }
    return frozenset(found)
