"""A whole plot sheet (5.0): who fires, who moves, who covers them, and where the shells fall."""

from engine.core.commander import Advice
from engine.core.hexes import Hex, label
from engine.core.names import counted, listed
from engine.mechwar77 import artillery, combat
from engine.mechwar77.computer import fire, transfers
from engine.mechwar77.computer.foes import READINESS, Foe
from engine.mechwar77.computer.gunnery import odds_words
from engine.mechwar77.computer.hazards import Hazards
from engine.mechwar77.computer.lanes import Lane, Lanes
from engine.mechwar77.computer.manoeuvre import Manoeuvre
from engine.mechwar77.computer.marching import in_order_of_march, leaves_now
from engine.mechwar77.computer.roster import Errand
from engine.mechwar77.computer.shelling import Shelling
from engine.mechwar77.computer.weighing import Claims
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.situation import IN_PLAY
from engine.mechwar77.state import LOOSE, SMOKE, TIGHT, Plot, Unit
from engine.mechwar77.view import plot_order

INERTIA = 0.4  # points that a move must gain
LANE_TRUST = 0.7  # a lane is less sure than a shot or a move
MISSION = 1.0  # points that a mortar can expect from a turn of fire


class Draft:
    """Rows that have a plot already, by a fire plan or a person's hand, are left alone."""

    def __init__(self, sheet: PlotSheet, hazards: Hazards, errands: dict[str, Errand]) -> None:
        self.sheet, self.view, self.appraisal, self.errands = sheet, sheet.view, hazards.appraisal, errands
        self.hazards = hazards
        view = self.view
        self.rows = [id for id in sheet.rows() if id not in sheet.plots]
        self.units = [view.own[id] for id in self.rows if id in errands]
        self.bound: dict[str, Hex] = {unit.id: unit.hex for unit in view.on_map(view.eye)}
        self.lanes = Lanes(view, self.appraisal)
        self._orders: dict[str, list[str]] = {}  # by reason
        self._laid: dict[str, Lane] = {}
        self.paths: dict[str, list[Hex]] = {}  # of those that mean to go somewhere

    def advice(self) -> list[Advice]:
        view, seasoned = self.view, self.appraisal.doctrine.seasoned
        armed = [
            u for u in self.units if u.hex and not (u.dummy or u.delayed_panic) and combat.weapons(view, u)
        ]
        targets = {unit.id: self._targets(unit) for unit in armed}
        volley = fire.allocate(view, targets, seasoned)
        for foe, spread in volley.spreads.items() if seasoned else ():
            left = sum(chance * share for chance, share in zip(spread, READINESS, strict=True))
            foe.fresh = 0.25 + 0.75 * left / READINESS[foe.disruption]
        moves = self._moves({id: points for id, (_, points) in volley.shots.items()}, set(targets))
        standing = [unit for unit in armed if unit.id not in moves]
        volley = fire.allocate(view, {unit.id: targets[unit.id] for unit in standing}, seasoned)
        shelling = Shelling(view, self.appraisal, self.bound)
        firers: dict[Foe, list[str]] = {}
        for unit in standing:
            target, points = volley.shots.get(unit.id, (None, 0.0))
            if not self._other_fire(unit, shelling, points) and target:
                plot = Plot(target.odds.task, target.foe.hex, target.odds.word)
                firers.setdefault(target.foe, []).append(plot_order(unit.id, plot))
        self._off_board(shelling)
        groups: dict[str, list[str]] = {}
        for id, why in moves.items():
            groups.setdefault(why, []).append(id)
        return [
            *(Advice(orders, self._fire_reason(foe, orders, volley)) for foe, orders in firers.items()),
            *(
                Advice([f"plot {id} MV" for id in ids], f"Move {listed(ids)} {why}.")
                for why, ids in groups.items()
            ),
            *(Advice(orders, reason) for reason, orders in self._orders.items()),
        ]

    def _fire_reason(self, foe: Foe, orders: list[str], volley: fire.Volley) -> str:
        who = self.view.name_of(self.view.own[orders[0].split()[1]]) if len(orders) == 1 else ""
        known = foe.real == 1 and not foe.id.startswith("?")
        odds = f": about {odds_words(volley.spreads[foe])}" if known else ""
        return f"Fire {who or counted(len(orders), 'unit')} at {foe.name}{odds}."

    def _targets(self, unit: Unit) -> list[fire.Target]:
        view, appraisal = self.view, self.appraisal
        found = fire.targets(view, appraisal, unit)
        if not found or (unit.exposed and not view.type(unit).helicopter):
            return found
        # Fire discipline: a shot from cover shows the firer to all who could answer (11.14, 18.32).
        duels = appraisal.duels_ahead(view.type(unit), unit.depleted, unit.hex, unit.inside)
        answer = min(1.0, sum(takes * foe.menace for foe, _, takes, unseen in duels if unseen))
        cost = 0.15 * answer * view.type(unit).value
        return [target._replace(cost=target.cost + cost) for target in found]

    def _moves(self, shots: dict[str, float], armed: set[str]) -> dict[str, str]:
        """Why each unit that is to move does so."""
        view, claims, moves = self.view, Claims(self.hazards), {}
        mobile = [unit for unit in self.units if not self.sheet.task_refusal(unit.id, "MV")]
        claims.hexes = {(unit.hex, view.type(unit).helicopter) for unit in view.on_map(view.eye)}
        for unit in in_order_of_march(view, mobile, self.errands):
            errand, kind = self.errands[unit.id], view.type(unit)
            if not unit.hex or transfers.meets(view, unit, self.errands):
                moves[unit.id] = errand.why
            elif unit.inside and errand.partner:
                moves[unit.id] = "to climb out, ready to be picked up"
            elif kind.allowance and not unit.delayed_panic:
                claims.hexes.discard((unit.hex, kind.helicopter))
                ways = Manoeuvre(view, self.appraisal, unit, errand, claims)
                if why := self._why_move(ways, shots.get(unit.id, 0.0), unit.id in armed):
                    moves[unit.id] = why
                ways.claim(self.bound.get(unit.id, unit.hex))
        return moves

    def _why_move(self, ways: Manoeuvre, shot: float, armed: bool) -> str:
        view, unit, errand = self.view, ways.unit, ways.errand
        if leaves_now(view, unit, errand):
            del self.bound[unit.id]
            return errand.why
        why = transfers.drops(view, self.appraisal, unit, errand, halted=False)
        if why and (errand.posted or shot < ways.worth / 4):
            return why
        staying = ways.value(unit.hex) + INERTIA
        choice = ways.best(plotting=True, floor=staying + shot)
        gain = choice.value - staying if choice else 0.0
        if unit.inside:  # 12.4
            gain -= 0.1 * ways.stake
        elif not errand.goals and unit.hex in view.theatre.ground.concealing:
            gain -= 0.04 * ways.stake  # a post is not given up for slightly better cover
        if not ways.kind.hard and not ways.kind.helicopter:  # 7.4
            gain -= ways.exchange(unit.hex)[1] * bool(view.board.terrain[unit.hex])
        gain *= ways.survival()
        if armed and ways.kind.indirect and self.appraisal.foes:
            shot = max(shot, MISSION)
        elif gain > shot and armed:
            lane = self.lanes.best(unit)
            if lane and lane.points * LANE_TRUST > gain:
                self._laid[unit.id] = lane
                self.lanes.lay(unit, lane)
                return ""
        if choice and gain > shot:
            self.bound[unit.id] = choice.hex
            self.paths[unit.id] = choice.path + ([choice.overrun.hex, choice.hex] if choice.overrun else [])
            if choice.overrun:
                return f"to overrun {choice.overrun.name}"
            return ways.reason(choice.hex)
        return "" if shot > 1 else transfers.drops(view, self.appraisal, unit, errand, halted=True)

    def _other_fire(self, unit: Unit, shelling: Shelling, direct: float) -> bool:
        """Plot a lane, a mission or counterbattery fire, if one is worth more than its direct shot."""
        view, kind = self.view, self.view.type(unit)
        if kind.indirect and kind.weapon:
            mission = shelling.best(kind.weapon.attack, [TIGHT, LOOSE, SMOKE], gun=unit)
            if mission and mission.points > direct:
                shelling.call(mission)
                return self._plot(unit.id, mission.plot, mission.reason)
            guns = [view.type(u) for u in view.real(1 - view.eye, *IN_PLAY) if view.type(u).indirect]
            if guns and not direct:
                plot = Plot("CB", weapon=TIGHT if any(gun.hard for gun in guns) else LOOSE)
                return self._plot(unit.id, plot, "With nothing to shell, wait for the enemy's guns to fire.")
            return False
        lane = self._laid.get(unit.id)
        if lane is None:
            lane = self.lanes.best(unit) if direct < (12 if self.appraisal.doctrine.seasoned else 4) else None
            if lane is None or lane.points * LANE_TRUST <= direct:
                return False
            self.lanes.lay(unit, lane)
        reason = (
            f"Lay a lane from {view.name_of(unit)} to {label(lane.plot.hex)}: {lane.foe.name} may cross it."
        )
        return self._plot(unit.id, lane.plot, reason)

    def _off_board(self, shelling: Shelling) -> None:
        for id, battery in self.sheet.batteries.items():
            patterns = artillery.patterns(self.view, battery)
            if id in self.rows and (mission := shelling.best(battery.strength, patterns, battery.air)):
                shelling.call(mission)
                self._plot(id, mission.plot, mission.reason)

    def _plot(self, id: str, plot: Plot, reason: str) -> bool:
        self._orders.setdefault(reason, []).append(plot_order(id, plot))
        return True
