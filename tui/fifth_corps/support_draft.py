"""Support that is only being thought of: tried on a guess of the game, so that nothing is ordered yet."""

from collections.abc import Iterable
from copy import deepcopy
from random import Random

from engine.core.decisions import DONE
from engine.core.errors import Refusal
from engine.fifth_corps import air_preview
from engine.fifth_corps.battle import Battle
from engine.fifth_corps.chances import braced
from engine.fifth_corps.state import AIR, Combat
from engine.fifth_corps.support import MULTIPLES, AttackSupport, DefenseSupport
from engine.fifth_corps.view import SideView


class SupportDraft:
    """A slot is one thing that can be added: `fire` and a unit, chemicals, smoke, air or jam."""

    def __init__(self, view: SideView) -> None:
        self.view, self.side = view, view.eye
        self.wanted: dict[str, str] = {}  # slot -> the order that fills it
        self._game = Battle.guess(view, Random(0))
        self._guns = [unit.id for unit in view.of(self.side) if not view.type(unit).line]

    def want(self, orders: Iterable[str]) -> None:
        for verb, *rest in (order.split() for order in orders if order != DONE):
            slot = verb
            if verb != "fire":
                self.wanted[slot] = " ".join([verb, *rest])
                continue
            for word in rest:
                slot = slot if word in MULTIPLES else f"fire {word}"
                self.wanted[slot] = f"{slot} {word}" if word in MULTIPLES else slot

    def _add(self, combat: Combat, order: str) -> Refusal | None:
        game, (verb, *rest) = self._game, order.split()
        game.state.combat = combat
        step = (AttackSupport if combat.side == self.side else DefenseSupport)([self.side])
        found = next((each(game, self.side, step) for each in step.orders if each.word == verb), None)
        if found is None:
            return Refusal("8.0", "Only the attacker may do that.")
        if not (refusal := found.refusal(rest)):
            found.carry_out(game, rest)
        return refusal

    def applied(self, bare: Combat, without: str = "") -> tuple[Combat, dict[str, str]]:
        """The combat with as much of the draft as its kind allows, and the orders for that, by slot."""
        combat = deepcopy(bare)
        taken = {
            slot: order
            for slot, order in self.wanted.items()
            if slot != without and not self._add(combat, order)
        }
        return combat, taken

    def _orders(self, slot: str) -> list[str]:
        if slot == AIR:
            return [f"{AIR} 1"]
        if slot in ("chemicals", "smoke"):
            fresh = sorted(
                self._guns, key=lambda id: (f"fire {id}" in self.wanted, self.view.units[id].level)
            )
            return [f"{slot} {id}" for id in (*fresh, *[AIR] * (slot == "chemicals"))]
        return [slot, *(f"{slot} {times}" for times in MULTIPLES if slot != "jam")]

    def choices(self, bare: Combat, slot: str) -> list[str]:
        """The legal ways to fill a slot. Of Air Points, only the fewest that reach each column."""
        rest = self.applied(bare, slot)[0]
        if slot == AIR:
            # An attacker may also pay to keep a column that the defender's support would take from him.
            plans = [rest, *[braced(self.view, rest)] * (rest.side == self.side)]
            orders = {each.order for plan in plans for each in air_preview.offers(self.view, plan, self.side)}
            return sorted((order for order in orders if order.startswith(AIR)), key=lambda o: (len(o), o))
        return [order for order in self._orders(slot) if not self._add(deepcopy(rest), order)]

    def why_not(self, bare: Combat, slot: str) -> str:
        rest = self.applied(bare, slot)[0]
        refusal = next((self._add(rest, order) for order in self._orders(slot)), None)
        return str(refusal or "You have no Air Points that would change the column.")

    def slots(self, bares: Iterable[Combat]) -> list[str]:
        """Those that could be filled in any of these combats, were the others empty."""
        every, found = [*(f"fire {id}" for id in self._guns), "chemicals", "smoke", "air", "jam"], set[str]()
        for bare in bares:
            combat = deepcopy(bare)
            for slot in (slot for slot in every if slot not in found):
                if any(not self._add(combat, order) for order in self._orders(slot)):
                    found.add(slot)
                    combat = deepcopy(bare)
        return [slot for slot in every if slot in found]
