"""The order to move, and carrying it out (5.1, 5.4, 6.2)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.core.decisions import END, Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.fifth_corps import columns, zones
from engine.fifth_corps.events import ExitTried, Moved
from engine.fifth_corps.friction import activate, finish, finish_spent
from engine.fifth_corps.movement import EXIT, EXIT_WORD, Going, Route, can_move, going, spot
from engine.fifth_corps.occupation import enter, uneventful
from engine.fifth_corps.operations import averaging_refusal, operable
from engine.fifth_corps.options import AVERAGING
from engine.fifth_corps.play import Do, Order, Play, Question, RollFor
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import ALLOWANCE, Exit, Unit
from engine.fifth_corps.ways import STILL


def read_itinerary(rest: Words) -> tuple[list[str], list[Hex]] | None:
    """Units, and then hexes."""
    ids = list(takewhile(lambda word: word != EXIT_WORD and parse_hex(word) is None, rest))
    hexes = [EXIT if word == EXIT_WORD else parse_hex(word) for word in rest[len(ids) :]]
    return (ids, list(filter(None, hexes))) if ids and all(hexes) else None


def movers(at: Situation, side: Side) -> Iterator[str]:
    """Each unit that `can_move` by itself. Most have all their points, and an easy step into an empty hex."""
    state, easy, stacks, averaging = at.state, at.ground.easy[side], at.stacks, AVERAGING in at.options
    zone, marked = at.zone(1 - side), {*state.blasted, *state.craters, *state.gassed}
    queueing = columns.queueing(at) if state.columns else ()
    for unit in operable(at, side):
        if not unit.hex and unit.id in queueing:
            continue
        plain = unit.hex and not unit.spent and unit.allowance >= ALLOWANCE and not unit.column
        for to in easy[unit.hex] if plain and not (averaging and averaging_refusal(at, unit.hex)) else ():
            if to not in stacks and to not in zone and to not in marked:
                yield unit.id
                break
        else:
            if can_move(at, [unit]):
                yield unit.id


def set_out(game: Play, units: Sequence[Unit], path: Sequence[Hex]) -> None:
    activate(game, units)
    for unit in units:
        unit.owes = True
    game.push(RollToLeave(list(path)) if zones.must_roll(game, units) else Travel(list(path)))


class RollToLeave(RollFor, tag="exit roll"):
    path: list[Hex]

    def request(self, game: Play) -> Request:
        return Request(f"Leaving the zone of control at {label(game.active()[0].hex)}", "6.21")

    def rolled(self, game: Play, die: int) -> None:
        units = game.active()
        modifier = zones.exit_modifier(game, units)
        escaped = die + modifier <= zones.escapes_on(game)
        game.tell(
            ExitTried(
                [unit.id for unit in units], units[0].hex, die, modifier, zones.escapes_on(game), escaped
            )
        )
        if escaped:
            game.push(Travel(self.path))
        else:
            for unit in units:
                unit.spent += game.ground.leaving  # 6.21: the attempt is paid for
            finish(game, units)  # 6.22


class Travel(Do, tag="travel"):
    """Each step is checked afresh, since the one before may have brought a static battalion to light."""

    path: list[Hex]

    def run(self, game: Play) -> None:
        units = game.active()
        ids, start, trail, spent = [unit.id for unit in units], units[0].hex, list[Hex](), 0
        force, known = Going(game, units), game.units
        for to in self.path:
            step = force.extend(STILL, to)
            if isinstance(step, Refusal):
                game.tell(Announced(f"The move ends at {label(force.start)}", step.case, force.start))
                break
            for unit in units:
                unit.spent, unit.moved, unit.disengaged = unit.spent + step.cost, True, force.disengaged
                unit.displaced = False
            spent = max([unit.spent for unit in units])
            if to == EXIT:
                break
            if not force.start:
                game.state.entered.append(to)
            trail.append(to)
            enter(game, units, to)
            # Whoever is destroyed or comes to light changes the table of units.
            if game.units is known and all(map(game.room, units)) and not force.tariff.damage.craters:
                force.moved_on()
                continue
            finish_spent(game)
            if not (units := game.active()):
                break
            force, known = Going(game, units), game.units
        if trail:
            game.tell(Moved(ids, [start, *trail] if start else trail, spent, entered=not start))
        if units and to == EXIT and isinstance(step, Route):
            _leave_map(game, units)


def _leave_map(game: Play, units: Sequence[Unit]) -> None:
    """5.43."""
    for unit in units:
        game.state.tallies[unit.side].exited.append(Exit(unit.id, unit.hex, game.state.turn, unit.level + 1))
        news = f"{unit.id} leaves the map by {label(unit.hex)} with {unit.level + 1} FP"
        game.tell(Announced(news, "5.43", unit.hex))
        game.remove(unit)


class Routed(Order):
    """An order that sends a force along a path."""

    exact = True

    @lazy
    def forces(self) -> dict[tuple[str, ...], Going | Refusal]:
        """By the words that name them. An order lasts no longer than its view, so their searches keep."""
        return {}

    @lazy
    def _plans(self) -> dict[tuple[str, ...], tuple[Going, Route] | Refusal]:
        return {}

    @abstractmethod
    def read(self, rest: Words) -> tuple[Going | Refusal, Sequence[Hex]]:
        """The force and its waypoints."""

    def plan(self, rest: Words) -> tuple[Going, Route] | Refusal:
        """The force and its route so far, whether or not it may stop there."""
        key = tuple(rest)
        if key not in self._plans:
            before = self._plans.get(key[:-1])
            if isinstance(before, tuple) and (hex := parse_hex(key[-1])) and hex != EXIT:
                force, route = before[0], before[0].through([hex], before[1])
            else:
                found, waypoints = self.read(rest)
                if isinstance(found, Refusal):
                    return found
                force, route = found, found.through(waypoints)
            self._plans[key] = route if isinstance(route, Refusal) else (force, route)
        return self._plans[key]

    def accepted(self, game: Play, rest: Words) -> tuple[Going, Route]:
        """The plan on which the order was accepted. A move is planned on public facts alone."""
        question = game.decision(self.side)
        assert isinstance(question, Question)
        order = question.verbs[self.word]
        assert isinstance(order, Routed)
        plan = order.plan(rest)
        assert not isinstance(plan, Refusal)
        return plan

    def choices(self, rest: Words) -> list[str]:
        return [*self.candidates(rest)] if self.refusal(rest) else [END, *self.candidates(rest)]

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        if isinstance(plan, Refusal):
            return plan
        force, route = plan
        return force.stop_refusal(route.path[-1]) if route.path else self.misread()

    def leads(self, rest: Words) -> bool:
        return not self.refusal(rest) or any(self.candidates(rest))

    def reversible(self, rest: Words) -> bool:
        plan = self.plan(rest)
        if isinstance(plan, Refusal) or zones.must_roll(self.at, plan[0].units):
            return False
        return uneventful(self.at, self.side, plan[1].path)


class Move(Routed):
    """The force that is operating may go on; those of it that are not named are dropped, and finish."""

    word, usage = "move", "move UNIT... HEX... [exit]"

    def read(self, rest: Words) -> tuple[Going | Refusal, Sequence[Hex]]:
        itinerary = read_itinerary(rest) if rest else None
        return (self.force(*itinerary[0]), itinerary[1]) if itinerary else (self.misread(), ())

    def force(self, *ids: str) -> Going | Refusal:
        if ids not in self.forces:
            units = self.at.named(self.side, ids)
            self.forces[ids] = units if isinstance(units, Refusal) else going(self.at, units)
        return self.forces[ids]

    def candidates(self, rest: Words) -> list[str]:
        """Only words that are known to lead on, since a search for each hex would be slow."""
        at = self.at
        if not rest:
            return list(movers(at, self.side))
        plan = self.plan(rest)
        if isinstance(plan, Refusal):
            return []
        force, route = plan
        others = [] if route.path else [unit for unit in at.at(force.start) if unit.id not in rest]
        company = [unit.id for unit in others if can_move(at, [*force.units, unit])]
        return [*company, *map(spot, sorted(force.stops(route)))]

    def leads(self, rest: Words) -> bool:
        if not rest:
            return any(movers(self.at, self.side))
        return super().leads(rest)

    def carry_out(self, game: Play, rest: Words) -> None:
        force, route = self.accepted(game, rest)
        set_out(game, force.units, route.path)
