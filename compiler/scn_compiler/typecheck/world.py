"""The names that a program declares, and which file can see which."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from scn_runtime.text import listed

from .. import limits
from ..diagnostics import Note, Report, Span, key, nearest
from ..program import symbols as s
from ..program.nodes import Const, Expr, Local, Statement
from ..program.types import ERROR, PLAIN, Type
from ..program.whole import Program
from ..syntax import tree as t
from ..uses import Module
from .namespace import Binding, Namespace, shadows, twice, unshadowed

S = TypeVar("S", bound=s.Symbol)
Named = t.Name | t.Number


@dataclass(eq=False, slots=True)
class Entry:
    """One declaration. An override is seen from wherever the original was, and is read in its own `home`."""

    node: Any
    home: Module
    module: Module
    private: bool = False
    overrides: bool = False
    within: Entry | None = None
    symbol: Any = None  # what it declares, fills in or hooks
    in_advice: bool = False  # it stands under `advice:`
    is_advice: bool = False  # it, or what it overrides
    original: Entry | None = None  # what it overrides

    @property
    def owner(self) -> s.Owner:
        owner: s.Owner = self.within.symbol if self.within else None
        return owner

    def make(self, kind: type[S], name: t.Name | None = None, /, **details: Any) -> S:
        name = name or self.node.name
        prefix = f"{self.module.prefix}." if self.module.prefix else ""
        return kind(prefix + name.text, name.span, self.module, self.private, **details)


class Trace:
    """What the check of one declaration rests on, for `incremental`."""

    def __init__(self) -> None:
        self.words: set[str] = set()  # that it has looked up
        self.wholes: list[tuple[s.Kind, tuple[int, ...]]] = []  # each use of all of a kind
        self.is_repeatable = True

    def begin(self, after: Trace | None = None) -> None:
        self.words.clear()
        self.words.update(after.words if after else ())
        self.wholes, self.is_repeatable = [], after is None or after.is_repeatable

    def so_far(self) -> Trace:
        other = Trace()
        other.begin(self)
        return other


class World:
    """All that is known while a program is being checked."""

    def __init__(self, modules: list[Module], report: Report, own_first: bool = False) -> None:
        self.program = Program(modules)
        self.own_first, self.was_in_doubt = own_first, False
        self.report = report
        self.entries: list[Entry] = []
        self.listed_as = defaultdict[str, list[Entry]](list)  # by name, or else by word. Overridden ones too
        self._by_sort: dict[type, list[Entry]] = {}
        self.word_tables: list[Entry] = []
        self.trace = Trace()
        names = partial(Namespace, report, self.trace.words)
        self.types, self.terms, self.instances = names(), names(), names()
        self.actions, self.events = names(), names()
        self.fields = defaultdict[s.Kind, Namespace](names)
        self.renamed: set[s.Symbol] = set()  # shadowed, and so known in play by a longer name
        self.ranged_over: list[s.Kind] = []
        self.phases: dict[str, s.Phase] = {}
        self.declarations: dict[s.Symbol, Entry] = {}
        self.given: dict[s.Symbol, dict[int, Expr]] = {}  # first values, from cells
        self.filled: dict[s.Symbol, tuple[Span, Expr]] = {}  # and from lines such as `limit: 3`
        self.defaults: dict[s.Variable, tuple[Local | None, Expr | None]] = {}  # `it`, and what it is given
        self.as_listed: dict[s.Variable, s.Variable] = {}  # the first values of a field that `like` copies
        self.filled_in_play: set[s.Variable] = set()  # the fields that some `create` fills
        self.kind_clauses: list[tuple[s.Kind, Entry, Any]] = []  # the lines of a kind that are no fields
        self.presumed: list[Any] = []  # for `presence.check`
        self.written: set[s.Kind] = set()  # enums of printed cells, whose members are found only by type
        self.broken: set[s.Symbol] = set()  # reported already
        self.unread: set[str] = set()  # the names under headings that are unknown
        self.reading: list[s.Symbol] = []  # the regions that are being read
        self.pairs: list[tuple[s.Variable, int, int, Span, bool]] = []  # listed links, and whether one way
        self.calls: list[tuple[Entry | None, s.Value, Span]] = []  # who reads which value, and where
        self.lines_with_calls: list[tuple[list[Statement], list[tuple[Span, Expr]]]] = []  # steps, operands
        self.hook_names: dict[str, str] = {"lowering": "lowering", "raising": "raising"}
        self._instance_count = 0

    def having(self, sort: type, *words: str) -> list[Entry]:
        """Once all are listed."""
        if not self._by_sort:
            for entry in self.entries:
                self._by_sort.setdefault(type(entry.node), []).append(entry)
        return [e for e in self._by_sort.get(sort, ()) if not words or e.node.word in words]

    def set_aside(self, entries: Iterable[Entry]) -> None:
        gone = set(entries)
        self.entries, self._by_sort = [entry for entry in self.entries if entry not in gone], {}

    def kind_lines(self, sort: type) -> list[tuple[s.Kind, Entry, Any]]:
        return [found for found in self.kind_clauses if isinstance(found[2], sort)]

    def last_kind_lines(self, sort: type) -> list[tuple[s.Kind, Entry, Any]]:
        """One for each kind, so that a scenario's replaces its ruleset's."""
        return list({found[0]: found for found in self.kind_lines(sort)}.values())

    def refer(self, span: Span, symbol: s.Symbol | Local) -> None:
        self.program.references.append((span, symbol))

    def forgo(self) -> None:
        """What is being checked reads or changes more than `incremental` keeps track of."""
        self.trace.is_repeatable = False

    def all_of(self, kind: s.Kind) -> Expr:
        """What its plural means."""
        found = kind.in_play
        everything = found.args[0] if found.args else found
        assert isinstance(everything, Const)
        self.trace.wholes.append((kind, everything.value))
        return found

    def prefers(self, own: Module | None, other: Module | None) -> bool:
        """Whether a name is read as `own`'s, though another sort of thing in `other` would come first."""
        in_doubt = other is not None and shadows(own, other)
        if in_doubt:
            self.was_in_doubt = True
            self.forgo()
        return in_doubt and self.own_first

    def may_be_unread(self, module: Module, name: str) -> bool:
        """Whether the name could have been declared by a line or a file that has an error of its own."""
        wanted = key(name).rpartition(".")[2]
        stem = wanted.rstrip("0123456789").removesuffix("_") if "_" in wanted else wanted
        unread = (self.unread, *(seen.tree.unread_words for seen in module.sees))
        return module.incomplete or any({wanted, stem} & words for words in unread)

    def unknown(
        self, module: Module, name: Named, what: str, known: Iterable[str], help: str | None = None
    ) -> None:
        self.forgo()
        if len(self.program.unknown_names) <= limits.ERRORS:
            known = list(known)
            self.program.unknown_names.append((name.span, what, known))
        if self.may_be_unread(module, name.text) or len(self.report) > limits.ERRORS:
            return
        message = f"There is no {what} called `{name.text}`."
        for symbol in self.terms.anywhere(name.text) + self.instances.anywhere(name.text):
            if symbol.span and symbol.module and symbol.module is not module:
                if symbol.private or symbol.module not in module.sees:
                    why = (
                        "It is private to its own ruleset or file."
                        if symbol.private
                        else "This file does not `use` that one."
                    )
                    note = Note(symbol.span, "It is declared here.")
                    return self.report.error("unknown-name", name.span, message, why, (note,))
                if symbol.module.prefix:
                    return self.report.error("unknown-name", name.span, message, suggestion=symbol.name)
        self.report.error("unknown-name", name.span, message, help, suggestion=nearest(name.text, known))

    def resolve(self, names: Namespace, module: Module, name: Named, what: str, of: Any = s.Symbol) -> Any:
        """The symbol, or None after an error."""
        symbol = names.find(module, name.text)
        if isinstance(symbol, of):
            self.refer(name.span, symbol)
            return symbol
        self.unknown(
            module, name, what, (text for text, one in names.spellings(module) if isinstance(one, of))
        )
        return None

    def kind(self, module: Module, name: t.Name) -> s.Kind | None:
        kind: s.Kind | None = self.resolve(self.types, module, name, "kind")
        return kind

    def type(self, module: Module, written: t.TypeName) -> Type:
        name, kind = written.name, self.types.find(module, written.name.text)
        if kind is None and not written.shape and (plain := PLAIN.get(name.text)):
            return plain
        if written.shape == "one_way":
            self.report.error("misplaced", written.span, "Only a field of `sector` can be `one_way links`.")
            return ERROR
        if written.shape == "group" and (not kind.is_counted if kind else key(name.text) in PLAIN):
            help = f"Write `set of {name.text}`, or declare a `counted kind`."
            self.report.error("type-mismatch", written.span, "Only a `counted kind` makes groups.", help)
            return ERROR
        if kind is not None:
            self.refer(name.span, kind)
            return Type(kind, written.shape)
        if key(name.text) in PLAIN:
            return Type(key(name.text), written.shape)
        plural = self.terms.find(module, name.text)
        if isinstance(plural, s.Kind):
            message = f"`{name.text}` is the list of them all. The type is `{plural.name}`."
            self.report.error("unknown-name", name.span, message, suggestion=plural.name)
        else:
            known = [*PLAIN, *(text for text, _ in self.types.spellings(module))]
            self.unknown(module, name, "type", known, f"The types are {listed(known)}.")
        return ERROR

    def _phase(self, name: str) -> s.Phase | None:
        self.trace.words.add(key(name))
        return self.phases.get(key(name))

    def phase(self, module: Module, name: t.Name, others: Iterable[str] = ()) -> s.Phase | None:
        phase = self._phase(name.text)
        if phase is None:
            help = f"Add `phase {name.text} by …` to the `turn:` block."
            self.unknown(module, name, "phase", [*others, *(p.name for p in self.phases.values())], help)
        else:
            self.refer(name.span, phase)
        return phase

    def add_kind(self, kind: s.Kind) -> s.Kind:
        """Names of kinds are their types in play, so a built-in one makes way."""
        taken = {key(other.name): other for other in self.program.kinds}
        clash = taken.get(key(kind.name))
        is_shadowing = clash and clash.module and clash.module is not kind.module
        if clash is not None and not is_shadowing:
            loser = (
                clash if clash.span is None and clash.name not in ("side", "sector", "attribute") else kind
            )
            loser.name = next(
                f"{loser.name}_{n}" for n in range(2, len(taken) + 3) if key(f"{loser.name}_{n}") not in taken
            )
        self.program.kinds.append(kind)
        return kind

    def add_instance(self, instance: s.Instance) -> s.Instance | None:
        """None after an error."""
        kind = instance.kind
        namesakes = [
            other
            for other in self.instances.anywhere(instance.name)
            if other.kind is kind and key(other.name) == key(instance.name)
        ]
        for other in namesakes:
            if other.module is instance.module:
                twice(self.report, instance, other)
                return None
            if kind.span is None and kind is not self.program.sector or other.on_map:
                twice(self.report, instance, other, f"To change it, use `override {kind.plural}:`.")
                return None
        self._instance_count += 1
        if self._instance_count > limits.INSTANCES and instance.span:
            if self._instance_count == limits.INSTANCES + 1:
                self.report.error(
                    "over-limit", instance.span, f"A scenario may list {limits.INSTANCES:,} things."
                )
            return None
        instance.number = len(kind.instances)
        kind.instances.append(instance)
        for other in namesakes:
            later, earlier = (Binding(one, one.module, one.private) for one in (instance, other))
            self.instances.note_clash(instance.name, later, earlier)
        self.instances.add(instance)
        return instance

    def instances_named(self, module: Module, name: str, kind: s.Kind | None) -> list[s.Instance]:
        if kind is self.program.phase:
            phase = self._phase(name)
            return [kind.instances[phase.number]] if phase else []
        seen = self.instances.all_seen(module, name)
        if not (seen or module.host):
            return seen
        found = [one for one in seen if one.kind is kind or (kind is None and one.kind not in self.written)]
        if not found and module.host:
            return self.instances_named(module.host, name, kind)
        if len(found) < 2:
            return found
        kinds = dict.fromkeys(one.kind for one in found)
        return [one for kind in kinds for one in unshadowed([one for one in found if one.kind is kind])]

    def instance_names(self, module: Module, kind: s.Kind | None) -> Iterator[str]:
        return (text for text, one in self.instances.spellings(module) if kind is None or one.kind is kind)

    def add_field(self, kind: s.Kind, field: s.Variable) -> s.Variable:
        namesakes = self.fields[kind].anywhere(field.name)
        if first := next((one for one in namesakes if one.module in (None, field.module)), None):
            twice(self.report, field, first)
            return field
        self.fields[kind].declare(field)
        # Namesakes get their keys when `shadowing` has renamed them.
        kind.fields[f"{key(field.name)} {len(namesakes)}" if namesakes else key(field.name)] = field
        self.program.variables.append(field)
        return field

    def field(self, module: Module, kind: s.Kind, name: str) -> s.Variable | None:
        field: s.Variable | None = self.fields[kind].find(module, name)
        return field
