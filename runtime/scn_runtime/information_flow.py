"""Follows secrets through the rules as they run, so that every output can ask who may be told.

The compiler's analysis finds the statements that may rest on a secret, and brackets each with calls to a
`Flow`. What is worked out inside them may be known only to those who know all that led there. A branch that
is not taken counts too, so the compiler names what each branch might have assigned.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from operator import and_
from typing import Any, TypeVar

from . import menu
from .audiences import EVERYONE, REFEREE, Audience, audience_of, declared_audience
from .errors import RuleError
from .faces import Faces
from .labels import OPEN, CellNumber, Label
from .observers import Observer, Unseen
from .rules import Data, Rules, Site, Variable
from .steps import ActionStep, Chance, Choice, Draw, Pending
from .watcher import POINTING, SecretStep, Watcher

T = TypeVar("T")
Probe = Callable[[Observer], Any]  # works an expression out again, by its twin
Names = Sequence[int]  # each local that may hold a secret has a number, and so has each bracketed statement
_CALLER = -1  # the number under which a rule keeps the context that it was called in


class SecretRuleError(RuleError):
    """A rule failed on a secret. Its message and its line are for those who know that secret."""

    seen_by: Audience = REFEREE


class _Recorder(Observer):
    def __init__(self, flow: Flow) -> None:
        super().__init__(flow.rules)
        self._flow = flow
        self._cells: dict[CellNumber, Audience] = {}
        self._derived = OPEN

    def notice(self, data: Data, variable: int, at: int) -> None:
        flow = self._flow
        audience = flow.audience_at(variable, at)
        if audience == EVERYONE:
            return
        flow.consult(audience)
        if self.is_revealing:
            return
        if variable in flow.derived:
            self._derived &= flow.derived[variable]
        else:
            self._cells[variable, at] = audience

    @property
    def label(self) -> Label:
        return Label(EVERYONE, self._cells) & self._derived if self._cells else self._derived


class Flow:
    """It is no part of the position: a game plays the same without one."""

    def __init__(self, rules: Rules, data: Data) -> None:
        self.rules = rules
        self.consulted = EVERYONE  # who knows every secret that the rules have looked at
        self.blind: Audience = 0  # looking at a secret that these may not see raises Unseen
        self.overwritten: frozenset[CellNumber] = frozenset()  # hidden from the blind, and assigned since
        self.derived: dict[Any, Label] = {}  # by variable: what no author can mark, such as a status
        self._context = OPEN
        self._occasion: Label | None = None  # the context, leaving aside the details of the current step
        self._scopes: list[dict[Hashable, Label]] = [{}]
        self._arguments: tuple[Label, ...] = ()
        self._answer = self._result = OPEN
        self._asking: tuple[Sequence[int] | None, Audience, Audience] = (None, 0, 0)
        self._queue: tuple[Label, ...] = ()
        self._shown: dict[CellNumber, Audience] = {}  # by `reveal`, until it is assigned
        self._writing: tuple[int, int, Any, Audience] | None = None
        self.look_afresh(data)

    def look_afresh(self, data: Data) -> None:
        """After the data was changed from outside the rules."""
        rules = self.rules
        self._seen = {
            number: [self._declared(data, variable, at) for at in range(len(variable.initial))]
            for number, variable in enumerate(rules.variables)
            if variable.seen_by is not None
        }
        self.faces = Faces(rules, data) if rules.face_down else None

    def copy(self) -> Flow:
        other = Flow.__new__(Flow)
        other.__dict__ = self.__dict__ | {
            "derived": self.derived.copy(),
            "_scopes": [scope.copy() for scope in self._scopes],
            "faces": self.faces and self.faces.copy(),
            "_shown": self._shown.copy(),
            "_seen": {number: seen.copy() for number, seen in self._seen.items()},
        }
        return other

    def join(self, drafts: Sequence[Flow], data: Data, story: Watcher | None) -> None:
        """After a simultaneous phase. Each draft began as a copy of this, and `data` has them merged."""
        queued, shown, seen = len(self._queue), self._shown.copy(), self.copy()._seen
        for draft in drafts:
            self.consulted &= draft.consulted
            self._queue += draft._queue[queued:]
            for own, theirs in zip(
                (self.derived, *self._scopes), (draft.derived, *draft._scopes), strict=True
            ):
                own.update({name: own.get(name, OPEN) & label for name, label in theirs.items()})
            for cell, audience in draft._shown.items():
                self._shown[cell] = self._shown.get(cell, 0) | audience & ~shown.get(cell, 0)
            for number, audiences in draft._seen.items():
                for at, audience in enumerate(audiences):
                    if audience != seen[number][at]:
                        self._seen[number][at] = audience
        for cell, audience in shown.items():
            if any(audience & ~draft._shown.get(cell, 0) for draft in drafts):  # it has been assigned
                self._shown[cell] = reduce(and_, (draft._shown.get(cell, 0) for draft in drafts))
        self.faces = self.faces and Faces(self.rules, data)
        self.look_again(data, story, list(self._seen))

    # What outputs ask

    @property
    def informed(self) -> Audience:
        """Who may know all about what the rules are doing now."""
        return self._context.audience

    @property
    def aware(self) -> Audience:
        """Who may know that they are doing it."""
        return (self._occasion or self._context).audience

    def audience_of_step(self, step: Choice | Chance) -> Audience:
        """Who sees the answer. Nobody else may learn that it was asked for."""
        return self._answer_label(step).audience

    def guises(self, thing: T, audience: Audience) -> list[tuple[T, Audience]]:
        """A text, a decision or an entry, as each part of the audience may have it. The true one is first."""
        return self.faces.guises(thing, audience, self._seen) if self.faces else [(thing, audience)]

    def face_audience(self, variable: Variable, at: int) -> Audience:
        """Who sees the face-down pieces on whose faces it is."""
        audience = EVERYONE
        for cell in self.faces.guards(variable, at) if self.faces else ():
            audience &= self.audience_at(*cell)
        return audience

    def audience_at(self, variable: int, at: int) -> Audience:
        if variable not in self._seen:
            return self.derived.get(variable, OPEN).audience
        return self._seen[variable][at] | self._shown.get((variable, at), 0)

    def hidden(self, data: Data, viewer: Audience) -> list[tuple[Variable, int]]:
        """It asks afresh who sees each, so it also serves for data that was set by hand."""
        found = []
        for number in sorted({*self._seen, *self.derived}):
            variable = self.rules.variables[number]
            for at in range(len(variable.initial)):
                audience = (
                    self._declared(data, variable, at) if variable.seen_by else self.audience_at(number, at)
                )
                is_glimpse = self.faces and number in self.faces.kinds
                if not (audience | (0 if is_glimpse else self._shown.get((number, at), 0))) & viewer:
                    found.append((variable, at))
        return found

    def key(self) -> Hashable:
        """Equal for flows that will tell the same from here on."""

        def of(label: Label | None) -> Hashable:
            return label and (label.fixed, frozenset(label.cells.items()))

        def of_all(labels: Mapping[Any, Label]) -> Hashable:
            return frozenset((name, of(one)) for name, one in labels.items() if one.audience != EVERYONE)

        single = (self._context, self._occasion, *self._queue)
        return *map(of, single), *map(of_all, (self.derived, *self._scopes)), frozenset(self._shown.items())

    def failure(self, error: RuleError, data: Data, pending: Pending | None) -> RuleError:
        """The error, with who may read it. If a decision is pending, it came from listing the actions."""
        audience = self.informed
        if isinstance(pending, ActionStep):
            recorder = _Recorder(self)
            with suppress(RuleError):
                menu.any_legal([*map(recorder.watching, self.rules.phases[pending.phase].actions)], data)
            audience = recorder.label.audience
        if audience == EVERYONE:
            return error
        secret = SecretRuleError(error.message, error.place, error.source_line)
        secret.seen_by = audience
        return secret

    def recorder(self) -> Observer:
        """Whatever it evaluates counts as `consulted`."""
        return _Recorder(self)

    def consult(self, audience: Audience) -> None:
        self.consulted &= audience
        if self.blind & ~audience:
            raise Unseen("That rests on something that you cannot see.")

    def answered(self, step: ActionStep | Choice | Chance, is_secret_action: bool = False) -> Audience:
        """Comes before the rule goes on. Gives who sees the answer."""
        if isinstance(step, ActionStep):
            label = Label(audience_of(self.rules, (step.actor,))) if is_secret_action else OPEN
            if self.faces:  # a glimpse lasts no longer
                self._shown = {c: some for c, some in self._shown.items() if c[0] not in self.faces.kinds}
        elif step.site.owner == POINTING:
            return self._answer_label(step).audience
        else:
            label = self._answer_label(step)
        self._answer = label
        return label.audience

    def _answer_label(self, step: Choice | Chance) -> Label:
        if isinstance(step, Draw) and step.site.owner == POINTING:
            return self._answer & Label(audience_of(self.rules, step.seen_by))
        label = self._occasion or self._context
        return label.given_to(audience_of(self.rules, (step.actor,))) if isinstance(step, Choice) else label

    def _declared(self, data: Data, variable: Variable, at: int) -> Audience:
        return declared_audience(self.rules, variable, data, at)

    def _named(self, names: Names) -> Label:
        label, scope = OPEN, self._scopes[-1]
        for name in names:
            label &= scope.get(name, OPEN)
        if label is not OPEN:
            self.consult(label.audience)
        return label

    def _label(self, names: Names, probe: Probe) -> tuple[Label, Any]:
        label, recorder = self._named(names), _Recorder(self)
        try:
            value = probe(recorder)
        except RuleError:  # the statement itself is about to fail
            value = ()
        return label & recorder.label, value

    def _relabel(self, change: Callable[[Label], Label]) -> None:
        """Only a label that has cells can change."""
        for labels in (*self._scopes, self.derived):
            for name, label in labels.items():
                if label.cells:
                    labels[name] = change(label)
        self._context, self._queue = change(self._context), tuple(map(change, self._queue))
        self._occasion = self._occasion and change(self._occasion)

    # The rest is called by compiled rules.

    def passing(self, names: Names) -> None:
        self._arguments = tuple(self._scopes[-1].get(name, OPEN) for name in names)

    def enter(self, parameters: Names) -> None:
        scope: dict[Hashable, Label] = {_CALLER: self._context}
        if parameters:
            scope.update(zip(parameters, self._arguments, strict=False))
        self._scopes.append(scope)
        self._arguments = ()

    def in_the_open(self) -> None:
        """All see a phase begin, and the game end, whatever led to it."""
        self._context, self._occasion = OPEN, None

    def leave(self, might_write: Names) -> None:
        if might_write:
            self._doubt(might_write)
        self._result = self._context
        self._context, self._occasion = self._scopes.pop()[_CALLER], None

    def begin(self, statement: int) -> None:
        self._scopes[-1][statement] = self._context

    def rest_on(self, names: Names, probe: Probe | None = None) -> None:
        self._context &= self._label(names, probe)[0] if probe else self._named(names)

    def detail(self, names: Names, probe: Probe | None = None) -> None:
        """Like `rest_on`, for a part of the step that can be left untold."""
        self._occasion = self._context
        self.rest_on(names, probe)

    def consult_only(self, names: Names) -> None:
        """For what stands inside `reveal`."""
        self._named(names)

    def might_assign(self, names: Names, derived: Names) -> None:
        if self._context.audience != EVERYONE:
            for labels, some in ((self._scopes[-1], names), (self.derived, derived)):
                for name in some:
                    labels[name] = labels.get(name, OPEN) & self._context

    def assign(self, name: int) -> None:
        self._scopes[-1][name] = self._context

    def assign_answer(self, name: int) -> None:
        self._scopes[-1][name], self._answer = self._answer, OPEN

    def assign_result(self, name: int) -> None:
        self._scopes[-1][name] = self._result

    def end(self, statement: int, might_write: Names) -> None:
        if might_write:
            self._doubt(might_write)
        self._context, self._occasion = self._scopes[-1].pop(statement, OPEN), None

    def sift(self, loop: int, names: Names, source: Probe, test: Callable[[Any, Observer], Any]) -> None:
        """Before a `for … where`. That one member passes rests on its own test, and not on the others'."""
        shared, members = self._label(names, source)
        for one in members:
            own, passes = self._label((), partial(test, one))
            if passes:
                self._scopes[-1][loop, one] = self._context & shared & own

    def iterate(self, loop: int, member: Any) -> None:
        self._context = self._scopes[-1].pop((loop, member), self._context)

    def _doubt(self, variables: Names, informed: Audience | None = None) -> None:
        known = self.informed if informed is None else informed
        if variables and known != EVERYONE:
            self._relabel(lambda label: label.doubting(variables, known))
            for cell in (cell for cell in self._shown if cell[0] in variables):
                self._shown[cell] &= known

    def asking(self, name: int, names: Names, seers: Probe, given: Names) -> None:
        """Opens the steps of a site. Those who see them come to know what they are `given` to pick from."""
        scope, (reason, actors) = self._scopes[-1], self._label(names, seers)
        audience = audience_of(self.rules, actors)
        scope[name] = reason.given_to(audience) & Label(audience)
        self._asking = actors, reason.audience & ~audience, self._named(given).audience
        scope.update({one: scope.get(one, OPEN).given_to(audience) for one in given})

    def _announce(self, story: Watcher | None, step: SecretStep, has_options: bool) -> None:
        """Follows `asking`. Those who cannot tell whether there is anything to pick are told either way."""
        actors, outsiders, know_options = self._asking
        if story:
            actor = actors[0] if actors and len(actors) == 1 else None
            story.in_secret(
                step, actor, self.informed & outsiders & (EVERYONE if has_options else ~know_options)
            )

    def picking(self, story: Watcher | None, has_options: bool) -> None:
        self._announce(story, SecretStep.PICK, has_options)

    def drawing(self, story: Watcher | None, has_options: bool) -> None:
        self._announce(story, SecretStep.DRAW, has_options)

    def rolling(self, story: Watcher | None, has_options: bool) -> None:
        self._announce(story, SecretStep.ROLL, has_options)

    def enqueue(self) -> None:
        self._queue += (self._context,)

    def dequeue(self) -> None:
        if self._queue:
            self._context, self._queue = self._context & self._queue[0], self._queue[1:]

    def writing(self, data: Data, variable: int, at: int) -> None:
        target = self.rules.variables[variable]
        before = self._declared(data, target, at) if target.seen_by else EVERYONE
        if self.blind and self.blind & ~(before & self.face_audience(target, at)):
            self.overwritten |= {(variable, at)}
        self._writing = variable, at, target.read(data, at), before

    def wrote(self, data: Data, story: Watcher | None, owner: str, whole: Names, alike: Names) -> None:
        """Who sees the `whole` of some variables may have changed, and of others the same index `alike`."""
        assert self._writing is not None
        (variable, at, old, before), self._writing = self._writing, None
        target = self.rules.variables[variable]
        if self.faces:
            self.faces.note(data, target, at)
        if target.seen_by is not None:
            self._shown.pop((variable, at), None)
            self._relabel(lambda label: label.overwriting((variable, at)))
            self._doubt((variable,), self.aware)
            after = self._seen[variable][at] = self._declared(data, target, at)
            self.consult(before | ~after)
            self._weigh(data, variable, at, before)
            if story:
                story.secret_changed(data, variable, at, old, owner, before, after)
        if target.read(data, at) != old:
            self.look_again(data, story, whole)
            for other in alike:
                self._look(data, story, other, (at,))

    def look_again(self, data: Data, story: Watcher | None, variables: Names) -> None:
        for variable in variables:
            self._look(data, story, variable, range(len(self._seen[variable])))

    def _look(self, data: Data, story: Watcher | None, variable: int, indexes: Iterable[int]) -> None:
        target, seen = self.rules.variables[variable], self._seen[variable]
        changed = []
        for at in indexes:
            before, seen[at] = seen[at], self._declared(data, target, at)
            self._weigh(data, variable, at, before)
            changed += [(at, before)] if seen[at] != before else []
        kind = self.faces and self.faces.kinds.get(variable)
        for at, before in self.faces.in_order(target, changed) if self.faces else changed:
            self._come_to_light(data, None if kind else story, (variable, at), seen[at] & ~before, "")
            if kind and story:
                story.turned(data, kind, at, seen[at] & ~before, before & ~seen[at])

    def _weigh(self, data: Data, variable: int, at: int, before: Audience) -> None:
        """That a secret stays hidden is news, where that rests on a secret."""
        target = self.rules.variables[variable]
        if target.seen_by in self.rules.twins and before != EVERYONE:
            assert target.seen_by is not None
            consulted, blind, self.blind = self.consulted, self.blind, self.blind & ~before
            with suppress(RuleError):
                self.recorder().evaluate(target.seen_by, data, *self.rules.index_of(target, at))
            self.consulted, self.blind = consulted & (self.consulted | before), blind

    def _come_to_light(
        self, data: Data, story: Watcher | None, cell: CellNumber, audience: Audience, owner: str
    ) -> None:
        if news := audience & ~self._shown.get(cell, 0):
            self.consult(~news)
            self._relabel(lambda label: label.revealing(cell, news))
            if story:
                story.revealed(data, *cell, owner, news)

    def reveal(
        self, data: Data, story: Watcher | None, variable: int, at: int, to: Iterable[int] | None, owner: str
    ) -> None:
        if self.rules.variables[variable].seen_by is not None:
            cell, audience = (variable, at), audience_of(self.rules, to)
            news, kind = audience & ~self.audience_at(*cell), self.faces and self.faces.kinds.get(variable)
            self._come_to_light(data, None if kind else story, cell, news, owner)
            if kind and story and news:
                story.glimpsed(data, kind, at, news)
            self._shown[cell] = audience | self._shown.get(cell, 0)
        elif story:
            story.revealed(data, variable, at, owner, audience_of(self.rules, to))

    def reveal_name(
        self, story: Watcher | None, site: Site, name: int, value: Any, to: Iterable[int] | None
    ) -> None:
        label, audience = self._scopes[-1].get(name, OPEN), audience_of(self.rules, to)
        self._scopes[-1][name] = label.given_to(audience)
        self.consult(label.audience | ~audience)
        if story:
            story.revealed_name(site, value, audience)
