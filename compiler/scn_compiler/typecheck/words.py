"""Titles and sentences: `title`, `told` and `refused` lines, and `words:` tables."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from scn_runtime.phrases import phrase
from scn_runtime.text import listed

from ..diagnostics import Note, Span, key
from ..program import nodes as n
from ..program import symbols as s
from ..program.constants import constant_of
from ..program.nodes import Local
from ..program.types import BOOL, ERROR, TEXT, Type, worded
from ..syntax import tree as t
from ..syntax.layout import QUOTED, Text
from ..syntax.strings import parts_of
from ..uses import Module
from . import cells
from . import expressions as e
from .incremental import Memory
from .scope import Scope
from .subjects import Subject, known_names, part_names, parts_called, subjects_called
from .world import Entry, World

_COLUMNS = ("title", "text", "told", "refused")
_TAKERS = {
    "told": "an action, an event, a procedure, an attribute, a handler, a `crt`, a result or a `var`",
    "refused": "a parameter of an action, or a value, field or `var` that is true or false, or a set",
}


class _Given(NamedTuple):
    entry: Entry
    subject: Subject
    word: str
    text: t.String


Mentions = list[tuple[Span, s.Symbol | Local]]


def read_words(world: World, memory: Memory) -> Mentions:
    """Later words replace earlier ones. Gives the places at which things are named for this alone."""
    mentions: Mentions = []
    _titles_from_fields(world)
    given = [*_from_blocks(world, mentions)]
    for entry in world.word_tables:
        table = _Table()
        memory.read(entry, table.read, table, ("given", "mentions"))
        given += _still_true(world, entry, table.given)
        mentions += table.mentions
    first: dict[object, _Given] = {}
    for one in given:
        if (earlier := first.setdefault((one.entry.home, one.subject, one.word), one)) is not one:
            note = Note(earlier.text.span, "This is the first.")
            message = f"This file gives `{_name(one.subject)}` its `{one.word}` twice."
            world.report.error("duplicate-name", one.text.span, message, "Keep one.", (note,))
        elif one.word == "title":
            _give_title(world, one)
        elif one.word == "text":
            _give_text(world, one)
        else:
            _give_sentence(world, one)
    _number_copies(world)
    _give_hooks_their_text(world)
    return mentions


def _name(subject: Subject) -> str:
    return (subject.parameter or subject.symbol).name


def _titles_from_fields(world: World) -> None:
    for kind in world.program.kinds:
        for field in world.fields[kind].anywhere("title"):
            if field.type.one == TEXT and not field.type.is_many and not field.mutable:
                for instance, title in zip(kind.instances, field.initial or (), strict=False):
                    instance.title = title or instance.title


def _from_blocks(world: World, mentions: Mentions) -> Iterator[_Given]:
    declared = {one.symbol: one for one in world.entries if type(one.node) not in (t.Hook, t.Listing)}
    declared |= {entry.symbol: entry for entry in world.having(t.Listing, "enum", "die")}
    for symbol, entry in (declared | world.declarations).items():
        if not isinstance(symbol, s.Symbol):
            continue
        text = entry.node.block.text
        if text and "{" in text.inside.text and not isinstance(symbol, s.Attribute):
            _give_text(world, _Given(entry, Subject(symbol), "text", text))
        words = entry.node.block.words
        for line in (*_inherited_title(entry), *words) if entry.original else words:
            subjects = [Subject(symbol)]
            if line.part:
                subjects = parts_called(world, entry.home, symbol, line.part.text)
                mentions += [(line.part.span, one.parameter or one.symbol) for one in subjects]
                if not subjects:
                    world.unknown(entry.home, line.part, f"part of `{symbol.name}`", part_names(symbol))
            elif line.word == "title" and isinstance(symbol, s.Attribute) and symbol.instances:
                kind = symbol.bearer.type.kind
                subjects = [Subject(kind.instances[number]) for number in symbol.instances] if kind else []
            yield from (_Given(entry, subject, line.word, line.text) for subject in subjects)


def _inherited_title(entry: Entry) -> list[t.Words]:
    """An override keeps its title. It drops its sentences, which may no longer be true."""

    def titles(one: Entry) -> list[t.Words]:
        return [line for line in one.node.block.words if line.word == "title" and not line.part]

    if entry.original is None or titles(entry) or isinstance(entry.node, t.Attribute):
        return []
    return titles(entry.original) or _inherited_title(entry.original)


def _string(cell: Text) -> t.String:
    is_quoted = re.fullmatch(QUOTED, cell.text) and not cell.text.startswith("`")
    inside = Text(cell.text[1:-1], cell.span.part(1, len(cell.text) - 1)) if is_quoted else cell
    return t.String(cell.span, inside)


class _Table:
    given: list[_Given]
    mentions: Mentions

    def read(self, world: World, entry: Entry) -> None:
        self.mentions = []
        self.given = list(_from_table(world, entry, self.mentions))


def _later(world: World, entry: Entry) -> list[Entry]:
    """What this file names, a later one may have replaced by something with other parts."""
    return [one for one in world.entries if one.original and one.home not in entry.home.sees]


def _still_true(world: World, entry: Entry, given: list[_Given]) -> Iterator[_Given]:
    replaced = {one.symbol for one in _later(world, entry)}
    for one in given:
        symbol = one.subject.symbol
        if symbol not in replaced or not (
            one.word != "title" or isinstance(symbol, s.Attribute) or symbol.title
        ):
            yield one


def _from_table(world: World, entry: Entry, mentions: Mentions) -> Iterator[_Given]:
    rows, module = entry.node.block.rows, entry.home
    for item in entry.node.items():
        world.report.error("bad-words", item.span, "Only a table stands under `words:`.")
    columns = [cells.label(cell) for cell in rows[0].cells[1:]]
    for column in (one for one in columns if key(one.text) not in _COLUMNS):
        world.unknown(module, column, "column of words", _COLUMNS, f"They are {listed([*_COLUMNS])}.")
    for row in filter(None, cells.even_rows(rows, world.report)):
        name = cells.label(row.cells[0])
        found = subjects_called(world, module, name.text)
        if not found and not _later(world, entry):
            world.unknown(module, name, "name", known_names(world, module, name.text))
        elif len(found) > 1:
            _ambiguous(world, name, found)
        if len(found) != 1:
            world.forgo()
            continue
        subject = found[0]
        last = re.search(r"[^\s.`]*(?=`?$)", row.cells[0].text)
        if last and key(last[0]) == key(name.text.rpartition(".")[2].rpartition(" ")[2]):
            mentions.append((name.span.part(*last.span()), subject.parameter or subject.symbol))
        for column, cell in zip(columns, row.cells[1:], strict=True):
            word = key(column.text)
            if word in _COLUMNS and not cells.is_blank(cell):
                yield _Given(entry, subject, word, _string(cell))


def _ambiguous(world: World, name: t.Name, found: list[Subject]) -> None:
    bare = name.text.rpartition(" ")[2]
    forms = [
        f"`{one.symbol.index[0].name}.{bare}`"
        if isinstance(one.symbol, s.Variable) and one.symbol.role == "field"
        else f"`{one.sorts[0]} {bare}`"
        for one in found
    ]
    message = f"`{name.text}` could mean several things here."
    world.report.error("ambiguous-name", name.span, message, f"Write {listed(forms, 'or')}.")


def _give_title(world: World, given: _Given) -> None:
    (symbol, parameter, is_plural), parts = given.subject, list(parts_of(given.text))
    title = " ".join("".join(part for part in parts if isinstance(part, str)).split())
    shown = [part for part in parts if isinstance(part, Text)]
    if isinstance(symbol, s.Attribute) and not parameter:
        symbol.full_title = e.message(Scope(world, given.entry.home).inner(symbol.parameters), given.text)
        symbol.title = "" if shown else title
    elif shown:
        help = "Only an attribute's title may show its arguments. Write `\\{` to show a brace."
        world.report.error("bad-words", shown[0].span, "A title is plain text.", help)
    elif parameter:
        parameter.title = title
    elif is_plural and isinstance(symbol, s.Kind):
        symbol.plural_title = title
    else:
        symbol.title = title
        if isinstance(symbol, s.Phase):
            world.program.phase.instances[symbol.number].title = title
        for copy in _copies(symbol):
            copy.title = title


def _with_constants(world: World, module: Module, text: t.String) -> str:
    """Rule text, in which the name of a setting stands for what it is set to."""

    def filled(part: Text) -> str:
        if named := world.terms.find(module, part.text):
            world.refer(part.span, named)
        if isinstance(named, s.Value) and named.type and not named.parameters:
            found = constant_of(world.program, n.Call(named.type, (), named, part.span))
            if found:
                return worded([(named.type, found.value)])
        return (named.title or part.text.replace("_", " ")) if named else part.text

    return phrase(part if isinstance(part, str) else filled(part) for part in parts_of(text))


def _give_text(world: World, given: _Given) -> None:
    symbol, program = given.subject.symbol, world.program
    if given.subject.parameter:
        world.report.error("bad-words", given.text.span, "A parameter has no rule text of its own.")
        return
    symbol.text = _with_constants(world, given.entry.home, given.text)
    if isinstance(symbol, s.Attribute):
        symbol.wording = e.message(
            Scope(world, given.entry.home, symbol).inner(symbol.parameters), given.text
        )
    elif isinstance(symbol, s.Action) and symbol.clause:
        symbol.clause = program.clauses[symbol.clause.number] = symbol.clause._replace(text=symbol.text)
    elif isinstance(symbol, s.Phase):
        program.phase.instances[symbol.number].text = symbol.text
    for copy in _copies(symbol):
        copy.text = symbol.text


def _give_hooks_their_text(world: World) -> None:
    entries = {entry.node.span: entry for entry in world.having(t.Hook) if entry.node.message}
    for hook in world.program.hooks:
        if (entry := entries.get(hook.clause.span)) and entry.node.block.text:
            hook.text = _with_constants(world, entry.home, entry.node.block.text)


def _copies(symbol: s.Symbol) -> list[s.Instance]:
    if isinstance(symbol, s.Group) and not symbol.is_region:
        return [symbol.kind.instances[number] for number in symbol.members or ()]
    return []


def _number_copies(world: World) -> None:
    """Copies that share a title are told apart as their names are."""
    for group in world.program.groups:
        copies = _copies(group)
        titles = Counter(one.title for one in copies)
        for at, one in enumerate(copies, 1):
            if one.title and titles[one.title] > 1:
                group.title = group.title or one.title
                one.title = f"{one.title} {at}"


def _is_a_test(type: Type | None) -> bool:
    return type is not None and (type in (BOOL, ERROR) or type.is_many)


def _names_in(subject: Subject, word: str) -> tuple[Local, ...] | None:
    """What its sentence is worked out from. None if it takes no such sentence."""
    symbol, parameter, _ = subject
    match word, symbol:
        case "refused", s.Action() if parameter:
            return symbol.parameters[: symbol.parameters.index(parameter) + 1]
        case _ if parameter:
            return None
        case "told", s.Action() | s.Event() | s.Procedure():
            return symbol.parameters
        case "told", s.Attribute():
            return (symbol.bearer, *symbol.parameters)
        case "told", s.Table():
            return (Local("it", symbol.type),)
        case "told", s.Instance():
            return ()
        case "told", s.Variable(mutable=True):
            return (*_indexes(symbol), Local("old", symbol.type), Local("new", symbol.type))
        case "refused", s.Variable() if _is_a_test(symbol.type):
            return (*_indexes(symbol), *([Local("member", symbol.type.one)] * symbol.type.is_many))
        case "refused", s.Value(type=type) if type and _is_a_test(type):
            return (*symbol.parameters, *([Local("it", type.one)] * type.is_many))
    return None


def _indexes(variable: s.Variable) -> Iterator[Local]:
    return (Local(kind.name if at else "it", kind.type) for at, kind in enumerate(variable.index))


def _give_sentence(world: World, given: _Given) -> None:
    symbol, parameter, _ = given.subject
    names = _names_in(given.subject, given.word)
    if names is None:
        message = f"`{_name(given.subject)}` takes no `{given.word}` sentence."
        world.report.error("bad-words", given.text.span, message, f"Give one to {_TAKERS[given.word]}.")
        return
    owner = symbol if isinstance(symbol, s.Attribute) else None
    scope = Scope(world, given.entry.home, owner).inner(one for one in names if not owner or one.span)
    if isinstance(symbol, s.Action):
        tests = [binder.condition for binder in symbol.binders[: len(names) - bool(parameter)]]
        for test in tests + [one.condition for one in symbol.requirements if not parameter]:
            scope.learn(test, lasting=False)
    sentence = e.message(scope, given.text)
    if parameter and isinstance(symbol, s.Action):
        symbol.refusals[parameter] = sentence
    elif given.word == "told":
        world.program.told += [symbol] * (symbol.told is None)
        symbol.told = s.Formula(given.text.span, names, sentence)
    else:
        symbol.refused = s.Formula(given.text.span, names, sentence)
