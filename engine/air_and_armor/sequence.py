"""The sequence of play (3.1)."""

from engine.air_and_armor import support, victory
from engine.air_and_armor.activation import Initiative
from engine.air_and_armor.arrivals import arrive, summon
from engine.air_and_armor.decontamination import OpenDecontamination
from engine.air_and_armor.digging_in import OpenFortify
from engine.air_and_armor.engineering import able
from engine.air_and_armor.firepower import surprised
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.planning import Planning, lines
from engine.air_and_armor.play import Do, Play
from engine.air_and_armor.reconstitution import OpenReconstitution
from engine.air_and_armor.reinforcements import due, muster, release
from engine.air_and_armor.scenario import PACT, SIDE_NAMES
from engine.air_and_armor.setting_up import OpenStage
from engine.air_and_armor.shattering import check_shatter
from engine.air_and_armor.state import NAMES, Roster
from engine.core.eyes import SIDES
from engine.core.news import Announced, Disclosed


def set_up(game: Play) -> list[Do]:
    return [*map(OpenStage, range(len(game.theatre.setup))), GameTurn()]


class GameTurn(Do, tag="turn"):
    def run(self, game: Play) -> None:
        state = game.state
        game.begin_phase("Planning")
        for side in SIDES:
            if news := support.arrivals(game, side):
                game.tell(Announced(f"{SIDE_NAMES[side]} combat support: {', '.join(news)}", "31"))
            release(game, due(game, side, state.turn))
            muster(game, side)
        arrive(game)
        for unit in state.units:
            unit.used |= surprised(game, unit)
        look(game)
        if not lines(game):
            state.planned = state.turn
        game.push(
            *[Planning([PACT])] * (state.planned < state.turn),  # a plan made before play stands
            Initiative("Mission"),
            Initiative("Reserve"),
            EngineeringPhase(),
            Bookkeeping(),
        )


class EngineeringPhase(Do, tag="engineering phase"):
    """28.11. With no engineer free to act, there is nothing to roll the initiative for."""

    def run(self, game: Play) -> None:
        if any(able(game, side) for side in SIDES):
            game.push(Initiative("Engineering"))


class Bookkeeping(Do, tag="bookkeeping"):
    def run(self, game: Play) -> None:
        game.begin_phase("Bookkeeping")
        game.push(*map(OpenDecontamination, SIDES), OpenFortify(), Tidy(), OpenReconstitution(), EndTurn())


class Tidy(Do, tag="tidy"):
    def run(self, game: Play) -> None:
        state = game.state
        check_shatter(game)
        for unit in state.units:
            unit.used = unit.fired = unit.shot = unit.disrupted = False  # 4.61, 13.21, 25.64
            unit.jammed, unit.worked = 0, False
        state.interdictions, state.gas = [], []  # 26.6, 27.14
        state.command_spent = {}  # 5.36
        support.refit(game)
        state.activated, state.committed, state.passes, state.missions_run = [], [], 0, 0
        for secrets in state.secrets:
            secrets.dummies_lifted = 0  # 6.43


class EndTurn(Do, tag="end turn"):
    def run(self, game: Play) -> None:
        state, secrets = game.state, game.state.secrets[PACT]
        plots = ", ".join(f"{regiment} {NAMES[plot.task]}" for regiment, plot in secrets.plots.items())
        game.tell(Disclosed(f"The Pact's roster for turn {state.turn}: {plots or 'no missions'}", "4.43"))
        state.rosters.append(Roster(state.turn, secrets.plots))
        secrets.plots, state.revealed = {}, {}
        if state.turn >= game.theatre.scenario.last_turn:
            game.finish(*victory.verdict(game), "19.31")
        else:
            summon(game)
            game.record_score()
            state.turn += 1
            game.push(GameTurn())
