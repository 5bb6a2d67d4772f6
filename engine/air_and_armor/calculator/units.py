"""Units as they are typed into the calculator: steps, then equipment, an id or the counter's values."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from engine.air_and_armor.counters import UnitType
from engine.air_and_armor.kit import (
    HEX_TERRAIN,
    RIVERS,
    Aircraft,
    Altitude,
    Charts,
    Counter,
    Counters,
    Helicopter,
    Profile,
)
from engine.air_and_armor.scenario import Army
from engine.core.errors import DataError
from engine.core.reckoning import Names, tagged

HINDRANCES = ("disrupted", "gas", "contaminated", "mines")
_VALUES = re.compile(r"([0-9]{1,2}(-[0-9]{1,2})?-[1-9][0-9]?)(?: (infantry|mech|armor|hq))?", re.IGNORECASE)
_STEPS = re.compile(r"([0-9]{1,2})(?: ?[x×] ?| (?:steps? (?:of )?)?)(.+)", re.IGNORECASE)


class Group(NamedTuple):
    name: str
    steps: int
    type: UnitType
    tags: list[str]

    def tag(self, among: tuple[str, ...], otherwise: str) -> str:
        return next((tag for tag in self.tags if tag in among), otherwise)


class Flight(NamedTuple):
    name: str
    steps: int
    type: Any  # a Helicopter or an Aircraft
    nation: str


def _counted(text: str, names: Names[Any]) -> tuple[int, str]:
    """A figure in front is the steps, unless it is part of the name, as in "12 artillery"."""
    found = _STEPS.fullmatch(text)
    if not found or (text in names and found[2] not in names):
        return 1, text
    if not int(found[1]):
        raise DataError(f"{text!r} has no steps.")
    return int(found[1]), found[2]


def _models(equipment: str) -> list[str]:
    """A "T-64/72" is either, and a "D-20, towed" is a D-20."""
    either = re.fullmatch(r"(\D+)(\d+)/(\d+)", equipment)
    short = [either[1] + either[2], either[1] + either[3]] if either else re.split(", | on ", equipment)[:1]
    return [equipment, *short]


class Units:
    def __init__(self, counters: Counters, charts: Charts) -> None:
        self._counters, self._charts = counters, charts
        self._ground = Names[UnitType]("unit")
        self._helicopters, self._aircraft = Names[Flight]("helicopter"), Names[Flight]("aircraft")
        for designation, toe in counters.formations.items():
            for name, counter in toe.units.items():
                kind = UnitType(designation, toe, name, counter, Army("NATO", ()), charts)
                spellings = (counter.id, *kind.ids, *_models(counter.equipment))
                self._ground.add(kind.key, kind, (kind.values, kind.infantry, kind.hq, kind.flak), *spellings)
        for key, helicopter in counters.helicopters.items():
            self._flyer(self._helicopters, key, key, helicopter, helicopter.nation)
        for nation, types in counters.aircraft.items():
            for key, aircraft in types.items():
                self._flyer(self._aircraft, f"{nation} {key}", key, aircraft, nation)

    @staticmethod
    def _flyer(names: Names[Flight], name: str, key: str, kind: Helicopter | Aircraft, nation: str) -> None:
        names.add(
            name, Flight(key, 1, kind, nation), kind, key, kind.name, kind.name.removeprefix(key) or key
        )

    def group(self, text: str) -> Group:
        text, tags = tagged(text, (*HINDRANCES, *HEX_TERRAIN, *RIVERS))
        steps, name = _counted(text, self._ground)
        if found := _VALUES.fullmatch(name):
            return Group(name, steps, self._made(found), tags)
        kind = self._ground.find(name)
        return Group(f"{kind.counter.equipment} ({kind.values})", steps, kind, tags)

    def _made(self, found: re.Match[str]) -> UnitType:
        kind: Any = (found[3] or "armor").lower()
        if found[2] and kind != "hq":
            kind = "artillery"
        toe = next(iter(self._counters.formations.values()))
        return UnitType(
            "typed", toe, found[1], Counter("x", kind, "", found[1], 1, 1), Army("NATO", ()), self._charts
        )

    def helicopter(self, text: str) -> Flight | None:
        return _flight(text, self._helicopters, _typed_helicopter)

    def aircraft(self, text: str) -> Flight | None:
        return _flight(text, self._aircraft, _typed_aircraft)

    def flyer(self, text: str) -> Flight | None:
        """Either."""
        rotary = _counted(text, self._helicopters)[1] in self._helicopters
        return self.helicopter(text) if rotary else self.aircraft(text)


def _flight(text: str, names: Names[Flight], typed: Callable[[Profile, int], object]) -> Flight | None:
    """Figures are fire-defense, in whichever mode it flies."""
    steps, name = _counted(text, names)
    if found := re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})", name):
        return Flight(name, steps, typed(Profile(int(found[1])), int(found[2])), "")
    return names.find(name)._replace(steps=steps) if text else None


def _typed_helicopter(fire: Profile, defense: int) -> Helicopter:
    return Helicopter("typed", "US", fire, fire, defense, halved_at_night=True)


def _typed_aircraft(fire: Profile, defense: int) -> Aircraft:
    return Aircraft("typed", Altitude(defense, fire, fire), Altitude(defense, fire, fire))
