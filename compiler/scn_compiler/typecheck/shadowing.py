"""What follows when two files declare one name: names in play, and the slips that shadowing could hide."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from ..diagnostics import Diagnostic, Fix, Note, Span, key
from ..program import symbols as s
from ..syntax import tree as t
from ..syntax.tokens import WORD
from ..uses import Module
from .entries import identity
from .namespace import Binding, Clash, Namespace, shadows, twice
from .world import Entry, World


def _clashes(world: World) -> Iterator[tuple[Namespace, Clash]]:
    for names in (
        world.types,
        world.terms,
        world.instances,
        world.actions,
        world.events,
        *world.fields.values(),
    ):
        yield from ((names, clash) for clash in names.clashes)


def _meet_in_play(world: World, names: Namespace, clash: Clash) -> bool:
    """Whether a save, a view, an option or a `waive` could take one for the other."""
    near, far = clash.near.symbol, clash.far.symbol
    if key(near.name) != key(far.name):
        return False
    if isinstance(near, s.Attribute | s.Rule) and isinstance(far, s.Attribute | s.Rule):
        return not (near.private or far.private)
    if isinstance(near, s.Kind):
        return names is world.types
    return type(near) is type(far) and isinstance(far, s.Variable | s.Instance | s.Group)


def _stem(module: Module) -> str:
    return module.prefix or re.sub(r"\W", "_", re.split("[:/]", module.file.name)[-1].removesuffix(".scn"))


def rename_shadowed(world: World) -> None:
    """Play looks things up by name, so a shadowed one gets its file's name before its own."""
    taken = set[tuple[Namespace, str]]()
    meeting = [(names, clash) for names, clash in _clashes(world) if _meet_in_play(world, names, clash)]
    for names, (_, _, (symbol, module, _)) in meeting:
        if module and symbol not in world.renamed:
            stem = _stem(module)
            while (names, key(f"{stem}.{symbol.name}")) in taken or names.anywhere(f"{stem}.{symbol.name}"):
                stem += "_"
            symbol.name = f"{stem}.{symbol.name}"
            taken.add((names, key(symbol.name)))
            world.renamed.add(symbol)
    for _, near, far in world.terms.clashes:
        if isinstance(near.symbol, s.Kind) and isinstance(far.symbol, s.Kind) and far.module:
            far.symbol.plural = f"{_stem(far.module)}.{far.symbol.plural}"
    for kind, names in world.fields.items():
        if names.clashes:
            kind.fields = {key(field.name): field for field in kind.fields.values()}


def share_out_phases(world: World) -> None:
    """A phase offers one action of each name: a shadowed one stays only in its other phases."""
    for _, near, far in world.actions.clashes:
        own, other = near.symbol, far.symbol
        if set(own.phases).isdisjoint(other.phases) or key(own.name) != key(other.name):
            continue
        if near.hidden or far.hidden:
            later = max(own, other, key=world.program.actions.index)
            later.name = next(
                name for n in count(2) if not world.actions.anywhere(name := f"{later.name}_{n}")
            )
            world.actions.add(later)
        elif shadows(near.module, far.module):
            other.phases = tuple(phase for phase in other.phases if phase not in own.phases)
            _warn(world, own, other, "It takes that one's place here, without the hooks on that one.")
        else:
            twice(world.report, own, other)


def check(world: World) -> None:
    clashes = list(_clashes(world))
    if not clashes:
        return
    _check_ambiguous(world, clashes)
    # A kind's plural, and the filling in of a blank, are no use of it.
    idle = {entry.node.plural.span for entry in world.having(t.Kind)}
    idle |= {entry.node.name.span for entry in world.having(t.Listing, "") if entry.symbol}
    shadowing = {clash.near.symbol for _, clash in clashes}
    kinds = {one for one in shadowing if isinstance(one, s.Kind)}
    wanted = shadowing.union(*(kind.instances for kind in kinds))
    named = [(span, symbol) for span, symbol in world.program.references if symbol in wanted]
    used = {symbol for span, symbol in named if span not in idle}
    read = {one for span, one in named if one in shadowing and not _in_a_row(span)}
    used |= {one.kind for one in used if isinstance(one, s.Instance)}
    for _, (name, near, far) in clashes:
        own, other = near.symbol, far.symbol
        if near.hidden or far.hidden or not (near.module and far.module in near.module.sees):
            continue
        if isinstance(own, s.Escalation) or (isinstance(own, s.Rule) and own.on_at_first):
            if type(own) is type(other):
                _warn(world, own, other, "Both are in force.")
        elif (
            isinstance(own, s.Instance)
            and own.kind in world.ranged_over
            and (own in used or other.module.is_ruleset)
        ):
            _warn(world, own, other, "Both are in the game.")
        elif own not in used and _can_go_unused(world, own) and not _may_be_used_unseen(world, near, name):
            _forgotten(world, own, other)
        elif isinstance(own, s.Variable) and own.role == "field" and own in used and own not in read:
            _warn(world, own, other, "The column fills this one, which no rule reads.")


def _in_a_row(span: Span) -> bool:
    return "|" in span.source.line_span(span.line).code


def _can_go_unused(world: World, symbol: s.Symbol) -> bool:
    """An action is used by its phase. The name of a row's copies, or of a table's results, comes unasked."""
    if isinstance(symbol, s.Kind):
        return any(entry.symbol is symbol for entry in world.entries)
    if isinstance(symbol, s.Group):
        return symbol.is_region
    is_alias = isinstance(symbol, s.Table) and any(e.symbol is symbol and e.overrides for e in world.entries)
    return not (is_alias or isinstance(symbol, s.Action))


def _may_be_used_unseen(world: World, binding: Binding, name: str) -> bool:
    """By a line that could not be read, or by a test of a used file, which is not read at all."""
    if world.may_be_unread(world.program.main, name):
        return True
    tests = [e for e in world.having(t.Section, "test") if e.home is binding.module is not world.program.main]
    lines = (line for test in tests for line in t.lines_of(test.node.block))
    return any(key(name) in map(key, WORD.findall(line.span.code)) for line in lines)


def _check_ambiguous(world: World, clashes: list[tuple[Namespace, Clash]]) -> None:
    """Files that do not use each other may share a name, until a file that sees both writes it."""
    tied = {
        binding.symbol: (names, name)
        for names, (name, near, far) in clashes
        if not shadows(near.module, far.module) and names is not world.instances
        for binding in (near, far)
    }
    modules = {module.tree.source: module for module in world.program.modules}
    for span, symbol in world.program.references if tied else ():
        if symbol in tied and key(span.text) == key(tied[symbol][1]):
            names, name = tied[symbol]
            meanings = names.meanings(modules[span.source], name)
            if len(meanings) > 1:
                notes = tuple(Note(one.span, "It is declared here.") for one in meanings if one.span)
                help = "Rename one of them, or give one file a prefix with `use … as`."
                message = f"`{name}` is declared in more than one of the files that this uses."
                world.report.error("ambiguous-name", span, message, help, notes)


def _entry_of(world: World, symbol: s.Symbol) -> Entry | None:
    return next((e for e in world.entries if e.symbol is symbol and identity(e.node)), None)


def _remedy(world: World, own: s.Symbol, other: s.Symbol) -> tuple[str, Fix | None]:
    new, old = _entry_of(world, own), _entry_of(world, other)
    if new and old and identity(new.node) == identity(old.node):
        start = Span(new.node.span.source, new.node.span.start, new.node.span.start)
        return "To replace that one, put `override` first.", Fix(start, "override ")
    if isinstance(own, s.Instance) and own.kind.plural:
        return f"To change that one, use `override {own.kind.plural}:`.", None
    if isinstance(own, s.Kind) and isinstance(other, s.Kind) and not other.is_enum:
        return f"To add fields to that one, write `extend {own.name}:`.", None
    if isinstance(own, s.Variable) and own.role == "field" and own.seen_by:
        return f"To hide that one, write `{own.name} seen by …` in place of this line.", None
    return "To use that one, remove this. It cannot be replaced with `override`.", None


def _notes(other: s.Symbol) -> tuple[Note, ...]:
    return (Note(other.span, "This is the one that it shadows."),) if other.span else ()


def _forgotten(world: World, own: s.Symbol, other: s.Symbol) -> None:
    assert own.span is not None
    help, fix = _remedy(world, own, other)
    message = f"A used file has its own `{own.span.text}`, and nothing uses this one."
    world.report.add(Diagnostic("error", "unused-shadow", own.span, message, help, _notes(other), fix))


def _warn(world: World, own: s.Symbol, other: s.Symbol, effect: str) -> None:
    assert own.span is not None
    help, fix = _remedy(world, own, other)
    message = f"A used file has its own `{own.span.text}`. {effect}"
    world.report.add(Diagnostic("warning", "shadowed-name", own.span, message, help, _notes(other), fix))
