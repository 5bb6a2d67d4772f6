"""The Indirect Fire Phase (6.4): on-map and off-board fire, air strikes (16.0) and smoke (19.0)."""

from engine.core.dice import Request
from engine.core.eyes import NOBODY, SPECTATOR, Side, privy
from engine.core.hexes import NOWHERE, Hex, label
from engine.core.steps import SideField
from engine.core.views import Record
from engine.mechwar77 import combat
from engine.mechwar77.artillery import batteries
from engine.mechwar77.concealment import reveal_position, turn_up
from engine.mechwar77.direct_fire import next_plot, silence, void
from engine.mechwar77.events import FireLanded, Located, Mode
from engine.mechwar77.options import CUMULATIVE_CB, SMART_SHELLS, WIDE_SMOKE
from engine.mechwar77.play import Do, Play, RollFor
from engine.mechwar77.procedure import scatter_faces
from engine.mechwar77.results import attacks
from engine.mechwar77.situation import Situation
from engine.mechwar77.state import MINES, SMOKE, Minefield, Plot, Unit


class Salvo(Record):
    side: SideField
    firer: str  # a unit or a battery
    mode: Mode
    strength: int
    pattern: str
    aim: Hex
    air: bool = False


class ClearSmoke(Do, tag="clear smoke"):
    def run(self, game: Play) -> None:
        game.state.smoke = []  # 19.21


class IndirectFire(Do, tag="indirect fire"):
    side: SideField

    def run(self, game: Play) -> None:
        while found := next_plot(game, self.side, "IF"):
            id, plot = found
            unit = game.units[self.side].get(id)
            if unit and (why := silence(game, unit)):
                void(game, unit, plot, why)
                continue
            game.push(self)
            fire(game, self.side, id, plot)
            return


def faces_on_target(at: Situation, side: Side, air: bool) -> int:
    return scatter_faces(air, at.options.get(SMART_SHELLS) in ("both", at.theatre.names[side]))


def fire(play: Play, side: Side, id: str, plot: Plot) -> None:
    """Start one mission: its scatter, its attacks, and the enemy's chance to locate the firer."""
    play.note_shot()
    mode: Mode = "CB" if plot.task == "CB" else "IF"
    if unit := play.units[side].get(id):
        weapon = play.type(unit).weapon
        assert weapon is not None
        salvo = Salvo(side, id, mode, weapon.attack, plot.weapon, plot.hex)
        _give_away(play, unit)
    else:
        battery = batteries(play, side)[id]
        salvo = Salvo(side, id, mode, battery.strength, plot.weapon, plot.hex, battery.air)
    if faces_on_target(play, side, salvo.air) == 6:
        _land(play, salvo, salvo.aim, ())
    else:
        play.push(Scatter(salvo))


def _site(unit: Unit) -> str:
    """6.79 counts a unit's turns of fire from one hex, wherever it has been between them."""
    return f"{unit.id} {label(unit.hex)}"


def _give_away(play: Play, unit: Unit) -> None:
    if unit.veil == "hidden":  # 21.7
        turn_up(play, unit)
    if CUMULATIVE_CB in play.options:
        firings = play.state.secrets[unit.side].firings
        firings[_site(unit)] = firings.get(_site(unit), 0) + 1
    enemies = play.units[1 - unit.side].values()
    if unit.located:
        unit.betrayed_on = play.state.turn
    elif any(play.plotted(enemy, "CB") and not silence(play, enemy) for enemy in enemies):
        play.push(Locate(unit.side, unit.id))


class Scatter(RollFor, tag="scatter"):
    salvo: Salvo
    missed_with: int = 0

    def request(self, game: Play) -> Request:
        what = "Direction of scatter" if self.missed_with else "Scatter"
        return Request(f"{what} from {label(self.salvo.aim)}", "16.1" if self.salvo.air else "6.48")

    def rolled(self, game: Play, die: int) -> None:
        salvo = self.salvo
        if self.missed_with:
            _land(game, salvo, game.grid.around(salvo.aim)[die - 1], (self.missed_with, die))
        elif die <= faces_on_target(game, salvo.side, salvo.air):
            _land(game, salvo, salvo.aim, (die,))
        else:
            game.push(Scatter(salvo, die))


def _land(play: Play, salvo: Salvo, impact: Hex, dice: tuple[int, ...]) -> None:
    unit, side = play.units[salvo.side].get(salvo.firer), play.sides[salvo.side]
    source = f"{side} {'air strike' if salvo.air else 'artillery'} {salvo.strength}H"

    def firer(eye: int) -> str:
        """The enemy is not told which unit fired unless it has been located (6.71)."""
        if unit and (privy(eye, unit.side) or unit.located):
            return play.name_for(unit, eye)
        return f"{source} ({salvo.firer})" if privy(eye, salvo.side) else source

    case = "16.1" if salvo.air else "6.48"
    landed = impact if impact in play.board.hexes else NOWHERE
    play.tell_each(lambda eye: FireLanded(firer(eye), salvo.pattern, salvo.aim, landed, dice, case))
    if salvo.pattern == SMOKE:
        cloud = [impact, *play.grid.around(impact)] if WIDE_SMOKE in play.options else [impact]  # 19.22
        play.state.smoke = sorted(play.board.hexes.intersection([*play.state.smoke, *cloud]))
    elif salvo.pattern == MINES:
        if landed and (field := play.minefield(landed)):
            field.secret = False
        elif landed:
            play.state.mines.append(Minefield(salvo.side, landed, "hasty", secret=False))
    else:
        for hex in combat.impact_zone(play, impact, salvo.pattern):
            reveal_position(play, hex, salvo.side)
        shots = combat.barrage(play, salvo.strength, salvo.pattern, impact, masked=True)
        play.push(*attacks(salvo.mode, firer(SPECTATOR), shots))


class Locate(RollFor, tag="locate"):
    """6.71. Nobody sees this die unless it succeeds: rolling it at all would betray a CB plot."""

    side: SideField
    unit: str

    def request(self, game: Play) -> Request:
        return Request("Counterbattery spotting", "6.71", audience=NOBODY)

    def rolled(self, game: Play, die: int) -> None:
        unit = game.units[self.side][self.unit]
        if die <= game.state.secrets[self.side].firings.get(_site(unit), 1):
            unit.located, unit.betrayed_on = True, game.state.turn
            turn_up(game, unit, "6.71")
            game.tell_of(unit, lambda name, _: Located(name, unit.hex, die))
