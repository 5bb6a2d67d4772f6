"""The Airpower Segment: supremacy, the Airpower Table, ground fog and interdiction (14)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.standing import ASK
from engine.fifth_corps import airheads
from engine.fifth_corps.air_events import Rolled
from engine.fifth_corps.airstrike import OpenStrike
from engine.fifth_corps.interrupts import INTERDICTION
from engine.fifth_corps.play import Asking, Do, Order, Play, RollFor
from engine.fifth_corps.scenario import PACT, SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State
from engine.fifth_corps.view import SideView

MARKERS = ("1", "2", "3", "4")  # 14.21


def may_fog(at: Situation) -> bool:
    air = at.theatre.scenario.air
    return air is not None and air.fog and not at.night


def _settle(game: Play, side: Side | None, fog: bool = False, thirds: int = 3) -> str:
    """Gives the outcome in words."""
    sky = game.state.sky
    sky.superior, game.state.fog = side, fog
    sky.points = sky.allotment = 0 if side is None else game.theatre.armies[side].air * thirds // 3
    held = "no superiority" if side is None else f"{SIDE_NAMES[side]} superiority"
    return held + f" with {counted(sky.points, 'Air Point')}" * (side is not None) + ", ground fog" * fog


class AirpowerSegment(Do, tag="airpower"):
    def run(self, game: Play) -> None:
        sky, air = game.state.sky, game.theatre.scenario.air
        airheads.survey(game)
        if air is None:
            return
        _settle(game, None)  # 14.12
        game.push(ContestAir(), OpenStrike(), OpenInterdiction())
        if isinstance(air.supremacy, int):
            sky.supremacy = air.supremacy
        elif game.state.turn == 1:
            game.push(RollSupremacy())


class RollSupremacy(RollFor, tag="supremacy roll"):
    def request(self, game: Play) -> Request:
        return Request("The Pact's initial air supremacy", "14.A")

    def rolled(self, game: Play, die: int) -> None:
        game.state.sky.supremacy = die
        game.tell(Rolled("Initial air supremacy", die, f"the Pact has it for {counted(die, 'turn')}", "14.A"))


class ContestAir(Do, tag="contest air"):
    def run(self, game: Play) -> None:
        if game.state.turn > game.state.sky.supremacy or may_fog(game):
            game.push(RollAirpower())
        else:
            game.tell(Announced(_settle(game, PACT), "14.A"))


class RollAirpower(RollFor, tag="airpower roll"):
    def request(self, game: Play) -> Request:
        return Request("Ground fog" if game.state.turn <= game.state.sky.supremacy else "Air power", "14.4")

    def rolled(self, game: Play, die: int) -> None:
        row = game.theatre.charts.airpower[str(die)]
        fog = row.fog and may_fog(game)
        if game.state.turn <= game.state.sky.supremacy:
            game.tell(Rolled("Airpower Table, for fog only", die, _settle(game, PACT, fog), "14.A"))
            return
        side = None if row.superiority == "neither" else SIDE_NAMES.index(row.superiority)
        game.tell(Rolled("Airpower Table", die, _settle(game, side, fog, row.thirds if fog else 3), "14.4"))


class OpenInterdiction(Do, tag="open interdiction"):
    def run(self, game: Play) -> None:
        sky = game.state.sky
        if sky.superior is not None and sky.points:
            game.push(Interdiction([sky.superior]))


class Interdict(Order):
    """A hex that is named again has its marker replaced."""

    word, usage = "interdict", "interdict HEX 1|2|3|4"

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest:
            return MARKERS if len(rest) == 1 else ()
        sky = self.at.state.sky
        return map(label, sorted(self.at.board.hexes)) if sky.points else list(sky.interdiction)

    def refusal(self, rest: Words) -> Refusal | None:
        at, hex = self.at, parse_hex(rest[0]) if len(rest) == 2 else None
        if hex is None or not rest[1].isdecimal():
            return self.misread()
        if rest[1] not in MARKERS:
            return Refusal("14.21", "A hex takes from 1 to 4 FP of interdiction.")
        if hex not in at.board.hexes or at.held_by(hex, 1 - self.side):
            return Refusal("14.21", f"{label(hex)} is not in play, or the enemy holds it.")
        left = at.state.sky.points + at.state.sky.interdiction.get(label(hex), 0)
        return Refusal("14.2", f"You have {counted(left, 'Air Point')}.") if int(rest[1]) > left else None

    def carry_out(self, game: Play, rest: Words) -> None:
        sky, hex = game.state.sky, label(int(rest[0]))
        sky.points += sky.interdiction.get(hex, 0) - int(rest[1])
        sky.interdiction[hex] = int(rest[1])


class Unmark(Order):
    word, usage, aside = "spare", "spare HEX", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else list(self.at.state.sky.interdiction)

    def refusal(self, rest: Words) -> Refusal | None:
        hex = parse_hex(rest[0]) if len(rest) == 1 else None
        if hex is None:
            return self.misread()
        marked = label(hex) in self.at.state.sky.interdiction
        return None if marked else Refusal("14.2", f"{label(hex)} has no marker.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.sky.points += game.state.sky.interdiction.pop(label(int(rest[0])))


class Interdiction(Asking, tag="interdict"):
    interrupt, case, orders, cap = True, "14.2", (Interdict, Unmark), 4

    def prompt(self, view: SideView) -> str:
        left = counted(view.state.sky.points, "Air Point")
        return f"You have {left}. Interdict hexes at a point an FP, and say done to keep the rest for combat."

    def undrafted(self, at: Situation) -> State:
        sky = at.state.sky
        unspent = replace(sky, interdiction={}, points=sky.points + sum(sky.interdiction.values()))
        return replace(at.state, sky=unspent)

    def stops(self, view: SideView) -> bool:
        return view.policy(view.eye, INTERDICTION) == ASK

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: Side) -> None:
        for hex, count in game.state.sky.interdiction.items():
            game.tell(Announced(f"{game.sides[side]} interdicts {hex} with {count} FP", "14.2", int(hex)))
