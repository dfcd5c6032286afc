import math

import pytest
from shapely import LineString, Point, Polygon, union_all

from support.maps import LAYOUTS, SEEDS, World, centre, outline, random_world, touching

HAIR = 1e-4


def shifted_lines(start, end, short_by=0.0):
    """The line moved a hair to either side."""
    line = LineString([start, LineString([start, end]).interpolate(math.dist(start, end) - short_by)])
    return [line.offset_curve(side * HAIR) for side in (1, -1)]


def obstacles(world, layout, chance):
    cells = [Polygon(outline(layout, label)) for label in world.labels]
    blockers = set(chance.sample(range(len(cells)), max(3, len(cells) // 7)))  # or a tiny board is all clear
    sides = [
        pair for pair in touching(layout.replace("with ", "without "), world.labels) if pair[0] < pair[1]
    ]
    walls = set(chance.sample(sides, len(sides) // 12))
    segments = [cells[a].buffer(1e-7).intersection(cells[b].buffer(1e-7)) for a, b in walls]
    return cells, blockers, walls, union_all(segments)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS[:5])
def test_sight_is_mutual_and_agrees_with_shapely(layout, seed):
    world, chance = random_world(layout, seed)
    cells, blockers, walls, wall_shape = obstacles(world, layout, chance)
    rules = {"blocked": blockers.__contains__, "wall": lambda a, b: (a, b) in walls}
    answers = set()
    for _ in range(120):
        a, b = chance.sample(range(len(cells)), 2)
        start, end = (centre(layout, world.labels[s]) for s in (a, b))
        lines = shifted_lines(start, end)
        left, right = ({s for s, hit in enumerate(line.intersects(cells)) if hit} - {a, b} for line in lines)
        clear = [
            not (under & blockers or line.intersects(wall_shape))
            for line, under in zip(lines, (left, right), strict=True)
        ]
        answers.add(any(clear))
        for one, other in ((a, b), (b, a)):
            assert world.board.in_sight(one, other, **rules) == any(clear)
            assert world.board.in_sight(one, other, grazing=True, **rules) == all(clear)
        entered = sorted(left & right, key=lambda s: lines[0].intersection(cells[s]).distance(Point(start)))
        assert list(world.board.between(a, b)) == entered
        assert set(world.board.between(a, b, grazing=True)) == left | right
    assert answers == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_corners_agree_with_shapely(seed):
    layout = "with diagonals"
    world, chance = random_world(layout, seed, holes=0.05)
    cells, blockers, walls, wall_shape = obstacles(world, layout, chance)
    board = world.board
    for s in chance.sample(range(len(cells)), 8):
        start, near = centre(layout, world.labels[s]), []
        for corner, (_, squares) in enumerate(world.atlas.corners):
            end = union_all([cells[square] for square in squares]).centroid.coords[0]
            lines = shifted_lines(start, end, short_by=0.05)
            shape = union_all([wall_shape, *(cells[blocker] for blocker in blockers - {s})])
            seen = board.corner_in_sight(s, corner, blocked=blockers.__contains__, wall=lambda *p: p in walls)
            assert seen == any(not line.intersects(shape) for line in lines)
            assert cells[board.near_square(s, corner)].contains(Point(lines[0].coords[-1]))
            steps = 1 + board.distance((s,), squares)
            assert board.corner_distance(s, corner) == steps
            near += [corner] * (steps <= 2)
        assert list(board.corners_around(s, 2)) == near


def test_a_line_along_a_hexside_needs_both_hexes_to_block_it():
    world = World("map m:\n  hexes 3 by 3")
    ends, above, below = (world["0102"], world["0302"]), world["0201"], world["0202"]
    assert world.board.in_sight(*ends, blocked={above}.__contains__)
    assert not world.board.in_sight(*ends, blocked={above}.__contains__, grazing=True)
    assert not world.board.in_sight(*ends, blocked={above, below}.__contains__)


def test_there_is_no_sight_between_maps_or_of_nowhere():
    world = World("map a:\n  squares 2 by 2\nmap b:\n  squares 2 by 2")
    assert world.board.in_sight(0, 0)
    assert not world.board.in_sight(0, 4) and not world.board.in_sight(0, None)
    assert not world.board.corner_in_sight(0, 1)
    assert world.board.between(0, 7) == ()
