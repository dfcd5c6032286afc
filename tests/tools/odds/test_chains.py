"""The solver against arithmetic, and against trying every policy by brute force."""

import random
from fractions import Fraction as F
from itertools import product

import pytest

from scnlang.odds.chains import Chain, Clock, Node, TooLarge

HALF = F(1, 2)


def chain(*nodes):
    return Chain(nodes, Clock(60))


def test_gamblers_ruin():
    """From 1 coin of 5 with a 2/3 chance to gain: (1 - 1/2) / (1 - 1/32)."""
    steps = [Node((4 if n == 0 else n - 1, 5 if n == 3 else n + 1), (F(1, 3), F(2, 3))) for n in range(4)]
    assert chain(*steps, Node(), Node()).arrivals() == {5: F(16, 31), 4: F(15, 31)}


def test_a_loop_with_no_way_out_keeps_its_share():
    assert chain(Node((1, 2), (HALF, HALF)), Node(), Node((3,), (F(1),)), Node((2,), (F(1),))).arrivals() == {
        1: HALF
    }


def test_best_play_leaves_a_loop_that_is_worth_as_much_as_leaving():
    found = chain(Node((0, 1), sign=1), Node((2, 3), (HALF, HALF)), Node(), Node())
    assert found.play_for({2})[0] == HALF
    assert found.arrivals() == {2: HALF, 3: HALF}


def test_an_opponent_in_a_loop_is_refused():
    with pytest.raises(TooLarge):
        chain(Node((0, 1), sign=-1), Node()).play_for({1})


def iterated(nodes, policy, goal):
    values = [float(number == goal) for number in range(len(nodes))]
    for _ in range(300):
        for number, (children, chances, sign) in enumerate(nodes):
            if sign:
                values[number] = values[children[policy[number]]]
            elif children:
                values[number] = sum(float(p) * values[c] for c, p in zip(children, chances, strict=True))
    return values[0]


@pytest.mark.parametrize("seed", range(25))
def test_random_graphs_with_loops_agree_with_brute_force(seed):
    luck = random.Random(seed)
    nodes = [
        Node(luck.sample(range(8), 2), sign=1) if n % 2 else Node(luck.sample(range(8), 3), [F(1, 3)] * 3)
        for n in range(6)
    ] + [Node(), Node()]
    best = max(iterated(nodes, dict(zip((1, 3, 5), p, strict=True)), 7) for p in product((0, 1), repeat=3))
    found = chain(*nodes)
    value = found.play_for({7})[0]
    assert float(value) == pytest.approx(best, abs=1e-4)
    assert found.arrivals().get(7, 0) == value
