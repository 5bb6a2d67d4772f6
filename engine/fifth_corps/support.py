"""Steps 2 and 3 of a combat (8.0): each side commits artillery, chemicals and smoke."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random

from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import label
from engine.core.news import Announced
from engine.core.standing import ASK
from engine.fifth_corps import artillery, odds, overstacking
from engine.fifth_corps.interrupts import CHEMICALS, GUNS, policy_at
from engine.fifth_corps.play import Asking, Bare, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import Combat, Unit
from engine.fifth_corps.view import SideView

MULTIPLES = ("2", "3", "4", "5")  # 11.61
SAFE_COLUMN = 4  # up to here no result costs the defender more than 1


class _ByUnit(Order):
    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        raise NotImplementedError

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [unit.id for unit in self.at.of(self.side) if not self.at.type(unit).line]

    def refusal(self, rest: Words) -> Refusal | None:
        units = self.at.named(self.side, rest[:1]) or self.misread()
        return units if isinstance(units, Refusal) else self.unit_refusal(units[0], rest[1:])


class Fire(_ByUnit):
    word, usage = "fire", "fire UNIT [MULTIPLE]"

    def candidates(self, rest: Words) -> Iterable[str]:
        return MULTIPLES if len(rest) == 1 and not self.refusal(rest) else super().candidates(rest)

    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        if len(more) > 1 or (more and more[0] not in MULTIPLES):
            return self.misread()
        if unit.id in self.at.combat.support(self.side).fires:
            return Refusal("11.0", f"{unit.id} is firing already.")
        return artillery.fire_refusal(self.at, self.at.combat, unit, int(more[0]) if more else 1)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.combat.support(self.side).fires[rest[0]] = int(rest[1]) if rest[1:] else 1


class Chemicals(_ByUnit):
    word, usage = "chemicals", "chemicals UNIT"

    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        at, combat = self.at, self.at.combat
        if more:
            return self.misread()
        if combat.support(self.side).chemicals:
            return Refusal("11.46", "Chemicals count once in a combat.")
        return artillery.chemicals_refusal(at, combat, self.side) or artillery.release_refusal(
            at, combat, unit
        )

    def carry_out(self, game: Play, rest: Words) -> None:
        game.combat.support(self.side).chemicals = rest[0]


class Smoke(_ByUnit):
    word, usage = "smoke", "smoke UNIT"

    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        at, combat = self.at, self.at.combat
        if more:
            return self.misread()
        if combat.support(self.side).smoke:
            return Refusal("11.46", "Smoke counts once in a combat.")
        return artillery.smoke_refusal(at, combat, self.side) or artillery.release_refusal(at, combat, unit)

    def carry_out(self, game: Play, rest: Words) -> None:
        game.combat.support(self.side).smoke = rest[0]


class Hold(_ByUnit):
    """Takes a unit's fire, chemicals and smoke out again."""

    word, usage, aside = "hold", "hold UNIT", True

    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        support = self.at.combat.support(self.side)
        if unit.id not in {*support.fires, *support.releasers()}:
            return Refusal("11.0", f"{unit.id} has not been committed.")
        return self.misread() if more else None

    def carry_out(self, game: Play, rest: Words) -> None:
        support = game.combat.support(self.side)
        support.fires.pop(rest[0], None)
        support.chemicals, support.smoke = (
            each * (each != rest[0]) for each in (support.chemicals, support.smoke)
        )


class Cancel(Bare):
    """Nothing is paid until the attacker's support is fixed."""

    word, usage, closes, aside, opens = "cancel", "cancel", True, True, True

    def carry_out(self, game: Play, rest: Words) -> None:
        game.state.combat = None


def summary(at: Situation) -> str:
    sums = odds.working(at, at.combat)
    strengths = f"{odds.total(sums.attack)} to {odds.total(sums.defense)}"
    return f"{at.combat.kind} attack on {label(at.combat.hex)}, {strengths}, column {sums.column}"


def announce(game: Play, side: Side) -> None:
    support = game.combat.support(side)
    uses = (("chemicals", support.chemicals), ("smoke", support.smoke))
    if released := [f"{what} by {who}" for what, who in uses if who]:
        game.tell(Announced(f"{game.sides[side]} releases {' and '.join(released)}", "11.4", game.combat.hex))


class AttackSupport(Asking, tag="support"):
    case, orders = "8.0", (Fire, Chemicals, Smoke, Hold, Cancel)

    def prompt(self, view: SideView) -> str:
        return f"Your {summary(view)}. Add any support, and say done to attack."

    def unfinished(self, view: SideView) -> Refusal | None:
        return odds.ratio_refusal(view, view.combat)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """All the fire that there is, for an attack that is too weak as it stands."""
        if not self.unfinished(view):
            return []
        support, fires = view.combat.attack, odds.fullest(view, view.combat).attack.fires
        orders = [f"hold {id}" for id in sorted({*support.fires, *support.releasers()})]
        return orders + [f"fire {id}" + f" {times}" * (times > 1) for id, times in fires.items()]

    def forfeits(self, view: SideView) -> list[str]:
        return odds.dangers(view, view.combat) + overstacking.warnings(view, view.eye)

    def lingers(self, view: SideView) -> bool:
        support = view.combat.attack
        return bool(support.fires or support.releasers() or self.forfeits(view))

    def done(self, game: Play, side: Side) -> None:
        announce(game, side)


class OpenDefense(Do, tag="open defense"):
    """What the defender could add is no secret, so he is passed over when there is nothing."""

    def run(self, game: Play) -> None:
        side = 1 - game.combat.side
        step = DefenseSupport([side])
        if not game.combat.jammed and any(order(game, side, step).leads([]) for order in step.orders):
            game.push(step)


class DefenseSupport(Asking, tag="defend"):
    interrupt, case, orders = True, "8.0", (Fire, Chemicals, Hold)

    def prompt(self, view: SideView) -> str:
        return f"The enemy's {summary(view)}. Add any support, and say done."

    def stops(self, view: SideView) -> bool:
        return any(policy_at(view, view.eye, each, view.combat.hex) == ASK for each in (CHEMICALS, GUNS))

    def lingers(self, view: SideView) -> bool:
        support = view.combat.defense
        return bool(support.fires or support.releasers())

    def usual(self, view: SideView) -> list[str]:
        plan = deepcopy(view.combat)
        return [*_usual_chemicals(view, plan), *_usual_fire(view, plan), DONE]

    def done(self, game: Play, side: Side) -> None:
        announce(game, side)


def _usual_chemicals(at: Situation, plan: Combat) -> list[str]:
    """Like the next, it adds what it orders to `plan`."""
    side = 1 - plan.side
    if plan.defense.chemicals or policy_at(at, side, CHEMICALS, plan.hex) == "never":
        return []
    if artillery.chemicals_refusal(at, plan, side) or odds.working(at, plan).column <= SAFE_COLUMN:
        return []
    able = [unit for unit in at.of(side) if unit.level <= 2 and not artillery.release_refusal(at, plan, unit)]
    if not able:
        return []
    plan.defense.chemicals = min(able, key=lambda unit: (unit.level, unit.id)).id
    return [f"chemicals {plan.defense.chemicals}"]


def _usual_fire(at: Situation, plan: Combat) -> list[str]:
    side, fires = 1 - plan.side, plan.defense.fires
    general = policy_at(at, side, GUNS, plan.hex)
    guns = [
        unit.id
        for unit in sorted(artillery.available(at, plan, side), key=lambda unit: -at.type(unit).defense)
        if at.type(unit).artillery and unit.id not in fires and (unit.level <= 3 or general == "all")
        if "none" not in (general, at.policy(side, GUNS, unit.id, label(plan.hex)))
    ]
    columns = [odds.working(at, plan).column]
    for id in guns:
        fires[id] = 1
        columns.append(odds.working(at, plan).column)
    goal = max(min(columns), SAFE_COLUMN)
    count = len(guns) if general == "all" else next(n for n, column in enumerate(columns) if column <= goal)
    for id in guns[count:]:
        del fires[id]
    return [f"fire {id}" for id in guns[:count]]
