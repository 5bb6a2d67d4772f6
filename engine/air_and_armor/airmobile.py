"""Who may use airmobile movement, and where to (30.1). All of it can be asked of a view."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.air_and_armor import antiair, hazards, support
from engine.air_and_armor.command import headquarters, superior
from engine.air_and_armor.scenario import PACT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import LIMIT, stacking_refusal
from engine.air_and_armor.state import ATTACKS, Activity, Unit
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label


class Hop(NamedTuple):
    stack: Sequence[Unit]
    to: Hex


def _hq_hexes(at: Situation, unit: Unit) -> frozenset[Hex] | None:
    """30.15: where a unit must land, for want of an HQ at its start. None if it may go anywhere."""
    kind, hqs = at.type(unit), [hq for hq in headquarters(at, unit.side) if hq.hex]
    if not unit.hex and (kind.hq or all(at.type(hq).formation != kind.formation for hq in hqs)):
        return None  # our ruling: else a force with no HQ on the map could never be dropped deep
    # Our ruling: the 207th, which has no HQ of its own, may use that of any division.
    stray = unit.side == PACT and at.theatre.majors[kind.formation].kind == "battalion"
    over = (hq for hq in hqs if superior(at, hq.id, unit.id) or (stray and at.type(hq).division_hq))
    near = hazards.around(at, (hq.hex for hq in over))
    return None if unit.hex in near else near


class Takeoff:
    """The rules as they bind one stack. `others` are the stacks that fly at the same time."""

    def __init__(
        self, at: Situation, stack: Sequence[Unit], activity: Activity, others: Sequence[Hop] = ()
    ) -> None:
        self.at, self.stack, self.activity, self.others = at, stack, activity, others
        self.side, self.start = stack[0].side, stack[0].hex
        self.leaving = {unit.id for units in (stack, *(hop.stack for hop in others)) for unit in units}
        self.refusal = self._grounded()
        self.tied = {} if self.refusal else {unit.id: _hq_hexes(at, unit) for unit in stack}

    def _grounded(self) -> Refusal | None:
        at = self.at
        for unit in self.stack:
            if not at.type(unit).airmobile:
                return Refusal("30.11", f"{unit.id} is not airmobile.")
            if unit.hex != self.start:
                return Refusal("30.12", f"{self.stack[0].id} and {unit.id} are not one stack.")
            if not unit.hex and not at.contingent(unit).force.by_air:
                return Refusal("19.27", f"{unit.id} enters by road.")
        return None

    def bar(self, to: Hex) -> Refusal | None:
        """Why it may not land in a hex."""
        at, enemy = self.at, 1 - self.side
        if to not in at.board.hexes or to == self.start:
            return Refusal("30.15", f"{label(to)} is not another hex in play.")
        if at.held_by(to, enemy):
            return Refusal("30.16", f"{label(to)} is held by the enemy.")
        if to in at.theatre.cities and at.nato_city(to) == (self.side == PACT):
            return Refusal("30.16", f"{label(to)} is a city hex under the enemy's control.")
        # The errata keep a march or a reserve move from any hex next to the enemy, controlled or not.
        contested = to in (at.front(enemy).zone if self.activity == "reaction" else at.near(enemy))
        if contested and self.activity not in ATTACKS and all(u.id in self.leaving for u in at.at(to)):
            return Refusal("30.16", f"{label(to)} is next to the enemy, and no friendly unit is there.")
        for id, hexes in self.tied.items():
            if hexes is not None and to not in hexes:
                return Refusal("30.15", f"{id} must take off or land with or next to a superior HQ.")
        arriving = [*self.stack, *(unit for hop in self.others if hop.to == to for unit in hop.stack)]
        roomy = not at.at(to) and sum(unit.steps for unit in arriving) <= LIMIT
        return None if roomy else stacking_refusal(at, arriving, to)

    def landings(self) -> Iterator[Hex]:
        if not self.refusal:
            tied = [hexes for hexes in self.tied.values() if hexes is not None]
            at, hexes = self.at, self.at.board.hexes.intersection(*tied)
            doubtful = {self.start, *(hop.to for hop in self.others)}  # where else `bar` may find fault
            doubtful.update(at.stacks, at.theatre.cities, at.near(1 - self.side))
            roomy = sum(unit.steps for unit in self.stack) <= LIMIT
            yield from (hex for hex in sorted(hexes) if (roomy and hex not in doubtful) or not self.bar(hex))


def transport_refusal(at: Situation, units: Sequence[Unit]) -> Refusal | None:
    steps, left = sum(unit.steps for unit in units), support.transport_left(at, units[0].side)
    if left >= max(1, steps):
        return None
    return Refusal("30.13", f"The helicopter transport left this turn will lift {left} steps.")


def airlift_refusal(at: Situation, hops: Sequence[Hop], activity: Activity) -> Refusal | None:
    for index, hop in enumerate(hops):
        takeoff = Takeoff(at, hop.stack, activity, [*hops[:index], *hops[index + 1 :]])
        if refusal := takeoff.refusal or takeoff.bar(hop.to):
            return refusal
    return transport_refusal(at, [unit for hop in hops for unit in hop.stack])


def landings(at: Situation, stack: Sequence[Unit], activity: Activity) -> list[Hex]:
    return [] if transport_refusal(at, stack) else list(Takeoff(at, stack, activity).landings())


def might_fly(at: Situation, unit: Unit, to: Hex) -> bool:
    """Whether a unit could react by air, for all that the enemy knows of its steps and its friends'."""
    if not at.type(unit).airmobile or not support.transport_left(at, unit.side):
        return False
    refusal = Takeoff(at, [unit], "reaction").bar(to)
    return refusal is None or refusal.case == "9.1"


class Risk(NamedTuple):
    """Flak is as far as the enemy's steps are known or can be guessed. None is no fire at all."""

    takeoff: int | None
    landing: int | None
    mined: bool
    gassed: bool  # the stack would be contaminated

    def text(self) -> str:
        legs = (("take-off", self.takeoff), ("landing", self.landing))
        flak = [f"flak about {strength} at {leg}" for leg, strength in legs if strength is not None]
        return ", ".join([*(flak or ["no flak"]), *["a mine attack"] * self.mined, *["gas"] * self.gassed])


def risk(at: Situation, stack: Sequence[Unit], to: Hex) -> Risk:
    enemy, start = 1 - stack[0].side, stack[0].hex
    return Risk(
        antiair.flak_strength(at, enemy, start) if start else None,
        antiair.flak_strength(at, enemy, to),
        hazards.minefield(at, to) is not None,
        to in hazards.persistent_zone(at),
    )
