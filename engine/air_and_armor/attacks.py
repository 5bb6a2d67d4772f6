"""The course of a mission (10.1), and the attacker's artillery (13.31)."""

from collections.abc import Iterable
from random import Random

from engine.air_and_armor import artillery, bridges, firepower
from engine.air_and_armor.combat import Hold, all_in, fire_steps, forecast, shares, toll_of
from engine.air_and_armor.command import headquarters
from engine.air_and_armor.defense import OpenDefense
from engine.air_and_armor.events import place
from engine.air_and_armor.helicopters import OpenHelicopter
from engine.air_and_armor.interrupts import ENTRY, SUPPORT, asks
from engine.air_and_armor.jamming import OpenCombatJamming
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reaction import OpenReaction
from engine.air_and_armor.reinforcements import detours, muster
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.retreat import AdvanceStep, RetreatStep
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.sorties import Recall
from engine.air_and_armor.stacking import free_steps
from engine.air_and_armor.state import ATTACKS, Aim
from engine.air_and_armor.travel import Movement
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.bridges import bridge_at
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label


def mission_steps(game: Play) -> list[Do]:
    mission, side = game.mission, game.mission.side
    waiting = sorted({unit.force for unit in game.group() if not unit.hex})
    steps: list[Do] = [
        ChooseEntry([1 - side], force)
        for force in waiting
        if len(detours(game, game.theatre.contingents[force])) > 1
    ]
    steps.append(Movement([side]))
    if mission.objective and game.theatre.advanced:  # 21.3
        steps += [OpenCombatJamming(), OpenReaction(), OpenHelicopter("defensive"), OpenSupport()]
        steps += [OpenDefense(), Recall(), OpenHelicopter("offensive"), OffensiveFire()]
        steps += [RetreatStep(), Recall(), AdvanceStep()]
    elif mission.objective:
        steps += [OpenReaction(), OpenSupport(), OpenDefense(), OffensiveFire(), RetreatStep(), AdvanceStep()]
    elif mission.task in ATTACKS:
        steps.append(OpenDefense())
    return [*steps, EndMission()]


class EndMission(Do, tag="end mission"):
    def run(self, game: Play) -> None:
        state, side, task = game.state, game.mission.side, game.mission.task
        for unit in state.units:
            if unit.active and unit.hex and (unit.stage or task != "reserve"):
                unit.used = True  # 4.62
                unit.fired |= task in ATTACKS and game.type(unit).artillery  # 13.23
            if unit.used:
                unit.jammed = 0  # 22.29
            unit.active = unit.attacked = unit.waited = False
            unit.stage, unit.spent = "", 0
        state.mission, state.loose = None, []
        state.missions_run += 1
        if task != "reserve":
            muster(game, side)  # a counter may have come free (19.25)


class Send(Order):
    word, usage, closes = "entry", "entry HEX", True

    def candidates(self, rest: Words) -> Iterable[str]:
        assert isinstance(self.step, ChooseEntry)
        return () if rest else map(label, self.step.hexes(self.at))

    def refusal(self, rest: Words) -> Refusal | None:
        hexes = list(self.candidates([]))
        return None if " ".join(rest) in hexes else Refusal("19.28", f"They enter by {' or '.join(hexes)}.")

    def carry_out(self, game: Play, rest: Words) -> None:
        assert isinstance(self.step, ChooseEntry)
        game.mission.entries[str(self.step.force)] = int(rest[0])


class ChooseEntry(Asking, tag="entry"):
    interrupt, case, orders, takes_done = True, "19.28", (Send,), False

    force: Small

    def hexes(self, at: Situation) -> list[Hex]:
        return detours(at, at.theatre.contingents[self.force])

    def prompt(self, view: SideView) -> str:
        name = view.theatre.contingents[self.force].force.formation
        return f"The entry of the enemy's {name} is blocked. Say where it comes on."

    def focus(self, view: SideView) -> Hex:
        return self.hexes(view)[0]

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, ENTRY, NOWHERE)

    def usual(self, view: SideView) -> list[str]:
        ours = [unit.hex for unit in view.on_map(view.eye)]
        hex = max(
            self.hexes(view), key=lambda hex: min((view.grid.distance(hex, h) for h in ours), default=0)
        )
        return [f"entry {label(hex)}"]


def attack_strength(at: Situation) -> int:
    """Of the offensive fire as things stand, with the guns declared so far."""
    side, target = at.mission.side, at.mission.objective
    direct = (aim for aim in all_in(at, side, "offensive", target) if not aim.hq)
    return firepower.total(shares(at, [*direct, *_called(at, side)], target))


class OpenSupport(Do, tag="open support"):
    def run(self, game: Play) -> None:
        side, target = game.mission.side, game.mission.objective
        if len(target) == 1 and game.held_by(target[0], side):
            return  # it was a dummy, and the group has moved in
        game.mission.observed = bool(artillery.observers(game, side, target))
        if len(target) == 1 and game.mission.observed:
            game.state.exposed = list(target)  # the losses may have to be picked with nobody left beside it
        if artillery.available(game, side, target):
            game.push(Support([side]))


def _called(at: Situation, side: Side) -> list[Aim]:
    """The guns that the side has called, as far as they can still fire after any reorganization."""
    kept: list[Aim] = []
    for old in at.state.secrets[side].aims:
        if old.hq and (gun := at.units.get(old.unit)):
            new = artillery.aim_gun(at, gun, at.mission.objective, free_steps(at, gun), kept, old.hq)
            kept += [new] if isinstance(new, Aim) else []
    return kept


class CallGuns(Order):
    word, usage = "support", "support GUN... [HQ]"

    def aims(self, rest: Words) -> list[Aim] | Refusal:
        at, aims = self.at, list(self.at.state.secrets[self.side].aims)
        named = at.named(self.side, rest) if rest else self.misread()
        if isinstance(named, Refusal):
            return named
        hq = named.pop().id if len(named) > 1 and at.type(named[-1]).hq else ""
        aims = [aim for aim in aims if aim.unit not in rest]
        for gun in named:
            aim = artillery.aim_gun(at, gun, at.mission.objective, 0, aims, hq)
            if isinstance(aim, Refusal):
                return aim
            aim.steps = free_steps(at, gun)
            aims.append(aim)
        return aims

    def refusal(self, rest: Words) -> Refusal | None:
        aims = self.aims(rest)
        return aims if isinstance(aims, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and (self.refusal(rest) or self.at.type(self.at.units[rest[-1]]).hq):
            return ()
        declared = {aim.unit for aim in self.at.state.secrets[self.side].aims if aim.hq}
        guns = [gun.id for gun in artillery.guns(self.at, self.side) if gun.id not in {*rest, *declared}]
        return guns + [hq.id for hq in headquarters(self.at, self.side) if rest]

    def carry_out(self, game: Play, rest: Words) -> None:
        aims = self.aims(rest)
        assert isinstance(aims, list)
        game.state.secrets[self.side].aims = aims


class RecallGuns(Hold):
    aside = True

    def able(self) -> list[str]:
        return [aim.unit for aim in self.at.state.secrets[self.side].aims if aim.hq]


class Support(Asking, tag="support"):
    interrupt, case, orders = True, "13.31", (CallGuns, RecallGuns, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        odds = forecast(view, attack_strength(view))
        return f"Call artillery on {place(view.mission.objective)}. Before defensive fire, {odds}."

    def _guns(self, view: SideView) -> list[str]:
        return [gun.id for gun in artillery.available(view, view.eye, view.mission.objective)]

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, SUPPORT, self.focus(view), self._guns(view))

    def lingers(self, view: SideView) -> bool:
        return True

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return self.usual(view)[:-1]

    def usual(self, view: SideView) -> list[str]:
        target = view.mission.objective
        if len(target) == 1:
            needed = artillery.to_destroy(toll_of(view, "offensive", target[0]))
        else:
            needed = 2 * bridges.hits_to_destroy(view, bridge_at(*target))
        wanted = needed - attack_strength(view) / 2  # defensive fire has yet to take its share
        aims = artillery.plan_guns(view, view.eye, SUPPORT, target, wanted, view.secrets.aims)
        return [*(f"support {aim.unit} {aim.hq}" for aim in aims), DONE]

    def forfeits(self, view: SideView) -> list[str]:
        return [] if view.secrets.aims else [f"{id} is not firing" for id in self._guns(view)]

    def done(self, game: Play, side: Side) -> None:
        secrets = game.state.secrets[side]
        secrets.aims = _called(game, side)
        artillery.declare(game, side, secrets.aims)


class OffensiveFire(Do, tag="offensive fire"):
    def run(self, game: Play) -> None:
        side, target = game.mission.side, game.mission.objective
        if len(target) > 1 or not game.held_by(target[0], side):
            game.push(*fire_steps(game, side, "offensive", list(target)))
