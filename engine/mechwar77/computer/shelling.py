"""Indirect fire: where shells or smoke do most, scatter and the side's own units considered (6.48)."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple

from engine.core.hexes import Hex, label
from engine.core.lines import trace
from engine.mechwar77 import spotting
from engine.mechwar77.computer import objectives
from engine.mechwar77.computer.appraisal import Appraisal, worth_of
from engine.mechwar77.computer.foes import Foe
from engine.mechwar77.computer.gunnery import cover_in, gain, scatter, shell, standing_at
from engine.mechwar77.masks import Mask
from engine.mechwar77.state import LOOSE, MINES, SMOKE, TIGHT, Plot, Unit
from engine.mechwar77.view import SideView

WORTH_A_MISSION = 0.05  # points


class Mission(NamedTuple):
    points: float
    plot: Plot
    reason: str
    foe: Foe | None = None


class Shelling:
    """`bound` is where each of the side's units will stand when the shells land."""

    def __init__(self, view: SideView, appraisal: Appraisal, bound: dict[str, Hex]) -> None:
        self.view, self.appraisal, self.bound = view, appraisal, bound
        self._missions: dict[tuple[int, bool, str], list[Mission]] = {}
        self._used: dict[tuple[Foe | None, str], int] = {}

    def best(
        self, strength: int, patterns: list[str], air: bool = False, gun: Unit | None = None
    ) -> Mission | None:
        view = self.view
        weapon = view.type(gun).weapon if gun else None
        missions = [
            mission._replace(points=mission.points * self._fading(mission))
            for pattern in patterns
            for mission in self._all(strength, air, pattern)
            if not (gun and weapon)
            or weapon.minimum_range <= view.grid.distance(gun.hex, mission.plot.hex) <= weapon.range
        ]
        return max(missions, key=lambda mission: mission.points, default=None)

    def call(self, mission: Mission) -> None:
        key = mission.foe, mission.plot.weapon
        self._used[key] = self._used.get(key, 0) + 1

    def _fading(self, mission: Mission) -> float:
        rate = 0.55 if mission.plot.weapon in (SMOKE, MINES) else 0.95
        return rate ** self._used.get((mission.foe, mission.plot.weapon), 0)

    def _all(self, strength: int, air: bool, pattern: str) -> list[Mission]:
        key = strength * (pattern in (TIGHT, LOOSE)), air, pattern
        if key not in self._missions:
            if pattern == SMOKE:
                found = self._screens(air)
            else:
                found = self._minefields() if pattern == MINES else self._barrages(strength, air, pattern)
            self._missions[key] = [mission for mission in found if mission.points > WORTH_A_MISSION]
        return self._missions[key]

    def _spots(self, hex: Hex) -> bool:
        return bool(self._spotted & self.appraisal.bits[hex])

    @cached_property
    def _spotted(self) -> Mask:
        return spotting.spotted_hexes(self.view, self.view.eye)

    @cached_property
    def _aims(self) -> list[tuple[Hex, Foe, Hex]]:
        """Each aim, its target and where that is expected. Shells mostly scatter, so the next hex will do."""
        aims = []
        for foe, hex, chance in self._expected:
            spotted = filter(self._spots, (hex, *self.view.board.neighbours(hex)))
            tried = 7 if self.appraisal.doctrine.seasoned and chance > 0.3 else 1 + 2 * foe.hidden
            aims += [(aim, foe, hex) for aim in islice(spotted, tried)]
        return aims

    @cached_property
    def _expected(self) -> list[tuple[Foe, Hex, float]]:
        """Where each foe may be after the Movement Phase, and the chance of that (6.44)."""
        view, appraisal, expected = self.view, self.appraisal, []
        duels = (appraisal.duels(view.type(u), u.depleted, u.hex, u.inside) for u in view.on_map(view.eye))
        engaged = {duel.foe for each in duels for duel in each if duel.takes > 0.2 and not duel.unseen}
        advancing = objectives.is_attacker(view, 1 - view.eye)
        for foe in appraisal.foes:
            stays = 0.75 if foe.kind.rides or view.board.terrain[foe.hex] else 0.35
            if not (foe.kind.rides or foe.kind.indirect):
                # One that has a good shot will take it; an attacker that has none will come on.
                stays = 0.8 if foe in engaged or foe.blocks else stays * (0.6 if advancing else 1.2)
            stays = 1 if foe.rooted else 1 - foe.intent.chance("MV", prior=1 - stays)
            expected.append((foe, foe.hex, foe.fresh * stays))
            if foe.goes:
                expected.append((foe, foe.intent.path[-1], foe.fresh * foe.goes))
        if appraisal.aim or advancing:
            expected += [
                (foe, way[-1], 0.2 * (1 - foe.intent.trust))
                for foe, way in self.appraisal.courses
                if way and foe.kind.vehicle and not (foe.kind.indirect or foe.blocks)
            ]
        return expected

    def _barrages(self, strength: int, air: bool, pattern: str) -> list[Mission]:
        view, theatre = self.view, self.view.theatre
        if not self._aims:
            return []
        harm: dict[Hex, float] = {}

        def add(hex: Hex, points: float) -> None:
            for impact in (hex, *view.grid.around(hex)) if pattern == LOOSE and points else (hex,):
                harm[impact] = harm.get(impact, 0.0) + points

        for foe, hex, chance in self._expected:
            odds = shell(theatre, strength, pattern, foe.kind, cover_in(theatre, hex, foe.inside))
            add(hex, chance * (gain(standing_at(foe.disruption), odds) * foe.worth + odds.halts * foe.hurry))
        for id, hex in self.bound.items():
            unit = view.own[id]
            odds = shell(theatre, strength, pattern, view.type(unit), cover_in(theatre, hex, unit.inside))
            add(hex, -1.5 * odds.harm * worth_of(view, unit))
        name = "loose" if pattern == LOOSE else "tight"
        return [
            Mission(
                sum(chance * harm.get(hex, 0.0) for hex, chance in scatter(view, view.eye, aim, air)),
                Plot("IF", aim, pattern),
                f"Shell {label(aim)} with a {name} pattern, "
                + (f"to catch {foe.name}." if hex == foe.hex else f"where {foe.name} may end its move."),
                foe,
            )
            for aim, foe, hex in self._aims
        ]

    def _screens(self, air: bool) -> list[Mission]:
        """Smoke between a foe and the unit that stands to lose most by their next exchange (19.11)."""
        view, worst = self.view, dict[Foe, tuple[float, Unit, Hex]]()
        answered: dict[Foe, float] = {}
        for id, hex in self.bound.items():
            unit = view.own[id]
            kind = view.type(unit)
            for foe, gives, takes, unseen in self.appraisal.duels_ahead(
                kind, unit.depleted, hex, unit.inside
            ):
                answered[foe] = answered.get(foe, 0.0) + gives * (not kind.helicopter)
                risk = takes * worth_of(view, unit) * foe.real * foe.fresh * (not foe.disruption)
                if not (unseen or kind.helicopter or foe.kind.helicopter) and risk > worst.get(foe, (0,))[0]:
                    worst[foe] = risk, unit, hex
        missions = []
        for foe, (risk, unit, hex) in worst.items():
            between = trace(view.grid, foe.hex, hex).hexes[1:-1]
            aim = next((h for h in between[1:-1] if h in view.board.hexes and self._spots(h)), None)
            if aim:
                blocks = sum(
                    chance for impact, chance in scatter(view, view.eye, aim, air) if impact in between
                )
                reason = f"Lay smoke at {label(aim)}, to screen {view.name_of(unit)} from {foe.name}."
                missions.append(
                    Mission(0.6 * blocks * (risk - answered[foe]), Plot("IF", aim, SMOKE), reason, foe)
                )
        return missions

    def _minefields(self) -> list[Mission]:
        """23: across the road that a foe will want next turn."""
        view, missions = self.view, []
        for foe, course in self.appraisal.courses:
            hex = course[-1] if course and foe.kind.vehicle else None
            clear = hex and all(view.grid.distance(hex, own) > 2 for own in self.bound.values())
            if hex and clear and not view.minefield(hex) and self._spots(hex):
                reason = f"Scatter mines at {label(hex)}, in the way of {foe.name}."
                missions.append(
                    Mission(0.02 * foe.worth + 0.1 * foe.hurry, Plot("IF", hex, MINES), reason, foe)
                )
        return missions
