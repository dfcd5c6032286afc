"""Face-down pieces: what each side is told, how they are pointed at, and what bots guess."""

from collections import Counter
from functools import cache

import pytest

from scn_runtime.bots.registry import bot_maker, make_bots
from scn_runtime.dice import Dice
from scn_runtime.engine import random_games
from scn_runtime.errors import IllegalDecision
from scn_runtime.game import Game
from scn_runtime.guesser import Guesser
from scn_runtime.replay import restore
from scn_runtime.saves import parse_save, save_text
from scnlang.render import map_svg
from scnlang.wording.story import story_lines
from support.checking import changed, faults
from support.compiling import analysis_of, rules_of, run_tests
from support.outputs import in_the_library

BLOCKS = """\
scenario "Blocks"
sides blue, red
turns 1..3
sectors:
  | sector | links      |
  | west   | kent, york |
  | kent   | york, east |
  | york   | east       |
  | east   |            |
kind block (blocks):
  owner: side
  power: int
  var at: sector?
  var steps: int = 3
  var up: bool = false, quiet, reset each turn
  face down, seen by it.owner until it.up
blocks:
  | block   | owner | power | at   |
  | knights | blue  | 3     | west |
  | levy    | red   | 1     | east |
  | guard   | red   | 4     | east |
  | scouts  | red   | 2     | york |
turn:
  for s in sides:
    phase orders by s
value own: set of block = {b in blocks where b.owner == active and b.at != none}
action move(b in own, to in neighbors(b.at)) in orders: b.at = to
action spy(t in blocks - own) in orders: reveal t to active
action raid(t in blocks - own) in orders:
  t.up = true
  let hit = roll 1d6
  if hit > t.power: t.steps -= 1
action parley in orders:
  choose t in blocks - own by active:
    let mood = roll 1d6
    t.up = true
    t.steps += mood
action done in orders: end phase
points:
  s scores b.steps for s in sides, b in blocks where b.owner == s: "{b}"
victory:
  most points wins at end
"""
SWAPPED = changed(changed(BLOCKS, "| 1     | east", "| 1     | york"), "| 2     | york", "| 2     | east")
UNTRIED = changed(BLOCKS, "seen by it.owner", "seen by none")


@cache
def game_of(text):
    return Game(rules_of(text))


def played(text, *moves, seed=1):
    state = game_of(text).new(seed)
    for move in moves:
        state.apply(move)
    return state


def told(state, viewer):
    return [str(entry) for entry in state.view(viewer).log]


def everything(state, viewer="blue"):
    view, rules = state.view(viewer), state.game.rules
    return in_the_library(state, viewer, "block"), map_svg(state.game, view), story_lines(rules, view.log)


def test_the_enemy_sees_where_a_piece_is_and_the_owner_which():
    state = played(BLOCKS, "done", "move(guard, kent)")
    assert told(state, "blue")[-2:] == [
        "red: move(red_block_in_east, kent)",
        "red_block_in_east.at: east -> kent",
    ]
    assert told(state, "red")[-2:] == ["red: move(guard, kent)", "guard.at: east -> kent"]
    seen = state.view("blue").instances("block")
    assert list(seen) == ["knights", "red_block_in_kent", "red_block_in_york", "red_block_in_east"]
    hidden = dict.fromkeys(("power", "steps"), "(hidden)")
    assert seen["red_block_in_kent"] == {"owner": "red", "at": "kent", "up": False, **hidden}


def test_two_set_ups_look_the_same():
    one = played(BLOCKS, "done", "move(scouts, kent)", "move(levy, kent)", "done")
    other = played(SWAPPED, "done", "move(levy, kent)", "move(guard, kent)", "done")
    assert everything(one) == everything(other)
    assert everything(one, "red") != everything(other, "red")


def test_a_piece_that_was_seen_cannot_be_followed_through_a_stack():
    start = "raid(red_block_in_york)", "done", "move(scouts, east)", "done", "done"
    one, other = (played(BLOCKS, *start, f"move({piece}, kent)", "done") for piece in ("scouts", "guard"))
    assert "scouts is turned face up in york" in told(one, "blue")
    assert "scouts is turned face down in east" in told(one, "blue")
    assert everything(one) == everything(other)


def test_a_face_down_piece_cannot_be_named_wherever_it_is():
    refusals = set()
    for text in (BLOCKS, SWAPPED):
        with pytest.raises(IllegalDecision, match="named by its place") as refused:
            played(text, "raid(scouts)")
        refusals.add(str(refused.value))
    assert len(refusals) == 1
    with pytest.raises(IllegalDecision, match="No such face-down piece"):
        played(BLOCKS, "raid(red_block_in_kent)")


@pytest.mark.parametrize("name", ["red_block_in_east", "Red Block 2 in East"])
def test_pointing_at_a_stack_finds_each_piece_as_often(name):
    found = Counter()
    for face in ("1", "2"):
        state = game_of(BLOCKS).unstarted(None)
        state.run_on()
        state.apply(f"spy({name})")
        assert state.chance.faces == (1, 2)
        state.throw([face])
        found[told(state, "blue")[-1]] += 1
        assert [move.kind for move in state.view("blue").moves] == ["do"]
    assert found == {"levy is shown in east": 1, "guard is shown in east": 1}


def test_a_glimpse_is_for_one_side_and_leaves_the_piece_face_down():
    state = played(BLOCKS, "spy(red_block_in_york)")
    assert "scouts" not in str(everything(state, None))
    assert told(state, "blue")[-1] == "scouts is shown in york"
    assert "scouts" not in state.view("blue").instances("block")


def test_a_choice_offers_stand_ins():
    state = played(BLOCKS, "parley")
    assert state.steps() == ["red_block_in_york", "red_block_in_east", "red_block_2_in_east"]


def test_the_owner_of_untried_units_is_in_the_dark_too():
    state = played(UNTRIED, "done", "move(red_block_in_east, kent)")
    assert not {"levy", "guard", "scouts"} & set(str(everything(state, "red")[0]).replace("'", " ").split())
    assert state.view("red").instances("block")["red_block_in_kent"]["power"] == "(hidden)"


def test_a_shuffle_is_fair_and_unseen():
    game = game_of(BLOCKS + "on start of game: shuffle(blocks)\n")
    places, logs = Counter(), set()
    for seed in range(300):
        state = game.new(seed)
        pieces = state.view("red").instances("block")
        places[next(name for name in ("levy", "guard", "scouts") if pieces[name]["at"] == "york")] += 1
        assert state.view("blue").instances("block")["knights"]["at"] == "west"
        logs.add(str(told(state, "blue")))
    assert len(logs) == 1
    assert all(70 < places[name] < 130 for name in ("levy", "guard", "scouts"))  # 100 each, give or take 8


def test_a_test_names_the_true_pieces():
    rules = rules_of(
        BLOCKS + 'test "t":\n  dice 6\n  do raid(guard)\n  expect guard.steps == 2\n  do parley\n'
        "  dice 3\n  pick levy\n  expect levy.steps == 6\n"
    )
    assert [result.failure for result in run_tests(rules)] == [None]


@pytest.mark.parametrize("text", [BLOCKS, UNTRIED])
def test_random_games_save_and_match_their_playouts(text):
    game = game_of(text)
    for seed in range(4):
        state, bots = game.new(seed), make_bots({0: "random", 1: "random"}, seed)
        while state.asking:
            state.apply(bots[state.asking.actor].decide(state.view(state.to_move)))
        assert restore(game, parse_save(save_text(state).encode())).log == state.log
        assert random_games(game, None)(seed, None, False).points() == [
            sum(one.points for one in state.scorecard() if one.side == side) for side in game.sides
        ]


def guessed(state, sector, seeds=range(6)):
    """Each set of pieces that blue's bot guesses to be there."""
    kind, place = state.game.rules.kinds["block"], state.game.rules.find("sector", sector)
    guesses = [one for seed in seeds for one in Guesser(Dice(seed)).positions(state.view("blue"))]
    return {
        " ".join(name for at, name in enumerate(kind.names) if guess.read(kind.position, at) == place)
        for guess in guesses
    }


def test_bots_guess_among_the_pieces_that_it_could_be():
    assert guessed(played(BLOCKS), "york") == {"levy", "guard", "scouts"}
    assert guessed(played(BLOCKS, "spy(red_block_in_york)"), "york") == {"scouts"}
    assert guessed(played(BLOCKS, "parley", "red_block_in_york"), "york") == {"scouts"}
    followed = "spy(red_block_in_york)", "done", "move(scouts, kent)"
    assert guessed(played(BLOCKS, *followed, "done"), "kent") == {"scouts"}
    mingled = played(BLOCKS, *followed, "move(levy, kent)", "move(scouts, west)", "done")
    assert guessed(mingled, "west") == {"knights levy", "knights guard", "knights scouts"}
    assert guessed(mingled, "east") == {"levy", "guard"}


@pytest.mark.parametrize("bot", ["greedy:30", "mcts:30"])
def test_bots_decide_the_same_whichever_is_which(bot):
    one = played(BLOCKS, "done", "move(scouts, kent)", "done")
    other = played(SWAPPED, "done", "move(levy, kent)", "done")
    for seed in range(2):
        assert len({str(bot_maker(bot)(seed).decide(state.view("blue"))) for state in (one, other)}) == 1


@pytest.mark.parametrize(
    ("rule", "is_leak"),
    [
        ('action a(t in blocks - own) in orders: say "{t} in {t.at}"', False),
        ('action a(t in own where t.power > 2) in orders: say "{t.power}" to active', False),
        ('action a(t in blocks - own) in orders:\n  reveal t\n  say "{t.power}"', False),
        ('action a(t in blocks - own) in orders:\n  t.up = true\n  say "{t.power}"', False),
        ('action a(t in blocks - own) in orders: say "{t.power}"', True),
        ('action a in orders: say "{guard.at}"', True),
        ('action a(t in blocks - own) in orders: if t == guard: say "Hail."', True),
        ("action a(t in blocks where t.power > 2) in orders: pass", True),
    ],
)
def test_the_checker_warns_of_a_face_given_away(rule, is_leak):
    assert ("secret-given-away" in [code for code, _ in faults(BLOCKS + rule)]) == is_leak


def test_a_kind_that_is_never_face_down_has_no_secrets():
    text = changed(BLOCKS, "until it.up", "until it.power > 0 or it.up")
    text = changed(text, "reveal t to active", "shuffle(blocks)")
    assert not rules_of(text).has_secrets


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("until it.up", "until it.up, showing colour", "no field called `colour`"),
        ("reveal t to active", "shuffle(sectors)", "Only a set of face-down pieces"),
        ("turn:", "extend sector:\n  face down, seen by none\nturn:", "No sector can lie face down"),
        ("turn:\n", "extend block:\n  power seen by none\nturn:\n", "Only a `var` can be secret"),
    ],
)
def test_mistakes_are_named(old, new, words):
    (found,) = analysis_of(
        changed(BLOCKS, old.replace("turn:", "\nturn:"), new.replace("extend", "\nextend"))
    ).diagnostics
    assert words in found.message


def test_a_scenario_hides_its_rulesets_field():
    ruleset = 'ruleset "R"\nkind unit (units):\n  owner: side\n  var at: sector?\n'
    text = """\
        scenario "S"
        use base
        sides blue, red
        sectors: wood, plain
        override unit:
          at seen by it.owner until it.at == plain
        units:
          | unit  | owner | at   |
          | spies | red   | wood |
        turn:
          phase go by red
        action out in go once: spies.at = plain
        action done in go: end phase
        """
    state = Game(rules_of(text, base=ruleset)).new(1)
    assert state.view("blue").instances("unit")["spies"]["at"] == "(hidden)"
    state.apply("out")
    assert state.view("blue").instances("unit")["spies"]["at"] == "plain"


def test_a_route_is_given_for_a_piece_that_its_owner_does_not_know():
    march = """
action march(b in own, to in sectors - b.at, route in paths(b.at, to, within = 3)) in orders:
  for s in route: b.at = s
"""
    state = played(UNTRIED + march, "done", "march(red_block_in_east, west via york kent)")
    steps = ["east -> york", "york -> kent", "kent -> west"]
    assert [line.partition(": ")[2] for line in told(state, "red")[-3:]] == steps
    with pytest.raises(IllegalDecision, match="named by its place"):
        state.apply("march(scouts, west via kent)")


@pytest.mark.parametrize(("name", "seen"), [("Spring", "Spring"), ("Year of {scouts.at}", "")])
def test_the_name_of_a_turn_gives_no_face_away(name, seen):
    view = played(changed(BLOCKS, "turns 1..3", f'turns 1..3, named "{name}"')).view("blue")
    assert view.turn_name == view.log[0].name == seen
