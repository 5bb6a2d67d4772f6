"""Bringing a whole Warsaw Pact column on with one order (17.23)."""

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import parse_hex
from engine.fifth_corps.journeys import closing_up, next_in
from engine.fifth_corps.movement import EXIT, Going, Route, spot
from engine.fifth_corps.play import Do, Play
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.travel import Routed, set_out


class March(Routed):
    """The column's next unit goes by these hexes, and the rest close up behind it as far as they can."""

    word, usage = "column", "column COLUMN HEX..."

    def plan(self, rest: Words) -> tuple[Going, Route] | Refusal:
        hexes = list(filter(None, map(parse_hex, rest[1:])))
        if not rest or len(hexes) < len(rest) - 1 or EXIT in hexes:
            return self.misread()
        if (name := (rest[0],)) not in self.forces:
            self.forces[name] = next_in(self.at, rest[0])
        return self.routed(self.forces[name], hexes)

    def candidates(self, rest: Words) -> list[str]:
        if not rest:
            forces = ((column.name, next_in(self.at, column.name)) for column in self.at.state.columns)
            return [name for name, force in forces if isinstance(force, Going) and force.can_move()]
        plan = self.plan(rest)
        if isinstance(plan, Refusal):
            return []
        return [*map(spot, sorted(plan[0].destinations(plan[1]).keys() - {EXIT}))]

    def carry_out(self, game: Play, rest: Words) -> None:
        plan = self.plan(rest)
        assert not isinstance(plan, Refusal)
        game.push(CloseUp(rest[0], len(plan[1].path), len(game.on_map(NATO))))
        set_out(game, plan[0].units, plan[1].path)


class CloseUp(Do, tag="close up"):
    """The next unit follows, or waits for orders if it has nowhere to stop."""

    column: str
    length: int
    enemies: int  # if another comes to light the column waits, so that the unit that met it can attack

    def run(self, game: Play) -> None:
        force = next_in(game, self.column)
        if isinstance(force, Refusal) or len(game.on_map(NATO)) > self.enemies:
            return
        if route := closing_up(force, self.length):
            game.push(self)
            set_out(game, force.units, route.path)
