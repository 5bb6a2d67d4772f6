"""Telling each eye what has changed on the map, at a cost that goes by the change and not by the army."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from operator import ne
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.core.events import Picture, Redrawn
from engine.core.eyes import Eye
from engine.core.hexes import Hex

Stacks = Mapping[Hex, Sequence[Struct]]
Part = Collection[Hex] | None  # some hexes, or the whole map


class Scenery(NamedTuple):
    """All that the pictures are drawn from. Leaving out what they never show spares drawing them."""

    stacks: Stacks  # lists of units, which bear on their own hex only and whose fields are immutable
    rest: bytes  # whatever may bear on any hex
    touched: Part = ()  # for a game that follows its units' changes itself, and gives no `stacks`


class Drawings:
    """The picture that each eye was last given, and a copy of the scenery that it came from."""

    def __init__(self, pictures: dict[Eye, Picture]) -> None:
        self._pictures = pictures
        self._stacks: dict[Hex, list[Struct]] = {}
        self._rest: bytes | None = None

    def stale(self, scenery: Scenery) -> Part:
        """The hexes that may look different since this was last asked."""
        stacks, kept = scenery.stacks, self._stacks
        hexes = list(compress(stacks, map(ne, stacks.values(), map(kept.get, stacks))))
        for hex in hexes:
            kept[hex] = list(map(replace, stacks[hex]))
        if len(kept) > len(stacks):
            for hex in kept.keys() - stacks.keys():
                del kept[hex]
                hexes.append(hex)
        rest, self._rest = self._rest, scenery.rest
        return None if rest != scenery.rest or scenery.touched is None else [*hexes, *scenery.touched]

    def changes(self, eye: Eye, now: Picture, part: Part) -> Redrawn | None:
        """`now` is right in `part`, and the rest of the map is as it was."""
        drawn = self._pictures[eye]
        hexes = drawn.keys() | now.keys() if part is None else part
        changed = {hex: now.get(hex, ()) for hex in sorted(hexes) if drawn.get(hex, ()) != now.get(hex, ())}
        drawn.update(changed)
        return Redrawn(changed) if changed else None
