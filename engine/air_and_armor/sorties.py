"""Putting helicopters and air units on the map, the fire that they draw (24.2), and taking them off."""

from engine.air_and_armor import antiair, aviation, support
from engine.air_and_armor.play import Do, Play
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Sortie
from engine.core.hexes import label
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.steps import SideField


def launch(game: Play, sortie: Sortie) -> None:
    game.state.sorties.append(sortie)
    height = f" at {sortie.altitude} altitude" * bool(sortie.altitude)
    what = f"{counted(sortie.steps, 'step')} of {sortie.type} in {label(sortie.hex)}"
    news = f"{SIDE_NAMES[sortie.side]} places {what}, in {sortie.mode} mode{height}"
    game.tell(Announced(news, "25.36" if sortie.altitude else "23.25", sortie.hex))


def outlook(at: Situation, sortie: Sortie) -> str:
    """The risk of a placement, in words."""
    threat = aviation.threat(at, sortie)
    if threat is None:
        return "out of reach of flak"
    odds = antiair.odds(at, threat, aviation.defense(at, sortie))
    weapon = f"SAM {threat}" if sortie.altitude == "high" else f"flak about {threat}"
    return f"{weapon}, {odds.abort:.0%} to abort steps, {odds.loss:.0%} to lose one"


def _send_home(game: Play, sortie: Sortie, steps: int) -> None:
    """A helicopter's steps go to the Rearm & Refuel Box (23.12), and aircraft just vanish (25.38)."""
    if not sortie.altitude:
        rearming = game.state.tallies[sortie.side].rearming
        rearming[sortie.type] = rearming.get(sortie.type, 0) + steps
    sortie.steps -= steps
    if not sortie.steps:
        game.state.sorties.remove(sortie)


def _under_flak(at: Situation) -> list[Sortie]:
    return sorted(
        (each for each in at.state.sorties if each.altitude != "high"), key=lambda each: -each.steps
    )


class AntiAircraftStep(Do, tag="anti-aircraft step"):
    def run(self, game: Play) -> None:
        if game.state.sorties:
            hexes = [sortie.hex for sortie in _under_flak(game)]
            game.push(antiair.OpenFlak(1 - game.state.sorties[0].side, hexes), Barrage())


class Barrage(Do, tag="barrage"):
    def run(self, game: Play) -> None:
        claimed = dict(zip((each.type for each in _under_flak(game)), game.state.flak, strict=True))
        game.state.flak = []
        for sortie in reversed(game.state.sorties):
            side, sam = 1 - sortie.side, sortie.altitude == "high"
            strength = support.level(game, side, "sam") if sam else claimed[sortie.type]
            if strength != antiair.NO_FIRE:
                game.push(ShootAtSortie(side, sortie.hex, sortie.type, sortie.steps, strength, sam))


class ShootAtSortie(antiair.AntiAircraftRoll, tag="sortie under fire"):
    def struck(self, game: Play, aborted: int, hit_check: bool) -> None:
        sortie = next(each for each in game.state.sorties if each.type == self.target)
        if hit_check:
            defense = aviation.defense(game, sortie)
            game.push(CheckSortie(sortie.type, sortie.hex, defense, sortie.side, not sortie.altitude))
        if aborted:
            _send_home(game, sortie, aborted)


class CheckSortie(antiair.HitCheck, tag="sortie hit check"):
    owner: SideField
    helicopter: bool

    def hit(self, game: Play) -> None:
        """The step that is lost is one of those aborted."""
        tally = game.state.tallies[self.owner]
        if self.helicopter:
            tally.rearming[self.target] -= 1
            tally.helicopters_lost[self.target] = tally.helicopters_lost.get(self.target, 0) + 1
        else:
            tally.air_hits += 1  # 24.32


class Recall(Do, tag="recall"):
    def run(self, game: Play) -> None:
        for secrets in game.state.secrets:
            secrets.helicopter = []
        for sortie in list(game.state.sorties):
            where, case = ("leaves", "25.38") if sortie.altitude else ("goes to rearm and refuel", "23.34")
            game.tell(Announced(f"The {sortie.type} {where}", case, sortie.hex))
            _send_home(game, sortie, sortie.steps)
