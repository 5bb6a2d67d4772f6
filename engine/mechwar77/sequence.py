"""The sequence of play (4.1)."""

from engine.core.dice import Request
from engine.core.eyes import SIDES, Side
from engine.core.steps import SideField
from engine.mechwar77 import artillery, victory
from engine.mechwar77.concealment import look_everywhere, turn_down_unspotted, turn_up_all
from engine.mechwar77.counterbattery import OpenRound
from engine.mechwar77.direct_fire import DirectFire
from engine.mechwar77.entry import is_due
from engine.mechwar77.events import Announced, PositionChanged
from engine.mechwar77.indirect_fire import ClearSmoke, IndirectFire
from engine.mechwar77.movement_phase import Movement
from engine.mechwar77.options import VARIABLE_LENGTH
from engine.mechwar77.panic import DeterminePanic
from engine.mechwar77.play import Do, Play, RollFor
from engine.mechwar77.plotting import Plotting, may_plot
from engine.mechwar77.results import ApplyResults, RemoveMarkers
from engine.mechwar77.setting_up import ChooseTown, Deploy, forces_to_form_up, towns_of
from engine.mechwar77.spotting import in_cover
from engine.mechwar77.state import Plot

PHASES = ("Plot", "Panic", "Direct Fire", "Movement", "Removal", "Indirect Fire")


def set_up(play: Play) -> list[Do]:
    scenario = play.theatre.scenario
    first = play.theatre.side(scenario.deploys_first) if scenario.deploys_first else 0  # 20.43
    steps: list[Do] = []
    for side, army in enumerate(scenario.sides):
        if army.artillery and army.preplanned >= army.artillery_from:
            steps.append(artillery.PlanFire([side]))
        if towns_of(play, side):
            steps.append(ChooseTown([side]))
    for side in (first, 1 - first):
        army = scenario.sides[side]
        forces = [index for index, force in enumerate(army.forces) if force.area]
        if forces or army.mines or army.positions:
            steps.append(Deploy([side], forces, works=True))
    return [*steps, GameTurn()]


class GameTurn(Do, tag="turn"):
    def run(self, game: Play) -> None:
        game.begin_phase("Plot")
        _open_turn(game)
        offers = [
            s for s in SIDES if artillery.multiples_left(game, s) and not artillery.call_refusal(game, s)
        ]
        game.push(
            *(artillery.OfferMultiple([side]) for side in offers),
            Plotting([side for side in SIDES if may_plot(game, side)]),
            Phase("Panic"),
            DeterminePanic(),
            Phase("Direct Fire"),
            *map(DirectFire, SIDES),
            ApplyResults(),
            Phase("Movement"),
            *map(SideMoves, SIDES),
            Phase("Removal"),
            RemoveMarkers(),
            Phase("Indirect Fire"),
            ClearSmoke(),
            *map(IndirectFire, SIDES),
            OpenRound(),
            ApplyResults(),
            EndTurn(),
        )


def _open_turn(play: Play) -> None:
    turn, case = play.state.turn, play.theatre.scenario.case
    for side, army in enumerate(play.theatre.armies):
        if turn == army.dummies_removed_on:
            turn_up_all(play, [unit for unit in play.on_map(side) if unit.dummy], case)
        if turn == army.face_up_on:
            turn_up_all(play, play.on_map(side), case)
        secrets = play.state.secrets[side]
        secrets.plots |= {m.battery: Plot("IF", m.hex, m.pattern) for m in secrets.plan if m.turn == turn}
        secrets.plan = [mission for mission in secrets.plan if mission.turn > turn]
    look_everywhere(play)


def _note_goals(play: Play, end_of_turn: bool) -> None:
    for news in victory.note_goals(play, end_of_turn):
        play.tell(Announced(news, play.theatre.scenario.case))


class Phase(Do, tag="phase"):
    name: str

    def run(self, game: Play) -> None:
        _note_goals(game, end_of_turn=False)
        game.begin_phase(self.name)


class SideMoves(Do, tag="side moves"):
    side: SideField

    def run(self, game: Play) -> None:
        side, first_turn = self.side, game.state.turn == 1
        if side:  # 21.3: a place may stand empty between the two sides' moves
            _note_goals(game, end_of_turn=False)
        forces = game.theatre.armies[side].forces
        late = [index for index, force in enumerate(forces) if force.towns and first_turn]
        steps: list[Do] = [Deploy([side], each) for each in (late, forces_to_form_up(game, side)) if each]
        # Asked even with nothing plotted: skipping the question would tell the enemy so.
        if late or any(unit.hex or is_due(game, unit) for unit in game.units[side].values()):
            steps.append(Movement([side], side))
        game.push(*steps, *[ShowThoseInTheOpen(1 - side)] * first_turn)


class ShowThoseInTheOpen(Do, tag="show hidden"):
    """21.7: after the enemy's first move, only towns and woods go on hiding units."""

    side: SideField

    def run(self, game: Play) -> None:
        seen = [unit for unit in game.on_map(self.side) if unit.veil == "hidden" and not in_cover(game, unit)]
        turn_up_all(game, seen)


class EndTurn(Do, tag="end turn"):
    def run(self, game: Play) -> None:
        look_everywhere(game)
        _abandon_positions(game)
        _note_goals(game, end_of_turn=True)
        variable = VARIABLE_LENGTH in game.options and game.state.turn == game.theatre.scenario.variable_after
        settled = variable and game.state.turn < game.state.last_turn and victory.outcome(game)
        game.push(*[RollLength()] * (variable and not settled), NextTurn())


def _abandon_positions(play: Play) -> None:
    kept = []
    for position in play.state.positions:
        sides = {unit.side for unit in play.on_ground(position.hex)}
        position.used |= position.side in sides
        works = play.theatre.armies[position.side].positions
        in_reserve = works is not None and works.secret and not position.used and not sides  # 22.2
        if position.side in sides or in_reserve:
            kept.append(position)
        elif not position.secret:
            play.tell(PositionChanged(position.hex, lost=True))  # 12.22
    play.state.positions = kept


class RollLength(RollFor, tag="length"):
    def request(self, game: Play) -> Request:
        return Request("Turns left to play", game.theatre.scenario.case)

    def rolled(self, game: Play, die: int) -> None:
        game.state.last_turn = game.state.turn + die
        news = f"The die is {die}: the game ends after turn {game.state.last_turn}"
        game.tell(Announced(news, game.theatre.scenario.case))


class NextTurn(Do, tag="next turn"):
    def run(self, game: Play) -> None:
        if outcome := victory.outcome(game):
            game.finish(
                outcome.winner, f"{outcome.title(game)}: {outcome.reason}.", game.theatre.scenario.case
            )
            return
        turn_down_unspotted(game)
        for side in SIDES:
            _tidy(game, side)
        game.record_score()
        game.state.turn += 1
        game.push(GameTurn())


def _tidy(play: Play, side: Side) -> None:
    secrets, tally = play.state.secrets[side], play.state.tallies[side]
    secrets.last_plots = {id: Plot(plot.task, plot.hex, plot.weapon) for id, plot in secrets.plots.items()}
    secrets.plots, secrets.entered, secrets.multiple = {}, [], 1
    tally.chits, tally.multiplying = [], False
    for unit in play.units[side].values():
        unit.stage, unit.came_from, unit.spent, unit.spent_off_road = "", 0, 0, 0  # 7.14
        unit.panicked = unit.shaken = unit.overran = False  # 14.51
