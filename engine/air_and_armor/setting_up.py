"""Deployment, and the other stages before the first turn (19.1)."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from random import Random

from engine.air_and_armor import bridges
from engine.air_and_armor.activation import Missions
from engine.air_and_armor.counters import shares
from engine.air_and_armor.events import Announced
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.planning import Planning
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.reinforcements import due, release
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.scenario import PACT, PRE_GAME
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.stacking import stacking_refusal
from engine.air_and_armor.state import PRE_GAME_PHASE, Bridge, Small, Unit
from engine.air_and_armor.terrain import bridge_at
from engine.air_and_armor.theatre import Contingent
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex


def deploying(at: Situation, stage: int) -> list[Contingent]:
    wanted = at.theatre.setup[stage]
    side = at.theatre.side(wanted.side)
    return [c for c in at.theatre.contingents if c.side == side and c.areas and c.force.stage == wanted.name]


class OpenStage(Do, tag="stage"):
    stage: Small

    def run(self, game: Play) -> None:
        stage = game.theatre.setup[self.stage]
        side = game.theatre.side(stage.side)
        if stage.do == "deploy":
            release(game, deploying(game, self.stage))
            game.push(Deploy([side], self.stage))
        elif stage.do == "demolish":
            game.push(Demolition([side], self.stage))
        elif stage.do == "plan":
            release(game, due(game, side, game.state.turn))
            game.push(Planning([side]))
        elif stage.do == "march":
            release(game, due(game, side, PRE_GAME))
            game.begin_phase(PRE_GAME_PHASE)
            game.push(Missions([side]), EndPreGame())


class EndPreGame(Do, tag="end pre-game"):
    def run(self, game: Play) -> None:
        game.state.phase, game.state.missions_run = "Set-up", 0
        for unit in game.state.units:
            unit.used = False


def area_refusal(at: Situation, contingent: Contingent, hex: Hex) -> Refusal | None:
    enemy = 1 - contingent.side
    if not any(hex in area for area in contingent.areas):
        return Refusal("19.12", f"{label(hex)} is outside the set-up area of {contingent.force.formation}.")
    if at.held_by(hex, enemy):
        return Refusal("8.16", f"{label(hex)} is held by the enemy.")
    if contingent.force.clear_of_enemy and hex in at.near(enemy):
        return Refusal(at.theatre.scenario.case, f"{label(hex)} is next to the enemy.")
    return None


class Place(Order):
    word, usage = "place", "place UNIT HEX"

    def units(self) -> dict[str, Unit]:
        assert isinstance(self.step, Deploy)
        forces = {contingent.number for contingent in deploying(self.at, self.step.stage)}
        return {unit.id: unit for unit in self.at.of(self.side) if unit.force in forces}

    def why_not(self, unit: Unit, hex: Hex) -> Refusal | None:
        return area_refusal(self.at, self.at.contingent(unit), hex) or stacking_refusal(self.at, [unit], hex)

    def candidates(self, rest: Words) -> Iterable[str]:
        units = self.units()
        if len(rest) == 1 and rest[0] in units:
            return map(label, sorted(frozenset[Hex]().union(*self.at.contingent(units[rest[0]]).areas)))
        return () if rest else list(units)

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 2 or (hex := parse_hex(rest[1])) is None:
            return self.misread()
        unit = self.units().get(rest[0])
        return self.why_not(unit, hex) if unit else Refusal("19.12", f"{rest[0]!r} does not set up now.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.put([game.units[rest[0]]], int(rest[1]))


class Deploy(Asking, tag="deploy"):
    case, orders = "19.12", (Place, *ANY_TIME)

    stage: Small

    def prompt(self, view: SideView) -> str:
        return "Set up your forces: split them as you like, and place each counter."

    def _waiting(self, view: SideView) -> list[Unit]:
        return [unit for unit in Place(view, view.eye, self).units().values() if not unit.hex]

    def unfinished(self, view: SideView) -> Refusal | None:
        waiting = [unit.id for unit in self._waiting(view) if not view.contingent(unit).force.by_air]
        return Refusal("19.12", f"Still to be placed: {', '.join(waiting)}.") if waiting else None

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """Each waiting counter is shared among its posts, or put as near to them as the rules let it."""
        trial = Situation(view.theatre, view.options, deepcopy(view.state))
        place, orders = Place(trial, view.eye, self), []
        for unit in [trial.units[each.id] for each in self._waiting(view)]:
            contingent, kind = trial.contingent(unit), trial.type(unit)
            area = sorted(frozenset[Hex]().union(*contingent.areas))
            posts = contingent.posts.get(kind.key) or (rng.choice(area),)
            counters = [unit.id, *trial.spares(kind)][: max(1, min(len(posts), unit.steps))]
            parts = shares(unit.steps, len(counters))
            for id, steps in zip(counters[1:], parts[1:], strict=True):
                orders.append(f"split {unit.id} {steps} {id}")
                trial.add(Unit(id, unit.side, steps, force=unit.force))
            unit.steps = parts[0]
            for id, post in zip(counters, posts, strict=False):
                nearest = sorted(area, key=partial(trial.grid.distance, post))
                hex = next(hex for hex in nearest if not place.why_not(trial.units[id], hex))
                trial.put([trial.units[id]], hex)
                orders.append(f"place {id} {label(hex)}")
        return orders

    def done(self, game: Play, side: Side) -> None:
        look(game)
        if side == PACT:
            for unit in game.on_map(PACT):
                bridges.disarm(game, unit.hex)
        # 15.1: decided by the Pact's areas, and undone by any NATO unit that sets up there later.
        pact = [c for c in game.theatre.contingents if c.number in game.state.tallies[PACT].released]
        game.state.pact_cities = [
            hex
            for hex in sorted(game.theatre.cities)
            if game.held_by(hex, PACT) or any(not area_refusal(game, contingent, hex) for contingent in pact)
        ]


class Demolish(bridges.BridgeList):
    word, usage = "blow", "blow BRIDGE... | blow all"

    def offered(self) -> list[Bridge]:
        assert isinstance(self.step, Demolition)
        allowed = self.at.theatre.bridges(self.at.theatre.setup[self.step.stage].reach)
        return [each for pair in sorted(allowed) if self.at.carries_road(each := bridge_at(*pair))]

    def why_not(self, bridge: Bridge) -> Refusal:
        return Refusal(self.at.theatre.scenario.case, f"You may not declare {bridge} blown.")

    def carry_out(self, game: Play, rest: Words) -> None:
        blown = self.bridges(rest)
        for bridge in blown:
            bridges.destroy(game, bridge)
        game.tell(Announced(f"Blown before play: {', '.join(blown)}", game.theatre.scenario.case))


class Demolition(Asking, tag="demolish"):
    case, orders = "16", (Demolish,)

    stage: Small

    def prompt(self, view: SideView) -> str:
        return "Declare any bridges blown before play, and then say done."

    def lingers(self, view: SideView) -> bool:
        return True

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        offered = Demolish(view, view.eye, self).offered()
        named = map(bridges.read_bridge, view.theatre.setup[self.stage].suggested.split())
        return [f"blow {bridge}" for bridge in dict.fromkeys(named) if bridge in offered]
