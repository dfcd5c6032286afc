"""Compiled entries do what CPython does with the same source."""

import sys
from copy import deepcopy
from random import Random

import pytest

from scn_compiler.emit.wasm.typed.guests import guest
from scn_compiler.emit.wasm.typed.sources import Outside
from scn_runtime.dice import Dice
from scn_runtime.engine import EnginePosition, accelerated
from scn_runtime.game import Game
from scnlang.native.guests import RUNS
from support import subset_samples as samples
from support.bundled import rules_named


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setenv("SCN_ENGINE", "wasm")
    monkeypatch.setenv("SCN_DEBUG", "1")


def openings(name):
    python = EnginePosition.opening(Game(rules_named(name)))
    return python, accelerated(python._position)


@pytest.fixture
def at():
    return openings("pig")[1]


def plain(value):
    if isinstance(value, list | tuple):
        return type(value), [plain(one) for one in value]
    if isinstance(value, dict):
        return [(key, plain(one)) for key, one in value.items()]
    if isinstance(value, Dice):
        return value.state
    return (type(value), plain(dict(sorted(vars(value).items())))) if hasattr(value, "__dict__") else value


def alike(function, at, *arguments):
    """In what it gives, and in what it leaves of its arguments."""
    copies, before = deepcopy(arguments), RUNS[function.__name__, True]
    assert plain((function(at, *arguments), arguments)) == plain((function.__wrapped__(at, *copies), copies))
    assert RUNS[function.__name__, True] == before + 1


def test_numbers(at):
    for a in (-22, -7, 0, 1, 5, 2**20):
        for b in (-9, 0, 5, 13):
            alike(samples.numbers, at, a, b)


def test_containers(at):
    for seed in range(60):
        luck = Random(seed)
        items = [luck.randrange(-5, 45) for _ in range(seed)]
        alike(samples.lists, at, items, seed)
        alike(samples.tables, at, items, set(range(0, seed, 3)))
        alike(samples.tuples, at, tuple(items[:4]), luck.choice([None, 0, 4, (1, (2, 3)), ("a", None)]))


def test_objects(at):
    for seed in range(8):
        shape = samples.Ring(2, 0.25) if seed % 2 else samples.Shape(5)
        alike(samples.objects, at, shape, samples.Tally(seed), Dice(seed))
        assert samples.objects(at, shape, samples.Tally(0), Dice(seed)).inner is shape


def test_what_lasts_is_kept_in_the_machine_and_the_host_is_asked_once(at):
    squares = samples.Squares(1)
    assert samples.remembering(at, squares, 12) == 1 + 4 + 5
    squares.known.clear()
    assert [samples.remembering(at, squares, number) for number in (5, 12)] == [2 + 6, 1 + 4 + 5]
    assert samples.DIGITS_ASKED == [145, 26]


def test_after_a_trap_python_starts_from_the_same_state(at):
    tally = samples.Tally(0)
    assert [samples.failing(at, tally, items, 2) for items in ([1, 2, 3], [])] == [1.5, -1.0]
    with pytest.raises(ZeroDivisionError):
        samples.failing(at, tally, [1, 2, 3], 0)
    assert (tally.count, RUNS["failing", True], RUNS["failing", False]) == (3, 1, 2)


@pytest.mark.parametrize("name", ["pig", "mill_bridge"])
def test_positions(name):
    (python, fast), dice, before = openings(name), [Dice(1), Dice(1)], RUNS["walking", True]
    first = fast.key()
    (expected, _), (notes, start) = samples.walking(python, dice[0], 40), samples.walking(fast, dice[1], 40)
    assert (notes, dice[1].state, RUNS["walking", True]) == (expected, dice[0].state, before + 1)
    assert (start.key(), fast.pending, fast.turn) == (first, python.pending, python.turn)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("found = []", "needs an annotation"),
        ("return sum([0.5, n])", "use `total`"),
        ("return [one for one in {n}][0]", "a set has no order"),
        ("return n / 2", "`int` is needed here, not `float`"),
        ("return len(f'{n}')", "is not in the subset"),
        ("return round(n)", "`round` is not in the subset"),
        ("return at.nothing", "has no `nothing`"),
    ],
)
def test_what_is_outside_is_named_with_its_place(line, message, tmp_path, monkeypatch):
    imports = "from scn_runtime.engine import Menu\nfrom scn_runtime.subset import entry\n"
    (tmp_path / "outside.py").write_text(f"{imports}@entry\ndef f(at: Menu, n: int) -> int:\n    {line}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "outside", raising=False)
    with pytest.raises(Outside, match=f"outside.py:5: .*{message}"):
        guest("outside")
