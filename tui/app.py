"""The Textual app. It passes keys and clicks to the shell, and puts what that draws on screen."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.color import Color
from textual.geometry import Size
from textual.timer import Timer

from engine.core.errors import HexfrontError
from saves.garbage import collect_briefly
from tui import keymap
from tui.commands.drawing import fitting_look
from tui.dialogs import Dialog
from tui.frame import Framer, Geometry
from tui.hexmap import Look
from tui.hexmap.widget import HexMap
from tui.inks import PAPER, TEXT, pane_colours
from tui.shell import Shell
from tui.widgets import Backdrop, Body, Lines

_BOX_WIDTH = 76


class Hexfront(App[None], inherit_bindings=False):
    TITLE = "Hexfront"
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    CSS = """
    Screen { layers: table dialog; overflow: hidden; }
    #head { height: 1; }
    #body { height: 1fr; }
    #side { dock: right; height: 100%; }
    #dialog { layer: dialog; position: absolute; padding: 0 1; display: none; background: ansi_default; }
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.shell = shell
        self.map: HexMap | None = None
        self._head, self._side, self._foot, self._dialog = map(Lines, ("head", "side", "foot", "dialog"))
        self._backdrop = Backdrop(id="_default")
        self._body = Body(self._side, id="body")
        self._framer: Framer | None = None
        self._placed: object = None
        self._covered = True
        self._pointed: object = None
        self._ticker: Timer | None = None
        self._disturbed = False
        shell.disturb = self._disturb

    def get_default_screen(self) -> Backdrop:
        return self._backdrop

    def compose(self) -> ComposeResult:
        yield from (self._head, self._body, self._foot, self._dialog)

    def on_mount(self) -> None:
        self.shell.tell_slips()
        self.paint()

    def on_resize(self, event: events.Resize) -> None:
        if self._body.is_mounted:
            self.paint(event.size)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            printable = event.is_printable and event.key != "space"
            self.press_key(event.character if printable and event.character else event.key, struck=True)
            if not self.message_queue_size and not self.shell.finished:
                self._backdrop.flush()
        elif isinstance(event, events.Paste):
            if dialog := self.shell.dialog:
                dialog.paste(event.text)
                self.paint()
        else:
            await super().on_event(event)

    def on_lines_pressed(self, message: Lines.Pressed) -> None:
        self.press_key(message.key)

    def on_hex_map_clicked(self, message: HexMap.Clicked) -> None:
        if not self.shell.dialog:
            self.shell.press(f"hex {message.hex}")
            if message.again or message.button == 3:
                self.shell.press("enter")
        self.paint()

    def _disturb(self) -> None:
        if not self._disturbed:
            self._disturbed = self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        self._disturbed = False
        self.shell.refresh()
        self.paint()

    def _tick(self) -> None:
        self._ticker = None
        self.shell.tick()
        self.paint()

    def press_key(self, key: str, struck: bool = False) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self.shell.quit()
        elif struck:
            self.shell.strike(key)
        else:
            self.shell.press(key)
        if self.shell.finished:
            self.exit()
        else:
            self.paint()

    def paint(self, size: Size | None = None) -> None:
        keymap.use(self.shell.settings.keys)
        geometry, dialog = Geometry(*(size or self.size)), self.shell.dialog
        hidden = any(each.placing == "whole" for each in self.shell.dialogs)
        self._paint_dialog(dialog, geometry, hidden)
        if not hidden:
            self._paint_game(geometry)
        self._covered = hidden
        if self.shell.bell:
            self.shell.bell = False
            self.bell()
        if self._ticker is None and (pause := self.shell.pause()) is not None:
            self._ticker = self.set_timer(pause, self._tick)

    def _paint_game(self, size: Geometry) -> None:
        shell, sitting = self.shell, self.shell.sitting
        if sitting is None:
            return
        if self.map is None or self._framer is None or self._framer.sitting is not sitting:
            if self.map:
                self.map.remove()
            self._framer, self.map = (
                Framer(sitting),
                HexMap(sitting.view.board, shell.look, shell.settings.zoom),
            )
            self._body.mount(self.map)
        self._side.styles.width, self._foot.styles.height = size.side, size.foot
        frame = self._framer.frame(size)
        self._head.styles.height = len(frame.head)
        if (self.map.look, self.map.theme) != (shell.look, shell.settings.theme):
            self.map.set_look(shell.look, shell.settings.theme)
        if self.map.zoom != shell.settings.zoom:
            self.map.set_zoom(shell.settings.zoom)
        self.map.show(frame.scene)
        # From under a cover the view is centred afresh: where the last player left it would tell a tale.
        if self.map.cursor != sitting.cursor or self._covered:
            self.map.move_cursor(sitting.cursor, centre=self._covered)
        hex = sitting.guide.pointed if sitting.guide else None
        if hex and self._pointed != (hex, sitting.cursor):
            self.map.reveal(hex)
        self._pointed = hex, sitting.cursor
        for widget, lines in ((self._head, frame.head), (self._side, frame.side), (self._foot, frame.foot)):
            widget.show(lines, shell.look, shell.settings.theme)

    def _paint_dialog(self, dialog: Dialog | None, size: Geometry, hidden: bool) -> None:
        widget = self._dialog
        widget.display = dialog is not None
        if dialog is None:
            return
        placing = "whole" if hidden else dialog.placing
        frame = 0 if placing == "whole" else 2
        width = min(_BOX_WIDTH, size.width) if placing == "box" else size.width
        lines = dialog.draw(max(width - frame - 2, 8), max(size.height - frame, 4))
        height = size.height if placing == "whole" else min(len(lines) + frame, size.height)
        left, top = (size.width - width) // 2, (size.height - height) // (2 if placing == "box" else 1)
        look, theme = self.shell.look, self.shell.settings.theme
        placed = (width, height, left, top, frame, look, theme)
        if placed != self._placed:
            self._placed = placed
            styles = widget.styles
            styles.width, styles.height, styles.offset = width, height, (left, top)
            own = pane_colours(look, theme)
            paper, ink = (
                Color(0, 0, 0, ansi=own.get(role, -1)) for role in (PAPER, TEXT)
            )  # -1: the terminal's
            styles.background = paper
            styles.border = ("ascii" if look == Look.ASCII else "round", ink) if frame else None
        widget.show(lines, look, theme)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the traceback with its local variables, which hold both sides' secrets."""
        self._exception = self._exception or error
        self._exception_event.set()
        self._close_messages_no_wait()


class _Local(Hexfront):
    """It has the process to itself."""

    def on_ready(self) -> None:
        collect_briefly()


def run(begin: Callable[[Shell], object], look: Look | None, data: Path | None) -> None:
    shell = Shell(look, fitting_look(Console()), data)

    async def play() -> Exception | None:
        # Within the loop, or a computer that moves first would think here, before the first frame.
        begin(shell)
        app = _Local(shell)
        await app.run_async()
        return app._exception

    try:
        fault = asyncio.run(play())
    except HexfrontError:  # `begin` has refused
        raise
    except Exception as error:
        fault = error
    finally:
        if workers := sys.modules.get("tui.workers"):
            workers.dismiss()
    if fault:
        from tui.faults import account

        raise HexfrontError(account(fault, shell.table)) from fault
