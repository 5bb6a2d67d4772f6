"""Units as they are typed into the calculator: a type's name, or the figures on a counter."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from engine.core.errors import DataError
from engine.core.reckoning import Names, tagged
from engine.mechwar77.counters import UnitType
from engine.mechwar77.kit import Counter, Role, Weapon

_FIGURES = re.compile(
    r"(?:(?P<attack>\d\d?) ?(?P<cls>R\*|[RMHG]) ?(?P<range>\d\d?)?(?: ?/ ?|$))?"
    r"(?:(?P<hard>\[)?(?P<defense>\d\d?)\]?(?: (?P<move>\d\d?))?)?",
    re.IGNORECASE | re.ASCII,
)
_TAGS = ("hard", "soft", "truck", "helicopter", "vehicle")
_ANY_RANGE, _VEHICLE_MOVE, _LONGEST_ASSAULT = 99, 6, 2


class Units:
    def __init__(self, counters: Mapping[str, Mapping[str, Counter]]) -> None:
        self._names = Names[UnitType]("unit type")
        for army, types in counters.items():
            for key, counter in types.items():
                name, keys = f"{army} {key}", (key, *counter.spellings)
                figures = [
                    getattr(counter, each) for each in ("weapon", "missile", "defense", "hard", "roles")
                ]
                alike = (*figures, counter.flak, counter.assault_range)
                spellings = (
                    *keys,
                    *(f"{army} {each}" for each in keys),
                    *(f"{each} {army}" for each in keys),
                )
                self._names.add(name, UnitType(name, counter), alike, *spellings)

    def firer(self, text: str) -> UnitType:
        return self._read(text, "attack")

    def target(self, text: str) -> UnitType:
        return self._read(text, "defense")

    def fighter(self, text: str) -> UnitType:
        """One that both attacks and is attacked."""
        return self._read(text, "attack", "defense")

    def _read(self, text: str, *needed: str) -> UnitType:
        figures, tags = tagged(text, _TAGS)
        found = _FIGURES.fullmatch(figures)
        if text in self._names or not found:
            return self._names.find(text)
        if missing := [name for name in needed if not found[name]]:
            raise DataError(f"{text!r} gives no {missing[0]}; write a counter like '16 M 12 / [17]'.")
        return UnitType("unit", _counter(found, tags))


def _counter(found: re.Match[str], tags: list[str]) -> Counter:
    cls: Any = (found["cls"] or "").upper()
    weapon = Weapon(int(found["attack"]), cls, int(found["range"] or _ANY_RANGE)) if cls else None
    hard = bool(found["hard"]) or "hard" in tags
    move = int(found["move"] or (_VEHICLE_MOVE if hard or {*tags} - {"soft"} else 1))
    on_foot = cls == "R" and move <= 1
    roles = tuple(role for role in get_args(Role) if role in tags or (role == "infantry" and on_foot))
    defense = int(found["defense"] or 0)
    return Counter(
        "Unit", "000", defense, move, "printed", hard, weapon, roles=roles, assault_range=_LONGEST_ASSAULT
    )
