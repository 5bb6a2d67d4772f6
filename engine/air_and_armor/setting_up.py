"""The stages before the first turn, in the order that the scenario gives (19.1)."""

from engine.air_and_armor.activation import Missions
from engine.air_and_armor.deployment import open_deployment
from engine.air_and_armor.digging_in import Positions
from engine.air_and_armor.planning import Planning
from engine.air_and_armor.play import Do, Play
from engine.air_and_armor.preparations import Bridging, Demolition, Minefields
from engine.air_and_armor.reinforcements import due, release
from engine.air_and_armor.scenario import PRE_GAME
from engine.air_and_armor.state import PRE_GAME_PHASE, SET_UP_PHASE
from engine.air_and_armor.strikes import PreGameStrikes
from engine.core.bounds import Small


class OpenStage(Do, tag="stage"):
    stage: Small

    def run(self, game: Play) -> None:
        stage = game.theatre.setup[self.stage]
        side = game.theatre.side(stage.side)
        match stage.do:
            case "deploy":
                open_deployment(game, side, self.stage)
            case "positions":
                game.push(Positions([side], self.stage, stage.count))
            case "mines":
                game.push(Minefields([side], self.stage))
            case "demolish":
                game.push(Demolition([side], self.stage))
            case "bridge":
                game.push(Bridging([side], self.stage, stage.count))
            case "plan":
                release(game, due(game, side, game.state.turn))
                game.push(Planning([side]))
            case "march":
                release(game, due(game, side, PRE_GAME))
                game.begin_phase(PRE_GAME_PHASE)
                game.push(Missions([side]), EndPreGame())
            case "strike":
                game.push(PreGameStrikes([side], self.stage))


class EndPreGame(Do, tag="end pre-game"):
    """The march was part of setting up, so it costs its units and their helicopters nothing on turn 1."""

    def run(self, game: Play) -> None:
        state = game.state
        state.phase, state.missions_run, state.command_spent = SET_UP_PHASE, 0, {}
        for unit in state.units:
            unit.used = False
        for tally in state.tallies:
            tally.lifted = 0
