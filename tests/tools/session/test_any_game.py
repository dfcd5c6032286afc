"""In random play of the bundled games, what a player is told agrees with what then happens."""

import random

import pytest

from scn_runtime.decisions import Decision
from scnlang.session import clicks
from scnlang.session.forces import forces
from scnlang.session.perspective import Perspective
from scnlang.session.previews import preview, things_of
from scnlang.session.prompt import prompt
from scnlang.session.recap import recap
from scnlang.session.tableau import hands, listings, tracks
from scnlang.wording.titles import Thing
from support.bundled import PLAYABLE
from support.code_in_text import lines_with_code
from support.playing import bundled_game, session_of
from support.settings import SOAK

pytestmark = pytest.mark.usefixtures("in_scratch")

SAMPLE = PLAYABLE if SOAK else ["brecourt_manor", "empty_throne", "mill_bridge"]


def some_decision(session, now, dice):
    """As a player would go: a group, then an option of it, until the decision is whole."""
    picked, action = (), None
    while True:
        asked = prompt(now, picked, action, session.picks_so_far())
        group = dice.choice([one for one in asked.groups if not one.refusal])
        names = [dice.choice([one.name for one in group.options if not one.refusal])] if group.options else []
        if group.is_last:
            return Decision(group.action, (*group.earlier, *names))
        picked, action = (*asked.picked, Thing(group.kind, names[0])), group.action


def words_on_the_table(session, now):
    yield from (words for track in tracks(now) for words in track)
    yield from (cell for one in listings(now) for row in (one.header, *one.rows) for cell in row)
    yield from (line for step in recap(session, session.asked) for line in step.lines)
    held = [card for hand in hands(now) for card in hand.cards]
    for about in held + [one for force in forces(now, session.fallen(session.asked)) for one in force.on_map]:
        yield from (about.title, about.text, *about.facts, *about.rules)


@pytest.mark.parametrize("name", SAMPLE)
def test_what_is_offered_can_be_done_and_reads_as_english(name):
    session, dice, read = session_of(bundled_game(name)), random.Random(1), set()
    for count in range(250 if SOAK else 60):
        if session.state.outcome:
            break
        viewer, now = session.asked, Perspective(session.state, session.asked)
        decision = some_decision(session, now, dice)
        found, sectors = preview(now, decision), now.rules.kinds["sector"].names
        if count % 10 == 0:
            clicked = [Thing("sector", dice.choice(sectors))] if sectors else []
            read.update(
                [
                    clicks.why_not(now, things_of(now, decision)[:1], clicked),
                    *words_on_the_table(session, now),
                ]
            )
        before = len(session.timeline.moves)
        session.decide(viewer, decision)
        if found.odds and found.odds.results:
            following = [move.kind for move in session.timeline.moves[before + 1 :]]
            may_wait = "if nobody adds to it" in found.odds.roll or "attack" in str(decision.action)
            assert following[0] == "dice" if following else may_wait
        if found.is_plain_move and len(session.timeline.moves) == before + 1 and not now.rules.has_secrets:
            session.undo(viewer)
            session.decide(viewer, decision)
    assert lines_with_code(read) == {}
