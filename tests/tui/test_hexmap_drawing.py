import re
import subprocess
import sys
from itertools import product

import pytest
from rich.color import ColorSystem
from rich.console import Console

from engine.core.board import Board, MapData, Place
from engine.core.hexes import Grid, label
from tui.hexmap import Look, Mark, Scene, Token, Zoom, legend, render_map
from tui.hexmap.canvas import Canvas, layout_for
from tui.hexmap.palette import palette_for
from tui.hexmap.signs import BRIDGES, HEXSIDES, MARKERS, QUARTERS, TINTS

EVERY_VIEW = pytest.mark.parametrize(("look", "zoom"), list(product(Look, Zoom)))
BOTH_TOPS = pytest.mark.parametrize("top", ["flat", "pointy"])
EVERY_GRID = [
    Grid(6, 5, shifted, top, first, first, columns_from, rows_from, short)
    for top, shifted, columns_from, rows_from, (first, short) in product(
        ["flat", "pointy"], ["even", "odd"], ["west", "east"], ["north", "south"], [(1, False), (10, True)]
    )
]
TANK = Token(0, "blue", "T", "M60", "M60A1", "12-8", "", 1)
BUSY = Scene(
    {202: TANK._replace(flag="2", count=3), 403: TANK._replace(side=1, colour="red", spent=True)},
    {202: MARKERS, 504: ("smoke", "mines")},
    {101 + 100 * (n % 5) + n // 5: Mark(tint, "2½") for n, tint in enumerate(TINTS)},
    frozenset({(303, 304)}),
    {(301, 302): "blown"},
)


def board(closed=(), columns=6, rows=5, top="flat", **tables):
    return Board(MapData("Test", "", "", Grid(columns, rows, top=top), **tables), closed=closed)


def valley(columns=6, rows=6, top="flat"):
    return board(
        closed=[605],
        terrain={"woods": "0101 0102", "hilltop": "0102 0103", "town": "0404", "swamp": "0501"},
        places={"Süßau": Place("0404")},
        roads={"main": "edge 0301 0302 0402 0502"},
        hexsides={
            "stream": {"brook": "0301/0302 0201/0302"},
            "bridge": {"old": "0301/0302"},
            "embankment": {"line": "0201/0302 0503/0504"},
            "slope": {"hill": "0104/0103"},
            "crest": {"ridge": "0204/0304"},
            "river": {"main": "0602/0603"},
        },
        columns=columns,
        rows=rows,
        top=top,
    )


def plain(board, scene, look, zoom, hexes=None):
    return "\n".join(line.plain.rstrip() for line in render_map(board, scene, look, zoom, hexes))


def styled(board, scene, look, zoom):
    console = Console()
    return [
        [(char, segment.style) for segment in line.render(console) for char in segment.text]
        for line in render_map(board, scene, look, zoom)
    ]


def test_a_small_map_in_ascii():
    small = board(
        columns=3, rows=2, terrain={"woods": "0102"}, hexsides={"stream": {"a": "0201/0302 0202/0302"}}
    )
    scene = Scene({201: TANK._replace(flag="p", count=2)}, {301: ("mines",)})

    assert plain(small, scene, Look.ASCII, Zoom.NORMAL).split("\n") == [
        " ____      ____",
        "/    \\____/ M  \\",
        "\\____/M60p\\____/",
        "/ && \\___2~    \\",
        "\\____/    ~____/",
        "     \\____/",
    ]


@EVERY_VIEW
@BOTH_TOPS
def test_every_line_is_as_wide_as_the_map(look, zoom, top):
    lines = render_map(valley(top=top), BUSY, look, zoom)

    assert {line.cell_len for line in lines} == {layout_for(valley(top=top).grid, zoom).width}


@pytest.mark.parametrize("zoom", Zoom)
@BOTH_TOPS
def test_the_ascii_look_is_pure_ascii_and_folds_names(zoom, top):
    assert plain(valley(top=top), BUSY, Look.ASCII, zoom).isascii()
    assert "Sussau" in plain(valley(top=top), Scene(), Look.ASCII, zoom)
    assert "Süßau" in plain(valley(top=top), Scene(), Look.NO_COLOUR, zoom)


@pytest.mark.parametrize(
    ("look", "zoom"), list(product([Look.NO_COLOUR, Look.ASCII, Look.COLOURS_256], Zoom))
)
@BOTH_TOPS
def test_a_look_uses_only_the_colours_that_it_may(look, zoom, top):
    styles = [
        span.style
        for line in render_map(valley(top=top), BUSY, look, zoom) + legend(look, valley(top=top))
        for span in line.spans
    ]
    colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}

    assert {colour.system for colour in colours} == ({ColorSystem.EIGHT_BIT} if look == "256" else set())


@EVERY_VIEW
@pytest.mark.parametrize("short", ["T62", "?", "?12"])
@pytest.mark.parametrize("count", [1, 2])
@BOTH_TOPS
def test_the_sides_differ_by_characters_alone(look, zoom, short, count, top):
    token = TANK._replace(letter=short[0], short=short, top=short, count=count)
    first, second = (plain(board(top=top), Scene({303: token._replace(side=s)}), look, zoom) for s in (0, 1))

    assert first != second


@EVERY_VIEW
@BOTH_TOPS
def test_every_state_of_a_counter_looks_different(look, zoom, top):
    changes = [{}, {"count": 2}, {"flag": "p"}, {"spent": True}, {"selected": True}]
    pictures = [
        styled(board(top=top), Scene({303: TANK._replace(**change)}), look, zoom) for change in changes
    ]

    assert all(pictures.count(picture) == 1 for picture in pictures)


@EVERY_VIEW
@BOTH_TOPS
def test_every_tint_and_marker_looks_different(look, zoom, top):
    scenes = [Scene(marks={303: Mark(tint)}) for tint in TINTS] + [
        Scene(markers={303: (m,)}) for m in MARKERS
    ]
    pictures = [styled(board(top=top), scene, look, zoom) for scene in [Scene(), *scenes]]

    assert all(pictures.count(picture) == 1 for picture in pictures)


@EVERY_VIEW
@BOTH_TOPS
def test_target_and_blocker_show_on_a_counter_without_colour(look, zoom, top):
    scenes = [Scene({303: TANK}, marks={303: Mark(tint)}) for tint in ("", "target", "blocker")]

    assert len({plain(board(top=top), scene, look, zoom) for scene in scenes}) == 3


def test_odds_and_markers_show_beside_a_counter_at_close_zoom():
    scene = Scene({303: TANK._replace(count=2)}, {303: ("smoke", "position")}, {303: Mark("target", "33%")})
    lines = plain(board(), scene, Look.ASCII, Zoom.CLOSE, [303]).split("\n")

    assert lines[1:] == [" /33%  \\", "/[M60A1]\\", "\\[ 12-8]/", " \\XSUx2/"]


@pytest.mark.parametrize(("look", "zoom"), list(product(Look, [Zoom.NORMAL, Zoom.CLOSE])))
@pytest.mark.parametrize("side", ["0303/0304", "0303/0402", "0303/0403"])
@BOTH_TOPS
def test_every_kind_of_hexside_looks_different(look, zoom, side, top):
    kinds = [(), *((kind,) for kind in HEXSIDES), ("stream", "embankment")]
    kinds += [("river", "border"), ("access",)]
    # A map with a stream on it, as the rivers would otherwise borrow its sign.
    tables = [{kind: {"a": side} for kind in together} for together in kinds]
    boards = [board(top=top, hexsides=table, corrections={"0101/0102": "stream"}) for table in tables]
    pictures = [styled(each, Scene(), look, zoom) for each in boards]

    assert all(pictures.count(picture) == 1 for picture in pictures)


@pytest.mark.parametrize("zoom", [Zoom.NORMAL, Zoom.CLOSE])
@pytest.mark.parametrize("hex", [303, 403])
@BOTH_TOPS
def test_a_stream_is_unbroken_round_every_corner(zoom, hex, top):
    sides = [f"{label(hex)}/{label(other)}" for other in board(top=top).grid.around(hex)]
    blue = palette_for(Look.TRUECOLOR)["stream"]
    for corner in range(6):
        bend = board(top=top, hexsides={"stream": {"a": f"{sides[corner - 1]} {sides[corner]}"}})
        water = {
            (2 * x + quarter % 2, 2 * y + quarter // 2)
            for y, row in enumerate(styled(bend, Scene(), Look.TRUECOLOR, zoom))
            for x, (char, style) in enumerate(row)
            for quarter in range(4)
            if style.color and style.color.name == blue and QUARTERS.index(char) >> quarter & 1
        }
        flood = [water.pop()]
        for x, y in flood:
            touching = water & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            water -= touching
            flood += touching
        assert not water, sides[corner]


@EVERY_VIEW
@BOTH_TOPS
def test_hexes_out_of_play_look_different(look, zoom, top):
    assert styled(board(top=top, closed=[303]), Scene(), look, zoom) != styled(
        board(top=top), Scene(), look, zoom
    )


def test_a_road_that_leaves_the_map_reaches_its_edge():
    lines = plain(board(roads={"a": "0302 0301 edge"}), Scene(), Look.ASCII, Zoom.CLOSE).split("\n")

    assert all("+" in line for line in lines[1:6])


def test_part_of_a_map_holds_just_the_hexes_asked_for():
    part = plain(board(), Scene(), Look.ASCII, Zoom.CLOSE, [302, 503])

    assert all(number in part for number in ("0302", "0402", "0503"))
    assert not any(number in part for number in ("0301", "0202", "0602", "0504"))


def test_escape_codes_and_wide_letters_are_not_drawn():
    scene = Scene({303: TANK._replace(top="\x1b[戦m")})

    assert "?[?m" in plain(board(), scene, Look.TRUECOLOR, Zoom.CLOSE)


@pytest.mark.parametrize("zoom", Zoom)
@pytest.mark.parametrize("grid", EVERY_GRID)
def test_a_cell_on_a_hex_is_found_to_be_in_that_hex(zoom, grid):
    layout = layout_for(grid, zoom)

    assert all(layout.hex_at(*layout.face(hex)) == hex for hex in layout.grid)
    assert layout.hex_at(-1, 0) is None


@pytest.mark.parametrize("look", Look)
def test_the_legend_is_narrow_and_names_every_group(look):
    lines = [line.plain for line in legend(look, valley(), (*MARKERS, *BRIDGES, *TINTS))]

    assert max(map(len, lines)) <= 30
    assert all(word in " ".join(lines) for word in ("woods", "crest", "mines", "target", "second side"))
    assert "".join(lines).isascii() == (look == Look.ASCII)


def test_printing_a_map_does_not_import_textual():
    code = "import sys, tui.hexmap; sys.exit('textual' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("zoom", Zoom)
@BOTH_TOPS
def test_a_name_moves_aside_for_counters_and_marks_or_is_left_out_whole(zoom, top):
    town = board(columns=8, rows=7, top=top, terrain={"town": "0404"}, places={"Qjqjqjqjq": Place("0404")})
    stack, canvas = TANK._replace(count=3), Canvas(town, Look.ASCII, zoom)

    def names(scene):
        """One canvas serves throughout, and must agree with a fresh one."""
        canvas.update(scene, None)
        rows = (canvas.line(y, 0, canvas.layout.width) for y in range(canvas.layout.height))
        lines = ["".join(each.text for each in row) for row in rows]
        assert lines == [each.plain for each in render_map(town, scene, Look.ASCII, zoom)]
        return re.findall("[Qjq]+", "\n".join(lines))

    for hex in town.grid.within(404, 1):
        assert names(Scene({hex: stack}, {hex: ("mines",)})) == ["Qjqjqjqjq"]
    everywhere = dict.fromkeys(town.hexes, stack), dict.fromkeys(town.hexes, MARKERS)
    assert names(Scene(*everywhere)) in ([], ["Qjqjqjqjq"])
    assert names(Scene(marks=dict.fromkeys(town.hexes, Mark("reach", "12")))) in ([], ["Qjqjqjqjq"])
    assert names(Scene()) == ["Qjqjqjqjq"]
