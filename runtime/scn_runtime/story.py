"""Writes the log of a game: what happened, and who may be told of it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from . import entries as e
from .audiences import EVERYONE, REFEREE, Audience, audience_of, declared_audience
from .decisions import Decision
from .entries import Cell, Entry
from .information_flow import Flow
from .outcome import Outcome, Score
from .phrases import Hole, Named, Sort, Teller, parts_of
from .rules import Data, Function, Kind, Rules, Site, Variable
from .sentences import phase_label, turn_name, worked_out
from .steps import Chance, Draw, Roll, TableRoll
from .tables import Table
from .watcher import POINTING, SHUFFLING, SecretStep, Watcher

T = TypeVar("T")
E = TypeVar("E", bound=Entry)


def unchain(chain: tuple[T, Any] | None, stop: object = None) -> list[T]:
    """A chain is (newest, rest). Copies of a game share theirs, so copying costs nothing."""
    items = []
    while chain is not None and chain is not stop:
        items.append(chain[0])
        chain = chain[1]
    return items[::-1]


def cell_of(rules: Rules, variable: Variable, at: int) -> Cell:
    index = zip(variable.index, rules.index_of(variable, at), strict=True)
    names = tuple([rules.label(kind, one) for kind, one in index])
    return Cell(variable.name, names, variable.index[0] if variable.role == "field" else "")


def _side_field(kind: Kind) -> Variable | None:
    return next((field for field in kind.fields if field.type in ("side", "side?")), None)


def _reading(rules: Rules, table: Table, row: int, arguments: tuple[int, ...], shift: int) -> e.Reading:
    found, column = table.read(row, arguments, shift), None
    if table.style != "single":
        last = table.column_label(found.column) if shift or found.column != found.unshifted else None
        column = e.Column(arguments, table.column_label(found.unshifted), shift, last)
    is_assumed = (found.row, found.column) in table.assumed
    return e.Reading(column, row, rules.label(table.result, found.result), is_assumed)


def dice_name(roll: Roll | TableRoll) -> str:
    die = roll.table.die if isinstance(roll, TableRoll) else roll.site.die
    assert die is not None
    if die.name == f"d{len(die.faces)}":
        return f"{roll.dice}{die.name}"
    return die.name if roll.dice == 1 else f"{roll.dice} of {die.name}"


class _Telling(NamedTuple):
    entry: e.Told
    audience: Audience
    guises: list[tuple[e.Told, Audience]]  # as they were when it was worked out


class Story(Watcher):
    """Where some may be told less than others, each audience gets an entry of its own."""

    reads_text = True

    def __init__(self, rules: Rules, flow: Flow | None = None) -> None:
        self.rules = rules
        self.chain: tuple[Entry, Any] | None = None
        self._recent_modifiers: dict[Entry, Audience] = {}  # who has been told of each
        self._callers: tuple[str, ...] = ()
        self._drawn: tuple[object, str, int] | None = None  # the chain after a draw, its type and member
        self._tellings: tuple[_Telling | None, Any] | None = None  # of the rules that are running
        self._actor_known_to = EVERYONE  # who knows which action was taken last
        self._reason: tuple[str, Audience] | None = None  # of the modifier that is about to be told
        self._changing: tuple[Variable, int, Any, str] | None = None  # where, the old value and the owner
        self._pool: tuple[tuple[int, ...], Audience] = ((), EVERYONE)  # its faces so far, and who saw them
        self._is_shuffling = False
        self._phase_label = ""
        self.flow = flow
        self._positions = {kind.position for kind in rules.kinds.values()}
        self._creatable = {name: kind for name, kind in rules.kinds.items() if kind.in_play}

    def copy(self, flow: Flow | None) -> Story:
        other = Story.__new__(Story)
        other.__dict__ = self.__dict__ | {"flow": flow, "_recent_modifiers": self._recent_modifiers.copy()}
        return other

    def since(self, chain: object = None, viewer: Audience = REFEREE) -> list[Entry]:
        """What one viewer has been told since `self.chain` was that. Who else was told is left out."""
        return [
            entry if entry.seen_by == EVERYONE or viewer == REFEREE else replace(entry, seen_by=EVERYONE)
            for entry in unchain(self.chain, chain)
            if entry.seen_by & viewer
        ]

    @property
    def _informed(self) -> Audience:
        return self.flow.informed if self.flow else EVERYONE

    def credit(self, owner: str | None = None) -> None:
        self._callers = self._callers[:-1] if owner is None else (*self._callers, owner)

    def _guises(self, entry: E, audience: Audience) -> list[tuple[E, Audience]]:
        return self.flow.guises(entry, audience) if self.flow else [(entry, audience)]

    def _tell_to(self, entry: Entry, audience: Audience = EVERYONE) -> None:
        if not (self.rules.face_down and audience):
            return self._add(entry, audience)
        for guise in self._guises(entry, audience):
            self._add(*guise)

    def _add(self, entry: Entry, audience: Audience) -> None:
        """As it is, even if it names a face-down piece."""
        if not audience:
            return
        unaware = audience
        if telling := self._tellings and self._tellings[0]:
            for sentence, readers in telling.guises:
                # Which rule is running may rest on a secret.
                if aware := audience & readers & self._informed:
                    self.chain = (entry.told_to(aware, sentence), self.chain)
                unaware &= ~aware
        if unaware:
            self.chain = (entry if unaware == EVERYONE else entry.told_to(unaware, entry.under), self.chain)
        if self._recent_modifiers and entry.kind in ("decision", "chance", "phase"):
            left = ((modifier, told & ~audience) for modifier, told in self._recent_modifiers.items())
            self._recent_modifiers = {modifier: told for modifier, told in left if told}

    def _credited(self, owner: str) -> str:
        return owner or (self._callers[-1] if self._callers else "")

    def _tell_effect(self, entry: Entry, audience: Audience) -> None:
        """Of what the rules do in the open. Which rule did it may rest on a secret."""
        if entry.rule and self._informed != EVERYONE:
            self._tell_to(entry, audience & self._informed)
            self._tell_to(replace(entry, rule=""), audience & ~self._informed)
        else:
            self._tell_to(entry, audience)

    def _telling(
        self, sentence: Function, of: Teller, name: str, audience: Audience, data: Data, *arguments: Any
    ) -> _Telling | None:
        words, readers = worked_out(self.rules, self.flow, sentence, data, *arguments)
        audience &= readers & self._informed
        entry = e.Told(words, of, name, rule=self._credited(""))
        return _Telling(entry, audience, self._guises(entry, audience)) if audience else None

    def tell(self, data: Data, sentence: int | None, *arguments: Any) -> None:
        telling = None
        if sentence is not None:
            _, of, name, function = self.rules.tellings[sentence]
            audience = self._actor_known_to if of == "action" else EVERYONE
            if telling := self._telling(function, of, name, audience, data, *arguments):
                self._tell_to(telling.entry, telling.audience)
        self._tellings = (telling, self._tellings)

    def told(self) -> None:
        self._tellings = self._tellings and self._tellings[1]

    def _tell_result(
        self, data: Data, type: str, result: Any, table: Table | None, audience: Audience
    ) -> None:
        sentences, label = self.rules.sentences, self.rules.label(type, result)
        own = sentences.get((Sort.INSTANCE, label.kind, label)) if isinstance(label, Named) else None
        if sentence := own or (sentences.get((Sort.TABLE, table.name)) if table else None):
            arguments = () if own else (result,)
            if telling := self._telling(sentence, "result", label, audience, data, *arguments):
                self._tell_to(telling.entry, telling.audience)

    def began_turn(self, data: Data, turn: int) -> None:
        self._tell_to(e.TurnBegan(turn, turn_name(self.rules, self.flow, data)))

    def phase_begins(self, data: Data, phase: int, actor: int | None) -> None:
        self._phase_label = phase_label(self.rules, self.flow, data, phase)
        self.began_phase(phase, actor)

    def began_phase(self, phase: int, actor: int | None) -> None:
        by = None if actor is None else self.rules.actors[actor]
        self._tell_to(e.PhaseBegan(self.rules.phases[phase].name, by, self._phase_label))

    def said(self, text: str, seen_by: tuple[int, ...] | None, owner: str) -> None:
        if owner == SHUFFLING:
            count, kind = parts_of(text)
            assert isinstance(count, Hole) and isinstance(count.value, int) and isinstance(kind, str)
            self._is_shuffling = True
            return self._tell_to(e.Shuffled(kind, count.value))
        self._tell_effect(e.Said(text, rule=self._credited(owner)), audience_of(self.rules, seen_by))

    def clock_moved(self, name: str, verb: str, *members: str) -> None:
        self._tell_to(e.ClockMoved(name, members, verb, rule=self._credited("")), self._informed)

    def rule_switched(self, name: str, is_on: bool) -> None:
        self._tell_to(e.RuleSwitched(name, is_on, rule=self._credited("")), self._informed)

    def explaining(self, data: Data, sentence: int, *arguments: Any) -> None:
        function = self.rules.tellings[sentence].function
        self._reason = worked_out(self.rules, self.flow, function, data, *arguments)

    def modified(self, clause: int, value: int, arguments: tuple[Any, ...], old: Any, new: Any) -> None:
        if old == new:
            return
        rules, modifier, target = self.rules, self.rules.clauses[clause], self.rules.values[value]
        entry = e.Modified(
            target.name,
            tuple(rules.typed(p.type, one) for p, one in zip(target.parameters, arguments, strict=True)),
            rules.typed(target.type, old),
            rules.typed(target.type, new),
            "",
            clause,
            modifier.place,
            rule=modifier.owner,
        )
        shows_values = (Sort.CLAUSE, str(clause)) in rules.sentences
        reason, readers = self._reason or ("" if shows_values else modifier.text, EVERYONE)
        self._reason = None
        for one, audience in ((replace(entry, reason=reason), readers), (entry, ~readers)):
            if audience := audience & self._informed:
                told = self._recent_modifiers.get(one, 0)
                self._recent_modifiers[one] = told | audience
                self._tell_to(one, audience & ~told)

    def looked_up(self, table: Table, row: int, arguments: tuple[int, ...], shift: int) -> None:
        reading = _reading(self.rules, table, row, arguments, shift)
        self._tell_to(e.LookedUp(table.name, reading, rule=self._credited("")), self._informed)

    def gave(self, data: Data, table: Table, result: Any) -> None:
        self._tell_result(data, table.result, result, table, EVERYONE)

    def changing(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        target = self.rules.variables[variable]
        self._changing = target, at, target.read(data, at), owner

    def has_changed(self, data: Data) -> None:
        assert self._changing is not None
        target, at, _, owner = self._changing
        if target.seen_by is None:
            self._tell_change(data, *self._changing, self._may_hear(data, target, at, owner))

    def _may_hear(self, data: Data, target: Variable, at: int, owner: str = "") -> Audience:
        """Nothing is told of a piece that is being created or shuffled, nor of a face that is not seen."""
        kind = self._creatable.get(target.index[0]) if len(target.index) == 1 else None
        if owner == SHUFFLING or (kind and kind.in_play and not kind.in_play.read(data, at)):
            return 0
        return self.flow.face_audience(target, at) if self.flow and self.rules.face_down else EVERYONE

    def _seeing(self, target: Variable, *values: Any) -> Audience:
        """Who sees each face-down piece among them. Others could follow one by a variable that holds it."""
        if not (self.flow and self.rules.face_down):
            return EVERYONE
        return self.flow.guises(tuple([self.rules.typed(target.type, one) for one in values]), EVERYONE)[0][1]

    def _seen(self, data: Data, field: Variable | None, piece: int) -> list[tuple[Any, Audience]]:
        """The field's value for those who see it, and None for the rest."""
        if field is None:
            return [(None, EVERYONE)]
        audience = declared_audience(self.rules, field, data, piece) if field.seen_by else EVERYONE
        audience &= self.flow.face_audience(field, piece) if self.flow else EVERYONE
        return [(self.rules.typed(field.type, field.read(data, piece)), audience), (None, ~audience)]

    def _created(self, data: Data, kind: Kind, piece: int, owner: str) -> None:
        name, rule = Named(kind.names[piece], kind.name), self._credited(owner)
        for side, some in self._seen(data, _side_field(kind), piece):
            for place, others in self._seen(data, kind.position, piece):
                self._tell_effect(e.Created(name, place, side, rule=rule), some & others)

    def turned(self, data: Data, kind: Kind, piece: int, up: Audience, down: Audience = 0) -> None:
        name = Named(kind.names[piece], kind.name)
        for place, seers in (
            self._seen(data, kind.position, piece) if self._is_in_play(data, kind, piece) else ()
        ):
            self._add(e.TurnedUp(name, place), seers & (up and up | REFEREE))
            self._add(e.TurnedDown(name, place), seers & (down and down | REFEREE))

    def glimpsed(self, data: Data, kind: Kind, piece: int, audience: Audience) -> None:
        for place, seers in self._seen(data, kind.position, piece):
            self._add(
                e.TurnedUp(Named(kind.names[piece], kind.name), place, True), seers & (audience | REFEREE)
            )

    @staticmethod
    def _is_in_play(data: Data, kind: Kind, piece: int) -> bool:
        return kind.in_play is None or bool(kind.in_play.read(data, piece))

    def _tell_change(
        self, data: Data, target: Variable, at: int, old: Any, owner: str, audience: Audience
    ) -> None:
        """Once it is made. It comes under its own sentence, which follows it."""
        rules, new, telling = self.rules, target.read(data, at), None
        audience &= self._seeing(target, old, new)
        if self._changing and old != new:
            subject = (Sort.FIELD, *target.index) if target.role == "field" else (Sort.VARIABLE,)
            sentence, given = rules.sentences[*subject, target.name], (*rules.index_of(target, at), old, new)
            telling = self._telling(sentence, "variable", target.name, audience, data, *given)
        self._changing, outer = None, self._tellings
        self._tellings = (telling, outer) if telling else outer
        self._changed(target, at, old, new, owner, audience)
        self._tellings = outer
        if telling:
            self._tell_to(telling.entry, telling.audience)

    def changed(self, data: Data, variable: int, at: int, new: Any, owner: str) -> None:
        target = self.rules.variables[variable]
        if target.role == "internal":
            self._created(data, self._creatable[target.index[0]], at, owner)
        elif not target.quiet and target.seen_by is None and (old := target.read(data, at)) != new:
            self._changed(target, at, old, new, owner, self._may_hear(data, target, at, owner))

    def secret_changed(
        self, data: Data, variable: int, at: int, old: Any, owner: str, before: Audience, after: Audience
    ) -> None:
        target = self.rules.variables[variable]
        may_hear = self._may_hear(data, target, at, owner)
        before, after = before & may_hear, after & may_hear
        self._tell_change(data, target, at, old, owner, before & after)
        self._tell_value(data, target, at, owner, after & ~before)
        if before & ~after and not target.quiet:
            self._tell_to(e.Concealed(cell_of(self.rules, target, at)), before & ~after)

    def revealed(self, data: Data, variable: int, at: int, owner: str, audience: Audience) -> None:
        target = self.rules.variables[variable]
        may_hear = self._may_hear(data, target, at) if target.seen_by else EVERYONE
        self._tell_value(data, target, at, owner, (audience | REFEREE) & may_hear)

    def _tell_value(self, data: Data, target: Variable, at: int, owner: str, audience: Audience) -> None:
        if audience:
            value = self.rules.typed(target.type, target.read(data, at))
            self._tell_effect(e.Revealed(cell_of(self.rules, target, at), value, rule=owner), audience)

    def revealed_name(self, site: Site, value: Any, audience: Audience) -> None:
        entry = e.Revealed(Cell(site.name), self.rules.typed(site.type, value), True, rule=site.owner)
        self._tell_effect(entry, audience)

    def in_secret(self, step: SecretStep, actor: int | None, audience: Audience) -> None:
        if self._is_shuffling:
            self._is_shuffling = False  # its draws go without saying
            return
        who = None if actor is None else self.rules.actors[actor]
        if step is SecretStep.PICK:
            self._tell_to(e.Chose(who or "somebody", None), audience)
        else:
            self._tell_to(e.Drew(who, None) if step is SecretStep.DRAW else e.RolledInSecret(who), audience)

    def _changed(self, target: Variable, at: int, old: Any, new: Any, owner: str, audience: Audience) -> None:
        if self._drawn and self._drawn[0] is self.chain and target.type == f"set of {self._drawn[1]}":
            # That the card has left its deck goes without saying.
            old = tuple(one for one in old if one != self._drawn[2] or one in new)
        if old != new and not target.quiet:
            audience &= self._seeing(target, old, new)
            rules, made = self.rules, e.Moved if target in self._positions else e.Changed
            values = rules.typed(target.type, old), rules.typed(target.type, new)
            self._tell_effect(made(cell_of(rules, target, at), *values, rule=self._credited(owner)), audience)

    def acted(self, actor: int, decision: Decision, audience: Audience) -> None:
        who, self._actor_known_to = self.rules.actors[actor], audience
        self._tell_to(e.Acted(who, decision), audience)
        if audience != EVERYONE:
            self._tell_to(e.Acted(who, None), ~audience)

    def picked(self, site: Site, actor: int, members: tuple[Any, ...], question: str) -> None:
        self.chose(site, actor, tuple(self.rules.label(site.type, one) for one in members), question)

    def chose(self, site: Site, actor: int, picks: tuple[str, ...], question: str) -> None:
        """The question may name a secret that the answer does not."""
        who, name = self.rules.actors[actor], site.name if len(site.name) > 2 else ""
        informed = self._informed | audience_of(self.rules, (actor,))
        self._tell_to(e.Chose(who, picks, question, site.type, name, rule=site.owner), informed)
        if self.flow:
            self._tell_to(
                e.Chose(who, picks, "", site.type, name, rule=site.owner), self.flow.aware & ~informed
            )

    def threw(self, data: Data, chance: Chance, thrown: tuple[int, ...], audience: Audience) -> None:
        rules, site, rule = self.rules, chance.site, self._credited(chance.site.owner)
        if site.owner in (POINTING, SHUFFLING):
            return
        if isinstance(chance, Draw):
            who = rules.actors[chance.seen_by[0]] if chance.seen_by and len(chance.seen_by) == 1 else None
            self._tell_to(e.Drew(who, rules.label(site.type, thrown[0]), rule=rule), audience)
            self._tell_result(data, site.type, thrown[0], None, audience)
            self._drawn = (self.chain, site.type, thrown[0])
        elif isinstance(chance, TableRoll):
            reading = _reading(rules, chance.table, sum(thrown) + chance.drm, chance.arguments, chance.shift)
            self._tell_to(
                e.RolledOn(chance.table.name, thrown, reading, rule=rule), audience & self._informed
            )
            self._tell_to(e.RolledOn(chance.table.name, thrown, None, rule=rule), audience & ~self._informed)
            self._tell_result(data, chance.table.result, chance.value(thrown), chance.table, audience)
        elif site.is_pooled:
            self._pool = (*self._pool[0], *thrown), self._pool[1] & audience
        elif not site.quiet:
            self._tell_roll(site, thrown, chance.value(thrown), site.counting is not None, audience)
            if site.counting is None:
                self._tell_result(data, site.type, chance.value(thrown), None, audience)

    def counted(self, site: Site, total: int, is_counting: bool = True, *pool: Any) -> None:
        """Which faces count may be a secret, though the dice are not."""
        (thrown, audience), self._pool = self._pool, ((), EVERYONE)
        if thrown and not site.quiet:
            how = e.Pool(*pool) if pool else None
            self._tell_roll(site, thrown, total, is_counting, audience & self._informed, how)
            self._tell_roll(site, thrown, sum(thrown), False, audience & ~self._informed)

    def _tell_roll(
        self,
        site: Site,
        thrown: tuple[int, ...],
        total: int,
        is_counting: bool,
        audience: Audience,
        pool: e.Pool | None = None,
    ) -> None:
        assert site.die is not None
        faces = tuple(self.rules.label(site.die.type, face) for face in thrown)
        name = dice_name(Roll(site, pool.dice if pool else len(thrown)))
        purpose = "" if site.name == site.die.name else site.name
        rule = self._credited(site.owner)
        entry = e.Rolled(name, faces, total, is_counting, purpose, site.die.name, pool, rule=rule)
        self._tell_to(entry, audience)

    def ended(self, outcome: Outcome, scores: list[Score]) -> None:
        self._tellings = None  # victory leaves every rule at once
        for side in self.rules.sides if scores else ():
            own = [score for score in scores if score.side == side]
            self._tell_to(e.Scored(side, sum(score.points for score in own)))
            for score in own:
                self._tell_to(e.Scored(side, score.points, score.text))
        self._tell_to(e.Ended(outcome))
