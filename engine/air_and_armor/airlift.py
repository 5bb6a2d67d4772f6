"""Carrying out airmobile movement (30.12), and the acquisition that an attack from the air needs (30.17)."""

from collections.abc import Iterable, Sequence

from engine.air_and_armor import mines
from engine.air_and_armor.acquisition import Acquire, Conceal
from engine.air_and_armor.airlift_flak import Flak, stand_down
from engine.air_and_armor.airmobile import Hop, Takeoff, airlift_refusal, transport_refusal
from engine.air_and_armor.intelligence import look
from engine.air_and_armor.interrupts import LANDING, asks
from engine.air_and_armor.occupation import LeavePosition, enter, settle
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Flight, Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import NOWHERE, Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced, Disclosed
from engine.core.steps import SideField


def _from(hex: Hex) -> str:
    return label(hex) if hex else "off the map"


def launch(game: Play, hops: Sequence[Hop]) -> None:
    """The enemy learns where they are bound only after his flak at the starting hexes."""
    state, side = game.state, hops[0].stack[0].side
    tally, units = state.tallies[side], [unit for hop in hops for unit in hop.stack]
    for unit in [*game.movers(side), *units]:
        unit.stage = "moved"  # 8.15
    steps = sum(unit.steps for unit in units)
    tally.lifted += steps
    tally.taken += sorted({unit.force for unit in units if not unit.hex} - set(tally.taken))
    state.flights = [Flight([unit.id for unit in hop.stack], hop.stack[0].hex) for hop in hops]
    state.secrets[side].landings = {unit.id: hop.to for hop in hops for unit in hop.stack}
    stacks = "; ".join(f"{', '.join(each.units)} from {_from(each.start)}" for each in state.flights)
    game.tell(Disclosed(f"Airlift of {counted(steps, 'step')}: {stacks}", "30.12", state.flights[0].start))
    game.push(Flak(side), OpenLanding(side), Approach(side), Flak(side), Touchdown(side))


def hops_in_hand(at: Situation, side: Side) -> list[Hop]:
    bound = at.state.secrets[side].landings
    flying = (each.units for each in at.state.flights if each.units)
    return [Hop([at.units[id] for id in ids], bound.get(ids[0], NOWHERE)) for ids in flying]


class OpenLanding(Do, tag="open landing"):
    """30.12 has destinations chosen after the first flak, which matters only if that took a toll."""

    side: SideField

    def run(self, game: Play) -> None:
        flights = game.state.flights
        if (
            self.side == game.mission.side
            and any(f.mauled for f in flights)
            and any(f.units for f in flights)
        ):
            game.push(Landing([self.side]))


class Land(Order):
    word, usage = "land", "land UNIT HEX"

    def takeoff(self, id: str) -> Takeoff | None:
        hops = hops_in_hand(self.at, self.side)
        own = next((hop for hop in hops if any(unit.id == id for unit in hop.stack)), None)
        others = [hop for hop in hops if hop is not own]
        return own and Takeoff(self.at, own.stack, self.at.mission.task, others)

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return [hop.stack[0].id for hop in hops_in_hand(self.at, self.side)]
        takeoff = self.takeoff(rest[0]) if len(rest) == 1 else None
        return map(label, takeoff.landings()) if takeoff else ()

    def choices(self, rest: Words) -> list[str]:
        return list(self.candidates(rest)) if len(rest) == 1 else super().choices(rest)

    def refusal(self, rest: Words) -> Refusal | None:
        to = parse_hex(rest[1]) if len(rest) == 2 else None
        if to is None:
            return self.misread()
        takeoff = self.takeoff(rest[0])
        return takeoff.bar(to) if takeoff else Refusal("30.12", f"{rest[0]} is not in the air.")

    def carry_out(self, game: Play, rest: Words) -> None:
        flight = next(each for each in game.state.flights if rest[0] in each.units)
        game.state.secrets[self.side].landings |= dict.fromkeys(flight.units, int(rest[1]))


class Landing(Asking, tag="land"):
    interrupt, case, orders = True, "30.12", (Land,)

    def prompt(self, view: SideView) -> str:
        bound = ", ".join(f"{hop.stack[0].id} for {label(hop.to)}" for hop in hops_in_hand(view, view.eye))
        return f"Still in the air: {bound}. Change any destination, or go on."

    def stops(self, view: SideView) -> bool:
        return asks(view, view.eye, LANDING, NOWHERE)

    def lingers(self, view: SideView) -> bool:
        return True


class Approach(Do, tag="approach"):
    side: SideField

    def run(self, game: Play) -> None:
        state = game.state
        hops = [hop for hop in hops_in_hand(game, self.side) if hop.to]
        state.flights = [Flight([unit.id for unit in hop.stack], hop.stack[0].hex, hop.to) for hop in hops]
        state.secrets[self.side].landings = {}
        for each in state.flights:
            game.tell(
                Announced(
                    f"In the air and bound for {label(each.to)}: {', '.join(each.units)}", "30.12", each.to
                )
            )


class Touchdown(Do, tag="touchdown"):
    """Only steps that come through the flak reach the ground, to take a city or meet its mines."""

    side: SideField

    def run(self, game: Play) -> None:
        state, after = game.state, list[Do]()
        # A stack that was shot down at its destination has left its hex all the same (17.3).
        starts = {each.start for each in state.flights if each.units or not game.at(each.start)}
        landed, state.flights = [each for each in state.flights if each.units], []
        for flight in landed:
            stack = [game.units[id] for id in flight.units]
            news = f"Landing by {', '.join(flight.units)}: {_from(flight.start)} to {label(flight.to)}"
            game.tell(Announced(news, "30.15", flight.to))
            enter(game, stack, flight.to, by_air=True)
            for unit in stack:
                unit.flown_from = flight.start if unit.active else None
            after += mines.on_entering(game, stack)
        look(game)
        for flight in landed:
            settle(game, flight.to)
        left = sorted(starts.intersection(state.positions))
        game.push(*(LeavePosition([self.side], hex) for hex in left), *after)


class Fly(Order):
    """Each run of units is a stack, and the hex after it is where it lands. All of them fly at once."""

    word, usage = "fly", "fly UNIT... HEX [UNIT... HEX]..."
    exact = True

    def read(self, rest: Words) -> tuple[list[Hop], list[Unit]] | Refusal:
        """The stacks that have a destination, and the units named after the last of them."""
        at, hops, stack = self.at, list[Hop](), list[Unit]()
        named = at.named(self.side, (word for word in rest if parse_hex(word) is None))
        if isinstance(named, Refusal):
            return named
        for unit in named:
            if not unit.active:
                return Refusal("4.25", f"{unit.id} is not in the mission group.")
            if unit.stage:
                return Refusal("30.19", f"{unit.id} has moved already.")
        for word in rest:
            if (to := parse_hex(word)) is None:
                stack.append(at.units[word])
            elif stack:
                hops, stack = [*hops, Hop(stack, to)], []
            else:
                return self.misread()
        return (hops and airlift_refusal(at, hops, at.mission.task)) or (hops, stack)

    def refusal(self, rest: Words) -> Refusal | None:
        found = self.read(rest)
        if isinstance(found, Refusal):
            return found
        return self.misread() if found[1] or not found[0] else None

    def _landings(self, hops: list[Hop], stack: list[Unit]) -> Iterable[Hex]:
        at, task = self.at, self.at.mission.task
        if transport_refusal(at, [*stack, *(unit for hop in hops for unit in hop.stack)]):
            return ()
        if hops and any(
            Takeoff(at, hop.stack, task, [Hop(stack, NOWHERE), *hops[:n], *hops[n + 1 :]]).bar(hop.to)
            for n, hop in enumerate(hops)
        ):
            return ()  # an earlier stack counts on finding these where they are
        return Takeoff(at, stack, task, hops).landings()

    def candidates(self, rest: Words) -> Iterable[str]:
        """Only words that are known to lead on, since a search for each hex would be slow."""
        found = self.read(rest)
        if isinstance(found, Refusal):
            return
        hops, stack = found
        for unit in self.at.group():
            ready = self.at.type(unit).airmobile and not unit.stage and unit.id not in rest
            if ready and any(self._landings(hops, [*stack, unit])):
                yield unit.id
        yield from map(label, self._landings(hops, stack) if stack else ())

    def leads(self, rest: Words) -> bool:
        fliers = self.at.theatre.fliers[self.side]
        return any(self.at.units[id].active for id in fliers if id in self.at.units) and super().leads(rest)

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        found = self.read(rest)
        assert not isinstance(found, Refusal)
        launch(game, found[0])


class FindObjective(Do, tag="find objective"):
    """30.17, once the group has moved."""

    def run(self, game: Play) -> None:
        side, objective = game.mission.side, game.mission.objective
        flown = [unit for unit in game.group() if unit.flown_from is not None]
        beside = [u for u in game.beside(objective[0], side) if u.active] if len(objective) == 1 else []
        if beside and all(unit in flown for unit in beside) and not game.held_by(objective[0], side):
            game.push(Acquire(side, objective[0], barred=[unit.id for unit in flown]), Recall(), Conceal())
        else:
            for unit in flown:
                unit.flown_from = None


class Recall(Do, tag="recall airlift"):
    def run(self, game: Play) -> None:
        side, hex = game.mission.side, game.mission.objective[0]
        lost = [] if hex in game.state.acquired else [u for u in game.beside(hex, side) if u.active]
        for unit in lost:
            start = unit.flown_from or NOWHERE
            game.tell(
                Announced(
                    f"{unit.id} cannot find the objective, and goes back to {_from(start)}", "30.17", hex
                )
            )
            game.put([unit], start)
            stand_down(game, unit)
        for unit in game.state.units:
            unit.flown_from = None
        look(game)
