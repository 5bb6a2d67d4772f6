"""Helicopters, Air Points and electronic warfare in a combat (12.0, 14.1, 18.2)."""

from collections.abc import Iterable, Mapping

from engine.core.decisions import Words
from engine.core.dice import Request
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import label
from engine.core.names import counted
from engine.core.standing import ASK
from engine.core.steps import SideField
from engine.fifth_corps import artillery, odds, sky
from engine.fifth_corps.air_events import Rolled
from engine.fifth_corps.friction import gain
from engine.fifth_corps.interrupts import AIR_POINTS, CHEMICALS, policy_at
from engine.fifth_corps.play import Bare, Do, Order, Play, RollFor
from engine.fifth_corps.scenario import SIDE_NAMES
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import AIR, Combat, Support

JAM = "jam"


def air_used(support: Support) -> int:
    return support.air + (support.chemicals == AIR)


def points_refusal(at: Situation, side: Side, wanted: int) -> Refusal | None:
    if at.state.sky.superior != side:
        return Refusal("14.1", "Only the side with air superiority has Air Points.")
    left = sky.air_points(at, side)
    return Refusal("14.11", f"You have {counted(left, 'Air Point')} left.") if wanted > left else None


def chemicals_refusal(at: Situation, combat: Combat, side: Side) -> Refusal | None:
    """14.14: why an Air Point may not release them."""
    support = combat.support(side)
    if support.chemicals:
        return Refusal("14.14", "Chemicals count once in a combat.")
    return artillery.chemicals_refusal(at, combat, side) or points_refusal(at, side, support.air + 1)


def committed(support: Support) -> list[str]:
    """The words, other than units, that `hold` can take back."""
    return [AIR] * bool(air_used(support)) + [JAM] * support.jam


def withdraw(support: Support, word: str) -> None:
    support.air, support.jam = support.air * (word != AIR), support.jam and word != JAM


class Air(Order):
    """The figure replaces any that was given before."""

    word, usage = AIR, "air POINTS"

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else map(str, range(1, sky.air_points(self.at, self.side) + 1))

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) != 1 or not rest[0].isdecimal() or not int(rest[0]):
            return self.misread()
        chemicals = self.at.combat.support(self.side).chemicals == AIR
        return points_refusal(self.at, self.side, int(rest[0]) + chemicals)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.combat.support(self.side).air = int(rest[0])


class SpendAir(Do, tag="spend air"):
    side: SideField

    def run(self, game: Play) -> None:
        game.state.sky.points = max(0, game.state.sky.points - air_used(game.combat.support(self.side)))


class HelicopterResult(Do, tag="helicopters' result"):
    """8.53, 9.23: they gain what their side has gained, after any retreat."""

    def run(self, game: Play) -> None:
        combat = game.combat
        for support, loss in ((combat.defense, combat.defender_loss), (combat.attack, combat.attacker_loss)):
            for unit in game.alive(support.fires):
                if game.type(unit).helicopter:
                    gain(game, [unit], game.toll(unit, loss), "in support", "12.0")


def helicopter_risks(at: Situation, combat: Combat) -> list[str]:
    """A warning for each helicopter that a defender has sent, and that could be destroyed if he stands."""
    losses, found = [loss for _, loss in odds.working(at, combat).losses], []
    for unit in at.alive(combat.defense.fires):
        faces = sum(at.toll(unit, loss) >= at.room(unit) for loss in losses)
        if faces and at.type(unit).helicopter:
            found.append(f"{unit.id} is destroyed on {faces} in 6 unless a retreat lessens the result")
    return found


def jams_on(at: Situation, side: Side) -> int:
    """18.2: the highest die that succeeds."""
    return at.theatre.charts.rolls[f"{SIDE_NAMES[side]} EW"].value


class Jam(Bare):
    """The die is rolled once all the attacker's support is fixed (18.21)."""

    word, usage = JAM, JAM

    def refusal(self, rest: Words) -> Refusal | None:
        if self.at.combat.attack.jam:
            return Refusal("18.22", "An attack takes one EW Point at most.")
        if not sky.ew_points(self.at, self.side):
            return Refusal("18.1", "You have no EW Point to use now.")
        return super().refusal(rest)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.combat.attack.jam = True


class OpenJamming(Do, tag="open jamming"):
    def run(self, game: Play) -> None:
        if game.combat.attack.jam:
            spent, pool = game.state.sky.ew_spent, sky.ew_pool(game, game.combat.side)
            spent[pool] = spent.get(pool, 0) + 1  # 18.25
            game.push(RollJamming())


class RollJamming(RollFor, tag="jamming roll"):
    def request(self, game: Play) -> Request:
        return Request(f"Electronic warfare against {label(game.combat.hex)}", "18.2")

    def rolled(self, game: Play, die: int) -> None:
        combat, needed = game.combat, jams_on(game, game.combat.side)
        combat.jammed = die <= needed
        what = f"{game.sides[combat.side]} EW ({needed} or less)"
        outcome = "the defender gets no support" if combat.jammed else "no effect"
        game.tell(Rolled(what, die, outcome, "18.23" if combat.jammed else "18.2", hex=combat.hex))


# A defender's standing orders. Each adds what it orders to `plan`, and orders nothing up to column `safe`.


def asks(at: Situation, plan: Combat) -> bool:
    """Whether he wants to be asked about something that his Air Points could do."""
    side = 1 - plan.side
    able = ((AIR_POINTS, sky.air_points(at, side)), (CHEMICALS, not chemicals_refusal(at, plan, side)))
    return any(can and policy_at(at, side, interrupt, plan.hex) == ASK for interrupt, can in able)


def usual_chemicals(at: Situation, plan: Combat, safe: int) -> list[str]:
    side = 1 - plan.side
    if chemicals_refusal(at, plan, side) or odds.working(at, plan).column <= safe:
        return []
    if (
        policy_at(at, side, CHEMICALS, plan.hex) == "never"
        or policy_at(at, side, AIR_POINTS, plan.hex) == "none"
    ):
        return []
    plan.defense.chemicals = AIR
    return [f"chemicals {AIR}"]


def usual_air(at: Situation, plan: Combat, safe: int) -> list[str]:
    """The fewest that gain a column, up to a third of the turn's allotment."""
    side, support, column = 1 - plan.side, plan.defense, odds.working(at, plan).column
    if support.air or column <= safe or policy_at(at, side, AIR_POINTS, plan.hex) == "none":
        return []
    most = min(sky.air_points(at, side) - air_used(support), at.state.sky.allotment // 3)
    for count in range(1, most + 1):
        support.air = count
        if odds.working(at, plan).column < column:
            return [f"air {count}"]
    support.air = 0
    return []


def usual_helicopters(at: Situation, plan: Combat, safe: int, policies: Mapping[str, str]) -> list[str]:
    """One that gains a column, and that no result can destroy."""
    fires, column = plan.defense.fires, odds.working(at, plan).column
    able = at.alive(id for id, policy in policies.items() if policy != "never" and id not in fires)
    for unit in sorted(able, key=lambda unit: -at.type(unit).defense) if column > safe else ():
        fires[unit.id] = 1
        sums = odds.working(at, plan)
        if sums.column < column and at.toll(unit, max(loss for _, loss in sums.losses)) < at.room(unit):
            return [f"fire {unit.id}"]
        del fires[unit.id]
    return []
