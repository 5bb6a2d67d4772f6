from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import DataError
from engine.core.hexes import Grid, read_hexes
from engine.core.lines import approach, may_touch, trace
from engine.core.paths import reach

quick = settings(max_examples=150, derandomize=True, deadline=None)
grids = st.sampled_from([Grid(20, 20, "even"), Grid(20, 20, "odd")])
hexes = st.builds(lambda column, row: column * 100 + row, st.integers(2, 19), st.integers(2, 19))


def enters_interior(grid, start, end, hex):
    """Clips the line against the hex's six half-planes, in fractions."""
    (x0, y0), (x1, y1), (cx, cy) = grid.centre(start), grid.centre(end), grid.centre(hex)
    low, high = Fraction(0), Fraction(1)
    for a, b, limit in [(0, 1, 1), (0, -1, 1), (1, 1, 2), (1, -1, 2), (-1, 1, 2), (-1, -1, 2)]:
        at_start, slope = a * (x0 - cx) + b * (y0 - cy), a * (x1 - x0) + b * (y1 - y0)
        if slope > 0:
            high = min(high, Fraction(limit - at_start, slope))
        elif slope < 0:
            low = max(low, Fraction(limit - at_start, slope))
        elif at_start >= limit:
            return False
    return low < high


@quick
@given(grids, hexes, hexes)
def test_a_line_enters_the_hexes_that_plain_geometry_says(grid, start, end):
    line = trace(grid, start, end)
    assert set(line.hexes) == {hex for hex in grid if enters_interior(grid, start, end, hex)}
    assert trace(grid, end, start).hexes == line.hexes[::-1]


@quick
@given(grids, hexes, st.integers(0, 6))
def test_distance_is_the_fewest_steps(grid, start, radius):
    steps = reach({start: 0}, lambda hex: [(n, 1) for n in grid.around(hex) if n in grid], radius).costs
    assert sorted(steps) == grid.within(start, radius)
    assert all(grid.distance(start, hex) == count for hex, count in steps.items())


def test_hexes_are_read_singly_and_in_runs():
    assert read_hexes(" 512\n1203 - 1205 ") == [512, 1203, 1204, 1205]
    with pytest.raises(DataError, match="one column"):
        read_hexes("1203-1303")


@quick
@given(grids, hexes, hexes)
def test_the_short_cuts_agree_with_the_traced_line(grid, start, end):
    line = trace(grid, start, end)
    assert approach(grid, start, end) == line.last
    for hex in {*line.hexes, *(hex for hexside in line.along for hex in hexside)}:
        assert may_touch(*grid.centre(start), *grid.centre(end), *grid.centre(hex))
