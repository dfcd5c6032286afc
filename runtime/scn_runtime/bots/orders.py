"""The planner's search: as many of a phase's orders as can be given before something rolls or asks."""

from __future__ import annotations

from typing import Any

from ..dice import some_of
from ..engine import Answer, EnginePosition
from ..groups import Parts
from ..rules import Action
from ..steps import Choice
from ..subset import entry
from .deployment import Deployment, Mover
from .evaluation import verdict
from .features import Features
from .gangs import best_of_gang, gangs_among
from .judging import TIE
from .marching import March
from .order_book import HARMLESS, NO_WAY, Memory, Option, OrderBook, Plan, Subject, is_placing
from .theatre import Theatre

_MOST_PICKS = 12
_MOST_REPEATS = 4  # orders for one subject in one pass
_WORTH_PREPARING = 0.3


def _pick(book: OrderBook, step: Choice) -> Any:
    judge = book.judge
    judge.focus = book.memory.focus
    judge.closer = book.memory.closers[0] if book.memory.closers else None
    options = judge.options(step, 3 * book.most, book.dice)
    if not isinstance(step.options, Parts):
        first = judge.joining(step)
        options = first + [one for one in some_of(options, len(options), book.dice) if one not in first]
        options.sort(key=lambda one: one is None and not first)
    if len(options) > 3:
        judge.is_thorough = False
        rough = [judge.worth([one]) + judge.hope for one in options]
        order = sorted(range(len(options)), key=lambda at: -int(rough[at] / TIE))
        options = [options[at] for at in order[: 3 if book.theatre.is_trusted else book.most]]
    best, most, judge.is_thorough = options[0], NO_WAY, True
    for option in options:
        worth = judge.worth([option]) + judge.hope
        if worth > most + TIE:
            best, most = option, worth
    return best


def _picks(book: OrderBook, actor: int) -> Plan:
    """As many as come in a row."""
    while isinstance(step := book.tip.pending, Choice) and step.actor == actor:
        book.plan.picks.append(_pick(book, step))
        if len(book.judge.worlds) > 1 or len(book.plan.picks) == _MOST_PICKS:
            break
        after = book.tip.copy()
        after.apply(book.plan.picks[-1])
        book.judge.move_on([after])
    return book.plan


def _shortlist(book: OrderBook, subject: Subject, action: Action, count: int) -> list[Answer]:
    """Of a piece's places, those that the outlook likes best. Where it knows little, a few others too."""
    places = book.tip.next_arguments(action, (subject.value,))
    if len(places) > count:
        mover = Mover(book.outlook.pieces[subject.row])
        liked = count if book.theatre.is_trusted else (count + 1) // 2
        best = Deployment(book.outlook, [mover], book.dice).ranked(mover, places, liked)
        places = best + some_of([at for at in places if at not in best], count - liked, book.dice)
    return [(action.number, subject.value, at) for at in places]


def _best(book: OrderBook, subject: Subject, is_thorough: bool, rivals: int) -> Option | None:
    tip, theatre, answers = book.tip, book.theatre, list[Answer]()
    kept = 2 if theatre.is_trusted else max(3, min(book.steps // (4 * rivals), 4 * book.most))
    # The outlook cannot rank what it does not see, such as a raid by a piece that is not of the forces.
    is_seen = subject.row >= 0 or not theatre.has_table
    for action in subject.actions:
        earlier: Answer = (subject.value,) if action.steps and not action.steps[0].is_group else ()
        if not tip.is_legal(action, earlier):
            continue
        is_move = (
            is_placing(theatre, action) and tip.draft is None and book.outlook.pieces[subject.row].is_mine
        )
        if is_move and (
            not action.may_roll or book.outlook.pieces[subject.row].at < 0 or not theatre.is_trusted
        ):
            answers += _shortlist(book, subject, action, max(kept, 3))
        else:
            answers += book.completed(tip, action, earlier, book.most * (1 if is_seen else 3))
    if not is_thorough or (is_seen and len(answers) > 2 * kept):
        rough = sorted([book.option([one], False) for one in answers], key=lambda one: -one.rank)
        if not rough:
            return None
        if not is_thorough:
            rough[0].subject = subject
            return rough[0]
        answers = [one.answers[0] for one in rough[:kept]]
    options = [book.option([one], True) for one in answers]
    if not options:
        return None
    best = max([one for one in options if one.gain > TIE] or options, key=lambda one: one.rank)
    best.subject = subject
    if book.fallback is None or best.rank > book.fallback.rank:
        book.fallback = best
    return best


def _pass(book: OrderBook, actions: list[Action]) -> bool:
    """Gives the orders that gain anything, the best first. Tells whether it gave any."""
    subjects, options, count = book.subjects(actions), list[Option](), len(book.plan.orders)
    gains, gangs = dict[int, float](), dict[Option, list[Answer]]()
    for subject in subjects:
        is_rough = book.theatre.is_trusted and all(one.may_roll for one in subject.actions)
        is_rough = (is_rough or book.theatre.shares_sectors) and len(subjects) > 3
        if (option := _best(book, subject, not is_rough, len(subjects))) is not None:
            if is_rough or option.gain > TIE:
                options.append(option)
            gains[subject.origin] = gains.get(subject.origin, 0.0) + max(option.gain, 0.0)
            option.gain = option.gain if not is_rough else NO_WAY
    # Pieces that stand together may be moved for the price of one.
    for option in options if book.theatre.shares_sectors else options[:0]:
        if option.subject is not None and option.subject.origin >= 0:
            option.rank += 0.8 * (gains[option.subject.origin] - option.rank)
    for answers in gangs_among(book, subjects):
        if (gang := best_of_gang(book, answers)) is not None and gang.gain > TIE:
            options.append(gang)
            gangs[gang] = answers
    for option in sorted(options, key=lambda one: -one.rank):
        for repeat in range(1 if option.subject is None else _MOST_REPEATS):
            fresh: Option | None = option
            if option.subject is not None and (
                repeat or option.gain == NO_WAY or len(book.plan.orders) > count
            ):
                fresh = _best(book, option.subject, True, len(subjects))
            elif len(book.plan.orders) > count:
                fresh = best_of_gang(book, gangs[option])
            if fresh is None or fresh.gain <= TIE:
                break
            for answer in fresh.answers:
                book.give(answer, False)
                if book.is_over:
                    return True
    return len(book.plan.orders) > count


def _attack(book: OrderBook, actions: list[Action]) -> None:
    """Makes the attack from which the outlook hopes most, if the rules agree. It saves trying the rest."""
    theatre, outlook = book.theatre, book.outlook
    aimed = [one for one in actions if len(one.steps) == 1 and one.steps[0].type == theatre.sector_type]
    subjects = [one for one in book.subjects(aimed) if outlook.hope_at(one.value) > TIE]
    subjects.sort(key=lambda one: -outlook.hope_at(one.value))
    options = [_best(book, one, True, 1) for one in subjects[: max(1, book.steps // 400)]]
    gaining = [
        one for one in options if one is not None and one.gain > TIE and one.rank > -HARMLESS - one.gain / 4
    ]
    if gaining:
        book.give(max(gaining, key=lambda one: one.rank).answers[0], False)


def _prepare(book: OrderBook, actions: list[Action]) -> None:
    """Takes an action that does nothing by itself, if it allows others that are worth it."""
    for action in [one for one in actions if not one.steps and not one.ends_phase]:
        tip = book.tip
        if book.is_over or not tip.is_legal(action):
            continue
        barred = [one for one in actions if one.steps and not tip.listed([one], 1)]
        after = tip.copy()
        after.apply((action.number,))
        allowed = [one for one in barred if book.judge.is_open(after) and after.listed([one], 1)]
        if allowed and book.option([(action.number,)], True).gain > -HARMLESS:
            worlds = book.judge.worlds
            book.forget()
            book.judge.worlds = [after]
            options = [_best(book, one, True, 3) for one in book.subjects(allowed)[:3]]
            book.judge.worlds = worlds
            book.forget()
            if any(one is not None and one.gain > _WORTH_PREPARING for one in options):
                book.give((action.number,), False)


def _is_deferred(book: OrderBook, action: Action) -> bool:
    """Whether it seems to do nothing at once, as when an attack is only declared."""
    answer = book.tip.random_action((action,), book.dice)
    if answer is None:
        return False
    book.judge.is_thorough = False
    book.judge.worth([answer])
    return not (book.judge.has_rolled or book.judge.has_shifted)


def _ending(book: OrderBook) -> Answer | None:
    tip = book.tip
    actions = [one for one in tip.actions if one.ends_phase and tip.is_legal(one)]
    answers = [answer for one in actions for answer in book.completed(tip, one, (), book.most)]
    if len(answers) < 2:
        return answers[0] if answers else None
    options = [book.option([one], True) for one in some_of(answers, len(answers), book.dice)]
    return max(options, key=lambda one: int(one.gain / TIE)).answers[0]


def _find_closer(book: OrderBook, others: list[Action]) -> None:
    """Orders are judged after the phase's end, if that is when they count, or it may end the game."""
    tip, judge = book.tip, book.judge
    closers = [one for one in tip.actions if one.ends_phase and not one.steps]
    if not closers or not others or book.takes_turns:
        return
    closer = (closers[0].number,)
    if not book.memory.is_known:
        book.memory.is_known = any(tip.listed([one], 1) for one in others if one.steps)
        book.memory.defers = any(_is_deferred(book, one) for one in others if one.steps)
    is_needed = tip.draft is not None or book.memory.defers
    if not is_needed and tip.is_legal(closers[0]):
        is_needed = verdict(judge.played(tip, closer), book.outlook.side) != 0
    if is_needed:
        judge.closer, book.memory.closers = closer, [closer]


def _plan(book: OrderBook) -> Plan:
    tip, theatre, march = book.tip, book.theatre, March(book)
    actions = [one for one in tip.actions if not one.ends_phase]
    moves = [one for one in actions if is_placing(theatre, one) and not theatre.shares_sectors]
    moves = [one for one in moves if tip.draft is None and march.moves_pieces(one)]
    subjects = book.subjects(moves)
    is_setting_up = not any(one.origin >= 0 for one in subjects) and not any(
        one.ends_phase for one in tip.actions
    )
    if len(subjects) < 2 and not is_setting_up:
        moves = []
    others = [one for one in actions if one not in moves]
    _find_closer(book, others)
    _prepare(book, actions)
    if book.judge.is_fighting and theatre.is_trusted and not book.is_over:
        _attack(book, others)
    if moves and not book.is_over:
        _pass(book, others)
    for _ in range(3):
        has_moved = not book.is_over and march.move_all(moves, is_setting_up)
        entries = [one for one in moves if any(s.origin < 0 for s in book.subjects([one]))]
        if book.is_over or not (_pass(book, others + entries) or (has_moved and is_setting_up)):
            break
    if book.is_over:
        return book.plan
    ending = _ending(book)
    if ending is None and not book.plan.orders:
        _pass(book, actions)
        if not book.plan.orders:
            ending = book.tip.random_action(tip.actions, book.dice) if book.fallback is None else None
            ending = ending if book.fallback is None else book.fallback.answers[0]
    if ending is not None:
        book.give(ending, False)
    return book.plan


@entry
def planned(
    worlds: list[EnginePosition], theatre: Theatre, weights: Features, memory: Memory, steps: int, seed: int
) -> Plan:
    """For whoever is to decide. With several worlds, each order must be legal in them all."""
    book, step = OrderBook(worlds, theatre, weights, memory, steps, seed), worlds[0].pending
    return _picks(book, step.actor) if isinstance(step, Choice) else _plan(book)
