"""What all of this game's desks share: any order can be composed, and units reorganized at any time (6.2)."""

from abc import ABC
from functools import partial

from engine.air_and_armor.play import Question
from engine.air_and_armor.reorganization import partners
from engine.air_and_armor.state import Unit
from engine.air_and_armor.view import SideView
from engine.core.decisions import Words
from engine.core.errors import HexfrontError, IllegalOrder, Refusal
from engine.core.hexes import label
from tui.air_and_armor.glosses import gloss
from tui.order_desk import ComposingDesk
from tui.text import Key
from tui.unit_desk import UnitDesk

_SHORT = {
    "armor": "tank",
    "artillery": "arty",
    "anti-tank": "AT",
    "cavalry": "cav",
    "infantry": "inf",
    "engineer": "eng",
}


def short_kind(view: SideView, unit: Unit) -> str:
    return _SHORT.get(kind := view.type(unit).kind, kind)


def figures(view: SideView, unit: Unit) -> str:
    """Its steps, kind and hex, as a sheet shows them."""
    where = label(unit.hex) if unit.hex else "off"
    return f"{'d' if unit.dummy else unit.steps} {short_kind(view, unit):<5}{where:<5}"


class OrderDesk(ComposingDesk[Question]):
    more = "Any other order, word by word: transfer steps, dummies, stack order, who pays"

    @property
    def view(self) -> SideView:
        return self.decision.view

    def gloss(self, words: Words) -> str:
        return gloss(self.decision, words)

    def unit_ids(self) -> list[str]:
        """The units of which a key would reorganize one."""
        return [unit.id for unit in self.view.at(self.cursor) if unit.side == self.decision.side]

    def _reorganize(self, verb: str) -> None:
        if not (ids := self.unit_ids()):
            raise HexfrontError("Put the cursor on one of your units first.")
        acts = {id: partial(self.compose, verb, id) for id in ids if self.decision.choices([verb, id])}
        if not acts:
            raise IllegalOrder(self._reorganizing_refusal(verb, self.view.units[ids[0]]))
        if len(acts) > 1:
            self.choose(f"{verb.capitalize()} which unit?", acts)
        else:
            acts.popitem()[1]()

    def _reorganizing_refusal(self, verb: str, unit: Unit) -> Refusal:
        view = self.view
        alike = (id for id in partners(view, unit) if id in view.units and view.units[id].hex == unit.hex)
        last = "1" if verb == "split" else next(alike, "")
        refusal = self.decision.refusal([verb, unit.id, last]) if last else None
        return refusal or Refusal("6.21", f"{unit.id} has no unit of its type and values in its hex.")

    def own_keys(self) -> list[Key]:
        steps = [
            Key("s", "split", "Split steps off to a spare counter", lambda: self._reorganize("split")),
            Key("j", "merge", "Merge it with another unit in its hex", lambda: self._reorganize("merge")),
        ]
        return steps * ("split" in self.decision.verbs)


class UnitOrderDesk(UnitDesk[Question], OrderDesk, ABC):
    id_width = 7

    def unit_ids(self) -> list[str]:
        return [self.current] if self.current in self.view.units else super().unit_ids()
