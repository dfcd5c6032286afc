"""When the fast engine is used, what it keeps, and what happens where it cannot go on."""

import signal
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition, random_games
from scn_runtime.errors import RuleError, UsageError
from scn_runtime.game import Game
from scnlang import native
from scnlang.native import disk_cache, modules
from scnlang.native.machine import register
from scnlang.native.positions import NativePosition
from support.compiling import analysis_of
from support.settings import posix_only
from support.two_engines import counting, random_games_alike, walk_alike

# There are no ghosts, so their field takes no room.
GAME = """
scenario "Sums"
sides blue, red
kind ghost (ghosts):
  var seen: int = 0
var x: int = 2000000000
var n: int = 0
var note: text = ""
value fourth(a: int): int = a * a * a * a
value worth(a: int): int = EXPRESSION
turn:
  phase main by blue
action go in main:
  n = worth(roll 1d6)
  note = "{n} in turn {current_turn}"
  for g in ghosts: g.seen = n
  end phase
victory:
  blue wins at once if current_turn >= 4 and n > 2
"""


def game_of(expression="a"):
    return Game(analysis_of(GAME.replace("EXPRESSION", expression)).rules)


def first_position(game):
    position = game.opening()
    position.resume(None)
    return native.accelerated(position)


@pytest.fixture(autouse=True)
def at_once(monkeypatch, tmp_path):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setattr(disk_cache, "cache_folder", lambda: tmp_path)


def test_a_short_game_is_not_compiled(monkeypatch):
    monkeypatch.delenv("SCN_ENGINE")
    assert first_position(game_of()) is None


def test_the_engine_must_be_one_of_the_two(monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "fast")
    with pytest.raises(UsageError, match="may be `python` or `wasm`"):
        first_position(game_of())


def test_sums_too_large_for_the_module_are_done_by_python():
    game = game_of("remainder(fourth(x) + a, 7)")
    assert walk_alike(game, 1, 20)
    random_games_alike(game, range(3))


def test_a_failure_has_its_line():
    position = first_position(game_of("a / n rounded down"))
    assert isinstance(position, NativePosition)
    position.apply((0,))
    with pytest.raises(RuleError, match="divides by zero") as failure:
        position.apply(3)
    assert (failure.value.place.line, position.pending) == (9, None)


def test_a_module_is_kept_unless_it_is_damaged():
    rules = game_of().rules
    assert modules.from_cache(rules) is None
    modules.compiled(rules)
    assert modules.from_cache(rules) and modules.from_cache(game_of("a + 1").rules) is None
    entry = disk_cache.entry_for(rules)
    entry.write_bytes(entry.read_bytes()[:-1])
    assert modules.from_cache(rules) is None


def test_play_goes_on_where_nothing_can_be_kept(tmp_path):
    (tmp_path / "modules").write_text("not a folder")
    assert isinstance(first_position(game_of()), NativePosition)


def test_a_full_machine_is_replaced_and_freed(monkeypatch):
    monkeypatch.setattr("scnlang.native.machine._MOST_GARBAGE", 0)
    game = game_of()
    position = first_position(game)
    machine = weakref.ref(position._position.machine)
    assert first_position(game)._position.machine is not machine()
    assert position.played_out(Dice(1), 50).result
    del position
    assert machine() is None


def test_games_that_trap_leave_nothing_in_the_arena():
    text = GAME.replace("EXPRESSION", "a").replace(
        "go in", "go(j in 1..2, k in 1..fourth(x) / fourth(x) rounded down + j) in"
    )
    play = random_games(Game(analysis_of(text).rules), None)
    with counting("_recover") as traps:
        assert play(1, None, False).result
    machine = traps.call_args.args[0]
    assert machine.words[register("G.free")] == machine.manifest["constants"]["ARENA"]


def test_threads_do_not_disturb_each_other():
    game = game_of()

    def endings(_):
        play = random_games(game, None)
        return [play(seed, None, False).decisions for seed in range(200)]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(endings, range(3))) == [endings(0)] * 3


@posix_only
def test_an_interruption_is_heard_and_spoils_nothing():
    game = game_of("a + sum(remainder(i * a + n, 2) for i in 1..3000)")
    play, before = random_games(game, None), signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    first_position(game)
    try:
        for _ in range(5):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.001)
                for seed in range(100_000):
                    play(seed, None, False)
    finally:
        signal.signal(signal.SIGVTALRM, before)
    assert walk_alike(game, 1, 20)


def test_a_position_is_read_as_in_python():
    game = game_of()
    fast, slow = first_position(game), EnginePosition.opening(game)
    for answer in [(0,), 5]:
        fast.apply(answer)
        slow.apply(answer)
    assert not list(fast.changes(slow))
    variables = [one for one in game.rules.variables if one.initial]
    assert list(map(fast.read, variables)) == list(map(slow.read, variables))


def test_without_wasmtime_bots_say_so_and_play():
    program = (
        "import runpy, sys; sys.modules['wasmtime'] = None; runpy.run_module('scnlang', None, '__main__')"
    )
    command = [sys.executable, "-c", program, "simulate", "pig", "-n", "2", "--bot", "random"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stderr.count("wasmtime cannot be loaded") == 1 and "2 games" in done.stdout


def test_a_fault_in_the_fast_engine_costs_only_speed(monkeypatch, capsys):
    monkeypatch.delenv("SCN_DEBUG", raising=False)
    monkeypatch.setattr(modules, "native_build", lambda *_: 1 / 0)
    assert first_position(game_of()) is None
    assert "the fast engine cannot run this game (ZeroDivisionError" in capsys.readouterr().err
