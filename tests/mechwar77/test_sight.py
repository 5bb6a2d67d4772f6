"""Lines of sight (11.0, 11.1): the exact cases, and seeded maps judged by a slower, plainer geometry."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from engine.core.board import Board, MapData
from engine.core.hexes import Grid, label
from engine.mechwar77.sight import Sight
from engine.mechwar77.theatre import theatre_of
from tests.mechwar77.fire import may_plot, victims
from tests.mechwar77.positions import SOVIET, US, position, stock


def sees(a, b, **ground):
    """Whether a lane may be laid between two hexes, which must be the same from either end."""
    field = position(f"M60 {a}", f"T62 {b}", **ground)
    there, back = may_plot(field, US, f"301 OF {b}"), may_plot(field, SOVIET, f"311 OF {a}")
    assert there == back
    return there


@pytest.mark.rule("11.0", "11.11")
@pytest.mark.parametrize(
    ("kind", "blocks"), [("woods", True), ("town", True), ("hilltop", True), ("swamp", False)]
)
def test_a_blocking_hex_on_the_line_blocks_it(kind, blocks):
    assert sees(1010, 1014, terrain={kind: "1012"}) != blocks
    assert sees(1010, 1014, terrain={kind: "1112 0912"})


@pytest.mark.rule("11.11")
@pytest.mark.parametrize(
    ("kind", "blocks"),
    [("crest", True), ("slope", True), ("embankment", True), ("stream", False), ("river", False)],
)
def test_a_blocking_hexside_across_the_line_blocks_it(kind, blocks):
    assert sees(1010, 1014, hexsides={kind: "1011/1012"}) != blocks


@pytest.mark.rule("11.11")
def test_along_a_hexside_it_takes_that_hexside_or_both_hexes_to_block():
    assert sees(1010, 1410, terrain={"woods": "1110 1311"})
    assert not sees(1010, 1410, terrain={"woods": "1110", "town": "1111"})
    assert not sees(1010, 1410, hexsides={"crest": "1310/1311"})
    assert not sees(1010, 1112, terrain={"woods": "1011 1111"})


@pytest.mark.rule("11.11")
def test_a_hex_touched_only_at_a_corner_does_not_block():
    assert sees(1010, 1115, terrain={"woods": "1112 1013"})
    assert not any(sees(1010, 1115, terrain={"woods": hex}) for hex in ("1011", "1012", "1113", "1114"))


@pytest.mark.rule("11.11")
def test_a_line_may_pass_the_end_of_a_wall_but_not_through_a_bend_in_it():
    assert sees(1010, 1410, hexsides={"crest": "1110/1210 1210/1311"})
    assert not sees(1010, 1410, hexsides={"crest": "1110/1210 1111/1210"})


@pytest.mark.rule("11.12")
def test_a_hilltop_sees_over_nothing():
    assert not sees(1010, 1016, terrain={"hilltop": "1010 1016", "woods": "1013"})


@pytest.mark.rule("11.13")
def test_the_two_end_hexes_and_their_hexsides_never_block():
    ground = {"terrain": {"hilltop": "1010 1014"}, "hexsides": {"crest": "1010/1011 1013/1014"}}
    assert sees(1010, 1014, **ground)
    assert sees(1010, 1210, hexsides={"crest": "1010/1110 1010/1111 1110/1210 1111/1210"})


@pytest.mark.rule("11.3")
def test_units_neither_block_a_line_nor_suffer_from_fire_through_them():
    field = position("M60 1010, M113 1011", "T62 1012, T62 1013")
    field.plot(["301 DF 1013"], dice=[1])
    assert victims(field) == ["312"]


def test_fog_cuts_every_line_short_until_it_lifts():
    field = position("M60 1010, M106 1009", "T62 1015, T62 1016", visibility=[5])
    assert may_plot(field, US, "301 DF 1015")
    assert may_plot(field, US, "211 IF 1015")
    assert not any(may_plot(field, US, plot) for plot in ("301 DF 1016", "301 OF 1016", "211 IF 1016"))
    field.turn()
    assert may_plot(field, US, "301 DF 1016")


CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))


def corners(grid, hex):
    x, y = grid.centre(hex)
    return [(x + dx, y + dy) for dx, dy in CORNERS]


def plainly_clear(grid, solid, walls, start, end):
    """The rule again, by testing the segment against every obstacle on the map."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    dx, dy = x1 - x0, y1 - y0

    def aside(point):
        return dx * (point[1] - y0) - dy * (point[0] - x0)

    def within(p, q):
        """Whether the point at which the line meets p-q lies between its two ends."""
        share = Fraction(aside(p), aside(p) - aside(q)) if aside(p) != aside(q) else 0
        x, y = p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])
        return 0 < dx * (x - x0) + dy * (y - y0) < dx * dx + dy * dy

    solid = solid - {start, end}
    for hex in solid:
        points = corners(grid, hex)
        left, right = min(points, key=aside), max(points, key=aside)
        if aside(left) < 0 < aside(right) and within(left, right):
            return False
        for other in solid.intersection(grid.around(hex)):
            p, q = set(points) & set(corners(grid, other))
            if aside(p) == aside(q) == 0 and within(p, q):
                return False
    hands = {}
    for a, b in walls:
        p, q = sorted(set(corners(grid, a)) & set(corners(grid, b)), key=lambda point: abs(aside(point)))
        if {a, b} & {start, end} or aside(p) * aside(q) > 0 or not within(p, q):
            continue
        if aside(p) or not aside(q):
            return False
        hands.setdefault(p, set()).add(aside(q) > 0)
    return all(len(sides) == 1 for sides in hands.values())


def rough_ground(seed, columns, rows, density):
    rng = Random(seed)
    grid = Grid(columns, rows, rng.choice(["even", "odd"]))
    solid = {hex for hex in grid if rng.random() < density}
    walls = [(a, b) for a in grid for b in grid.around(a) if a < b and b in grid and rng.random() < density]
    data = MapData(
        "Rough", "", "reconstructed", grid, {"woods": " ".join(map(label, solid))},
        hexsides={"crest": {"": " ".join(f"{label(a)}/{label(b)}" for a, b in walls)}},
    )  # fmt: skip
    return rng, grid, solid, walls, lambda: Sight(Board(data), stock().charts.terrain)


@pytest.mark.rule("11.0", "11.11", "11.13")
@pytest.mark.parametrize("seed", range(4))
def test_every_line_agrees_with_plain_geometry_from_both_ends(seed):
    rng, grid, solid, walls, new_sight = rough_ground(seed, 8, 7, 0.08 + 0.03 * seed)
    sight, smoke = new_sight(), rng.sample(sorted(grid), 3 * (seed % 2))
    verdicts = set()
    for a, b in combinations(grid, 2):
        clear = plainly_clear(grid, solid | set(smoke), walls, a, b)
        assert sight.clear(a, b, smoke) == sight.clear(b, a, smoke) == clear, (a, b)
        assert (sight.obstacle(a, b, smoke) is None) == clear
        verdicts.add(clear)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("seed", "density"), [(0, 0), (1, 0.01), (2, 0.03), (3, 0.08), (4, 0.2)])
def test_a_field_of_view_holds_just_the_hexes_with_a_clear_line(seed, density):
    rng, grid, _, _, new_sight = rough_ground(seed, 24, 20, density)
    sight, hexes = new_sight(), sorted(grid)
    for start in [hexes[0], hexes[-1], *rng.sample(hexes, 3)]:
        for smoke in ([], rng.sample(hexes, 12), [start, *grid.within(start, 1)[:2]]):
            seen = {end for end in hexes if not sight.obstacle(start, end, smoke)}
            assert sight.visible(start, smoke) == seen


@pytest.mark.rule("11.14")
def test_on_the_werneck_map_sight_is_mutual():
    theatre = theatre_of(stock("21.3"))
    posts = Random(7).sample(sorted(theatre.board.hexes), 80)
    pairs = {(a, b) for a in posts for b in theatre.sight.visible(a).intersection(posts) if a != b}
    assert len(pairs) > 100
    assert pairs == {(b, a) for a, b in pairs}


def test_a_blocked_line_is_blamed_on_the_obstacle_nearest_to_the_firer():
    field = position("M60 1010", "T62 1016", terrain={"woods": "1012", "town": "1014"})
    assert field.game.refusal(US, "plot 301 DF 1016").reason.endswith("blocked by woods in 1012.")
    assert field.game.refusal(SOVIET, "plot 311 DF 1010").reason.endswith("blocked by town in 1014.")
