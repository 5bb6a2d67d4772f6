"""A fire strike from the air call to the hits (25.2, 25.3, 25.5)."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from engine.air_and_armor import aviation, firepower, targeting
from engine.air_and_armor.acquisition import Acquire, Conceal, lay_open
from engine.air_and_armor.disruption import DisruptionStep, LossStep
from engine.air_and_armor.events import AirCalled, Fired, Share
from engine.air_and_armor.helicopters import StrikeHelicopter
from engine.air_and_armor.play import D10, Asking, Do, Order, Play, RollFor
from engine.air_and_armor.scenario import SIDE_NAMES
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.sorties import AntiAircraftStep, Recall, launch, outlook
from engine.air_and_armor.state import Sortie, Strike
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.sharing import lazy

MODES, ALTITUDES = ("bombing", "standoff"), ("high", "low")


def strike_steps(strike: Strike) -> list[Do]:
    """25.71."""
    steps: list[Do] = [AirCall()] if strike.points else []
    if strike.helicopter:
        steps.append(StrikeHelicopter([strike.side], "strike"))
    if strike.stage is None:
        steps += [AntiAircraftStep(), Acquire(strike.side, strike.hex)]
    return [*steps, StrikeFire(), DisruptionStep(), LossStep(), Recall(), Conceal(), EndStrike()]


def approaches(at: Situation) -> list[Sortie]:
    """The ways open to the air unit that has been called, the one that should bring most fire first."""
    strike = at.strike
    ways = targeting.approaches(
        at, strike.side, strike.aircraft, strike.steps, strike.hex, bool(strike.helicopter)
    )
    return sorted(
        ways, key=lambda way: -aviation.expected_strength(at, way, [strike.hex], strike.stage is None)
    )


class AirCall(RollFor, tag="air call"):
    def request(self, game: Play) -> Request:
        return Request(f"{SIDE_NAMES[game.strike.side]} air call", "25.33", D10)

    def rolled(self, game: Play, die: int) -> None:
        strike, side = game.strike, game.strike.side
        nation, air_hits = targeting.air_nation(game, side), game.state.tallies[side].air_hits
        strike.aircraft, strike.steps = targeting.air_call(game, side, nation, strike.extra, die)
        game.tell(AirCalled(side, die, air_hits, strike.aircraft, strike.steps, strike.extra))
        ways = approaches(game.window(side))
        if strike.stage is not None or (len(ways) == 1 and not aviation.reach(game, ways[0])):
            launch(game, ways[0])  # unopposed, or tied to a helicopter: there is nothing to choose
        else:
            game.push(Aircraft([side]))


class SendAircraft(Order):
    """With no hex, it goes where it is in range and the least flak is known."""

    word, usage, closes = "aircraft", "aircraft bombing|standoff high|low [HEX]", True

    @lazy
    def ways(self) -> dict[tuple[str, ...], Sortie]:
        return {(way.mode, way.altitude): way for way in approaches(self.at)}

    def plan(self, rest: Words) -> Sortie | Refusal:
        at, strike, hex = self.at, self.at.strike, parse_hex(rest[2]) if len(rest) == 3 else None
        if len(rest) != 2 + bool(hex) or rest[0] not in MODES or rest[1] not in ALTITUDES:
            return self.misread()
        way = self.ways.get(tuple(rest[:2]))
        if way is None and strike.helicopter:
            return Refusal("25.35", "With a helicopter, aircraft bomb from low altitude.")
        if way is None:
            return Refusal("25.34", f"The {strike.aircraft} has no {rest[0]} mode at {rest[1]} altitude.")
        way = replace(way, hex=hex or way.hex)
        if way.hex not in at.board.hexes or not aviation.in_range(at, way, [strike.hex]):
            within = f"within {aviation.reach(at, way)} of {label(strike.hex)}"
            return Refusal("25.36", f"In that mode the {way.type} goes on the map, {within}.")
        return way

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        if len(rest) < 2:
            return ALTITUDES if rest else MODES
        way = self.ways.get(tuple(rest))
        if way is None or not aviation.reach(self.at, way):
            return ()
        return map(label, aviation.stations(self.at, way, [self.at.strike.hex]))

    def carry_out(self, game: Play, rest: Words) -> None:
        # The safest hex goes by what the player knows, and not by the truth.
        plan = SendAircraft(game.window(self.side), self.side, self.step).plan(rest)
        assert isinstance(plan, Sortie)
        launch(game, plan)


class Aircraft(Asking, tag="aircraft"):
    case, orders, takes_done = "25.34", (SendAircraft,), False

    def prompt(self, view: SideView) -> str:
        strike = view.strike

        def fire(way: Sortie) -> float:
            return aviation.share(view, way, way.steps, [strike.hex]).strength

        ways = "; ".join(
            f"{way.mode} {way.altitude}, strength {fire(way):g} ({outlook(view, way)})"
            for way in approaches(view)
        )
        return f"Send {counted(strike.steps, 'step')} of {strike.aircraft} at {label(strike.hex)}: {ways}."

    def focus(self, view: SideView) -> Hex:
        return view.strike.hex

    def usual(self, view: SideView) -> list[str]:
        best = approaches(view)[0]
        return [f"aircraft {best.mode} {best.altitude}"]

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return self.usual(view)


def shares(at: Situation) -> list[Share]:
    """The guns have one share between them, so that the steps of each stay unknown."""
    strike = at.strike
    parts = [aviation.share(at, sortie, sortie.steps, [strike.hex]) for sortie in at.state.sorties]
    if strike.guns:
        strength = targeting.gun_strength(at, [at.units[id] for id in strike.guns], strike.hex)
        parts.append(Share(f"indirect {', '.join(strike.guns)}", strength))
    return parts


class StrikeFire(Do, tag="strike fire"):
    def run(self, game: Play) -> None:
        if game.strike.stage is not None:
            lay_open(game, game.strike.hex)  # 31.66
        if firepower.total(shares(game)):
            game.push(RollStrike())


class RollStrike(RollFor, tag="strike roll"):
    def request(self, game: Play) -> Request:
        strike = game.strike
        return Request(f"{SIDE_NAMES[strike.side]} fire strike at {label(strike.hex)}", "25.51", D10)

    def rolled(self, game: Play, die: int) -> None:
        strike, parts = game.strike, shares(game)
        total, acquired = firepower.total(parts), strike.hex in game.state.acquired
        strike.hits, modifier = targeting.hits(game, total, die, acquired), firepower.modifier(game, die)
        game.tell(
            Fired("strike", strike.side, [strike.hex], parts, total, die, modifier, strike.hits, not acquired)
        )


class EndStrike(Do, tag="end strike"):
    def run(self, game: Play) -> None:
        game.state.strike = None
