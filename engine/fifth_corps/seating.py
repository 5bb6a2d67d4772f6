"""Finding every unit a hex of its own to set up in: a matching, by augmenting paths."""

from collections.abc import Callable, Sequence

from engine.core.hexes import Hex


def seat(
    id: str, wishes: Callable[[str], Sequence[Hex]], holders: dict[Hex, str], tried: set[Hex] | None = None
) -> list[tuple[str, Hex]]:
    """The placings, in a possible order, that give a unit a hex; none if it cannot have one.

    It takes the first free hex of its `wishes`, or else one whose holder can be moved on. `holders` follows.
    """
    tried = set() if tried is None else tried
    for hex in sorted(wishes(id), key=holders.__contains__):
        if hex not in tried:
            tried.add(hex)
            moves = seat(holders[hex], wishes, holders, tried) if hex in holders else []
            if moves or hex not in holders:
                holders[hex] = id
                return [*moves, (id, hex)]
    return []
