"""Where one side stands, and what it controls from there (7.1). Both sides can see all of this."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from engine.air_and_armor.terrain import Ground
from engine.core.hexes import Hex

Post = tuple[Hex, tuple[str, ...]]  # a unit's hex, and its `UnitType.zones`


class Front(NamedTuple):
    held: frozenset[Hex]
    near: frozenset[Hex]  # adjacent to one that is held
    zone: frozenset[Hex]


@lru_cache(maxsize=1024)
def controlled(ground: Ground, hex: Hex, zones: tuple[str, ...]) -> tuple[Hex, ...]:
    return tuple(near for near in ground.board.neighbours(hex) if ground.row(near).zone in zones)


@lru_cache(maxsize=32)
def front_of(ground: Ground, posts: frozenset[Post]) -> Front:
    held = frozenset([hex for hex, _ in posts])
    near = frozenset(chain.from_iterable(map(ground.board.neighbours, held)))
    return Front(held, near, frozenset().union(*[controlled(ground, hex, zones) for hex, zones in posts]))
