"""The planner's search: as many of a phase's orders as can be given before something rolls or asks."""

from __future__ import annotations

from typing import Any

from .. import survey
from ..dice import Dice, some_of
from ..engine import Answer, EnginePosition
from ..groups import Parts
from ..rules import Action
from ..steps import ActionStep, Choice
from ..subset import entry
from .deployment import Deployment, Mover
from .evaluation import verdict
from .features import Features
from .judging import TIE, Judge
from .outlook import NOWHERE, Outlook
from .portions import portions
from .theatre import Theatre

_LONGEST_PLAN = 4_000
_MOST_REPEATS = 4  # orders for one subject in one pass
_HARMLESS = 0.02  # what the rules may take off a move, before others are tried
_WORTH_PREPARING = 0.3
_MOST_GANGS = 12
_NO_WAY = -1e18


class Memory:
    """What is kept from one decision of a phase to the next."""

    def __init__(self) -> None:
        self.marks: list[int] = []  # as in the outlook
        self.focus: int = NOWHERE
        self.closers: list[Any] = []  # the ending, where orders show their worth only after it


class Plan:
    def __init__(self) -> None:
        self.orders: list[Any] = []
        self.expects: list[int] = []  # for each: the signature of the position that it is for, or 0 for any


class Option:
    """One order, or several that belong together."""

    def __init__(self, answers: list[Answer], gain: float, hope: float) -> None:
        self.answers: list[Answer] = answers
        self.gain: float = gain
        self.rank: float = gain + hope  # with what it does to the attacks that remain
        self.subject: Subject | None = None


class Subject:
    """The first argument of some actions, such as a piece."""

    def __init__(self, value: Any, row: int, origin: int) -> None:
        self.value: Any = value
        self.row: int = row  # or -1
        self.origin: int = origin
        self.actions: list[Action] = []


@entry
def signature(position: EnginePosition) -> int:
    """Of where the pieces stand, and how strong they are."""
    found = 1
    for row in range(position.probe(survey.ROWS, 0, 0)):
        if at := position.probe(survey.STATE, row, 0) % survey.PLACES:
            found = (found * 1_000_003 + at + 7 * row + 9973 * position.probe(survey.DEFENSE, row, 0)) % (
                1 << 40
            ) + 1
    return found


def is_placing(theatre: Theatre, action: Action) -> bool:
    """Whether it takes a piece and a sector."""
    steps = action.steps
    return len(steps) == 2 and steps[0].type in theatre.first_rows and steps[1].type == theatre.sector_type


def marks_of(theatre: Theatre, position: EnginePosition) -> list[int]:
    """The rows' states in a phase of battles, where no piece is offered a move. Otherwise none."""
    is_fighting = len(position.actions) > 0 and not any(is_placing(theatre, one) for one in position.actions)
    rows = len(theatre.paces) if is_fighting and not theatre.shares_sectors else 0
    return [position.probe(survey.STATE, row, 0) for row in range(rows)]


class Search:
    def __init__(
        self,
        worlds: list[EnginePosition],
        theatre: Theatre,
        weights: Features,
        memory: Memory,
        steps: int,
        seed: int,
    ) -> None:
        world, step = worlds[0], worlds[0].pending
        assert isinstance(step, ActionStep | Choice)
        if not memory.marks:
            memory.marks = marks_of(theatre, world)
        self._theatre: Theatre = theatre
        self._memory: Memory = memory
        self._steps: int = steps
        self._dice: Dice = Dice(seed)
        self._outlook: Outlook = Outlook(
            theatre, world, world.rules.side_of(step.actor), weights, memory.marks
        )
        self._judge: Judge = Judge(self._outlook, worlds, weights, max(6, steps // 64), seed)
        self._judge.is_fighting = len(memory.marks) > 0
        self._plan: Plan = Plan()
        self._expected: int = 0
        self._is_over: bool = False  # no more can be planned
        self._takes_turns: bool = world.alternates
        self._now: list[float] = []  # the worth of doing nothing: by the outlook alone, and in full
        self._hope: float = 0.0
        self._fallback: Option | None = None  # the least bad, for when something must be done
        self._most: int = max(3, steps // 32)  # answers of one subject that are tried
        self._marched: set[int] = set()  # rows
        if self._judge.is_fighting:
            pieces = [
                one for one in self._outlook.pieces if one.is_mine and self._outlook.targets(one, one.at)
            ]
            allocation = Deployment(self._outlook, [Mover(one) for one in pieces], self._dice)
            allocation.gang_up()
            allocation.sweep(True)

    @property
    def _tip(self) -> EnginePosition:
        return self._judge.worlds[0]

    # Picks

    def pick(self, step: Choice) -> Plan:
        judge = self._judge
        judge.focus = self._memory.focus
        judge.closer = self._memory.closers[0] if self._memory.closers else None
        options = judge.options(step, 3 * self._most, self._dice)
        if not isinstance(step.options, Parts):
            first = judge.joining(step)
            options = first + [one for one in some_of(options, len(options), self._dice) if one not in first]
            options.sort(key=lambda one: one is None and not first)
        if len(options) > 3:
            judge.is_thorough = False
            rough = [judge.worth([one]) + judge.hope for one in options]
            order = sorted(range(len(options)), key=lambda at: -int(rough[at] / TIE))
            options = [options[at] for at in order[: 3 if self._theatre.has_table else self._most]]
        best, most, judge.is_thorough = options[0], _NO_WAY, True
        for option in options:
            worth = judge.worth([option]) + judge.hope
            if worth > most + TIE:
                best, most = option, worth
        self._plan.orders, self._plan.expects = [best], [0]
        return self._plan

    # Judging orders

    def _option(self, answers: list[Answer], is_thorough: bool) -> Option:
        judge = self._judge
        while len(self._now) < 2:
            judge.is_thorough = len(self._now) == 1
            self._now.append(judge.worth([]))
            self._hope = judge.hope
        judge.is_thorough, judge.focus = is_thorough, self._focus_of(answers[-1])
        gain = judge.worth(answers) - self._now[1 if is_thorough else 0]
        return Option(answers, gain, judge.hope - self._hope)

    def _focus_of(self, answer: Answer) -> int:
        found, steps = NOWHERE, self._tip.rules.actions[answer[0]].steps
        for at in range(len(steps)):
            if steps[at].type == self._theatre.sector_type:
                found = answer[at + 1]
        return found

    def _completed(
        self, position: EnginePosition, action: Action, earlier: Answer, most: int
    ) -> list[Answer]:
        if len(earlier) == len(action.steps):
            return [(action.number, *earlier)]
        step = action.steps[len(earlier)]
        if step.is_group:
            parts = position.offered(action, earlier)
            assert isinstance(parts, Parts)
            chosen = [
                one for one in portions(parts)[: max(most, 1)] if position.is_legal(action, (*earlier, one))
            ]
        else:
            following = position.next_arguments(action, earlier)
            chosen = some_of(following, most, self._dice) if len(following) > most else following
            if len(following) > most and step.type == self._theatre.number_type:
                chosen[0] = following[-1]
        share = max(most // max(len(chosen), 1), 4 if action.steps[-1].is_group else 1)
        return [
            answer for one in chosen for answer in self._completed(position, action, (*earlier, one), share)
        ]

    def _shortlist(self, subject: Subject, action: Action, count: int) -> list[Answer]:
        """Of a piece's places, those that the outlook likes best. Where it knows little, a few others too."""
        places = self._tip.next_arguments(action, (subject.value,))
        if len(places) > count:
            mover = Mover(self._outlook.pieces[subject.row])
            liked = count if self._theatre.has_table else (count + 1) // 2
            best = Deployment(self._outlook, [mover], self._dice).ranked(mover, places, liked)
            places = best + some_of([at for at in places if at not in best], count - liked, self._dice)
        return [(action.number, subject.value, at) for at in places]

    def _best(self, subject: Subject, is_thorough: bool, rivals: int) -> Option | None:
        tip, theatre, answers = self._tip, self._theatre, list[Answer]()
        kept = 2 if theatre.has_table else max(3, min(self._steps // (4 * rivals), 4 * self._most))
        for action in subject.actions:
            earlier: Answer = (subject.value,) if action.steps and not action.steps[0].is_group else ()
            if not tip.is_legal(action, earlier):
                continue
            is_move = (
                is_placing(theatre, action)
                and tip.draft is None
                and self._outlook.pieces[subject.row].is_mine
            )
            if is_move and (
                not action.may_roll or self._outlook.pieces[subject.row].at < 0 or not theatre.has_table
            ):
                answers += self._shortlist(subject, action, max(kept, 3))
            else:
                answers += self._completed(tip, action, earlier, self._most)
        if len(answers) > (2 * kept if is_thorough else 0):
            rough = sorted([self._option([one], False) for one in answers], key=lambda one: -one.rank)
            if not is_thorough:
                rough[0].subject = subject
                return rough[0]
            answers = [one.answers[0] for one in rough[:kept]]
        options = [self._option([one], True) for one in answers]
        if not options:
            return None
        best = max([one for one in options if one.gain > TIE] or options, key=lambda one: one.rank)
        best.subject = subject
        if self._fallback is None or best.rank > self._fallback.rank:
            self._fallback = best
        return best

    def _subjects(self, actions: list[Action]) -> list[Subject]:
        tip, found, known = self._tip, list[Subject](), dict[tuple[str, Any], Subject]()
        for action in actions:
            if not tip.is_legal(action):
                continue
            if not action.steps or action.steps[0].is_group:
                found.append(Subject(None, -1, NOWHERE))
                found[-1].actions.append(action)
                continue
            kind = action.steps[0].type
            first = self._theatre.first_rows.get(kind, -1)
            for value in tip.first_arguments(action):
                if (kind, value) not in known:
                    origin: int = self._outlook.pieces[first + value].at if first >= 0 else NOWHERE
                    known[kind, value] = Subject(value, first + value if first >= 0 else -1, origin)
                    found.append(known[kind, value])
                known[kind, value].actions.append(action)
        return some_of(found, len(found), self._dice)

    # Orders that belong together

    def _quietly(self, answers: list[Answer]) -> list[Answer]:
        """Those that are legal in turn, and neither roll nor ask."""
        position, found = self._tip.copy(), list[Answer]()
        for answer in answers:
            if position.is_legal(position.rules.actions[answer[0]], answer[1:]):
                after = position.copy()
                after.apply(answer)
                if self._judge.is_open(after) or (after.draft is None and len(found) == len(answers) - 1):
                    position = after
                    found.append(answer)
        return found

    def _gang(self, answers: list[Answer]) -> Option | None:
        """As many from the front as do best. Then each in turn is left out, or sends fewer troops."""
        answers = self._quietly(answers)
        if len(answers) < 2:
            return None
        options = [self._option(answers[:count], False) for count in range(2, len(answers) + 1)]
        best = max(options, key=lambda one: one.rank)
        for answer in best.answers.copy() if best.gain > -1.0 else best.answers[:0]:
            action, at = self._tip.rules.actions[answer[0]], best.answers.index(answer)
            others = (
                self._completed(self._tip, action, answer[1:-1], 6) if action.steps[-1].is_group else [answer]
            )
            rest = best.answers
            for other in others:
                changed = self._quietly(rest[:at] + ([] if other == answer else [other]) + rest[at + 1 :])
                if len(changed) >= max(1, len(rest) - 1) and all(one in changed for one in rest[at + 1 :]):
                    option = self._option(changed, False)
                    best = option if option.rank > best.rank + TIE else best
        return self._option(best.answers, True)

    def _gangs(self, subjects: list[Subject]) -> list[list[Answer]]:
        """The orders that name one target, the strongest first, and pairs such as a move and its support."""
        tip, outlook, is_deferred = self._tip, self._outlook, self._judge.closer is not None
        together, pairs = dict[tuple[str, Any], list[Answer]](), list[list[Answer]]()
        for subject in sorted(
            subjects, key=lambda one: -outlook.pieces[one.row].attack if one.row >= 0 else 0.0
        ):
            for action in subject.actions:
                if len(action.steps) < 2 or action.steps[1].is_group or action.steps[0].is_group:
                    continue
                kind, is_caught = (
                    action.steps[1].type,
                    subject.origin >= 0 and outlook.theirs.count[subject.origin] > 0,
                )
                if not (is_deferred or (self._theatre.shares_sectors and kind == self._theatre.sector_type)):
                    continue
                for target in tip.next_arguments(action, (subject.value,)):
                    if is_deferred or is_caught or outlook.theirs.count[target]:
                        if (kind, target) not in together:
                            together[kind, target] = []
                        together[kind, target] += self._completed(tip, action, (subject.value, target), 1)[:1]
                    for friend in subjects if is_deferred and kind == action.steps[0].type else subjects[:0]:
                        for its in friend.actions if friend.value == target else friend.actions[:0]:
                            if its is not action and len(action.steps) == 2 and its.steps[0].type == kind:
                                helped = self._completed(tip, its, (target,), self._most)
                                pairs += [[one, (action.number, subject.value, target)] for one in helped]
        gangs = [answers for _, answers in together.items() if len(answers) > 1]
        return some_of(gangs, _MOST_GANGS, self._dice) + some_of(pairs, 2 * self._most, self._dice)

    # Giving orders

    def _give(self, answer: Answer, goes_on: bool) -> None:
        """After one that rolls or asks, the plan goes on only if told to, by one way that things may go."""
        judge, plan = self._judge, self._plan
        plan.orders.append(answer)
        plan.expects.append(self._expected)
        self._memory.focus = judge.focus = self._focus_of(answer)
        worlds = [world.copy() for world in judge.worlds]
        for world in worlds:
            world.apply(answer)
        is_quiet = all(judge.is_open(world) for world in worlds)
        if not is_quiet and goes_on:
            worlds = [judge.played(self._tip, answer)]
        self._expected = 0 if is_quiet or not goes_on else signature(worlds[0])
        self._is_over = self._takes_turns or len(plan.orders) > _LONGEST_PLAN
        self._is_over = self._is_over or not (is_quiet or (goes_on and judge.is_open(worlds[0])))
        self._now, self._fallback = [], None
        if not self._is_over:
            judge.move_on(worlds)

    def _pass(self, actions: list[Action]) -> bool:
        """Gives the orders that gain anything, the best first. Tells whether it gave any."""
        subjects, options, count = self._subjects(actions), list[Option](), len(self._plan.orders)
        gains, gangs = dict[int, float](), dict[Option, list[Answer]]()
        for subject in subjects:
            is_rough = (
                self._theatre.has_table and len(subjects) > 3 and all(a.may_roll for a in subject.actions)
            )
            is_rough = is_rough or (self._theatre.shares_sectors and len(subjects) > 3)
            if (option := self._best(subject, not is_rough, len(subjects))) is not None:
                if is_rough or option.gain > TIE:
                    options.append(option)
                gains[subject.origin] = gains.get(subject.origin, 0.0) + max(option.gain, 0.0)
                option.gain = option.gain if not is_rough else _NO_WAY
        # Pieces that stand together may be moved for the price of one.
        for option in options if self._theatre.shares_sectors else options[:0]:
            if option.subject is not None and option.subject.origin >= 0:
                option.rank += 0.8 * (gains[option.subject.origin] - option.rank)
        for answers in self._gangs(subjects):
            if (gang := self._gang(answers)) is not None and gang.gain > TIE:
                options.append(gang)
                gangs[gang] = answers
        for option in sorted(options, key=lambda one: -one.rank):
            for repeat in range(1 if option.subject is None else _MOST_REPEATS):
                fresh: Option | None = option
                if option.subject is not None and (
                    repeat or option.gain == _NO_WAY or len(self._plan.orders) > count
                ):
                    fresh = self._best(option.subject, True, len(subjects))
                elif len(self._plan.orders) > count:
                    fresh = self._gang(gangs[option])
                if fresh is None or fresh.gain <= TIE:
                    break
                for answer in fresh.answers:
                    self._give(answer, False)
                    if self._is_over:
                        return True
        return len(self._plan.orders) > count

    def _prepare(self, actions: list[Action]) -> None:
        """Takes an action that does nothing by itself, if it allows others that are worth it."""
        for action in [one for one in actions if not one.steps and not one.ends_phase]:
            tip = self._tip
            if self._is_over or not tip.is_legal(action):
                continue
            barred = [one for one in actions if one.steps and not tip.listed([one], 1)]
            after = tip.copy()
            after.apply((action.number,))
            allowed = [one for one in barred if self._judge.is_open(after) and after.listed([one], 1)]
            if allowed and self._option([(action.number,)], True).gain > -_HARMLESS:
                worlds, self._now = self._judge.worlds, []
                self._judge.worlds = [after]
                options = [self._best(one, True, 3) for one in self._subjects(allowed)[:3]]
                self._judge.worlds, self._now, self._fallback = worlds, [], None
                if any(one is not None and one.gain > _WORTH_PREPARING for one in options):
                    self._give((action.number,), False)

    # Moving a whole army

    def _moves_pieces(self, action: Action) -> bool:
        """Whether it takes a piece to the sector that it names, by a few trials."""
        tip, first = self._tip, self._theatre.first_rows[action.steps[0].type]
        for _ in range(3):
            answer = tip.random_action((action,), self._dice)
            if answer is None or self._outlook.theirs.count[answer[2]]:
                return False
            after = self._judge.played(tip, answer)
            if after.probe(survey.STATE, first + answer[1], 0) % survey.PLACES == answer[2] + 1:
                return True
        return False

    def _movers(self, actions: list[Action], is_setting_up: bool) -> list[Mover]:
        """A sector that is full of friends may yet have room."""
        tip, outlook, found = self._tip, self._outlook, list[Mover]()
        for subject in self._subjects(actions):
            piece = outlook.pieces[subject.row]
            if piece.row in self._marched or not piece.is_mine or (piece.at < 0) != is_setting_up:
                continue
            mover = Mover(piece)
            mover.subject = subject.value
            for action in subject.actions:
                legal = tip.next_arguments(action, (subject.value,))
                full = [at for at in tip.offered(action, (subject.value,)) if outlook.room[at] <= 0]
                for at in legal + full:
                    if at not in mover.actions and at != piece.at and not outlook.theirs.count[at]:
                        mover.actions[at] = action.number
                        mover.places.append(at)
            if mover.places:
                found.append(mover)
                self._marched.add(piece.row)
        return found

    def _can_go(self, mover: Mover, at: int) -> bool:
        return self._tip.is_legal(self._tip.rules.actions[mover.actions[at]], (mover.subject, at))

    def _carry_out(self, deployment: Deployment, mover: Mover, count: int, now: float) -> float:
        """Its planned move, unless the rules show a better. `now` and the result are what they add."""
        judge, outlook, piece = self._judge, self._outlook, mover.piece
        planned, best, most, aim = piece.at, mover.start, _NO_WAY, piece.aim
        is_trusted = self._theatre.has_table
        if planned != mover.start and self._can_go(mover, planned):
            expected = outlook.worth() + now
            best, most = planned, judge.worth([(mover.actions[planned], mover.subject, planned)])
            count = 0 if is_trusted and most > expected - _HARMLESS else count
        if count:
            staying = outlook.settle(piece, mover.start) + now
            if staying > most + TIE:
                best, most = mover.start, staying
            places = [at for at in deployment.ranked(mover, mover.places, len(mover.places)) if at != planned]
            if not is_trusted:
                places = places[: count // 2 + 1] + some_of(places[count // 2 + 1 :], count, self._dice)
            for at in places[: 4 * count]:
                if is_trusted and outlook.settle(piece, at) + now < most:
                    break  # the rules have been seen only to take away
                if count and self._can_go(mover, at):
                    count -= 1
                    worth = judge.worth([(mover.actions[at], mover.subject, at)])
                    if worth > most + TIE:
                        best, most = at, worth
            outlook.put(piece, planned, aim)
        if best == mover.start:
            outlook.settle(piece, best)
            return now
        self._give((mover.actions[best], mover.subject, best), True)
        return now if self._is_over else judge.by_rules(self._tip)

    def _march(self, actions: list[Action], is_setting_up: bool) -> bool:
        """Tells whether any piece was free to move."""
        movers, outlook, judge = self._movers(actions, is_setting_up), self._outlook, self._judge
        if not movers:
            return False
        rows = {one.piece.row for one in movers}
        still = [
            one
            for one in outlook.pieces
            if one.is_mine and one.row not in rows and outlook.targets(one, one.at)
        ]
        deployment = Deployment(outlook, movers + [Mover(one) for one in still], self._dice)
        deployment.work_out(1 if self._steps < 200 else 2 if self._steps < 800 else 3)
        waiting = [one for one in deployment.by_need() if one.places]
        if not self._takes_turns:  # those that never fight may be what the rest draw their supply from
            waiting.sort(key=lambda one: one.piece.attack > 0)
        is_trusted, closer = self._theatre.has_table, judge.closer
        count = (
            max(3, self._steps // 32)
            if is_trusted
            else max(4, min(self._steps // len(movers), 3 * self._most))
        )
        judge.closer, judge.is_thorough = None, True
        now, is_stuck = judge.by_rules(self._tip), False
        while waiting and not self._is_over:
            later = list[Mover]()
            for mover in waiting:
                at = mover.piece.at
                if self._is_over or outlook.pieces[mover.piece.row] is not mover.piece:
                    continue
                if (
                    at != mover.start
                    and not is_stuck
                    and outlook.is_crowded(at)
                    and not self._can_go(mover, at)
                ):
                    later.append(mover)
                elif at != mover.start or not is_trusted:
                    now, is_stuck = self._carry_out(deployment, mover, count, now), False
            is_stuck, waiting = len(later) == len(waiting), later
        judge.closer, self._now = closer, []
        return True

    # The whole phase

    def _is_deferred(self, action: Action) -> bool:
        """Whether it seems to do nothing at once, as when an attack is only declared."""
        answer = self._tip.random_action((action,), self._dice)
        if answer is None:
            return False
        self._judge.is_thorough = False
        self._judge.worth([answer])
        return not (self._judge.has_rolled or self._judge.has_shifted)

    def _ending(self) -> Answer | None:
        tip = self._tip
        actions = [one for one in tip.actions if one.ends_phase and tip.is_legal(one)]
        answers = [answer for one in actions for answer in self._completed(tip, one, (), self._most)]
        if len(answers) < 2:
            return answers[0] if answers else None
        options = [self._option([one], True) for one in some_of(answers, len(answers), self._dice)]
        return max(options, key=lambda one: int(one.gain / TIE)).answers[0]

    def _find_closer(self, others: list[Action]) -> None:
        """Orders are judged after the phase's end, if that is when they count, or it may end the game."""
        tip, judge = self._tip, self._judge
        closers = [one for one in tip.actions if one.ends_phase and not one.steps]
        if not closers or not others or self._takes_turns:
            return
        closer = (closers[0].number,)
        is_needed = tip.draft is not None or any(self._is_deferred(one) for one in others if one.steps)
        if not is_needed and tip.is_legal(closers[0]):
            is_needed = verdict(judge.played(tip, closer), self._outlook.side) != 0
        if is_needed:
            judge.closer, self._memory.closers = closer, [closer]

    def plan(self) -> Plan:
        tip, theatre = self._tip, self._theatre
        actions = [one for one in tip.actions if not one.ends_phase]
        moves = [one for one in actions if is_placing(theatre, one) and not theatre.shares_sectors]
        moves = [one for one in moves if tip.draft is None and self._moves_pieces(one)]
        subjects = self._subjects(moves)
        is_setting_up = not any(one.origin >= 0 for one in subjects) and not any(
            one.ends_phase for one in tip.actions
        )
        if len(subjects) < 2 and not is_setting_up:
            moves = []
        others = [one for one in actions if one not in moves]
        self._find_closer(others)
        self._prepare(actions)
        if moves and not self._is_over:
            self._pass(others)
        for _ in range(3):
            has_moved = not self._is_over and self._march(moves, is_setting_up)
            entries = [one for one in moves if any(s.origin < 0 for s in self._subjects([one]))]
            if self._is_over or not (self._pass(others + entries) or (has_moved and is_setting_up)):
                break
        if self._is_over:
            return self._plan
        ending = self._ending()
        if ending is None and not self._plan.orders:
            self._pass(actions)
            if not self._plan.orders:
                ending = self._tip.random_action(tip.actions, self._dice) if self._fallback is None else None
                ending = ending if self._fallback is None else self._fallback.answers[0]
        if ending is not None:
            self._give(ending, False)
        return self._plan


@entry
def planned(
    worlds: list[EnginePosition], theatre: Theatre, weights: Features, memory: Memory, steps: int, seed: int
) -> Plan:
    """For whoever is to decide. With several worlds, each order must be legal in them all."""
    search, step = Search(worlds, theatre, weights, memory, steps, seed), worlds[0].pending
    return search.pick(step) if isinstance(step, Choice) else search.plan()
