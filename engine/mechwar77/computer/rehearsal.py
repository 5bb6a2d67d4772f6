"""The veteran takes the enemy's seat in a guessed game, and plots its turn for it."""

from random import Random

from engine.core.decisions import split
from engine.core.game import AnyGame
from engine.core.hexes import Hex
from engine.core.lines import trace
from engine.mechwar77.computer.forecast import Forecast, Intent
from engine.mechwar77.computer.lookahead import habit
from engine.mechwar77.computer.staff import Staff
from engine.mechwar77.play import Play
from engine.mechwar77.plotting import PlotSheet
from engine.mechwar77.state import LOOSE, TIGHT, Plot
from engine.mechwar77.view import SideView

MOST_TRUST, LEAST_TRUST = 0.85, 0.2
BLIND = 0.5  # what is left of it for a counter whose type is a guess
FIRST_RECORD = 8.5, 10.0  # the forecasts that it takes to have been right, and to have been made, at first
MEMORY = 0.8  # of the record, from one turn to the next


class Rehearsals:
    """It trusts them as far as they have told which of the enemy's counters would move."""

    def __init__(self, game_type: type[AnyGame]) -> None:
        self.game_type = game_type
        self._right, self._made = FIRST_RECORD
        self._turn = 0
        self._expected: dict[
            str, tuple[Hex, bool]
        ] = {}  # where each counter stood, and whether it would leave

    @property
    def trust(self) -> float:
        """A coin would be right half the time."""
        return max(LEAST_TRUST, min(MOST_TRUST, 2.3 * (self._right / self._made - 0.5)))

    def forecast(self, view: SideView, rng: Random) -> Forecast:
        enemies = [unit for unit in view.on_map(1 - view.eye) if not (unit.veil or unit.disruption)]
        if view.state.turn == self._turn + 1:
            told = ((unit, *self._expected[unit.id]) for unit in enemies if unit.id in self._expected)
            if marks := [(unit.hex != hex) == leaves for unit, hex, leaves in told]:
                self._right, self._made = MEMORY * self._right + sum(marks), MEMORY * self._made + len(marks)
        forecast = rehearse(self.game_type, view, self.trust, rng)
        self._turn, self._expected = view.state.turn, {}
        for unit in enemies:
            if not (unit.pinned or view.type(unit).rides):
                intent = forecast.intents[unit.hex, view.type(unit).helicopter]
                self._expected[unit.id] = unit.hex, intent.has("MV") and bool(intent.path)
        return forecast


def rehearse(game_type: type[AnyGame], view: SideView, trust: float, rng: Random) -> Forecast:
    game, enemy = game_type.guess(view, rng), 1 - view.eye
    assert isinstance(game, Play)
    game.state.secrets[enemy].plots = {}
    seat = game.window(enemy)
    sheet = PlotSheet(seat)
    draft = Staff(habit(seat)).draft(sheet)
    orders = (split(order) for advice in draft.advice() for order in advice.orders)
    plots = {words[1]: read for words in orders if isinstance(read := sheet.read(words), Plot)}
    intents: dict[tuple[Hex, bool], Intent] = {}
    for unit in seat.on_map(enemy):
        plot, path = plots.get(unit.id), draft.paths.get(unit.id, [])
        if plot and plot.task == "OF":
            path = list(trace(view.grid, unit.hex, plot.hex).hexes)
        flies = seat.type(unit).helicopter
        if not (flies and unit.veil):  # a counter is seldom one, and nothing else could follow its path
            intents[unit.hex, flies] = Intent(trust * (BLIND if unit.veil else 1), plot, tuple(path))
    shells = [
        (plot.hex, id in sheet.batteries and sheet.batteries[id].air)
        for id, plot in plots.items()
        if plot.task == "IF" and plot.weapon in (TIGHT, LOOSE)
    ]
    return Forecast(intents, shells, trust)
