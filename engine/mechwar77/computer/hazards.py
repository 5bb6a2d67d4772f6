"""The dangers that no line of fire shows yet: the enemy's shells, and its vehicles closing in."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.mechwar77 import spotting
from engine.mechwar77.computer import atlas
from engine.mechwar77.computer.appraisal import Appraisal, concentrations, worth_of
from engine.mechwar77.computer.foes import Foe
from engine.mechwar77.computer.gunnery import cover_in, harm_at, scatter, shell
from engine.mechwar77.counters import UnitType
from engine.mechwar77.masks import Mask
from engine.mechwar77.state import TIGHT, Unit
from engine.mechwar77.view import SideView

CLOSES = 0.5  # the chance that a vehicle which could come alongside a lone unit does so
FINDS = 0.25  # and that one which could come within range finds a line of fire
RANGES = (13, 9, 4)  # those that it might choose between
SERIOUS = 0.3  # the harm that makes it worth its while
FORESEEN = 0.8  # the share of the shells that falls where even a true forecast has them


class Rush(NamedTuple):
    foe: Foe
    hexes: Mask  # those that it threatens
    chance: float
    takes: float  # the harm that it would do
    gives: float  # and suffer


class Barrage:
    """Shells are plotted at where units begin the turn, and land after they have moved (6.44)."""

    def __init__(self, view: SideView, appraisal: Appraisal) -> None:
        self.theatre, self.turn, enemy = view.theatre, view.state.turn, 1 - view.eye
        mortars = (foe.kind.weapon for foe in appraisal.foes if foe.kind.indirect and not foe.disruption)
        self.guns = [*concentrations(view, enemy), *(gun.attack for gun in mortars if gun)]
        self._harm: dict[tuple[UnitType, str], float] = {}
        masks, spotted = view.theatre.masks, spotting.spotted_hexes(view, enemy) if self.guns else 0
        # Most shells scatter, so an unseen unit is hardly safer if the next hex is seen (6.48).
        seen = [unit for unit in view.on_map(view.eye) if spotted & masks.within(unit.hex, 1)]
        self.targets = len(seen)
        # The share of its shells that each hex can expect.
        self.beaten = self._beaten(view, seen) if appraisal.doctrine.seasoned else {}
        if shells := appraisal.forecast.shells:
            foreseen = FORESEEN * appraisal.forecast.trust
            self.beaten = {hex: share * (1 - foreseen) for hex, share in self.beaten.items()}
            for aim, air in shells:
                for hex, chance in scatter(view, enemy, aim, air):
                    self.beaten[hex] = self.beaten.get(hex, 0.0) + foreseen * chance / len(shells)

    def harm(self, kind: UnitType, hex: Hex, inside: bool) -> float:
        """The share of its worth that a unit would lose if every shell fell on it, counted one by one."""
        key = kind, cover_in(self.theatre, hex, inside)
        if key not in self._harm:
            self._harm[key] = sum(shell(self.theatre, gun, TIGHT, *key).harm for gun in self.guns)
        return self._harm[key]

    def _beaten(self, view: SideView, seen: list[Unit]) -> dict[Hex, float]:
        prizes: dict[Hex, float] = {}
        for unit in seen:
            kind = view.type(unit)
            settled = kind.rides or unit.disruption or view.board.terrain[unit.hex]
            prize = self.harm(kind, unit.hex, unit.inside) * worth_of(view, unit) * (1 if settled else 0.5)
            prizes[unit.hex] = prizes.get(unit.hex, 0.0) + prize
        falls = {aim: scatter(view, 1 - view.eye, aim) for aim in prizes}
        appeal = {aim: sum(chance * prizes.get(hex, 0) for hex, chance in falls[aim]) ** 3 for aim in prizes}
        total, beaten = sum(appeal.values()) or 1, dict[Hex, float]()
        for aim, weight in appeal.items():
            for hex, chance in falls[aim]:
                beaten[hex] = beaten.get(hex, 0.0) + chance * weight / total
        return beaten


class Hazards:
    def __init__(self, view: SideView, appraisal: Appraisal, barrage: Barrage) -> None:
        self.appraisal, self.barrage, self.theatre = appraisal, barrage, view.theatre
        self._rushes: dict[tuple[UnitType, bool], list[Rush]] = {}

    @cached_property
    def watched(self) -> Mask:
        """Where the enemy could call fire on a unit that has not shown itself (11.14)."""
        masks, watched = self.theatre.masks, 0
        open_ground = ~masks.of_area(self.theatre.ground.concealing)
        for foe in self.appraisal.foes:
            watched |= foe.sees & (open_ground | masks.within(foe.hex, spotting.CLOSE))
        return watched

    def shelling(self, kind: UnitType, hex: Hex, inside: bool, neighbours: int) -> float:
        """The share of its worth that this turn's shells and the next's would cost a unit in a hex."""
        barrage = self.barrage
        share = barrage.beaten.get(hex, 0.0)
        if self.watched & self.theatre.masks.within(hex, 1):
            appeal = (1 + neighbours) ** 2  # the guns go for the thickest crowd
            # What can drive off loses only its shot.
            share += (0.7 if kind.rides else 0.3) / 6 * appeal / (appeal + barrage.targets)
        return share and min(0.7, share * barrage.harm(kind, hex, inside))

    def rushes(self, kind: UnitType, depleted: bool) -> list[Rush]:
        """How the enemy could bring a unit of this type under fire in one move."""
        if (kind, depleted) not in self._rushes:
            mobile = (f for f in self.appraisal.foes if not (f.rooted or f.kind.rides or f.kind.indirect))
            self._rushes[kind, depleted] = [rush for foe in mobile for rush in self._by(foe, kind, depleted)]
        return self._rushes[kind, depleted]

    def _by(self, foe: Foe, kind: UnitType, depleted: bool) -> Iterator[Rush]:
        theatre = self.theatre

        def exchange(distance: int) -> tuple[float, float]:
            return (
                harm_at(theatre, foe.kind, foe.depleted, kind, distance),
                harm_at(theatre, kind, depleted, foe.kind, distance),
            )

        if (close := exchange(1))[0] > SERIOUS and foe.kind.vehicle:
            yield Rush(foe, atlas.alongside(theatre, foe.kind, foe.hex), CLOSES, *close)
        ranged = {distance: exchange(distance) for distance in RANGES}
        distance = max(ranged, key=lambda each: ranged[each][0] - ranged[each][1] / 2)  # the foe chooses
        if ranged[distance][0] > SERIOUS:
            yield Rush(foe, atlas.under_guns(theatre, foe.kind, foe.hex, distance), FINDS, *ranged[distance])
