"""A remote terminal's bytes as Textual events, at a pace that leaves the host to everybody else."""

import asyncio
import codecs
from collections.abc import Callable, Iterable
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from tui.host.limits import Limits

_ESCAPE_WAIT = 0.11  # just over the parser's own, after which an Escape is known to be alone
_BREATH = 0.001


class Keyboard:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._parser, self._unparsed = XTermParser(), 0
        self._waiting, self._arrived = "", asyncio.Event()
        self._credit, self._credited = float(limits.burst), monotonic()

    def receive(self, data: bytes) -> bool:
        """False if more is waiting than a person could have typed or pasted."""
        self._waiting += self._decoder.decode(data)
        self._arrived.set()
        return len(self._waiting) <= self._limits.backlog

    async def run(self, deliver: Callable[[Message], object]) -> None:
        while True:
            if self._waiting:
                char, self._waiting = self._waiting[0], self._waiting[1:]
                found = self._parsed(lambda: self._parser.feed(char))  # noqa: B023
            else:
                self._arrived.clear()
                try:
                    async with asyncio.timeout(_ESCAPE_WAIT if self._unparsed else None):
                        await self._arrived.wait()
                    continue
                except TimeoutError:
                    found = self._parsed(self._parser.tick) or await self._silence()
            for event in found:
                deliver(event)
                await self._pace()

    async def _silence(self) -> list[Message]:
        await self._arrived.wait()
        return []

    def _parsed(self, parse: Callable[[], Iterable[Message]]) -> list[Message]:
        self._unparsed += 1
        try:
            found = list(parse())
        except Exception:  # it has no error of its own: odd sequences raise whatever they happen to
            found, self._unparsed = [], self._limits.backlog + 1
        if self._unparsed > self._limits.backlog:  # or a paste that never ends
            self._parser, self._unparsed = XTermParser(), 0
        elif found and not self._parser._awaiting.timeout:
            self._unparsed = 0
        # The window's size comes from SSH alone, and never from what is typed.
        self._parser.mouse_pixels = False
        return [each for each in found if isinstance(each, events.Key | events.MouseEvent | events.Paste)]

    async def _pace(self) -> None:
        now, rate = monotonic(), self._limits.events_a_second
        self._credit = min(self._credit + (now - self._credited) * rate, self._limits.burst) - 1
        self._credited = now
        await asyncio.sleep(max(-self._credit / rate, _BREATH))
