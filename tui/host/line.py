"""One SSH session: a terminal at the far end, and the app that runs for it."""

from __future__ import annotations

import asyncio
import contextvars
import logging
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

import asyncssh
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser

from tui.hexmap import Look
from tui.host.keyboard import Keyboard
from tui.host.remote_app import CRASHED, RESTORE, RemoteApp
from tui.host.visit import Visit

if TYPE_CHECKING:
    from tui.host.door import Door

_GRACE = 2  # seconds for a last message to reach a client
_RESIZE_WAIT = _STALL_WAIT = 0.1
log = logging.getLogger("hexfront")


def fitting_look(terminal: str, environment: Mapping[str, str]) -> Look:
    """From the little that ssh passes on. The player can change it, and the host remembers."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf8")
    if "utf8" not in locale.lower().replace("-", "") or terminal.startswith(("vt", "dumb", "linux")):
        return Look.ASCII
    if environment.get("COLORTERM") in ("truecolor", "24bit") or terminal.endswith(
        ("direct", "kitty", "ghostty")
    ):
        return Look.TRUECOLOR
    return Look.COLOURS_256 if "256" in terminal and not environment.get("NO_COLOR") else Look.NO_COLOUR


class Line(asyncssh.SSHServerSession[bytes]):
    """It takes a shell request with a terminal, and leaves commands and subsystems to be refused."""

    def __init__(self, door: Door) -> None:
        self.door, self.limits = door, door.host.limits
        self.keyboard = Keyboard(self.limits)
        self.app: RemoteApp | None = None
        self.visit: Visit | None = None
        self._paused = self._dropped = self._ended = False
        self._resize: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(self.limits.unsent)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self.hang_up("Hexfront needs a terminal: connect with ssh -t.")
        else:
            self.door.host.keep(asyncio.create_task(self._run(), context=contextvars.Context()))

    async def _run(self) -> None:
        channel, door = self._channel, self.door
        try:
            if not self._ended:
                look = fitting_look(channel.get_terminal_type() or "", channel.get_environment())
                self.visit = Visit(door.host, door.name, look)
                self.visit.show_menu()
                self.app = RemoteApp(self.visit, self)
                await self.app.run_async(size=self._size())
        except Exception:
            log.exception("A connection met a fault")
            self.hang_up(CRASHED)
        finally:
            self.hang_up("")
            if self.visit:
                self.visit.stand_up()
            self.app = self.visit = None
            # These two caches of methods keep every object that has called them, and so its whole app.
            StylesCache.get_inner_outer.cache_clear()
            XTermParser._parse_extended_key.cache_clear()
            door.host.tidy_soon()

    def hang_up(self, farewell: str) -> None:
        if self._ended:
            return
        self.write(RESTORE * bool(self.app) + f"{farewell}\r\n" * bool(farewell))
        self._ended = True
        if self.app:
            self.app.exit()
        self._channel.exit(int(bool(farewell)))
        asyncio.get_running_loop().call_later(
            _GRACE, self.door.connection.abort, context=contextvars.Context()
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self.hang_up("")

    def eof_received(self) -> bool:
        return True

    # Input

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.door.heard = monotonic()
        if not self._ended and not self.keyboard.receive(data):
            self.hang_up("That was more input than the host takes at once.")

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        """Dragging a window's edge sends many sizes, and each would cost a whole frame."""
        if self._resize is None:
            self._resize = asyncio.get_running_loop().call_later(_RESIZE_WAIT, self._resized)

    def _resized(self) -> None:
        self._resize = None
        if self.app and not self._ended:
            self.app.resize_to(*self._size())

    def _size(self) -> tuple[int, int]:
        asked = self._channel.get_terminal_size()
        bounds = zip(asked[:2], (80, 24), self.limits.smallest, self.limits.largest, strict=True)
        width, height = (max(least, min(size or usual, most)) for size, usual, least, most in bounds)
        return width, height

    # Output

    def write(self, text: str) -> None:
        if not self._ended:
            with suppress(BrokenPipeError):
                self._channel.write(text.encode(errors="replace"))

    def write_frame(self, text: str) -> None:
        """A client that falls behind misses frames, and is sent a whole one when it has caught up."""
        if not self._dropped and not self._behind():
            self.write(text)
        elif not self._dropped:
            self._dropped = True
            self._catch_up()

    def _behind(self) -> bool:
        # asyncssh pauses a session only for the client's window, and a client may grant more than it reads.
        transport = self.door.connection._transport
        return self._paused or bool(transport and transport.get_write_buffer_size() > self.limits.unsent)

    def _catch_up(self) -> None:
        if self._behind() and not self._ended:
            asyncio.get_running_loop().call_later(_STALL_WAIT, self._catch_up)
        elif self.app:
            self._dropped = False
            self.app.redraw()

    def pause_writing(self) -> None:
        self._paused = True

    def resume_writing(self) -> None:
        self._paused = False
