"""Which answers are worth ranking, where there are too many to rank them all."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..dice import Dice, mix, some_of
from ..engine import Answer, Menu
from ..group_menu import near
from ..groups import Parts
from ..rules import Action
from ..steps import Choice
from ..subset import hosted
from .ranking import Candidate, Ranking

MOST_NEIGHBOURS = 8
MOST_REFINEMENTS = 12
_LAST = 2**63 - 1

Subject = tuple[str, Any]  # the type and the value of an action's first argument, such as a unit


@hosted
def is_move(action: Action) -> bool:
    """Whether it takes a subject and a place."""
    return [step.type for step in action.steps[1:]] == ["sector"]


def completed(action: Action, menu: Menu, earlier: Answer, most: int, dice: Dice) -> list[Answer]:
    """Up to `most` legal answers that start with these arguments, spread evenly at each step."""
    if len(earlier) == len(action.steps):
        return [(action.number, *earlier)]
    following = menu.next_arguments(action, earlier)
    # The first groups to be listed are far apart, and `refine` goes on from the best.
    chosen = following[:most] if action.steps[len(earlier)].is_group else some_of(following, most, dice)
    return [
        answer
        for one in chosen
        for answer in completed(action, menu, (*earlier, one), most // len(chosen), dice)
    ]


def _climb(
    ranking: Ranking, action: Action, menu: Menu, subject: Any, most: int, dice: Dice
) -> list[Candidate]:
    """For a subject and a place: tries a few places, and then those beside the best while it gets better."""
    untried, found = set[int](menu.next_arguments(action, (subject,))), list[Candidate]()
    places = some_of(sorted(untried), len(untried) if len(untried) <= most // 2 else most // 4 + 1, dice)
    while places:
        for place in places:
            untried.discard(place)
        found += ranking.add([(action.number, subject, place) for place in places], stops=False)
        best = max(found, key=lambda candidate: candidate.score)
        places = [
            one for one in ranking.evaluator.rules.board.neighbors(best.plan.answer[2]) if one in untried
        ]
        places = some_of(places, min(MOST_NEIGHBOURS, max(0, 2 * most - len(found))), dice)
        if not places and not ranking.improves(best) and len(found) < most:
            places = some_of(sorted(untried), most - len(found), dice)
    return found


def search_subject(
    ranking: Ranking, action: Action, menu: Menu, subject: Any, most: int, dice: Dice
) -> list[Candidate]:
    if ranking.evaluator.has_heuristic and is_move(action):
        return _climb(ranking, action, menu, subject, most, dice)
    return ranking.add(completed(action, menu, (subject,), most, dice), stops=False)


def endings_of(menu: Menu, most: int, dice: Dice) -> list[Answer]:
    actions = [action for action in menu.actions if action.ends_phase and menu.is_legal(action)]
    return [one for action in actions for one in completed(action, menu, (), most, dice)]


def _rank(value: Any, salt: int) -> int:
    """Less 2**63, since compiled code has only numbers with a sign."""
    return (mix(salt + value) if isinstance(value, int) else 0) - 2**63


def subjects(actions: list[Action], menu: Menu, dice: Dice) -> Iterator[tuple[Subject, list[Action]]]:
    """Each first argument with its actions, in an order that the illegal ones have no say in.

    It does not sort them all, since mostly only the first few are wanted.
    """
    firsts = [menu.first_arguments(action) for action in actions]
    salt, left = dice.below(2**48), sum(len(values) for values in firsts)
    ranks = [[_rank(value, salt) for value in values] for values in firsts]
    while left:
        least, tied = min(min(some, default=_LAST) for some in ranks), dict[Subject, list[Action]]()
        for action, values, some in zip(actions, firsts, ranks, strict=True):
            for at in [at for at, rank in enumerate(some) if rank == least]:
                tied.setdefault((action.steps[0].type, values[at]), []).append(action)
                some[at], left = _LAST, left - 1
        for subject in sorted(tied, key=lambda subject: subject[0]):
            yield subject, tied[subject]


def _variations(menu: Menu, answer: Any) -> list[Any]:
    """The legal answers that differ a little in one group."""
    if isinstance(asking := menu.pending, Choice):
        offered = asking.options
        return near(answer, offered) if isinstance(offered, Parts) else []
    action, arguments = menu.rules.actions[answer[0]], answer[1:]
    changed = [
        (*arguments[:at], part, *arguments[at + 1 :])
        for at, step in enumerate(action.steps)
        if step.is_group
        for part in near(arguments[at], menu.offered(action, arguments[:at]))
    ]
    return [(action.number, *one) for one in changed if menu.is_legal(action, one)]


def refine(ranking: Ranking, menu: Menu, most: int, dice: Dice) -> None:
    """Changes the groups of the best answer that has any, for as long as that makes it better."""
    actions, is_choice = menu.rules.actions, isinstance(menu.pending, Choice)
    found = [
        one
        for one in ranking.candidates
        if is_choice or any(step.is_group for step in actions[one.plan.answer[0]].steps)
    ]
    tried = {one.plan.answer for one in found}
    for _ in range(MOST_REFINEMENTS if found else 0):
        best = max(found, key=lambda candidate: candidate.score)
        answers = [one for one in _variations(menu, best.plan.answer) if one not in tried]
        answers = some_of(answers, most, dice)
        if not answers or ranking.evaluator.steps > 2 * ranking.steps:
            return
        tried.update(answers)
        found += ranking.add(answers, best.stops)
