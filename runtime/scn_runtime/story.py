"""The log of a game, in words. Each entry records who may see it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeVar

from . import text
from .decisions import Decision
from .outcome import Outcome, Score
from .rules import Data, Rules, Site, Variable
from .steps import ActionStep, Chance, Choice, Draw, Roll, TableRoll
from .tables import Table
from .watcher import Watcher

T = TypeVar("T")
EntryKind = Literal["turn", "phase", "decision", "chance", "modifier", "change", "say", "end"]


class Entry(NamedTuple):
    kind: EntryKind
    text: str
    rule: str = ""  # the attribute, rule or escalation behind it
    seen_by: tuple[int, ...] | None = None  # actors, or None for all
    for_others: str | None = None  # what the rest see in its place

    def __str__(self) -> str:
        return f"{self.text} [{self.rule}]" if self.rule else self.text


def unchain(chain: tuple[T, Any] | None, stop: object = None) -> list[T]:
    """A chain is (newest, rest). Copies of a game share theirs, so copying costs nothing."""
    items = []
    while chain is not None and chain is not stop:
        items.append(chain[0])
        chain = chain[1]
    return items[::-1]


def variable_label(rules: Rules, variable: Variable, at: int) -> str:
    names = [
        rules.kinds[k].names[i] for k, i in zip(variable.index, rules.index_of(variable, at), strict=True)
    ]
    if variable.role == "field":
        owner = f"{variable.index[0]} {names[0]}" if names[0].isdigit() else names[0]
        return f"{owner}.{variable.name}"
    return f"{variable.name}[{', '.join(names)}]" if names else variable.name


def _signed(number: int) -> str:
    return f"{number:+d}"


def _reading(rules: Rules, table: Table, row: int, arguments: tuple[int, ...], shift: int, how: str) -> str:
    reading, parts = table.read(row, arguments, shift), []
    if table.style != "single":
        parts.append(
            f"{' against '.join(map(str, arguments))} is column {table.column_label(reading.unshifted)}"
        )
        if shift or reading.column != reading.unshifted:
            moved = f"shifted {abs(shift)} {'right' if shift > 0 else 'left'}" if shift else "capped"
            parts.append(f"{moved} to {table.column_label(reading.column)}")
    mark = " (an assumed cell)" if (reading.row, reading.column) in table.assumed else ""
    return f"{table.name}: " + "; ".join(
        [*parts, how, f"result {rules.show(table.result, reading.result)}{mark}"]
    )


def _table_roll(rules: Rules, roll: TableRoll, thrown: tuple[int, ...]) -> str:
    total = sum(thrown)
    how = "rolls " + "+".join(map(str, thrown)) + (f" = {total}" if len(thrown) > 1 else "")
    how += f", {_signed(roll.drm)} makes {total + roll.drm}" if roll.drm else ""
    return _reading(rules, roll.table, total + roll.drm, roll.arguments, roll.shift, how)


def _roll(rules: Rules, roll: Roll, thrown: tuple[int, ...]) -> str:
    die = roll.site.die
    assert die is not None
    faces = [rules.show(die.type, face) for face in thrown]
    numbered = die.name == f"d{len(die.faces)}"
    dice = (
        f"{roll.dice}{die.name}" if numbered else die.name if roll.dice == 1 else f"{roll.dice} of {die.name}"
    )
    if roll.site.counting is not None:
        shown = f"{', '.join(faces)}, of which {roll.value(thrown)} count"
    else:
        shown = "+".join(faces) + (f" = {roll.value(thrown)}" if len(thrown) > 1 else "")
    purpose = f" for {roll.site.name}" if roll.site.name not in ("", die.name) else ""
    return f"rolls {dice}{purpose}: {shown}"


class Story(Watcher):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.chain: tuple[Entry, Any] | None = None
        self._recent_modifiers: frozenset[Entry] = frozenset()
        self._callers: tuple[str, ...] = ()
        self._drawn: tuple[object, str, int] | None = None  # the last draw: its entry, type and member

    def copy(self) -> Story:
        other = Story(self.rules)
        other.chain, other._recent_modifiers = self.chain, self._recent_modifiers
        other._callers, other._drawn = self._callers, self._drawn
        return other

    def credit(self, owner: str | None = None) -> None:
        self._callers = self._callers[:-1] if owner is None else (*self._callers, owner)

    def _tell(self, entry: Entry) -> None:
        if self._callers and not entry.rule and entry.kind in ("change", "say", "chance"):
            entry = entry._replace(rule=self._callers[-1])
        self.chain = (entry, self.chain)
        if entry.kind in ("decision", "chance", "phase"):
            self._recent_modifiers = frozenset()

    def began_turn(self, turn: int) -> None:
        self._tell(Entry("turn", f"Turn {turn}"))

    def began_phase(self, phase: int, actor: int | None) -> None:
        name = self.rules.phases[phase].name
        self._tell(Entry("phase", name if actor is None else f"{name} by {self.rules.actors[actor]}"))

    def said(self, text: str, seen_by: tuple[int, ...] | None, owner: str) -> None:
        self._tell(Entry("say", text, owner, seen_by))

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        if old == new:
            return
        rules, modifier, target = self.rules, self.rules.clauses[clause], self.rules.values[value]
        parts = [(p.type, rules.show(p.type, a)) for p, a in zip(target.parameters, arguments, strict=True)]
        shown = ", ".join(f"{{{words}}}" if text.is_many(type) else words for type, words in parts)
        subject = f"{target.name}({shown})" if shown else target.name
        source = ": ".join(filter(None, [modifier.owner, modifier.text])) or str(modifier.place)
        entry = Entry("modifier", f"{subject}: {self._difference(target.type, old, new)}", source)
        if entry not in self._recent_modifiers:
            self._recent_modifiers |= {entry}
            self._tell(entry)

    def _difference(self, type: str, old: Any, new: Any) -> str:
        show = self.rules.show
        if text.is_many(type):
            gained, lost = sorted(set(new) - set(old)), sorted(set(old) - set(new))
            parts = [(word, members) for word, members in (("gains", gained), ("loses", lost)) if members]
            inner = text.element(type)
            return "; ".join(
                f"{word} {text.listed([show(inner, m) for m in members])}" for word, members in parts
            )
        change = f"{show(type, old)} -> {show(type, new)}"
        return f"{change} ({_signed(new - old)})" if type == "int" else change

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        rules, target = self.rules, self.rules.variables[variable]
        old = target.read(data, at)
        if self._drawn and self._drawn[0] is self.chain and target.type == f"set of {self._drawn[1]}":
            # That the card has left its deck goes without saying.
            old = tuple(one for one in old if one != self._drawn[2] or one in new)
        if old != new and not target.quiet:
            seen_by = target.seen_by(data, *rules.index_of(target, at)) if target.seen_by else None
            change = f"{variable_label(rules, target, at)}: {self._difference(target.type, old, new)}"
            self._tell(Entry("change", change, owner, seen_by))

    def decided(self, pending: ActionStep | Choice, decision: Decision, secret: bool) -> None:
        who = self.rules.actors[pending.actor]
        seen_by = (pending.actor,) if secret else None
        if isinstance(pending, ActionStep):
            hidden = f"{who}: {decision.action}, in secret" if secret else None
            self._tell(Entry("decision", f"{who}: {decision}", "", seen_by, hidden))
            return
        if not pending.site.quiet:
            self._pick(pending.site, pending.actor, decision.arguments[0], pending.question)

    def picked(self, site: Site, actor: int, members: tuple[Any, ...], question: str) -> None:
        self._pick(
            site,
            actor,
            text.listed([self.rules.show(site.type, one) for one in members], most=40) or "nothing",
            question,
        )

    def _pick(self, site: Site, actor: int, answer: str, question: str) -> None:
        who, asked = self.rules.actors[actor], question or (site.name if len(site.name) > 2 else "")
        told = f"{who} picks {answer}" + (f" ({asked})" if asked else "")
        seen_by, hidden = ((actor,), f"{who} picks in secret") if site.secret else (None, None)
        self._tell(Entry("decision", told, site.owner, seen_by, hidden))

    def threw(self, chance: Chance, thrown: tuple[int, ...]) -> None:
        rules, site = self.rules, chance.site
        if isinstance(chance, Draw):
            seen_by = chance.seen_by
            draws = f"{rules.actors[seen_by[0]]} draws" if seen_by and len(seen_by) == 1 else "draws"
            drawn = f"{draws} {rules.show(site.type, thrown[0])}"
            self._tell(Entry("chance", drawn, site.owner, seen_by, f"{draws} in secret"))
            self._drawn = (self.chain, site.type, thrown[0])
        elif isinstance(chance, TableRoll):
            self._tell(Entry("chance", _table_roll(rules, chance, thrown), site.owner))
        elif not site.quiet:
            self._tell(Entry("chance", _roll(rules, chance, thrown), site.owner))

    def looked_up(self, table: Table, row: int, arguments: tuple[int, ...], shift: int) -> None:
        self._tell(Entry("say", _reading(self.rules, table, row, arguments, shift, f"read at {row}")))

    def ended(self, outcome: Outcome, scores: list[Score]) -> None:
        for side in self.rules.sides if scores else ():
            own = [score for score in scores if score.side == side]
            self._tell(Entry("end", f"{side} has {text.plural(sum(score.points for score in own), 'point')}"))
            for score in own:
                self._tell(Entry("end", f"  {score.points:>3}  {score.text}"))
        self._tell(Entry("end", describe_outcome(outcome)))


def describe_outcome(outcome: Outcome) -> str:
    grade = f" ({outcome.grade})" if outcome.grade else ""
    verdicts = {
        "win": f"{outcome.winner} wins{grade}",
        "loss": f"{outcome.loser} loses{grade}",
        "draw": "A draw",
        "unfinished": "Unfinished",
    }
    others = "".join(
        f"; {side} earns {g}" for side, g in outcome.grades.items() if outcome.winner not in (side, None)
    )
    return f"{verdicts[outcome.result]}{others}: {outcome.reason}"
