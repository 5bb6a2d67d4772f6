"""The Pact's pre-emptive airstrike (14.B, 35.51)."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side, only
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.fifth_corps import statics
from engine.fifth_corps.air_events import Rolled
from engine.fifth_corps.friction import gain
from engine.fifth_corps.play import Asking, Do, Order, Play, RollFor
from engine.fifth_corps.scenario import NATO, PACT, Strike
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import State, Unit
from engine.fifth_corps.view import SideView

APART = 3  # the least distance between the target hexes of groups that do not overlap


def terms(at: Situation) -> Strike:
    air = at.theatre.scenario.air
    assert air is not None
    assert air.strike is not None
    return air.strike


def group(at: Situation, hex: Hex) -> list[Hex]:
    return [hex, *at.ground.links[hex]]


def struck_hexes(at: Situation) -> list[Hex]:
    targets = at.state.sky.targets
    return [
        hex
        for each in targets
        for hex in ([at.units[each].hex] if each in at.units else group(at, int(each)))
    ]


def victims(at: Situation, target: str) -> list[Unit]:
    """Those in plain sight."""
    if target in at.units:
        return [at.units[target]]
    return [unit for hex in group(at, int(target)) for unit in at.at(hex) if unit.side == NATO]


def strike_loss(at: Situation, unit: Unit, die: int) -> int:
    """A 6 is more than artillery and helicopters can bear."""
    kind = at.type(unit)
    return min(die - 1, kind.maximum) if kind.line else die


def target_refusal(at: Situation, word: str, chosen: Iterable[str]) -> Refusal | None:
    strike, others, hex = terms(at), list(chosen), parse_hex(word)
    if len(others) >= strike.count:
        return Refusal("14.B", f"The strike has {counted(strike.count, 'target')} already.")
    if strike.targets == "units":
        if word not in at.units or at.units[word].side != NATO or not at.units[word].hex:
            return Refusal("35.51", f"{word!r} is not a NATO unit on the map.")
        return Refusal("35.51", f"{word} is a target already.") if word in others else None
    if hex is None or hex not in at.board.hexes:
        return Refusal("14.B", f"{word!r} is not a hex in play.")
    near = [other for other in others if at.grid.distance(hex, int(other)) < APART]
    return Refusal("14.B", f"The group of {word} would overlap that of {near[0]}.") if near else None


def _spelt(word: str) -> str:
    hex = parse_hex(word)
    return word if hex is None else label(hex)


class OpenStrike(Do, tag="open strike"):
    def run(self, game: Play) -> None:
        air = game.theatre.scenario.air
        if air and air.strike and game.state.turn == 1:
            game.push(PreemptiveStrike([PACT]))


class Target(Order):
    word, usage = "strike", "strike HEX|UNIT"
    exact = True

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest or len(self.at.state.sky.targets) >= terms(self.at).count:
            return []
        at, chosen = self.at, self.at.state.sky.targets
        if terms(at).targets == "units":
            return [unit.id for unit in at.on_map(NATO) if unit.id not in chosen]
        return map(
            label, sorted(at.board.hexes.difference(*(at.grid.within(int(hex), APART - 1) for hex in chosen)))
        )

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1:
            return self.misread()
        return target_refusal(self.at, rest[0], self.at.state.sky.targets)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.sky.targets.append(_spelt(rest[0]))


class Untarget(Order):
    word, usage, aside = "spare", "spare HEX|UNIT", True

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else list(self.at.state.sky.targets)

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1:
            return self.misread()
        chosen = _spelt(rest[0]) in self.at.state.sky.targets
        return None if chosen else Refusal("14.B", f"{rest[0]!r} is not a target.")

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.sky.targets.remove(_spelt(rest[0]))


class PreemptiveStrike(Asking, tag="strike"):
    case, orders = "14.B", (Target, Untarget)

    def prompt(self, view: SideView) -> str:
        strike = terms(view)
        noun = "NATO unit" if strike.targets == "units" else "seven-hex group"
        left = strike.count - len(view.state.sky.targets)
        wanted = f"name up to {counted(left, f'more {noun}')}, and say" if left else "all is aimed, so say"
        price = " A strike uses up this turn's Air Points." * strike.spends_air
        return f"Pre-emptive airstrike: {wanted} done.{price}"

    def undrafted(self, at: Situation) -> State:
        return replace(at.state, sky=replace(at.state.sky, targets=[]))

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """The most strength under the bombs, counting double what a 6 destroys."""

        def worth(word: str) -> int:
            kinds = map(view.type, victims(view, word))
            return sum((kind.attack + kind.defense) * (2 - kind.line) for kind in kinds)

        units, chosen = view.on_map(NATO), list(view.state.sky.targets)
        words = [unit.id for unit in units]
        if terms(view).targets == "groups":
            words = [label(hex) for hex in sorted({hex for unit in units for hex in group(view, unit.hex)})]
        for word in sorted(words, key=worth, reverse=True):
            if not target_refusal(view, word, chosen):
                chosen.append(word)
        return [f"strike {word}" for word in chosen[len(view.state.sky.targets) :]]

    def forfeits(self, view: SideView) -> list[str]:
        unused = terms(view).count - len(view.state.sky.targets)
        return [f"{counted(unused, 'target')} of the pre-emptive strike"] * bool(unused)

    def lingers(self, view: SideView) -> bool:
        return True

    def done(self, game: Play, side: Side) -> None:
        sky = game.state.sky
        if not sky.targets:
            return
        game.tell(Announced(f"Pre-emptive airstrike on {', '.join(sky.targets)}", "14.B"))
        rolls: list[RollFor] = [RollStrike(unit.id) for each in sky.targets for unit in victims(game, each)]
        if terms(game).targets == "groups":
            rolls += [RollUnseen(hex) for hex in struck_hexes(game) if statics.might_hold(game, hex)]
        sky.targets = []
        if terms(game).spends_air and sky.superior == PACT:
            sky.points = 0
        game.push(*rolls)


def _hit(game: Play, unit: Unit, die: int) -> Rolled:
    outcome, armor = f"{strike_loss(game, unit, die)} FP", {"line unit": -1} if game.type(unit).line else {}
    return Rolled(f"Airstrike on {unit.id}", die, outcome, "14.B", armor, unit.hex)


class RollStrike(RollFor, tag="strike roll"):
    id: str

    def request(self, game: Play) -> Request:
        return Request(f"The airstrike on {self.id}", "14.B")

    def rolled(self, game: Play, die: int) -> None:
        for unit in game.alive([self.id]):
            game.tell(_hit(game, unit, die))
            gain(game, [unit], strike_loss(game, unit, die), "in the airstrike", "14.B")


class RollUnseen(RollFor, tag="unseen strike roll"):
    """It is rolled for every city hex that could hide a static battalion, so that the Pact learns nothing."""

    hex: Hex

    def request(self, game: Play) -> Request:
        return Request(
            f"The airstrike on any static battalion in {label(self.hex)}", "14.B", audience=only(NATO)
        )

    def rolled(self, game: Play, die: int) -> None:
        if unit := statics.hidden_in(game, self.hex):
            game.tell(_hit(game, unit, die), only(NATO))
            statics.wear(game, unit, strike_loss(game, unit, die), "in the airstrike", "14.B")
