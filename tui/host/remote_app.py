"""The app as it runs for a remote player: it writes to their channel, and can reach nothing else."""

from __future__ import annotations

import asyncio
import logging
import sys
from typing import TYPE_CHECKING, Any

from rich.color import ColorSystem
from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tui.app import Hexfront
from tui.host.visit import Visit

if TYPE_CHECKING:
    from tui.host.line import Line

# The other screen, no cursor, no wrapping, and pastes in brackets.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h", "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[0m\x1b[?1049l"
# Clicks and drags only: each report of a hovering mouse would cost as much as a key.
_MOUSE = {True: "\x1b[?1002h\x1b[?1006h", False: "\x1b[?1006l\x1b[?1002l"}
RESTORE = _MOUSE[False] + _LEAVE
CRASHED = "Hexfront met a fault of its own. Every order that was confirmed is saved: log in again to go on."
log = logging.getLogger("hexfront")


class ChannelDriver(Driver):
    _app: RemoteApp

    def write(self, data: str) -> None:
        self._app.line.write_frame(data)

    def start_application_mode(self) -> None:
        self._app.line.write(_ENTER)
        # The parser's events must be made in this app's context, which the task inherits.
        self._reader = asyncio.create_task(self._app.line.keyboard.run(self.process_message))

    def send_message(self, message: Any) -> None:
        self._app.post_message(message)

    def disable_input(self) -> None:
        self._reader.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """A browser would open on the host."""


class RemoteApp(Hexfront):
    def __init__(self, visit: Visit, line: Line) -> None:
        super().__init__(visit)
        self.line, self.driver_class = line, ChannelDriver
        self._mouse = False
        # Styles keep the escape codes of whoever draws them first, so each look has its own palette instead.
        self.console._color_system = ColorSystem.TRUECOLOR
        # Textual swaps these in while an app runs, and apps that overlap would swap the wrong ones back.
        self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]

    def resize_to(self, width: int, height: int) -> None:
        size = Size(width, height)
        with self._context():
            self.post_message(events.Resize(size, size))

    def redraw(self) -> None:
        self.call_later(lambda: self.screen.refresh(layout=True))

    def paint(self, size: Size | None = None) -> None:
        if self._mouse != self.shell.settings.mouse:
            self._mouse = self.shell.settings.mouse
            self.line.write(_MOUSE[self._mouse])
        super().paint(size)

    def press_key(self, key: str, struck: bool = False) -> None:
        try:
            super().press_key(key, struck)
        except SystemExit as error:  # it would end the event loop, and with it everybody's game
            raise RuntimeError("A key asked the host to exit") from error

    def bell(self) -> None:
        self.line.write("\a")

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the traceback with its local variables, which hold both sides' secrets."""
        room = self.line.visit and self.line.visit.room
        log.error("A connection met a fault%s", f" in game {room.fixture.id}" if room else "", exc_info=error)
        self.line.hang_up(CRASHED)
        self._close_messages_no_wait()
