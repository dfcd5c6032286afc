from fractions import Fraction

import pytest

from scn_runtime.decisions import Decision
from scn_runtime.errors import IllegalDecision, RuleError, UsageError
from scnlang import load, load_save
from scnlang.session.explaining import why, why_written
from scnlang.session.forecast import forecast
from scnlang.session.offers import first_offers
from scnlang.session.perspective import Perspective
from scnlang.session.players import Players
from scnlang.session.tableau import tracks
from scnlang.session.undo import CannotUndo
from support.playing import AMBUSH, bundled_game, hex_field, play, session_of, written

pytestmark = pytest.mark.usefixtures("in_scratch")

NEXT_TURN = ("done", "done")


def mill_bridge(*decisions, **how):
    return session_of(bundled_game("mill_bridge"), *decisions, **how)


def odds(session, action, *arguments):
    return forecast(Perspective(session.state, session.asked), Decision(action, arguments))


def explained(session, name, *arguments):
    return "\n".join(why(Perspective(session.state, session.asked), Decision(name, arguments)))


def test_the_odds_of_a_table_follow_its_shifted_column():
    session = mill_bridge("move(sappers, lane)", *NEXT_TURN, "move(sappers, bridge)", *NEXT_TURN)
    found = odds(session, "assault", "mill")
    # 2 against 3 is 1:2, the first column: AE on 1-3, NE on 4-5, DR on 6.
    chances = [branch.chance for branch in found.branches]
    assert chances == [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]
    assert ("unit", "sappers") in found.pieces and all(branch.words for branch in found.branches)


def test_faces_that_do_the_same_are_one_line():
    session = mill_bridge("move(rifles, lane)", *NEXT_TURN)
    safe, lost = odds(session, "move", "rifles", "bridge").branches
    assert (safe[:2], lost[:2]) == (("1-3", Fraction(1, 2)), ("4-6", Fraction(1, 2)))
    assert "Rifles" in lost.words and "Rifles" not in safe.words
    assert odds(session, "move", "rifles", "camp") is None


def test_the_odds_in_the_middle_of_a_rule_do_not_use_a_secret_it_holds():
    session = session_of(load(written(AMBUSH)), "hide(road, 7319)", "duel")
    assert odds(session, None, "1") is None  # every face leads on to the secret alike


def test_a_running_clock_is_among_the_tracks():
    session = mill_bridge("move(sappers, lane)", *NEXT_TURN, "move(sappers, bridge)", *NEXT_TURN)
    assert ("Alarm", "running") in tracks(Perspective(session.state, "blue"))


def test_the_picks_of_a_choice_of_several_are_known_until_it_is_made():
    patrol = 'action patrol in scouting:\n  choose 2 of s in sectors as route by blue\n  say "{route}"\n'
    session = session_of(load(written(AMBUSH + patrol)), "rest", "patrol", "pick road")
    assert session.picks_so_far() == ["road"]
    play(session, "pick camp", "patrol")
    assert session.picks_so_far() == []


def test_the_only_unit_that_may_act_is_picked_already():
    picked, found = first_offers(session_of(load(written(hex_field(5, 4)))).state)
    assert picked == [("unit", "rifles")]
    assert [(offer.action, offer.earlier, len(offer.options)) for offer in found] == [
        ("move", ("rifles",), 6),
        ("done", (), 0),
    ]
    assert first_offers(mill_bridge().state)[0] == []


def test_why_names_the_rule_and_the_modifier():
    session = mill_bridge("move(tanks, copse)", *NEXT_TURN, "move(rifles, lane)")
    assert "The water is too deep for armour." in explained(session, "move", "tanks", "ford")
    assert "is allowed" in explained(session, "move", "tanks")
    assert "ready(" not in explained(session, "move", "rifles")
    head, *rest = map(str.lower, why_written(Perspective(session.state, "blue"), "Column shift at the Mill"))
    assert head.endswith("mill is -1.") and "cover" in rest[-1]
    assert "lost on a roll of 4 or more" in explained(session, "bridge")
    assert "roll of 4 or more" in explained(session, "mined")
    assert "is waiting." in explained(session, "alarm")
    with pytest.raises(IllegalDecision, match="Did you mean Assault"):
        explained(session, "asault")


def test_undo_goes_back_to_a_roll_and_no_further():
    session = mill_bridge("move(rifles, lane)", *NEXT_TURN, "move(rifles, bridge)")
    before = session.state
    play(session, "move(tanks, lane)")
    session.undo()
    assert session.state == before and session.state.dice.state == before.dice.state
    with pytest.raises(CannotUndo, match="dice"):
        session.undo()
    session.undo(anyway=True)
    assert [move.text for move in load_save(session.path).moves] == ["move(rifles, lane)", "done", "done"]


def test_undo_stops_at_a_secret_found_or_missed_and_at_another_persons_decision():
    session = session_of(load(written(AMBUSH)), "hide(ravine, 7319)", "walk(scout, road)")
    with pytest.raises(CannotUndo, match="Blue's"):
        session.undo("red")
    with pytest.raises(CannotUndo, match="secret"):
        session.undo("blue")  # blue has learned that the road is safe
    session.undo("blue", anyway=True)
    play(session, "walk(scout, ravine)")
    with pytest.raises(CannotUndo, match="secret"):
        session.undo("blue")


def test_undo_takes_back_the_bots_reply_too():
    session = session_of(bundled_game("tic_tac_toe"), "place(b2)", bots=("random",))
    session.play_for_bot(session.bots_thought()())
    assert session.undo().text == "place(b2)"
    assert session.state.moves == []


def test_earlier_positions_are_right_after_the_past_has_changed():
    session = session_of(bundled_game("pig"), *["hold"] * 70, real_dice=True)
    session.timeline.at(70)
    for _ in range(10):
        session.undo()
    play(session, "throw", ["5"], *["hold"] * 10)
    assert session.timeline.at(66).view(None).variables()["banked"] == {"first": 5, "second": 0}


def test_a_failed_rule_or_save_leaves_the_game_as_it_was():
    text = AMBUSH.replace(
        "action rest in hiding: end phase", "action rest in hiding: password = 1 / password rounded up"
    )
    session = session_of(load(written(text)))
    with pytest.raises(RuleError, match="something that you cannot see"):
        play(session, "rest")
    session.free_undo = True
    with pytest.raises(RuleError, match="zero"):
        play(session, "rest")
    session.path.chmod(0o444)
    with pytest.raises(PermissionError):
        play(session, "hide(road, 7319)")
    assert (session.state.moves, session.asked) == ([], "red")


@pytest.mark.parametrize(
    ("bots", "people", "expected"),
    [
        ((), (), {}),
        (("mcts",), (), {1: "mcts"}),
        ((), ("RED",), {0: "planner"}),
        (("random",), ("red",), {0: "random"}),
        (("blue=mcts",), (), {0: "mcts"}),
        (("blue=mcts", "random"), (), {0: "mcts", 1: "random"}),
    ],
)
def test_who_is_a_bot(bots, people, expected):
    assert Players(bots, people).bots_for(bundled_game("mill_bridge")) == expected


def test_a_side_cannot_be_both_a_person_and_a_bot():
    with pytest.raises(UsageError, match="both"):
        Players(("red=random",), ("red",)).bots_for(bundled_game("mill_bridge"))
