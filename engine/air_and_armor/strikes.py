"""The Strike Segment (21.2), the declaring of fire strikes (25.1), and strikes before play (31.66)."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar

from engine.air_and_armor import support, targeting
from engine.air_and_armor.bombardment import strike_steps
from engine.air_and_armor.gas import GasStrike
from engine.air_and_armor.interdiction import Interdict
from engine.air_and_armor.mine_strikes import MineStrike
from engine.air_and_armor.play import Asking, Order, Play
from engine.air_and_armor.reorganization import ANY_TIME
from engine.air_and_armor.scenario import NATIONS, NATO, SIDE_NAMES, Stage
from engine.air_and_armor.situation import Situation
from engine.air_and_armor.state import Strike
from engine.air_and_armor.view import SideView
from engine.core.bounds import Small
from engine.core.decisions import Words, word
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import Hex, label, parse_hex
from engine.core.names import counted
from engine.core.news import Announced
from engine.core.sharing import lazy

AIR, EXTRA = "air", "extra"


class CallStrike(Order):
    """`extra` spends one more air point, for two more steps."""

    word = "strike"
    usage = "strike HEX GUN... [HELICOPTER] | strike HEX air [extra] [HELICOPTER] | strike HEX HELICOPTER"
    exact = True

    @lazy
    def helicopters(self) -> dict[str, str]:
        return {word(name): name for name in support.helicopters(self.at, self.side)}

    @lazy
    def targets(self) -> list[str]:
        return list(map(label, targeting.targets(self.at, self.side)))

    def plan(self, rest: Words) -> Strike | Refusal:
        hex, words = parse_hex(rest[0]) if rest else None, list(rest[1:])
        if hex is None or not words:
            return self.misread()
        if hex in self.at.state.struck:
            return Refusal("25.11", f"{label(hex)} has had its fire strike in this segment.")
        if label(hex) not in self.targets:
            return Refusal("25.11", f"{label(hex)} holds no enemy unit.")
        strike = Strike(self.side, hex)
        if words[-1] in self.helicopters:
            strike.helicopter = self.helicopters[words.pop()]
        if any(each in self.helicopters for each in words):
            return Refusal("25.13", "A strike takes one helicopter unit, which is named last.")
        if words in ([AIR], [AIR, EXTRA]):
            strike.points, strike.extra = targeting.air_price(self.at, EXTRA in words), EXTRA in words
        elif AIR in words and not {*words} <= {AIR, EXTRA}:
            return Refusal("25.16", "Artillery and aircraft never share a strike.")
        elif AIR in words or EXTRA in words:
            return self.misread()
        else:
            strike.guns = words
        return self.bar(strike) or strike

    def bar(self, strike: Strike) -> Refusal | None:
        at, name = self.at, strike.helicopter
        if name and strike.points and self.side != NATO:
            return Refusal("25.15", "Only NATO may send a helicopter with its aircraft.")
        if name and name not in targeting.helicopter_types(at, self.side):
            if support.helicopters(at, self.side)[name].ready:
                return Refusal("25.13", f"The {name} is not of the active formation's nationality.")
            return Refusal("23.13", f"No step of the {name} is ready.")
        if strike.points:
            return targeting.air_refusal(at, self.side, strike.extra)
        guns = at.named(self.side, strike.guns)
        if isinstance(guns, Refusal):
            return guns
        if guns and all(gun.dummy for gun in guns):
            return Refusal("6.42", "A dummy does not fire: name a real gun as well.")
        return targeting.battery_refusal(at, guns, strike.hex)

    def refusal(self, rest: Words) -> Refusal | None:
        plan = self.plan(rest)
        return plan if isinstance(plan, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        if not rest:
            return self._open_targets()
        if rest[0] not in self.targets or rest[-1] in self.helicopters or (rest[1:] and self.refusal(rest)):
            return ()
        guns = [gun.id for gun in targeting.unfired(self.at, self.side)]
        means = [EXTRA] if AIR in rest else [AIR] * (len(rest) == 1) + guns
        return (
            each
            for each in (*means, *self.helicopters)
            if each not in rest and not self.refusal([*rest, each])
        )

    def _open_targets(self) -> Iterable[str]:
        """Aircraft and helicopters can strike one hex as well as another."""
        targets = self.targets
        if not targets or any(not self.refusal([targets[0], means]) for means in (AIR, *self.helicopters)):
            return targets
        hexes, reached = targeting.targets(self.at, self.side), set[Hex]()
        real = (gun for gun in targeting.unfired(self.at, self.side) if not gun.dummy)
        for field in targeting.fields_of_fire(self.at, real):
            reached |= field.intersection(hexes)
        return map(label, sorted(reached))

    def reversible(self, rest: Words) -> bool:
        return False

    def carry_out(self, game: Play, rest: Words) -> None:
        strike = self.plan(rest)
        assert isinstance(strike, Strike)
        game.state.strike = strike
        game.state.struck.append(strike.hex)
        for id in strike.guns:
            game.units[id].fired = game.units[id].shot = True  # 25.14, 9.24
        means, cost = [*strike.guns, *["aircraft"] * bool(strike.points), strike.helicopter], ""
        if strike.points:
            nation = targeting.air_nation(game, self.side)
            cost = f", for {counted(strike.points, NATIONS[nation] + ' air point')}"
            if over := support.call_air(game, self.side, nation, strike.points):
                cost += f" and {counted(over, 'victory point')}"
        news = (
            f"{SIDE_NAMES[self.side]} strikes {label(strike.hex)} with {', '.join(filter(None, means))}{cost}"
        )
        game.tell(Announced(news, "25.31" if strike.points else "25.12", strike.hex))
        game.push(*strike_steps(strike))


class StrikeSegment(Asking, tag="strikes"):
    case = "25.11"
    orders: ClassVar[tuple[type[Order], ...]] = (CallStrike, Interdict, GasStrike, MineStrike, *ANY_TIME)

    def prompt(self, view: SideView) -> str:
        nation = support.acting_nation(view)
        points = counted(support.points_left(view, view.eye, "air", nation), f"{NATIONS[nation]} air point")
        name = view.theatre.majors[view.state.acting].name
        return f"Make any strikes for the {name} ({points} left), or say done to go on to its missions."

    def done(self, game: Play, side: Side) -> None:
        game.state.struck = []


class CallRaid(CallStrike):
    usage = "strike HEX air [extra]"

    def bar(self, strike: Strike) -> Refusal | None:
        assert isinstance(self.step, PreGameStrikes)
        case, left = self.at.theatre.scenario.case, self.step.points_left(self.at, self.side)
        if strike.guns or strike.helicopter:
            return Refusal(case, "Only aircraft strike before play.")
        if strike.points > left:
            return Refusal(case, f"You may spend {counted(left, 'more air point')} before play.")
        strike.stage = self.step.stage
        return None


class PreGameStrikes(Asking, tag="pre-game strikes"):
    case, orders = "31.66", (CallRaid,)

    stage: Small

    def terms(self, at: Situation) -> Stage:
        return at.theatre.setup[self.stage]

    def points_left(self, at: Situation, side: Side) -> int:
        held = support.points_left(at, side, "air", targeting.air_nation(at, side))
        return min(held, self.terms(at).count - sum(at.state.tallies[side].air_called.values()))

    def prompt(self, view: SideView) -> str:
        points = counted(self.points_left(view, view.eye), "air point")
        return f"The enemy is in barracks. Spend up to {points} on air strikes, or say done."

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """In the open, where aircraft are not cut to one a step, and then where there is most to hit."""
        hexes, hint = targeting.targets(view, view.eye), self.terms(view).suggested
        hinted = view.theatre.area(hint) if hint else frozenset()
        rng.shuffle(hexes)
        hexes.sort(key=lambda h: (view.ground.row(h).air_fire != "-", h not in hinted, -len(view.at(h))))
        calls = self.points_left(view, view.eye) // targeting.air_price(view, False)
        return [f"strike {label(hex)} {AIR}" for hex in hexes[:calls]]

    def forfeits(self, view: SideView) -> list[str]:
        left = self.points_left(view, view.eye)
        return [f"{counted(left, 'air point')} that could strike before play"] if left else []

    def done(self, game: Play, side: Side) -> None:
        game.state.struck = []
        game.state.tallies[side].air_called = {}  # they do not count against the first turn's limit
