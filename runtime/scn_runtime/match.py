"""A game being played: a position, its dice, and the record of how it got there."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, Self

from . import drafts, menu, slots, text
from .audiences import EVERYONE, audience_of, viewers_in
from .building import Building
from .decisions import (
    Decision,
    answer_for,
    decision_for,
    read_decision,
)
from .dice import Dice, mix
from .entries import Entry
from .errors import IllegalDecision, RuleError, UsageError
from .information_flow import Flow, SecretRuleError
from .outcome import Outcome, Score, outcome_of, scorecard, sides_out
from .position import Position, located
from .record import Move as Move
from .record import Record
from .rules import Action, Data
from .scenario import Scenario
from .sitting import Draft, Sitting
from .steps import ActionStep, Chance, Choice, Draw, Handover, Returned
from .story import Story, unchain

_DECISIONS = (ActionStep, Choice)


def _any_legal(actions: tuple[Action, ...], data: Data) -> bool:
    """Tests what `menu.any_legal` does, and in its order."""
    for action in actions:
        if not action.steps and (action.allowed is None or action.allowed(data)):
            return True
    return any(
        action.is_open(data) if action.is_open else menu.any_legal((action,), data)
        for action in actions
        if action.steps
    )


class Match:
    """It rests at a decision or the end, and without dice at chance steps too.

    In a simultaneous phase its position is one actor's draft, and the rest are kept in its sitting.
    """

    def __init__(self, game: Scenario, position: Position, dice: Dice | None, seed: int | None) -> None:
        self.game = game
        self.position = position
        self.dice = dice
        self.seed = seed
        self.outcome: Outcome | None = None
        self.error: RuleError | None = None  # a rule failed, and the game cannot go on
        self._record: Record = None
        self._sitting: Sitting | None = None
        self._thrown = 0  # dice, in this draft
        self._last_order: Move | None = None
        self._shares: dict[str | None, Self] = {}
        if game.rules.has_secrets and position.flow is None:
            position.flow = Flow(game.rules, position.data)

    @classmethod
    def unstarted(
        cls, game: Scenario, seed: int | None, max_turns: int | None = None, story: bool = True
    ) -> Self:
        """Call its `run_on` to begin. Without a seed it has no dice, and waits for `throw`."""
        position = game.opening(max_turns)
        match = cls(game, position, None if seed is None else Dice(seed), seed)
        position.story = Story(game.rules, match.flow) if story else None
        return match

    def __eq__(self, other: object) -> bool:
        """The same position, whatever led to it and whatever dice are to come."""
        return isinstance(other, Match) and self._keys() == other._keys()

    def _keys(self) -> list[Hashable]:
        if (sitting := self._kept()) is None:
            return [self.position.key()]
        return [drafts.own_key(one.position) for one in (sitting.start, *sitting.drafts.values())]

    def copy(self, seed: int | None = None) -> Self:
        """With a seed, the same position with other dice."""
        dice = Dice(seed) if seed is not None else self.dice.copy() if self.dice else None
        position = self.position.copy()
        position.flow = self.flow and self.flow.copy()
        other = type(self)(self.game, position, dice, self.seed)
        other.outcome, other.error, other._record = self.outcome, self.error, self._record
        other._sitting, other._thrown, other._last_order = self._sitting, self._thrown, self._last_order
        if story := self.story:
            position.story = story.copy(position.flow)
        return other

    @property
    def turn(self) -> int:
        return int(self.position.data[slots.TURN])

    @property
    def turn_name(self) -> str:
        """Such as "Spring 1901". Empty where the game has no calendar."""
        rules = self.game.rules
        with located(rules):
            return str(rules.turn_name(self.position.data)) if rules.turn_name else ""

    @property
    def sides_out(self) -> list[str]:
        return sides_out(self.game.rules, self.position.data)

    @property
    def phase(self) -> str | None:
        phase = self.position.data[slots.PHASE]
        return None if phase is None else self.game.rules.phases[phase].name

    @property
    def asking(self) -> ActionStep | Choice | None:
        pending = self.position.pending
        return pending if isinstance(pending, _DECISIONS) else None

    @property
    def chance(self) -> Chance | None:
        """The chance step that a game without dice waits at."""
        pending = self.position.pending
        return pending if isinstance(pending, Chance) else None

    @property
    def _awaited(self) -> int | None:
        if asking := self.asking:
            return asking.actor
        return (
            self._sitting.undecided[0]
            if self._sitting and self._sitting.undecided and not self.chance
            else None
        )

    @property
    def to_move(self) -> str | None:
        """The side that must decide. In a simultaneous phase, one of them."""
        rules, actor = self.game.rules, self._awaited
        return None if actor is None else rules.sides[rules.side_of(actor)]

    @property
    def seat(self) -> str | None:
        """The seat that must decide, in a game that has seats."""
        rules, actor = self.game.rules, self._awaited
        return rules.actors[actor] if actor is not None and actor >= len(rules.sides) else None

    @property
    def story(self) -> Story | None:
        story = self.position.story
        return story if isinstance(story, Story) else None

    @property
    def flow(self) -> Flow | None:
        """In a game with secrets."""
        flow: Flow | None = self.position.flow
        return flow

    @property
    def log(self) -> list[Entry]:
        """Everything that has happened, secrets included. A view has one side's share."""
        if (sitting := self._kept()) is None or not isinstance(start := sitting.start.position.story, Story):
            return self.story.since() if self.story else []
        stories = [draft.position.story for draft in sitting.drafts.values()]
        return [
            *start.since(),
            *(e for one in stories if isinstance(one, Story) for e in one.since(start.chain)),
        ]

    @property
    def moves(self) -> list[Move]:
        sitting = self._kept()
        return unchain(sitting.record(is_sealed=True) if sitting else self._record)

    @property
    def last_move(self) -> Move | None:
        return self._last_order or (self._record[0] if self._record else None)

    def scorecard(self) -> list[Score]:
        return scorecard(self.game.rules, self.position.data)

    def decisions(self) -> list[Decision]:
        """Every legal decision, but only some of very many groups. On a large map, `steps` is far cheaper."""
        rules, asking = self.game.rules, self.asking
        if asking is None:
            return []
        if isinstance(asking, Choice):
            return [decision_for(rules, asking, option) for option in menu.options(asking.options)]
        with located(rules):
            found = menu.answers(rules.phases[asking.phase].actions, self.position.data)
            return [decision_for(rules, asking, answer) for answer in found]

    def steps(self, *chosen: str) -> list[str]:
        """What may come next in a decision: an action, then each argument. Empty once it is whole."""
        if self.asking is None:
            return []
        with located(self.game.rules):
            return Building(self.game.rules, self.position.data, self.asking, chosen).next_words()

    def decision(self, *chosen: str) -> Decision:
        """What those steps come to."""
        with located(self.game.rules):
            return Building(self.game.rules, self.position.data, self._asked(), chosen).decision()

    def _asked(self) -> ActionStep | Choice:
        if self.error:
            raise self.error
        if self.asking is None:
            waiting = "The others have yet to give their orders." if self._sitting else "The game is over."
            raise IllegalDecision("The dice must be thrown first." if self.chance else waiting)
        return self.asking

    def apply(self, decision: Decision | str, by: str | None = None) -> None:
        """Takes the decision, rolls the dice and runs on to the next. An illegal one changes nothing.

        In a simultaneous phase, `by` names the side or seat whose order it is.
        """
        if by is not None:
            self.turn_to(by)
        rules, asking = self.game.rules, self._asked()
        if isinstance(decision, str):
            decision = read_decision(decision, isinstance(asking, Choice))
        with located(rules):
            answer = answer_for(rules, self.position.data, asking, decision)
        self.answer(answer)

    def answer(self, answer: Any) -> None:
        """Like `apply`, for an answer that came from the `menu` and so needs no checking."""
        rules, asking = self.game.rules, self.asking
        assert asking is not None
        decision = decision_for(rules, asking, answer)
        if isinstance(asking, Choice):
            secret, move = False, Move("pick", decision.arguments[0], asking.actor)
        else:
            secret, move = rules.actions[answer[0]].secret, Move("do", str(decision), asking.actor)
        audience = EVERYONE
        if flow := self.flow:
            audience = flow.answered(asking, secret)
            (_, whole), *others = flow.guises(decision, audience)
            guises = tuple((str(one) if one.action else one.arguments[0], some) for one, some in others)
            move = move._replace(seen_by=viewers_in(rules, whole), guises=guises)
        self._note(move)
        if (story := self.story) and isinstance(asking, ActionStep):
            story.acted(asking.actor, decision, audience)
        elif story and isinstance(asking, Choice) and not asking.site.quiet:
            story.chose(asking.site, asking.actor, decision.arguments, asking.question)
        self.position.decisions += 1
        self.run_on(answer)

    def throw(self, faces: list[str]) -> None:
        """Answers a chance step with real dice, or with the card that was drawn."""
        chance = self.chance
        if chance is None:
            raise IllegalDecision("No dice are to be thrown now.")
        self.run_on(self._note_throw(chance, self.read_faces(chance, faces)))

    def read_faces(self, chance: Chance, faces: list[str]) -> tuple[int, ...]:
        rules = self.game.rules
        if len(faces) != chance.dice:
            raise IllegalDecision(f"This needs {text.plural(chance.dice, 'result')}, not {len(faces)}.")
        thrown = []
        for face in faces:
            try:
                thrown.append(rules.parse(chance.face_type, face))
            except ValueError:
                thrown.append(None)
            if thrown[-1] not in chance.faces:
                possible = [rules.show(chance.face_type, value) for value in dict.fromkeys(chance.faces)]
                raise IllegalDecision(
                    f"`{face}` cannot come up here. It must be {text.listed(possible, 'or')}."
                )
        return tuple(thrown)

    def _note(self, move: Move) -> None:
        self._last_order = None
        if self._sitting and (actor := self._drafter) is not None:
            move = move._replace(by=self.game.rules.actors[actor])
            self._last_order = self._sitting.sealed(move)
        self._record = (move, self._record)

    def _note_throw(self, chance: Chance, thrown: tuple[int, ...]) -> Any:
        rules = self.game.rules
        labels = ", ".join(text.quoted(rules.show(chance.face_type, face)) for face in thrown)
        audience = self.flow.answered(chance) if self.flow else EVERYONE
        move = Move("draw" if isinstance(chance, Draw) else "dice", labels, None, viewers_in(rules, audience))
        self._note(move)
        self._thrown += len(thrown)
        if story := self.story:
            story.threw(self.position.data, chance, thrown, audience)
        return chance.value(thrown)

    def _throw_for(self, chance: Chance) -> tuple[int, ...] | None:
        dice = self.dice
        if dice and self._sitting and (actor := self._drafter) is not None:
            dice = drafts.own_dice(dice, actor, self._thrown)
        return tuple([dice.pick(chance.faces) for _ in range(chance.dice)]) if dice else None

    def run_on(self, answer: Any = None, resume: bool = True) -> None:
        """Plays on to a decision that has a legal answer, a chance step without dice, or the end."""
        position, rules, self._shares = self.position, self.game.rules, {}
        try:
            with located(rules):
                while True:
                    if resume:
                        position.resume(answer)
                    resume, pending = True, position.pending
                    if isinstance(pending, ActionStep):
                        if _any_legal(rules.phases[pending.phase].actions, position.data):
                            return
                        answer = None
                    elif isinstance(pending, Chance) and (thrown := self._throw_for(pending)) is not None:
                        answer = self._note_throw(pending, thrown)
                    elif isinstance(pending, Chance | Choice | Returned):
                        return
                    elif isinstance(pending, Handover):
                        if not self._hand_over():
                            return
                        position, resume = self.position, False
                    else:
                        return self._end()
        except RuleError as error:
            self.error = self._failure(error)
            self.position.pending = None
            raise self.error from None

    def _failure(self, error: RuleError) -> RuleError:
        position, actor = self.position, self._drafter
        error = self.flow.failure(error, position.data, position.pending) if self.flow else error
        if actor is None:
            return error
        own = SecretRuleError(error.message, error.place, error.source_line)
        own.seen_by = getattr(error, "seen_by", EVERYONE) & audience_of(self.game.rules, (actor,))
        return own

    def _end(self) -> None:
        if self.outcome is None:
            self.outcome = outcome_of(self.game.rules, self.position.data)
            if story := self.story:
                story.ended(self.outcome, self.scorecard())

    def stop(self) -> None:
        """Leaves the game unfinished."""
        if sitting := self._kept():
            self._play_on(drafts.whole_copy(sitting.start.position), sitting.record(is_sealed=True))
            self._sitting = self.position.gathering = None
        self.position.pending = None
        self.position.stack.clear()
        self._end()

    # Simultaneous phases

    @property
    def is_simultaneous(self) -> bool:
        """Whether orders are being given at the same time."""
        return self._sitting is not None

    @property
    def has_orders(self) -> bool:
        """Whether any have been given in the open phase."""
        sitting = self._kept()
        return sitting is not None and any(
            one.record is not sitting.start.record for one in sitting.drafts.values()
        )

    @property
    def undecided(self) -> tuple[str, ...]:
        """Each side or seat that may decide now. All may know it."""
        actors = self._sitting.undecided if self._sitting else (self.asking.actor,) if self.asking else ()
        return tuple(self.game.rules.actors[actor] for actor in actors)

    def turn_to(self, name: str) -> None:
        """Makes that side or seat the one that is asked."""
        viewer, rules = self.game.actor(name), self.game.rules
        if self.error:
            raise self.error
        if self._sitting is None:
            actor = self._asked().actor
            if viewer not in (actor, rules.side_of(actor)) and actor != rules.side_of(viewer):
                raise IllegalDecision(f"It is for {rules.actors[actor]} to decide, not {name}.")
        elif (drafter := self._sitting.seen_by(viewer, self._drafter)) not in self._sitting.undecided:
            raise IllegalDecision(f"{name} has no more orders to give in this phase.")
        elif drafter is not None and drafter != self._drafter:
            self._sitting = self._kept()
            self._take_up(drafter)
            if self.chance:
                self.run_on(resume=False)

    def share(self, viewer: str | None) -> Self:
        """The game with no orders of the open phase but the viewer's own. Copy it before playing on it."""
        if self._sitting is None:
            return self
        if viewer not in self._shares:
            sitting = self._kept()
            assert sitting is not None
            actor = sitting.seen_by(None if viewer is None else self.game.actor(viewer), self._drafter)
            own = sitting._replace(
                drafts={one: sitting.drafts[one] for one in sitting.drafts if one == actor}
            )
            position = drafts.whole_copy(own.start.position) if actor is None else own.playing(actor)
            share = type(self)(self.game, position, self.dice and self.dice.copy(), self.seed)
            _, share._record, share._thrown = own.start if actor is None else own.drafts[actor]
            share._sitting, share.error = own, self.error
            self._shares[viewer] = share
        return self._shares[viewer]

    def orders(self, name: str) -> list[Move]:
        """The moves of that side or seat in the open phase."""
        sitting = self._kept()
        actor = sitting and sitting.seen_by(self.game.actor(name), self._drafter)
        return sitting.orders(actor) if sitting and actor is not None else []

    def take_back(self, name: str) -> list[Move]:
        """Undoes their last order with its picks and dice, and gives those moves."""
        moves, sitting = self.orders(name), self._kept()
        if not moves or sitting is None:
            raise IllegalDecision(f"{name} has no order to take back.")
        actor, last = (
            self.game.actor(moves[0].by or ""),
            max(n for n, m in enumerate(moves) if m.kind == "do"),
        )
        self._sitting, self.error = sitting.keeping(actor, sitting.opened(actor)), None
        self._take_up(actor)
        dice, self.dice, self._last_order = self.dice, None, None
        for move in moves[:last]:
            self.play(move)
        self.dice = dice
        return moves[last:]

    def play(self, move: Move) -> None:
        """One move of a record, in a game that has no dice."""
        if self._sitting and move.by is not None:
            try:
                self.turn_to(move.by)
            except UsageError as error:
                raise IllegalDecision(str(error)) from None
        if move.kind in ("dice", "draw"):
            self.throw(text.split_labels(move.text))
        else:
            self.apply(f"{move.kind} {move.text}")

    @property
    def _drafter(self) -> int | None:
        return self.position.gathering.actor if self.position.gathering else None

    def _kept(self) -> Sitting | None:
        """The sitting as it stands. It holds the live position, so use it before that changes."""
        if self._sitting is None or (actor := self._drafter) is None:
            return self._sitting
        return self._sitting.keeping(actor, Draft(self.position, self._record, self._thrown))

    def _play_on(self, position: Position, record: Record, thrown: int = 0) -> None:
        if not isinstance(self.position.story, Story):
            position.story = self.position.story
        self.position, self._record, self._thrown, self._shares = position, record, thrown, {}

    def _take_up(self, actor: int) -> None:
        assert self._sitting is not None
        self._play_on(self._sitting.playing(actor), *self._sitting.drafts[actor][1:])

    def _hand_over(self) -> bool:
        """Goes on to a draft that is not done, or to the end of the phase. A share can do neither."""
        sitting = self._sitting = self._kept() or Sitting.at(Draft(self.position, self._record))
        if len(sitting.drafts) < len(sitting.step.actors):
            return False
        if sitting.undecided:
            self._take_up(sitting.undecided[0])
            return True
        self._play_on(drafts.whole_copy(sitting.start.position), sitting.record(sitting.is_secret))
        drafts.join(self.position, [draft.position for draft in sitting.drafts.values()])
        self._sitting = None
        if self.dice:
            self.dice.state = mix(self.dice.state)
        self.position.resume(None)
        return True
