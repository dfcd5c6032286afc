"""Decisions about face-down pieces. A player is offered stand-ins, and the rules are given true pieces.

Where a stand-in may be any of several pieces that look alike, a draw that the player does not see settles it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from . import slots
from .audiences import EVERYONE, SPECTATOR, Audience, declared_audience, viewer_bit, viewers_in
from .disguises import disguised
from .errors import Place
from .rules import Action, Data, Function, Kind, Route, Rules, Site
from .stand_ins import Backs, FaceDownKind, is_stand_in
from .watcher import POINTING

Arguments = tuple[Any, ...]
NAME_IT_BY_ITS_PLACE = "A piece that is face down is named by its place."
NONE_THERE = "No such face-down piece is there."


class _Position(Protocol):
    rules: Rules
    data: Data

    def wait(self, function: Function, at: int, /, **names: Any) -> Any: ...

    def draw(self, site: Site, members: tuple[int, ...], seen_by: tuple[int, ...] | None) -> Any: ...


def _sees_faces(data: Data) -> bool:
    return bool(data[slots.AUDITOR] and data[slots.AUDITOR].sees_faces)


def _acting(rules: Rules, data: Data) -> Audience:
    side, seat = data[slots.ACTIVE], len(rules.sides) + data[slots.SEAT]
    is_seated = seat < len(rules.actors) and rules.seats and rules.side_of(seat) == side
    return viewer_bit(seat if is_seated else side)


def _directly(function: Function, data: Data, *arguments: Any) -> Any:
    return function(data, *arguments)


class _Menu:
    """One action's own tests, made of the pieces that its arguments may be."""

    def __init__(self, rules: Rules, action: Action, data: Data, evaluate: Function = _directly) -> None:
        self._rules, self._action, self._data, self._evaluate = rules, action, data, evaluate
        self._kinds = [rules.face_down.get(step.type) for step in action.steps]
        self._backs: dict[Kind, Backs] = {}

    def backs(self, kind: Kind) -> Backs:
        if kind not in self._backs:
            self._backs[kind] = Backs.at(self._rules, kind, self._data, _acting(self._rules, self._data))
        return self._backs[kind]

    def _alike(self, at: int, value: Any) -> tuple[Any, ...]:
        kind = self._kinds[at] if at < len(self._kinds) else None
        return self.backs(kind).alike(value) if kind and is_stand_in(value) else (value,)

    def _route(self, arguments: Arguments) -> Route | None:
        """If they end with waypoints."""
        return self._action.route if len(arguments) > len(self._kinds) else None

    def _passes(self, arguments: Arguments) -> bool:
        if route := self._route(arguments):
            return self._evaluate(route.refusal, self._data, *arguments) is None
        step, data = self._action.steps[len(arguments) - 1], self._data
        return arguments[-1] in self._evaluate(step.candidates, data, *arguments[:-1]) and (
            step.allows is None or self._evaluate(step.allows, data, *arguments)
        )

    def meanings(self, arguments: Arguments) -> Iterator[Arguments]:
        """Where there is a doubt, only those that pass. Otherwise the one, untested."""
        each = [self._alike(at, value) for at, value in enumerate(arguments)]
        if all(len(some) == 1 for some in each):
            return iter([tuple(some[0] for some in each)])

        def extended(start: Arguments) -> Iterator[Arguments]:
            if len(start) == len(each):
                yield start
                return
            for one in each[len(start)]:
                if self._passes((*start, one)):
                    yield from extended((*start, one))

        return extended(())

    def candidates(self, *earlier: Any) -> Any:
        step, kind = self._action.steps[len(earlier)], self._kinds[len(earlier)]
        each = [self._evaluate(step.candidates, self._data, *true) for true in self.meanings(earlier)]
        if each and (step.is_group or each.count(each[0]) == len(each)):
            found = each[0]
        else:
            found = tuple(sorted({one for some in each for one in some}))
        return self.backs(kind).disguised(found) if kind and not _sees_faces(self._data) else found

    def allows(self, *arguments: Any) -> bool:
        allows, true = self._action.steps[len(arguments) - 1].allows, next(self.meanings(arguments), None)
        return true is not None and (allows is None or bool(self._evaluate(allows, self._data, *true)))

    def some_meaning(self, arguments: Arguments) -> Arguments | str:
        """One that is legal if any is, or else why they mean nothing."""
        for at, (kind, value) in enumerate(zip(self._kinds, arguments, strict=False)):
            if kind and self.backs(kind).is_down(value) and not _sees_faces(self._data):
                return NAME_IT_BY_ITS_PLACE
            if not self._alike(at, value):
                return NONE_THERE
        for count in range(len(arguments), -1, -1):
            if (start := next(self.meanings(arguments[:count]), None)) is not None:
                break
        assert start is not None
        for at, value in enumerate(arguments[count:], count):
            alike = self._alike(at, value)
            start += (next((one for one in alike if one not in start), alike[0]),)
        return start

    def path(self, *arguments: Any) -> Any:
        true, route = self.some_meaning(arguments), self._action.route
        return None if isinstance(true, str) or not route else self._evaluate(route.find, self._data, *true)

    def refusal(self, *arguments: Any, why: Any = None) -> Any:
        true = self.some_meaning(arguments)
        if isinstance(true, str):
            return None, true
        refusal = (self._route(arguments) or self._action).refusal
        found = refusal(self._data, *true, why=why) if why else self._evaluate(refusal, self._data, *true)
        return found if _sees_faces(self._data) else disguised(self._rules, found, self.backs)


def with_stand_ins(plain: Rules, held: dict[str, list[tuple[Function, str]]]) -> Rules:
    """The rules of a game with face-down pieces, as all but the compiled functions have them."""
    kinds = plain.kinds | {name: FaceDownKind.of(plain.kinds[name], plain, held[name]) for name in held}
    twins, actions = dict(plain.twins), []

    def through(action: Action, method: Function) -> Function:
        def function(data: Data, *arguments: Any, **more: Any) -> Any:
            return method(_Menu(rules, action, data), *arguments, **more)

        def twin(data: Data, observer: Any, *arguments: Any) -> Any:
            return method(_Menu(rules, action, data, observer.evaluate), *arguments)

        twins[function] = twin
        return function

    for action in plain.actions:
        first = next((at for at, step in enumerate(action.steps) if step.type in plain.face_down), None)
        steps = tuple(
            step
            if first is None or at < first
            else step._replace(
                candidates=through(action, _Menu.candidates), allows=through(action, _Menu.allows)
            )
            for at, step in enumerate(action.steps)
        )
        refusal = through(action, _Menu.refusal)
        route = action.route and action.route._replace(find=through(action, _Menu.path), refusal=refusal)
        actions.append(replace(action, steps=steps, refusal=refusal, route=route))
    phases = tuple(p._replace(actions=tuple(actions[a.number] for a in p.actions)) for p in plain.phases)
    rules = replace(plain, kinds=kinds, actions=tuple(actions), phases=phases, twins=twins)
    return rules


def _plain(rules: Rules, action: Action) -> Action:
    kind = next(iter(rules.face_down.values()))
    assert isinstance(kind, FaceDownKind)
    return kind.rules.actions[action.number]


def true_arguments(rules: Rules, data: Data, action: Action, arguments: Arguments) -> Arguments | str:
    """For explaining a decision: pieces that its stand-ins may be, or the reason that it means none."""
    return _Menu(rules, _plain(rules, action), data).some_meaning(arguments) if rules.face_down else arguments


class Pick(NamedTuple):
    """A choice or a draw of a piece, with its true options."""

    site: Site
    viewers: Audience
    options: Arguments


def _doubt(
    rules: Rules, data: Data, pick: Pick | None, answer: Arguments
) -> tuple[int, Site, Arguments] | None:
    """Where the first stand-in is, and the pieces that it may be."""
    if pick is not None:
        if not is_stand_in(answer[0]):
            return None
        alike = Backs.at(rules, rules.kinds[pick.site.type], data, pick.viewers).alike(answer[0])
        return 0, pick.site, tuple(one for one in alike if one in pick.options)
    action = _plain(rules, rules.actions[answer[0]])
    for at, step in enumerate(action.steps):
        if step.type in rules.face_down and is_stand_in(answer[1 + at]):
            meanings = _Menu(rules, action, data).meanings(answer[1:])
            return 1 + at, Site(action.place, step.type), tuple(sorted({true[at] for true in meanings}))
    return None


def site_at(place: Place) -> Site:
    return Site(place, "int", owner=POINTING)


def settle(position: _Position, data: Data, at: int, got: Any, pick: Pick | None, answer: Any = None) -> Any:
    """The frame between an answer and the rule that waits for it. At 2 it has come back from a draw."""
    rules, drawn = position.rules, None
    if at == 2:
        drawn = got
    elif got is None:
        return None
    else:
        answer = got if pick is None else (got,)
    while doubt := _doubt(rules, data, pick, answer):
        index, site, pieces = doubt
        if len(pieces) > 1 and drawn is None:
            spec, seers = rules.kinds[site.type].face_down, EVERYONE
            assert spec is not None
            for piece in pieces:
                seers &= declared_audience(rules, spec.identity, data, piece)
            ranks = tuple(range(1, len(pieces) + 1))
            position.draw(site_at(site.place), ranks, viewers_in(rules, seers))
            return position.wait(settle, 2, pick=pick, answer=answer)
        answer, drawn = (*answer[:index], pieces[(drawn or 1) - 1], *answer[index + 1 :]), None
    return answer if pick is None else answer[0]


def before_action(position: _Position) -> None:
    if not _sees_faces(position.data):
        position.wait(settle, 1, pick=None)


def offered(position: _Position, site: Site, actors: tuple[int, ...] | None, options: Arguments) -> Arguments:
    """The options of a choice or a draw, as those actors have them. None is everyone."""
    rules, data, kind = position.rules, position.data, position.rules.face_down.get(site.type)
    if kind is None or actors == () or _sees_faces(data):
        return options
    viewers = SPECTATOR if actors is None else sum(map(viewer_bit, set(actors)))
    position.wait(settle, 1, pick=Pick(site, viewers, options))
    return Backs.at(rules, kind, data, viewers).disguised(options)


def worded_for(position: _Position, actor: int, question: str) -> str:
    rules, data = position.rules, position.data
    return disguised(rules, question, lambda kind: Backs.at(rules, kind, data, viewer_bit(actor)))
