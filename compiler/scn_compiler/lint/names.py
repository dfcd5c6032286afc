"""Names that nothing uses, events that nothing emits, and names that look alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import itemgetter

from scn_runtime.suggest import skeleton

from ..analysis.bodies import Body
from ..diagnostics import Diagnostic, Fix, Note, Report, key, nearest
from ..program import nodes as n
from ..program import symbols as s
from ..program.operations import Command
from ..program.whole import Program
from ..syntax import tree as t
from .wording import first_line


def check(program: Program, bodies: list[Body], report: Report) -> None:
    # Whatever a ruleset leaves unused, another file may use.
    if program.main.is_scenario:
        _unused(program, report)
        _never_emitted(program, bodies, report)
    _look_alikes(program, report)
    _misspelt_patterns(program, bodies, report)


def _declared(program: Program) -> Iterator[tuple[s.Symbol, str, str]]:
    """What could go unused, what it is called, and how it would be used."""
    for attribute in program.attributes:
        yield attribute, "attribute", "Put it in an `attributes` cell, `attach` it"
    for rule in program.rules:
        if not rule.on_at_first:
            yield rule, "optional rule", "List it under `rules in play:`, `start` it"
    # Without a sequence of play, the rest are there for `scn odds`.
    if program.turn is None:
        return
    for table in program.tables:
        if table.die:
            yield table, "table", "Roll on it"
    for value in program.values:
        if value is not program.advantage:
            yield (
                value,
                "table" if value.table else "setting" if value.is_setting else "value",
                "Use it in a rule",
            )
    for procedure in program.procedures:
        yield procedure, "procedure", "Call it from a rule"
    for event in program.events:
        yield event, "event", "`emit` it"
    for die in program.dice:
        yield die, "die", "Roll it"
    for variable in program.variables:
        if variable.role in ("var", "option"):
            yield variable, "option" if variable.role == "option" else "variable", "Use it in a rule"


def _used(program: Program) -> set[s.Symbol | n.Local]:
    """What is named, other than to be given words."""
    uses = Counter(map(itemgetter(1), program.references))
    uses.subtract(symbol for _, symbol in program.only_worded)
    return {symbol for symbol, count in uses.items() if count}


def _unused(program: Program, report: Report) -> None:
    named = cache(lambda: _used(program))
    for symbol, noun, remedy in (*_declared(program), *_loose_instances(program, named)):
        if not (_is_own(program, symbol) and symbol.span):
            continue
        is_idle = isinstance(symbol, s.Attribute) and not _is_applied(program, symbol)
        is_idle |= isinstance(symbol, s.Rule) and not symbol.switched
        if is_idle or not (symbol in named() or (isinstance(symbol, s.Die) and symbol.type.kind in named())):
            message = f"The {noun} `{symbol.name}` is never used."
            report.warning("never-used", symbol.span, message, f"{remedy}, or remove it.")


def _is_own(program: Program, symbol: s.Symbol) -> bool:
    """A table in a file with no heading, as an import writes, was put there for this scenario to use."""
    is_part = symbol.module is not None and symbol.module.host is program.main
    return symbol.module is program.main or (is_part and isinstance(symbol, s.Table))


def _is_applied(program: Program, attribute: s.Attribute) -> bool:
    return any(application.attribute is attribute for application in program.applications)


def _loose_instances(
    program: Program, named: Callable[[], set[s.Symbol | n.Local]]
) -> Iterator[tuple[s.Symbol, str, str]]:
    """Such as cards. No rule goes through all of their kind, so only those that are named can come up."""
    for kind in program.kinds if program.turn else ():
        if not kind.span or kind.is_enum or "position" in kind.roles:
            continue
        own = [one for one in kind.instances[: kind.spares.start] if one.module is program.main]
        if own and not _is_ranged_over(program, kind):
            groups = (group for group in program.groups if group.kind is kind and group in named())
            grouped = {number for group in groups for number in group.members or ()}
            for instance in own:
                if instance.number not in grouped and not _bears_hooks(kind, instance):
                    yield instance, kind.name, "Name it in a rule or a list"


def _is_ranged_over(program: Program, kind: s.Kind) -> bool:
    """Whether its plural stands anywhere but in `kind card (cards):`, at the head of a list, or for words."""
    lines = (line for module in program.modules for line in module.lines(t.Kind, t.Listing))
    idle = {(line.plural if isinstance(line, t.Kind) else line.name).span for line in lines}
    idle.update(span for span, _ in program.only_worded)
    return any(
        key(span.text).rpartition(".")[2] == key(kind.plural) and span not in idle
        for span, symbol in program.references
        if symbol is kind
    )


def _bears_hooks(kind: s.Kind, instance: s.Instance) -> bool:
    field = kind.fields.get("attributes")
    return bool(field and field.initial and field.initial[instance.number])


def _never_emitted(program: Program, bodies: list[Body], report: Report) -> None:
    emitted = {
        statement.target if isinstance(statement, n.Run) else statement.subject
        for body in bodies
        for statement in body.steps
        if isinstance(statement, n.Run) or (isinstance(statement, n.Do) and statement.word == Command.QUEUE)
    }
    for body in bodies:
        pattern = getattr(body.subject, "pattern", None)
        event = pattern.target if pattern else None
        if not isinstance(event, s.Event) or not event.span or event in emitted:
            continue
        # A ruleset may handle an event of its own that it leaves for scenarios to emit.
        if body.span.source is program.main.tree.source or body.span.source is not event.span.source:
            emitted.add(event)  # its first handler stands for them all
            message = f"Nothing emits `{event.name}`, so this never runs."
            help = f"Add `emit {event.name}{'(…)' if event.parameters else ''}` where it happens."
            note = Note(event.span, "It is declared here.")
            report.warning("never-emitted", first_line(body.span), message, help, (note,))


def check_phases(program: Program, bodies: list[Body], report: Report) -> bool:
    """Whether a phase has actions, and nobody to take them."""
    runs = [step for body in bodies for step in body.steps if isinstance(step, n.Run)]
    idle = {phase for action in program.actions for phase in action.phases}
    idle -= {run.target for run in runs if run.args}
    own = [run for run in runs if run.target in idle and run.span.source is program.main.tree.source]
    for run in own:
        message = f"Nobody acts in `{run.target.name}`, so its actions are never offered."
        report.warning(
            "never-used", run.span, message, f"Say who does, as in `phase {run.target.name} by blue`."
        )
    return bool(own)


def _misspelt_patterns(program: Program, bodies: list[Body], report: Report) -> None:
    """A new name in a pattern matches anything, so `hree` for `here` is no error."""
    used = cache(lambda: {symbol for _, symbol in program.references})
    for body in bodies:
        pattern, owner = getattr(body.subject, "pattern", None), body.owner
        if not (pattern and isinstance(owner, s.Attribute) and body.span.source is program.main.tree.source):
            continue
        given = {"here": owner.bearer, "this": owner.bearer} | {one.name: one for one in owner.parameters}
        for local in (one for one in pattern.arguments if one and one.span and one not in used()):
            fitting = [
                name
                for name, one in given.items()
                if one.type.base == local.type.base and one not in pattern.arguments
            ]
            if meant := nearest(local.name, fitting):
                message = f"`{local.name}` is a new name, so it matches any {local.type.one}."
                fix = Fix(local.span, meant)
                report.add(
                    Diagnostic(
                        "warning", "look-alike", local.span, message, f"Did you mean `{meant}`?", (), fix
                    )
                )


def _look_alikes(program: Program, report: Report) -> None:
    terms = (program.values, program.procedures, program.attributes, program.rules, program.escalations)
    variables = [variable for variable in program.variables if variable.role in ("var", "option")]
    _among(
        [
            *variables,
            *(g for g in program.groups if g not in program.alliances),
            *(symbol for symbols in terms for symbol in symbols),
        ],
        program,
        report,
    )
    for symbols in (program.actions, program.events, program.phases):
        _among(symbols, program, report)
    for kind in program.kinds:
        if kind not in (program.attribute, program.phase, program.corner, program.link):
            _among([one for one in kind.instances if not one.on_map], program, report)


def _among(symbols: Iterable[s.Symbol], program: Program, report: Report) -> None:
    seen: dict[str, s.Symbol] = {}
    for symbol in symbols:
        first = seen.setdefault(skeleton(symbol.name), symbol)
        if first is symbol or not symbol.span or not first.span:
            continue
        pairs = [(a, b) for a, b in zip(key(symbol.name), key(first.name), strict=False) if a != b]
        # A board may well have both a column I and a column L.
        pairs = [pair for pair in pairs if set(pair) != {"i", "l"}]
        if pairs and symbol.span.source is program.main.tree.source:
            message = f"`{symbol.name}` looks like `{first.name}`, but they are two different names."
            help = f"This has {_sign(pairs[0][0])} where the other has {_sign(pairs[0][1])}."
            report.warning(
                "look-alike", symbol.span, message, help, (Note(first.span, "This is the other."),)
            )


def _sign(character: str) -> str:
    from unicodedata import name

    if character.isascii():
        return f"the {'digit' if character.isdigit() else 'letter'} {character.upper()}"
    return f"the {name(character).split()[0].title()} letter {character}"
