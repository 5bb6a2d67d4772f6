"""Bridges, as orders and saves name them."""

from functools import lru_cache

from engine.core.hexes import Hex, label, parse_hex

Bridge = str  # its two hexes, the lower first: "2120/2121"


@lru_cache(maxsize=1 << 14)
def bridge_at(a: Hex, b: Hex) -> Bridge:
    return f"{label(min(a, b))}/{label(max(a, b))}"


@lru_cache(maxsize=1 << 12)
def ends(word: str) -> tuple[Hex, ...]:
    """The two hexes of a hexside, the lower first; none if the word is not one."""
    hexes = [parse_hex(part) for part in word.split("/")]
    return tuple(sorted(filter(None, hexes))) if len(hexes) == 2 and all(hexes) else ()


def read_bridge(word: str) -> Bridge | None:
    """Either hex may be written first."""
    hexes = ends(word)
    return bridge_at(*hexes) if hexes else None
