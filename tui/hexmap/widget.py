"""The map on screen. It has no keys of its own: the screen that holds it moves the cursor."""

from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Region, Size, clamp
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer

from engine.core.board import Board
from engine.core.hexes import Hex
from tui.direct import Direct
from tui.hexmap.canvas import Canvas
from tui.hexmap.layout import Box
from tui.hexmap.scene import Look, Scene, Theme, Zoom

_MARGIN = 1  # hexes kept in view beyond the cursor
_JUMP = 4  # a scroll goes this fraction of the view further than it must, so that few steps scroll
_WHEEL = Offset(8, 4)
_AHEAD_TILES, _AHEAD_SECONDS = 16, 0.02  # little enough at a time not to hold up a key
_SLIP = 1  # cells that the mouse may move during a click


class HexMap(Direct, can_focus=False):
    DEFAULT_CSS = "HexMap { width: 1fr; height: 1fr; }"

    @dataclass
    class Clicked(Message):
        hex: Hex
        button: int
        again: bool  # the cursor was already there

    def __init__(self, board: Board, look: Look, zoom: Zoom = Zoom.NORMAL, id: str | None = None) -> None:
        super().__init__(id=id)
        self.board, self.look, self.zoom = board, look, zoom
        self.theme = Theme.TERMINAL
        self._scene = Scene()
        self._cursor = min(board.hexes, default=board.grid.middle)
        self._canvases: dict[Zoom, Canvas] = {}
        self._strips: dict[int, tuple[int, int, Strip]] = {}  # map line -> left, right, cells
        self._corner = Offset()  # the map cell at the top left of the view
        self._fitted = Size()
        self._centre_when_sized = True
        self._grip: tuple[Offset, Offset] | None = None  # the mouse and the corner as a button went down
        self._dragged = False
        self._ahead: Timer | None = None
        self._painted_round: tuple[Canvas, Region] | None = None
        self._change_canvas()

    @property
    def cursor(self) -> Hex:
        return self._cursor

    @property
    def view(self) -> Region:
        """The map cells on screen."""
        return Region(*self._corner, *self.size)

    def show(self, scene: Scene) -> None:
        self._scene = scene.copy()
        self._repaint_changes()

    def move_cursor(self, hex: Hex, centre: bool = False) -> None:
        """Go to `hex`, or to the nearest one if it is off the map, and bring it into view."""
        grid = self.board.grid
        self._place_cursor(grid.nearest(*grid.column_row(hex)))
        self._follow_cursor(centre)

    def reveal(self, hex: Hex) -> None:
        """Scroll just enough to show `hex`, as far as that leaves the cursor in view."""
        (width, height), (x, y) = self.size, self._corner
        if width and height:
            for box in map(self._canvas.layout.box, (hex, self._cursor)):
                x = max(min(x, box.x - 2), box.x + box.width + 2 - width)
                y = max(min(y, box.y - 1), box.y + box.height + 1 - height)
            self._pan(Offset(x, y))

    def set_zoom(self, zoom: Zoom) -> None:
        self.zoom = zoom
        self._change_canvas()
        self._follow_cursor(centre=True)

    def set_look(self, look: Look, theme: Theme = Theme.TERMINAL) -> None:
        self.look, self.theme = look, theme
        self._canvases.clear()
        self._change_canvas()

    def render_lines(self, crop: Region) -> list[Strip]:
        # The first paint comes before the Resize message, and should already be of the right place.
        self._fit()
        return super().render_lines(crop)

    def strips(self, crop: Region) -> list[Strip]:
        x, y = self._corner
        return [self._strip(y + line, x + crop.x, x + crop.right) for line in crop.line_range]

    def on_mount(self) -> None:
        self._ahead = self.set_interval(_AHEAD_SECONDS, self._paint_ahead, pause=True)

    def on_resize(self) -> None:
        self._fit()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grip, self._dragged = (event.screen_offset, self._corner), False
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._grip:
            start, corner = self._grip
            pull = event.screen_offset - start
            self._dragged |= max(abs(pull.x), abs(pull.y)) > _SLIP
            if self._dragged:
                self._pan(corner - pull)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        clicked, self._grip = self._grip and not self._dragged, None
        self.release_mouse()
        at = event.get_content_offset(self)
        hex = self._canvas.layout.hex_at(*(at + self._corner)) if clicked and at is not None else None
        if hex is not None:
            again = hex == self._cursor
            # No scrolling here: a second click must find the same hex under the mouse.
            self._place_cursor(hex)
            self.post_message(self.Clicked(hex, event.button, again))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1, event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1, event.shift or event.ctrl)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._wheel(event, 1, True)

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._wheel(event, -1, True)

    def _wheel(self, event: events.MouseEvent, way: int, sideways: bool) -> None:
        event.stop()
        self._pan(self._corner + (Offset(_WHEEL.x * way, 0) if sideways else Offset(0, _WHEEL.y * way)))

    def _place_cursor(self, hex: Hex) -> None:
        if hex != self._cursor:
            self._cursor = hex
            self._repaint_changes()

    def _change_canvas(self) -> None:
        if self.zoom not in self._canvases:
            self._canvases[self.zoom] = Canvas(self.board, self.look, self.zoom, self.theme)
        self._canvas = self._canvases[self.zoom]
        self._canvas.update(self._scene, self._cursor)
        self._strips.clear()
        self.refresh()

    def _repaint_changes(self) -> None:
        view, stale = self.view, []
        for box in self._canvas.update(self._scene, self._cursor):
            region = Region(*box)
            for y in region.line_range:
                self._strips.pop(y, None)
            if seen := region.intersection(view):
                stale.append(seen.translate(-self._corner))
        if stale:
            self.refresh(*stale)

    def _strip(self, y: int, left: int, right: int) -> Strip:
        kept = self._strips.get(y)
        if kept is None or kept[:2] != (left, right):
            kept = self._strips[y] = left, right, Strip(self._canvas.line(y, left, right), right - left)
        return kept[2]

    def _fit(self) -> None:
        if self.size != self._fitted:
            self._fitted = self.size
            self._follow_cursor(self._centre_when_sized)

    def _follow_cursor(self, centre: bool) -> None:
        width, height = self.size
        if not (width and height):
            self._centre_when_sized |= centre
            return
        self._centre_when_sized = False
        layout = self._canvas.layout
        box = layout.box(self._cursor)
        x = _scrolled(self._corner.x, width, box.x, box.width, _MARGIN * layout.across, centre)
        y = _scrolled(self._corner.y, height, box.y, box.height, _MARGIN * layout.down, centre)
        self._pan(Offset(x, y))

    def _pan(self, to: Offset) -> None:
        layout = self._canvas.layout
        spare = (layout.width - self.size.width, layout.height - self.size.height)
        # A map smaller than the view sits in the middle of it.
        corner = Offset(*(clamp(at, 0, s) if s > 0 else s // 2 for at, s in zip(to, spare, strict=True)))
        if corner != self._corner:
            self._corner = corner
            self.refresh()
        if self._ahead and self._painted_round != (self._canvas, self.view):
            self._ahead.resume()

    def _paint_ahead(self) -> None:
        """Between keys, paint what the next scroll will uncover. Nothing is written, and the timer stops."""
        across, down = self.size.width // 2, self.size.height // 2
        nearby = Box(*self.view.grow((down, across, down, across)))
        if self._ahead and not self._canvas.paint_ahead(nearby, _AHEAD_TILES):
            self._painted_round = self._canvas, self.view
            self._ahead.pause()


def _scrolled(start: int, room: int, at: int, size: int, margin: int, centre: bool) -> int:
    """Where a view of `room` cells should start along one axis, to show `size` cells from `at`."""
    slack = (room - size) // 2
    margin = min(margin, slack)
    before, after = at - start, start + room - at - size
    if centre or min(before, after) < -room // 2:
        return at - slack
    lead = min(margin + room // _JUMP, slack)
    if before < margin:
        return at - lead
    return at + size + lead - room if after < margin else start
