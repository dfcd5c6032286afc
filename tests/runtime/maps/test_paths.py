import itertools

import networkx
import pytest

from scn_runtime.errors import RuleError
from support.maps import INCH, LAYOUTS, SEEDS, World, random_world, touching


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("costs", [None, (1, 1, 2, 5, None), (0, 1, 3, None)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_searches_agree_with_networkx(layout, costs, seed):
    world, chance = random_world(layout, seed)
    board, sectors = world.board, range(len(world.labels))
    cost = {pair: chance.choice(costs or (1,)) for pair in touching(layout, world.labels)}
    for _ in range(25):
        blocked, stops = (set(chance.sample(sectors, len(sectors) // 7)) for _ in range(2))
        starts, goals = (tuple(sorted(chance.sample(sectors, chance.randint(1, 2)))) for _ in range(2))
        terms = {"blocked": blocked.__contains__, "stop": stops.__contains__}
        if costs:
            terms |= {"cost": lambda a, b: cost[a, b], "free_steps": 0 in costs}
        if chance.random() < 0.7:
            terms["within"] = chance.randint(0, 7)
        walls = set()
        # A wall also bars the diagonals that pass its ends, which has a test of its own.
        if not board.grids[0].diagonals and chance.random() < 0.4:
            walls = set(chance.sample(sorted(cost), len(cost) // 4))
            terms["wall"] = lambda a, b, walls=walls: (a, b) in walls
        elif chance.random() < 0.5:
            terms["cost_key"] = "fixed"
        graph = networkx.empty_graph(sectors, networkx.DiGraph)
        graph.add_weighted_edges_from(
            (a, b, step)
            for (a, b), step in cost.items()
            if step is not None
            and (a, b) not in walls
            and b not in blocked
            and (a in starts or a not in stops)
        )
        totals = networkx.multi_source_dijkstra_path_length(graph, starts, cutoff=terms.get("within"))
        cheapest = min((totals[goal] for goal in goals if goal in totals), default=None)
        assert list(board.reachable(starts, **terms)) == sorted(totals)
        assert board.path_cost(starts, goals, **terms) == cheapest
        assert board.can_trace(starts, goals, **terms) == (cheapest is not None)
        path = board.cheapest_path(starts, goals, **terms)
        if cheapest is None:
            assert path == ()
        else:
            assert path[0] in starts and path[-1] in goals
            assert networkx.path_weight(graph, path, "weight") == cheapest


def test_nothing_is_reached_from_nowhere():
    board = World("map m:\n  hexes 3 by 3").board
    assert board.reachable(()) == board.reachable((), within=2, cost=lambda a, b: 1) == ()
    assert board.cheapest_path((), (1,)) == ()
    assert not board.can_trace((), (1,)) and not board.can_trace((1,), ())
    assert board.reachable((4,), within=-1, cost=lambda a, b: 1) == (4,)


@pytest.mark.parametrize(("step", "advice"), [(0, "free_steps"), (-1, "less than nothing")])
def test_a_step_that_costs_too_little_is_an_error(step, advice):
    with pytest.raises(RuleError, match=advice):
        World("map m:\n  hexes 3 by 3").board.reachable((0,), within=3, cost=lambda a, b: step)


def test_a_room_is_entered_only_straight_through_its_door():
    world = World("map m:\n  squares 5 by 5")
    walls = {frozenset(pair.split("/")) for pair in world.borders("around B2..D3 except C3 south").split()}

    def wall(a, b):
        return {world.labels[a], world.labels[b]} in walls

    assert world.named(world.board.cheapest_path((world["B4"],), (world["B2"],), wall=wall)) == "B4 C4 C3 B2"
    assert world.named(world.board.reachable((world["B2"],), within=1, wall=wall)) == "B2 C2 B3 C3"


@pytest.mark.parametrize(("gap", "is_open"), [(9, False), (12, True), (15, True)])
def test_a_path_of_a_width_needs_a_gap_as_wide(gap, is_open):
    world = World("map m:\n  table 36 by 36 inches, lattice 3 inches")
    fire = {world[f"x{x}y18"] for x in range(0, 37, 3) if not 12 < x < 12 + gap}
    ends = (world["x0y0"],), (world["x36y36"],)
    assert world.board.can_trace(*ends, blocked=fire.__contains__)
    assert world.board.can_trace(*ends, blocked=fire.__contains__, width=12 * INCH) == is_open


@pytest.mark.parametrize("search", ["reachable", "can_trace"])
def test_a_larger_map_asks_the_rules_no_more_often(search):
    def questions(size):
        world, asked = World(f"map m:\n  hexes {size} by {size}"), itertools.count()
        ends = (world["1010"],), (world["1510"],)
        if search == "reachable":
            world.board.reachable(ends[0], within=5, cost=lambda a, b: next(asked) * 0 + 1)
        else:
            world.board.can_trace(*ends, blocked=lambda s: next(asked) < 0)
        return next(asked)

    assert 0 < questions(20) == questions(70) < 100
