"""The drafts of a simultaneous phase as positions of their own, each with its story and its secrets."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from . import menu
from .dice import INCREMENT, MASK, MULTIPLIER, Dice, mix
from .entries import Acted, Chose, Drew, Entry, RolledInSecret
from .information_flow import SecretRuleError
from .merging import MergeError
from .position import Position
from .rules import Variable
from .steps import ActionStep, Handover
from .story import Story, unchain


def own_dice(dice: Dice, actor: int, thrown: int = 0) -> Dice:
    """An actor's for this phase, after so many throws. No other actor's orders bear on them."""
    own = Dice(mix(dice.state) + actor)
    power = pow(MULTIPLIER, thrown, (MASK + 1) * (MULTIPLIER - 1))
    own.state = (own.state * power + (power - 1) // (MULTIPLIER - 1) * INCREMENT) & MASK
    return own


def whole_copy(position: Position) -> Position:
    """With its story and what it knows of secrets. Any other listener is shared."""
    other = position.copy()
    other.flow = position.flow and position.flow.copy()
    story = position.story
    other.story = story.copy(other.flow) if isinstance(story, Story) else story
    return other


def own_key(draft: Position) -> Hashable:
    """Leaving aside how far the others have got."""
    alone = Position(draft.rules, draft.data)
    alone.stack, alone.pending = draft.stack, draft.pending
    return alone.key()


def is_done(draft: Position) -> bool:
    return isinstance(draft.pending, Handover)


def end_if_stuck(draft: Position) -> None:
    """An actor who has no legal order is done."""
    step = draft.pending
    if isinstance(step, ActionStep) and not menu.any_legal(
        draft.rules.phases[step.phase].actions, draft.data
    ):
        draft.resume(None)


def opened(start: Position, actor: int) -> Position:
    """`start` waits at the phase's first `Handover`."""
    draft = whole_copy(start)
    draft.resume(draft.hand_over(actor))
    end_if_stuck(draft)
    return draft


def _is_notice(entry: Entry) -> bool:
    """That something was done in secret. Those could be counted."""
    match entry:
        case Acted(decision=None) | Chose(picks=None) | Drew(drawn=None) | RolledInSecret():
            return True
    return False


def _rests_on_a_secret(position: Position, variable: Variable) -> bool:
    """Whether it would tell of one, that orders changed this."""
    rules, step = position.rules, position.pending
    assert isinstance(step, Handover)
    specs = (kind.face_down for kind in rules.face_down.values() if kind.face_down)
    is_hidden = variable.seen_by is not None or any(variable in spec.secret for spec in specs)
    return is_hidden or any(action.secret for action in rules.phases[step.phase].actions)


def join(position: Position, drafts: Sequence[Position]) -> None:
    """Takes a position from the phase's first `Handover` to its last. The drafts are in its order."""
    story, flow = position.story, position.flow
    if isinstance(story, Story):
        told = [unchain(one.story.chain, story.chain) for one in drafts if isinstance(one.story, Story)]
        for entry in (entry for entries in told for entry in entries if not _is_notice(entry)):
            story.chain = (entry, story.chain)
    assert position.gathering is not None
    before = position.gathering.start
    position.decisions += sum(draft.decisions - position.decisions for draft in drafts)
    try:
        shared = position.merge([draft.data for draft in drafts])
    except MergeError as error:
        if not _rests_on_a_secret(position, error.variable):
            raise
        raise SecretRuleError(error.message, error.place, error.source_line) from None
    flow.join([draft.flow for draft in drafts], position.data, story)
    for variable, at in shared:
        number = position.rules.variables.index(variable)
        values = {variable.read(data, at) for data in (position.data, *(draft.data for draft in drafts))}
        if story and variable.role != "internal" and len(values - {old := variable.read(before, at)}) > 1:
            audience = flow.audience_at(number, at)
            story.secret_changed(position.data, number, at, old, "", audience, audience)
