"""Events that are one line of words, for whatever has no event of its own."""

from engine.core.events import Event
from engine.core.hexes import NOWHERE, Hex


class Announced(Event, tag="announced"):
    news: str
    case: str
    hex: Hex = NOWHERE

    def text(self) -> str:
        return self.news

    def cites(self) -> str:
        return self.case

    def where(self) -> tuple[Hex, ...]:
        return (self.hex,) if self.hex else ()


class Disclosed(Announced, tag="disclosed"):
    """An announcement that gives a secret away."""

    reveals = True
