"""Names in a player's files that the rules look up letter for letter, put into their proper spelling."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import msgspec

from engine.core.names import spelling

Names = Mapping[str, Collection[str]]  # a key of a file -> the names that may stand under it


def _mechwar(kit: Any) -> Names:
    sides = [army.name for army in kit.scenario.sides]
    named = dict.fromkeys(("side", "winner", "otherwise", "ratio_of", "deploys_first"), sides)
    return {**named, "kind": kit.charts.mines, "flak": kit.charts.flak.rows}


def _air_and_armor(kit: Any) -> Names:
    counters = kit.counters
    return {
        **dict.fromkeys(("alert", "attached", "independent", "shared_artillery"), counters.formations),
        "helicopters": counters.helicopters,
        "aircraft": {name for types in counters.aircraft.values() for name in types},
        "stage": {stage.name for stage in kit.scenario.setup},
    }


def _fifth_corps(kit: Any) -> Names:
    designations = [name for formation in kit.counters.formations.values() for name in formation.units]
    return {"fired_by": kit.counters.types, "columns": designations}


_NAMES: dict[str, Callable[[Any], Names]] = {
    "mechwar77": _mechwar,
    "air-and-armor": _air_and_armor,
    "fifth-corps": _fifth_corps,
}


def respelt(game: str, kit: Any) -> Any:
    names = _NAMES[game](kit) if game in _NAMES else {}

    def mended(value: Any, known: Collection[str]) -> Any:
        if isinstance(value, str):
            return value if value in known or not known else spelling(value, known) or value
        if isinstance(value, list | tuple):
            return [mended(item, known) for item in value]
        if isinstance(value, dict):
            flat = not any(isinstance(item, dict | list | tuple) for item in value.values())
            inner = known if flat else ()
            return {mended(key, inner): mended(item, names.get(key, inner)) for key, item in value.items()}
        return value

    return msgspec.convert(mended(msgspec.to_builtins(kit), ()), type(kit))
