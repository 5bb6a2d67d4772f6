"""Bringing a whole Warsaw Pact column on with one order (17.23)."""

from collections.abc import Iterator, Sequence

from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, parse_hex
from engine.fifth_corps.journeys import closing_up, next_in
from engine.fifth_corps.movement import EXIT, Going, spot
from engine.fifth_corps.play import Do, Play
from engine.fifth_corps.scenario import NATO
from engine.fifth_corps.travel import Routed, set_out


class March(Routed):
    """The column's next unit goes by these hexes, and the rest close up behind it as far as they can."""

    word, usage = "column", "column COLUMN HEX..."

    def read(self, rest: Words) -> tuple[Going | Refusal, Sequence[Hex]]:
        hexes = list(filter(None, map(parse_hex, rest[1:])))
        if not rest or len(hexes) < len(rest) - 1 or EXIT in hexes:
            return self.misread(), ()
        return self.force(rest[0]), hexes

    def force(self, name: str) -> Going | Refusal:
        if (name,) not in self.forces:
            self.forces[name,] = next_in(self.at, name)
        return self.forces[name,]

    def ready(self) -> Iterator[str]:
        for column in self.at.state.columns:
            if isinstance(force := self.force(column.name), Going) and force.can_move():
                yield column.name

    def leads(self, rest: Words) -> bool:
        return super().leads(rest) if rest else any(self.ready())

    def candidates(self, rest: Words) -> list[str]:
        if not rest:
            return list(self.ready())
        plan = self.plan(rest)
        if isinstance(plan, Refusal):
            return []
        return [*map(spot, sorted(plan[0].stops(plan[1]) - {EXIT}))]

    def carry_out(self, game: Play, rest: Words) -> None:
        force, route = self.accepted(game, rest)
        game.push(CloseUp(rest[0], len(route.path), len(game.on_map(NATO))))
        set_out(game, force.units, route.path)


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
