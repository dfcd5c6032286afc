import math
import random

import networkx
import pytest

from scn_runtime.errors import RuleError
from scn_runtime.maps import FAR_LENGTH, FAR_STEPS, Board
from scn_runtime.maps.angles import sine
from support.maps import INCH, LAYOUTS, SEEDS, World, centre, random_world, touching

TABLES = """
map farm:
  table 48 by 36 inches, lattice 3 inches
  join east 0..12 inches to town west 24..36 inches
map town:
  table 24 by 36 inches, lattice 3 inches
"""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbours_are_the_sectors_that_touch(layout, seed):
    world, _ = random_world(layout, seed)
    found = [(a, b) for a in range(len(world.labels)) for b in world.board.neighbors(a)]
    assert found == touching(layout, world.labels)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_distance_around_and_bearing_agree_with_the_plane(layout, seed):
    world, chance = random_world(layout, seed, holes=0)
    graph = networkx.Graph(touching(layout, world.labels))
    for a, steps in networkx.all_pairs_shortest_path_length(graph):
        assert {b: world.board.distance((a,), (b,)) for b in graph} == steps
        radius = chance.randint(0, 5)
        assert list(world.board.around((a,), radius)) == sorted(b for b in steps if steps[b] <= radius)
        b = chance.choice([b for b in graph if b != a])
        (x, y), (to_x, to_y) = centre(layout, world.labels[a]), centre(layout, world.labels[b])
        assert world.board.bearing(a, b) == round(math.degrees(math.atan2(to_x - x, y - to_y))) % 360
        for n in graph[a]:
            assert world.board.offset(a, world.board.bearing(a, n), 1) == n


@pytest.mark.parametrize("seed", SEEDS)
def test_distance_follows_one_way_links_between_listed_sectors(seed):
    graph = networkx.gnp_random_graph(25, 0.08, seed=seed, directed=True)
    board = Board((), 25, {a: tuple(graph[a]) for a in graph})
    for a, steps in networkx.all_pairs_shortest_path_length(graph):
        assert [board.distance((a,), (b,)) for b in graph] == [steps.get(b, FAR_STEPS) for b in graph]
        assert list(board.around((a,), 2)) == sorted(b for b in steps if steps[b] <= 2)


def test_distance_counts_straight_on_a_map_and_by_links_beyond_it():
    board = Board(World("map m:\n  squares 9 by 1").atlas.specs, 10, {0: (8,), 8: (9,)})
    assert board.neighbors(0) == (1, 8)
    assert board.distance((0,), (8,)) == 8
    assert board.distance((0,), (9,)) == 2
    assert board.distance((9,), (0,)) == board.distance((), (0,)) == FAR_STEPS
    assert board.distance((0, 3), (5, 9)) == 2
    assert board.around((0,), 2) == (0, 1, 2, 9)
    assert board.nearest(4, (1, 2, 6)) == 2
    assert board.nearest(4, ()) is board.nearest(None, (1,)) is None
    assert board.neighbors(None) == ()


def test_the_sine_table_is_right_to_a_millionth():
    assert all(abs(sine(d) - math.sin(math.radians(d)) * 1e6) <= 0.5 for d in range(-360, 720))


def test_lengths_agree_with_pythagoras():
    world = World(TABLES)
    board, farm = world.board, world.atlas.ranges[0]
    assert board.measure((world["x0y0"],), (world["x9y12"],)) == 15 * INCH
    for a in random.Random(1).sample(farm[: len(farm) // 2], 10):
        lengths = {b: round(math.dist(*((board.x_of(s), board.y_of(s)) for s in (a, b)))) for b in farm}
        assert {b: board.measure((a,), (b,)) for b in farm} == lengths
        near = [b for b in board.around((a,), 10 * INCH, measured=True) if b in farm]
        assert near == [b for b in farm if lengths[b] <= 10 * INCH]


def test_a_join_is_one_step_long_and_measuring_goes_no_further():
    world = World(TABLES)
    edge, beyond, further = (world["farm.x48y3"],), (world["town.x0y27"],), (world["town.x3y27"],)
    assert world.board.measure(edge, beyond) == world.board.measure(beyond, edge) == 3 * INCH
    assert world.board.measure(edge, further) == world.board.measure(edge, ()) == FAR_LENGTH
    assert world.board.in_contact(edge, beyond)
    assert not world.board.in_contact(edge, further)
    assert world.board.distance(edge, further) == 2
    assert world.board.path_cost(edge, further, measured=True) == 6 * INCH


def test_scatter_lands_on_the_nearest_point_or_off_the_table():
    world = World(TABLES)
    for bearing in range(0, 360, 7):
        for inches in (2, 7, 11):
            x, y = 6 + inches * math.sin(math.radians(bearing)), 30 - inches * math.cos(math.radians(bearing))
            landing = world.board.offset(world["x6y30"], bearing, inches * INCH, measured=True)
            on_table = x >= 0 and y <= 36
            assert landing == (world[f"x{round(x / 3) * 3}y{round(y / 3) * 3}"] if on_table else None)


def test_a_step_between_two_directions_goes_clockwise():
    world = World("map m:\n  hexes 5 by 5")
    assert world.board.offset(world["0303"], 90, 1) == world["0403"]
    assert world.board.offset(world["0303"], 330, 2) == world["0301"]
    assert world.board.offset(world["0303"], 0, 3) is None


def test_a_footprint_must_fit():
    world = World("map m:\n  squares 3 by 3")
    assert world.named(world.board.footprint(world["B1"], 2, 2)) == "B1 C1 B2 C2"
    assert world.board.footprint(world["C1"], 2, 1) == world.board.footprint(None, 1, 1) == ()


@pytest.mark.parametrize(
    "misuse",
    [
        lambda board: board.measure((0,), (1,)),
        lambda board: board.around((0,), INCH, measured=True),
        lambda board: board.offset(0, 0, INCH, measured=True),
        lambda board: board.footprint(0, 2, 2),
        lambda board: board.x_of(0),
        lambda board: board.column_of(9),
        lambda board: board.bearing(0, 9),
    ],
)
def test_misuse_is_a_rule_error(misuse):
    with pytest.raises(RuleError):
        misuse(Board(World("map m:\n  hexes 3 by 3").atlas.specs, 10, {}))
