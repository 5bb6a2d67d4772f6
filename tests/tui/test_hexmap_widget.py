import random
from itertools import product

import pytest
from textual import events
from textual.app import App
from textual.geometry import Region

from tests.tui.test_hexmap_drawing import BOTH_TOPS, BUSY, TANK, valley
from tui.hexmap import Look, Mark, Scene, Zoom, stepped
from tui.hexmap.canvas import Canvas, layout_for
from tui.hexmap.widget import HexMap


class MapApp(App):
    def __init__(self, look=Look.ASCII, zoom=Zoom.CLOSE):
        super().__init__()
        self.map = HexMap(valley(columns=40, rows=30), look, zoom)
        self.clicks = []

    def compose(self):
        yield self.map

    def on_hex_map_clicked(self, message):
        self.clicks.append((message.hex, message.button, message.again))

    def text(self):
        return "\n".join(strip.text for strip in self.map.render_lines(self.map.outer_size.region))

    def step_cursor(self, right, down):
        self.map.move_cursor(stepped(self.map.board.grid, self.map.cursor, right, down))

    def box(self, hex):
        return Region(*layout_for(self.map.board.grid, self.map.zoom).box(hex))

    def spot(self, hex):
        return self.box(hex).offset - self.map.view.offset + (3, 2)

    def centred(self):
        (x, y), (view_x, view_y) = self.box(self.map.cursor).center, self.map.view.center
        return abs(x - view_x) <= 1 and abs(y - view_y) <= 1


def seen(char, style):
    """A plain blank shows only its background."""
    return (char, style.bgcolor) if char == " " and not (style.reverse or style.underline) else (char, style)


def cells(canvas):
    lines = (canvas.line(y, 0, canvas.layout.width) for y in range(canvas.layout.height))
    return {
        (x, y): cell
        for y, line in enumerate(lines)
        for x, cell in enumerate(seen(char, style) for text, style, _ in line for char in text)
    }


@pytest.mark.parametrize(("look", "zoom"), list(product(Look, Zoom)))
@BOTH_TOPS
def test_repainting_what_changed_gives_the_same_picture_as_starting_afresh(look, zoom, top):
    board, dice = valley(top=top), random.Random(1)
    canvas = Canvas(board, look, zoom)
    before = cells(canvas)
    for _ in range(12):
        a, b, c, cursor = dice.choices(sorted(board.grid), k=4)
        lit = frozenset({(a, dice.choice(board.neighbours(a)))})
        token = TANK._replace(selected=True, count=2)
        scene = dice.choice([BUSY, Scene({b: token}, {a: ("smoke",)}, {c: Mark("path", "1")}, lit)])
        dirty = [Region(*box) for box in canvas.update(scene, cursor)]
        fresh = Canvas(board, look, zoom)
        fresh.update(scene, cursor)
        after = cells(canvas)

        assert after == cells(fresh)
        assert all(any(r.contains(*at) for r in dirty) for at in after if after[at] != before[at])
        before = after


@pytest.mark.parametrize(("look", "zoom"), list(product(Look, Zoom)))
@pytest.mark.parametrize("hex", [101, 303, 605])
@BOTH_TOPS
def test_the_cursor_shows_even_in_a_crowd(look, zoom, hex, top):
    canvas, crowd = Canvas(valley(top=top), look, zoom), Scene(dict.fromkeys(valley().grid, TANK))
    canvas.update(crowd, None)
    without = cells(canvas)
    canvas.update(crowd, hex)

    assert cells(canvas) != without


async def test_the_cursor_keeps_its_row_and_stops_at_the_edges():
    app = MapApp()
    async with app.run_test() as pilot:
        moves = []
        for step in [(0, 4), (1, 0), (1, 0), (0, -200), (0, -1), (500, 500)]:
            app.step_cursor(*step)
            moves.append(app.map.cursor)
            assert app.box(app.map.cursor) in app.map.view
        await pilot.pause()

        assert moves == [105, 205, 305, 301, 301, 4030]
        assert "4030" in app.text()


async def test_a_cursor_placed_before_layout_stays_in_view_through_resizes_and_zooms():
    app = MapApp()
    app.map.move_cursor(2015, centre=True)
    async with app.run_test(size=(100, 40)) as pilot:
        assert app.centred()
        await pilot.resize_terminal(30, 12)
        await pilot.pause()
        assert app.box(2015) in app.map.view
        for zoom in Zoom:
            app.map.set_zoom(zoom)
            assert app.centred()


async def test_walking_across_the_map_scrolls_in_a_few_jumps():
    app = MapApp(zoom=Zoom.NORMAL)
    async with app.run_test():
        views = set()
        for _ in range(39):
            app.step_cursor(1, 0)
            views.add(app.map.view)

        assert 2 < len(views) < 9


async def test_only_what_changed_is_refreshed(monkeypatch):
    app = MapApp()
    async with app.run_test():
        tokens, refreshed = {303: TANK}, []
        app.map.show(Scene(tokens))
        assert app.text().count("M60A1") == 1
        monkeypatch.setattr(app.map, "refresh", lambda *regions, **_: refreshed.append(regions))
        app.map.show(Scene(tokens))
        assert not refreshed

        tokens[503] = tokens[3030] = TANK
        app.map.show(Scene(tokens))
        assert refreshed == [(app.box(503),)]
        assert app.text().count("M60A1") == 2


async def test_a_click_moves_the_cursor_and_a_second_says_again():
    app = MapApp()
    async with app.run_test() as pilot:
        spot = app.spot(1105)
        await pilot.click(HexMap, spot)
        await pilot.click(HexMap, spot, button=3)
        await pilot.click(HexMap, (10, 0))
        await pilot.pause()

        assert app.map.cursor == 1105
        assert app.clicks == [(1105, 1, False), (1105, 3, True)]


async def test_a_border_does_not_shift_clicks():
    app = MapApp()
    app.map.styles.border = ("ascii", "white")
    app.map.styles.padding = (3, 7)
    async with app.run_test() as pilot:
        await pilot.click(HexMap, app.spot(302) + app.map.content_offset)
        await pilot.pause()

        assert app.map.cursor == 302
        assert app.text().startswith("+---")


async def test_drag_and_wheel_scroll_without_clicking():
    app = MapApp()
    async with app.run_test() as pilot:
        await pilot.mouse_down(HexMap, (40, 15))
        await pilot.hover(HexMap, (20, 10))
        await pilot.mouse_up(HexMap, (20, 10))
        assert app.map.view.offset == (20, 5)
        app.map.post_message(events.MouseScrollDown(app.map, 5, 5, 0, 0, 0, False, False, False))
        await pilot.pause()

        assert app.map.view.offset == (20, 9)
        assert (app.map.cursor, app.clicks) == (101, [])


async def test_changing_the_look_keeps_the_scene():
    app = MapApp(Look.TRUECOLOR)
    async with app.run_test():
        app.map.show(BUSY)
        assert not app.text().isascii()
        app.map.set_look(Look.ASCII)

        assert app.text().isascii()
        assert "M60A1" in app.text()
