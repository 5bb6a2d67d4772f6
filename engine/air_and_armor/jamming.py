"""Maneuver jamming (22.2) and combat jamming (22.3)."""

from collections.abc import Iterable
from random import Random

from engine.air_and_armor import electronic, support
from engine.air_and_armor.events import Jammed
from engine.air_and_armor.interrupts import COMBAT_JAMMING, JAMMING, asks, policy_at
from engine.air_and_armor.kit import CombatJamming as Restriction
from engine.air_and_armor.kit import band
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import DONE, Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, label
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.steps import SideField

_BURNT_OUT = "the EW asset is eliminated"


def _affected(at: Situation, side: Side, target: str) -> list[Unit]:
    units = electronic.affected(at, side, target)
    return [] if isinstance(units, Refusal) else units


class OpenJamming(Do, tag="open jamming"):
    side: SideField

    def run(self, game: Play) -> None:
        if electronic.assets(game, self.side) and electronic.targets(game, self.side):
            game.push(ManeuverJamming([self.side]))


class Jam(Order):
    word, usage = "jam", "jam HQ HEX|REGIMENT"

    @lazy
    def targets(self) -> list[str]:
        return electronic.targets(self.at, self.side)

    def candidates(self, rest: Words) -> Iterable[str]:
        ready = [hq.id for hq in electronic.assets(self.at, self.side)]
        return ready if not rest else self.targets if len(rest) == 1 and rest[0] in ready else ()

    def refusal(self, rest: Words) -> Refusal | None:
        named = self.at.named(self.side, rest[:1]) if len(rest) == 2 else self.misread()
        if isinstance(named, Refusal):
            return named
        return electronic.asset_refusal(self.at, named[0]) or electronic.target_refusal(
            self.at, self.side, rest[1]
        )

    def carry_out(self, game: Play, rest: Words) -> None:
        hq, target = rest
        game.state.jams[hq], game.state.ew[hq] = target, "spent"
        hex = _affected(game, self.side, target)[0].hex
        game.tell(Announced(f"{SIDE_NAMES[self.side]} will try to jam {target}, with {hq}", "22.22", hex))


def advised(at: Situation, side: Side) -> list[str]:
    """The next attempt that the standing orders call for, on whoever is nearest to a friendly unit."""
    ready = electronic.assets(at, side)
    policies = {hq.id: policy_at(at, side, JAMMING, NOWHERE, hq.id) for hq in ready}
    lone = sum(bool(support.ew(at, unit.id)) for unit in at.on_map(side)) == 1
    spare = lone or len(ready) > 1  # the last is kept for combat jamming
    willing = [id for id, policy in policies.items() if policy == "all" or (policy != "never" and spare)]
    ours = {unit.hex for unit in at.on_map(side)}

    def threat(target: str) -> tuple[bool, int, int]:
        units = _affected(at, side, target)
        fighting = any(not at.type(unit).artillery for unit in units)
        return not fighting, min(at.grid.distance(u.hex, hex) for u in units for hex in ours), -len(units)

    targets = electronic.targets(at, side) if willing else []
    return [f"jam {willing[0]} {min(targets, key=threat)}"] if targets else []


class ManeuverJamming(Asking, tag="maneuver jamming"):
    interrupt, case, orders = True, "22.22", (Jam,)

    def prompt(self, view: SideView) -> str:
        name = view.theatre.majors[view.state.acting].name
        return f"The enemy has activated the {name}. Declare every attempt to jam it, and then say done."

    def stops(self, view: SideView) -> bool:
        owners = [unit.id for unit in view.on_map(view.eye) if support.ew(view, unit.id)]
        return asks(view, view.eye, JAMMING, NOWHERE, owners)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return advised(view, view.eye)

    def usual(self, view: SideView) -> list[str]:
        return advised(view, view.eye) or [DONE]

    def done(self, game: Play, side: Side) -> None:
        game.push(*map(RollManeuverJamming, game.state.jams))


class RollManeuverJamming(RollFor, tag="maneuver jamming roll"):
    hq: str

    def request(self, game: Play) -> Request:
        return Request(f"Maneuver jamming of {game.state.jams[self.hq]} by {self.hq}", "22.26", D10)

    def rolled(self, game: Play, die: int) -> None:
        hq, target = game.units[self.hq], game.state.jams.pop(self.hq)
        units = _affected(game, hq.side, target)
        modifiers = electronic.modifiers(game, hq, units)
        row = band(game.theatre.charts.maneuver_jamming, die + sum(modifiers.values()))
        names, effect = ", ".join(unit.id for unit in units), "no effect"
        if die <= electronic.BURNT_OUT:
            game.state.ew[hq.id], effect = "lost", _BURNT_OUT
        elif row.used or row.thirds:
            effect = f"{names} used" if row.used else f"maneuver -{row.thirds}/3 for {names}"
            for unit in units:
                unit.used |= row.used
                unit.jammed = 0 if unit.used else max(unit.jammed, row.thirds)  # 22.29
        game.tell(Jammed(units[0].hex, "maneuver", hq.id, target, die, modifiers, effect))


class OpenCombatJamming(Do, tag="open combat jamming"):
    def run(self, game: Play) -> None:
        if electronic.combat_jammers(game):
            game.push(CombatJamming([game.mission.side]))


class JamDefender(Order):
    word, usage, closes = "jam", "jam HQ", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return () if rest else [hq.id for hq in electronic.combat_jammers(self.at)]

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) > 1:
            return Refusal("22.32", "One EW asset makes the attempt.")
        named = self.at.named(self.side, rest) if rest else self.misread()
        return named if isinstance(named, Refusal) else electronic.combat_refusal(self.at, named[0])

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        game.push(RollCombatJamming(rest[0]))


class CombatJamming(Asking, tag="combat jamming"):
    interrupt, case, orders = True, "22.32", (JamDefender,)

    def prompt(self, view: SideView) -> str:
        modifier = sum(electronic.combat_modifiers(view, electronic.combat_jammers(view)[0]).values())
        rows = [
            band(view.theatre.charts.combat_jamming, die + modifier) for die in D10[electronic.BURNT_OUT :]
        ]
        guns = sum(not row.artillery for row in rows) / len(D10)
        reaction = sum(not row.reaction for row in rows) / len(D10)
        return (
            f"Jam the defense of {label(self.focus(view))}, or go on: {guns:.0%} to stop its artillery, "
            f"{reaction:.0%} its reaction too, {electronic.BURNT_OUT / len(D10):.0%} to lose the asset."
        )

    def _policies(self, view: SideView) -> dict[str, str]:
        hex = self.focus(view)
        return {
            hq.id: policy_at(view, view.eye, COMBAT_JAMMING, hex, hq.id)
            for hq in electronic.combat_jammers(view)
        }

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, COMBAT_JAMMING, self.focus(view), list(self._policies(view)))

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return [f"jam {next(iter(self._policies(view)))}"]

    def usual(self, view: SideView) -> list[str]:
        return [f"jam {id}" for id, policy in self._policies(view).items() if policy == "always"][:1] or [
            DONE
        ]


def _restriction(row: Restriction) -> str:
    barred = ["no defensive helicopter"] * (not row.helicopter)
    barred += {0: ["no defensive artillery"], 1: ["only one defensive artillery"]}.get(row.artillery, [])
    return ", ".join([*barred, *["no reaction"] * (not row.reaction)]) or "no effect"


class RollCombatJamming(RollFor, tag="combat jamming roll"):
    hq: str

    def request(self, game: Play) -> Request:
        return Request(f"Combat jamming by {self.hq}", "22.35", D10)

    def rolled(self, game: Play, die: int) -> None:
        mission, modifiers = game.mission, electronic.combat_modifiers(game, game.units[self.hq])
        if die <= electronic.BURNT_OUT:
            game.state.ew[self.hq], effect = "lost", _BURNT_OUT
        else:
            row = band(game.theatre.charts.combat_jamming, die + sum(modifiers.values()))
            game.state.ew[self.hq], effect = "spent", _restriction(row)
            mission.helicopter_allowed, mission.may_react = row.helicopter, row.reaction
            mission.guns_allowed = row.artillery
        hex = mission.objective[0]
        game.tell(Jammed(hex, "combat", self.hq, label(hex), die, modifiers, effect))
