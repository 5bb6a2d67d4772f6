"""Steps 2 and 3 of a combat (8.0): each side commits artillery, chemicals and smoke."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from engine.core.decisions import DONE, Words
from engine.core.errors import Refusal
from engine.core.eyes import Side
from engine.core.hexes import label
from engine.core.news import Announced
from engine.core.sharing import lazy
from engine.core.standing import ASK
from engine.fifth_corps import air_support, artillery, odds, overstacking
from engine.fifth_corps.air_support import Air, Jam
from engine.fifth_corps.chances import dangers
from engine.fifth_corps.defense_policies import (
    SAFE_COLUMN,
    asks_about_guns,
    helicopter_policies,
    usual_chemicals,
    usual_fire,
)
from engine.fifth_corps.play import Asking, Bare, Do, Order, Play
from engine.fifth_corps.situation import Situation
from engine.fifth_corps.state import AIR, Combat, State, Support, Unit
from engine.fifth_corps.view import SideView

MULTIPLES = ("2", "3", "4", "5")  # 11.61


def _draft(combat: Combat) -> Combat:
    """A copy whose support may be changed."""
    attack, defense = combat.attack, combat.defense
    return replace(
        combat,
        attack=replace(attack, fires={**attack.fires}),
        defense=replace(defense, fires={**defense.fires}),
    )


class _ByUnit(Order):
    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        raise NotImplementedError

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [unit.id for unit in self.guns()]

    def guns(self) -> Iterable[Unit]:
        """Those that are worth a closer look."""
        raise NotImplementedError

    def refusal(self, rest: Words) -> Refusal | None:
        units = self.at.named(self.side, rest[:1]) or self.misread()
        return units if isinstance(units, Refusal) else self.unit_refusal(units[0], rest[1:])


class Fire(Order):
    word, usage = "fire", "fire UNIT [MULTIPLE]..."

    def read(self, rest: Words) -> dict[str, int] | Refusal:
        """Each unit with its multiple."""
        at, plan, fires = self.at, _draft(self.at.combat), dict[str, int]()
        for word, after in pairwise([*rest, ""]):
            if word in MULTIPLES:
                if not fires or after in MULTIPLES:
                    return self.misread()
                continue
            units, multiple = at.named(self.side, [word]), int(after) if after in MULTIPLES else 1
            if isinstance(units, Refusal):
                return units
            if word in plan.support(self.side).fires:
                return Refusal("11.0", f"{word} is firing already.")
            if refusal := artillery.fire_refusal(at, plan, units[0], multiple):
                return refusal
            fires[word] = plan.support(self.side).fires[word] = multiple
        return fires or self.misread()

    def refusal(self, rest: Words) -> Refusal | None:
        fires = self.read(rest)
        return fires if isinstance(fires, Refusal) else None

    def candidates(self, rest: Words) -> Iterable[str]:
        if rest and self.refusal(rest):
            return []
        return [*MULTIPLES * bool(rest), *[id for id in self.able if id not in rest]]

    @lazy
    def able(self) -> list[str]:
        units = artillery.available(self.at, self.at.combat, self.side)
        return [unit.id for unit in units if unit.id not in self.at.combat.support(self.side).fires]

    def carry_out(self, game: Play, rest: Words) -> None:
        fires = self.read(rest)
        assert isinstance(fires, dict)
        game.combat.support(self.side).fires.update(fires)


class Chemicals(_ByUnit):
    word, usage = "chemicals", "chemicals UNIT|air"

    def candidates(self, rest: Words) -> Iterable[str]:
        return [] if rest else [*super().candidates(rest), AIR]

    def guns(self) -> Iterable[Unit]:
        at, combat = self.at, self.at.combat
        barred = combat.support(self.side).chemicals or artillery.chemicals_refusal(at, combat, self.side)
        return () if barred else artillery.within_range(at, combat, self.side)

    def refusal(self, rest: Words) -> Refusal | None:
        if list(rest) == [AIR]:
            return air_support.chemicals_refusal(self.at, self.at.combat, self.side)
        return super().refusal(rest)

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

    def guns(self) -> Iterable[Unit]:
        at, combat = self.at, self.at.combat
        return (
            ()
            if artillery.smoke_refusal(at, combat, self.side)
            else artillery.within_range(at, combat, self.side)
        )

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

    word, usage, aside = "hold", "hold UNIT|air|jam", True

    def candidates(self, rest: Words) -> Iterable[str]:
        others = air_support.committed(self.at.combat.support(self.side))
        return [] if rest else [*super().candidates(rest), *others]

    def guns(self) -> Iterable[Unit]:
        support = self.at.combat.support(self.side)
        ids = {*support.fires, *support.releasers()}
        return [unit for unit in self.at.having(self.side, "range") if unit.id in ids] if ids else ()

    def refusal(self, rest: Words) -> Refusal | None:
        if len(rest) == 1 and rest[0] in air_support.committed(self.at.combat.support(self.side)):
            return None
        return super().refusal(rest)

    def unit_refusal(self, unit: Unit, more: Words) -> Refusal | None:
        support = self.at.combat.support(self.side)
        if unit.id not in {*support.fires, *support.releasers()}:
            return Refusal("11.0", f"{unit.id} has not been committed.")
        return self.misread() if more else None

    def carry_out(self, game: Play, rest: Words) -> None:
        support = game.combat.support(self.side)
        support.fires.pop(rest[0], None)
        air_support.withdraw(support, rest[0])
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
    case, orders = "8.0", (Fire, Air, Chemicals, Smoke, Jam, Hold, Cancel)

    def prompt(self, view: SideView) -> str:
        return f"Your {summary(view)}. Add any support, and say done to attack."

    def undrafted(self, at: Situation) -> State:
        return replace(at.state, combat=replace(at.combat, attack=Support()))

    def unfinished(self, view: SideView) -> Refusal | None:
        return odds.ratio_refusal(view, view.combat)

    def suggestion(self, view: SideView, rng: Random) -> list[str]:
        """All the fire that there is, for an attack that is too weak as it stands."""
        if not self.unfinished(view):
            return []
        support, most = view.combat.attack, odds.fullest(view, view.combat).attack
        given = {*support.fires, *support.releasers(), *air_support.committed(support)}
        orders = [f"hold {id}" for id in sorted(given)] + [f"air {most.air}"] * bool(most.air)
        return orders + [f"fire {id}" + f" {times}" * (times > 1) for id, times in most.fires.items()]

    def forfeits(self, view: SideView) -> list[str]:
        return dangers(view, view.combat) + overstacking.warnings(view, view.eye)

    def lingers(self, view: SideView) -> bool:
        support = view.combat.attack
        return bool(
            support.fires or support.releasers() or air_support.committed(support) or self.forfeits(view)
        )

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
    interrupt, case, orders = True, "8.0", (Fire, Air, Chemicals, Hold)

    def prompt(self, view: SideView) -> str:
        return f"The enemy's {summary(view)}. Add any support, and say done."

    def undrafted(self, at: Situation) -> State:
        return replace(at.state, combat=replace(at.combat, defense=Support()))

    def stops(self, view: SideView) -> bool:
        # Judged with nothing committed, or his own first order could hand the rest to standing orders.
        bare = replace(view.combat, defense=Support())
        helicopters = helicopter_policies(view, bare).values()
        return asks_about_guns(view, bare) or air_support.asks(view, bare) or ASK in helicopters

    def lingers(self, view: SideView) -> bool:
        support = view.combat.defense
        return bool(support.fires or support.releasers() or air_support.committed(support))

    def forfeits(self, view: SideView) -> list[str]:
        return air_support.helicopter_risks(view, view.combat)

    def usual(self, view: SideView) -> list[str]:
        plan = _draft(view.combat)
        return [
            *air_support.usual_chemicals(view, plan, SAFE_COLUMN),
            *usual_chemicals(view, plan),
            *usual_fire(view, plan),
            *air_support.usual_air(view, plan, SAFE_COLUMN),
            *air_support.usual_helicopters(view, plan, SAFE_COLUMN, helicopter_policies(view, plan)),
            DONE,
        ]

    def done(self, game: Play, side: Side) -> None:
        announce(game, side)
