"""Blowing bridges (16.1)."""

from collections.abc import Collection

from engine.air_and_armor.play import Question
from engine.core.hexes import Hex
from tui.air_and_armor.order_desk import OrderDesk
from tui.bridges_desk import BridgeListDesk
from tui.text import Key


class BridgesDesk(BridgeListDesk[Question], OrderDesk):
    heading = "bridge    foe where"

    def bridges(self) -> Collection[str]:
        return self.decision.choices(["blow"])

    def river(self, a: Hex, b: Hex) -> str:
        return self.view.ground.river(a, b)

    def prompt(self) -> str:
        return "Fire set charges: each fails only on a 1. [16.1]" if self.opened_from else self.question()

    def more_keys(self) -> list[Key]:
        return [Key("a", "suggest", "Blow those that are suggested", self.suggest)] * (not self.opened_from)
