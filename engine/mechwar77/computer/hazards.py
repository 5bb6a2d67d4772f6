"""The dangers that no line of fire shows yet: the enemy's shells, and its vehicles closing in."""

from functools import cached_property
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.mechwar77 import spotting
from engine.mechwar77.computer import atlas
from engine.mechwar77.computer.appraisal import Appraisal, Foe, concentrations, worth_of
from engine.mechwar77.computer.atlas import Hexes
from engine.mechwar77.computer.gunnery import cover_in, harm_at, scatter, shell
from engine.mechwar77.counters import UnitType
from engine.mechwar77.state import TIGHT, Unit
from engine.mechwar77.view import SideView

CLOSES = 0.5  # the chance that a vehicle which could come alongside a lone unit does so
FINDS = 0.25  # and that one which could come within a fair range finds a line of fire
FAIR_RANGE = 4


class Rush(NamedTuple):
    foe: Foe
    hexes: Hexes  # those that it threatens
    chance: float
    takes: float  # the harm that it would do
    gives: float  # and suffer


class Barrage:
    """Shells are plotted at where units begin the turn, and land after they have moved (6.44)."""

    def __init__(self, view: SideView, appraisal: Appraisal) -> None:
        self.theatre, self.turn, enemy = view.theatre, view.state.turn, 1 - view.eye
        mortars = (foe.kind.weapon for foe in appraisal.foes if foe.kind.indirect and not foe.disruption)
        self._guns = [*concentrations(view, enemy), *(gun.attack for gun in mortars if gun)]
        self._harm: dict[tuple[UnitType, str], float] = {}
        seen = [
            unit
            for unit in view.on_map(view.eye)
            if self._guns and spotting.is_spotted_hex(view, enemy, unit.hex)
        ]
        self.targets = len(seen)
        self.beaten = self._beaten(view, seen)  # the share of its shells that each hex can expect

    def harm(self, kind: UnitType, hex: Hex, inside: bool) -> float:
        """The share of its worth that a unit would lose if every shell fell on it, counted one by one."""
        key = kind, cover_in(self.theatre, hex, inside)
        if key not in self._harm:
            self._harm[key] = sum(shell(self.theatre, gun, TIGHT, *key).harm for gun in self._guns)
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
    def __init__(self, view: SideView, appraisal: Appraisal, barrage: Barrage | None) -> None:
        self.appraisal, self.barrage, self.theatre = appraisal, barrage, view.theatre
        self._rushes: dict[tuple[UnitType, bool], list[Rush]] = {}

    @cached_property
    def watched(self) -> Hexes:
        """Where the enemy could call fire on a unit that has not shown itself (11.14)."""
        theatre, foes = self.theatre, self.appraisal.foes
        in_view = frozenset().union(*(foe.sees for foe in foes)) - theatre.ground.concealing
        return in_view.union(*(foe.sees & atlas.disc(theatre, foe.hex, spotting.CLOSE) for foe in foes))

    def shelling(self, kind: UnitType, hex: Hex, inside: bool, neighbours: int) -> float:
        """The share of its worth that this turn's shells and the next's would cost a unit in a hex."""
        barrage = self.barrage
        if barrage is None:
            return 0.0
        share = barrage.beaten.get(hex, 0.0)
        if hex in self.watched:  # what can drive off loses only its shot
            share += (0.7 if kind.rides else 0.25) * (1 + neighbours) / 6 / (1 + barrage.targets)
        return share and min(0.7, share * barrage.harm(kind, hex, inside))

    def rushes(self, kind: UnitType, depleted: bool) -> list[Rush]:
        """How the enemy's vehicles could bring a unit of this type under fire in one move."""
        if (kind, depleted) not in self._rushes:
            theatre, found = self.theatre, []
            for foe in self.appraisal.foes:
                if not foe.kind.vehicle or foe.rooted or foe.kind.indirect:
                    continue
                for distance, chance in ((1, CLOSES), (FAIR_RANGE, FINDS))[
                    : 1 + self.appraisal.doctrine.seasoned
                ]:
                    takes = harm_at(theatre, foe.kind, foe.depleted, kind, distance)
                    if takes > 0.3:
                        hexes = (atlas.alongside if distance == 1 else atlas.under_guns)(
                            theatre, foe.kind, foe.hex
                        )
                        gives = harm_at(theatre, kind, depleted, foe.kind, distance)
                        found.append(Rush(foe, hexes, chance, takes, gives))
            self._rushes[kind, depleted] = found
        return self._rushes[kind, depleted]
