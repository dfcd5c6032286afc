"""Orders that pay only together, such as several attacks on one enemy, or a move and its support."""

from __future__ import annotations

from typing import Any

from ..dice import some_of
from ..engine import Answer
from .judging import TIE
from .order_book import Option, OrderBook, Subject

_MOST_GANGS = 12


def _quietly(book: OrderBook, answers: list[Answer]) -> list[Answer]:
    """Those that are legal in turn, and neither roll nor ask."""
    position, found = book.tip.copy(), list[Answer]()
    for answer in answers:
        if position.is_legal(position.rules.actions[answer[0]], answer[1:]):
            after = position.copy()
            after.apply(answer)
            if book.judge.is_open(after) or (after.draft is None and len(found) == len(answers) - 1):
                position = after
                found.append(answer)
    return found


def best_of_gang(book: OrderBook, answers: list[Answer]) -> Option | None:
    """As many from the front as do best. Then each in turn is left out, or sends fewer troops."""
    answers = _quietly(book, answers)
    if len(answers) < 2:
        return None
    options = [book.option(answers[:count], False) for count in range(2, len(answers) + 1)]
    best = max(options, key=lambda one: one.rank)
    for answer in best.answers.copy() if best.gain > -1.0 else best.answers[:0]:
        action, at = book.tip.rules.actions[answer[0]], best.answers.index(answer)
        others = book.completed(book.tip, action, answer[1:-1], 6) if action.steps[-1].is_group else [answer]
        rest = best.answers
        for other in others:
            changed = _quietly(book, rest[:at] + ([] if other == answer else [other]) + rest[at + 1 :])
            if len(changed) >= max(1, len(rest) - 1) and all(one in changed for one in rest[at + 1 :]):
                option = book.option(changed, False)
                best = option if option.rank > best.rank + TIE else best
    return book.option(best.answers, True)


def gangs_among(book: OrderBook, subjects: list[Subject]) -> list[list[Answer]]:
    """The orders that name one target, the strongest first, and pairs such as a move and its support."""
    tip, outlook, is_deferred = book.tip, book.outlook, book.judge.closer is not None
    together, pairs = dict[tuple[str, Any], list[Answer]](), list[list[Answer]]()
    for subject in sorted(subjects, key=lambda one: -outlook.pieces[one.row].attack if one.row >= 0 else 0.0):
        for action in subject.actions:
            if len(action.steps) < 2 or action.steps[1].is_group or action.steps[0].is_group:
                continue
            kind, is_caught = (
                action.steps[1].type,
                subject.origin >= 0 and outlook.theirs.count[subject.origin] > 0,
            )
            if not (is_deferred or (book.theatre.shares_sectors and kind == book.theatre.sector_type)):
                continue
            for target in tip.next_arguments(action, (subject.value,)):
                if is_deferred or is_caught or outlook.theirs.count[target]:
                    if (kind, target) not in together:
                        together[kind, target] = []
                    together[kind, target] += book.completed(tip, action, (subject.value, target), 1)[:1]
                for friend in subjects if is_deferred and kind == action.steps[0].type else subjects[:0]:
                    for its in friend.actions if friend.value == target else friend.actions[:0]:
                        if its is not action and len(action.steps) == 2 and its.steps[0].type == kind:
                            helped = book.completed(tip, its, (target,), book.most)
                            pairs += [[one, (action.number, subject.value, target)] for one in helped]
    gangs = [answers for _, answers in together.items() if len(answers) > 1]
    return some_of(gangs, _MOST_GANGS, book.dice) + some_of(pairs, 2 * book.most, book.dice)
