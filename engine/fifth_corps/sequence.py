"""The sequence of play (4.0)."""

from engine.core.decisions import DONE, Words
from engine.core.eyes import SIDES, Side
from engine.core.hexes import NOWHERE, Hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.standing import ASK
from engine.fifth_corps import adm, bridges, overstacking, statics, victory
from engine.fifth_corps.air_delivery import Deliver
from engine.fifth_corps.airborne import OpenPhase
from engine.fifth_corps.airmobile import Lift
from engine.fifth_corps.airpower import AirpowerSegment
from engine.fifth_corps.attacks import Attack
from engine.fifth_corps.conversion import Convert, Reconvert
from engine.fifth_corps.counterbattery import Battery
from engine.fifth_corps.deployment import OpenDeployment
from engine.fifth_corps.friction import Flip, Halt, RemoveFriction, finish, unflipped
from engine.fifth_corps.gas_strike import OpenGasStrike
from engine.fifth_corps.interrupts import CHEMICAL_TURN
from engine.fifth_corps.marching import March
from engine.fifth_corps.nuclear import NuclearSegment, Recover
from engine.fifth_corps.operations import points_left
from engine.fifth_corps.play import Asking, Bare, Do, Play
from engine.fifth_corps.reinforcements import Forgo, FormColumns, arriving, miss, release
from engine.fifth_corps.scenario import NATO, PACT, halves
from engine.fifth_corps.state import ALLOWANCE, points
from engine.fifth_corps.stations import OpenStations
from engine.fifth_corps.territorials import Contact, OpenCallUp, RestHidden
from engine.fifth_corps.travel import Move
from engine.fifth_corps.view import SideView


def set_up() -> list[Do]:
    return [OpenDeployment(NATO), OpenDeployment(PACT), Contact(), GameTurn()]


class GameTurn(Do, tag="turn"):
    def run(self, game: Play) -> None:
        state = game.state
        state.phases = state.passes = 0
        state.fog, state.sky.ew_spent = False, {}  # 18.12; before NATO is asked about chemicals (36.52)
        for unit in state.units:
            unit.stirred = False
        game.begin_phase("Preparation")
        game.push(
            OpenCallUp(),
            OpenChemicals(),  # 36.52: as the turn begins, and so before the air roll
            *[RemoveFriction(), RestHidden()] * (state.turn > 1),
            AirpowerSegment(),
            OpenGasStrike(),
            NuclearSegment(),
            Release(),
            Contact(),
            PlayerPhase(),
        )


class Release(Do, tag="release"):
    def run(self, game: Play) -> None:
        release(game)


class OpenChemicals(Do, tag="open chemicals"):
    def run(self, game: Play) -> None:
        for side in SIDES:
            unused = game.theatre.armies[side].chemicals_once and not game.state.tallies[side].chemical_turn
            if unused and game.theatre.chemicals(side, game.state.turn):
                game.push(ChemicalTurn([side]))


class Declare(Bare):
    word, usage, closes = "declare", "declare", True

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.tallies[self.side].chemical_turn = game.state.turn
        game.tell(Announced(f"{game.sides[self.side]} will use chemicals this turn", "36.52"))


class ChemicalTurn(Asking, tag="chemical turn"):
    interrupt, case, orders = True, "36.52", (Declare,)

    def prompt(self, view: SideView) -> str:
        return "You may use chemicals in one turn only. Declare that it is this one, or say done."

    def stops(self, view: SideView) -> bool:
        return view.policy(view.eye, CHEMICAL_TURN) == ASK

    def usual(self, view: SideView) -> list[str]:
        now = view.policy(view.eye, CHEMICAL_TURN) == "next" or view.state.turn == view.theatre.scenario.turns
        return [Declare.word if now else DONE]


class PlayerPhase(Do, tag="player phase"):
    def run(self, game: Play) -> None:
        state, side = game.state, game.phasing
        game.begin_phase(
            f"{game.sides[side]} " + ("initial phase" if game.initial else f"phase {state.phases // 2 + 1}")
        )
        for unit in game.of(side) if game.initial else ():
            contingent = game.theatre.contingent_of.get(unit.id)
            if contingent and contingent.force.turn == state.turn:
                unit.allowance = halves(contingent.force.allowance)  # 36.1
        mustering = game.initial and side == PACT
        game.push(
            *[OpenStations(), FormColumns()] * mustering,
            OpenPhase(),
            bridges.TryAgain(),
            Operate([side]),
            Recover(),
            overstacking.CheckStacking(),
            EndPhase(),
        )


class Operate(Asking, tag="operate"):
    case, cap = "5.1", 60
    orders = (
        Move,
        Attack,
        March,
        Battery,
        Lift,
        Deliver,
        Convert,
        Reconvert,
        bridges.Blow,
        bridges.Spare,
        adm.Detonate,
        Flip,
        Halt,
        Forgo,
    )

    def prompt(self, view: SideView) -> str:
        if units := view.active():
            left = points(points_left(units))
            ids = ", ".join(unit.id for unit in units)
            return f"{ids}: {left} OP left. Go on, order another unit, or say done."
        if view.initial:
            return "Move, attack with or flip each unit that is to act this turn, and then say done."
        return "Move and attack with flipped units, or say done" + ("." if view.state.acted else " to pass.")

    def focus(self, view: SideView) -> Hex:
        return next((unit.hex for unit in view.active()), NOWHERE)

    def lingers(self, view: SideView) -> bool:
        # So that the last order can be taken back, and that being asked betrays no atomic demolition.
        return view.state.acted or adm.suspected(view)

    def forfeits(self, view: SideView) -> list[str]:
        found = overstacking.warnings(view, view.eye) + adm.warnings(view)
        if late := [unit.id for unit in arriving(view, view.eye)]:
            found.append(f"{', '.join(late)} will never enter (17.13)")
        if frozen := [unit.id for unit in unflipped(view, view.eye)]:
            found.append(
                f"{counted(len(frozen), 'unit')} unflipped, frozen this turn (9.52): {', '.join(frozen)}"
            )
        if view.state.passes and not view.state.acted:
            last = view.state.turn == view.theatre.scenario.turns
            found.append(f"a second pass in a row ends the {'game' if last else 'turn'}")
        return found

    def done(self, game: Play, side: Side) -> None:
        finish(game, game.active())
        miss(game, arriving(game, side))


class EndPhase(Do, tag="end phase"):
    def run(self, game: Play) -> None:
        state = game.state
        if not state.acted:
            game.tell(Announced(f"{game.sides[game.phasing]} passes", "4.0"))
        state.passes, state.phases = 0 if state.acted else state.passes + 1, state.phases + 1
        state.acted, state.columns, state.entered = False, [], []  # 17.26
        for unit in state.units:
            unit.stage, unit.allowance, unit.spent, unit.column, unit.along = "", ALLOWANCE, 0, "", 0
            unit.moved = unit.displaced = unit.disengaged = unit.silenced = unit.joined = False
        game.push(EndTurn() if state.passes > 1 else PlayerPhase())


class EndTurn(Do, tag="end turn"):
    def run(self, game: Play) -> None:
        bridges.end_turn(game)
        game.state.blasted, game.state.sky.interdiction = [], {}  # 24.34, 14.2
        if game.state.turn >= game.theatre.scenario.turns:
            statics.own_up(game)
            game.finish(*victory.verdict(game), game.theatre.scenario.case)
        else:
            game.record_score()
            game.state.turn += 1
            game.push(GameTurn())
