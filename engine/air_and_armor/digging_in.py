"""Improved positions that a scenario grants: before play (17.1), or turn by turn (31.37, 31.68)."""

from collections.abc import Iterable
from random import Random

from engine.air_and_armor.interrupts import FORTIFY
from engine.air_and_armor.play import Asking, Do, Order, Play
from engine.air_and_armor.preparations import Preparing
from engine.air_and_armor.scenario import NATO, NO_LIMIT
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.hexes import Hex, label
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.standing import ASK
from engine.core.verbs import ALL


class Dig(Order):
    word, usage = "dig", "dig HEX... | dig all"

    @lazy
    def site(self) -> "Positions | Fortify":
        assert isinstance(self.step, Positions | Fortify)
        return self.step

    @lazy
    def sites(self) -> list[str]:
        return list(map(label, self.site.sites(self.at)))

    def named(self, rest: Words) -> list[str]:
        return self.sites if list(rest) == [ALL] else list(dict.fromkeys(rest))

    def candidates(self, rest: Words) -> Iterable[str]:
        return self.more_of(self.sites, rest)

    def refusal(self, rest: Words) -> Refusal | None:
        named, case = self.named(rest), self.at.theatre.scenario.case
        if not rest:
            return self.misread()
        if not named or not set(named) <= set(self.sites):
            return Refusal(
                case, f"The hexes that can take a position are: {', '.join(self.sites) or 'none'}."
            )
        if len(named) > self.site.left:
            return Refusal(case, f"You have {counted(self.site.left, 'position')} left to place.")
        return None

    def carry_out(self, game: Play, rest: Words) -> None:
        for hex in map(int, self.named(rest)):
            game.state.positions.append(hex)
            self.site.left -= self.site.left != NO_LIMIT
            game.tell(Announced(f"An improved position is placed in {label(hex)}", "17.1", hex))


def _dig_orders(view: SideView, sites: list[Hex], left: int) -> list[str]:
    """For the hexes nearest the enemy, or the roads by which he will come, and fighting units first."""
    enemy = 1 - view.eye
    threats = {unit.hex for unit in view.on_map(enemy)}
    threats = threats or {hex for c in view.theatre.contingents if c.side == enemy for hex in c.entries}

    def need(hex: Hex) -> tuple[bool, int]:
        rear = all(view.type(unit).hq or view.type(unit).artillery for unit in view.at(hex))
        return rear, min((view.grid.distance(hex, threat) for threat in threats), default=0)

    return [f"dig {label(hex)}" for hex in sorted(sites, key=need)[:left]]


def _not_placed(sites: list[Hex], left: int) -> list[str]:
    unused = min(left, len(sites))
    return [f"{counted(unused, 'improved position')} not placed"] * bool(unused)


class Positions(Preparing, tag="positions"):
    case, orders = "17.1", (Dig,)

    left: Small

    def sites(self, at: Situation) -> list[Hex]:
        stage = self.terms(at)
        units = at.on_map(at.theatre.side(stage.side))
        return sorted(
            {u.hex for u in units if stage.nation in (None, at.type(u).nation)} - {*at.state.positions}
        )

    def prompt(self, view: SideView) -> str:
        count = (
            "improved positions" if self.left == NO_LIMIT else f"up to {counted(self.left, 'more position')}"
        )
        return f"Put {count} under your units, and then say done."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return _dig_orders(view, self.sites(view), self.left)

    def forfeits(self, view: SideView) -> list[str]:
        return _not_placed(self.sites(view), self.left)


class OpenFortify(Do, tag="open fortify"):
    def run(self, game: Play) -> None:
        step = Fortify([NATO], game.theatre.positions(game.state.turn))
        # After the last turn a position could change nothing.
        if step.left and step.sites(game) and game.state.turn < game.theatre.scenario.last_turn:
            game.push(step)


class Fortify(Asking, tag="fortify"):
    """31.37, 31.68: what stands in for NATO's engineers under the Standard rules."""

    interrupt, case, orders = True, "20.5", (Dig,)

    left: Small

    def sites(self, at: Situation) -> list[Hex]:
        return sorted({unit.hex for unit in at.on_map(NATO) if not unit.used} - {*at.state.positions})

    def prompt(self, view: SideView) -> str:
        return f"Put up to {counted(self.left, 'improved position')} under unused units, and then say done."

    def stops(self, view: SideView) -> bool:
        return view.policy(NATO, FORTIFY) == ASK

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        return _dig_orders(view, self.sites(view), self.left)

    def usual(self, view: SideView) -> list[str]:
        wanted = view.policy(NATO, FORTIFY) == "nearest"
        return [*_dig_orders(view, self.sites(view), self.left * wanted), DONE]

    def forfeits(self, view: SideView) -> list[str]:
        return _not_placed(self.sites(view), self.left)
